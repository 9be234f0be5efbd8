//! The names of a table's states, from a `@NAMES` section.

use super::sections::Section;
use crate::model::text::excerpt;

/// A name for each state that has one. A line of the section is a state and then its name.
pub fn state_names(section: Option<&Section>, states: u16) -> Vec<Option<String>> {
    let mut names = vec![None; usize::from(states)];
    for line in section.iter().flat_map(|section| section.content()) {
        let Some((state, name)) = line.text.split_once([' ', '\t']) else { continue };
        if let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
            *slot = Some(excerpt(name.trim_start()));
        }
    }
    names
}
