use std::sync::atomic::AtomicBool;
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::analysis::census::{Effort, census};
use crate::analysis::cost::Stepping;
use crate::analysis::cycle::{Anatomy, Cycle};
use crate::analysis::fixtures::{after, block_field, bundled, cells_at, life, options, soup};
use crate::analysis::metered_world::MeteredWorld;
use crate::analysis::repeat::{Repeat, RepeatSearch, first_of_cycle};
use crate::analysis::{Verdict, verdict};
use crate::clock::Clock;
use crate::engine::EngineKind;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::testing::{pattern, seeded};

const GLIDER: &str = "bo$2bo$3o!";

fn outcome_within(pattern: &Pattern, generations: u64) -> Outcome {
    let limit = SearchLimit::of_generations(generations);
    outcome(pattern, options(), limit, &mut Catalogue::default(), Stop::NEVER).unwrap()
}

fn headline(pattern: &Pattern) -> String {
    outcome_within(pattern, 10_000).headline()
}

fn cycle_of(pattern: &Pattern) -> Cycle {
    match outcome_within(pattern, 2000).behaviour {
        Behaviour::Repeats(cycle) => cycle,
        other => panic!("{other:?}"),
    }
}

#[test]
fn methuselahs_stabilise_at_their_known_generations() {
    assert_eq!(
        headline(&bundled("r-pentomino")),
        "stabilises at generation 1103, leaving 8 blocks, 6 gliders, 4 beehives, 4 blinkers, a \
         boat, a loaf and a ship"
    );
    assert!(headline(&bundled("acorn")).starts_with("stabilises at generation 5206, leaving 41"));
    assert_eq!(headline(&life("3o$bo!")), "stabilises at generation 9, leaving 4 blinkers");
    assert_eq!(headline(&bundled("diehard")), "dies out at generation 130");
    assert_eq!(headline(&bundled("hex-diehard")), "dies out at generation 99");
}

#[test]
fn what_is_stable_from_the_start_is_described_as_it_is() {
    assert_eq!(headline(&bundled("block")), "a still life, known as a block");
    assert_eq!(headline(&life("2ob2o$2ob2o!")), "a still life, made of 2 blocks");
    assert_eq!(
        headline(&life("2o$2o9$bo$2bo$3o!")),
        "stable from the start, made of a block and a glider"
    );
    assert_eq!(headline(&bundled("brain-ship")), "a spaceship of speed c and period 1");
    let whole = outcome_within(&life("2ob2o$2ob2o!"), 0).whole.unwrap();
    assert_eq!((whole.apgcode.as_str(), whole.name), ("xs8_rr", None));
}

#[test]
fn a_late_collision_is_waited_for_or_else_admitted() {
    let late = life("bo$2bo$3o1998$2003b2o$2003b2o!");
    assert_eq!(outcome_within(&late, 10_000).ash.unwrap().stabilises_at, 8174);
    let cut_short = outcome_within(&late, 5000);
    assert!(cut_short.is_unknown());
    assert!(cut_short.headline().contains("5,000 generations"));
}

#[test]
fn a_search_is_bounded_by_its_work_and_can_be_stopped() {
    let search = |work, stop| {
        let limit = SearchLimit { work, ..SearchLimit::DEFAULT };
        outcome(&bundled("acorn"), options(), limit, &mut Catalogue::default(), stop).unwrap()
    };
    assert!(search(10_000, Stop::NEVER).is_unknown());
    assert!(!search(SearchLimit::SHORT.work, Stop::NEVER).is_unknown());
    assert!(search(UNLIMITED, Stop::on(&AtomicBool::new(true))).is_unknown());
}

/// A clock that races makes `auto` change engines, as a busy machine does.
#[test]
fn an_answer_depends_on_neither_the_clock_nor_the_engine_nor_earlier_patterns() {
    let limit = SearchLimit { work: 200_000, ..SearchLimit::DEFAULT };
    let names = ["lidka", "puffer-train", "gosper-gun", "xor-gate", "pulsar"];
    let mut patterns = names.map(bundled).to_vec();
    patterns.extend([soup("Life", 100, 1), soup("Life:T90,70", 60, 2), soup("Life:T0,40", 40, 3)]);
    let used_catalogue = &mut Catalogue::default();
    for pattern in &patterns {
        let answer = |options, catalogue: &mut Catalogue| {
            format!("{:?}", outcome(pattern, options, limit, catalogue, Stop::NEVER).unwrap())
        };
        let wanted = answer(options(), &mut Catalogue::default());
        for (kind, micros) in [(EngineKind::Auto, 1), (EngineKind::Set, 10_000)] {
            let clock = Clock::ticking(Duration::from_micros(micros));
            assert_eq!(answer(EngineOptions { kind, clock, ..options() }, used_catalogue), wanted);
        }
    }
}

