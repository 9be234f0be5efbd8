//! The work of a save, which is done on another thread.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use super::jobs::Scope;
use crate::engine::World;
use crate::files::{self, Destination, Encoding, KnownFile, OutputFormat};
use crate::model::area::Area;
use crate::pattern::Pattern;
use crate::picture::{Animation, Framing, PictureStyle};
use crate::sim::{EditId, Snapshot, reach};
use crate::stop::Stop;

pub struct Order {
    pub path: PathBuf,
    /// Without this, a file that exists fails the save with [`ErrorKind::AlreadyExists`].
    pub may_overwrite: bool,
    /// The selection, if that alone is saved.
    pub part: Option<Area>,
    pub style: PictureStyle,
}

pub struct Saved {
    pub file: KnownFile,
    /// The last edit that the file holds, if it holds the whole pattern.
    pub edit: Option<EditId>,
    pub warning: Option<String>,
}

/// What a save delivers.
pub enum Saving {
    /// From 0 to 1.
    Progress(f64),
    Ended(io::Result<Saved>),
}

impl Order {
    /// A failure, or a cancelling, leaves the file as it was.
    pub fn carry_out(&self, snapshot: &Snapshot, scope: &Scope<Saving>) -> io::Result<Saved> {
        let stop = scope.stop();
        let pattern = snapshot.pattern.part(self.part);
        let encoding = Encoding::of(&self.path)?;
        encoding.check_holds(&pattern)?;
        let destination = self.destination(stop)?;
        let warning = destination.write(|out| {
            let out = &mut stop.guard(out);
            match encoding.format {
                OutputFormat::Gif => encoding.wrap(out, |out| self.record(snapshot, scope, out)),
                _ => encoding.write(&pattern, self.style, out),
            }
        })?;
        let file =
            KnownFile::of(&self.path, Stop::NEVER).ok_or(io::Error::other("it has gone again"))?;
        let is_whole = self.part.is_none() && matches!(encoding.format, OutputFormat::Text(_));
        Ok(Saved {
            file,
            edit: is_whole.then(|| snapshot.timeline.last_edit_until(pattern.generation)),
            warning,
        })
    }

    /// A GIF from the first generation to the present. All its frames have one size, so the run is
    /// replayed twice: to find that, and to draw them.
    fn record(
        &self,
        snapshot: &Snapshot,
        scope: &Scope<Saving>,
        out: &mut dyn Write,
    ) -> io::Result<Option<String>> {
        let lease = scope.lease();
        let timeline = &snapshot.timeline;
        let (first, last) = (timeline.first_generation(), snapshot.moment.generation);
        let step = Animation::usual_frame_step(last - first);
        let frames = (last - first).div_ceil(step) + 1;
        let replay = |share_before: f64, visit: &mut dyn FnMut(&Pattern) -> io::Result<()>| {
            let mut world = World::new(timeline.replay_start(first), lease.options)
                .map_err(io::Error::other)?;
            for frame in 0..frames {
                let generation = (first + frame * step).min(last);
                reach(&mut world, timeline, generation, lease.options, scope.stop()).ok_or(
                    io::Error::other("the run is past the memory limit; `lifescope run` has more"),
                )?;
                visit(&world.pattern().part(self.part))?;
                scope.deliver(Saving::Progress(share_before + 0.5 * frame as f64 / frames as f64));
            }
            io::Result::Ok(())
        };
        let present = snapshot.pattern.part(self.part);
        let mut framing = Framing::new(&present, None);
        replay(0.0, &mut |pattern| {
            framing.include(pattern);
            Ok(())
        })?;
        let mut animation =
            Animation::new(out, framing.area(), &present, self.style, Animation::USUAL_FRAME_RATE)?;
        replay(0.5, &mut |pattern| {
            let cells = present.rule.adopt(&pattern.cells, &pattern.rule);
            animation.add(&Pattern { cells, generation: pattern.generation, ..present.clone() })
        })?;
        animation.finish()
    }

    fn destination(&self, stop: Stop) -> io::Result<Destination> {
        let destination = Destination::of(&self.path)?;
        // A pipe could block for ever, and the terminal is in use.
        if !destination.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        files::check_replaceable(&self.path, stop)?;
        if self.may_overwrite {
            Ok(destination)
        } else if self.path.exists() {
            Err(ErrorKind::AlreadyExists.into())
        } else {
            Ok(destination.keeping_existing())
        }
    }
}
