//! The integers and vectors that kernels work in.

use num_traits::{AsPrimitive, NumAssign, PrimInt};

/// The lanes that kernels take at a time: of marbles, of 16-bit numbers, and at the most.
pub const VECTOR: usize = 8;
pub const SHORT_VECTOR: usize = 32;
pub const LONG_VECTOR: usize = 64;

/// The first lanes of a table. Tables are padded, so that there are always enough.
#[inline(always)]
pub fn vector<T: Copy>(table: &[T]) -> [T; VECTOR] {
    *table.first_chunk().expect("the table is padded")
}

/// The integers that scores are added in: a `Lane` within a vector, and a `Total` twice as wide.
///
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
