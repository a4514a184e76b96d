//! What the kernel should hold, as plain data. A policy's text is named by its digest.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::net::IpAddr;
use std::sync::{Arc, LazyLock};

use limen_network::fields::{ANY_QUERIES, EXEMPT, QUERIES, ROUTES};
use limen_network::layout::MAX_SERVERS;
use limen_network::{Mac, Site};
use serde::{Deserialize, Serialize};

use crate::backend::BackendKind;
use crate::bpf::Hook;
use crate::digest::Digest;

/// The policy that leaves a device only the link rules. It stands in for one that cannot be installed yet.
pub const NOTHING: &str = "policy network\ndefault drop\n\nnothing: drop\n";
static NOTHING_DIGEST: LazyLock<Digest> = LazyLock::new(|| Digest::of_bytes(NOTHING));

#[derive(Default)]
pub struct Desired {
    /// A back end that has no target is to hold nothing.
    pub targets: BTreeMap<BackendKind, Target>,
    /// The state that this comes from is damaged, so whatever else the kernel holds is to stay.
    pub is_partial: bool,
}

/// What one back end should hold.
#[derive(Default)]
pub struct Target {
    /// Where frames are judged, by the interface's index. A bridge stands for its ports.
    pub ports: BTreeMap<u32, Port>,
    /// Where the IP layer, and so iptables, sees those frames: each interface's name, and whether it is closed.
    pub routed: BTreeMap<String, bool>,
    pub devices: BTreeMap<Mac, Device>,
    /// Who is known to have which address, with a policy or without.
    pub owners: BTreeMap<IpAddr, Owner>,
    /// Policies to keep compiled, because a host that joins needs one of them at once.
    pub spares: Vec<Arc<Stack>>,
    /// The size of netfilter's token buckets, in packets. By default it is a limit's whole amount.
    pub burst: Option<u32>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Port {
    pub name: String,
    /// By default, the one that is there already, or else the fastest.
    pub hook: Option<Hook>,
    /// Hosts without a policy get nothing through.
    pub is_closed: bool,
    pub dhcp_servers: [u32; MAX_SERVERS],
    /// All those servers are this machine.
    pub has_local_servers: bool,
}

pub struct Device {
    pub stack: Arc<Stack>,
    /// Those that it is known to use, by which iptables tells the packets to it.
    pub addresses: Vec<IpAddr>,
    /// The port at which it was heard, among which the compilers' time is shared. `None` for the administrator's.
    pub origin: Option<String>,
    /// It is only for want of better: policies that the kernel has for this device are to stay.
    pub is_provisional: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Owner {
    pub mac: Mac,
    /// The address was given to this host, so it is taken from any other. Otherwise the first to use it keeps it.
    pub is_assigned: bool,
}

/// A site that many policies share, and that is hashed once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SharedSite {
    pub site: Arc<Site>,
    digest: Digest,
}

impl SharedSite {
    pub fn new(site: Site) -> Self {
        Self { digest: Digest::of_value(&site), site: Arc::new(site) }
    }
}

impl Hash for SharedSite {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

/// One policy of a device, before it is read.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct LayerSpec {
    pub name: String,
    /// Where the policy is from, for reports.
    pub file: String,
    /// The policy as Limen prints it, with every rule named.
    pub text: Digest,
    /// The MUD URL that the device goes by.
    pub url: Option<String>,
    /// Policies of the same form whose rules come first. Their defaults and URLs play no part.
    pub above: Vec<Digest>,
    pub site: SharedSite,
    pub addresses: Vec<IpAddr>,
    pub monitor: bool,
    pub listed_queries: bool,
    /// As if the policy had the statement `any-queries`.
    pub any_queries: bool,
}

impl LayerSpec {
    pub fn new(name: &str, file: &str, text: Digest, site: SharedSite) -> Self {
        Self {
            name: name.into(),
            file: file.into(),
            text,
            url: None,
            above: Vec::new(),
            site,
            addresses: Vec::new(),
            monitor: false,
            listed_queries: false,
            any_queries: false,
        }
    }

    pub fn nothing(name: &str, site: SharedSite) -> Self {
        Self::new(name, "the profile `nothing`", *NOTHING_DIGEST, site)
    }

    /// The digests of all the texts that it is made of.
    pub fn texts(&self) -> impl Iterator<Item = Digest> {
        self.above.iter().copied().chain([self.text])
    }

    /// The whole policy in Limen's language, given a way to find each text.
    pub fn join<T: AsRef<str>, E>(&self, mut find: impl FnMut(Digest) -> Result<T, E>) -> Result<String, E> {
        // A printed policy has an empty line between its heading and its rules.
        fn split(text: &str) -> (&str, &str) {
            text.split_once("\n\n").unwrap_or((text.trim_end(), ""))
        }
        let own = find(self.text)?;
        let (heading, own_rules) = split(own.as_ref());
        let mut text = format!("{heading}\n");
        if let Some(url) = self.url.as_ref().filter(|_| !heading.contains("\nurl ")) {
            text = text.replacen('\n', &format!("\nurl {}\n", limen_policy::quote(url.as_bytes())), 1);
        }
        let mut rules = String::new();
        let mut statements = Vec::from_iter(self.any_queries.then(|| ANY_QUERIES.to_owned()));
        for &digest in &self.above {
            let above = find(digest)?;
            let (heading, above_rules) = split(above.as_ref());
            let grants = |line: &&str| {
                line.split(' ').next().is_some_and(|word| [ANY_QUERIES, QUERIES, EXEMPT, ROUTES].contains(&word))
            };
            statements.extend(heading.lines().filter(grants).map(String::from));
            rules += above_rules;
        }
        for statement in statements {
            if !text.lines().any(|line| line == statement) {
                text = format!("{text}{statement}\n");
            }
        }
        rules += own_rules;
        Ok(if rules.is_empty() { text } else { format!("{text}\n{rules}") })
    }
}

/// All the policies of a device, in the order in which they are consulted. Any drop wins.
#[derive(Debug, Serialize, Deserialize)]
pub struct Stack {
    pub layers: Vec<LayerSpec>,
    pub digest: Digest,
}

impl Stack {
    pub fn new(layers: Vec<LayerSpec>) -> Arc<Self> {
        // Another release may compile the same text to other tables.
        let digest = Digest::of_value(&(env!("CARGO_PKG_VERSION"), &layers));
        Arc::new(Self { layers, digest })
    }

    pub(crate) fn is_nothing(&self) -> bool {
        self.layers.iter().flat_map(LayerSpec::texts).all(|text| text == *NOTHING_DIGEST)
    }

    pub(crate) fn only_monitors(&self) -> bool {
        self.layers.iter().all(|layer| layer.monitor)
    }

    /// What a device is under while this cannot be installed.
    pub(crate) fn stand_in(&self) -> Arc<Self> {
        Self::new(self.layers.iter().take(1).map(|first| LayerSpec::nothing(&first.name, first.site.clone())).collect())
    }

    /// Stacks from the same files are versions of each other.
    pub(crate) fn files(&self) -> Digest {
        digest_of_files(self.layers.iter().map(|layer| &*layer.file))
    }
}

/// The order does not count, since the first release kept a device's policies in another.
pub(crate) fn digest_of_files<'a>(files: impl Iterator<Item = &'a str>) -> Digest {
    let mut files: Vec<_> = files.collect();
    files.sort_unstable();
    Digest::of_value(&files)
}
