//! Reading a pattern, or making a soup, on another thread, and showing what comes of it.

use anyhow::{Result, ensure};

use super::context::{Callback, Context, callback};
use super::document::{Direction, Doubt, Gallery, OpenDocument, Origin, Page, Source};
use super::jobs::{Job, JobKind, Scope};
use super::message::{Message, Purpose};
use crate::files;
use crate::model::cells::Cells;
use crate::model::geometry::{Rect, Size};
use crate::model::lattice::Lattice;
use crate::model::limits;
use crate::model::number::{counted, grouped};
use crate::model::topology::{Join, Topology};
use crate::pattern::Pattern;
use crate::pattern::soup::Soup;
use crate::rule::Rule;
use crate::sim::{Intent, Opening, PatternId};

const OPENING: JobKind = JobKind::Task("opening");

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

pub fn fetch(origin: Origin, purpose: Purpose, context: &mut Context) -> Job<Result<Callback>> {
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
            let cells = origin.pattern(is_cancelled).and_then(|stamp| stamp_of(&stamp, &rule));
            cells.map(|cells| callback(|context| context.post(Message::PickUp(cells))))
        } else {
            let page = origin.load(is_cancelled).map(|loaded| place.page_of(loaded));
            page.map(|page| callback(move |context| show(page, purpose, context)))
        };
        Some(fetched.or_else(|error| {
            let doubt = Doubt::of(&origin, &error, is_cancelled).ok_or(error)?;
            Ok(callback(move |context| context.post(Message::Ask(doubt, purpose))))
        }))
    })
}

pub fn turn(from: OpenDocument, direction: Direction, context: &mut Context) {
    context.task = context.start(OPENING, move |scope| {
        let page = from.turn(direction, scope.cancel_flag());
        Some(page.map(|page| callback(|context| show(page, Purpose::Turn, context))))
    });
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
    let start = move |cells| Intent::StartWith(cells, soup.about(), Some(grid));
    make_soup(soup, rect, start, context);
    Ok(())
}

/// Sends what `intent_of` makes of the soup's cells.
pub fn make_soup(
    soup: Soup,
    rect: Rect,
    intent_of: impl FnOnce(Cells) -> Intent + Send + 'static,
    context: &mut Context,
) {
    context.task = context.start(JobKind::Task("making a soup"), move |scope| {
        let intent = intent_of(soup.fill_unless(rect, || scope.is_cancelled())?);
        Some(Ok(callback(|context| context.send(intent))))
    });
}
