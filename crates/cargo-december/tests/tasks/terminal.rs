//! The tasks that take keys, on a terminal of their own.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use rustix::pty::{self, OpenptFlags};

use crate::morning::page;
use crate::sandbox::{PATIENCE, Running, Sandbox};
use crate::server::{RIGHT, article, reply};

struct Terminal {
    program: Running,
    keys: File,
    output: Receiver<Vec<u8>>,
    /// What has come since the last text that was waited for.
    unread: String,
}

impl Terminal {
    fn run(mut command: Command) -> Self {
        let ours =
            pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::unlockpt(&ours).unwrap();
        let theirs = pty::ioctl_tiocgptpeer(
            &ours,
            OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC,
        )
        .unwrap();
        let end = || theirs.try_clone().unwrap();
        command.stdin(end()).stdout(end()).stderr(end()).env("NO_COLOR", "1");
        let (keys, (sender, output)) = (File::from(ours), mpsc::channel());
        let (mut screen, mut buffer) = (keys.try_clone().unwrap(), [0; 4096]);
        thread::spawn(move || {
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { program: Running(command.spawn().unwrap()), keys, output, unread: String::new() }
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        while !self.unread.contains(text) {
            let Ok(more) = self.output.recv_timeout(PATIENCE) else {
                panic!("expected {text:?}, found:\n{}", self.unread.escape_debug());
            };
            self.unread += &String::from_utf8_lossy(&more);
        }
        self.unread = self.unread.split_once(text).unwrap().1.to_owned();
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn succeeds(&mut self) -> bool {
        self.program.0.wait().unwrap().success()
    }
}

/// The program asks the terminal to mark pasted text once it is ready for keys.
const READY: &str = "\x1b[?2004h";

#[test]
fn one_terminal_goes_from_the_unlock_to_part_2_and_sends_only_when_asked() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.site.will_send([page("Test Keys", &[]), reply(200, "2\n3\n4\n")]);
    let mut watch = Terminal::run(sandbox.signed_in("start 2020/1 --watch"));
    watch.shows("waiting for a save").shows("The snowmen stand");

    let solver = r#"#[aoc(part1)] fn f(text: &str) -> usize {
        let unused = 0;
        (1..=500).for_each(|row| println!("row {row}."));
        text.lines().count()
    }"#;
    sandbox.write_library("day01-test-keys", 2020, 1, solver);
    watch.shows("waiting for a save").shows("a guess fails").shows("1 compiler warning");
    watch.shows("row 1.").shows("more lines").shows("row 500.");
    watch.press("oG").shows("unused variable").press("q").shows("s submit");
    watch.press("\x1b[200~s\x1b[201~p").shows("The snowmen stand").press("q").shows("s submit");

    watch.press("s").shows("Send 3 all the same?").shows(READY).press("n").shows("not sent");
    assert_eq!(sandbox.site.requests().len(), 2);
    watch.shows(READY).press(" ").shows("waiting for a save");
    sandbox.site.will_send([article(RIGHT), page("Test Keys", &["3"])]);
    watch
        .press("s")
        .shows("Send 3")
        .shows(READY)
        .press("y")
        .shows("Right!")
        .shows("Now they multiply");
    assert_eq!(sandbox.site.requests()[0].body, "level=1&answer=3");
    assert!(watch.shows(READY).press(" ").shows("correct").press("q").succeeds());
}

#[test]
fn a_key_sends_nothing_that_another_crate_disputes() {
    let sandbox = Sandbox::with_empty_workspace();
    for (name, answer) in [("test-older", 1), ("test-newer", 2)] {
        sandbox.new_day(8, name, &format!("#[aoc(part1)] fn f(_: &str) -> u8 {{ {answer} }}"));
    }
    sandbox.fetch_input("2020/8", "a\n");
    let mut watch = Terminal::run(sandbox.signed_in("watch"));
    watch.shows("waiting for a save").press("s").shows("name the crate to trust");
    assert!(sandbox.site.requests().is_empty());
}

#[test]
fn a_solver_reads_the_keyboard() {
    let sandbox = Sandbox::with_empty_workspace();
    let solver = r#"#[aoc(part1)] fn f(_: &str) -> String {
        println!("Which way?");
        format!("went {}", std::io::stdin().lines().flatten().next().unwrap_or_default())
    }"#;
    sandbox.add_day(7, "test-keyboard", solver);
    let mut run = Terminal::run(sandbox.command("run"));
    assert!(run.shows("Which way?").press("north\n").shows("went north").succeeds());
}
