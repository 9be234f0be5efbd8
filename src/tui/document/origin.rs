//! A source with the way in which it is read, and the other ways if that is in doubt.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::source::Source;
use crate::files::{KnownFile, Opener};
use crate::format::{Choice, ReadError, WantedEntry};
use crate::model::lattice::Lattice;
use crate::pattern::placement::{PlacementOptions, place};
use crate::pattern::{Document, Pattern};
use crate::rule::RuleSpec;
use crate::stop::Stop;

/// What the user has said about how to read a pattern, and how to place it.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    pub opener: Opener,
    /// It has a grid only if one was chosen for this very pattern. The worker knows the usual one.
    pub placement: PlacementOptions,
}

impl LoadOptions {
    pub fn set_rule(&mut self, spec: RuleSpec) {
        self.opener.is_hex = spec.rule.lattice() == Lattice::Hex;
        self.placement.hex = self.opener.is_hex;
        self.placement.rule = Some(spec.rule.clone());
        self.placement.grid = spec.grid.or(self.placement.grid);
        self.opener.fallback_rule = Some(spec);
    }

    /// As if the choice's flag had been given.
    fn with_choice(mut self, choice: &Choice) -> Result<Self> {
        match choice {
            Choice::Live(symbols) => self.opener.live_symbols = Some(symbols.clone()),
            Choice::Lines(lines) => self.opener.lines = Some(*lines),
            Choice::Axes(axes) => self.opener.axes = Some(*axes),
            Choice::Rule(rule) => self.set_rule(self.opener.rule(rule)?),
            Choice::Grid(grid) => {
                self.opener.has_grid = true;
                self.placement.grid = Some(*grid);
            }
        }
        self.placement.hex |= self.opener.axes.is_some();
        Ok(self)
    }
}

/// All that it takes to read a pattern again.
#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Source,
    pub options: LoadOptions,
}

/// A pattern that has been read.
pub struct Loaded {
    pub origin: Origin,
    pub document: Document,
    /// As it was just before, so that no later change is missed.
    pub file: Option<KnownFile>,
}

impl Origin {
    fn read(&self, is_cancelled: &Arc<AtomicBool>) -> Result<Document> {
        let is_cancelled = Arc::clone(is_cancelled);
        self.source.read(&Opener { is_cancelled, ..self.options.opener.clone() })
    }

    /// The origin that it returns names the entry that was read.
    pub fn load(&self, is_cancelled: &Arc<AtomicBool>) -> Result<Loaded> {
        let file = self.source.path().and_then(|path| KnownFile::of(path, Stop::on(is_cancelled)));
        let document = self.read(is_cancelled)?;
        let mut origin = self.clone();
        origin.options.opener.entry = WantedEntry::Unnamed;
        if document.entry.count > 1 {
            origin.source =
                Source::Entry(Arc::new(self.source.whole().clone()), document.entry.number);
        }
        Ok(Loaded { origin, document, file })
    }

    pub fn pattern(&self, is_cancelled: &Arc<AtomicBool>) -> Result<Pattern> {
        Ok(place(self.read(is_cancelled)?, self.options.placement.clone())?.pattern)
    }
}

/// One of the ways in which a text can be read.
#[derive(Clone)]
pub struct Alternative {
    pub choice: Choice,
    pub origin: Origin,
    /// `None` if it leads to another doubt.
    pub pattern: Option<Pattern>,
}

/// A text that fits several readings.
#[derive(Clone)]
pub struct Doubt {
    /// As messages name the text.
    pub name: String,
    pub question: String,
    pub alternatives: Vec<Alternative>,
}

fn doubt_in(error: &anyhow::Error) -> Option<&ReadError> {
    error.downcast_ref::<ReadError>().filter(|error| !error.choices().is_empty())
}

impl Doubt {
    /// Tries each reading that an error offers. `None` if it offers none that works.
    pub fn of(
        origin: &Origin,
        error: &anyhow::Error,
        is_cancelled: &Arc<AtomicBool>,
    ) -> Option<Self> {
        let doubt = doubt_in(error)?;
        // A pipe cannot be read again.
        if origin.source.path().is_some_and(|path| path.exists() && !path.is_file()) {
            return None;
        }
        let mut alternatives = Vec::new();
        for choice in doubt.choices() {
            let Ok(options) = origin.options.clone().with_choice(choice) else { continue };
            let origin = Origin { source: origin.source.clone(), options };
            let pattern = match origin.pattern(is_cancelled) {
                Ok(pattern) => Some(pattern),
                Err(error) if doubt_in(&error).is_some() => None,
                Err(_) => continue,
            };
            alternatives.push(Alternative { choice: choice.clone(), origin, pattern });
        }
        let doubt = Self { name: error.to_string(), question: doubt.question(), alternatives };
        (!doubt.alternatives.is_empty()).then_some(doubt)
    }
}
