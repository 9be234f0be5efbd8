//! Which keys are in force.

/// A set of keys. Each component that is open names its mode, and the topmost has first choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// These keys act the moment that they arrive.
    Global,
    /// Lies under all the others.
    Normal,
    Editing,
    Carrying,
    /// It has no keys of its own, but Esc closes it.
    Graph,
    SidePanel,
    ChosenKind,
    /// A text, which any key that does not scroll it closes.
    Reading,
    Prompt,
    SavePrompt,
    /// A list that narrows as the user types.
    List,
    Question,
}

impl Mode {
    /// Whether letters are text in it, and not commands.
    pub fn takes_text(self) -> bool {
        matches!(self, Self::Prompt | Self::SavePrompt | Self::List)
    }

    /// Whether it keeps every key from the modes below.
    pub fn is_modal(self) -> bool {
        self.takes_text() || self == Self::Question
    }

    pub fn is_dialog(self) -> bool {
        self.is_modal() || self == Self::Reading
    }

    /// Whether its keys are in the help.
    pub fn is_main(self) -> bool {
        matches!(self, Self::Global | Self::Normal) || self.is_editing()
    }

    pub fn is_editing(self) -> bool {
        matches!(self, Self::Editing | Self::Carrying)
    }
}
