//! A theme in the colours that this terminal has.

use ratatui::style::{Color, Modifier, Style};

use crate::theme::{Backdrop, Rgb, Shade, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    NoColour,
    Sixteen,
    Indexed,
    True,
}

impl Depth {
    /// `variable` gives an environment variable that is set and not empty.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let term = variable("TERM").unwrap_or_default();
        match variable("COLORTERM").as_deref() {
            _ if variable("NO_COLOR").is_some() || term == "dumb" || term.starts_with("vt") => {
                Self::NoColour
            }
            Some("truecolor" | "24bit") => Self::True,
            _ if term.ends_with("direct") || cfg!(windows) => Self::True,
            _ if term.contains("256") => Self::Indexed,
            _ => Self::Sixteen,
        }
    }

    fn colour(self, colour @ Rgb(red, green, blue): Rgb) -> Color {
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
fn by_hue(Rgb(red, green, blue): Rgb) -> Color {
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    let [red, green, blue] = [red, green, blue].map(|part| part - least > (most - least) / 2);
    match (red, green, blue) {
        _ if most - least < 48 => Color::DarkGray,
        (true, false, false) => Color::Red,
        (true, true, _) => Color::Yellow,
        (false, true, false) => Color::Green,
        (false, true, true) => Color::Cyan,
        (true, false, true) => Color::Magenta,
        (false, false, _) => Color::LightBlue,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub colour: Color,
    pub texture: Texture,
}

impl Ink {
    pub fn solid(colour: Color) -> Self {
        Self { colour, texture: Texture::Solid }
    }
}

/// What a cell's colour says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    Age,
    AgeAndTrails,
    Plain,
}

impl Colouring {
    pub fn next(self) -> Self {
        match self {
            Self::Age => Self::AgeAndTrails,
            Self::AgeAndTrails => Self::Plain,
            Self::Plain => Self::Age,
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Age => "colour by age",
            Self::AgeAndTrails => "colour by age, with trails",
            Self::Plain => "one colour",
        }
    }
}

const RAMP: usize = Shade::LAST as usize + 1;

pub struct Palette {
    pub theme: &'static Theme,
    pub depth: Depth,
    pub colouring: Colouring,
    pub base: Style,
    pub faint: Style,
    pub accent: Style,
    /// The background of selected cells, where there are colours enough for one.
    pub selection: Option<Color>,
    alive: [Ink; RAMP],
    dying: [Ink; RAMP],
    trail: [Ink; RAMP],
}

impl Palette {
    pub fn new(theme: &'static Theme, depth: Depth, colouring: Colouring) -> Self {
        let used = if theme.backdrop == Backdrop::Monochrome { Depth::NoColour } else { depth };
        let has_backdrop = theme.backdrop == Backdrop::Own && used >= Depth::Indexed;
        let ramp = |ink: &dyn Fn(u8) -> Ink| std::array::from_fn(|step| ink(step as u8));
        let solid = |shade| Ink::solid(used.colour(theme.colour(shade)));
        let textured = |shade, texture| Ink { texture, ..solid(shade) };
        let is_late = |step| step > Shade::LAST / 3;
        let style = |colour, stand_in| match used {
            Depth::NoColour => Style::new().add_modifier(stand_in),
            _ => Style::new().fg(used.colour(colour)),
        };
        let backdrop = Style::new().fg(used.colour(theme.text)).bg(used.colour(theme.background));
        Self {
            theme,
            depth,
            colouring,
            base: if has_backdrop { backdrop } else { Style::reset() },
            faint: style(theme.faint, Modifier::DIM),
            accent: style(theme.accent, Modifier::BOLD).remove_modifier(Modifier::DIM),
            selection: (used >= Depth::Indexed).then(|| used.colour(theme.selection)),
            alive: ramp(&|step| match solid(Shade::Alive(if colouring == Colouring::Plain {
                Shade::LAST / 4
            } else {
                step
            })) {
                Ink { colour: Color::DarkGray, .. } => Ink::solid(Color::Reset),
                ink => ink,
            }),
            dying: ramp(&|step| match used {
                Depth::NoColour => textured(
                    Shade::Dying(step),
                    if is_late(step) { Texture::Light } else { Texture::Medium },
                ),
                _ => solid(Shade::Dying(step)),
            }),
            trail: ramp(&|step| match is_late(step) {
                _ if has_backdrop => solid(Shade::Trail(step)),
                false => textured(Shade::Alive(Shade::LAST), Texture::Light),
                true => textured(Shade::Alive(Shade::LAST), Texture::Speck),
            }),
        }
    }

    #[inline]
    pub fn ink(&self, shade: Shade) -> Option<Ink> {
        match shade {
            Shade::Alive(step) => Some(self.alive[usize::from(step)]),
            Shade::Dying(step) => Some(self.dying[usize::from(step)]),
            Shade::Trail(step) => {
                (self.colouring == Colouring::AgeAndTrails).then(|| self.trail[usize::from(step)])
            }
        }
    }

    /// Ordinary text, also over something faint.
    pub fn plain(&self) -> Style {
        Style::new().fg(self.base.fg.unwrap_or_default()).remove_modifier(Modifier::DIM)
    }

    /// For keys, headings and the graph: the colour of a cell in its prime.
    pub fn lively(&self) -> Style {
        self.plain().fg(self.alive[RAMP / 4].colour)
    }

    /// For cells that wait to be placed.
    pub fn floating(&self) -> Ink {
        self.accent.fg.map_or(Ink { colour: Color::Reset, texture: Texture::Medium }, Ink::solid)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::theme::THEMES;

    #[test]
    fn the_depth_follows_the_environment() {
        let depth = |variables: &[(&str, &str)]| {
            Depth::detect(|asked| {
                variables
                    .iter()
                    .find(|(name, _)| *name == asked)
                    .map(|(_, value)| value.to_string())
            })
        };
        assert_eq!(depth(&[("COLORTERM", "truecolor"), ("NO_COLOR", "1")]), Depth::NoColour);
        assert_eq!(depth(&[("COLORTERM", "24bit"), ("TERM", "xterm")]), Depth::True);
        if cfg!(unix) {
            assert_eq!(depth(&[("TERM", "tmux-256color")]), Depth::Indexed);
            assert_eq!(depth(&[("TERM", "xterm")]), Depth::Sixteen);
        }
    }

    #[test]
    fn in_sixteen_colours_no_live_cell_is_grey() {
        for theme in &THEMES {
            let palette = Palette::new(theme, Depth::Sixteen, Colouring::Age);
            assert!(
                palette.alive.iter().all(|ink| ink.colour != Color::DarkGray),
                "{}",
                theme.name
            );
        }
    }
}
