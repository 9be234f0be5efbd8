//! What every reader gathers besides cells: comments, rule, position, generation and warnings.

use std::rc::Rc;

use super::choice::Choice;
use super::comments::Comment;
use super::error::{Fault, Parsed, place_of};
use super::inline_rules::{AttachedFirst, AttachedRule, InlineRule};
use super::lines::{self, is_comment, lines};
use super::numbers::{self, pair};
use super::options::{Axes, ReadOptions};
use super::pastes;
use super::settings::{self, Given, Setting, Settings};
use super::sink::CellSink;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::lattice::Lattice;
use crate::model::number::parse_count;
use crate::model::text::{excerpt, strip_prefix_ignoring_case};
use crate::model::topology::Topology;
use crate::pattern::placement::frame_corner;
use crate::pattern::script::Script;
use crate::pattern::{About, Document};
use crate::rule::{Rule, RuleFinder, RuleSpec, meanings_of};

/// All that has been learnt of one pattern, but for its cells.
#[derive(Clone, Default)]
pub struct Reading<'a> {
    pub text: &'a str,
    pub options: ReadOptions<'a>,
    pub attached_rules: Rc<Vec<AttachedRule>>,
    /// The last rule that the file has named.
    pub rule_text: Option<&'a str>,
    /// What it says by the way. A rule among these counts only if nothing else names one.
    settings: Settings<'a>,
    /// The rule that was looked up last, since a table takes a while to compile.
    resolved: Option<(String, Option<RuleSpec>)>,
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
    /// Whether the text follows no specification, so that it may give its rule and edges in any way.
    pub is_home_made: bool,
    /// Whether the cells are one of the successive boards that a program has printed.
    pub is_recording: bool,
    /// XLife's first `#I` line.
    include: Option<&'a str>,
    pub warnings: Vec<String>,
}

impl<'a> Reading<'a> {
    pub fn new(text: &'a str, options: ReadOptions<'a>, rules: &[InlineRule]) -> Self {
        let attached = rules.iter().map(|rule| AttachedRule::pasted(rule, text));
        let attached_rules = Rc::new(attached.collect());
        Self { text, options, attached_rules, axes: options.axes, ..Self::default() }
    }

