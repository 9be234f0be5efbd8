//! Copying the selection, or else the whole pattern: as RLE, and as cells for the editor.

use std::io;

use crate::format::Format;
use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::number::counted;
use crate::model::topology::Topology;
use crate::pattern::Pattern;
use crate::sim::Snapshot;
use crate::stop::Stop;
use crate::tui::clipboard::DesktopClipboard;
use crate::tui::component::Component;
use crate::tui::context::{Callback, Context, Request, callback};
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::JobKind;
use crate::tui::keymap::Action;
use crate::tui::loading::check_movable;

/// Terminals drop or cut a longer OSC 52 sequence, and say nothing.
const MAX_COPIED_BYTES: usize = 512 << 10;

/// Each form is there if the cells are within its limit.
struct Copied {
    rle: Option<Vec<u8>>,
    /// Whether the RLE is known to be on the desktop's clipboard.
    is_on_clipboard: bool,
    /// With their middle at the origin.
    cells: Option<Cells>,
    population: u128,
}

impl Copied {
    fn hand_over(self, context: &mut Context) {
        context.say(self.notice(context.is_editing));
        // Also beside the desktop's clipboard: what a terminal has copied outlasts the viewer.
        if let Some(rle) = self.rle {
            context.request(Request::Copy(rle));
        }
        if self.cells.is_some() && self.population > 0 {
            context.copied = self.cells;
        }
    }

    /// A terminal never says whether it has copied, so neither does this.
    fn notice(&self, is_editing: bool) -> String {
        let count = counted(self.population, "cell");
        match (&self.rle, &self.cells) {
            (None, None) => "past the clipboard's limit of 512 KiB; s saves it to a file".into(),
            (None, Some(_)) => {
                format!("copied {count} for P, but past the clipboard's limit of 512 KiB")
            }
            (Some(_), _) => match (self.is_on_clipboard, is_editing) {
                (true, true) => format!("copied {count}; P picks them up"),
                (true, false) => format!("copied {count} as RLE"),
                (false, true) => format!("asked the terminal to copy {count}; P picks them up"),
                (false, false) => format!("asked the terminal to copy {count} as RLE"),
            },
        }
    }
}

pub struct Copy;

fn rle_of(pattern: &Pattern) -> Option<Vec<u8>> {
    let mut bytes = vec![0; MAX_COPIED_BYTES];
    let mut out = io::Cursor::new(&mut bytes[..]);
    Format::Rle.write(pattern, &mut out).ok()?;
    let length = out.position() as usize;
    bytes.truncate(length);
    Some(bytes)
}

fn copy(
    snapshot: &Snapshot,
    selection: Option<Area>,
    clipboard: Option<DesktopClipboard>,
    stop: Stop,
) -> Option<Callback> {
    let mut pattern = snapshot.pattern.part(selection);
    pattern.about = pattern.about.without_prose();
    if !snapshot.is_grid_asked_for {
        pattern.topology = Topology::PLANE;
    }
    let rle = rle_of(&pattern);
    if stop.is_raised() {
        return None;
    }
    let is_on_clipboard = match (&rle, clipboard) {
        (Some(rle), Some(clipboard)) => clipboard.set(&String::from_utf8_lossy(rle)),
        _ => false,
    };
    let cells = check_movable(&pattern.cells).ok().map(|()| pattern.cells.centred());
    let copied = Copied { rle, is_on_clipboard, cells, population: pattern.cells.population() };
    Some(callback(|context| copied.hand_over(context)))
}

impl Component for Copy {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        if !event.is(Action::Copy) {
            return Handled::No;
        }
        let selection = context.selection;
        let clipboard = context.clipboard.clone();
        context.task = context.start_on_world(JobKind::Task("copying"), move |snapshot, scope| {
            copy(&snapshot, selection, clipboard, scope.stop()).map(Ok)
        });
        Handled::Yes
    }
}
