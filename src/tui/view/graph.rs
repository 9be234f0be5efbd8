//! The population of the generations last shown, a column each.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Sparkline, Widget};

use super::panel::{Panel, TRIM};
use crate::model::number::compact;
use crate::tui::app::App;

pub fn draw(app: &App, within: Rect, buffer: &mut Buffer) {
    let (width, height) = (
        (within.width / 2).max(44).min(within.width),
        (within.height / 5).max(7).min(within.height),
    );
    let area = Rect { x: within.right() - width, y: within.bottom() - height, width, height };
    let samples = app.trend.last(width.saturating_sub(TRIM).into());
    let (Some(first), Some(last)) = (samples.first(), samples.last()) else { return };
    let populations = || samples.iter().map(|sample| sample.population);
    let (least, most) = (populations().min().unwrap_or(0), populations().max().unwrap_or(0));
    let title = format!("Population {} to {}", compact(least), compact(most));
    let span = format!("{} to {}", compact(first.generation), compact(last.generation));
    let inside = Panel { title: &title, hints: &[("generations", &span)], palette: &app.palette }
        .draw(area, buffer);
    // From the least, which keeps an eighth of a row, so that small changes show.
    let eighths = 8 * u64::from(inside.height.max(1));
    let bar = |population: u128| {
        1 + ((population - least) as f64 / (most - least).max(1) as f64 * (eighths - 1) as f64)
            as u64
    };
    Sparkline::default()
        .data(populations().map(bar))
        .max(eighths)
        .style(app.palette.lively())
        .render(inside, buffer);
}
