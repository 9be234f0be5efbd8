//! `auto`: a baseline engine whose cost can be foretold, and trials of a challenger against it.
//!
//! On the plane the baseline is `tiles` and the challenger `hashlife`; on a finite grid they are
//! `bits` and `tiles`. A trial has a *budget*: the time that the challenger may lose against the
//! baseline's measured pace. It runs for as long as it has not lost that. All budgets together
//! stay a small share of what the baseline would need for the whole run.
//!
//! Times are in seconds, by the clock of the [`Setup`].

use std::time::{Duration, Instant};

use super::halt::Halt;
use super::interface::Engine;
use super::kind::{Candidates, EngineKind};
use super::setup::Setup;
use super::{bits, factory, hashlife, kernel, tiles};
use crate::model::cells::Cells;
use crate::model::geometry::Rect;
use crate::model::window::Window;
use crate::stop::Stop;

/// The share of the baseline's time, spent and foreseen, that trials may lose in all.
const BUDGET_SHARE: f64 = 0.1;
/// However long the run, losses stay below this plus the baseline's time so far.
const OPENING_BUDGET: f64 = 0.2;
/// A challenger that starts a run may lose the time of so many of the baseline's generations.
const OPENING_GENERATIONS: f64 = 1000.0;
/// HashLife is slow at first even where it wins later, while a hopeless challenger hardly moves.
/// So the generations that it does count double, until that has added so many budgets.
const MAX_BONUS_BUDGETS: f64 = 2.0;
/// So much of an unfinished step counts as done.
const UNFINISHED_SHARE: f64 = 0.5;
/// A smaller budget is not worth changing engines for.
const MIN_BUDGET: f64 = 0.0005;
/// There and back, a change of engines costs about so many times the building of one.
const CHANGE_COST: f64 = 4.0;
/// The generations of the baseline's first turn. Each turn is twice as long as the last.
const FIRST_TURN: u64 = 64;
/// The longest that the baseline runs before the choice is made again.
const MAX_BASELINE_TURN: Duration = Duration::from_millis(100);
/// The longest that the challenger runs before its credit is checked.
const MAX_CHALLENGER_TURN: f64 = 1.0;
/// A soup is still burning down while each turn kills one cell in so many.
const BURNING_SHARE: u128 = 50;
/// When the baseline is out of memory, the challenger takes over if the cells need less than one
/// part in so many of it. Only a pattern so repetitive gains: chaos would crawl on and then halt.
const REPETITIVE_SHARE: usize = 32;
/// HashLife starts a pattern of at least so many leaves, where each occurs so many times on
/// average. In soups, ash and most machines nearly every leaf differs from the others.
const MANY_LEAVES: u128 = 2000;
const MANY_REPEATS: f64 = 2.0;

/// The engine that is at work, and what has been learnt of it and its rival.
pub struct Auto {
    setup: Setup,
    engine: Box<dyn Engine>,
    baseline: EngineKind,
    /// `None` where there is none, or it has run out of memory.
    challenger: Option<EngineKind>,
    /// The generation that the caller has said that it will go on to.
    expected_end: u64,
    /// What a generation costs the baseline.
    pace: f64,
    /// The population that `pace` holds for, during a trial.
    paced_population: u128,
    baseline_time: f64,
    /// The generations of the baseline's next turn.
    turn: u64,
    /// The population after the last turn, for as long as the pattern is burning down.
    burning: Option<u128>,
    /// What earlier trials have lost together.
    total_loss: f64,
    /// The most that one has lost. The next waits for a budget of twice this.
    worst_loss: f64,
    /// What the present trial was allowed to lose.
    budget: f64,
    /// The budget, plus what the trial has gained or minus what it has lost.
    credit: f64,
    /// What may still be added to both.
    bonus_left: f64,
}

/// How a turn of an engine went.
struct Turn {
    generations: u64,
    seconds: f64,
    outcome: Result<(), Halt>,
}

/// The challenger where it is likely to win or alone has room, and otherwise the baseline.
pub fn first_engine(setup: &Setup, candidates: Candidates, cells: &Cells) -> EngineKind {
    let Some(challenger) = candidates.challenger else { return candidates.baseline };
    let has_room = |kind| factory::check_room(kind, setup, cells).is_ok();
    let is_favourite = is_likely_to_win(challenger, setup, cells) && has_room(challenger);
    if is_favourite || !has_room(candidates.baseline) { challenger } else { candidates.baseline }
}

/// `tiles` wins on a nearly empty grid, and `hashlife` on a large table or a large repetitive pattern.
fn is_likely_to_win(challenger: EngineKind, setup: &Setup, cells: &Cells) -> bool {
    if challenger == EngineKind::Tiles {
        return estimated_pace(EngineKind::Tiles, setup, cells)
            < estimated_pace(EngineKind::Bits, setup, cells) / 2.0;
    }
    if kernel::is_looked_up(&setup.rule) {
        return true;
    }
    cells.tree().leaves_spelled_out() > MANY_LEAVES && repeats(cells) > MANY_REPEATS
}

