//! Section 6: scores the leaves from one table that they all share.
//!
//! Entry `e` is what some lookups find from place `e * spacing.places`. Any place is that of an
//! entry, less a whole number of periods. So a leaf's rounds are consecutive entries, all taken
//! back by the same number of periods.

pub mod copies;

use super::classes::split::{self, FIRST_OPEN, OPEN_ROUNDS};
use super::classes::{Class, LONGEST_LEAF, Plan, Spacing};
use super::lanes::{Int, LANES, VECTOR, vector};
use super::lookups::{self, Found, READ, period};
use super::seats::Slots;

/// A leaf's `n`th round is at the place of entry `entry + n` less `back` periods, and adds to slot
/// `slot + n`.
#[derive(Clone, Copy)]
pub struct Leaf<Lane> {
    pub entry: u16,
    pub back: Lane,
    pub len: u16,
    pub slot: u32,
}

/// Finds each of `classes` in a table of so many `LOOKUPS`.
pub fn of<Lane: Int, const LOOKUPS: u32>(
    classes: &[Class],
    plan: &Plan,
    slot_by_seat: &[u32],
) -> Vec<Leaf<Lane>> {
    let Spacing { places, len, extra_before, .. } = plan.leaves;
    let remainder = |place: u64| place % const { period(LOOKUPS) };
    let periods = |places: i64| places / const { period(LOOKUPS) as i64 };
    // Among remainders, to multiply by this is to divide by 16, of which `places` is a power.
    const SIXTEENTH: u64 = 34_824;
    const { assert!(READ * SIXTEENTH % period(LOOKUPS) == 1) };
    let per_place = (0..=plan.splits).fold(1, |product, _| remainder(product * SIXTEENTH));

    Vec::from_iter(classes.iter().map(|class| {
        let entry = remainder(class.place * per_place);
        Leaf {
            entry: entry as u16,
            back: Lane::of(periods((places * entry) as i64 - class.place as i64)),
            len: len as u16 + u16::from(class.round < extra_before),
            slot: slot_by_seat[class.seat],
        }
    }))
}

/// The leaves of a game of two splits, with a list for each field so that they load as vectors.
pub struct FirstLeaves {
    pub places: [u16; Self::PADDED],
    pub lens: [u16; Self::PADDED],
    pub slots: [u32; Self::PADDED],
}

impl FirstLeaves {
    /// Leaves of no rounds make up whole vectors.
    pub const PADDED: usize = FIRST_OPEN.next_multiple_of(LANES);

    #[inline(always)]
    pub fn new(plan: &Plan, slots: &Slots) -> Self {
        let (len, extra_before) = (plan.leaves.len as u16, plan.leaves.extra_before as u16);
        let slot_of = slots.of_early_round();
        let mut leaves = Self { places: OPEN_ROUNDS, lens: OPEN_ROUNDS, slots: [0; _] };
        leaves.places.iter_mut().for_each(|round| *round = split::first_place(*round));
        leaves.lens.iter_mut().for_each(|round| *round = len + u16::from(*round < extra_before));
        leaves.lens[FIRST_OPEN..].fill(0);
        for (slot, &round) in leaves.slots.iter_mut().zip(&OPEN_ROUNDS) {
            *slot = slot_of(round.into());
        }
        leaves
    }
}

/// The `entry` and `back` of a leaf that starts at `place`, after two splits.
#[inline(always)]
pub fn first_entry_and_back(place: u16) -> (u16, i32) {
    const PERIOD: u32 = period(2) as u32;
    const { assert!(4096 * 1120 % PERIOD == 1) };
    let entry = u32::from(place) * 1120 % PERIOD;
    // A leaf may be up to three periods after its entry, so adding three keeps this above 0.
    (entry as u16, ((4096 * entry + 3 * PERIOD - u32::from(place)) / PERIOD) as i32 - 3)
}

