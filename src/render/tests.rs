use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect};
use crate::model::lattice::Lattice;
use crate::model::topology::Topology;
use crate::rule::Rule;
use crate::testing::{drawn, pattern, seeded};
use crate::theme::THEMES;

const PIXELS: Medium = Medium::Pixels { character_width: 9, character_height: 17 };
const TEXT: Medium = Medium::Text(Glyphs::Mixed);
const FRAME: Duration = Duration::from_millis(16);

fn plane(lattice: Lattice, bounds: Rect) -> Scene {
    let area = Some(Area::around(lattice, bounds));
    Scene { grid: Topology::PLANE, cells: area, action: area }
}

fn surface(medium: Medium, columns: u16, rows: u16) -> Surface {
    Surface { medium, columns, rows }
}

fn bitmap_of(cells: &Cells, rule: &Rule, projection: &Projection, ages: Option<&Ages>) -> Bitmap {
    let table = ShadeTable::new(rule);
    let mut window = projection.window();
    window.add_cells(cells);
    let shades = Shades::new(&window, &table, Rect::WORLD, ages);
    rasterise(projection, &shades, &table, GridLines::Light)
}

fn lit(bitmap: &Bitmap) -> Vec<(usize, usize)> {
    let dots = (0..bitmap.height).flat_map(|y| (0..bitmap.width).map(move |x| (x, y)));
    dots.filter(|&(x, y)| bitmap.get(x, y).has_cells()).collect()
}

fn any_view() -> impl Strategy<Value = (Surface, Lattice)> {
    let glyphs = [Glyphs::Mixed, Glyphs::Ascii, Glyphs::Blocks, Glyphs::Braille, Glyphs::Octants];
    let media = [&glyphs.map(Medium::Text)[..], &[PIXELS]].concat();
    let lattices = prop::sample::select(vec![Lattice::Square, Lattice::Hex]);
    (prop::sample::select(media), 16..90_u16, 8..26_u16, lattices)
        .prop_map(|(medium, columns, rows, lattice)| (surface(medium, columns, rows), lattice))
}

fn any_point() -> impl Strategy<Value = Point> {
    (any::<i64>(), any::<i64>(), 3..62_u32)
        .prop_map(|(x, y, shift)| Point::new(x >> shift, y >> shift))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_fitted_view_shows_every_corner((surface, lattice) in any_view(), a in any_point(), b in any_point()) {
        let camera = Camera::new(surface, lattice, plane(lattice, Rect::at(a).union(Rect::at(b))));
        for corner in [a, b, Point::new(a.x, b.y), Point::new(b.x, a.y)] {
            let cells = Cells::from_points([corner]);
            let bitmap = bitmap_of(&cells, &Rule::life(), &camera.projection(), None);
            prop_assert!(!lit(&bitmap).is_empty(), "{corner:?} at {:?}", camera.zoom());
        }
    }

    #[test]
    fn at_every_zoom_a_revealed_cell_is_drawn_where_it_is_said_to_be(
        (surface, lattice) in any_view(), cell in any_point(), zooms in -1..9_i32,
    ) {
        let mut camera = Camera::new(surface, lattice, plane(lattice, Rect::at(Point::ORIGIN)));
        for _ in 0..zooms.abs() {
            camera.adjust(if zooms < 0 { Move::ZoomIn(None) } else { Move::ZoomOut(None) });
        }
        camera.adjust(Move::Reveal(cell));
        let projection = camera.final_projection();
        let dots = lit(&bitmap_of(&Cells::from_points([cell]), &Rule::life(), &projection, None));
        // A hexagon's tips reach past its row.
        let said = projection.dots_of(cell).grown(1 + projection.block_height as i64 / 5);
        prop_assert!(!dots.is_empty());
        for (x, y) in dots {
            prop_assert!((said.left..said.right).contains(&(x as i64)));
            prop_assert!((said.top..said.bottom).contains(&(y as i64)));
        }
    }
}

