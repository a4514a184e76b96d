//! Reads devices' counters from what nftables or iptables lists.

use std::collections::HashMap;

use limen_network::Mac;
use limen_network::netfilter::prefix;

use crate::status::{DeviceStatus, PolicyStatus};

/// The counters of each policy's chains, by the prefix of their names.
pub struct Counters<'a>(HashMap<&'a str, Vec<Counter<'a>>>);

impl<'a> Counters<'a> {
    pub fn read(listings: &'a [String]) -> Self {
        let mut all: HashMap<&str, Vec<Counter<'_>>> = HashMap::new();
        for (chain, counter) in listings.iter().flat_map(|listing| counters(listing)) {
            all.entry(chain.rsplit_once('-').unwrap_or_default().0).or_default().push(counter);
        }
        Self(all)
    }

    /// `policies` have nothing counted yet.
    pub fn of(&self, mac: Mac, mut policies: Vec<PolicyStatus>) -> DeviceStatus {
        let mut status = DeviceStatus { device: mac, ..DeviceStatus::default() };
        for (layer, policy) in policies.iter_mut().enumerate() {
            for &Counter { kind, subject, packets, bytes } in
                self.0.get(&*prefix(Some(mac), layer)).into_iter().flatten()
            {
                match (kind, subject.parse().ok().and_then(|number: usize| policy.rules.get_mut(number))) {
                    ("guard", _) => *status.guards.entry(subject.into()).or_default() += packets,
                    ("over", Some(rule)) => rule.dropped += packets,
                    ("rule", Some(rule)) => {
                        rule.packets += packets;
                        rule.bytes += bytes;
                        if rule.action == "drop" {
                            rule.dropped += packets;
                        }
                    }
                    _ => {}
                }
            }
        }
        DeviceStatus { policies, ..status }
    }
}

struct Counter<'a> {
    kind: &'a str,
    subject: &'a str,
    packets: u64,
    bytes: u64,
}

/// With its chain, each rule that has a comment, from either tool's listing.
fn counters(listing: &str) -> impl Iterator<Item = (&str, Counter<'_>)> {
    let mut chain = "";
    listing.lines().filter_map(move |line| {
        let (rule, comment) = line.split_once("comment \"").unwrap_or((line, ""));
        let words: Vec<_> = rule.split([' ', '\t', '[', ':', ']']).filter(|word| !word.is_empty()).collect();
        let after = |word| words.iter().position(|found| *found == word).and_then(|at| words.get(at + 1..));
        chain = after("chain").or(after("-A")).and_then(<[_]>::first).copied().unwrap_or(chain);
        let (packets, bytes) = match after("counter") {
            Some([_, packets, _, bytes, ..]) => (packets, bytes),
            _ => (words.first()?, words.get(1)?),
        };
        let mut comment = comment.split([' ', '"']);
        Some((
            chain,
            Counter {
                kind: comment.next()?,
                subject: comment.next()?,
                packets: packets.parse().ok()?,
                bytes: bytes.parse().ok()?,
            },
        ))
    })
}
