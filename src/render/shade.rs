//! What a dot shows, as one byte, so that a picture needs only a palette of 256 colours.
//!
//! ```text
//! 0       14             38       46                 62
//! │ marks │ live, by age │ trails │ live, by density │ other states, each by density … │
//! ```

use crate::rule::{Rule, StateRole};

/// What a live cell's colour says.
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

/// An index into a palette. A [`ShadeTable`] says what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade(pub u8);

const FIRST_AGE: u8 = 14;
const FIRST_TRAIL: u8 = FIRST_AGE + Shade::AGES;
const FIRST_DENSITY: u8 = FIRST_TRAIL + Shade::TRAILS;
const LIVE_LEVELS: u8 = 16;
const FIRST_OTHER: u8 = FIRST_DENSITY + LIVE_LEVELS;
const OTHER_SHADES: usize = 256 - FIRST_OTHER as usize;
const MAX_OTHER_LEVELS: usize = 8;
/// Dying states share this many colours.
const DYING_STEPS: f32 = 23.0;

impl Shade {
    pub const EMPTY: Self = Self(0);
    /// Beyond the edge of a finite grid.
    pub const OUTSIDE: Self = Self(1);
    /// A grid line, or in text the dot that marks an empty cell.
    pub const LINE: Self = Self(2);
    /// The same, at every tenth cell.
    pub const HEAVY_LINE: Self = Self(3);
    /// An empty cell of the selection.
    pub const SELECTED: Self = Self(4);
    /// A cell that waits to be placed.
    pub const CARRIED: Self = Self(5);
    pub const CURSOR: Self = Self(6);
    pub const CURSOR_ON_CELL: Self = Self(7);
    /// The outline of a neighbour of the cell that is being explained.
    pub const NEIGHBOUR: Self = Self(8);
    /// The digit of a cell that stays dead.
    pub const DIGIT: Self = Self(9);
    /// A cell that is about to be born, and its digit.
    pub const UNBORN: Self = Self(10);
    pub const UNBORN_DIGIT: Self = Self(11);
    /// Live cells that are drawn by their fates.
    pub const SURVIVING: Self = Self(12);
    pub const DOOMED: Self = Self(13);

    pub const AGES: u8 = 24;
    pub const TRAILS: u8 = 8;
    /// What a live cell is drawn as where its age is not known, or not wanted.
    pub const USUAL_AGE: u8 = 5;

    pub fn alive(age: u8) -> Self {
        Self(FIRST_AGE + age.min(Self::AGES - 1))
    }

    /// Where a cell was, so many frames ago.
    pub fn trail(frames: u8) -> Self {
        Self(FIRST_TRAIL + frames.min(Self::TRAILS - 1))
    }

    /// The shade that a colouring draws in its place.
    pub fn simplified(self, colouring: Colouring) -> Self {
        match self.0 {
            FIRST_AGE..FIRST_TRAIL if colouring == Colouring::Plain => Self::alive(Self::USUAL_AGE),
            FIRST_TRAIL..FIRST_DENSITY if colouring != Colouring::AgeAndTrails => Self::EMPTY,
            _ => self,
        }
    }

    fn is_editors(self) -> bool {
        (Self::CARRIED.0..=Self::CURSOR_ON_CELL.0).contains(&self.0)
    }

    /// Decides which of several shades a pixel shows: the editor's marks, then cells.
    pub fn strength(self) -> u16 {
        u16::from_be_bytes([2 * u8::from(self.is_editors()) + u8::from(self.has_cells()), self.0])
    }

    /// Whether it stands for cells of the pattern, rather than for a mark or a trail.
    #[inline]
    pub fn has_cells(self) -> bool {
        (Self::SURVIVING.0..FIRST_TRAIL).contains(&self.0) || self.0 >= FIRST_DENSITY
    }
}

/// The colour of some states, as far as the rule decides it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hue {
    Live,
    /// From 0, for the first dying state, to 1 for the last.
    Dying(f32),
    Own([u8; 3]),
}

/// What a shade stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// One of the constants of [`Shade`].
    Mark,
    Alive {
        age: u8,
    },
    Trail {
        frames: u8,
    },
    /// `density` runs up to 1, which is also that of a single cell.
    Cells {
        hue: Hue,
        density: f32,
    },
}

/// The shades of one rule's states.
#[derive(Clone, Debug, PartialEq)]
pub struct ShadeTable {
    /// Of the states that are not drawn as live.
    hues: Vec<Hue>,
    /// The index in `hues` of each state, if it has one.
    hue_of_state: Vec<Option<u8>>,
    /// How many densities each of those hues has.
    levels: u8,
    /// Of each shade, since text asks for every dot.
    densities: [f32; 256],
}

impl ShadeTable {
    pub fn new(rule: &Rule) -> Self {
        let mut dropped_bits = 0;
        loop {
            let (hues, hue_of_state) = hues_of(rule, dropped_bits);
            if hues.len() <= OTHER_SHADES {
                let levels = (OTHER_SHADES / hues.len().max(1)).min(MAX_OTHER_LEVELS) as u8;
                let mut table = Self { hues, hue_of_state, levels, densities: [0.0; 256] };
                table.densities =
                    std::array::from_fn(|index| match table.meaning(Shade(index as u8)) {
                        Meaning::Cells { density, .. } => density,
                        _ => 0.0,
                    });
                return table;
            }
            // There are more colours than shades, so like colours have to share.
            dropped_bits += 1;
        }
    }

