//! The work of a save, which is done on another thread.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use super::jobs::Scope;
use crate::files::{self, Destination, Encoding, KnownFile, OutputFormat};
use crate::model::area::Area;
use crate::picture::PictureStyle;
use crate::sim::{EditId, Snapshot};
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

impl Order {
    /// A failure, or a cancelling, leaves the file as it was.
    pub fn carry_out(
        &self,
        snapshot: &Snapshot,
        scope: &Scope<io::Result<Saved>>,
    ) -> io::Result<Saved> {
        let stop = scope.stop();
        let pattern = snapshot.part(self.part);
        let encoding = Encoding::of(&self.path)?;
        encoding.check_holds(&pattern)?;
        let destination = self.destination(stop)?;
        let warning =
            destination.write(|out| encoding.write(&pattern, self.style, &mut stop.guard(out)))?;
        let file =
            KnownFile::of(&self.path, Stop::NEVER).ok_or(io::Error::other("it has gone again"))?;
        let is_whole = self.part.is_none() && matches!(encoding.format, OutputFormat::Text(_));
        Ok(Saved { file, edit: is_whole.then_some(snapshot.edit), warning })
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
