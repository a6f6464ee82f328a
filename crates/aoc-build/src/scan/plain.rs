//! Finds the plain functions that a call of `solvers!` stands for.

use proc_macro2::Delimiter;
use proc_macro2::TokenTree::{self, Group};

use super::condition::Condition;
use super::syntax::{inside, is_mark, is_word};
use super::{Registrations, Solver};

/// What a solver may be called, and the parts that it solves. A part takes the first that it finds.
const NAMES: [(&str, &[u8]); 5] =
    [("part1", &[1]), ("part_one", &[1]), ("part2", &[2]), ("part_two", &[2]), ("solve", &[1, 2])];

/// How to call a solver that is a plain function.
#[derive(Debug)]
pub struct Plain {
    /// The words in its call of `solvers!`.
    pub call: Vec<String>,
    pub function: String,
    pub argument: Argument,
    /// Whether it gives the answers to both parts.
    pub is_pair: bool,
    /// A function that it needs, itself or `parse`, and that does not take exactly one argument.
    pub misfit: Option<String>,
}

/// What a solver takes: the text, or in one of three ways what `parse` makes of that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument {
    Text,
    Shared,
    Mutable,
    Owned,
}

/// What stands directly in one module.
#[derive(Default)]
pub struct Module {
    pub functions: Vec<Function>,
    /// The words in each call of `solvers!`, and when it is compiled.
    pub calls: Vec<(Vec<String>, Condition)>,
}

pub struct Function {
    name: String,
    /// The types of its parameters, each as an [`outline`]. Only the first is exact.
    parameters: Vec<String>,
    returned: String,
    /// Whether its whole body is `None`.
    is_none: bool,
    condition: Condition,
}

impl Function {
    /// `rest` is all that follows its name.
    pub fn read(name: String, rest: &[TokenTree], condition: &Condition) -> Self {
        let is_list = |token: &TokenTree| matches!(token, Group(group) if group.delimiter() == Delimiter::Parenthesis);
        let (list, after) = rest.split_at(rest.iter().position(is_list).map_or(0, |at| at + 1));
        let [list, body] =
            [list, after].map(|tokens| tokens.last().map(inside).unwrap_or_default());
        let returned = after.split(|token| is_word(token, "where")).next().unwrap_or_default();
        Self {
            name,
            parameters: outline(&list)
                .replace("::", "")
                .split(':')
                .skip(1)
                .map(str::to_owned)
                .collect(),
            returned: outline(returned),
            is_none: matches!(&body[..], [word] if is_word(word, "None")),
            condition: condition.clone(),
        }
    }

    pub fn returns_unsolved(&self) -> bool {
        self.returned.rsplit(['>', ':']).next() == Some("Unsolved")
    }

    /// The types decide the rest, so this looks no further than how they begin.
    fn argument(&self, parser: Option<&Self>) -> Argument {
        let (Some(parser), Some(parameter)) = (parser, self.parameters.first()) else {
            return Argument::Text;
        };
        let parsed = parser.returned.split_once("Result<").map_or(&*parser.returned, |(_, ok)| ok);
        let parsed = parsed.trim_start_matches(['-', '>', '&']).split([',', '<', '>']).next();
        match parameter.trim_end_matches(',') {
            "&str" if !matches!(parsed, Some("str" | "String" | "Cow")) => Argument::Text,
            kind if kind.starts_with("&mut") => Argument::Mutable,
            kind if kind.starts_with('&') => Argument::Shared,
            _ => Argument::Owned,
        }
    }
}

impl Module {
    pub fn register(&self, found: &mut Registrations) -> Result<(), String> {
        let named = |name: &str| Vec::from_iter(self.functions.iter().filter(|f| f.name == name));
        let parser = named("parse").first().copied();
        for (call, when) in &self.calls {
            let day = super::day(call);
            found.calls.push(call.clone());
            found.has_root_call |= day.is_none();

            // Each is a function's name, the name of its solver, and the parts that it solves.
            let mut wanted: Vec<(&str, Option<&str>, &[u8])> = Vec::new();
            for (name, parts) in NAMES {
                let is_free = wanted.iter().all(|(.., taken)| !parts.contains(&taken[0]));
                if is_free && !named(name).is_empty() {
                    wanted.push((name, None, parts));
                }
            }
            if wanted.is_empty() && day.is_some() {
                return Err(
                    "expected a function `part1`, `part2` or `solve` beside `solvers!`".into()
                );
            }
            for word in &call[usize::from(day.is_some())..] {
                let rival = NAMES.into_iter().find_map(|(start, parts)| {
                    Some((&**word, Some(word.strip_prefix(start)?.strip_prefix('_')?), parts))
                });
                wanted.push(rival.filter(|_| !named(word).is_empty()).ok_or(format!(
                    "`solvers!`: expected a day such as `day3`, or a function of this module with \
                     a name such as `part2_faster`, found `{word}`"
                ))?);
            }

            for (function, name, parts) in wanted {
                for function in named(function) {
                    let argument = function.argument(parser);
                    let needed = parser.filter(|_| argument != Argument::Text);
                    let misfit =
                        needed.into_iter().chain([function]).find(|f| f.parameters.len() != 1);
                    for &part in parts {
                        found.add(Solver {
                            day: day.unwrap_or(0),
                            part,
                            name: name.map(str::to_owned),
                            is_written: !function.is_none && !function.returns_unsolved(),
                            condition: when.clone().and(function.condition.clone()),
                            plain: Some(Plain {
                                call: call.clone(),
                                function: function.name.clone(),
                                argument,
                                is_pair: parts.len() == 2,
                                misfit: misfit.map(|function| function.name.clone()),
                            }),
                        })?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// `tokens` run together, without their lifetimes and without what lies in brackets.
fn outline(tokens: &[TokenTree]) -> String {
    let is_lifetime =
        |at: usize| tokens[at.saturating_sub(1)..=at].iter().any(|t| is_mark(t, '\''));
    let kept = (0..tokens.len()).filter(|&at| !is_lifetime(at) && !matches!(tokens[at], Group(_)));
    kept.map(|at| tokens[at].to_string()).collect()
}
