//! The look that a program has given a character with SGR, the escape code that sets colours.

/// Each part is the SGR parameters that set it, packed into a number, or 0 for the default.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ink {
    foreground: u32,
    background: u32,
    intensity: u32,
}

impl Ink {
    /// Follows one code, such as `[32]` or `[38, 5, 46]`.
    pub fn apply(&mut self, code: &[u16]) {
        // The last four parameters tell any two colours apart.
        let packed = code.iter().fold(0, |packed, &parameter| packed << 8 | u32::from(parameter));
        match code[0] {
            0 => *self = Self::default(),
            1 | 2 => self.intensity = packed,
            22 => self.intensity = 0,
            30..=38 | 90..=97 => self.foreground = packed,
            39 => self.foreground = 0,
            7 | 40..=48 | 100..=107 => self.background = packed,
            27 | 49 => self.background = 0,
            _ => {}
        }
    }
}
