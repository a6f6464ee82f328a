//! Turns HTML into a flat list of blocks. Nothing here or after it recurses, however deep the page.

use std::ops::Range;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

/// Takes the place of each character that a terminal would obey and not show.
pub const UNPRINTABLE: char = char::REPLACEMENT_CHARACTER;

/// Lists that lie deeper are not indented further.
const DEEPEST: usize = 6;

/// The visible text of a page.
#[derive(Default)]
pub struct Page {
    pub blocks: Vec<Block>,
    /// Those that lie in no other.
    pub articles: Vec<Article>,
    /// The blocks of `<main>`.
    pub main: Option<Range<usize>>,
    /// The part that the page's form asks an answer for.
    pub level: Option<usize>,
}

pub struct Article {
    pub blocks: Range<usize>,
    /// Whether it has the class `day-desc`, as each part of a puzzle does.
    pub is_part: bool,
    pub is_closed: bool,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: Kind,
    /// How many lists it lies in.
    pub depth: usize,
    pub spans: Vec<Span>,
    /// Those that end in it, in order. They are kept apart so that they split no span.
    pub links: Vec<Link>,
}

#[derive(Clone, Debug)]
pub struct Link {
    /// Where its text ends in the block's, in bytes.
    pub end: usize,
    /// As the page gives it, so it may be relative.
    pub target: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
#[derive(Clone, Debug)]
pub struct Span {
    pub text: String,
    pub font: Font,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Font {
    pub is_emphasis: bool,
    pub is_code: bool,
    /// Code with the class `puzzle-input`, which is how a page shows a short input.
    pub is_input: bool,
}

impl Page {
    pub fn parse(html: &str) -> Self {
        let mut emitter = DefaultEmitter::default();
        // So that a `<` in a script or a style opens no tag.
        emitter.naively_switch_states(true);
        let mut reader = Reader::default();
        for Ok(token) in Tokenizer::new_with_emitter(html.trim_start_matches('\u{feff}'), emitter) {
            match token {
                Token::StartTag(tag) => reader.open(&tag),
                Token::EndTag(tag) => reader.close(&tag.name),
                Token::String(text) => reader.text(&String::from_utf8_lossy(&text)),
                _ => {}
            }
        }
        reader.end_block();
        reader.page
    }
}

impl Block {
    pub fn text(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect()
    }
}

/// The words of some blocks, with single spaces between them.
pub fn one_line<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> String {
    let texts = Vec::from_iter(blocks.into_iter().map(Block::text));
    Vec::from_iter(texts.iter().flat_map(|text| text.split_whitespace())).join(" ")
}

/// An address as one word of printable text. Browsers drop the same tabs and line breaks.
pub fn printable_address(address: &str) -> String {
    let kept = address.trim().chars().filter(|it| !matches!(it, '\t' | '\n' | '\r'));
    String::from_iter(kept.map(|it| if is_printable(it) { it } else { UNPRINTABLE }))
        .replace(' ', "%20")
}

#[derive(Default)]
struct Reader {
    page: Page,
    /// The block being read.
    kind: Kind,
    spans: Vec<Span>,
    /// The bytes of text in `spans`.
    length: usize,
    links: Vec<Link>,
    /// The target of the link being read.
    target: Option<String>,
    /// For each open list that has numbers, the latest.
    lists: Vec<Option<usize>>,
    open_articles: usize,
    open_emphases: usize,
    open_codes: usize,
    in_input: bool,
    in_main: bool,
    in_pre: bool,
    is_hidden: bool,
}

impl Reader {
    fn open(&mut self, tag: &StartTag<()>) {
        let attribute = |name: &[u8]| {
            tag.attributes.get(name).and_then(|value| str::from_utf8(value).ok()).unwrap_or("")
        };
        let has_class = |class| attribute(b"class").split_ascii_whitespace().any(|it| it == class);
        let role = Role::of(&tag.name);
        if role.is_block() {
            self.end_block();
        }
        let here = self.page.blocks.len()..self.page.blocks.len();
        match role {
            Role::Article => {
                if self.open_articles == 0 {
                    let is_part = has_class("day-desc");
                    self.page.articles.push(Article { blocks: here, is_part, is_closed: false });
                    self.leave_lists_and_code();
                }
                self.open_articles += 1;
            }
            Role::Main if self.page.main.is_none() => {
                (self.page.main, self.in_main) = (Some(here), true);
            }
            Role::Heading => self.kind = Kind::Heading,
            Role::List => self.lists.push((*tag.name == b"ol").then_some(0)),
            Role::Item => {
                let number = self.lists.last_mut().and_then(Option::as_mut).map(|number| {
                    *number += 1;
                    *number
                });
                self.kind = Kind::Item(number);
            }
            Role::Pre => self.in_pre = true,
            Role::Break => self.push("\n"),
            Role::Emphasis => self.open_emphases += 1,
            Role::Code => {
                self.open_codes += 1;
                self.in_input = has_class("puzzle-input");
            }
            Role::Link => {
                self.end_link();
                self.target = Some(printable_address(attribute(b"href")));
            }
            Role::Hidden => self.is_hidden = true,
            Role::Field if attribute(b"name") == "level" => {
                self.page.level = attribute(b"value").parse().ok();
            }
            Role::Main | Role::Field | Role::OtherBlock | Role::OtherInline => {}
        }
    }

