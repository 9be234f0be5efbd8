//! Vectors of words, and the choice at run time of the instructions that work on them.

#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

/// An instruction set that this machine has.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    /// Whatever the target always has: SSE2, or NEON.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
}

/// Work that is generic over the vector type. Its `run` must be `#[inline(always)]`.
pub trait Job {
    fn run<L: Lanes>(self, lanes: L);
}

impl Isa {
    /// From the slowest to the fastest.
    pub fn available() -> Vec<Self> {
        let all = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            V4::try_new().map(Self::Avx512),
        ];
        all.into_iter().flatten().collect()
    }

    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Portable)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }

    /// Runs plain loops compiled for this instruction set. Only what is inlined into `work`
    /// gains, so it and what it calls must be `#[inline(always)]`.
    #[inline(always)]
    pub fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.vectorize(work),
        }
    }

    #[inline(never)]
    pub fn dispatch(self, job: impl Job) {
        match self {
            Self::Portable => job.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                || job.run(simd),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.vectorize(
                #[inline(always)]
                || job.run(simd),
            ),
        }
    }
}

/// Boolean operations on a vector of rows.
pub trait Lanes: Copy {
    type Vector: bytemuck::Pod;
    const WORDS: usize = size_of::<Self::Vector>() / size_of::<u64>();

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Of each word.
    fn shift_up(self, words: Self::Vector, bits: u32) -> Self::Vector;
    /// Of each word.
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

    #[inline(always)]
    fn load(self, words: &[u64]) -> Self::Vector {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::WORDS]))
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector, words: &mut [u64]) {
        bytemuck::cast_slice_mut(&mut words[..Self::WORDS])
            .copy_from_slice(bytemuck::bytes_of(&vector));
    }

    #[inline(always)]
    fn repeat(self, word: u64) -> Self::Vector {
        self.load(&[word; super::LINE])
    }

    #[inline(always)]
    fn splat(self, bit: bool) -> Self::Vector {
        self.repeat(u64::from(bit).wrapping_neg())
    }

    /// The bits that are set in any of the words.
    #[inline(always)]
    fn any(self, words: Self::Vector) -> u64 {
        let words: &[u64] = bytemuck::cast_slice(bytemuck::bytes_of(&words));
        words.iter().fold(0, |all, word| all | word)
    }

    #[inline(always)]
    fn select(self, by: Self::Vector, one: Self::Vector, zero: Self::Vector) -> Self::Vector {
        self.xor(zero, self.and(by, self.xor(one, zero)))
    }

    /// The ones and the twos of the sum of three bits.
    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> [Self::Vector; 2] {
        let either = self.xor(a, b);
        [self.xor(either, c), self.or(self.and(a, b), self.and(either, c))]
    }

    /// Life's verdict on a block that adds up to `ones + 2 × (twos + more_twos) + 4 × fours`.
    #[inline(always)]
    fn life(
        self,
        [ones, twos, more_twos, fours]: [Self::Vector; 4],
        alive: Self::Vector,
    ) -> Self::Vector {
        let odd_twos = self.xor(twos, more_twos);
        let three = self.and_not(odd_twos, fours);
        let four = self.and_not(self.xor(twos, fours), odd_twos);
        self.select(ones, three, self.and(four, alive))
    }
}

/// Plain words, in an array that the compiler maps to the target's own vectors.
#[derive(Clone, Copy)]
struct Portable;

macro_rules! lanes {
    ($simd:ident: $($name:ident($($argument:ident),* $(; $bits:ident)?) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: Self::Vector),* $(, $bits: u32)?) -> Self::Vector {
            let $simd = self;
            $body
        }
    )*};
}

impl Lanes for Portable {
    type Vector = [u64; 2];

    lanes! { _simd:
        and(a, b) = [a[0] & b[0], a[1] & b[1]];
        or(a, b) = [a[0] | b[0], a[1] | b[1]];
        xor(a, b) = [a[0] ^ b[0], a[1] ^ b[1]];
        and_not(a, b) = [a[0] & !b[0], a[1] & !b[1]];
        shift_up(words; bits) = [words[0] << bits, words[1] << bits];
        shift_down(words; bits) = [words[0] >> bits, words[1] >> bits];
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for V3 {
    type Vector = std::arch::x86_64::__m256i;

    lanes! { simd:
        and(a, b) = simd.avx2._mm256_and_si256(a, b);
        or(a, b) = simd.avx2._mm256_or_si256(a, b);
        xor(a, b) = simd.avx2._mm256_xor_si256(a, b);
        and_not(a, b) = simd.avx2._mm256_andnot_si256(b, a);
        shift_up(words; bits) = simd.avx2._mm256_sllv_epi64(words, simd.repeat(bits.into()));
        shift_down(words; bits) = simd.avx2._mm256_srlv_epi64(words, simd.repeat(bits.into()));
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for V4 {
    type Vector = std::arch::x86_64::__m512i;

    // The immediates of `ternarylogic` are truth tables of its three arguments.
    lanes! { simd:
        and(a, b) = simd.avx512f._mm512_and_si512(a, b);
        or(a, b) = simd.avx512f._mm512_or_si512(a, b);
        xor(a, b) = simd.avx512f._mm512_xor_si512(a, b);
        and_not(a, b) = simd.avx512f._mm512_andnot_si512(b, a);
        shift_up(words; bits) = simd.avx512f._mm512_sllv_epi64(words, simd.repeat(bits.into()));
        shift_down(words; bits) = simd.avx512f._mm512_srlv_epi64(words, simd.repeat(bits.into()));
        select(by, one, zero) = simd.avx512f._mm512_ternarylogic_epi64::<0xca>(by, one, zero);
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> [Self::Vector; 2] {
        [
            self.avx512f._mm512_ternarylogic_epi64::<0x96>(a, b, c),
            self.avx512f._mm512_ternarylogic_epi64::<0xe8>(a, b, c),
        ]
    }

    /// Found by trying every circuit of three gates.
    #[inline(always)]
    fn life(
        self,
        [ones, twos, more_twos, fours]: [Self::Vector; 4],
        alive: Self::Vector,
    ) -> Self::Vector {
        let first = self.avx512f._mm512_ternarylogic_epi64::<0x16>(ones, twos, fours);
        let second = self.avx512f._mm512_ternarylogic_epi64::<0xd6>(more_twos, fours, first);
        self.avx512f._mm512_ternarylogic_epi64::<0x54>(ones, alive, second)
    }
}
