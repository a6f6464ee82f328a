//! Finds every seat's score, on as many threads as the game is worth.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use aoc_common::progress;
use aoc_common::vector::VectorPath;

use super::Int;
use super::class::{Class, Splitter};
use super::copies::Copies;
use super::leaves::Orbit;
use super::plan::Plan;
use super::slots::Layout;

/// In a game of fewer rounds, the work that threads could share is about a millisecond.
pub const ROUNDS_WORTH_THREADS: u64 = 20_000_000;

/// Each worker has tables of its own, so a game with very many players gets fewer workers.
const MEMORY_FOR_WORKERS: usize = 384 << 20;

/// The classes at this depth are the jobs that workers share: 225 of them, all of a size.
const JOB_DEPTH: usize = 2;

/// The leaves that go to the kernels at a time are those under one class this far above them.
const BATCH_HEIGHT: usize = 2;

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
}

impl<'a, Lane: Int, const STEPS: u32> Tables<'a, Lane, STEPS> {
    pub fn new(plan: &'a Plan, path: VectorPath) -> Self {
        let orbit = Orbit::new(plan);
        Self { plan, path, copies: Copies::new(&orbit), orbit, layout: Layout::new(plan) }
    }

    pub fn scores<Total: Int>(&self, workers: usize) -> Vec<Total> {
        let mut first = Worker::new(self, self.plan.starting_scores());
        let job_depth = JOB_DEPTH.min(self.plan.depth().saturating_sub(BATCH_HEIGHT));
        let jobs = first.descend(Class::ALL_ROUNDS, 0, job_depth);

        let taken = AtomicUsize::new(0);
        let work = |mut worker: Worker<Lane, Total, STEPS>| loop {
            let index = taken.fetch_add(1, Ordering::Relaxed);
            let Some(&job) = jobs.get(index) else { return worker.finish() };
            worker.play(job, job_depth);
            // Only the calling thread has a listener, and it speaks for all.
            progress::report(index as u64 + 1, jobs.len() as u64);
        };
        thread::scope(|scope| {
            let help = || work(Worker::new(self, vec![Total::zero(); self.plan.seats]));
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

    fn descend(&mut self, class: Class, depth: usize, until: usize) -> Vec<Class> {
        self.splitter.descend(class, depth, until, &mut self.scores)
    }

    /// Scores all the rounds of `class`, which is at `depth`.
    fn play(&mut self, class: Class, depth: usize) {
        let Tables { plan, path, orbit, copies, layout } = self.tables;
        if depth + BATCH_HEIGHT < plan.depth() {
            for child in self.descend(class, depth, depth + 1) {
                self.play(child, depth + 1);
            }
            return;
        }
        let leaves = &orbit.leaves(&self.descend(class, depth, plan.depth()), layout);
        let Self { slots, scores, .. } = self;

        if leaves.len() > plan.leaf_level().most_leaves::<Lane>() - self.leaves_in_slots {
            layout.collect(slots, scores);
            self.leaves_in_slots = 0;
        }
        self.leaves_in_slots += leaves.len();
        path.run(
            #[inline(always)]
            || {
                orbit.add_estimates(leaves, slots);
                copies.follow(leaves, slots);
            },
        );
    }

    fn finish(mut self) -> Vec<Total> {
        self.tables.layout.collect(&mut self.slots, &mut self.scores);
        self.splitter.deal(&mut self.scores);
        self.scores
    }
}
