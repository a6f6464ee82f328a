//! Keeps tables of timings in README.md, one for each year. They never hold an answer.
//!
//! The README is the only store of the rows that a run does not measure, so they are read back.

use anyhow::Result;
use aoc_output::{Cell, Nanos, Table};
use aoc_solve::{Date, Workspace};
use itertools::Itertools;

use super::report::Report;
use super::timing::{Timed, is_pair};
use crate::ui::readme::{self, without_link};

pub const TITLE: &str = "Timings";

const HEADINGS: [&str; 7] = ["Day", "Crate", "Part", "Solver", "Input", ">Parse", ">Solve"];
const CRATE: usize = 1;
const PART: usize = 2;
const SOLVER: usize = 3;
const PARSE: usize = 5;

/// In a README that an earlier release wrote, it starts a line that stands for missing columns.
const IN_EVERY_ROW: &str = "In every row: ";

/// The part of a solver that gives both answers.
const BOTH: &str = "both";

struct Row {
    date: Date,
    /// In Markdown, for each of the [`HEADINGS`].
    cells: [String; 7],
}

/// Replaces the rows that `report` covers, and keeps those of the workspace's other days.
pub fn update(workspace: &Workspace, report: &Report, is_every_solver: bool) -> Result<()> {
    let new =
        report.results.iter().filter_map(|timed| Row::measured(workspace, timed)).collect_vec();
    readme::update(workspace, TITLE, |section| {
        let mut rows = section.lines().filter_map(|line| Row::read(section, line)).collect_vec();
        rows.retain(|old| {
            let is_redone = |new: &Row| {
                new.package() == old.package()
                    && new.shares_part(old)
                    && (is_every_solver || new.cells[SOLVER] == old.cells[SOLVER])
            };
            let mut days = workspace.solving(old.date).into_iter();
            days.any(|day| Cell::from(&day.package).markdown == old.package())
                && !new.iter().any(is_redone)
        });
        rows.extend(new);
        rows.sort_by_key(|row| (row.date, row.cells[CRATE..SOLVER].to_vec(), row.is_named()));

        let mut text = String::new();
        for year in rows.chunk_by(|a, b| a.date.year() == b.date.year()).rev() {
            let cells = year.iter().map(|row| row.cells.clone().map(readme::markup));
            text += &readme::year(
                year[0].date.year(),
                &format!("{} in all", total(year)),
                Table::new(&HEADINGS, cells),
            );
        }
        format!(
            "{text}Total: **{}**, counting each part once. Medians, last measured with {}.",
            total(&rows),
            Cell::from(report.machine()).markdown
        )
    })
}

impl Row {
    fn measured(workspace: &Workspace, Timed { row, timing, .. }: &Timed) -> Option<Self> {
        let (timing, date, [_, part, solver]) = (timing.as_ref()?, row.solution.date, row.label());
        let cells = [
            Cell::from(date).link(&date.address()),
            readme::crate_link(workspace, &row.solution),
            if is_pair(row) { BOTH.into() } else { part.into() },
            solver.into(),
            row.input_label().into(),
            Nanos(timing.parse.median).into(),
            Nanos(timing.solve.median).into(),
        ];
        Some(Self { date, cells: cells.map(|cell| cell.markdown) })
    }

    /// `None` unless this `line` of the `section` is a day's row.
    fn read(section: &str, line: &str) -> Option<Self> {
        let (_, same) = section.split_once(IN_EVERY_ROW).unwrap_or_default();
        let mut cells = line.split('|').skip(1);
        let cells = HEADINGS.map(|heading| {
            let mut same = same.split('.').take(1).flat_map(|line| line.split(", "));
            let shared = same.find_map(|column| column.strip_prefix(&heading.to_lowercase()));
            shared.or_else(|| cells.next()).unwrap_or_default().trim().to_owned()
        });
        Some(Self { date: without_link(&cells[0]).parse().ok()?, cells })
    }

    fn package(&self) -> &str {
        without_link(&self.cells[CRATE])
    }

    fn is_named(&self) -> bool {
        self.cells[SOLVER] != "default"
    }

    fn shares_part(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.cells[PART], &other.cells[PART]);
        self.date == other.date && (ours == theirs || ours == BOTH || theirs == BOTH)
    }

    /// Nanoseconds to parse and to solve. It undoes [`Nanos`].
    fn time(&self) -> f64 {
        let nanos = |cell: &String| {
            let (number, unit) = cell.split_once(' ')?;
            let thousands = ["ns", "µs", "ms", "s"].iter().position(|known| *known == unit)?;
            Some(number.parse::<f64>().ok()? * 1e3_f64.powi(thousands as i32))
        };
        self.cells[PARSE..].iter().filter_map(nanos).sum()
    }
}

/// A part with several rows counts by its default solver, and beyond that by the fastest.
fn total(rows: &[Row]) -> Nanos {
    let mut counted: Vec<&Row> = Vec::new();
    for row in rows.iter().sorted_by_key(|row| (row.is_named(), row.time() as u64)) {
        if !counted.iter().any(|other| other.shares_part(row)) {
            counted.push(row);
        }
    }
    Nanos(counted.into_iter().map(Row::time).sum())
}
