//! The `start` task. Each step is skipped if it has been done, so running it again finishes the job.

use std::thread;

use anyhow::{Context, Result, ensure};
use aoc_output::note;

use super::watch::{self, View};
use crate::cli::{Start, Watch};
use crate::show::{command, or_warn};
use crate::site::account;
use crate::site::client::Site;
use crate::site::pages::Page;
use crate::solving::compile::{self, Progress};
use crate::system::cleanup::Scratch;
use crate::system::{files, token, tools};
use crate::workspace::date::Date;
use crate::workspace::members::Members;
use crate::workspace::{Day, Workspace, select, template};
use crate::{inputs, stars};

pub fn run(workspace: Workspace, args: &Start) -> Result<bool> {
    let day = start(&workspace, args)?;
    if !args.watch {
        let command = command();
        let next = format!("\nNext: `{command} watch`, which can submit too.");
        return aoc_output::print(next).map(|()| true);
    }
    let day = Some(format!("{}/{}", day.package, day.date.day()));
    let args = Watch { day, solver: "default".to_owned(), ..Watch::default() };
    watch::run(workspace.reread(|_| true)?, &args, View::Puzzle)
}

fn start(workspace: &Workspace, args: &Start) -> Result<Day> {
    // A word on its own is a name, unless it is a day such as `day9` or `day09-marble`.
    let number = |word: &str| word.strip_prefix("day").unwrap_or(word).parse::<u16>().ok();
    let is_crate = |word: &str| {
        let is_like_one =
            word.strip_prefix("day").is_some_and(|it| it.starts_with(char::is_numeric));
        let package = word.split('/').next();
        let is_here = workspace.days.iter().any(|day| package == Some(&day.package));
        is_here || is_like_one && number(word).is_none()
    };
    let (date, name) = match (args.date.as_deref(), args.name.as_deref()) {
        (Some(word), None)
            if word.starts_with(char::is_alphabetic)
                && !is_crate(word)
                && number(word).is_none() =>
        {
            (None, Some(word))
        }
        words => words,
    };
    let site = Site::new(workspace)?;
    let latest = Date::at_hand(site.clock.now()?);
    let date = match (date, date.and_then(number)) {
        (_, Some(year @ 100..)) => stars::next_day(workspace, &site, Date::new(year, 1)?.year())?,
        (_, Some(day)) => Date::new(latest.year(), day as u8)?,
        (Some(word), _) if is_crate(word) => select::one_date(workspace, Some(word))?[0].date,
        (Some(date), _) => date.parse()?,
        (None, _) => latest,
    };
    template::package(date, name)?;
    note(format_args!("Starting {date}."));
    // Said now, while there is time to mend it.
    or_warn(site.token().context("your input cannot be fetched"));

    if !site.is_locked(date)? {
        return begin(workspace, &site, date, name);
    }
    thread::scope(|scope| {
        // The puzzle is shown without waiting for this, if it unlocks first.
        scope.spawn(|| or_warn(build_ahead(workspace, date)));
        site.wait_for(date)?;
        begin(&workspace.reread(|_| true)?, &site, date, name)
    })
}

/// Builds all that a new day depends on, by way of a day that nobody sees.
fn build_ahead(workspace: &Workspace, date: Date) -> Result<()> {
    const PACKAGE: &str = "built-ahead";
    let scratch = Scratch::within(&workspace.own_folder())?;
    let root = scratch.path();
    template::write(&workspace.root, &root.join("crates").join(PACKAGE), PACKAGE, date)?;
    workspace.write_copy_for(root, PACKAGE)?;
    let mut cargo = tools::cargo(&workspace.root);
    cargo.args(["build", "--release", "--manifest-path"]).arg(root.join("Cargo.toml"));
    cargo.arg("--target-dir").arg(&workspace.target);
    let errors = compile::run(cargo, Progress::Hidden(None))?.errors;
    ensure!(errors.is_empty(), "cannot build ahead: {}", console::strip_ansi_codes(&errors));
    Ok(())
}

fn begin(workspace: &Workspace, site: &Site, date: Date, name: Option<&str>) -> Result<Day> {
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

    let path = inputs::personal_path(workspace, date);
    let fetched =
        if token::has_token() { account::save_input(&mut visit, &path, false) } else { Ok(()) };
    let examples = page.give_examples(&[&day], 1);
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
        "  Puzzle      {}\n  Edit        {}\n  Examples    {}\n  Your input  {}{lack}",
        date.address(),
        files::shown(&source),
        files::shown(&day.examples_path()),
        files::shown(&path),
    ))?;
    fetched.with_context(|| format!("cannot fetch the input of {date}")).and(examples).map(|()| day)
}

/// The crate that `name` asks for, or else one that the date has, or else one named `title`.
fn crate_for(
    workspace: &Workspace,
    date: Date,
    name: Option<&str>,
    title: Option<String>,
) -> Result<Day> {
    let package = template::package(date, name.or(title.as_deref()))?;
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
            members
                .add(&package, |folder| template::write(&workspace.root, folder, &package, date))?;
            find()?.with_context(|| format!("{package} is not among the workspace's members"))
        }
    }
}
