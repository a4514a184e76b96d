//! HTTPS, within bounds.

use std::io::{self, Read};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use limen_linux::file::read_bounded;
use serde::{Deserialize, Serialize};
use ureq::config::{Config, ConfigBuilder};
use ureq::http::{Response, Uri, header};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::typestate::AgentScope;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Body};

use crate::{Anchors, Error, Reach, Result, Url};

pub const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_REDIRECTS: usize = 5;
const MAX_VALIDATOR_BYTES: usize = 200;
const BUFFER_BYTES: usize = 16 << 10;

/// The `ETag` and `Last-Modified` of an earlier answer, which make a request conditional.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Validators {
    etag: Option<String>,
    last_modified: Option<String>,
}

#[derive(Debug)]
pub enum Answer {
    Body(Vec<u8>, Validators),
    Unchanged,
    /// The server says that there is no such file, which is not a failure.
    Missing,
}

/// An HTTPS client. Many threads can share one, and with it its connections.
pub struct Fetcher {
    agent: Agent,
    reach: Arc<RwLock<Reach>>,
}

/// A resolver that returns only addresses within reach. Every connection goes to an address from here, so no spelling,
/// redirect or second answer gets round it.
#[derive(Debug)]
struct ReachResolver(Arc<RwLock<Reach>>);

impl Resolver for ReachResolver {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> std::result::Result<ResolvedSocketAddrs, ureq::Error> {
        let found = DefaultResolver::default().resolve(uri, config, timeout)?;
        let mut permitted = self.empty();
        let reach = self.0.read().unwrap_or_else(PoisonError::into_inner);
        for address in found.iter().filter(|address| reach.permits(address.ip())) {
            permitted.push(*address);
        }
        match found.first() {
            Some(first) if permitted.is_empty() => {
                Err(io::Error::other(format!("{} is not a public address", first.ip())).into())
            }
            _ => Ok(permitted),
        }
    }
}

/// What every client here has in common: bounded buffers, no proxy and no redirects.
pub(crate) fn client_config(roots: &Anchors) -> ConfigBuilder<AgentScope> {
    let roots: Vec<_> = roots.0.iter().map(|root| Certificate::from_der(root).to_owned()).collect();
    #[allow(deprecated, reason = "the other provider is too large for a router")]
    let provider = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(provider.into())
        .root_certs(RootCerts::Specific(roots.into()));
    Config::builder()
        .tls_config(tls.build())
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .user_agent(concat!("limen/", env!("CARGO_PKG_VERSION")))
        .max_response_header_size(BUFFER_BYTES / 2)
        .input_buffer_size(BUFFER_BYTES)
        .output_buffer_size(BUFFER_BYTES)
}

impl Fetcher {
    /// Creates a client that trusts a server only if its certificate leads to one of `roots`.
    pub fn new(roots: &Anchors) -> Self {
        let config = client_config(roots).https_only(true).max_idle_connections_per_host(8);
        let reach = Arc::default();
        Self {
            agent: Agent::with_parts(config.build(), DefaultConnector::new(), ReachResolver(Arc::clone(&reach))),
            reach,
        }
    }

    pub fn set_reach(&self, reach: Reach) {
        *self.reach.write().unwrap_or_else(PoisonError::into_inner) = reach;
    }

    /// Fetches a URL. `accept` is the media type to ask for.
    pub fn get(&self, url: &Url, accept: &str, validators: &Validators, deadline: Instant) -> Result<Answer> {
        let mut url = url.clone();
        for _ in 0..=MAX_REDIRECTS {
            let mut request = self.agent.get(url.as_str()).header(header::ACCEPT, format!("{accept}, */*;q=0.1"));
            for (name, value) in
                [(header::IF_NONE_MATCH, &validators.etag), (header::IF_MODIFIED_SINCE, &validators.last_modified)]
            {
                if let Some(value) = value {
                    request = request.header(&name, value);
                }
            }
            let remaining = deadline.saturating_duration_since(Instant::now()).max(Duration::from_millis(1));
            let mut response =
                request.config().timeout_global(Some(remaining)).build().call().map_err(request_error)?;
            let status = response.status();
            match (status.as_u16(), header_text(&response, header::LOCATION)) {
                (200, _) => return read_body(response),
                (304, _) if *validators != Validators::default() => return Ok(Answer::Unchanged),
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

fn header_text(response: &Response<Body>, name: header::HeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

fn read_body(response: Response<Body>) -> Result<Answer> {
    let [etag, last_modified] = [header::ETAG, header::LAST_MODIFIED]
        .map(|name| header_text(&response, name).filter(|value| value.len() <= MAX_VALIDATOR_BYTES).map(String::from));
    let bytes =
        read_bounded(response.into_body().into_reader(), MAX_FILE_BYTES).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => Error::new(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)),
            _ => request_error(error.into()),
        })?;
    Ok(Answer::Body(bytes, Validators { etag, last_modified }))
}

fn request_error(error: ureq::Error) -> Error {
    match error {
        ureq::Error::Timeout(_) => Error::new("the server took too long"),
        ureq::Error::Io(cause) => Error::new(cause.to_string()),
        other => Error::new(other.to_string()),
    }
}
