//! The viewer. `terminal` carries bytes both ways, `app` orders the input, and the `components`
//! act on it and draw themselves.

mod app;
mod clipboard;
mod component;
mod components;
mod context;
mod event;
mod event_loop;
mod fit;
mod gallery;
mod input;
mod jobs;
mod keymap;
mod launch;
mod message;
mod naming;
mod output;
mod panes;
mod paste;
mod preferences;
mod presentation;
mod queue;
mod recovery;
mod source;
mod study;
mod styles;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod widgets;

pub use event_loop::{NO_TERMINAL, run};
pub use fit::boards_of_window;
pub use gallery::Gallery;
pub use launch::{Launch, TourPlan};
pub use output::Drawing;
pub use preferences::Preferences;
pub use source::Source;
