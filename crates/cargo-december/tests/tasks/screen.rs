//! A terminal for the tool to run on, and what a player would see there.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use rustix::termios::{LocalModes, Winsize, tcgetattr};

use crate::sandbox::{PATIENCE, Running};

pub struct Terminal {
    pub program: Running,
    keys: File,
    theirs: OwnedFd,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    pub fn run(mut command: Command) -> Self {
        let size = Winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 };
        let pair = rustix_openpty::openpty(None, Some(&size)).unwrap();
        let end = || pair.user.try_clone().unwrap();
        command
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .env("TERM", "xterm")
            .env_remove("NO_COLOR");
        let (keys, (sender, output)) = (File::from(pair.controller), mpsc::channel());
        let (mut screen, mut buffer) = (keys.try_clone().unwrap(), [0; 4096]);
        thread::spawn(move || {
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        let [rows, columns] = [size.ws_row, size.ws_col].map(|it| it.try_into().unwrap());
        let parser = vt100::Parser::new(rows, columns, 0);
        Self { program: Running(command.spawn().unwrap()), keys, theirs: pair.user, output, parser }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// Whether keys come one at a time.
    pub fn is_raw(&self) -> bool {
        !tcgetattr(&self.theirs).unwrap().local_modes.contains(LocalModes::ICANON)
    }

    fn follow(&mut self, time: Duration) {
        let end = Instant::now() + time;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            self.output.recv_timeout(left).iter().for_each(|more| self.parser.process(more));
        }
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_so(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "expected {what}, found:\n{}",
                self.screen().contents()
            );
            self.follow(Duration::from_millis(10));
        }
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.until(text, |it| it.screen().contents().contains(text))
    }

    #[track_caller]
    pub fn drops(&mut self, text: &str) -> &mut Self {
        self.until(&format!("no {text}"), |it| !it.screen().contents().contains(text))
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// For longer than `watch` takes keys to be one word.
    pub fn pause(&mut self) -> &mut Self {
        self.follow(Duration::from_millis(1100));
        self
    }

    /// Presses `y` on its own, as often as a busy machine takes to see it so.
    #[track_caller]
    pub fn confirm(&mut self, question: &str) -> &mut Self {
        self.shows(question);
        let start = Instant::now();
        self.follow(Duration::from_millis(700));
        while self.screen().contents().contains(question) {
            assert!(start.elapsed() < PATIENCE, "{}", self.screen().contents());
            self.press("y").follow(Duration::from_millis(700));
        }
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -s {name} {}", self.program.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    pub fn succeeds(&mut self) -> bool {
        self.program.0.wait().unwrap().success()
    }
}
