//! Running a timeline again, beside the world that is shown.

use super::edit::with_changes;
use super::timeline::Timeline;
use crate::engine::{EngineOptions, World};
use crate::stop::Stop;

/// Takes a world forward along a timeline. Gives `None` if it is stopped, or runs out of memory.
pub fn reach(
    world: &mut World,
    timeline: &Timeline,
    target: u64,
    options: EngineOptions,
    stop: Stop,
) -> Option<()> {
    let advance = |world: &mut World, generation| {
        world.advance_to(generation, stop).ok().filter(|()| world.generation() == generation)
    };
    let start = timeline.replay_start(target);
    if start.generation > world.generation() {
        world.reset(start, options).ok()?;
    }
    for (generation, changes) in timeline.edits_to_replay(world.generation(), target) {
        advance(world, generation)?;
        world.reset(&with_changes(world.pattern(), changes), options).ok()?;
    }
    advance(world, target)
}
