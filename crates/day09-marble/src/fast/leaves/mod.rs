//! Section 6: scores the leaves from one table that they all share.
//!
//! Entry `e` is what some lookups find from place `e * spacing.places`. Any place is that of an
//! entry, less a whole number of periods. So a leaf's rounds are consecutive entries, all taken
//! back by the same number of periods.

pub mod copies;

use super::classes::first::PADDED;
use super::classes::{Plan, STAY_OPEN};
use super::lanes::{VECTOR, vector};
use super::lookups::{self, Found, READ, period};
use super::seats::Slots;
use copies::Copies;

/// A batch of leaves, with a list for each field so that they load as vectors. Leaves of no rounds
/// fill the lists.
pub struct Leaves {
    pub lens: [u16; PADDED],
    /// A leaf's round `n` adds to slot `slot + n`.
    pub slots: [u32; PADDED],
}

impl Leaves {
    pub const NONE: Self = Self { lens: [0; _], slots: [0; _] };

    /// Makes a leaf of each class, given its first round and that round's seat.
    #[inline(always)]
    pub fn fill(&mut self, classes: impl Iterator<Item = (u64, u32)>, plan: &Plan, slots: &Slots) {
        for ((len, slot), (round, seat)) in self.lens.iter_mut().zip(&mut self.slots).zip(classes) {
            (*len, *slot) = (plan.leaves.len_from(round) as u16, slots.first_of(seat));
        }
    }
}

/// Where a leaf is in the table: its round `n` is `back` periods before entry `entry + n`.
#[derive(Clone, Copy)]
pub struct Start {
    pub entry: u16,
    pub back: i64,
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

    #[inline(always)]
    pub const fn start_at(&self, place: u64) -> Start {
        let entry = place * self.per_step % Self::PERIOD;
        let back = ((self.step * entry) as i64 - place as i64) / Self::PERIOD as i64;
        Start { entry: entry as u16, back }
    }
}

/// Each entry's marble and gain. An entry that ends at a source is left out: it has zeros here, and
/// its source and gain are among the `copies`.
pub struct Table {
    /// 2, or 3 in a table that is 37 times as long.
    lookups: u32,
    marbles: Vec<i64>,
    gains: Vec<u16>,
    pub copies: Copies,
}

impl Table {
    /// A leaf starts within the first period of entries, and the table goes on to where it ends.
    pub fn new<const LOOKUPS: u32>(plan: &Plan) -> Self {
        let len = (period(LOOKUPS) + plan.leaves.len) as usize + VECTOR;
        let (mut marbles, mut gains, mut before) = (vec![0; len], vec![0; len], vec![0; len]);
        // The table is less than two periods long.
        let mut entries = vec![0; 2 * STAY_OPEN.pow(LOOKUPS) + VECTOR];
        let (mut copies, step) = (0, plan.leaves.places);
        for (entry, ((marble, gain), before)) in
            marbles.iter_mut().zip(&mut gains).zip(&mut before).enumerate()
        {
            let found = lookups::look_up::<LOOKUPS>(step * entry as u64);
            (*marble, *gain, *before) = (found.number, found.gain, copies as u16);
            // Every entry is written to the list, but only a copy moves the list's end past it.
            entries[copies] = entry as u32;
            copies += usize::from(found.is_copy());
        }
        entries.truncate(copies + VECTOR);
        let gain = Found::<LOOKUPS>::SOURCE_GAIN;
        let copies = Copies::take(entries, before, gain, &mut marbles, &mut gains);
        Self { lookups: LOOKUPS, marbles, gains, copies }
    }

    /// Finds the leaves that start at `places`.
    pub fn starts(&self, places: impl Iterator<Item = u64>, plan: &Plan) -> Vec<Start> {
        let (two, three) = (Entries::<2>::after(plan.splits), Entries::<3>::after(plan.splits));
        match self.lookups {
            2 => places.map(|place| two.start_at(place)).collect(),
            _ => places.map(|place| three.start_at(place)).collect(),
        }
    }

    /// ```text
    /// for leaf in leaves:
    ///     for n in 0..leaf.len:
    ///         sums[leaf.slot + n] += marbles[leaf.entry + n] - gains[leaf.entry + n] * leaf.back
    /// ```
    #[inline(always)]
    pub fn add(&self, leaves: &Leaves, starts: &[Start], sums: &mut [i64]) {
        // A window into this keeps the first lanes of a vector, and clears the rest.
        let masks: [i64; 2 * VECTOR] = std::array::from_fn(|i| -i64::from(i < VECTOR));
        for ((&len, &slot), &Start { entry, back }) in
            leaves.lens.iter().zip(&leaves.slots).zip(starts)
        {
            let taken_back = |marble, gain: u16| marble - i64::from(gain) * back;
            let (whole, rest) = (usize::from(len) / VECTOR * VECTOR, usize::from(len) % VECTOR);
            let (marbles, last_marbles) = self.marbles[entry.into()..].split_at(whole);
            let (gains, last_gains) = self.gains[entry.into()..].split_at(whole);
            let (sums, last_sums) = sums[slot as usize..].split_at_mut(whole);
            for ((sum, &marble), &gain) in sums.iter_mut().zip(marbles).zip(gains) {
                *sum += taken_back(marble, gain);
            }

            // The last few go as one masked vector: in a leaf of few rounds they are much of it.
            let (marbles, gains) = (vector(last_marbles), vector(last_gains));
            let (mask, mut sums) = (vector(&masks[VECTOR - rest..]), vector(last_sums));
            for lane in 0..VECTOR {
                sums[lane] += taken_back(marbles[lane], gains[lane]) & mask[lane];
            }
            last_sums[..VECTOR].copy_from_slice(&sums);
        }
    }
}
