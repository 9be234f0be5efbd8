//! All that decides a pattern's life: where it started, and what the user did to it when.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::edit::in_setting;
use crate::model::cells::Cells;
use crate::pattern::{Pattern, Warning};

/// One loading of a pattern. Two files of the same name have different ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PatternId(u64);

impl PatternId {
    /// It is greater than all before it.
    pub fn fresh() -> Self {
        Self(fresh_number())
    }
}

/// One version of a timeline. Any change makes another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

/// One edit of cells, or the cells as they were loaded, so that a save can be matched to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EditId(u64);

fn fresh_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A state that stepping cannot recompute: the start, an edit, or a change of rule or edges.
///
/// It has its whole pattern, or its changes, or both.
#[derive(Clone, Debug)]
pub struct Anchor {
    pub generation: u64,
    /// The last edit of cells in this generation.
    edit: Option<EditId>,
    /// `None` once it has been thinned.
    whole: Option<Arc<Pattern>>,
    /// How its cells differ from what stepping makes of the anchor before, where that is the only
    /// difference.
    changes: Option<Cells>,
}

impl Anchor {
    fn of(pattern: Arc<Pattern>, edit: Option<EditId>) -> Self {
        Self { generation: pattern.generation, edit, whole: Some(pattern), changes: None }
    }

    fn whole_bytes(&self) -> usize {
        self.whole.as_ref().map_or(0, |whole| whole.cells.bytes())
    }

    fn bytes(&self) -> usize {
        self.whole_bytes() + self.changes.as_ref().map_or(0, Cells::bytes)
    }

    /// The memory that the anchor in its place in another timeline does not hold as well.
    fn bytes_beyond(&self, other: &Self) -> usize {
        match (&self.whole, &other.whole) {
            (Some(ours), Some(theirs)) if Arc::ptr_eq(ours, theirs) => 0,
            _ if self.edit == other.edit => self.whole_bytes(),
            _ => self.bytes(),
        }
    }
}

/// An edit, and a pattern that holds it.
#[derive(Clone, Debug)]
pub struct Work {
    pub edit: EditId,
    /// Of the timeline that it is from.
    pub revision: Revision,
    /// In which the edit was made.
    pub generation: u64,
    pub pattern: Arc<Pattern>,
}

/// A pattern's anchors. A timeline never changes; an edit makes a new one.
///
/// - There is always an anchor, and the first is the earliest generation that can be reached.
/// - Anchors are in order of generation, and no two share one.
/// - A generation is what stepping makes of the last anchor at or before it. So the same
///   revision and generation are always the same cells, however they were reached.
/// - No anchor is ever dropped for its memory, but an edit can be *thinned* to the cells that it
///   changed. A replay then makes the edit again. The first and the last anchor are always whole.
#[derive(Clone, Debug)]
pub struct Timeline {
    pub id: PatternId,
    pub revision: Revision,
    /// From reading its file.
    pub warnings: Arc<[Warning]>,
    loaded: Arc<Pattern>,
    /// Stands for the cells before any edit.
    unedited: EditId,
    anchors: Vec<Anchor>,
}

impl Timeline {
    pub fn new(id: PatternId, loaded: Pattern, warnings: Vec<Warning>) -> Self {
        let loaded = Arc::new(loaded);
        Self {
            id,
            revision: Revision(fresh_number()),
            warnings: warnings.into(),
            anchors: vec![Anchor::of(Arc::clone(&loaded), None)],
            loaded,
            unedited: EditId(fresh_number()),
        }
    }

    pub fn loaded(&self) -> &Pattern {
        &self.loaded
    }

    pub fn first_generation(&self) -> u64 {
        self.anchors[0].generation
    }

    /// The anchors at or before a generation, or else the first.
    fn anchors_until(&self, generation: u64) -> &[Anchor] {
        let count = self.anchors.partition_point(|anchor| anchor.generation <= generation);
        &self.anchors[..count.max(1)]
    }

    /// The last anchor at or before a generation, or else the first.
    pub fn anchor_before(&self, generation: u64) -> &Anchor {
        &self.anchors[self.anchors_until(generation).len() - 1]
    }

    /// The last whole anchor at or before a generation, or else the first.
    pub fn replay_start(&self, generation: u64) -> &Pattern {
        let mut latest_first = self.anchors_until(generation).iter().rev();
        latest_first.find_map(|anchor| anchor.whole.as_deref()).expect("the first anchor is whole")
    }

    /// The edits that a replay has to make after one generation and up to another, each with its
    /// generation.
    pub fn edits_to_replay(&self, after: u64, until: u64) -> impl Iterator<Item = (u64, &Cells)> {
        let ahead = self.anchors_until(until).iter().skip(self.anchors_until(after).len());
        ahead.filter_map(|anchor| Some((anchor.generation, anchor.changes.as_ref()?)))
    }

    /// With an edit that has made `after` of `before`, by these changes.
    pub fn edited(&self, before: &Cells, after: Pattern, changes: Cells) -> Self {
        let last = self.anchor_before(after.generation);
        let changes = if last.generation == after.generation {
            last.changes.as_ref().map(|earlier| earlier.changes(&changes))
        } else {
            // A first drawing stays whole, since a restart goes back to it.
            (!before.is_empty()).then_some(changes)
        };
        let edit = Some(EditId(fresh_number()));
        self.ending_in(Anchor { changes, ..Anchor::of(Arc::new(after), edit) })
    }

