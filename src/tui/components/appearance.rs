//! The keys that change how the cells look.

use crate::theme::{THEMES, Theme};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Hint};
use crate::tui::launch::Launch;
use crate::tui::styles::Appearance;

pub struct AppearanceControls {
    /// With the user's own last, if there is one.
    themes: Vec<&'static Theme>,
}

impl AppearanceControls {
    pub fn new(launch: &Launch) -> Self {
        Self { themes: THEMES.iter().chain(launch.own_theme).collect() }
    }

    fn theme_after(&self, theme: &Theme) -> &'static Theme {
        let index = self.themes.iter().position(|&known| known == theme).unwrap_or(0);
        self.themes[(index + 1) % self.themes.len()]
    }
}

fn toggle_pixels(context: &mut Context) {
    let output = &mut context.presentation.output;
    if output.protocol().is_some() {
        output.wants_pixels = !output.wants_pixels;
        output.is_automatic = false;
    } else {
        context.say(
            "this terminal has not said that it draws pixels; --glyphs kitty or sixel insists",
        );
    }
}

fn toggle_frame(context: &mut Context) {
    context.presentation.is_bare = !context.presentation.is_bare;
    // A notice goes by itself only while the pattern plays.
    if context.presentation.is_bare && context.status().is_playing {
        context.say(format!("{} brings the frame back", Hint::of(Action::Bare).keys));
    }
}

impl Component for AppearanceControls {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        let appearance = context.presentation.appearance;
        match event {
            Event::Action(Action::Theme) => {
                let theme = self.theme_after(appearance.theme);
                context.restyle(Appearance { theme, ..appearance });
                context.say(format!("theme: {}", theme.name));
            }
            Event::Action(Action::Colouring) => {
                let colouring = appearance.colouring.next();
                context.restyle(Appearance { colouring, ..appearance });
                context.say(colouring.describe());
            }
            Event::Action(Action::Bare) => toggle_frame(context),
            Event::Action(Action::Pixels) => toggle_pixels(context),
            _ => return Handled::No,
        }
        Handled::Yes
    }
}
