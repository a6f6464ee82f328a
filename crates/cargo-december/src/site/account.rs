//! Stores what belongs to the token's account: its inputs, and its accepted answers.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use aoc_harness::input;
use aoc_output::note;
use aoc_page::reply;

use aoc_output::warn;
use aoc_solve::{Date, Verdicts, Workspace, command, files, inputs};

use super::client::SiteLock;

/// Downloads the input. With `force`, one that is there and differs is kept beside it.
pub fn save_input(
    workspace: &Workspace,
    lock: &mut SiteLock,
    date: Date,
    force: bool,
) -> Result<()> {
    let path = &inputs::personal_path(workspace, date);
    // Another command may have saved it while we waited for our turn.
    if !force && files::exists(path) {
        return Ok(());
    }
    let shown = files::shown(path);
    let bytes = lock.input(date)?;
    inputs::keep_out_of_git(workspace, date)?;
    ensure!(
        force || !files::exists(path),
        "{shown} appeared during the download, and is left as it is"
    );
    // Some real inputs look like error messages, so there is no telling which of two is the good one.
    if let Some(old) =
        path.exists().then(|| files::read(path)).transpose()?.filter(|it| *it != bytes)
    {
        let kept = place_for(&old, path);
        files::write(&kept, old)?;
        note(format_args!("{date}: the old input differs, and is kept as {}", files::shown(&kept)));
    }
    files::write(path, bytes)?;
    note(format_args!("{date}: saved {shown}"));
    Ok(())
}

/// A name beside `path` that is free, or that holds `old` already.
fn place_for(old: &[u8], path: &Path) -> PathBuf {
    let mut names = (1_u64..).map(|number| path.with_extension(format!("old{number}.txt")));
    let fits = |name: &PathBuf| !files::exists(name) || files::read(name).is_ok_and(|it| it == old);
    names.find(fits).unwrap_or_default()
}

/// Files the accepted answers that `page` shows under the day's input, and gives them.
pub fn record_answers(
    workspace: &Workspace,
    lock: &mut SiteLock,
    date: Date,
    page: &str,
) -> Result<Vec<String>> {
    let path = inputs::personal_path(workspace, date);
    let (answers, bytes) = (accepted_answers(lock, page)?, input::read(&path)?);
    let mut verdicts = Verdicts::open(workspace, date, &bytes)?;
    let is_known = |(part, answer)| verdicts.part(part).accepted.as_ref() == Some(answer);
    ensure!(
        (1..=2).zip(&answers).all(is_known)
            || aoc_solve::sha256(&own_input(lock, date, &bytes)?) == verdicts.input,
        "{} is not the input of the token's account, so that account's answers are not recorded; \
         `{} fetch {date} --force` fetches its input",
        files::shown(&path),
        command(),
    );
    inputs::keep_out_of_git(workspace, date)?;
    file_answers(&mut verdicts, &answers)?;
    Ok(answers)
}

/// The input of the token's account. It is downloaded unless it is known to be `likely`.
pub fn own_input(lock: &mut SiteLock, date: Date, likely: &[u8]) -> Result<Vec<u8>> {
    if lock.site.gave_input(date, likely) { Ok(likely.to_vec()) } else { lock.input(date) }
}

pub fn accepted_answers(lock: &SiteLock, page: &str) -> Result<Vec<String>> {
    lock.site.require_signed_in(page.as_bytes())?;
    reply::accepted_answers(page).context("the site sent something other than the puzzle's page")
}

pub fn file_answers(verdicts: &mut Verdicts, accepted: &[String]) -> Result<()> {
    for (part, answer) in (1..=2).zip(accepted) {
        match verdicts.part(part).accepted {
            Some(old) if old == *answer => continue,
            Some(old) => warn(format_args!(
                "part {part} had {old} on record; the site's {answer} replaces it"
            )),
            None => {}
        }
        verdicts.update(part, |part| part.accepted = Some(answer.clone()))?;
    }
    Ok(())
}
