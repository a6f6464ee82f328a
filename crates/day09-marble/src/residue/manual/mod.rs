//! Checks docs/how-it-works.md against the code.

mod pictures;

use std::fmt::Display;
use std::path::Path;
use std::{env, fs};

use aoc_common::vector::VectorPath;

use super::few_seats::FewSeats;
use super::hop::{Unknown, marble_at};
use super::many_seats::ManySeats;
use super::plan::Plan;
use super::rule::{self, removed_in};
use super::{class, opening};
use crate::Game;
use pictures::{copies_in, source};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// A packaged crate comes without the manual.
fn is_packaged() -> bool {
    Path::new(CRATE).join("Cargo.toml.orig").exists()
}

#[test]
fn the_pictures_are_up_to_date() {
    for (name, picture) in pictures::all().into_iter().filter(|_| !is_packaged()) {
        let (file, picture) = (format!("{CRATE}/../../docs/{name}"), picture.to_string());
        if env::var_os("REDRAW").is_some() {
            fs::write(&file, &picture).unwrap();
        }
        assert!(fs::read_to_string(file).unwrap() == picture, "{name} differs: set REDRAW=1");
    }
}

#[test]
fn the_numbers_are_the_solvers() {
    if is_packaged() {
        return;
    }
    let page = fs::read_to_string(format!("{CRATE}/../../docs/how-it-works.md")).unwrap();
    let page = page.replace('\n', " ");
    let mut claims = [classes(), second_split(), seats(), counts(), ceilings()].concat();
    claims.retain(|claim| !page.contains(claim));
    assert!(claims.is_empty(), "the page should say:\n{}", claims.join("\n"));
}

fn classes() -> Vec<String> {
    let rising = |label, first: u64, value: &dyn Fn(u64) -> u64| {
        let values = [0, 1, 2, 3].map(|member| value(removed_in(first + 37 * member)));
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
        [0, 1, 2].map(|member| value(first + 37 * 37 * member).to_string()).join(", ")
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
    let apart = [120, 1489, 2858].map(marble_at);
    vec![
        class(2, format!("marbles {marbles}: closed")),
        class(39, format!("copies of places {sources}: open")),
        format!(
            "columns 0, 4, 8, 12, 14 and so on to 34 copy places {} to {}",
            source(37).unwrap(),
            source(37 + 34).unwrap()
        ),
        format!(
            "classes, {} close",
            grouped(super::plan::ROUND_GAP as usize - class::OPEN_CHILDREN.pow(2))
        ),
        format!("are {} apart", grouped(super::plan::PLACE_GAP)),
        row("holds marble", apart.into_iter().chain([apart[1] - apart[0]])),
    ]
}

fn seats() -> Vec<String> {
    let game = Game::new(5, 10_000).unwrap();
    let plan = Plan::new(&game).unwrap();
    let marble = |first, member: u64| marble_at(removed_in(first + 37 * member));
    let both = |member: u64| marble(1, member) + member.checked_sub(2).map_or(0, |m| marble(5, m));
    assert_eq!(plan.seat_of(5), plan.seat_of(1 + 2 * 37));
    vec![
        row("Player", (0..7).map(|round| game.player_of(rule::kept_in(round)) + 1)),
        row("Seat", (0..7).map(|round| plan.seat_of(round))),
        row("Seat", (0..5).map(|member| plan.seat_of(1 + 37 * member))),
        row("Rounds 1, 38, 75 and so on", (0..5).map(|member| marble(1, member))),
        row("Rounds 5, 42, 79 and so on | |", (0..3).map(|member| marble(5, member))),
        row("Both", (0..5).map(both)),
    ]
}

fn counts() -> Vec<String> {
    let rounds = example(431).1.rounds;
    let copies = Vec::from_iter((0..rounds).map(copies_in));
    let unknown = |lookups| grouped(copies.iter().filter(|&&met| met >= lookups).count());
    let splits = |splits: u32| {
        let (open, len) = (class::OPEN_CHILDREN.pow(splits), rounds / rule::WRITTEN.pow(splits));
        row(splits, [grouped(open), grouped(len), unknown(splits as usize)])
    };
    let lookups = 1.0 + copies.iter().sum::<usize>() as f64 / rounds as f64;
    let mut claims = Vec::from_iter((0..3).map(splits));
    claims.extend([
        format!("{} removals", grouped(rounds)),
        format!("{lookups:.1} lookups on average"),
        format!("at most {} rounds each", super::plan::LONGEST_LEAF),
        format!("{} rounds are copies even then", unknown(4)),
    ]);
    claims
}

fn ceilings() -> Vec<String> {
    let path = VectorPath::best();
    let reaching = |game: Game, ceilings: &[i64]| {
        let high_score = game.high_score() as i64;
        ceilings.iter().filter(|&&ceiling| ceiling >= high_score).count()
    };
    let ((game, plan), (few_game, few_plan)) = (example(431), example(460));
    let ceilings_row = |label, ceilings: Vec<i64>| {
        row(label, [grouped(ceilings.iter().max().unwrap()), grouped(reaching(game, &ceilings))])
    };
    let few =
        [ManySeats::new(&few_plan, path).ceilings(), FewSeats::new(&few_plan, path).ceilings()];
    let [rough, tight] = few.map(|ceilings| reaching(few_game, &ceilings));
    vec![
        ceilings_row(
            "With 5/8 for every round of a leaf",
            opening::scores(&plan, Unknown::Ceiling, path),
        ),
        ceilings_row(
            "Less for the rounds that meet copies",
            ManySeats::new(&plan, path).ceilings(),
        ),
        row("The true scores", [grouped(game.high_score()), grouped(1)]),
        format!("Those {} seats", few_plan.seats),
        format!("{rough} of their ceilings reach"),
        format!("cuts that to {tight}."),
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
