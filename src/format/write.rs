//! Writing patterns, within the limits of reading them back.

use std::io::{self, BufWriter, Write};

use super::formats::{life106, macrocell, plaintext, rle};
use crate::model::limits;
use crate::model::number::grouped;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Plaintext,
    Life106,
    Macrocell,
}

impl Format {
    fn name(self) -> &'static str {
        match self {
            Self::Rle => "RLE",
            Self::Plaintext => "plaintext",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
        }
    }

    /// Refuses a pattern that would be past the limits of reading it back.
    pub fn write(self, pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
        let is_too_many = pattern.cells.population() > limits::LISTED_CELLS.into();
        if is_too_many && self != Self::Macrocell {
            return Err(self.past_limit(&format!("{} cells", grouped(limits::LISTED_CELLS))));
        }
        let area = pattern.cells.bounds().map_or(0, |bounds| bounds.size().area());
        if self == Self::Plaintext && area > limits::TEXT_BYTES as u128 / 2 {
            return Err(self.past_limit("2^27 cells of area"));
        }
        let write = match self {
            Self::Rle => rle::write,
            Self::Plaintext => plaintext::write,
            Self::Life106 => life106::write,
            Self::Macrocell => macrocell::write,
        };
        let mut out = BufWriter::new(CappedWriter { out, room: limits::TEXT_BYTES, format: self });
        write(pattern, &mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?;
        Ok(())
    }

    fn past_limit(self, limit: &str) -> io::Error {
        let name = self.name();
        let cure = if self == Self::Macrocell { "" } else { "; save it as macrocell (.mc)" };
        io::Error::other(format!("the pattern is past the limit of {limit} for {name}{cure}"))
    }

    /// What it would leave out of a pattern, so that the file would have another future.
    pub fn loss(self, pattern: &Pattern) -> Option<Loss> {
        let Pattern { rule, topology, generation, .. } = pattern;
        let holds_rule = match self {
            Self::Rle | Self::Macrocell => return None,
            Self::Plaintext => plaintext::can_name(rule),
            Self::Life106 => *rule == Rule::life(),
        };
        let mut parts = Vec::new();
        if !holds_rule {
            parts.push(format!("the rule {rule}"));
        } else if rule.alternates() && generation % 2 == 1 {
            parts.push(format!("an odd generation of {rule}"));
        }
        if rule.states() > 2 {
            parts.push(if rule.has_marks() { "its marks" } else { "its states above 1" }.into());
        }
        if !topology.is_plane() {
            parts.push(format!("the grid ({})", topology.describe()));
        }
        (!parts.is_empty()).then_some(Loss { format: self, parts })
    }
}

/// What a format has no place for.
#[derive(Debug, thiserror::Error)]
#[error("{} has no place for {}; RLE (.rle) holds it all", .format.name(), .parts.join(" or "))]
pub struct Loss {
    format: Format,
    parts: Vec<String>,
}

/// Fails rather than write more text than can be read back.
struct CappedWriter<'a> {
    out: &'a mut dyn Write,
    room: usize,
    format: Format,
}

impl Write for CappedWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > self.room {
            return Err(self.format.past_limit("256 MiB of text"));
        }
        self.room -= bytes.len();
        self.out.write_all(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
