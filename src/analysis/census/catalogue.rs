//! Remembers the arrangements of cells that repeat, so that each is worked out only once.

use std::sync::Arc;

use hashbrown::HashMap;

use super::apgcode::canonical_form;
use super::body::{Body, Trajectory};
use super::kind::{ObjectKind, names_in};
use super::split::split;
use crate::analysis::budget::{Budget, Exhausted, UNLIMITED};
use crate::analysis::cell_list::{CellList, difference};
use crate::analysis::motion::Motion;
use crate::analysis::orbit::Orbit;
use crate::analysis::stepper::ListStepper;
use crate::analysis::symmetry::Orientation;
use crate::analysis::tree_size::BUILDING_BYTES;
use crate::model::cells::Cells;
use crate::model::cells::arena::LEAF_SIDE;
use crate::model::geometry::{Point, Rect};
use crate::rule::Rule;

/// A catalogue starts afresh when it takes more than this, or than one part in so many of the
/// memory that a census has.
const MAX_BYTES: usize = 128 << 20;
const MEMORY_SHARE: usize = 4;
/// An orbit with no more cells in all its phases is common enough to keep its description.
const MAX_COMMON_CELLS: usize = 200;
const MAX_COMMON_ORBITS: usize = 2000;
/// The work of splitting and encoding one cell of an orbit.
pub const DESCRIBING_WORK: usize = 16;
/// What a constellation and a kind take apart from their cells.
const CONSTELLATION_BYTES: usize = 512;
const KIND_BYTES: usize = 512;
const LEAF_AREA: u128 = (LEAF_SIDE * LEAF_SIDE) as u128;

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
    /// A census gets further with what earlier ones have found. After this it gives the answer,
    /// and counts the work, that it would with a new catalogue.
    pub(in crate::analysis) fn forget_finds(&mut self) {
        for catalogue in self.by_parity.iter_mut().flatten() {
            catalogue.forget_finds();
        }
    }

    /// `None` for a rule that a census does not support.
    pub(in crate::analysis) fn open(
        &mut self,
        rule: &Rule,
        generation: u64,
    ) -> Option<&mut RuleCatalogue> {
        let parity = usize::from(rule.alternates() && generation % 2 == 1);
        let slot = &mut self.by_parity[parity];
        if slot.as_ref().is_none_or(|slot| slot.rule != *rule) {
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
    /// What has been found to repeat, by its first phase, anchored at the origin.
    constellations: HashMap<CellList, Arc<Constellation>>,
    kinds: HashMap<String, Arc<ObjectKind>>,
    /// Of `constellations` and `kinds`.
    bytes: usize,
    /// Small constellations, which need not be described again when they are found again.
    descriptions: HashMap<CellList, Arc<Constellation>>,
}

impl RuleCatalogue {
    fn new(rule: &Rule, parity: usize) -> Option<Self> {
        let stepper = ListStepper::of(rule)?.starting_at(parity as u64);
        Some(Self {
            rule: rule.clone(),
            stepper,
            parity,
            orientations: Orientation::symmetries_of(&stepper, rule.lattice()),
            names: names_in(&rule.to_string(), rule.lattice()),
            constellations: HashMap::new(),
            kinds: HashMap::new(),
            bytes: 0,
            descriptions: HashMap::new(),
        })
    }

    fn forget_finds(&mut self) {
        self.constellations = HashMap::new();
        self.kinds = HashMap::new();
        self.bytes = 0;
    }

    /// Takes the catalogue's memory from the budget of a census that is beginning.
    pub fn fit_into(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        if self.bytes > MAX_BYTES.min(budget.bytes_left() / MEMORY_SHARE) {
            self.forget_finds();
        }
        budget.hold(self.bytes)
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
    ) -> Result<Option<Occurrence>, Exhausted> {
        let origin = cells.anchor();
        budget.check_room(cells.bytes())?;
        let start = cells.anchored();
        if let Some(known) = self.constellations.get(&start) {
            return Ok(Some(Occurrence { constellation: Arc::clone(known), origin }));
        }
        let Some(orbit) = Orbit::find(&self.stepper, &start, max_period, budget)? else {
            return Ok(None);
        };
        // Having come this far, it is worth finishing.
        budget.count(DESCRIBING_WORK * orbit.size())?;
        let bytes_before = budget.bytes_left();
        budget.hold(CONSTELLATION_BYTES + start.bytes() + orbit.bytes())?;
        let constellation = if orbit.size() <= MAX_COMMON_CELLS {
            budget.hold(KIND_BYTES + orbit.bytes())?;
            self.describe_common(orbit)?
        } else {
            self.describe(orbit, Some(Rect::WORLD), budget)?
        };
        self.bytes += bytes_before - budget.bytes_left();
        self.constellations.insert(start, Arc::clone(&constellation));
        Ok(Some(Occurrence { constellation, origin }))
    }

    /// Takes no budget, so that a census counts the same whether or not this is remembered.
    fn describe_common(&mut self, orbit: Orbit) -> Result<Arc<Constellation>, Exhausted> {
        if let Some(known) = self.descriptions.get(&orbit.phases[0]) {
            return Ok(Arc::clone(known));
        }
        if self.descriptions.len() == MAX_COMMON_ORBITS {
            self.descriptions.clear();
        }
        let start = orbit.phases[0].clone();
        let constellation = self.describe(orbit, Some(Rect::WORLD), &mut Budget::unlimited())?;
        self.descriptions.insert(start, Arc::clone(&constellation));
        Ok(constellation)
    }

    /// Splits an orbit that lies within `walls`. One that runs round a grid's seams has no walls,
    /// and is one object.
    pub fn describe(
        &mut self,
        orbit: Orbit,
        walls: Option<Rect>,
        budget: &mut Budget,
    ) -> Result<Arc<Constellation>, Exhausted> {
        let mut members = Vec::new();
        match walls {
            Some(walls) => {
                let parts = budget
                    .run_task(UNLIMITED, |budget| split(&orbit, &self.stepper, walls, budget))?;
                budget.hold(parts.iter().map(Orbit::bytes).sum())?;
                for part in parts {
                    members.push(self.member(&part, budget)?);
                }
            }
            None => members.push(self.member(&orbit, budget)?),
        }
        budget.hold(orbit.bytes())?;
        let envelope = CellList::union(&orbit.phases);
        let trajectory = Arc::new(Trajectory::of(orbit));
        Ok(Arc::new(Constellation { trajectory, envelope, members }))
    }

    fn member(
        &mut self,
        orbit: &Orbit,
        budget: &mut Budget,
    ) -> Result<ConstellationMember, Exhausted> {
        budget.hold(size_of::<ConstellationMember>())?;
        let bounds = orbit.phases[0].bounds().expect("no phase is empty");
        let kind = self.kind_of(orbit, budget)?;
        Ok(ConstellationMember { kind, bounds, motion: self.motion_of(orbit) })
    }

    pub fn kind_of(
        &mut self,
        orbit: &Orbit,
        budget: &mut Budget,
    ) -> Result<Arc<ObjectKind>, Exhausted> {
        let stride = if self.rule.alternates() { 2 } else { 1 };
        let form = canonical_form(orbit, &self.orientations, self.parity, stride, budget)?;
        // Different objects can share an oversized code, so those are not remembered.
        let is_oversized = form.apgcode.starts_with("ov_");
        if let Some(known) = self.kinds.get(&form.apgcode) {
            return Ok(Arc::clone(known));
        }
        let bounds = form.cells.bounds().expect("no phase is empty");
        let leaves = bounds.size().area().div_ceil(LEAF_AREA).min(form.cells.len() as u128);
        budget.hold(KIND_BYTES + form.apgcode.len() + leaves as usize * BUILDING_BYTES)?;
        let corner = bounds.corner();
        let kind = Arc::new(ObjectKind {
            name: self.names.get(form.apgcode.as_str()).copied(),
            motion: Motion { displacement: form.displacement, ..self.motion_of(orbit) },
            cells: Cells::from_points(form.cells.cells().iter().map(|&at| difference(at, corner))),
            apgcode: form.apgcode,
        });
        if !is_oversized {
            self.kinds.insert(kind.apgcode.clone(), Arc::clone(&kind));
        }
        Ok(kind)
    }
}
