//! Marble Mania, for any players and last marble.

use day09_marble::{Game, GameError};

use crate::field::{self, Refusal};
use crate::message::{Message, Turn};
use crate::{host, with_progress};

/// Sends the game's turns, as far as the library traces them, after the circle that it starts with.
pub fn turns(players: &[u8], last: &[u8]) -> Result<(), Refusal> {
    let game = game(players, last)?;
    let traced = game.last_marble().min(Game::MAX_TRACED_MARBLE);
    let trace = Game::new(game.players(), traced).and_then(|game| game.trace()).map_err(refused)?;

    let start = Turn { circle: vec![0], ..Turn::default() };
    let played = trace.into_iter().map(|turn| Turn {
        player: Some(turn.player),
        marble: turn.marble,
        removed: turn.removed,
        points: turn.removed.map_or(0, |removed| turn.marble + removed),
        score: turn.score.to_string(),
        circle: turn.circle,
        current: turn.current,
    });
    let turns = [start].into_iter().chain(played).collect();
    Message::Turns { players: game.players(), last: game.last_marble().to_string(), turns }.send();
    Ok(())
}

/// Sends every player's final score and place, and the players from the winner down.
pub fn scores(players: &[u8], last: &[u8]) -> Result<(), Refusal> {
    let game = game(players, last)?;
    let start = host::now();
    let scores = with_progress(|| game.play());
    let milliseconds = host::now() - start;

    let standings = scores.top(game.players());
    let ranking = Vec::from_iter(standings.iter().map(|standing| standing.player));
    // Equal scores share a place: one more than the number of players who did better.
    let place = |&score: &u128| 1 + standings.partition_point(|other| other.score > score);
    let places = Vec::from_iter(scores.by_player().iter().map(place));
    let scores = Vec::from_iter(scores.by_player().iter().map(u128::to_string));
    Message::Scores { scores, places, ranking, milliseconds }.send();
    Ok(())
}

fn game(players: &[u8], last: &[u8]) -> Result<Game, Refusal> {
    Game::new(field::number("players", players)?, field::number("last", last)?).map_err(refused)
}

fn refused(error: GameError) -> Refusal {
    Refusal::new(if matches!(error, GameError::Players(_)) { "players" } else { "last" }, error)
}
