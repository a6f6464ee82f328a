//! The `leaderboard` task.

mod cache;
mod link;
mod standings;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use aoc_harness::input;
use aoc_page::board::Board;
use aoc_solve::{Date, Workspace};
use cache::{Choices, Request};
use link::Link;

use crate::cli::Leaderboard;
use crate::site::Site;
use crate::ui::View;

/// A saved board can be read outside a workspace.
pub fn run(workspace: Result<Workspace>, args: &Leaderboard) -> Result<()> {
    let site = workspace.and_then(|workspace| Site::new(&workspace));
    if let Some(file) = &args.file {
        let board = saved(file, args.year)?;
        let choices = site.and_then(|site| Choices::read(&site)).unwrap_or_default();
        return standings::view(&board, board.owner, choices.player.id, args)?
            .print(args.format, Duration::ZERO);
    }

    let site = site?;
    let link = args.board.as_deref().map(Link::parse).transpose()?.unwrap_or_default();
    let year = args.year.or(link.year).unwrap_or(Date::latest(site.clock.now()?).year());
    Date::new(year, args.day.unwrap_or(1))?;

    let mut lock = site.lock()?;
    let mut choices = Choices::read(&site)?;
    let id = match link.id.or(choices.board) {
        Some(id) => id,
        None => {
            let boards = cache::boards(&mut lock, year).context("your boards are unknown")?;
            aoc_output::note(format_args!("Your boards: {boards:?}"));
            *boards.first().context("you are on no board; give a link that has a view key")?
        }
    };
    let view_key = link.view_key.or(choices.view_keys.get(&id).cloned());
    let cache = Request { lock, choices: &mut choices, year, id, view_key }.board()?;
    let board = Board::parse(&cache.json.unwrap_or_default())?;
    let view = standings::view(&board, Some(id), choices.player.id, args)?;
    View { fetched: Some(cache.fetched), ..view }.print(args.format, site.clock.now()?)
}

fn saved(file: &Path, year: Option<u16>) -> Result<Board> {
    let read = || {
        let text = aoc_common::text::decode(&input::read(file)?)?;
        let board = Board::parse(&text).context("expected a private leaderboard's JSON")?;
        let found = board.year;
        let asked = year.unwrap_or(found);
        ensure!(found == asked, "expected the board of {asked}, found that of {found}");
        for (day, _) in board.members.iter().flat_map(|member| member.stars.keys()) {
            Date::new(found, *day)?;
        }
        Ok(board)
    };
    // wget names a file after its link, key and all.
    let shown = input::name(file);
    let name = shown.split("view_key").next().unwrap_or_default();
    read().map_err(|error| anyhow!(format!("{shown}: {error:#}").replace(&shown, name)))
}
