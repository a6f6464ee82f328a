//! `bench`: what it writes and what it copes with. No test depends on how long anything takes.

use std::process::Command;

use serde_json::Value;

use crate::sandbox::{Ran, Sandbox, column, write};

fn git(sandbox: &Sandbox, args: &str) -> String {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]);
    git.args(["-c", "commit.gpgsign=false"]).args(args.split(' ')).current_dir(&sandbox.root);
    // A Git hook that runs the tests sets these, and they point at the real repository.
    git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
    Ran::of(&mut git).succeeds().stdout
}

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

#[test]
fn against_copes_with_what_only_one_side_has_and_leaves_the_tree_alone() {
    let solver = |name: &str, answer: u8| {
        format!("#[aoc(part1, {name})] fn f{name}(_: &str) -> u8 {{ {answer} }}\n")
    };
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.add_day(5, "test-kept", &(solver("a", 1) + &solver("b", 2) + &solver("gone", 1)));
    sandbox.add_day(6, "test-gone", &solver("a", 1));
    git(&sandbox, "init --quiet");
    git(&sandbox, "add --all");
    git(&sandbox, "commit --quiet -m first");

    // As when a branch is switched, the day's ignored files stay behind.
    write(&sandbox.root.join("crates/day06-test-gone/target/aoc/stamp"), "");
    git(&sandbox, "rm -r --quiet crates/day06-test-gone");
    sandbox.rewrite_day(5, "test-kept", &(solver("a", 1) + &solver("b", 1) + &solver("c", 1)));
    sandbox.add_day(7, "test-added", &solver("a", 1));
    let status = || git(&sandbox, "status --porcelain --untracked-files=no");
    let before = status();

    let ran = sandbox.run("bench --against HEAD --budget 0.01 --out ../out").succeeds();
    ran.says("Only the revision has 2020/6.")
        .says("2020/5 part 1 gone")
        .says("expected 1, found 2");
    let json = sandbox.read("out/report.json");
    assert_eq!(
        column(&json, "/comparison/kind").join(" "),
        "compared incomparable new null new null"
    );
    assert!(column(&json, "/comparison/solve/ratio")[0].parse::<f64>().is_ok());
    assert_eq!(status(), before);

    sandbox.run("bench --against no-such-branch").exits(2).says("expected a commit");
}
