//! Tells the page's own requests from those that another site has made a browser send.

use std::net::IpAddr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ring::hmac;

use crate::http::Request;

const PURPOSE: &[u8] = b"a form on Limen's page";

/// A site that points its own name at 127.0.0.1 must not get to read the page through a browser here. Under TLS any
/// name will do, since the browser holds it against the certificate.
pub fn names_this_machine(request: &Request) -> bool {
    let (host, _) = request.authority();
    request.is_tls || host.eq_ignore_ascii_case("localhost") || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

/// Browsers send at least one of the two headers with a form. `same-site` is not enough: that is any port of this host.
pub fn is_same_origin(request: &Request) -> bool {
    match request.headers("sec-fetch-site").next() {
        // Behind a proxy the browser knows the page's origin, and the page does not.
        Some(site) => site == "same-origin",
        None => request.headers("origin").all(|origin| origin.eq_ignore_ascii_case(&request.origin())),
    }
}

/// What each form of a session carries. It does not give the session's secret away, and nothing need be kept to check it.
pub fn token(session: &str) -> String {
    URL_SAFE_NO_PAD.encode(hmac::sign(&key(session), PURPOSE))
}

pub fn is_token_of(session: &str, token: &str) -> bool {
    URL_SAFE_NO_PAD.decode(token).is_ok_and(|tag| hmac::verify(&key(session), PURPOSE, &tag).is_ok())
}

fn key(session: &str) -> hmac::Key {
    hmac::Key::new(hmac::HMAC_SHA256, session.as_bytes())
}
