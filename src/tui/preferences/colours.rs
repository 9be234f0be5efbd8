//! The user's own colours, which are laid over a theme.

use crate::theme::{Backdrop, Rgb, Theme};

/// What a colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Background,
    Text,
    Faint,
    Accent,
    Newborn,
    Adult,
    Old,
    Dying,
}

impl Role {
    pub const NAMED: [(&str, Self); 8] = [
        ("background", Self::Background),
        ("text", Self::Text),
        ("faint", Self::Faint),
        ("accent", Self::Accent),
        ("newborn", Self::Newborn),
        ("adult", Self::Adult),
        ("old", Self::Old),
        ("dying", Self::Dying),
    ];
}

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

pub fn own_theme(base: &Theme, colours: &[(Role, Rgb)]) -> Theme {
    let own = |role| colours.iter().find(|(given, _)| *given == role).map(|&(_, colour)| colour);
    let background = own(Role::Background).unwrap_or(base.background);
    let text = own(Role::Text).unwrap_or(base.text);
    let ages = [
        own(Role::Newborn).unwrap_or(base.ages[0]),
        own(Role::Adult).unwrap_or(base.ages[1]),
        own(Role::Old).unwrap_or(base.ages[2]),
    ];
    let has_own_backdrop = own(Role::Background).is_some() || own(Role::Text).is_some();
    Theme {
        name: "your own",
        backdrop: match base.backdrop {
            _ if has_own_backdrop => Backdrop::Own,
            Backdrop::Monochrome => Backdrop::Terminal,
            backdrop => backdrop,
        },
        background,
        text,
        faint: own(Role::Faint).unwrap_or(base.faint),
        accent: own(Role::Accent).unwrap_or(base.accent),
        selection: if has_own_backdrop { background.towards(text, FADED) } else { base.selection },
        ages,
        densities: if ages == base.ages { base.densities } else { [ages[2], ages[1], ages[0]] },
        dying: own(Role::Dying)
            .map_or(base.dying, |first| [first, background.towards(first, FADED)]),
        fates: base.fates,
    }
}
