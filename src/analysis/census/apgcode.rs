//! The canonical apgcode of an object: of all its phases and orientations, the one whose code is
//! shortest, and then first in the alphabet. `format/apgcode.rs` describes the code itself.

use crate::analysis::budget::{Budget, Exhausted};
use crate::analysis::cell_list::CellList;
use crate::analysis::orbit::Orbit;
use crate::analysis::symmetry::Orientation;
use crate::model::geometry::Point;

const STRIP_HEIGHT: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// The most empty columns that one `y` and its digit stand for.
const LONGEST_GAP: usize = 39;
/// Past either limit an object is *oversized*, and its code gives only its size or period.
const MAX_SIDE: u64 = 4096;
const MAX_ORBIT_CELLS: usize = 1 << 20;
/// A cell as it lies, turned, sorted into strips, and in the best form so far.
const ENCODING_BYTES: usize = 80;

/// An object in the phase and orientation that its code describes.
pub struct CanonicalForm {
    pub apgcode: String,
    pub cells: CellList,
    pub displacement: Point,
}

/// Only every `stride`-th phase from `first` is tried, since a code stands for an even generation
/// in a rule whose tables alternate.
pub fn canonical_form(
    orbit: &Orbit,
    orientations: &[Orientation],
    first: usize,
    stride: usize,
    budget: &mut Budget,
) -> Result<CanonicalForm, Exhausted> {
    budget.check_room(orbit.phases[0].bytes())?;
    let prefix = match (orbit.moves(), orbit.period()) {
        (true, period) => format!("q{period}"),
        (false, 1) => format!("s{}", orbit.phases[0].len()),
        (false, period) => format!("p{period}"),
    };
    let mut best = CanonicalForm {
        apgcode: format!("ov_{prefix}"),
        cells: orbit.phases[0].anchored(),
        displacement: orbit.displacement,
    };
    if is_oversized(orbit) {
        return Ok(best);
    }
    let mut best_strips: Option<String> = None;
    for phase in orbit.phases.iter().skip(first).step_by(stride) {
        budget.check_room(phase.len() * ENCODING_BYTES)?;
        let phase = phase.anchored();
        for orientation in orientations {
            budget.poll(phase.len())?;
            let cells: Vec<_> = phase.cells().iter().map(|&cell| orientation.apply(cell)).collect();
            let strips = encode(&cells);
            let is_better = |best: &String| (strips.len(), &strips) < (best.len(), best);
            if best_strips.as_ref().is_none_or(is_better) {
                best.apgcode = format!("x{prefix}_{strips}");
                best.cells = CellList::new(cells);
                best.displacement = orientation.apply(orbit.displacement);
                best_strips = Some(strips);
            }
        }
    }
    Ok(best)
}

fn is_oversized(orbit: &Orbit) -> bool {
    let mut sizes = orbit.phases.iter().filter_map(CellList::bounds).map(|bounds| bounds.size());
    orbit.size() > MAX_ORBIT_CELLS || sizes.any(|size| size.width.max(size.height) > MAX_SIDE)
}

fn encode(cells: &[Point]) -> String {
    let left = cells.iter().map(|cell| cell.x).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.y).min().unwrap_or(0);
    let place = |cell: &Point| {
        let row = cell.y - top;
        (row / STRIP_HEIGHT, cell.x - left, row % STRIP_HEIGHT)
    };
    let mut places: Vec<_> = cells.iter().map(place).collect();
    places.sort_unstable();

    let mut code = String::new();
    let mut pen_strip = 0;
    let mut pen_column = 0;
    for in_column in places.chunk_by(|a, b| a.0 == b.0 && a.1 == b.1) {
        let (strip, column, _) = in_column[0];
        while pen_strip < strip {
            code.push('z');
            pen_strip += 1;
            pen_column = 0;
        }
        push_gap(&mut code, (column - pen_column) as usize);
        let bits: usize = in_column.iter().map(|&(_, _, row)| 1 << row).sum();
        code.push(DIGITS[bits].into());
        pen_column = column + 1;
    }
    code
}

fn push_gap(code: &mut String, mut columns: usize) {
    while columns > 0 {
        let gap = columns.min(LONGEST_GAP);
        match gap {
            1 => code.push('0'),
            2 => code.push('w'),
            3 => code.push('x'),
            _ => code.extend(['y', DIGITS[gap - 4].into()]),
        }
        columns -= gap;
    }
}
