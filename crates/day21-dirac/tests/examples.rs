//! Every solver on the puzzle's own examples.
#![cfg(feature = "cli")]

aoc_harness::test_examples!();
