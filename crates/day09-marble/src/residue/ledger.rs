//! Deals out all the closed classes of one depth in one pass round the seats.
//!
//! A closed class gives `first` to its first seat, `first + rise` to the next seat on its tour, and
//! so on for `len` seats. Picture walking that tour with all the classes that are under way. From
//! one seat to the next, each of them gives `rise` more; the classes that start here join, and
//! those that started `len` seats ago leave.

use aoc_common::ring;

use super::class::Class;
use super::plan::{Level, Plan};
use super::tape::PLAYED;
use super::{Int, pairs};

pub struct Ledger<'a, Total> {
    plan: &'a Plan,
    level: Level,
    /// From one marble of a class to its next.
    rise: Total,
    /// How far `len` members take a class: in seats, and in the value of its marble.
    seat_span: usize,
    marble_span: i64,
    /// The classes that start at each seat.
    starts: Vec<Classes<Total>>,
}

/// Some classes: how many, and the sum of a marble from each.
#[derive(Clone, Copy)]
struct Classes<Total> {
    count: i64,
    marbles: Total,
}

impl<'a, Total: Int> Ledger<'a, Total> {
    pub fn new(plan: &'a Plan, depth: usize) -> Self {
        let level = plan.levels[depth];
        // Members were 37 of the parent's strides apart, and a round writes 37 places.
        let rise = PLAYED * plan.levels[depth - 1].stride;
        Self {
            plan,
            level,
            rise: Total::of(rise as i64),
            seat_span: (level.len * level.period % plan.seats as u64) as usize,
            marble_span: (level.len * rise) as i64,
            starts: vec![Classes { count: 0, marbles: Total::zero() }; plan.seats],
        }
    }

    /// A function that notes a closed class, given the marble that its first round removes.
    #[inline(always)]
    pub fn recorder(&mut self, scores: &mut [Total]) -> impl FnMut(&Class, i64) {
        let Self { seat_span, marble_span, level: Level { long_before, .. }, .. } = *self;
        let starts = &mut self.starts[..scores.len()];
        move |class, marble| {
            let start = &mut starts[class.seat];
            start.count += 1;
            start.marbles += Total::of(marble);
            // Dealing a long class's last member now leaves all classes the same length.
            if class.round < long_before {
                let seat = ring::forward(class.seat, seat_span, scores.len());
                scores[seat] += Total::of(marble + marble_span);
            }
        }
    }

    pub fn deal(&self, scores: &mut [Total]) {
        let Self { plan, level, .. } = self;
        let marble_span = Total::of(self.marble_span);
        for first_seat in 0..level.cycles {
            let mut under_way = self.under_way_before(first_seat);
            for seat in plan.tour(level, first_seat).take(level.cycle_len) {
                let joining = self.starts[seat];
                let leaving = self.starts[ring::backward(seat, self.seat_span, plan.seats)];
                under_way.marbles += self.rise * Total::of(under_way.count) + joining.marbles
                    - (leaving.marbles + marble_span * Total::of(leaving.count));
                under_way.count += joining.count - leaving.count;
                scores[seat] += under_way.marbles;
            }
        }
    }

    /// What the seat before `seat` on its tour is given. A class that laps the cycle counts once
    /// for each visit.
    fn under_way_before(&self, seat: usize) -> Classes<Total> {
        let Level { len, cycle_len, seat_step, .. } = self.level;
        let (laps, rest) = (len as i64 / cycle_len as i64, (len % cycle_len as u64) as usize);

        // Looking back along the tour, these add up the starts so far, and their distances.
        let (mut count, mut marbles, mut distances) = (0, Total::zero(), 0);
        let (mut seat, mut distance) = (seat, 0);
        let mut look_back_to = |end: usize| {
            while distance < end {
                seat = ring::backward(seat, seat_step, self.starts.len());
                let start = self.starts[seat];
                count += start.count;
                marbles += start.marbles;
                distances += start.count * distance as i64;
                distance += 1;
            }
            Classes { count, marbles: marbles + self.rise * Total::of(distances) }
        };
        let last_lap = look_back_to(rest);
        if laps == 0 {
            return last_lap;
        }
        let full_lap = look_back_to(cycle_len);

        // Each lap finds every marble higher than the lap before it did.
        let lap_rise = self.rise * Total::of(cycle_len as i64);
        let earlier_laps =
            pairs::<Total>(laps) * Total::of(full_lap.count) + Total::of(laps * last_lap.count);
        Classes {
            count: laps * full_lap.count + last_lap.count,
            marbles: Total::of(laps) * full_lap.marbles
                + last_lap.marbles
                + lap_rise * earlier_laps,
        }
    }
}
