//! The `start` task. Each step is skipped if it has been done, so running it again finishes the job.

use std::ops::ControlFlow;
use std::thread;

use anyhow::{Context, Result, ensure};
use aoc_output::{note, or_warn, print};
use aoc_solve::{
    Date, Scratch, Selection, Solution, Verdicts, Workspace, command, compile, files, inputs,
    token, tools,
};

use super::new;
use super::watch::{self, View};
use crate::cli::Start;
use crate::crates::{Style, template};
use crate::site::{Page, Site, account};
use crate::{crates, stars};

pub fn run(workspace: Workspace, args: Start) -> Result<()> {
    let workspace = new::offer_own_workspace(workspace)?;
    let solution = start(&workspace, &args)?;
    if !args.watch {
        return print(format_args!("\nNext: `{} watch`, which can submit too.", command()));
    }
    watch::run(workspace.reread()?, Selection::of(&solution), args.options, View::Puzzle)
}

fn start(workspace: &Workspace, args: &Start) -> Result<Solution> {
    // A word on its own is a name, unless it is a day such as `day9` or `day09-marble`.
    let number = |word: &str| word.strip_prefix("day").unwrap_or(word).parse::<u16>().ok();
    let is_day = |word: &str| {
        word.trim_start_matches("day").starts_with(char::is_numeric)
            || workspace.solutions.iter().any(|day| word.split('/').next() == Some(&day.package))
    };
    let (date, name) = match (args.date.as_deref(), args.name.as_deref()) {
        (Some(word), None) if !is_day(word) => (None, Some(word)),
        words => words,
    };
    let site = Site::new(workspace)?;
    let latest = Date::at_hand(site.clock.now()?);
    let date = match (date, date.and_then(number)) {
        (_, Some(year @ 100..)) => stars::next_day(workspace, &site, Date::new(year, 1)?.year())?,
        (_, Some(day)) => Date::new(latest.year(), day as u8)?,
        (Some(_), _) => Selection::or_date(workspace, date)?.date,
        (None, _) => latest,
    };
    template::package(date, name)?;
    note(format_args!("Starting {date}."));
    // Said now, while there is time to mend it.
    or_warn(site.token().context("your input cannot be fetched"));

    if !site.is_locked(date)? {
        return begin(workspace, &site, date, name, args.style);
    }
    thread::scope(|scope| {
        // The puzzle is shown without waiting for this, if it unlocks first.
        scope.spawn(|| or_warn(build_ahead(workspace, date, args.style)));
        site.wait_for(date)?;
        begin(&workspace.reread()?, &site, date, name, args.style)
    })
}

/// Builds all that a new day depends on, by way of a day that nobody sees.
fn build_ahead(workspace: &Workspace, date: Date, style: Option<Style>) -> Result<()> {
    const PACKAGE: &str = "built-ahead";
    let scratch = Scratch::within(&workspace.own_folder())?;
    let root = scratch.path();
    template::write(workspace, &root.join("crates").join(PACKAGE), PACKAGE, date, style)?;
    template::write_shared(root)?;
    crates::write_copy_for(workspace, root, PACKAGE)?;
    let mut cargo = tools::cargo(&workspace.root);
    cargo.args(["build", "--release", "--manifest-path"]).arg(root.join("Cargo.toml"));
    cargo.arg("--target-dir").arg(&workspace.target);
    let errors = compile::run(cargo, Some(&mut |_| ControlFlow::Continue(())))?.errors;
    ensure!(errors.is_empty(), "cannot build ahead: {}", console::strip_ansi_codes(&errors));
    Ok(())
}

fn begin(
    workspace: &Workspace,
    site: &Site,
    date: Date,
    name: Option<&str>,
    style: Option<Style>,
) -> Result<Solution> {
    let mut lock = site.lock_for(date)?;
    // A kept page may have been another account's, so only a fresh one speaks for the answers.
    let mut fresh = None;
    let page = match Page::saved(workspace, date) {
        Some(page) => page,
        None => {
            (lock.puzzle(date).and_then(|html| Page::save(workspace, date, fresh.insert(html))))
                .with_context(|| format!("cannot fetch {date}; `new {date}` works offline"))?
        }
    };
    // The puzzle comes first, so that the pause before the next request is spent reading.
    page.show(1)?;
    let package = template::package(date, name.or(page.puzzle.name().as_deref()))?;
    let (solution, _) = new::find_or_make(workspace, date, &package, name.is_some(), style)?;
    if solution.package != package {
        note(format_args!("{date} has {} already; a NAME makes another crate.", solution.package));
    }

    let fetched = if token::has_token() {
        account::save_input(workspace, &mut lock, date, false)
    } else {
        Ok(())
    };
    let examples = page.give_examples(&[&solution], 1);
    let input = files::read(&inputs::personal_path(workspace, date));
    if let Ok(input) = &input
        && token::has_token()
        && Verdicts::open(workspace, date, input)
            .is_ok_and(|known| known.accepted() < page.answers())
    {
        let html = fresh.map_or_else(|| lock.puzzle(date), Ok);
        or_warn(html.and_then(|html| account::record_answers(workspace, &mut lock, date, &html)));
    }

    let lack = if input.is_ok() {
        ""
    } else {
        " (missing: save it there, or set a token and start again)"
    };
    print(format_args!(
        "  Puzzle      {}\n{}{lack}",
        date.address(),
        new::places(workspace, &solution)
    ))?;
    fetched
        .with_context(|| format!("cannot fetch the input of {date}"))
        .and(examples)
        .map(|()| solution)
}
