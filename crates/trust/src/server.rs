//! The page's certificate and key.

use std::sync::Arc;

use limen_error::{Error, Result};
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

/// Both are in PEM.
pub fn server_config(certificates: &str, key: &str) -> Result<Arc<ServerConfig>> {
    let chain = CertificateDer::pem_slice_iter(certificates.as_bytes())
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| Error::input(error).context("cannot read `page-certificate`"))?;
    let key = PrivateKeyDer::from_pem_slice(key.as_bytes())
        .map_err(|error| Error::input(error).context("cannot read `page-key`"))?;
    #[allow(deprecated, reason = "the other provider is too large for a router")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
        .map(Arc::new)
        .map_err(|error| Error::input(error).context("cannot use `page-certificate` with `page-key`"))
}
