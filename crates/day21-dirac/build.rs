//! Lists this day's solvers for its binary and for `cargo aoc`.

fn main() {
    #[cfg(feature = "cli")]
    aoc_build::run();
}
