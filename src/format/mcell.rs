//! MCell files: `#KEYWORD value` lines, with the runs on the `#L` ones.

use super::error::{Fault, Parsed};
use super::lines::lines;
use super::reading::Reading;
use super::runs::{Dialect, Runs};
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Size};
use crate::model::text::{excerpt, name_key};
use crate::model::topology::{Join, Topology};

/// The keyword in capitals, and its value.
fn fields(body: &str) -> impl Iterator<Item = (String, &str)> {
    lines(body).filter(|line| line.starts_with('#')).map(|line| {
        let (keyword, value) = line.split_at(line.find([' ', '\t']).unwrap_or(line.len()));
        (keyword.to_ascii_uppercase(), value.trim_start())
    })
}

pub fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let (mut board, mut join) = (None, Join::Walls);
    let (mut game, mut golly_rule) = (None, None);
    for (keyword, value) in fields(body) {
        match keyword.as_str() {
            "#GAME" => game = Some(value),
            "#GOLLY" => golly_rule = Some(value),
            "#RULE" => reading.rule_text = reading.rule_text.or(Some(value)),
            "#BOARD" => board = Some(value),
            "#WRAP" => join = if value == "0" { Join::Walls } else { Join::Torus },
            "#N" => reading.about.add_name(value),
            "#D" => reading.about.add_comment(value),
            _ => {}
        }
    }
    let is_foreign =
        |game: &&str| !["life", "generations", "largerthanlife"].contains(&&*name_key(game));
    // Other games write their rules in digits that could pass for Life's.
    reading.rule_text = golly_rule.or(game.filter(is_foreign)).or(reading.rule_text);
    if let Some(board) = board {
        let size: Size = excerpt(board).parse().map_err(|cause| Fault::at(board, cause))?;
        reading.grid = Some(Topology::new(join, size).map_err(|error| Fault::at(board, error))?);
    }

    let mut runs = Runs::new(Dialect::MCell, reading.rule()?, Point::ORIGIN);
    for (_, value) in fields(body).filter(|(keyword, _)| keyword == "#L") {
        if runs.line(value)?.is_some() {
            break;
        }
    }
    if runs.is_mid_run() {
        reading.warn(
            &body[body.trim_end().len()..],
            "the file looks cut short: it stops in the middle of a run",
        );
    }
    let cells = runs.finish()?;
    // As in Golly, the live cells are centred on the board.
    Ok(if board.is_some() { cells.centred() } else { cells })
}
