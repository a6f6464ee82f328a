//! Dirac Dice, from every pair of starts.

use day21_dirac::{Game, Rules};

use crate::field::{self, Refusal};
use crate::message::Message;

/// Sends how each pair's game ends, with the `chosen` pair first, since a high target takes long.
///
/// [`Rules::wins_by_start`] would be quicker, but the chances do not follow from its counts.
pub fn starts(target: &[u8], chosen: [&[u8]; 2]) -> Result<(), Refusal> {
    let rules = Rules::STANDARD.with_target(field::number("target", target)?);
    let chosen: [u32; 2] = [field::number("one", chosen[0])?, field::number("two", chosen[1])?];
    let spaces = || 1..=rules.board;
    let pairs = || spaces().flat_map(|one| spaces().map(move |two| [one, two]));

    let first = pairs().filter(|&pair| pair == chosen);
    let order = first.chain(pairs().filter(|&pair| pair != chosen));
    let games: Result<Vec<Game>, _> = order.map(|starts| Game::new(&starts, rules)).collect();
    let games = games.map_err(|error| Refusal::new("target", error))?;

    Message::Board { spaces: rules.board }.send();
    for game in games {
        let outcome = game.play();
        let wins = outcome.wins().iter().map(ToString::to_string).collect();
        let (chance, share, turns) = (outcome.chances(), outcome.shares(), outcome.turns());
        Message::Pair { starts: game.starts(), wins, chance, share, turns }.send();
    }
    Ok(())
}
