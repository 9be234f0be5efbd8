//! The memory limit, what is kept for a replay, and many threads on one store.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use oorandom::Rand32;
use rayon::ThreadPoolBuilder;

use super::HashLife;
use super::store::{SharedStore, Store};
use crate::clock::Clock;
use crate::engine::interface::Engine;
use crate::engine::kernel::Isa;
use crate::engine::setup::Setup;
use crate::engine::tiles::Tiles;
use crate::model::cells::Cells;
use crate::model::cells::arena::{EMPTY, LEAF_LEVEL, Quad};
use crate::model::geometry::{Point, Rect, Size};
use crate::model::topology::Topology;
use crate::rule::Rule;
use crate::stop::Stop;
use crate::testing::{drawn, pattern, random_cells};

const PLENTY: usize = 1 << 30;

fn setup(rule: Rule, memory: usize) -> Setup {
    Setup { rule, topology: Topology::PLANE, memory, isa: Isa::best(), clock: Clock::System }
}

/// More than the cores, so that threads are put off in the middle of whatever they do.
fn crowd() -> usize {
    4 * std::thread::available_parallelism().map_or(2, usize::from).min(8)
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// A soup that is wide enough to be shared out, with what `tiles` makes of it.
struct Case {
    rule: Rule,
    start: Cells,
    generations: u64,
    end: Cells,
}

impl Case {
    fn new(rule: &str, side: u64, generations: u64) -> Self {
        let rule = pattern(rule, Cells::empty()).rule;
        let start = random_cells(Rect::new(Point::ORIGIN, Size::new(side, side)), &rule, 3);
        let mut tiles = Tiles::new(setup(rule.clone(), PLENTY), &start, 0);
        tiles.advance(generations, Stop::NEVER).unwrap();
        Self { rule, start, generations, end: tiles.snapshot() }
    }

    fn engine(&self, memory: usize) -> HashLife {
        HashLife::new(setup(self.rule.clone(), memory), &self.start, 0)
    }

    /// Returns the bytes that the store holds at the end.
    fn check(&self, threads: usize, memory: usize) -> usize {
        let mut engine = self.engine(memory);
        on_threads(threads, || engine.advance(self.generations, Stop::NEVER)).unwrap();
        assert_eq!(engine.snapshot(), self.end, "{} on {threads} threads", self.rule);
        engine.bytes()
    }
}

#[test]
fn many_small_steps_stay_within_the_memory() {
    let memory = 1 << 18;
    let ship = drawn("**.....*. **......* ......***");
    let mut engine = HashLife::new(setup(Rule::life(), memory), &ship, 0);
    for _ in 0..8000 {
        engine.advance(1 << 12, Stop::NEVER).unwrap();
        assert!(engine.bytes() <= memory, "at generation {}", engine.generation());
    }
    assert_eq!(engine.population(), 9);
}

#[test]
fn a_replay_after_going_back_finds_its_results_ready() {
    let acorn = drawn(".*..... ...*... **..***");
    let mut engine = HashLife::new(setup(Rule::life(), PLENTY), &acorn, 0);
    // An advance that is stopped from the start takes one step, or works out some hundred results.
    let raised = AtomicBool::new(true);
    let count_advances = |engine: &mut HashLife| {
        let mut advances = 0;
        while engine.generation() < 5206 {
            engine.advance(5206 - engine.generation(), Stop::on(&raised)).unwrap();
            advances += 1;
        }
        assert_eq!(engine.population(), 633);
        advances
    };
    let first_run = count_advances(&mut engine);
    assert!(engine.replace_cells(&acorn, 0));
    assert_eq!(engine.population(), 7);
    let replay = count_advances(&mut engine);
    assert!(replay < first_run / 2, "{replay} advances, after {first_run}");
}

#[test]
fn any_number_of_threads_gives_the_same_cells() {
    let cases =
        [Case::new("Life", 400, 333), Case::new("/2/3", 200, 100), Case::new("WireWorld", 128, 50)];
    for case in cases {
        for threads in [1, 2, crowd()] {
            case.check(threads, PLENTY);
        }
    }
}

#[test]
fn a_crowd_of_threads_gives_the_same_cells_through_many_collections() {
    // With less, the batches would be too small to share.
    let memory = 3 << 20;
    let case = Case::new("B34/S34", 768, 900);
    assert!(case.check(1, PLENTY) > 2 * memory, "the run would need no collection");
    assert!(case.check(crowd(), memory) <= memory);
}

#[test]
fn a_crowd_of_threads_that_is_stopped_again_and_again_gets_there() {
    let case = Case::new("B34/S34", 640, 512);
    let clock = Clock::ticking(Duration::from_millis(1));
    let mut engine = case.engine(PLENTY);
    let mut advances = 0;
    on_threads(crowd(), || {
        while engine.generation() < case.generations {
            let stop = Stop::NEVER.or_after(Duration::from_millis(4), clock);
            engine.advance(case.generations - engine.generation(), stop).unwrap();
            advances += 1;
        }
    });
    assert!(advances > 5, "it was stopped only {advances} times");
    assert_eq!(engine.snapshot(), case.end);
}

#[test]
fn threads_that_race_to_add_the_same_nodes_agree_on_their_ids() {
    let level = LEAF_LEVEL + 1;
    let mut random = Rand32::new(1);
    let quads: Vec<Quad> =
        (0..100_000).map(|_| std::array::from_fn(|_| random.rand_range(0..20))).collect();
    // With so little memory the table grows in many small steps.
    let store = SharedStore::new(Store::new(LEAF_LEVEL, 1, 1 << 20));
    let join_all = || {
        let mut ids = vec![EMPTY; quads.len()];
        let mut access = store.access();
        for (quads, ids) in quads.chunks(100).zip(ids.chunks_mut(100)) {
            access.yield_to_writers();
            access.join_all(level, quads, ids);
        }
        ids
    };
    let ids_by_thread: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..crowd()).map(|_| scope.spawn(join_all)).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });

    let ids = &ids_by_thread[0];
    assert!(ids_by_thread.iter().all(|others| others == ids));
    for (&id, &quad) in ids.iter().zip(&quads) {
        assert_eq!(store.read().nodes(level).children(id), quad);
    }
    let distinct_ids: HashSet<_> = ids.iter().collect();
    let distinct_quads: HashSet<_> = quads.iter().collect();
    assert_eq!(distinct_ids.len(), distinct_quads.len());
}
