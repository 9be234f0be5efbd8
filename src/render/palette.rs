//! The colour of each shade.

use super::shade::Hue;
use super::{Colouring, Meaning, Shade, ShadeTable};
use crate::theme::{Rgb, Theme};

/// How far the sparsest block is from the background towards its full colour.
const FAINTEST: f32 = 0.45;
/// A rule's own colours keep at least this far from the background's lightness, of 255.
const MIN_CONTRAST: f32 = 28.0;
/// Colours this far apart are never confused.
const AMPLE_DISTANCE: f32 = 100.0;
/// How far the oldest live cell is towards the background, beside other states.
const DIMMING: f32 = 0.2;

/// A theme's colours for one rule's shades.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette([Rgb; 256]);

impl Palette {
    pub fn new(theme: &Theme, table: &ShadeTable, colouring: Colouring) -> Self {
        let ages = ages_beside(theme, table);
        let colour = |shade: Shade| match table.meaning(shade) {
            Meaning::Mark => mark_colour(theme, shade),
            Meaning::Alive { age } => age_colour(ages, age),
            Meaning::Trail { frames } => {
                let faded = 0.55 + 0.4 * f32::from(frames) / f32::from(Shade::TRAILS - 1);
                theme.ages[2].towards(theme.background, faded)
            }
            Meaning::Cells { hue, density } => density_colour(theme, hue, density),
        };
        Self(std::array::from_fn(|index| colour(Shade(index as u8).simplified(colouring))))
    }

    #[inline]
    pub fn colour(&self, shade: Shade) -> Rgb {
        self.0[usize::from(shade.0)]
    }

    /// With what lies beyond the grid drawn as empty space.
    pub fn without_outside(mut self) -> Self {
        self.0[usize::from(Shade::OUTSIDE.0)] = self.colour(Shade::EMPTY);
        self
    }

    /// Red, green and blue for each shade, as PNG and GIF want them.
    pub fn bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|&Rgb(red, green, blue)| [red, green, blue]).collect()
    }
}

fn mark_colour(theme: &Theme, shade: Shade) -> Rgb {
    // What is beyond the grid should recede, and black has nothing darker.
    let is_dark_grey = (8.0..128.0).contains(&theme.background.lightness());
    match shade {
        Shade::OUTSIDE if is_dark_grey => theme.background.towards(Rgb(0, 0, 0), 0.6),
        Shade::OUTSIDE => theme.background.towards(theme.faint, 0.16),
        Shade::LINE => theme.background.towards(theme.faint, 0.14),
        Shade::HEAVY_LINE => theme.background.towards(theme.faint, 0.36),
        Shade::SELECTED => theme.background.towards(theme.selection, 0.7),
        Shade::CARRIED | Shade::CURSOR_ON_CELL => theme.accent,
        Shade::CURSOR => theme.background.towards(theme.accent, 0.35),
        Shade::NEIGHBOUR => theme.text,
        Shade::DIGIT => theme.faint,
        Shade::UNBORN => theme.background.towards(theme.fates.born, 0.24),
        Shade::UNBORN_DIGIT => theme.fates.born.towards(theme.text, 0.25),
        Shade::SURVIVING => theme.fates.survives,
        Shade::DOOMED => theme.fates.dies,
        _ => theme.background,
    }
}

/// Where a rule has other states, a range of hues would pass for those. Live cells then keep to
/// one of the theme's colours, the first that is unlike them all, and only dim with age.
fn ages_beside(theme: &Theme, table: &ShadeTable) -> [Rgb; 3] {
    if table.is_all_live() {
        return theme.ages;
    }
    let dimming =
        |young: Rgb| [0.0, 0.5, 1.0].map(|age| young.towards(theme.background, age * DIMMING));
    let others: Vec<Rgb> =
        table.hues().iter().map(|&hue| density_colour(theme, hue, 1.0)).collect();
    let distinctness = |ages: &[Rgb; 3]| {
        let distances = ages.iter().flat_map(|own| others.iter().map(|other| own.distance(*other)));
        distances.fold(AMPLE_DISTANCE, f32::min)
    };
    let candidates = [theme.ages[0], theme.ages[1], theme.ages[2], theme.fates.born, theme.accent];
    // Of several that are equally good, `max_by` takes the last.
    let ranges = candidates.map(dimming).into_iter().chain([[theme.ages[0]; 3]]).rev();
    ranges.max_by(|a, b| distinctness(a).total_cmp(&distinctness(b))).unwrap_or(theme.ages)
}

/// The root spreads the first few generations, where most of the change is, over more colours.
fn age_colour(ages: [Rgb; 3], age: u8) -> Rgb {
    ramp(ages, (f32::from(age) / f32::from(Shade::AGES - 1)).sqrt())
}

fn ramp([first, middle, last]: [Rgb; 3], share: f32) -> Rgb {
    if share < 0.5 {
        first.towards(middle, 2.0 * share)
    } else {
        middle.towards(last, 2.0 * share - 1.0)
    }
}

fn density_colour(theme: &Theme, hue: Hue, density: f32) -> Rgb {
    let full = match hue {
        Hue::Live => return ramp(theme.densities, density),
        Hue::Dying(progress) => theme.dying[0].towards(theme.dying[1], progress),
        Hue::Own([red, green, blue]) => visible(Rgb(red, green, blue), theme),
    };
    theme.background.towards(full, FAINTEST + (1.0 - FAINTEST) * density)
}

/// A rule's colours were chosen for some other background, and may be lost on this one.
fn visible(colour: Rgb, theme: &Theme) -> Rgb {
    let contrast = (colour.lightness() - theme.background.lightness()).abs();
    if contrast < MIN_CONTRAST { colour.towards(theme.text, 0.22) } else { colour }
}
