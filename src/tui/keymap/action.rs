//! What a key can ask for.

use tui_input::InputRequest;

use crate::model::lattice::Transform;

/// The components are offered an action from the top down, until one of them takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    GoToCell,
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
    Labels,

    Edges,
    Rule,
    Soup,
    New,
    Open,
    NextPattern,
    PreviousPattern,
    Tour,
    Save,
    /// Follows [`Answer::SaveFirst`], and has no key.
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
    Delete,
    RecallEarlier,
    RecallLater,
    ToggleSelectionOnly,
    Choose(Answer),
    /// Of the readings of a text, counted from 0.
    ChooseReading(usize),
}

/// When an action's turn comes, while the worker or a task is busy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// It changes only what is shown, so it overtakes a task that has become long.
    Cosmetic,
    /// The same, unless the editor's cursor depends on the camera.
    Camera,
    /// It makes an intent, which waits for those before it, or belongs to a dialog that does.
    InOrder,
    /// A component has to see the world to carry it out, so it waits until the worker is idle.
    AfterWork,
}

impl Action {
    pub fn timing(self) -> Timing {
        use Action::*;
        match self {
            Help | Theme | Colouring | Graph => Timing::Cosmetic,
            Go { .. } | ZoomIn | ZoomOut | Fit | Explain | Bare => Timing::Camera,
            Save | SaveAndQuit | Soup | StepSize | Quit | Close | ToggleEdit | Edit(_) => {
                Timing::AfterWork
            }
            NextPattern | PreviousPattern => Timing::AfterWork,
            _ => Timing::InOrder,
        }
    }
}

/// What acts only while editing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    Yes,
    No,
    SaveFirst,
}
