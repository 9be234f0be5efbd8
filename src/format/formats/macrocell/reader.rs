//! Reads a macrocell file into a quadtree, without ever expanding it.

use std::rc::Rc;

use super::PICTURE_LEVEL;
use super::rule_lines::RuleLines;
use super::timeline::{self, Timeline};
use crate::format::error::{Fault, Parsed};
use crate::format::lines::lines;
use crate::format::reading::Reading;
use crate::format::runs::state_in;
use crate::format::sink::{MAX_CELL_BYTES, SinkError};
use crate::model::cells::Cells;
use crate::model::cells::arena::{Arena, EMPTY, LEAF_LEVEL, NodeId, Plane, Root, TOP_LEVEL};
use crate::model::geometry::Rect;
use crate::rule::Rule;

/// A line of the file.
#[derive(Clone, Copy)]
struct FileNode {
    level: u32,
    content: NodeContent,
}

/// Nodes smaller than the arena's leaves are drawn only when a leaf needs them.
#[derive(Clone, Copy)]
enum NodeContent {
    /// A byte for each row.
    Picture([u8; 8]),
    States([u8; 4]),
    /// Numbers of other nodes of the file.
    Small([u32; 4]),
    Stored(NodeId),
}

/// A number of a node's line, with its text to blame.
#[derive(Clone, Copy)]
struct NodeField<'a> {
    word: &'a str,
    number: u32,
}

/// The nodes so far.
struct NodeReader {
    rule: Rule,
    arena: Arena,
    /// By number, from 1.
    nodes: Vec<FileNode>,
}

pub fn read<'a>(reading: &mut Reading<'a>, body: &'a str) -> Parsed<'a, Cells> {
    let content = || lines(body).skip(1).filter(|line| !line.is_empty());
    let mut rule_lines = RuleLines::default();
    let mut timeline = None;
    for line in content().take_while(|line| line.starts_with('#')) {
        if !rule_lines.take(line) && !timeline::take(&mut timeline, line)? {
            reading.comment(line)?;
        }
    }
    if let Some(attached) = rule_lines.finish(reading.text) {
        Rc::make_mut(&mut reading.attached_rules).push(attached);
    }

    let rule = reading.rule()?;
    let mut reader = NodeReader { arena: Arena::new(rule.planes()), rule, nodes: Vec::new() };
    let mut last_line = body;
    for line in content().skip_while(|line| line.starts_with('#')) {
        reading.options.stop.check()?;
        if line.starts_with('#') {
            if !timeline::take(&mut timeline, line)? {
                reading.afterword(line);
            }
            continue;
        }
        let is_picture = line.starts_with(['.', '*', '$']);
        let node = if is_picture { picture(line) } else { reader.parent(line) };
        match node {
            Ok(node) => reader.nodes.push(node),
            Err(fault) => {
                reading.end_at(body, line, |c| !c.is_alphabetic(), fault)?;
                break;
            }
        }
        if reader.arena.bytes() + size_of_val(&reader.nodes[..]) > MAX_CELL_BYTES {
            return Err(Fault::at(line, SinkError::Memory));
        }
        last_line = line;
    }
    let root = match timeline {
        Some(Timeline { line, generation, root: Some(root), .. }) => {
            reading.warn(line, "of this timeline, only the last frame is read");
            reading.generation = generation;
            reader.defined(root, line)?
        }
        _ => reader.last_node(last_line)?,
    };
    root.map_or(Ok(Cells::empty()), |root| reader.finish(root, last_line))
}

fn picture(line: &str) -> Parsed<'_, FileNode> {
    let mut rows = [0; 8];
    let mut x = 0;
    let mut y = 0;
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'$' => {
                x = 0;
                y += 1;
            }
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => {
                rows[y] |= 1 << x;
                x += 1;
            }
            b'*' => return Err(Fault::at(&line[at..], "a cell lies outside its 8×8 leaf")),
            _ => return Err(Fault::unexpected(&line[at..], "'.', '*' or '$'")),
        }
    }
    Ok(FileNode { level: PICTURE_LEVEL, content: NodeContent::Picture(rows) })
}

/// A node's level and its four children.
fn fields(line: &str) -> Parsed<'_, [NodeField<'_>; 5]> {
    let malformed = |at| Fault::at(at, "a node is five whole numbers: its level and four children");
    let mut words = line.split_ascii_whitespace();
    let mut fields = [NodeField { word: line, number: 0 }; 5];
    for field in &mut fields {
        let word = words.next().ok_or_else(|| malformed(line))?;
        *field = NodeField { word, number: word.parse().map_err(|_| malformed(word))? };
    }
    if fields[0].number == 0 || words.next().is_some() {
        return Err(malformed(line));
    }
    Ok(fields)
}

