//! The one table that all the leaves of a game read their marbles from, and the kernel that does.
//!
//! Two steps repeat themselves after a [block](hop::block) of `37^2` places. The orbit lists the
//! places `0, stride, 2 * stride, ..`, with the marble for each, or 0 for a copy. Moving a place on
//! by a block raises its marble by a fixed slope.
//!
//! A leaf's places are `place + stride * t`. The stride is a power of two and the block is odd,
//! so one `phase` below `BLOCK` satisfies `place = stride * phase + BLOCK * shift`. Member
//! `t` is then entry `phase + t` of the orbit, moved by `shift` blocks, and its marble is
//! `slopes[phase + t] * shift + bases[phase + t]`.

use super::class::Class;
use super::hop::{self, Hop};
use super::lanes::{Int, VECTOR, vector};
use super::plan::{LONGEST_LEAF, Level, Plan};
use super::slots::Layout;
use super::tape::READ;

/// An open class at the last depth, placed on the orbit.
#[derive(Clone, Copy)]
pub struct Leaf<Lane> {
    pub phase: usize,
    pub shift: Lane,
    pub len: usize,
    pub slot: usize,
}

/// Places open classes of the last depth on the orbit of `STEPS` steps.
#[inline(always)]
pub fn on_orbit<Lane: Int, const STEPS: u32>(
    plan: &Plan,
    classes: &[Class],
    layout: &Layout,
) -> Vec<Leaf<Lane>> {
    let Level { stride, len, long_before, .. } = *plan.leaf_level();
    // The stride is a power of `READ`, so its inverse modulo the block is that power of this.
    const READ_INVERSE: u64 = 34_824;
    const { assert!(READ * READ_INVERSE % hop::block(STEPS) == 1) };
    let remainder = |place: u64| place % const { hop::block(STEPS) };
    let blocks = |places: i64| places / const { hop::block(STEPS) as i64 };
    let inverse = (0..stride.ilog(READ)).fold(1, |inverse, _| remainder(inverse * READ_INVERSE));

    let leaf = |class: &Class| {
        let phase = remainder(class.place * inverse);
        Leaf {
            phase: phase as usize,
            shift: Lane::of(blocks(class.place as i64 - (stride * phase) as i64)),
            len: len as usize + usize::from(class.round < long_before),
            slot: layout.slot(class.seat),
        }
    };
    classes.iter().map(leaf).collect()
}

/// The orbit after `STEPS` steps. A third step takes a table 37 times as long.
pub struct Orbit<Lane, const STEPS: u32> {
    stride: u64,
    slopes: Vec<u16>,
    bases: Vec<Lane>,
}

impl<Lane: Int, const STEPS: u32> Orbit<Lane, STEPS> {
    const BLOCK: u64 = hop::block(STEPS);

    pub fn new(plan: &Plan) -> Self {
        let level = plan.leaf_level();
        let entries = (Self::BLOCK + level.len) as usize + VECTOR;
        let (mut slopes, mut bases) = (vec![0; entries], vec![Lane::zero(); entries]);
        let (stride, mut place) = (Lane::of(level.stride as i64), Lane::zero());
        for (slope, base) in slopes.iter_mut().zip(&mut bases).take(Self::BLOCK as usize) {
            let hop = Hop::new(place.place(), STEPS);
            (*slope, *base) = (hop.slope, Lane::of(hop.marble));
            place += stride;
        }
        // The orbit repeats from here, `stride` blocks further on. No leaf reaches a third lap.
        const { assert!(LONGEST_LEAF + VECTOR as u64 <= Self::BLOCK) };
        let (first_lap, repeats) = (Self::BLOCK as usize, entries - Self::BLOCK as usize);
        slopes.copy_within(..repeats, first_lap);
        bases.copy_within(..repeats, first_lap);
        for (base, &slope) in bases[first_lap..].iter_mut().zip(&slopes) {
            *base += Lane::of(slope.into()) * stride;
        }
        Self { stride: level.stride, slopes, bases }
    }

    /// The entries that leaves can reach.
    pub fn entry_count(&self) -> usize {
        self.slopes.len() - VECTOR
    }

    #[inline(always)]
    pub fn is_copy(&self, entry: usize) -> bool {
        self.slopes[entry] == 0
    }

    /// The place that `entry` is a copy of, at a shift of 0.
    #[inline(always)]
    pub fn source(&self, entry: usize) -> Lane {
        Lane::of(Hop::new(self.stride * entry as u64, STEPS).source)
    }

    /// Adds to its slot the marble of every member that is not a copy.
    #[inline(always)]
    pub fn add_marbles(&self, leaves: &[Leaf<Lane>], slots: &mut [Lane]) {
        // A window into this keeps the first lanes of a vector, and clears the rest.
        let masks: [Lane; 2 * VECTOR] = std::array::from_fn(|i| Lane::of(-i64::from(i < VECTOR)));
        for &Leaf { phase, shift, len, slot } in leaves {
            let marble = |slope: u16, base| Lane::of(slope.into()) * shift + base;
            let (whole, rest) = (len / VECTOR * VECTOR, len % VECTOR);
            let (slopes, last_slopes) = self.slopes[phase..].split_at(whole);
            let (bases, last_bases) = self.bases[phase..].split_at(whole);
            let (slots, last_slots) = slots[slot..].split_at_mut(whole);
            for ((slot, &slope), &base) in slots.iter_mut().zip(slopes).zip(bases) {
                *slot += marble(slope, base);
            }

            // The last few go as one masked vector: in a short leaf they are much of the work.
            let (slopes, bases, mask) =
                (vector(last_slopes), vector(last_bases), vector(&masks[VECTOR - rest..]));
            let mut sums = vector(last_slots);
            for lane in 0..VECTOR {
                sums[lane] += marble(slopes[lane], bases[lane]) & mask[lane];
            }
            last_slots[..VECTOR].copy_from_slice(&sums);
        }
    }
}
