use std::time::Duration;

use proptest::prelude::*;

use super::edit::Edit;
use super::populations::{Extremes, Populations};
use super::session::Session;
use super::timeline::PatternId;
use super::unsaved::SavedFile;
use super::waypoints::Waypoints;
use crate::clock::Clock;
use crate::engine::{EngineKind, EngineOptions, Isa, World};
use crate::library;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::topology::Topology;
use crate::pattern::placement::{PlacementOptions, classic, place};
use crate::pattern::soup::Soup;
use crate::pattern::{About, Document, Pattern};
use crate::stop::Stop;
use crate::testing::{drawn, seeded};

fn options() -> EngineOptions {
    let clock = Clock::ticking(Duration::from_micros(50));
    EngineOptions { kind: EngineKind::Auto, memory: 1 << 28, isa: Isa::best(), clock }
}

fn placed(document: Document) -> Pattern {
    place(document, PlacementOptions::default()).unwrap().pattern
}

fn board() -> Pattern {
    placed(classic())
}

fn session_with(start: &Pattern, options: EngineOptions) -> Session {
    Session::new(start.clone().into(), placed(library::first_hex()), None, options).unwrap()
}

fn session_of(start: &Pattern) -> Session {
    session_with(start, options())
}

fn cells_at(start: &Pattern, generation: u64) -> Cells {
    let mut world = World::new(start, options()).unwrap();
    world.advance_to(generation, Stop::NEVER).unwrap();
    world.pattern().cells
}

fn flip(session: &mut Session, x: i64, y: i64) {
    session.edit(Edit::Flip { cell: Point::new(x, y), state: 1 }).unwrap();
}

fn save_as(session: &mut Session, name: &str) {
    let edit = session.timeline().last_edit_until(session.world.generation());
    session.mark_saved(SavedFile { path: name.into(), edit: Some(edit), replaces: None });
}

/// How many edited patterns are in no file: in the views, and newly dropped.
fn unsaved(session: &mut Session) -> (usize, usize) {
    let work = session.take_unsaved_work();
    (work.current.len(), work.dropped.len())
}

#[test]
fn the_board_runs_on_count_and_the_other_edges_keep_every_cell() {
    let mut session = session_of(&board());
    for name in ["bounded", "torus"] {
        assert_eq!(session.world.topology().name(), name);
        assert_eq!(session.world.engine(), EngineKind::Count);
        session.next_edges().unwrap();
    }
    assert!(session.world.topology().is_plane());
    session.seek(1103, Stop::NEVER).unwrap();
    session.next_edges().unwrap();
    assert_eq!(session.world.population(), 116);
    assert_eq!(session.world.topology().describe(), "bounded 501×525");
}

#[test]
fn the_first_hex_world_runs_on_set_until_that_would_fall_behind() {
    let snowflake = placed(library::first_hex());
    let mut session = session_of(&snowflake);
    for (generation, is_on_set) in [(20, true), (400, false), (3, true)] {
        session.seek(generation, Stop::NEVER).unwrap();
        assert_eq!(session.world.engine() == EngineKind::Set, is_on_set, "at {generation}");
        assert_eq!(session.world.pattern().cells, cells_at(&snowflake, generation));
    }
}

#[test]
fn each_lattice_gets_a_board_of_its_own() {
    let mut session = session_of(&placed(library::first_hex()));
    session.next_edges().unwrap();
    assert_eq!(session.world.topology().describe(), "bounded 28×22");
    let mut grid_of = |cells: &str, hex| {
        let options = PlacementOptions { hex, ..PlacementOptions::default() };
        session.open(PatternId::fresh(), Document::of(drawn(cells)), options).unwrap();
        session.world.topology().describe()
    };
    assert_eq!(grid_of("***", false), "bounded 78×22");
    assert_eq!(grid_of(&"*".repeat(90), true), "bounded 90×22");
}

#[test]
fn chosen_edges_last_for_patterns_that_fit_and_name_no_grid() {
    let mut session = session_of(&board());
    let mut grid_of = |document: Document, changes_edges: bool| {
        if changes_edges {
            session.next_edges().unwrap();
        }
        session.open(PatternId::fresh(), document, PlacementOptions::default()).unwrap();
        session.world.topology().describe()
    };
    let blinker = || Document::of(drawn("***"));
    assert_eq!(grid_of(blinker(), false), "infinite");
    assert_eq!(grid_of(blinker(), true), "bounded 78×22");
    assert_eq!(grid_of(blinker(), true), "torus 78×22");
    assert_eq!(grid_of(Document::of(drawn(&"*".repeat(79))), false), "infinite");
    assert_eq!(
        grid_of(Document { grid: Some("P9,9".parse().unwrap()), ..blinker() }, false),
        "bounded 9×9"
    );
    assert_eq!(grid_of(blinker(), false), "torus 78×22");
}

