//! Checks the numbers of docs/how-it-works.md.

use std::fmt::Display;
use std::fs;

use super::plain::{self, End, copies_at, marble_at};
use super::{LONGEST_OF_TWO_SPLITS, in_the_manual};
use crate::Game;
use crate::fast::classes::first::{CLASSES, KNOWN, OPEN};
use crate::fast::classes::{LONGEST_LEAF, Plan, STAY_OPEN};
use crate::fast::high_score::{LEN_WORTH_DISCOUNTS, MOST_ROUNDS_FOR_TWO_SEATS};
use crate::fast::leaves::{Entries, Start};
use crate::fast::lookups::{REMOVE_0_AND_1, kept_in, period, removed_in};

#[test]
fn the_numbers_are_the_solvers() {
    let Some(file) = in_the_manual("how-it-works.md") else { return };
    let page = fs::read_to_string(file).unwrap().replace('\n', " ");
    let mut claims = [
        classes(),
        second_split(),
        rises(),
        seats(),
        setting_out(),
        counts(),
        table(),
        rates(),
        ceilings(),
    ]
    .concat();
    claims.retain(|claim| !page.contains(claim));
    assert!(claims.is_empty(), "the page should say:\n{}", claims.join("\n"));
}

fn source(place: u64) -> Option<u64> {
    plain::source(place, 1)
}

fn classes() -> Vec<String> {
    let rising = |label, first: u64, value: &dyn Fn(u64) -> u64| {
        let values = [0, 1, 2, 3].map(|n| value(removed_in(first + 37 * n)));
        row(label, values.into_iter().chain([values[1] - values[0]]))
    };
    vec![
        rising("Removes place", 1, &|place| place),
        rising("which is marble", 1, &|place| marble_at(place) as u64),
        rising("Removes place", 2, &|place| place),
        rising("which copies place", 2, &|place| source(place).unwrap()),
        format!("a copy of place {} place 21", source(removed_in(2)).unwrap()),
        format!("column 21: marble {}", marble_at(21)),
    ]
}

fn second_split() -> Vec<String> {
    let three = |first: u64, value: &dyn Fn(u64) -> u64| {
        [0, 1, 2].map(|n| value(first + 37 * 37 * n).to_string()).join(", ")
    };
    let copied = |round| source(removed_in(round)).unwrap();
    let class = |first, holds: String| {
        row(
            three(first, &|round| round),
            [three(first, &copied), (copied(first) % 37).to_string(), holds],
        )
    };
    let (marbles, sources) = (
        three(2, &|round| marble_at(copied(round)) as u64),
        three(39, &|round| source(copied(round)).unwrap()),
    );
    vec![
        class(2, format!("marbles {marbles}: closed")),
        class(39, format!("copies of places {sources}: open")),
        format!(
            "columns 0, 4, 8, 12, 14 and so on to 34 copy places {} to {}",
            source(37).unwrap(),
            source(37 + 34).unwrap()
        ),
        format!("so {} close in all", grouped(CLASSES - OPEN)),
        format!(
            "Rounds {1} and {0} remove",
            grouped(REMOVE_0_AND_1[0]),
            grouped(REMOVE_0_AND_1[1])
        ),
    ]
}

fn rises() -> Vec<String> {
    let rise = |round: usize| u64::from(KNOWN[round].rise) - 23 * period(2);
    let extra = example(431).1.leaves;
    vec![
        format!("rise by `23 * 1369`, or {}", grouped(KNOWN[39].rise)),
        format!("by {} if it closed at the first lookup", grouped(rise(1))),
        format!("by {} if at the second", grouped(rise(2))),
        format!("{} rounds, and the first {} have an **extra**", extra.len, extra.extra_before),
    ]
}

/// The class of rounds 5, 42, 79 and so on, with five seats and nine rounds, at the last seat.
fn setting_out() -> Vec<String> {
    let marble = |n: u64| marble_at(removed_in(5 + 37 * n));
    let (early, late) = (marble(2), marble(7));
    vec![format!("marbles {early} + {late} and rises 2 * {}", marble(1) - marble(0))]
}

fn seats() -> Vec<String> {
    let game = Game::new(5, 10_000).unwrap();
    let plan = Plan::new(&game).unwrap();
    let marble = |first, n: u64| marble_at(removed_in(first + 37 * n));
    let both = |n: u64| marble(1, n) + n.checked_sub(2).map_or(0, |m| marble(5, m));
    assert_eq!(plan.seat_of(5), plan.seat_of(1 + 2 * 37));
    vec![
        row("Player", (0..7).map(|round| game.player_of(kept_in(round)) + 1)),
        row("Seat", (0..7).map(|round| plan.seat_of(round))),
        row("Seat", (0..5).map(|n| plan.seat_of(1 + 37 * n))),
        row("Rounds 1, 38, 75 and so on", (0..5).map(|n| marble(1, n))),
        row("Rounds 5, 42, 79 and so on | |", (0..3).map(|n| marble(5, n))),
        row("Both", (0..5).map(both)),
    ]
}

