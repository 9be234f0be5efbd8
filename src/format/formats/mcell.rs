//! MCell files: `#KEYWORD value` lines, with the runs on the `#L` ones.

use std::fmt::Write as _;

use crate::format::error::{Fault, Parsed};
use crate::format::inline_rules::{AttachedFirst, AttachedRule};
use crate::format::lines::lines;
use crate::format::reading::Reading;
use crate::format::runs::{Dialect, Runs, is_plainly_runs};
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};
use crate::model::text::{excerpt, name_key};
use crate::model::topology::{Join, Topology};
use crate::rule::{NoRuleFiles, RuleSpec};

/// The name of a rule that a file of the game "Rules table" spells out.
const TABLE_NAME: &str = "MCellTable";

/// The keyword in capitals, and its value.
fn fields(body: &str) -> impl Iterator<Item = (String, &str)> {
    lines(body).filter(|line| line.starts_with('#')).map(|line| {
        let (keyword, value) = line.split_at(line.find([' ', '\t']).unwrap_or(line.len()));
        (keyword.to_ascii_uppercase(), value.trim_start())
    })
}

pub fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let mut board = None;
    let mut join = Join::Walls;
    let mut game = None;
    let mut golly_rule = None;
    let mut rule_lines = Vec::new();
    for (keyword, value) in fields(body) {
        match keyword.as_str() {
            "#GAME" => game = Some(value),
            "#GOLLY" => golly_rule = Some(value),
            "#RULE" => rule_lines.push(value),
            "#BOARD" => board = Some(value),
            "#WRAP" => join = if value == "0" { Join::Walls } else { Join::Torus },
            "#N" => reading.about.add_name(value),
            "#D" => reading.about.add_comment(value),
            "#C" | "#" => reading.about.add_comment(value),
            // The rest say how MCell should show the pattern.
            _ => {}
        }
    }
    for line in lines(body).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if is_plainly_runs(line)
            || line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'$' | b'A'..=b'X'))
        {
            return Err(Fault::at(line, "these could be cells, but they have no '#L' before them"));
        }
        reading.about.add_comment(line);
    }
    reading.rule_text = golly_rule.or(reading.rule_text);
    if reading.rule_text.is_none() {
        choose_rule(reading, game, &rule_lines)?;
    }
    if let Some(board) = board {
        let size: Size = excerpt(board).parse().map_err(|cause| Fault::at(board, cause))?;
        reading.grid = Some(Topology::new(join, size).map_err(|error| Fault::at(board, error))?);
    }

    let mut runs = Runs::new(Dialect::MCell, reading.rule()?, Point::ORIGIN, reading.options.stop);
    for (_, value) in fields(body).filter(|(keyword, _)| keyword == "#L") {
        if runs.line(value)?.is_some() {
            break;
        }
    }
    if runs.is_mid_run() {
        let end = &body[body.trim_end().len()..];
        return Err(Fault::at(end, "the file is cut short: it stops in the middle of a run"));
    }
    let cells = runs.finish()?;
    let (Some(grid), Some(bounds)) = (reading.grid, cells.bounds()) else { return Ok(cells) };
    // As in Golly, the live cells are centred on the board, and an odd spare cell goes before them.
    let board = grid.extent();
    let margin = |side: u64, taken: u64| (side as i64 - taken as i64 + 1).div_euclid(2);
    let left = board.left + margin(board.size().width, bounds.size().width);
    let top = board.top + margin(board.size().height, bounds.size().height);
    Ok(cells.translated(left - bounds.left, top - bounds.top))
}

/// The game says how to read the rule, as several write theirs in digits that could pass for Life's.
fn choose_rule<'a>(
    reading: &mut Reading<'a>,
    game: Option<&'a str>,
    rule_lines: &[&'a str],
) -> Parsed<'a, ()> {
    let game_name = game.unwrap_or("Life");
    match name_key(game_name).as_str() {
        "life" | "generations" | "largerthanlife" => {
            reading.rule_text = rule_lines.first().copied()
        }
        "rulestable" => {
            let Some(text) = rule_file(&rule_lines.concat()) else {
                return Err(Fault::at(game_name, "the #RULE lines are not a table of states"));
            };
            let attached = [AttachedRule::new(TABLE_NAME, text, 1)];
            let finder = AttachedFirst { attached: &attached, others: &NoRuleFiles };
            let spec = RuleSpec::read(TABLE_NAME, &finder);
            reading.implied_rule = Some(spec.map_err(|error| Fault::at(game_name, error))?);
        }
        _ if reading.options.fallback_rule.is_some() => {}
        _ => {
            let game = excerpt(game_name);
            let cause = format!("lifescope does not run the rules of MCell's game '{game}'");
            return Err(Fault::at(game_name, cause));
        }
    }
    Ok(())
}

/// A "Rules table" as a rule file.
///
/// Its first three numbers say whether the neighbourhood is von Neumann's (2), whether the centre
/// counts, and whether all odd states fire, not only state 1. Then each state has ten numbers: its
/// next state with 0 to 9 firing cells. Zeros at the end are left out.
fn rule_file(numbers: &str) -> Option<String> {
    const COUNTS: usize = 10;
    let numbers = numbers.split(',').map(str::trim).filter(|number| !number.is_empty());
    let numbers: Vec<u8> =
        numbers.map(|number| number.parse::<u8>().ok()).collect::<Option<_>>()?;
    let [shape, counts_centre, odd_states_fire, ref table @ ..] = numbers[..] else { return None };
    let (neighbourhood, neighbours) = if shape == 2 { ("vonNeumann", 4) } else { ("Moore", 8) };
    let highest = usize::from(*table.iter().max()?);
    let states = table.len().div_ceil(COUNTS).max(highest + 1).clamp(2, 256);
    let fires = |state: usize| state == 1 || odd_states_fire == 1 && state % 2 == 1;
    let list = |is_firing: bool| {
        let states = (0..states).filter(|&state| fires(state) == is_firing);
        states.map(|state| state.to_string()).collect::<Vec<_>>().join(",")
    };

    let mut text = format!(
        "@RULE {TABLE_NAME}\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\n\
         symmetries:permute\n"
    );
    for place in 0..neighbours {
        writeln!(text, "var firing{place}={{{}}}", list(true)).ok()?;
        writeln!(text, "var quiet{place}={{{}}}", list(false)).ok()?;
    }
    for state in 0..states {
        for firing in 0..=neighbours {
            let count = firing + usize::from(counts_centre == 1 && fires(state));
            let next = table.get(state * COUNTS + count).unwrap_or(&0);
            let variable =
                |place| format!("{}{place}", if place < firing { "firing" } else { "quiet" });
            let around: Vec<_> = (0..neighbours).map(variable).collect();
            writeln!(text, "{state},{},{next}", around.join(",")).ok()?;
        }
    }
    Some(text)
}
