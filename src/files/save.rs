//! What to write, by a file's ending.

use std::io::{self, Write};
use std::path::Path;

use flate2::write::GzEncoder;

use crate::format::Format;
use crate::pattern::Pattern;
use crate::picture::{PictureStyle, write_png};

const UNKNOWN_ENDING: &str =
    "the file holds RLE, since its ending is none of rle, cells, lif, mc, png and gif";

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    Text(Format),
    Png,
    Gif,
}

impl OutputFormat {
    /// As `--format` names them.
    pub const NAMED: [(&str, Self); 6] = [
        ("rle", Self::Text(Format::Rle)),
        ("cells", Self::Text(Format::Plaintext)),
        ("life106", Self::Text(Format::Life106)),
        ("mc", Self::Text(Format::Macrocell)),
        ("png", Self::Png),
        ("gif", Self::Gif),
    ];

    fn of_ending(ending: &str) -> Option<Self> {
        let name = if matches!(ending, "lif" | "life") { "life106" } else { ending };
        let (_, format) = Self::NAMED.into_iter().find(|(known, _)| *known == name)?;
        Some(format)
    }
}

/// How a file is written: its format, and whether it is compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    pub format: OutputFormat,
    pub is_gzipped: bool,
    /// The name promises some other format, such as `.jpg`, and gets RLE.
    has_unknown_ending: bool,
}

impl Encoding {
    /// RLE, unless the ending names something else.
    pub fn of(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let uncompressed = name.strip_suffix(".gz");
        let ending = uncompressed.unwrap_or(&name).rsplit_once('.').map(|(_, ending)| ending);
        let named = ending.and_then(OutputFormat::of_ending);
        Self {
            format: named.unwrap_or(OutputFormat::Text(Format::Rle)),
            is_gzipped: uncompressed.is_some(),
            has_unknown_ending: ending.is_some() && named.is_none(),
        }
    }

    /// In a format that the user has named, whatever the ending.
    pub fn with_format(self, format: OutputFormat) -> Self {
        Self { format, has_unknown_ending: false, ..self }
    }

    /// Passes what `write` writes through gzip, if that is wanted.
    pub fn wrap<T, E: From<io::Error>>(
        self,
        out: &mut dyn Write,
        write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        if !self.is_gzipped {
            return write(out);
        }
        let mut encoder = io::BufWriter::new(GzEncoder::new(out, flate2::Compression::default()));
        let result = write(&mut encoder)?;
        encoder.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
        Ok(result)
    }

    /// Writes one generation. Returns a warning if the file is not all that its name promises.
    pub fn write(
        self,
        pattern: &Pattern,
        style: PictureStyle,
        out: &mut dyn Write,
    ) -> io::Result<Option<String>> {
        self.wrap(out, |out| match self.format {
            OutputFormat::Text(format) => {
                format.write(pattern, out)?;
                if self.has_unknown_ending {
                    return Ok(Some(UNKNOWN_ENDING.to_owned()));
                }
                Ok(format.losses(pattern))
            }
            OutputFormat::Png => write_png(pattern, style, None, out),
            OutputFormat::Gif => {
                Err(io::Error::other("a GIF shows a run; make one with `lifescope run`"))
            }
        })
    }
}
