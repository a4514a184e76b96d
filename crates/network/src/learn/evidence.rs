//! All that is remembered of a device: whom it had to do with, how that went, and how busy it was.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use ipnet::Ipv6Net;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::SECOND;
use super::load::{Amounts, Load};
use super::owners::owner;
use crate::allowance::Protocol;
use crate::{Direction, Mac};

/// Ports from here on need no privilege, so a program may pick any.
pub const FIRST_HIGH_PORT: u16 = 1024;
/// Ports below this are usually servers', even above 1023.
pub const FIRST_RANDOM_PORT: u16 = 10_000;
/// Systems hand out ports from here on.
pub const FIRST_EPHEMERAL_PORT: u16 = 32_768;
/// Connections that start closer together than this many seconds are one occasion.
const OCCASION: u64 = 60;
/// What goes on for this many seconds is no accident of one session.
const LASTING: u64 = 3_600;
/// More contacts or names than this that are alike are a series, for which a few can stand.
const SERIES: usize = 16;
/// The most that is kept of advertised ports, of routes, and of hosts that looked for the device.
const MAX_DISCOVERIES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Peer {
    Name(String),
    /// A host beyond the LAN, with no name.
    Remote(IpAddr),
    /// A host on the link.
    Host(Mac),
    /// A host on the LAN that is reached through a router, or that is a resolver.
    Local(IpAddr),
    Gateway,
    Group(IpAddr),
    /// The other end of a frame that is not IP.
    Link,
}

/// The connections that one side opens to one port of the other.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Contact {
    /// The way that the first packet goes.
    pub direction: Direction,
    pub protocol: Protocol,
    pub peer: Peer,
    /// 0 in a protocol that has none.
    pub port: u16,
}

/// How a connection went, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// By a reset or an ICMP error; or its opener broke it off as soon as it was accepted, as scanners do.
    Refused,
    Unanswered,
    Answered,
    /// It was answered, and its opener had more to say than a probe has.
    Used,
}

/// When something was seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Times {
    /// In seconds.
    pub first: u64,
    pub last: u64,
    /// The first and the last recording.
    recordings: [u32; 2],
}

impl Times {
    /// `start` and `end` are in nanoseconds.
    pub fn new(start: u64, end: u64, recording: u32) -> Self {
        Self { first: start / SECOND, last: end / SECOND, recordings: [recording; 2] }
    }

    pub fn with(self, other: Self) -> Self {
        let recordings = [self.recordings[0].min(other.recordings[0]), self.recordings[1].max(other.recordings[1])];
        Self { first: self.first.min(other.first), last: self.last.max(other.last), recordings }
    }

    /// Whether it outlasted one session.
    pub fn recurs(self) -> bool {
        self.recordings[0] != self.recordings[1] || self.last - self.first >= LASTING
    }

    pub fn is_repeated(self) -> bool {
        self.recurs() || self.last - self.first >= OCCASION
    }
}

/// What is known of one connection, or of all those of a contact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The best.
    pub outcome: Outcome,
    pub times: Times,
    /// The most packets that the opener of one connection sent.
    pub packets: u64,
    /// A connection was seen to begin, and the device was not known to have a name for the peer.
    pub is_nameless: bool,
    /// It came from the port of a discovery protocol, so it answers a question that was not recorded.
    pub is_answer: bool,
    /// The policy so far drops it.
    pub is_new: bool,
}

impl Record {
    fn add(&mut self, other: Self) {
        self.outcome = self.outcome.max(other.outcome);
        self.times = self.times.with(other.times);
        self.packets = self.packets.max(other.packets);
        self.is_nameless |= other.is_nameless;
        self.is_answer |= other.is_answer;
        self.is_new |= other.is_new;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lookup {
    /// An answer had addresses for the name.
    pub exists: bool,
    /// It is a local name that the site's resolvers may be asked anyway.
    pub is_free: bool,
    /// In seconds.
    pub last: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    Named,
    Nameless,
    Local,
    Group,
}

/// The traffic that is measured together: what could come under one open-ended rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Class {
    pub direction: Direction,
    pub reach: Reach,
    pub protocol: Protocol,
    /// `None` is all the high ports.
    pub port: Option<u16>,
}

impl Contact {
    /// What it shares with the others of a pool, a pattern or a range of ports.
    fn series(&self) -> (Class, Option<String>) {
        let class = Class { port: Some(self.port).filter(|&port| port < FIRST_RANDOM_PORT), ..self.class() };
        (class, if let Peer::Name(name) = &self.peer { Some(series_of(name)) } else { None })
    }

