//! How a game ended.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Every player's final score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scores(pub(crate) Vec<u128>);

/// One player's final score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The player, numbered from 1.
    pub player: usize,
    /// The sum of the marbles that they kept and removed.
    pub score: u128,
}

impl Scores {
    /// The scores in order of play, with player 1's first.
    pub fn by_player(&self) -> &[u128] {
        &self.0
    }

    /// The player with the high score; on a tie, the one with the lowest number.
    pub fn winner(&self) -> Standing {
        self.standings().min_by_key(rank).expect("a game has at least one player")
    }

    /// The best `count` players, from the winner down.
    pub fn top(&self, count: usize) -> Vec<Standing> {
        // The worst of the best so far is on top of the heap.
        let mut best = BinaryHeap::new();
        for standing in self.standings() {
            best.push(rank(&standing));
            if best.len() > count {
                best.pop();
            }
        }
        let standing = |(Reverse(score), player)| Standing { player, score };
        best.into_sorted_vec().into_iter().map(standing).collect()
    }

    fn standings(&self) -> impl Iterator<Item = Standing> {
        (1..).zip(&self.0).map(|(player, &score)| Standing { player, score })
    }
}

fn rank(standing: &Standing) -> (Reverse<u128>, usize) {
    (Reverse(standing.score), standing.player)
}