/// How many times a leaf occurs, on average.
fn repeats(cells: &Cells) -> f64 {
    cells.tree().leaves_spelled_out() as f64 / cells.tree().arena.leaf_count().max(1) as f64
}

/// What an engine may lose if it starts a run as the challenger.
fn opening_budget(kind: EngineKind, setup: &Setup, cells: &Cells, pace: f64) -> f64 {
    let mut limit = OPENING_BUDGET;
    if kind == EngineKind::HashLife {
        // Where each cell must be looked up, HashLife at its worst is not much slower than `tiles`.
        if kernel::is_looked_up(&setup.rule) {
            return f64::INFINITY;
        }
        // A giant's first step is slow, but `tiles` would have to spell out every repeat.
        limit *= (repeats(cells) / MANY_REPEATS).max(1.0);
    }
    limit.min(OPENING_GENERATIONS * pace)
}

fn estimated_pace(kind: EngineKind, setup: &Setup, cells: &Cells) -> f64 {
    let nanoseconds = match kind {
        EngineKind::Bits => bits::estimated_cost(setup),
        _ => tiles::estimated_cost(cells),
    };
    nanoseconds * 1e-9
}

impl Auto {
    /// `first` must have room for the cells.
    pub fn new(
        setup: Setup,
        candidates: Candidates,
        first: EngineKind,
        cells: &Cells,
        generation: u64,
    ) -> Self {
        let pace = estimated_pace(candidates.baseline, &setup, cells);
        let budget = opening_budget(first, &setup, cells, pace);
        let started = setup.clock.now();
        let mut engine = factory::build(first, &setup, cells, generation);
        let build_time = setup.clock.since(started).as_secs_f64();
        let population = engine.population();
        Self {
            burning: Some(population),
            paced_population: population,
            setup,
            engine,
            baseline: candidates.baseline,
            challenger: candidates.challenger,
            expected_end: generation,
            pace,
            baseline_time: 0.0,
            turn: FIRST_TURN,
            total_loss: 0.0,
            worst_loss: CHANGE_COST * build_time,
            budget,
            credit: budget,
            bonus_left: 0.0,
        }
    }

    fn run_baseline(&mut self, generations: u64, stop: Stop) -> Result<(), Halt> {
        let turn = self.take_turn(self.turn.min(generations), MAX_BASELINE_TURN, stop);
        if turn.outcome == Err(Halt::Memory) {
            return self.hand_over_to_challenger();
        }
        turn.outcome?;
        self.baseline_time += turn.seconds;
        self.pace = turn.seconds / turn.generations.max(1) as f64;
        if turn.generations == self.turn {
            self.turn = self.turn.saturating_mul(2);
        }
        self.watch_the_burning();

        let expected = self.expected_end.saturating_sub(self.generation());
        let to_go = expected.max(generations - turn.generations);
        let budget = self.budget_for(to_go);
        // A few generations are too few to measure the pace by, or for HashLife to gain on.
        let is_worth_a_trial =
            to_go >= FIRST_TURN && budget > MIN_BUDGET.max(2.0 * self.worst_loss);
        if let Some(challenger) = self.challenger
            && is_worth_a_trial
            && self.burning.is_none()
            && !stop.is_raised()
        {
            self.start_trial(challenger, budget);
        }
        Ok(())
    }

    /// A challenger would lose on a soup that is still burning down, but may win soon after.
    /// Without the wait, the race's `ash` takes 1.5 times as long.
    fn watch_the_burning(&mut self) {
        let Some(before) = self.burning else { return };
        let now = self.engine.population();
        let is_burning = now < before - before / BURNING_SHARE;
        self.burning = if is_burning { Some(now) } else { None };
    }

    fn budget_for(&self, generations_to_go: u64) -> f64 {
        let foreseen = self.pace * generations_to_go as f64;
        let share = BUDGET_SHARE * (self.baseline_time + foreseen);
        share.min(OPENING_BUDGET + self.baseline_time) - self.total_loss
    }

    fn start_trial(&mut self, challenger: EngineKind, budget: f64) {
        let started = self.setup.clock.now();
        let cells = self.engine.snapshot();
        let is_hopeless = match challenger {
            EngineKind::HashLife => hashlife::first_step_seconds(&self.setup, &cells) > budget,
            _ => !is_likely_to_win(challenger, &self.setup, &cells),
        };
        if !is_hopeless && self.try_change_to(challenger, &cells) {
            self.paced_population = self.engine.population();
            self.budget = budget;
            self.bonus_left = MAX_BONUS_BUDGETS * budget;
            self.credit = budget - self.seconds_since(started);
        } else {
            // Finding that out took time too, so the next trial waits for a larger budget.
            let loss = self.seconds_since(started);
            self.total_loss += loss;
            self.worst_loss = self.worst_loss.max(budget / 2.0 + loss);
        }
    }

