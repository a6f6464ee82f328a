//! Rounds that take each copy together.

/// Evenly spaced rounds whose removed marbles lie at evenly spaced places, given by the first of
/// them. The spacings belong to the class's [level](super::plan::Level).
#[derive(Clone, Copy)]
pub struct Class {
    pub round: u64,
    pub seat: usize,
    pub place: u64,
}

pub const OPEN_CHILDREN: usize = 15;
