//! What a `cfg` asks of a build.

use std::fmt;

use proc_macro2::TokenTree;

use super::tokens;

/// A `cfg` predicate. Whatever is known without a build is worked out as one is made, and that
/// includes `test`: a binary or a test links the library as it is built without it.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// A name such as `unix`, or a name and a value such as `feature = "fast"`.
    Set(String, Option<String>),
    All(Vec<Condition>),
    Not(Box<Condition>),
}

impl Condition {
    pub const ALWAYS: Self = Self::All(Vec::new());

    /// `None` if `predicate` is not one.
    pub fn parse(predicate: &[TokenTree]) -> Option<Self> {
        let (name, rest) = predicate.split_first()?;
        match (tokens::word(name)?.as_str(), rest) {
            ("true", []) => Some(Self::ALWAYS),
            ("false" | "test" | "doctest", []) => Some(Self::ALWAYS.not()),
            (name, []) => Some(Self::Set(name.into(), None)),
            (name, [_, value]) => Some(Self::Set(name.into(), Some(tokens::string(value)?))),
            (operator, [list]) => {
                let list = tokens::inside(list);
                let list = Option::<Vec<_>>::from_iter(tokens::by_commas(&list).map(Self::parse))?;
                let all = |list: Vec<Self>| list.iter().fold(Self::ALWAYS, Self::and);
                match operator {
                    "all" => Some(all(list)),
                    "not" => Some(all(list).not()),
                    "any" => Some(all(list.into_iter().map(Self::not).collect()).not()),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    pub fn and(self, other: &Self) -> Self {
        if self.is_always() || other.is_never() {
            other.clone()
        } else if other.is_always() || self.is_never() {
            self
        } else {
            Self::All(vec![self, other.clone()])
        }
    }

    pub fn not(self) -> Self {
        match self {
            Self::Not(condition) => *condition,
            condition => Self::Not(Box::new(condition)),
        }
    }

    pub fn is_always(&self) -> bool {
        *self == Self::ALWAYS
    }

    pub fn is_never(&self) -> bool {
        matches!(self, Self::Not(condition) if condition.is_always())
    }

    /// Whether it holds in a build with the options that `is_set` accepts.
    pub fn holds(&self, is_set: &impl Fn(&str, Option<&str>) -> bool) -> bool {
        match self {
            Self::Set(name, value) => is_set(name, value.as_deref()),
            Self::All(list) => list.iter().all(|condition| condition.holds(is_set)),
            Self::Not(condition) => !condition.holds(is_set),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Set(name, None) => write!(out, "{name}"),
            Self::Set(name, Some(value)) => write!(out, "{name} = {value:?}"),
            Self::All(list) => {
                write!(out, "all({})", Vec::from_iter(list.iter().map(Self::to_string)).join(", "))
            }
            Self::Not(condition) => write!(out, "not({condition})"),
        }
    }
}
