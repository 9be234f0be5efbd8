//! Turns keys into actions. `table.rs` declares each key once, for some [`Mode`]s, and the hints
//! and the help are drawn from it.

mod action;
mod mode;
mod table;

use crossterm::event::{KeyCode, KeyModifiers};
use tui_input::InputRequest;

use super::input::Key;
pub use action::{Action, Answer, Timing, Tool};
pub use mode::Mode;
pub use table::{Binding, SECTIONS};

impl Mode {
    pub fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        let sections = SECTIONS.iter().rev().filter(move |section| section.modes.contains(&self));
        sections.flat_map(|section| section.bindings)
    }

    pub fn action_of(self, key: Key) -> Option<Action> {
        let binding = self.bindings().find(|binding| binding.keys.contains(&key))?;
        Some(binding.action)
    }
}

/// `modes` are those of the open components, the topmost first.
pub fn action_of(key: Key, modes: &[Mode]) -> Action {
    for mode in modes {
        if let Some(action) = mode.action_of(key) {
            return action;
        }
        if let (true, Some(character)) = (mode.takes_text(), key.character()) {
            return Action::Text(InputRequest::InsertChar(character));
        }
        if mode.is_modal() {
            return Action::Nothing;
        }
    }
    // The editor's keys reach it while it is closed too, so that it can say how to open it.
    Mode::Normal.action_of(key).or(Mode::Editing.action_of(key)).unwrap_or(Action::Nothing)
}

/// Whether the keys after this one are text for a prompt or a list.
pub fn opens_prompt(key: Key) -> bool {
    use Action::*;
    matches!(
        action_of(key, &[]),
        GoTo | GoToCell | StepSize | Find | Open | Save | Soup | Rule | Edit(Tool::Stamp)
    )
}

/// The first binding of an action.
pub fn binding_of(action: Action) -> Option<&'static Binding> {
    SECTIONS.iter().flat_map(|section| section.bindings).find(|binding| binding.action == action)
}

/// A key as the hints and the help write it.
pub fn name_of(key: Key) -> String {
    let modifiers = [
        (KeyModifiers::CONTROL, "ctrl-"),
        (KeyModifiers::ALT, "alt-"),
        (KeyModifiers::SHIFT, "shift-"),
    ];
    let mut name = String::new();
    for (modifier, prefix) in modifiers {
        if key.modifiers.contains(modifier) {
            name += prefix;
        }
    }
    match key.code {
        KeyCode::Char(' ') => name += "space",
        KeyCode::Char(character) => name.push(character),
        KeyCode::Left => name.push('←'),
        KeyCode::Right => name.push('→'),
        KeyCode::Up => name.push('↑'),
        KeyCode::Down => name.push('↓'),
        KeyCode::PageUp => name += "pgup",
        KeyCode::PageDown => name += "pgdn",
        KeyCode::F(number) => name += &format!("f{number}"),
        // Not by `Display`, whose names differ from one system to another.
        code => name += &format!("{code:?}").to_lowercase(),
    }
    name
}

impl Binding {
    /// All its keys.
    pub fn key_names(&self) -> String {
        let names: Vec<_> = self.keys.iter().copied().map(name_of).collect();
        names.join(" ")
    }
}

/// The key of an action and a word for it, as the frame or a panel's border shows them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub keys: String,
    pub word: String,
}

impl Hint {
    pub fn of(action: Action) -> Self {
        let binding = binding_of(action).expect("the tests draw every hint");
        Self { keys: name_of(binding.keys[0]), word: binding.hint.into() }
    }

    /// For two actions that go together, with the word of the first.
    pub fn of_pair(first: Action, second: Action) -> Self {
        let Self { keys, word } = Self::of(first);
        // Arrows are told apart without a space.
        let gap = if keys.is_ascii() { " " } else { "" };
        Self { keys: format!("{keys}{gap}{}", Self::of(second).keys), word }
    }

    pub fn scrolling() -> Self {
        Self::of_pair(Action::Scroll(-1), Action::Scroll(1))
    }

    /// With a word that says more in the present state.
    pub fn saying(self, word: &str) -> Self {
        Self { word: word.into(), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::input::ENTER;

    #[test]
    fn every_key_reaches_its_action_in_a_mode_of_its_section() {
        for section in SECTIONS {
            for binding in section.bindings {
                for &key in binding.keys {
                    let action = action_of(key, &section.modes[..1]);
                    assert_eq!(action, binding.action, "{} {}", section.title, name_of(key));
                }
            }
        }
    }

    #[test]
    fn the_manual_names_every_letter_and_sign_that_is_a_key() {
        let manual = include_str!("../../../docs/viewer.md");
        let is_main = |mode: &Mode| *mode == Mode::Normal || mode.is_editing();
        for section in SECTIONS.iter().filter(|section| section.modes.iter().any(is_main)) {
            for binding in section.bindings {
                let characters = binding.keys.iter().filter_map(|key| key.character());
                for character in characters.filter(|&character| character != ' ') {
                    assert!(manual.contains(&format!("`{character}`")), "{character}");
                }
            }
        }
    }

    #[test]
    fn the_topmost_mode_has_first_choice_and_a_dialog_keeps_every_key() {
        let alt_x = Key::char('x').with(KeyModifiers::ALT);
        assert_eq!(action_of(ENTER, &[Mode::Editing]), Action::TogglePlay);
        assert_eq!(action_of(ENTER, &[Mode::Carrying]), Action::Edit(Tool::Place));
        assert_eq!(action_of(Key::char('q'), &[Mode::Reading]), Action::Quit);
        assert_eq!(action_of(Key::char('q'), &[Mode::Question]), Action::Nothing);
        assert_eq!(action_of(alt_x, &[Mode::Prompt, Mode::Editing]), Action::Nothing);
        assert_eq!(action_of(alt_x, &[]), Action::Nothing);
    }
}
