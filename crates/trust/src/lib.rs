//! What a MUD manager takes from outside, and how far it believes it (RFC 8520, sections 11 and 13).
//!
//! - A [`Url`] comes from a device. [`Fetcher`] gets what it names, from wherever [`Reach`] permits.
//! - [`Anchors`] verify a file's detached CMS signature, and [`sign`] makes one.
//! - [`Credentials`] are what a device's certificate says about its file.
//! - A [`Webhook`] is where the administrator has alerts posted.
//! - [`server_config`] is the TLS of the gateway's own page.
//!
//! The cryptography is ring's, and certificate paths are webpki's.

mod certificate;
mod fetch;
mod reach;
mod server;
mod sign;
mod url;
mod verify;
mod webhook;

pub use certificate::Credentials;
pub use fetch::{Answer, Fetcher, MAX_FILE_BYTES, Validators};
pub use reach::Reach;
pub use server::server_config;
pub use sign::sign;
pub use url::Url;
pub use verify::Anchors;
pub use webhook::{PostFailure, Webhook};

/// Why a URL, a file or a signature is not trusted, in words.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    fn because<E: std::fmt::Display>(what: &str) -> impl Fn(E) -> Self {
        move |cause| Self(format!("{what}: {cause}"))
    }
}

impl From<Error> for limen_error::Error {
    fn from(error: Error) -> Self {
        Self::input(limen_policy::printable(&error.0))
    }
}

type Result<T> = std::result::Result<T, Error>;
