//! Times every registered solver, and then `Game::play` as the target grows.

use std::env;
use std::hint::black_box;
use std::time::Duration;

use anyhow::Result;
use aoc_harness::output;
use aoc_harness::timing::{self, Nanos};
use day21_dirac::{Game, Rules};

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    aoc_harness::day!().bench("Player 1 starting position: 4\nPlayer 2 starting position: 8")?;

    let mut rows = Vec::new();
    for target in [21, 100, 300, 1000] {
        let game = Game::new(&[4, 8], Rules::STANDARD.with_target(target))?;
        let time = timing::measure(Duration::from_millis(300), || black_box(&game).play());
        rows.push(vec![target.to_string(), Nanos(time.median).to_string()]);
    }
    output::print(output::table(&[">Target", ">In big integers"], rows))
}
