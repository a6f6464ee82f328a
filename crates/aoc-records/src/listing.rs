//! A day's solvers.

use serde::{Deserialize, Serialize};

/// The output of `--list --json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    /// Always [`FORMAT`](crate::FORMAT).
    pub format: u32,
    /// The puzzle's year.
    pub year: u16,
    /// Its day of December.
    pub day: u8,
    /// By part and then by name, with the default one first.
    pub solvers: Vec<Entry>,
}

/// One solver.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// 1 or 2.
    pub part: u8,
    /// The name in its attribute, or `default`.
    pub name: String,
    /// False if it returns `Unsolved`.
    pub written: bool,
    /// Whether one call gives the answers to both parts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pair: bool,
}

impl Listing {
    /// The indices of the solvers that `--part` and `--solver` choose.
    pub fn select(&self, part: Option<u8>, solver: &str) -> Vec<usize> {
        let is_chosen = |&index: &usize| {
            let entry = &self.solvers[index];
            // A part with only named solvers has the first of them as its default.
            let is_default = index == 0 || self.solvers[index - 1].part != entry.part;
            part.is_none_or(|part| part == entry.part)
                && (is_all(solver)
                    || solver.eq_ignore_ascii_case(&entry.name)
                    || solver.eq_ignore_ascii_case("default") && is_default)
        };
        (0..self.solvers.len()).filter(is_chosen).collect()
    }

    /// The solvers in a line, for messages.
    pub fn describe(&self) -> String {
        let parts = self.solvers.chunk_by(|a, b| a.part == b.part).map(|entries| {
            let names = Vec::from_iter(entries.iter().map(|entry| entry.name.as_str()));
            format!("part {} has {}", entries[0].part, names.join(", "))
        });
        Vec::from_iter(parts).join("; ")
    }
}

/// Whether a `--solver` value asks for every solver.
pub fn is_all(solver: &str) -> bool {
    solver.eq_ignore_ascii_case("all")
}
