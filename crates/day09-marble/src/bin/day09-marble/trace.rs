//! The `trace` command.

use anyhow::Result;
use aoc_harness::output;
use day09_marble::Game;

use crate::{play, settings};

pub fn run(game: &Game) -> Result<()> {
    let turns = game.trace().map_err(settings::refused)?;
    let marble_width = game.last_marble().to_string().len();
    let player_width = turns.iter().map(|turn| turn.player).max().unwrap_or(1).to_string().len();
    let row = |player: &str, circle: &[u64], current: u64| {
        let cells = circle.iter().map(|&marble| {
            let cell = if marble == current { format!("({marble})") } else { format!("{marble} ") };
            format!("{cell:>width$}", width = marble_width + 2)
        });
        format!("[{player:>player_width$}] {}", String::from_iter(cells).trim_end())
    };

    output::print(row("-", &[0], 0))?;
    for turn in &turns {
        output::print(row(&turn.player.to_string(), &turn.circle, turn.current))?;
        if let Some(removed) = turn.removed {
            output::print(format_args!(
                "{:player_width$}    player {} keeps {} and removes {removed}: +{}, score {}",
                "",
                turn.player,
                turn.marble,
                turn.marble + removed,
                turn.score
            ))?;
        }
    }
    output::print(format_args!("\n{}", play::announce(game.play().winner())))
}
