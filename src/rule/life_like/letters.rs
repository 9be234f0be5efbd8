//! The letters that tell apart the arrangements of a number of neighbours, as in `B2a` or `B2oH`.
//!
//! An arrangement is written here as its ring of neighbours, clockwise from north at the highest
//! bit. It stands for all of its rotations and reflections.

use crate::rule::block::{Block, Neighbourhood, block_bit, images};

/// Alan Hensel's letters for 1 to 4 neighbours. Those for 5 to 7 name their complements.
const MOORE: [&[(char, u8)]; 4] = [
    &[('c', 0b0100_0000), ('e', 0b1000_0000)],
    &[
        ('a', 0b1100_0000),
        ('c', 0b0101_0000),
        ('e', 0b1010_0000),
        ('i', 0b1000_1000),
        ('k', 0b1001_0000),
        ('n', 0b0100_0100),
    ],
    &[
        ('a', 0b1110_0000),
        ('c', 0b0101_0100),
        ('e', 0b1010_1000),
        ('i', 0b1100_0001),
        ('j', 0b1100_0010),
        ('k', 0b1010_0100),
        ('n', 0b1101_0000),
        ('q', 0b1100_0100),
        ('r', 0b1100_1000),
        ('y', 0b1001_0100),
    ],
    &[
        ('a', 0b1111_0000),
        ('c', 0b0101_0101),
        ('e', 0b1010_1010),
        ('i', 0b1101_1000),
        ('j', 0b1100_1010),
        ('k', 0b1101_0010),
        ('n', 0b1101_0001),
        ('q', 0b1110_0100),
        ('r', 0b1110_1000),
        ('t', 0b1100_1001),
        ('w', 0b1100_0110),
        ('y', 0b1101_0100),
        ('z', 0b1100_1100),
    ],
];

/// Paul Callahan's letters for 1 to 3 hex neighbours, after the chemists' ortho, meta and para.
/// Those for 4 name the complements of those for 2.
const HEX: [&[(char, u8)]; 3] = [
    &[],
    &[('o', 0b110_000), ('m', 0b101_000), ('p', 0b100_100)],
    &[('o', 0b111_000), ('m', 0b110_100), ('p', 0b101_010)],
];

/// The blocks, each with a dead centre, that a letter names.
pub struct Arrangement {
    pub letter: char,
    pub blocks: Vec<Block>,
}

/// The arrangements of a count, in the order in which their letters are written.
/// A count that has only one arrangement has no letter.
pub fn arrangements(neighbourhood: Neighbourhood, count: u32) -> Vec<Arrangement> {
    let size = neighbourhood.size();
    let lesser = count.min(size - count) as usize;
    let rings = match (neighbourhood, lesser) {
        (Neighbourhood::Moore, 1..) => MOORE[lesser - 1],
        (Neighbourhood::Hex, 1..) => HEX[lesser - 1],
        _ => &[],
    };
    let arrangement = |&(letter, ring): &(char, u8)| {
        let ring = if count > size / 2 { !ring } else { ring };
        Arrangement { letter, blocks: blocks_of(neighbourhood, ring) }
    };
    rings.iter().map(arrangement).collect()
}

/// The blocks of a ring in every rotation and reflection.
fn blocks_of(neighbourhood: Neighbourhood, ring: u8) -> Vec<Block> {
    // The square grid has half as many turns as neighbours.
    let rotations = if neighbourhood == Neighbourhood::Moore { 4 } else { 6 };
    let block_of = |offsets: Vec<(i64, i64)>| {
        let live = offsets.iter().rev().enumerate().filter(|(place, _)| ring >> place & 1 == 1);
        live.map(|(_, &(dx, dy))| block_bit(dx, dy)).sum()
    };
    let mut blocks: Vec<_> =
        images(neighbourhood.ring(), rotations, true).into_iter().map(block_of).collect();
    blocks.sort_unstable();
    blocks.dedup();
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letters_divide_each_count_exactly() {
        for (neighbourhood, counts) in [(Neighbourhood::Moore, 1..=7), (Neighbourhood::Hex, 2..=4)]
        {
            for count in counts {
                let arrangements = arrangements(neighbourhood, count);
                let mut named: Vec<_> = arrangements.into_iter().flat_map(|a| a.blocks).collect();
                named.sort_unstable();
                assert_eq!(named, neighbourhood.blocks_of_count(count));
            }
        }
    }

    #[test]
    fn hex_letters_name_the_chemists_arrangements() {
        let letter_of = |neighbours: &[(i64, i64)]| {
            let block: Block = neighbours.iter().map(|&(dx, dy)| block_bit(dx, dy)).sum();
            let all = arrangements(Neighbourhood::Hex, neighbours.len() as u32);
            all.iter().find(|arrangement| arrangement.blocks.contains(&block)).unwrap().letter
        };
        let [e, se, sw, w, nw] = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
        assert_eq!([[e, se], [e, sw], [e, w]].map(|n| letter_of(&n)), ['o', 'm', 'p']);
        assert_eq!([[e, se, sw], [e, se, w], [e, sw, nw]].map(|n| letter_of(&n)), ['o', 'm', 'p']);
        let fours = [[e, se, sw, w], [e, se, sw, nw], [e, se, w, nw]];
        assert_eq!(fours.map(|n| letter_of(&n)), ['o', 'm', 'p']);
    }
}
