//! Keeps what the cameras draw on in step with the terminal.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::state::App;
use crate::render::{Move, Surface};
use crate::tui::styles::{Appearance, Inks, Styles};
use crate::tui::terminal::{Abilities, Image, Protocol};
use crate::tui::view;

impl App {
    /// Takes the answers that came in time, which decide between pixels and text.
    pub fn meet_terminal(&mut self, abilities: Abilities) {
        if self.output.is_automatic {
            self.output.wants_pixels = abilities.protocol().is_some();
        }
        self.learn(abilities);
    }

    pub fn learn(&mut self, abilities: Abilities) {
        self.output.abilities = abilities;
        self.fit_surface();
    }

    pub fn note_slow_link(&mut self) {
        if self.output.is_automatic && self.output.wants_pixels {
            self.output.wants_pixels = false;
            self.fit_surface();
            self.say("pixels are too slow here, so this is text; T goes back");
        }
    }

    pub fn resize(&mut self, size: Size) {
        self.size = size;
        self.has_changed = true;
        self.fit_surface();
    }

    /// Tells the cameras what they draw on, if that has changed.
    pub(super) fn fit_surface(&mut self) {
        let picture = self.panes().picture;
        let surface =
            Surface { medium: self.output.medium(), columns: picture.width, rows: picture.height };
        if surface != self.surface {
            self.surface = surface;
            self.look(Move::Resize(surface));
        }
    }

    /// The text of the screen, and the images that go with it.
    pub fn draw(&mut self) -> (Buffer, Vec<Image>) {
        let mut text = Buffer::empty(Rect::from(self.size));
        let drawn = view::draw(self, &mut text);
        self.targets = drawn.targets;
        (text, drawn.images)
    }

    pub fn protocol(&self) -> Option<Protocol> {
        self.output.protocol()
    }

    pub fn restyle(&mut self, appearance: Appearance) {
        self.appearance = appearance;
        self.styles = Styles::new(appearance);
        self.inks = Inks::new(appearance, &self.frame.picture.table);
    }
}
