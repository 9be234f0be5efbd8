//! Random soups: a new world, or the filling of a selection.

use anyhow::{Result, bail, ensure};

use crate::model::area::Area;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::topology::{Join, Topology};
use crate::pattern::soup::Soup;
use crate::sim::{Edit, Intent};
use crate::tui::component::Component;
use crate::tui::context::Context;
use crate::tui::event::{Event, Handled};
use crate::tui::jobs::{Job, JobKind, Scope};
use crate::tui::keymap::{Action, Mode};
use crate::tui::view::Canvas;
use crate::tui::widgets::{Prompt, PromptText, Response};

const TASK: JobKind = JobKind::Task("making a soup");
const TEXT: PromptText = PromptText {
    title: "Random soup",
    verb: "stir",
    advice: "A density, a size if you like, and a seed that repeats it",
};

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

/// The cells of a soup about the origin, within the limit on grids.
fn extent(size: Size) -> Result<Rect> {
    Ok(Topology::new(Join::Walls, size)?.extent())
}

/// A soup that is being made, to take the place of the pattern.
#[derive(Default)]
pub struct NewSoup(Job<Intent>);

impl NewSoup {
    pub fn start(&mut self, soup: Soup, size: Size, context: &mut Context) -> Result<()> {
        let grid = context.status().topology;
        let rect = extent(size)?;
        ensure!(
            grid.extent().encloses(rect),
            "that does not fit the {} grid; w changes the edges",
            grid.describe()
        );
        self.0 = context.start(TASK, move |scope| {
            let cells = soup.fill_unless(rect, || scope.is_cancelled())?;
            Some(Intent::StartWith(cells, soup.about()))
        });
        Ok(())
    }

    pub fn update(&mut self, context: &mut Context) {
        if let Some(intent) = self.0.take() {
            context.send(intent);
        }
    }
}

#[derive(Default)]
pub struct SoupPrompt {
    prompt: Prompt,
    new_soup: NewSoup,
    filling: Job<(Soup, Edit)>,
}

impl SoupPrompt {
    fn open(&mut self, context: &Context) {
        let grid = context.status().topology;
        let Size { width, height } = grid.size_or(Size::BOARD);
        let is_sized = grid.finite_size().is_some() || context.selection.is_some();
        let size = if is_sized { String::new() } else { format!(" {width}x{height}") };
        self.prompt.open(&format!("35%{size} seed {}", Soup::fresh_seed()));
    }

    fn start(&mut self, typed: &str, context: &mut Context) -> Result<()> {
        let (soup, size) = parse(typed)?;
        if let Some(area) = context.selection {
            return self.fill(area, soup, context);
        }
        let size = size.unwrap_or(context.status().topology.size_or(Size::BOARD));
        self.new_soup.start(soup, size, context)
    }

    fn fill(&mut self, area: Area, soup: Soup, context: &mut Context) -> Result<()> {
        let corner = |column, row| Rect::at(area.lattice.cell_at(column, row));
        let rect = corner(area.left, area.top).union(corner(area.right, area.bottom));
        extent(rect.size())?;
        let grid = context.status().topology.extent();
        let work = move |scope: &Scope<_>| {
            let cells = soup.fill_unless(rect, || scope.is_cancelled())?;
            let cells = cells.within(area).within(grid.into());
            Some((soup, Edit::Stamp { cells, at: Point::ORIGIN, from: Some(area) }))
        };
        self.filling = context.start(TASK, work);
        Ok(())
    }
}

impl Component for SoupPrompt {
    fn mode(&self, _: &Context) -> Option<Mode> {
        self.prompt.is_open().then_some(Mode::Prompt)
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Handled {
        match self.prompt.handle(event) {
            Response::Answer(typed) => {
                if let Err(problem) = self.start(&typed, context) {
                    self.prompt.refuse(&typed, &problem);
                }
            }
            Response::Other(_) if event.is(Action::Soup) => self.open(context),
            Response::Other(handled) => return handled,
        }
        Handled::Yes
    }

    fn update(&mut self, context: &mut Context) {
        self.new_soup.update(context);
        if let Some((soup, edit)) = self.filling.take() {
            context.send(Intent::Edit(edit));
            context.say(soup.about().name().unwrap_or_default());
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.prompt.draw(canvas, &TEXT, None);
    }
}
