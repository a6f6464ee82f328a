//! What a `cfg` asks of a build.

use std::{env, fmt};

use super::syntax::Meta;

/// A `cfg` predicate. Whatever is known without a build is worked out as one is made, and that
/// includes `test`: a binary or a test links the library as it is built without it.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// A name such as `unix`, or a name and a value such as `feature = "fast"`.
    Set(String, Option<String>),
    All(Vec<Condition>),
    Not(Box<Condition>),
}

pub type Attributes = Vec<(Meta, Condition)>;

impl Condition {
    pub const ALWAYS: Self = Self::All(Vec::new());

    fn of(predicate: &Meta) -> Self {
        let list = || predicate.list().into_iter().map(|entry| Self::of(&entry));
        match predicate.name.as_str() {
            "true" => Self::ALWAYS,
            "false" | "test" | "doctest" => Self::ALWAYS.not(),
            "all" | "cfg" => list().fold(Self::ALWAYS, Self::and),
            "not" => list().fold(Self::ALWAYS, Self::and).not(),
            "any" => list().map(Self::not).fold(Self::ALWAYS, Self::and).not(),
            name => Self::Set(name.into(), predicate.string()),
        }
    }

    /// The attributes that `written` stand for, each with when it applies: a `cfg_attr` gives any
    /// number, under a condition of its own.
    pub fn expand(&self, written: Vec<Meta>) -> Attributes {
        let each = |meta: Meta| {
            if meta.name != "cfg_attr" {
                return vec![(meta, self.clone())];
            }
            let mut list = meta.list().into_iter();
            list.next().iter().map(Self::of).fold(self.clone(), Self::and).expand(list.collect())
        };
        written.into_iter().flat_map(each).collect()
    }

    /// This, and what `attributes` ask for the thing that carries them to be compiled.
    pub fn under(&self, attributes: &Attributes) -> Self {
        let demands = attributes.iter().filter(|(meta, _)| ["cfg", "test"].contains(&&*meta.name));
        let demands = demands.map(|(meta, when)| Self::of(meta).not().and(when.clone()).not());
        demands.fold(self.clone(), Self::and)
    }

    pub fn and(self, other: Self) -> Self {
        if self.is_always() || other.is_never() {
            other
        } else if other.is_always() || self.is_never() {
            self
        } else {
            Self::All(vec![self, other])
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

    /// Whether it holds in the release build that `cargo aoc` is about to make. Only a build script
    /// can tell.
    pub fn holds_in_release(&self) -> bool {
        match self {
            Self::Set(name, _) if name == "debug_assertions" => false,
            Self::Set(name, value) => env::var(format!("CARGO_CFG_{}", name.to_uppercase()))
                .is_ok_and(|set| value.iter().all(|value| set.split(',').any(|one| one == value))),
            Self::All(list) => list.iter().all(Self::holds_in_release),
            Self::Not(condition) => !condition.holds_in_release(),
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
