//! The labels of a pattern's LifeViewer script.

use crate::model::area::Area;
use crate::model::geometry::Rect;
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::view::{Label, Overlay};

/// More than a screen has room for.
const MAX_LABELS: usize = 300;

pub struct ScriptLabels;

impl Component for ScriptLabels {
    /// They make way for whoever needs to see every cell.
    fn annotate(&self, context: &Context, overlay: &mut Overlay) {
        let presentation = &context.presentation;
        if context.is_editing || presentation.is_explaining || presentation.is_bare {
            return;
        }
        let Some(script) = context.status().about.script() else { return };
        let Some(view) = context.frame().picture.projection.cells_in_view() else { return };
        for label in
            script.labels.iter().filter(|label| view.contains(label.position)).take(MAX_LABELS)
        {
            overlay.script_labels.push(Label {
                object: Area::around(context.lattice(), Rect::at(label.position)),
                text: label.text.clone(),
                style: context.styles().accent,
            });
        }
    }
}
