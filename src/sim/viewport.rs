//! Keeps each view's camera on its world, and paints the pictures.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::protocol::{Moment, Picture, Snapshot};
use super::session::Session;
use crate::analysis::focus;
use crate::clock::{Clock, Throttle};
use crate::engine::{Explanation, Setting};
use crate::model::area::Area;
use crate::model::geometry::Rect;
use crate::model::lattice::Lattice;
use crate::model::window::{Blocks, Window};
use crate::render::{Ages, Camera, Move, Projection, Scene, ShadeTable, Shades, ViewSettings};
use crate::rule::Rule;

/// A pattern within these bounds is cheap to copy for every frame, and all its cells have ages.
const SMALL_POPULATION: u128 = 60_000;
const SMALL_LEAVES: u128 = 1500;
/// While playing, a copy takes about a thirtieth of the time, and a search for the action an eighth.
const SAMPLING: Throttle = Throttle::new(30, Duration::ZERO);
const FOCUSING: Throttle = Throttle::new(8, Duration::ZERO);
/// In a large pattern, cells of fewer dots than this are too small for their ages to be seen.
const MIN_AGED_DOTS: f64 = 2.0;

/// What has happened to the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    NewPattern,
    OtherView,
    /// A newer version of the pattern's file.
    Reload,
    /// To a generation that does not follow the last, or to another rule or grid.
    Jump,
    /// A jump whose last generations were shown to [`Viewport::age`].
    Arrival,
    Step,
    Play,
    Edit,
}

/// What the cells' ages cover.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aged {
    Nothing,
    Everything,
    /// The window of a large pattern. If that moves they are forgotten, as the cells that come
    /// into view have none.
    Window(Option<Rect>),
}

/// Sits in the worker, so that the camera moves in step with the intents around it.
pub struct Viewport {
    clock: Clock,
    camera: Camera,
    hidden_camera: Option<Camera>,
    rule: Rule,
    table: Arc<ShadeTable>,
    bounds: Option<Rect>,
    action: Option<Rect>,
    sample: Snapshot,
    has_few_leaves: bool,
    sampling: Throttle,
    focusing: Throttle,
    ages: Ages,
    aged: Aged,
    aged_generation: u64,
    last_glide: Option<Instant>,
}

impl Viewport {
    pub fn new(session: &mut Session, settings: ViewSettings, clock: Clock) -> Self {
        let rule = session.world.rule().clone();
        let scene = Scene { grid: session.world.topology(), cells: None, action: None };
        let mut viewport = Self {
            clock,
            camera: Camera::for_viewer(settings, rule.lattice(), scene),
            hidden_camera: None,
            table: Arc::new(ShadeTable::new(&rule)),
            rule,
            bounds: None,
            action: None,
            sample: session.snapshot(),
            has_few_leaves: true,
            sampling: SAMPLING,
            focusing: FOCUSING,
            ages: Ages::default(),
            aged: Aged::Nothing,
            aged_generation: 0,
            last_glide: None,
        };
        viewport.observe(session, Change::NewPattern);
        viewport
    }

