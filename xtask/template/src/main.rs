//! Solves a file or standard input, and tests the solvers on the examples.

aoc_harness::main!();
