//! Section 6: scores the leaves from one table that they all share.
//!
//! Entry `e` is what some lookups find from place `e * spacing.places`. Any place is that of an
//! entry, less a whole number of periods. So a leaf's rounds are consecutive entries, all taken
//! back by the same number of periods.

pub mod copies;

use super::classes::{Class, Plan};
use super::lanes::{VECTOR, vector};
use super::lookups::{self, Found, READ, period};
use super::seats::Slots;
use copies::Copies;

/// A leaf's `n`th round is at the place of entry `entry + n` less `back` periods, and adds to slot
/// `slot + n`.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub entry: u16,
    pub back: i64,
    pub len: u16,
    pub slot: u32,
}

/// Finds each of `classes` in a table of so many `LOOKUPS`.
pub fn of<const LOOKUPS: u32>(classes: &[Class], plan: &Plan, slots: &Slots) -> Vec<Leaf> {
    let entries = Entries::<LOOKUPS>::after(plan.splits);
    Vec::from_iter(classes.iter().map(|class| {
        let (entry, back) = entries.first_and_back(class.place);
        let len = plan.leaves.len_from(class.round) as u16;
        Leaf { entry, back, len, slot: slots.first_of(class.seat as u32) }
    }))
}

/// Where places fall among the entries of a table of so many `LOOKUPS`.
pub struct Entries<const LOOKUPS: u32> {
    /// From the place of one entry to that of the next.
    step: u64,
    /// Among the remainders of a period, to multiply by this is to divide by `step`.
    per_step: u64,
}

impl<const LOOKUPS: u32> Entries<LOOKUPS> {
    const PERIOD: u64 = period(LOOKUPS);

    pub const fn after(splits: u32) -> Self {
        const SIXTEENTH: u64 = 34_824;
        const { assert!(READ * SIXTEENTH % Self::PERIOD == 1) };
        let (step, mut per_step, mut power) = (READ.pow(splits + 1), 1, 1);
        while power < step {
            (per_step, power) = (per_step * SIXTEENTH % Self::PERIOD, power * READ);
        }
        Self { step, per_step }
    }

    /// The `entry` and `back` of a leaf that starts at `place`.
    #[inline(always)]
    pub const fn first_and_back(&self, place: u64) -> (u16, i64) {
        let entry = place * self.per_step % Self::PERIOD;
        (entry as u16, ((self.step * entry) as i64 - place as i64) / Self::PERIOD as i64)
    }
}

/// Each entry's marble and gain. Both are 0 for an entry that is among the `copies`.
pub struct Table {
    /// 2, or 3 in a table that is 37 times as long.
    pub lookups: u32,
    marbles: Vec<i64>,
    gains: Vec<u16>,
    pub copies: Copies,
}

impl Table {
    /// A leaf starts within the first period of entries, and the table goes on to where it ends.
    pub fn new<const LOOKUPS: u32>(plan: &Plan) -> Self {
        let len = (period(LOOKUPS) + plan.leaves.len) as usize + VECTOR;
        let (mut marbles, mut gains) = (vec![0; len], vec![0; len]);
        let mut copies = Copies::new(len, Found::<LOOKUPS>::SOURCE_GAIN);
        for (entry, (marble, gain)) in marbles.iter_mut().zip(&mut gains).enumerate() {
            let found = lookups::look_up::<LOOKUPS>(plan.leaves.places * entry as u64);
            if found.is_copy() {
                copies.note(entry, Some(found.number));
            } else {
                copies.note(entry, None);
                (*marble, *gain) = (found.number, found.gain);
            }
        }
        Self { lookups: LOOKUPS, marbles, gains, copies }
    }

    /// ```text
    /// for leaf in leaves:
    ///     for n in 0..leaf.len:
    ///         sums[leaf.slot + n] += marbles[leaf.entry + n] - gains[leaf.entry + n] * leaf.back
    /// ```
    #[inline(always)]
    pub fn add(&self, leaves: &[Leaf], sums: &mut [i64]) {
        // A window into this keeps the first lanes of a vector, and clears the rest.
        let masks: [i64; 2 * VECTOR] = std::array::from_fn(|i| -i64::from(i < VECTOR));
        for &Leaf { entry, back, len, slot } in leaves {
            let taken_back = |marble, gain: u16| marble - i64::from(gain) * back;
            let (whole, rest) = (usize::from(len) / VECTOR * VECTOR, usize::from(len) % VECTOR);
            let (marbles, last_marbles) = self.marbles[entry.into()..].split_at(whole);
            let (gains, last_gains) = self.gains[entry.into()..].split_at(whole);
            let (sums, last_sums) = sums[slot as usize..].split_at_mut(whole);
            for ((sum, &marble), &gain) in sums.iter_mut().zip(marbles).zip(gains) {
                *sum += taken_back(marble, gain);
            }

            // The last few go as one masked vector: in a leaf of few rounds they are much of it.
            let (marbles, gains): ([_; VECTOR], [_; VECTOR]) =
                (vector(last_marbles), vector(last_gains));
            let (mask, mut sums): ([_; VECTOR], [_; VECTOR]) =
                (vector(&masks[VECTOR - rest..]), vector(last_sums));
            for lane in 0..VECTOR {
                sums[lane] += taken_back(marbles[lane], gains[lane]) & mask[lane];
            }
            last_sums[..VECTOR].copy_from_slice(&sums);
        }
    }
}
