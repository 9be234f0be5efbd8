//! Which engine runs what, and when `auto` changes its mind.

use std::time::Duration;

use super::{ACORN, GLIDER, advanced, kinds_for, options};
use crate::clock::Clock;
use crate::engine::EngineKind::{Auto, Bits, Count, HashLife, Larger, Set, Tiles};
use crate::engine::{EngineOptions, Halt, World};
use crate::model::geometry::Rect;
use crate::pattern::Pattern;
use crate::stop::Stop;
use crate::testing::{drawn, pattern};

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

#[test]
fn each_rule_and_grid_has_its_engines() {
    let kinds = |rule: &str| kinds_for(&pattern(rule, drawn(GLIDER)));
    for rule in ["Life", "/2/3", "WireWorld", "LifeHistory", "W30"] {
        assert_eq!(kinds(rule), [Auto, Set, Tiles, HashLife]);
        assert_eq!(kinds(&format!("{rule}:K9*,9")), [Auto, Count, Set, Bits, Tiles]);
        assert_eq!(kinds(&format!("{rule}:T0,9")), [Auto, Set, Tiles]);
    }
    assert_eq!(kinds(BOSCO), [Auto, Larger]);
}

#[test]
fn the_viewer_runs_the_classic_board_on_count_and_keeps_a_choice_where_it_can() {
    let chosen = |kind, rule: &str| options(kind).for_viewer(&pattern(rule, drawn(GLIDER))).kind;
    assert_eq!(chosen(Auto, "Life:P78,22"), Count);
    assert_eq!(chosen(HashLife, "Life:T78,22"), Count);
    assert_eq!(chosen(Bits, "Life:T78,22"), Bits);
    assert_eq!(chosen(Bits, "Life"), Auto);
    assert_eq!(chosen(Set, &format!("{BOSCO}:T78,22")), Auto);
}

#[test]
fn an_engine_says_why_it_cannot_start() {
    let refusal = |kind, rule: &str| {
        options(kind).start(&pattern(rule, drawn(GLIDER))).err().unwrap().to_string()
    };
    assert!(refusal(Count, "Life").contains("infinite"));
    assert!(refusal(HashLife, "Life:T9,9").contains("torus"));
    assert!(refusal(Count, "Life:T30000,30000").contains("--memory"));
    assert!(refusal(Tiles, BOSCO).contains("this rule (R5"));
    assert!(refusal(Larger, "Life").contains("this rule (B3/S23)"));
    assert!(refusal(Auto, &format!("{BOSCO}:K30*,30")).contains("twisted"));
    assert!(refusal(Auto, "R2,C0,M0,S3..9,B0..3,NM").contains("finite"));
}

#[test]
fn auto_tries_hashlife_on_a_long_run_and_not_on_a_short_one() {
    let acorn = pattern("Life", drawn(ACORN));
    assert_eq!(advanced(options(Auto), &acorn, 100).kind(), Tiles);
    assert_eq!(advanced(options(Auto), &acorn, 1 << 30).kind(), HashLife);
}

#[test]
fn auto_goes_by_its_own_clock_alone() {
    let stopped = EngineOptions { clock: Clock::ticking(Duration::ZERO), ..options(Auto) };
    assert_eq!(advanced(stopped, &pattern("Life", drawn(ACORN)), 20_000).kind(), Tiles);
}

#[test]
fn a_finite_grid_skips_whole_cycles() {
    // The glider is back where it began every 4 × 30 generations.
    let start = pattern("Life:T30,30", drawn(GLIDER));
    let mut world = World::new(&start, options(Count)).unwrap();
    world.advance_to(120 << 40, Stop::NEVER).unwrap();
    assert_eq!(world.pattern().cells, start.cells);
}

/// Dean Hickerson's Jitterbug, which moves 4 cells east in 40 generations.
fn jitterbug() -> Pattern {
    let rows = ".**** *....* *....** **..*** ******* .**** .**** .****";
    pattern("R4,C0,M1,S24..38,B22..31,NM", drawn(rows))
}

#[test]
fn a_larger_than_life_ship_skips_whole_cycles() {
    let mut stepped = World::new(&jitterbug(), options(Auto)).unwrap();
    stepped.advance_to(7, Stop::NEVER).unwrap();
    let mut skipped = World::new(&jitterbug(), options(Auto)).unwrap();
    skipped.advance_to((40 << 40) + 7, Stop::NEVER).unwrap();
    assert_eq!(skipped.generation(), (40 << 40) + 7);
    assert_eq!(skipped.pattern().cells, stepped.pattern().cells.translated(4 << 40, 0));
}

#[test]
fn a_skipping_ship_halts_at_the_coordinate_limit() {
    let mut start = jitterbug();
    start.cells = start.cells.translated(Rect::WORLD.right - (1 << 40), 0);
    let mut world = World::new(&start, options(Auto)).unwrap();
    assert_eq!(world.advance_to(1 << 50, Stop::NEVER), Err(Halt::Coordinates));
    assert!(Rect::WORLD.right - world.bounds().unwrap().right < 10);
}
