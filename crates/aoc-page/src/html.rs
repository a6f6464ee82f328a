//! Turns HTML into a flat list of tags and text, and finds elements in it.
//!
//! There is no tree, so nothing recurses, and a deep page takes no longer than a flat one.

use std::collections::HashMap;

use html5gum::{DefaultEmitter, HtmlString, Token, Tokenizer};

use crate::text::{one_line, printable};

/// The elements whose text a browser does not show.
const HIDDEN: &str = "script style title noscript iframe textarea";
/// The elements that start on a line of their own.
const BLOCKS: &str = "article blockquote center dd div dt footer form h1 h2 h3 h4 h5 h6 header hr \
                      li main nav ol p pre section table td th tr ul";

/// A tag, or the text between two. All its strings are [`printable`].
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// A tag's name. Text has an empty one.
    pub name: String,
    pub is_start: bool,
    attributes: HashMap<String, String>,
    /// What it adds to the visible text, which for some tags is a line break.
    pub text: String,
}

pub struct Element<'a> {
    pub inside: &'a [Node],
    /// The rest of what was searched, from its end tag on. It is empty if there is no end tag.
    pub after: &'a [Node],
}

pub fn parse(html: &str) -> Vec<Node> {
    let mut emitter = DefaultEmitter::default();
    // So that a `<` in a script or a style opens no tag.
    emitter.naively_switch_states(true);
    let string = |bytes: &HtmlString| printable(&String::from_utf8_lossy(bytes));
    let mut nodes: Vec<Node> = Vec::new();
    for Ok(token) in Tokenizer::new_with_emitter(html.trim_start_matches('\u{feff}'), emitter) {
        let is_hidden = nodes.last().is_some_and(|tag| tag.is_start && lists(HIDDEN, &tag.name));
        let mut node = Node::default();
        match token {
            Token::StartTag(tag) => {
                (node.name, node.is_start) = (string(&tag.name), true);
                node.attributes
                    .extend(tag.attributes.iter().map(|(key, it)| (string(key), string(it))));
            }
            Token::EndTag(tag) => node.name = string(&tag.name),
            Token::String(text) if !is_hidden => node.text = string(&text),
            _ => continue,
        }
        if node.is_block() || node.opens("br") {
            node.text.push('\n');
        }
        nodes.push(node);
    }
    nodes
}

/// The elements with a name, such as `main`, or a class, such as `.user`, that lie in no other such.
pub fn select<'a>(mut nodes: &'a [Node], selector: &str) -> impl Iterator<Item = Element<'a>> {
    std::iter::from_fn(move || {
        let start = nodes.iter().position(|node| node.opens(selector))?;
        let (name, rest) = (&nodes[start].name, &nodes[start + 1..]);
        let mut depth = 1;
        let end = rest.iter().position(|node| {
            if node.name == *name {
                depth += if node.is_start { 1 } else { -1 };
            }
            depth == 0
        });
        let (inside, after) = rest.split_at(end.unwrap_or(rest.len()));
        nodes = after;
        Some(Element { inside, after })
    })
}

/// What the first element for a [selector](select) holds.
pub fn find<'a>(nodes: &'a [Node], selector: &str) -> Option<&'a [Node]> {
    Some(select(nodes, selector).next()?.inside)
}

/// The visible text.
pub fn text(nodes: &[Node]) -> String {
    nodes.iter().map(|node| &*node.text).collect()
}

/// The visible text, on one line.
pub fn words(nodes: &[Node]) -> String {
    one_line(&text(nodes))
}

impl Node {
    /// Empty unless this is a start tag that has it.
    pub fn attribute(&self, key: &str) -> &str {
        self.attributes.get(key).map_or("", String::as_str)
    }

    /// Whether it is the start tag of an element for a [selector](select).
    pub fn opens(&self, selector: &str) -> bool {
        match selector.strip_prefix('.') {
            Some(class) => lists(self.attribute("class"), class),
            None => self.is_start && self.name == selector,
        }
    }

    pub fn is_block(&self) -> bool {
        lists(BLOCKS, &self.name)
    }
}

/// Whether `word` is in a list that is separated by spaces, as HTML's classes are.
fn lists(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}