fn counts() -> Vec<String> {
    let rounds = example(431).1.rounds;
    let copies = Vec::from_iter((0..rounds).map(|round| copies_at(removed_in(round)) as usize));
    let unknown = |lookups| grouped(copies.iter().filter(|&&met| met >= lookups).count());
    let splits = |splits: u32| {
        let (open, len) = (STAY_OPEN.pow(splits), rounds / period(splits));
        row(splits, [grouped(open), grouped(len), unknown(splits as usize)])
    };
    let lookups = 1.0 + copies.iter().sum::<usize>() as f64 / rounds as f64;
    let mut claims = Vec::from_iter((0..3).map(splits));
    claims.extend([
        format!("{} removals", grouped(rounds)),
        format!("{lookups:.1} lookups on average"),
        format!("more than about {LONGEST_LEAF} rounds each"),
        format!("{} of the leaves' {} rounds", unknown(4), unknown(2)),
    ]);
    claims
}

fn table() -> Vec<String> {
    let end = |place| plain::look_up(place, 2).0;
    let course = |place: u64| {
        let [now, next, later] = [0, 1, 2].map(|periods| end(place + periods * 1369).number());
        let met = |place| plain::look_up(place, 2).1;
        let count = (0..1369).filter(|&other| met(other) == met(place)).count() as i64;
        row(now, [next, later, next - now, count])[1..].to_owned()
    };
    let (plan, Start { entry: first, back }) =
        (example(431).1, Entries::<2>::after(2).start_at(120));
    let words = |end| match end {
        End::Marble(marble) => format!("marble {marble}"),
        End::Source(place) => format!("source {place}"),
    };
    let round = |n: u64| {
        let (round, place, entry) = (39 + 1369 * n, 120 + 4096 * n, u64::from(first) + n);
        assert_eq!(plain::source(removed_in(round), 2), Some(place));
        let gain = end(place + 1369).number() - end(place).number();
        assert_eq!(end(4096 * entry).number() - back * gain, end(place).number());
        let numbers = [round, plan.seat_of(round) as u64, place, entry].map(|n| n.to_string());
        let found = [words(end(4096 * entry)), gain.to_string(), words(end(place))];
        row(n, numbers.into_iter().chain(found))
    };
    let mut claims = Vec::from_iter([120, 8312, 86136].map(course));
    claims.extend([0, 1, 2, 21].map(round));
    claims.extend([
        format!("it is entry {first}, at place {}", grouped(4096 * u64::from(first))),
        format!("or {back}, periods"),
        format!(
            "copy of {}, and that leads to marble {}",
            source(16109).unwrap(),
            marble_at(16109)
        ),
    ]);
    claims
}

/// In thousandths, rounded down.
fn rate(copies: u32) -> u64 {
    625 - (23_000 * 16_u64.pow(copies)).div_ceil(period(copies + 1))
}

fn discount(place: u64) -> i64 {
    (place * rate(plain::look_up(place, 3).1) / 1000) as i64
}

fn rates() -> Vec<String> {
    let rate = |copies| {
        let share = format!("`23/37{}`", " * 16/37".repeat(copies as usize));
        row(copies, [share, format!("0.{:03}", rate(copies))])
    };
    let (count, discount) = (plain::count(8312), discount(8312));
    let mut claims = Vec::from_iter((0..4).map(rate));
    claims.extend([
        format!("counts as {count}. It meets one copy, so its discount is {discount}."),
        format!("leaves {}, and its marble is {}", count - discount, marble_at(8312)),
        format!("up to {} million marbles", LONGEST_OF_TWO_SPLITS / 1_000_000),
        format!("more than {} rounds", grouped(MOST_ROUNDS_FOR_TWO_SEATS)),
        format!("fewer than {LEN_WORTH_DISCOUNTS} rounds"),
        format!("only {} seats", example(460).1.seats),
    ]);
    claims
}

fn ceilings() -> Vec<String> {
    let ceilings = |label, leaf: &dyn Fn(u64) -> i64| {
        let cells = [example(431), example(460)].map(|(game, plan)| {
            let (ceilings, best) =
                (plain::scores(plan.rounds, plan.seats, leaf), game.high_score());
            let reaching = ceilings.iter().filter(|&&ceiling| ceiling >= best as i64).count();
            [grouped(ceilings.iter().max().unwrap()), grouped(reaching)]
        });
        row(label, cells.concat())
    };
    vec![
        ceilings("First ceilings", &plain::count),
        ceilings("With discounts", &|place| plain::count(place) - discount(place)),
        ceilings("The true scores", &marble_at),
    ]
}

fn example(players: usize) -> (Game, Plan) {
    let game = Game::new(players, 7_130_900).unwrap();
    (game, Plan::new(&game).unwrap())
}

fn row(label: impl Display, cells: impl IntoIterator<Item = impl Display>) -> String {
    cells.into_iter().fold(format!("| {label} |"), |row, cell| format!("{row} {cell} |"))
}

fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    digits
}
