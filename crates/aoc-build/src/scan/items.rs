//! Splits the tokens of a module into items, each with its attributes.

use proc_macro2::{Delimiter, TokenTree};

use super::condition::Condition;
use super::tokens::{self, is_group, is_mark, is_word};

/// A function, a module, a macro's call or the like.
pub struct Item<'a> {
    pub attributes: Vec<Attribute>,
    pub tokens: &'a [TokenTree],
}

pub struct Attribute {
    /// The last word of its path.
    pub name: String,
    /// What follows the name: a list in brackets, or `=` and a value.
    pub rest: Vec<TokenTree>,
    /// When it applies, which is always unless it stands in a `cfg_attr`.
    pub condition: Condition,
}

/// The `#![..]` attributes that open a module, and its items.
///
/// An item ends after a `;` or a `{..}`, and before an attribute. That splits a few items in two,
/// such as `const A: B = B { .. };`, but none that can hold a solver.
pub fn split(mut rest: &[TokenTree]) -> (Vec<Attribute>, Vec<Item<'_>>) {
    let mut opening = Vec::new();
    while let [hash, bang, brackets, after @ ..] = rest
        && is_mark(hash, '#')
        && is_mark(bang, '!')
    {
        opening.extend(Attribute::parse(&tokens::inside(brackets), &Condition::ALWAYS));
        rest = after;
    }

    let mut items = Vec::new();
    while !rest.is_empty() {
        let mut attributes = Vec::new();
        while starts_with_attribute(rest) {
            attributes.extend(Attribute::parse(&tokens::inside(&rest[1]), &Condition::ALWAYS));
            rest = &rest[2..];
        }
        let is_end = |&end: &usize| {
            let last = &rest[end - 1];
            is_mark(last, ';')
                || is_group(last, Delimiter::Brace)
                || starts_with_attribute(&rest[end..])
        };
        let (tokens, after) = rest.split_at((1..rest.len()).find(is_end).unwrap_or(rest.len()));
        items.push(Item { attributes, tokens });
        rest = after;
    }
    (opening, items)
}

/// When the thing that carries `attributes` is compiled into the library.
pub fn condition_of(attributes: &[Attribute]) -> Condition {
    attributes.iter().fold(Condition::ALWAYS, |so_far, attribute| {
        let demand = match attribute.name.as_str() {
            "test" => Some(Condition::ALWAYS.not()),
            "cfg" => tokens::by_commas(&attribute.list()).next().and_then(Condition::parse),
            _ => None,
        };
        let Some(demand) = demand else { return so_far };
        so_far.and(&demand.not().and(&attribute.condition).not())
    })
}

fn starts_with_attribute(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [hash, next, ..] if is_mark(hash, '#') && is_group(next, Delimiter::Bracket))
}

impl Item<'_> {
    /// The name after `keyword`, and the tokens after that, if this is such an item.
    pub fn declares(&self, keyword: &str) -> Option<(String, &[TokenTree])> {
        let at = self.tokens.iter().position(|token| is_word(token, keyword))?;
        Some((tokens::word(self.tokens.get(at + 1)?)?, &self.tokens[at + 2..]))
    }

    /// The macro's name and its arguments, if this is a call of one.
    pub fn calls(&self) -> Option<(String, Vec<TokenTree>)> {
        match tokens::after_path(self.tokens)? {
            (name, [bang, list, ..]) if is_mark(bang, '!') => Some((name, tokens::inside(list))),
            _ => None,
        }
    }
}

impl Attribute {
    /// What the brackets after the name hold.
    pub fn list(&self) -> Vec<TokenTree> {
        self.rest.first().map(tokens::inside).unwrap_or_default()
    }

    /// The attributes that `#[tokens]` stands for: a `cfg_attr` may give any number.
    fn parse(tokens: &[TokenTree], condition: &Condition) -> Vec<Self> {
        let Some((name, rest)) = tokens::after_path(tokens) else { return Vec::new() };
        let attribute = Self { name, rest: rest.to_vec(), condition: condition.clone() };
        if attribute.name != "cfg_attr" {
            return vec![attribute];
        }
        let list = attribute.list();
        let mut entries = tokens::by_commas(&list);
        let Some(own) = entries.next().and_then(Condition::parse) else { return Vec::new() };
        let condition = attribute.condition.and(&own);
        entries.flat_map(|entry| Self::parse(entry, &condition)).collect()
    }
}
