//! Writes Life 1.06: the coordinates of one live cell on each line. `coordinates` reads it.

use std::io::{self, Write};

use crate::model::geometry::ones;
use crate::pattern::Pattern;

/// Without comments, which the format does not have and some readers refuse.
pub fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let mut result = writeln!(out, "#Life 1.06");
    pattern.two_state_cells().tree().for_each_span_in_reading_order(&mut |start, planes| {
        for bit in ones(planes[0]) {
            if result.is_ok() {
                result = writeln!(out, "{} {}", start.x + i64::from(bit), start.y);
            }
        }
    });
    result
}
