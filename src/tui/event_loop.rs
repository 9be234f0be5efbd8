//! Starts the viewer, feeds it events, draws it, and ends it without losing work.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::app::{App, Request, TerminalSetup};
use super::input::{Answer, Received};
use super::launch::Launch;
use super::output::CellOutput;
use super::recovery;
use super::terminal::{self, Depth, Event, Screen};
use crate::sim::UnsavedWork;

pub const NO_TERMINAL: &str = "the viewer needs a terminal; `lifescope run` works without one";

/// How long the terminal has to say what it can draw.
const ANSWER_TIME: Duration = Duration::from_millis(250);
/// How long the end waits for answers that are on their way.
const LAST_ANSWER_TIME: Duration = Duration::from_millis(700);

/// Why the viewer ends.
enum Ending {
    /// By `q`, which has asked about the edits that the views have.
    Quit,
    /// By Ctrl-C.
    Interrupted,
    #[cfg(unix)]
    Signal(i32),
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn run(launch: Launch) -> Result<ExitCode> {
    if variable("TERM").as_deref() == Some("dumb") {
        bail!("TERM is dumb, and the viewer has to move the cursor; `lifescope run` does not");
    }
    let size = terminal::size().context(NO_TERMINAL)?;
    if size.width == 0 || size.height == 0 {
        bail!("the terminal says that it has no rows or columns; `stty rows 24 cols 80` sets them");
    }
    let (sender, receiver) = mpsc::channel();
    let output = CellOutput::new(launch.drawing, variable);
    let surroundings =
        TerminalSetup { size, depth: Depth::detect(variable), output, events: sender.clone() };
    let (mut app, mut runner) = App::new(launch, surroundings)?;
    if let Some(recovered) = recovery::take_unmentioned() {
        app.offer_recovered(recovered);
    }
    let unsaved_work = app.unsaved_work();
    terminal::end_on_panic(move || rescue_all(&unsaved_work()));

    let mut event_loop = EventLoop {
        screen: Screen::default(),
        receiver,
        held: VecDeque::new(),
        is_stale: true,
        lateness: Lateness::Settled,
    };
    event_loop.screen.take().context(NO_TERMINAL)?;
    terminal::listen(&sender).context(NO_TERMINAL)?;
    event_loop.meet_terminal(&mut app)?;
    // So that the first frame drawn already suits the terminal.
    runner.turn();
    runner.spawn().context("cannot start the viewer's worker")?;
    let ending = event_loop.serve(&mut app);
    event_loop.wait_for_answers(LAST_ANSWER_TIME);
    drop(event_loop);
    finish(&mut app, ending)
}

fn rescue_all(work: &UnsavedWork) {
    recovery::rescue(&work.dropped);
    recovery::rescue(&work.current);
}

fn finish(app: &mut App, ending: Result<Ending>) -> Result<ExitCode> {
    if app.is_saving() {
        // The terminal may have gone.
        let _ = writeln!(io::stderr(), "lifescope: finishing the save");
    }
    let saved = app.finish_saving();
    let work = app.unsaved_work()();
    if matches!(ending, Ok(Ending::Quit)) && saved.is_ok() {
        recovery::rescue(&work.dropped);
    } else {
        rescue_all(&work);
    }
    saved?;
    match ending? {
        Ending::Quit | Ending::Interrupted => Ok(ExitCode::SUCCESS),
        #[cfg(unix)]
        Ending::Signal(number) => Ok(crate::signals::end_by(number)),
    }
}

/// Which answer about graphics is still to be judged.
enum Lateness {
    Settled,
    FirstAnswer,
    AskedAgain(Instant),
}

struct EventLoop {
    lateness: Lateness,
    screen: Screen,
    receiver: Receiver<Event>,
    /// Events that have been received and not yet handled.
    held: VecDeque<Event>,
    /// Whether the screen needs drawing.
    is_stale: bool,
}

impl EventLoop {
    fn meet_terminal(&mut self, app: &mut App) -> io::Result<()> {
        if !self.screen.is_taken() {
            return Ok(());
        }
        self.screen.measure()?;
        if terminal::is_worth_asking(variable) {
            self.screen.ask()?;
            self.wait_for_answers(ANSWER_TIME);
            if self.screen.awaits_answers() {
                self.lateness = Lateness::FirstAnswer;
            }
        }
        app.meet_terminal(self.screen.abilities);
        // The size may have changed before anything listened for that.
        app.resize(terminal::size()?);
        Ok(())
    }

