//! Finds every seat's score in a game past depth 0, on as many threads as it is worth.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use aoc_common::progress;
use aoc_common::vector::VectorPath;

use super::class::{Class, OPEN_CHILDREN};
use super::copies::Copies;
use super::hop::Unknown;
use super::leaves::{self, Leaf};
use super::plan::Plan;
use super::slots::Layout;
use super::split::Splitter;
use super::table::Table;
use super::{opening, sort};

/// In a game of fewer rounds, the work that threads could share is about a millisecond.
const ROUNDS_WORTH_THREADS: u64 = 20_000_000;

/// From this many rounds, the leaves save more by a third lookup than its table costs to build.
const ROUNDS_WORTH_THREE_LOOKUPS: u64 = 100_000_000;

/// The slots and ledgers of more seats than this outgrow a core's own cache.
const SEATS_WORTH_SORTING: usize = 30_000;

/// Each worker has ledgers of its own, so a game with very many players gets fewer workers.
const MEMORY_FOR_WORKERS: usize = 384 << 20;

pub fn scores(plan: &Plan, path: VectorPath) -> Vec<i128> {
    let lookups = if plan.rounds < ROUNDS_WORTH_THREE_LOOKUPS { 2 } else { 3 };
    let shared = Shared::new(plan, lookups, path);
    let workers = if plan.rounds < ROUNDS_WORTH_THREADS {
        1
    } else {
        let totals = plan.seats * (1 + 2 * plan.depth()) * size_of::<i128>();
        let bytes = totals + shared.layout.slot_count() * size_of::<i64>();
        let cores = thread::available_parallelism().map_or(1, usize::from);
        cores.min(MEMORY_FOR_WORKERS / bytes).max(1)
    };
    shared.scores(workers)
}

/// What all workers read.
pub struct Shared<'a> {
    plan: &'a Plan,
    path: VectorPath,
    table: Table<i64>,
    copies: Copies<i64>,
    layout: Layout<'a>,
    /// The leaves that can be added before the slots have to be emptied.
    pub most_leaves: usize,
}

impl<'a> Shared<'a> {
    pub fn new(plan: &'a Plan, lookups: u32, path: VectorPath) -> Self {
        let table = Table::long(plan, lookups);
        let (copies, layout) = (Copies::new(&table, 1), Layout::new(plan));
        let most_leaves = plan.leaf_depth().most_leaves();
        Self { plan, path, table, copies, layout, most_leaves }
    }

    pub fn scores(&self, workers: usize) -> Vec<i128> {
        let plan = self.plan;
        let first = Worker::new(self, opening::scores(plan, Unknown::Nothing, self.path));
        let open = Vec::from_iter(opening::open_classes(plan));
        // A job is one open class, or as many as make a batch of 225 leaves.
        let job_len = OPEN_CHILDREN.pow(2_u32.saturating_sub(plan.depth() as u32));
        let jobs = Vec::from_iter(open.chunks(job_len));

        let taken = AtomicUsize::new(0);
        let work = |mut worker: Worker| loop {
            let index = taken.fetch_add(1, Ordering::Relaxed);
            let Some(&job) = jobs.get(index) else { return worker.finish() };
            worker.play(job, 0);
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
    splitter: Splitter<'a>,
    slots: Vec<i64>,
    /// The leaves added since the slots were last emptied.
    leaves_in_slots: usize,
    scores: Vec<i128>,
}

impl<'a> Worker<'a> {
    fn new(shared: &'a Shared<'a>, scores: Vec<i128>) -> Self {
        let slots = vec![0; shared.layout.slot_count()];
        Self { shared, splitter: Splitter::new(shared.plan), slots, leaves_in_slots: 0, scores }
    }

    /// Scores all the rounds of `classes`, which are at `depth`.
    fn play(&mut self, classes: &[Class], depth: usize) {
        let Shared { plan, table, layout, .. } = self.shared;
        // Sorted, a large batch sweeps through the ledgers and slots, where it would jump about.
        let sorts = plan.seats > SEATS_WORTH_SORTING;
        if depth < plan.depth() {
            for batch in classes.chunks(if sorts { plan.seats / 64 } else { OPEN_CHILDREN }) {
                let sorted = sorts.then(|| sort::roughly(batch, plan.seats, |class| class.seat));
                let batch = sorted.as_deref().unwrap_or(batch);
                let children = self.splitter.split(batch, depth, &mut self.scores);
                self.play(&children, depth + 1);
            }
            return;
        }
        let classes = classes.iter().copied();
        let mut leaves = if table.lookups == 2 {
            Vec::from_iter(classes.map(leaves::maker::<i64, 2>(plan, layout)))
        } else {
            Vec::from_iter(classes.map(leaves::maker::<i64, 3>(plan, layout)))
        };
        if sorts {
            leaves = sort::roughly(&leaves, self.slots.len(), |leaf| leaf.slot as usize);
        }
        leaves.chunks(OPEN_CHILDREN.pow(2)).for_each(|leaves| self.add(leaves));
    }

    fn add(&mut self, leaves: &[Leaf<i64>]) {
        let Shared { path, table, copies, layout, most_leaves, .. } = self.shared;
        let Self { slots, scores, .. } = self;
        if leaves.len() > most_leaves - self.leaves_in_slots {
            layout.collect(slots, 1, scores);
            self.leaves_in_slots = 0;
        }
        self.leaves_in_slots += leaves.len();
        copies.add_leaves(table, leaves, slots, *path);
    }

    fn finish(mut self) -> Vec<i128> {
        self.shared.layout.collect(&mut self.slots, 1, &mut self.scores);
        self.splitter.deal(&mut self.scores);
        self.scores
    }
}
