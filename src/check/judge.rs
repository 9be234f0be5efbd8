//! Takes a recording through its runs, in the reading that is kindest to the program.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::ControlFlow;

use anyhow::{Context, Result, bail, ensure};

use super::board::Board;
use super::checker::{Checker, Outcome};
use super::difference::BoardPlace;
use super::recording::{RecordedBoard, Recording, Succession};
use super::verdict::{CheckOptions, FirstBoard, Request, Verdict};
use super::{cut, height, misreading};
use crate::model::lattice::Lattice;
use crate::rule::LifeLike;

/// A title in large letters may be several blocks of rows.
const MAX_BANNERS: usize = 3;

pub struct Judge<'a> {
    recording: Recording<'a>,
    /// Those that have been read ahead.
    next_boards: VecDeque<RecordedBoard>,
    request: Request,
    /// Whether the cells that the recording gives as dead are the live ones.
    is_inverted: bool,
    boards: usize,
    warnings: Vec<String>,
}

/// The boards since the count last started.
struct Run {
    checker: Checker,
    /// The same with the other symbol alive, until one step has shown which is.
    inverse: Option<Checker>,
}

impl<'a> Judge<'a> {
    pub fn new(input: impl Read + 'a, options: CheckOptions) -> Result<Self> {
        let is_hex = options.rule.is_some_and(|rule| rule.lattice() == Lattice::Hex);
        let mut recording = Recording::new(input, options.live_symbols, is_hex)?;
        let lattice = recording.lattice();
        let rule = options.rule.unwrap_or(LifeLike::default_for(lattice));
        if lattice == Lattice::Hex && rule.lattice() != Lattice::Hex {
            bail!("its rows are offset as those of hex tiles are, but {rule} is no hex rule");
        }
        if let Some(rows) = recording.undivided_start() {
            let inverse = || Some(rows.inverted()).filter(|_| recording.may_be_inverted());
            let height = height::of_boards_in(&rows, &rule)
                .or_else(|| height::of_boards_in(&inverse()?, &rule));
            if let Some(height) = height {
                recording.divide_every(height);
            }
        }
        let request = Request { rule, grid: options.grid };
        let mut judge = Self {
            recording,
            next_boards: VecDeque::new(),
            request,
            is_inverted: false,
            boards: 0,
            warnings: Vec::new(),
        };
        judge.pass_over_banners()?;
        ensure!(!judge.next_boards.is_empty(), "it has no boards");
        Ok(judge)
    }

    /// Rows at the top are no board if the next two boards have one other size, unless all could
    /// be cut to their cells.
    fn pass_over_banners(&mut self) -> Result<()> {
        for _ in 0..MAX_BANNERS {
            self.read_ahead(2)?;
            let [first, second, ..] = self.next_boards.make_contiguous() else { break };
            let could_be_cut = first.uneven_line.is_none()
                && cut::is_evenly_framed(&first.board)
                && cut::is_within_reach(&first.board, &second.board);
            if first.board.spans() == second.board.spans() || could_be_cut {
                break;
            }
            self.read_ahead(3)?;
            let spans = |index| self.next_boards.get(index).map(|next| next.board.spans());
            if spans(2) != spans(1) {
                break;
            }
            let line = self.next_boards[0].line;
            self.warnings.push(format!(
                "line {line}: these rows are passed over, as the boards below have another size"
            ));
            self.next_boards.pop_front();
        }
        Ok(())
    }

    fn read_ahead(&mut self, count: usize) -> Result<()> {
        while self.next_boards.len() < count
            && let Some(board) = self.recording.next_board()?
        {
            self.next_boards.push_back(board);
        }
        Ok(())
    }

    pub fn first_board(&self) -> FirstBoard {
        let first = &self.next_boards[0];
        FirstBoard {
            board: first.board.clone(),
            line: first.line,
            lattice: self.recording.lattice(),
        }
    }

