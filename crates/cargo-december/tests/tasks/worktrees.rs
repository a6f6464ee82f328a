//! What Git has a hand in: worktrees that share a build folder, and what is ready to commit.

use crate::sandbox::{Ran, Sandbox, git, write};
use crate::server::{article, reply};

#[test]
fn a_worktree_has_its_own_build_and_everyones_verdicts() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.new_plain_day(2, "test-trees", "fn part1(_: &str) -> u8 { trees::ANSWER }");
    let helper = sandbox.add_shared_crate("trees", "day02-test-trees").join("src/lib.rs");
    write(&helper, "pub const ANSWER: u8 = 1;");
    for args in
        ["init --quiet", "add --all", "commit --quiet -m first", "worktree add --quiet ../other"]
    {
        git(&sandbox, args);
    }
    let submit = |tree: &str| {
        write(&sandbox.path(tree).join("inputs/2020/day2.txt"), "a\n");
        Ran::of(sandbox.with_own_inputs("submit 2").current_dir(sandbox.path(tree)))
    };
    write(&helper, "pub const ANSWER: u8 = 2;");
    let wrong = || article("That's not the right answer.");
    sandbox.site.will_send([reply(200, "a\n"), wrong(), wrong()]);
    submit("workspace").fails().says("part 1: 2").says("Wrong");
    submit("other").fails().says("part 1: 1").says("Wrong");
    sandbox.site.requests();

    git(&sandbox, "worktree add --quiet ../third");
    submit("third").fails().says("part 1: 1").says("not sent");
    submit("workspace").fails().says("part 1: 2").says("not sent");
    assert!(sandbox.site.requests().is_empty());
}

#[test]
fn inputs_in_another_folder_are_not_ready_to_commit() {
    let sandbox = Sandbox::with_empty_workspace();
    git(&sandbox, "init --quiet ..");
    sandbox.fetch_input("2020/1", "a\n");
    let ready = git(&sandbox, "ls-files --others --exclude-standard ../inputs");
    assert!(sandbox.path("inputs/2020/day1.txt").exists() && !ready.contains("day1"), "{ready}");
}
