//! What the frame says of the pattern unasked: its warnings, how it has ended, and the next keys.

use std::time::Duration;

use crate::analysis::{self, Verdict};
use crate::clock::Throttle;
use crate::model::lattice::Lattice;
use crate::rule::Rule;
use crate::sim::{Intent, Moment, PatternId};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Hint};
use crate::tui::message::Message;
use crate::tui::study::Study;
use crate::tui::view::Overlay;

/// While playing, looking for an ending takes a fiftieth of a core at most.
const THROTTLE: Throttle = Throttle::new(50, Duration::from_millis(400));
/// From this width, the footer has room for more than the next keys.
const MIN_WIDE_COLUMNS: u16 = 100;

pub struct StatusLine {
    verdict: Study<Verdict>,
    /// A census proves this of larger patterns than the quick look does.
    stabilised_at: Option<Moment>,
    first_lattice: Lattice,
    /// Whether the user knows that it has ended, so that playing on is no mistake.
    is_end_known: bool,
    /// The pattern whose warnings have been mentioned.
    pattern: Option<PatternId>,
    rule: Rule,
    /// Of the rule, which takes too long to spell for every frame.
    notation: String,
}

impl StatusLine {
    pub fn new(context: &Context) -> Self {
        let status = context.status();
        Self {
            verdict: Study::new(analysis::verdict, THROTTLE, context),
            stabilised_at: None,
            first_lattice: context.lattice(),
            is_end_known: false,
            pattern: None,
            rule: status.rule.clone(),
            notation: status.rule.to_string(),
        }
    }

    /// What is certain of the present. An ending holds until the next edit on the timeline.
    fn present_verdict(&self, context: &Context) -> Option<Verdict> {
        let status = context.status();
        if status.population == 0 {
            return Some(Verdict::Died);
        }
        let now = status.moment;
        let last_anchor = status.timeline.anchor_before(now.generation).generation;
        let holds_since = |then: Moment| {
            then.revision == now.revision
                && (last_anchor..=now.generation).contains(&then.generation)
        };
        let (_, &verdict) = self.verdict.answer().filter(|&(then, _)| holds_since(then))?;
        if verdict == Verdict::Unknown && self.stabilised_at.is_some_and(holds_since) {
            Some(Verdict::Stabilised)
        } else {
            Some(verdict)
        }
    }

    /// Once, when everything has died or stands still, and nothing more is to come.
    fn pause_at_the_end(&mut self, context: &mut Context) {
        let has_ended = context.verdict.is_some_and(Verdict::is_motionless);
        let was_known = std::mem::replace(&mut self.is_end_known, has_ended);
        let status = context.status();
        let has_more = !status.timeline.is_plain_after(context.generation())
            || status.about.script().is_some_and(|script| script.acts_after(context.elapsed()));
        if has_more || context.is_touring {
            self.is_end_known = false;
        } else if has_ended && !was_known && status.is_playing {
            context.send(Intent::Rest(status.moment.revision));
        }
    }

    fn mention_warnings(&mut self, context: &mut Context) {
        let timeline = &context.status().timeline;
        let is_new = self.pattern.replace(timeline.id) != Some(timeline.id);
        let is_at_start = context.generation() == timeline.first_generation();
        if let (true, Some(first)) = (is_new && is_at_start, timeline.warnings.first()) {
            context.say_also(format!("warning (i): {}", first.text));
        }
    }

    /// Where room is short, the first are dropped.
    fn hints(&self, context: &Context) -> Vec<Hint> {
        let status = context.status();
        let has_ended = context.verdict.is_some_and(|verdict| verdict != Verdict::Unknown);
        let is_first_screen = context.first_screen == Some(status.timeline.id);
        let play = Hint::of(Action::TogglePlay);
        let mut hints = vec![Hint::of(Action::Explain)];
        if is_first_screen && has_ended {
            hints.extend([Hint::of(Action::Open), Hint::of(Action::Soup)]);
        } else if !status.is_playing {
            hints.extend([Hint::of(Action::ToggleEdit), play, Hint::of(Action::Step)]);
        } else if context.frame().picture.camera.is_free() {
            hints.extend([Hint::of(Action::Follow), play.saying("pause")]);
        } else {
            hints.push(play.saying("pause"));
        }
        // The word "hex" is in the frame only in that view, since scripts tell the views by it.
        let switch = match context.lattice() {
            Lattice::Square => Hint::of(Action::SwitchView),
            Lattice::Hex => Hint::of(Action::SwitchView).saying("squares"),
        };
        if is_first_screen && !has_ended {
            hints.push(switch);
        } else if is_first_screen || context.lattice() != self.first_lattice {
            hints.insert(1, switch);
        }
        hints.push(Hint::of(Action::Help));
        if context.presentation.size.width >= MIN_WIDE_COLUMNS {
            let speed = Hint::of_pair(Action::Faster, Action::Slower).saying("speed");
            hints.splice(..0, [Hint::of(Action::Edges), speed, Hint::of(Action::StepBack)]);
        }
        hints
    }
}

impl Component for StatusLine {
    fn notify(&mut self, message: &Message, context: &mut Context) {
        if let Message::Stabilised(moment) = message {
            self.stabilised_at = Some(*moment);
            context.verdict = self.present_verdict(context);
        }
    }

    fn update(&mut self, context: &mut Context) {
        self.mention_warnings(context);
        if context.status().rule != self.rule {
            self.rule = context.status().rule.clone();
            self.notation = self.rule.to_string();
        }
        self.verdict.take_answer(context);
        context.verdict = self.present_verdict(context);
        self.pause_at_the_end(context);
        let is_open = matches!(context.verdict, None | Some(Verdict::Unknown));
        if is_open && !context.has_waiting_input {
            self.verdict.ask(context);
        }
    }

    fn annotate(&self, context: &Context, overlay: &mut Overlay) {
        overlay.notation.clone_from(&self.notation);
        overlay.hints = self.hints(context);
        if context.status().is_resting {
            let what = if context.status().population == 0 { "all died" } else { "stands still" };
            overlay.remark = Some(format!("{what}, so it paused"));
        }
    }
}
