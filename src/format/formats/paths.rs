//! Hex paths: each line walks from the origin and flips the tile that it ends on.

use hashbrown::HashSet;

use crate::format::entries::Entries;
use crate::format::error::{Fault, Parsed};
use crate::format::lines::{self, MAX_TITLE_LINES, is_comment, lines};
use crate::format::reading::Reading;
use crate::format::table::notes;
use crate::model::cells::Cells;
use crate::model::geometry::Point;
use crate::model::lattice::{HEX_STEPS, Lattice};
use crate::model::text::strip_prefix_ignoring_case;
use crate::rule::Rule;

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

fn is_compass_letter(c: char) -> bool {
    "nsewNSEW".contains(c)
}

pub fn is_walk(line: &str) -> bool {
    line.contains(['e', 'w', 'E', 'W'])
        && line.chars().all(|c| is_compass_letter(c) || SEPARATORS.contains(&c))
}

/// The tile on which a line's steps end.
fn walk(line: &str) -> Parsed<'_, Point> {
    let mut tile = Point::ORIGIN;
    let mut rest = line.trim_start_matches(SEPARATORS);
    while !rest.is_empty() {
        let is_next = |(name, _): &&(&str, Point)| strip_prefix_ignoring_case(rest, name).is_some();
        let Some((name, step)) = HEX_STEPS.iter().find(is_next) else {
            return Err(Fault::unexpected(rest, "a hex step (e, w, ne, nw, se or sw)"));
        };
        tile = tile.offset(step.x, step.y);
        rest = rest[name.len()..].trim_start_matches(SEPARATORS);
    }
    Ok(tile)
}

pub fn find<'a>(entries: &mut Entries<'a>, text: &'a str) -> Parsed<'a, ()> {
    let Some(body) = lines::from_first_data(text, is_walk, is_compass_letter) else {
        return Ok(());
    };
    // A title such as `new` is a walk too.
    if lines::content(body)
        .take(MAX_TITLE_LINES)
        .any(|line| !is_walk(line) && notes::could_be_cells(line))
    {
        return Ok(());
    }
    entries.add(|reading| {
        notes::read_title(reading, lines::before(text, body), body)?;
        read(reading, body)
    })
}

fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    reading.implied_rule = Some(Rule::default_for(Lattice::Hex).into());
    let mut live = HashSet::new();
    for line in lines(body).filter(|line| !line.trim_matches(SEPARATORS).is_empty()) {
        reading.options.stop.check()?;
        match walk(lines::without_remark(line)) {
            Ok(tile) => {
                if !live.remove(&tile) {
                    live.insert(tile);
                }
            }
            Err(_) if is_comment(line) => reading.comment(line)?,
            Err(fault) => {
                reading.end_at(body, line, is_compass_letter, fault)?;
                break;
            }
        }
    }
    let mut sink = reading.sink();
    for tile in live {
        sink.cell(tile, body)?;
    }
    sink.finish()
}
