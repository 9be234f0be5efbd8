//! What states mean, as far as the families agree on it.

use super::error::NotationError;
use crate::model::text::excerpt;

/// The most states that a rule may have, the dead one included.
pub const MAX_STATES: u16 = 256;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// What a state stands for, which decides how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StateRole {
    Dead,
    /// Drawn in the theme's colours, by age.
    Alive,
    /// `progress` runs from 0, for the first dying state, to 1 for the last.
    Dying {
        progress: f32,
    },
    /// A state of a rule table, or a mark of a History rule.
    Coloured {
        rgb: [u8; 3],
    },
}

/// The role of a state where 1 is alive, and a cell that dies passes through all the higher ones.
pub fn decaying_role(state: u8, states: u16) -> StateRole {
    match state {
        0 => StateRole::Dead,
        1 => StateRole::Alive,
        _ => {
            let last = states.saturating_sub(3).max(1);
            StateRole::Dying { progress: f32::from(state - 2) / f32::from(last) }
        }
    }
}

pub fn parse_state_count(text: &str) -> Result<u16, NotationError> {
    match text.parse() {
        Ok(states @ 2..=MAX_STATES) => Ok(states),
        _ => Err(NotationError::new(format!(
            "the number of states must be 2 to {MAX_STATES}, not '{}'",
            excerpt(text)
        ))),
    }
}
