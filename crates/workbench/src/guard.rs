//! Who may ask: only a page that came from this server, by an address with its token.
//!
//! The token keeps out other users of the machine, and other sites. The Host keeps out a site whose
//! name has been made to resolve to loopback.

use std::io;

use constant_time_eq::constant_time_eq;
use hyper::header::{HOST, HeaderName, ORIGIN};
use hyper::{Method, Request};

/// The names by which a browser on this machine finds the server.
const OWN_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];
/// A browser leaves this port out of its headers.
const HTTP_PORT: u16 = 80;

pub(crate) struct Guard {
    token: String,
    port: u16,
}

impl Guard {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
        let token = format!("{:032x}", u128::from_ne_bytes(random));
        Ok(Self { token, port })
    }

    pub fn address(&self) -> String {
        format!(
            "http://{}:{}/?token={}",
            OWN_NAMES[0], self.port, self.token
        )
    }

    /// Why a request is refused, if it is.
    pub fn objection<B>(&self, request: &Request<B>) -> Option<&'static str> {
        let all = |name: HeaderName| {
            Vec::from_iter(
                request
                    .headers()
                    .get_all(name)
                    .iter()
                    .map(|it| it.as_bytes()),
            )
        };
        let is_own = |host: &[u8]| {
            let is_host = |name: &&str| {
                host == format!("{name}:{}", self.port).as_bytes()
                    || self.port == HTTP_PORT && host == name.as_bytes()
            };
            OWN_NAMES.iter().any(is_host)
        };
        if !matches!(all(HOST)[..], [host] if is_own(host)) || request.uri().host().is_some() {
            return Some("the request is for another host");
        }
        let has_own_origin = match all(ORIGIN)[..] {
            // A browser names no origin when it opens or downloads something.
            [] => request.method() == Method::GET,
            [origin] => origin.strip_prefix(b"http://").is_some_and(is_own),
            _ => false,
        };
        if !has_own_origin {
            return Some("the request does not come from the workbench's own page");
        }
        let token = parameter(request, "token").unwrap_or_default();
        let has_token = constant_time_eq(token.as_bytes(), self.token.as_bytes());
        (!has_token)
            .then_some("the address lacks the right token; open the one that spreadlab printed")
    }
}

/// A value in the query of a request's address.
pub(crate) fn parameter<B>(request: &Request<B>, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(request.uri().query()?.as_bytes());
    Some(pairs.find(|(own, _)| own == name)?.1.into_owned())
}
