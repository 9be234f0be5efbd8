//! Runs all the trials side by side, and chooses the verdict.

use anyhow::{Result, bail};

use super::board::Board;
use super::bugs::{FrozenBorder, InPlace};
use super::cut::{self, CutBoards};
use super::difference::{BoardPlace, Step};
use super::trial::{Framing, GridKind, HiddenPlane, Trial};
use super::{Bug, Explanation, Request, Verdict};
use crate::rule::{BLOCKS, LifeLike};

/// So many boards after the first wrong one are enough to confirm an explanation.
const BOARDS_AFTER_DIFFERENCE: usize = 100;

/// All that is known of a recording so far.
pub struct Checker {
    request: Request,
    last: Board,
    boards: usize,
    /// In the order of preference. Once boards differ in size, only that of cut boards is left.
    trials: Vec<Trial>,
    /// The bugs that explain every board so far.
    in_place: Vec<InPlace>,
    frozen_border: Option<FrozenBorder>,
    /// Whether the last two boards were the same.
    is_still: bool,
}

impl Checker {
    pub fn new(request: Request, first: Board) -> Result<Self> {
        let rule = request.rule;
        let mut trials = Vec::new();
        let mut in_place = Vec::new();
        for (grid, seams) in
            [(GridKind::Bounded, Vec::new()), (GridKind::Torus, first.torus_seams())]
        {
            in_place.push(InPlace::new(grid, seams.clone()));
            trials.push(Trial::new(grid, Framing::Whole(seams)));
        }
        in_place.retain(|bug| request.allows(bug.grid));
        let fills_the_plane = rule.written_table().lives(0);
        if !fills_the_plane {
            let plane = HiddenPlane::new(&first, rule)?;
            trials.push(Trial::new(GridKind::Infinite, Framing::Window(Box::new(plane))));
            trials.push(Trial::new(GridKind::Infinite, Framing::Cut(CutBoards::new(&first))));
        } else if request.grid == Some(GridKind::Infinite) {
            bail!("under {rule} empty space comes alive, so no board can show an infinite grid");
        }
        let frozen_border = Some(FrozenBorder::new(&first, &rule));
        Ok(Self {
            request,
            last: first,
            boards: 1,
            trials,
            in_place,
            frozen_border,
            is_still: false,
        })
    }

    pub fn boards(&self) -> usize {
        self.boards
    }

    fn step_to<'a>(&'a self, after: &'a Board, line: usize) -> Step<'a> {
        Step { before: &self.last, after, place: BoardPlace { number: self.boards + 1, line } }
    }

    fn cut_trial(&self) -> Option<&Trial> {
        self.trials.iter().find(|trial| matches!(trial.framing, Framing::Cut(_)))
    }

    fn has_only_cut_boards(&self) -> bool {
        self.trials.len() == 1
    }

    /// Whether a board lacks its end, if it is the last.
    pub fn may_be_cut_short(&self, board: &Board, ends_mid_row: bool) -> bool {
        let step = self.step_to(board, 0);
        let rule = &self.request.rule;
        if self.has_only_cut_boards() {
            return ends_mid_row && !cut::follows(step, rule)
                || cut::is_top_of_right_board(step, rule);
        }
        let is_cut_to_cells = || {
            self.cut_trial().is_some_and(Trial::is_plausible)
                && cut::is_evenly_framed(board)
                && cut::follows(step, rule)
        };
        is_start_of(board, &self.last) && !is_cut_to_cells()
    }

    /// `line` is where the board starts. After an error, the verdict is as it was.
    pub fn add(&mut self, board: Board, line: usize) -> Result<()> {
        if board.spans() != self.last.spans() && !self.has_only_cut_boards() {
            self.take_as_cut(&board, line)?;
        }
        let rule = &self.request.rule;
        let place = BoardPlace { number: self.boards + 1, line };
        let step = Step { before: &self.last, after: &board, place };
        for trial in &mut self.trials {
            trial.add(step, rule)?;
        }
        let is_still = board == self.last;
        if !(is_still && self.is_still) {
            self.in_place.retain(|bug| bug.explains(step, rule));
        }
        self.frozen_border.take_if(|bug| !bug.explains(step, rule));
        self.is_still = is_still;
        self.last = board;
        self.boards += 1;
        Ok(())
    }

    /// Boards that differ in size lie on the plane, unless those before them show otherwise.
    fn take_as_cut(&mut self, board: &Board, line: usize) -> Result<()> {
        let longest = self.trials.iter().map(Trial::agrees_until).max();
        let could_be_cut = self.cut_trial().map(Trial::agrees_until) == longest;
        if !could_be_cut || !self.request.allows(GridKind::Infinite) {
            let cure = if could_be_cut {
                "; if they are cut to their cells, leave out --grid"
            } else {
                ""
            };
            bail!(
                "line {line}: board {} is {}, but the one before it is {}{cure}",
                self.boards + 1,
                board.size(),
                self.last.size()
            );
        }
        self.trials.retain(|trial| matches!(trial.framing, Framing::Cut(_)));
        self.in_place.clear();
        self.frozen_border = None;
        Ok(())
    }