#[test]
fn an_edit_belongs_to_its_generation_and_can_be_undone() {
    let mut session = session_of(&board());
    session.seek(10, Stop::NEVER).unwrap();
    flip(&mut session, 20, 5);
    session
        .edit(Edit::Stroke(vec![Point::new(21, 5), Point::new(22, 5), Point::new(99, 5)]))
        .unwrap();
    let edited = session.world.pattern();
    assert_eq!(edited.cells.population(), 11 + 3);
    session.seek(4, Stop::NEVER).unwrap();
    assert_eq!(session.world.pattern().cells, cells_at(&board(), 4));
    session.seek(15, Stop::NEVER).unwrap();
    assert_eq!(session.world.pattern().cells, cells_at(&edited, 15));

    session.undo().unwrap();
    assert_eq!(session.world.pattern().cells, cells_at(&board(), 10));
    assert!(session.undo().is_err());
    session.redo().unwrap();
    session.restart().unwrap();
    assert_eq!(session.world.pattern(), board());
    session.undo().unwrap();
    assert_eq!(session.world.pattern().cells, cells_at(&edited, 15));
}

#[test]
fn an_edit_is_unsaved_until_a_file_holds_it() {
    let mut session = session_of(&board());
    session.seek(2, Stop::NEVER).unwrap();
    flip(&mut session, 20, 5);
    session.seek(0, Stop::NEVER).unwrap();
    save_as(&mut session, "a");
    assert_eq!(unsaved(&mut session), (1, 0));
    session.switch_view().unwrap();
    flip(&mut session, 20, 5);
    assert_eq!(unsaved(&mut session), (2, 0));
    session.undo().unwrap();
    session.switch_view().unwrap();
    session.seek(3, Stop::NEVER).unwrap();
    save_as(&mut session, "a");
    assert_eq!(unsaved(&mut session), (0, 0));
}

#[test]
fn undo_to_an_edit_that_no_file_holds_any_more_makes_it_unsaved() {
    for (second_name, wanted) in [("a", 1), ("b", 0)] {
        let mut session = session_of(&board());
        flip(&mut session, 20, 5);
        save_as(&mut session, "a");
        session.seek(2, Stop::NEVER).unwrap();
        flip(&mut session, 21, 5);
        save_as(&mut session, second_name);
        assert_eq!(unsaved(&mut session), (0, 0));
        session.undo().unwrap();
        assert_eq!(unsaved(&mut session), (wanted, 0));
    }
}

#[test]
fn edits_past_the_budget_are_thinned_and_replay_the_same() {
    let torus: Topology = "T256,256".parse().unwrap();
    let soup = Soup { density: 0.5, seed: 1 }.fill(torus.extent());
    let start = Pattern { topology: torus, ..crate::testing::pattern("B34/S34", soup) };
    let memory = 4 << 20;
    let mut session = session_with(&start, EngineOptions { memory, ..options() });
    let mut seen = Vec::new();
    for generation in 0..60 {
        session.seek(generation, Stop::NEVER).unwrap();
        if generation % 3 != 2 {
            flip(&mut session, generation as i64, 5);
            flip(&mut session, 7, generation as i64);
        }
        seen.push(session.world.pattern().cells);
    }
    let timeline = session.timeline().clone();
    assert!(timeline.bytes() <= memory / 32 && 40 * start.cells.bytes() > memory / 16);
    for generation in (0..60).rev().chain(0..60).chain([3, 40, 21, 59]) {
        session.seek(generation, Stop::NEVER).unwrap();
        assert_eq!(session.world.pattern().cells, seen[generation as usize], "{generation}");
    }

    let mut populations = Populations::new(0);
    Populations::replay(&timeline, 20..=20, options(), Stop::NEVER, |it| populations.add_all(&it));
    assert_eq!(populations.within(20..=20).unwrap().least, seen[20].population());

    // The last edit that is left may be a thinned one.
    session.seek(11, Stop::NEVER).unwrap();
    session.next_edges().unwrap();
    let work = session.take_unsaved_work().current.remove(0);
    assert!(work.generation == 10 && work.pattern.cells == seen[work.pattern.generation as usize]);
}

