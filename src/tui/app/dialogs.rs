//! Keys and pasted text, while a dialog or a side panel is open.

use anyhow::{Result, ensure};
use crossterm::event::{KeyCode, KeyModifiers};

use super::state::{App, Request, SidePanel};
use crate::model::number::parse_count;
use crate::sim::{Intent, JumpTarget};
use crate::tui::dialog::{Dialog, Question, Topic};
use crate::tui::field::Field;
use crate::tui::input::{BACKSPACE, ENTER, ESC, Key, TAB};
use crate::tui::jobs::Purpose;
use crate::tui::keymap::{self, Action};
use crate::tui::picker::PickerKind;

/// The rows that Page Up and Page Down move by.
const PAGE: isize = 12;

/// The rows that a key moves a list or a text by.
fn rows_of(key: Key) -> Option<isize> {
    match key {
        Key { code: KeyCode::Up, .. }
        | Key { code: KeyCode::Char('p'), modifiers: KeyModifiers::CONTROL } => Some(-1),
        Key { code: KeyCode::Down, .. }
        | Key { code: KeyCode::Char('n'), modifiers: KeyModifiers::CONTROL } => Some(1),
        Key { code: KeyCode::PageUp, .. } => Some(-PAGE),
        Key { code: KeyCode::PageDown, .. } => Some(PAGE),
        _ => None,
    }
}

impl App {
    pub(super) fn open(&mut self, dialog: Dialog) {
        self.close();
        self.dialog = Some(dialog);
    }

    pub fn close(&mut self) {
        self.jobs.abandon(Purpose::Dialog);
        self.scroll = 0;
        self.drag = None;
        self.has_changed = true;
        if let Some(Dialog::Picker(picker)) = self.dialog.take()
            && picker.wanted != PickerKind::Rule
        {
            self.bookmark = picker.bookmark();
        }
    }

    /// Returns whether the key is used up.
    pub(super) fn dialog_takes(&mut self, key: Key) -> bool {
        match (&self.dialog, key) {
            (None, _) => return false,
            (Some(_), ESC) => self.close(),
            (Some(Dialog::Prompt(_)), _) => self.prompt_key(key),
            (Some(Dialog::Picker(_)), _) => self.picker_key(key),
            (Some(Dialog::Confirm(_)), _) => {
                if let Some(letter) = key.character() {
                    self.confirm(letter.to_ascii_lowercase());
                }
            }
            (Some(Dialog::Help | Dialog::Info(_)), _) => return self.panel_takes(key),
        }
        true
    }

    /// A key that does not scroll a panel closes it, and then acts as usual.
    fn panel_takes(&mut self, key: Key) -> bool {
        let action = keymap::action_of(key, false);
        if let Some(rows) = rows_of(key) {
            self.scroll_by(rows);
            return true;
        }
        if let Some(Action::Go(0, down)) = action {
            self.scroll_by(down as isize);
            return true;
        }
        let is_own_key = matches!(
            (&self.dialog, action),
            (Some(Dialog::Help), Some(Action::Help)) | (Some(Dialog::Info(_)), Some(Action::Info))
        );
        self.close();
        is_own_key
    }

    /// Up and Down belong to a side panel, unless there is a cursor to move.
    pub(super) fn side_panel_takes(&mut self, key: Key) -> bool {
        if self.editor.is_some() {
            return false;
        }
        match (self.side_panel, key) {
            (None, _) => return false,
            (Some(_), Key { code: KeyCode::Up, .. }) => self.scroll_side_panel(-1),
            (Some(_), Key { code: KeyCode::Down, .. }) => self.scroll_side_panel(1),
            (Some(SidePanel::Census), ENTER) => return self.visit_next_object(),
            (Some(_), _) => return false,
        }
        true
    }

    pub(super) fn scroll_side_panel(&mut self, rows: isize) {
        if self.side_panel == Some(SidePanel::Census) {
            self.move_in_census(rows);
        } else {
            let most = self.targets.max_side_scroll;
            self.side_scroll = self.side_scroll.min(most).saturating_add_signed(rows).min(most);
        }
    }

    pub(super) fn scroll_by(&mut self, rows: isize) {
        if let Some(Dialog::Picker(picker)) = &mut self.dialog {
            picker.search();
            picker.move_by(rows);
            self.preview();
        } else {
            let most = self.targets.max_scroll;
            self.scroll = self.scroll.min(most).saturating_add_signed(rows).min(most);
        }
    }

