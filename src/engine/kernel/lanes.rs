//! Vectors of words. Each word is a *lane*, and holds one row of 64 cells.

/// Words in a cache line, and in the widest vector.
pub const LINE: usize = 8;

/// Boolean operations on a vector of rows, in one instruction set.
///
/// The kernels are written once against this trait. An instruction set must give the first six
/// operations, and may replace the others where it has something shorter.
pub trait Lanes: Copy {
    type Vector: bytemuck::Pod;
    const WORDS: usize = size_of::<Self::Vector>() / size_of::<u64>();

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `word << bits` for each word.
    fn shift_up(self, words: Self::Vector, bits: u32) -> Self::Vector;
    /// `word >> bits` for each word.
    fn shift_down(self, words: Self::Vector, bits: u32) -> Self::Vector;

    /// In each cell's place, the cell to its west.
    #[inline(always)]
    fn west(self, rows: Self::Vector) -> Self::Vector {
        self.shift_up(rows, 1)
    }

    /// In each cell's place, the cell to its east.
    #[inline(always)]
    fn east(self, rows: Self::Vector) -> Self::Vector {
        self.shift_down(rows, 1)
    }

    /// The first words of a slice.
    #[inline(always)]
    fn load(self, words: &[u64]) -> Self::Vector {
        // An unaligned read would not be inlined in the tests' build, and take a tenth of their time.
        let mut vector = bytemuck::Zeroable::zeroed();
        let bytes: &[u8] = bytemuck::cast_slice(&words[..Self::WORDS]);
        bytemuck::bytes_of_mut(&mut vector).copy_from_slice(bytes);
        vector
    }

    /// Overwrites the first words of a slice.
    #[inline(always)]
    fn store(self, vector: Self::Vector, words: &mut [u64]) {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut words[..Self::WORDS]);
        bytes.copy_from_slice(bytemuck::bytes_of(&vector));
    }

    /// The same word in every lane.
    #[inline(always)]
    fn repeat(self, word: u64) -> Self::Vector {
        self.load(&[word; LINE])
    }

    /// The same bit in every place.
    #[inline(always)]
    fn splat(self, bit: bool) -> Self::Vector {
        self.repeat(if bit { u64::MAX } else { 0 })
    }

    /// The bits that are set in any of the words.
    #[inline(always)]
    fn any(self, vector: Self::Vector) -> u64 {
        let words: &[u64] = bytemuck::cast_slice(bytemuck::bytes_of(&vector));
        words.iter().fold(0, |all, word| all | word)
    }

    /// A bit for each word that is not zero, the first word's lowest.
    #[inline(always)]
    fn nonzero_words(self, vector: Self::Vector) -> u64 {
        let words: &[u64] = bytemuck::cast_slice(bytemuck::bytes_of(&vector));
        let mut mask = 0;
        for (lane, &word) in words.iter().enumerate() {
            mask |= u64::from(word != 0) << lane;
        }
        mask
    }

    /// The bits of `one` where `by` is set, and of `zero` elsewhere.
    #[inline(always)]
    fn select(self, by: Self::Vector, one: Self::Vector, zero: Self::Vector) -> Self::Vector {
        self.xor(zero, self.and(by, self.xor(one, zero)))
    }

    /// A full adder: the ones and the twos of the sum of three bits.
    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> [Self::Vector; 2] {
        let either = self.xor(a, b);
        [self.xor(either, c), self.or(self.and(a, b), self.and(either, c))]
    }

    /// The next generation of the middle rows under Life.
    #[inline(always)]
    fn life(self, above: Self::Vector, middle: Self::Vector, below: Self::Vector) -> Self::Vector {
        // The neighbours are the columns of three to each side, and the pair above and below.
        let pair_ones = self.xor(above, below);
        let pair_twos = self.and(above, below);
        let [column_ones, column_twos] = self.add(above, below, middle);
        let [ones, carry] = self.add(self.west(column_ones), self.east(column_ones), pair_ones);

        // There are two or three neighbours if exactly one of the four twos is set.
        let west_twos = self.west(column_twos);
        let east_twos = self.east(column_twos);
        let is_odd = self.xor(self.xor(west_twos, east_twos), self.xor(pair_twos, carry));
        let is_in_one_pair = self.xor(self.or(west_twos, east_twos), self.or(pair_twos, carry));
        let has_two_or_three = self.and(is_odd, is_in_one_pair);
        self.and(has_two_or_three, self.or(ones, middle))
    }
}

/// Plain words, in an array that the compiler maps to the target's own vectors.
#[derive(Clone, Copy)]
pub struct Portable;

impl Lanes for Portable {
    type Vector = [u64; 2];

    #[inline(always)]
    fn and(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] & b[0], a[1] & b[1]]
    }

    #[inline(always)]
    fn or(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] | b[0], a[1] | b[1]]
    }

    #[inline(always)]
    fn xor(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] ^ b[0], a[1] ^ b[1]]
    }

    #[inline(always)]
    fn and_not(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] & !b[0], a[1] & !b[1]]
    }

    #[inline(always)]
    fn shift_up(self, words: [u64; 2], bits: u32) -> [u64; 2] {
        [words[0] << bits, words[1] << bits]
    }

    #[inline(always)]
    fn shift_down(self, words: [u64; 2], bits: u32) -> [u64; 2] {
        [words[0] >> bits, words[1] >> bits]
    }
}
