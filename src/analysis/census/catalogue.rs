//! Remembers the arrangements of cells that repeat, so that each is worked out only once.

use std::sync::Arc;

use hashbrown::HashMap;

use super::apgcode::{Orientation, canonical_form};
use super::body::{Body, Trajectory};
use super::kind::{ObjectKind, names_in};
use super::split::split;
use crate::analysis::budget::{Budget, OutOfWork};
use crate::analysis::cell_list::{CellList, difference};
use crate::analysis::motion::Motion;
use crate::analysis::orbit::Orbit;
use crate::analysis::stepper::ListStepper;
use crate::model::cells::Cells;
use crate::model::geometry::{Point, Rect};
use crate::rule::Rule;

/// Past so many remembered cells, a catalogue starts afresh.
const MAX_CELLS: usize = 1 << 21;

/// One or more objects that lie close together and repeat as a whole.
pub struct Constellation {
    pub trajectory: Arc<Trajectory>,
    /// Every cell that is alive in some phase of one period.
    pub envelope: CellList,
    pub members: Vec<ConstellationMember>,
}

/// An object of a constellation.
pub struct ConstellationMember {
    pub kind: Arc<ObjectKind>,
    /// In the constellation's first phase.
    pub bounds: Rect,
    pub motion: Motion,
}

/// A constellation in its place.
#[derive(Clone)]
pub struct Occurrence {
    pub constellation: Arc<Constellation>,
    pub origin: Point,
}

impl Occurrence {
    pub fn orbit(&self) -> &Orbit {
        &self.constellation.trajectory.orbit
    }

    /// Its cells so many generations later, or earlier.
    pub fn cells_at(&self, time: i64) -> CellList {
        self.orbit().shape_at(time).moved(self.origin)
    }

    pub fn body(&self) -> Body {
        Body {
            trajectory: Arc::clone(&self.constellation.trajectory),
            origin: self.origin,
            start: 0,
        }
    }
}

/// What earlier censuses have learnt. Keep one, and the next census is quicker.
#[derive(Default)]
pub struct Catalogue {
    /// For censuses of even and of odd generations, which differ in a rule that alternates.
    by_parity: [Option<RuleCatalogue>; 2],
}

impl Catalogue {
    /// `None` for a rule that a census does not support.
    pub(in crate::analysis) fn open(
        &mut self,
        rule: &Rule,
        generation: u64,
    ) -> Option<&mut RuleCatalogue> {
        let parity = usize::from(rule.alternates() && generation % 2 == 1);
        let slot = &mut self.by_parity[parity];
        if slot.as_ref().is_none_or(|slot| slot.rule != *rule || slot.cells > MAX_CELLS) {
            *slot = RuleCatalogue::new(rule, parity);
        }
        slot.as_mut()
    }
}

/// The catalogue of one rule. Times count from the generation of the census.
pub struct RuleCatalogue {
    rule: Rule,
    stepper: ListStepper,
    parity: usize,
    orientations: Vec<Orientation>,
    names: HashMap<&'static str, &'static str>,
    /// By their first phase, anchored at the origin.
    constellations: HashMap<CellList, Arc<Constellation>>,
    kinds: HashMap<String, Arc<ObjectKind>>,
    cells: usize,
}

impl RuleCatalogue {
    fn new(rule: &Rule, parity: usize) -> Option<Self> {
        let stepper = ListStepper::of(rule)?.starting_at(parity as u64);
        Some(Self {
            rule: rule.clone(),
            stepper,
            parity,
            orientations: Orientation::all_of(&stepper, rule.lattice()),
            names: names_in(&rule.to_string(), rule.lattice()),
            constellations: HashMap::new(),
            kinds: HashMap::new(),
            cells: 0,
        })
    }

    pub fn stepper(&self) -> ListStepper {
        self.stepper
    }

    pub fn motion_of(&self, orbit: &Orbit) -> Motion {
        let lattice = self.rule.lattice();
        Motion { period: orbit.period(), displacement: orbit.displacement, lattice }
    }

    /// The cells as a constellation on the plane, if they are known to repeat or do so within
    /// `max_period`.
    pub fn recognise(
        &mut self,
        cells: &CellList,
        max_period: u64,
        budget: &mut Budget,
    ) -> Result<Option<Occurrence>, OutOfWork> {
        let origin = cells.anchor();
        let start = cells.anchored();
        if let Some(known) = self.constellations.get(&start) {
            return Ok(Some(Occurrence { constellation: Arc::clone(known), origin }));
        }
        let Some(orbit) = Orbit::find(&self.stepper, &start, max_period, budget)? else {
            return Ok(None);
        };
        self.cells += orbit.size();
        // Having come this far, it is worth finishing.
        let mut unlimited = budget.fresh(u64::MAX);
        let constellation = self.describe(orbit, Some(Rect::WORLD), &mut unlimited)?;
        self.constellations.insert(start, Arc::clone(&constellation));
        Ok(Some(Occurrence { constellation, origin }))
    }

    /// Splits an orbit that lies within `walls`. One that runs round a grid's seams has no walls,
    /// and is one object.
    pub fn describe(
        &mut self,
        orbit: Orbit,
        walls: Option<Rect>,
        budget: &mut Budget,
    ) -> Result<Arc<Constellation>, OutOfWork> {
        let members = match walls {
            Some(walls) => {
                let parts = split(&orbit, &self.stepper, walls, budget)?;
                parts.iter().map(|part| self.member(part)).collect()
            }
            None => vec![self.member(&orbit)],
        };
        let envelope = CellList::union(&orbit.phases);
        Ok(Arc::new(Constellation {
            trajectory: Arc::new(Trajectory::of(orbit)),
            envelope,
            members,
        }))
    }

    fn member(&mut self, orbit: &Orbit) -> ConstellationMember {
        let bounds = orbit.phases[0].bounds().expect("no phase is empty");
        ConstellationMember { kind: self.kind_of(orbit), bounds, motion: self.motion_of(orbit) }
    }

    pub fn kind_of(&mut self, orbit: &Orbit) -> Arc<ObjectKind> {
        let stride = if self.rule.alternates() { 2 } else { 1 };
        let form = canonical_form(orbit, &self.orientations, self.parity, stride);
        // Different objects can share an oversized code, so those are not remembered.
        let is_oversized = form.apgcode.starts_with("ov_");
        if let Some(known) = self.kinds.get(&form.apgcode) {
            return Arc::clone(known);
        }
        let corner = form.cells.bounds().expect("no phase is empty").corner();
        let kind = Arc::new(ObjectKind {
            name: self.names.get(form.apgcode.as_str()).copied(),
            motion: Motion { displacement: form.displacement, ..self.motion_of(orbit) },
            cells: Cells::from_points(form.cells.cells().iter().map(|&at| difference(at, corner))),
            apgcode: form.apgcode,
        });
        if !is_oversized {
            self.kinds.insert(kind.apgcode.clone(), Arc::clone(&kind));
        }
        kind
    }
}
