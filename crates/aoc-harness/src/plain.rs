//! What [`solvers!`](crate::solvers) calls: it makes one of aoc-runner's runners from plain
//! functions. The traits are here for their messages, which say what a function may take and give.
//!
//! Each `F` is a type that has the name of the player's function.

use std::borrow::{Borrow, BorrowMut};
use std::cell::RefCell;
use std::error::Error;
use std::fmt::Display;
use std::ptr;
use std::sync::{Mutex, PoisonError};

use aoc_common::Unsolved;
pub use aoc_runner::ArcStr;
use aoc_runner::Runner;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Show<'a> = &'a mut dyn FnMut(&dyn Display);
type Call = dyn Fn(Show) -> Outcome;

pub type Generated = Outcome<Box<dyn Runner>>;

/// Stands between the two answers of a pair.
pub(crate) const BETWEEN_ANSWERS: &str = "\0";

/// The text of `input`, for as long as the process lives, so that what is parsed may borrow it.
/// Timed calls share one `input`, which is leaked only once.
pub fn lasting(input: &ArcStr, has_final_newline: bool) -> &'static str {
    static LAST: Mutex<(&str, &str)> = Mutex::new(("", ""));
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if !ptr::eq(last.0, Borrow::<str>::borrow(input)) {
        let given: &str = (*Box::leak(Box::new(input.clone()))).borrow();
        *last = (given, given);
        // `cargo aoc` passes on a file as Windows saved it.
        if has_final_newline || given.contains('\r') || given.starts_with('\u{feff}') {
            let text = given.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
            last.1 = (text.replace("\r\n", "\n") + &"\n".repeat(has_final_newline.into())).leak();
        }
    }
    last.1
}

/// `solve` may take the parsed value away, and `half` chooses one answer of a pair.
pub fn runner<T: 'static>(
    text: &'static str,
    half: Option<usize>,
    parse: impl Fn(&'static str) -> Outcome<T> + 'static,
    solve: impl Fn(&mut Option<T>, Show) -> Outcome + 'static,
) -> Generated {
    let parsed = RefCell::new(Some(parse(text)?));
    let call = move |show: Show| {
        let parsed = &mut *parsed.borrow_mut();
        if parsed.is_none() {
            *parsed = Some(parse(text)?);
        }
        solve(parsed, show)
    };
    Ok(Box::new(PlainRunner { call: Box::new(call), half }))
}

/// It is not generic, so that a save need not wait for it to be compiled again.
struct PlainRunner {
    call: Box<Call>,
    half: Option<usize>,
}

impl Runner for PlainRunner {
    fn r#gen(_: ArcStr) -> Self {
        unreachable!("only a Factory makes a runner")
    }

    fn run(&self) -> Box<dyn Display> {
        self.try_run().unwrap_or_else(|error| Box::new(error))
    }

    fn try_run(&self) -> Outcome<Box<dyn Display>> {
        let mut answers = Vec::new();
        (self.call)(&mut |answer| answers.push(answer.to_string()))?;
        Ok(Box::new(match self.half {
            Some(part) => answers.swap_remove(part - 1),
            None => answers.join(BETWEEN_ANSWERS),
        }))
    }

    fn bench(&self, black_box: fn(&dyn Display)) {
        _ = (self.call)(&mut |answer| black_box(answer));
    }
}

/// What `parse` returned. A method of the type's own is tried before a trait's, which is how a
/// `Result` is told from any other value.
pub struct Parsed<T>(pub T);

impl<T, E: Into<Box<dyn Error>>> Parsed<Result<T, E>> {
    pub fn value(self) -> Outcome<T> {
        self.0.map_err(Into::into)
    }
}

impl<T> Parsed<Option<T>> {
    pub fn value(self) -> Outcome<T> {
        self.0.ok_or_else(|| "`parse` returned None".into())
    }
}

pub trait Infallible<T> {
    fn value(self) -> Outcome<T>;
}

impl<T> Infallible<T> for Parsed<T> {
    fn value(self) -> Outcome<T> {
        Ok(self.0)
    }
}

#[diagnostic::on_unimplemented(
    message = "`{F}` cannot take `{Self}`",
    label = "expected `{F}` to take the input as `&str`, `&[u8]` or `String`",
    note = "a part may also take what a function `parse(input: &str)` in this module returns"
)]
pub trait Text<F> {
    fn of(text: &'static str) -> Self;
}

impl<F> Text<F> for &str {
    fn of(text: &'static str) -> Self {
        text
    }
}

impl<F> Text<F> for &[u8] {
    fn of(text: &'static str) -> Self {
        text.as_bytes()
    }
}

impl<F> Text<F> for String {
    fn of(text: &'static str) -> Self {
        text.to_owned()
    }
}

pub fn text<F, T: Text<F>>(text: &'static str) -> T {
    T::of(text)
}

/// The three ways to pass what `parse` returned. `A` is the argument, and `Way` tells them apart.
#[diagnostic::on_unimplemented(
    message = "`{F}` cannot take `{A}`, because `parse` gives `{Self}`",
    label = "expected `{F}` to take what `parse` returns, by `&`, by `&mut` or by value",
    note = "a `Vec<T>` may be taken as `&[T]`, and a part may take the input as `&str` instead"
)]
pub trait Pass<F, A, Way> {
    fn pass(self) -> A;
}

pub enum Shared {}
pub enum Mutable {}
pub enum Owned {}

#[diagnostic::do_not_recommend]
impl<'a, F, T: Borrow<A>, A: ?Sized> Pass<F, &'a A, Shared> for &'a T {
    fn pass(self) -> &'a A {
        self.borrow()
    }
}

#[diagnostic::do_not_recommend]
impl<'a, F, T: BorrowMut<A>, A: ?Sized> Pass<F, &'a mut A, Mutable> for &'a mut T {
    fn pass(self) -> &'a mut A {
        self.borrow_mut()
    }
}

#[diagnostic::do_not_recommend]
impl<F, T: Into<A>, A> Pass<F, A, Owned> for T {
    fn pass(self) -> A {
        self.into()
    }
}

/// What holds `N` answers. `Shape` only keeps the implementations from overlapping.
#[diagnostic::on_unimplemented(
    message = "`{F}` cannot return `{Self}`",
    label = "expected an answer that is `Display`, or an `Option` or `Result` of one",
    note = "`solve` returns a pair of answers, and a part that is not solved yet returns `None`"
)]
pub trait Answer<F, Shape, const N: usize> {
    fn tell(self, show: Show) -> Outcome;
}

#[diagnostic::do_not_recommend]
impl<F, T: Display> Answer<F, (), 1> for T {
    fn tell(self, show: Show) -> Outcome {
        show(&self);
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<F, S, T: Answer<F, S, N>, const N: usize> Answer<F, Option<S>, N> for Option<T> {
    fn tell(self, show: Show) -> Outcome {
        match self {
            Some(answer) => answer.tell(show)?,
            None => (0..N).for_each(|_| show(&Unsolved)),
        }
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<F, S, T, E, const N: usize> Answer<F, Box<S>, N> for Result<T, E>
where
    T: Answer<F, S, N>,
    E: Into<Box<dyn Error>>,
{
    fn tell(self, show: Show) -> Outcome {
        self.map_err(Into::into)?.tell(show)
    }
}

#[diagnostic::do_not_recommend]
impl<F, S, T, A: Answer<F, S, 1>, B: Answer<F, T, 1>> Answer<F, (S, T), 2> for (A, B) {
    fn tell(self, show: Show) -> Outcome {
        self.0.tell(show)?;
        self.1.tell(show)
    }
}
