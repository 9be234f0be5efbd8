//! Runs all the trials side by side, and chooses the verdict.

use anyhow::{Result, bail, ensure};

use super::board::Board;
use super::bugs::FrozenBorder;
use super::cut;
use super::difference::{BoardPlace, Step};
use super::recording::Succession;
use super::trial::{Framing, GridKind, HiddenPlane, Trial};
use super::verdict::{Bug, Explanation, Request, Verdict};
use crate::rule::{BLOCKS, LifeLike};

/// So many boards after the first wrong one are enough to confirm an explanation.
const BOARDS_AFTER_DIFFERENCE: usize = 100;

/// What a board has been found to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Follows,
    /// It is the last one again, which should have changed, and is passed over.
    Repeats,
    /// It or an earlier one is wrong in so many cells.
    Differs {
        cells: usize,
    },
}

/// The boards that have been passed over since the last one that changed.
#[derive(Clone, Copy)]
struct Repeats {
    first: BoardPlace,
    generations: u64,
    count: usize,
    /// Whether their headings count on, and so say that they are later generations.
    are_counted: bool,
}

/// All that is known of one run so far.
pub struct Checker {
    request: Request,
    last: Board,
    /// Whether a board with a live cell has been followed by another.
    has_live_step: bool,
    repeats: Option<Repeats>,
    /// Whether some generations were not printed, so that no bug can be seen at work.
    has_skipped: bool,
    /// In the order of preference. Once boards differ in size, only that of cut boards is left.
    trials: Vec<Trial>,
    /// Whether the boards differ in size, or all are evenly framed. Otherwise they are not cut to
    /// their cells, and a pattern that is in another place has been moved by mistake.
    look_cut: bool,
    /// While it explains every board.
    frozen_border: Option<FrozenBorder>,
    /// Whether the last two boards were the same.
    is_still: bool,
}

impl Checker {
    pub fn new(request: Request, first: Board) -> Result<Self> {
        let rule = request.rule;
        let mut trials = vec![
            Trial::new(GridKind::Bounded, Framing::Whole(Vec::new())),
            Trial::new(GridKind::Torus, Framing::Whole(first.torus_seams())),
        ];
        let fills_the_plane = rule.written_table().lives(0);
        if !fills_the_plane {
            let plane = HiddenPlane::new(&first, rule)?;
            trials.push(Trial::new(GridKind::Infinite, Framing::Window(Box::new(plane))));
            trials.push(Trial::new(GridKind::Infinite, Framing::Cut));
        } else if request.grid == Some(GridKind::Infinite) {
            bail!("under {rule} empty space comes alive, so no board can show an infinite grid");
        }
        let frozen_border = Some(FrozenBorder::new(&first, &rule));
        Ok(Self {
            request,
            look_cut: cut::is_evenly_framed(&first),
            last: first,
            has_live_step: false,
            repeats: None,
            has_skipped: false,
            trials,
            frozen_border,
            is_still: false,
        })
    }

