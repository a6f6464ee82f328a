//! The splits after the first two.

use aoc_common::ring;

use super::series::Series;
use super::{Class, Plan, STAY_OPEN};
use crate::fast::lookups::{self, PLAYED, WRITTEN};

/// Splits open `classes` that have been split `splits` times. It tells `closed` of each class that
/// closes, with its removed marbles, and returns those that stay open.
#[inline]
pub fn again(
    plan: &Plan,
    classes: &[Class],
    splits: u32,
    mut closed: impl FnMut(&Class, Series<i64>),
) -> Vec<Class> {
    let spacing = plan.spacing_after(splits);
    // Every 37th place of a class is `spacing.places` rows further down.
    let rise = (PLAYED * spacing.places) as i64;
    let mut open = Vec::with_capacity(classes.len() * STAY_OPEN);
    for &class in classes {
        // Each of the class's first 37 rounds starts a class of its own.
        let mut class = class;
        for _ in 0..WRITTEN {
            match lookups::look_up::<1>(class.place) {
                copy if copy.is_copy() => open.push(Class { place: copy.number as u64, ..class }),
                found => closed(&class, Series { first: found.number, rise }),
            }
            class = Class {
                round: class.round + spacing.rounds,
                seat: ring::forward(class.seat, spacing.seats, plan.seats),
                place: class.place + spacing.places,
            };
        }
    }
    open
}
