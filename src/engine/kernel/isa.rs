//! The choice, at run time, of the instructions that the kernels use.

#[cfg(target_arch = "aarch64")]
use pulp::aarch64::Neon;
#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

use super::lanes::{Lanes, Portable};

/// An instruction set that this machine has.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    /// Whatever the compiler makes of pairs of words.
    Portable,
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
}

/// Work that is generic over the vector type, as a closure cannot be.
/// Its `run`, and all that this calls with the lanes, must be `#[inline(always)]`.
pub trait VectorTask {
    fn run<L: Lanes>(self, lanes: L);
}

impl Isa {
    /// From the slowest to the fastest.
    pub fn available() -> Vec<Self> {
        let all = [
            Some(Self::Portable),
            #[cfg(target_arch = "aarch64")]
            Neon::try_new().map(Self::Neon),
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
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }

    /// Runs plain loops compiled for this instruction set. Only what is inlined into `work` gains,
    /// so it and what it calls must be `#[inline(always)]`.
    #[inline(always)]
    pub fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => V3::vectorize(simd, work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => V4::vectorize(simd, work),
            _ => work(),
        }
    }

    /// Runs a task on this instruction set's lanes.
    #[inline(never)]
    pub fn dispatch(self, task: impl VectorTask) {
        match self {
            Self::Portable => task.run(Portable),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => task.run(simd),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                || task.run(simd),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.vectorize(
                #[inline(always)]
                || task.run(simd),
            ),
        }
    }
}
