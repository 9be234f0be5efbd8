//! A pattern without the marks of a History rule, which say nothing about what it is.

use crate::pattern::Pattern;

/// The live cells under the rule that they follow. A pattern whose marks kill cells keeps them.
pub fn live_pattern(pattern: &Pattern) -> Pattern {
    let Pattern { rule, cells, .. } = pattern;
    if !rule.has_marks() || rule.has_boundary_cells(cells) {
        return pattern.clone();
    }
    Pattern { cells: rule.live_cells(cells), rule: rule.live_rule(), ..pattern.clone() }
}
