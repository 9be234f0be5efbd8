//! An outcome as a table of labels and values, for a person.

use super::words::{KINDS_IN_A_HEADLINE, named_kinds};
use super::{Ash, Outcome};
use crate::analysis::census::Tally;
use crate::analysis::cycle::Cycle;
use crate::analysis::motion::Motion;
use crate::analysis::repeat::Behaviour;
use crate::model::geometry::Point;
use crate::model::number::{counted, grouped};

/// A label and its value. A row without a label continues the last.
pub type Row = (&'static str, String);

/// Which facts a table holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FactScope {
    All,
    NotInHeadline,
}

impl Outcome {
    /// What neither the [headline](Self::headline) nor the pattern's present population says.
    pub fn facts(&self) -> Vec<Row> {
        self.rows(FactScope::NotInHeadline)
    }

    /// A table that stands by itself.
    pub fn all_facts(&self) -> Vec<Row> {
        self.rows(FactScope::All)
    }

    fn rows(&self, scope: FactScope) -> Vec<Row> {
        if let Some(growth) = &self.growth {
            let mut rows = Vec::new();
            if scope == FactScope::All {
                rows.push(("kind", growth.kind().to_owned()));
                rows.push(("period", grouped(growth.motion.period)));
            }
            rows.extend(speed_row(growth.motion));
            rows.extend(tally_rows("each period", &growth.makes));
            return rows;
        }
        let mut rows = match self.behaviour {
            Behaviour::Repeats(cycle) => self.cycle_rows(cycle, scope),
            _ if scope == FactScope::NotInHeadline => Vec::new(),
            Behaviour::Dies { at } => {
                vec![("kind", self.behaviour.kind().to_owned()), ("empty at", generation(at))]
            }
            Behaviour::Unsettled { .. } if self.ash.is_some() => Vec::new(),
            Behaviour::Unsettled { searched } => vec![
                ("kind", self.behaviour.kind().to_owned()),
                ("searched", format!("{} without a repeat", counted(searched, "generation"))),
            ],
        };
        rows.extend(self.object_rows(scope));
        let is_in_headline = self.is_unknown() && self.trend.is_none();
        if self.lacked_memory && !is_in_headline {
            rows.push(("limit", "this is all that fits within --memory".to_owned()));
        }
        rows
    }

    fn cycle_rows(&self, cycle: Cycle, scope: FactScope) -> Vec<Row> {
        let motion = cycle.motion;
        // The headline of a pattern that stabilises later, or of a ship that goes round a grid,
        // tells of objects, and not of how the whole repeats.
        let is_motion_in_headline = self.ash.as_ref().is_none_or(|ash| {
            let is_other_motion =
                ash.only_kind().is_some_and(|kind| kind.motion.period != motion.period);
            ash.stabilises_at == self.start && !is_other_motion
        });
        let has_motion = scope == FactScope::All || !is_motion_in_headline;
        let mut rows = Vec::new();
        if has_motion {
            rows.push(("kind", motion.kind().to_owned()));
        }
        if scope == FactScope::All && cycle.settles_at > self.start {
            rows.push(("settles at", generation(cycle.settles_at)));
        }
        if has_motion {
            rows.push(("period", grouped(motion.period)));
            rows.extend(speed_row(motion));
        } else if let Some(course) = course(motion) {
            rows.push(("direction", course));
        }
        if let Some(modulus) = cycle.modulus {
            rows.push(("mod", describe_modulus(modulus, motion.period)));
        }
        if scope == FactScope::All || !motion.is_still_life() {
            rows.push(("heat", two_decimals(cycle.heat)));
        }
        let greatest = counted(cycle.greatest_population, "cell");
        if cycle.least_population < cycle.greatest_population {
            rows.push((
                "in the cycle",
                format!("{} to {greatest}", grouped(cycle.least_population)),
            ));
        } else if scope == FactScope::All || cycle.settles_at > self.start {
            rows.push(("in the cycle", greatest));
        }
        if let Some(anatomy) = cycle.anatomy {
            rows.push(("rotor", counted(anatomy.rotor, "changing cell")));
            rows.push(("stator", counted(anatomy.stator, "unchanging cell")));
            rows.push(("volatility", two_decimals(anatomy.volatility())));
        }
        rows
    }

    fn object_rows(&self, scope: FactScope) -> Vec<Row> {
        match (&self.ash, &self.whole) {
            (Some(ash @ Ash { kinds, .. }), _) if ash.only_kind().is_none() => match scope {
                FactScope::All => tally_rows("objects", kinds),
                FactScope::NotInHeadline => {
                    tally_rows("other objects", &kinds[named_kinds(kinds, KINDS_IN_A_HEADLINE)..])
                }
            },
            (_, Some(whole)) => vec![("apgcode", whole.apgcode.clone())],
            _ => Vec::new(),
        }
    }
}

fn generation(number: u64) -> String {
    format!("generation {}", grouped(number))
}

fn two_decimals(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

fn describe_modulus(modulus: u64, period: u64) -> String {
    if modulus == period {
        return format!("{}, the whole period", grouped(modulus));
    }
    format!("{}, when turned or mirrored", grouped(modulus))
}

/// `west, (-2, 0) in each period`.
fn course(motion: Motion) -> Option<String> {
    let Point { x, y } = motion.displacement;
    Some(format!("{}, ({x}, {y}) in each period", motion.direction()?))
}

fn speed_row(motion: Motion) -> Option<Row> {
    Some(("speed", format!("{} {}", motion.speed()?, course(motion)?)))
}

fn tally_rows(label: &'static str, kinds: &[Tally]) -> Vec<Row> {
    let width = kinds.first().map_or(0, |most| grouped(most.count).len());
    let mut rows = Vec::new();
    for Tally { kind, count } in kinds {
        let row = format!("{:>width$} {} ({})", grouped(*count), kind.label(), kind.apgcode);
        rows.push((if rows.is_empty() { label } else { "" }, row));
    }
    rows
}
