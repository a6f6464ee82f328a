//! Lists the entries of the table that are copies, and follows a leaf's copies to their marbles.

use super::{Leaf, Table};
use crate::fast::classes::STAY_OPEN;
use crate::fast::lanes::{Int, VECTOR, vector};
use crate::fast::lookups::{self, Found, READ};

/// The entries of a [`Table`] whose lookups end at a copy, in order. A leaf reads consecutive
/// entries, so its copies are consecutive in this list.
///
/// In section 6, the leaf that starts at entry 238 first ends at a source at entries 259 and 260.
/// Those are at `before[238]` and the next index here, and 259 has the source 198,381.
pub struct Copies<Lane> {
    entries: Vec<u32>,
    sources: Vec<Lane>,
    /// What a source gains with each period.
    source_rise: Lane,
    /// For each entry of the table, how many copies are listed before it.
    before: Vec<u16>,
}

impl<Lane: Int> Copies<Lane> {
    /// `entry` is the function that made `table`.
    #[inline(always)]
    pub fn new(table: &Table<Lane>, entry: impl Fn(u32) -> Found<Lane>) -> Self {
        // The table is less than two periods long.
        let mut entries = vec![0; 2 * STAY_OPEN.pow(table.lookups) + VECTOR];
        // Every entry is written to the list, but only a copy moves the list's end past it.
        let (mut before, mut count) = (vec![0; table.rises.len()], 0);
        for (index, (before, &rise)) in (0..).zip(before.iter_mut().zip(&table.rises)) {
            (*before, entries[count]) = (count as u16, index);
            count += usize::from(rise == 0);
        }
        // The spare ones let the last leaf read a whole vector.
        entries.truncate(count + VECTOR);
        let mut sources = vec![Lane::zero(); entries.len()];
        for (source, &index) in sources.iter_mut().zip(&entries) {
            *source = entry(index).source;
        }
        Self { entries, sources, source_rise: Lane::of(READ.pow(table.lookups) as i64), before }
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
    pub fn add(&self, leaves: &[Leaf<Lane>], sums: &mut [Lane]) {
        let mut queue = Queue { places: [Lane::zero(); CAPACITY], slots: [0; CAPACITY], len: 0 };
        let (sources, entries) = (&self.sources[..], &self.entries[..self.sources.len()]);
        for leaf in leaves {
            let before = |entry: u16| usize::from(self.before[usize::from(entry)]);
            let first = before(leaf.entry);
            let count = before(leaf.entry + leaf.len) - first;
            while queue.len + count + VECTOR > CAPACITY {
                queue.look_up(sums);
            }
            // Copies join in whole vectors, and the next leaf overwrites the excess.
            let back = self.source_rise * leaf.back;
            let entry_to_slot = leaf.slot.wrapping_sub(leaf.entry.into());
            let mut done = 0;
            loop {
                let (from, to) = (first + done, queue.len + done);
                let (mut places, mut slots): ([_; VECTOR], [_; VECTOR]) =
                    (vector(&sources[from..]), vector(&entries[from..]));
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
            queue.look_up(sums);
        }
    }
}

/// Few enough to stay in the first-level cache, and more than any one leaf has.
const CAPACITY: usize = 512;

/// Places whose marble is still owed to a slot.
///
/// Whether lookups end at a marble is a matter of chance, so a branch on it would often be guessed
/// wrongly. Instead every place takes two lookups in each pass, and those that go on close ranks.
struct Queue<Lane> {
    places: [Lane; CAPACITY],
    slots: [u32; CAPACITY],
    len: usize,
}

impl<Lane: Int> Queue<Lane> {
    #[inline(always)]
    fn look_up(&mut self, sums: &mut [Lane]) {
        let mut waiting = 0;
        for index in 0..self.len.min(CAPACITY) {
            let (found, slot) =
                (lookups::look_up(self.places[index].place(), 2), self.slots[index]);
            sums[slot as usize] += Lane::of(found.marble);
            self.places[waiting] = Lane::of(found.source);
            self.slots[waiting] = slot;
            waiting += usize::from(found.is_copy());
        }
        self.len = waiting;
    }
}
