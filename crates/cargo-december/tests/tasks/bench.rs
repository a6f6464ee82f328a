//! `bench`: what it writes and what it copes with. No test depends on how long anything takes.

use serde_json::Value;

use crate::sandbox::{Ran, Sandbox, column, git, write};

#[test]
fn reports_are_written_even_when_an_answer_is_wrong_and_answers_stay_text() {
    let sandbox = Sandbox::with_empty_workspace();
    let solvers = r##"
        #[aoc(part1)] fn f(_: &str) -> &'static str { "a|<b>`\n# #" }
        #[aoc(part2)] fn g(_: &str) -> u8 { 1 }"##;
    sandbox.add_day(4, "test-drawn", solvers);
    let answers = sandbox.root.join("crates/day04-test-drawn/example.answers.json");
    write(&answers, r#"{"format": 1, "part2": 2}"#);

    let mut bench = sandbox.command("bench --budget 0.01 --out ../out --github");
    let ran = Ran::of(bench.env("GITHUB_STEP_SUMMARY", sandbox.path("summary")));
    ran.fails().says("expected 2, found 1").says("a|<b>`");

    let json = sandbox.read("out/report.json");
    assert_eq!(column(&json, "/status"), ["ok", "wrong"]);
    assert_eq!(column(&json, "/timing")[1], "null");
    let report: Value = serde_json::from_str(&json).unwrap();
    assert!(report["compiler"].is_string() && report["vector_path"].is_string());

    let action: Value = serde_json::from_str(&sandbox.read("out/benchmark.json")).unwrap();
    assert_eq!(
        (&action[1]["name"], &action[1]["unit"]),
        (&"2020/4 part 1 default solve".into(), &"ns".into())
    );
    assert!(action[1]["value"].is_f64() && action[2].is_null());

    let markdown = sandbox.read("out/report.md");
    assert!(
        markdown.contains("| <code>a&#124;&#60;b&#62;&#96;<br>#&nbsp;#</code> |"),
        "{markdown}"
    );
    assert_eq!(sandbox.read("summary"), markdown);
    let svg = sandbox.read("out/chart.svg");
    assert!(svg.contains(">a|&lt;b&gt;`<") && svg.contains("># #<"), "{svg}");
}

/// The source of `log(text)`, with which a solver leaves a mark in the sandbox's file `log`.
fn logger(sandbox: &Sandbox) -> String {
    let log = sandbox.path("log");
    format!(
        "fn log(text: &str) {{
            let old = std::fs::read_to_string({log:?}).unwrap_or_default();
            std::fs::write({log:?}, old + text).unwrap();
        }}"
    )
}

#[test]
fn a_process_calls_its_solver_once_unless_the_crate_asks_for_warm_calls() {
    // A second call would find a cache filled, or panic as rayon's `build_global` does.
    let functions = r#"
        static ONCE: std::sync::OnceLock<()> = std::sync::OnceLock::new();
        fn parse(text: &str) -> Vec<u8> { text.into() }
        fn part1(bytes: &[u8]) -> usize { ONCE.set(()).expect("called twice"); bytes.len() }
        fn part1_changing(bytes: &mut Vec<u8>) -> usize { bytes.push(0); assert_eq!(bytes.len(), 4); 3 }
        fn part2(mut bytes: Vec<u8>) -> u8 { bytes.pop().unwrap() }
        aoc_harness::solvers!(part1_changing);"#;
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.new_plain_day(8, "test-once", "");
    write(&sandbox.root.join("crates/day08-test-once/src/lib.rs"), functions);
    write(&sandbox.path("inputs/2020/day8.txt"), "abc");
    let bench = || sandbox.run("bench --budget 0.2 --out ../out");
    let report = |key| column(&sandbox.read("out/report.json"), key).join(" ");

    bench().succeeds();
    assert_eq!([report("/status"), report("/timing/warm")], ["ok ok ok", "false false false"]);

    let manifest = "workspace/crates/day08-test-once/Cargo.toml";
    write(
        &sandbox.path(manifest),
        sandbox.read(manifest).replace("day = 8", "day = 8\nwarm-bench = true"),
    );
    bench().fails().says("called twice");
    assert_eq!([report("/status"), report("/timing/warm")], ["panicked ok ok", "null true true"]);
}

#[test]
fn a_slow_solver_of_both_parts_is_called_three_times_and_counted_once() {
    let sandbox = Sandbox::with_empty_workspace();
    let solve = r#"fn solve(_: &str) -> (u8, u8) {
        log("x");
        std::thread::sleep(std::time::Duration::from_millis(20));
        (1, 2)
    }"#;
    sandbox.new_plain_day(10, "test-slow-pair", &(logger(&sandbox) + solve));
    write(&sandbox.path("inputs/2020/day10.txt"), "abc");
    let bench = |flags: &str| {
        write(&sandbox.path("log"), "");
        sandbox.run(&format!("bench --budget 0.01 --readme --out ../out{flags}")).succeeds();
        sandbox.read("log").len()
    };

    assert_eq!(bench(""), 3);
    assert_eq!(column(&sandbox.read("out/report.json"), "/timing/rounds"), ["2", "null"]);
    assert_eq!(bench(" --part 2"), 3);
    let readme = sandbox.read("workspace/README.md");
    assert_eq!(readme.matches("| [2020/10]").count(), 1);
    assert!(readme.contains("| both |"), "{readme}");
}

