//! What every reader gathers besides cells: comments, rule, position, generation and warnings.

use super::comments::{Comment, generation_of_heading, remarked_rule};
use super::error::{Fault, Parsed, place_of};
use super::formats::looks_like_cells;
use super::inline_rules::{AttachedFirst, AttachedRule, InlineRule};
use super::lines::{self, is_comment, lines};
use super::numbers::{self, pair};
use super::options::{Axes, ReadOptions};
use super::sink::CellSink;
use super::unread::UnreadLines;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::number::parse_count;
use crate::model::text::{excerpt, strip_prefix_ignoring_case};
use crate::model::topology::Topology;
use crate::pattern::{About, Document};
use crate::rule::{Rule, RuleError, RuleSpec, notice_for};

/// Each remark on the rule may cost a search for its file.
const MAX_RULE_REMARKS: usize = 4;

/// A rule that is named in passing, and counts only if nothing else names one.
struct RuleRemark<'a> {
    rule: String,
    at: &'a str,
}

/// All that has been learnt of one file, but for its cells.
pub struct Reading<'a> {
    pub text: &'a str,
    pub options: ReadOptions<'a>,
    pub attached_rules: Vec<AttachedRule>,
    /// The last rule that the file has named.
    pub rule_text: Option<&'a str>,
    rule_remarks: Vec<RuleRemark<'a>>,
    /// The rule that was looked up last, since a table takes a while to compile.
    resolved: Option<(&'a str, Option<RuleSpec>)>,
    /// For a format that implies its rule.
    pub implied_rule: Option<RuleSpec>,
    /// For a format that gives its grid apart from its rule.
    pub grid: Option<Topology>,
    pub position: Option<Point>,
    pub frame: Option<Size>,
    pub generation: u64,
    /// The user's axes, until a reader takes them to place its cells.
    pub axes: Option<Axes>,
    pub about: About,
    /// Whether an `#I` line has been warned of.
    has_included: bool,
    warnings: Vec<String>,
    unread: UnreadLines<'a>,
}

impl<'a> Reading<'a> {
    pub fn new(text: &'a str, options: ReadOptions<'a>, rules: &[InlineRule]) -> Self {
        Self {
            text,
            options,
            attached_rules: rules.iter().map(|rule| AttachedRule::pasted(rule, text)).collect(),
            rule_text: None,
            rule_remarks: Vec::new(),
            resolved: None,
            implied_rule: None,
            grid: None,
            position: None,
            frame: None,
            generation: 0,
            axes: options.axes,
            about: About::default(),
            has_included: false,
            warnings: Vec::new(),
            unread: UnreadLines::new(text),
        }
    }

