//! Rounds that share their lookups.

/// Evenly spaced rounds, its members, whose removed marbles lie at evenly spaced places. This is
/// the first of them, and the gaps belong to the class's [depth](super::plan::Depth).
#[derive(Clone, Copy)]
pub struct Class {
    pub round: u64,
    pub seat: usize,
    pub place: u64,
}

pub const OPEN_CHILDREN: usize = 15;
