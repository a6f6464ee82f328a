//! The `start` task. Each step is skipped if it has been done, so running it again finishes the job.

use std::thread;

use anyhow::{Context, Result, ensure};
use aoc_output::note;
use xtask::cli::Start;
use xtask::support::date::Date;
use xtask::support::members::Members;
use xtask::support::program::Program;
use xtask::support::workspace::{Day, Workspace};
use xtask::support::{build, files, inputs, scaffold, token, tools};

use crate::support::client::Site;
use crate::support::pages::Page;
use crate::support::{account, or_warn};

pub fn run(workspace: &Workspace, args: &Start) -> Result<bool> {
    // A word on its own is a name.
    let (date, name) = match (args.date.as_deref(), args.name.as_deref()) {
        (Some(word), None) if word.starts_with(char::is_alphabetic) => (None, Some(word)),
        (date, name) => (date.map(str::parse).transpose()?, name),
    };
    let site = Site::new(workspace)?;
    let date = match date {
        Some(date) => date,
        None => Date::at_hand(site.clock.now()?),
    };
    scaffold::package(date, name)?;
    note(format_args!("Starting {date}."));
    // Said now, while there is time to mend it.
    or_warn(site.token().context("your input cannot be fetched"));

    if !site.is_locked(date)? {
        return begin(workspace, &site, date, name);
    }
    thread::scope(|scope| {
        // The puzzle does not wait for this if it unlocks first.
        scope.spawn(|| or_warn(build_ahead(workspace)));
        site.wait_for(date)?;
        begin(&workspace.reread(|_| true)?, &site, date, name)
    })
}

/// Builds all that a new day and `watch` depend on.
fn build_ahead(workspace: &Workspace) -> Result<()> {
    let mut template = tools::cargo(&workspace.root);
    template.args(["build", "--release", "--package", scaffold::TEMPLATE]);
    for cargo in [template, Program::WATCH.cargo_build()] {
        let (_, errors) = build::executables(cargo, false)?;
        ensure!(errors.is_empty(), "cannot build ahead: {}", console::strip_ansi_codes(&errors));
    }
    Ok(())
}

fn begin(workspace: &Workspace, site: &Site, date: Date, name: Option<&str>) -> Result<bool> {
    let mut visit = site.visit(date)?;
    // A kept page may have been another account's, so only a fresh one speaks for the answers.
    let mut fresh = None;
    let page = match Page::kept(workspace, date) {
        Some(page) => page,
        None => (visit.page().and_then(|html| Page::fetched(workspace, date, fresh.insert(html))))
            .with_context(|| format!("cannot fetch {date}; `new {date}` works offline"))?,
    };
    // The puzzle comes first, so that the pause before the next request is spent reading.
    page.show(1)?;
    let day = crate_for(workspace, date, name, page.puzzle.name())?;
    let examples = page.give_examples(&[&day], 1);

    let path = inputs::personal_path(workspace, date);
    let fetched =
        if token::has_token() { account::save_input(&mut visit, &path, false) } else { Ok(()) };
    if let Some(html) = fresh
        && files::exists(&path)
        && visit.has_sent(&files::read(&path)?)
    {
        or_warn(account::record_answers(&mut visit, &path, &html));
    }

    let source =
        if day.is_one_of_many { day.folder.join("src") } else { day.folder.join("src/lib.rs") };
    let lack = if files::exists(&path) {
        ""
    } else {
        " (missing: save it there, or set a token and start again)"
    };
    aoc_output::print(format_args!(
        "  Edit        {}\n  Examples    {}\n  Your input  {}{lack}\n\n\
         Next: `cargo xtask watch`, then `cargo xtask submit`.",
        files::shown(&source),
        files::shown(&day.examples_path()),
        files::shown(&path),
    ))?;
    fetched
        .with_context(|| format!("cannot fetch the input of {date}"))
        .and(examples)
        .map(|()| true)
}

/// The crate that `name` asks for, or else one that the date has, or else one named `title`.
fn crate_for(
    workspace: &Workspace,
    date: Date,
    name: Option<&str>,
    title: Option<String>,
) -> Result<Day> {
    let package = scaffold::package(date, name.or(title.as_deref()))?;
    let members = Members::lock(workspace)?;
    let find = || -> Result<Option<Day>> {
        let workspace = workspace.reread(|_| true)?;
        let days = workspace.solving(date);
        let named = days.iter().find(|day| day.package == package);
        Ok(named.or(days.first().filter(|_| name.is_none())).map(|&day| day.clone()))
    };
    match find()? {
        Some(day) if day.package == package => members.finish(&package).map(|_| day),
        Some(day) => {
            note(format_args!("{date} has {} already; a NAME makes another crate.", day.package));
            Ok(day)
        }
        None => {
            members.add(&package, |folder| scaffold::write(folder, &package, date))?;
            find()?.with_context(|| format!("{package} is not among the workspace's members"))
        }
    }
}
