//! `run`, and which input it takes.

use crate::sandbox::{MARBLES, Ran, Sandbox, checkout, write};
use crate::server::reply;

#[test]
fn every_solver_gets_the_samples_and_says_where_an_input_goes() {
    // A player may have deleted the days that came with the workspace.
    let shipped = [("day09-marble", "day9.txt"), ("day21-dirac", "day21.txt")].into_iter();
    let shipped =
        shipped.filter(|(day, _)| checkout().join("crates").join(day).join("src").exists());
    let shipped = shipped.map(|(day, file)| (Sandbox::at(|_| checkout().join("xtask")), day, file));
    for (sandbox, day, file) in shipped.chain([(Sandbox::new(), "2018/9", "day9.txt")]) {
        let ran = sandbox.run(&format!("run {day} --solver all --format json")).succeeds();
        assert!(ran.column("checked").iter().all(|checked| checked == "true"), "{ran:?}");
        assert!(ran.column("input").iter().all(|input| input == "sample"));
        assert!(ran.column("solve_ns").iter().all(|ns| ns.parse::<u64>().is_ok()));
        ran.says("ran on a sample").says(file);
        assert!(sandbox.site.requests().is_empty());
    }
}

#[test]
fn a_personal_input_comes_before_the_sample() {
    let sandbox = Sandbox::new();
    write(&sandbox.path("inputs/2018/day9.txt"), MARBLES);
    let ran = sandbox.run("run 2018/9 --format json").succeeds();
    assert_eq!(ran.column("answer"), ["32", "22563"]);
    assert_eq!(ran.column("input"), ["personal"; 2]);
    assert_eq!(ran.column("solver"), ["default"; 2]);

    sandbox.run("run 2018/9 --samples").succeeds().says("74765078").says("\nTotal ");
    sandbox.run("run 2018/9 --format markdown").says("| 2018/9 | 1 | default | personal | 32 |");

    write(&sandbox.path("other.txt"), "10 1618");
    let mut other = sandbox.command("run 2018/9 --part 1 --format json");
    assert_eq!(
        Ran::of(other.arg("--input").arg(sandbox.path("other.txt"))).column("answer"),
        ["8317"]
    );
}

#[test]
fn the_folder_for_an_input_is_made_and_a_misnamed_one_is_pointed_out() {
    let sandbox = Sandbox::new();
    write(&sandbox.path("inputs/2021/day09.txt"), MARBLES);
    sandbox.run("run 2018/9").succeeds().says("save your input as");
    assert!(sandbox.path("inputs/2018").is_dir());

    for name in ["2018/day09.txt", "2018/Day_9.txt.txt", "day9.txt"] {
        let file = sandbox.path("inputs").join(name);
        write(&file, MARBLES);
        let name = file.file_name().unwrap().to_string_lossy();
        sandbox.run("run 2018/9").succeeds().says(&format!("{name} is your input, rename it"));
        std::fs::remove_file(&file).unwrap();
    }
}

#[test]
fn a_bad_personal_input_fails_and_no_sample_stands_in() {
    let sandbox = Sandbox::new();
    write(&sandbox.path("inputs/2018/day9.txt"), "\n<!DOCTYPE html>");
    let ran = sandbox.run("run 2018/9 --format json").fails();
    assert_eq!(ran.column("status"), ["bad-input"; 2]);
    ran.says("day9.txt: line 2: this is a web page");
}

#[test]
fn verdicts_that_cannot_be_read_leave_the_answer_unchecked_and_the_file_alone() {
    let sandbox = Sandbox::new();
    write(&sandbox.path("inputs/2018/day9.txt"), MARBLES);
    for (verdicts, why) in
        [("", "found an empty file"), ("{", "EOF"), (r#"{"format": 2}"#, "format 2")]
    {
        write(&sandbox.path("inputs/2018/day9.verdicts.json"), verdicts);
        let ran = sandbox.run("run 2018/9 --format json").succeeds().says("unchecked: ").says(why);
        assert_eq!([ran.column("answer"), ran.column("checked")], [["32", "22563"], ["false"; 2]]);
        assert_eq!(sandbox.read("inputs/2018/day9.verdicts.json"), verdicts);
    }
}

#[test]
fn a_wrong_answer_fails() {
    let sandbox = Sandbox::new();
    write(&sandbox.path("inputs/samples/2018/day9.txt"), MARBLES);
    let answers = r#"{"format": 1, "part1": 32, "part2": 1}"#;
    write(&sandbox.path("inputs/samples/2018/day9.answers.json"), answers);
    let ran = sandbox.run("run 2018/9 --format json").fails().says("expected 1, found 22563");
    assert_eq!(ran.column("status"), ["ok", "wrong"]);
}

#[test]
fn usage_errors_exit_with_2() {
    let sandbox = Sandbox::new();
    sandbox.run("run day99").exits(2).says("2018/9 (day09-test-marbles)");
    sandbox.run("run 2018/9 --solver Abacus").exits(2).says("LinkedList");
    sandbox.run("run-all --timeout 0").exits(2).says("expected seconds");
}

#[test]
fn a_missing_input_is_fetched_unless_told_not_to() {
    let sandbox = Sandbox::new();
    sandbox.run_signed_in("run 2018/9 --offline").succeeds().says("ran on a sample");
    sandbox.run_signed_in("run 2018/9 --samples").succeeds().says("ran on a sample");
    assert!(sandbox.site.requests().is_empty());

    sandbox.site.will_send([reply(400, "Puzzle inputs differ by user."), reply(200, MARBLES)]);
    sandbox
        .run_signed_in("run 2018/9")
        .succeeds()
        .says("did not accept the token")
        .says("on a sample");
    sandbox.run_signed_in("run 2018/9").succeeds().says("22563");
}
