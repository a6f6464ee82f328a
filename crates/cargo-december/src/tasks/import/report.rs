//! What an import tells the player at its end.

use std::fmt;

use itertools::Itertools;

use aoc_solve::system::command;
use aoc_solve::workspace::date::Date;

#[derive(Default)]
pub struct Report {
    /// Its first line.
    pub title: String,
    pub dates: Vec<Date>,
    pub solvers: usize,
    pub inputs_new: usize,
    pub inputs_there: usize,
    pub crates: Vec<String>,
    pub crates_there: Vec<String>,
    /// Files that were copied, but that look private.
    pub ignored: Vec<String>,
    pub left_out: Vec<String>,
    changes: Vec<String>,
    chores: Vec<String>,
}

impl Report {
    pub fn print(&self) -> anyhow::Result<()> {
        aoc_output::print(aoc_common::text::printable(self.to_string().trim_end()))
    }

    /// Something that is different now, and needs no action.
    pub fn changed(&mut self, what: String) {
        self.changes.push(what);
    }

    pub fn needs_hand(&mut self, what_and_why: String) {
        self.chores.push(what_and_why);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}\n", self.title)?;
        let years = self.dates.chunk_by(|a, b| a.year() == b.year());
        let mut days = years.map(|it| {
            format!("{} of {}", it.iter().map(|it| it.day()).dedup().join(", "), it[0].year())
        });
        let rows = [
            ("Days", days.join("; ")),
            ("Solvers", if self.solvers > 0 { self.solvers.to_string() } else { String::new() }),
            ("Inputs", format!("{} new, {} there already", self.inputs_new, self.inputs_there)),
            ("Crates", self.crates.join(", ")),
            ("Here before", self.crates_there.join(", ")),
            ("Git ignores", self.ignored.join(", ")),
            ("Left out", self.left_out.iter().sorted().dedup().join(", ")),
        ];
        for (label, text) in rows.iter().filter(|(_, text)| !text.is_empty()) {
            writeln!(out, "  {label:11} {text}")?;
        }
        for (heading, list) in [("Good to know", &self.changes), ("Needs your hand", &self.chores)]
        {
            if !list.is_empty() {
                writeln!(out, "\n{heading}:\n  - {}", list.iter().unique().join("\n  - "))?;
            }
        }
        let all_is_well = self.chores.is_empty().then(|| "Nothing needs your hand.".to_owned());
        let next =
            self.dates.first().map(|day| format!("Run a day with `{} run {day}`.", command()));
        write!(out, "\n{}", all_is_well.into_iter().chain(next).join(" "))
    }
}
