//! A stand-in for the site, on loopback, which gives the replies that a test lines up.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, mpsc};
use std::{fs, thread};

pub const RIGHT: &str = "That's the right answer!";

pub enum Reply {
    /// These bytes, and then the connection closes.
    Raw(Vec<u8>),
    /// These bytes, a signal to the test, and then silence until the client leaves.
    Stall(Vec<u8>, mpsc::Sender<()>),
}

pub fn reply(status: u16, body: impl AsRef<[u8]>) -> Reply {
    let head = format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\n\r\n", body.as_ref().len());
    Reply::Raw([head.as_bytes(), body.as_ref()].concat())
}

pub fn raw(text: impl Into<Vec<u8>>) -> Reply {
    Reply::Raw(text.into())
}

pub fn article(message: &str) -> Reply {
    reply(200, format!("<!DOCTYPE html><main><article><p>{message}</p></article></main>"))
}

#[derive(Clone, Debug)]
pub struct Request {
    /// The request line and the headers.
    pub head: String,
    pub body: String,
    /// By the test's clock.
    pub millis: u64,
}

impl Request {
    /// The method and the path.
    pub fn line(&self) -> &str {
        self.head.split(" HTTP/").next().unwrap()
    }
}

pub struct Server {
    pub address: SocketAddr,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    replies: VecDeque<Reply>,
    requests: Vec<Request>,
}

impl Server {
    pub fn start(clock: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { address: listener.local_addr().unwrap(), state: Arc::default() };
        let state = server.state.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (head, body) = read_request(&stream);
                let millis = fs::read_to_string(&clock).unwrap().parse().unwrap();
                let mut state = state.lock().unwrap();
                state.requests.push(Request { head, body, millis });
                let next = state.replies.pop_front().unwrap_or_else(|| reply(418, "unexpected"));
                drop(state);
                match next {
                    Reply::Raw(bytes) => _ = stream.write_all(&bytes),
                    Reply::Stall(bytes, stalled) => {
                        _ = stream.write_all(&bytes);
                        _ = stalled.send(());
                        _ = stream.read(&mut [0]);
                    }
                }
            }
        });
        server
    }

    pub fn will_send(&self, replies: impl IntoIterator<Item = Reply>) {
        self.state.lock().unwrap().replies = replies.into_iter().collect();
    }

    /// The methods and paths of [`Self::requests`].
    pub fn lines(&self) -> Vec<String> {
        self.requests().iter().map(|request| request.line().to_owned()).collect()
    }

    /// The requests since the last call.
    pub fn requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }
}

fn read_request(stream: &TcpStream) -> (String, String) {
    let mut reader = BufReader::new(stream);
    let mut head = String::new();
    while reader.read_line(&mut head).is_ok_and(|len| len > 2) {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = String::new();
    _ = reader.take(length.unwrap_or(0)).read_to_string(&mut body);
    (head, body)
}
