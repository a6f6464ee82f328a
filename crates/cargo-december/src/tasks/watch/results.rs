//! What a round has found, and how that is laid out in the room there is.

use aoc_common::text::printable;
use aoc_output::Nanos;
use aoc_records::Status;
use console::{strip_ansi_codes, style};
use itertools::Itertools;

use crate::inputs::Kind;
use crate::show::columns::count;
use crate::solving::compile::Compiled;
use crate::solving::rows::{self, Row};

#[derive(Default)]
pub struct Results {
    pub compiled: Compiled,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
    outputs: Vec<Output>,
}

/// What was printed, by each run that printed just that.
pub struct Output {
    runs: Vec<String>,
    lines: Vec<String>,
}

impl Output {
    pub fn new(run: String, printed: &str) -> Self {
        let text =
            printable(&strip_ansi_codes(printed).replace("\r\n", "\n").replace('\t', "    "));
        Self {
            runs: vec![run],
            lines: text.trim_matches('\n').lines().map(str::to_owned).collect(),
        }
    }

    /// In at most `room` lines, after a blank one and its heading. What is cut is its middle.
    fn show(&self, room: usize, width: usize) -> Vec<String> {
        let heading = format!("Printed by {}:", self.runs.join(", and by "));
        let mut shown = vec![String::new(), style(heading).cyan().to_string()];
        if self.lines.len() <= room {
            shown.extend(self.lines.iter().cloned());
        } else {
            let kept = room.saturating_sub(1);
            let cut = count((self.lines.len() - kept) as u32, "more line");
            shown.extend(self.lines[..kept.div_ceil(2)].iter().cloned());
            shown.push(style(format!("… {cut} …")).dim().to_string());
            shown.extend(self.lines[self.lines.len() - kept / 2..].iter().cloned());
        }
        // A grid that wraps cannot be read.
        shown.iter().map(|line| console::truncate_str(line, width, "…").into_owned()).collect()
    }
}

impl Results {
    pub fn add(&mut self, rows: Vec<Row>) {
        for row in &rows {
            let is_alone = rows.iter().map(solver).all_equal();
            let solver = if is_alone { String::new() } else { format!(" {}", solver(row)) };
            let input = if row.input == Kind::Personal {
                "your input".to_owned()
            } else {
                row.input_label()
            };
            let output =
                Output::new(format!("part {}{solver} on {input}", row.record.part), printed(row));
            match self.outputs.iter_mut().find(|it| it.lines == output.lines) {
                Some(same) => same.runs.extend(output.runs),
                None if output.lines.is_empty() => {}
                None => self.outputs.push(output),
            }
        }
        self.rows.extend(rows);
    }

    /// The screen, in `height` lines of `width` columns. `live` is from the run that is under way.
    pub fn fit(&self, live: Option<&Output>, height: usize, width: usize) -> Vec<String> {
        let outputs =
            self.outputs.iter().chain(live.filter(|it| !it.lines.is_empty())).collect_vec();
        let mut lines = wrap(&self.summary(), width);
        // The first error matters most, so it is the end that goes. Output keeps a part of the room.
        let most = height - (4 * outputs.len()).min(height / 3);
        if lines.len() > most {
            let kept = most.saturating_sub(1);
            let cut = count((lines.len() - kept) as u32, "more line");
            lines.truncate(kept);
            lines.push(style(format!("… {cut} …")).dim().to_string());
        }

        // Each output takes a blank line, a heading and at least one more.
        let room = height.saturating_sub(lines.len());
        let fitting =
            if 3 * outputs.len() <= room { outputs.len() } else { room.saturating_sub(1) / 3 };
        let hidden = outputs.len() - fitting;
        let room = room.saturating_sub(2 * fitting + hidden.min(1));
        let lengths = outputs[..fitting].iter().map(|output| output.lines.len()).collect_vec();
        for (output, share) in outputs.iter().zip(shares(&lengths, room)) {
            lines.extend(output.show(share, width));
        }
        if hidden > 0 {
            let cut = count(hidden as u32, "more run");
            lines.push(style(format!("… the output of {cut} …")).dim().to_string());
        }
        lines
    }

    /// Everything, with the compiler's warnings too. What a solver printed is not fitted to `width`,
    /// and starts at column `left`.
    pub fn all(&self, width: usize, left: usize) -> Vec<String> {
        let mut lines = wrap(&self.summary(), width);
        for Output { runs, lines: whole } in &self.outputs {
            let rest = whole.iter().map(|line| line.chars().skip(left).collect()).collect();
            lines.extend(Output { runs: runs.clone(), lines: rest }.show(usize::MAX, usize::MAX));
        }
        for warning in &self.compiled.warnings {
            lines.extend(wrap(&format!("\n{}", plain(warning).trim_end()), width));
        }
        lines
    }

    /// The errors, the answers and what is wrong with them.
    pub fn summary(&self) -> String {
        let rows = self.rows.iter().filter(|it| it.record.status != Status::NoExample);
        let problems = rows::problems(rows).into_iter().map(|problem| problem.text);
        let warnings = self.compiled.warnings.len() as u32;
        let warnings =
            (warnings > 0).then(|| style(count(warnings, "compiler warning")).yellow().to_string());
        let notes =
            problems.chain(self.notes.iter().map(|it| printable(it))).chain(warnings).join("\n");
        let sections = [plain(&self.compiled.errors), self.table(), notes];
        sections.iter().map(|it| it.trim_end()).filter(|it| !it.is_empty()).join("\n\n")
    }

