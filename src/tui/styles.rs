//! A theme in the colours that this terminal has.

use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};

use super::terminal::Depth;
use crate::render::{Colouring, Hue, Meaning, Palette, Shade, ShadeTable};
use crate::theme::{Backdrop, Rgb, Theme};

/// A colour whose parts differ by less than this, of 255, is a grey.
const MIN_SATURATION: u8 = 48;
/// A grey lighter than this is drawn in the colour of text.
const LIGHT_GREY: f32 = 150.0;

impl Depth {
    fn colour(self, colour: Rgb) -> Color {
        let Rgb(red, green, blue) = colour;
        match self {
            Self::NoColour => Color::Reset,
            Self::Sixteen => by_hue(colour),
            Self::Indexed => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).0)
            }
            Self::True => Color::Rgb(red, green, blue),
        }
    }
}

/// The nearest of the sixteen may be black or white, and so the background. A hue never is.
fn by_hue(colour: Rgb) -> Color {
    let Rgb(red, green, blue) = colour;
    let least = red.min(green).min(blue);
    let saturation = red.max(green).max(blue) - least;
    if saturation < MIN_SATURATION {
        return if colour.lightness() > LIGHT_GREY { Color::Reset } else { Color::DarkGray };
    }
    match [red, green, blue].map(|part| part - least > saturation / 2) {
        [true, false, false] => Color::Red,
        [true, true, _] => Color::Yellow,
        [false, true, false] => Color::Green,
        [false, true, true] => Color::Cyan,
        [true, false, true] => Color::Magenta,
        [false, false, _] => Color::LightBlue,
    }
}

/// How fully a character is covered. It stands in for fading where the background is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    Solid,
    Medium,
    Light,
    Speck,
}

/// How a shade is drawn in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub colour: Color,
    pub texture: Texture,
}

/// The choices that decide every colour.
#[derive(Clone, Copy, PartialEq)]
pub struct Appearance {
    pub theme: &'static Theme,
    pub depth: Depth,
    pub colouring: Colouring,
    /// Pixels have the theme's own background, so the text around them gets it too.
    pub has_pixels: bool,
}

impl Appearance {
    fn used_depth(self) -> Depth {
        if self.has_pixels {
            Depth::True
        } else if self.theme.backdrop == Backdrop::Monochrome {
            Depth::NoColour
        } else {
            self.depth
        }
    }

    fn has_own_background(self) -> bool {
        self.has_pixels || self.theme.backdrop == Backdrop::Own && self.depth >= Depth::Indexed
    }
}

/// The styles of the frame and the panels.
pub struct Styles {
    pub base: Style,
    pub faint: Style,
    pub accent: Style,
    /// Ordinary text, also over something faint.
    pub plain: Style,
    /// For keys, headings and the graph: the colour of a cell in its prime.
    pub lively: Style,
    /// The background of selected cells, where there are colours enough for one.
    pub selection: Option<Color>,
    /// The digits of cells, by their fates. They differ without colour too.
    pub born: Style,
    pub survives: Style,
    pub dies: Style,
    /// Text on the background of a selection, whatever the terminal's own is.
    pub on_selection: Style,
    pub has_colour: bool,
}

impl Styles {
    pub fn new(appearance: Appearance) -> Self {
        let theme = appearance.theme;
        let depth = appearance.used_depth();
        let coloured = |colour, stand_in| match depth {
            Depth::NoColour => Style::new().add_modifier(stand_in),
            _ => Style::new().fg(depth.colour(colour)),
        };
        let base = if appearance.has_own_background() {
            Style::new().fg(depth.colour(theme.text)).bg(depth.colour(theme.background))
        } else {
            Style::reset()
        };
        let plain = Style::new().fg(base.fg.unwrap_or_default()).remove_modifier(Modifier::DIM);
        Self {
            base,
            faint: coloured(theme.faint, Modifier::DIM),
            accent: coloured(theme.accent, Modifier::BOLD).remove_modifier(Modifier::DIM),
            plain,
            lively: plain.fg(depth.colour(theme.ages[1])),
            selection: if depth >= Depth::Indexed {
                Some(depth.colour(theme.selection))
            } else {
                None
            },
            born: plain.fg(depth.colour(theme.fates.born)).bold().underlined(),
            survives: plain.fg(depth.colour(theme.fates.survives)).reversed(),
            dies: coloured(theme.fates.dies, Modifier::DIM | Modifier::CROSSED_OUT).reversed(),
            on_selection: plain.fg(depth.colour(theme.text)).bg(depth.colour(theme.selection)),
            has_colour: depth > Depth::NoColour,
        }
    }
}

