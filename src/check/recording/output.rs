//! The lines of a program's output. The first are held back, until they show its style.

use std::collections::VecDeque;
use std::io::Read;

use anyhow::{Context, Result};

use super::brackets::Brackets;
use super::colours::ColourKey;
use super::packed::refuse_packed_rows;
use super::screen::{Printed, Screen, lines_of};
use super::style::Style;

/// The style is learnt from at least so many lines, which are a few dozen of the smallest boards.
const MIN_SAMPLE_LINES: usize = 100;
/// It is learnt from so many boards with live cells too, unless they pass the limits below.
const SAMPLE_BOARDS: usize = 6;
const MAX_SAMPLE_LINES: usize = 25_600;
const MAX_SAMPLE_BYTES: usize = 4 << 20;
/// The first live cell may come as late as this, which is the end of the largest board.
const MAX_LIFELESS_BYTES: usize = 64 << 20;

pub struct Output<'a> {
    screen: Screen<'a>,
    brackets: Brackets,
    waiting: VecDeque<Printed>,
    colour_key: Option<ColourKey>,
}

impl<'a> Output<'a> {
    pub fn new(input: impl Read + 'a) -> Result<Self> {
        Ok(Self {
            screen: Screen::new(input)?,
            brackets: Brackets::default(),
            waiting: VecDeque::new(),
            colour_key: None,
        })
    }

    /// Adds to what is waiting, unless the input has ended.
    fn read_more(&mut self) -> Result<bool> {
        let Some(mut printed) = self.screen.read()? else {
            return Ok(false);
        };
        if let (Some(key), Printed::Line(line)) = (&self.colour_key, &mut printed) {
            key.redraw(line);
        }
        self.brackets.remove(printed, |printed| self.waiting.push_back(printed));
        Ok(true)
    }

    pub fn take(&mut self) -> Result<Option<Printed>> {
        while self.waiting.is_empty() && self.read_more()? {}
        Ok(self.waiting.pop_front())
    }

    /// What has been read and not yet taken.
    pub fn sample(&mut self) -> &[Printed] {
        self.waiting.make_contiguous()
    }

    pub fn learn_style(&mut self, live: Option<&str>, is_hex: bool) -> Result<Style> {
        let mut style = self.read_ahead(live, is_hex)?;
        if self.learn_colours() {
            style = self.read_ahead(None, is_hex)?;
        }
        refuse_packed_rows(self.sample(), style.as_ref())?;
        style.context(if self.waiting.is_empty() {
            "it is empty, and a recording needs at least two boards"
        } else {
            "it has no boards, which are rows of two symbols; --live names the live ones"
        })
    }

    /// Reads until the style is plain.
    fn read_ahead(&mut self, live: Option<&str>, is_hex: bool) -> Result<Option<Style>> {
        let mut wanted_lines = MIN_SAMPLE_LINES;
        let mut max_bytes = MAX_SAMPLE_BYTES;
        let mut bytes = 0;
        loop {
            let mut has_ended = false;
            while self.waiting.len() < wanted_lines && bytes <= max_bytes && !has_ended {
                let count = self.waiting.len();
                has_ended = !self.read_more()?;
                bytes += self.waiting.range(count..).map(Printed::bytes).sum::<usize>();
            }
            let style = Style::of(self.sample(), live, is_hex);
            let live_boards = style.as_ref().map_or(0, |style| style.live_boards);
            if live_boards == 0 {
                max_bytes = MAX_LIFELESS_BYTES.min(2 * max_bytes);
            }
            let is_full = bytes > max_bytes || self.waiting.len() >= MAX_SAMPLE_LINES;
            if has_ended || is_full || live_boards >= SAMPLE_BOARDS {
                return Ok(style);
            }
            wanted_lines = MAX_SAMPLE_LINES.min(2 * self.waiting.len());
        }
    }

    /// Returns whether the cells differ in colour alone. If so, all lines are redrawn in symbols.
    fn learn_colours(&mut self) -> bool {
        let lines: Vec<_> = lines_of(self.waiting.make_contiguous()).collect();
        let Some(key) = ColourKey::of(&lines) else {
            self.screen.ignore_inks();
            return false;
        };
        for printed in &mut self.waiting {
            if let Printed::Line(line) = printed {
                key.redraw(line);
            }
        }
        self.colour_key = Some(key);
        true
    }
}
