//! Lays out blocks for a terminal.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use crate::html::{Block, Font, Kind, Span};

/// How to show a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// The columns that prose may fill. Code blocks and single words are never broken.
    pub width: usize,
    /// Without colour there is no escape code, and prose has `*emphasis*` and `` `code` ``. Code
    /// blocks then show no emphasis, as a mark would shift their columns.
    pub colour: bool,
}

const TAB_STOP: usize = 8;

/// `address` is the page's own, if it is known.
pub fn render(blocks: &[Block], address: Option<&str>, style: Style) -> String {
    let (mut out, mut references) = (String::new(), String::new());
    let mut numbers = HashMap::new();
    let mut follows_item = false;
    for block in blocks {
        let block = &with_numbers(block, |target| {
            let target = address.map_or(target.to_owned(), |address| resolve(target, address));
            let next = numbers.len() + 1;
            *numbers.entry(target).or_insert_with_key(|target| {
                references.push_str(&format!("[{next}] {target}\n"));
                next
            })
        });
        let is_item = matches!(block.kind, Kind::Item(_));
        if !(out.is_empty() || is_item && follows_item) {
            out.push('\n');
        }
        follows_item = is_item;

        let margin = "    ".repeat(block.depth);
        match block.kind {
            Kind::Code => code(&mut out, block, &(margin + "    "), style),
            Kind::Item(number) => {
                let bullet = number.map_or("  - ".to_owned(), |number| format!("{number:2}. "));
                let margin = "    ".repeat(block.depth.saturating_sub(1)) + &bullet;
                prose(&mut out, block, &margin, style);
            }
            Kind::Heading | Kind::Paragraph => prose(&mut out, block, &margin, style),
        }
    }
    if references.is_empty() { out } else { out + "\n" + &references }
}

/// The block with a number after each link. In code, it waits for the line's end, to shift nothing.
fn with_numbers(block: &Block, mut number: impl FnMut(&str) -> usize) -> Block {
    let mut links = block.links.iter().peekable();
    let (mut spans, mut start) = (Vec::new(), 0);
    for (index, Span { text, font }) in block.spans.iter().enumerate() {
        let is_last = index + 1 == block.spans.len();
        let mut rest = text.as_str();
        while let Some(link) = links.peek() {
            let end = link.end.saturating_sub(start);
            let Some(after) = rest.get(end..) else { break };
            let (end, gap) = match (block.kind == Kind::Code).then(|| after.find('\n')) {
                None => (end, ""),
                Some(None) if !is_last => break,
                Some(line_end) => (end + line_end.unwrap_or(after.len()), " "),
            };
            spans.extend((end > 0).then(|| Span { text: rest[..end].to_owned(), font: *font }));
            let text = format!("{gap}[{}]", number(&link.target));
            spans.push(Span { text, font: Font::default() });
            (rest, start) = (&rest[end..], start + end);
            links.next();
        }
        spans.extend((!rest.is_empty()).then(|| Span { text: rest.to_owned(), font: *font }));
        start += rest.len();
    }
    Block { spans, links: Vec::new(), ..*block }
}

/// Where a link leads from the page at `address`.
fn resolve(target: &str, address: &str) -> String {
    let has_scheme = target.split(['/', '?', '#']).next().is_some_and(|it| it.contains(':'));
    let Some((scheme, page)) = address.split_once("://").filter(|_| !has_scheme) else {
        return target.to_owned();
    };
    let (path, tail) = target.split_at(target.find(['?', '#']).unwrap_or(target.len()));
    if path.is_empty() || path.starts_with("//") {
        return if path.is_empty() { address.to_owned() } else { format!("{scheme}:") } + target;
    }
    // The first step is the host, which no path leaves.
    let mut steps = Vec::from_iter(page.split('/'));
    steps.truncate(if path.starts_with('/') { 1 } else { (steps.len() - 1).max(1) });
    for step in path.trim_start_matches('/').split('/') {
        match step {
            "." => {}
            ".." => steps.truncate((steps.len() - 1).max(1)),
            _ => steps.push(step),
        }
    }
    format!("{scheme}://{}{tail}", steps.join("/"))
}