/// A pulsar looks unchanged after 60 generations, as a beacon does, but only the beacon sleeps.
#[test]
fn a_leap_pays_for_the_oscillators_that_it_passes_over() {
    let pulsars = bundled("pulsar").cells;
    let cost_of_a_leap = |cells: &Cells| {
        let row =
            (0..50).fold(Cells::empty(), |row, at| row.overlaid(&cells.translated(64 * at, 0)));
        let tube = pattern("Life:T0,64", row);
        let mut world = MeteredWorld::new(&tube, options(), Stepping::Leaps).unwrap();
        let budget = &mut Budget::unlimited();
        world.advance(60, budget).unwrap();
        world.advance(60, budget).unwrap();
        world.costs().of_generations(1000)
    };
    assert!(cost_of_a_leap(&pulsars) > 10 * cost_of_a_leap(&bundled("beacon").cells));
}

#[test]
fn a_large_still_life_is_proven_however_little_work_there_is() {
    let limit = SearchLimit { work: 0, ..SearchLimit::DEFAULT };
    let found =
        outcome(&block_field(120, 4), options(), limit, &mut Catalogue::default(), Stop::NEVER);
    assert_eq!(found.unwrap().headline(), "a still life, made of 14,400 blocks");
}

#[test]
fn with_too_little_memory_the_answer_is_shorter_and_says_so() {
    let within = |pattern: &Pattern, memory| {
        let options = EngineOptions { memory, ..options() };
        outcome(pattern, options, SearchLimit::DEFAULT, &mut Catalogue::default(), Stop::NEVER)
            .unwrap()
    };
    let uncounted = within(&block_field(120, 4), 4 << 20);
    assert_eq!((uncounted.headline().as_str(), uncounted.lacked_memory), ("a still life", true));
    assert!(uncounted.facts().iter().any(|(_, value)| value.contains("--memory")));
    for rule in ["Life", "345/2/4"] {
        let unsearched = within(&soup(rule, 1000, 1), 1 << 20);
        assert!(unsearched.is_unknown(), "{rule}");
        assert_eq!(unsearched.headline(), "too large to be searched within --memory", "{rule}");
    }
    assert!(!within(&bundled("r-pentomino"), 4 << 20).lacked_memory);
}

#[test]
fn an_oscillator_has_a_rotor_a_stator_and_a_mod() {
    let cases = [
        ("blinker", 4, 1, 1),
        ("beacon", 2, 6, 2),
        ("clock", 8, 2, 1),
        ("pulsar", 64, 24, 3),
        ("pentadecathlon", 80, 0, 15),
        ("tumbler", 50, 0, 7),
    ];
    for (name, rotor, stator, modulus) in cases {
        let cycle = cycle_of(&bundled(name));
        let wanted = (Some(Anatomy { rotor, stator }), Some(modulus));
        assert_eq!((cycle.anatomy, cycle.modulus), wanted, "{name}");
    }
    let others = ["block", "glider", "lwss", "loafer"].map(|name| cycle_of(&bundled(name)));
    assert_eq!(others.map(|cycle| cycle.anatomy), [None; 4]);
    assert_eq!(others.map(|cycle| cycle.modulus), [None, Some(2), Some(2), Some(7)]);
    let across_a_seam = pattern("Life:T20,10", cells_at("2o17bo!", -10, 0));
    assert_eq!(cycle_of(&across_a_seam).modulus, Some(1));
}

#[test]
fn the_facts_leave_out_what_the_headline_says() {
    let labels = |pattern: &Pattern| -> Vec<_> {
        outcome_within(pattern, 2000).facts().into_iter().map(|(label, _)| label).collect()
    };
    assert_eq!(labels(&bundled("glider")), ["direction", "mod", "heat", "apgcode"]);
    assert_eq!(labels(&bundled("block")), ["apgcode"]);
    assert_eq!(labels(&bundled("gosper-gun")), ["each period"]);
    assert_eq!(labels(&life("3o$bo!"))[..3], ["kind", "period", "mod"]);
    for name in ["diehard", "r-pentomino", "acorn"] {
        assert!(labels(&bundled(name)).is_empty(), "{name}");
    }
}