    /// That of the first run that is wrong. If none is, it is that of the one that says most of
    /// the grid.
    pub fn verdict(
        mut self,
        on_board: &mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Verdict> {
        let mut best: Option<Verdict> = None;
        let mut has_more = true;
        while has_more && let Some(first) = self.next_boards.pop_front() {
            let mut run = self.start_run(first, best.is_none())?;
            has_more = match self.read_run(&mut run, on_board) {
                Ok(has_more) => has_more,
                Err(error) if run.checker.has_difference() => {
                    self.warnings.push(format!("{error}; the rest is not read"));
                    false
                }
                Err(error) => return Err(error),
            };
            let Some(verdict) = run.checker.into_verdict()? else { continue };
            has_more &= verdict.difference.is_none();
            let says_more = |best: &Verdict| verdict.other_grids.len() < best.other_grids.len();
            if verdict.difference.is_some() || best.as_ref().is_none_or(says_more) {
                best = Some(verdict);
            }
        }
        let verdict = best.context(if self.boards == 1 {
            "it has only one whole board, which proves nothing; print at least two, with a blank \
             line or a heading between them"
        } else {
            "no board with a live cell is followed by another, and empty boards prove nothing"
        })?;
        if let Some(difference) =
            verdict.difference.as_ref().filter(|_| self.recording.has_uncertain_ends())
        {
            bail!(
                "line {}: a blank line could be a row of dead cells, or the end of a board; print \
                 a heading above each board, or a symbol for dead cells",
                difference.place.line
            );
        }
        misreading::check_is_certain(&verdict)?;
        if self.is_inverted && !self.recording.has_no_custom() {
            self.warnings.push("the symbol that is usually dead is taken to be alive here".into());
        }
        Ok(Verdict { boards: self.boards, warnings: self.warnings, ..verdict })
    }

    /// With the symbol alive that has been found to be.
    fn as_meant(&self, board: Board) -> Board {
        if self.is_inverted { board.inverted() } else { board }
    }

    fn start_run(&mut self, first: RecordedBoard, is_first_run: bool) -> Result<Run> {
        self.read_ahead(1)?;
        if is_first_run || !self.next_boards.is_empty() {
            check_is_even(first.line, first.uneven_line)?;
        }
        self.boards += 1;
        let board = self.as_meant(first.board);
        let may_be_inverted = is_first_run && self.recording.may_be_inverted();
        let inverse =
            may_be_inverted.then(|| Checker::new(self.request, board.inverted())).transpose()?;
        Ok(Run { checker: Checker::new(self.request, board)?, inverse })
    }

    /// Returns whether another run follows.
    fn read_run(
        &mut self,
        run: &mut Run,
        on_board: &mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> Result<bool> {
        loop {
            self.read_ahead(1)?;
            let Some(recorded) = self.next_boards.pop_front() else { return Ok(false) };
            if recorded.succession == Succession::NewRun {
                self.next_boards.push_front(recorded);
                return Ok(true);
            }
            let board = self.as_meant(recorded.board);
            if recorded.uneven_line.is_some()
                || run.checker.may_be_cut_short(&board, recorded.ends_mid_row)
            {
                self.read_ahead(1)?;
                if self.next_boards.is_empty() && run.checker.may_be_cut_short(&board, true) {
                    self.warnings.push(format!(
                        "line {}: the last board is cut short, and is left out",
                        recorded.line
                    ));
                    return Ok(false);
                }
            }
            check_is_even(recorded.line, recorded.uneven_line)?;
            let place = BoardPlace { number: self.boards + 1, line: recorded.line };
            self.add(run, board, place, recorded.succession)?;
            self.boards += 1;
            if run.checker.has_seen_enough(self.boards) || on_board(self.boards).is_break() {
                return Ok(false);
            }
        }
    }

    /// The first step that either reading of the symbols gets right decides between them. Against
    /// custom, the other must leave something alive, or a board that fills up would pass as one that dies.
    fn add(
        &mut self,
        run: &mut Run,
        board: Board,
        place: BoardPlace,
        succession: Succession,
    ) -> Result<()> {
        let inverse = run.inverse.take().map(|checker| (checker, board.inverted()));
        let outcome = run.checker.add(board, place, succession)?;
        let Some((mut inverse, inverted)) = inverse.filter(|_| outcome != Outcome::Follows) else {
            return Ok(());
        };
        let has_no_custom = self.recording.has_no_custom();
        let has_life = inverted.bounds().is_some();
        let is_better = match (outcome, inverse.add(inverted, place, succession)?) {
            (Outcome::Repeats, Outcome::Repeats) => {
                run.inverse = Some(inverse);
                return Ok(());
            }
            (_, Outcome::Follows) => has_life || has_no_custom,
            (Outcome::Differs { cells }, Outcome::Differs { cells: fewer }) => {
                has_no_custom && fewer < cells
            }
            _ => false,
        };
        if is_better {
            run.checker = inverse;
            self.is_inverted = !self.is_inverted;
        }
        Ok(())
    }
}

fn check_is_even(first_line: usize, uneven_line: Option<usize>) -> Result<()> {
    match uneven_line {
        Some(line) => bail!("line {line}: this row is not as wide as the one on line {first_line}"),
        None => Ok(()),
    }
}