    /// Where the cells of a format with two states go.
    pub fn sink(&self) -> CellSink<'a> {
        CellSink::new(1, self.options.stop)
    }

    /// The number of the line on which a slice of the text starts.
    pub fn line_of(&self, piece: &str) -> usize {
        place_of(self.text, piece).line
    }

    pub fn warn(&mut self, piece: &str, warning: &str) {
        self.warnings.push(format!("line {}: {warning}", self.line_of(piece)));
    }

    /// Takes in the comments and prose above a header or a fence.
    pub fn introduction(&mut self, text: &'a str) -> Parsed<'a, ()> {
        for line in lines(text).map(lines::without_fences).filter(|line| !line.is_empty()) {
            if is_comment(line) {
                self.comment(line)?;
            } else if looks_like_cells(line) {
                self.unread(line);
            } else {
                self.remark(line);
            }
        }
        Ok(())
    }

    /// Keeps the text below a pattern's end as comments.
    pub fn afterword(&mut self, text: &'a str) {
        for line in lines(text).map(lines::without_fences).filter(|line| !line.is_empty()) {
            match ["#C", "#D", "#"].iter().find_map(|tag| line.strip_prefix(tag)) {
                Some(comment) => self.about.add_comment(comment.trim_start()),
                None if looks_like_cells(line) => self.unread(line),
                None => self.about.add_comment(line),
            }
        }
    }

    /// Takes in lines beside cells that have no header or end mark. Any of them could be damaged
    /// cells, so each that is no comment or field is named in a warning.
    pub fn other_lines(&mut self, text: &'a str) -> Parsed<'a, ()> {
        let lines = || lines(text).filter(|line| numbers::words(line).next().is_some());
        let is_heading = |line| generation_of_heading(line).is_some();
        // A heading among other text may be what has cut that text off from the cells.
        let is_only_heading = lines().all(|line| is_comment(line) || is_heading(line));
        for line in lines() {
            if is_comment(line) {
                self.comment(line)?;
            } else if let Some(comment) = line.strip_prefix("//") {
                self.remark(comment.trim_start());
            } else if remarked_rule(line).is_some() {
                self.remark(line);
            } else if !is_only_heading {
                self.unread(line);
            }
        }
        Ok(())
    }

    /// Keeps a line as a comment, and names it in a warning.
    pub fn unread(&mut self, line: &'a str) {
        self.unread.add(line);
        self.remark(line);
    }

    /// Takes in a line that starts with `#` or `!`.
    pub fn comment(&mut self, line: &'a str) -> Parsed<'a, ()> {
        match Comment::of(line) {
            Comment::Name(name) => self.about.add_name(name),
            Comment::Author(author) => self.about.add_author(author),
            Comment::Remark(text) => self.remark(text),
            Comment::Position(point) => self.position = Some(numbers::within_limit(point, line)?),
            Comment::Rule(rule) => self.rule_text = Some(rule),
            Comment::Generation(count) => self.set_generation(count)?,
            Comment::Extended(fields) => self.extended_header(fields)?,
            Comment::Include(_) if self.has_included => {}
            Comment::Include(pattern) => {
                self.has_included = true;
                let pattern = excerpt(pattern);
                let warning = format!(
                    "the cells that '#I {pattern}' adds are missing, as are those of any later '#I'"
                );
                self.warn(line, &warning);
            }
            Comment::Version => {}
        }
        Ok(())
    }

    fn remark(&mut self, text: &'a str) {
        if let Some(rule) = remarked_rule(text) {
            self.remark_on_rule(rule, rule);
        }
        let field = |label| strip_prefix_ignoring_case(text.trim_start(), label);
        match (field("Name:"), field("Author:")) {
            (Some(name), _) if self.about.name().is_none() => self.about.add_name(name),
            (_, Some(author)) if self.about.author().is_none() => self.about.add_author(author),
            _ => self.about.add_comment(text),
        }
    }

    /// Notes a rule that the text at `at` names in passing.
    pub fn remark_on_rule(&mut self, rule: &str, at: &'a str) {
        if self.rule_remarks.len() < MAX_RULE_REMARKS {
            self.rule_remarks.push(RuleRemark { rule: rule.to_owned(), at });
        }
    }

    fn extended_header(&mut self, fields: &'a str) -> Parsed<'a, ()> {
        // Each value runs up to the next key, since people put spaces after the comma.
        let mut pieces = fields.split('=');
        let mut key = pieces.next().unwrap_or_default().trim();
        for piece in pieces {
            let value = piece.trim_end().trim_end_matches(char::is_alphabetic);
            if key.eq_ignore_ascii_case("pos") {
                let Some(position) = pair(value) else {
                    return Err(Fault::at(value, "Pos takes two whole numbers, as in Pos=-3,7"));
                };
                self.position = Some(numbers::within_limit(position, value)?);
            } else if key.eq_ignore_ascii_case("gen") {
                self.set_generation(value)?;
            }
            key = piece[value.len()..].trim();
        }
        Ok(())
    }

    fn set_generation(&mut self, value: &'a str) -> Parsed<'a, ()> {
        self.generation = parse_count(&excerpt(value))
            .map_err(|cause| Fault::at(value, format!("the generation is wrong: {cause}")))?;
        Ok(())
    }

    /// Ends a list of rows at `line`, which is not one, if only prose follows. Otherwise `fault`
    /// stands.
    pub fn end_at(
        &mut self,
        body: &'a str,
        line: &'a str,
        is_symbol: impl Fn(char) -> bool,
        fault: Fault<'a>,
    ) -> Parsed<'a, ()> {
        let rest = lines::onward(body, line);
        let is_prose =
            |line: &str| line.contains(char::is_alphabetic) && !lines::mostly(line, &is_symbol);
        let follows_data = !lines::before(body, line).trim().is_empty();
        if !follows_data || !lines::content(rest).all(is_prose) {
            return Err(fault);
        }
        for line in lines(rest).filter(|line| !line.is_empty()) {
            if is_comment(line) { self.afterword(line) } else { self.unread(line) }
        }
        Ok(())
    }

    fn look_up(&self, rule: &str) -> Result<RuleSpec, RuleError> {
        let others = self.options.rule_files;
        RuleSpec::read(rule, &AttachedFirst { attached: &self.attached_rules, others })
    }

    /// The rule that the file names or implies.
    fn own_rule(&mut self) -> Parsed<'a, Option<RuleSpec>> {
        let Some(text) = self.rule_text else {
            self.follow_rule_remarks();
            return Ok(self.implied_rule.clone());
        };
        if let Some((known, spec)) = &self.resolved
            && *known == text
        {
            return Ok(spec.clone());
        }
        let spec = match self.look_up(text) {
            Ok(spec) => Some(spec),
            Err(_) if self.options.fallback_rule.is_some() => None,
            Err(error) => return Err(Fault::at(text, error)),
        };
        self.resolved = Some((text, spec.clone()));
        Ok(spec)
    }

    /// Implies the first rule that a remark names and lifescope knows.
    fn follow_rule_remarks(&mut self) {
        let remarks = std::mem::take(&mut self.rule_remarks);
        for remark in &remarks {
            let Ok(spec) = self.look_up(&remark.rule) else { continue };
            if spec.rule != Rule::life() && self.options.fallback_rule.is_none() {
                self.warn(
                    remark.at,
                    &format!("the rule is taken to be {}, as this says", spec.rule),
                );
            }
            self.implied_rule = Some(spec);
            return;
        }
        if let (Some(remark), None) = (remarks.first(), self.options.fallback_rule) {
            let rule = excerpt(&remark.rule);
            let warning =
                format!("lifescope knows no rule '{rule}', and ignores it; --rule names one");
            self.warn(remark.at, &warning);
        }
    }

    /// The rule whose states the cells are written in.
    pub fn rule(&mut self) -> Parsed<'a, Rule> {
        let spec = self.own_rule()?.or(self.options.fallback_rule.cloned());
        Ok(spec.map_or_else(Rule::life, |spec| spec.rule))
    }

    pub fn finish(mut self, cells: Cells) -> Parsed<'a, Document> {
        let spec = self.own_rule()?;
        self.warnings.extend(self.unread.warnings());
        if let (Some(text), Some(RuleSpec { rule, .. })) = (self.rule_text, &spec) {
            self.warnings.extend(notice_for(text, &rule.to_string()));
        }
        if self.axes.is_some_and(|axes| axes != Axes::Stored) {
            self.warnings.push("--axes does not apply to this format, and is ignored".into());
        }
        self.about.extract_script(self.corner_of(&cells));
        if self.about.script().is_some_and(|script| script.has_paste) {
            let warning = "the cells that its LifeViewer script adds with PASTE are missing";
            self.warnings.push(warning.into());
        }
        Ok(Document {
            grid: spec.as_ref().and_then(|spec| spec.grid).or(self.grid),
            rule: spec.map(|spec| spec.rule),
            frame: self.frame,
            generation: self.generation,
            about: self.about,
            warnings: self.warnings,
            ..Document::of(cells)
        })
    }

    /// The top left corner of the pattern as the file draws it.
    fn corner_of(&self, cells: &Cells) -> Point {
        match (self.position, self.frame) {
            (Some(position), _) => position,
            (None, Some(_)) => Point::ORIGIN,
            (None, None) => cells.bounds().map_or(Point::ORIGIN, Rect::corner),
        }
    }
}
