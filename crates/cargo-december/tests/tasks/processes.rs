//! Solvers that have to be stopped, and `watch`. These look at processes through Linux's /proc.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::sandbox::{PATIENCE, Running, Sandbox, write};
use crate::server::{article, reply};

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

impl Running {
    fn signal(mut self, name: &str) {
        let kill = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        eventually(|| self.0.try_wait().unwrap().is_some());
    }
}

/// A script's background job ignores Ctrl-C, and so does every process that it starts.
fn ignores_ctrl_c() -> bool {
    const SIGINT_BIT: u64 = 0b10;
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    u64::from_str_radix(ignored.trim(), 16).unwrap() & SIGINT_BIT != 0
}

#[test]
fn a_solver_and_its_children_end_with_the_tool_or_at_a_limit() {
    let sandbox = Sandbox::with_empty_workspace();
    let greedy = "#[aoc(part2)] fn g(_: &str) -> u8 { loop { std::hint::black_box(vec![1_u8; 1 << 20].leak()); } }";
    sandbox.new_day(16, "test-spins", &format!("{SPINNER}{greedy}"));
    write(&sandbox.path("inputs/2020/day16.txt"), sandbox.path("pids").to_str().unwrap());

    for signal in ["TERM", "KILL"] {
        let tool =
            Running(sandbox.command("run 16 --part 1").stderr(Stdio::null()).spawn().unwrap());
        let pids = spinning(&sandbox);
        // It runs from a link of its own, which no other build can replace.
        let binary = fs::read_link(format!("/proc/{}/exe", pids[0])).unwrap();
        let folder = binary.parent().unwrap();
        assert!(folder.file_name().unwrap().to_str().unwrap().starts_with(".scratch-"));
        tool.signal(signal);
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
        let mut seen = String::new();
        while let Ok(line) = lines.recv_timeout(PATIENCE) {
            seen = format!("{seen}{line}\n");
            if words.iter().all(|word| line.contains(word)) {
                return seen;
            }
        }
        panic!("expected a line with {words:?}, found:\n{seen}");
    };

    let pids = spinning(&sandbox);
    sandbox.rewrite_day(
        17,
        "test-watched",
        "#[aoc(part1)] fn f(text: &str) -> u8 { sums::twice(text) }",
    );
    shows(&["cannot find function `twice`"]);
    assert!(have_ended(&pids));

    // As an editor saves by renaming.
    write(
        &shared.with_extension("tmp"),
        "pub fn twice(text: &str) -> u8 { 2 * text.parse().unwrap_or(4) }",
    );
    fs::rename(shared.with_extension("tmp"), shared).unwrap();
    shows(&["personal", " 8 ", "unchecked"]);

    sandbox.set_examples("day17-test-watched", "input = '200'\npart1 = 144");
    shows(&["example 1", "multiply with overflow"]);
    sandbox.set_examples("day17-test-watched", "input = '2'\npart1 = 4\nparams.size = 1");
    shows(&["nothing read the parameter `size`"]);
    let input = reply(200, sandbox.read("inputs/2020/day17.txt"));
    sandbox.site.will_send([input, article("That's not the right answer; too low.")]);
    sandbox.set_examples("day17-test-watched", "input = '2'\npart1 = 4");
    shows(&["example 1", "correct"]);
    sandbox.run_signed_in("submit 17 1 9").fails();
    shows(&["8 cannot be right", "9 is too low"]);
    assert_eq!(sandbox.site.requests().len(), 2);

    // A module outside the crate is watched, and a file that the solver writes in the crate is not.
    let outside = sandbox.path("outside.rs");
    write(&outside, "pub const TEN: u8 = 10;");
    let writes = format!(
        "#[path = {outside:?}] mod outside;
        #[aoc(part1)] fn f(_: &str) -> u8 {{
            std::fs::write(\"crates/day17-test-watched/graph.dot\", \"\").unwrap();
            outside::TEN
        }}"
    );
    sandbox.set_examples("day17-test-watched", "input = '2'\npart1 = 4\nguessed = true");
    sandbox.rewrite_day(17, "test-watched", &writes);
    shows(&["personal", " 10 ", "a guess fails"]);
    fs::rename(&outside, sandbox.path("aside.rs")).unwrap();
    write(&outside, "pub const TEN: u8 = 11;");
    shows(&["personal", " 11 "]);
    fs::rename(sandbox.path("aside.rs"), &outside).unwrap();
    assert!(!shows(&["personal", " 10 "]).contains(" 11 "));

    sandbox.set_examples("day17-test-watched", "input = 'none'");
    sandbox.rewrite_day(17, "test-watched", SPINNER);
    let pids = spinning(&sandbox);
    watch.signal(if ignores_ctrl_c() { "TERM" } else { "INT" });
    eventually(|| have_ended(&pids));
}
