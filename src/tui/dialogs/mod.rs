//! The components that exist only while they are open. The app pushes one on top of the others,
//! and pops it when it calls [`Context::close`].

mod ask;
mod change_rule;
mod choose_reading;
mod find_action;
mod go_to;
mod help;
mod info;
mod picker;
mod quit;
mod save;
mod soup;
mod step_size;

use super::component::Component;
use super::context::{Context, Request};
use super::keymap::{Action, Tool};
use super::message::Message;
use picker::{Picker, PickerKind};

pub fn opened_by_action(action: Action, context: &mut Context) -> Option<Box<dyn Component>> {
    Some(match action {
        Action::Find => Box::new(find_action::FindAction::new(context)),
        Action::GoTo => Box::new(go_to::generation()),
        Action::GoToCell => Box::new(go_to::cell()),
        Action::Help => Box::new(help::Help::default()),
        Action::Info => Box::new(info::Info::new(context)),
        Action::Open => Box::new(Picker::new(PickerKind::PatternToOpen, context)),
        Action::Edit(Tool::Stamp) => Box::new(Picker::new(PickerKind::PatternToStamp, context)),
        Action::Rule => Box::new(Picker::new(PickerKind::Rule, context)),
        Action::Save | Action::SaveAndQuit => Box::new(save::Save::new(action, context)),
        Action::Soup => Box::new(soup::prompt(context)),
        Action::StepSize => Box::new(step_size::prompt(context)),
        Action::Quit => {
            let Some(view) = context.status().unsaved else {
                context.request(Request::Quit);
                return None;
            };
            Box::new(quit::Quit { view })
        }
        _ => return None,
    })
}

pub fn opened_by_message(message: &Message) -> Option<Box<dyn Component>> {
    Some(match message {
        Message::ConfirmRule(spec, lost) => {
            Box::new(change_rule::ConfirmRule { spec: spec.clone(), lost: *lost })
        }
        Message::Ask(doubt, purpose) => {
            Box::new(choose_reading::ChooseReading { doubt: doubt.clone(), purpose: *purpose })
        }
        _ => return None,
    })
}
