//! Says what the site meant by a reply that is not what was asked for.

use std::fmt;

use anyhow::{Error, Result, bail, ensure};
use aoc_page::reply;

use super::http::{Failure, Response};
use aoc_solve::Token;

/// A fault that any other day would meet too, so that asking for one would be no use.
#[derive(Clone, Debug)]
pub struct Unusable(String);

impl Unusable {
    pub fn because(error: Error) -> Self {
        Self(format!("{error:#}"))
    }
}

impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unusable {}

/// An answer may have been judged, and we do not know how.
#[derive(Debug)]
pub struct Lost;

impl fmt::Display for Lost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no verdict came back; the next `submit` finds out what came of the answer")
    }
}

pub fn is_still_locked(Response { status, body }: &Response) -> bool {
    *status == 404 && String::from_utf8_lossy(body).contains("before it unlocks")
}

/// The body of a reply with status 200, or what any other reply means.
pub fn body(response: Result<Response, Failure>, token: Option<&Token>) -> Result<Vec<u8>> {
    let unusable = |why: String| Error::new(Unusable(redact(&why, token)));
    let response = response.map_err(|failure| unusable(failure.why))?;
    ensure!(
        !is_still_locked(&response),
        "the site says that it has not unlocked yet; check this machine's clock"
    );
    let Response { status, body } = response;
    if status == 200 {
        return Ok(body);
    }
    let text = redact(&String::from_utf8_lossy(&body), token);
    let words = || quote(&reply::words(&text), token);
    Err(match (status, token) {
        (300..=399, Some(token)) => {
            signed_out(format_args!("it redirected, with status {status}"), token)
        }
        (400 | 401 | 403, Some(token)) if status == 401 || reply::is_signed_out(&text) => {
            signed_out(format_args!("status {status}"), token)
        }
        (404, _) => bail!("the site has no such day (status 404)"),
        (429, _) => unusable(format!(
            "the site asks for fewer requests (status 429), so try later; {}",
            words()
        )),
        (500, Some(token)) => unusable(format!(
            "the site failed (status 500), which a malformed token can also cause. {}",
            token.advice()
        )),
        _ => unusable(format!("refused with status {status}: {}", words())),
    })
}

/// The start of the site's own words. Markup may have split a token, so they are redacted again.
pub fn quote(words: &str, token: Option<&Token>) -> String {
    match aoc_records::excerpt(&redact(words, token)) {
        start if start.is_empty() => "the site gave no reason".to_owned(),
        start => format!("the site said `{}`", aoc_common::text::printable(&start)),
    }
}

pub fn signed_out(sign: impl fmt::Display, token: &Token) -> Error {
    Error::new(Unusable(format!("the site did not accept the token ({sign}). {}", token.advice())))
}

pub fn redact(text: &str, token: Option<&Token>) -> String {
    token.map_or_else(|| text.to_owned(), |token| token.redact(text))
}
