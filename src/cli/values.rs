//! Reads the values of flags.

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::check::GridKind;
use crate::model::geometry::{Point, Rect};
use crate::model::number::parse_count;
use crate::picture::Animation;
use crate::theme::{THEMES, Theme};

pub const PATTERN_HELP: &str =
    "A file, - for standard input, a bundled pattern's name, or an apgcode";

/// A parser of names, for types whose modules do not know clap.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    named: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(named.map(|(name, _)| name));
    names.try_map(move |typed| match named.iter().find(|(name, _)| *name == typed) {
        Some(&(_, value)) => Ok(value),
        None => bail!("unknown name"),
    })
}

pub fn themes() -> impl TypedValueParser<Value = &'static Theme> {
    one_of(THEMES.each_ref().map(|theme| (theme.name, theme)))
}

pub fn grids() -> impl TypedValueParser<Value = GridKind> {
    one_of(GridKind::ALL.map(|grid| (grid.name(), grid)))
}

pub fn parse_positive(text: &str) -> Result<u64> {
    match parse_count(text)? {
        0 => bail!("it must be at least 1"),
        count => Ok(count),
    }
}

pub fn parse_frame_rate(text: &str) -> Result<f64> {
    match text.parse() {
        Ok(rate) if Animation::FRAME_RATES.contains(&rate) => Ok(rate),
        _ => bail!("a GIF can show from 0.01 to 50 frames a second"),
    }
}

pub fn parse_view(text: &str) -> Result<Rect> {
    const USAGE: &str = "write it as X,Y,COLUMNSxROWS, such as -40,-20,80x40";
    let parts: Vec<_> = text.splitn(3, ',').map(str::trim).collect();
    let [x, y, size] = parts[..] else { bail!(USAGE) };
    let (Ok(x), Ok(y)) = (x.parse(), y.parse()) else { bail!(USAGE) };
    let view = Rect::new(Point::new(x, y), size.parse()?);
    if !Rect::WORLD.encloses(view) {
        bail!("it reaches past the coordinate limit of 2^62");
    }
    Ok(view)
}
