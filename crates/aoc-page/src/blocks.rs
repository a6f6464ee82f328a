//! Groups a part's text into paragraphs, items and code blocks.

use std::mem::take;

use indexmap::IndexSet;

use crate::html::Node;

/// Lists that lie deeper are not indented further.
const DEEPEST: usize = 6;

pub struct Block {
    pub kind: Kind,
    /// How many lists it lies in.
    pub depth: usize,
    pub spans: Vec<Span>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    Heading,
    #[default]
    Paragraph,
    /// The start of a list's item, with its number if the list has them.
    Item(Option<usize>),
    /// A `<pre>`.
    Code,
}

/// Text in one font. Outside a code block, a line break in it stands for a `<br>`.
pub struct Span {
    pub text: String,
    pub is_emphasis: bool,
    pub is_code: bool,
}

impl Block {
    pub fn text(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect()
    }
}

/// The blocks, with a number such as `[1]` after each link, and the targets in that order.
pub fn read<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> (Vec<Block>, IndexSet<&'a str>) {
    let mut reader = Reader::default();
    for node in nodes {
        if node.is_block() {
            reader.end_block();
        }
        reader.node(node);
        if reader.open_codes == 0 && !reader.in_pre {
            reader.push_numbers();
        }
    }
    reader.end_block();
    (reader.blocks, reader.targets)
}

#[derive(Default)]
struct Reader<'a> {
    blocks: Vec<Block>,
    targets: IndexSet<&'a str>,
    /// The block being read.
    kind: Kind,
    spans: Vec<Span>,
    /// The target of the link being read, or nothing.
    target: &'a str,
    /// The numbers of links wait for the end of inline code, or of a code block's line, so that
    /// they are not read as code and shift nothing.
    waiting_numbers: String,
    /// For each open list that has numbers, those still to come.
    lists: Vec<Option<std::ops::RangeFrom<usize>>>,
    open_emphases: usize,
    open_codes: usize,
    in_pre: bool,
}

impl<'a> Reader<'a> {
    fn node(&mut self, node: &'a Node) {
        let opens = node.is_start;
        let nested = |depth: usize| if opens { depth + 1 } else { depth.saturating_sub(1) };
        match &*node.name {
            "" => self.text(&node.text),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" if opens => self.kind = Kind::Heading,
            "li" if opens => {
                let numbers = self.lists.last_mut().and_then(Option::as_mut);
                self.kind = Kind::Item(numbers.and_then(Iterator::next));
            }
            "ul" if opens => self.lists.push(None),
            "ol" if opens => self.lists.push(Some(1..)),
            "ul" | "ol" => _ = self.lists.pop(),
            "pre" => self.in_pre = opens,
            "br" => self.push("\n"),
            "em" | "strong" | "b" | "i" => self.open_emphases = nested(self.open_emphases),
            "code" => self.open_codes = nested(self.open_codes),
            "a" => {
                self.end_link();
                self.target = node.attribute("href").trim();
            }
            // An empty heading or item must not pass its kind on to the next block.
            _ if node.is_block() && !opens => self.kind = Kind::Paragraph,
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        if !self.in_pre {
            self.push(&text.replace(['\n', '\t'], " "));
        } else if let Some((line, rest)) = text.split_once('\n') {
            let numbers = take(&mut self.waiting_numbers);
            self.push(&format!("{line}{numbers}\n{rest}"));
        } else {
            self.push(text);
        }
    }

    fn push(&mut self, text: &str) {
        let (is_emphasis, is_code) = (self.open_emphases > 0, self.open_codes > 0 || self.in_pre);
        match self.spans.last_mut() {
            Some(last) if last.is_emphasis == is_emphasis && last.is_code == is_code => {
                last.text += text;
            }
            _ => self.spans.push(Span { text: text.to_owned(), is_emphasis, is_code }),
        }
    }

    fn push_numbers(&mut self) {
        let numbers = take(&mut self.waiting_numbers);
        if !numbers.is_empty() {
            self.push(&numbers);
        }
    }

    fn end_link(&mut self) {
        if !self.target.is_empty() {
            let number = self.targets.insert_full(take(&mut self.target)).0 + 1;
            let gap = if self.in_pre { " " } else { "" };
            self.waiting_numbers += &format!("{gap}[{number}]");
        }
    }

    fn end_block(&mut self) {
        // A font or a link that was left open goes no further than its block.
        (self.open_emphases, self.open_codes) = (0, 0);
        self.end_link();
        self.push_numbers();
        let spans = take(&mut self.spans);
        if spans.iter().any(|span| !span.text.trim().is_empty()) {
            let kind = take(&mut self.kind);
            let kind = if self.in_pre { Kind::Code } else { kind };
            self.blocks.push(Block { kind, depth: self.lists.len().min(DEEPEST), spans });
        }
    }
}
