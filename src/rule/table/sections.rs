//! The sections of a rule file, each of which starts with a line such as `@TABLE`.

use crate::model::text::printable;
use crate::rule::finder::RuleText;

/// The sections that define transitions. The first that a file has counts.
pub const DEFINITIONS: [&str; 2] = ["@TABLE", "@TREE"];

/// A line that is not empty, without its `#` comment or the space around it.
#[derive(Clone, Copy)]
pub struct ContentLine<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// A heading and the lines up to the next.
pub struct Section<'a> {
    /// In capitals, with its `@`.
    pub name: String,
    /// The number of the heading's line.
    pub line: usize,
    /// The heading first.
    lines: Vec<&'a str>,
}

impl<'a> Section<'a> {
    pub fn content(&self) -> impl Iterator<Item = ContentLine<'a>> {
        let numbered = (self.line..).zip(&self.lines).skip(1);
        let lines =
            numbered.map(|(number, line)| ContentLine { number, text: uncommented(line).trim() });
        lines.filter(|line| !line.text.is_empty())
    }

    /// The lines below the heading as they stand, but safe to print and to read again.
    pub fn body(&self) -> String {
        let lines: Vec<_> = self.lines[1..].iter().map(|line| saved_line(line)).collect();
        lines.join("\n").trim_matches('\n').to_owned()
    }
}

/// A saved rule is read as a pasted one is, without quoting or code fences. A line that would then
/// start a section becomes a comment.
fn saved_line(line: &str) -> String {
    let line = printable(line.trim_end());
    let unquoted = line.trim_start_matches([' ', '>']);
    let may_start_a_section = heading(unquoted).is_some() || unquoted.contains("@RULE");
    if may_start_a_section && !unquoted.starts_with('#') { format!("# {line}") } else { line }
}

/// The first section that has one of some names.
pub fn find<'a>(file: &'a RuleText, names: &[&str]) -> Option<Section<'a>> {
    let mut lines = (file.first_line..).zip(file.text.lines());
    let is_wanted = |text| heading(text).is_some_and(|name| names.contains(&name.as_str()));
    let (line, first) = lines.find(|&(_, text)| is_wanted(text))?;
    let rest = lines.map(|(_, text)| text).take_while(|text| heading(text).is_none());
    Some(Section { name: heading(first)?, line, lines: [first].into_iter().chain(rest).collect() })
}

/// Whether a line starts a section that defines transitions.
pub fn is_definition_heading(line: &str) -> bool {
    heading(line).is_some_and(|name| DEFINITIONS.contains(&name.as_str()))
}

/// A line of a rule file without its `#` comment.
pub fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or(line)
}

fn heading(line: &str) -> Option<String> {
    let word = line.split_whitespace().next()?;
    let is_heading = word.strip_prefix('@')?.starts_with(|c: char| c.is_ascii_alphabetic());
    is_heading.then(|| word.to_ascii_uppercase())
}