#[test]
fn against_copes_with_what_only_one_side_has_and_leaves_the_tree_alone() {
    let solver = |name: &str, answer: u8| {
        format!("#[aoc(part1, {name})] fn f{name}(_: &str) -> u8 {{ {answer} }}\n")
    };
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.add_day(5, "test-kept", &(solver("a", 1) + &solver("b", 2) + &solver("gone", 1)));
    sandbox.add_day(6, "test-gone", &solver("a", 1));
    commit_all(&sandbox);

    // As when a branch is switched, the day's ignored files stay behind.
    write(&sandbox.root.join("crates/day06-test-gone/target/aoc/stamp"), "");
    git(&sandbox, "rm -r --quiet crates/day06-test-gone");
    sandbox.rewrite_day(5, "test-kept", &(solver("a", 1) + &solver("b", 1) + &solver("c", 1)));
    sandbox.add_day(7, "test-added", &solver("a", 1));
    let status = || git(&sandbox, "status --porcelain --untracked-files=no");
    let before = status();

    let ran = sandbox.run("bench --against HEAD --budget 0.01 --out ../out").succeeds();
    ran.says("2020/7 part 1 a is not in the revision").says("expected 1, found 2");
    let json = sandbox.read("out/report.json");
    assert_eq!(
        column(&json, "/comparison/kind").join(" "),
        "compared incomparable new null new null"
    );
    assert!(column(&json, "/comparison/solve/ratio")[0].parse::<f64>().is_ok());
    assert_eq!(status(), before);

    sandbox.run("bench --against no-such-branch").exits(2).says("expected a commit");
}

fn commit_all(sandbox: &Sandbox) {
    for args in ["init --quiet", "add --all", "commit --quiet -m all"] {
        git(sandbox, args);
    }
}

#[test]
fn a_limit_fails_a_slower_solver_and_passes_a_faster_one() {
    // One side takes nanoseconds and the other 50 ms or more, which no noise can bridge.
    let quick = "#[aoc(part1)] fn f(text: &str) -> usize { text.len() }";
    let slow = quick.replace("{ ", "{ std::thread::sleep(std::time::Duration::from_millis(50)); ");
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.add_day(22, "test-slowed", quick);
    let bench_after = |solver| {
        commit_all(&sandbox);
        sandbox.rewrite_day(22, "test-slowed", solver);
        sandbox.run("bench --against HEAD --budget 0.04 --max-slowdown 1000 --out ../out")
    };
    bench_after(&slow).fails().says("solve is slower").says("past the limit of 1000%");
    bench_after(quick).succeeds().says("faster");
    // A slow revision is called no more often than a slow solver of ours.
    assert_eq!(column(&sandbox.read("out/report.json"), "/comparison/base/rounds")[0], "2");
}

#[test]
fn a_revision_is_built_apart_even_if_the_player_has_fixed_the_build_folder() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.add_day(23, "test-apart", "#[aoc(part1)] fn f(_: &str) -> u8 { apart::AGE }");
    let shared = sandbox.add_shared_crate("apart", "day23-test-apart").join("src/lib.rs");
    // This is where the dependencies are already. Cargo heeds the setting from 1.91 on.
    let fixed = format!("[build]\nbuild-dir = {:?}", sandbox.target);
    let config = "workspace/.cargo/config.toml";
    write(&sandbox.path(config), sandbox.read(config).replace("[build]", &fixed));
    write(&shared, "pub const AGE: u8 = 1;");
    commit_all(&sandbox);
    write(&shared, "pub const AGE: u8 = 2;");

    sandbox.run("bench --against HEAD --budget 0.001").succeeds().says("expected 2, found 1");
    assert_eq!(sandbox.run("run --part 1 --format json").succeeds().column("answer"), ["2"]);
}

