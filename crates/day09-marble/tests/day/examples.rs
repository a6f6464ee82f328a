//! Every solver on the puzzle's own examples.

aoc_harness::test_examples!();
