//! A square within a pattern's leaf, or within the kernel's column.

use crate::model::cells::arena::LEAF_SIDE;

#[derive(Clone, Copy)]
pub struct Region {
    pub x: usize,
    pub y: usize,
    pub side: usize,
}

impl Region {
    pub const PATTERN_LEAF: Self = Self { x: 0, y: 0, side: LEAF_SIDE };

    pub fn level(self) -> u32 {
        self.side.ilog2()
    }

    #[inline(always)]
    pub fn quadrants(self) -> [Self; 4] {
        let Self { x, y, .. } = self;
        let side = self.side / 2;
        [
            Self { x, y, side },
            Self { x: x + side, y, side },
            Self { x, y: y + side, side },
            Self { x: x + side, y: y + side, side },
        ]
    }

    /// Of half the side.
    #[inline(always)]
    pub fn middle(self) -> Self {
        Self { x: self.x + self.side / 4, y: self.y + self.side / 4, side: self.side / 2 }
    }
}
