//! Every engine, on every instruction set of the machine, gives the naive reference's cells.

use proptest::prelude::*;

use super::{ACORN, advanced, kinds_for, options, soup};
use crate::engine::interface::Engine;
use crate::engine::{EngineKind, EngineOptions, Isa};
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::topology::Topology;
use crate::model::window::Window;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::stop::Stop;
use crate::testing::{
    CellMap, any_larger_rule, any_marked_rule, any_rule, any_table_rule, cells_of, drawn, map_of,
    naive_step, pattern, random_cells, random_table, seeded,
};

fn all_options_for(start: &Pattern) -> Vec<EngineOptions> {
    let mut all = Vec::new();
    for kind in kinds_for(start) {
        if matches!(kind, EngineKind::Auto | EngineKind::Count | EngineKind::Set) {
            all.push(options(kind));
        } else {
            all.extend(
                Isa::available().into_iter().map(|isa| EngineOptions { isa, ..options(kind) }),
            );
        }
    }
    all
}

fn assert_engine_holds(engine: &mut dyn Engine, wanted: &CellMap, rule: &Rule, case: &str) {
    let cells = cells_of(wanted, rule.planes());
    assert_eq!(engine.snapshot(), cells, "{case}");

    let is_counted = |state: u8| !rule.has_marks() || state % 2 == 1;
    let counted = || wanted.iter().filter(|&(_, &state)| is_counted(state));
    assert_eq!(engine.population(), counted().count() as u128, "{case}");
    assert_eq!(
        engine.bounds(),
        counted().map(|(&cell, _)| Rect::at(cell)).reduce(Rect::union),
        "{case}"
    );

    let centre = cells.bounds().map_or(Point::ORIGIN, Rect::centre);
    for shift in [0, 2, 6] {
        let mut painted =
            Window::new(Window::pixel_of(centre, shift).offset(-9, -9), 20, 20, shift);
        let mut reference = painted.clone();
        engine.paint(&mut painted);
        reference.add_cells(&cells);
        assert_eq!(painted.pixels(), reference.pixels(), "{case}");
    }
}

/// Through steps of some lengths.
fn assert_engines_follow_the_reference(start: &Pattern, steps: &[u64]) {
    let started = |options: EngineOptions| (options, options.start(start).unwrap());
    let mut engines: Vec<_> = all_options_for(start).into_iter().map(started).collect();
    let mut wanted = map_of(&start.cells);
    let mut generation = start.generation;
    for &step in steps {
        for _ in 0..step {
            wanted = naive_step(&wanted, &start.rule, start.topology, generation);
            generation += 1;
        }
        for (options, engine) in &mut engines {
            let rule = start.rule_string();
            let case = format!("{} {} {rule} at {generation}", options.kind, options.isa.name());
            engine.advance(step, Stop::NEVER).unwrap();
            assert_eq!(engine.generation(), generation, "{case}");
            assert_engine_holds(engine.as_mut(), &wanted, &start.rule, &case);
        }
    }
}

fn random_pattern(rule: Rule, topology: Topology, rect: Rect, seed: u64) -> Pattern {
    let cells = random_cells(rect, &rule, seed);
    Pattern { cells, rule, topology, ..pattern("Life", Cells::empty()) }
}

/// Random cells all over a grid, or for a few cells along an infinite side.
fn filled_grid(rule: Rule, topology: Topology, seed: u64) -> Pattern {
    let size = topology.size_or(Size::new(12, 12));
    random_pattern(rule, topology, Rect::new(size.centred_corner(), size), seed)
}

fn any_rule_of_range_one() -> impl Strategy<Value = Rule> {
    prop_oneof![4 => any_rule(), 2 => any_table_rule(), 1 => any_marked_rule()]
}

fn any_corner() -> impl Strategy<Value = Point> {
    let far = -1_i64 << 61..1 << 61;
    prop_oneof![3 => (-70_i64..40, -70_i64..40), 1 => (far.clone(), far)]
        .prop_map(|(x, y)| Point::new(x, y))
}

