//! Finishes a seat, one slot at a time: finds the marbles of its rounds in the leaves.

use aoc_common::vector::VectorPath;

use crate::fast::classes::first::{self, OPEN_CLASSES, PADDED, STEP};
use crate::fast::leaves::Leaves;
use crate::fast::leaves::copies::Queue;
use crate::fast::lookups::{self, Found, READ, WRITTEN, period};

const PERIOD: u16 = period(2) as u16;
const SOURCE_GAIN: i16 = Found::<2>::SOURCE_GAIN as i16;

/// Round `n` of a leaf is looked up `3n - 20` periods early. A step is three periods less 11
/// places, so the places then fall by 11 a round, from 20 periods on. That keeps them above 0 and
/// within 15 bits, where lookups compile to vectors.
#[inline(always)]
const fn periods_early(n: i32) -> i32 {
    3 * n - 20
}

/// The round that each leaf has in one slot. The lists serve slot after slot.
///
/// Each step is a loop of its own, because the processor overlaps the turns of a short loop better.
pub struct Rounds {
    /// Which of the leaf's rounds it is. The numbers of a leaf that has none wrap, and are ignored.
    ns: [i16; PADDED],
    /// What the lookups so far have come to, [some periods](periods_early) early.
    numbers: [i16; PADDED],
    /// The rows that a period has shrunk to after the first lookup.
    rows: [i16; PADDED],
    /// With the early periods added back, two lookups end `first + rise * n` below the count.
    firsts: [i16; PADDED],
    rises: [i16; PADDED],
    /// Whether they end at a copy, and if so its source.
    is_copy: [u8; PADDED],
    sources: [u32; PADDED],
    /// A source is above its marble, so a ceiling holds while some still wait here.
    waiting: Queue<()>,
}

impl Rounds {
    pub const NEW: Self = Self {
        ns: [0; _],
        numbers: [0; _],
        rows: [0; _],
        firsts: [0; _],
        rises: [0; _],
        is_copy: [0; _],
        sources: [0; _],
        waiting: Queue::new(()),
    };

    /// How far the marbles that go to `slot` are below their counts, in all. The last of that comes
    /// only when the waiting sources are [followed](Self::follow_waiting).
    ///
    /// ```text
    /// for leaf in leaves:
    ///     n = slot - leaf.slot
    ///     if n is in 0..leaf.len:
    ///         place = leaf.place + 4096 * n
    ///         below += (place * 5 / 8 + 4) - the marble at place
    /// ```
    pub fn below_counts(&mut self, leaves: &Leaves, slot: u32, path: VectorPath) -> i64 {
        let below = path.run(
            #[inline(always)]
            || {
                self.find(leaves, slot).then(
                    #[inline(always)]
                    || {
                        self.first_lookup();
                        self.second_lookup(leaves)
                    },
                )
            },
        );
        let Some(below) = below else { return 0 };
        // The last few can wait for those of this slot, which saves passes that are nearly empty.
        i64::from(below) + self.follow_waiting(4) + self.follow_copies()
    }

    /// Whether any leaf has a round in `slot`.
    #[inline(always)]
    fn find(&mut self, leaves: &Leaves, slot: u32) -> bool {
        for leaf in 0..PADDED {
            let n = slot as i32 - leaves.slots[leaf] as i32;
            self.ns[leaf] = n.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        let rounds_left = |leaf: usize| leaves.lens[leaf].saturating_sub(self.ns[leaf] as u16);
        (0..PADDED).fold(0, |any, leaf| any | rounds_left(leaf)) != 0
    }

    /// Moves the rounds that are at a copy to its source. The second lookup finds the marbles.
    #[inline(always)]
    fn first_lookup(&mut self) {
        for leaf in 0..PADDED {
            let (first, n) = (OPEN_CLASSES.places[leaf], self.ns[leaf] as u16);
            let fall = n.wrapping_mul(3 * PERIOD - STEP);
            let place = (first + -periods_early(0) as u16 * PERIOD).wrapping_sub(fall) % (1 << 15);
            let found = lookups::one_lookup(place);
            self.numbers[leaf] = if found.is_copy() { found.number } else { place as i16 };
            self.rows[leaf] = if found.is_copy() { READ } else { WRITTEN } as i16;
        }
    }

    /// How far the marbles and sources that the rounds come to are below their counts.
    #[inline(always)]
    fn second_lookup(&mut self, leaves: &Leaves) -> i32 {
        for leaf in 0..PADDED {
            let found = lookups::one_lookup(self.numbers[leaf] as u16);
            let gain = self.rows[leaf] * found.gain as i16;
            let first = found.number + gain * periods_early(0) as i16;
            let rise = gain * (periods_early(1) - periods_early(0)) as i16;
            let counts = first::counts(OPEN_CLASSES.places[leaf]);
            let is_round = (self.ns[leaf] as u16) < leaves.lens[leaf];
            // An `if` in place of these masks would keep the loop from compiling to vectors.
            self.firsts[leaf] = (counts.first as i16 - first) & -i16::from(is_round);
            self.rises[leaf] = (counts.rise as i16 - rise) & -i16::from(is_round);
            self.numbers[leaf] = found.number;
            self.is_copy[leaf] = u8::from(is_round & (gain == SOURCE_GAIN));
        }
        let mut below = 0;
        for leaf in 0..PADDED {
            let n = i32::from(self.ns[leaf]);
            below += i32::from(self.firsts[leaf]) + i32::from(self.rises[leaf]) * n;
            let later = i32::from(SOURCE_GAIN) * periods_early(n);
            self.sources[leaf] = (i32::from(self.numbers[leaf]) + later) as u32;
        }
        below
    }

    /// Takes two more lookups from each source, and returns how far that lowers them.
    fn follow_copies(&mut self) -> i64 {
        let (mut below, mut end) = (0, self.waiting.len);
        // About one round in six is a copy, so going from bit to bit skips most of the leaves.
        for (first, flags) in (0..).step_by(64).zip(self.is_copy.as_chunks().0) {
            let mut copies = bits(flags);
            while copies != 0 {
                let leaf = first + copies.trailing_zeros() as usize;
                let source = u64::from(self.sources[leaf]);
                below += source as i64 - self.waiting.note(lookups::look_up(source), (), &mut end);
                copies &= copies - 1;
            }
        }
        self.waiting.len = end;
        below
    }

    /// Follows the waiting sources until only so many are `left`. Returns how far that lowers them.
    pub fn follow_waiting(&mut self, left: usize) -> i64 {
        let mut below = 0;
        while self.waiting.len > left {
            self.waiting.pass(|(), change| below -= change);
        }
        below
    }
}

/// A bit for each of 64 bytes that are 0 or 1.
#[inline(always)]
fn bits(flags: &[u8; 64]) -> u64 {
    // The product has the lowest bit of each byte in its top byte.
    let eight = |bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, &bytes| bits << 8 | eight(bytes))
}
