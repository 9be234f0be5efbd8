//! Memory, coordinates and interruption: an engine always ends on a whole generation.

use std::sync::atomic::AtomicBool;

use super::{GLIDER, advanced, kinds_for, options, soup};
use crate::engine::kind::engines_for;
use crate::engine::{EngineKind, EngineOptions, Halt, World};
use crate::model::geometry::Rect;
use crate::model::limits;
use crate::pattern::Pattern;
use crate::stop::Stop;
use crate::testing::{drawn, pattern};

const LITTLE_MEMORY: usize = 1 << 19;

/// Each with every engine that runs it.
fn cases(patterns: impl IntoIterator<Item = Pattern>) -> Vec<(Pattern, EngineKind)> {
    let mut cases = Vec::new();
    for pattern in patterns {
        cases.extend(kinds_for(&pattern).into_iter().map(|kind| (pattern.clone(), kind)));
    }
    cases
}

fn baseline_for(pattern: &Pattern) -> EngineKind {
    engines_for(&pattern.rule, pattern.topology).unwrap().baseline
}

fn growing_patterns() -> [Pattern; 2] {
    [soup("B2/S", 20, 20), soup("R3,C0,M1,S3..20,B1..9,NM", 20, 20)]
}

#[test]
fn a_pattern_that_outgrows_memory_halts_on_a_whole_generation() {
    for (start, kind) in cases(growing_patterns()) {
        let cramped = EngineOptions { memory: LITTLE_MEMORY, ..options(kind) };
        let mut engine = cramped.start(&start).unwrap();
        assert_eq!(engine.advance(1 << 40, Stop::NEVER), Err(Halt::Memory), "{kind}");
        assert!(engine.generation() > 10);
        let roomy = advanced(options(baseline_for(&start)), &start, engine.generation());
        assert_eq!(engine.snapshot(), roomy.snapshot(), "{kind}");
    }
}

#[test]
fn a_world_goes_back_to_anything_that_it_held_before_it_ran_out_of_memory() {
    for (start, kind) in cases(growing_patterns()) {
        let cramped = EngineOptions { memory: LITTLE_MEMORY, ..options(kind) };
        let mut world = World::new(&start, cramped).unwrap();
        let mut earlier = world.pattern();
        loop {
            let before = world.pattern();
            if world.advance_to(world.generation() + 16, Stop::NEVER) == Err(Halt::Memory) {
                break;
            }
            assert!(world.generation() < 5000, "{kind} never runs out of memory");
            earlier = before;
        }
        let last = world.pattern();
        for held in [&last, &earlier, &start] {
            world.reset(held, cramped).unwrap_or_else(|error| panic!("{kind}: {error}"));
            assert_eq!(&world.pattern(), held, "{kind}");
        }
        world.advance_to(16, Stop::NEVER).unwrap();
    }
}

#[test]
fn a_failed_reset_leaves_the_world_as_it_was() {
    let cramped = EngineOptions { memory: LITTLE_MEMORY, ..options(EngineKind::Tiles) };
    let mut world = World::new(&pattern("Life", drawn(GLIDER)), cramped).unwrap();
    world.advance_to(5, Stop::NEVER).unwrap();
    let before = world.pattern();
    assert!(world.reset(&soup("B36/S23", 1500, 1500), cramped).is_err());
    assert_eq!(world.pattern(), before);
}

#[test]
fn an_interrupted_engine_resumes_from_a_whole_generation() {
    let raised = AtomicBool::new(true);
    let rules = ["B34/S34", "B34/S34:T90,90", "R2,C0,M1,S7..12,B7..9,NM:T90,90"];
    for (start, kind) in cases(rules.map(|rule| soup(rule, 90, 90))) {
        let mut engine = options(kind).start(&start).unwrap();
        let mut calls = 0;
        while engine.generation() < 100 {
            engine.advance(100 - engine.generation(), Stop::on(&raised)).unwrap();
            calls += 1;
        }
        assert!(calls > 1, "{kind} ignores interruption");
        assert_eq!(
            engine.snapshot(),
            advanced(options(baseline_for(&start)), &start, 100).snapshot()
        );
    }
}

#[test]
fn a_glider_halts_at_the_coordinate_limit() {
    let glider = drawn(GLIDER).translated(limits::COORDINATE - 30, 0);
    let rules = ["Life", "LifeSuper", "R1,C0,M0,S2..3,B3..3,NM"];
    for (start, kind) in cases(rules.map(|rule| pattern(rule, glider.clone()))) {
        let mut engine = options(kind).start(&start).unwrap();
        assert_eq!(engine.advance(1000, Stop::NEVER), Err(Halt::Coordinates), "{kind}");
        assert_eq!(engine.population(), 5, "{kind}");
        assert_eq!(engine.bounds().unwrap().right, Rect::WORLD.right, "{kind}");
    }
}
