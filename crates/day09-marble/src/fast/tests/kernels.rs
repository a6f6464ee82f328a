//! Each tuned kernel against the plain loop that opens it, on every vector path.

use aoc_common::vector::VectorPath;

use super::plain::{self, End};
use super::{LONGEST_OF_TWO_SPLITS, random_games};
use crate::Game;
use crate::fast::classes::split::{self, FIRST_OPEN};
use crate::fast::classes::{Class, LONGEST_LEAF, Plan};
use crate::fast::every_score;
use crate::fast::high_score::{Seats, discounts, finish};
use crate::fast::leaves::copies::Copies;
use crate::fast::leaves::{self, FirstLeaves, Table};
use crate::fast::lookups::{self, COPY_COLUMNS, REMOVE_0_AND_1, period, removed_in};
use crate::fast::seats::walk::Walk;
use crate::fast::seats::{self, Slots};

/// Games of two splits. The last ones have the longest leaves: with one seat the slots are as full
/// as they get, and with very many no round can hide a fault in another.
fn plans() -> impl Iterator<Item = Plan> {
    let longest =
        [1, 997, 100_003].map(|players| Game::new(players, LONGEST_OF_TWO_SPLITS).unwrap());
    let games = random_games(40, 500_000).chain(random_games(12, 25_000_000)).chain(longest);
    games.filter_map(|game| Plan::new(&game))
}

/// Adds up `value` of the place of every round of every leaf, slot by slot.
fn by_slot(leaves: &FirstLeaves, slots: &Slots, value: &dyn Fn(u64) -> i64) -> Vec<i32> {
    let mut sums = vec![0; slots.count()];
    for leaf in 0..FIRST_OPEN {
        for n in 0..u64::from(leaves.lens[leaf]) {
            let place = u64::from(leaves.places[leaf]) + 4096 * n;
            sums[leaves.slots[leaf] as usize + n as usize] += value(place) as i32;
        }
    }
    sums
}

fn slots_and_leaves(plan: &Plan) -> (Slots, FirstLeaves) {
    let slots = Slots::new(plan);
    let leaves = FirstLeaves::new(plan, &slots);
    (slots, leaves)
}

#[test]
fn lookups_follow_the_rule_and_rise_with_each_period() {
    for lookups in 1..=3 {
        for place in (0..2 * period(3)).chain((1..1000).map(|step| step * 695_652_173_913)) {
            let found = lookups::look_up(place, lookups);
            let later = plain::look_up(place + period(lookups), lookups).0.number();
            let (end, rise) = match found.is_copy() {
                true => (End::Source(found.source as u64), 16_i64.pow(lookups)),
                false => (End::Marble(found.marble), found.rise.into()),
            };
            assert_eq!((end, end.number() + rise), (plain::look_up(place, lookups).0, later));
            assert!(!found.is_copy() || found.marble == 0);
        }
    }
    for column in 0..64 {
        assert_eq!(COPY_COLUMNS >> column & 1 == 1, column < 37 && plain::copies_at(column) > 0);
    }
}

#[test]
fn the_rule_misses_marbles_0_and_1_by_2() {
    assert_eq!(REMOVE_0_AND_1.map(|round| plain::marble_at(removed_in(round)) + 2), [0, 1]);
    // The rounds on either side of that one.
    for last_marble in [23 * REMOVE_0_AND_1[1], 23 * REMOVE_0_AND_1[1] + 23] {
        let game = Game::new(5, last_marble).unwrap();
        assert_eq!(Ok(game.high_score()), crate::tape::high_score(&game));
    }
}

#[test]
fn the_order_of_the_seats_and_their_slots() {
    for plan in plans() {
        let (spacing, slots) = (plan.leaves, Slots::new(&plan));
        let by_seat = slots.by_seat();
        let seat = |step: usize| step * spacing.seats % plan.seats;
        let order = seats::order(&plan, &spacing).into_iter().map(|seat| seat as usize);
        assert!(order.eq((0..spacing.cycle_len).map(seat)));
        for nth in 0..plan.seats {
            let seat = nth / spacing.cycle_len + seat(nth % spacing.cycle_len);
            assert_eq!(slots.all_of(nth).next(), Some(by_seat[seat]));
        }
        let slot_of = slots.of_early_round();
        assert!((0..1369).all(|round| slot_of(round) == by_seat[plan.seat_of(round.into())]));
    }
}

