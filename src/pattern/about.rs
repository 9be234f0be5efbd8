//! A pattern's name, author, comments and script.

use std::ops::Range;
use std::sync::Arc;

use super::script::Script;
use crate::model::geometry::Point;
use crate::model::text::printable;

/// Starts each line of prose among the comments. No printable text has it.
const PROSE: char = '\t';

/// What a file says in words. All of it is safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    name: Option<String>,
    author: Option<String>,
    /// One to a line, and shared, so that millions cost no more than their text.
    comments: Arc<String>,
    script: Option<Arc<Script>>,
}

impl About {
    pub fn named(name: &str) -> Self {
        let mut about = Self::default();
        about.add_name(name);
        about
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments.lines().map(|line| line.trim_start_matches(PROSE))
    }

    /// With the pattern's own comments alone.
    pub fn without_prose(&self) -> Self {
        let own = self.comments.split_inclusive('\n').filter(|line| !line.starts_with(PROSE));
        Self { comments: Arc::new(own.collect()), ..self.clone() }
    }

    /// What the file's LifeViewer scripts ask for.
    pub fn script(&self) -> Option<&Script> {
        self.script.as_deref()
    }

    /// Takes the text of any scripts out of the comments.
    pub fn take_scripts(&mut self) -> Option<String> {
        let mut scripts = String::new();
        let mut visible = String::new();
        let mut rest = self.comments.as_str();
        while let Some(script) = first_script(rest) {
            scripts.extend(rest[script.clone()].split(PROSE).chain(["\n"]));
            visible += &rest[..script.start];
            rest = rest[script.end..].trim_start_matches(' ');
            if let Some(next_line) = rest.strip_prefix('\n') {
                visible.truncate(visible.trim_end_matches([' ', PROSE]).len());
                let had_line_to_itself = visible.is_empty() || visible.ends_with('\n');
                if had_line_to_itself {
                    rest = next_line;
                }
            }
        }
        if scripts.is_empty() {
            return None;
        }
        self.comments = Arc::new(visible + rest);
        Some(scripts)
    }

    pub fn set_script(&mut self, script: Script) {
        self.script = Some(Arc::new(script));
    }

    /// Moves the script's labels, for a pattern whose cells have moved as much.
    pub fn translate(&mut self, offset: Point) {
        if let Some(script) = &mut self.script {
            Arc::make_mut(script).translate(offset);
        }
    }

    /// A second name is kept as a comment.
    pub fn add_name(&mut self, name: &str) {
        if !Self::fill(&mut self.name, name) {
            self.add_comment(name);
        }
    }

    /// A second author is kept as a comment.
    pub fn add_author(&mut self, author: &str) {
        if !Self::fill(&mut self.author, author) {
            self.add_comment(author);
        }
    }

    pub fn add_comment(&mut self, comment: &str) {
        Arc::make_mut(&mut self.comments).extend([printable(comment).trim_end(), "\n"]);
    }

    /// A comment that is from the text around the pattern, such as a forum post.
    pub fn add_prose(&mut self, line: &str) {
        Arc::make_mut(&mut self.comments).push(PROSE);
        self.add_comment(line);
    }

    /// Whether the field was free.
    fn fill(field: &mut Option<String>, text: &str) -> bool {
        if field.is_some() {
            return false;
        }
        let text = printable(text);
        if !text.trim().is_empty() {
            *field = Some(text.trim().to_owned());
        }
        true
    }
}

/// From the first `[[` to the next `]]`, each of which is a word of its own.
fn first_script(comments: &str) -> Option<Range<usize>> {
    let start = find_word(comments, "[[")?.start;
    Some(start..start + find_word(&comments[start..], "]]")?.end)
}

fn find_word(text: &str, word: &str) -> Option<Range<usize>> {
    let is_edge = |neighbour: Option<char>| neighbour.is_none_or(char::is_whitespace);
    let mut places = text.match_indices(word).map(|(start, _)| start..start + word.len());
    places.find(|place| {
        is_edge(text[..place.start].chars().next_back())
            && is_edge(text[place.end..].chars().next())
    })
}
