//! The sections of README.md that tasks keep, each between two markers, and the links in them.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use aoc_output::Cell;
use aoc_solve::system::files;
use aoc_solve::workspace::date::Date;
use aoc_solve::workspace::{Solution, Workspace};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

pub struct Section {
    name: String,
    path: PathBuf,
    /// The whole README.
    text: String,
    /// What lies between the markers' lines.
    inside: Range<usize>,
}

impl Section {
    /// With the `title` Stars, it lies between `<!-- stars:start -->` and `<!-- stars:end -->`.
    /// A README without them gets them at its end, under that title.
    pub fn read(workspace: &Workspace, title: &str) -> Result<Self> {
        let name = title.to_lowercase();
        let both = ["start", "end"].map(|side| format!("<!-- {name}:{side} -->"));
        let [start, end] = &both;
        let path = workspace.root.join("README.md");
        let bytes = if files::exists(&path) { files::read(&path)? } else { Vec::new() };
        let shown = files::shown(&path);
        let mut text =
            String::from_utf8(bytes).with_context(|| format!("{shown}: expected UTF-8"))?;
        if find(&both, &text).is_empty() {
            let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
            let gap = if text.is_empty() { "" } else { gap };
            text += &format!("{gap}## {title}\n\n{start}\n{end}\n").replace('\n', line_end(&text));
        }
        match &find(&both, &text)[..] {
            [(first, above), (second, below)] if [first, second] == [start, end] => {
                Ok(Self { inside: above.end..below.start, name, path, text })
            }
            found => {
                let line = |at| text[..at].matches('\n').count() + 1;
                let found = found.iter().map(|(it, at)| format!("{it} on line {}", line(at.start)));
                bail!("{shown}: expected {start} and then {end}, found {}", found.format(", "))
            }
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text[self.inside.clone()].lines()
    }

    pub fn replace(mut self, paragraphs: &[String]) -> Result<()> {
        let inside = format!("\n{}\n\n", paragraphs.join("\n\n"));
        self.text.replace_range(self.inside, &inside.replace('\n', line_end(&self.text)));
        files::write(&self.path, &self.text)?;
        let shown = files::shown(&self.path);
        aoc_output::note(format_args!("The {} are now in {shown}.", self.name));
        Ok(())
    }
}

pub fn year_heading(year: u16) -> String {
    format!("### [{year}]({SITE}/{year})")
}

pub fn puzzle_link(text: &str, date: Date) -> Cell {
    Cell::from(text).link(&date.address())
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

const SITE: &str = "https://adventofcode.com";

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