    pub fn sample(&self) -> &Snapshot {
        &self.sample
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    pub fn observe(&mut self, session: &mut Session, change: Change) {
        if *session.world.rule() != self.rule {
            self.rule = session.world.rule().clone();
            self.table = Arc::new(ShadeTable::new(&self.rule));
        }
        let is_fresh = matches!(change, Change::NewPattern | Change::OtherView | Change::Reload);
        if is_fresh {
            self.action = None;
        }
        if is_fresh || change == Change::Jump {
            self.aged = Aged::Nothing;
        }
        let has_few_cells = session.world.population() <= SMALL_POPULATION;
        let wants_sample = match change {
            _ if is_fresh || has_few_cells && self.has_few_leaves => true,
            Change::Play => self.sampling.is_due(self.clock.now()),
            Change::Edit => false,
            _ => has_few_cells || self.camera.is_following(),
        };
        if wants_sample {
            self.take_sample(session);
            if change != Change::Play || self.focusing.is_due(self.clock.now()) {
                self.find_action();
            }
        }
        self.has_few_leaves &= has_few_cells;
        if self.has_few_leaves {
            self.age_sample();
        }
        self.bounds = session.world.bounds();
        self.aim(self.scene(session), session.lattice(), change);
        if is_fresh && change != Change::Reload {
            self.zoom_in_for_counts(session);
        }
    }

    fn aim(&mut self, scene: Scene, lattice: Lattice, change: Change) {
        let settings = self.camera.settings();
        if lattice != self.camera.lattice {
            let other = self.hidden_camera.replace(self.camera);
            self.camera = other.unwrap_or_else(|| Camera::for_viewer(settings, lattice, scene));
        }
        match change {
            Change::NewPattern => self.camera = Camera::for_viewer(settings, lattice, scene),
            Change::Jump | Change::Arrival => self.camera.find(scene),
            Change::Step | Change::Play => self.camera.track(scene),
            Change::Edit | Change::OtherView | Change::Reload => self.camera.notice(scene),
        }
    }

    /// Brings the sample up to date, once the world has come to rest.
    pub fn catch_up(&mut self, session: &mut Session) {
        self.take_sample(session);
        self.find_action();
        self.camera.notice(self.scene(session));
    }

    fn take_sample(&mut self, session: &Session) {
        if self.sample.moment != session.moment() {
            let started = self.clock.now();
            self.sample = session.snapshot();
            let now = self.clock.now();
            self.sampling.rest(now, now - started);
        }
        let cells = &self.sample.pattern.cells;
        self.has_few_leaves = cells.tree().leaves_spelled_out() <= SMALL_LEAVES;
    }

    fn find_action(&mut self) {
        let started = self.clock.now();
        self.action = focus(&self.sample.pattern, self.action);
        let now = self.clock.now();
        self.focusing.rest(now, now - started);
    }

    fn scene(&self, session: &Session) -> Scene {
        let lattice = session.lattice();
        let is_current = self.sample.moment == session.moment();
        let area = |rect: Rect| {
            if is_current {
                Area::of_cells_within(lattice, &self.sample.pattern.cells, rect)
            } else {
                Area::around(lattice, rect)
            }
        };
        // The action was found some frames ago, and may since have gone.
        let action = match (self.action, self.bounds) {
            (Some(action), Some(bounds)) if is_current || action.overlaps(bounds) => Some(action),
            (Some(action), None) if is_current => Some(action),
            _ => self.bounds,
        };
        Scene {
            grid: session.world.topology(),
            cells: self.bounds.or(action).map(area),
            action: action.map(area),
        }
    }

    /// Whether the present is cheap enough to show to [`Self::age`] in every generation.
    pub fn is_cheap_to_age(&self, session: &mut Session) -> bool {
        session.world.population() <= SMALL_POPULATION / 4
    }

    pub fn forget_ages(&mut self) {
        self.aged = Aged::Nothing;
    }

    /// Ages the cells of a generation that is not going to be shown.
    pub fn age(&mut self, session: &Session) {
        self.take_sample(session);
        if self.has_few_leaves {
            self.age_sample();
        }
    }

    fn age_sample(&mut self) {
        let elapsed = self.elapsed(Aged::Everything, self.sample.moment);
        self.ages.update(&self.rule.live_cells(&self.sample.pattern.cells), elapsed);
    }

    /// The generations since the ages were last updated, if they covered the same.
    fn elapsed(&mut self, aged: Aged, now: Moment) -> Option<u64> {
        let elapsed = now.generation.checked_sub(self.aged_generation);
        let follows = self.aged == aged;
        self.aged = aged;
        self.aged_generation = now.generation;
        if follows { elapsed } else { None }
    }

    pub fn move_camera(&mut self, session: &mut Session, by: Move) {
        if let (Move::Configure(_), Some(hidden)) = (by, &mut self.hidden_camera) {
            hidden.adjust(by);
        }
        if matches!(by, Move::ZoomIn(None)) && self.camera.is_far_out() {
            self.steer_towards_cells(session);
        }
        let had_counts = self.camera.draws_counts();
        let wanted_counts = self.camera.settings().wants_counts;
        self.camera.adjust(by);
        if matches!(by, Move::Configure(_)) && (had_counts || !wanted_counts) {
            self.zoom_in_for_counts(session);
        }
    }

    fn steer_towards_cells(&mut self, session: &mut Session) {
        let window = painted(session, &self.camera.final_projection());
        self.camera.steer_towards_cells(&window);
    }

    /// Step by step, so that it ends on cells and not in the space between them.
    fn zoom_in_for_counts(&mut self, session: &mut Session) {
        while self.camera.is_too_far_for_counts() {
            let zoom = self.camera.zoom();
            self.steer_towards_cells(session);
            self.camera.adjust(Move::ZoomIn(None));
            if self.camera.zoom() == zoom {
                return;
            }
        }
    }

    pub fn is_gliding(&self) -> bool {
        self.camera.is_gliding()
    }

    /// `frame` is how long a glide that has just begun is taken to have lasted.
    pub fn paint(&mut self, session: &mut Session, frame: Duration) -> Picture {
        if self.camera.is_gliding() {
            let now = self.clock.now();
            self.camera.glide(self.last_glide.map_or(frame, |last| now - last));
            self.last_glide = Some(now);
        }
        if !self.camera.is_gliding() {
            self.last_glide = None;
        }
        let mut projection = self.camera.projection();
        let mut window = painted(session, &projection);
        if self.camera.is_held_by_tiles() && is_blank(&window) {
            self.camera.give_up_tiles();
            projection = self.camera.projection();
            window = painted(session, &projection);
        }
        let has_ages = if self.has_few_leaves {
            self.aged == Aged::Everything
        } else {
            self.age_window(&window, &projection, session.moment())
        };
        let ages = if has_ages { Some(&self.ages) } else { None };
        let shades = Shades::new(&window, &self.table, session.world.topology().extent(), ages);
        let explanation =
            if self.camera.draws_counts() { self.explain(session, &projection) } else { None };
        Picture {
            camera: self.camera,
            projection,
            shades,
            table: Arc::clone(&self.table),
            explanation,
        }
    }

    fn explain(&self, session: &mut Session, projection: &Projection) -> Option<Explanation> {
        let world = &mut session.world;
        let setting = Setting {
            rule: &self.rule,
            topology: world.topology(),
            generation: world.generation(),
        };
        Explanation::new(projection.cells_in_view()?, setting, |window| world.paint(window))
    }

    /// Returns whether the window's cells have ages.
    fn age_window(&mut self, window: &Window, projection: &Projection, now: Moment) -> bool {
        let is_too_fine = self.camera.surface.is_pixels() && projection.block_width < MIN_AGED_DOTS;
        if window.shift() > 0 || is_too_fine || self.rule.has_marks() {
            self.aged = Aged::Nothing;
            return false;
        }
        let elapsed = self.elapsed(Aged::Window(window.cells()), now);
        self.ages.update(&window.occupied(), elapsed);
        true
    }
}

fn painted(session: &mut Session, projection: &Projection) -> Window {
    let mut window = projection.window();
    session.world.paint(&mut window);
    window
}

fn is_blank(window: &Window) -> bool {
    let (Blocks::Cells { states } | Blocks::Squares { states, .. }) = window.blocks();
    states.iter().all(|&state| state == 0)
}
