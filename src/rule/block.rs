//! Blocks of 3×3 live and dead cells, and tables of what each block makes of its centre.

/// A 3×3 block as nine bits in reading order, the top left one highest, as in a `MAP` string.
pub type Block = usize;
pub const CENTRE: Block = 0b000_010_000;
/// How many different blocks there are.
pub const BLOCKS: usize = 512;

/// The bit of a block for the cell at an offset from its centre.
pub const fn block_bit(dx: i64, dy: i64) -> Block {
    1 << (4 - 3 * dy - dx)
}

/// Which of the eight cells around a cell are its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// All but the north-east and south-west ones.
    Hex,
    /// The four that share an edge with it.
    VonNeumann,
}

impl Neighbourhood {
    /// The block in which every neighbour is alive.
    pub const fn mask(self) -> Block {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hex => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    pub fn size(self) -> u32 {
        self.mask().count_ones()
    }

    /// The live neighbours of a block's centre.
    pub fn count(self, block: Block) -> u32 {
        (block & self.mask()).count_ones()
    }

    /// The offsets of the neighbours, in reading order.
    pub fn offsets(self) -> impl Iterator<Item = (i64, i64)> {
        (0..9)
            .map(|index| (index % 3 - 1, index / 3 - 1))
            .filter(move |&(dx, dy)| self.mask() & block_bit(dx, dy) != 0)
    }

    /// The offsets of the neighbours, clockwise from north.
    pub(super) fn ring(self) -> &'static [(i64, i64)] {
        match self {
            Self::Moore => &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
            Self::Hex => &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
            Self::VonNeumann => &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        }
    }

    /// The blocks that differ within the neighbourhood and its centre, in `MAP` order.
    pub(super) fn blocks(self) -> impl Iterator<Item = Block> {
        (0..BLOCKS).filter(move |block| block & !(self.mask() | CENTRE) == 0)
    }

    /// The blocks in which a dead centre has so many live neighbours.
    pub(super) fn blocks_of_count(self, count: u32) -> Vec<Block> {
        self.blocks().filter(|&block| block & CENTRE == 0 && self.count(block) == count).collect()
    }
}

/// A ring in each of its rotations, and in their reflections if `reflects`.
pub fn images<T: Copy>(ring: &[T], rotations: usize, reflects: bool) -> Vec<Vec<T>> {
    let size = ring.len();
    let mut images = Vec::new();
    for shift in (0..size).step_by(size / rotations) {
        images.push((0..size).map(|place| ring[(shift + place) % size]).collect());
        if reflects {
            images.push((0..size).map(|place| ring[(shift + size - place) % size]).collect());
        }
    }
    images
}

/// For each block, whether its centre is alive next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table([u64; BLOCKS / 64]);

/// The neighbour counts of a table that depends on nothing else: bit `n` stands for `n` neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Counts {
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    pub fn lives(self, alive: bool, neighbours: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts >> neighbours & 1 == 1
    }

    pub fn table(self, neighbourhood: Neighbourhood) -> Table {
        Table::from_fn(|block| self.lives(block & CENTRE != 0, neighbourhood.count(block)))
    }
}

impl Table {
    pub fn from_fn(lives: impl Fn(Block) -> bool) -> Self {
        let mut words = [0; BLOCKS / 64];
        for block in 0..BLOCKS {
            words[block / 64] |= u64::from(lives(block)) << (block % 64);
        }
        Self(words)
    }

    pub fn lives(&self, block: Block) -> bool {
        self.0[block / 64] >> (block % 64) & 1 == 1
    }

    /// The table as neighbour counts, if it depends on nothing else.
    pub fn counts(&self, neighbourhood: Neighbourhood) -> Option<Counts> {
        let mut counts = Counts::default();
        for block in (0..BLOCKS).filter(|&block| self.lives(block)) {
            let count = 1 << neighbourhood.count(block);
            if block & CENTRE == 0 {
                counts.birth |= count;
            } else {
                counts.survival |= count;
            }
        }
        (counts.table(neighbourhood) == *self).then_some(counts)
    }

    /// The counts of all eight neighbours that agree with the table on the most blocks.
    pub fn nearest_counts(&self) -> Counts {
        let mut counts = Counts::default();
        for count in 0..=Neighbourhood::Moore.size() {
            let blocks = Neighbourhood::Moore.blocks_of_count(count);
            let mostly_lives = |centre: Block| {
                let living = blocks.iter().filter(|&&block| self.lives(block | centre)).count();
                2 * living > blocks.len()
            };
            counts.birth |= u16::from(mostly_lives(0)) << count;
            counts.survival |= u16::from(mostly_lives(CENTRE)) << count;
        }
        counts
    }
}
