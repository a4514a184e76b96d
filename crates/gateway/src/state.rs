//! What is stored of a network. Times are in seconds since 1970. A new field needs a default.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;
use std::time::{SystemTime, UNIX_EPOCH};

use ipnet::IpNet;
use limen_daemon::Store;
use limen_daemon::store::{Batch, Table};
use limen_datapath::{Digest, PolicyText};
use limen_network::Mac;
use limen_network::listen::NameSource;
use limen_trust::{Url, Validators};
use serde::{Deserialize, Serialize};

use crate::applied::{Applied, AppliedDevice, AppliedInterface};
use crate::clock::Period;
use crate::course::Course;
use crate::logins::Logins;
use crate::own::{OwnPolicy, Revision, RevisionKey};

pub const HOSTS: &str = "hosts";
pub const NAMES: &str = "host-names";
pub const FILES: &str = "files";
pub const FILE_TEXTS: &str = "file-texts";
pub const APPLIED_DEVICES: &str = "boot/applied-devices";
pub const APPLIED_INTERFACES: &str = "boot/applied-interfaces";
pub const APPLIED_TEXTS: &str = "boot/applied-texts";
const LANS: &str = "boot/lans";
const ANNOUNCED_NAMES: &str = "announced-names";
const COURSES: &str = "courses";
const REVISIONS: &str = "revisions";
const OWN_TEXTS: &str = "own-texts";
const SESSIONS: &str = "page-sessions";

pub const DAY: u64 = 86_400;

pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

pub struct State {
    pub hosts: Table<Mac, Host>,
    /// What hosts call themselves. They can change that at will, so it is stored apart, and not at once.
    pub names: Table<Mac, String>,
    /// The same, by mDNS or SSDP.
    pub announced_names: Table<Mac, (NameSource, String)>,
    /// Every host that has been heard has one.
    pub courses: Table<Mac, Course>,
    pub revisions: Table<RevisionKey, Revision>,
    /// Learned policies, and the owner's rules.
    pub own_texts: TextTable,
    pub logins: Logins,
    pub files: Table<Url, File>,
    pub applied_devices: Table<Mac, AppliedDevice>,
    pub applied_interfaces: Table<String, AppliedInterface>,
    /// By the interface's name.
    pub lans: Table<String, Lan>,
    pub file_texts: TextTable,
    pub applied_texts: TextTable,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Host {
    /// The URL that it gave last.
    pub claim: Option<Claim>,
    /// Why the last URL that it gave cannot be used.
    pub fault: Option<String>,
    /// The authority of its first URL, or of the last that was approved.
    pub authority: Option<String>,
    /// The URL whose file it is under.
    pub url: Option<Url>,
    /// The address by which a binding first matched it. Leaving that is no way out.
    pub bound_at: Option<IpAddr>,
    /// The newest last. One goes only when another host takes it, or there are too many.
    pub addresses: Vec<IpAddr>,
    pub lease: Option<IpAddr>,
    /// The static address that the administrator says it has.
    pub assigned: Option<IpAddr>,
    /// Digests of its DHCP client identifiers, the newest last.
    pub identities: Vec<u64>,
    /// The device whose policies it is under, since it uses that one's identity or address.
    pub inherits: Option<Mac>,
    /// The port at which it was heard.
    pub port: Option<String>,
    pub is_quarantined: bool,
    pub has_left: bool,
    /// It is more than a name in a DHCP request.
    pub is_settled: bool,
    /// The administrator has acted on it, so it is never forgotten to make room.
    pub is_pinned: bool,
    /// It came when there were many hosts already, as made-up ones do.
    pub is_late: bool,
    /// It was first heard while the store was damaged, which may have lost its policy.
    pub is_doubtful: bool,
    pub seen: u64,
    /// 0 if an earlier release saw it first.
    pub first_seen: u64,
    /// The managed interface that it is on.
    pub interface: Option<String>,
    /// What its owner calls it.
    pub name: Option<String>,
    pub own: OwnPolicy,
    /// The digest of the text of `own.rules`.
    pub rules_text: Option<Digest>,
    /// The [`Revision`] that `own` is, or 0.
    pub version: u32,
    pub pause: Option<Period>,
    /// The suggestions that are not to be made again, the newest last.
    pub dismissed: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub url: Url,
    pub via: Via,
    /// Who must have signed the file.
    pub signer: Option<String>,
}

/// How a URL was learned. The later ones outrank the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
        match self {
            Self::Dhcp => "DHCP",
            Self::Dhcpv6 => "DHCPv6",
            Self::Lldp => "LLDP",
            Self::Dnsmasq => "dnsmasq",
            Self::Certificate => "certificate",
            Self::Command => "command",
            Self::Configuration => "configuration",
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct File {
    pub accepted: Option<Version>,
    /// What the server has now, if that is something else.
    pub offered: Option<Version>,
    pub validators: Validators,
    pub validity_hours: u64,
    /// When it is to be fetched next.
    pub due: u64,
    /// How many fetches have failed in a row.
    pub failures: u32,
    /// Why the last fetch gave nothing that can be used.
    pub fault: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    /// The digest of its rules in Limen's language, under which those are stored.
    pub digest: Digest,
    /// Who signed it, or why its signature does not count.
    pub signer: Result<String, String>,
    /// The length of those rules.
    #[serde(default)]
    pub bytes: usize,
}

/// What is known of an interface's LAN even while the interface has no address, as early in a boot.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lan {
    /// This machine's own, as they last were.
    pub addresses: Vec<IpNet>,
    /// The DNS servers that its DHCP server names, and until when clients may be using each.
    pub resolvers: BTreeMap<IpAddr, u64>,
    /// The domain that its DHCP server last named.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub domain: Option<String>,
}

/// Policies' texts by their digests. They are read from the store when they are wanted, so they take no memory.
pub struct TextTable {
    name: &'static str,
    stored: BTreeSet<Digest>,
    unsaved: HashMap<Digest, PolicyText>,
}

impl TextTable {
    fn open(store: &Store, name: &'static str) -> Self {
        Self {
            name,
            stored: store.keys(name).iter().filter_map(|key| key.parse().ok()).collect(),
            unsaved: HashMap::new(),
        }
    }

