use super::*;
use crate::pattern::About;

fn script(text: &str) -> Script {
    Script::parse(text.into(), Point::new(10, 10))
}

fn labels(script: &Script, elapsed: u64, zoom: f64) -> Vec<(Point, &str)> {
    script.labels_at(elapsed, zoom).collect()
}

#[test]
fn scripts_leave_the_comments_and_give_their_commands() {
    let mut about = About::default();
    about.add_comment("A gun. [[ GPS 2.5 \"STOP 1\" ]]");
    about.add_prose("[[ STEP 8 STOP 5 STOP OFF");
    about.add_comment("LOOP 7 LOOP 90 LOOP x ]]");
    about.add_prose("[[0, 1]] stays");
    about.add_comment(
        "[[ COLOR LABEL Red LABEL 1.6 -2 4 FIXED \"a\\n\\\"b\\\"\" POI STEP 3 ]] So do",
    );
    about.add_comment("[[ these");
    let script = script(&about.take_scripts().unwrap());
    assert_eq!(
        about.comments().collect::<Vec<_>>(),
        ["A gun.", "[[0, 1]] stays", "So do", "[[ these"]
    );
    assert_eq!(about.without_prose().comments().count(), 3);
    assert_eq!((script.steps_per_second, script.step), (Some(2.5), Some(8)));
    assert_eq!((script.stop_after, script.loop_after), (None, Some(90)));
    assert_eq!(labels(&script, 0, 8.0), [(Point::new(12, 8), "a \"b\"")]);
    assert_eq!(about.take_scripts(), None);
}

#[test]
fn a_label_has_its_generations_its_track_and_its_zoom() {
    let script = script(
        r#"LABELT 100 200 9 LABELTRACK 1/4 -0.5 LABEL 0 0 8 "ship" LABELT ALL LABELTRACK FIXED LABEL 1 1 -4 "far""#,
    );
    assert_eq!(labels(&script, 140, 8.0), [(Point::new(20, -10), "ship")]);
    let counts = [(99, 8.0), (200, 32.0), (201, 8.0), (100, 33.0), (100, 1.9)];
    assert_eq!(counts.map(|(elapsed, zoom)| labels(&script, elapsed, zoom).len()), [0, 1, 0, 0, 0]);
    assert_eq!(labels(&script, 999, 0.25), [(Point::new(11, 11), "far")]);
}

#[test]
fn a_caption_shows_from_the_waypoint_before_its_own() {
    let script = script(r#"TITLE "no" "start" T 9 ZOOM 4 "ninth" T 15 T 20 "last" POI "nor this""#);
    let shown = [0, 1, 9, 10, 16, 20, 21]
        .map(|elapsed| script.caption_at(elapsed).map_or("", |caption| &caption.text));
    assert_eq!(shown, ["start", "ninth", "ninth", "", "last", "last", ""]);
    assert_eq!(script.captions.len(), 3);
}

#[test]
fn saved_labels_stay_at_their_cells_when_the_corner_has_moved() {
    let text = "[[ THEME 4 LABEL 18 4.5 4 \"bees\" ]]\n";
    let mut script = script(text);
    script.translate(Point::new(-15, -15));
    assert_eq!(labels(&script, 0, 8.0)[0].0, Point::new(13, 0));
    assert_eq!(script.text_from(Point::new(-5, -5)), text);
    assert_eq!(script.text_from(Point::new(-7, 0)), text.replace("18 4.5", "20 -0.5"));
}
