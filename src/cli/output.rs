//! The `--output` of `run`: where it goes, and how failures to write it are told.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, anyhow};

use super::messages::usage_error;
use crate::files::{self, Destination, Encoding, OutputFormat};
use crate::pattern::Pattern;
use crate::stop::Stop;

/// A file or stream that has been found writable.
pub struct RunOutput {
    /// Safe to print.
    pub name: String,
    pub encoding: Encoding,
    /// With `--output -`, nothing else is printed.
    pub owns_stdout: bool,
    destination: Destination,
}

impl RunOutput {
    pub fn new(path: &Path, format: Option<OutputFormat>) -> Result<Self> {
        let name = files::shown(path);
        let encoding = match format {
            Some(format) => Encoding::in_format(format, path),
            None => Encoding::of(path).map_err(|error| failure(&name, &error))?,
        };
        if path.as_os_str() != "-" {
            let destination = Destination::of(path).map_err(|error| failure(&name, &error))?;
            if destination.is_file() {
                files::check_replaceable(path, Stop::NEVER)
                    .map_err(|error| failure(&name, &error))?;
            }
            return Ok(Self { name, encoding, owns_stdout: false, destination });
        }
        let name = "standard output".to_owned();
        let output = Self { name, encoding, owns_stdout: true, destination: Destination::Stdout };
        if output.is_picture() && io::stdout().is_terminal() {
            usage_error("a picture cannot be printed to a terminal; give --output a file name");
        }
        Ok(output)
    }

    pub fn is_picture(&self) -> bool {
        matches!(self.encoding.format, OutputFormat::Png | OutputFormat::Gif)
    }

    pub fn is_gif(&self) -> bool {
        self.encoding.format == OutputFormat::Gif
    }

    /// A file has to keep the pattern's future. A stream is an export, which need not.
    pub fn check_holds(&self, pattern: &Pattern) -> Result<()> {
        if !self.destination.is_file() {
            return Ok(());
        }
        self.encoding.check_holds(pattern).map_err(|error| failure(&self.name, &error))
    }

    pub fn write<T>(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
        self.destination.write(write).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => error.into(),
            _ => failure(&self.name, &error),
        })
    }
}

fn failure(name: &str, error: &io::Error) -> anyhow::Error {
    anyhow!(files::write_failure(name, error))
}
