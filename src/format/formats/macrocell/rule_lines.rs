//! A rule file in the comments of a macrocell file, where other programs pass over it.

use std::io::{self, Write};

use crate::format::about::short_pieces;
use crate::format::error::place_of;
use crate::format::inline_rules::AttachedRule;

/// Starts each line of the rule file.
const LINE_TAG: &str = "#|";
/// Starts the rest of a line that was too long for one comment.
const CONTINUATION_TAG: &str = "#+";

pub fn write(rule_file: &str, out: &mut dyn Write) -> io::Result<()> {
    for line in rule_file.lines() {
        // A space at the end of a line would be lost, so it moves to the start of the next.
        let mut gap = "";
        for (index, piece) in short_pieces(line).into_iter().enumerate() {
            let tag = if index == 0 { LINE_TAG } else { CONTINUATION_TAG };
            let text = piece.trim_end();
            writeln!(out, "{tag}{gap}{text}")?;
            gap = &piece[text.len()..];
        }
    }
    Ok(())
}

/// Gathers the rule file from the comments.
#[derive(Default)]
pub struct RuleLines<'a> {
    first: Option<&'a str>,
    text: String,
}

impl<'a> RuleLines<'a> {
    /// Whether a comment is part of the rule file, in which case it is kept.
    pub fn take(&mut self, comment: &'a str) -> bool {
        let has_started = self.first.is_some();
        match (comment.strip_prefix(LINE_TAG), comment.strip_prefix(CONTINUATION_TAG)) {
            (Some(line), _) if has_started => self.text.extend(["\n", line]),
            (_, Some(rest)) if has_started => self.text += rest,
            (Some(line), _) if line.starts_with("@RULE ") => {
                self.first = Some(line);
                self.text += line;
            }
            _ => return false,
        }
        true
    }

    /// `file` is the text that the comments are in.
    pub fn finish(self, file: &str) -> Option<AttachedRule> {
        let first = self.first?;
        let name = first.split_whitespace().nth(1)?;
        Some(AttachedRule::new(name, self.text, place_of(file, first).line))
    }
}
