//! Keeps tables of stars in README.md, one for each year. They never hold an answer.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::calendar::Calendar;
use crate::stars::kept::Stars;
use crate::ui::readme::{self, Section};
use aoc_solve::workspace::Workspace;

pub fn section(workspace: &Workspace) -> Result<Section> {
    Section::read(workspace, "Stars")
}

/// A year whose days the site has not told of stays as it is, as on a fresh clone.
pub fn update(workspace: &Workspace, section: Section, stars: &Stars, now: Duration) -> Result<()> {
    let lines = section.lines().collect_vec();
    let old = lines.chunk_by(|_, next| !next.starts_with("### ")).filter_map(|lines| {
        let year = readme::without_link(lines[0].strip_prefix("### ")?).parse().ok()?;
        Some((year, lines.join("\n").trim_end().to_owned()))
    });
    let mut years: BTreeMap<u16, String> = old.collect();

    for (&year, kept) in stars.years.iter().filter(|(_, kept)| kept.unplaced == 0) {
        if kept.fetched.or(stars.listed).is_some() || !years.contains_key(&year) {
            years.remove(&year);
            let calendar = Calendar::new(workspace, stars, year, now);
            years.extend(table(workspace, year, &calendar).map(|table| (year, table)));
        }
    }
    section.replace(&years.into_values().rev().collect_vec())
}

/// `None` if no day has a star or a crate.
fn table(workspace: &Workspace, year: u16, calendar: &Calendar) -> Option<String> {
    let played = calendar.days.iter().filter(|day| day.stars > 0 || !day.crates.is_empty());
    let rows = Vec::from_iter(played.map(|day| {
        let name = [format!("Day {}", day.date.day())].into_iter().chain(day.title.clone());
        let crates = workspace.solving(day.date).into_iter();
        vec![
            readme::puzzle_link(&name.format(": ").to_string(), day.date),
            "⭐".repeat(day.stars.into()).into(),
            readme::markup(crates.map(|it| readme::crate_link(workspace, it).markdown).join(", ")),
        ]
    }));
    (!rows.is_empty()).then(|| {
        let table = aoc_output::Table::new(&["Puzzle", "Stars", "Crate"], rows).markdown();
        let (heading, all) = (readme::year_heading(year), 2 * calendar.days.len());
        format!("{heading}\n\n{} of {all} stars\n\n{table}", calendar.stars)
    })
}
