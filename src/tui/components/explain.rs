//! Says why cells live and die: the rule in words, and the fate of the cell at the cursor or the
//! pointer. `view/counts.rs` draws the counts themselves.

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::text::{Line, Span};

use crate::engine::{Explanation, Fate, Outlook, Setting, neighbours_of};
use crate::model::geometry::{Point, Rect};
use crate::model::number::counted;
use crate::rule::{Counts, Family, Rule};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::keymap::{Action, Hint};
use crate::tui::naming::{digits_of, in_words, state_name};
use crate::tui::styles::Styles;
use crate::tui::view::{Inspected, Overlay, dotted, sign_of};

/// A larger neighbourhood would cover the screen, and is not marked.
const MAX_MARKED_RANGE: u32 = 16;

#[derive(Default)]
pub struct Explain {
    /// Where the mouse is on the picture, if it has moved since the cursor did.
    pointer: Option<MouseEvent>,
}

/// The lengths at which the rule can be put, from the longest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wording {
    Full,
    Brief,
    Terse,
    Commas,
    Digits,
}

/// The counts in a set of bits: `3, 6 or 8`, and then `3,6,8` and `368`.
fn listed(counts: u16, wording: Wording) -> String {
    match wording {
        Wording::Digits => digits_of(counts).concat(),
        Wording::Commas => digits_of(counts).join(","),
        _ => in_words(counts),
    }
}

/// The name of each fate looks as its cells do. A fate that no count gives is left out.
fn rule_in_words(
    Counts { birth, survival }: Counts,
    wording: Wording,
    styles: &Styles,
) -> Line<'static> {
    let mut parts = Vec::new();
    if birth != 0 {
        let with = if wording < Wording::Digits { " with" } else { "" };
        let noun = if wording == Wording::Full { " neighbours" } else { "" };
        let condition = format!("{with} {}{noun}", listed(birth, wording));
        parts.push(vec![Span::styled("born", styles.born), Span::styled(condition, styles.plain)]);
    }
    if survival != 0 {
        let with = if wording < Wording::Terse { " with" } else { "" };
        let condition = format!("{with} {}", listed(survival, wording));
        let fate = Span::styled("survives", styles.survives);
        parts.push(vec![fate, Span::styled(condition, styles.plain)]);
    }
    let otherwise = match wording {
        _ if survival == 0 => "always ",
        Wording::Full => "otherwise ",
        _ => "else ",
    };
    parts.push(vec![Span::styled(otherwise, styles.plain), Span::styled("dies", styles.dies)]);
    dotted(&parts, styles).into()
}

fn legend_of_signs(rule: &Rule, styles: &Styles) -> Line<'static> {
    let mut fates = vec![(Fate::Born, styles.born), (Fate::Dies, styles.dies)];
    if is_table_of_many_states(rule) {
        fates = [Fate::Born, Fate::Changes, Fate::Dies].map(|fate| (fate, styles.plain)).into();
    }
    let mut parts = Vec::new();
    for (fate, style) in fates {
        let sign = Span::styled(String::from_iter(sign_of(fate)), style);
        parts.push(vec![sign, Span::styled(format!(" {}", word_for(fate)), styles.plain)]);
    }
    dotted(&parts, styles).into()
}

fn is_table_of_many_states(rule: &Rule) -> bool {
    matches!(rule.live_rule().family(), Family::Table(_)) && rule.states() > 2
}

fn word_for(fate: Fate) -> &'static str {
    match fate {
        Fate::Born => "born",
        Fate::Survives => "survives",
        Fate::Dies => "dies",
        Fate::StaysDead => "stays dead",
        Fate::Fades => "is dying, and stays dead",
        Fate::Changes => "changes",
    }
}

fn remark(outlook: Outlook, rule: &Rule) -> String {
    let Outlook { state, next_state, neighbours, fate } = outlook;
    match neighbours {
        Some(count) => format!("{}: {}", counted(count, "neighbour"), word_for(fate)),
        None if !is_table_of_many_states(rule) => format!("this cell: {}", word_for(fate)),
        None if state == next_state => format!("{} stays", state_name(rule, state)),
        None => format!("{} → {}", state_name(rule, state), state_name(rule, next_state)),
    }
}

/// From the picture if that has counts, and otherwise from the last copy of the world.
fn outlook_of(cell: Point, context: &Context) -> Option<Outlook> {
    let frame = context.frame();
    if let Some(outlook) = frame.picture.explanation.as_ref().and_then(|all| all.of_cell(cell)) {
        return Some(outlook);
    }
    let world = &frame.sample.pattern;
    let setting =
        Setting { rule: &world.rule, topology: world.topology, generation: world.generation };
    Explanation::new(Rect::at(cell), setting, |window| window.add_cells(&world.cells))?
        .of_cell(cell)
}

fn legend(context: &Context) -> Vec<Line<'static>> {
    let styles = context.styles();
    let picture = &context.frame().picture;
    match picture.explanation.as_ref().map(|explanation| explanation.counts) {
        Some(Some(counts)) => {
            let wordings =
                [Wording::Full, Wording::Brief, Wording::Terse, Wording::Commas, Wording::Digits];
            wordings.map(|wording| rule_in_words(counts, wording, styles)).into()
        }
        Some(None) => vec![legend_of_signs(&context.status().rule, styles)],
        None => Vec::new(),
    }
}

impl Component for Explain {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        let presentation = &mut context.presentation;
        match event {
            Event::Action(Action::Explain) => {
                presentation.is_explaining = !presentation.is_explaining;
                self.pointer = None;
                return Handled::Yes;
            }
            Event::Action(Action::Go { .. } | Action::ToggleEdit) => self.pointer = None,
            Event::Mouse(mouse) if presentation.is_explaining => {
                let is_pointing =
                    matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Down(_));
                self.pointer =
                    (is_pointing && presentation.panes().is_on_picture(*mouse)).then_some(*mouse);
                context.redraw();
            }
            _ => {}
        }
        Handled::No
    }

    fn annotate(&self, context: &Context, overlay: &mut Overlay) {
        let status = context.status();
        let camera = &context.frame().picture.camera;
        if context.presentation.is_explaining {
            overlay.legend = legend(context);
        }
        if camera.is_too_far_for_counts() {
            let zoom_in = Hint::of(Action::ZoomIn).saying("zoom in for counts");
            overlay.hints = vec![Hint::of(Action::Explain).saying("off"), zoom_in];
        }
        let pointed_at = self.pointer.filter(|_| camera.draws_counts());
        let cursor = overlay.editing.as_ref().map(|editor| editor.cursor);
        let Some(cell) = pointed_at.map(|mouse| context.cell_under(mouse)).or(cursor) else {
            return;
        };
        let Some(outlook) = outlook_of(cell, context) else { return };
        overlay.remark = Some(remark(outlook, &status.rule));
        let neighbours = if status.rule.range() <= MAX_MARKED_RANGE {
            neighbours_of(cell, &status.rule, status.topology)
        } else {
            Vec::new()
        };
        overlay.inspected = Some(Inspected { cell, neighbours });
    }
}
