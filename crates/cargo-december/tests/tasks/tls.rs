//! HTTPS, against a server on loopback with a certificate that the test makes.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::thread;

use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::sandbox::{Ran, Sandbox, TOKEN, write};
use crate::server::Server;

#[test]
fn the_token_goes_only_to_a_trusted_server_and_round_a_proxy_if_told_to() {
    let certify = || rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let (ours, other) = (certify(), certify());
    let key = PrivateKeyDer::Pkcs8(ours.signing_key.serialize_der().into());
    #[allow(deprecated, reason = "the client uses ring too")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config =
        ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config.unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![ours.cert.der().clone()], key).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let server = thread::spawn(move || {
        [(); 2].map(|()| {
            let connection = ServerConnection::new(config.clone()).unwrap();
            let mut stream =
                BufReader::new(StreamOwned::new(connection, listener.accept().unwrap().0));
            let mut head = String::new();
            while stream.read_line(&mut head).is_ok_and(|len| len > 2) {}
            _ = stream.get_mut().write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n7\n");
            head
        })
    });

    let sandbox = Sandbox::new();
    let proxy = Server::start(sandbox.path("clock"));
    let fetch = |root: String| {
        write(&sandbox.path("root.pem"), root);
        let mut command = sandbox.signed_in("fetch 2020/1");
        command.env("AOC_BASE_URL", format!("https://{address}"));
        command.env("SSL_CERT_FILE", sandbox.path("root.pem")).env_remove("SSL_CERT_DIR");
        command.env("ALL_PROXY", format!("http://{}", proxy.address));
        Ran::of(command.env("NO_PROXY", "localhost,127.0.0.1"))
    };
    fetch(other.cert.pem()).fails().says("certificate");
    fetch(ours.cert.pem()).succeeds();

    let [refused, trusted] = server.join().unwrap();
    assert!(refused.is_empty() && trusted.contains(TOKEN));
    assert_eq!(sandbox.read("inputs/2020/day1.txt"), "7\n");
    assert!(proxy.requests().is_empty());
}
