//! The first pass of a census, which finds the clusters and the many that repeat quickly.

use super::catalogue::{Occurrence, RuleCatalogue};
use crate::analysis::budget::{Budget, Exhausted};
use crate::analysis::cell_list::{CellList, REACH};

/// Every small cluster is tried for this period, whatever the effort.
pub const FIRST_HORIZON: u64 = 4;
const FEW_CELLS: usize = 64;
/// What a cluster costs a census apart from its cells: its group, its occurrence and its body.
const CLUSTER_BYTES: usize = 320;
const CLUSTER_WORK: usize = 8;

/// Cells that lie together, and what they are if they repeat alone on the plane.
pub struct Cluster {
    pub cells: CellList,
    pub occurrence: Option<Occurrence>,
}

pub fn find_clusters(
    cells: &CellList,
    catalogue: &mut RuleCatalogue,
    budget: &mut Budget,
) -> Result<Vec<Cluster>, Exhausted> {
    let lists = cells.clusters(REACH, budget)?;
    budget.hold(size_of_val(cells.cells()) + lists.len() * CLUSTER_BYTES)?;
    let mut clusters = Vec::with_capacity(lists.len());
    for cells in lists {
        budget.spend(cells.len() + CLUSTER_WORK)?;
        let has_few_cells = cells.len() <= FEW_CELLS;
        let occurrence =
            catalogue.recognise(&cells, if has_few_cells { FIRST_HORIZON } else { 0 }, budget)?;
        if has_few_cells
            && occurrence.is_none()
            && let Some(pair) = separate_passing_ship(&cells, catalogue, budget)?
        {
            clusters.extend(pair);
        } else {
            clusters.push(Cluster { cells, occurrence });
        }
    }
    Ok(clusters)
}

/// A ship that brushes past something shares a cluster with it, and the two never repeat as one.
fn separate_passing_ship(
    cells: &CellList,
    catalogue: &mut RuleCatalogue,
    budget: &mut Budget,
) -> Result<Option<[Cluster; 2]>, Exhausted> {
    let islands = cells.clusters(1, budget)?;
    if islands.len() == 1 {
        return Ok(None);
    }
    // A ship's sparks may be islands of their own, so either side may be the single island.
    for island in islands {
        let Some(first) = catalogue.recognise(&island, FIRST_HORIZON, budget)? else { continue };
        let rest = cells.without(&island);
        let Some(second) = catalogue.recognise(&rest, FIRST_HORIZON, budget)? else { continue };
        if first.orbit().moves() || second.orbit().moves() {
            let first = Cluster { cells: island, occurrence: Some(first) };
            return Ok(Some([first, Cluster { cells: rest, occurrence: Some(second) }]));
        }
    }
    Ok(None)
}
