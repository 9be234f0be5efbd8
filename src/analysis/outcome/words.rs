//! An outcome in words, for a person.

use super::{Ash, Growth, Outcome, Trend};
use crate::analysis::census::Tally;
use crate::analysis::motion::Motion;
use crate::analysis::repeat::Behaviour;
use crate::model::number::{counted, grouped};

/// A sentence lists so many kinds, and counts the rest together.
pub const KINDS_IN_A_HEADLINE: usize = 10;
const KINDS_IN_A_SUMMARY: usize = 3;
/// In a name such as `block on table`, the plural goes before one of these.
const LINKING_WORDS: [&str; 8] =
    [" on ", " with ", " at ", " and ", " tie ", " siamese ", " bridge ", " of "];

impl Outcome {
    /// The most useful answer, without a subject or a full stop: `a gun of period 30 that makes
    /// gliders`, or `stabilises at generation 9, leaving 4 blinkers`.
    pub fn headline(&self) -> String {
        if let Some(growth) = &self.growth {
            return describe_growth(growth);
        }
        if let Some(trend) = self.trend {
            return describe_trend(trend);
        }
        match (self.behaviour, &self.ash) {
            (Behaviour::Dies { at }, _) if at == self.start => "empty".to_owned(),
            (Behaviour::Dies { at }, _) => format!("dies out at generation {}", number(at)),
            (_, Some(ash)) if ash.stabilises_at > self.start => format!(
                "stabilises at generation {}, leaving {}",
                number(ash.stabilises_at),
                list(&ash.kinds, KINDS_IN_A_HEADLINE)
            ),
            (behaviour, Some(ash)) => describe_stable(behaviour, ash),
            (Behaviour::Repeats(cycle), None) if cycle.settles_at > self.start => format!(
                "settles at generation {} into {}",
                number(cycle.settles_at),
                describe_motion(cycle.motion)
            ),
            (Behaviour::Repeats(cycle), None) => describe_motion(cycle.motion),
            (Behaviour::Unsettled { searched: 0 }, None) if self.lacked_memory => {
                "too large to be searched within --memory".to_owned()
            }
            (Behaviour::Unsettled { searched }, None) => format!(
                "not seen to settle in {}, which is as far as {}",
                counted(searched, "generation"),
                if self.lacked_memory {
                    "the search went within --memory"
                } else {
                    "the search went"
                }
            ),
        }
    }

    /// A few words on what is left in the end: `leaves 2 gliders and a pond`.
    pub(super) fn summary(&self) -> String {
        if let Some(growth) = &self.growth {
            return format!("makes a {} of period {}", growth.kind(), number(growth.motion.period));
        }
        match (self.behaviour, &self.ash) {
            (Behaviour::Dies { .. }, _) => "leaves nothing".to_owned(),
            (_, Some(ash)) => format!("leaves {}", list(&ash.kinds, KINDS_IN_A_SUMMARY)),
            (Behaviour::Repeats(cycle), None) => {
                format!("leaves {}", describe_motion(cycle.motion))
            }
            (Behaviour::Unsettled { searched }, None) => {
                format!("is still going after {}", counted(searched, "generation"))
            }
        }
    }
}

fn describe_growth(growth: &Growth) -> String {
    let names: Vec<_> = growth.makes.iter().map(|tally| plural(&tally.kind.label())).collect();
    let mut listed = names[..names.len().min(KINDS_IN_A_HEADLINE)].to_vec();
    if listed.len() < names.len() {
        listed.push("more".to_owned());
    }
    let period = number(growth.motion.period);
    format!("a {} of period {period} that makes {}", growth.kind(), join(&listed))
}

fn describe_trend(Trend { power, measured_to }: Trend) -> String {
    let power = match &*format!("{power:.1}") {
        "1.0" => String::new(),
        "2.0" => "²".to_owned(),
        other => format!("^{other}"),
    };
    format!("has grown about as t{power} up to generation {}", number(measured_to))
}

/// For a pattern that is nothing but objects from the start.
fn describe_stable(behaviour: Behaviour, ash: &Ash) -> String {
    if let Some(kind) = ash.only_kind() {
        let motion = describe_motion(kind.motion);
        return match kind.name {
            Some(name) => format!("{motion}, known as {}", with_article(name)),
            None => motion,
        };
    }
    let objects = list(&ash.kinds, KINDS_IN_A_HEADLINE);
    match behaviour {
        Behaviour::Repeats(cycle) => {
            format!("{}, made of {objects}", describe_motion(cycle.motion))
        }
        _ => format!("stable from the start, made of {objects}"),
    }
}

fn describe_motion(motion: Motion) -> String {
    let period = number(motion.period);
    match motion.speed() {
        Some(speed) => format!("a spaceship of speed {speed} and period {period}"),
        None if motion.period == 1 => "a still life".to_owned(),
        None => format!("an oscillator of period {period}"),
    }
}

/// How many of the kinds a sentence names.
pub fn named_kinds(kinds: &[Tally], max_kinds: usize) -> usize {
    // Naming one last kind takes no more room than counting it.
    if kinds.len() <= max_kinds + 1 { kinds.len() } else { max_kinds }
}

/// `8 blocks, a boat and 3 other objects`.
fn list(kinds: &[Tally], max_kinds: usize) -> String {
    let named = named_kinds(kinds, max_kinds);
    let mut items = Vec::new();
    for Tally { kind, count } in &kinds[..named] {
        items.push(match count {
            1 => with_article(&kind.label()),
            _ => format!("{} {}", number(*count), plural(&kind.label())),
        });
    }
    let others: u64 = kinds[named..].iter().map(|tally| tally.count).sum();
    if others > 0 {
        items.push(format!("{} other objects", number(others)));
    }
    join(&items)
}

fn join(items: &[String]) -> String {
    match items {
        [] => "nothing".to_owned(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// As in running text, where four digits need no comma.
fn number(value: u64) -> String {
    if value < 10_000 { value.to_string() } else { grouped(value) }
}

fn with_article(name: &str) -> String {
    if name.contains("'s ") || name.starts_with("Sir ") {
        return name.to_owned();
    }
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    let has_vowel_sound = starts_with_any(&["a", "e", "i", "o", "u", "8", "11-", "18-"]);
    let article = if has_vowel_sound && !name.starts_with("uni") { "an" } else { "a" };
    format!("{article} {name}")
}

fn plural(name: &str) -> String {
    let link = LINKING_WORDS.iter().filter_map(|word| name.find(word)).min();
    let (head, tail) = name.split_at(link.unwrap_or(name.len()));
    let head = if let Some(stem) = head.strip_suffix("loaf") {
        format!("{stem}loaves")
    } else if head.ends_with("ry") || head.ends_with("xy") {
        format!("{}ies", &head[..head.len() - 1])
    } else if head.ends_with("antlers") {
        head.to_owned()
    } else if ["s", "S", "x", "sh", "ch"].iter().any(|ending| head.ends_with(ending)) {
        format!("{head}es")
    } else {
        format!("{head}s")
    };
    head + tail
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_take_their_plurals_and_articles() {
        let names = ["loaf", "half-bakery", "block on table", "unix", "still life", "ship-tie"];
        assert_eq!(
            names.map(plural),
            ["loaves", "half-bakeries", "blocks on table", "unixes", "still lifes", "ship-ties"]
        );
        assert_eq!(
            ["eater", "unix", "8-cell still life", "Kok's galaxy"].map(with_article),
            ["an eater", "a unix", "an 8-cell still life", "Kok's galaxy"]
        );
    }
}