    /// Where the cells of a format with two states go.
    pub fn sink(&self) -> CellSink<'a> {
        CellSink::new(1, self.options.stop)
    }

    pub fn warn(&mut self, piece: &str, warning: &str) {
        self.warnings.push(format!("line {}: {warning}", place_of(self.text, piece).line));
    }

    /// Takes in the comments and prose above a header or a fence.
    pub fn introduction(&mut self, text: &'a str) -> Parsed<'a, ()> {
        for line in lines(text).map(lines::without_fences).filter(|line| !line.is_empty()) {
            if is_comment(line) {
                self.comment(line)?;
            } else {
                self.take_words(line, About::add_prose);
            }
        }
        Ok(())
    }

    /// Keeps the text below a pattern's end as comments.
    pub fn afterword(&mut self, text: &'a str) {
        for line in lines(text).map(lines::without_fences).filter(|line| !line.is_empty()) {
            let comment = ["#C", "#D", "#"].iter().find_map(|tag| line.strip_prefix(tag));
            let words = comment.map_or(line, str::trim_start);
            self.note_setting(words);
            if comment.is_some() {
                self.about.add_comment(words);
            } else {
                self.about.add_prose(words);
            }
        }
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
            Comment::Include => {
                self.include.get_or_insert(line);
                self.remark(&line[1..]);
            }
            Comment::Version => {}
        }
        Ok(())
    }

    /// Keeps words as a comment, or as the name or the author that they give.
    pub fn remark(&mut self, text: &'a str) {
        self.take_words(text, About::add_comment);
    }

    fn take_words(&mut self, text: &'a str, keep: fn(&mut About, &str)) {
        self.note_setting(text);
        let field = |label| strip_prefix_ignoring_case(text.trim_start(), label);
        match (field("Name:"), field("Author:")) {
            (Some(name), _) if self.about.name().is_none() => self.about.add_name(name),
            (_, Some(author)) if self.about.author().is_none() => self.about.add_author(author),
            _ => keep(&mut self.about, text),
        }
    }

    fn note_setting(&mut self, remark: &'a str) {
        if let Some((setting, value)) = Setting::in_remark(remark) {
            self.settings.add(setting, value, value);
        }
    }

    /// Takes in a field of an object. `at` is the text of its value.
    pub fn set(&mut self, setting: Setting, value: &str, at: &'a str) {
        match setting {
            Setting::Name if self.about.name().is_none() => self.about.add_name(value),
            Setting::Author if self.about.author().is_none() => self.about.add_author(value),
            Setting::Description => value.lines().for_each(|line| self.about.add_comment(line)),
            _ => self.settings.add(setting, value, at),
        }
    }

    /// Refuses a file of XLife's that takes some of its cells from another.
    pub fn check_includes_nothing(&self) -> Parsed<'a, ()> {
        match self.include {
            Some(line) => Err(Fault::at(
                line,
                format!("'{}' adds the cells of another file, which are missing", excerpt(line)),
            )),
            None => Ok(()),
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
        let is_prose = |line: &str| {
            line.trim_start_matches(['/', ' ', '(']).starts_with(char::is_alphabetic)
                && !lines::mostly(line, &is_symbol)
        };
        let follows_data = !lines::before(body, line).trim().is_empty();
        if !follows_data || !lines::content(rest).all(is_prose) {
            return Err(fault);
        }
        self.afterword(rest);
        Ok(())
    }

    /// The rule that the file names or implies.
    fn own_rule(&mut self) -> Parsed<'a, Option<RuleSpec>> {
        let field = self.rule_text.map(|at| Given { value: at.to_owned(), at });
        let remarked = self.settings.get(Setting::Rule).cloned();
        let counted = self.settings.counted_rule().filter(|_| self.is_home_made);
        let Some(given) = field.or(counted).or(remarked) else {
            return Ok(self.implied_rule.clone());
        };
        if self.resolved.as_ref().is_none_or(|(text, _)| *text != given.value) {
            self.resolved = Some((given.value.clone(), self.look_up(&given)?));
        }
        Ok(self.resolved.clone().and_then(|(_, spec)| spec).or(self.implied_rule.clone()))
    }

    /// `None` for a rule that cannot be used, if the user has named another.
    fn look_up(&self, Given { value, at }: &Given<'a>) -> Parsed<'a, Option<RuleSpec>> {
        let is_replaced = self.options.fallback_rule.is_some();
        let finder =
            AttachedFirst { attached: &self.attached_rules, others: self.options.rule_files };
        let name = value.split(':').next().unwrap_or_default().trim();
        let has_own_file = || finder.own_files(name).is_ok_and(|files| !files.is_empty());
        if let Some([first, second]) = meanings_of(value).filter(|_| !has_own_file()) {
            let cause = format!("'{}' could mean {first} or {second}", excerpt(value));
            let doubt = Fault::at(at, cause).or(Choice::Rule(first)).or(Choice::Rule(second));
            return if is_replaced { Ok(None) } else { Err(doubt) };
        }
        // `Rules: a cell with two neighbours survives` names none.
        let is_sentence = value.split(' ').count() > 2 && !value.contains(['/', '{']);
        match RuleSpec::read(value, &finder) {
            Ok(spec) => Ok(Some(spec)),
            Err(_) if is_replaced => Ok(None),
            Err(error) if self.rule_text.is_some() => Err(Fault::at(at, error)),
            Err(_) if is_sentence => Ok(None),
            Err(error) => Err(Fault::at(at, error).or(Choice::Rule(Rule::life().to_string()))),
        }
    }

    /// The rule whose states the cells are written in.
    pub fn rule(&mut self) -> Parsed<'a, Rule> {
        let spec = self.own_rule()?.or(self.options.fallback_rule.cloned());
        Ok(spec.map_or_else(Rule::life, |spec| spec.rule))
    }

    pub fn finish(mut self, cells: Cells) -> Parsed<'a, Document> {
        let spec = self.own_rule()?;
        let is_hex = spec.as_ref().is_some_and(|spec| spec.rule.lattice() == Lattice::Hex);
        if self.axes.is_some_and(|axes| axes != Axes::Stored || !is_hex) {
            return Err(Fault::of_file("--axes does not apply to this format; leave it out"));
        }
        let own_grid = spec.as_ref().and_then(|spec| spec.grid).or(self.grid);
        let grid = if own_grid.is_none() { self.wrapped_grid(&cells)? } else { own_grid };
        let cells = self.follow_scripts(cells, grid)?;
        Ok(Document {
            grid,
            is_recording: self.is_recording,
            rule: spec.map(|spec| spec.rule),
            frame: self.frame,
            generation: self.generation,
            about: self.about,
            warnings: self.warnings,
            ..Document::of(cells)
        })
    }

    /// Takes the scripts out of the comments, and returns the cells with those that they paste.
    fn follow_scripts(&mut self, cells: Cells, grid: Option<Topology>) -> Parsed<'a, Cells> {
        let corner = self.corner_of(&cells);
        let origin = match (grid.filter(|grid| !grid.is_plane()), self.frame) {
            (None, _) => corner,
            (Some(_), None) => Point::ORIGIN,
            (Some(grid), Some(frame)) => {
                let shift = frame_corner(frame, &cells, grid, false);
                Point::new(-shift.x, -shift.y)
            }
        };
        let Some(script) = self.about.take_scripts() else { return Ok(cells) };
        let (cells, script) = pastes::apply(self, cells, script, corner)?;
        self.about.set_script(Script::parse(script, origin));
        Ok(cells)
    }

    /// The torus that a home-made file asks for: of the size that it gives, or else its board's.
    fn wrapped_grid(&mut self, cells: &Cells) -> Parsed<'a, Option<Topology>> {
        let Some(at) =
            self.settings.wrapping().filter(|_| self.is_home_made && !self.options.has_grid)
        else {
            return Ok(None);
        };
        let holds_cells = |size: &Size| {
            cells.bounds().is_none_or(|bounds| Rect::new(Point::ORIGIN, *size).encloses(bounds))
        };
        self.frame =
            self.settings.size().or(self.frame).filter(|size| size.area() > 0).filter(holds_cells);
        settings::torus(self.frame, at).map(Some)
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
