//! Keeps tables of timings in README.md, one for each year. They never hold an answer.
//!
//! The README is the only store of the rows that a run does not measure. They are read back by
//! their headings, so the single table of seven columns that earlier releases wrote is read too.

use std::collections::BTreeMap;

use anyhow::Result;
use aoc_output::{Cell, Nanos, Table};
use itertools::Itertools;

use super::report::Report;
use crate::ui::readme::{self, Section};
use aoc_solve::workspace::date::Date;
use aoc_solve::workspace::{Solution, Workspace};

/// The columns that are left out when every row agrees. A line under the tables then has them.
const DETAILS: [&str; 3] = [">Part", "Solver", "Input"];
const IN_EVERY_ROW: &str = "In every row: ";

struct Row<'a> {
    day: &'a Solution,
    /// In Markdown.
    details: [String; 3],
    /// To parse and to solve, in nanoseconds.
    times: [f64; 2],
}

pub fn section(workspace: &Workspace) -> Result<Section> {
    Section::read(workspace, "Timings")
}

/// Replaces the rows that `report` covers, and keeps those of the workspace's other days.
pub fn update(workspace: &Workspace, report: &Report, is_every_solver: bool) -> Result<()> {
    let section = section(workspace)?;
    let mut rows = Vec::from_iter(report.results.iter().filter_map(|timed| {
        let (row, timing) = (&timed.row, timed.timing.as_ref()?);
        let [_, part, solver] = row.label();
        let details = [part, solver, row.input_label()].map(|it| Cell::from(&it).markdown);
        Some(Row { day: &row.solution, details, times: [timing.parse.median, timing.solve.median] })
    }));
    let mut old = read(workspace, &section);
    old.retain(|old| {
        let mut redone = rows.iter().filter(|new| new.day == old.day && new.part() == old.part());
        !redone.any(|new| is_every_solver || new.solver() == old.solver())
    });
    rows.extend(old);
    rows.sort_by(|a, b| a.place().cmp(&b.place()));

    let (same, varied): (Vec<_>, Vec<_>) = (0..DETAILS.len())
        .partition(|&at| rows.iter().map(|row| &row.details[at]).all_equal_value().is_ok());
    let mut paragraphs = Vec::new();
    for year in rows.chunk_by(|a, b| a.day.date.year() == b.day.date.year()).rev() {
        paragraphs.push(readme::year_heading(year[0].day.date.year()));
        paragraphs.push(table(workspace, year, &varied));
    }
    if !same.is_empty() {
        let same = same.iter().map(|&at| format!("{} {}", name(DETAILS[at]), rows[0].details[at]));
        paragraphs.push(format!("{IN_EVERY_ROW}{}.", same.format(", ")));
    }
    paragraphs.push(format!(
        "Total: **{}**, counting each part once. Medians of warm calls, last measured with {}.",
        Nanos(total(&rows).iter().sum()),
        Cell::from(report.machine()).markdown
    ));
    section.replace(&paragraphs)
}

impl Row<'_> {
    fn part(&self) -> &str {
        &self.details[0]
    }

    /// `None` for the default one, which so comes first.
    fn solver(&self) -> Option<&str> {
        Some(&*self.details[1]).filter(|name| *name != "default")
    }

    fn place(&self) -> (Date, &str, &str, Option<&str>) {
        (self.day.date, &self.day.package, self.part(), self.solver())
    }
}

fn table(workspace: &Workspace, rows: &[Row], details: &[usize]) -> String {
    let headings = details.iter().map(|&at| DETAILS[at]);
    let headings = ["Day", "Crate"].into_iter().chain(headings).chain([">Parse", ">Solve"]);
    let lines = rows.iter().map(|Row { day, details: all, times }| {
        let puzzle = readme::puzzle_link(&day.date.to_string(), day.date);
        let links = [puzzle, readme::crate_link(workspace, day)].into_iter();
        let details = details.iter().map(|&at| readme::markup(all[at].clone()));
        links.chain(details).chain(times.map(|it| Nanos(it).into())).collect_vec()
    });
    let mut last = vec![String::new(); 2 + details.len()];
    last[0] = "**Total**".to_owned();
    last.extend(total(rows).map(|it| format!("**{}**", Nanos(it))));
    let last = last.into_iter().map(readme::markup).collect();
    Table::new(&headings.collect_vec(), lines.chain([last])).markdown()
}

/// A part with several rows counts by its default solver, and beyond that by the fastest.
fn total(rows: &[Row]) -> [f64; 2] {
    let cost = |row: &&Row| (row.solver().is_some(), (row.times[0] + row.times[1]).to_bits());
    let ordered = rows.iter().sorted_by_key(cost);
    let counted = ordered.unique_by(|row| (row.day.date.to_string(), row.part()));
    counted.fold([0.0; 2], |[parse, solve], row| [parse + row.times[0], solve + row.times[1]])
}

/// The rows of the days that the workspace still has.
fn read<'a>(workspace: &'a Workspace, section: &Section) -> Vec<Row<'a>> {
    let same = section.lines().find_map(|line| line.strip_prefix(IN_EVERY_ROW)).unwrap_or("");
    let same = same.trim().trim_end_matches('.').split(", ").filter_map(|it| it.split_once(' '));
    let same = same.map(|(heading, value)| (name(heading), value)).collect_vec();
    let mut headings = Vec::new();
    let row = |line: &str| {
        let cells = line.split('|').skip(1).map(str::trim).collect_vec();
        if cells.first() == Some(&"Day") {
            headings = cells.iter().map(|heading| name(heading)).collect();
        }
        let cells =
            BTreeMap::from_iter(same.iter().cloned().chain(headings.iter().cloned().zip(cells)));
        let cell = |heading| cells.get(&name(heading)).map(|it| readme::without_link(it));
        let (date, package): (Date, _) = (cell("Day")?.parse().ok()?, cell("Crate")?);
        let mut days = workspace.solving(date).into_iter();
        Some(Row {
            day: days.find(|day| Cell::from(&day.package).markdown == package)?,
            details: DETAILS.map(|heading| cell(heading).unwrap_or_default().to_owned()),
            times: [nanos(cell("Parse")?)?, nanos(cell("Solve")?)?],
        })
    };
    section.lines().filter_map(row).collect()
}

fn name(heading: &str) -> String {
    heading.trim_start_matches('>').to_lowercase()
}

/// Undoes [`Nanos`].
fn nanos(text: &str) -> Option<f64> {
    let (number, unit) = text.split_once(' ')?;
    let thousands = ["ns", "µs", "ms", "s"].iter().position(|it| *it == unit)?;
    Some(number.parse::<f64>().ok()? * 1e3_f64.powi(thousands as i32))
}
