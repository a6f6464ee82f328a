//! `import`, on small invented projects.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{Ran, Sandbox, git, write};

const RUNNER: &str = "aoc-runner = '0.3'\naoc-runner-derive = '0.3'";
const LIBRARY: &str =
    "#[macro_use] extern crate aoc_runner_derive;\nmod days;\naoc_lib!{year=2019}";
const DAYS: &str = "#[aoc(day1, part1)] fn length(input: &str) -> usize { input.len() }
    #[aoc(day2, part1)] fn lines(input: &str) -> usize { input.lines().count() }";

/// Writes a project of two days, in which `files` add to or replace the usual ones.
fn project(sandbox: &Sandbox, name: &str, files: &[(&str, &str)]) {
    let manifest =
        format!("[package]\nname = '{name}'\nedition = '2018'\n[dependencies]\n{RUNNER}");
    let usual = [
        ("Cargo.toml", &*manifest),
        ("src/lib.rs", LIBRARY),
        ("src/days.rs", DAYS),
        ("input/2019/day1.txt", "abcde\n"),
        ("input/2019/day2.txt", "a\nb\nc\n"),
    ];
    for (file, text) in usual.iter().chain(files) {
        write(&sandbox.path("project").join(file), text);
    }
}

pub fn import(sandbox: &Sandbox, flags: &[&str]) -> Ran {
    Ran::of(sandbox.command("import").arg(sandbox.path("project")).args(flags))
}

pub fn answers(sandbox: &Sandbox) -> Vec<String> {
    let ran = sandbox.run("run-all --offline --format json").succeeds();
    ran.column("answer").into_iter().filter(|answer| answer != "null").collect()
}

/// Every file and folder below `folder`, with what it holds.
pub fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut all = BTreeMap::new();
    for path in fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()) {
        if !path.is_symlink() {
            all.extend(snapshot(&path));
        }
        all.insert(path.clone(), fs::read(path).ok());
    }
    all
}

