//! Writes macrocell files, with each distinct square once.

use std::io::{self, Write};

use hashbrown::HashMap;

use super::{PICTURE_LEVEL, rule_lines};
use crate::format::about::{AboutTags, write_about};
use crate::model::cells::arena::{Arena, EMPTY, LEAF_LEVEL, NodeId, Plane};
use crate::pattern::Pattern;

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "[M2] (lifescope {})", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "#R {}", pattern.rule_string())?;
    if pattern.generation > 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    write_about(pattern, &AboutTags::HASHES, out)?;
    if let Some(rule_file) = pattern.rule.file_text() {
        rule_lines::write(rule_file, out)?;
    }
    let tree = pattern.cells.tree();
    let mut writer = NodeWriter {
        out,
        arena: tree.arena,
        smallest_level: if pattern.rule.states() == 2 { PICTURE_LEVEL } else { 1 },
        by_id: HashMap::new(),
        by_content: HashMap::new(),
    };
    writer.node(tree.root.id, tree.root.level)?;
    Ok(())
}

/// Each method returns the number of the line that it wrote or found, or 0 for an empty square.
struct NodeWriter<'a> {
    out: &'a mut dyn Write,
    arena: &'a Arena,
    smallest_level: u32,
    by_id: HashMap<NodeId, u32>,
    /// By a line's level, and its children or the bytes of its picture.
    by_content: HashMap<(u32, [u32; 4]), u32>,
}

impl NodeWriter<'_> {
    fn node(&mut self, id: NodeId, level: u32) -> io::Result<u32> {
        if id == EMPTY {
            return Ok(0);
        }
        if let Some(&number) = self.by_id.get(&id) {
            return Ok(number);
        }
        let arena = self.arena;
        let number = if level == LEAF_LEVEL {
            self.square(arena.leaf(id), 0, 0, level)?
        } else {
            self.parent(level, |writer, corner| writer.node(arena.children(id)[corner], level - 1))?
        };
        self.by_id.insert(id, number);
        Ok(number)
    }

    fn square(&mut self, leaf: &[Plane], x: usize, y: usize, level: u32) -> io::Result<u32> {
        let half = 1 << (level - 1);
        let place = |corner: usize| (x + corner % 2 * half, y + corner / 2 * half);
        if level > self.smallest_level {
            return self.parent(level, |writer, corner| {
                let (x, y) = place(corner);
                writer.square(leaf, x, y, level - 1)
            });
        }
        if level == 1 {
            let state = |(x, y): (usize, usize)| {
                leaf.iter().rev().fold(0, |state, rows| state << 1 | rows[y] >> x & 1)
            };
            return self.parent(level, |_, corner| Ok(state(place(corner))));
        }
        let rows: [u8; 8] = std::array::from_fn(|row| (leaf[0][y + row] >> x) as u8);
        let [upper, lower] = bytemuck::cast(rows);
        self.line(level, [upper, lower, 0, 0], || picture(rows))
    }

    fn parent(
        &mut self,
        level: u32,
        mut child: impl FnMut(&mut Self, usize) -> io::Result<u32>,
    ) -> io::Result<u32> {
        let [a, b, c, d] = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        self.line(level, [a, b, c, d], || format!("{level} {a} {b} {c} {d}"))
    }

    fn line(
        &mut self,
        level: u32,
        content: [u32; 4],
        text: impl Fn() -> String,
    ) -> io::Result<u32> {
        if content == [0; 4] {
            return Ok(0);
        }
        let next = self.by_content.len() as u32 + 1;
        let number = *self.by_content.entry((level, content)).or_insert(next);
        if number == next {
            writeln!(self.out, "{}", text())?;
        }
        Ok(number)
    }
}

/// An 8×8 picture, without the dead cells that end its rows.
fn picture(rows: [u8; 8]) -> String {
    let mut text = String::new();
    for row in rows {
        for x in 0..8 - row.leading_zeros() {
            text.push(if row >> x & 1 == 1 { '*' } else { '.' });
        }
        text.push('$');
    }
    text
}
