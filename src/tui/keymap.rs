//! The one table that turns keys into actions, and that the help is drawn from.

use Action::*;
use crossterm::event::KeyCode;

use super::input::{BACKSPACE, ENTER, ESC, Key, TAB};
use crate::model::lattice::Transform;

/// What a key asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    TogglePlay,
    Step,
    StepBack,
    StepSize,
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
    Pixels,
    Graph,
    Census,
    Comments,
    Edges,
    Rule,
    Soup,
    New,
    Open,
    NextPattern,
    PreviousPattern,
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
    PickUp,
    NextState,
    PreviousState,
}

impl Action {
    /// Whether it changes only what is shown, and not where the camera is.
    pub fn is_cosmetic(self) -> bool {
        matches!(self, Help | Theme | Colouring | Graph)
    }

    /// Whether the interface has to know the world to carry it out. Any other action is an
    /// intent, or opens a dialog that ends in one.
    pub fn needs_the_world(self, is_editing: bool) -> bool {
        match self {
            Save | Soup | StepSize | Quit | Close | ToggleEdit | Edit(_) => true,
            _ => is_editing && !self.is_cosmetic(),
        }
    }
}

/// A line of the help, and the keys that it tells of.
pub struct Binding {
    /// As the help writes them, with the mouse's part.
    pub label: &'static str,
    pub help: &'static str,
    pub keys: &'static [(Key, Action)],
}

/// Bindings under one heading of the help.
pub struct KeySection {
    pub title: &'static str,
    pub bindings: &'static [Binding],
}

const fn bind(label: &'static str, help: &'static str, keys: &'static [(Key, Action)]) -> Binding {
    Binding { label, help, keys }
}

/// With Shift, a step is this many.
const STRIDE: i32 = 8;

