//! Solvers that have to be stopped, and `watch`. These look at processes through Linux's /proc.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::sandbox::{Sandbox, write};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(600);

/// Starts a child, writes both process numbers to the file that its input names, and spins.
const SPINNER: &str = r#"
    #[aoc(part1)] fn f(file: &str) -> u8 {
        let child = std::process::Command::new("sleep").arg("900").spawn().unwrap();
        std::fs::write(file, format!("{} {}\n", std::process::id(), child.id())).unwrap();
        loop { std::thread::sleep(std::time::Duration::from_millis(5)) }
    }"#;

#[track_caller]
fn eventually(mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "it never came to pass");
        thread::sleep(Duration::from_millis(20));
    }
}

/// The processes of a [`SPINNER`], once it has started.
fn spinning(sandbox: &Sandbox) -> Vec<String> {
    eventually(|| fs::read_to_string(sandbox.path("pids")).is_ok_and(|it| it.ends_with('\n')));
    let pids = sandbox.read("pids");
    fs::remove_file(sandbox.path("pids")).unwrap();
    pids.split_whitespace().map(str::to_owned).collect()
}

fn have_ended(pids: &[String]) -> bool {
    let state = |pid| fs::read_to_string(format!("/proc/{pid}/stat"));
    pids.iter().all(|pid| !state(pid).is_ok_and(|state| !state.contains(") Z ")))
}

/// Kills the process even if the test fails.
struct Running(Child);

impl Running {
    fn signal(mut self, name: &str) {
        let kill = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.0.wait().unwrap();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
    }
}

#[test]
fn a_solver_and_its_children_end_with_xtask_or_at_a_limit() {
    let sandbox = Sandbox::with_empty_workspace();
    let greedy = "#[aoc(part2)] fn g(_: &str) -> u8 { loop { std::hint::black_box(vec![1_u8; 1 << 20].leak()); } }";
    sandbox.new_day(16, "test-spins", &format!("{SPINNER}{greedy}"));
    write(&sandbox.path("inputs/2020/day16.txt"), sandbox.path("pids").to_str().unwrap());

    for signal in ["TERM", "KILL"] {
        let xtask =
            Running(sandbox.command("run 16 --part 1").stderr(Stdio::null()).spawn().unwrap());
        let pids = spinning(&sandbox);
        // It runs from a link of its own, which no other build can replace.
        let binary = fs::read_link(format!("/proc/{}/exe", pids[0])).unwrap();
        let folder = binary.parent().unwrap();
        assert!(folder.file_name().unwrap().to_str().unwrap().starts_with(".scratch-"));
        xtask.signal(signal);
        eventually(|| have_ended(&pids) && !folder.exists());
    }

    sandbox.run("run 16 --part 1 --timeout 2").fails().says("timed-out");
    let pids = spinning(&sandbox);
    eventually(|| have_ended(&pids));
    sandbox
        .run("run 16 --part 2 --max-memory 50")
        .fails()
        .says("out-of-memory: it held over 50 MiB");
}

#[test]
fn watch_follows_each_save_and_stops_what_it_has_outdated() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.new_day(17, "test-watched", SPINNER);
    write(&sandbox.path("inputs/2020/day17.txt"), sandbox.path("pids").to_str().unwrap());
    let shared = sandbox.add_shared_crate("sums", "day17-test-watched").join("src/lib.rs");

    let mut watch =
        Running(sandbox.command("watch --timeout 900").stdout(Stdio::piped()).spawn().unwrap());
    let (sender, lines) = mpsc::channel();
    let stdout = BufReader::new(watch.0.stdout.take().unwrap());
    thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));
    let shows = |words: &[&str]| {
        let mut lines = std::iter::repeat_with(|| lines.recv_timeout(PATIENCE).unwrap());
        lines.any(|line| words.iter().all(|word| line.contains(word)))
    };

    let pids = spinning(&sandbox);
    sandbox.rewrite_day(
        17,
        "test-watched",
        "#[aoc(part1)] fn f(text: &str) -> u8 { sums::twice(text) }",
    );
    assert!(shows(&["cannot find function `twice`"]) && have_ended(&pids));

    // As an editor saves by renaming.
    write(
        &shared.with_extension("tmp"),
        "pub fn twice(text: &str) -> u8 { 2 * text.parse().unwrap_or(4) }",
    );
    fs::rename(shared.with_extension("tmp"), shared).unwrap();
    assert!(shows(&["personal", " 8 ", "unchecked"]));

    sandbox.set_examples("day17-test-watched", "input = '200'\npart1 = 144");
    assert!(shows(&["example 1", "multiply with overflow"]));
    sandbox.set_examples("day17-test-watched", "input = '2'\npart1 = 4\nparams.size = 1");
    assert!(shows(&["nothing read the parameter `size`"]));
    sandbox.site.will_send([crate::server::article("That's not the right answer; too low.")]);
    sandbox.set_examples("day17-test-watched", "input = '2'\npart1 = 4");
    assert!(shows(&["example 1", "correct"]));
    sandbox.run_signed_in("submit 17 1 9").fails();
    assert!(shows(&["8 cannot be right", "9 is too low"]));
    assert_eq!(sandbox.site.requests().len(), 1);

    sandbox.set_examples("day17-test-watched", "input = 'none'");
    sandbox.rewrite_day(17, "test-watched", SPINNER);
    let pids = spinning(&sandbox);
    watch.signal("INT");
    eventually(|| have_ended(&pids));
}
