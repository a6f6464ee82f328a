//! Lays out a part for a terminal.

use itertools::Itertools;
use oxiri::{Iri, IriRef};
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter};

use crate::blocks::{self, Block, Kind, Span};
use crate::html::Node;
use crate::text::regex;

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

/// `address` is the page's own, or empty.
pub fn render(part: &[Node], address: &str, style: Style) -> String {
    let (blocks, targets) = blocks::read(part);
    let mut out = String::new();
    let mut follows_item = false;
    for block in blocks {
        let is_item = matches!(block.kind, Kind::Item(_));
        if !(out.is_empty() || is_item && follows_item) {
            out.push('\n');
        }
        follows_item = is_item;

        let text = match block.kind {
            _ if style.colour => block.spans.iter().map(|span| paint(span, block.kind)).join(""),
            Kind::Code => block.text(),
            _ => with_marks(&block.spans),
        };
        out += &match block.kind {
            Kind::Code => indent_code(&text, block.depth),
            _ => wrap_prose(&text, &block, style.width),
        };
        out.push('\n');
    }
    if !targets.is_empty() {
        out.push('\n');
    }
    for (number, target) in (1..).zip(targets) {
        out += &format!("[{number}] {}\n", resolve(target, address));
    }
    out
}

/// Where a link leads from the page at `address`, as one word.
fn resolve(target: &str, address: &str) -> String {
    // Browsers drop the same tabs and line breaks.
    let target = target.replace(['\t', '\n'], "").replace(' ', "%20");
    let full = Iri::parse(address).and_then(|page| page.resolve(&IriRef::parse(&*target)?));
    full.map_or(target, Iri::into_inner)
}

fn indent_code(text: &str, depth: usize) -> String {
    // Each tab ends at a tab stop, so only the text since the last one counts.
    let pieces = text.split_inclusive(['\n', '\t']).map(|piece| match piece.strip_suffix('\t') {
        Some(cell) => cell.to_owned() + &" ".repeat(TAB_STOP - display_width(cell) % TAB_STOP),
        None => piece.to_owned(),
    });
    textwrap::indent(String::from_iter(pieces).trim_matches('\n'), &"    ".repeat(depth + 1))
}

fn wrap_prose(text: &str, block: &Block, width: usize) -> String {
    let bullet = match block.kind {
        Kind::Item(Some(number)) => format!("{number}. "),
        Kind::Item(None) => "- ".to_owned(),
        _ => String::new(),
    };
    let first_margin = format!("{bullet:>0$}", 4 * block.depth);
    let margin = " ".repeat(first_margin.len());
    let options = Options::new(width)
        .initial_indent(&first_margin)
        .subsequent_indent(&margin)
        .break_words(false)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    // Spaces collapse, as in a browser.
    textwrap::fill(&regex!(" *(\n) *|( ) +").replace_all(text.trim(), "$1$2"), options)
}

/// The text, with its fonts marked as in Markdown.
fn with_marks(spans: &[Span]) -> String {
    // Emphasis goes around code, unless it is on only a part of that code.
    let runs = spans.chunk_by(|a, b| a.is_code && b.is_code).collect_vec();
    let is_all_emphasis = |run: &[Span]| matches!(run, [Span { is_emphasis: true, .. }]);
    let marked =
        |text, mark, is_wanted| if is_wanted { format!("{mark}{text}{mark}") } else { text };
    let marked_run = |run: &&[Span]| {
        let inner = |span: &Span| marked(span.text.clone(), '*', span.is_emphasis && run.len() > 1);
        marked(run.iter().map(inner).join(""), '`', run[0].is_code)
    };
    runs.chunk_by(|a, b| is_all_emphasis(a) == is_all_emphasis(b))
        .map(|runs| marked(runs.iter().map(marked_run).join(""), '*', is_all_emphasis(runs[0])))
        .join("")
}

/// Colours each word by itself, so that a line may end after any.
fn paint(span: &Span, kind: Kind) -> String {
    // Bold yellow, bold and cyan, from the terminal's own palette, to suit light and dark alike.
    let painted = match (span.is_emphasis || kind == Kind::Heading, span.is_code) {
        (true, true) => "\x1b[1;33m$0\x1b[0m",
        (true, false) => "\x1b[1m$0\x1b[0m",
        (false, true) => "\x1b[36m$0\x1b[0m",
        (false, false) => "$0",
    };
    regex!(r"\S+").replace_all(&span.text, painted).into_owned()
}