#[test]
fn growth_that_is_not_proven_has_a_trend() {
    let maze = outcome_within(&soup("Maze", 20, 1), 600);
    assert_eq!(maze.headline(), "has grown about as t² up to generation 600");
    // Two engines that fly apart are more than the proof covers.
    let puffer = bundled("blinker-puffer").cells;
    let opposite = puffer.mapped(|cell| Point::new(-cell.x, 1000 - cell.y));
    let apart = outcome_within(&pattern("Life", puffer.overlaid(&opposite)), 3000);
    assert_eq!(apart.headline(), "has grown about as t up to generation 3000");
}

#[test]
fn chaos_and_replicators_and_what_is_proven_have_no_trend() {
    for name in ["lidka", "rabbits", "acorn", "replicator", "gosper-gun"] {
        for generations in [500, 900, 1700, 3000] {
            assert_eq!(outcome_within(&bundled(name), generations).trend, None, "{name}");
        }
    }
    assert_eq!(outcome_within(&soup("Maze:T900,900", 20, 1), 600).trend, None);
}

#[test]
fn guns_puffers_and_rakes_are_proven() {
    let cases = [
        ("gosper-gun", "a gun of period 30 that makes gliders"),
        ("simkin-gun", "a gun of period 120 that makes gliders"),
        ("space-rake", "a rake of period 20 that makes gliders"),
        ("backrake", "a rake of period 8 that makes gliders"),
        ("blinker-puffer", "a puffer of period 8 that makes blinkers"),
        ("pufferfish", "a puffer of period 12 that makes blocks"),
    ];
    for (name, wanted) in cases {
        assert_eq!(outcome_within(&bundled(name), 600).headline(), wanted);
    }
    assert_eq!(outcome_within(&bundled("new-gun"), 600).period(), Some(46));
}

/// In some phases, David Bell's second blinker puffer seems to have half its period.
#[test]
fn a_puffer_is_proven_from_any_phase() {
    let puffer = life(
        "13b3o$12b5o$11b2ob3o$12b2o3$9bobo$2bo5bo2bo$b5o3bobo$2o3b2ob2o$bo7bo$2b2o2bo2bo$10bo$\
         2b2o2bo2bo$bo7bo$2o3b2ob2o$b5o3bobo$2bo5bo2bo$9bobo3$12b2o$11b2ob3o$12b5o$13b3o!",
    );
    for phase in 0..8 {
        assert_eq!(outcome_within(&after(&puffer, phase), 256).period(), Some(8), "{phase}");
    }
}

#[test]
fn growth_is_not_claimed_while_something_lies_in_its_way() {
    let beside = |name: &str, x, y| {
        let cells = bundled(name).cells.overlaid(&cells_at("2o$2o!", x, y));
        outcome_within(&pattern("Life", cells), 1100)
    };
    assert!(beside("gosper-gun", 100_014, 100_000).is_unknown());
    assert_eq!(beside("gosper-gun", 100_114, 100_000).period(), Some(30));

    let engine = outcome_within(&bundled("blinker-puffer"), 1100).growth.unwrap().motion;
    let Point { x, y } = engine.displacement;
    assert!(beside("blinker-puffer", 10_000 * x + 3, 10_000 * y + 3).is_unknown());
    assert!(beside("blinker-puffer", -10_000 * x, -10_000 * y).growth.is_some());

    // Two guns whose streams cross far away, and two that fire side by side.
    let gun = bundled("gosper-gun").cells;
    let facing = gun.mapped(|cell| Point::new(100_000 - cell.x, cell.y));
    assert!(outcome_within(&pattern("Life", gun.overlaid(&facing)), 1100).is_unknown());
    let parallel = pattern("Life", gun.overlaid(&gun.translated(100, 0)));
    assert_eq!(outcome_within(&parallel, 1100).growth.unwrap().makes[0].count, 2);
}

