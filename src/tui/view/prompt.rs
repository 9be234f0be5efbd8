//! The small boxes: a line to type, a question, and an error.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::panel::{Panel, TRIM, draw_text, field_line, wrapped};
use crate::tui::app::App;
use crate::tui::dialog::{Prompt, Question, Topic};

const WIDTH: u16 = 64;

fn text_width(within: Rect) -> u16 {
    WIDTH.min(within.width).saturating_sub(TRIM)
}

/// Low in the view, where it covers least.
fn draw_low(panel: Panel, lines: Vec<Line>, within: Rect, buffer: &mut Buffer) {
    let height = (lines.len() as u16 + 2).min(within.height);
    let area = Rect { y: within.bottom() - height, height, ..within }
        .centered_horizontally(Constraint::Length(WIDTH));
    Paragraph::new(lines).render(panel.draw(area, buffer), buffer);
}

pub fn draw(app: &App, prompt: &Prompt, within: Rect, buffer: &mut Buffer) {
    let (palette, width) = (&app.palette, text_width(within));
    let (title, verb, advice) = match prompt.topic {
        Topic::Generation => {
            ("Go to generation", "go", "1000, 1e9 or 2^30; +100 and -100 count from here")
        }
        Topic::Save => {
            ("Save as", "save", "The ending decides: .rle .mc .cells .lif .png, then .gz")
        }
        Topic::Soup => {
            ("Random soup", "stir", "A density, a size if you like, and a seed that repeats it")
        }
    };
    let below = match &prompt.problem {
        Some(problem) => wrapped(problem, width, palette.accent),
        None => wrapped(advice, width, palette.faint),
    };
    let lines = [field_line(&prompt.field, width, palette)].into_iter().chain(below).collect();
    draw_low(
        Panel { title, hints: &[("ctrl-u", "clear"), ("enter", verb), ("esc", "cancel")], palette },
        lines,
        within,
        buffer,
    );
}

pub fn draw_question(app: &App, question: &Question, within: Rect, buffer: &mut Buffer) {
    let (title, text, hints): (_, _, &[_]) = match question {
        Question::Overwrite { typed, .. } => (
            "Overwrite?",
            format!("{typed} already exists."),
            &[("y", "overwrite"), ("n", "rename")],
        ),
        Question::Quit(lattice) => {
            let place = if *lattice == app.camera.lattice { "This view" } else { "The other view" };
            (
                "Quit?",
                format!("{place} has unsaved edits."),
                &[("y", "quit"), ("s", "save"), ("n", "stay")],
            )
        }
    };
    draw_low(
        Panel { title, hints, palette: &app.palette },
        wrapped(&text, text_width(within), Style::new()),
        within,
        buffer,
    );
}

pub fn draw_problem(app: &App, text: &str, within: Rect, buffer: &mut Buffer) -> usize {
    let lines = wrapped(text, text_width(within), app.palette.accent);
    draw_text("Note", lines, WIDTH, (app.scroll, &app.palette), within, buffer)
}
