//! Makes a day's crate. Its files are written as day 1 of 2015, and then given their real date.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use aoc_output::UsageError;
use aoc_solve::{Date, Workspace, files};
use clap::ValueEnum;
use toml_edit::{DocumentMut, Item, value};

/// The examples of a new day: none, and advice on how to write one.
pub const EXAMPLES: &str = include_str!("../../templates/day/examples.toml.in");

const BUILD: (&str, &str) = ("build.rs", include_str!("../../templates/day/build.rs.in"));
const MAIN: &str = include_str!("../../templates/day/main.rs.in");

/// Where plain days find the two files that are the same for all of them.
const SHARED: &str = ".cargo/day";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Style {
    /// Plain functions
    Plain,
    /// Functions with `#[aoc]` attributes
    AocRunner,
}

impl Style {
    fn of(workspace: &Workspace) -> Result<Self> {
        let Some(style) = workspace.metadata.pointer("/aoc/style") else {
            return Ok(Self::AocRunner);
        };
        style.as_str().and_then(|name| Self::from_str(name, false).ok()).with_context(|| {
            let manifest = files::shown(&workspace.manifest_path());
            format!(r#"{manifest}: expected style = "plain" or "aoc-runner", found {style}"#)
        })
    }

    fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Plain => &[
                ("Cargo.toml", include_str!("../../templates/plain/Cargo.toml.in")),
                ("src/lib.rs", include_str!("../../templates/plain/lib.rs.in")),
                ("examples.toml", EXAMPLES),
            ],
            Self::AocRunner => &[
                ("Cargo.toml", include_str!("../../templates/day/Cargo.toml.in")),
                ("src/lib.rs", include_str!("../../templates/day/lib.rs.in")),
                ("examples.toml", EXAMPLES),
                ("src/main.rs", MAIN),
                BUILD,
            ],
        }
    }
}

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

/// Writes a day into `folder`, in the workspace's own style unless another is `asked` for.
pub fn write(
    workspace: &Workspace,
    folder: &Path,
    package: &str,
    date: Date,
    asked: Option<Style>,
) -> Result<()> {
    let usual = Style::of(workspace)?;
    let style = asked.unwrap_or(usual);
    if style == Style::Plain {
        write_shared(&workspace.root)?;
    }
    let (year, day) = (date.year(), date.day());
    for (file, ours) in style.files() {
        // The player's own template is written in the workspace's style.
        let own = workspace.root.join("template").join(file);
        let has_own = style == usual && files::exists(&own);
        let text = if has_own { files::read_text(&own)? } else { ours.to_string() };
        let is_part_2 = |item: &str| item.contains(", part2)]") || item.starts_with("fn part2(");
        let is_wanted = |item: &&str| date.parts().contains(&2) || !is_part_2(item);
        let mut text = String::from_iter(text.split_inclusive("\n\n").filter(is_wanted))
            .replace("2015, day 1", &format!("{year}, day {day}"))
            .replace("2015/day/1", &format!("{year}/day/{day}"))
            .replace("year = 2015", &format!("year = {year}"))
            .replace("(day1", &format!("(day{day}"));
        if *file == "Cargo.toml" {
            text = manifest(&text, package, date).context("the template's Cargo.toml")?;
        }
        files::write(&folder.join(file), text)?;
    }
    Ok(())
}

/// Gives the workspace at `root` what its plain days share, as far as it lacks that.
pub fn write_shared(root: &Path) -> Result<()> {
    let all = [BUILD, ("main.rs", MAIN)].map(|(name, text)| (root.join(SHARED).join(name), text));
    let mut missing = all.into_iter().filter(|(file, _)| !files::exists(file));
    missing.try_for_each(|(file, text)| files::write(&file, text))
}

fn manifest(template: &str, package: &str, date: Date) -> Result<String> {
    let document: DocumentMut = template.parse()?;
    let name = document.get("package").and_then(|package| package.get("name")?.as_str());
    let name = name.context("expected a [package] with a name")?;
    // The binary has the package's name too.
    let mut document: DocumentMut =
        template.replace(&format!("\"{name}\""), &format!("\"{package}\"")).parse()?;
    let own = &mut document["package"];
    own["name"] = value(package);
    ensure!(own.get("metadata").is_none_or(Item::is_table_like), "expected metadata to be a table");
    own["metadata"]["aoc"]["year"] = value(i64::from(date.year()));
    own["metadata"]["aoc"]["day"] = value(i64::from(date.day()));
    Ok(document.to_string())
}
