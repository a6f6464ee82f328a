//! A table, for a terminal or as Markdown.

use std::fmt::{self, Display};
use std::ops::Add;

use aoc_common::text::printable;
use comfy_table::{
    CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, TableStyle, Width,
};

/// A table of plain text, laid out. [`Table::new`] explains the `headings`.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    Table::new(headings, rows).to_string()
}

/// Text as a terminal shows it, and as Markdown. Whatever it is made from stays plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// With the escape codes of its colours, if it has been painted.
    pub shown: String,
    /// With its marks escaped.
    pub markdown: String,
}

impl<T: Display> From<T> for Cell {
    fn from(text: T) -> Self {
        let shown = printable(&text.to_string());
        // Several lines are a drawing, which needs a fixed width and all of its spaces.
        let is_drawing = shown.contains('\n');
        let escape = |character| match character {
            '\n' => "<br>".to_owned(),
            ' ' if is_drawing => "&nbsp;".to_owned(),
            mark if "&<>|`\\*_[]~$".contains(mark) => format!("&#{};", u32::from(mark)),
            other => other.to_string(),
        };
        let escaped = String::from_iter(shown.chars().map(escape));
        Self {
            shown,
            markdown: if is_drawing { format!("<code>{escaped}</code>") } else { escaped },
        }
    }
}

impl Cell {
    /// Gives it a style, such as `anstyle`'s, where [colours](crate::has_colour) are wanted.
    pub fn paint(mut self, style: impl Display) -> Self {
        if !self.shown.is_empty() && crate::has_colour() {
            self.shown = format!("{style}{}{style:#}", self.shown);
        }
        self
    }

    /// Makes it a link in Markdown.
    pub fn link(self, address: &str) -> Self {
        Self { markdown: format!("[{}]({address})", self.markdown), ..self }
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        Self { shown: self.shown + &next.shown, markdown: self.markdown + &next.markdown }
    }
}

/// Its [`Display`] is for a terminal, and leaves out a column that has nothing in it.
#[derive(Debug)]
pub struct Table<'a> {
    headings: &'a [&'a str],
    rows: Vec<Vec<Cell>>,
    width: Option<u16>,
}

impl<'a> Table<'a> {
    /// A heading that starts with `>` aligns its column to the right, and one that starts with `~`
    /// lets its column be cut to [fit](Self::fit).
    pub fn new<R>(headings: &'a [&'a str], rows: impl IntoIterator<Item = R>) -> Self
    where
        R: IntoIterator<Item: Into<Cell>>,
    {
        let rows = rows.into_iter().map(|row| row.into_iter().map(Into::into).collect());
        Self { headings, rows: rows.collect(), width: None }
    }

    /// Keeps each row to one line of `width` columns, as far as its headings allow.
    pub fn fit(self, width: u16) -> Self {
        Self { width: Some(width), ..self }
    }

    /// The table in GitHub's Markdown.
    pub fn markdown(&self) -> String {
        let rule =
            self.headings.iter().map(|name| if name.starts_with('>') { "--:" } else { "---" });
        let body = self.rows.iter().map(|row| row.iter().map(|cell| &*cell.markdown).collect());
        let lines = [self.names(), rule.collect()].into_iter().chain(body);
        Vec::from_iter(lines.map(|cells| format!("| {} |", cells.join(" | ")))).join("\n")
    }

    fn names(&self) -> Vec<&str> {
        self.headings.iter().map(|heading| heading.trim_start_matches(['>', '~'])).collect()
    }
}

impl Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = comfy_table::Table::new();
        table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('-')));
        table.set_header(self.names()).set_truncation_indicator("…");
        table.add_rows(self.rows.iter().map(|row| row.iter().map(|cell| &cell.shown)));
        if let Some(width) = self.width {
            table.set_width(width).set_content_arrangement(ContentArrangement::Dynamic);
            // No text has this in it, so a cut comes at the edge and not after a word.
            table.set_delimiter('\0').row_iter_mut().for_each(|row| _ = row.max_height(1));
        }
        for (index, (column, heading)) in table.column_iter_mut().zip(self.headings).enumerate() {
            let mut cells = self.rows.iter().filter_map(|row| row.get(index));
            column.set_padding((if index == 0 { 0 } else { 2 }, 0));
            column.set_constraint(match heading.starts_with('~') {
                _ if !self.rows.is_empty() && cells.all(|cell| cell.shown.is_empty()) => {
                    ColumnConstraint::Hidden
                }
                true => ColumnConstraint::UpperBoundary(Width::Percentage(100)),
                false => ColumnConstraint::ContentWidth,
            });
            if heading.starts_with('>') {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        f.write_str(&table.trim_fmt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_drops_an_empty_column_and_cuts_a_loose_one() {
        let rows = [["1", "", "Ada of the very long name"], ["10", "", "Bo"]];
        let table = Table::new(&[">Rank", "Note", "~Name"], rows).fit(16);
        assert_eq!(table.to_string(), "Rank  Name\n----------------\n   1  Ada of th…\n  10  Bo");
    }

    #[test]
    fn a_cell_stays_text_in_a_terminal_and_in_markdown() {
        let table = Table::new(&[">A"], [[Cell::from("\x1b|*").link("x")]]);
        assert_eq!(table.markdown(), "| A |\n| --: |\n| [&#92;u{1b}&#124;&#42;](x) |");
        assert!(!table.to_string().contains('\x1b'));
    }
}
