//! Each tuned kernel against the plain loop that opens it, on every vector path.

use aoc_common::vector::VectorPath;

use super::plain::{self, End};
use super::{LONGEST_OF_TWO_SPLITS, random_games};
use crate::Game;
use crate::fast::classes::first::{OPEN, OPEN_CLASSES};
use crate::fast::classes::{Class, LONGEST_LEAF, Plan, split};
use crate::fast::every_score::{first_open, known_scores};
use crate::fast::high_score::discounts::{self, RATE_UNIT, Rounding};
use crate::fast::high_score::{Seats, finish};
use crate::fast::leaves::Table;
use crate::fast::lookups::{self, REMOVE_0_AND_1, period, removed_in};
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
fn by_slot(Seats { leaves, slots, .. }: &Seats, value: &dyn Fn(u64) -> i64) -> Vec<i64> {
    let mut sums = vec![0; slots.count()];
    for leaf in 0..OPEN {
        for n in 0..u64::from(leaves.lens[leaf]) {
            let place = u64::from(OPEN_CLASSES.places[leaf]) + 4096 * n;
            sums[leaves.slots[leaf] as usize + n as usize] += value(place);
        }
    }
    sums
}

#[test]
fn lookups_follow_the_rule_and_gain_with_each_period() {
    fn check<const LOOKUPS: u32>() {
        for place in (0..2 * period(3)).chain((1..1000).map(|step| step * 695_652_173_913)) {
            let found = lookups::look_up::<LOOKUPS>(place);
            let end = match found.is_copy() {
                true => End::Source(found.number as u64),
                false => End::Marble(found.number),
            };
            assert_eq!(end, plain::look_up(place, LOOKUPS).0);
            let later = plain::look_up(place + period(LOOKUPS), LOOKUPS).0;
            assert_eq!(found.number + i64::from(found.gain), later.number());
        }
    }
    check::<1>();
    check::<2>();
    check::<3>();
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
    let most_seats = [999_983, 1_000_000, 37 * 27_027, 37 * 37 * 37 * 19];
    let long_games = most_seats.map(|players| Game::new(players, 1_000_000_000).unwrap());
    for plan in plans().chain(long_games.iter().filter_map(Plan::new)) {
        let (spacing, slots) = (plan.leaves, Slots::new(&plan));
        let seat = |step: usize| (step as u64 * spacing.seats as u64 % plan.seats as u64) as u32;
        assert!(seats::order(&plan, &spacing).into_iter().eq((0..spacing.cycle_len).map(seat)));
        for (cycle, step) in
            (0..plan.seats).map(|nth| (nth / spacing.cycle_len, nth % spacing.cycle_len))
        {
            let slot = cycle * (spacing.cycle_len + spacing.len as usize) + step;
            assert_eq!(slots.first_of(cycle as u32 + seat(step)), slot as u32);
        }
        for round in 0..1369 {
            assert_eq!(slots.first_of(round), slots.first_of(plan.seat_of(round.into()) as u32));
        }
    }
}

#[test]
fn the_first_walk_scores_the_kept_marbles_and_the_closed_classes() {
    for plan in plans() {
        let without_leaves = plain::scores(plan.rounds, plan.seats, &|_| 0);
        let ceilings = plain::scores(plan.rounds, plan.seats, &plain::count);
        for path in VectorPath::available() {
            let known = known_scores(&plan, path).into_iter().map(|score| score as i64);
            assert!(known.eq(without_leaves.iter().copied()));
            assert!(Seats::new(&plan, path).ceilings == ceilings);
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
        let (mut walk, open) = (Walk::later(&plan, 3), first_open(&plan));
        let note = walk.noting(&mut scores);
        let still_open = split::again(&plan, &open, 2, note);
        walk.add_to(&seats::order(&plan, &walk.spacing), &mut scores);
        for round in 0..plan.rounds {
            if let (End::Marble(marble), 2) = plain::look_up(removed_in(round), 3) {
                expected[plan.seat_of(round)] += i128::from(marble);
            }
        }
        assert!(scores == expected);
        assert_eq!(still_open.len(), 15 * OPEN);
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
        let (seats, table) = (Seats::new(&plan, VectorPath::PORTABLE), Table::new::<2>(&plan));
        let starts = table.starts(first_open(&plan).iter().map(|class| class.place), &plan);
        let found = |place| if plain::copies_at(place) < 2 { plain::marble_at(place) } else { 0 };
        let mut sums = vec![0; seats.slots.count()];
        table.add(&seats.leaves, &starts, &mut sums);
        assert!(sums == by_slot(&seats, &found));
        table.copies.add(&seats.leaves, &starts, &mut sums);
        assert!(sums == by_slot(&seats, &plain::marble_at));
    }
}

fn rate(place: u64) -> u64 {
    discounts::rate(plain::look_up(place, 3).1).into()
}

#[test]
fn no_marble_is_above_its_count_less_its_discount() {
    for place in 0..(LONGEST_LEAF + 2) * 4096 {
        let discount = (rate(place) * RATE_UNIT * place) >> 16;
        assert!(plain::marble_at(place) <= plain::count(place) - discount as i64, "place {place}");
    }
}

#[test]
fn the_discounts_are_those_of_each_round() {
    for plan in plans().filter(|plan| plan.leaves.cycles == 1) {
        let Seats { leaves, slots, .. } = Seats::new(&plan, VectorPath::PORTABLE);
        let Rounding { unit, vectors } = Rounding::new(&plan);
        let (unit, mut expected) = (u64::from(unit), vec![0; slots.count()]);
        for leaf in 0..OPEN {
            let first = leaves.slots[leaf] as usize;
            let end = first + usize::from(leaves.lens[leaf]);
            let in_vectors = end.next_multiple_of(32).saturating_sub(32 * usize::from(vectors));
            let from = in_vectors.max(end - plan.leaves.len as usize);
            for (slot, change) in expected.iter_mut().enumerate().take(end).skip(from) {
                let place = u64::from(OPEN_CLASSES.places[leaf]) + 4096 * (slot - first) as u64;
                *change -= (rate(place) * (place / unit) / 256 * (unit * RATE_UNIT / 256)) as i32;
            }
        }
        for path in VectorPath::available() {
            let mut seats = Seats::new(&plan, path);
            seats.discount(&plan);
            assert!(seats.changes == expected, "on {path}");
        }
    }
}

#[test]
fn finishing_a_slot_finds_its_marbles() {
    for plan in plans() {
        let (seats, mut rounds) = (Seats::new(&plan, VectorPath::PORTABLE), finish::Rounds::NEW);
        let expected = by_slot(&seats, &|place| plain::count(place) - plain::marble_at(place));
        for (slot, &expected) in (0..).zip(&expected).step_by(expected.len() / 1000 + 1) {
            for path in VectorPath::available() {
                let below = rounds.below_counts(&seats.leaves, slot, path);
                assert_eq!(below + rounds.follow_waiting(0), expected, "on {path}");
            }
        }
    }
}
