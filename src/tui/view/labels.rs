//! The names beside objects, where there is room for them.

use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::overlay::Label;
use super::text::cut;
use crate::render::{Bitmap, DotRect, Projection, Shade};

const MAX_WIDTH: usize = 24;
const MAX_CENTRED_WIDTH: usize = 48;

/// The line and the place of each label that has room, clear of cells and of the others.
pub fn place(
    labels: &[Label],
    projection: &Projection,
    bitmap: &Bitmap,
    area: Rect,
) -> Vec<(Line<'static>, Rect)> {
    let view = DotRect { left: 0, top: 0, right: area.width.into(), bottom: area.height.into() };
    let characters_of =
        |label: &Label| projection.characters_of(projection.dots_of_area(label.object));
    let (across, down) = projection.raster.dots();
    let is_clear = |spot: DotRect| {
        let dots = DotRect {
            left: spot.left * across as i64,
            top: spot.top * down as i64,
            right: spot.right * across as i64,
            bottom: spot.bottom * down as i64,
        };
        spot.union(view) == view
            && !bitmap.rows_of(dots).flatten().any(|&shade| Shade(shade).has_cells())
    };
    let mut taken: Vec<DotRect> = labels.iter().map(characters_of).collect();
    let mut placed = Vec::new();
    for label in labels {
        let object = characters_of(label);
        if !object.overlaps(view) {
            continue;
        }
        let name = cut(&label.text, MAX_WIDTH);
        let is_free = |spot: &DotRect| {
            let padded = DotRect { left: spot.left - 1, right: spot.right + 1, ..*spot };
            is_clear(*spot) && !taken.iter().any(|other| other.overlaps(padded))
        };
        let Some(spot) = spots_beside(object, name.width() as i64).into_iter().find(is_free) else {
            continue;
        };
        taken.push(spot);
        let place =
            Rect::new(area.x + spot.left as u16, area.y + spot.top as u16, spot.width() as u16, 1);
        placed.push((Line::styled(name, label.style), place));
    }
    placed
}

/// The same for labels that stand on their places. One that would cover another is left out.
pub fn place_centred(
    labels: &[Label],
    projection: &Projection,
    area: Rect,
) -> Vec<(Line<'static>, Rect)> {
    let view = DotRect { left: 0, top: 0, right: area.width.into(), bottom: area.height.into() };
    let mut placed: Vec<(Line, Rect)> = Vec::new();
    for label in labels {
        let object = projection.characters_of(projection.dots_of_area(label.object));
        if !object.overlaps(view) {
            continue;
        }
        let text = cut(&label.text, MAX_CENTRED_WIDTH.min(area.width.into()));
        let width = text.width() as i64;
        let left = ((object.left + object.right - width) / 2).clamp(0, view.right - width);
        let top = ((object.top + object.bottom - 1) / 2).clamp(0, view.bottom - 1);
        let place = Rect::new(area.x + left as u16, area.y + top as u16, width as u16, 1);
        if !placed.iter().any(|(_, other)| other.intersects(place)) {
            placed.push((Line::styled(text, label.style), place));
        }
    }
    placed
}

/// Below an object, to its right, above it and to its left.
fn spots_beside(object: DotRect, width: i64) -> [DotRect; 4] {
    let centred = (object.left + object.right - width) / 2;
    let level = (object.top + object.bottom - 1) / 2;
    let corners = [
        (centred, object.bottom),
        (object.right + 1, level),
        (centred, object.top - 1),
        (object.left - 1 - width, level),
    ];
    corners.map(|(left, top)| DotRect { left, top, right: left + width, bottom: top + 1 })
}
