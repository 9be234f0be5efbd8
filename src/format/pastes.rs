//! The cells that a LifeViewer script adds to its pattern.

use std::collections::HashMap;

use super::error::{Fault, Parsed};
use super::reading::Reading;
use super::runs::{Dialect, Runs};
use crate::model::cells::{Builder, Cells};
use crate::model::geometry::Point;
use crate::model::limits;
use crate::model::number::grouped;
use crate::model::text::excerpt;
use crate::pattern::script::commands::{Command, commands, range_in};
use crate::rule::Rule;
use crate::stop::Stop;

const PASTING_COMMANDS: [&str; 5] = ["RLE", "PASTE", "PASTET", "PASTEMODE", "RANDOMIZE"];

/// Returns all the cells, and the script without the commands that have added some.
pub fn apply<'a>(
    reading: &mut Reading<'a>,
    cells: Cells,
    script: String,
    corner: Point,
) -> Parsed<'a, (Cells, String)> {
    let pasting = || commands(&script).filter(|command| PASTING_COMMANDS.contains(&command.name));
    if !pasting().any(|command| matches!(command.name, "PASTE" | "RANDOMIZE")) {
        return Ok((cells, script));
    }
    if is_saved_world(reading.text) {
        reading
            .warnings
            .push("it was saved without the cells that its script adds with PASTE".into());
        return Ok((cells, script));
    }
    let rule = reading.rule()?;
    let mut pastes = Pastes {
        cells: Builder::new(rule.planes()),
        text: reading.text,
        rule,
        stop: reading.options.stop,
        corner,
        count: 0,
        named: HashMap::new(),
        timing: None,
        mode: None,
    };
    let mut rest = String::new();
    let mut copied = 0;
    for command in pasting() {
        pastes.follow(&command)?;
        rest += &script[copied..range_in(&script, command.name).start];
        copied = range_in(&script, command.arguments.last().unwrap_or(&command.name)).end;
    }
    rest += &script[copied..];
    let lines = rest.lines().filter(|line| !line.split_whitespace().eq(["[[", "]]"]));
    Ok((cells.overlaid(&pastes.cells.finish()), lines.flat_map(|line| [line, "\n"]).collect()))
}

/// Whether it is laid out as Golly and lifescope save a world. Such a file has to open as the world
/// that was saved, and a program that pastes no cells keeps the commands as comments.
fn is_saved_world(text: &str) -> bool {
    let has_script_above_cells = text.find("[[") < text.find("\nx = ");
    text.starts_with("[M2]")
        || text.starts_with("!Name: ")
        || text.starts_with("#CXRLE Pos=") && has_script_above_cells
}

/// The commands so far. The script is a copy, and so does not lie in the file's `text`.
struct Pastes<'a, 's> {
    text: &'a str,
    rule: Rule,
    stop: Stop<'a>,
    corner: Point,
    cells: Builder,
    count: u128,
    named: HashMap<&'s str, Cells>,
    /// The `PASTET` and the `PASTEMODE` in force, if they ask for more than cells of generation 0.
    timing: Option<&'s str>,
    mode: Option<&'s str>,
}

impl<'a, 's> Pastes<'a, 's> {
    /// Blames a word of the script, where the text first has it.
    fn fault(&self, word: &str, cause: &str) -> Fault<'a> {
        let place = &self.text[self.text.find(word).unwrap_or(0)..];
        Fault::at(place, format!("the script's {} {cause}", excerpt(word)))
    }

    fn follow(&mut self, Command { name, arguments }: &Command<'s>) -> Parsed<'a, ()> {
        match (*name, &arguments[..]) {
            ("PASTET", time) => self.timing = (time != ["0"]).then_some(name),
            ("PASTEMODE", mode) => self.mode = (mode != ["OR"] && mode != ["7"]).then_some(name),
            ("RLE", &[label, runs] | &[label, runs, "0", "0"]) => {
                self.named.insert(label, self.cells_of(runs)?);
            }
            ("PASTE", &[runs]) => self.paste(runs, "0", "0")?,
            ("PASTE", &[runs, x, y] | &[runs, x, y, "IDENTITY"]) => self.paste(runs, x, y)?,
            ("RANDOMIZE", _) => {
                return Err(self.fault(name, "makes random cells, which are missing"));
            }
            _ => {
                let cause = "turns or moves cells in a way that lifescope does not follow";
                return Err(self.fault(name, cause));
            }
        }
        Ok(())
    }

    fn cells_of(&self, runs: &'s str) -> Parsed<'a, Cells> {
        if let Some(cells) = self.named.get(runs) {
            return Ok(cells.clone());
        }
        let dialect = if self.rule.states() > 2 { Dialect::Golly } else { Dialect::TwoState };
        let mut reader = Runs::new(dialect, self.rule.clone(), Point::ORIGIN, self.stop);
        let are_runs = runs.ends_with('!') && runs.lines().all(|line| reader.line(line).is_ok());
        let cells = reader.finish().ok().filter(|_| are_runs);
        let cause = "is neither RLE that ends in '!' nor its name, so PASTE cannot add it";
        cells.ok_or_else(|| self.fault(runs, cause))
    }

    fn paste(&mut self, runs: &'s str, x: &'s str, y: &'s str) -> Parsed<'a, ()> {
        if let Some(command) = self.timing {
            let cause = "adds cells after generation 0, which lifescope cannot do";
            return Err(self.fault(command, cause));
        }
        if let Some(command) = self.mode {
            return Err(self.fault(command, "is not OR, the only one that lifescope has"));
        }
        let whole = |word: &str| {
            word.parse::<i32>().map_err(|_| self.fault(word, "is no whole number for PASTE"))
        };
        let at = self.corner.offset(whole(x)?.into(), whole(y)?.into());
        let cells = self.cells_of(runs)?;
        self.count += cells.population();
        if self.count > limits::MOVED_CELLS.into() {
            let cause = format!("is past the limit of {} cells", grouped(limits::MOVED_CELLS));
            return Err(self.fault("PASTE", &cause));
        }
        cells.for_each_cell(|cell, state| self.cells.set(cell.offset(at.x, at.y), state));
        Ok(())
    }
}