    fn prompt_key(&mut self, key: Key) {
        let Some(Dialog::Prompt(prompt)) = &mut self.dialog else { return };
        prompt.problem = None;
        match (key, prompt.topic) {
            (ENTER, topic) => {
                let answer = match (prompt.field.text().trim(), &prompt.offer) {
                    ("", Some(offer)) => offer.clone(),
                    (typed, _) => typed.to_owned(),
                };
                self.answer(topic, &answer);
            }
            (TAB, Topic::Save | Topic::SaveSelection) => {
                let has_selection =
                    self.editor.as_ref().is_some_and(|editor| editor.selection.is_some());
                let wants_selection = has_selection && prompt.topic == Topic::Save;
                prompt.topic = if wants_selection { Topic::SaveSelection } else { Topic::Save };
            }
            (Key { code: KeyCode::Up | KeyCode::Down, .. }, topic) => {
                let answers = self.answers.get(&topic).map_or(&[][..], Vec::as_slice);
                let recalled = if key.code == KeyCode::Up {
                    (prompt.recalled + 1).min(answers.len())
                } else {
                    prompt.recalled.saturating_sub(1)
                };
                if recalled != prompt.recalled {
                    let answer = answers.get(answers.len() - recalled);
                    prompt.field = Field::with(answer.map_or("", String::as_str));
                    prompt.recalled = recalled;
                }
            }
            _ => prompt.field.press(key),
        }
    }

    fn picker_key(&mut self, key: Key) {
        let Some(Dialog::Picker(picker)) = &mut self.dialog else { return };
        if let Some(rows) = rows_of(key) {
            self.scroll_by(rows);
            return;
        }
        match key {
            ENTER => self.choose(),
            TAB => {
                picker.search();
                picker.complete();
            }
            BACKSPACE if picker.query.text().is_empty() && picker.is_browsing => picker.go_up(),
            _ => picker.query.press(key),
        }
    }

    fn answer(&mut self, topic: Topic, answer: &str) {
        self.close();
        if answer.is_empty() {
            return;
        }
        let answers = self.answers.entry(topic).or_default();
        answers.retain(|earlier| earlier != answer);
        answers.push(answer.to_owned());
        let outcome = match topic {
            Topic::Generation => self.go_to(answer),
            Topic::StepSize => self.set_step_size(answer),
            Topic::Save | Topic::SaveSelection => self.save_unless_it_exists(topic, answer),
            Topic::Soup => self.make_soup(answer),
        };
        if let Err(problem) = outcome {
            self.open(Dialog::prompt(topic, answer, Some(format!("{problem:#}"))));
        }
    }

    /// With a sign, the count is from the present generation.
    fn go_to(&mut self, typed: &str) -> Result<()> {
        let destination = match typed.split_at_checked(1) {
            Some(("+", count)) => JumpTarget::Ahead(parse_count(count)?),
            Some(("-", count)) => JumpTarget::Behind(parse_count(count)?),
            _ => JumpTarget::Generation(parse_count(typed)?),
        };
        self.link.send(Intent::GoTo(destination));
        Ok(())
    }

    fn set_step_size(&mut self, typed: &str) -> Result<()> {
        let step = parse_count(typed)?;
        ensure!(step > 0, "a step is at least 1 generation");
        self.link.send(Intent::SetStep(step));
        Ok(())
    }

    fn confirm(&mut self, letter: char) {
        let Some(Dialog::Confirm(question)) = self.dialog.take() else { return };
        match (question, letter) {
            (Question::Quit(_), 'y') => self.requests.push(Request::Quit),
            (Question::Quit(lattice), 's') => {
                if lattice != self.lattice() {
                    self.act(Action::SwitchView);
                }
                self.link.send(Intent::GoTo(JumpTarget::LastEdit));
                self.then(Action::Save);
            }
            (Question::Quit(_), 'n') => {}
            (Question::Overwrite { topic, typed, path }, 'y') => self.save(topic, typed, path),
            (Question::Overwrite { topic, typed, .. }, 'n') => {
                self.open(Dialog::prompt(topic, &typed, None))
            }
            (question, _) => self.dialog = Some(Dialog::Confirm(question)),
        }
    }

    pub(super) fn paste(&mut self, text: String) {
        let line = text.trim();
        let is_one_line = !line.contains(['\n', '\r']);
        match &mut self.dialog {
            Some(Dialog::Prompt(prompt)) if is_one_line => prompt.field.insert(line),
            Some(Dialog::Picker(picker)) if is_one_line && !line.ends_with('!') => {
                match crate::tui::paste::pasted_path(line) {
                    Some(path) => picker.query.insert(&path.to_string_lossy()),
                    None => picker.query.insert(line),
                }
            }
            _ => {
                self.close();
                self.open_pasted(text);
            }
        }
    }
}
