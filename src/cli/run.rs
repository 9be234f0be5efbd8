//! `lifescope run`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};

use super::args::{Print, RunArguments};
use super::messages::{say, warn};
use super::output::RunOutput;
use super::progress::{EarlyEnd, Progress};
use super::report;
use crate::analysis::{Catalogue, Census, CensusError, Effort, census, has_census};
use crate::engine::{EngineOptions, Halt, World};
use crate::files::OutputFormat;
use crate::model::limits;
use crate::model::number::grouped;
use crate::pattern::Pattern;
use crate::picture::{Animation, Framing, PictureStyle, write_png};
use crate::signals::Signals;
use crate::stop::Stop;

const MAX_FRAMES: u64 = 100_000;
/// How long a GIF is drawn for when a signal has come before its first frame.
const FILMING_AFTER_A_SIGNAL: Duration = Duration::from_secs(1);

pub fn run(arguments: &RunArguments) -> Result<ExitCode> {
    let run = Run::prepare(arguments)?;
    let result = run.execute();
    if !run.signals.has_arrived() {
        return result.map(|()| ExitCode::SUCCESS);
    }
    if let Err(error) = result {
        say(&format!("{error:#}"));
    }
    Ok(run.signals.end_program())
}

/// What the arguments come to, once they have been checked.
struct Run<'a> {
    arguments: &'a RunArguments,
    start: Pattern,
    last_generation: u64,
    options: EngineOptions,
    print: Option<Print>,
    output: Option<RunOutput>,
    /// Set if the output is a GIF.
    frame_step: Option<u64>,
    signals: Signals,
}

impl<'a> Run<'a> {
    fn prepare(arguments: &'a RunArguments) -> Result<Self> {
        let mut output = None;
        let mut print = Some(arguments.print.unwrap_or(Print::Summary));
        let mut frame_step = None;
        if let Some(path) = &arguments.output {
            let opened = RunOutput::new(path, arguments.format)?;
            if opened.owns_stdout {
                print = None;
            }
            if opened.is_gif() {
                frame_step = Some(choose_frame_step(arguments)?);
            }
            output = Some(opened);
        }
        if print.is_none() && arguments.print.is_some() {
            warn(
                "--print is ignored, since with --output - standard output holds the pattern alone",
            );
        }
        let has_view =
            output.as_ref().is_some_and(RunOutput::is_picture) || print == Some(Print::Listing);
        if arguments.picture.view.is_some() && !has_view {
            warn("--view is ignored, since it frames only a picture or a listing");
        }
        let start = arguments.world.load(arguments.pattern.as_deref())?.pattern;
        let last_generation = start.generation + arguments.steps;
        if last_generation > limits::GENERATION {
            let generation = grouped(start.generation);
            bail!("the pattern is at generation {generation}, and {}", Halt::Generations);
        }
        if print == Some(Print::Census) && !has_census(&start) {
            bail!(CensusError::UnsupportedRule);
        }
        if let Some(output) = &output {
            // So that a long run is not wasted.
            output.check_holds(&Pattern { generation: last_generation, ..start.clone() })?;
        }
        let options = arguments.world.engine_options()?;
        let signals = Signals::listen()?;
        Ok(Self { arguments, start, last_generation, options, print, output, frame_step, signals })
    }

    fn execute(&self) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let mut world = World::new(&self.start, self.options)?;
        let prints_each = matches!(self.print, Some(Print::Populations | Print::Listing));
        let stride = if prints_each { 1 } else { self.frame_step.unwrap_or(u64::MAX) };
        // A GIF's frames must all have one size, so this first pass finds it.
        let mut framing =
            self.frame_step.map(|_| Framing::new(&self.start, self.arguments.picture.view));
        let mut print_error = None;
        let progress = Progress::new(self.last_generation, prints_each, self.signals.stop());
        let early_end = progress.walk(&mut world, stride, |world| {
            if let Some(framing) = &mut framing
                && self.is_frame(world.generation())
            {
                framing.include(&world.pattern());
            }
            if print_error.is_none()
                && let Err(error) = self.print_generation(&mut out, world)
            {
                // A closed pipe ends the run, unless a file is still to be written.
                if self.output.is_none() {
                    return Err(error);
                }
                print_error = Some(error);
            }
            Ok(())
        })?;
        if let Err(error) = out.flush() {
            print_error.get_or_insert(error);
        }

