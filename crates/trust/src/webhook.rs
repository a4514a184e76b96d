//! Posts JSON to a URL that the administrator has given. The URL may hold a secret, so no message here repeats it.

use std::io;
use std::net::IpAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ureq::Agent;
use ureq::config::Config;
use ureq::http::{Uri, header};
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};

use crate::fetch::client_config;
use crate::{Anchors, Error, Reach, Result};

const MAX_BYTES: usize = 2048;
/// The endings of names that the public DNS does not have.
const LOCAL_DOMAINS: [&str; 6] = [".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal"];

/// An HTTPS URL, or an HTTP one whose host is local or private.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Webhook(String);

#[derive(Debug, Serialize, Deserialize)]
pub struct PostFailure {
    pub cause: String,
    /// Another try may succeed.
    pub is_temporary: bool,
}

impl TryFrom<String> for Webhook {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let text = text.trim();
        let parts =
            fluent_uri::Uri::parse(text).ok().filter(|_| text.len() <= MAX_BYTES && text.parse::<Uri>().is_ok());
        let parts = parts.ok_or_else(|| Error::new("the webhook is not a URL that starts with https:// or http://"))?;
        let scheme = parts.scheme().as_str().to_ascii_lowercase();
        let fault = match parts.authority() {
            _ if scheme != "https" && scheme != "http" => "is neither HTTPS nor HTTP",
            Some(authority) if authority.port_to_u16().is_err() => "has no valid port",
            Some(authority) if !authority.host().is_empty() => {
                if scheme == "https" || is_local(authority.host()) {
                    return Ok(Self(format!("{scheme}{}", &text[scheme.len()..])));
                }
                "must be HTTPS, unless its host is a private address or a local name"
            }
            _ => "names no host",
        };
        Err(Error::new(format!("the webhook {fault}")))
    }
}

fn is_private(address: IpAddr) -> bool {
    !Reach::default().permits(address)
}

fn is_local(host: &str) -> bool {
    let name = host.trim_matches(['[', ']', '.']).to_ascii_lowercase();
    match name.parse() {
        Ok(address) => is_private(address),
        Err(_) => !name.contains('.') || LOCAL_DOMAINS.iter().any(|domain| name.ends_with(domain)),
    }
}

/// Keeps plain HTTP off the internet, whatever a local name resolves to.
#[derive(Debug)]
struct PrivateUnlessHttps;

impl Resolver for PrivateUnlessHttps {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> std::result::Result<ResolvedSocketAddrs, ureq::Error> {
        let found = DefaultResolver::default().resolve(uri, config, timeout)?;
        let mut permitted = self.empty();
        for address in found.iter().filter(|address| uri.scheme_str() == Some("https") || is_private(address.ip())) {
            permitted.push(*address);
        }
        if permitted.is_empty() {
            return Err(io::Error::other("its host has no private address, so it must be HTTPS").into());
        }
        Ok(permitted)
    }
}

impl Webhook {
    pub fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }

    /// Follows no redirect. A server is trusted only if its certificate leads to one of `roots`.
    pub fn post(&self, json: &str, roots: &Anchors, timeout: Duration) -> std::result::Result<(), PostFailure> {
        let config = client_config(roots).timeout_global(Some(timeout)).build();
        let agent = Agent::with_parts(config, DefaultConnector::new(), PrivateUnlessHttps);
        let answer = agent.post(&self.0).header(header::CONTENT_TYPE, "application/json").send(json);
        let (cause, is_temporary) = match answer.map(|response| response.status()) {
            Ok(status) if status.is_success() => return Ok(()),
            Ok(status) => {
                let is_temporary = status.is_server_error() || [408, 429].contains(&status.as_u16());
                (format!("the server answered {status}"), is_temporary)
            }
            Err(ureq::Error::Timeout(_)) => ("the server took too long".into(), true),
            Err(ureq::Error::Io(cause)) => (cause.to_string(), true),
            Err(error @ (ureq::Error::HostNotFound | ureq::Error::ConnectionFailed | ureq::Error::Rustls(_))) => {
                (error.to_string(), true)
            }
            // The other errors may quote the URL.
            Err(_) => ("the exchange is not HTTP as it should be".into(), true),
        };
        Err(PostFailure { cause, is_temporary })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_http_is_only_for_local_hosts_and_no_refusal_repeats_the_url() {
        let read = |start: &str| Webhook::try_from(format!("{start}/secret")).map_err(|error| error.to_string());
        for start in
            [" HTTPS://chat.example", "http://127.0.0.1:80", "http://[fd00::1]", "http://nas", "http://a:b@Ha.LAN"]
        {
            assert!(read(start).is_ok(), "{start}");
        }
        for start in
            ["http://chat.example", "http://203.0.113.9", "http://[2001:db8::1]", "ftp://nas", "nas", "https://"]
        {
            assert!(read(start).is_err_and(|cause| !cause.contains("secret")), "{start}");
        }
    }
}
