//! The vectors that kernels work in.
//!
//! A *kernel* is an inner loop that is written so that it compiles to vector instructions. A *lane*
//! is one of the numbers in a vector.

/// The numbers of 64 bits that a kernel takes at a time.
pub const VECTOR: usize = 8;

/// The numbers of 16 bits that a kernel takes at a time. A loop over a multiple of this many is
/// whole vectors on every CPU, with no slow ending.
pub const LANES: usize = 32;

/// The first lanes of a list. Lists are padded, so that there are always enough.
#[inline(always)]
pub fn vector<T: Copy>(list: &[T]) -> [T; VECTOR] {
    *list.first_chunk().expect("the list is padded")
}
