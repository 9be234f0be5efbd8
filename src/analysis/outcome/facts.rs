//! An outcome as a table of labels and values, for a person.

use super::{Ash, Outcome};
use crate::analysis::census::Tally;
use crate::analysis::cycle::Cycle;
use crate::analysis::motion::Motion;
use crate::analysis::repeat::Behaviour;
use crate::model::geometry::Point;
use crate::model::number::{counted, grouped};

/// A label and its value. A row without a label continues the last.
pub type Row = (&'static str, String);

impl Outcome {
    pub fn facts(&self) -> Vec<Row> {
        if let Some(growth) = &self.growth {
            let mut rows = vec![("kind", growth.kind().to_owned())];
            rows.push(("period", grouped(growth.motion.period)));
            rows.extend(speed_row(growth.motion));
            rows.extend(tally_rows("each period", &growth.makes));
            return rows;
        }
        let mut rows = match self.behaviour {
            Behaviour::Repeats(cycle) => self.cycle_rows(cycle),
            Behaviour::Dies { at } => {
                vec![("kind", self.behaviour.kind().to_owned()), ("empty at", generation(at))]
            }
            Behaviour::Unsettled { .. } if self.ash.is_some() => Vec::new(),
            Behaviour::Unsettled { searched } => vec![
                ("kind", self.behaviour.kind().to_owned()),
                ("searched", format!("{} without a repeat", counted(searched, "generation"))),
            ],
        };
        rows.extend(self.object_rows());
        let is_in_headline = self.is_unknown() && self.trend.is_none();
        if self.lacked_memory && !is_in_headline {
            rows.push(("limit", "this is all that fits within --memory".to_owned()));
        }
        rows
    }

    fn cycle_rows(&self, cycle: Cycle) -> Vec<Row> {
        let motion = cycle.motion;
        let mut rows = vec![("kind", motion.kind().to_owned())];
        if cycle.settles_at > self.start {
            rows.push(("settles at", generation(cycle.settles_at)));
        }
        rows.push(("period", grouped(motion.period)));
        rows.extend(speed_row(motion));
        if let Some(modulus) = cycle.modulus {
            rows.push(("mod", describe_modulus(modulus, motion.period)));
        }
        rows.push(("heat", two_decimals(cycle.heat)));
        let greatest = counted(cycle.greatest_population, "cell");
        if cycle.least_population < cycle.greatest_population {
            rows.push((
                "in the cycle",
                format!("{} to {greatest}", grouped(cycle.least_population)),
            ));
        } else {
            rows.push(("in the cycle", greatest));
        }
        if let Some(anatomy) = cycle.anatomy {
            rows.push(("rotor", counted(anatomy.rotor, "changing cell")));
            rows.push(("stator", counted(anatomy.stator, "unchanging cell")));
            rows.push(("volatility", two_decimals(anatomy.volatility())));
        }
        rows
    }

    fn object_rows(&self) -> Vec<Row> {
        match (&self.ash, &self.whole) {
            (Some(ash @ Ash { kinds, .. }), _) if ash.only_kind().is_none() => {
                tally_rows("objects", kinds)
            }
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