impl NodeReader {
    fn parent<'a>(&mut self, line: &'a str) -> Parsed<'a, FileNode> {
        let [NodeField { number: level, .. }, children @ ..] = fields(line)?;
        if level == 1 {
            let mut states = [0; 4];
            for (state, child) in states.iter_mut().zip(children) {
                *state = state_in(&self.rule, child.number.min(256) as u16, child.word)?;
            }
            return Ok(FileNode { level, content: NodeContent::States(states) });
        }
        for child in children {
            self.check_child(child, level - 1)?;
        }
        let numbers = children.map(|child| child.number);
        let small = FileNode { level, content: NodeContent::Small(numbers) };
        let id = match level {
            ..LEAF_LEVEL => return Ok(small),
            LEAF_LEVEL => self.arena.make_leaf(|leaf| draw(&self.nodes, small, 0, 0, leaf)),
            _ => self.arena.join(numbers.map(|number| stored_id(&self.nodes, number))),
        };
        Ok(FileNode { level, content: NodeContent::Stored(id) })
    }

    /// `None` for 0, which stands for an empty square.
    fn defined<'a>(&self, number: u32, at: &'a str) -> Parsed<'a, Option<FileNode>> {
        if number as usize > self.nodes.len() {
            return Err(Fault::at(at, format!("node {number} is used before it is defined")));
        }
        Ok(numbered(&self.nodes, number))
    }

    fn check_child<'a>(&self, child: NodeField<'a>, level: u32) -> Parsed<'a, ()> {
        let NodeField { word, number } = child;
        match self.defined(number, word)? {
            Some(node) if node.level != level => {
                Err(Fault::at(word, format!("node {number} has level {}, not {level}", node.level)))
            }
            _ => Ok(()),
        }
    }

    /// The root of a file without a timeline.
    fn last_node<'a>(&self, last_line: &'a str) -> Parsed<'a, Option<FileNode>> {
        let Some((&root, others)) = self.nodes.split_last() else { return Ok(None) };
        if others.iter().any(|other| other.level >= root.level) {
            let cause = "the last node is not the one largest, so the file looks cut short";
            return Err(Fault::at(last_line, cause));
        }
        Ok(Some(root))
    }

    /// The cells of a root. The last line is blamed for any fault.
    fn finish(mut self, root: FileNode, last_line: &str) -> Parsed<'_, Cells> {
        let id = match root.content {
            NodeContent::Stored(id) => id,
            _ => self.arena.make_leaf(|leaf| draw(&self.nodes, root, 0, 0, leaf)),
        };
        if id == EMPTY {
            return Ok(Cells::empty());
        }
        if root.level <= LEAF_LEVEL {
            // So small a root lies in the corner of its leaf, and that is put at the centre.
            let id = self.arena.join([EMPTY, EMPTY, EMPTY, id]);
            let cells = Cells::new(self.arena, Root { id, level: LEAF_LEVEL + 1 });
            let half = 1 << (root.level - 1);
            return Ok(cells.translated(-half, -half));
        }
        let root = self.arena.trim(Root { id, level: root.level });
        if root.level <= TOP_LEVEL {
            let cells = Cells::new(self.arena, root);
            if cells.bounds().is_none_or(|bounds| Rect::WORLD.encloses(bounds)) {
                return Ok(cells);
            }
        }
        Err(Fault::at(last_line, SinkError::Coordinate))
    }
}

fn numbered(nodes: &[FileNode], number: u32) -> Option<FileNode> {
    number.checked_sub(1).map(|index| nodes[index as usize])
}

fn stored_id(nodes: &[FileNode], number: u32) -> NodeId {
    match numbered(nodes, number) {
        Some(FileNode { content: NodeContent::Stored(id), .. }) => id,
        _ => EMPTY,
    }
}

/// Draws a small node with its corner at (x, y) of a leaf.
fn draw(nodes: &[FileNode], node: FileNode, x: usize, y: usize, leaf: &mut [Plane]) {
    match node.content {
        NodeContent::Picture(rows) => {
            for (row, bits) in leaf[0][y..].iter_mut().zip(rows) {
                *row |= u32::from(bits) << x;
            }
        }
        NodeContent::States(states) => {
            for (corner, state) in states.into_iter().enumerate() {
                for (plane, rows) in leaf.iter_mut().enumerate() {
                    rows[y + corner / 2] |= u32::from(state >> plane & 1) << (x + corner % 2);
                }
            }
        }
        NodeContent::Small(numbers) => {
            let half = 1 << (node.level - 1);
            for (corner, number) in numbers.into_iter().enumerate() {
                if let Some(child) = numbered(nodes, number) {
                    draw(nodes, child, x + corner % 2 * half, y + corner / 2 * half, leaf);
                }
            }
        }
        NodeContent::Stored(_) => unreachable!("the levels of children are checked"),
    }
}
