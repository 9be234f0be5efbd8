//! Reading a pattern, or making a soup, on another thread, and showing what comes of it.

use anyhow::{Result, ensure};

use super::context::Context;
use super::document::{Doubt, Gallery, OpenDocument, Origin, Page, Source};
use super::jobs::{Job, JobKind, Scope};
use super::message::{Message, Purpose};
use crate::files;
use crate::model::cells::Cells;
use crate::model::geometry::Size;
use crate::model::lattice::Lattice;
use crate::model::limits;
use crate::model::number::{counted, grouped};
use crate::model::topology::{Join, Topology};
use crate::pattern::Pattern;
use crate::pattern::soup::Soup;
use crate::rule::Rule;
use crate::sim::{Intent, Opening, PatternId};

pub const OPENING: JobKind = JobKind::Task("opening");
pub const MAKING_A_SOUP: JobKind = JobKind::Task("making a soup");

/// What reading has come to.
pub enum Fetched {
    Page(Box<Page>, Purpose),
    /// With their middle at the origin.
    Stamp(Cells),
    Doubt(Doubt, Purpose),
}

pub fn check_movable(cells: &Cells) -> Result<()> {
    let is_few = cells.population() <= limits::MOVED_CELLS.into() && cells.is_movable();
    ensure!(is_few, "that is past the limit of {} cells for moving", grouped(limits::MOVED_CELLS));
    Ok(())
}

/// Marks may be left behind, since they change nothing.
fn stamp_of(pattern: &Pattern, rule: &Rule) -> Result<Cells> {
    check_movable(&pattern.cells)?;
    let cells = rule.adopt(&pattern.cells, &pattern.rule);
    let lost =
        pattern.rule.live_cells(&pattern.cells).population().saturating_sub(cells.population());
    ensure!(
        lost == 0,
        "{rule} has no state for {} of this stamp; R changes the rule, to {} for one",
        counted(lost, "cell"),
        pattern.rule
    );
    Ok(cells.centred())
}

pub fn fetch(origin: Origin, purpose: Purpose, context: &mut Context) -> Job<Result<Fetched>> {
    let mut place = context.documents.shown().clone();
    let usual_options = context.usual_options.clone();
    let rule = context.status().rule.clone();
    context.start(OPENING, move |scope: &Scope<_>| {
        let is_cancelled = scope.cancel_flag();
        if purpose == Purpose::Open {
            let is_pasted = matches!(origin.source, Source::Text(_));
            let gallery = if is_pasted { place.gallery } else { Gallery::around(&origin.source) };
            place = OpenDocument::without_origin(gallery, usual_options);
        }
        let fetched = if purpose == Purpose::Stamp {
            origin
                .pattern(is_cancelled)
                .and_then(|stamp| stamp_of(&stamp, &rule))
                .map(Fetched::Stamp)
        } else {
            origin
                .load(is_cancelled)
                .map(|loaded| Fetched::Page(Box::new(place.page_of(loaded)), purpose))
        };
        Some(fetched.or_else(|error| match Doubt::of(&origin, &error, is_cancelled) {
            Some(doubt) => Ok(Fetched::Doubt(doubt, purpose)),
            None => Err(error),
        }))
    })
}

pub fn deliver(fetched: Fetched, context: &mut Context) {
    match fetched {
        Fetched::Page(page, purpose) => show(*page, purpose, context),
        Fetched::Stamp(cells) => context.post(Message::PickUp(cells)),
        Fetched::Doubt(doubt, purpose) => context.post(Message::Ask(doubt, purpose)),
    }
}

/// Says so, if the view that a new version of the file would take has edits which are in no file.
pub fn spares_edits(view: Lattice, context: &mut Context) -> bool {
    let has_edits = context.status().unsaved == Some(view);
    if has_edits {
        context.say(format!("{} has changed, but your edits stay; o opens it", file_name(context)));
    }
    has_edits
}

fn file_name(context: &Context) -> String {
    let file = context.documents.shown().file.as_ref();
    files::shown(file.and_then(|file| file.path.file_name()).unwrap_or_default().as_ref())
}

fn show(Page { mut open, mut document, notices }: Page, purpose: Purpose, context: &mut Context) {
    let options = open.origin.as_ref().map(|origin| origin.options.clone()).unwrap_or_default();
    match purpose {
        Purpose::Reload => {
            if spares_edits(options.placement.rule_for(&document).lattice(), context) {
                return;
            }
            open.saved_as.clone_from(&context.documents.shown().saved_as);
            context.say(format!("reloaded {}", file_name(context)));
        }
        Purpose::Open => context.is_touring = false,
        Purpose::Start { is_playing: true } => context.send(Intent::Play),
        _ => {}
    }
    if options.opener.has_grid && purpose != Purpose::Turn {
        // The user's grid wins over the file's own.
        document.grid = None;
    }
    if document.is_recording && !context.is_touring {
        context.send(Intent::Pause);
    }
    for notice in notices {
        context.say_also(notice);
    }
    let id = PatternId::fresh();
    context.documents.add(id, open);
    let is_reload = purpose == Purpose::Reload;
    context.send(Intent::Open(Box::new(Opening {
        document,
        options: options.placement,
        is_reload,
        id,
    })));
}

/// A soup about the origin takes the place of the pattern, on this grid.
pub fn start_soup(soup: Soup, size: Size, grid: Topology, context: &mut Context) -> Result<()> {
    let rect = Topology::new(Join::Walls, size)?.extent();
    ensure!(
        grid.extent().encloses(rect),
        "that does not fit the {} grid; w changes the edges",
        grid.describe()
    );
    context.send_when_made(MAKING_A_SOUP, move |scope| {
        let cells = soup.fill_unless(rect, || scope.is_cancelled())?;
        Some(Intent::StartWith(cells, soup.about(), Some(grid)))
    });
    Ok(())
}