#[test]
fn the_board_fills_80_by_24_and_gets_square_cells_where_they_fit() {
    let scene = Scene { grid: Topology::BOARD, cells: None, action: None };
    let camera = |columns, rows| Camera::new(surface(TEXT, columns, rows), Lattice::Square, scene);
    let projection = camera(78, 22).projection();
    assert_eq!(projection.cell_under(0, 0), Point::new(-39, -11));
    assert_eq!(projection.cell_under(77, 21), Point::new(38, 10));
    assert_eq!(camera(118, 38).zoom(), Zoom::NARROW);
    assert_eq!(camera(198, 58).zoom(), Zoom { columns: 2.0, rows: 1.0 });
}

#[test]
fn on_the_plane_cells_are_square_and_a_large_pattern_fills_the_view() {
    for side in [3, 10, 21, 40, 700, 3000, 1 << 40] {
        let bounds = Rect { left: 0, top: 0, right: side - 1, bottom: side - 1 };
        for medium in [TEXT, PIXELS] {
            let scene = plane(Lattice::Square, bounds);
            let camera = Camera::new(surface(medium, 78, 22), Lattice::Square, scene);
            let projection = camera.projection();
            assert!((projection.block_width - projection.block_height).abs() < 1e-6);
            let rows = side as f64 * camera.zoom().rows;
            assert!(rows <= 22.0 && rows >= if side < 700 { 5.0 } else { 20.0 }, "{side}: {rows}");
        }
    }
}

#[test]
fn hexagons_touch_and_are_all_of_one_size() {
    let bounds = Rect { left: -200, top: -200, right: 200, bottom: 200 };
    let all = (-200..=200).flat_map(|y| (-200..=200).map(move |x| Point::new(x, y)));
    let surface = Surface::image(200, 200);
    let at_size = |pixels: f64| {
        let view = Viewpoint::centred_on(bounds.into(), surface.zoom(Lattice::Hex, pixels));
        Projection::new(surface, Lattice::Hex, view)
    };
    let rule = Rule::default_for(Lattice::Hex);
    assert_eq!(lit(&bitmap_of(&Cells::from_points(all), &rule, &at_size(5.0), None)).len(), 40_000);
    for cell in [Point::ORIGIN, Point::new(1, 1), Point::new(-1, 0)] {
        let dots = lit(&bitmap_of(&Cells::from_points([cell]), &rule, &at_size(41.0), None));
        // A regular hexagon that is 40 across its sides.
        assert!((dots.len() as f64 / (40.0 * 40.0 * 0.866) - 1.0).abs() < 0.03);
        assert!(dots.iter().all(|&(x, y)| at_size(41.0).cell_under(x as i32, y as i32) == cell));
    }
}

#[test]
fn zooming_keeps_the_place_under_the_pointer_throughout_its_glide() {
    let scene = plane(Lattice::Square, Rect { left: 0, top: 0, right: 99_999, bottom: 99_999 });
    let mut camera = Camera::new(surface(PIXELS, 78, 22), Lattice::Square, scene);
    let first = camera.projection().cell_under(60, 5);
    let reach = 3 << camera.projection().shift;
    for _ in 0..9 {
        camera.adjust(Move::ZoomIn(Some((60, 5))));
    }
    let mut frames = 0;
    while camera.is_gliding() {
        camera.glide(FRAME);
        let under = camera.projection().cell_under(60, 5);
        assert!((under.x - first.x).abs() <= reach && (under.y - first.y).abs() <= reach);
        frames += 1;
    }
    assert!((5..60).contains(&frames) && camera.projection().shift == 0 && !camera.is_following());
}

#[test]
fn following_never_turns_back_on_a_wobbling_ship_and_zooms_with_growth() {
    let ship = |step: i64| {
        let bounds = Rect { left: step - step % 3 * 2, top: step % 2, right: step + 6, bottom: 4 };
        plane(Lattice::Square, bounds)
    };
    for medium in [TEXT, PIXELS] {
        let mut camera = Camera::new(surface(medium, 78, 22), Lattice::Square, ship(0));
        let zoom = camera.zoom();
        let mut corners = Vec::new();
        for step in 0..500 {
            camera.track(ship(step));
            camera.glide(FRAME);
            let projection = camera.projection();
            assert!(projection.cell_under(0, 0).x <= step - 2);
            assert!(projection.cell_under(77, 0).x >= step + 6);
            corners.push(projection.cell_under(0, 0));
        }
        assert!(corners[10..].is_sorted() && corners[10].y == corners[499].y);
        assert_eq!(camera.zoom(), zoom);
        camera.track(plane(Lattice::Square, Rect { left: 0, top: 0, right: 900, bottom: 900 }));
        assert!(camera.zoom().rows * 900.0 < 22.0);
        for _ in 0..100 {
            camera.track(ship(0));
        }
        assert_eq!(camera.zoom(), zoom);
    }
}

