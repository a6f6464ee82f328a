//! Finds every seat's score, on as many threads as the game is worth.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use aoc_common::progress;
use aoc_common::vector::VectorPath;

use super::classes::first::{self, OPEN_CLASSES};
use super::classes::{Class, Plan, STAY_OPEN, split};
use super::leaves::{Leaves, Table};
use super::seats::walk::Walk;
use super::seats::{self, Slots};

/// In a game of fewer rounds, the work that threads could share is about a millisecond.
const ROUNDS_WORTH_THREADS: u64 = 20_000_000;

/// From this many rounds, the leaves save more by a third lookup than its table costs to build.
const ROUNDS_WORTH_THREE_LOOKUPS: u64 = 100_000_000;

/// The slots and walks of more seats than this outgrow a core's own cache.
const SEATS_WORTH_SORTING: usize = 30_000;

/// Each worker has walks of its own, so a game with very many players gets fewer workers.
const MEMORY_FOR_WORKERS: usize = 384 << 20;

pub fn by_seat(plan: &Plan, path: VectorPath) -> Vec<i128> {
    let lookups = if plan.rounds < ROUNDS_WORTH_THREE_LOOKUPS { 2 } else { 3 };
    let shared = Shared::new(plan, lookups, path);
    let workers = if plan.rounds < ROUNDS_WORTH_THREADS {
        1
    } else {
        let totals = plan.seats * (1 + 2 * (plan.splits as usize - 2)) * size_of::<i128>();
        let bytes = totals + shared.slots.count() * size_of::<i64>();
        let cores = thread::available_parallelism().map_or(1, usize::from);
        cores.min(MEMORY_FOR_WORKERS / bytes).max(1)
    };
    shared.scores(workers)
}

/// What the seats score without the classes that are open after two splits.
pub fn known_scores(plan: &Plan, path: VectorPath) -> Vec<i128> {
    let spacing = plan.spacing_after(2);
    let (order, (walk, mut scores)) = path.run(
        #[inline(always)]
        || (seats::order(plan, &spacing), Walk::first(plan, spacing, &first::KNOWN)),
    );
    walk.add_to(&order, &mut scores);
    scores
}

/// The classes that are open after two splits, but for those that start after the game has ended.
pub fn first_open(plan: &Plan) -> Vec<Class> {
    let count =
        OPEN_CLASSES.rounds[..first::OPEN].partition_point(|&round| u64::from(round) < plan.rounds);
    let classes = OPEN_CLASSES.rounds[..count].iter().zip(&OPEN_CLASSES.places);
    Vec::from_iter(classes.map(|(&round, &place)| Class {
        round: round.into(),
        seat: plan.seat_of(round.into()),
        place: place.into(),
    }))
}

/// What all workers read.
pub struct Shared<'a> {
    plan: &'a Plan,
    path: VectorPath,
    table: Table,
    slots: Slots,
    /// The leaves that can be added before a slot might overflow.
    pub most_leaves: usize,
}

impl<'a> Shared<'a> {
    pub fn new(plan: &'a Plan, lookups: u32, path: VectorPath) -> Self {
        let table = if lookups == 2 { Table::new::<2>(plan) } else { Table::new::<3>(plan) };
        // A leaf starts within two steps of the start of the tape, and adds to a slot only once.
        let highest = (plan.leaves.places * (plan.leaves.len + 2) * 5 / 8) as i64;
        let most_leaves = usize::try_from(i64::MAX / highest).unwrap_or(usize::MAX);
        Self { plan, path, table, slots: Slots::new(plan), most_leaves }
    }

    pub fn scores(&self, workers: usize) -> Vec<i128> {
        let plan = self.plan;
        let first = Worker::new(self, known_scores(plan, self.path));
        let open = first_open(plan);
        // A job is one open class, or as many as make a batch of 225 leaves.
        let jobs = Vec::from_iter(open.chunks(STAY_OPEN.pow(4_u32.saturating_sub(plan.splits))));

        let taken = AtomicUsize::new(0);
        let work = |mut worker: Worker| loop {
            let index = taken.fetch_add(1, Ordering::Relaxed);
            let Some(&job) = jobs.get(index) else { return worker.finish() };
            worker.score(job, 2);
            // Only the calling thread has a listener, and it speaks for all.
            progress::report(index as u64 + 1, jobs.len() as u64);
        };
        thread::scope(|scope| {
            let help = || work(Worker::new(self, vec![0; plan.seats]));
            // If the system refuses a thread, the others take its jobs.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let helpers = Vec::from_iter((1..workers).filter_map(spawn));
            let mut scores = work(first);
            for helper in helpers {
                let share = helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
                scores.iter_mut().zip(share).for_each(|(score, share)| *score += share);
            }
            scores
        })
    }
}