    /// A terminal that was still starting up answers a second question in time, and a slow link
    /// does not.
    fn judge_late_answer(&mut self, app: &mut App) -> io::Result<()> {
        match std::mem::replace(&mut self.lateness, Lateness::Settled) {
            Lateness::FirstAnswer if self.screen.abilities.protocol().is_some() => {
                self.screen.ask()?;
                self.lateness = Lateness::AskedAgain(Instant::now());
            }
            Lateness::AskedAgain(asked) if asked.elapsed() < ANSWER_TIME => {
                app.meet_terminal(self.screen.abilities);
            }
            _ => {}
        }
        Ok(())
    }

    /// Other events are held for later.
    fn wait_for_answers(&mut self, time: Duration) {
        let deadline = Instant::now() + time;
        while self.screen.awaits_answers() && self.screen.is_taken() {
            match self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Event::Read(Received::Answer(answer))) => self.screen.learn(answer),
                Ok(event) => self.held.push_back(event),
                Err(_) => return,
            }
        }
    }

    fn serve(&mut self, app: &mut App) -> Result<Ending> {
        loop {
            // All input is queued before any is acted on, so that Ctrl-C overtakes it.
            self.held.extend(self.receiver.try_iter());
            while let Some(event) = self.held.pop_front() {
                if let Some(ending) = self.handle(event, app)? {
                    return Ok(ending);
                }
            }
            app.advance();
            for request in app.take_requests() {
                match request {
                    Request::Quit => return Ok(Ending::Quit),
                    Request::Interrupt => return Ok(Ending::Interrupted),
                    Request::Suspend => self.suspend(true),
                    Request::Repaint => self.repaint(),
                    Request::Copy(text) => self.screen.copy(&text)?,
                }
            }
            let until_drawing = self.draw(app)?;
            let event = match app.idle_time().into_iter().chain(until_drawing).min() {
                Some(time) => self.receiver.recv_timeout(time).ok(),
                None => Some(self.receiver.recv()?),
            };
            self.held.extend(event);
        }
    }

    fn handle(&mut self, event: Event, app: &mut App) -> Result<Option<Ending>> {
        match event {
            Event::Read(Received::Input(input)) => app.receive(input),
            Event::Read(Received::Answer(answer)) => {
                self.screen.learn(answer);
                app.learn(self.screen.abilities);
                if matches!(answer, Answer::Attributes { .. }) {
                    self.judge_late_answer(app)?;
                }
                if self.screen.pacing.take_slowness() {
                    app.note_slow_link();
                }
            }
            Event::ReadFailed(error) => return Err(error).context("cannot read the terminal"),
            Event::Report(report) => app.report(report),
            Event::Job => app.collect_jobs(),
            Event::Resized if self.screen.is_taken() => self.measure(app)?,
            Event::Resized => {}
            #[cfg(unix)]
            Event::Suspend => self.suspend(false),
            // After SIGSTOP, which gave no chance to give the terminal back.
            #[cfg(unix)]
            Event::Continued if self.screen.is_taken() => self.retake(app)?,
            #[cfg(unix)]
            Event::Continued => {}
            #[cfg(unix)]
            Event::Terminate(number) => return Ok(Some(Ending::Signal(number))),
        }
        Ok(None)
    }

    /// A terminal may have cut or reflowed what it showed, even if it is back at its old size.
    fn measure(&mut self, app: &mut App) -> io::Result<()> {
        self.screen.measure()?;
        app.learn(self.screen.abilities);
        app.resize(terminal::size()?);
        self.repaint();
        Ok(())
    }

    fn repaint(&mut self) {
        self.screen.forget();
        self.is_stale = true;
    }

    fn suspend(&mut self, whole_job: bool) {
        self.wait_for_answers(LAST_ANSWER_TIME);
        self.screen.suspend(whole_job);
    }

    fn retake(&mut self, app: &mut App) -> io::Result<()> {
        if self.screen.take()? {
            self.measure(app)?;
        }
        Ok(())
    }

    /// Returns how long to wait before trying again, if it cannot draw now.
    fn draw(&mut self, app: &mut App) -> io::Result<Option<Duration>> {
        self.is_stale |= app.take_change();
        if !self.screen.is_taken() {
            self.retake(app)?;
        }
        if !self.screen.is_taken() {
            return Ok(Some(self.screen.retry_time()));
        }
        if !self.is_stale {
            return Ok(None);
        }
        if let Some(time) = self.screen.pacing.wait(Instant::now()) {
            return Ok(Some(time));
        }
        let (text, images) = app.draw();
        self.screen.draw(text, images, app.protocol())?;
        self.is_stale = false;
        Ok(None)
    }
}
