//! Where the token comes from.

use std::env::consts::OS;

use crate::sandbox::{Ran, Sandbox, TOKEN, write};
use crate::server::reply;

/// The files of cargo-aoc and aoc-cli, from the home folder.
fn config_files() -> [&'static str; 2] {
    match OS {
        "windows" => ["gobanos/cargo-aoc/config/credentials.toml", "adventofcode.session"],
        "macos" => [
            "Library/Application Support/com.github.gobanos.cargo-aoc/credentials.toml",
            "Library/Application Support/adventofcode.session",
        ],
        _ => [".config/cargo-aoc/credentials.toml", ".config/adventofcode.session"],
    }
}

#[track_caller]
fn assert_sends_the_token(sandbox: &Sandbox, variables: &[(&str, &str)]) {
    sandbox.site.will_send([reply(200, "1\n")]);
    Ran::of(sandbox.command("fetch 2020/1").envs(variables.iter().copied())).succeeds();
    assert!(sandbox.site.requests()[0].head.contains(&format!("cookie: session={TOKEN}\r\n")));
}

#[test]
fn every_tools_file_works_however_it_was_saved() {
    let utf16 = format!("\u{feff}{TOKEN}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let [cargo_aoc, aoc_cli] = config_files();
    for (file, bytes) in [
        (cargo_aoc, format!("session = \"{TOKEN}\"").into_bytes()),
        (aoc_cli, format!("session={TOKEN}\n").into_bytes()),
        (".adventofcode.session", utf16),
        (".adventofcode.session", format!("session = \"{TOKEN}\"").into_bytes()),
        (".adventofcode.session", format!("export AOC_SESSION={TOKEN}").into_bytes()),
        (".config/aocd/token", format!("{TOKEN} my account\n").into_bytes()),
    ] {
        let sandbox = Sandbox::new();
        write(&sandbox.path("home").join(file), bytes);
        assert_sends_the_token(&sandbox, &[("AOC_SESSION", " ")]);
    }
}

#[test]
fn both_variables_work_with_whatever_was_pasted_along() {
    assert_sends_the_token(&Sandbox::new(), &[("ADVENT_OF_CODE_SESSION", TOKEN)]);
    let pasted = format!("Cookie: a=1; session=\"{TOKEN}\"; b=2");
    assert_sends_the_token(&Sandbox::new(), &[("AOC_SESSION", &pasted)]);
}

#[test]
fn aocds_folder_may_be_relative_or_in_the_home() {
    for (variable, folder, file) in
        [("AOCD_DIR", "~/mine", "home/mine/token"), ("AOCD_CONFIG_DIR", "../mine", "mine/token")]
    {
        let sandbox = Sandbox::with_empty_workspace();
        write(&sandbox.path("home/.config/aocd/token"), "0ddba11");
        write(&sandbox.path(file), TOKEN);
        assert_sends_the_token(&sandbox, &[(variable, folder)]);
    }
}

#[test]
fn a_stale_variable_is_named_along_with_the_file_that_it_hides() {
    let sandbox = Sandbox::new();
    write(&sandbox.path("home/.adventofcode.session"), TOKEN);
    sandbox.site.will_send([reply(400, "Puzzle inputs differ by user.")]);
    let ran = Ran::of(sandbox.command("fetch 2020/1").env("AOC_SESSION", "0ddba11"));
    ran.fails().says("the variable AOC_SESSION, which hides").says(".adventofcode.session");
}

#[test]
fn a_missing_or_damaged_token_is_explained_and_not_quoted() {
    let sandbox = Sandbox::new();
    sandbox.run("fetch 2020/1").fails().says("no token is set").says("`session` cookie");
    Ran::of(sandbox.command("fetch 2020/1").env("AOC_SESSION", format!("<{TOKEN}>")))
        .fails()
        .says("unusable token");
    write(&sandbox.path("home").join(config_files()[0]), format!("session = \"{TOKEN}"));
    sandbox.run("fetch 2020/1").fails().says("credentials.toml");
    assert!(sandbox.site.requests().is_empty());
}
