use proptest::prelude::*;

use super::*;
use crate::analysis::fixtures::{after, bundled, cells_at, life, soup};
use crate::model::geometry::{Point, Size};
use crate::testing::{any_rule, pattern, random_cells, seeded};

fn focus_after(name: &str, generations: u64) -> Rect {
    focus(&after(&bundled(name), generations), None).unwrap()
}

#[test]
fn a_lone_ship_or_a_fleet_is_its_own_focus() {
    for name in ["glider", "lwss", "hwss", "schick-engine", "coe-ship", "sir-robin", "hex-glider"] {
        for generation in 100..116 {
            let ship = after(&bundled(name), generation);
            assert_eq!(focus(&ship, None), ship.cells.bounds(), "{name} at {generation}");
        }
    }
    let fleet = pattern("Life", cells_at("xq4_153", 0, 0).overlaid(&cells_at("xq4_153", 500, 90)));
    assert_eq!(focus(&fleet, None), fleet.cells.bounds());
    assert_eq!(focus(&pattern("Life", Cells::empty()), None), None);
}

#[test]
fn a_ship_counts_while_it_approaches() {
    let approaching = life("bo$2bo$3o300$310b2o$310b2o!");
    assert_eq!(focus(&approaching, None), approaching.cells.bounds());
    let passed = after(&life("bo$2bo$3o300$340b2o$340b2o!"), 2000);
    assert_eq!(focus(&passed, None), Some(Rect::new(Point::new(340, 302), Size::new(2, 2))));
}

#[test]
fn a_gun_is_framed_without_its_stream() {
    let gun = bundled("gosper-gun").cells.bounds().unwrap();
    for generation in (900..930).chain([1_000_000_000]) {
        let found = focus_after("gosper-gun", generation);
        assert_eq!([found.left, found.right], [gun.left, gun.right]);
        assert!(gun.grown(8).encloses(found), "{found:?} at {generation}");
    }
}

#[test]
fn ash_is_framed_without_the_gliders_that_have_left() {
    assert_eq!(focus_after("r-pentomino", 1200).size(), Size::new(109, 51));
    assert_eq!(focus_after("r-pentomino", 1 << 40), focus_after("r-pentomino", 1200));
    let ash = focus(&after(&soup("Life", 256, 1), 30_000), None).unwrap();
    assert!(ash.size().holds(Size::new(256, 256)) && Size::new(1000, 1000).holds(ash.size()));
}

#[test]
fn a_puffer_keeps_its_debris_and_a_rake_is_its_engine() {
    assert!(focus_after("blinker-puffer", 1000).size().width > 490);
    let long_trail = after(&bundled("blinker-puffer"), 1_000_000);
    let early = focus_after("blinker-puffer", 1000);
    let found = focus(&long_trail, Some(early)).unwrap();
    assert!(found.grown(ESCORT_DISTANCE).encloses(long_trail.cells.bounds().unwrap()));
    for name in ["space-rake", "backrake"] {
        let start = bundled(name).cells.bounds().unwrap().size();
        for generation in 300..320 {
            let size = focus_after(name, generation).size();
            assert!(Size::new(60, 60).holds(size), "{name} at {generation}: {size}");
            assert!(size.height + 4 >= start.height, "{name} at {generation}: {size}");
        }
    }
}

#[test]
fn the_previous_focus_stands_in_for_a_search_that_is_too_long() {
    let glider = cells_at("bo$2bo$3o!", 0, 0);
    let mut random = oorandom::Rand32::new(1);
    let mut cells = vec![Point::new(0, 0), Point::new(0, 1), Point::new(1, 0), Point::new(1, 1)];
    for index in 1..20_000 {
        let y = 1000 * index + i64::from(random.rand_range(0..900));
        let x = i64::from(random.rand_range(100..1 << 20));
        glider.for_each_cell(|cell, _| cells.push(cell.offset(x, y)));
    }
    let swarm = pattern("Life", Cells::from_points(cells));
    let block = Rect::new(Point::ORIGIN, Size::new(2, 2));
    assert_eq!(focus(&swarm, Some(block.grown(5))), Some(block));
    let nowhere = Rect::at(Point::new(-50, -50));
    assert_eq!(focus(&swarm, Some(nowhere)), swarm.cells.bounds());
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_focus_holds_a_cell_in_any_rule(rule in any_rule(), seed: u64, generations in 0..40_u64) {
        let cells = random_cells(Rect::new(Point::new(-5, -9), Size::new(12, 12)), &rule, seed);
        let later = after(&pattern(&rule.to_string(), cells), generations);
        match focus(&later, None) {
            Some(found) => {
                prop_assert!(!later.cells.within(found.into()).is_empty());
                prop_assert!(later.cells.bounds().unwrap().encloses(found));
            }
            None => prop_assert!(later.cells.is_empty()),
        }
    }
}