    fn close(&mut self, name: &[u8]) {
        let role = Role::of(name);
        if role.is_block() {
            self.end_block();
            self.kind = Kind::Paragraph;
        }
        match role {
            Role::Article => {
                self.open_articles = self.open_articles.saturating_sub(1);
                if let (0, Some(article)) = (self.open_articles, self.page.articles.last_mut()) {
                    article.is_closed = true;
                    self.leave_lists_and_code();
                }
            }
            Role::Main => self.in_main = false,
            Role::List => _ = self.lists.pop(),
            Role::Pre => self.in_pre = false,
            Role::Emphasis => self.open_emphases = self.open_emphases.saturating_sub(1),
            Role::Code => {
                self.open_codes = self.open_codes.saturating_sub(1);
                self.in_input = false;
            }
            Role::Link => self.end_link(),
            Role::Hidden => self.is_hidden = false,
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        if self.is_hidden {
            return;
        }
        let text = String::from_iter(text.chars().map(|character| match character {
            '\n' | '\t' if self.in_pre => character,
            '\n' | '\t' => ' ',
            _ if is_printable(character) => character,
            _ => UNPRINTABLE,
        }));
        // HTML ignores a line break that comes straight after `<pre>`.
        let is_start = self.spans.is_empty();
        self.push(text.strip_prefix('\n').filter(|_| is_start).unwrap_or(&text));
    }

    fn push(&mut self, text: &str) {
        let font = Font {
            is_emphasis: self.open_emphases > 0,
            is_code: self.open_codes > 0,
            is_input: self.in_input,
        };
        self.length += text.len();
        match self.spans.last_mut() {
            Some(last) if last.font == font => last.text.push_str(text),
            _ => self.spans.push(Span { text: text.to_owned(), font }),
        }
    }

    fn end_link(&mut self) {
        let target = self.target.take().filter(|target| !target.is_empty());
        self.links.extend(target.map(|target| Link { end: self.length, target }));
    }

    fn end_block(&mut self) {
        // A font or a link that was left open goes no further than its block.
        (self.open_emphases, self.open_codes, self.in_input) = (0, 0, false);
        self.end_link();
        self.length = 0;
        let (spans, links) = (std::mem::take(&mut self.spans), std::mem::take(&mut self.links));
        if spans.iter().all(|span| span.text.trim().is_empty()) {
            return;
        }
        let kind = std::mem::take(&mut self.kind);
        let kind = if self.in_pre { Kind::Code } else { kind };
        self.page.blocks.push(Block { kind, depth: self.lists.len().min(DEEPEST), spans, links });

        let end = self.page.blocks.len();
        if let (1.., Some(article)) = (self.open_articles, self.page.articles.last_mut()) {
            article.blocks.end = end;
        }
        if let (true, Some(main)) = (self.in_main, &mut self.page.main) {
            main.end = end;
        }
    }

    fn leave_lists_and_code(&mut self) {
        self.lists.clear();
        self.in_pre = false;
    }
}

/// What an element means to the reader.
#[derive(Clone, Copy)]
enum Role {
    Article,
    Main,
    Heading,
    List,
    Item,
    Pre,
    OtherBlock,
    Break,
    Emphasis,
    Code,
    Link,
    Hidden,
    Field,
    OtherInline,
}

impl Role {
    fn of(name: &[u8]) -> Self {
        match name {
            b"article" => Self::Article,
            b"main" => Self::Main,
            [b'h', b'1'..=b'6'] => Self::Heading,
            b"ul" | b"ol" => Self::List,
            b"li" => Self::Item,
            b"pre" => Self::Pre,
            b"p" | b"div" | b"blockquote" | b"section" | b"header" | b"footer" | b"nav" | b"hr"
            | b"form" | b"center" | b"table" | b"tr" | b"td" | b"th" | b"dt" | b"dd" => {
                Self::OtherBlock
            }
            b"br" => Self::Break,
            b"em" | b"strong" | b"b" | b"i" => Self::Emphasis,
            b"code" => Self::Code,
            b"a" => Self::Link,
            b"script" | b"style" | b"title" | b"noscript" | b"iframe" | b"textarea" => Self::Hidden,
            b"input" => Self::Field,
            _ => Self::OtherInline,
        }
    }

    fn is_block(self) -> bool {
        use Role::*;
        matches!(self, Article | Main | Heading | List | Item | Pre | OtherBlock)
    }
}

/// False for controls, for Unicode's own line breaks, and for marks that set the direction of text.
pub fn is_printable(character: char) -> bool {
    !character.is_control()
        && !matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}'
        )
}
