use super::*;

const END: &str = "aoc_lib! { year = 2020 }";
const SOLVER: &str = "#[aoc(day3, part1)] fn f() -> u8 { 0 }";

/// Scans `library` as `lib.rs`, with `files` around it.
fn scan_files(library: &str, files: &[(&str, &str)]) -> Registrations {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in files.iter().chain([&("lib.rs", library)]) {
        let file = folder.path().join(name);
        fs::create_dir_all(file.with_file_name("")).unwrap();
        fs::write(file, source).unwrap();
    }
    scan(&folder.path().join("lib.rs"))
}

fn problem(found: &Registrations) -> Option<&String> {
    found.syntax_error.as_ref().or(found.refusal.as_ref())
}

/// Each solver of a library that has no problem, as `day.part name`, then any condition.
fn listed(library: &str, files: &[(&str, &str)]) -> Vec<String> {
    let found = scan_files(&format!("{library}\n{END}"), files);
    assert_eq!(problem(&found), None, "{library}");
    let describe = |solver: &Solver| {
        let text =
            format!("{}.{} {} {}", solver.day, solver.part, solver.label(), solver.condition);
        text.trim_end_matches(" all()").to_owned()
    };
    found.solvers.iter().map(describe).collect()
}

#[test]
fn finds_the_solvers_that_the_compiler_sees() {
    let library = r##"
        mod outer;
        #[path = "elsewhere.rs"] mod moved;
        // #[aoc(day3, part1, Comment)]
        const TEXT: &str = "#[aoc(day3, part1, Text)]";
        #[cfg(test)] mod tests { #[aoc(day3, part1, Test)] fn f() -> u8 { 0 } }
        #[aoc(day3, part2)] fn f() -> Unsolved { Unsolved }
        #[aoc_runner_derive::aoc(day3, part1)] fn g() -> u8 { 0 }
        aoc_lib! { year = 2020 }
    "##;
    let files = [
        ("outer.rs", "mod inline { mod deep; }"),
        ("outer/inline/deep/mod.rs", "#[aoc(day3, part1, Deep)] fn f() -> u8 { 0 }"),
        ("elsewhere.rs", "#[aoc(day3, part1, Moved)] fn f() -> u8 { 0 }"),
        ("undeclared.rs", "#[aoc(day3, part1, Undeclared)] fn f() -> u8 { 0 }"),
    ];
    let found = scan_files(library, &files);

    assert!(problem(&found).is_none());
    assert_eq!((found.year, found.days()), (2020, vec![3]));
    let solvers = found.solvers.iter().map(|s| (s.part, s.name.as_deref(), s.is_written));
    assert_eq!(
        Vec::from_iter(solvers),
        [(1, None, true), (1, Some("Deep"), true), (1, Some("Moved"), true), (2, None, false)]
    );
}

