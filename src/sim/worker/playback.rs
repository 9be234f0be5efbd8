//! The speed and the step: the user's, unless a pattern has its own.

use super::Worker;
use crate::model::geometry::Rect;
use crate::model::lattice::Lattice;
use crate::sim::pace::{Pace, Speed};

/// From this many cells across, the usual speed moves nothing by a dot in a second.
const HUGE_SIDE: u64 = 500;
/// At a tenth of its side in generations a second, a glider crosses a pattern in 40 seconds.
const SIDE_PER_SECOND: f64 = 0.1;
/// A pattern that fills more of its bounds than this is a soup, which seethes at any speed.
const SOUP_DENSITY: f64 = 0.05;

/// Hundreds of hex tiles can change in each generation. At the usual speed they would be too much
/// for a slow line, and would be past the edges of the window in two seconds.
const HEX_SPEED: Speed = Speed::PerSecond(5.0);

/// Something that the user has chosen, for the patterns that do not ask for another.
#[derive(Clone, Copy)]
pub struct Preference<T> {
    pub value: T,
    /// Whether a flag has given it, so that it holds for every pattern.
    pub is_fixed: bool,
}

impl<T> Preference<T> {
    pub fn of(flag: Option<T>, usual: T) -> Self {
        Self { is_fixed: flag.is_some(), value: flag.unwrap_or(usual) }
    }
}

/// The user's choices, and which of them the pattern that is shown has overridden.
pub struct PlaybackChoices {
    speed: Preference<Speed>,
    step: Preference<u64>,
    has_own_speed: bool,
    has_own_step: bool,
    has_chosen_speed: bool,
}

impl PlaybackChoices {
    pub fn new(speed: Preference<Speed>, step: Preference<u64>) -> Self {
        let has_chosen_speed = speed.is_fixed || speed.value != Speed::USUAL;
        Self { speed, step, has_own_speed: false, has_own_step: false, has_chosen_speed }
    }
}

/// The speed at which a huge pattern is seen to move.
fn speed_for_size(bounds: Rect, population: u128, step: u64) -> Option<Speed> {
    let size = bounds.size();
    let side = size.width.max(size.height);
    let is_soup = population as f64 > SOUP_DENSITY * size.area() as f64;
    (side >= HUGE_SIDE && !is_soup)
        .then(|| Speed::near(side as f64 * SIDE_PER_SECOND / step as f64))
}

impl Worker {
    /// For a pattern that has just come into view: what its script asks for, or its size needs.
    pub(super) fn suit_playback_to_pattern(&mut self) {
        let PlaybackChoices { speed, step, has_chosen_speed, .. } = self.playback;
        let is_hex = self.session.lattice() == Lattice::Hex;
        let usual_speed = if is_hex && !has_chosen_speed { HEX_SPEED } else { speed.value };
        let world = &mut self.session.world;
        let population = world.population();
        let script = world.about().script();
        let own_step = script.and_then(|script| script.step).filter(|_| !step.is_fixed);
        self.step = own_step.unwrap_or(step.value);
        let scripted = script.and_then(|script| script.steps_per_second).map(Speed::clamped);
        let for_size =
            self.viewport.bounds().and_then(|bounds| speed_for_size(bounds, population, self.step));
        let own_speed =
            scripted.or(for_size.filter(|&own| own > speed.value)).filter(|_| !speed.is_fixed);
        self.pace = Pace::new(own_speed.unwrap_or(usual_speed), self.clock.now());
        self.playback.has_own_speed = own_speed.is_some();
        self.playback.has_own_step = own_step.is_some();
    }

    /// A change to a pattern's own speed goes with that pattern.
    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.pace = Pace::new(speed, self.clock.now());
        if !self.playback.has_own_speed {
            self.playback.speed.value = speed;
            self.playback.has_chosen_speed = true;
        }
    }

    pub(super) fn set_step(&mut self, step: u64) {
        self.step = step;
        self.pace = Pace::new(self.pace.speed(), self.clock.now());
        if !self.playback.has_own_step {
            self.playback.step.value = step;
        }
    }
}
