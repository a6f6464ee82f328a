//! The one table that all the leaves of a game read their marbles from, and the kernel that does.
//!
//! Two steps repeat themselves after a [block](tape::block) of `37^2` places. The orbit lists the
//! places `0, stride, 2 * stride, ..`, with an estimate for each: its marble or, for a copy, the
//! ceiling. Moving a place on by a block raises its estimate by a fixed slope.
//!
//! A leaf's places are `place + stride * t`. The stride is a power of two and the block is odd,
//! so one `phase` below `BLOCK` satisfies `place = stride * phase + BLOCK * shift`. Member
//! `t` is then entry `phase + t` of the orbit, moved by `shift` blocks, and its estimate is
//! `slopes[phase + t] * shift + bases[phase + t]`.

use super::class::Class;
use super::plan::{Level, Plan};
use super::slots::Layout;
use super::tape::{self, Hop, READ};
use super::{Int, VECTOR, vector};

/// An open class at the last depth, placed on the orbit.
#[derive(Clone, Copy)]
pub struct Leaf<Lane> {
    pub phase: usize,
    pub shift: Lane,
    pub len: usize,
    pub slot: usize,
}

/// The orbit after `STEPS` steps. A third step takes a table 37 times as long.
pub struct Orbit<Lane, const STEPS: u32> {
    level: Level,
    /// The inverse of the stride, modulo the block.
    inverse: u64,
    slopes: Vec<u16>,
    bases: Vec<Lane>,
}

impl<Lane: Int, const STEPS: u32> Orbit<Lane, STEPS> {
    const BLOCK: u64 = tape::block(STEPS);

    pub fn new(plan: &Plan) -> Self {
        // The stride is a power of `READ`, so its inverse is that power of this.
        const READ_INVERSE: u64 = 34_824;
        const { assert!(READ * READ_INVERSE % Self::BLOCK == 1) };
        let inverse = plan.levels.iter().fold(1, |inverse, _| inverse * READ_INVERSE % Self::BLOCK);

        let level = *plan.leaf_level();
        let entries = (Self::BLOCK + level.len) as usize + VECTOR;
        let (mut slopes, mut bases) = (vec![0; entries], vec![Lane::zero(); entries]);
        let (stride, mut place) = (Lane::of(level.stride as i64), Lane::zero());
        for (slope, base) in slopes.iter_mut().zip(&mut bases).take(Self::BLOCK as usize) {
            let hop = Hop::new(place.place(), STEPS);
            (*slope, *base) = (hop.slope, Lane::of(hop.estimate));
            place += stride;
        }
        // The orbit repeats from here, `stride` blocks further on.
        let (first_lap, repeats) = (Self::BLOCK as usize, entries - Self::BLOCK as usize);
        slopes.copy_within(..repeats, first_lap);
        bases.copy_within(..repeats, first_lap);
        for (base, &slope) in bases[first_lap..].iter_mut().zip(&slopes) {
            *base += Lane::of(slope.into()) * stride;
        }
        Self { level, inverse, slopes, bases }
    }

    /// Places open classes of the last depth on the orbit.
    pub fn leaves(&self, classes: &[Class], layout: &Layout) -> Vec<Leaf<Lane>> {
        let Self { inverse, level: Level { stride, len, long_before, .. }, .. } = *self;
        let leaf = |class: &Class| {
            let phase = class.place * inverse % Self::BLOCK;
            Leaf {
                phase: phase as usize,
                shift: Lane::of(
                    (class.place as i64 - (stride * phase) as i64) / Self::BLOCK as i64,
                ),
                len: len as usize + usize::from(class.round < long_before),
                slot: layout.slot(class.seat),
            }
        };
        classes.iter().map(leaf).collect()
    }

    /// The entries that leaves can reach.
    pub fn entry_count(&self) -> usize {
        self.slopes.len() - VECTOR
    }

    #[inline(always)]
    pub fn is_copy(&self, entry: usize) -> bool {
        self.slopes[entry] == Hop::copy_slope(STEPS)
    }

    /// The hop from `entry`, moved by `shift` blocks.
    #[inline(always)]
    pub fn hop(&self, entry: usize, shift: Lane) -> Hop {
        let place = self.level.stride as i64 * entry as i64 + Self::BLOCK as i64 * shift.as_();
        Hop::new(place as u64, STEPS)
    }

    /// Adds every member's estimate to its slot.
    #[inline(always)]
    pub fn add_estimates(&self, leaves: &[Leaf<Lane>], slots: &mut [Lane]) {
        // A window into this keeps the first lanes of a vector, and clears the rest.
        let masks: [Lane; 2 * VECTOR] = std::array::from_fn(|i| Lane::of(-i64::from(i < VECTOR)));
        for &Leaf { phase, shift, len, slot } in leaves {
            let estimate = |slope: u16, base| Lane::of(slope.into()) * shift + base;
            let (whole, rest) = (len / VECTOR * VECTOR, len % VECTOR);
            let (slopes, last_slopes) = self.slopes[phase..].split_at(whole);
            let (bases, last_bases) = self.bases[phase..].split_at(whole);
            let (slots, last_slots) = slots[slot..].split_at_mut(whole);
            for ((slot, &slope), &base) in slots.iter_mut().zip(slopes).zip(bases) {
                *slot += estimate(slope, base);
            }

            // The last few go as one masked vector: in a short leaf they are much of the work.
            let (slopes, bases, mask) =
                (vector(last_slopes), vector(last_bases), vector(&masks[VECTOR - rest..]));
            let mut sums = vector(last_slots);
            for lane in 0..VECTOR {
                sums[lane] += estimate(slopes[lane], bases[lane]) & mask[lane];
            }
            last_slots[..VECTOR].copy_from_slice(&sums);
        }
    }
}
