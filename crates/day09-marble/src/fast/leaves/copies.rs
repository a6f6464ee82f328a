//! Lists the entries of the table that are copies, and follows sources to their marbles.

use super::{Leaves, Start};
use crate::fast::lanes::{VECTOR, vector};
use crate::fast::lookups;

/// The entries of a table whose lookups end at a copy, in order. A leaf reads consecutive
/// entries, so its copies are consecutive in this list.
///
/// In section 6, the leaf that starts at entry 238 first ends at a source at entries 259 and 260.
/// Those are at `before[238]` and the next index here, and 259 has the source 198,381.
pub struct Copies {
    /// A spare vector at the end of these two lets the last leaf read a whole one.
    pub entries: Vec<u32>,
    pub sources: Vec<i64>,
    /// What a source gains with each period of the table.
    pub gain: i64,
    /// For each entry of the table, how many copies are listed before it.
    pub before: Vec<u16>,
}

impl Copies {
    /// Replaces the sources that the table has added to `sums` by their marbles.
    ///
    /// ```text
    /// for leaf in leaves:
    ///     for n in 0..leaf.len:
    ///         if entry leaf.entry + n is a copy:
    ///             sums[leaf.slot + n] += the marble that its source leads to - that source
    /// ```
    #[inline(always)]
    pub fn add(&self, leaves: &Leaves, starts: &[Start], sums: &mut [i64]) {
        let mut queue = Queue::new(0);
        let mut add = |slot: u32, change| sums[slot as usize] += change;
        let (sources, entries) = (&self.sources[..], &self.entries[..self.sources.len()]);
        for ((&len, &slot), &Start { entry, back }) in
            leaves.lens.iter().zip(&leaves.slots).zip(starts)
        {
            let before = |entry: u16| usize::from(self.before[usize::from(entry)]);
            let (first, count) = (before(entry), before(entry + len) - before(entry));
            while queue.len + count + VECTOR > CAPACITY {
                queue.pass(&mut add);
            }
            // Copies join in whole vectors, and the next leaf overwrites the excess.
            let (back, entry_to_slot) = (self.gain * back, slot.wrapping_sub(entry.into()));
            let mut done = 0;
            loop {
                let (from, to) = (first + done, queue.len + done);
                let (mut places, mut slots) = (vector(&sources[from..]), vector(&entries[from..]));
                for lane in 0..VECTOR {
                    places[lane] -= back;
                    slots[lane] = slots[lane].wrapping_add(entry_to_slot);
                }
                queue.places[to..][..VECTOR].copy_from_slice(&places);
                queue.slots[to..][..VECTOR].copy_from_slice(&slots);
                done += VECTOR;
                if done >= count {
                    break;
                }
            }
            queue.len += count;
        }
        while queue.len > 0 {
            queue.pass(&mut add);
        }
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

    /// Takes two lookups from a source, and returns how much that changes it by. If they end at
    /// another source, that joins the queue at `len`, which a loop can thus keep in a register.
    #[inline(always)]
    pub fn follow(&mut self, source: i64, slot: Slot, len: &mut usize) -> i64 {
        let found = lookups::look_up::<2>(source as u64);
        // A marble is written too, but the end does not move past it.
        (self.places[*len], self.slots[*len]) = (found.number, slot);
        *len += usize::from(found.is_copy());
        found.number - source
    }

    /// Follows every source that is waiting, and tells `add` of each change.
    #[inline(always)]
    pub fn pass(&mut self, mut add: impl FnMut(Slot, i64)) {
        let mut len = 0;
        for index in 0..self.len.min(CAPACITY) {
            let slot = self.slots[index];
            add(slot, self.follow(self.places[index], slot, &mut len));
        }
        self.len = len;
    }
}
