//! Lists the entries of the table that are copies, and follows sources to their marbles.

use super::{Leaves, Start};
use crate::fast::lanes::{VECTOR, vector};
use crate::fast::lookups::{self, Found, TWO_LOOKUPS, period};

const PERIOD: i64 = period(2) as i64;

/// The entries of a table whose lookups end at a copy, in order. A leaf reads consecutive
/// entries, so its copies are consecutive in this list.
///
/// In section 6, the leaf that starts at entry 238 first ends at a source at entries 259 and 260.
/// Those are at `before[238]` and the next index here, and 259 has the source 198,381.
pub struct Copies {
    /// A spare vector at the end lets the last leaf read a whole one.
    entries: Vec<u32>,
    /// Their sources, as whole periods of two lookups and the rest. Dividing here serves all leaves.
    periods: Vec<i64>,
    rests: Vec<u16>,
    /// What a source gains with each period of the table.
    gain: i64,
    /// For each entry of the table, how many copies are listed before it.
    before: Vec<u16>,
}

impl Copies {
    /// Takes the sources of `entries`, which have this `gain`, out of the table's two lists.
    pub fn take(
        entries: Vec<u32>,
        before: Vec<u16>,
        gain: u16,
        numbers: &mut [i64],
        gains: &mut [u16],
    ) -> Self {
        let divided = |&entry: &u32| {
            let source = numbers[entry as usize] as u64;
            ((source / period(2)) as i64, (source % period(2)) as u16)
        };
        let (periods, rests) = entries.iter().map(divided).unzip();
        for &entry in &entries[..entries.len() - VECTOR] {
            (numbers[entry as usize], gains[entry as usize]) = (0, 0);
        }
        Self { entries, periods, rests, gain: gain.into(), before }
    }

    /// Adds what the table has left out.
    ///
    /// ```text
    /// for leaf in leaves:
    ///     for n in 0..leaf.len:
    ///         if entry leaf.entry + n is a copy:
    ///             sums[leaf.slot + n] += the marble that its source leads to
    /// ```
    #[inline(always)]
    pub fn add(&self, leaves: &Leaves, starts: &[Start], sums: &mut [i64]) {
        let mut batch = Batch { periods: [0; _], rests: [0; _], slots: [0; _], len: 0 };
        let (mut queue, listed) = (Queue::new(0), self.entries.len());
        let (periods, rests) = (&self.periods[..listed], &self.rests[..listed]);
        for ((&len, &slot), &Start { entry, back }) in
            leaves.lens.iter().zip(&leaves.slots).zip(starts)
        {
            let before = |entry: u16| usize::from(self.before[usize::from(entry)]);
            let (first, count) = (before(entry), before(entry + len) - before(entry));
            // Most short leaves have none. For the others, this test would often be guessed wrongly.
            if (usize::from(len) < VECTOR) & (count == 0) {
                continue;
            }
            if batch.len + count + VECTOR > CAPACITY {
                batch.look_up(&mut queue, sums);
            }
            let (shift, entry_to_slot) = (-self.gain * back, slot.wrapping_sub(entry.into()));
            let (by_periods, by_rest) = (shift.div_euclid(PERIOD), shift.rem_euclid(PERIOD) as u16);
            // Copies join in whole vectors, and the next leaf overwrites the excess.
            let mut done = 0;
            loop {
                let (from, to) = (first + done, batch.len + done);
                copy(&periods[from..], &mut batch.periods[to..], |periods| periods + by_periods);
                copy(&rests[from..], &mut batch.rests[to..], |rest| rest + by_rest);
                copy(&self.entries[from..], &mut batch.slots[to..], |entry| {
                    entry.wrapping_add(entry_to_slot)
                });
                done += VECTOR;
                if done >= count {
                    break;
                }
            }
            batch.len += count;
        }
        batch.look_up(&mut queue, sums);
        while queue.len > 0 {
            queue.pass(|slot, change| sums[slot as usize] += change);
        }
    }
}

/// Copies one vector, and changes each lane.
#[inline(always)]
fn copy<T: Copy>(from: &[T], to: &mut [T], change: impl Fn(T) -> T) {
    let mut lanes = vector(from);
    lanes.iter_mut().for_each(|lane| *lane = change(*lane));
    to[..VECTOR].copy_from_slice(&lanes);
}

/// The sources of several leaves. A loop for each leaf would often have its end guessed wrongly.
struct Batch {
    periods: [i64; CAPACITY],
    rests: [u16; CAPACITY],
    slots: [u32; CAPACITY],
    len: usize,
}

impl Batch {
    /// Adds what two lookups find from each source to its slot, and empties the batch.
    #[inline(never)]
    fn look_up(&mut self, queue: &mut Queue<u32>, sums: &mut [i64]) {
        while queue.len + self.len > CAPACITY {
            queue.pass(|slot, change| sums[slot as usize] += change);
        }
        let mut end = queue.len;
        for index in 0..self.len.min(CAPACITY) {
            let found = TWO_LOOKUPS[usize::from(self.rests[index])].later(self.periods[index]);
            sums[self.slots[index] as usize] += queue.note(found, self.slots[index], &mut end);
        }
        (self.len, queue.len) = (0, end);
    }
}

/// More than the copies of any one leaf or slot, which are at most 225, and a few besides.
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

impl<Slot: Copy> Queue<Slot> {
    pub const fn new(slot: Slot) -> Self {
        Self { places: [0; _], slots: [slot; _], len: 0 }
    }

    /// Returns the number that was `found`. A source joins the queue at `end`, which a loop can thus
    /// keep in a register. A marble is written too, but the end does not move past it.
    #[inline(always)]
    pub fn note(&mut self, found: Found<2>, slot: Slot, end: &mut usize) -> i64 {
        debug_assert!(*end < CAPACITY);
        (self.places[*end % CAPACITY], self.slots[*end % CAPACITY]) = (found.number, slot);
        *end += usize::from(found.is_copy());
        found.number
    }

    /// Takes two lookups from every source, and tells `add` how much each changes by.
    #[inline(always)]
    pub fn pass(&mut self, mut add: impl FnMut(Slot, i64)) {
        let mut end = 0;
        for index in 0..self.len.min(CAPACITY) {
            let (source, slot) = (self.places[index], self.slots[index]);
            add(slot, self.note(lookups::look_up(source as u64), slot, &mut end) - source);
        }
        self.len = end;
    }
}