#[test]
fn ages_are_kept_for_cells_that_were_out_of_view() {
    let block = drawn("** **");
    let mut ages = Ages::default();
    ages.update(&Cells::empty(), None);
    for _ in 0..3 {
        ages.update(&block.translated(500, 0), Some(1));
    }
    let cells = block.translated(500, 0).overlaid(&block);
    ages.update(&cells, Some(1));
    let scene = plane(Lattice::Square, cells.bounds().unwrap());
    let camera = Camera::new(surface(PIXELS, 78, 22), Lattice::Square, scene);
    let bitmap = bitmap_of(&cells, &Rule::life(), &camera.projection(), Some(&ages));
    for (x, y) in lit(&bitmap) {
        assert_eq!(bitmap.get(x, y), Shade::alive(if x < 100 { 0 } else { 3 }));
    }
}

#[test]
fn far_out_brightness_shows_density_and_states_keep_their_colours() {
    let square = |left: i64, stride: usize| {
        let row = move |y| (left..left + 512).step_by(stride).map(move |x| Point::new(x, y));
        Cells::from_points((1..=512).step_by(stride).flat_map(row))
    };
    let start = pattern("/2/3", square(0, 2).overlaid(&square(512, 8)));
    let mut builder = crate::model::cells::Builder::new(2);
    square(1024, 2).for_each_cell(|cell, _| builder.set(cell, 2));
    let cells = start.cells.overlaid(&builder.finish());
    let scene = plane(Lattice::Square, cells.bounds().unwrap());
    for medium in [TEXT, PIXELS] {
        let projection = Camera::new(surface(medium, 20, 8), Lattice::Square, scene).projection();
        let bitmap = bitmap_of(&cells, &start.rule, &projection, None);
        let palette = Palette::new(&THEMES[0], &ShadeTable::new(&start.rule), Colouring::Age);
        let [dense, sparse, dying] = [256, 768, 1280].map(|x| {
            let dots = projection.dots_of(Point::new(x, 256));
            palette.colour(bitmap.get(dots.left as usize, dots.top as usize))
        });
        assert!(dense.lightness() > 2.0 * sparse.lightness());
        assert_eq!(dying, THEMES[0].dying[0]);
    }
}

#[test]
fn every_state_of_the_largest_rule_has_a_shade_of_cells() {
    let table = ShadeTable::new(&pattern("/2/256", Cells::empty()).rule);
    let shades: BTreeSet<u8> = (2..=255).map(|state| table.of_cell(state).unwrap().0).collect();
    assert_eq!(shades.len(), 24);
    assert!(
        shades.iter().all(|&shade| matches!(table.meaning(Shade(shade)), Meaning::Cells { .. }))
    );
}

#[test]
fn the_states_of_well_known_rules_can_be_told_apart_in_every_theme() {
    for theme in &THEMES {
        for name in ["LifeHistory", "Star Wars", "Brian's Brain", "WireWorld"] {
            let rule = pattern(name, Cells::empty()).rule;
            let table = ShadeTable::new(&rule);
            let palette = Palette::new(theme, &table, Colouring::Age);
            let mut colours = vec![(0, theme.background)];
            for state in 1..rule.states() as u8 {
                let ages = [0, Shade::USUAL_AGE, Shade::AGES].map(Shade::alive);
                let shades = table.of_cell(state).map_or(ages, |shade| [shade; 3]);
                colours.extend(shades.map(|shade| (state, palette.colour(shade))));
            }
            for &(state, colour) in &colours {
                for &(other, other_colour) in colours.iter().filter(|(other, _)| *other != state) {
                    let distance = colour.distance(other_colour);
                    assert!(
                        distance > 55.0,
                        "{state} and {other} of {name} in {}: {distance}",
                        theme.name
                    );
                }
            }
        }
    }
}
