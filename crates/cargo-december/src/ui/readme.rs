//! The sections of README.md that tasks keep, each between two markers, and the links in them.

use std::ops::Range;

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use aoc_output::{Cell, Table};
use aoc_solve::{Solution, Workspace, files};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

const FILE: &str = "README.md";

/// Replaces the section called `title` with what `rewrite` makes of it. The README is read at this
/// moment, so that nothing that was saved during a task's slow work is lost.
pub fn update(
    workspace: &Workspace,
    title: &str,
    rewrite: impl FnOnce(&str) -> String,
) -> Result<()> {
    let (mut text, inside) = read(workspace, title)?;
    let section = rewrite(&text[inside.clone()].replace('\r', ""));
    text.replace_range(
        inside,
        &format!("\n{}\n\n", section.trim_end()).replace('\n', line_end(&text)),
    );
    files::write(&workspace.root.join(FILE), text)?;
    aoc_output::note(format_args!("Updated the section {title} of {FILE}."));
    Ok(())
}

/// The README, and where the section lies in it. With the `title` Stars, that is between the lines
/// `<!-- stars:start -->` and `<!-- stars:end -->`. A README without them gets them at its end.
pub fn read(workspace: &Workspace, title: &str) -> Result<(String, Range<usize>)> {
    let both = ["start", "end"].map(|side| format!("<!-- {}:{side} -->", title.to_lowercase()));
    let [start, end] = &both;
    let path = workspace.root.join(FILE);
    let bytes = if files::exists(&path) { files::read(&path)? } else { Vec::new() };
    let mut text = String::from_utf8(bytes).context("README.md: expected UTF-8")?;
    if find(&both, &text).is_empty() {
        let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
        let gap = if text.is_empty() { "" } else { gap };
        text += &format!("{gap}## {title}\n\n{start}\n{end}\n").replace('\n', line_end(&text));
    }
    let inside = match &find(&both, &text)[..] {
        [(first, above), (second, below)] if [first, second] == [start, end] => {
            above.end..below.start
        }
        found => {
            let line = |at| text[..at].matches('\n').count() + 1;
            let found =
                found.iter().map(|(marker, at)| format!("{marker} on line {}", line(at.start)));
            bail!("{FILE}: expected {start} and then {end}, found {}", found.format(", "))
        }
    };
    Ok((text, inside))
}

/// A year's heading and table, and the empty line after them.
pub fn year(year: u16, summary: &str, table: Table) -> String {
    format!(
        "### [{year}](https://adventofcode.com/{year})\n\n{summary}\n\n{}\n\n",
        table.markdown()
    )
}

/// A crate outside the workspace's folder has no address that a reader could follow.
pub fn crate_link(workspace: &Workspace, solution: &Solution) -> Cell {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    let name = Cell::from(&solution.package);
    let Ok(folder) = solution.folder.strip_prefix(&workspace.root) else { return name };
    let path = folder.iter().map(|name| percent_encode(name.as_encoded_bytes(), ESCAPED)).join("/");
    name.link(if path.is_empty() { "." } else { &path })
}

/// The text of `markup` if it is a link, and otherwise all of it. It stays escaped.
pub fn without_link(markup: &str) -> &str {
    markup.strip_prefix('[').and_then(|it| it.split_once("](")).map_or(markup, |(text, _)| text)
}

/// A cell that is Markdown already.
pub fn markup(markdown: String) -> Cell {
    Cell { markdown, ..Cell::default() }
}

/// Each of `markers` that has a line to itself, and where that line lies.
fn find<'a>(markers: &[String], text: &'a str) -> Vec<(&'a str, Range<usize>)> {
    let lines = text.split_inclusive('\n').scan(0, |at, line| {
        *at += line.len();
        Some((line.trim_start_matches('\u{feff}').trim(), *at - line.len()..*at))
    });
    lines.filter(|(line, _)| markers.iter().any(|marker| marker == line)).collect()
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}
