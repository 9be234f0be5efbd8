//! What every reader gathers besides cells: comments, rule, position, generation and warnings.

use super::cancel::CancelFlag;
use super::comments::{Comment, remarked_rule};
use super::error::{Fault, Parsed, place_of};
use super::inline_rules::{AttachedFirst, AttachedRule, InlineRule};
use super::lines::{self, is_comment, lines};
use super::pairs::{self, pair};
use super::sink::CellSink;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::number::parse_count;
use crate::model::text::{excerpt, strip_prefix_ignoring_case};
use crate::model::topology::Topology;
use crate::pattern::{About, Document};
use crate::rule::{NoRuleFiles, Rule, RuleFinder, RuleSpec, notice_for};

/// Lines of prose that may follow a pattern whose format has no mark for its end.
pub const MAX_REMARK_LINES: usize = 3;

/// What the user has said about how to read patterns.
#[derive(Clone, Copy)]
pub struct ReadOptions<'a> {
    /// Decodes the states of a file that names no rule, or one that cannot be found.
    pub fallback_rule: Option<&'a RuleSpec>,
    /// The characters that stand for live cells on a home-made board.
    pub live_symbols: Option<&'a str>,
    pub rule_files: &'a dyn RuleFinder,
    pub cancel: CancelFlag<'a>,
}

impl Default for ReadOptions<'_> {
    fn default() -> Self {
        Self {
            fallback_rule: None,
            live_symbols: None,
            rule_files: &NoRuleFiles,
            cancel: CancelFlag::default(),
        }
    }
}

/// All that has been learnt of one file, but for its cells.
pub struct Reading<'a> {
    text: &'a str,
    pub options: ReadOptions<'a>,
    pub attached_rules: Vec<AttachedRule>,
    /// The last rule that the file has named.
    pub rule_text: Option<&'a str>,
    /// The rule that a remark names, which counts only if nothing else does.
    remarked_rule: Option<&'a str>,
    /// The rule that was looked up last, since a table takes a while to compile.
    resolved: Option<(&'a str, Option<RuleSpec>)>,
    /// For a format that implies its rule.
    pub implied_rule: Option<Rule>,
    /// For a format that gives its grid apart from its rule.
    pub grid: Option<Topology>,
    pub position: Option<Point>,
    pub frame: Option<Size>,
    /// Whether every pair of numbers is surely a cell, as after `#Life 1.06`.
    pub is_sure_of_pairs: bool,
    generation: u64,
    pub about: About,
    warnings: Vec<String>,
}

impl<'a> Reading<'a> {
    pub fn new(text: &'a str, options: ReadOptions<'a>, rules: &[InlineRule]) -> Self {
        Self {
            text,
            options,
            attached_rules: rules.iter().map(|rule| AttachedRule::pasted(rule, text)).collect(),
            rule_text: None,
            remarked_rule: None,
            resolved: None,
            implied_rule: None,
            grid: None,
            position: None,
            frame: None,
            is_sure_of_pairs: false,
            generation: 0,
            about: About::default(),
            warnings: Vec::new(),
        }
    }

