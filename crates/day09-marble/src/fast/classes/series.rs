//! Points that rise evenly, and the integers that they are added in.

use std::ops::{Add, Sub};

use num_traits::{NumAssign, PrimInt};

/// Points that rise evenly from round to round of a class. The sum of two series is another.
#[derive(Clone, Copy, Default)]
pub struct Series<Number> {
    pub first: Number,
    pub rise: Number,
}

/// What scores are added in: `i64` for the ceilings, and `i128` for a game of any length.
///
/// They are signed because sums on the way may dip below zero. Tests play the longest games of each
/// width with overflow checks, and the one at the limit of 10^15 marbles runs under `--ignored`.
pub trait Total: PrimInt + NumAssign + Default + From<i32> + From<i64> {
    #[inline(always)]
    fn of(count: u64) -> Self {
        (count as i64).into()
    }
}

impl Total for i64 {}
impl Total for i128 {}

impl<Number> Series<Number> {
    #[inline(always)]
    pub fn widened<Wide: From<Number>>(self) -> Series<Wide> {
        Series { first: self.first.into(), rise: self.rise.into() }
    }
}

impl<Number: Total> Series<Number> {
    /// What is left after so many rounds.
    #[inline(always)]
    pub fn after(self, rounds: u64) -> Self {
        Self { first: self.first + self.rise * Number::of(rounds), ..self }
    }

    /// The sum of what is left after 0, 1 and so on to `laps - 1` laps.
    #[inline(always)]
    pub fn once_per_lap(self, laps: u64, cycle_len: usize) -> Self {
        let laps = Number::of(laps);
        let rounds = ((laps * (laps - Number::one())) >> 1) * Number::of(cycle_len as u64);
        Self { first: laps * self.first + rounds * self.rise, rise: laps * self.rise }
    }
}

impl<Number: Add<Output = Number>> Add for Series<Number> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { first: self.first + other.first, rise: self.rise + other.rise }
    }
}

impl<Number: Sub<Output = Number>> Sub for Series<Number> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { first: self.first - other.first, rise: self.rise - other.rise }
    }
}
