use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;

use super::*;
use crate::analysis::fixtures::{after, block_field, bundled, cells_at, life, soup};
use crate::analysis::sets::DisjointSets;
use crate::analysis::symmetry::Orientation;
use crate::library;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};
use crate::model::lattice::Transform;
use crate::pattern::soup::Soup;
use crate::testing::{pattern, random_cells, seeded};

const EFFORT: Effort = Effort { max_period: 1024, work: 1_000_000 };
const MEMORY: usize = 1 << 30;

fn census_of(pattern: &Pattern) -> Census {
    census(pattern, &mut Catalogue::default(), EFFORT, MEMORY, Stop::NEVER).unwrap()
}

fn list_of(cells: &Cells) -> CellList {
    CellList::of(cells, &mut Budget::unlimited()).unwrap()
}

/// As `2 block, 1 glider`, with an apgcode where there is no name.
fn listed(census: &Census) -> String {
    let row =
        |Tally { kind, count }: &Tally| format!("{count} {}", kind.name.unwrap_or(&kind.apgcode));
    let mut rows: Vec<_> = census.kinds.iter().map(row).collect();
    if !census.active.is_empty() {
        rows.push(format!("{} active", census.active.len()));
    }
    rows.join(", ")
}

#[test]
fn objects_that_would_behave_the_same_apart_count_apart() {
    let cases = [
        ("2ob2o$2ob2o!", "2 block"),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", "4 blinker"),
        ("2o$o2bo$2b2o!", "1 aircraft carrier"),
        ("2o$2o$2b2o$2b2o!", "1 beacon"),
        ("2o$obo$b2o$3b2o$3bobo$4b2o!", "1 ship-tie"),
        ("2o$2o2$4o$o2bo!", "1 block on table"),
        ("bo2bo$o$o3bo$4o3$bo2bo$o$o3bo$4o!", "2 lightweight spaceship"),
        ("b2o$2o$bo30$2o$2o!", "1 block, 1 active"),
    ];
    for (rle, wanted) in cases {
        assert_eq!(listed(&census_of(&life(rle))), wanted, "{rle}");
    }
}

#[test]
fn every_name_belongs_to_one_object_with_that_canonical_code() {
    let mut catalogue = Catalogue::default();
    let mut rule = "";
    let mut named_in_life = 0;
    for line in include_str!("names.txt").lines().filter(|line| !line.starts_with('#')) {
        let (apgcode, name) = line.split_once(' ').unwrap();
        if apgcode == "rule" {
            rule = name;
            continue;
        }
        let object = pattern(rule, cells_at(apgcode, 0, 0));
        let found = census(&object, &mut catalogue, EFFORT, MEMORY, Stop::NEVER).unwrap();
        assert_eq!(listed(&found), format!("1 {name}"), "{apgcode}");
        named_in_life += usize::from(rule == "B3/S23");
    }
    assert!(named_in_life >= 150);
}

#[test]
fn every_bundled_object_has_its_name_in_each_phase_and_orientation() {
    let kinds = ["still-lifes", "oscillators", "spaceships"];
    let mut names: Vec<_> =
        library::all().filter(|each| kinds.contains(&each.kind)).map(|each| each.name).collect();
    names.extend(["hex-glider", "hex-ship", "hex-dancer", "hex-claw", "bomber", "moon", "t-ship"]);
    for name in names {
        let mut object = bundled(name);
        let lattice = object.rule.lattice();
        let wanted = listed(&census_of(&object));
        assert!(wanted.starts_with("1 ") && !wanted.contains(['_', ',']), "{name}: {wanted}");
        for transform in [Transform::Clockwise, Transform::MirrorLeftRight] {
            object = after(&object, 5);
            object.cells = object.cells.mapped(|cell| lattice.transform(transform, cell));
            let found = census_of(&object);
            assert_eq!(listed(&found), wanted, "{name}");
            assert!(found.is_stabilised, "{name}");
        }
    }
}

#[test]
fn a_rule_without_symmetry_tells_orientations_apart() {
    let symmetries = |rule: &str| {
        let stepper = ListStepper::of(&pattern(rule, Cells::empty()).rule).unwrap();
        Orientation::symmetries_of(&stepper, pattern(rule, Cells::empty()).rule.lattice()).len()
    };
    assert_eq!(["B3/S2-i34q", "B2/S34H", "B2/S013V"].map(symmetries), [8, 12, 8]);
    // Only the block whose one live cell is its top left corner gives birth.
    let one_corner = format!("MAP{}AC{}", "A".repeat(41), "A".repeat(43));
    assert_eq!(symmetries(&one_corner), 2);
}