    /// With a pattern whose rule or edges have changed.
    pub fn in_new_setting(&self, pattern: Pattern) -> Self {
        let last = self.anchor_before(pattern.generation);
        let edit = last.edit.filter(|_| last.generation == pattern.generation);
        self.ending_in(Anchor::of(Arc::new(pattern), edit))
    }

    /// With a pattern whose edges hold from its generation on. A later edit or rule stays as the
    /// cells that it made, within those edges if they fit.
    pub fn with_edges_from(&self, pattern: Pattern) -> Self {
        let (generation, grid) = (pattern.generation, pattern.topology);
        let mut rule = pattern.rule.clone();
        let mut anchors = self.in_new_setting(pattern).anchors;
        let mut edit = None;
        for anchor in self.anchors.iter().filter(|anchor| anchor.generation > generation) {
            // The next whole anchor has the effect of one that has been thinned.
            edit = anchor.edit.or(edit);
            let Some(whole) =
                anchor.whole.as_ref().filter(|whole| edit.is_some() || whole.rule != rule)
            else {
                continue;
            };
            rule = whole.rule.clone();
            let kept = in_setting(whole, &rule, grid).map_or_else(|_| Arc::clone(whole), Arc::new);
            anchors.push(Anchor::of(kept, edit.take()));
        }
        self.with_anchors(anchors)
    }

    /// Whether nothing but stepping happens after a generation.
    pub fn is_plain_after(&self, generation: u64) -> bool {
        self.anchors.iter().all(|anchor| anchor.generation <= generation)
    }

    /// Without the anchor that `last` replaces, and those after it, whose past it changes.
    fn ending_in(&self, last: Anchor) -> Self {
        let earlier = self.anchors.iter().filter(|anchor| anchor.generation < last.generation);
        let mut anchors: Vec<_> = earlier.cloned().collect();
        anchors.push(last);
        self.with_anchors(anchors)
    }

    /// Thins edits until the anchors fit a budget, or no more can be thinned.
    pub fn thinned_to(mut self, max_bytes: usize) -> Self {
        while self.bytes() > max_bytes
            && let Some(index) = self.next_to_thin()
        {
            self.anchors[index].whole = None;
        }
        self
    }

    /// The anchor that saves the least replay for its distance from the last.
    fn next_to_thin(&self) -> Option<usize> {
        let (last, earlier) = self.anchors.split_last()?;
        let mut previous_whole = self.first_generation();
        let mut candidates = Vec::new();
        for (index, anchor) in earlier.iter().enumerate().filter(|(_, at)| at.whole.is_some()) {
            let replay = anchor.generation - previous_whole;
            let distance = last.generation - anchor.generation;
            if anchor.changes.is_some() {
                candidates.push((index, replay as f64 / distance as f64));
            }
            previous_whole = anchor.generation;
        }
        let (index, _) = candidates.into_iter().min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(index)
    }

    /// What a restart goes back to: the loaded cells, or the drawing if there were none.
    pub fn beginning(&self) -> (&Pattern, Option<EditId>) {
        let drawing = self.anchors.iter().find_map(|anchor| {
            let pattern = anchor.whole.as_deref().filter(|whole| !whole.cells.is_empty())?;
            Some((pattern, anchor.edit))
        });
        drawing.filter(|_| self.loaded.cells.is_empty()).unwrap_or((&self.loaded, None))
    }

    pub fn restarted(&self, start: Pattern, edit: Option<EditId>) -> Self {
        self.with_anchors(vec![Anchor::of(Arc::new(start), edit)])
    }

    fn with_anchors(&self, anchors: Vec<Anchor>) -> Self {
        Self {
            id: self.id,
            revision: Revision(fresh_number()),
            warnings: Arc::clone(&self.warnings),
            loaded: Arc::clone(&self.loaded),
            unedited: self.unedited,
            anchors,
        }
    }

    /// The edit that a save of a generation holds.
    pub fn last_edit_until(&self, generation: u64) -> EditId {
        let mut latest_first = self.anchors_until(generation).iter().rev();
        latest_first.find_map(|anchor| anchor.edit).unwrap_or(self.unedited)
    }

    /// The cells as they were loaded, which are work to keep once their file has been replaced.
    pub fn unedited_work(&self) -> Work {
        Work {
            edit: self.unedited,
            revision: self.revision,
            generation: self.first_generation(),
            pattern: Arc::clone(&self.loaded),
        }
    }

    /// The last edit, which has the effect of all those before it.
    pub fn last_work(&self) -> Option<Work> {
        let index = self.anchors.iter().rposition(|anchor| anchor.edit.is_some())?;
        let Anchor { generation, edit, .. } = self.anchors[index];
        let pattern = self.anchors[index..].iter().find_map(|anchor| anchor.whole.clone())?;
        Some(Work { edit: edit?, revision: self.revision, generation, pattern })
    }

    pub fn bytes(&self) -> usize {
        self.anchors.iter().map(Anchor::bytes).sum()
    }

    /// The memory that another timeline does not hold as well.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let own = self.anchors.iter().enumerate().map(|(index, anchor)| {
            other.anchors.get(index).map_or(anchor.bytes(), |theirs| anchor.bytes_beyond(theirs))
        });
        size_of_val(&self.anchors[..]) + own.sum::<usize>()
    }
}
