//! What is left when the tool is killed.

use std::io::{ErrorKind, Read};
use std::net::TcpListener;
use std::sync::mpsc;
use std::thread;

use crate::sandbox::{PATIENCE, Running, Sandbox, write};

#[test]
fn on_every_system_a_solver_and_its_child_end_with_the_tool() {
    // Each of the two holds a connection to the address in the input for as long as it lives.
    let solver = r#"
        #[aoc(part1)] fn f(address: &str) -> u8 {
            use std::{env, io::Read};
            let mut connection = std::net::TcpStream::connect(address).unwrap();
            if env::var_os("IS_CHILD").is_none() {
                let mut child = std::process::Command::new(env::current_exe().unwrap());
                child.args(env::args_os().skip(1)).env("IS_CHILD", "1").spawn().unwrap();
            }
            connection.read(&mut [0]).unwrap() as u8
        }"#;
    let sandbox = Sandbox::with_empty_workspace();
    sandbox.new_day(21, "test-killed", solver);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    write(&sandbox.path("inputs/2020/day21.txt"), listener.local_addr().unwrap().to_string());
    let (sender, accepted) = mpsc::channel();
    thread::spawn(move || listener.incoming().flatten().try_for_each(|it| sender.send(it)));

    let tool = Running(sandbox.command("run --part 1 --timeout 900").spawn().unwrap());
    let connections = [(); 2].map(|()| accepted.recv_timeout(PATIENCE).unwrap());
    drop(tool);
    for mut connection in connections {
        connection.set_read_timeout(Some(PATIENCE)).unwrap();
        let end = connection.read(&mut [0]).map_err(|error| error.kind());
        assert!(matches!(end, Ok(0) | Err(ErrorKind::ConnectionReset)), "{end:?}");
    }
}

#[test]
#[cfg(unix)]
fn half_a_file_is_ignored_by_git_and_removed_by_a_later_write() {
    use crate::sandbox::{git, with_small_files};
    use crate::server::reply;

    let sandbox = Sandbox::with_empty_workspace();
    sandbox.site.will_send([(); 2].map(|()| reply(200, "1\n".repeat(5000))));
    let fetch = || sandbox.signed_in("fetch 2020/1");
    let killed = with_small_files(&fetch(), "ulimit -c 0").output().unwrap();
    assert_eq!(killed.status.code(), None);
    let [half] = &sandbox.files_in("inputs/2020")[..] else { panic!("expected one file") };
    git(&sandbox, "init --quiet");
    git(&sandbox, &format!("check-ignore {half}"));

    let half = std::fs::File::open(sandbox.path("inputs/2020").join(half)).unwrap();
    half.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    assert!(fetch().output().unwrap().status.success());
    assert_eq!(sandbox.files_in("inputs/2020"), ["day1.txt"]);
}
