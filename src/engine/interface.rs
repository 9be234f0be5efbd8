//! What every engine does.

use super::halt::Halt;
use super::kind::EngineKind;
use crate::model::cells::Cells;
use crate::model::geometry::Rect;
use crate::model::window::Window;
use crate::stop::Stop;

/// Holds one generation of a pattern, and computes later ones.
pub trait Engine: Send {
    /// Never [`EngineKind::Auto`]: that reports the engine that is at work.
    fn kind(&self) -> EngineKind;

    fn generation(&self) -> u64;

    /// Advances up to so many generations. It ends on a whole one, however it ends.
    fn advance(&mut self, generations: u64, stop: Stop) -> Result<(), Halt>;

    /// The cells that the rule counts: all but state 0, or in a History rule the live ones.
    fn population(&mut self) -> u128;

    /// The smallest rectangle around the cells that `population` counts.
    fn bounds(&self) -> Option<Rect>;

    fn paint(&mut self, window: &mut Window);

    fn snapshot(&self) -> Cells;

    /// Tells how far the caller means to go, where it gets there in many short advances.
    fn expect_to_reach(&mut self, _generation: u64) {}

    /// The length of the step that it was stopped in, if it has kept its work on that.
    fn unfinished_generations(&self) -> u64 {
        0
    }

    /// Takes other cells in place of its own, if it has learnt something that is worth keeping
    /// and has room for them. Returns whether it did.
    fn replace_cells(&mut self, _cells: &Cells, _generation: u64) -> bool {
        false
    }
}
