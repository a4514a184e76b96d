//! What can be asked about a network, and the answers.

use std::net::IpAddr;

use limen_datapath::{BackendKind, Bypass, DeviceStatus, Digest, InterfaceStatus, KernelStatus, NetfilterStatus};
use limen_network::{Mac, Site};
use serde::{Deserialize, Serialize};

use crate::applied::{Application, Removal};
use crate::standing::Standing;
use crate::state::Via;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    /// Gives a [`Status`](limen_daemon::Status) with a [`NetworkStatus`], of these devices or else of all.
    Status {
        devices: Vec<Mac>,
        with_texts: bool,
    },
    Query(Query),
    /// Gives an [`ApplyOutcome`].
    Apply(Application),
    /// Gives a [`RemoveOutcome`].
    Remove(Removal),
    /// Puts back what the kernel lacks, and gives the interfaces that lacked anything.
    Restore,
    /// Gives a [`Proposal`] for each change that waits.
    Proposals,
    /// Each must still be what waits for its device. Gives a [`Summary`] for each device, as all that follow do.
    Approve(Vec<Approval>),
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
        address: Option<IpAddr>,
    },
    Lease {
        device: Mac,
        address: IpAddr,
        has_ended: bool,
        name: Option<String>,
        url: Option<String>,
        identity: Option<u64>,
    },
    /// Lifts the device's policy too, unless the settings give it that.
    Forget(Mac),
}

/// All that the page may ask.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Query {
    /// Gives the [`Overview`].
    Overview,
    /// Gives a [`Detail`] for each that is known.
    Details(Vec<Mac>),
}

#[derive(Default, Serialize, Deserialize)]
pub struct NetworkStatus {
    #[serde(flatten)]
    pub kernel: KernelStatus,
    /// The interfaces whose applied policies are stored, and not in force.
    pub awaited: Vec<String>,
    /// `None` unless a daemon is managing a network.
    pub manager: Option<Overview>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Overview {
    pub backend: BackendKind,
    /// Those that are managed.
    pub interfaces: Vec<String>,
    /// What keeps policies from being enforced as written.
    pub problems: Vec<String>,
    pub bypasses: Vec<Bypass>,
    pub devices: Vec<Summary>,
    #[serde(flatten)]
    pub counts: Counts,
}

/// Counted since the daemon started.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Counts {
    pub fetches: u64,
    pub failed_fetches: u64,
    /// Hosts that were forgotten, or turned away, for want of room.
    pub crowded_out: u64,
    /// Policies that were handed to a compiler.
    pub compilations: u64,
}

#[derive(Serialize, Deserialize)]
pub struct ApplyOutcome {
    pub interfaces: Vec<InterfaceStatus>,
    pub netfilter: Vec<NetfilterStatus>,
    pub site: Site,
    /// The devices that had a policy of this name already.
    pub replaced: Vec<Mac>,
    /// Some device now has names that it did not have before, and nothing has looked them up.
    pub has_unbound_names: bool,
    /// It outlasts a restart, if the daemon runs at boot.
    pub is_lasting: bool,
    /// A daemon is running, which follows the site and binds names for netfilter.
    pub has_daemon: bool,
    /// Why a better back end is not used, if one was tried.
    pub fallback: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct RemoveOutcome {
    /// Those that lost a policy.
    pub devices: Vec<Mac>,
    pub still_closed: Vec<String>,
    /// The daemon's own policies stay in force.
    pub is_managed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub device: Mac,
    pub name: Option<String>,
    pub addresses: Vec<IpAddr>,
    pub state: Standing,
    /// Where its policy is from.
    pub policy: Option<String>,
    /// The last URL that it gave.
    pub url: Option<String>,
    pub via: Option<Via>,
    pub signer: Option<String>,
    /// Why a change waits for approval.
    pub awaits: Option<String>,
    pub problem: Option<String>,
    /// The device whose policies it is under, since it uses that one's DHCP identity or address.
    pub inherits: Option<Mac>,
    /// Whether the kernel was seen to hold just what `state` and `policy` say.
    pub in_force: bool,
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
    /// The name in a refused lookup, or else the one by which the device knows the peer.
    pub name: Option<String>,
    pub reason: String,
    /// Those that were reported: a flood has more.
    pub packets: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Approval {
    pub device: Mac,
    pub url: String,
    pub digest: Digest,
}

/// One change, for all the devices that it is the same for.
#[derive(Debug, Serialize, Deserialize)]
pub struct Proposal {
    pub devices: Vec<Mac>,
    pub url: String,
    pub digest: Digest,
    pub reason: String,
    /// The policy in force, in Limen's language.
    pub old: String,
    /// The one that waits, in the same.
    pub new: String,
}
