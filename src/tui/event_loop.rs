//! Starts the viewer, feeds it wakeups, draws it, and ends it without losing work.

use std::collections::VecDeque;
use std::io;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::app::{App, TerminalSetup};
use super::clipboard::DesktopClipboard;
use super::context::Request;
use super::launch::Launch;
use super::output::CellOutput;
use super::recovery::{self, Recovery};
use super::terminal::{self, Depth, NO_TERMINAL, Probe, Reply, Screen, Wakeup, variable};
use crate::render::Glyphs;
use crate::sim::Report;
use crate::{files, signals};

/// How long the terminal has to say what it can draw.
const REPLY_TIME: Duration = Duration::from_millis(250);
/// How long the end waits for replies that are on their way.
const LAST_REPLY_TIME: Duration = Duration::from_millis(700);
/// How often a process in the background looks whether it has the terminal again.
const BACKGROUND_POLL: Duration = Duration::from_millis(100);

/// Why the viewer ends.
enum Ending {
    /// By `q`, which has asked about a view's unsaved edits.
    Quit,
    /// By Ctrl-C.
    Interrupted,
    Signal(i32),
}

pub fn run(launch: Launch) -> Result<ExitCode> {
    if variable("TERM").as_deref() == Some("dumb") {
        bail!("TERM is dumb, and the viewer has to move the cursor; `lifescope run` does not");
    }
    let size = terminal::window().context(NO_TERMINAL)?.characters;
    if size.width == 0 || size.height == 0 {
        bail!("the terminal says that it has no rows or columns; `stty rows 24 cols 80` sets them");
    }
    let (sender, receiver) = mpsc::channel();
    let output = CellOutput::new(launch.drawing, variable);
    let surroundings = TerminalSetup {
        size,
        depth: Depth::detect(variable),
        output,
        clipboard: DesktopClipboard::local(variable),
        wakeups: sender.clone(),
    };
    let recovery = start_recovery(sender.clone()).context("cannot start the viewer")?;
    let keeper = recovery.clone();
    let (mut app, mut runner) = App::new(launch, surroundings, move |work| keeper.note(work))?;

    let mut event_loop = EventLoop {
        screen: Screen::new(Probe::new(output.glyphs != Glyphs::Ascii, variable)),
        receiver,
        held: VecDeque::new(),
        lag: Lag::Judged,
    };
    let has_terminal = event_loop.screen.take().context(NO_TERMINAL)?;
    terminal::listen(&sender).context(NO_TERMINAL)?;
    if has_terminal {
        event_loop.measure(&mut app)?;
        if let Some(recovered) = files::state_folder().and_then(|folder| recovery::offer(&folder)) {
            app.offer_recovered(&recovered);
        }
    }
    // So that the first frame drawn already suits the terminal.
    runner.turn();
    runner.spawn().context("cannot start the viewer's worker")?;
    let ending = match event_loop.serve(&mut app) {
        // A write that has failed for a signal is no error.
        Err(error) => event_loop.waiting_signal().map(Ending::Signal).ok_or(error),
        Ok(ending) => {
            event_loop.wait_for_replies(LAST_REPLY_TIME);
            Ok(ending)
        }
    };
    let EventLoop { screen, receiver, .. } = event_loop;
    drop(screen);
    finish(&mut app, &recovery, receiver, ending)
}

/// A panic then finishes the pending write too.
fn start_recovery(wakeups: Sender<Wakeup>) -> io::Result<Recovery> {
    // The receiver goes only when the program ends.
    let warn = move |text| drop(wakeups.send(Wakeup::Report(Report::Notice(text))));
    let recovery = Recovery::start(files::state_folder(), warn)?;
    let after_panic = recovery.clone();
    terminal::end_on_panic(move || finish_recovery(&after_panic));
    Ok(recovery)
}

fn finish_recovery(recovery: &Recovery) {
    for line in recovery.finish() {
        terminal::say(&line);
    }
}

fn finish(
    app: &mut App,
    recovery: &Recovery,
    wakeups: Receiver<Wakeup>,
    ending: Result<Ending>,
) -> Result<ExitCode> {
    if app.is_saving() {
        recovery.flush();
        // The save may be waiting for an endless step, and nobody is left to give it up.
        if !matches!(ending, Ok(Ending::Quit | Ending::Interrupted)) {
            app.context.cancel_seek();
        }
        // Once nobody listens, Ctrl-C ends the program at once.
        drop(wakeups);
        terminal::say("finishing the save; Ctrl-C gives it up");
    }
    let saved = app.finish_saving();
    if let (Ok(Ending::Quit), Ok(()), Some(view)) = (&ending, &saved, app.context.status().unsaved)
    {
        recovery.give_up(view);
    }
    finish_recovery(recovery);
    saved?;
    match ending? {
        Ending::Quit | Ending::Interrupted => Ok(ExitCode::SUCCESS),
        Ending::Signal(number) => Ok(signals::end_by(number)),
    }
}

/// How far it is known whether the line to the terminal is too slow for pixels.
enum Lag {
    Judged,
    /// The first replies did not come in time, or did not yet allow pixels: a window that is still
    /// opening may have no size.
    Unknown,
    AskedAgain(Instant),
}

struct EventLoop {
    screen: Screen,
    lag: Lag,
    receiver: Receiver<Wakeup>,
    /// Those that have been received and not yet handled.
    held: VecDeque<Wakeup>,
}

