//! Reads a `Player 1 starting position: 4` for each player, or just the two positions.

use std::str::FromStr;

use aoc_common::parse::Cursor;
use aoc_common::{ParseError, text};

use crate::{Puzzle, Rules};

const NOT_A_GAME: &str = "this is not a Dirac Dice game: expected `Player 1 starting position: N`";
const TWO_PLAYERS: &str = "the puzzle has two players";

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(input: &str) -> Result<Self, ParseError> {
        let input = text::clean(input)?;
        let mut cursor = Cursor::new(&input);
        let [one, two] =
            if cursor.is_at_number() { bare(&input)? } else { sentences(&mut cursor)? };
        Self::new(one, two).map_err(|error| cursor.error(error))
    }
}

#[inline(always)]
fn sentences(cursor: &mut Cursor<'_>) -> Result<[u32; 2], ParseError> {
    let mut starts = [None; 2];
    loop {
        if !cursor.eat("Player") {
            if starts.iter().all(Option::is_some) {
                cursor.skip_answers();
            }
            return match starts {
                [Some(one), Some(two)] if cursor.is_at_end() => Ok([one, two]),
                [None, None] => Err(cursor.error(NOT_A_GAME)),
                [one, _] if cursor.is_at_end() => Err(missing(cursor, 1 + one.iter().count())),
                _ => Err(cursor.error("unexpected text after the position")),
            };
        }
        let number = cursor.number("the player's number")?;
        let player = number.within(1..=2, format_args!("{TWO_PLAYERS}: expected 1 or 2"))?;
        cursor.expect("starting position")?;
        cursor.eat(":");
        if starts[player as usize - 1].replace(position(cursor)?).is_some() {
            return Err(number.error(format_args!("player {player} is given twice")));
        }
    }
}

#[cold]
fn bare(input: &str) -> Result<[u32; 2], ParseError> {
    let cursor = &mut Cursor::new(input);
    // Another day's input may also start with a number.
    let mut ahead = *cursor;
    ahead.number("a position")?;
    ahead.eat_any(&SEPARATORS);
    if !ahead.is_at_number() && !ahead.is_at_end() {
        return Err(cursor.error(NOT_A_GAME));
    }

    let one = position(cursor)?;
    if cursor.is_at_end() {
        return Err(missing(cursor, 2));
    }
    let two = position(cursor)?;
    // A bare number may as well be a third player.
    if !cursor.is_at_number() {
        cursor.skip_answers();
    }
    if !cursor.is_at_end() {
        return Err(cursor.error(format_args!("{TWO_PLAYERS}: expected the end of the input")));
    }
    Ok([one, two])
}

const SEPARATORS: [&str; 3] = [";", ",", "."];

#[inline(always)]
fn position(cursor: &mut Cursor<'_>) -> Result<u32, ParseError> {
    let board = Rules::STANDARD.board;
    let position = cursor.number("the position")?;
    let position = position.within(1..=board.into(), format_args!("a position is 1 to {board}"))?;
    cursor.eat_any(&SEPARATORS);
    Ok(position as u32)
}

#[inline(always)]
fn missing(cursor: &Cursor<'_>, player: usize) -> ParseError {
    cursor.error(format_args!("player {player} is missing: expected their starting position"))
}