    /// Of the states that are not drawn as live.
    pub fn hues(&self) -> &[Hue] {
        &self.hues
    }

    /// Whether every state but the dead one is drawn as live.
    pub fn is_all_live(&self) -> bool {
        self.hues.is_empty()
    }

    /// For a single cell that is not dead. `None` if it is drawn by its age.
    #[inline]
    pub fn of_cell(&self, state: u8) -> Option<Shade> {
        let hue = self.hue_index(state)?;
        Some(self.of_hue(Some(hue), 1.0))
    }

    /// For a block whose cells are like one in this state.
    pub fn of_block(&self, state: u8, density: f32) -> Shade {
        self.of_hue(self.hue_index(state), density)
    }

    #[inline]
    fn hue_index(&self, state: u8) -> Option<u8> {
        *self.hue_of_state.get(usize::from(state))?
    }

    #[inline]
    fn of_hue(&self, hue: Option<u8>, density: f32) -> Shade {
        let level = |levels: u8| ((density * f32::from(levels)) as u8).min(levels - 1);
        match hue {
            None => Shade(FIRST_DENSITY + level(LIVE_LEVELS)),
            Some(hue) => Shade(FIRST_OTHER + hue * self.levels + level(self.levels)),
        }
    }

    pub fn meaning(&self, Shade(index): Shade) -> Meaning {
        let density = |level: u8, levels: u8| f32::from(level + 1) / f32::from(levels);
        match index {
            ..FIRST_AGE => Meaning::Mark,
            FIRST_AGE..FIRST_TRAIL => Meaning::Alive { age: index - FIRST_AGE },
            FIRST_TRAIL..FIRST_DENSITY => Meaning::Trail { frames: index - FIRST_TRAIL },
            FIRST_DENSITY..FIRST_OTHER => Meaning::Cells {
                hue: Hue::Live,
                density: density(index - FIRST_DENSITY, LIVE_LEVELS),
            },
            FIRST_OTHER.. => {
                let offset = index - FIRST_OTHER;
                let Some(&hue) = self.hues.get(usize::from(offset / self.levels)) else {
                    return Meaning::Mark;
                };
                Meaning::Cells { hue, density: density(offset % self.levels, self.levels) }
            }
        }
    }

    /// How crowded a block is, from 0 to 1. It is 0 for any shade that has no density.
    pub fn density_of(&self, shade: Shade) -> f32 {
        self.densities[usize::from(shade.0)]
    }

    /// The same hue at another density. Any shade that has no density stays as it is.
    pub fn at_density(&self, shade: Shade, density: f32) -> Shade {
        if shade.0 < FIRST_DENSITY {
            return shade;
        }
        let hue = shade.0.checked_sub(FIRST_OTHER).map(|offset| offset / self.levels);
        // Just under, since each level's density is the top of its range.
        self.of_hue(hue, density - 0.001)
    }

    /// One shade for several that must share a dot or a character. The editor's marks come
    /// first, then the youngest live cell, and then the densest block's hue at the mean density.
    pub fn merge(&self, shades: &[Shade]) -> Shade {
        let mut youngest = u8::MAX;
        let mut densest = Shade::EMPTY;
        let mut total_density = 0.0;
        for &shade in shades {
            if shade.is_editors() {
                return shade;
            }
            if (FIRST_AGE..FIRST_TRAIL).contains(&shade.0) {
                youngest = youngest.min(shade.0);
            }
            total_density += self.density_of(shade);
            if self.density_of(shade) > self.density_of(densest) {
                densest = shade;
            }
        }
        if youngest < FIRST_TRAIL {
            return Shade(youngest);
        }
        if densest != Shade::EMPTY {
            return self.at_density(densest, total_density / shades.len() as f32);
        }
        let inside = shades.iter().copied().find(|&shade| shade != Shade::OUTSIDE);
        inside.unwrap_or(Shade::OUTSIDE)
    }
}

/// The distinct hues of a rule, and which of them each state has.
fn hues_of(rule: &Rule, dropped_bits: u32) -> (Vec<Hue>, Vec<Option<u8>>) {
    let mut hues = Vec::new();
    let mut hue_of_state = Vec::new();
    for state in 0..rule.states() {
        let hue = match rule.role_of(state as u8) {
            StateRole::Dead | StateRole::Alive => {
                hue_of_state.push(None);
                continue;
            }
            StateRole::Dying { progress } => {
                Hue::Dying((progress * DYING_STEPS).round() / DYING_STEPS)
            }
            StateRole::Coloured { rgb } => {
                Hue::Own(rgb.map(|part| part >> dropped_bits << dropped_bits))
            }
        };
        let index = hues.iter().position(|&known| known == hue).unwrap_or(hues.len());
        if index == hues.len() {
            hues.push(hue);
        }
        hue_of_state.push(Some(index as u8));
    }
    (hues, hue_of_state)
}
