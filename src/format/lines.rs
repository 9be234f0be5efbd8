//! Lines as they are pasted: indented, quoted or fenced.

use crate::model::text::strip_prefix_ignoring_case;

const OPENING_TAGS: [&str; 4] = ["[code]", "<pre>", "<code>", "code:"];
const CLOSING_FENCES: [&str; 6] = ["```", "~~~", "[/code]", "[/CODE]", "</pre>", "</code>"];
/// What a spreadsheet writes in a cell whose formula has failed.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];
/// Lines of prose that may come before a pattern that has neither header nor fence.
pub const MAX_TITLE_LINES: usize = 8;

/// Lines without indentation, e-mail quoting or trailing space.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(bare)
}

/// The lines that are neither empty nor comments.
pub fn content(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|line| !line.is_empty() && !is_comment(line))
}

#[inline]
pub fn bare(line: &str) -> &str {
    line.trim_ascii_end().trim_start_matches([' ', '\t', '>'])
}

fn offset(text: &str, piece: &str) -> usize {
    piece.as_ptr() as usize - text.as_ptr() as usize
}

/// Whether a slice of the file's text lies in another.
pub fn is_within(text: &str, piece: &str) -> bool {
    text.as_bytes().as_ptr_range().contains(&piece.as_ptr())
}

/// The text before one of its slices.
pub fn before<'a>(text: &'a str, piece: &str) -> &'a str {
    &text[..offset(text, piece)]
}

/// The text from the start of one of its slices.
pub fn onward<'a>(text: &'a str, piece: &str) -> &'a str {
    &text[offset(text, piece)..]
}

/// The text after one of its slices.
pub fn after<'a>(text: &'a str, piece: &str) -> &'a str {
    &onward(text, piece)[piece.len()..]
}

/// The text from one of its slices to the end of a later one.
pub fn span<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    &text[offset(text, first)..offset(text, last) + last.len()]
}

/// The text from the line after the one on which a slice ends.
pub fn below<'a>(text: &'a str, piece: &str) -> &'a str {
    let rest = after(text, piece);
    &rest[rest.find('\n').map_or(rest.len(), |newline| newline + 1)..]
}

/// The whole line on which a slice starts.
pub fn line_around<'a>(text: &'a str, piece: &str) -> &'a str {
    let start = before(text, piece).rfind('\n').map_or(0, |newline| newline + 1);
    text[start..].lines().next().unwrap_or(&text[start..])
}

/// The text from its first line of data, if only comments and a few titles come before that.
/// A line made mostly of the format's symbols is damaged data, and no title.
pub fn from_first_data(
    text: &str,
    is_data: impl Fn(&str) -> bool,
    is_symbol: impl Fn(char) -> bool,
) -> Option<&str> {
    let start = || content(text).take(MAX_TITLE_LINES + 1);
    start().find(|line| is_data(line))?;
    let first = start().find(|line| is_data(line) || mostly(line, &is_symbol))?;
    Some(onward(text, first))
}

/// What follows a forum or Markdown code fence on a line that opens one.
pub fn inside_fence(line: &str) -> Option<&str> {
    if is_comment(line) {
        return None;
    }
    if line.starts_with("```") || line.starts_with("~~~") {
        let rest = line.trim_start_matches(['`', '~']);
        let names_a_language = rest.trim().chars().all(char::is_alphanumeric);
        return Some(if names_a_language { &rest[rest.len()..] } else { bare(rest) });
    }
    // A forum tag may follow the sentence that introduces it.
    let from_tag = line.find('[').map_or(line, |bracket| &line[bracket..]);
    let untagged = |line| OPENING_TAGS.iter().find_map(|tag| strip_prefix_ignoring_case(line, tag));
    let rest = bare(untagged(line).or_else(|| untagged(from_tag))?);
    let after_label = strip_prefix_ignoring_case(rest, "select all").or_else(|| untagged(rest));
    Some(after_label.map_or(rest, bare))
}

/// Whether a line is a fence that opens or closes, and nothing else.
pub fn is_fence(line: &str) -> bool {
    !line.is_empty() && without_fences(line).is_empty()
}

/// A line without the fences at its start and its end.
pub fn without_fences(line: &str) -> &str {
    if is_comment(line) {
        return line;
    }
    let unclosed = CLOSING_FENCES.iter().find_map(|fence| line.strip_prefix(fence));
    let line = unclosed.filter(|_| !line.starts_with(['`', '~'])).map_or(line, bare);
    match inside_fence(line) {
        Some("") => line.split_once("[").map_or("", |(sentence, _)| bare(sentence)),
        Some(inside) => inside,
        None => line,
    }
}

/// The text up to the first closing fence that is not in a comment.
pub fn up_to_closing_fence(text: &str) -> &str {
    let mut rest = text;
    while let Some(at) = memchr::memchr3(b'`', b'~', b'/', rest.as_bytes()) {
        let line = line_around(rest, &rest[at..]);
        let fence = CLOSING_FENCES.iter().filter_map(|fence| line.find(fence)).min();
        // RLE's last line and MCell's cells start as comments do.
        let is_data = |start: &str| !is_comment(start) || start == "!" || start.starts_with("#L ");
        match fence {
            Some(fence) if is_data(bare(&line[..fence])) => return before(text, &line[fence..]),
            _ => rest = after(text, line),
        }
    }
    text
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!']) && !SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error))
}

/// A row without a remark at its end, as in `0 1 0  # the top`.
pub fn without_remark(line: &str) -> &str {
    let Some(last_mark) = memchr::memrchr2(b'#', b'/', line.as_bytes()) else { return line };
    let remark = &line.as_bytes()[last_mark..];
    let is_word = |pair: &[u8]| pair.iter().all(u8::is_ascii_alphabetic) && pair[0] != pair[1];
    let row = line[..last_mark].trim_end_matches('/');
    let is_apart = row.ends_with([' ', '\t']) && !bare(row).is_empty();
    if is_apart && remark.windows(2).any(is_word) { row.trim_end() } else { line }
}

/// Whether three fifths of a line are a format's symbols, so that it is damaged data and not prose.
pub fn mostly(line: &str, is_symbol: impl Fn(char) -> bool) -> bool {
    let marks = || line.chars().filter(|c| !c.is_whitespace());
    5 * marks().filter(|&c| is_symbol(c)).count() >= 3 * marks().count()
}
