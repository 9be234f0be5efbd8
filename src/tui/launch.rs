//! What the viewer is started with.

use std::time::Duration;

use anyhow::Result;

use super::document::{Bookmark, Doubt, OpenDocument};
use super::output::Drawing;
use crate::engine::EngineOptions;
use crate::library;
use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;
use crate::pattern::Pattern;
use crate::pattern::placement::{Placed, PlacementOptions, classic, place};
use crate::render::{Colouring, ViewSettings};
use crate::rule::Rule;
use crate::sim::{Preference, Speed, Start};
use crate::theme::Theme;

/// The command line and the preferences, worked out.
pub struct Launch {
    pub placed: Placed,
    /// Whether that is the classic board, because no pattern was asked for.
    pub is_first_screen: bool,
    pub open: OpenDocument,
    /// If the pattern's reading is in doubt, `placed` is empty until the user has chosen one.
    pub doubt: Option<Doubt>,
    /// The grid that the flags ask for, if any.
    pub chosen_grid: Option<Topology>,
    pub bookmark: Bookmark,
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
        let mut shown = self.placed.clone();
        let mut hidden = place(hidden, PlacementOptions::default())?.pattern;
        if is_hex {
            introduce(&mut hidden);
        } else if self.is_first_screen {
            introduce(&mut shown.pattern);
        }
        Ok(Start {
            shown,
            hidden,
            chosen_grid: self.chosen_grid,
            options: self.engine,
            view,
            speed: self.speed,
            step: self.step,
            is_playing: self.is_playing && self.doubt.is_none(),
        })
    }
}

/// Gives the classic board's pattern some comments, for whoever asks what it is.
fn introduce(r_pentomino: &mut Pattern) {
    if r_pentomino.rule != Rule::life() {
        return;
    }
    r_pentomino.about.add_author("John Conway, 1969");
    r_pentomino.about.add_comment("Five cells that take long to settle.");
    r_pentomino.about.add_comment(
        "With room enough they need 1,103 generations, and send out six gliders on the way. \
         Between walls they end otherwise, since a glider that meets a wall does not get away.",
    );
}

/// How a tour goes from one pattern to the next.
#[derive(Clone, Copy)]
pub struct TourPlan {
    /// The longest that a pattern is shown.
    pub time: Duration,
    /// Whether each pattern gets a speed of its own, since none was asked for.
    pub chooses_speed: bool,
    /// Fresh ones take the place of the gallery's patterns.
    pub soups: Option<Soups>,
}

impl TourPlan {
    pub const USUAL: Self =
        Self { time: Duration::from_secs(20), chooses_speed: true, soups: None };
}

#[derive(Clone, Copy)]
pub struct Soups {
    pub density: f64,
    /// `None` fills the window as it is then.
    pub size: Option<Size>,
}
