//! Splits classes of rounds until each is closed or is a leaf.

use aoc_common::ring;

use super::class::{Class, OPEN_CHILDREN};
use super::ledger::Ledger;
use super::plan::Plan;
use super::rule::{self, Entry, PLAYED, WRITTEN};

/// Splits classes, and keeps the account of those that close on the way.
pub struct Splitter<'a> {
    plan: &'a Plan,
    /// One for each depth from 1 down.
    ledgers: Vec<Ledger<'a, i128>>,
}

impl<'a> Splitter<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, ledgers: (1..=plan.depth()).map(|depth| Ledger::new(plan, depth)).collect() }
    }

    /// Splits `classes`, which are at `depth`, and returns their children that are still open.
    pub fn split(&mut self, classes: &[Class], depth: usize, scores: &mut [i128]) -> Vec<Class> {
        let (gaps, seats) = (self.plan.depths[depth], self.plan.seats);
        // A child's members are 37 of its parent's gaps apart, and a round writes 37 places.
        let mut ledger = self.ledgers[depth].recorder((PLAYED * gaps.place_gap) as i64, scores);
        let mut open = Vec::with_capacity(classes.len() * OPEN_CHILDREN);
        for &class in classes {
            // Each of the class's first 37 members starts a class of its own.
            let mut child = class;
            for _ in 0..WRITTEN {
                match rule::entry(child.place) {
                    Entry::Marble(marble) => ledger(&child, marble),
                    Entry::CopyOf(place) => open.push(Class { place, ..child }),
                }
                child = Class {
                    round: child.round + gaps.round_gap,
                    seat: ring::forward(child.seat, gaps.seat_gap, seats),
                    place: child.place + gaps.place_gap,
                };
            }
        }
        open
    }

    /// Adds the marbles of all the closed classes to `scores`.
    pub fn deal(self, scores: &mut [i128]) {
        for ledger in self.ledgers {
            ledger.deal(scores);
        }
    }
}
