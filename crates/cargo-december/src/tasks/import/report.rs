//! What an import tells the player at its end.

use std::fmt;
use std::path::PathBuf;

use itertools::Itertools;

use crate::system::files;
use crate::workspace::date::Date;

#[derive(Default)]
pub struct Report {
    pub package: String,
    pub folder: PathBuf,
    pub dates: Vec<Date>,
    pub solvers: usize,
    pub inputs_new: usize,
    pub inputs_there: usize,
    /// The crates that came with the solvers.
    pub crates: Vec<String>,
    /// Files that were copied, but that look like inputs.
    pub ignored: Vec<String>,
    pub left_out: Vec<String>,
    changes: Vec<String>,
    chores: Vec<String>,
}

impl Report {
    pub fn of(package: &str, folder: PathBuf) -> Self {
        Self { package: package.to_owned(), folder, ..Self::default() }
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
        let Some(first) = self.dates.first() else { return Ok(()) };
        writeln!(out, "Imported {} into {}.\n", self.package, files::shown(&self.folder))?;
        let days = self.dates.iter().map(|date| date.day()).join(", ");
        let rows = [
            ("Days", format!("{days} of {}", first.year())),
            ("Solvers", self.solvers.to_string()),
            ("Inputs", format!("{} new, {} there already", self.inputs_new, self.inputs_there)),
            ("Its crates", self.crates.join(", ")),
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
        let all_is_well = if self.chores.is_empty() { "Nothing needs your hand. " } else { "" };
        write!(out, "\n{all_is_well}Run a day with `{} run {first}`.", crate::show::command())
    }
}
