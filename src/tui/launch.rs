//! What the viewer is started with.

use std::time::Duration;

use anyhow::Result;

use super::gallery::Gallery;
use super::output::Drawing;
use crate::engine::EngineOptions;
use crate::files::Opener;
use crate::library;
use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::pattern::placement::{Placed, PlacementOptions, classic, place};
use crate::render::{Colouring, ViewSettings};
use crate::sim::{Preference, Speed, Start};
use crate::theme::Theme;

/// The command line and the preferences, worked out.
pub struct Launch {
    pub placed: Placed,
    /// Whether that is the classic board, because no pattern was asked for.
    pub is_first_screen: bool,
    pub gallery: Gallery,
    /// Whether the gallery was asked for, so that the place in it is worth showing.
    pub is_paging: bool,
    pub opener: Opener,
    pub placement: PlacementOptions,
    pub engine: EngineOptions,
    pub is_playing: bool,
    pub speed: Preference<Speed>,
    pub step: Preference<u64>,
    pub drawing: Drawing,
    pub theme: &'static Theme,
    /// In the colours of the user's preferences.
    pub own_theme: Option<&'static Theme>,
    pub colouring: Colouring,
    pub is_bare: bool,
    pub is_explaining: bool,
    pub tour: Option<TourPlan>,
    /// To be shown at the start.
    pub notices: Vec<String>,
}

impl Launch {
    /// What the worker starts with. The view of the other lattice has its first pattern.
    pub(super) fn start(&self, view: ViewSettings) -> Result<Start> {
        let is_hex = self.placed.pattern.rule.lattice() == Lattice::Hex;
        let hidden = if is_hex { classic() } else { library::first_hex() };
        Ok(Start {
            shown: self.placed.clone(),
            hidden: place(hidden, PlacementOptions::default())?.pattern,
            chosen_grid: self.placement.grid,
            options: self.engine,
            view,
            speed: self.speed,
            step: self.step,
            is_playing: self.is_playing,
        })
    }
}

/// How `--show` goes from one pattern to the next.
#[derive(Clone, Copy)]
pub struct TourPlan {
    /// The longest that a pattern is shown.
    pub time: Duration,
    /// Whether each pattern gets a speed of its own, since none was asked for.
    pub chooses_speed: bool,
    /// The density and size of the soups to make, in place of the gallery's patterns.
    pub soup: Option<(f64, Size)>,
}