#[test]
fn a_ship_has_not_escaped_while_anything_lies_in_its_way() {
    let with_block = |x, y| {
        let cells = cells_at("bo$2bo$3o!", 0, 0).overlaid(&cells_at("2o$2o!", x, y));
        census_of(&pattern("Life", cells))
    };
    let far = 1 << 40;
    let doomed = with_block(far + 3, far);
    assert_eq!((listed(&doomed).as_str(), doomed.is_stabilised), ("1 block, 1 glider", false));
    assert!(with_block(far + 30, far).is_stabilised);
    assert!(with_block(-far, -far).is_stabilised);
}

#[test]
fn a_glider_is_found_to_pass_a_block_just_where_it_does() {
    for lane in -12..=12 {
        let block = cells_at("2o$2o!", 20 + lane, 20);
        let start = pattern("Life", cells_at("bo$2bo$3o!", 0, 0).overlaid(&block));
        let unharmed = cells_at("bo$2bo$3o!", 50, 50).overlaid(&block);
        let passes = after(&start, 200).cells == unharmed;
        assert_eq!(census_of(&start).is_stabilised, passes, "lane {lane}");
        if passes {
            for generation in 60..100 {
                let brushing = census_of(&after(&start, generation));
                assert!(brushing.is_stabilised, "lane {lane} at {generation}");
            }
        }
    }
}

#[test]
fn objects_are_found_across_every_kind_of_seam() {
    for grid in ["T40,36", "T40+7,36", "K40*,36", "K40,36*", "C40,36", "S40"] {
        let rule = format!("Life:{grid}");
        let mut ship = pattern(&rule, cells_at("bo2bo$o$o3bo$4o!", -10, -8));
        for generation in 0..40 {
            let found = census_of(&ship);
            assert_eq!(listed(&found), "1 lightweight spaceship", "{grid} at {generation}");
            assert!(!found.is_stabilised);
            ship = after(&ship, 1);
        }
    }
    let mut wrapped = pattern("Life:T30,22", Cells::empty());
    let wrap = |cell: Point| Point::new((cell.x + 25) % 30 - 15, (cell.y + 15) % 22 - 11);
    wrapped.cells = bundled("pulsar").cells.mapped(wrap);
    let found = census_of(&wrapped);
    assert_eq!((listed(&found).as_str(), found.is_stabilised), ("1 pulsar", true));
}

#[test]
fn what_leans_on_a_wall_or_runs_round_a_torus_is_an_object() {
    let table = pattern("Life:P20,20", cells_at("4o$o2bo6$2o$2o!", 0, -10));
    assert_eq!(listed(&census_of(&table)), "1 block, 1 xs6_9f");
    let stripes = pattern("Life:T8,4", cells_at("8o2$8o!", -4, -2));
    let found = census_of(&stripes);
    assert!(found.is_stabilised && found.objects.len() == 1, "{}", listed(&found));
}

#[test]
fn an_active_region_does_not_hide_the_objects_beside_it() {
    let active = soup("Life", 64, 1).cells;
    let cells = active.overlaid(&bundled("queen-bee-shuttle").cells.translated(900, 0));
    let found = census_of(&pattern("Life", cells));
    assert!(listed(&found).contains("1 queen bee shuttle"));
    assert!(!found.active.is_empty() && !found.is_stabilised);
}

#[test]
fn a_census_says_why_it_cannot_be_taken() {
    let take =
        |pattern, stop| census(&pattern, &mut Catalogue::default(), EFFORT, MEMORY, stop).err();
    assert_eq!(take(bundled("brain-ship"), Stop::NEVER), Some(CensusError::UnsupportedRule));
    let stream = after(&bundled("gosper-gun"), 1 << 30);
    assert_eq!(take(stream, Stop::NEVER), Some(CensusError::TooLarge));
    let raised = AtomicBool::new(true);
    assert_eq!(take(soup("Life", 200, 1), Stop::on(&raised)), Some(CensusError::Stopped));
    let marked =
        pattern("LifeHistory", cells_at("x = 0, y = 0, rule = LifeHistory\nCAB$2AD!", 0, 0));
    assert_eq!(listed(&census_of(&marked)), "1 block");
}

