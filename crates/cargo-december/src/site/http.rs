//! One request and its reply. This is the only place where the token leaves the process.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use anyhow::{Context, Result, anyhow, ensure};
use aoc_common::text::MAX_INPUT_BYTES;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy, RequestBuilder, SendBody};

use aoc_solve::Token;

/// An address that the token may be sent to.
pub struct Address(Uri);

impl Address {
    pub fn from_environment() -> Result<Self> {
        // A value that is not Unicode must be refused, and not mistaken for the real site.
        match env::var_os("AOC_BASE_URL").filter(|url| !url.is_empty()) {
            Some(url) => Self::parse(&url.to_string_lossy()).context("AOC_BASE_URL"),
            None => Self::parse("https://adventofcode.com"),
        }
    }

    fn parse(url: &str) -> Result<Self> {
        // Errors do not repeat the address, which may have a password in it.
        let uri = url.trim().parse::<Uri>().ok().filter(|uri| {
            uri.query().is_none() && uri.authority().is_some_and(|at| !at.as_str().contains('@'))
        });
        let address = Self(uri.context("expected https://HOST[:PORT][/PATH]")?);
        ensure!(
            address.is_https() || address.0.scheme_str() == Some("http") && address.is_loopback(),
            "the token goes only over HTTPS or to loopback, and this address is neither"
        );
        Ok(address)
    }

    fn is_https(&self) -> bool {
        self.0.scheme_str() == Some("https")
    }

    pub fn is_loopback(&self) -> bool {
        let host = self.0.host().unwrap_or_default();
        host.eq_ignore_ascii_case("localhost")
            || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
    }
}

pub struct Http {
    agent: Agent,
    base: String,
}

/// A reply that arrived whole.
pub struct Response {
    pub status: u16,
    pub body: Vec<u8>,
}

pub struct Failure {
    pub why: String,
    /// Whether trying again might help.
    pub may_pass: bool,
    /// Whether the site may have acted on the request.
    pub may_have_arrived: bool,
}

impl Http {
    pub fn new(address: Address, user_agent: &str) -> Result<Self> {
        let timeout = match env::var("AOC_TIMEOUT") {
            Ok(text) => {
                aoc_harness::timing::seconds(&text).map_err(|why| anyhow!("AOC_TIMEOUT: {why}"))?
            }
            Err(_) => Duration::from_secs(30),
        };
        #[allow(deprecated, reason = "ring only lacks post-quantum key exchange; see Cargo.toml")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(provider));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            // A proxy would see plain HTTP, token and all.
            .proxy(Proxy::try_from_env().filter(|_| address.is_https()))
            .max_redirects(0)
            .max_idle_connections(0)
            .http_status_as_error(false)
            .timeout_global(Some(timeout))
            .user_agent(user_agent);
        let base = address.0.to_string().trim_end_matches('/').to_owned();
        Ok(Self { agent: config.build().new_agent(), base })
    }

    /// Posts `form` if there is one, and otherwise gets the page.
    pub fn send(
        &self,
        page: &str,
        token: Option<&Token>,
        form: Option<&str>,
    ) -> Result<Response, Failure> {
        let url = format!("{}{page}", self.base);
        let mut unsent = form.unwrap_or_default().as_bytes();
        let sent = match form {
            Some(form) => sign(self.agent.post(&url), token)
                .content_type("application/x-www-form-urlencoded")
                .header("Content-Length", form.len())
                .send(SendBody::from_reader(&mut unsent)),
            None => sign(self.agent.get(&url), token).call(),
        };
        let mut response = sent.map_err(|error| Failure {
            why: format!("no reply from {}: {error}", self.base),
            may_pass: may_pass(&error),
            // Whatever the error, ureq reads a form only once it has a connection to send it on.
            may_have_arrived: unsent.is_empty(),
        })?;

        let status = response.status().as_u16();
        match whole_body(&mut response) {
            Ok(body) => Ok(Response { status, body }),
            Err(failure) if status == 200 => Err(failure),
            // The status says enough, and decides whether to try again.
            Err(_) => Ok(Response { status, body: Vec::new() }),
        }
    }
}

fn sign<B>(request: RequestBuilder<B>, token: Option<&Token>) -> RequestBuilder<B> {
    token.into_iter().fold(request, |request, token| request.header("Cookie", token.cookie()))
}

fn may_pass(error: &ureq::Error) -> bool {
    match error {
        // A certificate that is refused arrives as invalid data.
        ureq::Error::Io(error) => error.kind() != io::ErrorKind::InvalidData,
        other => matches!(other, ureq::Error::Timeout(_) | ureq::Error::ConnectionFailed),
    }
}

fn whole_body(response: &mut ureq::http::Response<ureq::Body>) -> Result<Vec<u8>, Failure> {
    let body = response.body_mut().with_config().limit(MAX_INPUT_BYTES as u64 + 1).read_to_vec();
    body.map_err(|error| {
        let (why, may_pass) = match error {
            ureq::Error::BodyExceedsLimit(_) => {
                ("the reply is over the limit of 16 MiB".into(), false)
            }
            error => (format!("the reply was cut off: {error}"), true),
        };
        Failure { why, may_pass, may_have_arrived: true }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    // Only parsed: nothing here connects.
    #[test]
    fn plain_http_is_for_loopback_alone() {
        for url in [
            "https://site.example/aoc/",
            "http://localhost:1",
            "http://127.0.0.2",
            "http://[::1]:1",
        ] {
            assert!(Address::parse(url).is_ok(), "{url}");
        }
        for url in [
            "http://site.example",
            "http://127.0.0.1.example",
            "http://localhost.example",
            "http://localhost@site.example",
            "ftp://localhost",
            "localhost:80",
        ] {
            assert!(Address::parse(url).is_err(), "{url}");
        }
    }
}
