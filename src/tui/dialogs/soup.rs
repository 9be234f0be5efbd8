//! Random soups: a new world, or the filling of a selection.

use anyhow::{Result, bail};

use super::ask::Ask;
use crate::model::area::Area;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::topology::{Join, Topology};
use crate::pattern::soup::Soup;
use crate::sim::{Edit, Intent};
use crate::tui::context::Context;
use crate::tui::jobs::Job;
use crate::tui::keymap::Action;
use crate::tui::loading::{make_soup, start_soup};
use crate::tui::widgets::{Prompt, PromptText};

/// Reads `35% 200x100 seed 7`. Only the density is needed.
fn parse(typed: &str) -> Result<(Soup, Option<Size>)> {
    let mut words = typed.split([' ', ',']).filter(|word| !word.is_empty() && *word != "seed");
    let density = Soup::parse_density(words.next().unwrap_or_default())?;
    let mut seed = Soup::fresh_seed();
    let mut size = None;
    for word in words {
        if let Ok(number) = word.parse() {
            seed = number;
        } else if let Ok(given) = word.parse() {
            size = Some(given);
        } else {
            bail!("'{word}' is neither a seed nor a size such as 78x22");
        }
    }
    Ok((Soup { density, seed }, size))
}

pub fn prompt(context: &Context) -> Ask {
    let grid = context.status().topology;
    let Size { width, height } = grid.size_or(Size::BOARD);
    let is_sized = grid.finite_size().is_some() || context.selection.is_some();
    let size = if is_sized { String::new() } else { format!(" {width}x{height}") };
    let suggestion = format!("35%{size} seed {}", Soup::fresh_seed());
    let advice = "A density, a size if you like, and a seed that repeats it".into();
    let text = PromptText { title: "Random soup", verb: "stir", advice };
    Ask { prompt: Prompt::new(Action::Soup, &suggestion), text, act: start, search: Job::default() }
}

fn start(typed: &str, context: &mut Context) -> Result<()> {
    let (soup, size) = parse(typed)?;
    if let Some(area) = context.selection {
        return fill(area, soup, context);
    }
    let grid = context.status().topology;
    start_soup(soup, size.unwrap_or(grid.size_or(Size::BOARD)), grid, context)
}

fn fill(area: Area, soup: Soup, context: &mut Context) -> Result<()> {
    let corner = |column, row| Rect::at(area.lattice.cell_at(column, row));
    let rect = corner(area.left, area.top).union(corner(area.right, area.bottom));
    // The limit on grids holds for a soup too.
    Topology::new(Join::Walls, rect.size())?;
    let grid = context.status().topology.extent();
    context.say(soup.about().name().unwrap_or_default());
    let stamp = move |cells: Cells| {
        let cells = cells.within(area).within(grid.into());
        Intent::Edit(Edit::Stamp { cells, at: Point::ORIGIN, from: Some(area) })
    };
    make_soup(soup, rect, stamp, context);
    Ok(())
}