#[test]
fn a_census_is_whole_or_refused_whatever_the_memory() {
    let ash = after(&soup("Life", 128, 1), 3000);
    let wanted = listed(&census_of(&ash));
    let within = |memory| census(&ash, &mut Catalogue::default(), EFFORT, memory, Stop::NEVER);
    assert_eq!(within(1 << 14).err(), Some(CensusError::OutOfMemory));
    assert_eq!(listed(&within(1 << 24).unwrap()), wanted);
    for memory in (15..24).map(|log| 1 << log) {
        match within(memory) {
            Ok(found) => assert_eq!(listed(&found), wanted),
            Err(error) => assert_eq!(error, CensusError::OutOfMemory),
        }
    }
}

/// Blocks a cell apart make one cluster, which is split a band at a time.
#[test]
fn a_large_cluster_is_split_into_its_objects() {
    assert_eq!(listed(&census_of(&block_field(70, 3))), "4900 block");
}

fn two_state_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        "B36?7?8?/S238?",
        "B3/S(12345|2-i34q|245)",
        "B2(45)?/S34?H",
        "B2?34?/S0?1?23?4?V",
        "B0123478/S(01234678|34678|0123467)",
        "B01245/S(0125|1)",
    ]
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_list_steps_as_an_engine_does(
        rule in prop_oneof![two_state_rule(), "MAP[A-Za-z0-9+/]{85}A"],
        grid in "(:(P12,12|T12,12|T12\\+3,12|K12\\*,12|C12,12|S12|T0,12))?",
        seed: u64,
    ) {
        let mut start = pattern(&format!("{rule}{grid}"), Cells::empty());
        let square = Rect::new(Point::new(-6, -6), Size::new(12, 12));
        start.cells = random_cells(square, &start.rule, seed);
        let stepper = grid::GridStepper::new(ListStepper::of(&start.rule).unwrap(), start.topology);
        let phases = stepper.phases(list_of(&start.cells), 6, &mut Budget::unlimited()).unwrap();
        prop_assert_eq!(&phases[5], &list_of(&after(&start, 5).cells));
    }

    #[test]
    fn clusters_are_the_chains_of_close_cells(reach in 1..13_i64, seed: u64) {
        let side = 10 * reach as u64;
        let density = 0.25 / (reach * reach) as f64;
        let square = Rect::new(Point::new(-9, -9), Size::new(side, side));
        let cells = list_of(&Soup { density, seed }.fill(square));
        let mut chains = DisjointSets::new(cells.len());
        for (a, first) in cells.cells().iter().enumerate() {
            for (b, second) in cells.cells().iter().enumerate() {
                if Rect::at(*first).grown(reach).contains(*second) {
                    chains.join(a, b);
                }
            }
        }
        let (labels, count) = chains.labels();
        let clusters = cells.clusters(reach, &mut Budget::unlimited()).unwrap();
        prop_assert_eq!(clusters.len(), count);
        for (&cell, label) in cells.cells().iter().zip(labels) {
            prop_assert!(clusters[label].contains(cell));
        }
    }

    /// Each kind repeats alone, and the same objects are there much later.
    #[test]
    fn a_stabilised_census_stays_true(rule in two_state_rule(), seed: u64, generation in 300..302_u64) {
        let ash = after(&soup(&rule, 10, seed), generation);
        prop_assume!(ash.cells.population() < 1000);
        let found = census_of(&ash);
        for Tally { kind, .. } in &found.kinds {
            let alone = pattern(&rule, kind.cells.clone());
            let Point { x, y } = kind.motion.displacement;
            prop_assert_eq!(after(&alone, kind.motion.period).cells, kind.cells.translated(x, y));
        }
        if found.is_stabilised {
            let counts = |census: &Census| -> BTreeMap<_, _> {
                census.kinds.iter().map(|each| (each.kind.apgcode.clone(), each.count)).collect()
            };
            let later = census_of(&after(&ash, 2001));
            prop_assert!(later.is_stabilised);
            prop_assert_eq!(counts(&later), counts(&found));
        }
    }
}
