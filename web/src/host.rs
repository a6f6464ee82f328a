//! What the module and `site/worker.js` call in each other.
//!
//! Safety: Rust dereferences no pointer here. The worker fills and reads buffers that Rust owns,
//! within their lengths, while Rust is not running. Any bytes are valid in them. The exported names
//! are unique, because nothing else in the module exports one, and the two imports are sound for
//! any arguments, because JavaScript checks each access to the module's memory.
#![allow(unsafe_code)]

use std::cell::RefCell;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Milliseconds since the worker started.
    pub safe fn now() -> f64;
    safe fn post(json: *const u8, length: usize);
}

thread_local! {
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// Adds an argument of `length` bytes to the next job, and returns where to write it.
#[unsafe(no_mangle)]
extern "C" fn add_argument(length: usize) -> *mut u8 {
    let mut argument = vec![0; length];
    let start = argument.as_mut_ptr();
    ARGUMENTS.with_borrow_mut(|arguments| arguments.push(argument));
    start
}

/// Runs the job that the arguments describe, and forgets them.
#[unsafe(no_mangle)]
extern "C" fn run_job() {
    let arguments = ARGUMENTS.take();
    crate::run(&Vec::from_iter(arguments.iter().map(Vec::as_slice)));
}

/// Passes a message to the page.
pub fn send(json: &[u8]) {
    post(json.as_ptr(), json.len());
}