#[test]
fn a_cycle_is_measured_on_its_own_grid() {
    let pre_block = cycle_of(&life("2o$o!"));
    assert_eq!((pre_block.settles_at, pre_block.motion.period), (1, 1));
    let ship = cycle_of(&bundled("lwss"));
    assert_eq!((ship.heat, ship.least_population, ship.greatest_population), (11.0, 9, 12));

    let on_torus = pattern("Life:T13,7", cells_at(GLIDER, 0, 0));
    let journey = cycle_of(&on_torus).motion;
    assert_eq!((journey.period, journey.kind()), (4 * 13 * 7, "oscillator"));
    assert_eq!(outcome_within(&on_torus, 2000).summary(), "leaves a glider");
    let walled = pattern("Life:P30,30", cells_at(GLIDER, 0, 0));
    assert_eq!(outcome_within(&walled, 2000).summary(), "leaves a block");
    let in_a_tube = pattern("Life:T0,20", cells_at(GLIDER, 0, 0));
    assert_eq!(cycle_of(&in_a_tube).motion.displacement, Point::new(20, 0));
}

#[test]
fn a_history_rule_goes_by_its_live_cells() {
    let history = |rle: &str| {
        pattern("LifeHistory", cells_at(&format!("x = 0, y = 0, rule = LifeHistory\n{rle}"), 0, 0))
    };
    let marked_glider = outcome_within(&history("BC$2.A3D$3A!"), 100);
    assert_eq!(marked_glider.whole.unwrap().name, Some("glider"));
    // A boundary cell kills what comes beside it, so here the glider is no spaceship.
    let stopped = outcome_within(&history(".A$2.A$3A8$11.F!"), 500).behaviour;
    assert!(matches!(stopped.kind(), "dies" | "still life" | "oscillator"), "{stopped:?}");
}

#[test]
fn the_verdict_is_on_the_present_generation() {
    let verdict_at = |start: &Pattern, generation| {
        verdict(&after(start, generation), options(), &mut Catalogue::default(), Stop::NEVER)
    };
    let period_at = |start: &Pattern, generation| match verdict_at(start, generation) {
        Verdict::Repeats(motion) => Some(motion.period),
        _ => None,
    };
    assert_eq!(verdict_at(&bundled("diehard"), 130), Verdict::Died);
    assert_eq!(verdict_at(&bundled("r-pentomino"), 1102), Verdict::Unknown);
    assert_eq!(verdict_at(&bundled("r-pentomino"), 1103), Verdict::Stabilised);
    assert_eq!(verdict_at(&bundled("gosper-gun"), 300), Verdict::Unknown);
    assert_eq!([8, 9].map(|generation| period_at(&life("3o$bo!"), generation)), [None, Some(2)]);
    assert_eq!(period_at(&bundled("twin-bees-shuttle"), 7), Some(46));
    assert_eq!(period_at(&bundled("brain-ship"), 0), Some(1));
    assert_eq!(period_at(&pattern("Life:T78,22", cells_at(GLIDER, 0, 0)), 0), Some(3432));
}

proptest! {
    #![proptest_config(seeded(16))]

    /// The search by census and the plain search for a repeat are independent.
    #[test]
    fn both_searches_agree_on_a_cycle(
        rule in "(Life|B36/S23|B2/S34H|B3/S12345|B01245/S0125)(:P16,14|:T14,14|:K16\\*,12|:S14)",
        seed: u64,
    ) {
        let start = soup(&rule, 8, seed);
        let budget = &mut Budget::unlimited();
        let mut plain = RepeatSearch::new(&start, options()).unwrap();
        let wanted = match (0..3000).find_map(|_| plain.step(budget).unwrap()) {
            None => return Ok(()),
            Some(Repeat::Empty(at)) => Behaviour::Dies { at },
            Some(Repeat::FromStart(motion) | Repeat::Later(motion)) => {
                let first = first_of_cycle(&start, options(), motion.period, budget).unwrap();
                Behaviour::Repeats(Cycle::measure(&first, motion, options(), budget).unwrap())
            }
        };
        prop_assert_eq!(outcome_within(&start, 3000).behaviour, wanted);
    }

    /// From the generation that is named, and from none before, the population goes round.
    #[test]
    fn the_population_repeats_once_a_soup_has_stabilised(seed: u64) {
        let start = soup("Life", 12, seed);
        let Some(ash) = outcome_within(&start, 8000).ash else { return Ok(()) };
        let first = after(&start, ash.stabilises_at);
        let period: u64 = 4 * 15 * 46;
        prop_assert_eq!(after(&first, period).cells.population(), first.cells.population());
        if ash.stabilises_at > 0 {
            let before = after(&start, ash.stabilises_at - 1);
            let catalogue = &mut Catalogue::default();
            let census = census(&before, catalogue, Effort::QUICK, 1 << 30, Stop::NEVER).unwrap();
            prop_assert!(!census.is_stabilised);
        }
    }
}
