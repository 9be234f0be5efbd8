//! Every key, once: its modes, its action, a word for the hints and a line for the help.

use crossterm::event::{KeyCode, KeyModifiers};
use tui_input::InputRequest;

use super::action::Action::{self, *};
use super::action::{Answer, Tool};
use super::mode::Mode;
use crate::model::lattice::Transform;
use crate::tui::input::{BACKSPACE, ENTER, ESC, Key, TAB};

/// An action, and the keys that ask for it.
pub struct Binding {
    /// Hints name the first.
    pub keys: &'static [Key],
    pub action: Action,
    /// A word or two, for the frame.
    pub hint: &'static str,
    pub help: &'static str,
}

/// Bindings under one heading of the help.
pub struct Section {
    pub title: &'static str,
    pub modes: &'static [Mode],
    pub bindings: &'static [Binding],
}

/// With Shift, a step is this many.
const FAR: i32 = 8;
/// The rows that Page Up and Page Down move by.
const PAGE: isize = 12;

const LEFT: Key = Key::plain(KeyCode::Left);
const RIGHT: Key = Key::plain(KeyCode::Right);
const UP: Key = Key::plain(KeyCode::Up);
const DOWN: Key = Key::plain(KeyCode::Down);
const HOME: Key = Key::plain(KeyCode::Home);
const END: Key = Key::plain(KeyCode::End);
const DELETE: Key = Key::plain(KeyCode::Delete);
const PAGE_UP: Key = Key::plain(KeyCode::PageUp);
const PAGE_DOWN: Key = Key::plain(KeyCode::PageDown);
const F1: Key = Key::plain(KeyCode::F(1));

const fn key(character: char) -> Key {
    Key::char(character)
}

const fn shift(key: Key) -> Key {
    key.with(KeyModifiers::SHIFT)
}

const fn ctrl(key: Key) -> Key {
    key.with(KeyModifiers::CONTROL)
}

const fn alt(key: Key) -> Key {
    key.with(KeyModifiers::ALT)
}

const fn go(right: i32, down: i32) -> Action {
    Go { right, down }
}

const fn turn(transform: Transform) -> Action {
    Edit(Tool::Turn(transform))
}

const fn bind(
    keys: &'static [Key],
    action: Action,
    hint: &'static str,
    help: &'static str,
) -> Binding {
    Binding { keys, action, hint, help }
}

