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

struct Step {
    state: State,
    /// What the change threw away, if that is not in the timeline that it made.
    dropped: Option<Work>,
    bytes: usize,
}

/// Undo keeps up to 1,000 steps within its budget, and the last step whatever its size.
pub struct History {
    pub timeline: Arc<Timeline>,
    pub waypoints: Waypoints,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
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

    /// Makes the next change a step of undo, back to `state`. Call it before [`Self::replace`].
    pub fn remember(
        &mut self,
        state: State,
        next: &Timeline,
        dropped: Option<Work>,
        budget: usize,
    ) {
        let bytes = state.present.cells.bytes() + state.timeline.bytes_beyond(next);
        self.undo.push_back(Step { state, dropped, bytes });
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

    pub fn next_undo(&self) -> Option<State> {
        self.undo.back().map(|step| step.state.clone())
    }

    pub fn next_redo(&self) -> Option<State> {
        self.redo.last().map(|step| step.state.clone())
    }

    /// `leaving` is the present, which redo comes back to.
    pub fn undo(&mut self, leaving: State) {
        let Some(step) = self.undo.pop_back() else { return };
        let way_back = self.take_step(step, leaving);
        self.redo.push(way_back);
    }

    /// Returns the work that the step throws away again.
    pub fn redo(&mut self, leaving: State) -> Option<Work> {
        let step = self.redo.pop()?;
        let dropped = step.dropped.clone();
        let way_back = self.take_step(step, leaving);
        self.undo.push_back(way_back);
        dropped
    }

    fn take_step(&mut self, step: Step, leaving: State) -> Step {
        self.timeline = step.state.timeline;
        self.waypoints.forget_from(0);
        let bytes = leaving.present.cells.bytes() + leaving.timeline.bytes_beyond(&self.timeline);
        Step { state: leaving, dropped: step.dropped, bytes }
    }
}
