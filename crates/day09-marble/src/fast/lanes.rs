//! The integers and vectors that kernels work in.
//!
//! A *kernel* is an inner loop that is written so that it compiles to vector instructions. A *lane*
//! is one of the numbers in a vector.

use num_traits::{AsPrimitive, NumAssign, PrimInt};

/// The numbers of 32 or 64 bits that a kernel takes at a time.
pub const VECTOR: usize = 8;

/// The numbers of 16 bits that a kernel takes at a time. A loop over a multiple of this many is
/// whole vectors on every CPU, with no slow ending.
pub const LANES: usize = 32;

/// The first lanes of a list. Lists are padded, so that there are always enough.
#[inline(always)]
pub fn vector<T: Copy, const N: usize>(list: &[T]) -> [T; N] {
    *list.first_chunk().expect("the list is padded")
}

/// The integers that scores are added in: a `Lane` within a vector, and a `Total` twice as wide.
///
/// With two splits those are `i32` and `i64`, and with more they are `i64` and `i128`.
/// They are signed because sums on the way may dip below zero. Tests play the longest games of each
/// width with overflow checks, and the one at the limit of 10^15 marbles runs under `--ignored`.
pub trait Int: PrimInt + NumAssign + AsPrimitive<i64> + Send + Sync {
    /// Checks that `value` fits, in a debug build.
    fn of(value: i64) -> Self;

    /// A place on the tape. The mask changes nothing, but it shows the compiler how few bits there
    /// are, which makes dividing cheaper.
    #[inline(always)]
    fn place(self) -> u64 {
        (self & Self::max_value()).as_() as u64
    }
}

macro_rules! impl_int {
    ($($int:ty),*) => {$(
        impl Int for $int {
            #[inline(always)]
            fn of(value: i64) -> Self {
                debug_assert!(Self::try_from(value).is_ok());
                value as Self
            }
        }
    )*};
}

impl_int!(i32, i64, i128);
