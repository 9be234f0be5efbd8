//! Every key, once: its modes, its action, a word for the hints, a line for the help, and the
//! words that people try for it.

use crossterm::event::{KeyCode, KeyModifiers};
use tui_input::InputRequest;

use super::action::Action::{self, *};
use super::action::{Answer, Tool};
use super::mode::Mode;
use crate::model::lattice::Transform;
use crate::tui::input::{BACKSPACE, ENTER, ESC, Key, TAB};

/// An action, and the keys that ask for it.
pub struct Binding {
    /// Hints name the first. An action without any is found by its name.
    pub keys: &'static [Key],
    pub action: Action,
    /// A word or two, for the frame.
    pub hint: &'static str,
    pub help: &'static str,
    /// What else people call it, with commas between.
    pub synonyms: &'static str,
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

/// For a key of the help, which can also be found by its name.
const fn bind(
    keys: &'static [Key],
    action: Action,
    hint: &'static str,
    help: &'static str,
    synonyms: &'static str,
) -> Binding {
    Binding { keys, action, hint, help, synonyms }
}

/// For a key of a dialog or a panel, whose border shows it if it needs showing.
const fn local(keys: &'static [Key], action: Action, hint: &'static str) -> Binding {
    bind(keys, action, hint, "", "")
}

/// Where two sections of a mode have the same key, the later one has it.
#[rustfmt::skip]
pub const SECTIONS: &[Section] = &[
    Section { title: "Time", modes: &[Mode::Normal], bindings: &[
        bind(&[key(' '), ENTER], TogglePlay, "play", "play or pause", "pause, run, start, stop, resume, continue"),
        bind(&[key('n'), key('.')], Step, "step", "step forward", "next generation, advance, tick"),
        bind(&[key('b'), key(','), BACKSPACE], StepBack, "back", "step back", "previous generation, backwards, reverse"),
        bind(&[key('+'), key('=')], Faster, "faster", "play faster", "speed up, speed, quicker, accelerate"),
        bind(&[key('-')], Slower, "slower", "play slower", "slow down, speed down"),
        bind(&[key('*')], StepSize, "step size", "generations in a step", "stride, skip"),
        bind(&[key('g')], GoTo, "go to", "go to a generation", "goto, jump, seek"),
        bind(&[key('0'), HOME], Rewind, "rewind", "rewind, keeping edits", "beginning, first generation"),
        bind(&[key('r')], Restart, "restart", "restart, dropping edits", "reset, revert"),
    ] },
    Section { title: "Camera", modes: &[Mode::Normal], bindings: &[
        bind(&[LEFT, key('h')], go(-1, 0), "left", "pan left", "scroll"),
        bind(&[RIGHT, key('l')], go(1, 0), "right", "pan right", "scroll"),
        bind(&[UP, key('k')], go(0, -1), "up", "pan up", "scroll"),
        bind(&[DOWN, key('j')], go(0, 1), "down", "pan down", "scroll"),
        bind(&[shift(LEFT), key('H')], go(-FAR, 0), "left", "pan far left", ""),
        bind(&[shift(RIGHT), key('L')], go(FAR, 0), "right", "pan far right", ""),
        bind(&[shift(UP), key('K')], go(0, -FAR), "up", "pan far up", ""),
        bind(&[shift(DOWN), key('J')], go(0, FAR), "down", "pan far down", ""),
        bind(&[key(']')], ZoomIn, "zoom in", "zoom in", "zoom, closer, bigger, larger, magnify"),
        bind(&[key('[')], ZoomOut, "zoom out", "zoom out", "farther, smaller"),
        bind(&[key('@')], GoToCell, "cell", "go to a cell", "position, coordinates, look at"),
        bind(&[key('f')], Fit, "fit", "fit every cell in view", "centre, center, show all"),
        bind(&[key('F')], Follow, "follow", "follow, or hold still", "track, autofit"),
    ] },
    Section { title: "View", modes: &[Mode::Normal], bindings: &[
        bind(&[TAB], SwitchView, "tiles", "squares or hexagons", "hex, honeycomb, switch view, lattice"),
        bind(&[key('E')], Explain, "why", "why each cell lives or dies", "explain, neighbours, neighbors, counts"),
        bind(&[key('i')], Info, "identify", "identify it and its fate", "info, about, period, analyse, analyze"),
        bind(&[key('I')], Comments, "comments", "the pattern's comments", "description, notes"),
        bind(&[], Labels, "labels", "hide or show a script's labels", "captions"),
        bind(&[key('C')], Census, "census", "count and name the objects", "statistics, stats"),
        bind(&[key('G')], Graph, "graph", "graph the population", "chart, plot"),
        bind(&[key('t')], Theme, "theme", "next colour theme", "color, colours, colors, dark, light"),
        bind(&[key('a')], Colouring, "trails", "ages, trails or plain", "colouring, coloring"),
        bind(&[key('T')], Pixels, "pixels", "pixels or text", "graphics, sixel, kitty"),
        bind(&[key('z')], Bare, "frame", "hide or show the frame", "bare, fullscreen, border"),
    ] },
    Section { title: "World", modes: &[Mode::Normal], bindings: &[
        bind(&[key('o')], Open, "open", "open a pattern or a file", "load, import, browse, library"),
        bind(&[key(')'), PAGE_DOWN], NextPattern, "next", "next pattern", ""),
        bind(&[key('('), PAGE_UP], PreviousPattern, "previous", "previous pattern", ""),
        bind(&[key('W')], Tour, "tour", "tour the best patterns", "show, demo, slideshow, examples"),
        bind(&[key('s')], Save, "save", "save, or record a GIF", "write, export, png, picture, screenshot"),
        bind(&[key('c')], Copy, "copy", "copy as RLE", "clipboard, yank"),
        bind(&[key('w')], Edges, "edges", "bounded, torus or infinite", "wrap, wrapping, walls, grid, topology"),
        bind(&[key('R')], Rule, "rule", "change the rule", "rules, rulestring"),
        bind(&[key('S')], Soup, "soup", "start a random soup", "randomise, randomize, fill"),
        bind(&[key('N')], New, "new", "start an empty pattern", "clear, erase, blank, wipe"),
        bind(&[key('e')], ToggleEdit, "edit", "draw, select and move cells", "paint, editor"),
        bind(&[key('u')], Undo, "undo", "undo", ""),
        bind(&[key('U')], Redo, "redo", "redo", ""),
    ] },
    Section { title: "Program", modes: &[Mode::Normal], bindings: &[
        bind(&[key('?'), F1], Help, "help", "help", "keys, manual"),
        bind(&[key(':')], Find, "find", "find any action by its name", ""),
        bind(&[ESC], Close, "close", "close, or cancel", "escape"),
        bind(&[key('q')], Quit, "quit", "quit", "exit, leave"),
    ] },
    Section { title: "At any time", modes: &[Mode::Global], bindings: &[
        bind(&[ctrl(key('c'))], Interrupt, "quit", "quit at once, keeping edits", ""),
        bind(&[ctrl(key('z'))], Suspend, "suspend", "suspend to the shell", ""),
        bind(&[ctrl(key('l'))], Repaint, "redraw", "redraw the screen", ""),
    ] },
    Section { title: "While editing", modes: &[Mode::Editing, Mode::Carrying], bindings: &[
        bind(&[key(' ')], Edit(Tool::Flip), "flip", "flip the cell at the cursor", "toggle"),
        bind(&[key('}')], Edit(Tool::NextState), "state", "draw in the next state", ""),
        bind(&[key('{')], Edit(Tool::PreviousState), "state", "draw in the previous state", ""),
        bind(&[key('v')], Edit(Tool::Select), "select", "start or end a selection", "mark"),
        bind(&[key('A')], Edit(Tool::SelectAll), "all", "select all", ""),
        bind(&[key('m')], Edit(Tool::Lift), "move", "move the selected cells", "cut, lift"),
        bind(&[key('d'), DELETE], Edit(Tool::Clear), "clear", "clear the selected cells", "delete, erase"),
        bind(&[key('<')], turn(Transform::Anticlockwise), "rotate", "rotate anticlockwise", "turn left"),
        bind(&[key('>')], turn(Transform::Clockwise), "rotate", "rotate clockwise", "turn right"),
        bind(&[key('x')], turn(Transform::MirrorLeftRight), "flip", "flip left to right", "mirror, reflect"),
        bind(&[key('y')], turn(Transform::MirrorTopBottom), "flip", "flip top to bottom", "mirror, reflect"),
        bind(&[key('p')], Edit(Tool::Stamp), "stamp", "pick up a pattern to stamp", "insert"),
        bind(&[key('P')], Edit(Tool::PickUp), "again", "pick up the last copy", "paste"),
    ] },
    Section { title: "While carrying cells", modes: &[Mode::Carrying], bindings: &[
        bind(&[ENTER, key('m')], Edit(Tool::Place), "place", "place the carried cells", "drop"),
        bind(&[key('n'), key('.')], Edit(Tool::StepCarried), "step", "step them alone", ""),
        bind(&[key('b'), key(','), BACKSPACE], Edit(Tool::StepCarriedBack), "back", "step them back alone", ""),
    ] },
    Section { title: "In the census and the comments", modes: &[Mode::SidePanel, Mode::ChosenKind], bindings: &[
        local(&[UP], Scroll(-1), "more"),
        local(&[DOWN], Scroll(1), "more"),
    ] },
    Section { title: "On a kind of the census", modes: &[Mode::ChosenKind], bindings: &[
        local(&[ENTER], NextObject, "next"),
    ] },
    Section { title: "In a list or a long text", modes: &[Mode::Reading, Mode::List], bindings: &[
        local(&[UP, ctrl(key('p'))], Scroll(-1), "more"),
        local(&[DOWN, ctrl(key('n'))], Scroll(1), "more"),
        local(&[PAGE_UP], Scroll(-PAGE), "back"),
        local(&[PAGE_DOWN], Scroll(PAGE), "more"),
    ] },
    Section { title: "In a list", modes: &[Mode::List], bindings: &[
        local(&[TAB], Complete, "complete"),
        local(&[ctrl(key('x'))], Delete, "delete"),
    ] },
    Section { title: "While typing", modes: &[Mode::Prompt, Mode::SavePrompt, Mode::List], bindings: &[
        local(&[ENTER], Submit, "go"),
        local(&[LEFT, ctrl(key('b'))], Text(InputRequest::GoToPrevChar), "left"),
        local(&[RIGHT, ctrl(key('f'))], Text(InputRequest::GoToNextChar), "right"),
        local(&[alt(key('b')), ctrl(LEFT), alt(LEFT)], Text(InputRequest::GoToPrevWord), "left"),
        local(&[alt(key('f')), ctrl(RIGHT), alt(RIGHT)], Text(InputRequest::GoToNextWord), "right"),
        local(&[HOME, ctrl(key('a'))], Text(InputRequest::GoToStart), "start"),
        local(&[END, ctrl(key('e'))], Text(InputRequest::GoToEnd), "end"),
        local(&[BACKSPACE], Text(InputRequest::DeletePrevChar), "delete"),
        local(&[DELETE, ctrl(key('d'))], Text(InputRequest::DeleteNextChar), "delete"),
        local(&[ctrl(key('w')), alt(BACKSPACE)], Text(InputRequest::DeletePrevWord), "delete"),
        local(&[alt(key('d'))], Text(InputRequest::DeleteNextWord), "delete"),
        local(&[ctrl(key('k'))], Text(InputRequest::DeleteTillEnd), "delete"),
        local(&[ctrl(key('u'))], Text(InputRequest::DeleteLine), "clear"),
        local(&[ctrl(key('y'))], Text(InputRequest::Yank), "yank"),
    ] },
    Section { title: "In a prompt", modes: &[Mode::Prompt, Mode::SavePrompt], bindings: &[
        local(&[UP], RecallEarlier, "earlier"),
        local(&[DOWN], RecallLater, "later"),
    ] },
    Section { title: "When saving", modes: &[Mode::SavePrompt], bindings: &[
        local(&[TAB], ToggleSelectionOnly, "the selection only"),
    ] },
    Section { title: "At a question", modes: &[Mode::Question], bindings: &[
        local(&[key('y'), key('Y')], Choose(Answer::Yes), "yes"),
        local(&[key('n'), key('N')], Choose(Answer::No), "no"),
        local(&[key('s'), key('S')], Choose(Answer::SaveFirst), "save"),
        local(&[key('1')], ChooseReading(0), "choose"),
        local(&[key('2')], ChooseReading(1), "choose"),
        local(&[key('3')], ChooseReading(2), "choose"),
        local(&[key('4')], ChooseReading(3), "choose"),
    ] },
    Section { title: "In any dialog", modes: &[Mode::Prompt, Mode::SavePrompt, Mode::List, Mode::Question], bindings: &[
        local(&[ESC], Close, "cancel"),
    ] },
];