#[rustfmt::skip]
pub const SECTIONS: [KeySection; 4] = [
    KeySection { title: "Time", bindings: &[
        bind("space enter", "play or pause", &[(Key::char(' '), TogglePlay), (ENTER, TogglePlay)]),
        bind("n .", "step (pauses)", &[(Key::char('n'), Step), (Key::char('.'), Step)]),
        bind("b , backspace", "step back", &[(Key::char('b'), StepBack), (Key::char(','), StepBack), (BACKSPACE, StepBack)]),
        bind("+ = -", "faster, slower", &[(Key::char('+'), Faster), (Key::char('='), Faster), (Key::char('-'), Slower)]),
        bind("*", "size of a step", &[(Key::char('*'), StepSize)]),
        bind("g", "go to a generation", &[(Key::char('g'), GoTo)]),
        bind("0 home, r", "rewind, restart", &[(Key::char('0'), Rewind), (Key::plain(KeyCode::Home), Rewind), (Key::char('r'), Restart)]),
    ] },
    KeySection { title: "View", bindings: &[
        bind("arrows h j k l", "pan (or drag)", &[
            (Key::plain(KeyCode::Left), Go(-1, 0)), (Key::plain(KeyCode::Right), Go(1, 0)),
            (Key::plain(KeyCode::Up), Go(0, -1)), (Key::plain(KeyCode::Down), Go(0, 1)),
            (Key::char('h'), Go(-1, 0)), (Key::char('l'), Go(1, 0)), (Key::char('k'), Go(0, -1)), (Key::char('j'), Go(0, 1)),
        ]),
        bind("shift, H J K L", "pan far", &[
            (Key::shift(KeyCode::Left), Go(-STRIDE, 0)), (Key::shift(KeyCode::Right), Go(STRIDE, 0)),
            (Key::shift(KeyCode::Up), Go(0, -STRIDE)), (Key::shift(KeyCode::Down), Go(0, STRIDE)),
            (Key::char('H'), Go(-STRIDE, 0)), (Key::char('L'), Go(STRIDE, 0)), (Key::char('K'), Go(0, -STRIDE)), (Key::char('J'), Go(0, STRIDE)),
        ]),
        bind("[ ] wheel", "zoom out, in", &[(Key::char('['), ZoomOut), (Key::char(']'), ZoomIn)]),
        bind("f F", "fit all, follow", &[(Key::char('f'), Fit), (Key::char('F'), Follow)]),
        bind("tab", "square ⇄ hex view", &[(TAB, SwitchView)]),
        bind("T", "pixels ⇄ text", &[(Key::char('T'), Pixels)]),
        bind("t a", "theme, trails", &[(Key::char('t'), Theme), (Key::char('a'), Colouring)]),
        bind("C G", "census, graph", &[(Key::char('C'), Census), (Key::char('G'), Graph)]),
        bind("? esc", "help, close", &[(Key::char('?'), Help), (Key::plain(KeyCode::F(1)), Help), (ESC, Close)]),
        bind("q ctrl-c", "quit", &[(Key::char('q'), Quit)]),
    ] },
    KeySection { title: "World", bindings: &[
        bind("o s", "open (or paste), save", &[(Key::char('o'), Open), (Key::char('s'), Save)]),
        bind(") ( pgdn", "next, previous pattern", &[
            (Key::char(')'), NextPattern), (Key::plain(KeyCode::PageDown), NextPattern),
            (Key::char('('), PreviousPattern), (Key::plain(KeyCode::PageUp), PreviousPattern),
        ]),
        bind("i I", "identify, comments", &[(Key::char('i'), Info), (Key::char('I'), Comments)]),
        bind("c", "copy as RLE", &[(Key::char('c'), Copy)]),
        bind("w", "edges: bounded, torus, none", &[(Key::char('w'), Edges)]),
        bind("R S N", "rule, soup, new and empty", &[(Key::char('R'), Rule), (Key::char('S'), Soup), (Key::char('N'), New)]),
        bind("u U", "undo, redo", &[(Key::char('u'), Undo), (Key::char('U'), Redo)]),
        bind("e", "edit", &[(Key::char('e'), ToggleEdit)]),
    ] },
    KeySection { title: "While editing", bindings: &[
        bind("space", "flip a cell; arrows move", &[(Key::char(' '), Edit(Tool::Flip))]),
        bind("mouse", "left draws, right selects", &[]),
        bind("{ }", "the state to draw", &[(Key::char('{'), Edit(Tool::PreviousState)), (Key::char('}'), Edit(Tool::NextState))]),
        bind("v A", "select, select all", &[(Key::char('v'), Edit(Tool::Select)), (Key::char('A'), Edit(Tool::SelectAll))]),
        bind("m d", "move, clear the selection", &[
            (Key::char('m'), Edit(Tool::Lift)), (Key::char('d'), Edit(Tool::Clear)), (Key::plain(KeyCode::Delete), Edit(Tool::Clear)),
        ]),
        bind("< > x y", "rotate, flip", &[
            (Key::char('<'), Edit(Tool::Turn(Transform::Anticlockwise))), (Key::char('>'), Edit(Tool::Turn(Transform::Clockwise))),
            (Key::char('x'), Edit(Tool::Turn(Transform::MirrorLeftRight))), (Key::char('y'), Edit(Tool::Turn(Transform::MirrorTopBottom))),
        ]),
        bind("p P", "stamp a pattern, the last", &[(Key::char('p'), Edit(Tool::Stamp)), (Key::char('P'), Edit(Tool::PickUp))]),
        bind("n b", "step carried cells alone", &[]),
        bind("enter", "place carried cells", &[(ENTER, Edit(Tool::Place))]),
    ] },
];

/// While editing, a tool takes a key from any other action.
pub fn action_of(key: Key, is_editing: bool) -> Option<Action> {
    let mut found = None;
    for binding in SECTIONS.iter().flat_map(|section| section.bindings) {
        for &(bound, action) in binding.keys {
            let suits_the_mode = matches!(action, Edit(_)) == is_editing;
            if bound == key && (found.is_none() || suits_the_mode) {
                found = Some(action);
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_in_the_help_and_reaches_its_action() {
        for binding in SECTIONS.iter().flat_map(|section| section.bindings) {
            for &(key, action) in binding.keys {
                assert_eq!(action_of(key, matches!(action, Edit(_))), Some(action));
                if let Some(letter @ '!'..) = key.character() {
                    let mut words = binding.label.split(' ');
                    assert!(words.any(|word| word == letter.to_string()), "{letter}");
                }
            }
        }
    }
}
