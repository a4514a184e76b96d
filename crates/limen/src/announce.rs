//! What other programs tell the daemon of a device: `limen announce` and `limen dnsmasq`.

use std::ffi::OsString;
use std::net::IpAddr;
use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limen_gateway::{Request, Summary};

use crate::output::Output;
use crate::{Answer, Outcome, daemon, input, managed};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).multiple(true))]
pub struct Options {
    /// Its MAC address, IP address or name
    device: String,
    #[arg(long, group = "source", conflicts_with = "certificate")]
    url: Option<String>,
    /// In PEM or DER, as the device showed it to whatever authenticated it
    #[arg(long, group = "source", value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// A static address that you gave it in place of its lease
    #[arg(long, group = "source", value_name = "IP")]
    address: Option<IpAddr>,
}

pub fn run(Options { device, url, certificate, address }: Options, out: &mut Output) -> Outcome {
    let certificate = certificate.map(|path| input::bytes(&path)).transpose()?.map(|bytes| STANDARD.encode(bytes));
    managed::change(Request::Announce { device: managed::find(&device)?, url, certificate, address }, out)
}

#[derive(clap::Args)]
pub struct Hook {
    /// add, old or del, then the MAC address or DUID, the IP address, and perhaps a name
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    event: Vec<OsString>,
}

/// dnsmasq has other events, and may get more. Those are no business of Limen's, and no error.
pub fn relay(hook: &Hook) -> Outcome {
    let words: Vec<_> = hook.event.iter().map(|word| word.to_string_lossy()).collect();
    let variable = |name| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned());
    if let [action, client, address, rest @ ..] = &words[..]
        && ["add", "old", "del"].contains(&&**action)
        && let (Ok(device), Ok(address)) =
            (variable("DNSMASQ_MAC").as_deref().unwrap_or(client).parse(), address.parse())
    {
        let url = variable("DNSMASQ_MUD_URL").and_then(|url| url.split_whitespace().next().map(String::from));
        let (has_ended, name) = (action == "del", rest.first().map(ToString::to_string));
        let identity = variable("DNSMASQ_CLIENT_ID").and_then(|text| identity(&text));
        daemon::ask_network::<Vec<Summary>>(Request::Lease { device, address, has_ended, name, url, identity })?;
    }
    Ok(Answer::Done)
}

/// dnsmasq gives a client identifier as bytes in hex, with colons between them.
fn identity(text: &str) -> Option<u64> {
    let bytes: Option<Vec<_>> = text.split(':').map(|byte| u8::from_str_radix(byte, 16).ok()).collect();
    limen_network::listen::client_identity(&bytes?)
}
