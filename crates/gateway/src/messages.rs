//! What can be asked about a network, and the answers.

use std::collections::BTreeMap;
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
    /// Gives the MAC address of each device that is named by that, by an IP address or by a name.
    Find(Vec<String>),
    /// Gives the device's [`Summary`], once the change is stored and in force.
    Act {
        device: Mac,
        action: Action,
    },
    /// Gives an [`Invitation`] to the page.
    Invite,
    /// Ends every session on the page.
    LogOutAll,
}

/// What the owner can do to one device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Enforces what was learned. Without `force`, learning must be ready.
    Confine {
        force: bool,
    },
    /// Lifts the learned policy, and learns afresh.
    Release,
    /// `peer` is `PEER[:PORT]` as a user types it. The rule lasts for `seconds`, or for good.
    Allow {
        peer: String,
        seconds: Option<u64>,
    },
    Block {
        peer: String,
        seconds: Option<u64>,
    },
    /// Takes back the rule with this [`OwnRule::peer`].
    Lift {
        peer: String,
    },
    Pause {
        seconds: u64,
    },
    Resume,
    /// By its [`Suggestion::id`].
    Accept(String),
    Dismiss(String),
    /// Goes back to a [`PolicyVersion::number`], or else undoes the last change that has not been undone.
    Undo(Option<u32>),
    /// `None` goes back to what the device calls itself.
    Rename(Option<String>),
    Quarantine {
        lift: bool,
    },
}

/// What changes nothing.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Query {
    /// Gives the [`Overview`].
    Overview,
    /// Gives a [`Detail`] for each that is known.
    Details(Vec<Mac>),
    /// Gives the device's [`Life`].
    Life(Mac),
    /// Gives the [`Suggestion`]s of this device or of all, the best first.
    Suggestions(Option<Mac>),
    /// Gives the [`PolicyChange`] that made a version.
    Change { device: Mac, version: u32 },
    /// Gives [`Event`](limen_daemon::Event)s of this device or of all, the oldest first, and at most the last `limit`.
    History { device: Option<Mac>, limit: usize },
}

/// The first message that the page's worker gets.
#[derive(Serialize, Deserialize)]
pub struct PageSettings {
    /// The certificates and the key, in PEM. Without them the socket is on loopback.
    pub tls: Option<(String, String)>,
}

/// What the page's worker may ask. Each gets a `Result` of what it gives.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PageRequest {
    /// Gives the [`Overview`], without anything that tells where a device went.
    Counts,
    /// Gives a [`Detail`] for each, likewise.
    CountsOf(Vec<Mac>),
    /// Spends an [`Invitation::code`]. Gives the secret of a new session, or `None` if the code is wrong or old.
    LogIn(String),
    /// Gives `None` if there is no such session, and else what `errand` gives.
    AsUser { session: String, errand: Errand },
}

impl PageRequest {
    /// The manager hangs up on a worker that sends a longer line.
    pub const MAX_BYTES: usize = 1 << 16;
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Errand {
    /// As [`Request::Query`], and so on.
    Query(Query),
    Act {
        device: Mac,
        action: Action,
    },
    Proposals,
    Approve(Vec<Approval>),
    Invite,
    /// Gives `true`.
    LogOut,
}

/// A way to log in once.
#[derive(Serialize, Deserialize)]
pub struct Invitation {
    pub code: String,
    /// The page's address, with `/login?code=…`.
    pub url: String,
    pub seconds: u64,
}

/// How far learning has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    #[default]
    Learning,
    /// A policy is being tried on its traffic, and nothing is dropped.
    Trial,
    Ready,
    /// It is under the learned policy.
    Confined,
    /// It never settles, so it is no longer watched.
    LeftAlone,
}

impl Stage {
    pub const ALL: [Self; 5] = [Self::Learning, Self::Trial, Self::Ready, Self::Confined, Self::LeftAlone];

    pub fn name(self) -> &'static str {
        match self {
            Self::Learning => "learning",
            Self::Trial => "trial",
            Self::Ready => "ready",
            Self::Confined => "confined",
            Self::LeftAlone => "left-alone",
        }
    }
}

/// What a device is and does, besides its [`Detail`]. All text may come from the device.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Life {
    /// The learned policy in Limen's language, with its comments: the one in force, or else what `confine` would enforce.
    pub learned: Option<String>,
    /// The same in plain words, a sentence for each rule.
    pub habits: Vec<String>,
    /// What the learner left out, and why the device is left alone.
    pub notes: Vec<String>,
    pub rules: Vec<OwnRule>,
    pub suggestions: Vec<Suggestion>,
    /// The oldest first. The last is in force.
    pub versions: Vec<PolicyVersion>,
    /// The last two hours by the minute, and the last week by the hour, the oldest first. Idle ones are left out.
    pub minutes: Vec<Traffic>,
    pub hours: Vec<Traffic>,
}

/// A rule from `allow`, `block` or a suggestion.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OwnRule {
    pub allows: bool,
    /// As `PEER[:PORT]`.
    pub peer: String,
    /// In plain words.
    pub text: String,
    pub seconds_left: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Suggestion {
    pub id: String,
    pub device: Mac,
    /// What accepting it allows, in plain words.
    pub text: String,
    /// What speaks for it or against it.
    pub why: String,
    pub packets: u64,
    /// In seconds since 1970.
    pub first: u64,
    pub last: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PolicyVersion {
    pub number: u32,
    pub time: u64,
    /// What was done, in plain words.
    pub what: String,
}

/// A device's own policy before and after a change, in Limen's language.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PolicyChange {
    pub old: String,
    pub new: String,
}

/// Bytes, and dropped packets, in the period that starts at `time`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Traffic {
    pub time: u64,
    pub sent: u64,
    pub received: u64,
    pub drops: u64,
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
    /// How many alerts of each kind there have been since the daemon started.
    #[serde(default)]
    pub alerts: BTreeMap<String, u64>,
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
    #[serde(flatten)]
    pub progress: Progress,
}

/// What the daemon has found out about a host, and how far it is with it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By the system's table of MAC prefixes.
    pub maker: Option<String>,
    /// Its MAC address is one that it made up, as phones do.
    pub has_random_address: bool,
    pub first_seen: u64,
    /// `None` if it has a policy from elsewhere, or nothing is learned on this network.
    pub stage: Option<Stage>,
    /// The least time until it is ready.
    pub seconds_to_ready: Option<u64>,
    pub seconds_paused: Option<u64>,
    pub suggestions: usize,
    /// It has lately been stopped in a scan, or at a limit.
    pub alarm: Option<String>,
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
