//! Splits source into items, and reads their attributes.
//!
//! syn takes all of a source or none of it, and a scan has to pass over what does not compile. It
//! would also add seconds to a player's first build.

use proc_macro2::TokenTree::{self, Group, Ident, Punct};
use proc_macro2::{Delimiter, TokenStream};

/// An attribute, a `cfg` predicate or a macro's call.
pub struct Meta {
    /// The last word of its path.
    pub name: String,
    pub arguments: Vec<TokenTree>,
}

/// If a bracket, a quote or a comment is left open, the error holds what could be saved: a line
/// that does not stand alone is cut after its last whole attribute or statement.
pub fn tokens(source: &str) -> Result<TokenStream, TokenStream> {
    let source = source.trim_start_matches('\u{feff}');
    let is_script = source.strip_prefix("#!").is_some_and(|s| !s.trim_start().starts_with('['));
    let source = if is_script { source.trim_start_matches(|c| c != '\n') } else { source };
    let salvage = |line: &str| -> Option<TokenStream> {
        let mut starts = line.rmatch_indices([']', ';']).map(|(at, _)| &line[..=at]);
        line.parse().ok().or_else(|| starts.find_map(|start| format!("{start};").parse().ok()))
    };
    source.parse().map_err(|_| source.lines().filter_map(salvage).collect())
}

/// Takes the attributes from the start of `rest` that open with `marks`, which is `#` or `#!`.
pub fn attributes(rest: &mut &[TokenTree], marks: &str) -> Vec<Meta> {
    let mut found = Vec::new();
    while let Some([brackets @ Group(_), after @ ..]) = rest.get(marks.len()..)
        && rest.iter().zip(marks.chars()).all(|(token, mark)| is_mark(token, mark))
    {
        found.extend(Meta::read(&inside(brackets)));
        *rest = after;
    }
    found
}

/// Takes an item from the start of `rest`. It ends after a `;` or a `{..}`, and before a `#`. That
/// splits a few in two, such as `const A: B = B { .. };`, but none that can hold a solver.
pub fn item<'a>(rest: &mut &'a [TokenTree]) -> &'a [TokenTree] {
    let end = rest.windows(2).position(|pair| match pair {
        [Group(group), _] if group.delimiter() == Delimiter::Brace => true,
        _ => is_mark(&pair[0], ';') || is_mark(&pair[1], '#'),
    });
    rest.split_off(..end.map_or(rest.len(), |at| at + 1)).unwrap_or_default()
}

/// What lies between a group's brackets. Any other token holds nothing.
pub fn inside(token: &TokenTree) -> Vec<TokenTree> {
    if let Group(group) = token { Vec::from_iter(group.stream()) } else { Vec::new() }
}

pub fn is_word(token: &TokenTree, expected: &str) -> bool {
    matches!(token, Ident(word) if word == expected)
}

pub fn is_mark(token: &TokenTree, expected: char) -> bool {
    matches!(token, Punct(mark) if mark.as_char() == expected)
}

/// An identifier, without the `r#` of a raw one.
pub fn name(word: &impl ToString) -> String {
    word.to_string().trim_start_matches("r#").to_owned()
}

impl Meta {
    /// Reads `path`, `path(arguments)` or `path = arguments`.
    fn read(tokens: &[TokenTree]) -> Option<Self> {
        let is_path = |token: &&TokenTree| matches!(token, Ident(_)) || is_mark(token, ':');
        let (path, rest) = tokens.split_at(tokens.iter().take_while(is_path).count());
        let arguments = match rest {
            [Punct(_), value @ ..] => value.to_vec(),
            _ => rest.iter().flat_map(inside).collect(),
        };
        Some(Self { name: name(path.last()?), arguments })
    }

    pub fn list(&self) -> Vec<Self> {
        self.arguments.split(|token| is_mark(token, ',')).filter_map(Self::read).collect()
    }

    /// aoc-runner-derive reads only the words among the arguments: no comma, no string.
    pub fn words(&self) -> Vec<String> {
        let words = self.arguments.iter().filter(|token| matches!(token, Ident(_)));
        words.map(ToString::to_string).collect()
    }

    pub fn string(&self) -> Option<String> {
        Some(litrs::StringLit::parse(self.arguments.first()?.to_string()).ok()?.value().to_owned())
    }
}
