//! Behaviour that several components share.

mod field;
mod list;
mod prompt;
mod scroll;
mod search;
pub mod side_panel;

pub use field::Field;
pub use list::{ListArea, row};
pub use prompt::{Prompt, PromptText, Response};
pub use scroll::{Scroll, closes_reading, wheel_rows};
pub use search::Search;