#[test]
fn the_first_walk_scores_the_kept_marbles_and_the_closed_classes() {
    for plan in plans() {
        let without_leaves = plain::scores(plan.rounds, plan.seats, &|_| 0);
        let ceilings = plain::scores(plan.rounds, plan.seats, &plain::count);
        let order = seats::order(&plan, &plan.leaves);
        let in_order = |cycle| order.iter().map(move |&seat| cycle + seat as usize);
        let ceilings = (0..plan.leaves.cycles).flat_map(in_order).map(|seat| ceilings[seat]);
        for path in VectorPath::available() {
            assert!(every_score::first_scores::<i64>(&plan, path) == without_leaves);
            assert!(Seats::new(&plan, path).ceilings.into_iter().eq(ceilings.clone()));
        }
    }
}

#[test]
fn a_later_walk_scores_the_classes_that_close() {
    for plan in random_games(20, 9_000_000).filter_map(|game| Plan::new(&game)) {
        let (mut scores, mut expected) = (vec![0_i128; plan.seats], vec![0; plan.seats]);
        if plan.rounds < period(3) {
            continue;
        }
        let (mut walk, open) = (Walk::new(&plan, 3), split::first_open(&plan));
        let note = walk.noting(&mut scores);
        let still_open = split::again(&plan, &open, 2, note);
        walk.add_to(&mut scores);
        for round in 0..plan.rounds {
            if let (End::Marble(marble), 2) = plain::look_up(removed_in(round), 3) {
                expected[plan.seat_of(round)] += i128::from(marble);
            }
        }
        assert!(scores == expected);
        assert_eq!(still_open.len(), 15 * FIRST_OPEN);
        for Class { round, seat, place } in still_open {
            assert_eq!(
                (seat, Some(place)),
                (plan.seat_of(round), plain::source(removed_in(round), 3))
            );
        }
    }
}

#[test]
fn the_table_and_its_copies_add_every_marble_of_the_leaves() {
    for plan in plans() {
        let (slots, first_leaves) = slots_and_leaves(&plan);
        let leaves = leaves::of::<i32, 2>(&split::first_open(&plan), &plan, &slots.by_seat());
        let table = Table::new(&plan, 2, leaves::entry_after_two_splits);
        let copies = Copies::new(&table, leaves::entry_after_two_splits);
        let found = |place| if plain::copies_at(place) < 2 { plain::marble_at(place) } else { 0 };
        let mut sums = vec![0; slots.count()];
        table.add(&leaves, &mut sums);
        assert!(sums == by_slot(&first_leaves, &slots, &found));
        let expected = by_slot(&first_leaves, &slots, &plain::marble_at);
        for path in VectorPath::available() {
            sums.fill(0);
            every_score::add_leaves(&leaves, &table, &copies, &mut sums, path);
            assert!(sums == expected, "on {path}");
        }
    }
}

/// The discount of one round, rounded down as the kernel does.
fn discount(place: u64, lookups: u32) -> i64 {
    let rate = u64::from(discounts::rate(plain::look_up(place, lookups).1, lookups));
    (((rate * (place / u64::from(discounts::PLACE_UNIT))) >> 16) * discounts::unit(lookups)) as i64
}

#[test]
fn no_marble_is_above_its_count_less_its_discount() {
    for place in 0..(LONGEST_LEAF + 2) * 4096 {
        let most = plain::count(place) - discount(place, 2).max(discount(place, 3));
        assert!(plain::marble_at(place) <= most, "place {place}");
    }
}

#[test]
fn the_discounts_are_those_of_each_round() {
    for plan in plans().filter(|plan| plan.leaves.cycles == 1) {
        let (slots, leaves) = slots_and_leaves(&plan);
        let three = by_slot(&leaves, &slots, &|place| discount(place, 3));
        let mut two = vec![0; slots.count()];
        for leaf in 0..FIRST_OPEN {
            let (first, len) = (leaves.slots[leaf] as usize, usize::from(leaves.lens[leaf]));
            let from =
                (first + len).next_multiple_of(32) - 32 * discounts::vectors_per_leaf(&plan, 2);
            for n in from.saturating_sub(first)..len {
                two[first + n] +=
                    discount(u64::from(leaves.places[leaf]) + 4096 * n as u64, 2) as i32;
            }
        }
        for path in VectorPath::available() {
            assert!(discounts::by_slot::<2>(&plan, &leaves, slots.count(), path) == two);
            assert!(discounts::by_slot::<3>(&plan, &leaves, slots.count(), path) == three);
        }
    }
}

#[test]
fn finishing_a_slot_finds_its_marbles() {
    for plan in plans() {
        let (slots, leaves) = slots_and_leaves(&plan);
        let mut rounds = finish::Rounds::NEW;
        let below = |place| plain::count(place) - plain::marble_at(place);
        let expected = by_slot(&leaves, &slots, &below);
        for (slot, &expected) in (0..).zip(&expected).step_by(expected.len() / 1000 + 1) {
            for path in VectorPath::available() {
                assert_eq!(rounds.below_counts(&leaves, slot, path), expected, "on {path}");
            }
        }
    }
}