        let saved_generation = self.save(&world, framing)?;
        let place = self.describe_end(world.generation(), saved_generation);
        let printed = match print_error {
            Some(error) => Err(error.into()),
            None => self.print_result(&mut out, world),
        };
        if let Some(EarlyEnd::Halted(halt)) = early_end {
            bail!("stopped {place}: {halt}");
        }
        if self.signals.has_arrived() {
            say(&format!("interrupted {place}"));
            return Ok(());
        }
        printed
    }

    fn is_frame(&self, generation: u64) -> bool {
        let elapsed = generation - self.start.generation;
        self.frame_step.is_some_and(|step| elapsed.is_multiple_of(step))
    }

    fn print_generation(&self, out: &mut impl Write, world: &mut World) -> io::Result<()> {
        match self.print {
            Some(Print::Populations) => report::population(out, world),
            Some(Print::Listing) => {
                let number = world.generation() - self.start.generation + 1;
                report::listing(out, world, self.arguments.picture.view, number)
            }
            _ => Ok(()),
        }
    }

    fn print_result(&self, out: &mut dyn Write, mut world: World) -> Result<()> {
        let flags = &self.arguments.world;
        let soup_name = if flags.soup.is_some() { self.start.about.name() } else { None };
        // The name holds the seed, which must be told somewhere if the soup is to be repeated.
        if let Some(name) = soup_name
            && flags.seed.is_none()
            && self.print != Some(Print::Summary)
        {
            say(name);
        }
        match self.print {
            Some(Print::Summary) => report::summary(out, &mut world, soup_name)?,
            Some(Print::Json) => report::json(out, &mut world)?,
            Some(Print::Census) => report::census(out, &self.take_census(world)?)?,
            _ => {}
        }
        Ok(out.flush()?)
    }

    /// The census takes over the world's memory.
    fn take_census(&self, world: World) -> Result<Census, CensusError> {
        let end = world.pattern();
        drop(world);
        let memory = self.options.memory.saturating_sub(end.cells.bytes());
        let catalogue = &mut Catalogue::default();
        census(&end, catalogue, Effort::THOROUGH, memory, self.signals.stop())
    }

    /// Writes the output, if there is one, and returns the last generation that it holds.
    fn save(&self, world: &World, framing: Option<Framing>) -> Result<u64> {
        let mut saved_generation = world.generation();
        let Some(output) = &self.output else { return Ok(saved_generation) };
        let picture = &self.arguments.picture;
        let style = PictureStyle { theme: picture.theme, cell_size: picture.cell_size };
        let end = world.pattern();
        output.check_holds(&end)?;
        let encoding = output.encoding;
        let warning = output.write(|out| match (framing, self.frame_step) {
            (Some(mut framing), Some(step)) => encoding.wrap(out, |out| {
                framing.include(&end);
                let mut animation =
                    Animation::new(out, framing.area(), &self.start, style, picture.fps)?;
                saved_generation = self.animate(&mut animation, end.generation, step)?;
                animation.finish()
            }),
            _ if encoding.format == OutputFormat::Png => {
                encoding.wrap(out, |out| write_png(&end, style, picture.view, out))
            }
            _ => encoding.write(&end, style, out),
        })?;
        if let Some(warning) = warning {
            warn(&warning);
        }
        Ok(saved_generation)
    }

    /// Runs the pattern again, into an animation, and returns the generation of its last frame.
    fn animate(
        &self,
        animation: &mut Animation,
        last_generation: u64,
        step: u64,
    ) -> io::Result<u64> {
        let stop = if self.signals.has_arrived() {
            Stop::NEVER.or_after(FILMING_AFTER_A_SIGNAL, self.options.clock)
        } else {
            self.signals.stop()
        };
        let mut world = World::new(&self.start, self.options).map_err(io::Error::other)?;
        let mut filmed_generation = self.start.generation;
        let progress = Progress::new(last_generation, false, stop);
        let early_end = progress.walk(&mut world, step, |world| {
            filmed_generation = world.generation();
            animation.add(&world.pattern())
        })?;
        if let Some(EarlyEnd::Halted(halt)) = early_end {
            warn(&format!("the GIF ends at generation {}: {halt}", grouped(filmed_generation)));
        }
        Ok(filmed_generation)
    }

    fn describe_end(&self, generation: u64, saved_generation: u64) -> String {
        let place = format!("at generation {}", grouped(generation));
        match &self.output {
            None => place,
            Some(output) if saved_generation == generation => {
                format!("{place}, which {} holds", output.name)
            }
            Some(output) => {
                format!("{place}; {} ends at generation {}", output.name, grouped(saved_generation))
            }
        }
    }
}

fn choose_frame_step(arguments: &RunArguments) -> Result<u64> {
    let usual_step = Animation::usual_frame_step(arguments.steps);
    let step = arguments.picture.frame_step.unwrap_or(usual_step);
    if arguments.steps / step > MAX_FRAMES {
        let limit = grouped(MAX_FRAMES);
        bail!("the GIF would be past the limit of {limit} frames; raise --frame-step");
    }
    Ok(step)
}
