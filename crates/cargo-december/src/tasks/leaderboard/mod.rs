//! The `leaderboard` task.

mod fetch;
mod link;
mod memory;
mod view;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use aoc_harness::input;
use aoc_output::{UsageError, print};
use aoc_page::board::Board;
use fetch::Request;
use itertools::Itertools;
use link::Link;
use memory::{Choices, Player};
use view::View;

use crate::cli::{Leaderboard, TableOrJson};
use crate::site::client::{Site, SiteLock};
use crate::ui::words::ago;
use aoc_output::or_warn;
use aoc_solve::inputs::verdicts;
use aoc_solve::system::command;
use aoc_solve::system::files;
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;

const CHOICES: &str = "choices.json";

/// A saved board can be read outside a workspace.
pub fn run(workspace: Result<Workspace>, args: &Leaderboard) -> Result<()> {
    let site = workspace.and_then(|workspace| Site::new(&workspace));
    let view = match &args.file {
        Some(file) => saved(site.ok(), file, args)?,
        None => from_site(&site?, args)?,
    };
    let date = args.day.map(|day| Date::new(view.board.year, day)).transpose()?;
    print(match (args.format, date) {
        (TableOrJson::Json, _) => view.json(date)?,
        (TableOrJson::Table, Some(date)) => view.race(date),
        (TableOrJson::Table, None) => view.standings(),
    })
}

fn saved(site: Option<Site>, file: &Path, args: &Leaderboard) -> Result<View> {
    if file.to_string_lossy().contains("view_key=") && !files::exists(file) {
        bail!(UsageError("expected a file after --file, found a link; leave out --file".into()));
    }
    let (bytes, shown) = (input::read(file)?, files::shown(file));
    let read = || anyhow::Ok(Board::parse(&aoc_common::text::decode(&bytes)?)?);
    let board =
        read().with_context(|| format!("{shown}: expected a private leaderboard's JSON"))?;
    let year = board.year;
    let days = board.members.iter().flat_map(|member| member.stars.keys().map(|(day, _)| *day));
    Date::new(year, days.max().unwrap_or(1)).map_err(|error| anyhow!("{shown}: {error}"))?;
    if let Some(asked) = args.year.filter(|asked| *asked != year) {
        bail!("{shown}: expected the board of {asked}, found that of {year}");
    }
    let choices = site.and_then(|site| choices(&site.lock().ok()?).ok()).unwrap_or_default();
    let you = find(&choices.player, &board);
    Ok(View { id: board.owner, you, board, fetched: None, notes: Vec::new() })
}

fn from_site(site: &Site, args: &Leaderboard) -> Result<View> {
    let link = args.board.as_deref().map(Link::parse).transpose()?;
    let year = args.year.or(link.as_ref().and_then(|link| link.year));
    let latest = Date::latest(site.clock.now()?).year();
    let typed_year = args.board.as_ref().and_then(|it| it.parse().ok()).filter(|_| year.is_none());
    if let Some(year) = typed_year.filter(|it| (2015..=latest).contains(it)) {
        bail!(UsageError(format!(
            "expected a board's id, found what looks like a year. For the year, type `--year {year}`; \
             for a board with that id, give both"
        )));
    }
    let year = year.unwrap_or(latest);
    Date::new(year, args.day.unwrap_or(1))
        .map_err(|error| UsageError(format!("{error}; --year picks the year")))?;
    let mut lock = site.lock()?;
    let mut choices = choices(&lock)?;

    let id = match link.as_ref().map(|link| link.id).or(choices.board) {
        Some(id) => id,
        None => {
            let paste = format!("`{} leaderboard LINK` shows one that has a view key", command());
            fetch::boards(&mut lock, year, &mut choices.player)
                .context("your boards are unknown")?;
            *choices
                .player
                .boards
                .first()
                .with_context(|| format!("you are on no board; {paste}"))?
        }
    };
    let remembered = choices.view_keys.get(&id).cloned();
    let view_key = link.and_then(|link| link.view_key).or(remembered.clone());
    let outcome = fetch::board(&mut lock, &Request { year, id, view_key: view_key.as_deref() })?;

    match view_key {
        // A key that has not been tried yet must not push out one that works.
        Some(key) if outcome.is_new || remembered.is_none() && !outcome.is_refused => {
            choices.view_keys.insert(id, key);
        }
        key if outcome.is_refused && key == remembered => _ = choices.view_keys.remove(&id),
        _ => {}
    }
    if outcome.is_new && site.token().is_ok() && choices.player.id.is_none() {
        let found = fetch::identity(&mut lock, year, &mut choices.player);
        or_warn(found.context("your own row is not marked"));
    }
    if outcome.board.is_ok() {
        choices.board = Some(id);
    }
    memory::write(&lock, CHOICES, &choices)?;

    let (board, fetched) = outcome.board?;
    let age = site.clock.now()?.saturating_sub(Duration::from_secs(fetched)).as_secs();
    let mut notes = vec![format!("Fetched {}.", ago(age))];
    if !outcome.is_new && age < fetch::INTERVAL {
        notes[0] += " The site allows one request in 15 minutes.";
    }
    let others = choices.player.boards.iter().filter(|other| **other != id).join(", ");
    notes.extend((!others.is_empty()).then(|| format!("Your other boards: {others}")));
    let you = find(&choices.player, &board);
    Ok(View { id: Some(id), you, board, fetched: Some(fetched), notes })
}

/// What is remembered, less what belongs to another token than today's.
fn choices(lock: &SiteLock) -> Result<Choices> {
    let mut choices: Choices = memory::read(lock, CHOICES)?;
    let hash = lock.site.token().map(|token| verdicts::hash(token.cookie().as_bytes()));
    if let Some(token_hash) = hash.ok().filter(|hash| *hash != choices.player.token_hash) {
        choices.player = Player { token_hash, ..Player::default() };
    }
    Ok(choices)
}

/// The player's id on `board`. A name that two members have marks neither.
fn find(player: &Player, board: &Board) -> Option<u64> {
    let named = board.members.iter().filter(|member| Some(member.label()) == player.name);
    player.id.or(named.map(|member| member.id).exactly_one().ok())
}
