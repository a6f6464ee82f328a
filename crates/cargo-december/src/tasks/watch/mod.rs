//! The `watch` task: one loop that hears of saves, keys and results, and owns the [`State`] that
//! the screen is a function of. All that takes time is done on other threads.

mod dialog;
mod pager;
mod player;
mod results;
mod round;
mod saves;
mod state;
mod view;

use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use aoc_output::{or_warn, print};
use aoc_solve::{Selection, TICK, Workspace};
use dialog::Dialog;
use round::{News, Round};
use saves::{Change, Saves};
pub use state::View;
use state::{Action, State};

use crate::answers::{self, Outcome};
use crate::cli::WatchOptions;
use crate::decide::Case;
use crate::site::{Page, Site};
use crate::ui::{Terminal, terminal};

/// How often the screen follows work that is under way.
const FRAME: Duration = Duration::from_millis(50);

pub fn run(
    workspace: Workspace,
    selection: Selection,
    options: WatchOptions,
    view: View,
) -> Result<()> {
    let date = selection.date;
    date.require_part(options.part)?;
    aoc_solve::inputs::make_room(&workspace, date);
    // Where there is no terminal, each round's results are printed after the last.
    let terminal = terminal::is_present().then(|| Terminal::take(true)).and_then(or_warn);
    let (sender, messages) = mpsc::channel();
    aoc_output::redirect(terminal.as_ref().map(|_| sender));

    let mut state = State::new(selection, options, Page::saved(&workspace, date));
    state.turn_to(view);
    let (saves, site) = (Saves::new(&workspace), Site::new(&workspace).ok());
    let (round, job, change) = (None, None, Some(Change::Source));
    let mut watcher =
        Watcher { workspace, state, saves, round, change, site, job, messages, terminal };
    let watched = watcher.watch();

    // The last results stay in the terminal, and so does the verdict on an answer that is under way.
    watcher.terminal = None;
    aoc_output::redirect(None);
    watcher.round = None;
    watcher.state.queued = None;
    while let Some(job) = watcher.job.take() {
        watcher.finish(job);
    }
    watched.and(print(view::parting(&watcher.state)))
}

struct Watcher {
    workspace: Workspace,
    state: State,
    saves: Saves,
    round: Option<Round>,
    /// What has been saved since the round began.
    change: Option<Change>,
    /// Only to count down a lockout.
    site: Option<Site>,
    job: Option<JoinHandle<Done>>,
    /// All that the tool would have printed, if it did not have the screen.
    messages: Receiver<String>,
    terminal: Option<Terminal>,
}

/// What a thread that went to the site comes back with.
enum Done {
    Sent(Box<Case>, Result<Outcome>),
    FollowedUp(Option<Page>),
}

impl Watcher {
    fn watch(&mut self) -> Result<()> {
        let mut next_frame = Instant::now();
        loop {
            self.change = self.change.max(self.saves.look());
            if self.change.is_some_and(|change| self.state.results.gives_way_to(change)) {
                self.begin_round();
            }
            if let Some(news) = self.round.as_ref().and_then(|round| round.next(TICK)) {
                if !matches!(news, News::Solver(aoc_solve::Event::Running { .. })) {
                    next_frame = Instant::now();
                }
                self.hear(news)?;
            }
            while let Some(key) =
                self.terminal.as_ref().map(|it| it.key(Duration::ZERO)).transpose()?.flatten()
            {
                next_frame = Instant::now();
                match self.state.press(&key, Instant::now()) {
                    Some(Action::Scroll(keys)) => {
                        let mut pager = std::mem::take(&mut self.state.pager);
                        let (lines, size) = (
                            view::long_text(&self.state),
                            (self.state.size.0, view::room(&self.state)),
                        );
                        keys.into_iter().for_each(|key| pager.press(key, &lines, size));
                        self.state.pager = pager;
                    }
                    Some(Action::Quit) => return Ok(()),
                    Some(Action::Run) => self.change = self.change.max(Some(Change::Data)),
                    Some(Action::Offer) => self.offer(),
                    None => {}
                }
            }
            if self.terminal.is_some() && Instant::now() >= next_frame {
                self.state.refresh(terminal::size(), Instant::now());
                self.attend_to_answers();
                self.terminal.iter().try_for_each(|it| it.draw(view::screen(&self.state)))?;
                next_frame = Instant::now() + FRAME;
            }
        }
    }

