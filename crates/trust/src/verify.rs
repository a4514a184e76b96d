//! Checks a detached signature, as RFC 5652 section 5.6 and RFC 8520 section 13.2 have it.

use std::time::{SystemTime, UNIX_EPOCH};

use cms::cert::CertificateChoices;
use cms::content_info::ContentInfo;
use cms::signed_data::{SignedData, SignerIdentifier, SignerInfo};
use der::asn1::{ObjectIdentifier, OctetString};
use der::{Any, Decode};
use ring::digest;
use rustls::pki_types::{CertificateDer, SignatureVerificationAlgorithm, UnixTime};
use webpki::ring as algorithms;
use webpki::{EndEntityCert, ExtendedKeyUsageValidator, KeyPurposeIdIter};
use x509_cert::Certificate;
use x509_cert::ext::pkix::SubjectKeyIdentifier;

use crate::certificate::{encode, parse, read_all, require_digital_signature};
use crate::{Error, Result};

pub const DATA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.7.1");
pub const SIGNED_DATA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.7.2");
pub const CONTENT_TYPE: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.9.3");
pub const MESSAGE_DIGEST: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.9.4");
const MUD_CONTENT: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.9.16.1.41");
/// The most signers of a signature that are looked at.
const MAX_SIGNERS: usize = 4;
/// The most certificates in a signature that are looked at.
const MAX_CERTIFICATES: usize = 16;

pub struct Digest {
    pub id: ObjectIdentifier,
    pub function: &'static digest::Algorithm,
    /// The signature algorithms that use this digest. The signer's key suits at most a few of these.
    signatures: &'static [&'static dyn SignatureVerificationAlgorithm],
}

pub static DIGESTS: [Digest; 3] = [
    Digest {
        id: ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.2.1"),
        function: &digest::SHA256,
        signatures: &[
            algorithms::ECDSA_P256_SHA256,
            algorithms::ECDSA_P384_SHA256,
            algorithms::RSA_PKCS1_2048_8192_SHA256,
            algorithms::RSA_PSS_2048_8192_SHA256_LEGACY_KEY,
        ],
    },
    Digest {
        id: ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.2.2"),
        function: &digest::SHA384,
        signatures: &[
            algorithms::ECDSA_P256_SHA384,
            algorithms::ECDSA_P384_SHA384,
            algorithms::RSA_PKCS1_2048_8192_SHA384,
            algorithms::RSA_PSS_2048_8192_SHA384_LEGACY_KEY,
        ],
    },
    Digest {
        id: ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.2.3"),
        function: &digest::SHA512,
        signatures: &[algorithms::RSA_PKCS1_2048_8192_SHA512, algorithms::RSA_PSS_2048_8192_SHA512_LEGACY_KEY],
    },
];

