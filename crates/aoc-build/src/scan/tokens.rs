//! Token trees: Rust's words, with each pair of brackets as one token that holds others.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// `None` if a bracket, a quote or a comment is left open.
pub fn of(source: &str) -> Option<Vec<TokenTree>> {
    let source = source.trim_start_matches('\u{feff}');
    let has_shebang = source.strip_prefix("#!").is_some_and(|s| !s.trim_start().starts_with('['));
    let start = if has_shebang { source.find('\n').unwrap_or(source.len()) } else { 0 };
    Some(source[start..].parse::<TokenStream>().ok()?.into_iter().collect())
}

/// What can be saved of a source that [`of`] refuses. A line that does not stand alone is cut
/// after its last whole attribute or statement.
pub fn salvage(source: &str) -> Vec<TokenTree> {
    let start_of = |line: &str| {
        let mut ends = line.rmatch_indices([']', ';']).map(|(at, _)| at + 1).chain([0]);
        ends.find_map(|end| of(&format!("{};", &line[..end])))
    };
    source.lines().filter_map(|line| of(line).or_else(|| start_of(line))).flatten().collect()
}

/// A name or a keyword, without any `r#`.
pub fn word(token: &TokenTree) -> Option<String> {
    let TokenTree::Ident(word) = token else { return None };
    Some(word.to_string().trim_start_matches("r#").to_owned())
}

pub fn is_word(token: &TokenTree, expected: &str) -> bool {
    matches!(token, TokenTree::Ident(word) if word == expected)
}

pub fn is_mark(token: &TokenTree, expected: char) -> bool {
    matches!(token, TokenTree::Punct(mark) if mark.as_char() == expected)
}

pub fn is_group(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}

/// What a pair of brackets holds. Any other token holds nothing.
pub fn inside(token: &TokenTree) -> Vec<TokenTree> {
    let TokenTree::Group(group) = token else { return Vec::new() };
    group.stream().into_iter().collect()
}

pub fn by_commas(list: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    list.split(|token| is_mark(token, ',')).filter(|entry| !entry.is_empty())
}

/// Splits `a::b::c rest` into `c` and the rest.
pub fn after_path(tokens: &[TokenTree]) -> Option<(String, &[TokenTree])> {
    let is_in_path =
        |token: &&TokenTree| matches!(token, TokenTree::Ident(_)) || is_mark(token, ':');
    let (path, rest) = tokens.split_at(tokens.iter().take_while(is_in_path).count());
    Some((word(path.last()?)?, rest))
}

/// The text of a string literal.
pub fn string(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else { return None };
    let literal = literal.to_string();
    let (prefix, rest) = literal.split_once('"')?;
    let (mut rest, _) = rest.rsplit_once('"')?;
    let mut text = String::new();
    while prefix.is_empty()
        && let Some((before, escape)) = rest.split_once('\\')
    {
        let code = |hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?);
        let (meant, after) = match escape.split_at_checked(1)? {
            ("\n" | "\r", after) => (None, after.trim_start()),
            ("x", after) => (Some(code(after.get(..2)?)?), &after[2..]),
            ("u", after) => {
                let (hex, after) = after[1..].split_once('}')?;
                (Some(code(hex)?), after)
            }
            ("\\" | "\"" | "'", after) => (escape.chars().next(), after),
            // No file or feature has a control character in its name.
            _ => return None,
        };
        text.extend(before.chars().chain(meant));
        rest = after;
    }
    Some(text + rest)
}
