//! The user's own colours, which are laid over a theme.

use crate::theme::{Backdrop, Rgb, Theme};

/// What each colour is for.
pub const ROLES: [&str; 8] =
    ["background", "text", "faint", "accent", "newborn", "adult", "old", "dying"];

/// In the order of [`ROLES`].
pub type OwnColours = [Option<Rgb>; ROLES.len()];

/// How far the last dying state, and the selection, are from the background.
const FADED: f32 = 0.3;

/// Six hex digits, with or without `#`.
pub fn parse_colour(text: &str) -> Option<Rgb> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    if digits.len() != 6 || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Rgb(red, green, blue))
}

pub fn own_theme(base: &Theme, colours: OwnColours) -> Theme {
    let [background, text, faint, accent, newborn, adult, old, dying] = colours;
    let has_own_backdrop = background.is_some() || text.is_some();
    let background = background.unwrap_or(base.background);
    let text = text.unwrap_or(base.text);
    let ages = [
        newborn.unwrap_or(base.ages[0]),
        adult.unwrap_or(base.ages[1]),
        old.unwrap_or(base.ages[2]),
    ];
    Theme {
        name: "your own",
        backdrop: match base.backdrop {
            _ if has_own_backdrop => Backdrop::Own,
            Backdrop::Monochrome => Backdrop::Terminal,
            backdrop => backdrop,
        },
        background,
        text,
        faint: faint.unwrap_or(base.faint),
        accent: accent.unwrap_or(base.accent),
        selection: if has_own_backdrop { background.towards(text, FADED) } else { base.selection },
        ages,
        densities: if ages == base.ages { base.densities } else { [ages[2], ages[1], ages[0]] },
        dying: dying.map_or(base.dying, |first| [first, background.towards(first, FADED)]),
        fates: base.fates,
    }
}
