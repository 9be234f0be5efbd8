//! One view's past: its timeline, undo and redo.

use std::collections::VecDeque;
use std::sync::Arc;

use super::timeline::{Timeline, Work};
use super::waypoints::Waypoints;
use crate::model::topology::Topology;
use crate::pattern::Pattern;

const MAX_UNDO_STEPS: usize = 1000;

/// All that undo restores.
#[derive(Clone)]
pub struct State {
    pub timeline: Arc<Timeline>,
    pub present: Pattern,
    pub chosen_grid: Option<Topology>,
}

/// The way back over one change, or forward over it again.
#[derive(Clone)]
pub struct Step {
    pub state: State,
    /// What the change threw away, if that is not in the timeline that it made.
    pub dropped: Option<Work>,
    bytes: usize,
}

impl Step {
    /// To a state, from another whose timeline is `next`.
    pub fn to(state: State, next: &Timeline, dropped: Option<Work>) -> Self {
        let bytes = state.present.cells.bytes() + state.timeline.bytes_beyond(next);
        Self { state, dropped, bytes }
    }
}

/// Undo keeps up to 1,000 steps within its budget, and the last step whatever its size.
pub struct History {
    pub timeline: Arc<Timeline>,
    pub waypoints: Waypoints,
    pub undo: VecDeque<Step>,
    pub redo: Vec<Step>,
}

impl History {
    pub fn new(timeline: Timeline) -> Self {
        Self {
            timeline: Arc::new(timeline),
            waypoints: Waypoints::default(),
            undo: VecDeque::new(),
            redo: Vec::new(),
        }
    }

    /// Makes the next change a step of undo.
    pub fn remember(&mut self, step: Step, budget: usize) {
        self.undo.push_back(step);
        let mut total: usize = self.undo.iter().map(|step| step.bytes).sum();
        while self.undo.len() > MAX_UNDO_STEPS || self.undo.len() > 1 && total > budget {
            if let Some(oldest) = self.undo.pop_front() {
                total -= oldest.bytes;
            }
        }
    }

    /// Takes up a timeline that differs from the old one from some generation on.
    pub fn replace(&mut self, timeline: Timeline, from_generation: u64) {
        self.timeline = Arc::new(timeline);
        self.waypoints.forget_from(from_generation);
        self.redo.clear();
    }
}
