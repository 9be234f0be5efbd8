//! Where a pattern can be read from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::files::Opener;
use crate::format::WantedEntry;
use crate::library::{self, Bundled};
use crate::pattern::Document;

/// A pattern that has yet to be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Bundled(Bundled),
    File(PathBuf),
    /// As the command line takes it: a file, a bundled pattern's name or an apgcode.
    Argument(PathBuf),
    /// Pasted, or a typed apgcode.
    Text(Arc<String>),
    /// One of the patterns in another source, numbered from 1.
    Entry(Arc<Source>, usize),
}

impl Source {
    /// The bundled pattern that it is or names, if any.
    pub fn bundled(&self) -> Option<Bundled> {
        match self {
            Self::Bundled(pattern) => Some(*pattern),
            Self::Argument(name) if !name.exists() => library::find(&name.to_string_lossy()),
            _ => None,
        }
    }

    /// Itself, or the source that it is an entry of.
    pub fn whole(&self) -> &Self {
        match self {
            Self::Entry(whole, _) => whole,
            _ => self,
        }
    }

    /// The path that it is read from, which need not be that of a file.
    pub fn path(&self) -> Option<&Path> {
        match self.whole() {
            Self::Argument(path) if path.as_os_str() == "-" => None,
            Self::File(path) | Self::Argument(path) => Some(path),
            _ => None,
        }
    }

    /// Of several entries it reads the first, with no warning, since the others are a key away.
    pub fn read(&self, opener: &Opener) -> Result<Document> {
        let entry = match opener.entry {
            WantedEntry::Unnamed => WantedEntry::Number(1),
            named => named,
        };
        self.read_entry(entry, opener)
    }

    fn read_entry(&self, entry: WantedEntry, opener: &Opener) -> Result<Document> {
        let opener = &Opener { entry, ..opener.clone() };
        match self {
            Self::Entry(whole, number) => whole.read_entry(WantedEntry::Number(*number), opener),
            Self::Bundled(pattern) => Ok(pattern.document()),
            Self::File(path) => opener.open_file(path.strip_prefix(".").unwrap_or(path)),
            Self::Argument(argument) => opener.open(argument),
            Self::Text(text) => {
                let mut document = opener.open_text("pasted text", text.as_bytes())?;
                if document.about.name().is_none() {
                    document.about.add_name("Pasted pattern");
                }
                Ok(document)
            }
        }
    }
}
