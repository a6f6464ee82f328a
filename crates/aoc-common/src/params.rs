//! Numbers that a puzzle's text gives, and that differ between its example and the real input.
//!
//! A solver needs only [`param`]. The rest is for the program that runs it, which gives each
//! example a process of its own. That is how a value reaches every thread and no other example.

use std::any::type_name;
use std::str::FromStr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

struct Param {
    name: String,
    value: String,
    is_read: AtomicBool,
}

/// A list that only grows, so that reading a parameter takes no lock. Its last link is in force.
struct Link {
    params: Vec<Param>,
    next: OnceLock<Box<Link>>,
}

static FIRST: Link = Link { params: Vec::new(), next: OnceLock::new() };
static MISFIT: OnceLock<String> = OnceLock::new();

/// The value that the example or `--param` gives to `name`, and otherwise `real`.
///
/// ```
/// let width = aoc_common::param("width", 101);
/// assert_eq!(width, 101);
/// ```
///
/// A value that is not of `real`'s type stops the solver, with an error that names it.
#[inline]
pub fn param<T: FromStr>(name: &str, real: T) -> T {
    let Some(param) = all().iter().rfind(|param| param.name == name) else { return real };
    param.is_read.store(true, Ordering::Relaxed);
    param.value.parse().unwrap_or_else(|_| stop(param, type_name::<T>()))
}

#[inline]
fn all() -> &'static [Param] {
    &last().params
}

#[inline]
fn last() -> &'static Link {
    let mut link = &FIRST;
    while let Some(next) = link.next.get() {
        link = next;
    }
    link
}

/// Carrying on with the real value could take for ever on an example.
#[cold]
fn stop(Param { name, value, .. }: &Param, kind: &str) -> ! {
    let why = format!("the parameter `{name}`: expected a value of type {kind}, found `{value}`");
    _ = MISFIT.set(why.clone());
    // Unlike `panic!`, this prints nothing.
    std::panic::resume_unwind(Box::new(why))
}

/// Gives names their values, in place of any so far.
pub fn set(values: impl IntoIterator<Item = (String, String)>) {
    let param = |(name, value)| Param { name, value, is_read: AtomicBool::new(false) };
    let params = values.into_iter().map(param).collect();
    last().next.get_or_init(|| Box::new(Link { params, next: OnceLock::new() }));
}

/// The names that were [`set`] and that something has read.
pub fn read() -> Vec<String> {
    let read = all().iter().filter(|param| param.is_read.load(Ordering::Relaxed));
    read.map(|param| param.name.clone()).collect()
}

/// The error for a value of the wrong type, on whichever thread it was read.
pub fn misfit() -> Option<&'static str> {
    MISFIT.get().map(String::as_str)
}
