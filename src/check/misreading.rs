//! Signs that a wrong board comes from how the recording was read, and not from the program.

use anyhow::{Result, bail};

use super::board::{Board, Seam};
use super::cut;
use super::difference::Difference;
use super::trial::GridKind;
use super::verdict::{Bug, Verdict};
use crate::model::geometry::Rect;
use crate::rule::LifeLike;

/// A board differs as by chance if it has this share of the differences of two unrelated ones.
const CHANCE_SHARE: f64 = 0.75;
/// How far a wrong board is looked for in the future of the one before it.
const MAX_SKIPPED_GENERATIONS: u128 = 100;
const MAX_SKIPPED_CELLS: u128 = 1 << 27;

/// Fails if the verdict's wrong board may well be right.
pub fn check_is_certain(verdict: &Verdict) -> Result<()> {
    let Some(difference) = &verdict.difference else { return Ok(()) };
    let place = difference.place;
    let bug = verdict.explanation.map(|explanation| explanation.bug);
    if bug != Some(Bug::OtherGrid)
        && difference.generations == 1
        && let Some(generations) = generations_to(difference, verdict)
    {
        bail!(
            "line {}: board {} is what comes {generations} generations after the one before it; \
             print every generation, or a heading such as 'Generation {generations}' above each board",
            place.line,
            place.number
        );
    }
    if bug.is_none() && is_as_by_chance(difference) {
        bail!(
            "line {}: board {} is as unlike the right one as chance would make it, and no usual \
             bug explains that, so the boards may have been misread; print each in full, below a \
             heading such as 'Generation 7'",
            place.line,
            place.number
        );
    }
    Ok(())
}

/// After how many generations the wrong board would be right, on any grid.
fn generations_to(difference: &Difference, verdict: &Verdict) -> Option<u128> {
    let Difference { before, printed, .. } = difference;
    let rule = &verdict.rule;
    // Many bugs leave the board empty, or as it was.
    printed.bounds().filter(|_| printed.cropped() != before.cropped())?;
    let limit = MAX_SKIPPED_GENERATIONS.min(MAX_SKIPPED_CELLS / printed.size().area());
    let first_match = |step: &dyn Fn(&Board) -> Board, wanted: &Board| {
        let future = std::iter::successors(Some(step(before)), |board| Some(step(board)));
        (1..=limit).zip(future).find(|(_, board)| board == wanted).map(|(count, _)| count)
    };
    let seams = before.torus_seams();
    let on_plane = || first_match(&|board| cut::stepped(board, rule), &printed.cropped());
    let found = first_match(&|board| stepped_within(board, &[], rule), printed)
        .or_else(|| first_match(&|board| stepped_within(board, &seams, rule), printed))
        .or_else(|| on_plane().filter(|_| verdict.grid == GridKind::Infinite));
    found.filter(|&generations| generations > 1)
}

fn stepped_within(board: &Board, seams: &[Seam], rule: &LifeLike) -> Board {
    board.with_margin(seams).stepped(rule.written_table())
}

/// Whether the wrong board and the right one differ about as much as any two would that have as
/// many live cells in the same area.
fn is_as_by_chance(difference: &Difference) -> bool {
    let Difference { printed, right, cells, .. } = difference;
    let bounds = [printed, right].into_iter().filter_map(Board::bounds).reduce(Rect::union);
    let near = bounds.map(|bounds| bounds.grown(1));
    let area =
        printed.places().filter(|&place| near.is_some_and(|near| near.contains(place))).count()
            as f64;
    let [first, second] = [printed, right].map(|board| board.population() as f64);
    let expected = first + second - 2.0 * first * second / area;
    cells.len() as f64 >= CHANCE_SHARE * expected
}
