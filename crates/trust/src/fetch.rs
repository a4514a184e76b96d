//! HTTPS, within bounds.

use std::io::{self, Read};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use ureq::config::Config;
use ureq::http::{Response, Uri, header};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Body};

use crate::{Anchors, Error, Reach, Result, Url};

pub const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_REDIRECTS: usize = 5;
const MAX_VALIDATOR_BYTES: usize = 200;
const BUFFER_BYTES: usize = 16 << 10;

/// What makes a request conditional.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Validators {
    etag: Option<String>,
    last_modified: Option<String>,
}

#[derive(Debug)]
pub enum Answer {
    Body(Vec<u8>, Validators),
    Unchanged,
    /// The server's word that there is no such file, as against a failure.
    Missing,
}

/// Many threads can share one, and with it its connections.
pub struct Fetcher {
    agent: Agent,
    reach: Arc<RwLock<Reach>>,
}

/// Every connection goes to an address from here, so no spelling, redirect or second answer gets round it.
#[derive(Debug)]
struct Guard(Arc<RwLock<Reach>>);

impl Resolver for Guard {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> std::result::Result<ResolvedSocketAddrs, ureq::Error> {
        let (found, mut kept) = (DefaultResolver::default().resolve(uri, config, timeout)?, self.empty());
        let reach = self.0.read().unwrap_or_else(PoisonError::into_inner);
        found.iter().filter(|address| reach.permits(address.ip())).for_each(|address| kept.push(*address));
        match found.first() {
            Some(first) if kept.is_empty() => {
                Err(io::Error::other(format!("{} is not a public address", first.ip())).into())
            }
            _ => Ok(kept),
        }
    }
}

impl Fetcher {
    /// A server's certificate must lead to one of `roots`.
    pub fn new(roots: &Anchors) -> Self {
        let roots: Vec<_> = roots.0.iter().map(|root| Certificate::from_der(root).to_owned()).collect();
        #[allow(deprecated, reason = "the other provider is too large for a router, and MUD files are no secret")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(provider.into())
            .root_certs(RootCerts::Specific(roots.into()));
        let config = Config::builder()
            .tls_config(tls.build())
            .https_only(true)
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent(concat!("limen/", env!("CARGO_PKG_VERSION")))
            .max_response_header_size(BUFFER_BYTES / 2)
            .input_buffer_size(BUFFER_BYTES)
            .output_buffer_size(BUFFER_BYTES)
            .max_idle_connections_per_host(8);
        let reach = Arc::default();
        Self { agent: Agent::with_parts(config.build(), DefaultConnector::new(), Guard(Arc::clone(&reach))), reach }
    }

    pub fn set_reach(&self, reach: Reach) {
        *self.reach.write().unwrap_or_else(PoisonError::into_inner) = reach;
    }

    /// `accept` is the media type to ask for.
    pub fn get(&self, url: &Url, accept: &str, known: &Validators, deadline: Instant) -> Result<Answer> {
        let mut url = url.clone();
        for _ in 0..=MAX_REDIRECTS {
            let mut request = self.agent.get(url.as_str()).header(header::ACCEPT, format!("{accept}, */*;q=0.1"));
            for (name, value) in
                [(header::IF_NONE_MATCH, &known.etag), (header::IF_MODIFIED_SINCE, &known.last_modified)]
            {
                request = value.iter().fold(request, |request, value| request.header(&name, value));
            }
            let left = deadline.saturating_duration_since(Instant::now()).max(Duration::from_millis(1));
            let mut response = request.config().timeout_global(Some(left)).build().call().map_err(explain)?;
            let status = response.status();
            match (status.as_u16(), text(&response, header::LOCATION)) {
                (200, _) => return body(response),
                (304, _) if *known != Validators::default() => return Ok(Answer::Unchanged),
                (403 | 404 | 410, _) => {
                    // Reading to the end frees the connection for the next request.
                    let _ = io::copy(&mut response.body_mut().as_reader().take(BUFFER_BYTES as u64), &mut io::sink());
                    return Ok(Answer::Missing);
                }
                (301..=303 | 307 | 308, Some(next)) => {
                    url = url.join(next).map_err(Error::because("a redirect is refused"))?
                }
                _ => return Err(Error::new(format!("the server answered {status}"))),
            }
        }
        Err(Error::new(format!("there are more than {MAX_REDIRECTS} redirects")))
    }
}

fn text(response: &Response<Body>, name: header::HeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

fn body(response: Response<Body>) -> Result<Answer> {
    let [etag, last_modified] = [header::ETAG, header::LAST_MODIFIED]
        .map(|name| text(&response, name).filter(|value| value.len() <= MAX_VALIDATOR_BYTES).map(String::from));
    let mut bytes = Vec::new();
    let mut reader = response.into_body().into_reader().take(MAX_FILE_BYTES as u64 + 1);
    reader.read_to_end(&mut bytes).map_err(|error| explain(error.into()))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::new(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(Answer::Body(bytes, Validators { etag, last_modified }))
}

fn explain(error: ureq::Error) -> Error {
    match error {
        ureq::Error::Timeout(_) => Error::new("the server took too long"),
        ureq::Error::Io(cause) => Error::new(cause.to_string()),
        other => Error::new(other.to_string()),
    }
}
