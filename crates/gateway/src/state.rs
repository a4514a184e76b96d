//! What is remembered of a network: its devices, and the files that they named.

use std::collections::BTreeMap;
use std::net::IpAddr;

use limen_network::{BackendKind, Mac};
use limen_trust::{Url, Validators};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct State {
    /// The one that has the policies.
    pub backend: Option<BackendKind>,
    pub devices: BTreeMap<Mac, Device>,
    pub files: BTreeMap<Url, File>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Device {
    pub name: Option<String>,
    /// The URL that it gave last.
    pub claim: Option<Claim>,
    /// Why the last one that it gave cannot be used.
    pub fault: Option<String>,
    /// That of its first URL, or of the last that was approved.
    pub authority: Option<String>,
    /// The URL whose file it is under.
    pub url: Option<Url>,
    /// The address by which a binding first matched it. Leaving that is no way out.
    pub bound_at: Option<IpAddr>,
    /// The newest last. One goes only when another host takes it, or there are too many.
    pub addresses: Vec<IpAddr>,
    pub lease: Option<IpAddr>,
    pub is_quarantined: bool,
    pub has_left: bool,
    /// It is more than a name in a DHCP request, so it is never forgotten to make room.
    pub is_settled: bool,
    /// In seconds since 1970, as are all times here.
    pub seen: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub url: Url,
    pub via: Via,
    /// Who must have signed the file.
    pub signer: Option<String>,
}

/// The later ones outrank the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Via {
    Dhcp,
    Dhcpv6,
    Lldp,
    Dnsmasq,
    Certificate,
    Command,
    Configuration,
}

impl Via {
    pub fn name(self) -> &'static str {
        ["DHCP", "DHCPv6", "LLDP", "dnsmasq", "certificate", "command", "configuration"][self as usize]
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct File {
    pub accepted: Option<Version>,
    /// What the server has now, if that is something else.
    pub offered: Option<Version>,
    pub validators: Validators,
    pub validity_hours: u64,
    /// When it is to be fetched next.
    pub due: u64,
    /// In a row, with the last one's cause.
    pub failures: u32,
    pub fault: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    /// Of its rules, in Limen's language. The shelf has them.
    pub digest: String,
    /// Or why nobody counts as that.
    pub signer: Result<String, String>,
}
