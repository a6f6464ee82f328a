//! One round of `watch`, on threads of its own: the build, the evaluation and the unit tests.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use aoc_solve::{
    Built, Care, Choice, Compiled, Earlier, Event, Mode, Plan, Run, Selection, Setting, Workspace,
    build, evaluate, files, inputs,
};

use crate::cli::WatchOptions;
use crate::tasks::test;
use crate::ui::output;

/// A quick answer is in by then, and has had the machine to itself.
const BEFORE_TESTS: Duration = Duration::from_millis(300);

pub enum News {
    /// Cargo is still at work.
    Nothing,
    Built(Vec<Built>, Compiled),
    Note(String),
    Solver(Event),
    /// The evaluation has ended, though the unit tests may go on.
    Ended(Result<()>),
    /// With all that Cargo printed.
    TestsFailed(String),
}

/// Dropping it stops the round, whose threads then find that nobody listens.
pub struct Round {
    news: Receiver<News>,
    /// Keeps the channel open, so that waiting on it still takes its time.
    _sender: SyncSender<News>,
    pub lacks_workspace: bool,
}

impl Round {
    /// `workspace` is an error if its manifests cannot be read.
    pub fn begin(
        workspace: Result<Workspace>,
        selection: Selection,
        options: WatchOptions,
        earlier: Vec<Run>,
    ) -> Self {
        let (sender, news) = mpsc::sync_channel(16);
        let round = Self { news, _sender: sender.clone(), lacks_workspace: workspace.is_err() };
        thread::spawn(move || {
            let played =
                workspace.and_then(|it| play(&it, &selection, &options, &earlier, &sender));
            sender.send(News::Ended(played)).is_ok()
        });
        round
    }

    pub fn next(&self, patience: Duration) -> Option<News> {
        self.news.recv_timeout(patience).ok().filter(|news| !matches!(news, News::Nothing))
    }
}

fn tell(sender: &SyncSender<News>, news: News) -> ControlFlow<()> {
    sender.send(news).map_or(ControlFlow::Break(()), ControlFlow::Continue)
}

fn play(
    workspace: &Workspace,
    selection: &Selection,
    options: &WatchOptions,
    earlier: &[Run],
    sender: &SyncSender<News>,
) -> Result<()> {
    ensure!(!selection.chosen(workspace).is_empty(), "the crate no longer has this day");
    let solutions = selection.with_rivals(workspace);
    let (built, compiled) = build::build(
        workspace,
        &solutions,
        Mode::Checked,
        Some(&mut |_| tell(sender, News::Nothing)),
    )?;
    let has_errors = !compiled.errors.is_empty();
    _ = tell(sender, News::Built(built.clone(), compiled));
    let mut chosen = built.iter().filter(|it| selection.packages.contains(&it.solution.package));
    if has_errors && chosen.all(|built| built.binary.is_err()) {
        // The errors say enough.
        return Ok(());
    }
    let tested = (workspace.clone(), selection.clone(), sender.clone());
    thread::spawn(move || run_tests(&tested.0, &tested.1, &tested.2));

    let mut notes = Vec::from_iter(solutions.iter().flat_map(|it| it.example_warnings()));
    let path = inputs::personal_path(workspace, selection.date);
    let input = match options.example {
        Some(number) => Choice::Example(number, options.part),
        None if files::exists(&path)
            || inputs::sample_path(workspace, selection.date).is_some() =>
        {
            Choice::Best
        }
        None => {
            notes.push(format!("No input yet: save it as {}", files::shown(&path)));
            Choice::Examples
        }
    };
    notes.into_iter().for_each(|note| _ = tell(sender, News::Note(note)));
    let plan = Plan {
        care: Care::ExamplesFirst,
        part: options.part,
        solver: &options.solver,
        setting: Setting { connect: output::connect, ..Setting::within(options.limits) },
        records_frames: true,
        earlier: Earlier::Runs(earlier),
        ..Plan::new(input, options.limits)
    };
    evaluate::evaluate(workspace, &built, plan, &mut |event| tell(sender, News::Solver(event)))
        .map(drop)
}

fn run_tests(workspace: &Workspace, selection: &Selection, sender: &SyncSender<News>) {
    thread::sleep(BEFORE_TESTS);
    let mut printed = Vec::new();
    let passed = test::unit_tests(workspace, &selection.chosen(workspace), &mut |piece| {
        // A test may print without end.
        printed.extend(piece.iter().take((1_usize << 20).saturating_sub(printed.len())));
        tell(sender, News::Nothing)
    });
    if let Ok(false) = passed {
        _ = tell(sender, News::TestsFailed(String::from_utf8_lossy(&printed).into_owned()));
    }
}
