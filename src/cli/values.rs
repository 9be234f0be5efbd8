//! Reads the values of flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::check::GridKind;
use crate::model::geometry::{Point, Rect};
use crate::model::number::{NumberError, parse_count};
use crate::picture::Animation;
use crate::theme::{THEMES, Theme};

pub const PATTERN_HELP: &str =
    "A file, - for standard input, a bundled pattern's name, or an apgcode";

/// Why the value of a flag is refused.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("it must be at least 1")]
    Zero,
    #[error("a GIF can show from 0.01 to 50 frames a second")]
    FrameRate,
    #[error("write it as X,Y,COLUMNSxROWS, such as -40,-20,80x40")]
    View,
    #[error("it reaches past the coordinate limit of 2^62")]
    ViewTooFar,
    #[error("unknown name")]
    UnknownName,
}

/// A parser of names, for types whose modules do not know clap.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    named: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(named.map(|(name, _)| name));
    names.try_map(move |typed| match named.iter().find(|(name, _)| *name == typed) {
        Some(&(_, value)) => Ok(value),
        None => Err(ValueError::UnknownName),
    })
}

pub fn themes() -> impl TypedValueParser<Value = &'static Theme> {
    one_of(THEMES.each_ref().map(|theme| (theme.name, theme)))
}

pub fn grids() -> impl TypedValueParser<Value = GridKind> {
    one_of(GridKind::ALL.map(|grid| (grid.name(), grid)))
}

pub fn parse_positive(text: &str) -> Result<u64, ValueError> {
    match parse_count(text)? {
        0 => Err(ValueError::Zero),
        count => Ok(count),
    }
}

pub fn parse_frame_rate(text: &str) -> Result<f64, ValueError> {
    match text.parse() {
        Ok(rate) if Animation::FRAME_RATES.contains(&rate) => Ok(rate),
        _ => Err(ValueError::FrameRate),
    }
}

pub fn parse_view(text: &str) -> Result<Rect, ValueError> {
    let parts: Vec<_> = text.splitn(3, ',').map(str::trim).collect();
    let [x, y, size] = parts[..] else { return Err(ValueError::View) };
    let (Ok(x), Ok(y)) = (x.parse(), y.parse()) else { return Err(ValueError::View) };
    let view = Rect::new(Point::new(x, y), size.parse()?);
    if !Rect::WORLD.encloses(view) {
        return Err(ValueError::ViewTooFar);
    }
    Ok(view)
}