/// One thread's share of the scores.
struct Worker<'a> {
    shared: &'a Shared<'a>,
    /// One for each split from the third on.
    walks: Vec<Walk<i128>>,
    /// One for each slot.
    sums: Vec<i64>,
    leaves_in_sums: usize,
    scores: Vec<i128>,
}

impl<'a> Worker<'a> {
    fn new(shared: &'a Shared<'a>, scores: Vec<i128>) -> Self {
        let walks =
            (3..=shared.plan.splits).map(|splits| Walk::later(shared.plan, splits)).collect();
        Self { shared, walks, sums: vec![0; shared.slots.count()], leaves_in_sums: 0, scores }
    }

    /// Scores all the rounds of open `classes`, which have been split `splits` times.
    fn score(&mut self, classes: &[Class], splits: u32) {
        let Shared { plan, slots, .. } = self.shared;
        // Sorted, a large batch sweeps through the walks and slots, where it would jump about.
        let sorts = plan.seats > SEATS_WORTH_SORTING;
        if splits < plan.splits {
            for batch in classes.chunks(if sorts { plan.seats / 64 } else { STAY_OPEN }) {
                let sorted = sorts.then(|| roughly_sorted(batch, plan.seats, |class| class.seat));
                let note = self.walks[splits as usize - 2].noting(&mut self.scores);
                let open = split::again(plan, sorted.as_deref().unwrap_or(batch), splits, note);
                self.score(&open, splits + 1);
            }
            return;
        }
        let slot = |class: &Class| slots.first_of(class.seat as u32) as usize;
        let sorted = sorts.then(|| roughly_sorted(classes, slots.count(), slot));
        sorted.as_deref().unwrap_or(classes).chunks(first::OPEN).for_each(|batch| self.add(batch));
    }

    /// Scores a batch of `classes` as leaves.
    fn add(&mut self, classes: &[Class]) {
        let Shared { plan, path, table, slots, most_leaves } = self.shared;
        if classes.len() > most_leaves - self.leaves_in_sums {
            slots.add_to_scores(&self.sums, &mut self.scores);
            self.sums.fill(0);
            self.leaves_in_sums = 0;
        }
        self.leaves_in_sums += classes.len();
        let mut leaves = Leaves::NONE;
        leaves.fill(classes.iter().map(|class| (class.round, class.seat as u32)), plan, slots);
        let starts = table.starts(classes.iter().map(|class| class.place), plan);
        path.run(
            #[inline(always)]
            || table.add(&leaves, &starts, &mut self.sums),
        );
        path.run(
            #[inline(always)]
            || table.copies.add(&leaves, &starts, &mut self.sums),
        );
    }

    fn finish(mut self) -> Vec<i128> {
        let Shared { plan, slots, .. } = self.shared;
        slots.add_to_scores(&self.sums, &mut self.scores);
        for walk in self.walks {
            walk.add_to(&seats::order(plan, &walk.spacing), &mut self.scores);
        }
        self.scores
    }
}

/// `items` in about the order of their keys, which are below `end`: a counting sort of the keys'
/// top ten bits.
fn roughly_sorted<T: Copy>(items: &[T], end: usize, key: impl Fn(&T) -> usize) -> Vec<T> {
    let low_bits = (end / 1024 + 1).next_power_of_two().ilog2();
    let mut next = vec![0; (end >> low_bits) + 1];
    items.iter().for_each(|item| next[key(item) >> low_bits] += 1);
    let mut before = 0;
    for count in &mut next {
        (*count, before) = (before, before + *count);
    }
    let mut sorted = items.to_vec();
    for item in items {
        let next = &mut next[key(item) >> low_bits];
        sorted[*next] = *item;
        *next += 1;
    }
    sorted
}