    fn cut_trial(&self) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.is_cut())
    }

    fn has_only_cut_boards(&self) -> bool {
        self.trials.len() == 1
    }

    /// Whether a board lacks its end, if it is the last.
    pub fn may_be_cut_short(&self, board: &Board, ends_mid_row: bool) -> bool {
        let rule = &self.request.rule;
        if self.has_only_cut_boards() {
            return ends_mid_row && !cut::follows(&self.last, board, rule)
                || cut::is_top_of_right_board(&self.last, board, rule);
        }
        let is_cut_to_cells = || {
            self.cut_trial().is_some()
                && self.look_cut
                && cut::is_evenly_framed(board)
                && cut::follows(&self.last, board, rule)
        };
        is_start_of(board, &self.last) && !is_cut_to_cells()
    }

    /// After an error, the verdict is as it was.
    pub fn add(
        &mut self,
        board: Board,
        place: BoardPlace,
        succession: Succession,
    ) -> Result<Outcome> {
        let generations = match succession {
            Succession::Counted(generations) | Succession::Usual(generations) => generations,
            Succession::NewRun => 1,
        };
        if board == self.last && !self.is_still && !self.may_stay(place, generations)? {
            let none = Repeats { first: place, generations, count: 0, are_counted: true };
            let repeats = self.repeats.get_or_insert(none);
            repeats.count += 1;
            repeats.are_counted &= matches!(succession, Succession::Counted(_));
            return Ok(Outcome::Repeats);
        }
        self.add_step(board, place, generations)?;
        Ok(match &self.best_trial().difference {
            Some(difference) => Outcome::Differs { cells: difference.cells.len() },
            None => Outcome::Follows,
        })
    }

    /// Whether the last board could rightly come again. Once a program is known to be wrong, a
    /// board that it keeps printing is evidence of its bug.
    fn may_stay(&mut self, place: BoardPlace, generations: u64) -> Result<bool> {
        if self.has_difference() {
            return Ok(self.repeats.is_some());
        }
        let step = Step { before: &self.last, after: &self.last, place, generations };
        for trial in &mut self.trials {
            let is_open = trial.difference.is_none()
                && (self.look_cut || !trial.is_cut())
                && self.request.allows(trial.grid);
            if is_open && trial.expects(step, &self.request.rule)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn add_step(&mut self, board: Board, place: BoardPlace, generations: u64) -> Result<()> {
        if board.spans() != self.last.spans() && !self.has_only_cut_boards() {
            self.take_as_cut(&board, place)?;
        }
        let rule = &self.request.rule;
        let step = Step { before: &self.last, after: &board, place, generations };
        for trial in &mut self.trials {
            trial.add(step, rule)?;
        }
        self.look_cut =
            self.has_only_cut_boards() || self.look_cut && cut::is_evenly_framed(&board);
        let is_still = board == self.last;
        if !(is_still && self.is_still) {
            self.trials.iter_mut().for_each(|trial| trial.try_in_place(step, rule));
            self.has_live_step = self.has_live_step || self.last.bounds().is_some();
        }
        self.frozen_border.take_if(|bug| !bug.explains(step, rule));
        self.has_skipped |= generations > 1;
        self.is_still = is_still;
        self.repeats = None;
        self.last = board;
        Ok(())
    }

    /// Boards that differ in size lie on the plane, unless those before them show otherwise.
    fn take_as_cut(&mut self, board: &Board, place: BoardPlace) -> Result<()> {
        let longest = self.trials.iter().map(Trial::agrees_until).max();
        let could_be_cut = self.cut_trial().map(Trial::agrees_until) == longest;
        if !could_be_cut || !self.request.allows(GridKind::Infinite) {
            let cure = if could_be_cut {
                "; if they are cut to their cells, leave out --grid"
            } else {
                ""
            };
            bail!(
                "line {}: board {} is {}, but the one before it is {}{cure}",
                place.line,
                place.number,
                board.size(),
                self.last.size()
            );
        }
        self.trials.retain(Trial::is_cut);
        self.frozen_border = None;
        Ok(())
    }

    /// Those in whose way the boards could be framed, whatever their cells do.
    fn plausible_trials(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(|trial| self.look_cut || !trial.is_cut())
    }

    fn asked_trials(&self) -> impl Iterator<Item = &Trial> {
        self.plausible_trials().filter(|trial| self.request.allows(trial.grid))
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
    pub fn has_seen_enough(&self, boards: usize) -> bool {
        let Some(difference) = &self.best_trial().difference else {
            return self.repeats.is_some_and(|repeats| repeats.count > BOARDS_AFTER_DIFFERENCE);
        };
        // Boards that agree wherever they lie may yet turn out to differ in size.
        let is_open = self.trials.iter().any(|trial| trial.difference.is_none());
        boards >= difference.place.number + BOARDS_AFTER_DIFFERENCE
            || !is_open && self.explanation().is_none()
    }

    /// Of the bugs that explain every board, the one that leaves least to chance.
    fn explanation(&self) -> Option<Explanation> {
        let on = |grid, bug| Explanation { grid, bug };
        if let Some(trial) = self.plausible_trials().find(|trial| trial.difference.is_none()) {
            return Some(on(trial.grid, Bug::OtherGrid));
        }
        if self.has_skipped {
            return None;
        }
        let other_rule = self.other_rule();
        if let Some(Explanation { bug: Bug::CountsItself(_), .. }) = other_rule {
            return other_rule;
        }
        let in_place = self.asked_trials().find(|trial| trial.may_be_in_place);
        let in_place = in_place.map(|trial| on(trial.grid, Bug::InPlace));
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

    /// A run may end with its last board twice. One that never advances is wrong, and so is one
    /// that stands still while its headings count on.
    fn judge_last_repeats(&mut self) -> Result<()> {
        let Some(repeats) = self.repeats.filter(|_| !self.has_difference()) else { return Ok(()) };
        if !self.has_live_step || repeats.count > 1 && repeats.are_counted {
            return self.add_step(self.last.clone(), repeats.first, repeats.generations);
        }
        let BoardPlace { number, line } = repeats.first;
        ensure!(
            repeats.count == 1,
            "line {line}: from board {number} on, each only repeats the one before, which should \
             change; unless the program was paused, look at which board it steps"
        );
        Ok(())
    }

    /// `None` if the run proves nothing. The verdict has no count of boards, and no warnings.
    pub fn into_verdict(mut self) -> Result<Option<Verdict>> {
        self.judge_last_repeats()?;
        if !self.has_live_step && !self.has_difference() {
            return Ok(None);
        }
        let explanation = if self.has_difference() { self.explanation() } else { None };
        let best = self.best_trial();
        let index = self.trials.iter().position(|trial| std::ptr::eq(trial, best)).unwrap_or(0);
        let agreeing = self.asked_trials().filter(|trial| trial.difference.is_none());
        let mut other_grids: Vec<GridKind> = agreeing.map(|trial| trial.grid).collect();
        other_grids.dedup();
        other_grids.retain(|&grid| grid != best.grid);
        let Trial { grid, difference, .. } = self.trials.swap_remove(index);
        Ok(Some(Verdict {
            boards: 0,
            rule: self.request.rule,
            grid,
            size: self.last.size(),
            other_grids,
            difference,
            explanation,
            warnings: Vec::new(),
        }))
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
