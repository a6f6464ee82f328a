//! Every year's stars.

use aoc_output::{Cell, Table};
use aoc_solve::system::command;
use aoc_solve::workspace::Workspace;
use aoc_solve::workspace::date::Date;
use serde_json::json;

use crate::stars::cache::{Stars, Year, possible};
use crate::ui::view::View;
use crate::ui::words::{GOLD, QUIET, count};

pub fn view(workspace: &Workspace, stars: &Stars) -> View {
    let (mut rows, mut years) = (Vec::new(), Vec::new());
    for (&year, earned) in stars.years.iter().rev() {
        let (won, all) = (earned.count(), possible(year));
        let days = Date::all_of(year).filter(|&date| !workspace.solving(date).is_empty()).count();
        let next_day = earned.next(year).map(Date::day);
        let [gold, dots] = [won.min(all), all.saturating_sub(won)].map(|count| count as usize);
        rows.push([
            year.into(),
            format!("{won}/{all}").into(),
            Cell::from("*".repeat(gold)).paint(GOLD) + Cell::from(".".repeat(dots)).paint(QUIET),
            next_day.map_or(Cell::default(), Cell::from),
            count(days as u64, "day").into(),
        ]);
        years.push(json!({
            "year": year,
            "stars": won,
            "out_of": all,
            "days_with_crates": days,
            "next_day": next_day,
        }));
    }

    let total: u32 = stars.years.values().map(Year::count).sum();
    View {
        title: format!("{} in all", count(total, "star")),
        table: Table::new(&["Year", ">Stars", "~", ">Next day", ">Here"], rows),
        note: format!("`{} start YEAR` takes a year's next day.", command()),
        fetched: stars.listed.or(stars.years.values().filter_map(|year| year.fetched).min()),
        json: json!({"stars": total, "years": years}),
    }
}
