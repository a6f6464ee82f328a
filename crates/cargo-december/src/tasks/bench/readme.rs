//! Keeps a table of timings between two markers in README.md. It never holds an answer.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use aoc_output::Nanos;
use itertools::Itertools;

use super::report::Report;
use crate::show::markdown;
use crate::system::files;
use crate::workspace::date::Date;
use crate::workspace::{Day, Workspace};

const START: &str = "<!-- timings:start -->";
const END: &str = "<!-- timings:end -->";
const HEADINGS: [&str; 7] = ["Day", "Crate", ">Part", "Solver", "Input", ">Parse", ">Solve"];

pub struct Readme {
    path: PathBuf,
    text: String,
    /// What lies between the markers' lines.
    table: Range<usize>,
}

/// A line's date, crate and part, and its solver unless that is the default one.
type Key = (Date, String, String, Option<String>);

impl Readme {
    /// A README without the markers gets them at its end.
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let path = workspace.root.join("README.md");
        let bytes = if files::exists(&path) { files::read(&path)? } else { Vec::new() };
        let shown = files::shown(&path);
        let mut text =
            String::from_utf8(bytes).with_context(|| format!("{shown}: expected UTF-8"))?;
        if markers(&text).is_empty() {
            let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
            let gap = if text.is_empty() { "" } else { gap };
            text += &format!("{gap}## Timings\n\n{START}\n{END}\n").replace('\n', line_end(&text));
        }
        match &markers(&text)[..] {
            [(START, start), (END, end)] => Ok(Self { table: start.end..end.start, path, text }),
            found => {
                let line = |at| text[..at].matches('\n').count() + 1;
                let found = found.iter().map(|(it, at)| format!("{it} on line {}", line(at.start)));
                bail!("{shown}: expected {START} and then {END}, found {}", found.format(", "))
            }
        }
    }

    /// Replaces the lines that `report` covers, and keeps those of the workspace's other days.
    pub fn update(
        mut self,
        workspace: &Workspace,
        report: &Report,
        is_every_solver: bool,
    ) -> Result<()> {
        let old = self.text[self.table.clone()].lines();
        let mut lines: BTreeMap<Key, &str> = old.filter_map(|it| Some((key(it)?, it))).collect();
        lines.retain(|(date, package, part, _), _| {
            let is_it = |it: &Day| it.date == *date && markdown::escape(&it.package) == *package;
            let mut rows = report.results.iter().filter(|it| it.timing.is_some()).map(|it| &it.row);
            let is_redone = rows.any(|it| is_it(&it.day) && it.record.part.to_string() == *part);
            workspace.days.iter().any(is_it) && !(is_every_solver && is_redone)
        });

        let cells = report.results.iter().filter_map(|timed| {
            let (row, timing) = (&timed.row, timed.timing.as_ref()?);
            let [_, part, solver] = row.label();
            let [parse, solve] =
                [timing.parse, timing.solve].map(|it| Nanos(it.median).to_string());
            let (date, package) = (row.day.date.to_string(), row.day.package.clone());
            Some(vec![date, package, part, solver, row.input_label(), parse, solve])
        });
        let new = markdown::table(&HEADINGS, cells);
        lines.extend(new.lines().filter_map(|line| Some((key(line)?, line))));
        let table = new.lines().take(2).chain(lines.into_values()).join("\n");

        let machine = markdown::escape(&report.machine());
        let section =
            format!("\n{table}\n\nMedians of warm calls, last measured with {machine}.\n\n");
        let section = section.replace('\n', line_end(&self.text));
        self.text.replace_range(self.table, &section);
        files::write(&self.path, &self.text)?;
        aoc_output::note(format_args!("The timings are now in {}.", files::shown(&self.path)));
        Ok(())
    }
}

/// Each marker that has a line to itself, and where that line lies.
fn markers(text: &str) -> Vec<(&str, Range<usize>)> {
    let lines = text.split_inclusive('\n').scan(0, |at, line| {
        *at += line.len();
        Some((line.trim(), *at - line.len()..*at))
    });
    lines.filter(|(line, _)| [START, END].contains(line)).collect()
}

fn key(line: &str) -> Option<Key> {
    let (date, package, part, solver) = line.split('|').skip(1).map(str::trim).next_tuple()?;
    let solver = (solver != "default").then(|| solver.to_owned());
    Some((date.parse().ok()?, package.to_owned(), part.to_owned(), solver))
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}
