//! The viewer. `terminal` carries bytes both ways, and `app` offers the input in order to the
//! `dialogs` that are open and to the `components` below them. Those act through their `context`,
//! and draw themselves on the `view`. `document` knows where each pattern has come from.

mod app;
mod clipboard;
mod component;
mod components;
mod context;
mod dialogs;
mod document;
mod event;
mod event_loop;
mod fit;
mod input;
mod jobs;
mod keymap;
mod launch;
mod loading;
mod message;
mod naming;
mod output;
mod panes;
mod paste;
mod preferences;
mod presentation;
mod queue;
mod recovery;
mod saving;
mod study;
mod styles;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod widgets;

pub use document::{
    Bookmark, Direction, Doubt, Gallery, LoadOptions, OpenDocument, Origin, Page, Source,
};
pub use event_loop::run;
pub use fit::boards_of_window;
pub use launch::{Launch, Soups, TourPlan};
pub use output::Drawing;
pub use preferences::Preferences;
pub use terminal::NO_TERMINAL;