    /// Where the cells of a format with two states go.
    pub fn sink(&self) -> CellSink<'a> {
        CellSink::new(1, self.options.cancel)
    }

    /// The number of the line on which a slice of the text starts.
    pub fn line_of(&self, piece: &str) -> usize {
        place_of(self.text, piece).line
    }

    pub fn warn(&mut self, piece: &str, warning: &str) {
        self.warnings.push(format!("line {}: {warning}", self.line_of(piece)));
    }

    pub fn has_warnings(&self) -> bool {
        !self.warnings.is_empty()
    }

    /// Takes in the comments and prose before a body whose start is certain.
    pub fn introduction(&mut self, text: &'a str) -> Parsed<'a, ()> {
        for line in lines(text).filter(|line| !line.is_empty()) {
            if is_comment(line) {
                self.comment(line)?;
            } else {
                self.remark(line);
            }
        }
        Ok(())
    }

    /// As [`Self::introduction`], but warns of each line of prose, which could be damaged cells.
    pub fn titles(&mut self, text: &'a str) -> Parsed<'a, ()> {
        for line in lines(text).filter(|line| !line.is_empty() && !is_comment(line)) {
            self.warn(line, &format!("'{}' is taken as a title", excerpt(line)));
        }
        self.introduction(text)
    }

    /// Takes in a line that starts with `#` or `!`.
    pub fn comment(&mut self, line: &'a str) -> Parsed<'a, ()> {
        match Comment::of(line) {
            Comment::Name(name) => self.about.add_name(name),
            Comment::Author(author) => self.about.add_author(author),
            Comment::Remark(text) => self.remark(text),
            Comment::Position(point) => self.position = Some(pairs::within_limit(point, line)?),
            Comment::Rule(rule) => self.rule_text = Some(rule),
            Comment::Generation(count) => self.set_generation(count)?,
            Comment::Extended(fields) => self.extended_header(fields)?,
            Comment::Version => self.is_sure_of_pairs = true,
        }
        Ok(())
    }

    fn remark(&mut self, text: &'a str) {
        self.notice_rule_in(text);
        let field = |label| strip_prefix_ignoring_case(text.trim_start(), label);
        match (field("Name:"), field("Author:")) {
            (Some(name), _) if self.about.name().is_none() => self.about.add_name(name),
            (_, Some(author)) if self.about.author().is_none() => self.about.add_author(author),
            _ => self.about.add_comment(text),
        }
    }

    /// Notes the rule, if the text is such as `Rule: B36/S23`.
    pub fn notice_rule_in(&mut self, text: &'a str) {
        if self.remarked_rule.is_none() {
            self.remarked_rule = remarked_rule(text);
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
                self.position = Some(pairs::within_limit(position, value)?);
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

    /// Keeps the text after a pattern as comments.
    pub fn afterword(&mut self, text: &'a str) {
        for line in lines(text).filter(|line| !line.is_empty()) {
            let untagged = ["#C", "#D", "#"].iter().find_map(|tag| line.strip_prefix(tag));
            self.about.add_comment(untagged.map_or(line, str::trim_start));
        }
    }

    /// Ends a list of rows at `line`, which is not one, if all from there on is a remark.
    /// Otherwise `fault` stands.
    pub fn end_at(
        &mut self,
        body: &'a str,
        line: &'a str,
        is_symbol: impl Fn(char) -> bool,
        fault: Fault<'a>,
    ) -> Parsed<'a, ()> {
        let rest = lines::onward(body, line);
        let remarks = || lines::content(rest);
        let is_prose =
            |line: &str| line.contains(char::is_alphabetic) && !lines::mostly(line, &is_symbol);
        let follows_data = !lines::before(body, line).trim().is_empty();
        if !follows_data || remarks().nth(MAX_REMARK_LINES).is_some() || !remarks().all(is_prose) {
            return Err(fault);
        }
        self.warn(line, &format!("the pattern is taken to end before '{}'", excerpt(line)));
        self.afterword(rest);
        Ok(())
    }

    /// The rule that the file names or implies.
    fn own_rule(&mut self) -> Parsed<'a, Option<RuleSpec>> {
        let Some(text) = self.rule_text.or(self.remarked_rule) else {
            return Ok(self.implied_rule.clone().map(RuleSpec::from));
        };
        if let Some((known, spec)) = &self.resolved
            && *known == text
        {
            return Ok(spec.clone());
        }
        let finder =
            AttachedFirst { attached: &self.attached_rules, others: self.options.rule_files };
        let spec = match RuleSpec::read(text, &finder) {
            Ok(spec) => Some(spec),
            Err(_) if self.options.fallback_rule.is_some() => None,
            Err(error) => return Err(Fault::at(text, error)),
        };
        self.resolved = Some((text, spec.clone()));
        Ok(spec)
    }

    /// The rule whose states the cells are written in.
    pub fn rule(&mut self) -> Parsed<'a, Rule> {
        let spec = self.own_rule()?.or(self.options.fallback_rule.cloned());
        Ok(spec.map_or_else(Rule::life, |spec| spec.rule))
    }

    pub fn finish(mut self, cells: Cells) -> Parsed<'a, Document> {
        let spec = self.own_rule()?;
        if let Some(RuleSpec { rule, .. }) = &spec {
            self.warn_of_rule(rule);
        }
        self.about.extract_script(self.corner_of(&cells));
        if self.about.script().is_some_and(|script| script.has_paste) {
            let warning = "the cells that its LifeViewer script adds with PASTE are missing";
            self.warnings.push(warning.into());
        }
        Ok(Document {
            cells,
            grid: spec.as_ref().and_then(|spec| spec.grid).or(self.grid),
            rule: spec.map(|spec| spec.rule),
            frame: self.frame,
            generation: self.generation,
            about: self.about,
            origin: None,
            warnings: self.warnings,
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

    fn warn_of_rule(&mut self, rule: &Rule) {
        match (self.rule_text, self.remarked_rule) {
            (Some(text), _) => self.warnings.extend(notice_for(text, &rule.to_string())),
            (None, Some(text)) if *rule != Rule::life() => {
                self.warn(text, &format!("the rule is taken to be {rule}, as this remark says"));
            }
            _ => {}
        }
    }
}
