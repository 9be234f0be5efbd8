//! What comes back from the worker.

use std::sync::Arc;
use std::time::Duration;

use super::state::{App, Notice};
use crate::sim::{Frame, Report};
use crate::tui::styles::Appearance;

/// A notice lasts until the next key, or this long while the pattern plays.
const NOTICE_LIFE: Duration = Duration::from_secs(6);

impl App {
    pub fn report(&mut self, report: Report) {
        match report {
            Report::Notice(text) => self.say_also(text),
            Report::Frame => {
                if let Some(frame) = self.link.take_frame() {
                    self.show(frame);
                }
            }
        }
    }

    fn show(&mut self, frame: Frame) {
        let old = std::mem::replace(&mut self.frame, frame);
        self.has_changed = true;
        if self.frame.finished != old.finished {
            self.busy_since = None;
        }
        if self.status().timeline.id != old.status.timeline.id {
            self.saved_as = None;
            self.side_scroll = 0;
            if self.generation() == self.status().timeline.first_generation() {
                self.mention_warnings();
            }
        }
        if self.status().rule != old.status.rule {
            self.notation = self.status().rule.to_string();
        }
        let has_pixels = self.frame.picture.camera.surface.is_pixels();
        let has_new_table = !Arc::ptr_eq(&self.frame.picture.table, &old.picture.table);
        if has_new_table || has_pixels != self.appearance.has_pixels {
            self.restyle(Appearance { has_pixels, ..self.appearance });
        }
        self.findings.note(&self.frame.status);
        if self.link.is_answered_by(&self.frame) {
            self.keep_editor_true();
        }
        let is_old = |notice: &Notice| self.clock.since(notice.since) > NOTICE_LIFE;
        if self.status().is_playing && self.notice.as_ref().is_some_and(is_old) {
            self.notice = None;
        }
    }

    fn keep_editor_true(&mut self) {
        let status = &self.frame.status;
        let Some(editor) = &mut self.editor else { return };
        if editor.lattice != status.rule.lattice() {
            self.editor = None;
            return;
        }
        if u16::from(editor.state) >= status.rule.states() {
            editor.state = 1;
        }
        let lifted = editor.carried.as_ref().and_then(|carried| carried.lifted);
        if lifted.is_some_and(|lifted| lifted.moment != status.moment) {
            editor.carried = None;
            self.say_also("the world moved on, so the lifted cells stayed in it");
        }
    }

    pub(super) fn mention_warnings(&mut self) {
        if let Some(first) = self.status().timeline.warnings.first() {
            self.say_also(format!("warning (i): {}", first.text));
        }
    }
}
