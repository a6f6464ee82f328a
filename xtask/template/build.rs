//! Lists this day's solvers for its binary and for `cargo aoc`.

fn main() {
    aoc_build::run();
}
