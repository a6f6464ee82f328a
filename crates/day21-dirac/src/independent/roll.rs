//! One roll of the die, taken backwards.

use std::ops::AddAssign;

use aoc_common::ring;

/// Undoes one roll: each space of `before` gets the sum over the spaces of `after` that it reaches.
#[inline(always)]
pub fn roll<Count>(after: &[Count], sides: u32, before: &mut [Count])
where
    Count: Clone + for<'a> AddAssign<&'a Count>,
{
    for (space, sum) in before.iter_mut().enumerate() {
        sum.clone_from(&after[ring::forward(space, 1, after.len())]);
        // An inclusive range would read better, but it stops the puzzle's kernel from vectorising.
        for side in 1..sides as usize {
            *sum += &after[ring::forward(space, side + 1, after.len())];
        }
    }
}