    fn run_challenger(&mut self, generations: u64, stop: Stop) -> Result<(), Halt> {
        let limit = Duration::from_secs_f64(self.standing().clamp(MIN_BUDGET, MAX_CHALLENGER_TURN));
        let turn = self.take_turn(generations, limit, stop);
        let earlier_pace = self.pace;
        self.follow_growth();
        let saved = (earlier_pace + self.pace) / 2.0 * turn.generations as f64;
        let bonus = saved.min(self.bonus_left);
        self.bonus_left -= bonus;
        self.budget += bonus;
        self.credit += saved + bonus - turn.seconds;
        if turn.outcome == Err(Halt::Memory) {
            return self.hand_over_to_baseline();
        }
        if self.standing() < 0.0 && !stop.is_raised() {
            self.end_trial();
        }
        turn.outcome
    }

    /// The credit, with some for a step that is not finished. HashLife's latest step is as long
    /// as all before it together, so without that it would seem to lose while it was winning.
    fn standing(&self) -> f64 {
        self.credit + UNFINISHED_SHARE * self.pace * self.engine.unfinished_generations() as f64
    }

    /// The baseline would slow down as the pattern grows.
    fn follow_growth(&mut self) {
        let population = self.engine.population();
        if population > self.paced_population {
            self.pace *= population as f64 / self.paced_population.max(1) as f64;
            self.paced_population = population;
        }
    }

    /// Goes back to the baseline, unless the pattern has outgrown it meanwhile.
    fn end_trial(&mut self) {
        let started = self.setup.clock.now();
        let cells = self.engine.snapshot();
        if self.try_change_to(self.baseline, &cells) {
            let loss = self.budget - self.credit + self.seconds_since(started);
            self.total_loss += loss;
            self.worst_loss = self.worst_loss.max(loss);
        } else {
            self.pace = estimated_pace(self.baseline, &self.setup, &cells);
            self.paced_population = self.engine.population();
            self.credit = self.budget.max(2.0 * CHANGE_COST * self.seconds_since(started));
        }
    }

    /// The baseline is out of memory.
    fn hand_over_to_challenger(&mut self) -> Result<(), Halt> {
        let Some(challenger) = self.challenger else { return Err(Halt::Memory) };
        let cells = self.engine.snapshot();
        let is_repetitive = cells.bytes() < self.setup.memory / REPETITIVE_SHARE;
        if !is_repetitive || !self.try_change_to(challenger, &cells) {
            return Err(Halt::Memory);
        }
        self.credit = f64::INFINITY;
        Ok(())
    }

    /// The challenger is out of memory.
    fn hand_over_to_baseline(&mut self) -> Result<(), Halt> {
        let cells = self.engine.snapshot();
        if !self.try_change_to(self.baseline, &cells) {
            return Err(Halt::Memory);
        }
        self.challenger = None;
        Ok(())
    }

    /// Changes nothing, and returns false, if the engine has no room for the cells.
    fn try_change_to(&mut self, kind: EngineKind, cells: &Cells) -> bool {
        if factory::check_room(kind, &self.setup, cells).is_err() {
            return false;
        }
        let generation = self.engine.generation();
        self.engine = factory::placeholder(&self.setup);
        self.engine = factory::build(kind, &self.setup, cells, generation);
        true
    }

    fn take_turn(&mut self, generations: u64, limit: Duration, stop: Stop) -> Turn {
        let first = self.engine.generation();
        let started = self.setup.clock.now();
        let outcome = self.engine.advance(generations, stop.or_after(limit, self.setup.clock));
        let seconds = self.seconds_since(started);
        Turn { generations: self.engine.generation() - first, seconds, outcome }
    }

    fn seconds_since(&self, earlier: Instant) -> f64 {
        self.setup.clock.since(earlier).as_secs_f64()
    }
}

impl Engine for Auto {
    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    fn generation(&self) -> u64 {
        self.engine.generation()
    }

    fn advance(&mut self, generations: u64, stop: Stop) -> Result<(), Halt> {
        let target = self.generation() + generations;
        // Reading the clock would be a good part of a single step, which starts no trial anyway.
        if generations == 1 && self.engine.kind() == self.baseline {
            match self.engine.advance(generations, stop) {
                Err(Halt::Memory) => {}
                outcome => return outcome,
            }
        }
        while self.generation() < target {
            let remaining = target - self.generation();
            if self.engine.kind() == self.baseline {
                self.run_baseline(remaining, stop)?;
            } else {
                self.run_challenger(remaining, stop)?;
            }
            if stop.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn population(&mut self) -> u128 {
        self.engine.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.engine.bounds()
    }

    fn paint(&mut self, window: &mut Window) {
        self.engine.paint(window);
    }

    fn snapshot(&self) -> Cells {
        self.engine.snapshot()
    }

    fn expect_to_reach(&mut self, generation: u64) {
        self.expected_end = generation;
    }

    fn replace_cells(&mut self, cells: &Cells, generation: u64) -> bool {
        if !self.engine.replace_cells(cells, generation) {
            return false;
        }
        // What the challenger gained on the old cells says little about the new.
        self.expected_end = generation;
        self.pace = estimated_pace(self.baseline, &self.setup, cells);
        self.budget = opening_budget(self.kind(), &self.setup, cells, self.pace);
        self.credit = self.budget;
        self.paced_population = self.engine.population();
        true
    }
}
