//! Makes a day's crate. Its files are written as day 1 of 2015, and then given their real date.

use std::path::Path;

use anyhow::{Context, Result};
use aoc_output::UsageError;
use toml_edit::{DocumentMut, Item, Table, value};

use super::date::Date;
use crate::system::files;

/// The examples of a new day: none, and advice on how to write one.
pub const EXAMPLES: &str = include_str!("../../templates/day/examples.toml.in");

const FILES: [(&str, &str); 5] = [
    ("Cargo.toml", include_str!("../../templates/day/Cargo.toml.in")),
    ("build.rs", include_str!("../../templates/day/build.rs.in")),
    ("src/lib.rs", include_str!("../../templates/day/lib.rs.in")),
    ("src/main.rs", include_str!("../../templates/day/main.rs.in")),
    ("examples.toml", EXAMPLES),
];

/// Where a workspace may keep files to use in place of ours. A clone has its own in the second.
const OWN_FOLDERS: [&str; 2] = ["template", "xtask/template"];

/// The package for a day called `name`, or else after its year.
pub fn package(date: Date, name: Option<&str>) -> Result<String, UsageError> {
    let year = date.year().to_string();
    let name = name.unwrap_or(&year);
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    if name.len() <= 40 && name.split('-').all(is_word) {
        return Ok(format!("day{:02}-{name}", date.day()));
    }
    let rule = "up to 40 lower-case letters and digits, with `-` between words";
    Err(UsageError(format!("expected a name of {rule}, found `{name}`")))
}

/// Writes a day of the workspace at `root` into `folder`.
pub fn write(root: &Path, folder: &Path, package: &str, date: Date) -> Result<()> {
    let (year, day) = (date.year(), date.day());
    for (file, ours) in FILES {
        let text = own(root, file)?.unwrap_or_else(|| ours.to_owned());
        let is_wanted = |item: &&str| date.parts().contains(&2) || !item.contains(", part2)]");
        let mut text = String::from_iter(text.split_inclusive("\n\n").filter(is_wanted))
            .replace("2015, day 1", &format!("{year}, day {day}"))
            .replace("2015/day/1", &format!("{year}/day/{day}"))
            .replace("year = 2015", &format!("year = {year}"))
            .replace("(day1", &format!("(day{day}"));
        if file == "Cargo.toml" {
            text = manifest(&text, package, date).context("the template's Cargo.toml")?;
        }
        files::write(&folder.join(file), text)?;
    }
    Ok(())
}

fn own(root: &Path, file: &str) -> Result<Option<String>> {
    let mut paths = OWN_FOLDERS.iter().map(|folder| root.join(folder).join(file));
    let Some(path) = paths.find(|path| files::exists(path)) else { return Ok(None) };
    files::read_text(&path).map(Some)
}

fn manifest(template: &str, package: &str, date: Date) -> Result<String> {
    let document: DocumentMut = template.parse()?;
    let name = document.get("package").and_then(|package| package.get("name")?.as_str());
    let name = name.context("expected a [package] with a name")?;
    // The binary has the package's name too.
    let mut document: DocumentMut =
        template.replace(&format!("\"{name}\""), &format!("\"{package}\"")).parse()?;
    document["package"]["name"] = value(package);
    let mut metadata = Table::new();
    metadata.set_implicit(true);
    let aoc = [("year", i64::from(date.year())), ("day", date.day().into())];
    let metadata = document["package"]["metadata"].or_insert(Item::Table(metadata));
    let metadata = metadata.as_table_like_mut().context("expected metadata to be a table")?;
    metadata.insert("aoc", Item::Table(Table::from_iter(aoc)));
    Ok(document.to_string())
}
