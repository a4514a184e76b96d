//! A URL that may be fetched.

use std::fmt;
use std::str::FromStr;

use fluent_uri::{Uri, UriRef};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

const MAX_BYTES: usize = 2048;

/// An HTTPS URL with a host and no user. It is plain ASCII, with no space, quote or control character.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Url(Box<str>);

impl Url {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn parts(&self) -> Uri<&str> {
        Uri::parse(self.as_str()).expect("it was parsed when it was made")
    }

    /// Returns the host in lower case, with its port unless that is 443.
    pub fn authority(&self) -> String {
        let authority = self.parts().authority().map_or("", |authority| authority.as_str());
        authority.trim_end_matches(":443").trim_end_matches('.').to_ascii_lowercase()
    }

    /// Returns where a reference in this URL's document or answer leads.
    pub fn join(&self, reference: &str) -> Result<Self> {
        let reference = UriRef::parse(reference.trim()).map_err(Error::because("it is not a URL"))?;
        reference
            .resolve_against(&self.parts().strip_fragment())
            .map_err(Error::because("it is not a URL"))?
            .as_str()
            .parse()
    }

    /// Returns where the signature may be of a file that does not say: `lamp.p7s`, then `lamp.json.p7s`.
    pub fn likely_signatures(&self) -> Vec<Self> {
        let name = self.parts().path().as_str().rsplit('/').next().unwrap_or_default();
        let stems = name.strip_suffix(".json").into_iter().chain([name]);
        stems.filter_map(|stem| self.join(&format!("./{stem}.p7s")).ok()).collect()
    }
}

impl FromStr for Url {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::new(format!("a URL has at most {MAX_BYTES} bytes")));
        }
        let parts = Uri::parse(text.trim()).map_err(|_| Error::new(format!("`{text}` is not a URL")))?;
        let fault = match parts.authority() {
            _ if !parts.scheme().as_str().eq_ignore_ascii_case("https") => "is not HTTPS",
            Some(authority) if authority.has_userinfo() => "names a user",
            Some(authority) if authority.port_to_u16().is_err() => "has no valid port",
            Some(authority) if !authority.host().is_empty() => return Ok(Self(parts.as_str().into())),
            _ => "names no host",
        };
        Err(Error::new(format!("`{text}` {fault}")))
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl From<Url> for String {
    fn from(url: Url) -> Self {
        url.0.into()
    }
}

impl TryFrom<String> for Url {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_https_to_a_plain_host_is_a_url() {
        let url: Url = "HTTPS://Maker.Example:443/a/lamp.json?v=1#top".parse().unwrap();
        assert_eq!(url.authority(), "maker.example");
        let signatures: Vec<_> = url.likely_signatures().into_iter().map(String::from).collect();
        assert_eq!(signatures, ["lamp.p7s", "lamp.json.p7s"].map(|name| format!("HTTPS://Maker.Example:443/a/{name}")));
        assert_eq!(url.join("//other.example:8443/x").unwrap().authority(), "other.example:8443");
        assert!(url.join("http://maker.example/lamp.json").is_err());
        let long = format!("https://a.example/{}", "a".repeat(MAX_BYTES));
        let refused =
            ["file:///etc/passwd", "https:///x", "https://a@b/", "https://a/\"<\n", "https://a:65536/", "", &long];
        assert_eq!(refused.iter().find(|text| text.parse::<Url>().is_ok()), None);
    }
}
