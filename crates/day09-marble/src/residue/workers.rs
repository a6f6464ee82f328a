//! Finds every seat's score, on as many threads as the game is worth.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use aoc_common::progress;
use aoc_common::vector::VectorPath;

use super::class::{Class, OPEN_CHILDREN};
use super::copies::Copies;
use super::lanes::Int;
use super::leaves::{self, Orbit};
use super::opening::{self, OpenMarbles};
use super::plan::Plan;
use super::slots::Layout;
use super::split::Splitter;

/// In a game of fewer rounds, the work that threads could share is about a millisecond.
const ROUNDS_WORTH_THREADS: u64 = 20_000_000;

/// Each worker has tables of its own, so a game with very many players gets fewer workers.
const MEMORY_FOR_WORKERS: usize = 384 << 20;

pub fn scores<Lane: Int, Total: Int, const STEPS: u32>(
    plan: &Plan,
    path: VectorPath,
) -> Vec<Total> {
    let tables = Tables::<Lane, STEPS>::new(plan, path);
    let workers = if plan.rounds < ROUNDS_WORTH_THREADS {
        1
    } else {
        let totals = plan.seats * (1 + 2 * plan.depth()) * size_of::<Total>();
        let bytes = totals + tables.layout.slot_count() * size_of::<Lane>();
        let cores = thread::available_parallelism().map_or(1, usize::from);
        cores.min(MEMORY_FOR_WORKERS / bytes).max(1)
    };
    tables.scores(workers)
}

/// What all workers read.
pub struct Tables<'a, Lane, const STEPS: u32> {
    plan: &'a Plan,
    path: VectorPath,
    orbit: Orbit<Lane, STEPS>,
    copies: Copies<Lane>,
    layout: Layout<'a>,
    /// The leaves that can be dealt before the slots have to be emptied.
    pub most_leaves: usize,
}

impl<'a, Lane: Int, const STEPS: u32> Tables<'a, Lane, STEPS> {
    pub fn new(plan: &'a Plan, path: VectorPath) -> Self {
        let orbit = Orbit::new(plan);
        let (copies, layout) = (Copies::new(&orbit), Layout::new(plan));
        let most_leaves = plan.leaf_level().most_leaves::<Lane>();
        Self { plan, path, orbit, copies, layout, most_leaves }
    }

    pub fn scores<Total: Int>(&self, workers: usize) -> Vec<Total> {
        let plan = self.plan;
        let scores = self.path.run(
            #[inline(always)]
            || opening::scores(plan, OpenMarbles::Nothing),
        );
        let (first, open) = (Worker::new(self, scores), opening::open_classes(plan));
        // A job is one open class, or as many as make a batch of 225 leaves.
        let job_len = OPEN_CHILDREN.pow(2_u32.saturating_sub(plan.depth() as u32));
        let jobs = Vec::from_iter(open.chunks(job_len));

        let taken = AtomicUsize::new(0);
        let work = |mut worker: Worker<Lane, Total, STEPS>| loop {
            let index = taken.fetch_add(1, Ordering::Relaxed);
            let Some(&job) = jobs.get(index) else { return worker.finish() };
            worker.play(job, 0);
            // Only the calling thread has a listener, and it speaks for all.
            progress::report(index as u64 + 1, jobs.len() as u64);
        };
        thread::scope(|scope| {
            let help = || work(Worker::new(self, vec![Total::zero(); plan.seats]));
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
struct Worker<'a, Lane, Total, const STEPS: u32> {
    tables: &'a Tables<'a, Lane, STEPS>,
    splitter: Splitter<'a, Total>,
    slots: Vec<Lane>,
    /// The leaves dealt since the slots were last emptied.
    leaves_in_slots: usize,
    scores: Vec<Total>,
}

impl<'a, Lane: Int, Total: Int, const STEPS: u32> Worker<'a, Lane, Total, STEPS> {
    fn new(tables: &'a Tables<'a, Lane, STEPS>, scores: Vec<Total>) -> Self {
        let slots = vec![Lane::zero(); tables.layout.slot_count()];
        Self { tables, splitter: Splitter::new(tables.plan), slots, leaves_in_slots: 0, scores }
    }

    /// Scores all the rounds of `classes`, which are at `depth`.
    fn play(&mut self, classes: &[Class], depth: usize) {
        let Tables { plan, path, orbit, copies, layout, most_leaves } = self.tables;
        if depth < plan.depth() {
            for siblings in classes.chunks(OPEN_CHILDREN) {
                let children = self.splitter.split(siblings, depth, &mut self.scores);
                self.play(&children, depth + 1);
            }
            return;
        }
        let leaves = &leaves::on_orbit::<Lane, STEPS>(plan, classes, layout);
        let Self { slots, scores, .. } = self;

        if leaves.len() > most_leaves - self.leaves_in_slots {
            layout.collect(slots, 1, scores);
            self.leaves_in_slots = 0;
        }
        self.leaves_in_slots += leaves.len();
        path.run(
            #[inline(always)]
            || {
                orbit.add_marbles(leaves, slots);
                copies.follow(leaves, slots);
            },
        );
    }

    fn finish(mut self) -> Vec<Total> {
        self.tables.layout.collect(&mut self.slots, 1, &mut self.scores);
        self.splitter.deal(&mut self.scores);
        self.scores
    }
}
