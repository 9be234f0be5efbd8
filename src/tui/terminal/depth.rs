//! How many colours a terminal has.

use super::exceptions::{Limit, has_limit};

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
        // DEC's own terminals, such as vt100, and not the library vte.
        let is_dec =
            term.strip_prefix("vt").is_some_and(|model| model.starts_with(char::is_numeric));
        let has_true_colour =
            matches!(variable("COLORTERM").as_deref(), Some("truecolor" | "24bit"));
        if variable("NO_COLOR").is_some() || is_dec || term.ends_with("-mono") {
            Self::NoColour
        } else if has_true_colour || term.ends_with("direct") || cfg!(windows) {
            if has_limit(Limit::IndexedColours, variable) { Self::Indexed } else { Self::True }
        } else if term.contains("256")
            || ["kitty", "alacritty", "foot", "ghostty", "wezterm"]
                .iter()
                .any(|name| term.contains(name))
        {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_depth_follows_the_environment() {
        let depth = |variables: &[(&str, &str)]| {
            Depth::detect(|asked| {
                let found = variables.iter().find(|(name, _)| *name == asked);
                found.map(|(_, value)| value.to_string())
            })
        };
        assert_eq!(depth(&[("COLORTERM", "truecolor"), ("NO_COLOR", "1")]), Depth::NoColour);
        assert_eq!(depth(&[("COLORTERM", "24bit"), ("TERM", "xterm")]), Depth::True);
        assert_eq!(depth(&[("COLORTERM", "24bit"), ("STY", "1.pts-0")]), Depth::Indexed);
        assert_eq!(depth(&[("TERM", "vt220")]), Depth::NoColour);
        if cfg!(unix) {
            assert_eq!(depth(&[("TERM", "tmux-256color")]), Depth::Indexed);
            assert_eq!(depth(&[("TERM", "vte-256color")]), Depth::Indexed);
            assert_eq!(depth(&[("TERM", "xterm")]), Depth::Sixteen);
        }
    }
}
