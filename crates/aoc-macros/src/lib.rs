//! The macro that `aoc-harness` gives as `solvers!`.
//!
//! A macro cannot see the functions around it. So the day's build script reads them and writes the
//! code, and this brings that in. `include!` would do, but for its errors: those would point into
//! the build folder, and these point at the player's own line.

use std::path::Path;
use std::{env, fs};

use proc_macro::{TokenStream, TokenTree};

/// Makes solvers of the functions in this module: `part1` and `part2`, or `solve`, with `parse`.
///
/// ```text
/// aoc_harness::solvers!();                  // in the library's root
/// aoc_harness::solvers!(part2_faster);      // with a further solver, called `faster`
/// aoc_harness::solvers!(day3);              // in each module of a crate that has many days
/// ```
#[proc_macro]
pub fn solvers(arguments: TokenStream) -> TokenStream {
    let words = arguments.into_iter().filter(|token| matches!(token, TokenTree::Ident(_)));
    let name = String::from_iter(words.map(|word| format!("-{word}")));
    let folder = env::var_os("OUT_DIR").unwrap_or_default();
    let code = fs::read_to_string(Path::new(&folder).join(format!("solvers{name}.rs")));
    code.as_deref().unwrap_or(UNSEEN).parse().unwrap_or_default()
}

/// An editor may expand the macro before the build script has run.
const UNSEEN: &str = r#"#[cfg(not(rust_analyzer))] compile_error!(
    "expected this call to stand directly in a module, and a build script that calls `aoc_build::run()`"
);"#;