/// Sides about the seams of words, strips and tiles, and the smallest.
fn any_side() -> impl Strategy<Value = u64> {
    prop_oneof![2 => 1_u64..8, 1 => 46_u64..50, 1 => 60_u64..66, 1 => 110_u64..114, 1 => 124_u64..126]
}

/// Grids of the first so many of these shapes.
fn any_grid(shapes: usize) -> impl Strategy<Value = Topology> {
    (any_side(), any_side(), 0..shapes).prop_map(|(w, h, shape)| {
        let h = if w > 40 && h > 40 { h % 20 + 1 } else { h };
        let suffixes = [
            format!("P{w},{h}"),
            format!("T{w},{h}"),
            format!("T0,{h}"),
            format!("T{w},0"),
            format!("P0,{h}"),
            format!("T{w}+3,{h}"),
            format!("T{w},{h}-2"),
            format!("K{w}*,{h}"),
            format!("K{w},{h}*+1"),
            format!("C{w},{h}"),
            format!("S{}", h.min(30)),
        ];
        suffixes[shape].parse().unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn engines_agree_on_the_plane(
        rule in any_rule_of_range_one(),
        corner in any_corner(),
        steps in prop::collection::vec(prop_oneof![1_u64..4, 4_u64..20], 1..4),
        generation in 0_u64..2,
        seed: u64,
    ) {
        let start = random_pattern(rule, Topology::PLANE, Rect::new(corner, Size::new(24, 17)), seed);
        assert_engines_follow_the_reference(&Pattern { generation, ..start }, &steps);
    }

    #[test]
    fn engines_agree_on_grids_with_edges(rule in any_rule_of_range_one(), grid in any_grid(11), seed: u64) {
        assert_engines_follow_the_reference(&filled_grid(rule, grid, seed), &[1, 9]);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn larger_than_life_is_right_on_the_plane(rule in any_larger_rule(), corner in any_corner(), seed: u64) {
        let start = random_pattern(rule, Topology::PLANE, Rect::new(corner, Size::new(24, 17)), seed);
        assert_engines_follow_the_reference(&start, &[1, 2]);
    }

    #[test]
    fn larger_than_life_is_right_on_grids_with_edges(rule in any_larger_rule(), grid in any_grid(5), seed: u64) {
        assert_engines_follow_the_reference(&filled_grid(rule, grid, seed), &[1, 2]);
    }

    /// Long enough for tiles to sleep, wake, be swept, change their stride and meet the edges.
    #[test]
    fn sleeping_tiles_miss_nothing(
        rule in "(B3/S23|B36/S23|B3/S2-i34q|B2/S34H|B013568/S01|23/3/3|LifeHistory|LifeSuper|WireWorld)",
        grid in "(|:T150,130|:P150,97|:K130\\*\\+1,110|:S120|:T0,100)",
        steps in prop::collection::vec(prop_oneof![1_u64..5, 1_u64..150], 6),
        seed: u64,
    ) {
        let mut start = pattern(&format!("{rule}{grid}"), Cells::empty());
        start.cells = random_cells(Rect::new(Point::new(-20, -20), Size::new(30, 30)), &start.rule, seed);
        let other = if start.topology.finite_size().is_some() { EngineKind::Bits } else { EngineKind::Set };
        let mut tiles = options(EngineKind::Tiles).start(&start).unwrap();
        let mut other = options(other).start(&start).unwrap();
        for step in steps {
            tiles.advance(step, Stop::NEVER).unwrap();
            other.advance(step, Stop::NEVER).unwrap();
            prop_assert_eq!(tiles.snapshot(), other.snapshot());
            prop_assert_eq!(tiles.population(), other.population());
        }
    }
}

#[test]
fn a_table_too_large_for_a_circuit_carries_whole_states_over_twisted_edges() {
    let rule = random_table(256, "Moore", "rotate4", 1);
    assert_engines_follow_the_reference(&filled_grid(rule, "K20*,9".parse().unwrap(), 1), &[1, 6]);
}

#[test]
fn rules_on_either_side_of_the_high_sums_are_right() {
    for rule in ["B345/S01234", "B36/S23", "B3/S235"] {
        assert_engines_follow_the_reference(&soup(rule, 20, 20), &[1, 4]);
    }
}

#[test]
fn rules_that_count_but_for_a_few_blocks_are_right() {
    for rule in ["B3/S2-i34q", "B2-a/S12", "B3-k6i/S237e", "B02ce3/S1c8", "B2-a/S34i/C4"] {
        assert_engines_follow_the_reference(&soup(rule, 20, 45), &[1, 6]);
    }
}

/// The small memory makes the memo start afresh again and again.
#[test]
fn remembered_segments_are_those_that_the_kernel_would_give() {
    for rule in ["B3/S2-i34q", "B0123-c478/S0123467-e8", "B2-a/S34i/C4", "WireWorld"] {
        for (grid, memory) in [(":T150,130", 1 << 30), (":P150,97", 1 << 22)] {
            let start = soup(&format!("{rule}{grid}"), 60, 60);
            let mut tiles =
                EngineOptions { memory, ..options(EngineKind::Tiles) }.start(&start).unwrap();
            let mut bits = options(EngineKind::Bits).start(&start).unwrap();
            for step in [200, 1, 1, 1, 1, 1, 2, 2, 2, 101] {
                tiles.advance(step, Stop::NEVER).unwrap();
                bits.advance(step, Stop::NEVER).unwrap();
                assert_eq!(tiles.snapshot(), bits.snapshot(), "{}", start.rule_string());
            }
        }
    }
}

#[test]
fn a_square_neighbourhood_is_right_at_each_range_that_slides_and_the_next() {
    for range in 1..=8 {
        let half = (2 * range + 1) * (2 * range + 1) / 2;
        let least = half * 3 / 4;
        let rule = format!("R{range},C0,M1,S{least}..{half},B{}..{half},NM", least + 1);
        assert_engines_follow_the_reference(&soup(&rule, 40, 20), &[1]);
    }
}

#[test]
fn larger_than_life_has_no_seam_between_its_squares() {
    for shape in ["M", "N", "C"] {
        let rule = format!("R3,C3,M1,S7..14,B8..12,N{shape}:T259,12");
        assert_engines_follow_the_reference(&soup(&rule, 259, 12), &[2]);
        assert_engines_follow_the_reference(
            &soup(&rule.replace("259,12", "12,259"), 12, 259),
            &[2],
        );
    }
}

/// A single step is one pass, and is checked against the reference elsewhere.
#[test]
fn larger_than_life_gives_the_same_cells_in_long_passes() {
    let rules = ["R2,C0,M1,S7..14,B6..9,NM", "R2,C3,M0,S3..7,B3..5,NN", "R2,C0,M0,S3..9,B0..3,NC"];
    for rule in rules {
        for grid in ["", ":T300,140", ":P300,140", ":P330,170", ":T0,140"] {
            if rule.contains("B0") && matches!(grid, "" | ":T0,140") {
                continue;
            }
            let start = soup(&format!("{rule}{grid}"), 300, 140);
            let mut in_single_steps = options(EngineKind::Larger).start(&start).unwrap();
            for _ in 0..23 {
                in_single_steps.advance(1, Stop::NEVER).unwrap();
            }
            let at_once = advanced(options(EngineKind::Larger), &start, 23);
            assert_eq!(at_once.snapshot(), in_single_steps.snapshot(), "{rule}{grid}");
        }
    }
}

#[test]
fn larger_than_life_gives_birth_on_no_neighbours_all_over_a_finite_grid() {
    assert_engines_follow_the_reference(&soup("R2,C0,M0,S3..9,B0..3,NM:P270,8", 5, 5), &[1, 1, 1]);
}

#[test]
fn one_cell_gives_birth_to_its_whole_neighbourhood_at_a_long_range() {
    // The lattice points within 150.5 of the origin.
    let in_row =
        |y: i64| (-150..=150).filter(move |x: &i64| 4 * (x * x + y * y) < 301 * 301).count();
    let circle: usize = (-150..=150).map(in_row).sum();
    for (range, shape, area) in
        [(500, "M", 1001 * 1001), (500, "N", 2 * 500 * 501 + 1), (150, "C", circle)]
    {
        let start = pattern(&format!("R{range},C0,M1,S1..1,B1..1,N{shape}"), drawn("*"));
        assert_eq!(advanced(options(EngineKind::Auto), &start, 1).population(), area as u128);
    }
}

#[test]
fn a_full_neighbourhood_does_not_overflow_its_sums() {
    // Each is the shortest range whose count needs a wider sum. Only the middle cell survives.
    for range in [8, 128] {
        let side = 2 * range + 1;
        let area = side * side;
        let square =
            Cells::from_points((0..area).map(|index| Point::new(index % side, index / side)));
        let start = pattern(&format!("R{range},C0,M1,S{area}..{area},B{area}..{area},NM"), square);
        let engine = advanced(options(EngineKind::Auto), &start, 1);
        assert_eq!(engine.bounds(), Some(Rect::at(Point::new(range, range))));
    }
}

#[test]
fn single_steps_keep_the_population_up_to_date() {
    for rule in ["B3/S23", "345/2/4:K70*,70", "LifeHistory"] {
        assert_engines_follow_the_reference(&soup(rule, 20, 20), &[1; 12]);
    }
}

#[test]
fn a_grid_taller_than_the_kernel_column_has_no_seam() {
    for height in [502, 510, 511, 1015] {
        assert_engines_follow_the_reference(&soup(&format!("B3/S23:T5,{height}"), 5, height), &[3]);
    }
}

#[test]
fn work_shared_between_threads_gives_the_same_cells() {
    let cells_after =
        |kind, start: &Pattern, generations| advanced(options(kind), start, generations).snapshot();
    let torus = soup("B3/S2-i34q:T1500,700", 1500, 700);
    let wanted = cells_after(EngineKind::Count, &torus, 4);
    assert_eq!(cells_after(EngineKind::Bits, &torus, 4), wanted);
    assert_eq!(cells_after(EngineKind::Tiles, &torus, 4), wanted);

    let plane = soup("B36/S23", 900, 900);
    assert_eq!(
        cells_after(EngineKind::Tiles, &plane, 70),
        cells_after(EngineKind::HashLife, &plane, 70)
    );

    let as_larger =
        Pattern { rule: pattern("R1,C2,S2-3,B3,6,NM", Cells::empty()).rule, ..plane.clone() };
    assert_eq!(
        cells_after(EngineKind::Larger, &as_larger, 8),
        cells_after(EngineKind::Tiles, &plane, 8)
    );
}

#[test]
fn an_acorn_has_633_cells_at_a_billion() {
    for kind in [EngineKind::Auto, EngineKind::HashLife] {
        let mut engine = advanced(options(kind), &pattern("Life", drawn(ACORN)), 1_000_000_000);
        assert_eq!(engine.population(), 633);
    }
}

#[test]
fn hashlife_is_right_while_it_collects_garbage() {
    let ants = Pattern {
        cells: soup("Langtons-Ant", 40, 40).cells,
        ..pattern("Langtons-Ant", Cells::empty())
    };
    for start in [soup("Life", 150, 150), soup("LifeHistory", 70, 70), ants] {
        let cramped = EngineOptions { memory: 1 << 20, ..options(EngineKind::HashLife) };
        let mut hashlife = advanced(cramped, &start, 2000);
        let mut tiles = advanced(options(EngineKind::Tiles), &start, 2000);
        assert_eq!(hashlife.snapshot(), tiles.snapshot());
        assert_eq!(hashlife.population(), tiles.population());
    }
}
