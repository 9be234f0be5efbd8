//! Draws the viewer's state, and changes none of it. One file to a panel.

mod ascii;
mod cells;
mod dots;
mod frame;
mod graph;
mod help;
mod info;
mod panel;
mod picker;
mod prompt;
mod walls;

use ratatui::Frame;

use super::Glyphs;
use super::app::{App, Layout, viewport};
use super::dialog::Dialog;
use cells::Canvas;

pub fn draw(app: &App, frame: &mut Frame) -> Layout {
    let (screen, palette) = (frame.area(), &app.palette);
    let inside = viewport(screen.as_size());
    let buffer = frame.buffer_mut();
    buffer.set_style(screen, palette.base);
    frame::draw(app, screen, buffer);
    let (projection, grid) = (app.projection(), app.status.topology);
    Canvas { projection, glow: &app.glow, palette, grid, editor: app.editor.as_ref() }
        .draw(inside, buffer);
    walls::draw(&projection, grid, palette.faint, inside, buffer);
    if app.shows_graph {
        graph::draw(app, inside, buffer);
    }
    let mut layout = Layout::default();
    match &app.dialog {
        None => {}
        Some(Dialog::Help) => layout.most_scroll = help::draw(app, inside, buffer),
        Some(Dialog::Info(info)) => layout.most_scroll = info::draw(app, info, inside, buffer),
        Some(Dialog::Problem(text)) => {
            layout.most_scroll = prompt::draw_problem(app, text, inside, buffer)
        }
        Some(Dialog::Confirm(question)) => prompt::draw_question(app, question, inside, buffer),
        Some(Dialog::Prompt(prompt)) => prompt::draw(app, prompt, inside, buffer),
        Some(Dialog::Picker(picker)) => {
            layout.list = Some(picker::draw(app, picker, inside, buffer))
        }
    }
    if app.glyphs == Glyphs::Ascii {
        ascii::convert(buffer);
    }
    layout
}