impl EventLoop {
    /// Asks the terminal about itself. Only the first time does it wait for the replies.
    fn measure(&mut self, app: &mut App) -> io::Result<()> {
        let is_first_time = !self.screen.probe.has_asked();
        self.screen.ask()?;
        if is_first_time {
            self.wait_for_replies(REPLY_TIME);
            let abilities = self.screen.probe.abilities();
            if self.screen.awaits_replies() || abilities.protocol().is_none() {
                self.lag = Lag::Unknown;
            } else {
                app.meet_terminal(abilities);
            }
        }
        self.share_abilities(app);
        app.resize(terminal::window()?.characters);
        // A terminal may have cut or reflowed what it showed, even if it is back at its old size.
        self.repaint(app);
        Ok(())
    }

    fn share_abilities(&mut self, app: &mut App) {
        let abilities = self.screen.probe.abilities();
        if abilities != app.context.presentation.output.abilities {
            app.learn(abilities);
            // What was drawn for other characters may have spilled over.
            self.repaint(app);
        }
    }

    fn receive(&mut self, reply: Reply, app: &mut App) -> io::Result<()> {
        let ends_a_round = matches!(reply, Reply::Da1 { .. });
        self.screen.receive(reply);
        if ends_a_round {
            self.share_abilities(app);
            self.judge_lag(app)?;
        }
        if self.screen.pacing.take_slowness() {
            app.note_slow_link();
        }
        Ok(())
    }

    /// A terminal that was still starting up replies to a second round in time, and one behind a
    /// slow line does not.
    fn judge_lag(&mut self, app: &mut App) -> io::Result<()> {
        let abilities = self.screen.probe.abilities();
        if abilities.protocol().is_none() {
            return Ok(());
        }
        match std::mem::replace(&mut self.lag, Lag::Judged) {
            Lag::Unknown if self.screen.is_taken() => {
                self.screen.ask()?;
                self.lag = Lag::AskedAgain(Instant::now());
            }
            Lag::AskedAgain(asked) if asked.elapsed() < REPLY_TIME => {
                app.meet_terminal(abilities);
            }
            _ => {}
        }
        Ok(())
    }

    /// Other wakeups are held for later.
    fn wait_for_replies(&mut self, time: Duration) {
        let deadline = Instant::now() + time;
        while self.screen.awaits_replies() && self.screen.is_taken() {
            match self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Wakeup::Reply(reply)) => self.screen.receive(reply),
                Ok(wakeup) => self.held.push_back(wakeup),
                Err(_) => return,
            }
        }
    }

    fn waiting_signal(&mut self) -> Option<i32> {
        self.held.extend(self.receiver.try_iter());
        self.held.iter().find_map(|wakeup| match wakeup {
            Wakeup::Terminate(number) => Some(*number),
            _ => None,
        })
    }

    fn serve(&mut self, app: &mut App) -> Result<Ending> {
        loop {
            // All input is queued before any is acted on, so that Ctrl-C overtakes it.
            self.held.extend(self.receiver.try_iter());
            while let Some(wakeup) = self.held.pop_front() {
                if let Some(ending) = self.handle(wakeup, app)? {
                    return Ok(ending);
                }
            }
            app.advance();
            for request in app.take_requests() {
                match request {
                    Request::Quit => return Ok(Ending::Quit),
                    Request::Interrupt => return Ok(Ending::Interrupted),
                    Request::Suspend => self.suspend(true),
                    Request::Repaint => self.repaint(app),
                    Request::Copy(text) => self.screen.copy(&text)?,
                }
            }
            let until_drawing = self.draw(app)?;
            let wakeup = match app.idle_time().into_iter().chain(until_drawing).min() {
                Some(time) => self.receiver.recv_timeout(time).ok(),
                None => Some(self.receiver.recv()?),
            };
            self.held.extend(wakeup);
        }
    }

    fn handle(&mut self, wakeup: Wakeup, app: &mut App) -> Result<Option<Ending>> {
        match wakeup {
            Wakeup::Input(input) => app.receive(input),
            Wakeup::Reply(reply) => self.receive(reply, app)?,
            Wakeup::ReadFailed(error) => return Err(error).context("cannot read the terminal"),
            Wakeup::Report(report) => app.report(report),
            Wakeup::Job => app.context.redraw(),
            Wakeup::Resized if self.screen.is_taken() => self.measure(app)?,
            Wakeup::Resized => {}
            #[cfg(unix)]
            Wakeup::Suspend => self.suspend(false),
            // After SIGSTOP, which gave no chance to give the terminal back.
            #[cfg(unix)]
            Wakeup::Continued if self.screen.is_taken() => self.retake(app)?,
            #[cfg(unix)]
            Wakeup::Continued => {}
            Wakeup::Terminate(number) => return Ok(Some(Ending::Signal(number))),
        }
        Ok(None)
    }

    fn repaint(&mut self, app: &mut App) {
        self.screen.forget();
        app.context.redraw();
    }

    fn suspend(&mut self, whole_job: bool) {
        self.wait_for_replies(LAST_REPLY_TIME);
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
        if !self.screen.is_taken() {
            self.retake(app)?;
        }
        if !self.screen.is_taken() {
            return Ok(Some(BACKGROUND_POLL));
        }
        if !app.context.pending.needs_drawing {
            return Ok(None);
        }
        if let Some(time) = self.screen.pacing.wait(Instant::now()) {
            return Ok(Some(time));
        }
        let (text, images) = app.draw();
        self.screen.draw(text, images, app.context.presentation.output.protocol())?;
        Ok(None)
    }
}
