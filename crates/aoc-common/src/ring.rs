//! Indices that wrap round a ring of `len` places, numbered from 0.
//!
//! `steps` may be any size. Like indexing a slice, these panic unless `index` is below `len`.

/// The index `steps` places after `index`.
///
/// ```
/// assert_eq!(aoc_common::ring::forward(8, 5, 10), 3);
/// ```
#[inline]
pub const fn forward(index: usize, steps: usize, len: usize) -> usize {
    assert!(index < len, "the index is off the ring");
    let steps = within_a_lap(steps, len);
    let to_end = len - index;
    if steps < to_end { index + steps } else { steps - to_end }
}

/// The index `steps` places before `index`.
///
/// ```
/// assert_eq!(aoc_common::ring::backward(3, 25, 10), 8);
/// ```
#[inline]
pub const fn backward(index: usize, steps: usize, len: usize) -> usize {
    assert!(index < len, "the index is off the ring");
    let steps = within_a_lap(steps, len);
    if steps <= index { index - steps } else { len - (steps - index) }
}

/// Most moves are shorter than a lap, and need no division.
#[inline]
const fn within_a_lap(steps: usize, len: usize) -> usize {
    if steps < len { steps } else { steps % len }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_wide_arithmetic() {
        for len in [1, 2, 7, usize::MAX] {
            for index in [0, len / 2, len - 1] {
                for steps in (0..30).chain([usize::MAX - 1, usize::MAX]) {
                    let wrapped = |offset: i128| (index as i128 + offset).rem_euclid(len as i128);
                    assert_eq!(forward(index, steps, len) as i128, wrapped(steps as i128));
                    assert_eq!(backward(index, steps, len) as i128, wrapped(-(steps as i128)));
                }
            }
        }
    }
}
