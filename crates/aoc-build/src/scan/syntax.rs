//! Splits source into items, and has syn read their attributes.
//!
//! syn's own `File` takes all of a source or none of it. A scan has to pass over what does not
//! compile and over syntax that is newer than syn 1, so syn gets only the parts that matter.

use proc_macro2::TokenTree::{self, Group, Punct};
use proc_macro2::{Delimiter, Ident, TokenStream};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{LitStr, Token};

/// An attribute, a `cfg` predicate or a macro's call. syn's own `Meta` refuses the lists without
/// commas that aoc-runner takes.
pub struct Meta {
    /// The last word of its path.
    pub name: String,
    pub arguments: TokenStream,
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
    while let Some([Group(brackets), after @ ..]) = rest.get(marks.len()..)
        && rest.iter().zip(marks.chars()).all(|(token, mark)| is_mark(token, mark))
    {
        // Most are lines of documentation, which are not worth syn's time.
        if !brackets.stream().into_iter().next().is_some_and(|name| is_word(&name, "doc")) {
            found.extend(syn::parse2(brackets.stream()));
        }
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

pub fn is_word(token: &TokenTree, expected: &str) -> bool {
    matches!(token, TokenTree::Ident(word) if word == expected)
}

pub fn is_mark(token: &TokenTree, expected: char) -> bool {
    matches!(token, Punct(mark) if mark.as_char() == expected)
}

impl Meta {
    pub fn list(&self) -> Punctuated<Self, Token![,]> {
        Punctuated::parse_terminated.parse2(self.arguments.clone()).unwrap_or_default()
    }

    /// aoc-runner-derive reads only the words among the arguments: no comma, no string.
    pub fn words(&self) -> Vec<String> {
        let words =
            self.arguments.clone().into_iter().filter(|it| matches!(it, TokenTree::Ident(_)));
        words.map(|word| word.to_string()).collect()
    }

    pub fn string(&self) -> Option<String> {
        // syn 1 panics at a literal that it does not know, such as `c""`.
        let literal = self.arguments.clone().into_iter().next()?.to_string();
        let string = literal.starts_with(['"', 'r']).then(|| syn::parse_str::<LitStr>(&literal));
        Some(string?.ok()?.value())
    }
}

impl Parse for Meta {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        input.parse::<Option<Token![::]>>()?;
        let path =
            Punctuated::<_, Token![::]>::parse_separated_nonempty_with(input, Ident::parse_any)?;
        input.parse::<Option<Token![=]>>()?;
        let group = input.parse::<Option<proc_macro2::Group>>()?;
        let mut arguments = group.map(|group| group.stream()).unwrap_or_default();
        while !input.is_empty() && !input.peek(Token![,]) {
            arguments.extend([input.parse::<TokenTree>()?]);
        }
        Ok(Self { name: path[path.len() - 1].unraw().to_string(), arguments })
    }
}
