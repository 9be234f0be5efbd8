//! What is written reads back, or is refused.

use proptest::prelude::*;

use super::{GLIDER, document};
use crate::clock::Clock;
use crate::engine::{EngineKind, EngineOptions, Isa, World};
use crate::format::{Format, count_patterns};
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::topology::Topology;
use crate::pattern::placement::{PlacementOptions, place};
use crate::pattern::{About, Pattern};
use crate::rule::Rule;
use crate::stop::Stop;
use crate::testing::{
    any_larger_rule, any_marked_rule, any_rule, any_table_rule, drawn, pattern, random_cells,
    seeded,
};

fn written(format: Format, pattern: &Pattern) -> Vec<u8> {
    let mut bytes = Vec::new();
    format.write(pattern, &mut bytes).unwrap();
    bytes
}

#[test]
fn a_refusal_names_all_that_would_be_lost() {
    let brain = pattern("/2/3:T8,8", document("x=2,y=1,rule=/2/3\nAB!").cells);
    let refusal = Format::Plaintext.loss(&brain).unwrap().to_string();
    assert!(
        ["/2/3", "torus", "states", ".rle"].iter().all(|word| refusal.contains(word)),
        "{refusal}"
    );
    assert!(Format::Rle.loss(&brain).is_none());
    assert!(Format::Life106.loss(&pattern("Life", drawn(GLIDER))).is_none());
}

#[test]
fn plaintext_keeps_its_words_and_one_rule_however_often_it_is_saved() {
    let mut glider = pattern("B36/S23", drawn(GLIDER));
    glider.about = About::named("Glider");
    glider.about.add_author("Richard Guy");
    glider.about.add_comment("Name: not this");
    assert!(Format::Plaintext.loss(&glider).is_none());
    let text = written(Format::Plaintext, &glider);
    assert!(
        text.starts_with(
            b"!Name: Glider\n!Rule: B36/S23\n!Author: Richard Guy\n! Name: not this\n"
        )
    );
    let reopened = place(document(&text), PlacementOptions::default()).unwrap().pattern;
    assert_eq!(written(Format::Plaintext, &reopened), text);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn what_is_written_reads_back(
        rule in prop_oneof![any_rule(), any_table_rule(), any_marked_rule(), any_larger_rule()],
        (x, y) in prop_oneof![(-99_i64..99, -99_i64..99), (-1_i64 << 61..1 << 61, -1_i64 << 61..1 << 61)],
        (width, height) in (1_u64..150, 1_u64..40),
        generation in 0_u64..1 << 62,
        seed: u64,
    ) {
        let cells = random_cells(Rect::new(Point::new(x, y), Size::new(width, height)), &rule, seed);
        let mut about = About::named("A name");
        about.add_author("An author");
        for comment in ["Name: not this", "", "  x = 1 [/code] ```", "@RULE Not"] {
            about.add_comment(comment);
        }
        let pattern = Pattern { cells, rule: rule.clone(), topology: Topology::PLANE, generation, about };
        let reread = |format| document(written(format, &pattern));
        for whole in [Format::Rle, Format::Macrocell].map(reread) {
            prop_assert_eq!((&whole.cells, whole.rule), (&pattern.cells, Some(rule.clone())));
            prop_assert_eq!((whole.generation, &whole.about), (generation, &pattern.about));
        }
        let alive = pattern.two_state_cells();
        prop_assert_eq!(&reread(Format::Life106).cells, &alive);
        prop_assert_eq!(reread(Format::Plaintext).cells.centred(), alive.centred());
    }

    #[test]
    fn a_save_has_the_same_future_or_is_refused(
        rule in prop_oneof![Just(Rule::life()), any_rule(), any_table_rule(), any_marked_rule(), any_larger_rule()],
        suffix in prop::sample::select(&["", "", "", "", ":P60,50", ":T60,50", ":K60*,50"][..]),
        remark in prop::sample::select(&["Rule: B2/S", "B36/S23", "rules = see my post", "wrap: true", "Prose."][..]),
        generation in 0_u64..4,
        seed: u64,
    ) {
        let cells = random_cells(Rect::new(Point::new(-3, 2), Size::new(9, 7)), &rule, seed);
        let mut about = About::named("A name");
        about.add_comment(remark);
        let topology = pattern(&format!("Life{suffix}"), Cells::empty()).topology;
        let pattern = Pattern { cells, rule, topology, generation, about };
        let future = |pattern: &Pattern| {
            let options = EngineOptions { kind: EngineKind::Auto, memory: 1 << 26, isa: Isa::best(), clock: Clock::System };
            let mut world = World::new(pattern, options).ok()?;
            world.advance_to(pattern.generation + 3, Stop::NEVER).ok()?;
            Some(world.pattern().cells.centred())
        };
        prop_assume!(future(&pattern).is_some());
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106] {
            if format.loss(&pattern).is_some() {
                continue;
            }
            let bytes = written(format, &pattern);
            prop_assert_eq!(count_patterns(&bytes[..], Stop::NEVER), 1);
            let reopened = place(document(bytes), PlacementOptions::default()).unwrap().pattern;
            prop_assert_eq!((&reopened.rule, reopened.topology), (&pattern.rule, topology));
            prop_assert_eq!(future(&reopened), future(&pattern), "{:?}", format);
        }
    }
}
