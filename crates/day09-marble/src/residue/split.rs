//! Splits classes of rounds until each is closed or is a leaf.

use aoc_common::ring;

use super::class::{Class, OPEN_CHILDREN};
use super::lanes::Int;
use super::ledger::Ledger;
use super::plan::Plan;
use super::tape::{self, Entry, PLAYED, WRITTEN};

/// Splits classes, and keeps the account of those that close on the way.
pub struct Splitter<'a, Total> {
    plan: &'a Plan,
    /// One for each depth from 1 down.
    ledgers: Vec<Ledger<'a, Total>>,
}

impl<'a, Total: Int> Splitter<'a, Total> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, ledgers: (1..=plan.depth()).map(|depth| Ledger::new(plan, depth)).collect() }
    }

    /// Splits `classes`, which are at `depth`, and returns their children that are still open.
    pub fn split(&mut self, classes: &[Class], depth: usize, scores: &mut [Total]) -> Vec<Class> {
        let (level, seats) = (self.plan.levels[depth], self.plan.seats);
        // A child's members are 37 strides apart, and a round writes 37 places.
        let mut ledger = self.ledgers[depth].recorder((PLAYED * level.stride) as i64, scores);
        let mut open = Vec::with_capacity(classes.len() * OPEN_CHILDREN);
        for &class in classes {
            // Each of the class's first 37 members starts a class of its own.
            let mut child = class;
            for _ in 0..WRITTEN {
                match tape::entry(child.place) {
                    Entry::Marble(marble) => ledger(&child, marble),
                    Entry::CopyOf(place) => open.push(Class { place, ..child }),
                }
                child = Class {
                    round: child.round + level.period,
                    seat: ring::forward(child.seat, level.seat_step, seats),
                    place: child.place + level.stride,
                };
            }
        }
        open
    }

    /// Adds the marbles of all the closed classes to `scores`.
    pub fn deal(self, scores: &mut [Total]) {
        for ledger in self.ledgers {
            ledger.deal(scores);
        }
    }
}