/// The colours of one rule's shades: as pixels, and as text.
pub struct Inks {
    pub palette: Palette,
    inks: [Option<Ink>; 256],
}

impl Inks {
    pub fn new(appearance: Appearance, table: &ShadeTable) -> Self {
        let palette = Palette::new(appearance.theme, table, appearance.colouring);
        let ink = |index: usize| {
            let shade = Shade(index as u8);
            ink_of(shade, table.meaning(shade), &palette, appearance)
        };
        Self { inks: std::array::from_fn(ink), palette }
    }

    /// `None` for a shade that leaves its character blank.
    #[inline]
    pub fn of(&self, shade: Shade) -> Option<Ink> {
        self.inks[usize::from(shade.0)]
    }

    /// Says what the colours of live cells mean.
    pub fn age_legend(&self) -> Line<'static> {
        let inks = [0, 1, 3, 6, 12, Shade::AGES].map(|age| self.of(Shade::alive(age)));
        if inks.iter().all(|&ink| ink == inks[0]) {
            return "Live cells are drawn, and dead ones are left blank.".into();
        }
        let mut line = Line::from("Colour shows a cell's age:  newborn ");
        line.extend(inks.into_iter().flatten().map(|ink| Span::styled("██", ink.colour)));
        line.push_span(" old");
        line
    }
}

fn ink_of(
    shade: Shade,
    meaning: Meaning,
    palette: &Palette,
    appearance: Appearance,
) -> Option<Ink> {
    let depth = appearance.used_depth();
    let has_colour = depth > Depth::NoColour;
    let mut colour = depth.colour(palette.colour(shade));
    let texture = match meaning {
        Meaning::Mark if shade != Shade::CARRIED && !shade.has_cells() => return None,
        Meaning::Mark if has_colour || shade == Shade::SURVIVING => Texture::Solid,
        Meaning::Mark => Texture::Medium,
        Meaning::Trail { .. } if appearance.has_own_background() => Texture::Solid,
        Meaning::Trail { frames } => {
            colour = depth.colour(palette.colour(Shade::alive(Shade::AGES)));
            if frames < Shade::TRAILS / 2 { Texture::Light } else { Texture::Speck }
        }
        Meaning::Alive { .. } | Meaning::Cells { hue: Hue::Live, .. } => Texture::Solid,
        Meaning::Cells { .. } if has_colour => Texture::Solid,
        Meaning::Cells { hue: Hue::Dying(progress), .. } => {
            if progress < 0.35 {
                Texture::Medium
            } else {
                Texture::Light
            }
        }
        Meaning::Cells { hue: Hue::Own(_), .. } => match palette.colour(shade).lightness() {
            ..90.0 => Texture::Light,
            ..180.0 => Texture::Medium,
            _ => Texture::Solid,
        },
    };
    if matches!(meaning, Meaning::Alive { .. }) && colour == Color::DarkGray {
        colour = Color::Reset;
    }
    Some(Ink { colour, texture })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Rule;
    use crate::theme::THEMES;

    #[test]
    fn in_sixteen_colours_no_live_cell_is_grey() {
        for theme in &THEMES {
            let appearance = Appearance {
                theme,
                depth: Depth::Sixteen,
                colouring: Colouring::Age,
                has_pixels: false,
            };
            let inks = Inks::new(appearance, &ShadeTable::new(&Rule::life()));
            for age in 0..Shade::AGES {
                let colour = inks.of(Shade::alive(age)).unwrap().colour;
                assert_ne!(colour, Color::DarkGray, "{}", theme.name);
            }
        }
    }
}
