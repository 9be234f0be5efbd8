//! The viewer's preferences, from `config.toml`.

mod colours;

use std::io;
use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::output::Drawing;
use crate::files;
use crate::model::text::excerpt;
use crate::sim::Speed;
use crate::theme::{THEMES, Theme};
use colours::{OwnColours, ROLES, own_theme, parse_colour};

const FILE_NAME: &str = "config.toml";
/// Far more than all the settings and their comments take.
const MAX_LINES: usize = 500;
const MAX_BYTES: usize = 64 << 10;

/// What the file sets. A bad value sets nothing, and the others still count.
#[derive(Debug, Default)]
pub struct Preferences {
    pub theme: Option<&'static Theme>,
    pub drawing: Option<Drawing>,
    pub speed: Option<Speed>,
    pub has_trails: bool,
    colours: OwnColours,
    /// Each with its place.
    pub problems: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
enum BadSetting {
    #[error("'{}' is no setting; there are theme, glyphs, speed, trails and [colours]", excerpt(.0))]
    Unknown(String),
    #[error("{setting} is one of {}, in quotes", .names.join(", "))]
    NotOneOf { setting: &'static str, names: Vec<&'static str> },
    #[error("speed is a number from 0.5 up, or \"max\"")]
    Speed,
    #[error("trails is true or false")]
    Trails,
    #[error("'{}' is none of the colours, which are {}", excerpt(.0), ROLES.join(", "))]
    UnknownColour(String),
    #[error("a colour is six hex digits in quotes, such as \"#ff8800\"")]
    Colour,
}

impl Preferences {
    pub fn load() -> Self {
        let Some(path) = files::config_folder().map(|folder| folder.join(FILE_NAME)) else {
            return Self::default();
        };
        let name = files::shown(&path);
        match std::fs::read(&path) {
            Ok(bytes) => Self::parse(&encoding_rs::UTF_8.decode(&bytes).0, &name),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::default(),
            Err(error) => Self {
                problems: vec![format!("{name}: {}", files::cause(&error))],
                ..Self::default()
            },
        }
    }

    /// The chosen theme in the user's own colours, if there are any.
    pub fn own_theme(&self) -> Option<Theme> {
        let base = self.theme.unwrap_or(&THEMES[0]);
        self.colours.iter().any(Option::is_some).then(|| own_theme(base, self.colours))
    }

    fn parse(text: &str, file_name: &str) -> Self {
        let mut preferences = Self::default();
        if text.len() > MAX_BYTES || text.lines().count() > MAX_LINES {
            let limit = format!("{file_name}: the limit is {MAX_LINES} lines and 64 KiB");
            preferences.problems.push(limit);
            return preferences;
        }
        let placed = |span: Range<usize>, cause: &str| {
            let line = 1 + text[..span.start].matches('\n').count();
            format!("{file_name}: line {line}: {cause}")
        };
        let table = match DeTable::parse(text) {
            Ok(table) => table,
            Err(error) => {
                let cause = format!("{}, so the defaults are used", error.message());
                preferences.problems.push(placed(error.span().unwrap_or_default(), &cause));
                return preferences;
            }
        };
        let mut problems = Vec::new();
        let mut note = |span: Range<usize>, outcome: Result<(), BadSetting>| {
            if let Err(cause) = outcome {
                problems.push((span, cause));
            }
        };
        for (key, value) in table.get_ref() {
            match (key.get_ref().as_ref(), value.get_ref()) {
                ("colours" | "colors", DeValue::Table(colours)) => {
                    for (role, colour) in colours {
                        note(role.span(), preferences.set_colour(role.get_ref(), colour.get_ref()));
                    }
                }
                (name, value) => note(key.span(), preferences.set(name, value)),
            }
        }
        problems.sort_by_key(|(span, _)| span.start);
        for (span, cause) in problems {
            preferences.problems.push(placed(span, &cause.to_string()));
        }
        preferences
    }

    fn set_colour(&mut self, name: &str, value: &DeValue) -> Result<(), BadSetting> {
        let role = ROLES.iter().position(|&known| known == name);
        let role = role.ok_or_else(|| BadSetting::UnknownColour(name.to_owned()))?;
        self.colours[role] = Some(value.as_str().and_then(parse_colour).ok_or(BadSetting::Colour)?);
        Ok(())
    }

