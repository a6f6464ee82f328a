//! A crate of many days, and two crates for one date.

use crate::sandbox::{Ran, Sandbox, column, git, write};
use crate::server::{RIGHT, article, reply};

#[test]
fn every_task_works_on_a_crate_of_many_days_beside_a_rival() {
    let sandbox = Sandbox::with_empty_workspace();
    let solver = |day, answer| {
        format!("#[aoc_runner_derive::aoc(day{day}, part1)] fn f(_: &str) -> u8 {{ {answer} }}")
    };
    let year = |file: &str| sandbox.root.join("crates/day14-test-year").join(file);
    sandbox.run("new 2020/14 test-year").succeeds();
    write(
        &year("src/lib.rs"),
        "//! A year.\nmod a; mod b;\naoc_runner_derive::aoc_lib! { year = 2020 }",
    );
    write(&year("src/b.rs"), solver(15, 2));
    write(&year("src/a.rs"), solver(14, 1));
    write(&year("examples/day14.toml"), "format = 1\nexample = []");
    write(&year("examples/day15.toml"), "format = 1\n[[example]]\ninput = 'x'\npart1 = 2");

    sandbox.site.will_send([reply(200, "a\n"), reply(200, "b\n")]);
    sandbox.run_signed_in("fetch day14-test-year").succeeds();
    assert_eq!(sandbox.site.lines(), ["GET /2020/day/14/input", "GET /2020/day/15/input"]);
    let ran = sandbox.run("run day14-test-year --part 1 --format json").succeeds();
    assert_eq!([ran.column("day"), ran.column("answer")], [["14", "15"], ["1", "2"]]);
    let ran = sandbox.run("run-all --examples --format json").succeeds();
    assert_eq!(ran.column("status"), ["no-example", "no-example", "ok", "no-example"]);
    sandbox.cargo("test --package day14-test-year --bins").succeeds().says("1 passed");
    sandbox.run("submit day14-test-year").exits(2).says("such as day14-test-year/14");
    for args in ["init --quiet", "add --all", "commit --quiet -m first"] {
        git(&sandbox, args);
    }

    sandbox.new_day(15, "test-rival", "#[aoc(part1)] fn f(_: &str) -> u8 { 3 }");
    let ran = sandbox.run("run 15 --part 1").fails().says("2020/15 (day15-test-rival)");
    ran.says("default of day14-test-year says 2, default of day15-test-rival says 3");
    sandbox.run("run day15-test-rival").succeeds();
    sandbox
        .run_signed_in("submit")
        .fails()
        .says("Taking 2020/15 (day15-test-rival)")
        .says("name the crate");
    assert!(sandbox.site.requests().is_empty());
    sandbox.site.will_send([article("That's not the right answer.")]);
    sandbox.run_signed_in("submit day15-test-rival").fails();
    assert_eq!(sandbox.site.requests()[0].body, "level=1&answer=3");

    sandbox.rewrite_day(15, "test-rival", "#[aoc(part1)] fn f(_: &str) -> u8 { 2 }");
    let mut inside = sandbox.command("run --part 1");
    Ran::of(inside.current_dir(year("src"))).succeeds().says("Taking 2020/14 (day14-test-year)");
    sandbox.site.will_send([article(RIGHT)]);
    sandbox.run_signed_in("submit 15").succeeds();

    sandbox.run("bench 15 --part 1 --against HEAD --budget 0.01 --out ../out").succeeds();
    assert_eq!(column(&sandbox.read("out/report.json"), "/comparison/kind"), ["compared", "new"]);
    assert!(
        sandbox.read("out/benchmark.json").contains("2020/15 (day15-test-rival) part 1 default")
    );
}
