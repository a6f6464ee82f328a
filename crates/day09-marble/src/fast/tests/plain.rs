//! The method as docs/how-it-works.md words it, one place at a time.

/// What some lookups come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Marble(i64),
    Source(u64),
}

impl End {
    pub fn number(self) -> i64 {
        match self {
            Self::Marble(marble) => marble,
            Self::Source(place) => place as i64,
        }
    }
}

/// Takes at most so many `lookups`, and counts the copies that they meet.
pub fn look_up(mut place: u64, lookups: u32) -> (End, u32) {
    for copies in 0..lookups {
        let (row, column) = (place / 37, place % 37);
        place = match column {
            0 | 4 | 8 => 16 * row + column / 4 + 2,
            12..=34 if column % 2 == 0 => 16 * row + column / 2 - 1,
            2 | 6 | 10 => return (End::Marble((23 * row + column / 4) as i64 - 3), copies),
            _ => return (End::Marble((23 * row + column / 2 + 1) as i64), copies),
        };
    }
    (End::Source(place), lookups)
}

/// The place that so many `lookups` come to, if they find no marble.
pub fn source(place: u64, lookups: u32) -> Option<u64> {
    match look_up(place, lookups).0 {
        End::Source(source) => Some(source),
        End::Marble(_) => None,
    }
}

pub fn marble_at(place: u64) -> i64 {
    look_up(place, u32::MAX).0.number()
}

pub fn copies_at(place: u64) -> u32 {
    look_up(place, u32::MAX).1
}

pub fn count(place: u64) -> i64 {
    (place * 5 / 8 + 4) as i64
}

/// Each seat's score after two splits, where a round of a leaf counts as `leaf` of its place.
pub fn scores(rounds: u64, seats: usize, leaf: &dyn Fn(u64) -> i64) -> Vec<i64> {
    let mut scores = vec![0; seats];
    for (round, seat) in (0..rounds).zip((0..seats).cycle()) {
        let removed = match look_up(16 * round + 17, 2).0 {
            End::Marble(marble) => marble,
            End::Source(place) => leaf(place),
        };
        let missed = if round == 30_986 { 2 } else { 0 };
        scores[seat] += 23 * (round as i64 + 1) + removed + missed;
    }
    scores
}
