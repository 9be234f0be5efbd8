//! All that decides a pattern's life: where it started, and what the user did to it when.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::pattern::{Pattern, Warning};

/// One loading of a pattern. Two files of the same name have different ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternId(u64);

/// One version of a timeline. Any change makes another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

/// One edit of cells, so that a save can be matched to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EditId(u64);

fn fresh_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A state that stepping cannot recompute: the start, an edit, or a change of rule or edges.
#[derive(Clone, Debug)]
struct Anchor {
    pattern: Arc<Pattern>,
    /// The last edit of cells in this generation.
    edit: Option<EditId>,
}

/// An edit, and the pattern as it left it.
#[derive(Clone, Debug)]
pub struct Work {
    pub edit: EditId,
    pub pattern: Arc<Pattern>,
}

/// A pattern's anchors. A timeline never changes; an edit makes a new one.
///
/// - There is always an anchor, and the first is the earliest generation that can be reached.
/// - Anchors are in order of generation, and no two share one.
/// - A generation is what stepping makes of the last anchor at or before it. So the same
///   revision and generation are always the same cells, however they were reached.
/// - Anchors are kept whatever memory they take.
#[derive(Clone, Debug)]
pub struct Timeline {
    pub id: PatternId,
    pub revision: Revision,
    /// From reading its file.
    pub warnings: Arc<[Warning]>,
    loaded: Arc<Pattern>,
    anchors: Vec<Anchor>,
}

impl Timeline {
    pub fn new(loaded: Pattern, warnings: Vec<Warning>) -> Self {
        let loaded = Arc::new(loaded);
        Self {
            id: PatternId(fresh_number()),
            revision: Revision(fresh_number()),
            warnings: warnings.into(),
            anchors: vec![Anchor { pattern: Arc::clone(&loaded), edit: None }],
            loaded,
        }
    }

    pub fn loaded(&self) -> &Pattern {
        &self.loaded
    }

    pub fn first_generation(&self) -> u64 {
        self.anchors[0].pattern.generation
    }

    /// The last anchor at or before a generation, or else the first.
    pub fn anchor_before(&self, generation: u64) -> &Pattern {
        let count = self.anchors.partition_point(|anchor| anchor.pattern.generation <= generation);
        &self.anchors[count.saturating_sub(1)].pattern
    }

    /// With a changed pattern in place of its generation, and without the anchors after that,
    /// whose past it changes.
    pub fn changed(&self, pattern: Pattern, is_edit_of_cells: bool) -> Self {
        let mut anchors = self.anchors.clone();
        anchors.retain(|anchor| anchor.pattern.generation <= pattern.generation);
        let replaced = anchors.pop_if(|last| last.pattern.generation == pattern.generation);
        let edit = if is_edit_of_cells {
            Some(EditId(fresh_number()))
        } else {
            replaced.and_then(|anchor| anchor.edit)
        };
        anchors.push(Anchor { pattern: Arc::new(pattern), edit });
        self.with_anchors(anchors)
    }

    /// What a restart goes back to: the loaded cells, or the drawing if there were none.
    pub fn beginning(&self) -> (&Pattern, Option<EditId>) {
        let drawing = self.anchors.iter().find(|anchor| !anchor.pattern.cells.is_empty());
        match drawing {
            Some(anchor) if self.loaded.cells.is_empty() => (&anchor.pattern, anchor.edit),
            _ => (&self.loaded, None),
        }
    }

    pub fn restarted(&self, start: Pattern, edit: Option<EditId>) -> Self {
        self.with_anchors(vec![Anchor { pattern: Arc::new(start), edit }])
    }

    fn with_anchors(&self, anchors: Vec<Anchor>) -> Self {
        Self {
            id: self.id,
            revision: Revision(fresh_number()),
            warnings: Arc::clone(&self.warnings),
            loaded: Arc::clone(&self.loaded),
            anchors,
        }
    }

    /// The edits that a generation descends from.
    pub fn edits_until(&self, generation: u64) -> impl Iterator<Item = EditId> {
        let earlier = self.anchors.iter().filter(move |at| at.pattern.generation <= generation);
        earlier.filter_map(|anchor| anchor.edit)
    }

    /// The last edit, which has the effect of all those before it.
    pub fn last_work(&self) -> Option<Work> {
        let anchor = self.anchors.iter().rfind(|anchor| anchor.edit.is_some())?;
        Some(Work { edit: anchor.edit?, pattern: Arc::clone(&anchor.pattern) })
    }

    pub fn bytes(&self) -> usize {
        self.anchors.iter().map(|anchor| anchor.pattern.cells.bytes()).sum()
    }

    /// The memory that another timeline does not hold as well.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let pairs = self.anchors.iter().zip(&other.anchors);
        let shared = pairs.take_while(|(a, b)| Arc::ptr_eq(&a.pattern, &b.pattern)).count();
        let own = self.anchors[shared..].iter().map(|anchor| anchor.pattern.cells.bytes());
        size_of_val(&self.anchors[..]) + own.sum::<usize>()
    }
}