    fn set(&mut self, key: &str, value: &DeValue) -> Result<(), BadSetting> {
        match key {
            "theme" => {
                let named = THEMES.each_ref().map(|theme| (theme.name, theme));
                self.theme = Some(one_of("theme", &named, value)?);
            }
            "glyphs" => self.drawing = Some(one_of("glyphs", &Drawing::NAMED, value)?),
            "speed" => {
                let text = match value {
                    DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
                    DeValue::Float(number) => number.as_str(),
                    _ => value.as_str().ok_or(BadSetting::Speed)?,
                };
                self.speed = Some(text.parse().map_err(|_| BadSetting::Speed)?);
            }
            "trails" => self.has_trails = value.as_bool().ok_or(BadSetting::Trails)?,
            _ => return Err(BadSetting::Unknown(key.to_owned())),
        }
        Ok(())
    }
}

fn one_of<T: Copy>(
    setting: &'static str,
    named: &[(&'static str, T)],
    value: &DeValue,
) -> Result<T, BadSetting> {
    match named.iter().find(|&&(name, _)| value.as_str() == Some(name)) {
        Some(&(_, found)) => Ok(found),
        None => Err(BadSetting::NotOneOf {
            setting,
            names: named.iter().map(|&(name, _)| name).collect(),
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::theme::Rgb;

    #[test]
    fn every_setting_is_read() {
        let read = Preferences::parse(
            "\u{feff}# Mine\r\ntheme = 'ember'\r\nglyphs = \"sixel\"\r\nspeed = 1_000",
            "c",
        );
        assert_eq!(read.theme.unwrap().name, "ember");
        assert_eq!(read.drawing, Some(Drawing::NAMED[7].1));
        assert_eq!(read.speed, Some(Speed::PerSecond(1000.0)));
        assert_eq!(read.problems, [""; 0]);
        assert_eq!(Preferences::parse("speed = 'max'", "c").speed, Some(Speed::Max));
        assert_eq!(Preferences::parse("speed = 0.5", "c").speed, Some(Speed::PerSecond(0.5)));
    }

    #[test]
    fn own_colours_are_laid_over_the_theme() {
        let text = "theme = 'ember'\ntrails = true\n[colours]\nold = '#102030'\nsky = '#000000'\ntext = 'red'";
        let read = Preferences::parse(text, "c");
        let theme = read.own_theme().unwrap();
        assert!(read.has_trails);
        assert_eq!(theme.ages, [THEMES[1].ages[0], THEMES[1].ages[1], Rgb(0x10, 0x20, 0x30)]);
        assert!(read.problems[0].starts_with("c: line 5: 'sky' is none of the colours"));
        assert!(read.problems[1].starts_with("c: line 6: a colour is six hex digits"));
    }

    #[test]
    fn a_syntax_error_is_named_and_leaves_the_defaults() {
        for stray in ["```toml", "[", "My settings:", "theme = paper"] {
            let read = Preferences::parse(&format!("speed = 5\n{stray}\ntrails = true\n"), "c");
            assert!(read.speed.is_none() && !read.has_trails, "{stray}");
            assert_eq!(read.problems.len(), 1, "{stray}");
            assert!(read.problems[0].starts_with("c: line 2: "), "{:?}", read.problems);
            assert!(read.problems[0].ends_with("so the defaults are used"), "{stray}");
        }
    }

    #[test]
    fn a_file_past_the_limit_sets_nothing() {
        let read = Preferences::parse(&format!("speed = 5{}", "\n".repeat(MAX_LINES + 1)), "c");
        assert_eq!(read.speed, None);
        assert_eq!(read.problems, ["c: the limit is 500 lines and 64 KiB"]);
    }

    #[test]
    fn a_bad_value_is_named_and_the_others_still_count() {
        let read = Preferences::parse("glyphs = 'big'\nspeed = 50\ncolour = 3\n", "c");
        assert_eq!(read.speed, Some(Speed::PerSecond(50.0)));
        assert!(read.drawing.is_none());
        assert_eq!(read.problems.len(), 2);
        assert!(read.problems[0].starts_with("c: line 1: glyphs is one of auto, text"));
        assert!(read.problems[1].starts_with("c: line 3: 'colour' is no setting"));
    }
}
