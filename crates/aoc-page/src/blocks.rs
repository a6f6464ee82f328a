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
        match node {
            Node::Start(name, _) => reader.open(name, node.attribute("href")),
            Node::End(name) => reader.close(name),
            Node::Text(text) => reader.text(text),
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
    /// In a code block, the numbers of links wait for the end of the line, so as to shift nothing.
    waiting_numbers: String,
    /// For each open list that has numbers, those still to come.
    lists: Vec<Option<std::ops::RangeFrom<usize>>>,
    open_emphases: usize,
    open_codes: usize,
    in_pre: bool,
}

impl<'a> Reader<'a> {
    fn open(&mut self, name: &str, href: &'a str) {
        match name {
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => self.kind = Kind::Heading,
            "ul" => self.lists.push(None),
            "ol" => self.lists.push(Some(1..)),
            "li" => {
                self.kind = Kind::Item(self.lists.last_mut().and_then(|it| it.as_mut()?.next()))
            }
            "pre" => self.in_pre = true,
            "br" => self.push("\n"),
            "em" | "strong" | "b" | "i" => self.open_emphases += 1,
            "code" => self.open_codes += 1,
            "a" => {
                self.end_link();
                self.target = href.trim();
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            // An empty one must not pass its kind on to the next block.
            "li" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => self.kind = Kind::Paragraph,
            "ul" | "ol" => _ = self.lists.pop(),
            "pre" => self.in_pre = false,
            "em" | "strong" | "b" | "i" => {
                self.open_emphases = self.open_emphases.saturating_sub(1)
            }
            "code" => self.open_codes = self.open_codes.saturating_sub(1),
            "a" => self.end_link(),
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

    fn end_link(&mut self) {
        if self.target.is_empty() {
            return;
        }
        let number = self.targets.insert_full(take(&mut self.target)).0 + 1;
        if self.in_pre {
            self.waiting_numbers += &format!(" [{number}]");
        } else {
            self.push(&format!("[{number}]"));
        }
    }

    fn end_block(&mut self) {
        // A font or a link that was left open goes no further than its block.
        (self.open_emphases, self.open_codes) = (0, 0);
        self.end_link();
        let numbers = take(&mut self.waiting_numbers);
        if !numbers.is_empty() {
            self.push(&numbers);
        }
        let spans = take(&mut self.spans);
        if spans.iter().any(|span| !span.text.trim().is_empty()) {
            let kind = take(&mut self.kind);
            let kind = if self.in_pre { Kind::Code } else { kind };
            self.blocks.push(Block { kind, depth: self.lists.len().min(DEEPEST), spans });
        }
    }
}
