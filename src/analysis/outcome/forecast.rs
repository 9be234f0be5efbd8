//! A few words on what some cells will leave, quick enough to follow the user's hand.

use super::{SearchLimit, outcome};
use crate::analysis::census::Catalogue;
use crate::engine::{EngineOptions, StartError};
use crate::model::topology::{Join, Topology};
use crate::pattern::Pattern;
use crate::stop::Stop;

/// Words to follow "it": `leaves 2 gliders and a pond`. They name the wall where the pattern would
/// leave something else without one, as a glider would.
pub fn forecast(
    pattern: &Pattern,
    options: EngineOptions,
    stop: Stop,
) -> Result<String, StartError> {
    let catalogue = &mut Catalogue::default();
    let mut outcome_on = |topology| {
        let pattern = Pattern { topology, ..pattern.clone() };
        outcome(&pattern, options, SearchLimit::SHORT, catalogue, stop)
    };
    let on_own_grid = outcome_on(pattern.topology)?;
    let summary = on_own_grid.summary();
    let has_walls = pattern.topology.join() == Join::Walls && !pattern.topology.is_plane();
    if has_walls
        && !on_own_grid.is_unknown()
        && let Ok(on_plane) = outcome_on(Topology::PLANE)
        && !on_plane.is_unknown()
        && on_plane.summary() != summary
    {
        return Ok(format!("hits the wall and {summary}"));
    }
    Ok(summary)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::fixtures::{bundled, cells_at, options};
    use crate::testing::pattern;

    fn forecast_of(rule: &str, rle: &str) -> String {
        forecast(&pattern(rule, cells_at(rle, 0, 0)), options(), Stop::NEVER).unwrap()
    }

    #[test]
    fn the_wall_is_named_only_where_it_makes_a_difference() {
        let glider = "bo$2bo$3o!";
        assert_eq!(forecast_of("Life:P78,22", glider), "hits the wall and leaves a block");
        assert_eq!(forecast_of("Life:T20,20", glider), "leaves a glider");
        assert_eq!(forecast_of("Life", glider), "leaves a glider");
        assert_eq!(forecast_of("Life:P78,22", "2o$o!"), "leaves a block");
        let unknown = forecast(&bundled("lidka"), options(), Stop::NEVER).unwrap();
        assert!(unknown.starts_with("is still going after "), "{unknown}");
    }
}
