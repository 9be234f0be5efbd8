//! Finds rule files by name: in a zip, and in the folders where people keep them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use super::archive::Archive;
use super::paths::{cause, shown};
use super::user_folders::config_folder;
use crate::format::decode;
use crate::model::text::printable;
use crate::rule::{RuleError, RuleFinder, RuleText};
use crate::stop::Stop;

/// Each ending, with the heading that its text lacks. Golly had the last three before `.rule`.
const ENDINGS: [(&str, &str); 4] =
    [("rule", ""), ("table", "@TABLE\n"), ("tree", "@TREE\n"), ("colors", "@COLORS\n")];

/// The archive that a pattern is in.
#[derive(Clone, Copy)]
pub struct PatternArchive<'a> {
    pub archive: &'a Archive,
    /// Names it in messages.
    pub origin: &'a str,
    /// The pattern's folder in it, whose rules come first.
    pub folder: &'a str,
}

/// The places in which one pattern's rule is looked for.
pub struct RulePlaces<'a> {
    archive: Option<PatternArchive<'a>>,
    own_folders: Vec<PathBuf>,
}

impl<'a> RulePlaces<'a> {
    /// `beside` is the pattern's folder, and `chosen` the one that the user has named.
    pub fn new(archive: Option<PatternArchive<'a>>, beside: &Path, chosen: Option<&Path>) -> Self {
        let beside = if beside.as_os_str().is_empty() { Path::new(".") } else { beside };
        let mut own_folders = vec![beside.to_owned()];
        own_folders.extend(chosen.map(Path::to_owned));
        own_folders.extend(config_folder().map(|folder| folder.join("rules")));
        own_folders.dedup();
        Self { archive, own_folders }
    }
}

impl RuleFinder for RulePlaces<'_> {
    fn own_files(&self, name: &str) -> Result<Vec<RuleText>, RuleError> {
        let mut files = match self.archive {
            Some(archive) => in_archive(archive, name)?,
            None => Vec::new(),
        };
        files.extend(in_folders(&self.own_folders, name)?);
        Ok(files)
    }

    fn installed_files(&self, name: &str) -> Result<Vec<RuleText>, RuleError> {
        in_folders(&golly_folders(), name)
    }

    fn places(&self) -> Vec<String> {
        let mut places: Vec<_> = self.archive.iter().map(|_| "in the zip".to_owned()).collect();
        for folder in &self.own_folders {
            let is_current = folder == Path::new(".");
            places.push(if is_current {
                "in this folder".into()
            } else {
                format!("in {}", shown(folder))
            });
        }
        places.push("in an installed Golly".into());
        places
    }
}

/// Where Golly keeps the rules that its user has added, and those that it comes with.
fn golly_folders() -> Vec<PathBuf> {
    let mut homes = Vec::new();
    if let Ok(user) = choose_native_strategy() {
        homes.push(user.home_dir().join(".golly"));
        homes.push(user.data_dir().join("Golly"));
    }
    homes.extend(["/usr/local/share/golly", "/usr/share/golly"].map(PathBuf::from));
    homes.into_iter().map(|home| home.join("Rules")).collect()
}

fn in_archive(place: PatternArchive, name: &str) -> Result<Vec<RuleText>, RuleError> {
    let mut files = Vec::new();
    for (ending, heading) in ENDINGS {
        let file_name = format!("{name}.{ending}");
        let members = place.archive.members().iter();
        let named = members.filter(|member| member.file_name().eq_ignore_ascii_case(&file_name));
        if let Some(member) = named.min_by_key(|member| member.folder() != place.folder) {
            let origin = format!("{}/{}", place.origin, printable(&member.path));
            files.push(read(
                origin,
                heading,
                place.archive.bytes(member, Stop::NEVER).map(io::Cursor::new),
            )?);
        }
    }
    Ok(files)
}

fn in_folders(folders: &[PathBuf], name: &str) -> Result<Vec<RuleText>, RuleError> {
    let mut files = Vec::new();
    for folder in folders {
        for (ending, heading) in ENDINGS {
            let mut path = folder.join(format!("{name}.{ending}"));
            if ending == "rule" && !path.is_file() {
                path = in_another_case(&path).unwrap_or(path);
            }
            if path.is_file() {
                files.push(read(shown(&path), heading, File::open(&path))?);
            }
        }
    }
    Ok(files)
}

/// Patterns that were made on Windows or macOS may not have the case of their rule's file.
fn in_another_case(path: &Path) -> Option<PathBuf> {
    let wanted = path.file_name()?;
    let mut entries = fs::read_dir(path.parent()?).ok()?.flatten();
    entries.find(|entry| entry.file_name().eq_ignore_ascii_case(wanted)).map(|entry| entry.path())
}

fn read(
    origin: String,
    heading: &str,
    input: io::Result<impl Read>,
) -> Result<RuleText, RuleError> {
    let unreadable = |cause| RuleError::Unreadable { origin: origin.clone(), cause };
    let input = input.map_err(|error| unreadable(cause(&error)))?;
    let text = decode::text(input, Stop::NEVER).map_err(|error| unreadable(error.to_string()))?;
    // An added heading is line 0, so that the file's own lines keep their numbers.
    let first_line = usize::from(heading.is_empty());
    Ok(RuleText { origin, text: heading.to_owned() + &text, first_line })
}
