//! Behaviour that several components share.

mod comments;
mod field;
mod legend;
mod list;
mod period_map;
mod prompt;
mod scroll;
pub mod side_panel;

pub use comments::{caption_lines, comment_lines};
pub use field::Field;
pub use legend::{legend_lines, state_legend};
pub use list::{ListArea, row};
pub use period_map::PeriodMap;
pub use prompt::{Prompt, PromptText, Response};
pub use scroll::{Scroll, close_reading, wheel_rows};