/// Two lookups from place `first + 4096 * n`, taken [some periods](periods_along) earlier. That
/// keeps them within 16 bits, so that they compile to vectors.
#[inline(always)]
pub fn two_lookups_along(first: u16, n: u16) -> Found<i16> {
    // 4,096 places are three periods less 11 places. Starting 20 periods on, places that fall by
    // 11 stay within 15 bits, and above 0 for longer than any table is.
    const START: u16 = 20 * period(2) as u16;
    const { assert!(period(2) + LONGEST_LEAF + 4 * LANES as u64 <= START as u64 / 11) };
    lookups::two_lookups(first + START - 11 * n)
}

/// How many periods early [`two_lookups_along`] looks.
#[inline(always)]
pub const fn periods_along(n: i16) -> i16 {
    3 * n - 20
}

/// Entry `entry` of the table for two splits.
#[inline(always)]
pub fn entry_after_two_splits(entry: u32) -> Found<i32> {
    two_lookups_along(0, entry as u16).later(periods_along(entry as i16).into(), 2)
}

/// Each entry's marble and rise. Both are 0 for a copy, whose source is in [`copies::Copies`].
pub struct Table<Lane> {
    /// 2, or 3 in a table that is 37 times as long.
    pub lookups: u32,
    marbles: Vec<Lane>,
    rises: Vec<u16>,
}

impl<Lane: Int> Table<Lane> {
    /// A leaf starts within the first period of entries, and the table goes on to where it ends.
    #[inline(always)]
    pub fn new(plan: &Plan, lookups: u32, entry: impl Fn(u32) -> Found<Lane>) -> Self {
        let len = (period(lookups) + plan.leaves.len) as usize + VECTOR;
        let len = len.next_multiple_of(LANES);
        let (mut marbles, mut rises) = (vec![Lane::zero(); len], vec![0; len]);
        for (index, (marble, rise)) in (0..).zip(marbles.iter_mut().zip(&mut rises)) {
            Found { marble: *marble, rise: *rise, .. } = entry(index);
        }
        Self { lookups, marbles, rises }
    }

    /// ```text
    /// for leaf in leaves:
    ///     for n in 0..leaf.len:
    ///         sums[leaf.slot + n] += marbles[leaf.entry + n] - rises[leaf.entry + n] * leaf.back
    /// ```
    #[inline(always)]
    pub fn add(&self, leaves: &[Leaf<Lane>], sums: &mut [Lane]) {
        // A window into this keeps the first lanes of a vector, and clears the rest.
        let masks: [Lane; 2 * VECTOR] = std::array::from_fn(|i| Lane::of(-i64::from(i < VECTOR)));
        for &Leaf { entry, back, len, slot } in leaves {
            let taken_back = |marble, rise: u16| marble - Lane::of(rise.into()) * back;
            let (whole, rest) = (usize::from(len) / VECTOR * VECTOR, usize::from(len) % VECTOR);
            let (marbles, last_marbles) = self.marbles[entry.into()..].split_at(whole);
            let (rises, last_rises) = self.rises[entry.into()..].split_at(whole);
            let (sums, last_sums) = sums[slot as usize..].split_at_mut(whole);
            for ((sum, &marble), &rise) in sums.iter_mut().zip(marbles).zip(rises) {
                *sum += taken_back(marble, rise);
            }

            // The last few go as one masked vector: in a leaf of few rounds they are much of it.
            let (marbles, rises): ([_; VECTOR], [_; VECTOR]) =
                (vector(last_marbles), vector(last_rises));
            let (mask, mut sums): ([_; VECTOR], [_; VECTOR]) =
                (vector(&masks[VECTOR - rest..]), vector(last_sums));
            for lane in 0..VECTOR {
                sums[lane] += taken_back(marbles[lane], rises[lane]) & mask[lane];
            }
            last_sums[..VECTOR].copy_from_slice(&sums);
        }
    }
}
