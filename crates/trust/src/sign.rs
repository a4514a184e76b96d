//! Makes a detached signature.

use cms::cert::{CertificateChoices, IssuerAndSerialNumber};
use cms::content_info::{CmsVersion, ContentInfo};
use cms::signed_data::{EncapsulatedContentInfo, SignedData, SignerIdentifier, SignerInfo};
use der::Any;
use der::asn1::{ObjectIdentifier, OctetString, SetOfVec};
use rustls::SignatureScheme;
use rustls::pki_types::PrivateKeyDer;
use rustls::pki_types::pem::PemObject;
use rustls::sign::CertifiedKey;
use x509_cert::Certificate;
use x509_cert::attr::{Attribute, Attributes};
use x509_cert::spki::AlgorithmIdentifierOwned;

use crate::certificate::{decode_if_text, encode, parse, read_all, require_digital_signature};
use crate::verify::{CONTENT_TYPE, DATA, DIGESTS, Digest, MESSAGE_DIGEST, SIGNED_DATA};
use crate::{Error, Result};

/// For each kind of key: how it signs, over which digest, and what CMS calls that.
static SCHEMES: [(SignatureScheme, &Digest, ObjectIdentifier); 3] = [
    (SignatureScheme::ECDSA_NISTP256_SHA256, &DIGESTS[0], ObjectIdentifier::new_unwrap("1.2.840.10045.4.3.2")),
    (SignatureScheme::ECDSA_NISTP384_SHA384, &DIGESTS[1], ObjectIdentifier::new_unwrap("1.2.840.10045.4.3.3")),
    (SignatureScheme::RSA_PKCS1_SHA256, &DIGESTS[0], ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1")),
];

/// Signs a file, and returns CMS in DER. Each of `certificates` is a file: the signer's certificate is first, and its
/// issuers follow.
pub fn sign(file: &[u8], certificates: &[Vec<u8>], key: &[u8]) -> Result<Vec<u8>> {
    let chain = certificates.iter().map(|file| read_all(file)).collect::<Result<Vec<_>>>()?.concat();
    let parsed: Vec<_> = chain.iter().map(|der| parse(der)).collect::<Result<_>>()?;
    require_digital_signature(parsed.first().ok_or_else(|| Error::new("there is no certificate"))?)?;

    let unusable = || Error::new("the key is not RSA, P-256 or P-384, in PEM or DER with no passphrase");
    let key = PrivateKeyDer::from_pem_slice(&decode_if_text(key))
        .or_else(|_| key.to_vec().try_into())
        .map_err(|_| unusable())?;
    let key = CertifiedKey::new(chain, rustls::crypto::ring::sign::any_supported_type(&key).map_err(|_| unusable())?);
    key.keys_match().map_err(|_| Error::new("the key is not that of the first certificate"))?;
    let suited = SCHEMES.iter().find_map(|scheme| Some((key.key.choose_scheme(&[scheme.0])?, scheme)));
    let (signer, &(scheme, digest, id)) = suited.ok_or_else(unusable)?;

    let attributes = attributes(file, digest).map_err(Error::because("cannot sign"))?;
    let signature = signer.sign(&encode(&attributes)?).map_err(Error::because("cannot sign"))?;
    let algorithm =
        AlgorithmIdentifierOwned { oid: id, parameters: (scheme == SignatureScheme::RSA_PKCS1_SHA256).then(Any::null) };
    encode(&assemble(parsed, digest, attributes, algorithm, signature).map_err(Error::because("cannot sign"))?)
}

fn attributes(file: &[u8], digest: &Digest) -> der::Result<Attributes> {
    let attribute = |oid, value: Any| SetOfVec::try_from(vec![value]).map(|values| Attribute { oid, values });
    let sum = OctetString::new(ring::digest::digest(digest.function, file).as_ref())?;
    vec![attribute(CONTENT_TYPE, Any::encode_from(&DATA)?)?, attribute(MESSAGE_DIGEST, Any::encode_from(&sum)?)?]
        .try_into()
}

fn assemble(
    chain: Vec<Certificate>,
    digest: &Digest,
    attributes: Attributes,
    signature_algorithm: AlgorithmIdentifierOwned,
    signature: Vec<u8>,
) -> der::Result<ContentInfo> {
    let signer = chain[0].tbs_certificate();
    let digest_alg = AlgorithmIdentifierOwned { oid: digest.id, parameters: None };
    let id = IssuerAndSerialNumber { issuer: signer.issuer().clone(), serial_number: signer.serial_number().clone() };
    let info = SignerInfo {
        version: CmsVersion::V1,
        sid: SignerIdentifier::IssuerAndSerialNumber(id),
        digest_alg: digest_alg.clone(),
        signed_attrs: Some(attributes),
        signature_algorithm,
        signature: OctetString::new(signature)?,
        unsigned_attrs: None,
    };
    let signed = SignedData {
        version: CmsVersion::V1,
        digest_algorithms: vec![digest_alg].try_into()?,
        encap_content_info: EncapsulatedContentInfo { econtent_type: DATA, econtent: None },
        certificates: Some(chain.into_iter().map(CertificateChoices::Certificate).collect::<Vec<_>>().try_into()?),
        crls: None,
        signer_infos: vec![info].try_into()?,
    };
    Ok(ContentInfo { content_type: SIGNED_DATA, content: Any::encode_from(&signed)? })
}
