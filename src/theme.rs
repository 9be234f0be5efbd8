//! The colours that the viewer and the pictures share.

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

const fn rgb(hex: u32) -> Rgb {
    Rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

impl Rgb {
    /// How light it looks, from 0 to 255.
    pub fn lightness(self) -> f32 {
        0.3 * f32::from(self.0) + 0.59 * f32::from(self.1) + 0.11 * f32::from(self.2)
    }

    /// How unlike another it is, from 0 to 441.
    pub fn distance(self, other: Self) -> f32 {
        let squared = |a: u8, b: u8| f32::from(a.abs_diff(b)).powi(2);
        (squared(self.0, other.0) + squared(self.1, other.1) + squared(self.2, other.2)).sqrt()
    }

    /// `share` runs from 0, for this colour, to 1 for the other.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix =
            |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }
}

/// Whose colours surround the cells in a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    /// The terminal's. The theme's own colours are mid-tones that read on dark and on light.
    Terminal,
    Own,
    /// The terminal's, for the cells too.
    Monochrome,
}

/// A named set of colours.
#[derive(Debug, PartialEq, Eq)]
pub struct Theme {
    pub name: &'static str,
    pub backdrop: Backdrop,
    /// Pictures always have it.
    pub background: Rgb,
    pub text: Rgb,
    pub faint: Rgb,
    pub accent: Rgb,
    pub selection: Rgb,
    /// From newborn to old.
    pub ages: [Rgb; 3],
    /// For blocks of many cells, from sparse to crowded.
    pub densities: [Rgb; 3],
    /// From the first dying state to the last.
    pub dying: [Rgb; 2],
    pub fates: FateColours,
}

/// For cells that show what the next generation does to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FateColours {
    pub born: Rgb,
    pub survives: Rgb,
    pub dies: Rgb,
}

pub static THEMES: [Theme; 5] = [
    Theme {
        name: "aurora",
        backdrop: Backdrop::Terminal,
        background: rgb(0x0c1119),
        text: rgb(0xd5dbe3),
        faint: rgb(0x737d8c),
        accent: rgb(0xdd7a1c),
        selection: rgb(0x55607a),
        ages: [rgb(0x2db857), rgb(0x12a5b0), rgb(0x5b7df0)],
        densities: [rgb(0x3a4a94), rgb(0x12a5b0), rgb(0x86e57a)],
        dying: [rgb(0xdb4f9a), rgb(0x5450b4)],
        fates: FateColours { born: rgb(0x2db857), survives: rgb(0x3d9be0), dies: rgb(0xe0505a) },
    },
    Theme {
        name: "ember",
        backdrop: Backdrop::Own,
        background: rgb(0x151013),
        text: rgb(0xf0e2d4),
        faint: rgb(0x85706c),
        accent: rgb(0x62d0e0),
        selection: rgb(0x3d3038),
        ages: [rgb(0xffe58f), rgb(0xff9431), rgb(0xd93a4a)],
        densities: [rgb(0x7c2433), rgb(0xf07a28), rgb(0xfff0b0)],
        dying: [rgb(0xa3367f), rgb(0x3d2048)],
        fates: FateColours { born: rgb(0x8fe388), survives: rgb(0xffb347), dies: rgb(0xb8324f) },
    },
    Theme {
        name: "paper",
        backdrop: Backdrop::Own,
        background: rgb(0xf8f4e9),
        text: rgb(0x2a2a33),
        faint: rgb(0x8f8878),
        accent: rgb(0x0b7a6b),
        selection: rgb(0xd9e4d0),
        ages: [rgb(0xd1432c), rgb(0x7d3577), rgb(0x1f2d5c)],
        densities: [rgb(0xe0a48c), rgb(0x9a3c66), rgb(0x161f45)],
        dying: [rgb(0x5585c4), rgb(0xc6ccd2)],
        fates: FateColours { born: rgb(0x12853f), survives: rgb(0x1f2d5c), dies: rgb(0xe0604a) },
    },
    // Yellow to blue, falling in lightness, which every common colour blindness can tell apart.
    Theme {
        name: "colorblind",
        backdrop: Backdrop::Own,
        background: rgb(0x0b0d12),
        text: rgb(0xe8e8e8),
        faint: rgb(0x7c818c),
        accent: rgb(0xe69f00),
        selection: rgb(0x333a48),
        ages: [rgb(0xf5ea55), rgb(0x8fcdf0), rgb(0x2b83d6)],
        densities: [rgb(0x1f5490), rgb(0x6fb4e6), rgb(0xf9f18a)],
        dying: [rgb(0x85858f), rgb(0x34343c)],
        fates: FateColours { born: rgb(0xf5ea55), survives: rgb(0x8fcdf0), dies: rgb(0xc4520a) },
    },
    Theme {
        name: "mono",
        backdrop: Backdrop::Monochrome,
        background: rgb(0x000000),
        text: rgb(0xffffff),
        faint: rgb(0x808080),
        accent: rgb(0xffffff),
        selection: rgb(0x404040),
        ages: [rgb(0xffffff); 3],
        densities: [rgb(0x585858), rgb(0xb0b0b0), rgb(0xffffff)],
        dying: [rgb(0x909090), rgb(0x383838)],
        fates: FateColours { born: rgb(0xffffff), survives: rgb(0xffffff), dies: rgb(0x808080) },
    },
];
