//! Lists the entries of the table that are copies, and follows a leaf's copies to their marbles.

use std::mem;

use super::{Leaves, Start};
use crate::fast::lookups::{self, Found, TWO_LOOKUPS, period};

const PERIOD: i64 = period(2) as i64;

/// The entries of a table whose lookups end at a copy, in order. A leaf reads consecutive
/// entries, so its copies are consecutive in this list.
///
/// In section 6, the leaf that starts at entry 238 first ends at a source at entries 259 and 260.
/// Those are at `before[238]` and the next index here, and 259 has the source 198,381.
pub struct Copies {
    pub sources: Vec<Source>,
    /// What a source gains with each period of the table.
    pub gain: i64,
    /// For each entry of the table, how many copies are listed before it.
    pub before: Vec<u16>,
}

/// The source of `entry`. It is divided by the period of two lookups once, for all leaves.
pub struct Source {
    entry: u16,
    periods: i64,
    rest: u16,
}

impl Source {
    pub fn new(entry: u16, place: i64) -> Self {
        Self { entry, periods: place / PERIOD, rest: (place % PERIOD) as u16 }
    }
}

impl Copies {
    /// Adds what the table has left out.
    ///
    /// ```text
    /// for leaf in leaves:
    ///     for n in 0..leaf.len:
    ///         if entry leaf.entry + n is a copy:
    ///             sums[leaf.slot + n] += the marble that its source leads to
    /// ```
    pub fn add(&self, leaves: &Leaves, starts: &[Start], sums: &mut [i64]) {
        let mut queue = Queue::new(0);
        for ((&len, &slot), &Start { entry, back }) in
            leaves.lens.iter().zip(&leaves.slots).zip(starts)
        {
            let before = |entry: u16| usize::from(self.before[usize::from(entry)]);
            let sources = &self.sources[before(entry)..before(entry + len)];
            if sources.is_empty() {
                continue;
            }
            while queue.len + sources.len() >= CAPACITY {
                queue.pass(|slot, change| sums[slot as usize] += change);
            }
            let shift = -self.gain * back;
            queue.take_sources(sources, shift, slot.wrapping_sub(entry.into()), sums);
        }
        while queue.len > 0 {
            queue.pass(|slot, change| sums[slot as usize] += change);
        }
    }
}

/// More than the copies of any one leaf or slot, with room for a few that still wait.
const CAPACITY: usize = 256;

/// Sources that a slot has counted as if they were marbles. If there is one slot, `Slot` is `()`.
///
/// Whether lookups end at a marble is a matter of chance, so a branch on it would often be guessed
/// wrongly. Instead every place takes two lookups in each pass, and those that go on close ranks.
pub struct Queue<Slot> {
    places: [i64; CAPACITY],
    slots: [Slot; CAPACITY],
    pub len: usize,
}

impl Queue<u32> {
    /// Adds what two lookups find, `shift` places after each of `sources`, to the slot that is
    /// `to_slot` after its entry. Inlined, this loop would run out of registers.
    #[inline(never)]
    fn take_sources(&mut self, sources: &[Source], shift: i64, to_slot: u32, sums: &mut [i64]) {
        let (periods, rest) = (shift.div_euclid(PERIOD), shift.rem_euclid(PERIOD) as usize);
        let shifted = &TWO_LOOKUPS[rest..][..PERIOD as usize];
        for source in sources {
            let found = shifted[usize::from(source.rest)].later(source.periods + periods);
            let slot = to_slot.wrapping_add(source.entry.into());
            sums[slot as usize] += found.number;
            self.push_if_copy(found, slot);
        }
    }
}

impl<Slot: Copy> Queue<Slot> {
    pub const fn new(slot: Slot) -> Self {
        Self { places: [0; _], slots: [slot; _], len: 0 }
    }

    /// There has to be room, even for a marble: it is written too, but the end does not move.
    #[inline(always)]
    fn push_if_copy(&mut self, found: Found<2>, slot: Slot) {
        debug_assert!(self.len < CAPACITY);
        (self.places[self.len % CAPACITY], self.slots[self.len % CAPACITY]) = (found.number, slot);
        self.len += usize::from(found.is_copy());
    }

    /// Takes two lookups from a source, and returns how much that changes it by.
    #[inline(always)]
    pub fn follow(&mut self, source: i64, slot: Slot) -> i64 {
        let found = lookups::look_up(source as u64);
        self.push_if_copy(found, slot);
        found.number - source
    }

    /// Follows every source that is waiting, and tells `add` of each change.
    #[inline(always)]
    pub fn pass(&mut self, mut add: impl FnMut(Slot, i64)) {
        for index in 0..mem::take(&mut self.len).min(CAPACITY) {
            let slot = self.slots[index];
            add(slot, self.follow(self.places[index], slot));
        }
    }
}
