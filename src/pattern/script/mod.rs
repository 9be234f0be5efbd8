//! LifeViewer's scripts: commands between `[[` and `]]` in a pattern's comments.
//!
//! ```text
//! #C [[ GPS 25 STOP 40 LABEL 18 4 4 "queen bees" ]]
//! ```
//!
//! The few commands that lifescope follows are parsed. The whole text is kept, for saving.
//! A script counts generations from the pattern's first.

pub mod commands;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use crate::model::geometry::Point;
use crate::model::limits;
use commands::{CAPTION, Command, commands, number, range_in, text};

/// Of labels, and of captions. Further ones stay in the text, and are not shown.
const MAX_TEXTS: usize = 10_000;
/// A label shows from so many times under its zoom to as many over it.
const LABEL_ZOOM_RANGE: f64 = 4.0;

/// What a pattern's scripts ask for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// `GPS`, which is more than 0.
    pub steps_per_second: Option<f64>,
    /// `STEP`: the generations in a step, at least 1.
    pub step: Option<u64>,
    /// `STOP`: pause after so many generations, at least 1.
    pub stop_after: Option<u64>,
    /// `LOOP`: start again after so many generations, at least 1.
    pub loop_after: Option<u64>,
    labels: Vec<Label>,
    pub captions: Vec<Caption>,
    text: String,
    /// The cell from which the labels count their coordinates.
    origin: Point,
}

/// No number of a script is NaN.
impl Eq for Script {}

/// Words that stand at a cell.
#[derive(Clone, Debug, PartialEq)]
struct Label {
    /// In the first generation that it is shown.
    position: [f64; 2],
    /// In LifeViewer's pixels to a cell.
    zoom: f64,
    timing: LabelTiming,
    text: String,
}

/// When a label is shown, and how far it moves in each generation.
#[derive(Clone, Copy, Debug, PartialEq)]
struct LabelTiming {
    first: u64,
    last: u64,
    drift: [f64; 2],
}

impl LabelTiming {
    const ALWAYS: Self = Self { first: 0, last: u64::MAX, drift: [0.0; 2] };
}

/// Words about the whole picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub generations: RangeInclusive<u64>,
    pub text: String,
}

/// Gives a setting the value of its command, unless that is no value for it.
fn set<T>(setting: &mut Option<T>, word: &str, value: Option<T>) {
    if value.is_some() || word == "OFF" {
        *setting = value;
    }
}

fn generations(word: &str) -> Option<u64> {
    word.parse().ok().filter(|count| (1..=limits::GENERATION).contains(count))
}

/// `LABEL x y zoom "text"`, perhaps with `FIXED` before the text. A zoom of -4 is one of a quarter.
fn label(arguments: &[&str], timing: LabelTiming) -> Option<Label> {
    let &[x, y, zoom, .., quoted] = arguments else { return None };
    let zoom = number(zoom).map(|zoom| if zoom < 0.0 { -zoom.recip() } else { zoom })?;
    Some(Label { position: [number(x)?, number(y)?], zoom, timing, text: text(quoted)? })
}

impl Script {
    pub fn parse(text: String, origin: Point) -> Self {
        let mut script = Self { origin, ..Self::default() };
        script.read_playback(&text);
        script.read_labels(&text);
        Self { text, ..script }
    }

    /// What follows a `POI` belongs to that point of interest.
    fn read_playback(&mut self, script: &str) {
        let mut waypoint = 0..=0;
        for Command { name, arguments } in
            commands(script).take_while(|command| command.name != "POI")
        {
            let Some(&word) = arguments.first() else { continue };
            match name {
                "GPS" => {
                    set(&mut self.steps_per_second, word, number(word).filter(|&rate| rate > 0.0))
                }
                "STEP" => set(&mut self.step, word, generations(word)),
                "STOP" => set(&mut self.stop_after, word, generations(word)),
                "LOOP" => set(&mut self.loop_after, word, generations(word)),
                "T" => waypoint = *waypoint.end()..=word.parse().unwrap_or(0).max(*waypoint.end()),
                CAPTION if self.captions.len() < MAX_TEXTS => {
                    self.captions.extend(
                        text(word).map(|text| Caption { generations: waypoint.clone(), text }),
                    );
                }
                _ => {}
            }
        }
    }

    fn read_labels(&mut self, script: &str) {
        let mut timing = LabelTiming::ALWAYS;
        for Command { name, arguments } in commands(script) {
            let value = |index: usize| number(arguments.get(index)?);
            match name {
                "LABELT" => {
                    timing.first = value(0).map_or(0, |first| first as u64);
                    timing.last = value(1).map_or(u64::MAX, |last| last as u64);
                }
                "LABELTRACK" => timing.drift = [0, 1].map(|axis| value(axis).unwrap_or(0.0)),
                "LABEL" if self.labels.len() < MAX_TEXTS => {
                    self.labels.extend(label(&arguments, timing))
                }
                _ => {}
            }
        }
    }

    pub fn has_words(&self) -> bool {
        !self.labels.is_empty() || !self.captions.is_empty()
    }

    /// The labels that show after so many generations at a zoom, each with its cell.
    pub fn labels_at(&self, elapsed: u64, zoom: f64) -> impl Iterator<Item = (Point, &str)> {
        let is_shown = move |label: &&Label| {
            (label.timing.first..=label.timing.last).contains(&elapsed)
                && (label.zoom / LABEL_ZOOM_RANGE..=label.zoom * LABEL_ZOOM_RANGE).contains(&zoom)
        };
        self.labels.iter().filter(is_shown).map(move |Label { position, timing, text, .. }| {
            let age = (elapsed - timing.first) as f64;
            let [x, y] =
                [0, 1].map(|axis| (position[axis] + timing.drift[axis] * age).round() as i64);
            (
                Point::clamped(
                    i128::from(self.origin.x) + i128::from(x),
                    i128::from(self.origin.y) + i128::from(y),
                ),
                text.as_str(),
            )
        })
    }

    /// Where two meet, the one that ends there is shown.
    pub fn caption_at(&self, elapsed: u64) -> Option<&Caption> {
        self.captions.iter().find(|caption| caption.generations.contains(&elapsed))
    }

    /// Whether playing on from so many generations will show more of it.
    pub fn acts_after(&self, elapsed: u64) -> bool {
        self.loop_after.is_some_and(|end| end > elapsed)
            || self.captions.iter().any(|caption| *caption.generations.end() > elapsed)
            || self.labels.iter().any(|label| label.timing.first > elapsed)
    }

    /// Moves the labels along with their pattern.
    pub(super) fn translate(&mut self, offset: Point) {
        self.origin = self.origin.offset(offset.x, offset.y);
    }

    /// The whole text, with its labels counted from another cell.
    pub fn text_from(&self, origin: Point) -> String {
        let shifts =
            [self.origin.x.saturating_sub(origin.x), self.origin.y.saturating_sub(origin.y)];
        let mut text = String::new();
        let mut copied = 0;
        for label in commands(&self.text).filter(|command| command.name == "LABEL") {
            for (word, shift) in label.arguments.into_iter().zip(shifts) {
                let Some(coordinate) = number(word).filter(|_| shift != 0) else { continue };
                let place = range_in(&self.text, word);
                text += &self.text[copied..place.start];
                text += &(coordinate + shift as f64).to_string();
                copied = place.end;
            }
        }
        text + &self.text[copied..]
    }
}
