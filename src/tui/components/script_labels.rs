//! The labels and captions of a pattern's LifeViewer script.

use ratatui::text::Span;

use crate::model::area::Area;
use crate::model::geometry::Rect;
use crate::pattern::script::Script;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::Action;
use crate::tui::view::{Canvas, CaptionPlace, Label, Overlay};

/// More than a screen has room for.
const MAX_LABELS: usize = 300;
/// The zoom of LifeViewer's that a row of text to a cell counts as.
const ZOOM_OF_A_ROW: f64 = 8.0;

#[derive(Default)]
pub struct ScriptLabels {
    is_hidden: bool,
}

impl ScriptLabels {
    /// Its words make way for whoever needs to see every cell.
    fn shown_script<'a>(&self, context: &'a Context) -> Option<&'a Script> {
        let presentation = &context.presentation;
        let needs_room = context.is_editing || presentation.is_explaining || presentation.is_bare;
        context.status().about.script().filter(|_| !self.is_hidden && !needs_room)
    }
}

impl Component for ScriptLabels {
    fn handle(&mut self, event: &Event, _: &mut Context) -> Handled {
        if !event.is(Action::Labels) {
            return Handled::No;
        }
        self.is_hidden = !self.is_hidden;
        Handled::Yes
    }

    fn annotate(&self, context: &Context, overlay: &mut Overlay) {
        let picture = &context.frame().picture;
        let (Some(script), Some(view)) =
            (self.shown_script(context), picture.projection.cells_in_view())
        else {
            return;
        };
        let labels =
            script.labels_at(context.elapsed(), ZOOM_OF_A_ROW * picture.camera.zoom().rows);
        for (cell, text) in labels.filter(|&(cell, _)| view.contains(cell)).take(MAX_LABELS) {
            let object = Area::around(context.lattice(), Rect::at(cell));
            overlay.script_labels.push(Label {
                object,
                text: text.into(),
                style: context.styles().accent,
            });
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let context = canvas.context;
        if let Some(caption) =
            self.shown_script(context).and_then(|script| script.caption_at(context.elapsed()))
        {
            canvas.draw_caption(
                vec![Span::styled(&caption.text, context.styles().accent)],
                CaptionPlace::TopCentre,
            );
        }
    }
}