    pub fn class(&self) -> Class {
        let reach = match self.peer {
            Peer::Name(_) => Reach::Named,
            Peer::Remote(_) => Reach::Nameless,
            Peer::Group(_) => Reach::Group,
            Peer::Host(_) | Peer::Local(_) | Peer::Gateway | Peer::Link => Reach::Local,
        };
        Class { direction: self.direction, reach, protocol: self.protocol, port: Some(self.port) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The most contacts, and the most lookups.
    pub(super) room: usize,
    #[serde(with = "pairs")]
    pub contacts: BTreeMap<Contact, Record>,
    pub lookups: BTreeMap<String, Lookup>,
    #[serde(with = "pairs")]
    loads: BTreeMap<Class, Load>,
    /// The ports that the device announced, by mDNS or SSDP.
    pub advertised: BTreeSet<u16>,
    /// The hosts whose multicast or broadcast questions it answered.
    pub discoverers: BTreeSet<Mac>,
    /// The unique local prefixes that it offered to route, as a Thread border router does.
    pub routes: BTreeSet<Ipv6Net>,
    pub uses_dhcp: bool,
    /// The policy so far dropped a reply.
    pub lacks_replies: bool,
    /// Some of a series had to be forgotten: of rotating names, say.
    pub is_thinned: bool,
    /// So had something that was answered, and that nothing else stands for.
    pub has_overflowed: bool,
}

impl Evidence {
    pub fn new(room: usize) -> Self {
        Self {
            room,
            contacts: BTreeMap::new(),
            lookups: BTreeMap::new(),
            loads: BTreeMap::new(),
            advertised: BTreeSet::new(),
            discoverers: BTreeSet::new(),
            routes: BTreeSet::new(),
            uses_dhcp: false,
            lacks_replies: false,
            is_thinned: false,
            has_overflowed: false,
        }
    }

    pub fn add(&mut self, contact: Contact, record: Record) {
        self.contacts.entry(contact).and_modify(|known| known.add(record)).or_insert(record);
        if self.contacts.len() > self.room {
            let series = count_by(self.contacts.keys().map(Contact::series));
            // So neither a scan nor a stream on ever new ports pushes out what is done seldom.
            let worth = |contact: &Contact, record: &Record| {
                let is_rare = series[&contact.series()] <= SERIES || record.times.recurs();
                (record.outcome >= Outcome::Answered, is_rare, record.times.last)
            };
            let (is_answered, is_rare, _) = forget_some(&mut self.contacts, worth);
            self.note_loss(is_answered, is_rare);
        }
    }

    pub fn add_lookup(&mut self, name: String, lookup: Lookup) {
        let known = self.lookups.entry(name).or_insert(lookup);
        *known = Lookup { exists: known.exists || lookup.exists, is_free: known.is_free && lookup.is_free, ..lookup };
        if self.lookups.len() > self.room {
            let series = count_by(self.lookups.keys().map(|name| series_of(name)));
            let worth =
                |name: &String, lookup: &Lookup| (lookup.exists, series[&series_of(name)] <= SERIES, lookup.last);
            let (exists, is_rare, _) = forget_some(&mut self.lookups, worth);
            self.note_loss(exists, is_rare);
        }
    }

    fn note_loss(&mut self, has_worked: bool, is_rare: bool) {
        self.is_thinned |= has_worked;
        self.has_overflowed |= has_worked && is_rare;
    }

    /// Counts what the opener of a connection sent.
    pub fn add_load(&mut self, class: Class, now: u64, amounts: Amounts) {
        self.loads.entry(class).or_default().add(now, amounts);
        if class.port >= Some(FIRST_HIGH_PORT) {
            self.loads.entry(Class { port: None, ..class }).or_default().add(now, amounts);
        }
        if self.loads.len() > self.room {
            forget_some(&mut self.loads, |class, load| {
                (class.port < Some(FIRST_EPHEMERAL_PORT), load.busiest_minute())
            });
        }
    }

    pub fn load(&self, class: Class) -> Load {
        self.loads.get(&class).copied().unwrap_or_default()
    }

    pub fn add_advertised(&mut self, port: u16) {
        if self.advertised.len() < MAX_DISCOVERIES {
            self.advertised.insert(port);
        }
    }

    pub fn add_route(&mut self, prefix: Ipv6Net) {
        if self.routes.len() < MAX_DISCOVERIES {
            self.routes.insert(prefix);
        }
    }

    pub fn add_discoverer(&mut self, host: Mac) {
        if self.discoverers.len() < MAX_DISCOVERIES {
            self.discoverers.insert(host);
        }
    }
}

/// What follows a name's first label, within its owner's domain.
fn series_of(name: &str) -> String {
    name.split_once('.').filter(|_| name != owner(name)).map_or(name, |split| split.1).into()
}

fn count_by<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, usize> {
    let mut counts = BTreeMap::new();
    for key in keys {
        *counts.entry(key).or_default() += 1;
    }
    counts
}

/// Forgets the quarter that is worth least, and returns the most that any of it was worth.
pub fn forget_some<K: Ord, V, W: Ord + Copy>(map: &mut BTreeMap<K, V>, worth: impl Fn(&K, &V) -> W) -> W {
    let mut ranked: Vec<_> = map.iter().map(|(key, value)| worth(key, value)).zip(0_usize..).collect();
    let cut = *ranked.select_nth_unstable(map.len() / 4).1;
    let mut places = 0..;
    map.retain(|key, value| places.next().is_some_and(|place| (worth(key, value), place) > cut));
    cut.0
}

/// A map as a list, since JSON's keys are only text.
mod pairs {
    use super::*;

    pub fn serialize<S: Serializer>(map: &BTreeMap<impl Serialize, impl Serialize>, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(map)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, K: Ord + Deserialize<'de>, V: Deserialize<'de>>(
        from: D,
    ) -> Result<BTreeMap<K, V>, D::Error> {
        Vec::<(K, V)>::deserialize(from).map(BTreeMap::from_iter)
    }
}

impl std::fmt::Display for Peer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Remote(ip) | Self::Local(ip) | Self::Group(ip) => ip.fmt(f),
            Self::Host(mac) => mac.fmt(f),
            Self::Gateway => f.write_str("the gateway"),
            Self::Link => f.write_str("the link"),
        }
    }
}
