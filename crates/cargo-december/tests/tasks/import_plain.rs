//! `import`, on small invented projects of plain functions.

use crate::import::{import, snapshot};
use crate::sandbox::{Ran, Sandbox, git, write};

/// Writes a project that has only `files`.
fn plain_project(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with_empty_workspace();
    for (file, text) in files {
        write(&sandbox.path("project").join(file), text);
    }
    sandbox
}

/// The last column of the closing table for `date`, with one space between its words.
fn row(ran: &Ran, date: &str) -> String {
    let rows = ran.stdout.split("\n20").filter_map(|row| row.strip_prefix(&date[2..]));
    let words = rows.flat_map(|row| row.split_whitespace().skip(3));
    Vec::from_iter(words).join(" ")
}

#[test]
fn days_in_modules_run_although_others_do_not() {
    let main = "mod util;\nmod days { pub mod day01; pub mod day02; pub mod day03; pub mod day04; }\n\
        fn solve(day: u8) {}\nfn main() {\n    days::day03::part1(include_str!(\"gone\"));\n}\n";
    let first = "pub fn part1(input: &str) -> usize { crate::util::twice(input.len()) }\n";
    let second = "fn parse_input(input: &str) -> Vec<&str> { input.lines().collect() }\n\
        fn solve_part1(lines: &[&str]) -> usize { lines.len() }\n\
        fn solve_part2(lines: &[&str]) { println!(\"{lines:?}\") }\n";
    // Each of its wrappers has an error.
    let fourth = "struct Result;\nfn p1(input: &str) -> Vec<u8> { input.into() }\n\
        fn p2(input: &str) -> Vec<u8> { input.into() }\n";
    let sandbox = plain_project(&[
        ("Cargo.toml", "[package]\nname = 'mine'\nedition = '2021'"),
        ("src/main.rs", main),
        ("src/util.rs", "pub(crate) fn twice(n: usize) -> usize { n * 2 }"),
        ("src/days/day01.rs", first),
        ("src/days/day02.rs", second),
        ("src/days/day03.rs", "pub fn part1(input: &str) -> u8 { nowhere }"),
        ("src/days/day04.rs", fourth),
        ("inputs/1.txt", "abc\n"),
        ("inputs/2.txt", "a\nb\n"),
        ("inputs/3.txt", "c\n"),
        ("inputs/4.txt", "d\n"),
    ]);
    let before = snapshot(&sandbox.path("project"));
    import(&sandbox, &[]).exits(2).says("`--year`");

    let ran = import(&sandbox, &["--year", "2022", "--name", "import-modules"]).succeeds();
    assert_eq!(snapshot(&sandbox.path("project")), before);
    assert_eq!(row(&ran, "2022/1"), "8");
    assert!(row(&ran, "2022/2").starts_with("2 "), "{ran:?}");
    for (date, advice) in [
        (
            "2022/2",
            "Have `part2` call your code, at the end of crates/import-modules/src/days/day02.rs",
        ),
        ("2022/3", "Line 1: cannot find value `nowhere`"),
        ("2022/4", "cannot return `Vec<u8>`"),
    ] {
        assert!(row(&ran, date).contains(advice), "{ran:?}");
    }
    let copy = sandbox.read("workspace/crates/import-modules/src/days/day01.rs");
    assert!(copy.starts_with(first) && copy.ends_with("\naoc_harness::solvers!(day1);\n"));
    sandbox.cargo("clippy --locked --workspace --all-targets -- -D warnings").succeeds();
}

