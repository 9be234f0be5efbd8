//! What a terminal and the kernel say about it. The requests go by their names in xterm's
//! "Control Sequences".

use ratatui::layout::Size;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelSize {
    pub width: u16,
    pub height: u16,
}

/// The size of a window, in two units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    pub characters: Size,
    /// Zero where it is not known.
    pub pixels: PixelSize,
}

/// A terminal's reply to one request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// DA1, the primary device attributes, which every terminal gives.
    Da1 { has_sixel: bool },
    /// DSR, the device's status. It shows that all that was sent before it has been drawn.
    Dsr,
    /// CPR, the cursor's position. Only its column matters, which counts from 1.
    Cpr { column: u16 },
    /// XTVERSION, the terminal's name and version.
    Xtversion(String),
    /// It would accept an image of the kitty protocol.
    KittyGraphics,
    /// XTSMGRAPHICS, for the number of colours that a sixel image may have.
    SixelColours(u16),
    /// XTWINOPS 16.
    CharacterSize(PixelSize),
    /// XTWINOPS 14.
    TextAreaSize(PixelSize),
}

/// All that a terminal has replied. The default is one that has said nothing.
#[derive(Clone, Debug, Default)]
pub struct Replies {
    pub version: String,
    pub has_kitty: bool,
    pub has_sixel: bool,
    pub sixel_colours: Option<u16>,
    pub character_size: Option<PixelSize>,
    /// With the rows and columns that it had at the time.
    pub text_area: Option<Window>,
    /// Whether a block or a line of a frame has moved the cursor by more than one column.
    pub has_wide_blocks: bool,
}

impl Replies {
    pub fn add(&mut self, reply: Reply, characters: Size) {
        match reply {
            Reply::Da1 { has_sixel } => self.has_sixel = has_sixel,
            Reply::Dsr => {}
            Reply::Cpr { column } => self.has_wide_blocks |= column > 2,
            Reply::Xtversion(version) => self.version = version,
            Reply::KittyGraphics => self.has_kitty = true,
            Reply::SixelColours(colours) => self.sixel_colours = Some(colours),
            Reply::CharacterSize(size) => self.character_size = Some(size),
            Reply::TextAreaSize(pixels) => self.text_area = Some(Window { characters, pixels }),
        }
    }
}
