//! The parts of the interface. Each keeps its own state, takes its own input and draws itself.
//!
//! A component reaches the rest only through its [`Context`]. To add one, write its file and put it
//! in [`all`].

mod appearance;
mod camera;
mod census;
mod comments;
mod copy;
mod editor;
mod explain;
mod find_action;
mod go_to;
mod graph;
mod help;
mod info;
mod pages;
mod picker;
mod playback;
mod quit;
mod save;
mod script_labels;
mod soup;
mod status;
mod step_size;
mod tour;
mod welcome;

use super::component::Component;
use super::context::Context;
use super::launch::Launch;

/// Every component, from the bottom up. Those above are offered input first, and drawn last.
pub fn all(launch: &Launch, context: &mut Context) -> Vec<Box<dyn Component>> {
    vec![
        Box::new(playback::Playback),
        Box::new(camera::CameraControls::default()),
        Box::new(appearance::AppearanceControls::new(launch)),
        Box::new(copy::Copy::default()),
        Box::new(pages::Pages::new(launch, context)),
        Box::new(status::StatusLine::new(launch, context)),
        Box::new(script_labels::ScriptLabels),
        Box::new(welcome::Welcome::new(launch, context)),
        Box::new(tour::Tour::new(launch)),
        Box::new(census::CensusPanel::new(context)),
        Box::new(comments::Comments::new(context)),
        Box::new(graph::Graph::new(context)),
        Box::new(editor::Editor::default()),
        Box::new(explain::Explain::default()),
        Box::new(picker::Picker::new(launch)),
        Box::new(find_action::FindAction::default()),
        Box::new(go_to::GoTo::default()),
        Box::new(step_size::StepSize::default()),
        Box::new(soup::SoupPrompt::default()),
        Box::new(quit::Quit::default()),
        Box::new(save::Save::new(launch, context)),
        Box::new(info::Info::default()),
        Box::new(help::Help::default()),
    ]
}
