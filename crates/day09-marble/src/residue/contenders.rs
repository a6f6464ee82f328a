//! Finds the high score without finishing the seats that cannot have it.

use aoc_common::vector::VectorPath;

use super::few_seats::FewSeats;
use super::many_seats::ManySeats;
use super::plan::Plan;

/// A ceiling grows looser with each turn that its seat takes. Past this many, the tighter ones of
/// [`FewSeats`] are worth their cost.
const MOST_TURNS: u64 = 4000;

/// With few seats, leaves that are shorter than this are quicker to finish all together.
const LEN_WORTH_CEILINGS: u64 = 40;

/// `None` for a game that neither kind of ceiling suits.
pub fn high_score(plan: &Plan, path: VectorPath) -> Option<i64> {
    if plan.depth() > 0 {
        None
    } else if plan.rounds <= MOST_TURNS * plan.seats as u64 {
        let seats = ManySeats::new(plan, path);
        Some(best(seats.ceilings(), &|seat, _| seats.score(seat), path))
    } else if plan.leaf_depth().cycles == 1 && plan.leaf_depth().len >= LEN_WORTH_CEILINGS {
        let seats = FewSeats::new(plan, path);
        Some(best(seats.ceilings(), &|seat, rival| seats.score_if_over(seat, rival), path))
    } else {
        None
    }
}

/// `score` is told the best score so far, and may give that for a seat which does not beat it.
fn best(mut ceilings: Vec<i64>, score: &dyn Fn(usize, i64) -> i64, path: VectorPath) -> i64 {
    let mut best = 0;
    loop {
        let highest = path.run(
            #[inline(always)]
            || ceilings.iter().copied().fold(best, i64::max),
        );
        if highest == best {
            return best;
        }
        let seat = ceilings.iter().position(|&ceiling| ceiling == highest).unwrap_or(0);
        ceilings[seat] = score(seat, best);
        best = best.max(ceilings[seat]);
    }
}
