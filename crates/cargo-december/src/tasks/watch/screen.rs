//! The one screen. Where there is no terminal, each finished screen is printed after the last.

use std::io::{self, IsTerminal};

use anyhow::{Error, Result};
use aoc_common::text::printable;
use aoc_output::Nanos;
use aoc_records::Status;
use console::{Term, strip_ansi_codes, style};
use itertools::Itertools;

use crate::inputs::Kind;
use crate::show::terminal;
use crate::solving::rows::{self, Row};

/// How many of the last lines that a solver printed are shown.
const PRINTED_LINES: usize = 6;

pub struct Screen {
    title: String,
    is_terminal: bool,
    has_colour: bool,
    errors: String,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
}

impl Screen {
    pub fn new(title: String) -> Self {
        let is_terminal = io::stdout().is_terminal();
        let has_colour = terminal::has_colour();
        console::set_colors_enabled(has_colour);
        let (errors, rows, notes) = Default::default();
        Self { title, is_terminal, has_colour, errors, rows, notes }
    }

    pub fn start(&mut self) -> Result<()> {
        (self.errors, self.rows, self.notes) = Default::default();
        self.doing("building", "")
    }

    /// Takes the compiler's errors, with their colours.
    pub fn set_errors(&mut self, errors: &str) {
        self.errors = if self.has_colour { errors.into() } else { strip_ansi_codes(errors).into() };
    }

    /// Shows what is under way, and what it has `printed` so far.
    pub fn doing(&self, work: &str, printed: &str) -> Result<()> {
        if self.is_terminal {
            self.draw(&format!("{work}…"), last_lines(printed))
        } else {
            Ok(())
        }
    }

    pub fn finish(&mut self, error: Option<Error>) -> Result<()> {
        self.notes.extend(error.map(|error| printable(&format!("error: {error:#}"))));
        self.draw("waiting for a save; Ctrl-C ends", self.printed())
    }

    fn draw(&self, state: &str, printed: String) -> Result<()> {
        let heading = format!("{}: {state}", style(&self.title).bold());
        let problems =
            rows::problems(self.rows.iter().filter(|it| it.record.status != Status::NoExample));
        let problems =
            problems.into_iter().map(|problem| problem.text).chain(self.notes.clone()).join("\n");
        let sections = [heading, self.errors.clone(), self.table(), problems, printed];
        let text = sections.iter().map(|it| it.trim_end()).filter(|it| !it.is_empty()).join("\n\n");
        if !self.is_terminal {
            return aoc_output::print(format_args!("{text}\n"));
        }

        // The first error matters most, so what does not fit is cut from the end.
        let terminal = Term::stdout();
        let (height, width) = terminal.size();
        let mut room = usize::from(height).saturating_sub(2);
        let fits = |line: &&str| {
            let needed = console::measure_text_width(line).div_ceil(width.max(1).into()).max(1);
            room.checked_sub(needed).map(|left| room = left).is_some()
        };
        let shown = text.lines().take_while(fits).collect_vec();
        let cut = text.lines().count() - shown.len();
        let more = (cut > 0).then(|| style(format!("({cut} more lines)")).dim().to_string());
        terminal.clear_screen()?;
        aoc_output::print(shown.into_iter().chain(more.as_deref()).join("\n"))
    }

    fn table(&self) -> String {
        if self.rows.is_empty() {
            return String::new();
        }
        let rows = self.rows.iter().sorted_by_key(|row| row.record.part);
        // The solver is named only where there is more than one to tell apart.
        let is_alone =
            self.rows.iter().map(|row| (&row.day.package, &row.record.solver)).all_equal();
        let cells = |row: &Row| {
            let of =
                if row.shares_date { format!(" of {}", row.day.package) } else { String::new() };
            let solver =
                if is_alone { String::new() } else { format!(" {}{of}", row.record.solver) };
            let time =
                row.record.solve_ns.zip(row.record.parse_ns).map(|(a, b)| Nanos((a + b) as f64));
            let time = time.map(|time| time.to_string()).unwrap_or_default();
            vec![
                format!("{}{solver}", row.record.part),
                row.input_label(),
                row.answer(),
                time,
                verdict(row),
            ]
        };
        let table =
            aoc_output::table(&["Part", "Input", "Answer", ">Time", "Status"], rows.map(cells));
        let failures = self.rows.iter().filter(|row| row.record.status.is_failure());
        let failures = failures.map(verdict).collect_vec();
        let paint = |line: &str| match line {
            _ if line.ends_with(" correct") => style(line).green().to_string(),
            _ if failures.iter().any(|word| line.ends_with(word)) => style(line).red().to_string(),
            _ => line.to_owned(),
        };
        table.lines().map(paint).join("\n")
    }

    /// What the first solver to fail printed, or else the last that printed anything.
    fn printed(&self) -> String {
        fn text(row: &Row) -> &str {
            let printed = row.run.as_ref().map_or("", |run| &run.printed);
            let backtrace = ["stack backtrace:", "note: run with `RUST_BACKTRACE"];
            let end = backtrace.iter().find_map(|start| printed.find(start));
            printed[..end.unwrap_or(printed.len())].trim_matches('\n')
        }

        let mut spoke = self.rows.iter().filter(|row| !text(row).is_empty());
        let failed = spoke.clone().find(|row| row.record.status.is_failure());
        let Some(row) = failed.or(spoke.next_back()) else { return String::new() };
        let lines = last_lines(text(row));
        format!("Part {} on {} printed:\n{lines}", row.record.part, row.input_label())
    }
}

fn last_lines(printed: &str) -> String {
    printable(&strip_ansi_codes(printed)).lines().tail(PRINTED_LINES).join("\n")
}

fn verdict(row: &Row) -> String {
    match (row.input, row.record.status) {
        (Kind::Personal, Status::Wrong) => "ruled out".to_owned(),
        _ => row.status_label(),
    }
}
