//! Reading certificates, and the MUD extensions of a device's.

use std::borrow::Cow;

use der::asn1::{Ia5StringRef, ObjectIdentifier};
use der::{Decode, Encode};
use limen_policy::Source;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde::{Deserialize, Serialize};
use x509_cert::Certificate;
use x509_cert::ext::pkix::KeyUsage;
use x509_cert::name::Name;

use crate::{Error, Result, Url};

const MUD_URL: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.5.5.7.1.25");
const MUD_SIGNER: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.5.5.7.1.30");

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credentials {
    pub url: Url,
    /// Who must have signed the file, as [`crate::Anchors::verify`] names a signer.
    pub signer: Option<String>,
}

impl Credentials {
    /// Reads the credentials from the first certificate in a file. Whoever authenticated the device has checked its
    /// chain.
    pub fn read(file: &[u8]) -> Result<Self> {
        let certificate = parse(&read_all(file)?[0])?;
        let extension = |wanted| {
            let mut all = certificate.tbs_certificate().extensions().into_iter().flatten();
            all.find(|extension| extension.extn_id == wanted).map(|extension| extension.extn_value.as_bytes())
        };
        let url = extension(MUD_URL).ok_or_else(|| Error::new("the certificate has no MUD URL"))?;
        let url = Ia5StringRef::from_der(url).map_err(Error::because("the certificate's MUD URL is damaged"))?;
        let signer = extension(MUD_SIGNER).map(Name::from_der).transpose();
        let signer = signer.map_err(Error::because("the certificate's MUD signer is damaged"))?;
        Ok(Self { url: url.as_str().parse()?, signer: signer.as_ref().map(Name::to_string) })
    }
}

/// Prepares a file for the PEM parser: as UTF-8 if it is text, however an editor saved it, and else as it is.
pub fn decode_if_text(file: &[u8]) -> Cow<'_, [u8]> {
    Source::decode(String::new(), file).map_or(file.into(), |source| source.text.into_bytes().into())
}

/// Reads the certificates in a file of PEM or DER, of which there must be at least one.
pub fn read_all(file: &[u8]) -> Result<Vec<CertificateDer<'static>>> {
    let all: std::result::Result<Vec<_>, _> = CertificateDer::pem_slice_iter(&decode_if_text(file)).collect();
    match all.map_err(Error::because("its PEM is damaged"))? {
        all if all.is_empty() => parse(file).map(|_| vec![file.to_vec().into()]),
        all => Ok(all),
    }
}

pub fn parse(der: &[u8]) -> Result<Certificate> {
    Certificate::from_der(der).map_err(Error::because("it is not a certificate"))
}

pub fn encode(value: &impl Encode) -> Result<Vec<u8>> {
    value.to_der().map_err(Error::because("it cannot be encoded"))
}

pub fn require_digital_signature(certificate: &Certificate) -> Result<()> {
    match certificate.tbs_certificate().get_extension::<KeyUsage>() {
        Ok(Some((_, usage))) if usage.digital_signature() => Ok(()),
        _ => Err(Error::new("the signer's certificate lacks the key usage digitalSignature")),
    }
}
