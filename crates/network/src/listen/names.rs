//! What a host calls itself in mDNS and SSDP.

use serde::{Deserialize, Serialize};

use crate::model::dns::{self, multicast_records};
use crate::packet::{Packet, UDP};

const MAX_NAME_CHARS: usize = 64;

/// The later ones say more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NameSource {
    /// The product in a `SERVER` header.
    Ssdp,
    /// The host's name in `.local`.
    Mdns,
    /// The name that its owner gave it in its maker's app, as cast receivers announce.
    MdnsText,
}

/// `length` is the whole frame's.
pub fn announced_name(frame: &[u8], length: usize) -> Option<(NameSource, String)> {
    let packet = Packet::parse(frame, length)?;
    let (source, name) = match packet.ports(UDP)? {
        (5353, _) => from_mdns(&packet)?,
        (1900, _) | (_, 1900) => (NameSource::Ssdp, from_ssdp(&String::from_utf8_lossy(packet.datagram()))?),
        _ => return None,
    };
    Some((source, name.trim().chars().take(MAX_NAME_CHARS).collect())).filter(|found: &(_, String)| !found.1.is_empty())
}

fn from_mdns(packet: &Packet<'_>) -> Option<(NameSource, String)> {
    let own = packet.source().to_be_bytes();
    let name = |record: dns::Record<'_>| match record.kind {
        // A proxy announces other hosts' addresses too.
        dns::A | dns::AAAA if record.data.len() >= 4 && own.ends_with(record.data) => {
            Some((NameSource::Mdns, strings(&record.owner).next()?.to_vec()))
        }
        dns::TXT => {
            Some((NameSource::MdnsText, strings(record.data).find_map(|text| text.strip_prefix(b"fn="))?.to_vec()))
        }
        _ => None,
    };
    let (source, name) =
        multicast_records(packet.datagram()).into_iter().filter_map(name).max_by_key(|found| found.0)?;
    Some((source, String::from_utf8_lossy(&name).into()))
}

/// The labels of a name, or the strings of a TXT record.
fn strings(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (&length, rest) = bytes.split_first()?;
        let string;
        (string, bytes) = rest.split_at_checked(length.into())?;
        Some(string)
    })
}

/// `SERVER` is the system, the version of UPnP, and then the product.
fn from_ssdp(message: &str) -> Option<String> {
    let mut headers = message.lines().filter_map(|line| line.split_once(':'));
    let (_, server) = headers.find(|(name, _)| name.eq_ignore_ascii_case("server"))?;
    let product = server.split_once("UPnP/")?.1.split_once([' ', ','])?.1;
    Some(product.trim_start_matches([' ', ',']).split('/').next()?.into())
}
