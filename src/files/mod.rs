//! Patterns on the file system: finding and opening them, and saving them safely.

mod archive;
mod atomic;
mod browse;
mod destination;
mod known;
mod open;
mod paths;
mod rule_files;
mod save;
mod user_folders;

pub use atomic::is_temporary;
pub use browse::{FolderEntry, is_folder, list_below, list_folder, list_folder_until};
pub use destination::Destination;
pub use known::{FileChange, KnownFile};
pub use open::Opener;
pub use paths::{cause, expanded, shown, write_failure};
pub use save::{Encoding, OutputFormat, check_replaceable};
pub use user_folders::{config_folder, state_folder};