#[test]
fn the_fspoettel_template_brings_its_inputs_and_examples() {
    let library = "pub fn width(text: &str) -> usize { text.find('\\n').unwrap() }
        #[macro_export] macro_rules! solution { ($day:expr) => { fn main() {} } }";
    let day = "advent_of_code::solution!(7);\n\
        pub fn part_one(input: &str) -> Option<usize> { Some(advent_of_code::width(input)) }\n\
        pub fn part_two(input: &str) -> Option<usize> { Some(input.lines().count()) }\n\
        #[test] fn one() { assert_eq!(part_one(&read_file(\"examples\", DAY)), Some(2)); }
        #[test] fn two() { assert_eq!(part_two(&read_file_part(\"examples\", DAY, 2)), Some(3)); }";
    let sandbox = plain_project(&[
        ("Cargo.toml", "[package]\nname = 'advent_of_code'\nedition = '2021'"),
        (".cargo/config.toml", "[env]\nAOC_YEAR = '2023'"),
        ("src/lib.rs", library),
        ("src/main.rs", "fn main() {}"),
        ("src/bin/07.rs", day),
        (
            "src/bin/08.rs",
            "pub fn part_one(_: &str) -> Option<u8> { Some(crate::N + one!()) }\nconst N: u8 = 1;\n\
            #[macro_export]\nmacro_rules! one {\n    () => { 1 };\n}\n",
        ),
        ("data/inputs/07.txt", "abcde\n"),
        ("data/examples/07.txt", "ab\n"),
        ("data/examples/07-2.txt", "a\nb\nc\n"),
        ("data/puzzles/07.md", "The puzzle's text."),
    ]);
    git(&sandbox, "init --quiet");

    let ran = import(&sandbox, &[]).succeeds();
    assert_eq!(row(&ran, "2023/7"), "5 1");
    assert!(row(&ran, "2023/8").contains("your input as"), "{ran:?}");
    assert!(!sandbox.read("workspace/crates/advent-2023/src/bin/08.rs").contains("cfg(false)"));
    let ran = sandbox.run("run 2023/7 --examples --format json").succeeds();
    assert_eq!([ran.column("answer"), ran.column("checked")], [["2", "3"], ["true", "true"]]);
    let offered = git(&sandbox, "ls-files --others --exclude-standard crates/advent-2023/data");
    assert!(offered.lines().all(|file| file.contains("/examples/")), "{offered}");
}

#[test]
fn a_crate_for_each_day_brings_what_they_share() {
    let manifest = |name: &str, dependency: &str| {
        format!("[package]\nname = '{name}'\nedition = '2021'\n[dependencies]\n{dependency}")
    };
    let first = "const INPUT: &str = include_str!(\"../input.txt\");\n\
        fn main() {\n    println!(\"{}\", part_1(INPUT, 10));\n}\n\
        fn part_1(input: &str, scale: usize) -> usize { input.len() * scale + tools::ONE }\n";
    let second = "fn solve(_: &str) -> (&'static str, u8) { (\"far\", 2) }";
    let sandbox = plain_project(&[
        ("2021/day1/Cargo.toml", &manifest("day1", "tools.path = '../../tools'")),
        ("2021/day1/src/main.rs", first),
        ("2021/day1/input.txt", "abc"),
        ("2022/day1/Cargo.toml", &manifest("day1", "")),
        ("2022/day1/src/main.rs", second),
        ("2022/day1/input.txt", "other"),
        ("2022/day2/Cargo.toml", &manifest("day2", "lost.git = 'file:///nowhere'")),
        ("2022/day2/src/main.rs", "fn part1(_: &str) -> u8 { 0 }"),
        ("tools/Cargo.toml", &manifest("tools", "")),
        ("tools/src/lib.rs", "pub const ONE: usize = 1;"),
    ]);

    let ran = import(&sandbox, &[]).succeeds();
    assert_eq!([row(&ran, "2021/1"), row(&ran, "2022/1")], ["31", "far 2"]);
    ran.says("day02-2022 is not imported").says("`lost`");
    let crates = ["day01-2021", "day01-2022", "my-helpers", "tools"];
    assert_eq!(sandbox.files_in("workspace/crates"), crates);
    // A fresh clone has no input to include.
    assert!(!sandbox.root.join("crates/day01-2021/input.txt").exists());
    sandbox.cargo("clippy --locked --workspace --all-targets -- -D warnings").succeeds();
}