#[test]
fn an_old_project_runs_as_it_is_and_passes_the_workspaces_checks() {
    let sandbox = Sandbox::with_empty_workspace();
    let manifest =
        "[package]\nname = 'import-old'\nversion = '0.1.0'\n[profile.release]\nlto = true
        [dependencies]\naoc-runner = '0.2'\naoc-runner-derive = { git = 'file:///nowhere' }";
    let library = format!("#![deny(warnings)]\nextern crate aoc_runner;\n{LIBRARY}");
    let days = format!(
        r#"{DAYS} fn Unused(async: &Fn(u8)) {{ return async(1); }}
        #[aoc(day3, part1)] fn windows(input: &str) -> String {{ format!("{{:?}}", input) }}
        #[aoc(day4, part1)] fn blank(input: &str) -> usize {{ input.len() }}
        #[cfg(debug_assertions)] #[aoc(day3, part2)] fn slow(_: &str) -> u8 {{ 0 }}"#
    );
    let files = [
        ("Cargo.toml", manifest),
        ("src/lib.rs", &library),
        ("src/days.rs", &days),
        ("src/main.rs", "extern crate import_old;\naoc_main! { lib = import_old }"),
        ("benches/nightly.rs", "#![feature(test)]\nextern crate test;\nuse gone;"),
        ("input/2019/day3.txt", "a\r\nb\r\n"),
        ("input/2019/day4.txt", ""),
        ("notes/mine.md", "abcde"),
        ("credentials.toml", "session = 'secret'"),
    ];
    project(&sandbox, "import-old", &files);
    let before = snapshot(&sandbox.path("project"));

    let ran = import(&sandbox, &[]).succeeds().says("2019/4").says("Saved");
    ran.says("compile: benches/nightly.rs").says("credentials.toml");
    assert_eq!(snapshot(&sandbox.path("project")), before);
    let copy = |file: &str| format!("workspace/crates/import-old/{file}");
    for (file, text) in &files[1..5] {
        assert_eq!(sandbox.read(&copy(file)), *text);
    }
    assert!(sandbox.read(&copy(".gitignore")).contains("/notes/mine.md"));
    assert!(!sandbox.path(&copy("credentials.toml")).exists());

    assert_eq!(answers(&sandbox), ["5", "3", r#""a\r\nb\r""#, "0", "0"]);
    sandbox.cargo("fmt --check --package import-old").succeeds();
    sandbox.cargo("clippy --locked --all-targets --package import-old -- -D warnings").succeeds();
}

#[test]
fn a_binary_in_a_workspace_brings_its_crates_and_its_build_script() {
    let sandbox = Sandbox::with_empty_workspace();
    let root = format!(
        "[workspace]\nmembers = ['year']\npackage.edition = '2021'\n[workspace.dependencies]\n\
         {RUNNER}\nmy-helpers = {{ path = 'my-helpers' }}"
    );
    let year = "[package]\nname = 'import-binary'\nedition.workspace = true\n[dependencies]
        aoc-runner.workspace = true\naoc-runner-derive.workspace = true
        my-helpers = { workspace = true, features = ['ten'] }\nvm = { path = 'vm' }";
    let main = r#"use aoc_runner_derive::{aoc, aoc_main};
        #[aoc(day1, part1)] fn f(_: &str) -> String { format!("{} {}", vm::run(), env!("BUILT")) }
        aoc_main! { year = 2019 }"#;
    let vm = "[package]\nname = 'vm'\nedition = '2018'\n[dependencies.my-helpers]\npath = '../../my-helpers'";
    for (file, text) in [
        ("Cargo.toml", &*root),
        ("year/Cargo.toml", year),
        ("year/src/main.rs", main),
        ("year/build.rs", "//! Mine.\nfn main() { println!(\"cargo:rustc-env=BUILT=yes\") }"),
        ("year/input/2019/day1.txt", "x"),
        ("year/vm/Cargo.toml", vm),
        ("year/vm/src/lib.rs", "pub fn run() -> u8 { my_helpers::TEN + 1 }"),
        ("my-helpers/Cargo.toml", "[package]\nname = 'my-helpers'\n[features]\nten = []"),
        ("my-helpers/src/lib.rs", "#[cfg(feature = \"ten\")] pub const TEN: u8 = 10;"),
    ] {
        write(&sandbox.path("project").join(file), text);
    }

    import(&sandbox, &[])
        .succeeds()
        .says("import-binary-my-helpers")
        .says("src/main_aoc.rs is a copy");
    assert_eq!(answers(&sandbox), ["11 yes"]);
    sandbox.cargo("clippy --locked --workspace --all-targets -- -D warnings").succeeds();
}

#[test]
fn a_project_may_have_the_macros_from_a_crate_that_exports_them() {
    let sandbox = Sandbox::with_empty_workspace();
    let year = "[package]\nname = 'import-exported'\nedition = '2021'\n[lib]\npath = 'all.rs'
        [dependencies]\nimport-exporter.path = '../exporter'";
    let library = format!("use import_exporter::*;\n{DAYS}\naoc_lib! {{ year = 2019 }}");
    let exporter = "[package]\nname = 'import-exporter'\nedition = '2021'\n[dependencies]
        aoc-runner.path = '../../gone'\naoc-runner-derive.path = '../../gone-too'";
    for (file, text) in [
        ("year/Cargo.toml", year),
        ("year/all.rs", &library),
        ("year/input/2019/day1.txt", "a\r\nb\r\n"),
        ("year/input/2019/day2.txt", "a"),
        ("exporter/Cargo.toml", exporter),
        ("exporter/src/lib.rs", "pub use {aoc_runner, aoc_runner_derive::*};"),
    ] {
        write(&sandbox.path("project").join(file), text);
    }
    import(&sandbox, &[]).succeeds().says("2019/2");
    assert_eq!(answers(&sandbox), ["5", "1"]);
}

#[test]
fn neither_a_crate_nor_an_input_is_overwritten() {
    let sandbox = Sandbox::with_empty_workspace();
    let test = "#[test] fn year() { assert_eq!(my_helpers::YEAR, 2019) }";
    project(&sandbox, "my-helpers", &[("src/main.rs", "fn main() {}"), ("tests/year.rs", test)]);
    write(&sandbox.path("inputs/2019/day1.txt"), "mine\n");
    write(&sandbox.path("inputs/2019/day2.txt"), "a\r\nb\r\nc");

    import(&sandbox, &[]).fails().says("`--name`");
    import(&sandbox, &["--name", "../up"]).exits(2);
    let ran =
        import(&sandbox, &["--name", "import-named"]).succeeds().says("day1.import-named.txt");
    ran.says("has to say import-named now").says("compile: tests/year.rs");
    assert_eq!(sandbox.read("inputs/2019/day1.import-named.txt"), "abcde\n");
    assert_eq!(answers(&sandbox), ["4", "3"]);
}

#[test]
fn a_failure_leaves_nothing_behind() {
    let unlisted = "wrap! { #[aoc(day1, part1)] fn f() {} }";
    let late = LIBRARY.replace("2019", "2014");
    let lost = format!("[package]\nname = 'x'\n[dependencies]\n{RUNNER}\ngone.path = '../gone'");
    let unknown = format!("{DAYS} fn f() -> u8 {{ nowhere }}");
    for (files, cause) in [
        (&[("src/days.rs", &*unknown)][..], "`nowhere`"),
        (&[("src/days.rs", unlisted)], "inside a macro"),
        (&[("src/lib.rs", &late)], "there is no day 2014/1"),
        (&[("Cargo.toml", &lost)], "cannot find `gone`"),
        (&[("Cargo.toml", "[package")], "unclosed table"),
        (&[("Cargo.toml", "[package]\nname = 'plain'"), ("src/lib.rs", "")], "found none"),
    ] {
        let sandbox = Sandbox::with_empty_workspace();
        project(&sandbox, "import-broken", files);
        let before = snapshot(&sandbox.root);
        import(&sandbox, &[]).fails().says(cause);
        assert_eq!(snapshot(&sandbox.root), before, "{cause}");
        assert!(!sandbox.path("inputs").exists());
    }
}

#[test]
fn an_import_that_was_cut_short_is_finished_by_the_next() {
    let sandbox = Sandbox::with_empty_workspace();
    let manifest = format!(
        "[package]\nname = 'import-resumed'\nedition = '2021'\n[dependencies]\n{RUNNER}
        my-helpers.path = 'helpers'"
    );
    let files = [
        ("Cargo.toml", &*manifest),
        ("helpers/Cargo.toml", "[package]\nname = 'my-helpers'"),
        ("helpers/src/lib.rs", ""),
    ];
    project(&sandbox, "import-resumed", &files);
    import(&sandbox, &[]).succeeds();
    let whole = [snapshot(&sandbox.root), snapshot(&sandbox.path("inputs"))];

    fs::remove_file(sandbox.path("inputs/2019/day2.txt")).unwrap();
    import(&sandbox, &[]).succeeds().says("2019/day2.txt");
    fs::remove_dir_all(sandbox.root.join("crates/import-resumed")).unwrap();
    import(&sandbox, &[]).succeeds().says("Made crates/import-resumed\n");
    assert_eq!([snapshot(&sandbox.root), snapshot(&sandbox.path("inputs"))], whole);
}

#[test]
fn what_git_crypt_had_decrypted_is_not_left_ready_to_commit() {
    let sandbox = Sandbox::with_empty_workspace();
    let files = [
        (".gitattributes", "vault/** filter=git-crypt diff=git-crypt"),
        ("vault/third.md", "private"),
        ("notes.md", "public"),
    ];
    project(&sandbox, "import-decrypted", &files);
    git(&sandbox, "init --quiet ../project");
    git(&sandbox, "-C ../project add .");
    git(&sandbox, "init --quiet");

    import(&sandbox, &[]).succeeds().says("Git ignores crates/import-decrypted/vault/third.md");
    let offered = git(&sandbox, "ls-files --others --exclude-standard crates/import-decrypted");
    assert!(offered.contains("notes.md") && !offered.contains("vault"), "{offered}");
}

#[test]
fn dependencies_keep_their_sources_and_settings() {
    let sandbox = Sandbox::with_empty_workspace();
    write(&sandbox.path("remote/Cargo.toml"), "[package]\nname = 'remote'");
    write(&sandbox.path("remote/src/lib.rs"), "pub const SEVEN: u8 = 7;");
    git(&sandbox, "init --quiet --initial-branch=my/branch ../remote");
    git(&sandbox, "-C ../remote add .");
    git(&sandbox, "-C ../remote commit --quiet --message=Start");
    let remote = sandbox.path("remote").display().to_string().replace('\\', "/");
    let manifest = format!(
        "[package]\nname = 'import-sources'\nedition = '2021'\n[dependencies]\n{RUNNER}
        far = {{ package = 'remote', git = 'file://{remote}', branch = 'my/branch' }}
        [target.'cfg(not(target_os = \"none\"))'.dev-dependencies]
        itertools = {{ version = '=0.16.0', default-features = false, features = ['use_std'] }}"
    );
    let days = "#[aoc(day1, part1)] fn seven(_: &str) -> u8 { far::SEVEN }";
    project(&sandbox, "import-sources", &[("Cargo.toml", &manifest), ("src/days.rs", days)]);

    import(&sandbox, &[]).succeeds();
    assert_eq!(answers(&sandbox), ["7"]);
    let manifest = sandbox.read("workspace/crates/import-sources/Cargo.toml");
    let line = r#"{ version = "0.16.0", features = ["use_std"], default-features = false }"#;
    assert!(manifest.contains(&format!("dev-dependencies]\nitertools = {line}")), "{manifest}");
}

#[test]
fn a_broken_project_is_kept_on_request() {
    let sandbox = Sandbox::with_empty_workspace();
    project(&sandbox, "import-kept", &[("src/days.rs", &format!("{DAYS} use nowhere;"))]);
    import(&sandbox, &["--keep-broken"]).succeeds().says("import-kept failed to compile");
    write(&sandbox.root.join("crates/import-kept/src/days.rs"), DAYS);
    assert_eq!(answers(&sandbox), ["5", "3"]);
}

#[test]
fn an_input_goes_only_where_git_ignores_it() {
    let sandbox = Sandbox::with_empty_workspace();
    let included =
        format!("{DAYS} pub const OWN: &str = include_str!(\"../input/2019/day1.txt\");");
    let others = [
        ("src/days.rs", &*included),
        ("contest/day3.txt", "private"),
        ("tests/day4.txt", &"private\n".repeat(1000)),
        ("tests/day2.txt", "a\r\nb\r\nc"),
        ("diary[1].md", "private"),
        ("tests/day5.txt", "an example"),
    ];
    project(&sandbox, "import-tracked", &others);
    write(&sandbox.path("project/.git/info/exclude"), "diary*");
    git(&sandbox, "init --quiet ../project");
    git(&sandbox, "-C ../project add Cargo.toml");
    git(&sandbox, "init --quiet ..");

    import(&sandbox, &[]).fails().says("would be committed");
    assert!(!sandbox.path("inputs").exists());
    assert_eq!(sandbox.files_in("workspace/crates"), ["my-helpers"]);

    write(&sandbox.path(".gitignore"), "/inputs");
    import(&sandbox, &[]).succeeds().says("which a fresh clone lacks");
    let offered = git(&sandbox, "ls-files --others --exclude-standard crates/import-tracked");
    let offered =
        Vec::from_iter(offered.lines().filter(|it| it.ends_with(".txt") || it.ends_with(".md")));
    assert_eq!(offered, ["crates/import-tracked/tests/day5.txt"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_unless_they_lead_back_or_nowhere() {
    let sandbox = Sandbox::with_empty_workspace();
    project(&sandbox, "import-linked", &[]);
    let link = |target, name| std::os::unix::fs::symlink(target, sandbox.path(name)).unwrap();
    fs::rename(sandbox.path("project/input"), sandbox.path("private")).unwrap();
    fs::rename(sandbox.path("project/src/days.rs"), sandbox.path("days.rs")).unwrap();
    link("../private", "project/input");
    link("../../days.rs", "project/src/days.rs");
    link("../..", "project/src/up");
    link("nowhere", "project/dangling");

    import(&sandbox, &[]).succeeds().says("dangling");
    let copy = snapshot(&sandbox.root.join("crates/import-linked/src"));
    assert!(copy.keys().all(|path| !path.is_symlink() && !path.ends_with("up")));
    assert_eq!(sandbox.read("workspace/crates/import-linked/src/days.rs"), DAYS);
}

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
