//! The `hashlife` engine around its recursion: the size of each step, and the memory limit.

use super::attempt::{Attempt, Unwind, Workspaces};
use super::base_case::BaseCase;
use super::convert::{self, StoredNodes};
use super::schedule::Schedule;
use super::step_size::StepSize;
use super::store::{Keep, SharedStore};
use super::view::View;
use crate::engine::halt::Halt;
use crate::engine::interface::Engine;
use crate::engine::kind::EngineKind;
use crate::engine::setup::Setup;
use crate::model::cells::Cells;
use crate::model::cells::arena::{EMPTY, Root, TOP_LEVEL};
use crate::model::geometry::Rect;
use crate::model::window::Window;
use crate::stop::Stop;

/// Ids have 31 bits, which this many bytes of nodes cannot exhaust.
const MAX_BYTES: u64 = 1 << 34;

/// The engine.
pub struct HashLife {
    setup: Setup,
    generation: u64,
    store: SharedStore,
    workspaces: Workspaces,
    root: Root,
    /// All the cells, and under a rule with marks the live ones.
    drawn: View,
    live: Option<View>,
    schedule: Schedule,
    /// The length of the step that the last advance was stopped in, or 0.
    unfinished_generations: u64,
    /// Whether the last attempt was large enough for several threads.
    was_large: bool,
}

/// A step that did not finish.
struct Abandoned {
    why: Unwind,
    /// The nodes whose results are worth keeping for the next attempt.
    unfinished: Vec<Root>,
}

impl HashLife {
    pub fn new(setup: Setup, cells: &Cells, generation: u64) -> Self {
        let base_case = BaseCase::new(&setup);
        let mut engine = Self {
            generation,
            store: SharedStore::new(base_case.new_store(&setup)),
            workspaces: Workspaces::new(base_case),
            root: Root::EMPTY,
            drawn: View::new(setup.rule.planes()),
            live: setup.rule.has_marks().then(|| View::new(setup.counted_planes())),
            schedule: Schedule::new(setup.rule.alternates()),
            unfinished_generations: 0,
            was_large: false,
            setup,
        };
        engine.put_in(cells, generation);
        engine
    }

    fn put_in(&mut self, cells: &Cells, generation: u64) {
        let imported = convert::import(&mut self.store.access(), &self.workspaces.base_case, cells);
        self.root = imported.root;
        self.generation = generation;
        self.schedule.restart(&imported.widths);
        self.update_views();
    }

    fn update_views(&mut self) {
        let store = self.store.read();
        let nodes = StoredNodes { store: &store, base_case: &self.workspaces.base_case };
        for view in std::iter::once(&mut self.drawn).chain(&mut self.live) {
            view.follow(&nodes, self.root, self.setup.memory);
        }
    }

    /// Of the nodes and their results.
    pub(super) fn bytes(&self) -> usize {
        self.store.read().bytes()
    }

    /// A third of the memory is for the tables' next doubling, collecting and a snapshot.
    fn max_bytes(&self) -> usize {
        let view_bytes = self.drawn.room() + self.live.as_ref().map_or(0, View::room);
        let memory = self.setup.memory.saturating_sub(view_bytes);
        (memory as u64 / 3 * 2).min(MAX_BYTES) as usize
    }

    fn run(&mut self, target: u64, stop: Stop) -> Result<(), Halt> {
        self.unfinished_generations = 0;
        while self.generation < target {
            if self.root.id == EMPTY {
                self.generation = target;
                break;
            }
            // A step that finds nearly all in its results ends before it looks at the memory.
            if self.bytes() > self.max_bytes() && !self.collect_garbage(&[]) {
                return Err(Halt::Memory);
            }
            let size = self.schedule.next(self.generation, target);
            match self.try_step(size, stop) {
                Ok(root) if self.is_within_limits(root) => {
                    self.root = root;
                    self.generation += size.generations();
                    self.schedule.finish(size, self.generation);
                }
                Ok(_) => self.shorten_step(size, Halt::Coordinates)?,
                Err(Abandoned { why: Unwind::Full, unfinished }) => {
                    if !self.collect_garbage(&unfinished) {
                        self.shorten_step(size, Halt::Memory)?;
                    }
                }
                Err(_) => {
                    self.unfinished_generations = size.generations();
                    break;
                }
            }
            if stop.is_due() {
                break;
            }
        }
        Ok(())
    }

    /// The next root.
    fn try_step(&mut self, size: StepSize, stop: Stop) -> Result<Root, Abandoned> {
        // Nothing must be able to leave the result, which is the middle half of the root.
        let mut padded = self.root;
        let mut store = self.store.access();
        while padded.level < (self.root.level + 2).max(size.log() + 3) {
            padded = store.pad(padded);
        }
        drop(store);

        let max_bytes = self.max_bytes();
        let mut attempt = Attempt::new(&self.store, &mut self.workspaces, size, max_bytes, stop);
        let outcome = attempt.run(padded, self.was_large);
        self.was_large = attempt.is_large();
        match outcome {
            Ok(id) => Ok(self.store.access().trim(Root { id, level: padded.level - 1 })),
            Err(why) => Err(Abandoned { why, unfinished: attempt.into_unfinished() }),
        }
    }

    fn is_within_limits(&self, root: Root) -> bool {
        if root.level != TOP_LEVEL {
            return root.level < TOP_LEVEL;
        }
        let store = self.store.read();
        let nodes = StoredNodes { store: &store, base_case: &self.workspaces.base_case };
        let mut view = View::new(self.setup.rule.planes());
        view.follow(&nodes, root, self.setup.memory);
        view.tree().bounds().is_none_or(|bounds| Rect::WORLD.encloses(bounds))
    }

    fn shorten_step(&mut self, size: StepSize, otherwise: Halt) -> Result<(), Halt> {
        if self.schedule.shorten(size) { Ok(()) } else { Err(otherwise) }
    }

    /// Keeps the pattern and the unfinished work. Returns whether that leaves room to go on.
    fn collect_garbage(&mut self, unfinished: &[Root]) -> bool {
        self.drawn.forget();
        if let Some(live) = &mut self.live {
            live.forget();
        }
        let mut roots = vec![self.root];
        for &node in unfinished {
            let results = self.store.read().nodes(node.level).known_results(node.id);
            roots.push(node);
            roots.extend(results.map(|id| Root { id, level: node.level - 1 }));
        }
        // The results of all that is kept are likely to be asked for again, if they fit.
        self.store.collect(&mut roots, Keep::Results);
        if self.bytes() > self.max_bytes() / 2 {
            self.store.collect(&mut roots, Keep::NothingElse);
        }
        self.root = roots[0];
        self.bytes() <= self.max_bytes() / 4 * 3
    }
}

impl Engine for HashLife {
    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, generations: u64, stop: Stop) -> Result<(), Halt> {
        let outcome = self.run(self.generation + generations, stop);
        self.update_views();
        outcome
    }

    fn population(&mut self) -> u128 {
        self.live.as_mut().unwrap_or(&mut self.drawn).population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.live.as_ref().unwrap_or(&self.drawn).tree().bounds()
    }

    fn paint(&mut self, window: &mut Window) {
        self.drawn.paint(window);
    }

    fn snapshot(&self) -> Cells {
        self.drawn.tree().to_cells()
    }

    fn unfinished_generations(&self) -> u64 {
        self.unfinished_generations
    }

    fn replace_cells(&mut self, cells: &Cells, generation: u64) -> bool {
        let has_room = self.bytes() + cells.bytes() <= self.max_bytes();
        if has_room {
            self.put_in(cells, generation);
        }
        has_room
    }
}
