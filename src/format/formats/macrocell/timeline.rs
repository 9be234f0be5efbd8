//! Golly's timelines: the generations that it has recorded, which share the file's nodes.
//!
//! `#FRAMES 4 100 2^3` announces four frames, from generation 100 and 2³ apart. After the nodes
//! of each comes a line such as `#FRAME 0 17`, with its index and the number of its root.

use crate::format::error::{Fault, Parsed};
use crate::model::limits;
use crate::model::number::parse_count;

/// What has been read of a timeline.
pub struct Timeline<'a> {
    /// The `#FRAMES` line.
    pub line: &'a str,
    first_generation: u64,
    step: u64,
    /// That of the last frame.
    pub generation: u64,
    /// The number of the last frame's root, which is 0 for no cells.
    pub root: Option<u32>,
}

/// Whether a comment is a line of a timeline, in which case it is taken in.
pub fn take<'a>(timeline: &mut Option<Timeline<'a>>, line: &'a str) -> Parsed<'a, bool> {
    let count = |word| parse_count(word).map_err(|cause| Fault::at(line, cause));
    let words: Vec<&str> = line.split_ascii_whitespace().take(5).collect();
    match (&words[..], timeline.as_mut()) {
        (&["#FRAMES", _, first, step], _) => {
            let (first_generation, step) = (count(first)?, count(step)?);
            *timeline = Some(Timeline { line, first_generation, step, generation: 0, root: None });
        }
        (&["#FRAME", index, root], Some(timeline)) => {
            let elapsed = count(index)?.saturating_mul(timeline.step);
            let generation = timeline.first_generation.saturating_add(elapsed);
            if generation > limits::GENERATION {
                return Err(Fault::at(line, "the frame's generation is past the limit of 2^62"));
            }
            timeline.generation = generation;
            timeline.root = Some(count(root)?.try_into().unwrap_or(u32::MAX));
        }
        _ => return Ok(false),
    }
    Ok(true)
}
