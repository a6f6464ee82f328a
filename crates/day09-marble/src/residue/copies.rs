//! Follows the members of leaves that are still copies, and adds their marbles.

use super::hop::Hop;
use super::lanes::{Int, VECTOR, vector};
use super::leaves::{Leaf, Orbit};
use super::tape::READ;

/// The entries of an orbit that are copies.
pub struct Copies<Lane> {
    entries: Vec<u32>,
    /// The places that they copy from, at a shift of 0.
    sources: Vec<Lane>,
    /// What a source gains with each block of shift.
    source_slope: Lane,
    /// How many of them come before each entry of the orbit.
    before: Vec<u16>,
}

impl<Lane: Int> Copies<Lane> {
    pub fn new<const STEPS: u32>(orbit: &Orbit<Lane, STEPS>) -> Self {
        let mut entries = vec![0; orbit.entry_count() + VECTOR];
        let mut before = vec![0; orbit.entry_count() + 1];
        let mut found = 0;
        for (entry, through) in before[1..].iter_mut().enumerate() {
            entries[found] = entry as u32;
            found += usize::from(orbit.is_copy(entry));
            *through = found as u16;
        }
        entries.truncate(found + VECTOR);
        let source = |&entry: &u32| orbit.source(entry as usize);
        let source_slope = Lane::of(READ.pow(STEPS) as i64);
        Self { sources: entries.iter().map(source).collect(), source_slope, entries, before }
    }

    /// Adds to its slot the marble of every copy among the members of `leaves`.
    #[inline(always)]
    pub fn follow(&self, leaves: &[Leaf<Lane>], slots: &mut [Lane]) {
        let mut queue = Queue { places: [Lane::zero(); CAPACITY], slots: [0; CAPACITY], len: 0 };
        for leaf in leaves {
            let [first, end] = [0, leaf.len].map(|t| usize::from(self.before[leaf.phase + t]));
            while queue.len + (end - first) + VECTOR > CAPACITY {
                queue.hop(slots);
            }
            // Copies join in whole vectors, and the next leaf overwrites the excess.
            let moved = self.source_slope * leaf.shift;
            let to_slot = leaf.slot as i32 - leaf.phase as i32;
            let (mut from, mut to) = (first, queue.len);
            loop {
                let mut places = vector(&self.sources[from..]);
                let mut slots = vector(&self.entries[from..]);
                for lane in 0..VECTOR {
                    places[lane] += moved;
                    slots[lane] = slots[lane].wrapping_add_signed(to_slot);
                }
                queue.places[to..][..VECTOR].copy_from_slice(&places);
                queue.slots[to..][..VECTOR].copy_from_slice(&slots);
                (from, to) = (from + VECTOR, to + VECTOR);
                if from >= end {
                    break;
                }
            }
            queue.len += end - first;
        }
        while queue.len > 0 {
            queue.hop(slots);
        }
    }
}

/// Few enough to stay in the first-level cache, and more than any one leaf has.
const CAPACITY: usize = 512;

/// Places whose marble is still owed to a slot.
///
/// Whether a hop ends in a marble is a matter of chance, so a branch on it would often be guessed
/// wrongly. Instead all of them hop once per pass, and those that go on close ranks.
struct Queue<Lane> {
    places: [Lane; CAPACITY],
    slots: [u32; CAPACITY],
    len: usize,
}

impl<Lane: Int> Queue<Lane> {
    #[inline(always)]
    fn hop(&mut self, slots: &mut [Lane]) {
        let mut waiting = 0;
        for index in 0..self.len.min(CAPACITY) {
            let (place, slot) = (self.places[index].place(), self.slots[index]);
            let hop = Hop::new(place, 2);
            slots[slot as usize] += Lane::of(hop.marble);
            self.places[waiting] = Lane::of(hop.source);
            self.slots[waiting] = slot;
            waiting += usize::from(hop.is_copy());
        }
        self.len = waiting;
    }
}
