//! The cookie that holds a session's secret.

use crate::http::Request;

/// As long as the manager keeps a session.
const SECONDS: u32 = 30 * 24 * 3600;
const MAX_SECRET_BYTES: usize = 256;

pub fn secret(request: &Request) -> Option<&str> {
    let name = cookie_name(request);
    let mut cookies =
        request.headers("cookie").flat_map(|line| line.split(';')).filter_map(|pair| pair.split_once('='));
    let (_, secret) = cookies.find(|cookie| cookie.0.trim() == name)?;
    Some(secret.trim()).filter(|secret| (1..=MAX_SECRET_BYTES).contains(&secret.len()))
}

/// The value of `Set-Cookie` that starts a session.
pub fn start(request: &Request, secret: &str) -> String {
    cookie(request, secret, SECONDS)
}

/// The value of `Set-Cookie` that has the browser forget its session.
pub fn end(request: &Request) -> String {
    cookie(request, "", 0)
}

fn cookie(request: &Request, value: &str, seconds: u32) -> String {
    let secure = if request.is_tls { "; Secure" } else { "" };
    format!("{}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}", cookie_name(request))
}

/// Browsers share cookies among a host's ports, so tunnels to two gateways need two names. With the prefix, neither
/// plain HTTP nor a neighbouring domain can set the cookie.
fn cookie_name(request: &Request) -> String {
    let prefix = if request.is_tls { "__Host-" } else { "" };
    match request.authority() {
        (_, Some(port)) => format!("{prefix}limen-{port}"),
        (_, None) => format!("{prefix}limen"),
    }
}