    fn begin_round(&mut self) {
        let Self { workspace, state, .. } = self;
        let change = self.change.take();
        // A save may have changed which crates the day uses, or which days a crate has.
        let read = if change == Some(Change::Manifest)
            || self.round.as_ref().is_some_and(|round| round.lacks_workspace)
        {
            workspace.reread().map(|now| *workspace = now)
        } else {
            let crates =
                state.selection.with_rivals(workspace).into_iter().map(|it| it.package.clone());
            let crates = Vec::from_iter(crates.chain(state.selection.packages.clone()));
            workspace.find_days(|name| crates.iter().any(|it| it == name))
        };
        let examples = state.selection.chosen(workspace).first().and_then(|it| it.examples().ok());
        state.begin_round(
            examples.map_or(0, |all| all.len()),
            self.round.is_some() && change >= Some(Change::Source),
        );
        state.page = Page::saved(workspace, state.selection.date);
        self.saves.watch_data(workspace, &state.selection);
        self.round = Some(Round::begin(
            read.map(|()| workspace.clone()),
            state.selection.clone(),
            state.options.clone(),
            state.results.runs.clone(),
        ));
    }

    fn hear(&mut self, news: News) -> Result<()> {
        if let News::Built(built, compiled) = &news {
            self.saves.watch_build(&self.workspace, built, compiled);
        }
        let is_result = matches!(news, News::Ended(_) | News::TestsFailed(_));
        self.state.results.hear(news, terminal::size().0);
        self.change = self.change.max(is_result.then(|| self.saves.look_now()).flatten());
        let is_outdated = self.change > Some(Change::Verdicts);
        if self.terminal.is_none() && is_result && self.state.results.work.is_none() && !is_outdated
        {
            print(view::report(&self.state))?;
        }
        Ok(())
    }

    /// Opens the dialog that `s` asks for.
    fn offer(&mut self) {
        let State { selection, options, .. } = &self.state;
        let case = answers::case(&self.workspace, selection, options.part, &options.solver);
        let case = case.and_then(|case| case.context("every answer is accepted already"));
        match case {
            Ok(case) => self.state.dialog = Some(Dialog::new(case)),
            Err(error) => self.state.verdict = format!("{error:#}"),
        }
    }

    /// Sends what has been confirmed, once nothing stands in its way.
    fn attend_to_answers(&mut self) {
        if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            self.finish(job);
        }
        let state = &mut self.state;
        state.messages.extend(self.messages.try_iter());
        state.lockout = self.site.as_ref().and_then(|site| site.lockout().ok()?);
        if state.dialog.is_some() {
            // What is on the screen is not sent if a save has outdated it.
            self.change = self.change.max(self.saves.look_now());
        }
        if self.change > Some(Change::Verdicts) {
            return;
        }
        state.queue_confirmed(Instant::now());
        if state.lockout.is_none()
            && self.job.is_none()
            && let Some(mut case) = state.take_queued()
        {
            state.verdict = format!("Part {}: sending {}…", case.part, dialog::answer(&case));
            state.messages.clear();
            let workspace = self.workspace.clone();
            self.job = Some(thread::spawn(move || {
                let outcome = answers::send(&workspace, &mut case);
                Done::Sent(case.into(), outcome)
            }));
        }
    }

    fn finish(&mut self, job: JoinHandle<Done>) {
        let state = &mut self.state;
        let (case, outcome) =
            match job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Done::Sent(case, outcome) => (*case, outcome),
                Done::FollowedUp(None) => return,
                Done::FollowedUp(page) => {
                    state.page = page;
                    state.options.part = state.options.part.map(|_| 2);
                    self.change = self.change.max(Some(Change::Data));
                    return state.turn_to(View::Puzzle);
                }
            };
        let label = format!("Part {}, {}", case.part, dialog::answer(&case));
        state.verdict = match outcome {
            Ok(Outcome::Judged { line, is_solved, .. }) => {
                let workspace = self.workspace.clone();
                self.job = is_solved.then(|| {
                    thread::spawn(move || {
                        let page = answers::follow_up(&workspace, &case.selection, case.part);
                        let solutions = case.selection.chosen(&workspace);
                        Done::FollowedUp(
                            page.inspect(|page| _ = or_warn(page.give_examples(&solutions, 2))),
                        )
                    })
                });
                format!("{label}: {line}")
            }
            Ok(Outcome::TooSoon(line)) => format!("{label}: {line}"),
            Ok(Outcome::LockedOut(_)) => {
                state.queued.get_or_insert(case);
                String::new()
            }
            Ok(Outcome::Doubts { .. }) => {
                state.dialog = Some(Dialog::new(case));
                format!("{label}: not sent.")
            }
            Err(error) => format!("{label}: {error:#}"),
        };
    }
}
