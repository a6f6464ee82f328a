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
