//! What to write, by a file's ending, and what must not be written over.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use flate2::write::GzEncoder;

use super::archive::is_zip;
use crate::format::{Format, count_patterns};
use crate::model::number::grouped;
use crate::pattern::Pattern;
use crate::picture::{PictureStyle, write_png};
use crate::stop::Stop;

const UNKNOWN_ENDING: &str =
    "the file holds RLE, since its ending is none of rle, cells, lif, mc, png and gif";

/// No program would open RLE under such a name.
const FOREIGN_ENDINGS: [&str; 23] = [
    "jpg", "jpeg", "bmp", "svg", "webp", "tif", "tiff", "avif", "heic", "apng", "ico", "pdf",
    "eps", "pbm", "ppm", "mp4", "m4v", "webm", "mov", "avi", "mkv", "mpg", "zip",
];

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
    /// The name promises some other format, such as `.txt`, and gets RLE.
    has_unknown_ending: bool,
}

impl Encoding {
    /// RLE, unless the ending names something else.
    pub fn of(path: &Path) -> io::Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let ending = name.trim_end_matches(".gz").rsplit_once('.').map(|(_, ending)| ending);
        if let Some(foreign) = ending.filter(|ending| FOREIGN_ENDINGS.contains(ending)) {
            return Err(io::Error::other(format!(
                "lifescope does not write .{foreign}; .png is a picture, .gif a film and .rle a pattern"
            )));
        }
        let named = ending.and_then(OutputFormat::of_ending);
        let format = named.unwrap_or(OutputFormat::Text(Format::Rle));
        Ok(Self {
            has_unknown_ending: ending.is_some() && named.is_none(),
            ..Self::in_format(format, path)
        })
    }

    /// Whatever the ending.
    pub fn in_format(format: OutputFormat, path: &Path) -> Self {
        let is_gzipped = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        Self { format, is_gzipped, has_unknown_ending: false }
    }

    /// Fails with a [`crate::format::Loss`] if the file would open with another future.
    pub fn check_holds(self, pattern: &Pattern) -> io::Result<()> {
        match self.format {
            OutputFormat::Text(format) => {
                format.loss(pattern).map_or(Ok(()), |loss| Err(io::Error::other(loss)))
            }
            OutputFormat::Png | OutputFormat::Gif => Ok(()),
        }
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
                Ok(format.loss(pattern).map(|loss| loss.to_string()))
            }
            OutputFormat::Png => write_png(pattern, style, None, out),
            OutputFormat::Gif => Err(io::Error::other("a GIF shows a run, and not one generation")),
        })
    }
}

/// Refuses a file whose other patterns a save would destroy.
pub fn check_replaceable(path: &Path, stop: Stop) -> io::Result<()> {
    let holds = if is_zip(path) {
        "is a zip of patterns".to_owned()
    } else {
        match File::open(path).map_or(0, |file| count_patterns(file, stop)) {
            0 | 1 => return Ok(()),
            count => format!("holds {} patterns", grouped(count as u64)),
        }
    };
    Err(io::Error::other(format!("it {holds}, and only one would be left; choose another name")))
}
