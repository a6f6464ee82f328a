//! Dirac Dice, one pair of starts at a time, so that the page chooses their order.

use day21_dirac::{Game, Rules};

use crate::field::{self, Refusal};
use crate::message::Message;

/// Sends the size of the board, if games to this target can be played.
pub fn board(target: &[u8]) -> Result<(), Refusal> {
    Message::Board { spaces: rules(target)?.board }.send();
    Ok(())
}

/// Sends how the game from one pair of starts ends.
///
/// [`Rules::wins_by_start`] would be quicker, but the chances do not follow from its counts.
pub fn pair(target: &[u8], one: &[u8], two: &[u8]) -> Result<(), Refusal> {
    let starts = [field::number("one", one)?, field::number("two", two)?];
    let game = Game::new(&starts, rules(target)?).map_err(|error| Refusal::new("starts", error))?;
    let outcome = game.play();
    let wins = outcome.wins().iter().map(ToString::to_string).collect();
    let (chance, share, turns) = (outcome.chances(), outcome.shares(), outcome.turns());
    Message::Pair { wins, chance, share, turns }.send();
    Ok(())
}

/// The library's own refusal is not passed on, because it names settings that the page lacks.
fn rules(target: &[u8]) -> Result<Rules, Refusal> {
    let target = field::number("target", target)?;
    let is_playable =
        |&target: &u32| Game::new(&[1, 1], Rules::STANDARD.with_target(target)).is_ok();
    if is_playable(&target) {
        return Ok(Rules::STANDARD.with_target(target));
    }
    let highest = (1..).take_while(is_playable).count();
    Err(Refusal::new("target", format_args!("expected a target of 1 to {highest}, found {target}")))
}