    fn asked_trials(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(|trial| self.request.allows(trial.grid) && trial.is_plausible())
    }

    /// The first that agrees, or else the one that agrees longest and then differs in fewest cells.
    fn best_trial(&self) -> &Trial {
        let wrong_cells = |trial: &Trial| trial.difference.as_ref().map_or(0, |it| it.cells.len());
        let rank = |trial: &&Trial| (std::cmp::Reverse(trial.agrees_until()), wrong_cells(trial));
        self.asked_trials().min_by_key(rank).unwrap_or(&self.trials[0])
    }

    pub fn has_difference(&self) -> bool {
        self.best_trial().difference.is_some()
    }

    /// Whether more boards could not change the verdict, or are not worth the wait.
    pub fn has_seen_enough(&self) -> bool {
        let Some(difference) = &self.best_trial().difference else { return false };
        // Boards that agree wherever they lie may yet turn out to differ in size.
        let is_open = self.trials.iter().any(|trial| trial.difference.is_none());
        self.boards >= difference.place.number + BOARDS_AFTER_DIFFERENCE
            || !is_open && self.explanation().is_none()
    }

    /// Of the bugs that explain every board, the one that leaves least to chance.
    fn explanation(&self) -> Option<Explanation> {
        let on = |grid, bug| Explanation { grid, bug };
        let mut plausible = self.trials.iter().filter(|trial| trial.is_plausible());
        if let Some(trial) = plausible.find(|trial| trial.difference.is_none()) {
            return Some(on(trial.grid, Bug::OtherGrid));
        }
        let other_rule = self.other_rule();
        if let Some(Explanation { bug: Bug::CountsItself(_), .. }) = other_rule {
            return other_rule;
        }
        let in_place = self.in_place.first().map(|bug| on(bug.grid, Bug::InPlace));
        let frozen = self.frozen_border.as_ref().map(|_| on(GridKind::Bounded, Bug::FrozenBorder));
        in_place.or(frozen).or(other_rule)
    }

    /// The rule that explains every board, and is nearest to the asked one.
    fn other_rule(&self) -> Option<Explanation> {
        let asked = &self.request.rule;
        let mut fitting = Vec::new();
        for trial in self.asked_trials() {
            for evidence in &trial.evidence {
                let Some(rule) = evidence.fitting_rule(asked) else { continue };
                fitting.push((rule, evidence.fits_counting_itself(asked), trial.grid));
            }
        }
        let rank = |&(rule, counts_itself, _): &(LifeLike, bool, _)| {
            (!counts_itself, distance(&rule, asked))
        };
        let (rule, counts_itself, grid) = fitting.into_iter().min_by_key(rank)?;
        let bug = if counts_itself { Bug::CountsItself(rule) } else { Bug::OtherRule(rule) };
        Some(Explanation { grid, bug })
    }

    pub fn into_verdict(mut self, warnings: Vec<String>) -> Verdict {
        let explanation = if self.has_difference() { self.explanation() } else { None };
        let best = self.best_trial();
        let index = self.trials.iter().position(|trial| std::ptr::eq(trial, best)).unwrap_or(0);
        let agreeing = self.asked_trials().filter(|trial| trial.difference.is_none());
        let mut other_grids: Vec<GridKind> = agreeing.map(|trial| trial.grid).collect();
        other_grids.dedup();
        other_grids.retain(|&grid| grid != best.grid);
        let Trial { grid, difference, .. } = self.trials.swap_remove(index);
        Verdict {
            boards: self.boards,
            rule: self.request.rule,
            grid,
            size: self.last.size(),
            other_grids,
            difference,
            explanation,
            warnings,
        }
    }
}

/// In how many blocks two rules differ.
fn distance(first: &LifeLike, second: &LifeLike) -> usize {
    let differs =
        |&block: &usize| first.written_table().lives(block) != second.written_table().lives(block);
    (0..BLOCKS).filter(differs).count()
}

/// Whether a board has the rows that another starts with, but not all of them.
fn is_start_of(part: &Board, whole: &Board) -> bool {
    let lengths = |board: &Board| -> Vec<i64> {
        board.spans().iter().map(|span| span.end - span.start).collect()
    };
    if part.spans() == whole.spans() {
        return false;
    }
    let (part, whole) = (lengths(part), lengths(whole));
    let Some((last, above)) = part.split_last() else { return false };
    part != whole
        && whole.starts_with(above)
        && whole.get(above.len()).is_some_and(|row| last <= row)
}
