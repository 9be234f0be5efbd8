//! Rule files that stand in the same text as a pattern, as on the forums.

use super::error::place_of;
use super::formats::rle;
use super::lines::{self, lines};
use crate::rule::{RuleError, RuleFinder, RuleText, is_definition_heading, uncommented};

const HEADING: &str = "@RULE";
/// A post may hold a few variants of a rule, but not dozens.
const MAX_RULES: usize = 16;

/// A rule file within a larger text.
pub struct InlineRule<'a> {
    pub name: &'a str,
    /// From its `@RULE` to the next one, to a pattern, or to the end of its code fence.
    pub text: &'a str,
}

impl<'a> InlineRule<'a> {
    /// From the first RLE in its text to the next section.
    pub fn examples(&self) -> Option<&'a str> {
        let header = lines(self.text).find(|line| is_rle_header(line))?;
        let onward = lines::onward(self.text, header);
        let next_section = lines(onward).find(|line| line.starts_with('@'));
        Some(next_section.map_or(onward, |section| lines::before(onward, section)))
    }

    /// Cuts it off where a code fence closes. The description above the transitions is skipped,
    /// since a row of `~` may underline a title there. A `#` comment can close only a fence that
    /// opened before the rule.
    fn end_at_fence(&mut self, follows_a_fence: bool) {
        let definition = lines(self.text).find(|line| is_definition_heading(line));
        let tail = lines::onward(self.text, definition.unwrap_or(self.text));
        for line in tail.lines() {
            let searched = if follows_a_fence { line } else { uncommented(line) };
            let kept = lines::up_to_closing_fence(searched);
            if kept.len() < searched.len() {
                self.text = lines::span(self.text, self.text, kept);
                return;
            }
        }
    }

    /// Cuts off a pattern that follows the rule's last section.
    fn end_before_pattern(&mut self) {
        let last_section = lines(self.text).filter(|line| line.starts_with('@')).last();
        let tail = lines::onward(self.text, last_section.unwrap_or(self.text));
        if let Some(header) = lines(tail).find(|line| is_rle_header(line)) {
            self.text = lines::before(self.text, header);
        }
    }
}

fn is_rle_header(line: &str) -> bool {
    let line = uncommented(line);
    rle::is_header(lines::inside_fence(line).unwrap_or(line))
}

/// The rules in the order of the text. They do not overlap.
pub fn find(text: &str) -> Vec<InlineRule<'_>> {
    if memchr::memmem::find(text.as_bytes(), HEADING.as_bytes()).is_none() {
        return Vec::new();
    }
    let mut rules: Vec<InlineRule> = Vec::new();
    for line in lines(text) {
        let heading = lines::inside_fence(line).unwrap_or(line);
        let mut words = heading.split_whitespace();
        let (Some(HEADING), Some(name)) = (words.next(), words.next()) else { continue };
        if let Some(previous) = rules.last_mut() {
            previous.text = lines::before(previous.text, heading);
        }
        if rules.len() == MAX_RULES {
            break;
        }
        rules.push(InlineRule { name, text: lines::onward(text, heading) });
    }
    let first_fence = lines(text).find(|line| lines::inside_fence(line).is_some());
    let before_any_fence = first_fence.map_or(text, |fence| lines::before(text, fence));
    for rule in &mut rules {
        let follows_a_fence = lines::before(text, rule.text).len() >= before_any_fence.len();
        rule.end_at_fence(follows_a_fence);
        rule.end_before_pattern();
    }
    rules
}

/// A rule file that came with the pattern, under its name.
#[derive(Clone)]
pub struct AttachedRule {
    pub name: String,
    pub file: RuleText,
}

impl AttachedRule {
    pub fn new(name: &str, text: String, first_line: usize) -> Self {
        let file = RuleText { origin: "in the same file".into(), text, first_line };
        Self { name: name.to_owned(), file }
    }

    /// `whole` is the text in which the rule was found.
    pub fn pasted(rule: &InlineRule, whole: &str) -> Self {
        let mut text = String::new();
        for line in rule.text.lines() {
            text += lines::bare(line);
            text.push('\n');
        }
        Self::new(rule.name, text, place_of(whole, rule.text).line)
    }
}

/// Looks among the rules that came with the pattern before it looks anywhere else.
pub struct AttachedFirst<'a> {
    pub attached: &'a [AttachedRule],
    pub others: &'a dyn RuleFinder,
}

impl RuleFinder for AttachedFirst<'_> {
    fn own_files(&self, name: &str) -> Result<Vec<RuleText>, RuleError> {
        let named = self.attached.iter().filter(|rule| rule.name.eq_ignore_ascii_case(name));
        let mut files: Vec<_> = named.map(|rule| rule.file.clone()).collect();
        // A saved pattern carries its whole rule, which no file elsewhere may recolour.
        if !files.iter().any(RuleText::has_transitions) {
            files.extend(self.others.own_files(name)?);
        }
        Ok(files)
    }

    fn installed_files(&self, name: &str) -> Result<Vec<RuleText>, RuleError> {
        self.others.installed_files(name)
    }

    fn places(&self) -> Vec<String> {
        [vec!["after the pattern".into()], self.others.places()].concat()
    }
}
