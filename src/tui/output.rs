//! Whether cells are drawn as text or as pixels, and in which kind.

use super::terminal::{Abilities, Limit, PixelSize, Protocol, has_limit};
use crate::render::{Glyphs, Medium};

/// For a terminal that was told to draw pixels, and does not say how many it has.
const USUAL_CHARACTER_SIZE: PixelSize = PixelSize { width: 8, height: 16 };

/// What `--glyphs` can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawing {
    /// Pixels where they will work well, and otherwise text.
    Auto,
    /// The glyphs that suit the terminal.
    Text,
    Glyphs(Glyphs),
    Pixels(Protocol),
}

impl Drawing {
    pub const NAMED: [(&str, Self); 8] = [
        ("auto", Self::Auto),
        ("text", Self::Text),
        ("ascii", Self::Glyphs(Glyphs::Ascii)),
        ("blocks", Self::Glyphs(Glyphs::Blocks)),
        ("braille", Self::Glyphs(Glyphs::Braille)),
        ("octants", Self::Glyphs(Glyphs::Octants)),
        ("kitty", Self::Pixels(Protocol::Kitty)),
        ("sixel", Self::Pixels(Protocol::Sixel)),
    ];
}

/// What the user has asked for, and what the terminal can do.
#[derive(Clone, Copy, Debug)]
pub struct CellOutput {
    /// For text, and for the frame and panels around pixels.
    pub glyphs: Glyphs,
    pub abilities: Abilities,
    pub wants_pixels: bool,
    /// Nobody has chosen between pixels and text.
    pub is_automatic: bool,
    forced: Option<Protocol>,
}

impl CellOutput {
    /// `variable` gives an environment variable that is set and not empty.
    pub fn new(drawing: Drawing, variable: impl Fn(&str) -> Option<String>) -> Self {
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(&variable);
        let glyphs = match drawing {
            Drawing::Glyphs(glyphs) => glyphs,
            _ if locale.is_some_and(|name| !name.to_lowercase().contains("utf")) => Glyphs::Ascii,
            _ if has_limit(Limit::BlocksOnly, &variable) => Glyphs::Blocks,
            _ => Glyphs::Mixed,
        };
        let forced = if let Drawing::Pixels(protocol) = drawing { Some(protocol) } else { None };
        Self {
            glyphs,
            abilities: Abilities::default(),
            wants_pixels: forced.is_some(),
            is_automatic: drawing == Drawing::Auto && variable("NO_COLOR").is_none(),
            forced,
        }
    }

    /// How pixels would be sent, if they can be.
    pub fn protocol(&self) -> Option<Protocol> {
        self.forced.or(self.abilities.protocol())
    }

    pub fn medium(&self) -> Medium {
        if !self.wants_pixels || self.protocol().is_none() {
            return Medium::Text(self.glyphs_of_cells());
        }
        let size = self.abilities.character_size.unwrap_or(USUAL_CHARACTER_SIZE);
        Medium::Pixels { character_width: size.width, character_height: size.height }
    }

    /// Braille is never wide, and all the other sets but ASCII have blocks.
    fn glyphs_of_cells(&self) -> Glyphs {
        if self.abilities.has_wide_blocks && self.glyphs != Glyphs::Braille {
            Glyphs::Ascii
        } else {
            self.glyphs
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_suits_the_locale_and_the_console() {
        let glyphs = |drawing, name: &str, value: &str| {
            CellOutput::new(drawing, |asked| (asked == name).then(|| value.to_owned())).glyphs
        };
        assert_eq!(glyphs(Drawing::Auto, "LANG", "C"), Glyphs::Ascii);
        assert_eq!(glyphs(Drawing::Auto, "LANG", "de_DE.utf8"), Glyphs::Mixed);
        assert_eq!(glyphs(Drawing::Text, "TERM", "linux"), Glyphs::Blocks);
        assert_eq!(glyphs(Drawing::Glyphs(Glyphs::Braille), "LANG", "C"), Glyphs::Braille);
    }
}
