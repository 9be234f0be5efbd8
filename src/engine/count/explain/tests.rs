use proptest::prelude::*;

use super::*;
use crate::model::cells::Cells;
use crate::pattern::Pattern;
use crate::testing::*;

fn explained(start: &Pattern, region: Rect) -> Option<Explanation> {
    let setting =
        Setting { rule: &start.rule, topology: start.topology, generation: start.generation };
    Explanation::new(region, setting, |window| window.add_cells(&start.cells))
}

fn grid(suffix: &str) -> Topology {
    pattern(&format!("B3/S23{suffix}"), Cells::empty()).topology
}

fn any_world() -> impl Strategy<Value = (Rule, Topology)> {
    let near = prop_oneof![any_rule(), any_marked_rule(), any_table_rule()];
    prop_oneof![
        3 => (near, "(|:P16,14|:T16,14|:T16\\+3,14|:K16\\*,14|:C16,14|:S14)"),
        1 => (any_larger_rule(), "(|:P16,14|:T16,14)"),
    ]
    .prop_map(|(rule, suffix)| (rule, grid(&suffix)))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_part_of_a_world_is_foretold_as_the_reference_steps_it(
        (rule, topology) in any_world(), seed: u64, generation in 0..2_u64, left in -12..4_i64,
    ) {
        let cells = random_cells(Rect { left: -7, top: -7, right: 6, bottom: 6 }, &rule, seed);
        let now = map_of(&cells);
        let next = naive_step(&now, &rule, topology, generation);
        let start = Pattern { rule: rule.clone(), topology, generation, cells, ..pattern("Life", Cells::empty()) };
        let region = Rect { left, top: -9, right: left + 9, bottom: 9 };
        let explanation = explained(&start, region).unwrap();
        let state_in = |map: &CellMap, cell: Point| map.get(&cell).copied().unwrap_or(DEAD);
        for cell in CellArray::new(region).places() {
            let outlook = explanation.of_cell(cell);
            prop_assert_eq!(outlook.is_some(), topology.extent().contains(cell));
            let Some(outlook) = outlook else { continue };
            prop_assert_eq!(outlook.next_state, state_in(&next, cell), "{:?}", cell);
            if let Some(count) = outlook.neighbours {
                let around = neighbours_of(cell, &rule, topology);
                let live = around.iter().filter(|&&other| is_alive(&rule, state_in(&now, other)));
                prop_assert_eq!(count as usize, live.count());
            }
        }
    }
}

#[test]
fn a_blinker_has_the_counts_and_the_fates_of_the_textbook() {
    let region = Rect { left: -2, top: -2, right: 4, bottom: 2 };
    let explanation = explained(&pattern("Life", drawn("***")), region).unwrap();
    let counts: String =
        explanation.notable_cells().map(|(_, cell)| cell.neighbours.unwrap().to_string()).collect();
    assert_eq!(counts, ["12321", "11211", "12321"].concat());
    let fate = |x, y| explanation.of_cell(Point::new(x, y)).unwrap().fate;
    assert_eq!(
        [fate(1, -1), fate(1, 0), fate(0, 0), fate(0, 1)],
        [Fate::Born, Fate::Survives, Fate::Dies, Fate::StaysDead]
    );
}

#[test]
fn where_a_count_does_not_decide_there_is_the_fate_alone() {
    for rule in ["B3/S2-i34q", "WireWorld"] {
        let explanation = explained(&pattern(rule, drawn("***")), Rect::at(Point::ORIGIN)).unwrap();
        assert_eq!(explanation.counts, None);
        assert_eq!(explanation.of_cell(Point::ORIGIN).unwrap().neighbours, None);
    }
}

#[test]
fn the_edge_of_the_coordinates_is_a_wall() {
    let corner = Point::new(Rect::WORLD.right, Rect::WORLD.bottom);
    let start = pattern("Life", Cells::from_points([corner]));
    let explanation = explained(&start, Rect::at(corner).grown(2)).unwrap();
    assert_eq!(explanation.notable_cells().count(), 4);
}
