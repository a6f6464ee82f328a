//! Reads `431 players; last marble is worth 71309 points`, or just its two numbers.

use std::str::FromStr;

use aoc_common::parse::{Cursor, Number};
use aoc_common::{ParseError, text};

use crate::Game;
use crate::game::{NO_PLAYERS, TOO_MANY_MARBLES, TOO_MANY_PLAYERS};

const NOT_A_GAME: &str =
    "this is not a marble game: expected `N players; last marble is worth M points`";

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(input: &str) -> Result<Self, ParseError> {
        game(input, 1)
    }
}

/// The game in `input`, with its last marble multiplied by `scale`.
pub fn game(input: &str, scale: u64) -> Result<Game, ParseError> {
    let input = text::clean(input)?;
    let mut cursor = Cursor::new(&input);
    let (players, last) = numbers(&mut cursor)?;
    if !cursor.is_at_end() {
        let mut ahead = cursor;
        return Err(cursor.error(if numbers(&mut ahead).is_ok() && cursor.starts_line() {
            "this line is a second game: expected one game per input"
        } else if cursor.starts_line() {
            "unexpected text after the game: expected the end of the input"
        } else {
            "unexpected text after the number: expected `points` and nothing more"
        }));
    }

    let player_count = players.within(0..=Game::MAX_PLAYERS as u64, TOO_MANY_PLAYERS)?;
    players.within(1..=u64::MAX, NO_PLAYERS)?;
    last.within(0..=Game::MAX_LAST_MARBLE, TOO_MANY_MARBLES)?;
    let last_marble = last.within(
        0..=Game::MAX_LAST_MARBLE / scale,
        format_args!("part 2 plays {scale} times as many marbles, and then {TOO_MANY_MARBLES}"),
    )?;
    Game::new(player_count as usize, last_marble * scale).map_err(|error| last.error(error))
}

/// The number of players and the last marble.
fn numbers<'a>(cursor: &mut Cursor<'a>) -> Result<(Number<'a>, Number<'a>), ParseError> {
    let start = *cursor;
    if !cursor.is_at_number() {
        return Err(start.error(NOT_A_GAME));
    }
    let players = cursor.number("the number of players")?;
    let is_sentence = cursor.eat_any(&["players", "player"]);
    cursor.eat_any(&[";", ","]);
    if is_sentence {
        cursor.expect("last marble is worth")?;
    } else if cursor.is_at_end() {
        // `72,170` ends up here: it reads as one number, though two may have been meant.
        return Err(players.error("expected two numbers with a space between them"));
    } else if !cursor.is_at_number() {
        return Err(start.error(NOT_A_GAME));
    }
    let last = cursor.number("the last marble")?;

    let is_complete = cursor.eat_any(&["points", "point"]);
    // The puzzle's examples are written with their answers, and people paste them whole.
    if cursor.eat_any(&[": high score is", "; high score is", ", high score is"]) {
        cursor.number("the high score")?;
    }
    cursor.eat_any(&[".", ";"]);
    // After a bare number, the next line may as well be the rest of it.
    if is_sentence && is_complete || !cursor.is_at_number() {
        cursor.skip_answers();
    }
    Ok((players, last))
}