fn code(out: &mut String, block: &Block, margin: &str, style: Style) {
    let mut column = None;
    for Span { text, font } in &block.spans {
        let font = Font { is_code: true, ..*font };
        for piece in text.split_inclusive(['\n', '\t']) {
            let shown = piece.trim_end_matches(['\n', '\t']);
            if piece != "\n" {
                out.push_str(if column.is_none() { margin } else { "" });
                paint(out, shown, font, style);
                *column.get_or_insert(0) += shown.width();
            }
            if piece.ends_with('\n') {
                out.push('\n');
                column = None;
            } else if let (true, Some(column)) = (piece.ends_with('\t'), &mut column) {
                let gap = TAB_STOP - *column % TAB_STOP;
                out.push_str(&" ".repeat(gap));
                *column += gap;
            }
        }
    }
    if column.is_some() {
        out.push('\n');
    }
}

/// Starts with `margin`, and indents further lines as far.
fn prose(out: &mut String, block: &Block, margin: &str, style: Style) {
    out.push_str(margin);
    let mut column = margin.len();
    for (index, word) in words(block, style).iter().enumerate() {
        if index > 0 && (word.starts_line || column + 1 + word.width > style.width) {
            out.push('\n');
            out.push_str(&" ".repeat(margin.len()));
            column = margin.len();
        } else if index > 0 {
            out.push(' ');
            column += 1;
        }
        out.push_str(&word.painted);
        column += word.width;
    }
    out.push('\n');
}

/// Text between two spaces. Its colours end with it, so a line may too.
#[derive(Default)]
struct Word {
    painted: String,
    width: usize,
    starts_line: bool,
}

fn words(block: &Block, style: Style) -> Vec<Word> {
    let marked;
    let spans = if style.colour {
        &block.spans[..]
    } else {
        marked = [Span { text: with_marks(&block.spans), font: Font::default() }];
        &marked
    };
    let (mut words, mut word) = (Vec::new(), Word::default());
    for Span { text, font } in spans {
        let font = Font { is_emphasis: font.is_emphasis || block.kind == Kind::Heading, ..*font };
        for piece in text.split_inclusive([' ', '\n']) {
            let shown = piece.trim_end_matches([' ', '\n']);
            paint(&mut word.painted, shown, font, style);
            word.width += shown.width();
            if shown != piece && !word.painted.is_empty() {
                words.push(std::mem::take(&mut word));
            }
            word.starts_line |= piece.ends_with('\n');
        }
    }
    words.extend((!word.painted.is_empty()).then_some(word));
    words
}

/// The text, with its fonts marked as in Markdown.
fn with_marks(spans: &[Span]) -> String {
    let mut out = String::new();
    // The marks that are open, innermost last.
    let mut open = Vec::new();
    for (index, Span { text, font }) in spans.iter().enumerate() {
        // Of two marks that open together, the one that goes on longer is the outer.
        let next = spans.get(index + 1).map(|span| span.font).unwrap_or_default();
        let mut marks = [('*', font.is_emphasis), ('`', font.is_code)];
        if next.is_code && !next.is_emphasis {
            marks.reverse();
        }
        while open.iter().any(|&mark| marks.contains(&(mark, false))) {
            out.extend(open.pop());
        }
        for (mark, is_wanted) in marks {
            if is_wanted && !open.contains(&mark) {
                open.push(mark);
                out.push(mark);
            }
        }
        out.push_str(text);
    }
    out.extend(open.iter().rev());
    out
}

fn paint(out: &mut String, text: &str, font: Font, style: Style) {
    // Bold yellow, bold and cyan, from the terminal's own palette, to suit light and dark alike.
    let colour = match (font.is_emphasis, font.is_code) {
        (true, true) => Some("1;33"),
        (true, false) => Some("1"),
        (false, true) => Some("36"),
        (false, false) => None,
    };
    match colour.filter(|_| style.colour && !text.is_empty()) {
        Some(colour) => out.extend(["\x1b[", colour, "m", text, "\x1b[0m"]),
        None => out.push_str(text),
    }
}
