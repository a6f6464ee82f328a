//! Markdown in which every cell and item stays plain text.

use aoc_common::text::printable;
use itertools::Itertools;

/// A table. As in `output::table`, a heading that starts with `>` aligns its column right.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let escaped = |row: Vec<String>| row.iter().map(|cell| escape(cell)).collect();
    table_of_markup(headings, rows.into_iter().map(escaped))
}

/// A table whose cells are Markdown already.
pub fn table_of_markup(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let names = headings.iter().map(|heading| heading.trim_start_matches('>')).join(" | ");
    let rule = headings.iter().map(|heading| if heading.starts_with('>') { "--:" } else { "---" });
    let body = rows.into_iter().map(|row| row.join(" | "));
    let lines = [names, rule.format(" | ").to_string()].into_iter().chain(body);
    lines.map(|line| format!("| {line} |")).join("\n")
}

pub fn list(items: &[String]) -> String {
    items.iter().map(|item| format!("- {}", escape(item))).join("\n")
}

pub fn link(text: &str, address: &str) -> String {
    format!("[{}]({address})", escape(text))
}

/// The text of `markup` if it is a [`link`], and otherwise all of it. It stays escaped.
pub fn without_link(markup: &str) -> &str {
    markup.strip_prefix('[').and_then(|it| it.split_once("](")).map_or(markup, |(text, _)| text)
}

/// A file's name as part of a link's address.
pub fn path_segment(name: &[u8]) -> String {
    let encode = |&byte: &u8| match byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    name.iter().map(encode).collect()
}

pub fn escape(text: &str) -> String {
    // Several lines are a drawing, which needs a fixed width and all of its spaces.
    let is_drawing = text.contains('\n');
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '\n' => escaped.push_str("<br>"),
            ' ' if is_drawing => escaped.push_str("&nbsp;"),
            '&' | '<' | '>' | '|' | '`' | '\\' | '*' | '_' | '[' | ']' | '~' | '$' => {
                escaped.push_str(&format!("&#{};", u32::from(character)));
            }
            _ => escaped.push(character),
        }
    }
    if is_drawing { format!("<code>{escaped}</code>") } else { escaped }
}
