use insta::assert_snapshot;
use ratatui::style::Color;

use super::*;

#[test]
fn first_screens() {
    assert_snapshot!("board", Driver::new("", Glyphs::Auto, 80, 24).screen());
    assert_snapshot!("hex", Driver::new("whirl", Glyphs::Auto, 60, 16).screen());
    assert_snapshot!("hex_ascii", Driver::new("whirl", Glyphs::Ascii, 60, 16).screen());
    assert_snapshot!("small", Driver::new("", Glyphs::Auto, 25, 6).screen());
}

#[test]
fn zooms() {
    let mut square = Driver::new("glider", Glyphs::Auto, 60, 14);
    let far_to_near = ["[[", "]", "]]", "]"].map(|keys| square.keys(keys).screen());
    assert_snapshot!("square_zooms", far_to_near.join("\n"));
    let mut hex = Driver::new("snowflake", Glyphs::Auto, 60, 14);
    assert_snapshot!("hex_zooms", ["]", "]"].map(|keys| hex.keys(keys).screen()).join("\n"));
}

#[test]
fn panels() {
    let mut driver = Driver::new("glider", Glyphs::Auto, 80, 24);
    assert_snapshot!("help", driver.keys("?").screen());
    assert_snapshot!("info", driver.keys("i").screen());
    assert_snapshot!("picker", driver.keys("ogosper-gun").screen());
    assert_snapshot!("graph", driver.keys("\nwwGnnnnnnnnnnnn").screen());
}

#[test]
fn ascii_is_ascii_in_every_panel_and_at_every_zoom() {
    for keys in ["?", "i", "o", "R", "s", "S", "Gnnn", "[[[[", "]]]", "w[", "e q", "g1e3\n"] {
        let screen = Driver::new("glider", Glyphs::Ascii, 80, 24).keys(keys).screen();
        assert!(screen.is_ascii(), "{keys}:\n{screen}");
    }
}

#[test]
fn no_colour_is_used_that_the_terminal_lacks() {
    for (theme, keys) in
        THEMES.iter().flat_map(|theme| ["annnGevhhk", "o"].map(|keys| (theme, keys)))
    {
        let mut driver = Driver::new("", Glyphs::Auto, 80, 24);
        driver.keys(keys);
        let mut colours = |depth| {
            driver.app.palette = Palette::new(theme, depth, Colouring::AgeAndTrails);
            driver.buffer().content.iter().flat_map(|cell| [cell.fg, cell.bg]).collect::<Vec<_>>()
        };
        assert!(colours(Depth::NoColour).iter().all(|&colour| colour == Color::Reset));
        assert!(
            !colours(Depth::Sixteen)
                .iter()
                .any(|colour| matches!(colour, Color::Rgb(..) | Color::Indexed(_)))
        );
        assert!(!colours(Depth::Indexed).iter().any(|colour| matches!(colour, Color::Rgb(..))));
    }
}

#[test]
fn the_status_says_how_a_pattern_has_ended() {
    for (name, keys, words) in [("diehard", "wwg130\n", "· died"), ("block", "", "· still")] {
        let screen = Driver::new(name, Glyphs::Auto, 80, 24).keys(keys).screen();
        assert!(screen.contains(words), "{screen}");
    }
}