    fn table(&self) -> String {
        if self.rows.is_empty() {
            return String::new();
        }
        let is_alone = self.rows.iter().map(solver).all_equal();
        let cells = |row: &Row| {
            let solver = if is_alone { String::new() } else { format!(" {}", solver(row)) };
            let time = row.record.solve_ns.zip(row.record.parse_ns);
            let time = time.map(|(a, b)| Nanos((a + b) as f64).to_string()).unwrap_or_default();
            let input = row.input_label() + if row.is_guess() { " (guessed)" } else { "" };
            vec![
                format!("{}{solver}", row.record.part),
                input,
                row.answer(),
                time,
                self.status(row),
            ]
        };
        let rows = self.rows.iter().sorted_by_key(|row| row.record.part).map(cells);
        let table = aoc_output::table(&["Part", "Input", "Answer", ">Time", "Status"], rows);
        let failures = self.rows.iter().filter(|row| row.record.status.is_failure());
        let failures = failures.map(|row| self.status(row)).collect_vec();
        let paint = |line: &str| match line {
            _ if line.ends_with(" correct") => style(line).green().to_string(),
            _ if line.ends_with(DOUBTED) => style(line).yellow().to_string(),
            _ if failures.iter().any(|word| line.ends_with(word)) => style(line).red().to_string(),
            _ => line.to_owned(),
        };
        table.lines().map(paint).join("\n")
    }

    fn status(&self, row: &Row) -> String {
        let is_doubted = |guess: &Row| {
            guess.is_guess()
                && guess.record.part == row.record.part
                && guess.record.status.is_failure()
        };
        match (row.input, row.record.status) {
            (Kind::Personal, Status::Wrong) => "ruled out".to_owned(),
            (Kind::Personal, Status::Ok) if !row.checked && self.rows.iter().any(is_doubted) => {
                DOUBTED.to_owned()
            }
            _ => row.status_label(),
        }
    }
}

const DOUBTED: &str = "unchecked, and a guess fails";

/// Without the report of a panic, where the row's own message says all that it does.
fn printed(row: &Row) -> &str {
    let printed = row.run.as_ref().map_or("", |run| &run.printed);
    let is_told = row.record.place.is_some() && printed.ends_with("to display a backtrace\n");
    printed.rsplit_once("\nthread '").filter(|_| is_told).map_or(printed, |(before, _)| before)
}

fn solver(row: &Row) -> String {
    let of = if row.shares_date { format!(" of {}", row.day.package) } else { String::new() };
    format!("{}{of}", row.record.solver)
}

/// The compiler's text, with its colours only if they are wanted.
fn plain(text: &str) -> String {
    if console::colors_enabled() { text.into() } else { strip_ansi_codes(text).into() }
}

/// Divides `room`. From the shortest on, each is whole if that leaves the others a glimpse, since
/// half a grid is of little use. Those that remain share evenly.
fn shares(lengths: &[usize], mut room: usize) -> Vec<usize> {
    let mut shares = vec![0; lengths.len()];
    for (done, index) in (0..lengths.len()).sorted_by_key(|&index| lengths[index]).enumerate() {
        let (length, waiting) = (lengths[index], lengths.len() - done);
        let is_whole = length + 3 * (waiting - 1) <= room;
        shares[index] = if is_whole { length } else { length.min(room / waiting) };
        room -= shares[index];
    }
    shares
}

/// The lines of `text`, broken so that none is wider than `width`. A broken line loses its colours.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width.max(1)).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut lines = Vec::new();
    for line in text.lines() {
        if line.len() <= width || console::measure_text_width(line) <= width {
            lines.push(line.to_owned());
        } else {
            lines.extend(
                textwrap::wrap(&strip_ansi_codes(line), &options).into_iter().map(String::from),
            );
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen(outputs: &[(&str, usize)], note: &str, height: usize) -> String {
        let output = |&(run, lines): &(&str, usize)| {
            Output::new(run.to_owned(), &(1..=lines).map(|it| format!("{run}{it}")).join("\n"))
        };
        let (notes, outputs) = (vec![note.to_owned()], outputs.iter().map(output).collect());
        let lines = Results { notes, outputs, ..Results::default() }.fit(None, height, 30);
        assert!(lines.len() <= height.max(2), "{lines:?}");
        strip_ansi_codes(&lines.join("|")).into_owned()
    }

    #[test]
    fn a_short_output_is_whole_and_a_long_one_takes_the_rest_and_marks_its_cut() {
        assert_eq!(
            screen(&[("a", 100), ("b", 2)], "note", 12),
            "note||Printed by a:|a1|a2|… 96 more lines …|a99|a100||Printed by b:|b1|b2"
        );
        assert!(screen(&[("a", 15), ("b", 140)], "note", 23).contains("a8|a9"));
    }

    #[test]
    fn a_wide_grid_is_moved_sideways_and_never_wrapped() {
        let outputs = vec![Output::new("a".to_owned(), "..#.....\n...#....")];
        let results = Results { outputs, ..Results::default() };
        assert_eq!(results.all(4, 2)[2..], ["#.....", ".#...."]);
    }

    #[test]
    fn whatever_does_not_fit_is_counted() {
        let many = [("a", 1), ("b", 1), ("c", 1)];
        assert!(screen(&many, "note", 6).ends_with("a1|… the output of 2 more runs …"));
        assert_eq!(screen(&[], &"line\n".repeat(9), 3), "line|line|… 7 more lines …");
        for height in 3..30 {
            assert!(screen(&many, &"word ".repeat(200), height).contains(" more line"));
        }
    }

    #[test]
    fn what_a_solver_prints_stays_text_and_within_the_width() {
        let lines =
            Output::new("a".to_owned(), &format!("\x1b[2J\x07{}", "#".repeat(50))).show(1, 20);
        assert_eq!(lines[2], "\\u{7}##############…");
    }
}
