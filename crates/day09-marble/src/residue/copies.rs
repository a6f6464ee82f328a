//! Follows the members of leaves that are still copies, and adds their marbles.

use std::ops::Range;

use aoc_common::vector::VectorPath;

use super::class::OPEN_CHILDREN;
use super::hop::Hop;
use super::lanes::{Int, VECTOR, vector};
use super::leaves::Leaf;
use super::rule::READ;
use super::table::Table;

/// The rows of a [`Table`] whose hops end at a copy.
pub struct Copies<Lane> {
    rows: Vec<u32>,
    /// The places that they copy from, at a shift of 0.
    sources: Vec<Lane>,
    /// What a source gains with each block of shift.
    source_slope: Lane,
    /// How many of them are listed before each row of the table.
    before: Vec<u16>,
}

impl<Lane: Int> Copies<Lane> {
    /// Lists those among the rows 0, `spacing`, `2 * spacing` and so on, then those from row 1, and
    /// so on. The copies in any such run of rows are then consecutive.
    pub fn new(table: &Table<Lane>, spacing: usize) -> Self {
        let row_count = table.row_count();
        // The table is less than two blocks long. Fresh memory is much of a first call's time.
        let mut rows = vec![0; 2 * OPEN_CHILDREN.pow(table.lookups) + VECTOR];
        let mut before = vec![0; row_count + spacing];
        let mut found = 0;
        let (listed, is_copy) = (&mut before[..row_count], table.is_copy());
        let mut ends = Vec::with_capacity(spacing);
        for first in 0..spacing {
            let mut row = first;
            while row < row_count {
                (listed[row], rows[found]) = (found as u16, row as u32);
                found += usize::from(is_copy(row));
                row += spacing;
            }
            ends.push((row, found as u16));
        }
        ends.into_iter().for_each(|(row, found)| before[row] = found);
        rows.truncate(found + VECTOR);
        let sources = rows.iter().map(|&row| table.source(row as usize)).collect();
        Self { rows, sources, source_slope: Lane::of(READ.pow(table.lookups) as i64), before }
    }

    /// Each copy's row and source.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, Lane)> {
        let rows = &self.rows[..self.rows.len() - VECTOR];
        rows.iter().zip(&self.sources).map(|(&row, &source)| (row as usize, source))
    }

    /// What a leaf's shift adds to the source of each of its copies.
    #[inline(always)]
    pub fn moved(&self, leaf: &Leaf<Lane>) -> Lane {
        self.source_slope * leaf.shift
    }

    /// Writes the sources of the copies in a run of a leaf's members at this list's spacing, and
    /// counts them. They go in whole vectors, so `places` needs room for one more.
    #[inline(always)]
    pub fn write_sources(
        &self,
        leaf: &Leaf<Lane>,
        members: Range<u16>,
        places: &mut [Lane],
    ) -> usize {
        let before = |member| usize::from(self.before[usize::from(leaf.row + member)]);
        let (first, count) = (before(members.start), before(members.end) - before(members.start));
        let (moved, mut done) = (self.moved(leaf), 0);
        loop {
            let mut sources = vector(&self.sources[first + done..]);
            sources.iter_mut().for_each(|source| *source += moved);
            places[done..done + VECTOR].copy_from_slice(&sources);
            done += VECTOR;
            if done >= count {
                return count;
            }
        }
    }

    /// Adds the marble of every member of `leaves` to its slot. This has to be the list of
    /// `table`'s copies at a spacing of 1, and the table has to count nothing for them.
    pub fn add_leaves(
        &self,
        table: &Table<Lane>,
        leaves: &[Leaf<Lane>],
        slots: &mut [Lane],
        path: VectorPath,
    ) {
        path.run(
            #[inline(always)]
            || table.add(leaves, slots),
        );
        path.run(
            #[inline(always)]
            || self.follow(leaves, slots),
        );
    }

    #[inline(always)]
    fn follow(&self, leaves: &[Leaf<Lane>], slots: &mut [Lane]) {
        let mut queue = Queue { places: [Lane::zero(); CAPACITY], slots: [0; CAPACITY], len: 0 };
        let (sources, before) = (&self.sources[..], &self.before[..]);
        let rows = &self.rows[..sources.len()];
        for leaf in leaves {
            let row = usize::from(leaf.row);
            let [first, end] = [before[row], before[row + usize::from(leaf.len)]];
            let (first, count) = (usize::from(first), usize::from(end - first));
            while queue.len + count + VECTOR > CAPACITY {
                queue.hop(slots);
            }
            // Copies join in whole vectors, and the next leaf overwrites the excess.
            let (moved, to_slot) = (self.moved(leaf), leaf.slot as i32 - i32::from(leaf.row));
            let mut done = 0;
            loop {
                let (from, to) = (first + done, queue.len + done);
                let (mut places, mut slots) = (vector(&sources[from..]), vector(&rows[from..]));
                for lane in 0..VECTOR {
                    places[lane] += moved;
                    slots[lane] = slots[lane].wrapping_add_signed(to_slot);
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
