//! The default solver: the residue-class method.
//!
//! It never builds the circle. For `R` rounds of 23 marbles it takes time in proportion to about
//! `R^0.75`, and memory in proportion to the players and to `log R`.
//!
//! docs/how-it-works.md derives the method, and introduces rounds, seats, places, copies, classes,
//! leaves and ceilings. This is where each part of it lives:
//!
//! | Job | Modules |
//! |---|---|
//! | What is at a place of the tape | [`rule`], and [`hop`] for two or three lookups at once |
//! | How often to split, and the seats' order | [`plan`], [`slots`] |
//! | Splitting classes | [`opening`] for the first two splits, then [`split`] |
//! | Scoring the closed classes | [`ledger`] |
//! | Scoring the [`leaves`] | [`table`], then [`copies`] |
//! | Every score | [`by_seat`], and [`workers`] past depth 0 |
//! | The high score alone | [`contenders`], with [`many_seats`] and its [`discounts`], or [`few_seats`] |
//!
//! A class's depth counts its splits after the first two. Games of up to 25 million marbles end at
//! depth 0, where marbles fit 32 bits and scores 64. Deeper games use twice as many bits.
//!
//! A class's rounds are its members. A place's column is its offset here, and a row is always one of
//! a table. To deal a class is to add its marbles to the seats' scores.

mod class;
mod contenders;
mod copies;
mod discounts;
mod few_seats;
mod hop;
mod lanes;
mod leaves;
mod ledger;
#[cfg(all(test, feature = "cli"))]
mod manual;
mod many_seats;
mod opening;
mod plan;
mod rule;
mod slots;
mod sort;
mod split;
mod table;
#[cfg(test)]
mod tests;
mod workers;

use aoc_common::vector::VectorPath;

use crate::{Game, Scores};
use copies::Copies;
use hop::Unknown;
use plan::Plan;
use table::Table;

pub fn scores(game: &Game, path: VectorPath) -> Scores {
    let mut scores = vec![0; game.players()];
    if let Some(plan) = Plan::new(game) {
        for (seat, score) in by_seat(&plan, path).into_iter().enumerate() {
            scores[game.player_of(rule::kept_in(seat as u64))] = score as u128;
        }
    }
    Scores(scores)
}

pub fn high_score(game: &Game, path: VectorPath) -> u128 {
    let Some(plan) = Plan::new(game) else { return 0 };
    match contenders::high_score(&plan, path) {
        Some(high_score) => high_score as u128,
        None => by_seat(&plan, path).into_iter().max().unwrap_or(0) as u128,
    }
}

/// Every seat's score.
fn by_seat(plan: &Plan, path: VectorPath) -> Vec<i128> {
    if plan.depth() > 0 {
        return workers::scores(plan, path);
    }
    let mut scores = opening::scores::<i64>(plan, Unknown::Nothing, path);
    let (layout, leaves) = opening::leaves(plan, path);
    let table = Table::short(plan, Unknown::Nothing, path);
    let (copies, mut slots) = (Copies::new(&table, 1), vec![0; layout.slot_count()]);
    copies.add_leaves(&table, &leaves, &mut slots, path);
    layout.collect(&mut slots, 1, &mut scores);
    scores.into_iter().map(i128::from).collect()
}
