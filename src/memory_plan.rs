//! How `--memory` is divided. `run` gives it all to its engine, and then to its census.

/// The parts of some memory, in bytes, for each way of using it.
#[derive(Clone, Copy)]
pub struct MemoryPlan {
    pub viewer: ViewerMemory,
    /// For finding what a pattern comes to, which takes two worlds. An eighth is left for their
    /// snapshots.
    pub search: AnalysisMemory,
    /// For following one world through some generations.
    pub look_ahead: AnalysisMemory,
}

/// With two views, these come to the whole.
#[derive(Clone, Copy)]
pub struct ViewerMemory {
    pub engine: usize,
    /// A replay may need a little more than the first run did, so one that comes up to the limit
    /// has this as well.
    pub replay_reserve: usize,
    /// For all the background jobs together. Each divides its lease by a plan of its own.
    pub jobs: usize,
    /// For each view.
    pub undo: usize,
    /// For each view: its timeline's anchors, and waypoints in what those leave.
    pub past: usize,
    /// The most of that which the anchors may take.
    pub anchors: usize,
}

#[derive(Clone, Copy)]
pub struct AnalysisMemory {
    pub each_world: usize,
    pub cell_lists: usize,
}

impl MemoryPlan {
    pub fn of(bytes: usize) -> Self {
        Self {
            viewer: ViewerMemory {
                engine: bytes / 2,
                replay_reserve: bytes / 8,
                jobs: bytes / 8,
                undo: bytes / 16,
                past: bytes / 16,
                anchors: bytes / 32,
            },
            search: AnalysisMemory { each_world: bytes / 4, cell_lists: bytes / 8 * 3 },
            look_ahead: AnalysisMemory { each_world: bytes / 2, cell_lists: bytes / 2 },
        }
    }
}
