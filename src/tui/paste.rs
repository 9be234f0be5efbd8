//! Tells a paste from quick typing, and finds the file that a paste names.

use std::path::PathBuf;

use super::input::Key;
use super::keymap::{self, Action};
use crate::files;

const LINE_ENDS: [char; 2] = ['\r', '\n'];
/// Longer than any path.
const MAX_PATH_BYTES: usize = 4096;
/// So many rows of cells or of comments are a pattern, whatever stands around them.
const MIN_ROWS: usize = 3;
/// The longest that a prompt is told is such as `35% 200x100 seed 7`.
const MAX_ANSWER_WORDS: usize = 4;

/// Whether characters that came at once were pasted. Some terminals do not mark a paste, and as
/// keys it could do anything. `is_typing` says that a prompt or a picker is open.
pub fn is_paste(text: &str, is_typing: bool) -> bool {
    let lines: Vec<_> =
        text.split(LINE_ENDS).map(str::trim).filter(|line| !line.is_empty()).collect();
    if is_typing {
        return lines.len() > 1 && is_pattern(&lines);
    }
    is_pattern(&lines)
        || text.contains("://")
        || pasted_path(text).is_some()
        || !makes_sense_as_keys(text)
}

/// Every character has to be a key that does something, or part of the answer to a prompt that
/// such a key has opened. An answer is short, and one of several words ends with Enter.
fn makes_sense_as_keys(text: &str) -> bool {
    let mut characters = text.chars();
    while let Some(key) = characters.next().map(Key::typing) {
        if keymap::action_of(key, &[]) == Action::Nothing {
            return false;
        }
        if !keymap::opens_prompt(key) {
            continue;
        }
        let Some((answer, rest)) = characters.as_str().split_once(LINE_ENDS) else {
            return !characters.as_str().contains(' ');
        };
        if answer.split(' ').count() > MAX_ANSWER_WORDS {
            return false;
        }
        characters = rest.chars();
    }
    true
}

fn is_pattern(lines: &[&str]) -> bool {
    let rows = lines.iter().filter(|line| is_row(line) || line.starts_with(['#', '!'])).count();
    let is_picture = rows >= MIN_ROWS || rows > 1 && rows == lines.len();
    is_picture || lines.iter().any(|line| is_rle(line)) || lines.len() > 1 && is_hex_paths(lines)
}

fn is_rle(line: &str) -> bool {
    let packed: String = line.chars().filter(|character| *character != ' ').take(3).collect();
    let is_body = line
        .chars()
        .all(|character| character.is_ascii_alphanumeric() || ".$! ".contains(character));
    packed.to_lowercase().starts_with("x=")
        || is_body && (line.contains('$') || line.ends_with('!'))
}

/// A row of a picture, or of numbers.
fn is_row(line: &str) -> bool {
    line.len() > 1
        && line
            .chars()
            .all(|character| !character.is_ascii_alphabetic() || "oOxX".contains(character))
}

fn is_hex_paths(lines: &[&str]) -> bool {
    let is_path = |line: &&str| line.chars().all(|character| "nsewNSEW, ".contains(character));
    lines.iter().all(is_path) && lines.iter().all(|line| line.ends_with(['e', 'w', 'E', 'W']))
}

/// The file or folder that a paste names, if it exists. A terminal pastes the path of a file that
/// is dropped on it as it is, as a shell would want it, or as a `file://` address.
pub fn pasted_path(text: &str) -> Option<PathBuf> {
    let text = text.trim();
    if text.is_empty() || text.len() > MAX_PATH_BYTES {
        return None;
    }
    let mut spellings = vec![text.to_owned(), text.trim_matches('"').to_owned()];
    if let Some([word]) = shlex::split(text).as_deref() {
        spellings.push(word.clone());
    }
    for spelling in spellings {
        let path = path_of_address(&spelling).unwrap_or_else(|| files::expanded(&spelling));
        if path.exists() {
            return Some(path);
        }
    }
    None
}

fn path_of_address(address: &str) -> Option<PathBuf> {
    let host_and_path = address.strip_prefix("file://")?;
    let path = &host_and_path[host_and_path.find('/')?..];
    let path = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
    // On Windows the path starts with its drive.
    let path = if cfg!(windows) { path.trim_start_matches('/') } else { &path };
    Some(path.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_paths_and_prose_are_pastes_and_quick_keys_are_not() {
        for pasted in [
            "bo$2bo$3o!",
            "ooo!",
            "#N Glider\rx = 3, y = 3\rbo$2bo$3o!",
            "x = 3, y = 3, rule = B3/S23\r",
            "[code]\rx = 1, y = 1\ro!\r[/code]",
            ".O.\r..O\rOOO\r",
            "Nice one:\r.O.\r..O\rOOO\r",
            "011\r110\r010\r",
            "esew\rnwwswee\r",
            "xq4_153",
            "/home/me/New Gun.rle",
            "file:///home/me/a.rle",
            "Now see what this one does",
            "Now see what this one does\r",
            "hello world",
            "жизнь",
            "./guns/missing.rle",
            "src/lib.rs",
        ] {
            assert!(is_paste(pasted, false), "{pasted:?}");
        }
        for typed in [
            "nnnn",
            "odiehard\r",
            "eAm>\r",
            "g1e9\rg5\r",
            "b\t\ts",
            "e l j ",
            "ogosper gun\r",
            "++ ...",
            "S35% 200x100 seed 7\rn",
            "RB36/S23\r",
            "g10",
        ] {
            assert!(!is_paste(typed, false), "{typed:?}");
        }
        assert!(!is_paste("35% seed 7\r", true) && !is_paste("../a.rle\r", true));
    }

    #[cfg(unix)]
    #[test]
    fn a_path_is_found_however_a_terminal_spells_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("it's (a) é.rle");
        std::fs::write(&path, "3o!").unwrap();
        let folder = folder.path().display();
        for spelling in [
            format!("{folder}/it's (a) é.rle\n"),
            format!(r"{folder}/it\'s\ \(a\)\ é.rle "),
            format!(r"'{folder}/it'\''s (a) é.rle'"),
            format!("file://{folder}/it%27s%20(a)%20%C3%A9.rle\r\n"),
            format!("file://localhost{folder}/it's%20(a)%20é.rle"),
        ] {
            assert_eq!(pasted_path(&spelling), Some(path.clone()), "{spelling}");
        }
        assert_eq!(pasted_path("bo$2bo$3o!"), None);
    }
}
