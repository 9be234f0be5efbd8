//! The one table that turns keys into actions, and that the help is drawn from.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::model::lattice::Transform;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Named(KeyCode),
    Shifted(KeyCode),
}

impl From<KeyEvent> for Key {
    fn from(KeyEvent { code, modifiers, .. }: KeyEvent) -> Self {
        // Windows reports AltGr, which types `[` on many keyboards, as Ctrl and Alt.
        let is_ctrl =
            modifiers.contains(KeyModifiers::CONTROL) && !modifiers.contains(KeyModifiers::ALT);
        match code {
            // Some terminals send these for Enter and Backspace.
            KeyCode::Char('j') if is_ctrl => ENTER,
            KeyCode::Char('h') if is_ctrl => BACKSPACE,
            KeyCode::Char(letter) if is_ctrl => Self::Ctrl(letter),
            KeyCode::Char(letter) => Self::Char(letter),
            KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down
                if modifiers.contains(KeyModifiers::SHIFT) =>
            {
                Self::Shifted(code)
            }
            _ => Self::Named(code),
        }
    }
}

pub const ENTER: Key = Named(KeyCode::Enter);
pub const ESC: Key = Named(KeyCode::Esc);
pub const TAB: Key = Named(KeyCode::Tab);
pub const BACKSPACE: Key = Named(KeyCode::Backspace);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    TogglePlay,
    Step(i64),
    Faster,
    Slower,
    GoTo,
    Rewind,
    Restart,
    /// Pans, or moves the cursor, so many steps right and down.
    Go(i32, i32),
    ZoomIn,
    ZoomOut,
    Fit,
    Follow,
    SwitchView,
    Theme,
    Colouring,
    Graph,
    Edges,
    Rule,
    Soup,
    New,
    Open,
    Save,
    Copy,
    Undo,
    Redo,
    Info,
    Help,
    Close,
    Quit,
    ToggleEdit,
    Edit(Tool),
}

/// What acts only while editing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Flip,
    Place,
    Select,
    SelectAll,
    Lift,
    Clear,
    Turn(Transform),
    Stamp,
}

pub struct Binding {
    /// As the help writes them, with the mouse's part.
    pub label: &'static str,
    pub help: &'static str,
    pub keys: &'static [(Key, Action)],
}

pub struct Section {
    pub title: &'static str,
    pub bindings: &'static [Binding],
}

const fn bind(label: &'static str, help: &'static str, keys: &'static [(Key, Action)]) -> Binding {
    Binding { label, help, keys }
}

use Action::*;
use Key::{Char, Named, Shifted};

/// With Shift, a step is this many.
const STRIDE: i32 = 8;