/// Where two sections of a mode have the same key, the later one has it.
#[rustfmt::skip]
pub const SECTIONS: &[Section] = &[
    Section { title: "Time", modes: &[Mode::Normal], bindings: &[
        bind(&[key(' '), ENTER], TogglePlay, "play", "play or pause"),
        bind(&[key('n'), key('.')], Step, "step", "step forward"),
        bind(&[key('b'), key(','), BACKSPACE], StepBack, "back", "step back"),
        bind(&[key('+'), key('=')], Faster, "faster", "play faster"),
        bind(&[key('-')], Slower, "slower", "play slower"),
        bind(&[key('*')], StepSize, "step size", "set the generations in a step"),
        bind(&[key('g')], GoTo, "go to", "go to a generation"),
        bind(&[key('0'), HOME], Rewind, "rewind", "rewind, keeping edits"),
        bind(&[key('r')], Restart, "restart", "restart, dropping edits"),
    ] },
    Section { title: "Camera", modes: &[Mode::Normal], bindings: &[
        bind(&[LEFT, key('h')], go(-1, 0), "left", "pan left"),
        bind(&[RIGHT, key('l')], go(1, 0), "right", "pan right"),
        bind(&[UP, key('k')], go(0, -1), "up", "pan up"),
        bind(&[DOWN, key('j')], go(0, 1), "down", "pan down"),
        bind(&[shift(LEFT), key('H')], go(-FAR, 0), "left", "pan far left"),
        bind(&[shift(RIGHT), key('L')], go(FAR, 0), "right", "pan far right"),
        bind(&[shift(UP), key('K')], go(0, -FAR), "up", "pan far up"),
        bind(&[shift(DOWN), key('J')], go(0, FAR), "down", "pan far down"),
        bind(&[key(']')], ZoomIn, "zoom in", "zoom in"),
        bind(&[key('[')], ZoomOut, "zoom out", "zoom out"),
        bind(&[key('f')], Fit, "fit", "fit every cell in view"),
        bind(&[key('F')], Follow, "follow", "follow the action, or hold still"),
    ] },
    Section { title: "View", modes: &[Mode::Normal], bindings: &[
        bind(&[TAB], SwitchView, "tiles", "switch between squares and hexagons"),
        bind(&[key('E')], Explain, "why", "explain why each cell lives or dies"),
        bind(&[key('i')], Info, "identify", "identify the pattern and its fate"),
        bind(&[key('I')], Comments, "comments", "show the pattern's comments"),
        bind(&[key('C')], Census, "census", "census: count and name the objects"),
        bind(&[key('G')], Graph, "graph", "graph the population"),
        bind(&[key('t')], Theme, "theme", "next colour theme"),
        bind(&[key('a')], Colouring, "trails", "colour by age, with trails, or plain"),
        bind(&[key('T')], Pixels, "pixels", "switch between pixels and text"),
        bind(&[key('z')], Bare, "frame", "hide or show the frame"),
    ] },
    Section { title: "World", modes: &[Mode::Normal], bindings: &[
        bind(&[key('o')], Open, "open", "open a pattern or a file"),
        bind(&[key(')'), PAGE_DOWN], NextPattern, "next", "next pattern"),
        bind(&[key('('), PAGE_UP], PreviousPattern, "previous", "previous pattern"),
        bind(&[key('s')], Save, "save", "save to a file"),
        bind(&[key('c')], Copy, "copy", "copy as RLE"),
        bind(&[key('w')], Edges, "edges", "edges: bounded, torus or infinite"),
        bind(&[key('R')], Rule, "rule", "change the rule"),
        bind(&[key('S')], Soup, "soup", "start a random soup"),
        bind(&[key('N')], New, "new", "start a new, empty pattern"),
        bind(&[key('e')], ToggleEdit, "edit", "edit: draw, select and move cells"),
        bind(&[key('u')], Undo, "undo", "undo"),
        bind(&[key('U')], Redo, "redo", "redo"),
    ] },
    Section { title: "Program", modes: &[Mode::Normal], bindings: &[
        bind(&[key('?'), F1], Help, "help", "help"),
        bind(&[key(':')], Find, "find", "find any action by its name"),
        bind(&[ESC], Close, "close", "close what is open, or cancel"),
        bind(&[key('q')], Quit, "quit", "quit"),
    ] },
    Section { title: "At any time", modes: &[Mode::Global], bindings: &[
        bind(&[ctrl(key('c'))], Interrupt, "quit", "quit at once, keeping edits"),
        bind(&[ctrl(key('z'))], Suspend, "suspend", "suspend to the shell"),
        bind(&[ctrl(key('l'))], Repaint, "redraw", "redraw the screen"),
    ] },
    Section { title: "While editing", modes: &[Mode::Editing, Mode::Carrying], bindings: &[
        bind(&[key(' ')], Edit(Tool::Flip), "flip", "flip a cell, or place; after the mouse, play"),
        bind(&[key('}')], Edit(Tool::NextState), "state", "draw in the next state"),
        bind(&[key('{')], Edit(Tool::PreviousState), "state", "draw in the previous state"),
        bind(&[key('v')], Edit(Tool::Select), "select", "start or end a selection"),
        bind(&[key('A')], Edit(Tool::SelectAll), "all", "select all"),
        bind(&[key('m')], Edit(Tool::Lift), "move", "move the selected cells"),
        bind(&[key('d'), DELETE], Edit(Tool::Clear), "clear", "clear the selected cells"),
        bind(&[key('<')], turn(Transform::Anticlockwise), "rotate", "rotate anticlockwise"),
        bind(&[key('>')], turn(Transform::Clockwise), "rotate", "rotate clockwise"),
        bind(&[key('x')], turn(Transform::MirrorLeftRight), "flip", "flip left to right"),
        bind(&[key('y')], turn(Transform::MirrorTopBottom), "flip", "flip top to bottom"),
        bind(&[key('p')], Edit(Tool::Stamp), "stamp", "pick up a pattern to stamp"),
        bind(&[key('P')], Edit(Tool::PickUp), "again", "pick up the last copy or stamp"),
    ] },
    Section { title: "While carrying cells", modes: &[Mode::Carrying], bindings: &[
        bind(&[ENTER, key('m')], Edit(Tool::Place), "place", "place the carried cells"),
        bind(&[key('n'), key('.')], Edit(Tool::StepCarried), "step", "step the carried cells alone"),
        bind(&[key('b'), key(','), BACKSPACE], Edit(Tool::StepCarriedBack), "back", "step the carried cells back alone"),
    ] },
    Section { title: "In the census and the comments", modes: &[Mode::SidePanel, Mode::ChosenKind], bindings: &[
        bind(&[UP], Scroll(-1), "more", "go up"),
        bind(&[DOWN], Scroll(1), "more", "go down"),
    ] },
    Section { title: "On a kind of the census", modes: &[Mode::ChosenKind], bindings: &[
        bind(&[ENTER], NextObject, "next", "go to the next of that kind"),
    ] },
    Section { title: "In a list or a long text", modes: &[Mode::Reading, Mode::List], bindings: &[
        bind(&[UP, ctrl(key('p'))], Scroll(-1), "more", "go up"),
        bind(&[DOWN, ctrl(key('n'))], Scroll(1), "more", "go down"),
        bind(&[PAGE_UP], Scroll(-PAGE), "back", "go up a page"),
        bind(&[PAGE_DOWN], Scroll(PAGE), "more", "go down a page"),
    ] },
    Section { title: "In a list", modes: &[Mode::List], bindings: &[
        bind(&[TAB], Complete, "complete", "complete the name"),
        bind(&[ctrl(key('x'))], Delete, "delete", "delete a recovery file"),
    ] },
    Section { title: "While typing", modes: &[Mode::Prompt, Mode::SavePrompt, Mode::List], bindings: &[
        bind(&[ENTER], Submit, "go", "go ahead"),
        bind(&[LEFT, ctrl(key('b'))], Text(InputRequest::GoToPrevChar), "left", "go back a character"),
        bind(&[RIGHT, ctrl(key('f'))], Text(InputRequest::GoToNextChar), "right", "go on a character"),
        bind(&[alt(key('b')), ctrl(LEFT), alt(LEFT)], Text(InputRequest::GoToPrevWord), "left", "go back a word"),
        bind(&[alt(key('f')), ctrl(RIGHT), alt(RIGHT)], Text(InputRequest::GoToNextWord), "right", "go on a word"),
        bind(&[HOME, ctrl(key('a'))], Text(InputRequest::GoToStart), "start", "go to the start"),
        bind(&[END, ctrl(key('e'))], Text(InputRequest::GoToEnd), "end", "go to the end"),
        bind(&[BACKSPACE], Text(InputRequest::DeletePrevChar), "delete", "delete the character before"),
        bind(&[DELETE, ctrl(key('d'))], Text(InputRequest::DeleteNextChar), "delete", "delete the character after"),
        bind(&[ctrl(key('w')), alt(BACKSPACE)], Text(InputRequest::DeletePrevWord), "delete", "delete the word before"),
        bind(&[alt(key('d'))], Text(InputRequest::DeleteNextWord), "delete", "delete the word after"),
        bind(&[ctrl(key('k'))], Text(InputRequest::DeleteTillEnd), "delete", "delete to the end"),
        bind(&[ctrl(key('u'))], Text(InputRequest::DeleteLine), "clear", "clear the line"),
        bind(&[ctrl(key('y'))], Text(InputRequest::Yank), "yank", "put back what was deleted"),
    ] },
    Section { title: "In a prompt", modes: &[Mode::Prompt, Mode::SavePrompt], bindings: &[
        bind(&[UP], RecallEarlier, "earlier", "recall an earlier answer"),
        bind(&[DOWN], RecallLater, "later", "recall a later answer"),
    ] },
    Section { title: "When saving", modes: &[Mode::SavePrompt], bindings: &[
        bind(&[TAB], ToggleSelectionOnly, "the selection only", "save the selection alone, or all"),
    ] },
    Section { title: "At a question", modes: &[Mode::Question], bindings: &[
        bind(&[key('y'), key('Y')], Choose(Answer::Yes), "yes", "yes"),
        bind(&[key('n'), key('N')], Choose(Answer::No), "no", "no"),
        bind(&[key('s'), key('S')], Choose(Answer::SaveFirst), "save", "save, and then quit"),
        bind(&[key('1')], ChooseReading(0), "choose", "choose the first reading"),
        bind(&[key('2')], ChooseReading(1), "choose", "choose the second reading"),
        bind(&[key('3')], ChooseReading(2), "choose", "choose the third reading"),
        bind(&[key('4')], ChooseReading(3), "choose", "choose the fourth reading"),
    ] },
    Section { title: "In any dialog", modes: &[Mode::Prompt, Mode::SavePrompt, Mode::List, Mode::Question], bindings: &[
        bind(&[ESC], Close, "cancel", "close it"),
    ] },
];
