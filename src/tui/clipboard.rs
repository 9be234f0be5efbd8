//! The clipboard of the desktop that the viewer runs on. Many terminals ignore OSC 52, the request
//! to copy, and none says whether it has.

use std::sync::{Arc, Mutex};

/// Copies share one connection, which is made when it is first needed. On X11 the copied text
/// stays with that connection, until a clipboard manager or another copy takes over.
#[derive(Clone)]
pub struct DesktopClipboard {
    connection: Arc<Mutex<Option<arboard::Clipboard>>>,
    /// Wayland is reached through X11, and only some of its desktops pass such a copy on.
    is_wayland: bool,
}

impl DesktopClipboard {
    /// `None` behind SSH, where the user sits at another desktop. `variable` gives an environment
    /// variable that is set and not empty.
    pub fn local(variable: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let is_wayland = variable("WAYLAND_DISPLAY").is_some();
        let is_local = variable("SSH_CONNECTION").is_none();
        is_local.then(|| Self { connection: Arc::default(), is_wayland })
    }

    /// Returns whether the text is known to be on the clipboard. It may block.
    pub fn set(&self, text: &str) -> bool {
        let Ok(mut connection) = self.connection.lock() else { return false };
        if connection.is_none() {
            *connection = arboard::Clipboard::new().ok();
        }
        let is_set = connection.as_mut().is_some_and(|clipboard| clipboard.set_text(text).is_ok());
        is_set && !self.is_wayland
    }
}