#[rustfmt::skip]
pub const SECTIONS: [Section; 4] = [
    Section { title: "Time", bindings: &[
        bind("space enter", "play or pause", &[(Char(' '), TogglePlay), (ENTER, TogglePlay)]),
        bind("n .", "step (pauses)", &[(Char('n'), Step(1)), (Char('.'), Step(1))]),
        bind("b , backspace", "step back", &[(Char('b'), Step(-1)), (Char(','), Step(-1)), (BACKSPACE, Step(-1))]),
        bind("+ = -", "faster, slower", &[(Char('+'), Faster), (Char('='), Faster), (Char('-'), Slower)]),
        bind("g", "go to a generation", &[(Char('g'), GoTo)]),
        bind("0 home", "rewind to the first", &[(Char('0'), Rewind), (Named(KeyCode::Home), Rewind)]),
        bind("r", "restart", &[(Char('r'), Restart)]),
    ] },
    Section { title: "View", bindings: &[
        bind("arrows h j k l", "pan (or drag)", &[
            (Named(KeyCode::Left), Go(-1, 0)), (Named(KeyCode::Right), Go(1, 0)),
            (Named(KeyCode::Up), Go(0, -1)), (Named(KeyCode::Down), Go(0, 1)),
            (Char('h'), Go(-1, 0)), (Char('l'), Go(1, 0)), (Char('k'), Go(0, -1)), (Char('j'), Go(0, 1)),
        ]),
        bind("shift, H J K L", "pan far", &[
            (Shifted(KeyCode::Left), Go(-STRIDE, 0)), (Shifted(KeyCode::Right), Go(STRIDE, 0)),
            (Shifted(KeyCode::Up), Go(0, -STRIDE)), (Shifted(KeyCode::Down), Go(0, STRIDE)),
            (Char('H'), Go(-STRIDE, 0)), (Char('L'), Go(STRIDE, 0)), (Char('K'), Go(0, -STRIDE)), (Char('J'), Go(0, STRIDE)),
        ]),
        bind("[ ] wheel", "zoom out, in", &[(Char('['), ZoomOut), (Char(']'), ZoomIn)]),
        bind("f F", "fit once, follow", &[(Char('f'), Fit), (Char('F'), Follow)]),
        bind("tab", "square ⇄ hex view", &[(TAB, SwitchView)]),
        bind("t a", "theme, trails", &[(Char('t'), Theme), (Char('a'), Colouring)]),
        bind("G", "population graph", &[(Char('G'), Graph)]),
        bind("?", "help", &[(Char('?'), Help), (Named(KeyCode::F(1)), Help)]),
        bind("esc", "closes what is open", &[(ESC, Close)]),
        bind("q ctrl-c", "quit", &[(Char('q'), Quit)]),
    ] },
    Section { title: "World", bindings: &[
        bind("o s", "open, save", &[(Char('o'), Open), (Char('s'), Save)]),
        bind("paste", "opens the pasted pattern", &[]),
        bind("c", "copy as RLE", &[(Char('c'), Copy)]),
        bind("i", "information and identification", &[(Char('i'), Info)]),
        bind("w", "edges: bounded, torus, infinite", &[(Char('w'), Edges)]),
        bind("R S N", "rule, soup, new and empty", &[(Char('R'), Rule), (Char('S'), Soup), (Char('N'), New)]),
        bind("u U", "undo, redo", &[(Char('u'), Undo), (Char('U'), Redo)]),
        bind("e", "edit", &[(Char('e'), ToggleEdit)]),
    ] },
    Section { title: "While editing", bindings: &[
        bind("space", "flip a cell; arrows move", &[(Char(' '), Edit(Tool::Flip))]),
        bind("mouse", "left draws, right selects", &[]),
        bind("v A", "select, select all", &[(Char('v'), Edit(Tool::Select)), (Char('A'), Edit(Tool::SelectAll))]),
        bind("m", "move the selection", &[(Char('m'), Edit(Tool::Lift))]),
        bind("d del", "clear the selection", &[(Char('d'), Edit(Tool::Clear)), (Named(KeyCode::Delete), Edit(Tool::Clear))]),
        bind("< >", "rotate left, right", &[
            (Char('<'), Edit(Tool::Turn(Transform::Anticlockwise))), (Char('>'), Edit(Tool::Turn(Transform::Clockwise))),
        ]),
        bind("x y", "flip left-right, top-bottom", &[
            (Char('x'), Edit(Tool::Turn(Transform::MirrorLeftRight))), (Char('y'), Edit(Tool::Turn(Transform::MirrorTopBottom))),
        ]),
        bind("p", "stamp a pattern (or paste one)", &[(Char('p'), Edit(Tool::Stamp))]),
        bind("enter", "place what is moved or stamped", &[(ENTER, Edit(Tool::Place))]),
    ] },
];

/// While editing, a tool takes a key from any other action.
pub fn action_of(key: Key, is_editing: bool) -> Option<Action> {
    let keys =
        SECTIONS.iter().flat_map(|section| section.bindings).flat_map(|binding| binding.keys);
    let actions = keys.filter(|&&(bound, _)| bound == key).map(|&(_, action)| action);
    actions.max_by_key(|action| matches!(action, Edit(_)) == is_editing)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_in_the_help_and_reaches_its_action() {
        for binding in SECTIONS.iter().flat_map(|section| section.bindings) {
            for &(key, action) in binding.keys {
                assert_eq!(action_of(key, matches!(action, Edit(_))), Some(action));
                if let Char(letter @ '!'..) = key {
                    assert!(
                        binding.label.split(' ').any(|word| word == letter.to_string()),
                        "{letter}"
                    );
                }
            }
        }
    }
}