    /// It is kept only if something refers to it by the next save.
    pub fn add(&mut self, text: PolicyText) -> Digest {
        let digest = Digest::of_bytes(&*text.text);
        self.insert(digest, text);
        digest
    }

    /// The same, of a text whose digest is known.
    pub fn insert(&mut self, digest: Digest, text: PolicyText) {
        self.unsaved.insert(digest, text);
    }

    pub fn contains(&self, digest: Digest) -> bool {
        self.stored.contains(&digest) || self.unsaved.contains_key(&digest)
    }

    pub fn get(&self, store: &Store, digest: Digest) -> Option<PolicyText> {
        let stored = || store.get::<String>(self.name, self.stored.get(&digest)?).map(PolicyText::from);
        self.unsaved.get(&digest).cloned().or_else(stored)
    }

    fn save(&mut self, batch: &mut Batch, wanted: BTreeSet<Digest>) {
        for (digest, text) in std::mem::take(&mut self.unsaved) {
            if wanted.contains(&digest) && self.stored.insert(digest) {
                batch.put(self.name, digest, &text.text);
            }
        }
        for digest in self.stored.difference(&wanted) {
            batch.delete(self.name, digest);
        }
        self.stored.retain(|digest| wanted.contains(digest));
    }
}

impl State {
    pub fn load(store: &Store) -> Self {
        Self {
            hosts: store.table(HOSTS),
            names: store.table(NAMES),
            announced_names: store.table(ANNOUNCED_NAMES),
            courses: store.table(COURSES),
            revisions: store.table(REVISIONS),
            own_texts: TextTable::open(store, OWN_TEXTS),
            logins: Logins::new(store.table(SESSIONS)),
            files: store.table(FILES),
            applied_devices: store.table(APPLIED_DEVICES),
            applied_interfaces: store.table(APPLIED_INTERFACES),
            lans: store.table(LANS),
            file_texts: TextTable::open(store, FILE_TEXTS),
            applied_texts: TextTable::open(store, APPLIED_TEXTS),
        }
    }

    pub fn applied(&self) -> Applied {
        Applied { devices: self.applied_devices.clone(), interfaces: self.applied_interfaces.clone() }
    }

    pub fn set_applied(&mut self, applied: Applied) {
        self.applied_devices.replace_all(applied.devices);
        self.applied_interfaces.replace_all(applied.interfaces);
    }

    pub fn has_applied(&self) -> bool {
        !self.applied_interfaces.is_empty() || !self.applied_devices.is_empty()
    }

    /// All that has changed but the names. A host that is only a name in a DHCP request, and has no policy of its own,
    /// is not worth a write to a router's flash.
    pub fn changes(&mut self, is_bound: impl Fn(Mac, &Host) -> bool) -> Batch {
        let mut batch = Batch::default();
        if self.revisions.has_changes() || !self.own_texts.unsaved.is_empty() {
            let learned = self.revisions.values().filter_map(|revision| revision.policy.learned);
            let rules = self.hosts.values().filter_map(|host| host.rules_text);
            self.own_texts.save(&mut batch, learned.flat_map(|own| [own.text, own.lesson]).chain(rules).collect());
        }
        self.revisions.save(&mut batch);
        self.courses.save(&mut batch);
        self.logins.sessions.save(&mut batch);
        self.hosts.save_if(&mut batch, |&mac, host| {
            let has_policy = host.claim.is_some() || host.fault.is_some() || host.inherits.is_some();
            host.is_settled || host.is_doubtful || has_policy || is_bound(mac, host)
        });
        if self.files.has_changes() {
            let versions = self.files.values().flat_map(|file| file.accepted.iter().chain(&file.offered));
            self.file_texts.save(&mut batch, versions.map(|version| version.digest).collect());
        }
        if self.applied_devices.has_changes() {
            let layers = self.applied_devices.values().flat_map(|device| &device.layers);
            self.applied_texts.save(&mut batch, layers.map(|layer| layer.text).collect());
        }
        self.files.save(&mut batch);
        self.applied_devices.save(&mut batch);
        self.applied_interfaces.save(&mut batch);
        self.lans.save(&mut batch);
        batch
    }

    pub fn changed_names(&mut self) -> Batch {
        let mut batch = Batch::default();
        let hosts = &self.hosts;
        let is_stored = |mac: &Mac| hosts.get(mac).is_some_and(|host| host.is_settled || host.claim.is_some());
        self.names.save_if(&mut batch, |mac, _| is_stored(mac));
        self.announced_names.save_if(&mut batch, |mac, _| is_stored(mac));
        batch
    }

    /// The oldest first.
    pub fn revisions_of(&self, mac: Mac) -> impl DoubleEndedIterator<Item = (&RevisionKey, &Revision)> {
        self.revisions.range(RevisionKey(mac, 0)..=RevisionKey(mac, u32::MAX))
    }

    /// Leaves nothing of a host but what `hosts` has.
    pub fn clear_records(&mut self, mac: Mac) {
        self.names.remove(&mac);
        self.announced_names.remove(&mac);
        self.courses.remove(&mac);
        for key in Vec::from_iter(self.revisions_of(mac).map(|(key, _)| *key)) {
            self.revisions.remove(&key);
        }
    }
}
