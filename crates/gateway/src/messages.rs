//! What can be asked about a network, and the answers.

use std::net::IpAddr;

use limen_network::kernel::{Bypass, DeviceStatus};
use limen_network::{BackendKind, Mac};
use serde::{Deserialize, Serialize};

use super::state::Via;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Request {
    Query(Query),
    /// Gives a [`Proposal`] for each change that waits.
    Proposals,
    /// Each must still be what waits for its device. Gives a [`Summary`] for each, as the next four do.
    Approve(Vec<Change>),
    Quarantine {
        devices: Vec<Mac>,
        lift: bool,
    },
    /// Fetches these devices' files now, or all.
    Refresh(Vec<Mac>),
    /// A certificate is in base 64.
    Announce {
        device: Mac,
        url: Option<String>,
        certificate: Option<String>,
    },
    Lease {
        device: Mac,
        address: IpAddr,
        has_ended: bool,
        name: Option<String>,
        url: Option<String>,
    },
    /// Lifts the device's policy too.
    Forget(Mac),
}

/// All that the page may ask.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Query {
    /// Gives the [`Status`].
    Status,
    /// Gives a [`Detail`] for each that is known.
    Details(Vec<Mac>),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Status {
    pub backend: BackendKind,
    pub interfaces: Vec<String>,
    /// What keeps policies from being enforced as written.
    pub problems: Vec<String>,
    pub bypasses: Vec<Bypass>,
    pub devices: Vec<Summary>,
    #[serde(flatten)]
    pub counts: Counts,
}

/// Since the daemon started.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Counts {
    pub fetches: u64,
    pub failed_fetches: u64,
    /// Hosts that were forgotten, or turned away, for want of room.
    pub crowded_out: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Standing {
    /// Under its MUD file, or a policy of the administrator's.
    Confined,
    /// It has named a file that is not in force yet.
    Waiting,
    Quarantined,
    /// It has named none, and is under the policy for such hosts.
    Unknown,
    /// It has named none, and is left alone.
    Free,
}

impl Standing {
    pub const ALL: [Self; 5] = [Self::Confined, Self::Waiting, Self::Quarantined, Self::Unknown, Self::Free];

    pub fn name(self) -> &'static str {
        ["confined", "waiting", "quarantined", "unknown", "free"][self as usize]
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub device: Mac,
    pub name: Option<String>,
    pub addresses: Vec<IpAddr>,
    pub state: Standing,
    /// Where its policy is from.
    pub policy: Option<String>,
    /// The last that it gave, and how.
    pub url: Option<String>,
    pub via: Option<Via>,
    pub signer: Option<String>,
    /// Why a change waits for approval.
    pub awaits: Option<String>,
    pub problem: Option<String>,
    pub has_left: bool,
    /// In seconds since 1970.
    pub seen: u64,
    pub next_fetch: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct Detail {
    pub summary: Summary,
    pub enforced: Option<DeviceStatus>,
    /// The newest first.
    pub drops: Vec<RecentDrop>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RecentDrop {
    pub time: u64,
    pub flow: String,
    pub reason: String,
    /// Those that were reported: a flood has more.
    pub packets: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub device: Mac,
    pub url: String,
    pub digest: String,
}

/// One change, for all the devices that it is the same for.
#[derive(Debug, Serialize, Deserialize)]
pub struct Proposal {
    pub devices: Vec<Mac>,
    pub url: String,
    pub digest: String,
    pub reason: String,
    /// Both in Limen's language.
    pub old: String,
    pub new: String,
}
