//! Where a pattern can be read from.

use std::path::PathBuf;

use anyhow::Result;

use crate::files::Opener;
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
    Text(String),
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

    pub fn read(&self, opener: &Opener) -> Result<Document> {
        match self {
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
