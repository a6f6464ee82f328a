//! Each reason to hold an answer back, by each way of sending one.

use std::fs;

use crate::morning::page;
use crate::sandbox::{Sandbox, write};
use crate::server::{article, raw, reply};

/// The input is the answer, except that the rival has its own idea of 404.
const SOLVERS: &str = "
    fn part1(text: &str) -> &str { text }
    fn part2(text: &str) -> &str { text }
    fn part1_fast(text: &str) -> &str { text }
    fn part2_fast(text: &str) -> &str { text }";
const RIVAL: &str = r#"
    fn part1(text: &str) -> &str { if text == "404" { "405" } else { text } }
    fn part2(text: &str) -> &str { text }"#;

#[derive(Clone, Copy, PartialEq)]
enum About {
    /// So it does not hold back an answer that is typed.
    Solver,
    Answer,
    /// It comes to light only once the site is asked.
    Account,
}

struct Doubt {
    says: &'static str,
    about: About,
    /// The input, and so the answer.
    answer: &'static str,
    example: &'static str,
    prepare: fn(&Sandbox),
}

const PASSES: &str = "input = '1'\npart1 = 1\npart2 = 1";

const DOUBTS: [Doubt; 9] = [
    Doubt {
        says: "expected 2, found 1",
        about: About::Solver,
        answer: "11",
        example: "input = '1'\npart1 = 2",
        prepare: |_| {},
    },
    Doubt {
        says: "a guessed example fails",
        about: About::Solver,
        answer: "12",
        example: "input = '1'\npart1 = 2\nguessed = true",
        prepare: |_| {},
    },
    Doubt {
        says: "nothing read the parameter `size`",
        about: About::Solver,
        answer: "13",
        example: "input = '1'\npart1 = 1\npart2 = 1\nparams.size = 1",
        prepare: |_| {},
    },
    Doubt {
        says: "name the crate to trust",
        about: About::Solver,
        answer: "404",
        example: PASSES,
        prepare: |_| {},
    },
    Doubt {
        says: "found Some(60)",
        about: About::Answer,
        answer: "Some(60)",
        example: PASSES,
        prepare: |_| {},
    },
    Doubt {
        says: "20 is too low",
        about: About::Answer,
        answer: "14",
        example: PASSES,
        prepare: |sandbox| {
            sandbox.site.will_send([article("That's not the right answer; too low.")]);
            sandbox.run_signed_in("submit 1 1 20").fails();
        },
    },
    Doubt {
        says: "the accepted answer of part 1",
        about: About::Answer,
        answer: "15",
        example: PASSES,
        prepare: |sandbox| {
            sandbox.site.will_send([page("Doubts", &["15"])]);
            sandbox.run_signed_in("fetch 1 --answers").succeeds();
        },
    },
    Doubt {
        says: "not the input of the token's account",
        about: About::Account,
        answer: "16",
        example: PASSES,
        prepare: |sandbox| {
            fs::remove_dir_all(sandbox.path("home")).unwrap();
            sandbox.site.will_send([(); 8].map(|()| reply(200, "17\n")));
        },
    },
    Doubt {
        says: "18 was sent earlier",
        about: About::Account,
        answer: "18",
        example: PASSES,
        prepare: |sandbox| {
            sandbox.site.will_send([raw("")]);
            sandbox.run_signed_in("submit 1 1 18").fails();
            sandbox.site.will_send([(); 8].map(|()| page("Doubts", &[])));
        },
    },
];

#[test]
fn each_doubt_holds_an_answer_back_on_every_route() {
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.new_plain_day(1, "test-doubts-rival", RIVAL);
    sandbox.new_plain_day(1, "test-doubts", SOLVERS);
    let library = sandbox.path("workspace/crates/day01-test-doubts/src/lib.rs");
    write(&library, format!("{SOLVERS} aoc_harness::solvers!(part1_fast, part2_fast);"));
    sandbox.site.will_send([page("Doubts", &[])]);
    sandbox.run("start 2020/1 test-doubts").succeeds();

    for Doubt { says, about, answer, example, prepare } in DOUBTS {
        sandbox.fetch_input("2020/1", answer);
        sandbox.set_examples("day01-test-doubts", example);
        prepare(&sandbox);
        sandbox.site.requests();

        let part = if says.contains("part 1") { 2 } else { 1 };
        let typed = (about != About::Solver).then(|| format!("submit 1 {part} {answer}"));
        let routes = ["submit", "submit --solver fast", "submit --wait"].map(String::from);
        for route in routes.into_iter().chain(typed) {
            sandbox.run_signed_in(&route).fails().says("not sent").says(says);
        }
        #[cfg(target_os = "linux")]
        for route in ["watch --solver fast", "start 2020/1 test-doubts --watch"] {
            let mut watch = crate::screen::Terminal::run(sandbox.signed_in(route));
            if route.starts_with("start") {
                watch.shows("q back").press("q");
            }
            watch.shows("waiting for a save").shows("s submit").press("s");
            if about == About::Account {
                watch.confirm(&format!("Send {answer} as part 1?"));
            }
            watch.shows("Esc cancel").shows(says).drops(&format!("Send {answer} as"));
        }
        let requests = sandbox.site.lines();
        assert!(requests.iter().all(|line| line.starts_with("GET")), "{says}: {requests:?}");
    }
}