#[test]
fn whatever_drops_an_edit_says_so_and_keeps_it_until_undo_brings_it_back() {
    let drops: [fn(&mut Session); 4] = [
        |session| session.restart().unwrap(),
        |session| session.next_edges().unwrap(),
        |session| session.start_with(&Cells::empty(), About::default(), None).unwrap(),
        |session| session.open(PatternId::fresh(), classic(), PlacementOptions::default()).unwrap(),
    ];
    for drop_edits in drops {
        let mut session = session_of(&board());
        session.seek(2, Stop::NEVER).unwrap();
        flip(&mut session, 20, 5);
        let edited = session.world.pattern();
        session.seek(1, Stop::NEVER).unwrap();
        assert!(!session.has_dropped_edits());
        drop_edits(&mut session);
        assert!(session.has_dropped_edits());
        let work = session.take_unsaved_work();
        assert!(work.current.is_empty() && work.dropped.len() == 1);
        assert_eq!(*work.dropped[0].pattern, edited);
        session.undo().unwrap();
        assert_eq!(unsaved(&mut session), (1, 0));
        session.redo().unwrap();
        assert_eq!(unsaved(&mut session), (0, 1));
    }
}

#[test]
fn a_new_drawing_restarts_as_it_was_drawn() {
    let mut session = session_of(&board());
    session.start_with(&Cells::empty(), About::default(), None).unwrap();
    for x in 0..3 {
        flip(&mut session, x, 0);
    }
    session.seek(5, Stop::NEVER).unwrap();
    session.restart().unwrap();
    assert_eq!(session.world.pattern().cells, drawn("***"));
    assert!(!session.has_dropped_edits());
    assert_eq!(unsaved(&mut session), (1, 0));
}

#[test]
fn stepping_back_works_after_the_memory_limit() {
    let soup = Soup { density: 0.5, seed: 1 }.fill(Topology::BOARD.extent());
    let start = crate::testing::pattern("B2/S", soup);
    let mut session = session_with(&start, EngineOptions { memory: 1 << 18, ..options() });
    assert!(session.seek(100_000, Stop::NEVER).is_err());
    let last = session.world.generation();
    for generation in [last - 1, last - 2, last - 1, last] {
        session.seek(generation, Stop::NEVER).unwrap();
        assert_eq!(session.world.pattern().cells, cells_at(&start, generation));
    }
    assert!(session.seek(last + 100, Stop::NEVER).is_err());
}

#[test]
fn waypoints_stay_within_their_budget_and_keep_the_newest() {
    let mut waypoints = Waypoints::default();
    let start = board();
    let budget = 20 * start.cells.bytes();
    for generation in 1..=1000 {
        waypoints.add(Pattern { generation, ..start.clone() }, budget);
        assert!(waypoints.bytes() <= budget);
    }
    let nearest = |generation| waypoints.before(generation).map_or(0, |way| way.generation);
    assert!(nearest(1000) == 1000 && nearest(990) > 970 && nearest(700) > 200);
}

#[test]
fn a_replay_counts_every_generation_and_leaves_the_rest_unknown() {
    let session = session_of(&Pattern { topology: Topology::PLANE, ..board() });
    let still_clock = EngineOptions { clock: Clock::ticking(Duration::ZERO), ..options() };
    let mut populations = Populations::new(0);
    Populations::replay(session.timeline(), 0..=1200, still_clock, Stop::NEVER, |counted| {
        populations.add_all(&counted)
    });
    assert_eq!(populations.within(0..=1200), Some(Extremes { least: 5, greatest: 319 }));
    assert_eq!(populations.within(821..=821), Some(Extremes { least: 319, greatest: 319 }));
    assert_eq!(populations.within(1201..=5000), None);
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn seeking_in_any_order_gives_each_generation(targets in prop::collection::vec(0_u64..6000, 6), plane: bool) {
        let start = Pattern { topology: if plane { Topology::PLANE } else { Topology::BOARD.wrapped() }, ..board() };
        let mut session = session_of(&start);
        for target in targets {
            session.seek(target, Stop::NEVER).unwrap();
            session.add_waypoint();
            prop_assert_eq!(session.world.generation(), target);
            prop_assert_eq!(session.world.pattern().cells, cells_at(&start, target));
        }
    }
}
