//! One request and its reply. This is the only place where the token leaves the process.

use std::io::Read;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use anyhow::{Context, Result, anyhow, ensure};
use aoc_common::text::MAX_INPUT_BYTES;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy, ProxyBuilder, ProxyProtocol, RequestBuilder};

use crate::system::token::Token;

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

pub struct Client {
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

impl Client {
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
            .proxy(if address.is_https() { proxy(&address)? } else { None })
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
        form: Option<&[(&str, &str)]>,
    ) -> Result<Response, Failure> {
        let url = format!("{}{page}", self.base);
        let sent = match form {
            Some(form) => sign(self.agent.post(&url), token).send_form(form.iter().copied()),
            None => sign(self.agent.get(&url), token).call(),
        };
        let mut response = sent.map_err(|error| Failure {
            why: format!("no reply from {}: {error}", self.base),
            may_pass: may_pass(&error),
            may_have_arrived: may_have_arrived(&error),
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

/// The proxy that the environment names, or else the settings of Windows. ureq alone would go round
/// a variable that it cannot read.
fn proxy(address: &Address) -> Result<Option<Proxy>> {
    for name in ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"]
    {
        if let Some(url) = env::var_os(name).filter(|url| !url.is_empty()) {
            let is_valid = url.to_str().is_some_and(|url| Proxy::new(url).is_ok());
            ensure!(is_valid, "{name}: expected a proxy such as http://HOST:PORT");
            break;
        }
    }
    // ureq matches the hosts that are exempt, but would keep the spaces between them.
    let exempt = ["NO_PROXY", "no_proxy"]
        .iter()
        .find_map(|name| env::var(name).ok().filter(|it| !it.is_empty()));
    let exempt =
        exempt.iter().flat_map(|list| list.split([',', ' ', '\t'])).filter(|it| !it.is_empty());
    let rules = exempt.fold(Proxy::builder(ProxyProtocol::Http), ProxyBuilder::no_proxy).build()?;
    Ok(Proxy::try_from_env().filter(|_| !rules.is_no_proxy(&address.0)))
}

fn may_pass(error: &ureq::Error) -> bool {
    match error {
        // A certificate that is refused arrives as invalid data.
        ureq::Error::Io(error) => error.kind() != io::ErrorKind::InvalidData,
        other => matches!(other, ureq::Error::Timeout(_) | ureq::Error::ConnectionFailed),
    }
}

fn may_have_arrived(error: &ureq::Error) -> bool {
    use io::ErrorKind::*;
    use ureq::Timeout::{Connect, Resolve};
    match error {
        ureq::Error::HostNotFound | ureq::Error::ConnectionFailed => false,
        ureq::Error::Timeout(Resolve | Connect) => false,
        // A name that cannot be looked up has no kind of its own, so the other kinds are listed.
        ureq::Error::Io(error) => matches!(
            error.kind(),
            UnexpectedEof
                | ConnectionReset
                | ConnectionAborted
                | BrokenPipe
                | TimedOut
                | WouldBlock
                | Interrupted
                | InvalidData
                | Other
        ),
        _ => true,
    }
}

fn whole_body(response: &mut ureq::http::Response<ureq::Body>) -> Result<Vec<u8>, Failure> {
    let cut_off = |why: &dyn std::fmt::Display| Failure {
        why: format!("the reply was cut off: {why}"),
        may_pass: true,
        may_have_arrived: true,
    };
    let too_large = || Failure {
        why: "the reply is over the limit of 16 MiB".into(),
        may_pass: false,
        may_have_arrived: true,
    };
    let limit = MAX_INPUT_BYTES as u64;
    if response.body().content_length().is_some_and(|length| length > limit) {
        return Err(too_large());
    }

    let mut body = Vec::new();
    let mut reader = response.body_mut().as_reader().take(limit + 1);
    reader.read_to_end(&mut body).map_err(|error| cut_off(&error))?;
    if body.len() > MAX_INPUT_BYTES {
        return Err(too_large());
    }
    // With neither a length nor chunks, the last byte is the only sign of a lost connection.
    let is_framed = ["content-length", "transfer-encoding"]
        .iter()
        .any(|&name| response.headers().contains_key(name));
    let ends_a_page = body.ends_with(b">") && body.windows(2).any(|pair| pair == b"</");
    if !is_framed && !body.ends_with(b"\n") && !ends_a_page {
        return Err(cut_off(&"it has no length, and stops in the middle of a line"));
    }
    Ok(body)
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
