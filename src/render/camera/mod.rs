//! Where a view looks, and how closely. Until the user moves it, it keeps the action in view.

mod closeness;
mod fitting;
mod following;
mod moves;
mod state;

pub use moves::Move;
pub use state::{Camera, Scene, ViewSettings};
