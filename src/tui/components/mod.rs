//! The components that are always there. To add one, write its file and put it in [`all`].

mod appearance;
mod camera;
mod census;
mod comments;
mod copy;
mod editor;
mod explain;
mod graph;
mod loader;
mod playback;
mod script_labels;
mod status;
mod tour;
mod watch;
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
        Box::new(copy::Copy),
        Box::new(loader::Loader),
        Box::new(watch::Watch::default()),
        Box::new(status::StatusLine::new(context)),
        Box::new(script_labels::ScriptLabels::default()),
        Box::new(welcome::Welcome),
        Box::new(tour::Tour::new(launch)),
        Box::new(census::CensusPanel::new(context)),
        Box::new(comments::Comments::new(context)),
        Box::new(graph::Graph::new(context)),
        Box::new(editor::Editor::default()),
        Box::new(explain::Explain::default()),
    ]
}