#[test]
fn finds_a_module_where_the_compiler_does() {
    // Each case: lib.rs, a file on the way with its source, and the file of the solver.
    for (library, between, file) in [
        (r#"#[path = "alt"] mod a { mod b; }"#, None, "alt/b.rs"),
        (r#"mod a { #![path = "alt"] mod b; }"#, None, "alt/b.rs"),
        (r#"mod a { #[path = "c.rs"] mod b; }"#, None, "a/c.rs"),
        (r##"#[path = r#"c d.rs"#] pub(crate) mod b;"##, None, "c d.rs"),
        (r#"#[path = "\x63\u{64}.rs"] mod b;"#, None, "cd.rs"),
        (r#"#[cfg_attr(not(test), path = "c.rs")] mod b;"#, None, "c.rs"),
        (r#"#[cfg_attr(test, path = "c.rs")] mod b;"#, None, "b.rs"),
        ("mod r#loop;", None, "loop.rs"),
        ("\u{feff}#!/bin/it's\nmod b;", None, "b.rs"),
        ("mod a;", Some(("a.rs", r#"#[path = "c.rs"] mod b;"#)), "c.rs"),
        ("mod a;", Some(("a.rs", r#"mod b { #[path = "d.rs"] mod c; }"#)), "a/b/d.rs"),
        ("mod a;", Some(("a.rs", r#"#[path = "alt"] mod b { mod c; }"#)), "alt/c.rs"),
        ("mod a;", Some(("a/mod.rs", r#"#[path = "c.rs"] mod b;"#)), "a/c.rs"),
        (r#"#[path = "x/y.rs"] mod a;"#, Some(("x/y.rs", "mod b;")), "x/b.rs"),
        (r#"mod a { include!("b.in"); }"#, None, "b.in"),
        (r#"include!("x/y.rs");"#, Some(("x/y.rs", "mod b;")), "x/b.rs"),
        (r#"#[path = "lib.rs"] mod again; mod b;"#, None, "b.rs"),
    ] {
        let files = Vec::from_iter(between.into_iter().chain([(file, SOLVER)]));
        assert_eq!(listed(library, &files), ["3.1 default"], "{library}");
    }
}

#[test]
fn reads_an_attribute_as_aoc_runner_does() {
    for (attribute, expected) in [
        ("#[aoc(day03, part2,)]", "3.2 default"),
        ("#[aoc(day3 part1 Quick, Ignored)]", "3.1 Quick"),
        (r#"#[aoc(day3, part1, "text")]"#, "3.1 default"),
        ("#[aoc(day3, part1, unsafe)]", "3.1 default"),
        ("#[aoc(day3, part1, Default)]", "3.1 default"),
        ("use aoc_runner_derive::{aoc as solves}; #[solves(day3, part1)]", "3.1 default"),
        (
            "use x::aoc_generator as g; #[g(day4, part1)] fn g() {} #[aoc(day3, part1)]",
            "3.1 default",
        ),
        ("#[cfg_attr(unix, inline, aoc(day3, part1))]", "3.1 default unix"),
    ] {
        let library = format!("{attribute} pub fn f(_: &Box<Fn(u8)>) -> u8 {{ try!(async) }}");
        assert_eq!(listed(&library, &[]), [expected], "{attribute}");
    }
    for end in ["aoc_lib! { year = 2020, }", "aoc_runner_derive::aoc_lib!(year=2020);"] {
        let found = scan_files(&format!("{SOLVER} {end}"), &[]);
        assert!(found.year == 2020 && problem(&found).is_none(), "{end}");
    }
}

#[test]
fn syntax_that_is_newer_than_syn_1_is_passed_over() {
    let library = r##"
        #![doc = include_str!("README.md")]
        #[unsafe(no_mangle)] pub extern "C" fn exported() {}
        #[custom = c"text"] #[cfg(feature = c"wrong")] const NAME: &CStr = c"aoc";
        unsafe extern "C" { pub safe fn abs(x: i32) -> i32; }
        fn numbers<'a>(text: &'a str) -> impl Iterator<Item = u8> + use<'a> { text.bytes() }
        const TABLE: [u8; 2] = include!("table.in");
        #[cfg_attr(unix, unsafe(export_name = "f"), doc = concat!("a"), aoc(day1, part1))]
        fn f(text: &str) -> u8 {
            let Some(first) = text.bytes().next() else { return const { 1 + 1 } };
            if let 0 = first && let Some(_) = cr#"a"#.to_bytes().first() { _ = &raw const first; }
            println!(c"text");
            first
        }
        #[aoc(day1, part2)] fn g(_: &str) -> u8 { 0 }
    "##;
    assert_eq!(listed(library, &[]), ["1.1 default unix", "1.2 default"]);
}

#[test]
fn a_macro_may_be_renamed_after_its_use() {
    let library = "mod a; mod prelude { pub use x::aoc as first; } use prelude::first as solves;";
    assert_eq!(listed(library, &[("a.rs", "#[solves(day3, part1)] fn f() {}")]), ["3.1 default"]);
}

#[test]
fn a_solver_keeps_the_conditions_around_it() {
    let library = r#"
        mod tests;
        #[cfg(all(test, unix))] mod gone;
        #[cfg(any(test, feature = "slow"))] mod slow;
        #[cfg_attr(windows, path = "windows.rs")] mod system;
        #[cfg(not(test))] #[aoc(day1, part1)] fn f() {}
        #[aoc(day1, part2)] #[cfg(false)] fn f() {}
        #[cfg_attr(unix, cfg(test))] #[aoc(day2, part1)] fn f() {}
    "#;
    let files = [
        ("tests.rs", "//! Tests.\n#![cfg(test)]\n#[aoc(day9, part1)] fn f() {}"),
        ("gone.rs", "#[aoc(day9, part2)] fn f() {"),
        ("slow.rs", "#![cfg(unix)] #[aoc(day4, part1)] fn f() {}"),
        ("windows.rs", SOLVER),
        ("system.rs", SOLVER),
    ];
    let expected = [
        "1.1 default",
        "2.1 default not(unix)",
        "3.1 default windows",
        "3.1 default not(windows)",
        r#"4.1 default all(feature = "slow", unix)"#,
    ];
    assert_eq!(listed(library, &files), expected);
}

#[test]
fn explains_registrations_that_cannot_work() {
    for (source, cause) in [
        ("#[aoc(day3, part1)] fn f() {}", "aoc_lib!"),
        ("aoc_lib! { year = 2020 } #[aoc(day3, part1)] fn f() {}", "come before"),
        ("#[aoc(day3, part3)] fn f() {}", "`f`: expected `#[aoc(dayN"),
        ("#[aoc(day26, part1)] fn f() {}", "from 1 to 25"),
        ("#[aoc(day3, part1, All)] fn f() {}", "`All` is taken"),
        ("#[aoc(day3, part1, Default)] fn f() {} #[aoc(day3, part1)] fn g() {}", "is taken"),
        ("aoc_lib! { year = YEAR }", "year = YYYY"),
        ("#[cfg(a)] aoc_lib! { year = 2019 } aoc_lib! { year = 2020 }", "found 2019 and 2020"),
        ("#[solves(day3, part1)] fn f() {}", "cannot tell whether `#[solves]`"),
        ("macro_rules! m { ($d:ident) => { #[aoc($d, part1)] fn f() {} } }", "inside a macro"),
        ("wrap! { #[aoc(day3, part1)] fn f() {} }", "inside a macro"),
        ("fn f() { mod m { #[aoc(day3, part1)] fn g() {} } }", "or a block"),
        ("macro_rules! m { ($($d:ident)*) => { $(mod $d;)* } } m!(a);", "a.rs: it has solvers"),
        ("cfg_if! { if #[cfg(unix)] { mod a; } }", "a.rs: it has solvers"),
        (r#"automod::dir!("src");"#, "a.rs: it has solvers"),
        (r#"include!(concat!("a", ".rs"));"#, "a.rs: it has solvers"),
    ] {
        let found = scan_files(source, &[("a.rs", SOLVER)]);
        assert_eq!(found.syntax_error, None);
        assert!(matches!(&found.refusal, Some(why) if why.contains(cause)), "{:?}", found.refusal);
    }
}

#[test]
fn a_macro_may_declare_modules_that_have_no_solver() {
    let library = format!("cfg_if! {{ if #[cfg(unix)] {{ mod a; }} }} {SOLVER}");
    assert_eq!(listed(&library, &[("a.rs", "fn helper() {}")]), ["3.1 default"]);
}

#[test]
fn finds_the_days_of_a_library_that_does_not_compile() {
    let files = [
        ("a.rs", "#[aoc(day12, part1)] fn f() {\n// #[aoc(day13, part1)]"),
        ("b.rs", "use a::b\n#[aoc(day2, part1)]\nfn f( ) -> { let }"),
        ("c.rs", "const A: &str = \"open;\n#[aoc(day7, part2)]\nfn f() {}"),
        ("d.rs", "fn f() {\n#[aoc(day5, part1)]\nfn g() {}\n}"),
    ];
    let found = scan_files("mod a;\nmod b;\nfn f() {)\nmod c; mod d; mod missing;", &files);
    assert_eq!(found.days(), [2, 5, 7, 12]);
    assert!(matches!(found.syntax_error, Some(why) if why.contains("lib.rs")));
}

#[test]
fn a_module_that_cannot_be_read_is_not_passed_over() {
    let found = scan_files(&format!("mod missing; {SOLVER} {END}"), &[]);
    assert!(matches!(found.syntax_error, Some(why) if why.contains("missing.rs")));
}