#[test]
fn the_readme_keeps_its_own_text_and_other_days_and_shows_no_answer() {
    let sandbox = Sandbox::with_empty_workspace();
    let solvers =
        "#[aoc(part1)] fn f(_: &str) -> u32 { 987654 } #[aoc(part2)] fn g(_: &str) -> u8 { 1 }";
    sandbox.add_day(19, "test-readme", solvers);
    let readme = sandbox.root.join("README.md");
    let bench = |part| sandbox.run(&format!("bench --readme --part {part} --budget 0.01"));

    write(&readme, "Mine\n<!-- timings:end -->\n");
    bench(1).fails().says("found <!-- timings:end --> on line 2");
    let (before, after) = ("Mine \r\n<!-- timings:start -->\r\n", "<!-- timings:end -->\r\nAlso");
    write(&readme, format!("{before}stale\r\n{after}"));
    let section = || {
        let text = sandbox.read("workspace/README.md");
        let section = text.strip_prefix(before).unwrap().strip_suffix(after).unwrap();
        assert!(!section.contains("987654") && !section.contains("stale"));
        assert_eq!(section.matches('\n').count(), section.matches("\r\n").count());
        section.replace('\r', "")
    };
    // What 63b3382 wrote, without the columns in which every row agreed.
    let narrow = "| [2020/19](a) | [day19-test-readme](b) | 1 µs | 2 µs |\r\n\r\n\
        In every row: part 2, solver default, input sample.\r\n";
    write(&readme, format!("{before}{narrow}{after}"));
    bench(1).succeeds();
    assert!(section().contains("| 2 | default | sample | 1 µs | 2 µs |"));
    for part in [2, 1] {
        bench(part).succeeds();
        let links = "| [2020/19](https://adventofcode.com/2020/day/19) | \
            [day19-test-readme](crates/day19-test-readme) | ";
        let section = section();
        let rows = section.lines().filter_map(|it| it.strip_prefix(links));
        assert_eq!(String::from_iter(rows.map(|row| &row[..1])), "12");
    }

    // What fa7dd63 wrote, with a day that is not measured now and one that is gone.
    sandbox.run("new 2019/3 test-unmeasured").succeeds();
    let released = "| Day | Crate | Part | Solver | Input | Parse | Solve |\r
        | --- | --- | --: | --- | --- | --: | --: |\r
        | 2019/3 | day03-test-unmeasured | 1 | default | personal | 500 µs | 2.00 s |\r
        | 2019/3 | day03-test-unmeasured | 1 | a&#95;b | personal | 1.00 ns | 1.00 ns |\r
        | 2019/3 | day03-test-unmeasured | 2 | default | personal | 1.00 ms | 40.0 s |\r
        | 2019/4 | stale | 1 | default | personal | 1.00 ms | 1.00 ms |\r\n";
    write(&readme, format!("{before}{released}{after}"));
    for _ in 0..2 {
        sandbox.run("bench 2020/19 --readme --budget 0.01").succeeds();
        for kept in [
            "### [2019](https://adventofcode.com/2019)\n\n42.0 s in all\n",
            "unmeasured | 1 | a&#95;b | personal | 1.00 ns | 1.00 ns |\n",
            "Total: **42.0 s**",
        ] {
            assert!(section().contains(kept), "{}", section());
        }
    }

    write(&readme, "Mine");
    sandbox.run("bench 2020/19 --readme --part 1 --budget 0.01").succeeds();
    assert!(
        sandbox.read("workspace/README.md").starts_with("Mine\n\n## Timings\n\n<!-- timings:start")
    );
}

#[test]
fn a_pull_request_is_compared_with_what_it_is_merged_into_and_a_limit_needs_a_base() {
    let mut sandbox = Sandbox::with_empty_workspace();
    git(&sandbox, "init --quiet --initial-branch main");
    git(&sandbox, "add --all");
    let commit = |args: &str| {
        git(&sandbox, args);
        git(&sandbox, "rev-parse HEAD").trim().to_owned()
    };
    let lagging = commit("commit --quiet -m first");
    git(&sandbox, "checkout --quiet -b change");
    let head = commit("commit --quiet --allow-empty -m change");
    git(&sandbox, "checkout --quiet main");
    let parent = commit("commit --quiet --allow-empty -m meanwhile");
    commit("merge --quiet --no-ff -m merge change");
    let pull =
        serde_json::json!({"pull_request": {"base": {"sha": lagging}, "head": {"sha": head}}});
    let push = serde_json::json!({"before": lagging});
    let bench = |sandbox: &Sandbox, event: &Value, flags: &str| {
        write(&sandbox.path("event.json"), event.to_string());
        let mut bench = sandbox.command(&format!("bench --github --out ../out{flags}"));
        Ran::of(bench.env("GITHUB_EVENT_PATH", sandbox.path("event.json")))
    };
    let base = |sandbox: &Sandbox, event| {
        bench(sandbox, event, " --max-slowdown 0").succeeds();
        serde_json::from_str::<Value>(&sandbox.read("out/report.json")).unwrap()["against"]["commit"].take()
    };

    assert_eq!([base(&sandbox, &pull), base(&sandbox, &push)], [parent, lagging.clone()]);
    git(&sandbox, "clone --quiet --no-local --depth 1 . ../shallow");
    git(&sandbox, "checkout --quiet change");
    assert_eq!(base(&sandbox, &pull), lagging);

    sandbox.root = sandbox.path("shallow");
    for event in [&pull, &push] {
        bench(&sandbox, event, "").succeeds().says("fetch-depth: 0");
        bench(&sandbox, event, " --max-slowdown 20").fails().says("nothing to compare with");
    }
}