/// Certificates that are trusted as they are.
#[derive(Clone, Default)]
pub struct Anchors(pub(crate) Vec<CertificateDer<'static>>);

/// Accepts any extended key usage, since RFC 8520 asks for none.
struct AnyPurpose;

impl ExtendedKeyUsageValidator for AnyPurpose {
    fn validate(&self, _: KeyPurposeIdIter<'_, '_>) -> std::result::Result<(), webpki::Error> {
        Ok(())
    }
}

impl Anchors {
    /// Adds the certificates in a file of PEM or DER.
    pub fn add(&mut self, file: &[u8]) -> Result<()> {
        self.0.extend(read_all(file)?);
        Ok(())
    }

    /// Returns the signer's name, as RFC 4514 writes it, if the signature is of these bytes and good at this time.
    pub fn verify(&self, file: &[u8], signature: &[u8], now: SystemTime) -> Result<String> {
        let signed = ContentInfo::from_ber(signature)
            .and_then(|info| SignedData::from_ber(&der::Encode::to_der(&info.content)?));
        let signed = signed.map_err(Error::because("the signature is not CMS signed data in DER"))?;
        let enclosed = signed.certificates.iter().flat_map(|set| set.0.iter()).filter_map(|choice| match choice {
            CertificateChoices::Certificate(certificate) => Some(certificate.clone()),
            CertificateChoices::Other(_) => None,
        });
        let enclosed: Vec<_> = enclosed.take(MAX_CERTIFICATES).collect();
        let mut outcome = Err(Error::new("the signature has no signer"));
        for info in signed.signer_infos.0.iter().take(MAX_SIGNERS) {
            outcome = outcome.or_else(|_| {
                let mut known = enclosed.iter().cloned().chain(self.0.iter().filter_map(|anchor| parse(anchor).ok()));
                let signer = known.find(|certificate| is_signer(certificate, &info.sid));
                let signer = signer.ok_or_else(|| Error::new("the signature lacks its signer's certificate"))?;
                check_signature(file, signed.encap_content_info.econtent_type, info, &signer)?;
                require_digital_signature(&signer)?;
                self.check_path(&signer, &enclosed, now)?;
                Ok(signer.tbs_certificate().subject().to_string())
            });
        }
        outcome
    }

    fn check_path(&self, signer: &Certificate, enclosed: &[Certificate], now: SystemTime) -> Result<()> {
        let der = CertificateDer::from(encode(signer)?);
        let name = signer.tbs_certificate().subject();
        let validity = signer.tbs_certificate().validity();
        let now = now.duration_since(UNIX_EPOCH).unwrap_or_default();
        if !(validity.not_before.to_unix_duration()..=validity.not_after.to_unix_duration()).contains(&now) {
            let (from, to) = (validity.not_before, validity.not_after);
            return Err(Error::new(format!("the certificate of `{name}` is valid only from {from} to {to}")));
        } else if self.0.contains(&der) {
            return Ok(());
        }
        let anchors: Vec<_> =
            self.0.iter().filter_map(|anchor| webpki::anchor_from_trusted_cert(anchor).ok()).collect();
        let intermediates: Vec<_> =
            enclosed.iter().map(|other| encode(other).map(CertificateDer::from)).collect::<Result<_>>()?;
        let path = EndEntityCert::try_from(&der).and_then(|leaf| {
            let time = UnixTime::since_unix_epoch(now);
            leaf.verify_for_usage(webpki::ALL_VERIFICATION_ALGS, &anchors, &intermediates, time, AnyPurpose, None, None)
                .map(drop)
        });
        path.map_err(|error| Error::new(format!("`{name}` leads to no trusted anchor ({error})")))
    }
}

fn is_signer(certificate: &Certificate, id: &SignerIdentifier) -> bool {
    let signed = certificate.tbs_certificate();
    match id {
        SignerIdentifier::IssuerAndSerialNumber(id) => {
            id.issuer == *signed.issuer() && id.serial_number == *signed.serial_number()
        }
        SignerIdentifier::SubjectKeyIdentifier(id) => {
            matches!(signed.get_extension::<SubjectKeyIdentifier>(), Ok(Some((_, own))) if own == *id)
        }
    }
}

fn check_signature(file: &[u8], content_type: ObjectIdentifier, info: &SignerInfo, signer: &Certificate) -> Result<()> {
    let mismatch = || Error::new("the signature is not of this file");
    let digest = DIGESTS.iter().find(|known| known.id == info.digest_alg.oid);
    let digest = digest.ok_or_else(|| Error::new("the signature's digest is not SHA-256, SHA-384 or SHA-512"))?;
    let message = match &info.signed_attrs {
        None if content_type == DATA => file.to_vec(),
        Some(attributes) if [DATA, MUD_CONTENT].contains(&content_type) => {
            let has_attribute = |id, expected: der::Result<Any>| {
                let values =
                    attributes.iter().filter(|attribute| attribute.oid == id).flat_map(|found| found.values.iter());
                expected.is_ok_and(|expected| values.eq([&expected]))
            };
            let sum =
                OctetString::new(digest::digest(digest.function, file).as_ref()).and_then(|sum| Any::encode_from(&sum));
            if !has_attribute(MESSAGE_DIGEST, sum) || !has_attribute(CONTENT_TYPE, Any::encode_from(&content_type)) {
                return Err(mismatch());
            }
            encode(attributes)?
        }
        _ => return Err(mismatch()),
    };
    let der = CertificateDer::from(encode(signer)?);
    let key = EndEntityCert::try_from(&der).map_err(Error::because("the signer's certificate is not usable"))?;
    let holds = |algorithm: &&dyn SignatureVerificationAlgorithm| {
        key.verify_signature(*algorithm, &message, info.signature.as_bytes()).is_ok()
    };
    if digest.signatures.iter().any(holds) { Ok(()) } else { Err(mismatch()) }
}
