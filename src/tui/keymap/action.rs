//! What a key can ask for.

use tui_input::InputRequest;

use crate::model::lattice::Transform;

/// The components are offered an action from the top down, until one of them takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Of a key that is not bound.
    Nothing,
    Interrupt,
    Suspend,
    Repaint,

    TogglePlay,
    Step,
    StepBack,
    StepSize,
    Faster,
    Slower,
    GoTo,
    Rewind,
    Restart,

    /// Pans, or moves the cursor, by so many steps.
    Go {
        right: i32,
        down: i32,
    },
    ZoomIn,
    ZoomOut,
    Fit,
    Follow,
    SwitchView,
    Explain,
    Bare,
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
    /// Follows [`Choice::SaveFirst`], and has no key.
    SaveAndQuit,
    Copy,
    Undo,
    Redo,
    Info,
    Help,
    Find,
    Close,
    Quit,
    ToggleEdit,
    Edit(Tool),

    /// By so many rows of a list or a text.
    Scroll(isize),
    NextObject,
    Text(InputRequest),
    Submit,
    Complete,
    RecallEarlier,
    RecallLater,
    ToggleSelectionOnly,
    Choose(Choice),
}

/// What acts only while editing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Flips a cell or places the carried ones, unless it is wanted for pausing or playing.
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
    StepCarried,
    StepCarriedBack,
}

/// The answer to a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Yes,
    No,
    SaveFirst,
}
