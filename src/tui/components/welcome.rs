//! On the first screen, any rows that the board leaves free above and below it say what it is.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::rule::Rule;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::view::Canvas;

const TITLE: &str = "Conway's Game of Life";
const RULE: &str = "A cell survives with 2 or 3 neighbours, and is born with 3.";

pub struct Welcome;

fn is_shown(context: &Context) -> bool {
    let camera = &context.frame().picture.camera;
    let status = context.status();
    context.first_screen == Some(status.timeline.id)
        && camera.shows_the_board()
        && !context.presentation.is_bare
        && !context.is_editing
        && status.rule == Rule::life()
}

/// In the middle of a row of the picture, if it has that row and is wide enough.
fn draw_centred(canvas: &mut Canvas, line: Line, row: i64) {
    let picture = canvas.panes.picture;
    let width = line.width() as u16;
    if (0..picture.height.into()).contains(&row) && width <= picture.width {
        let place =
            Rect::new(picture.x + (picture.width - width) / 2, picture.y + row as u16, width, 1);
        canvas.draw_over_picture(line, place);
    }
}

impl Component for Welcome {
    fn draw(&mut self, canvas: &mut Canvas) {
        let context = canvas.context;
        if !is_shown(context) {
            return;
        }
        let styles = context.styles();
        let projection = &context.frame().picture.projection;
        let dots = projection.dots_of_area(context.status().topology.extent().into());
        let board = projection.characters_of(dots.grown(1));
        draw_centred(canvas, Span::styled(TITLE, styles.plain).bold().into(), board.top - 2);
        draw_centred(canvas, Line::styled(RULE, styles.plain), board.bottom + 1);
        if context.frame().picture.explanation.is_none() {
            draw_centred(
                canvas,
                context.presentation.inks.age_legend().style(styles.faint),
                board.bottom + 3,
            );
        }
    }
}
