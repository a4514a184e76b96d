//! Sealed DNS: which names a device may look up.

use std::collections::BTreeSet;

use limen_policy::{Event, Expr, FieldId, Policy, Ranges, Rule, Set, Truth, Unit, Value};

use crate::builtin::{allows_by_default, is_exempt};
use crate::fields::{ANY_QUERIES, Class, Place, QUERIES, place, schema};
use crate::layout::{WORD_DESTINATION, WORD_SOURCE};
use crate::model::dns::PORT;
use crate::model::event::PacketEvent;
use crate::names::{NameSet, closest, is_pattern, names_that};
use crate::packet::{ICMP, ICMPV6, Packet, TCP, UDP};
use crate::{Direction, Layer, Site};

/// Public addresses that are far apart, and no well-known host's. Reaching most of one family stands for reaching any.
const PROBES: [[u128; 3]; 2] = [
    [0xffff_1f9d_6b53, 0xffff_8b47_c29e, 0xffff_c9e5_3a71],
    [0x2405_7b1c << 96 | 0x53, 0x2803_e94d << 96 | 0x9e, 0x2c0f_1a76 << 96 | 0x71],
];
/// How many connections are tried on a probe before the policy counts as not reaching it.
const MAX_TRIALS: usize = 128;
const EPHEMERAL_PORT: u16 = 49_152;

/// What a device whose DNS is sealed may look up, besides the aliases that it was told for `names`.
#[derive(Debug)]
pub struct AllowedLookups {
    /// At any server that its rules let it ask.
    pub names: NameSet,
    /// The site's own names and reverse zones. These and names of one label may be asked of `resolvers` only.
    pub local: NameSet,
    pub resolvers: Ranges,
}

impl AllowedLookups {
    /// What all of these layers, each with its effective policy, allow. `None` if none of them is sealed.
    pub(crate) fn new(layers: &[(&Layer, &Policy)]) -> Option<Self> {
        let sealed: Vec<_> = layers.iter().filter(|(layer, policy)| is_sealed(layer, policy)).collect();
        let site = &sealed.first()?.0.site;
        let each: Vec<_> = sealed.iter().map(|(layer, _)| names_to_look_up(&layer.policy)).collect();
        let is_in_all = |name: &&Vec<u8>| each.iter().all(|names| closest(names, name).is_some());
        Some(Self {
            names: each.iter().flatten().filter(is_in_all).cloned().collect(),
            local: site.local_names(),
            resolvers: site.class(Class::Dns),
        })
    }
}

/// The names and patterns of a policy's `queries`.
pub(crate) fn only_looked_up(policy: &Policy) -> impl Iterator<Item = Vec<u8>> {
    policy.settings.get(QUERIES).into_iter().flat_map(|list| list.split(", ")).map(Vec::from)
}

/// A pattern that only drops would be a tunnel to the very domain that the policy shuns.
pub(crate) fn names_to_look_up(policy: &Policy) -> NameSet {
    let mut names = names_that(policy, true);
    names.extend(only_looked_up(policy));
    names.extend(names_that(policy, false).into_iter().filter(|name| !is_pattern(name)));
    names
}

/// Whether a layer, with its effective policy, holds its device to its names.
fn is_sealed(layer: &Layer, effective: &Policy) -> bool {
    let reaches_most =
        |probes: &[u128; 3]| probes.iter().filter(|&&probe| reaches(effective, &layer.site, probe)).count() >= 2;
    layer.listed_queries
        || !(effective.settings.contains_key(ANY_QUERIES) || is_exempt(effective) || PROBES.iter().any(reaches_most))
}

/// Whether the device may open some connection to an address that has no name, with no limit on peers. Port 53 does not
/// count, since the seal is what keeps that from being a way out.
fn reaches(policy: &Policy, site: &Site, address: u128) -> bool {
    let is_unbounded =
        |rule: &Rule| rule.outcome.action.permits && rule.outcome.limits.iter().all(|limit| limit.unit != Unit::Peers);
    let any_packet = Packet::opening(address, TCP, (0, 0));
    let event = ToAddress(PacketEvent::new(&any_packet, Direction::FromDevice, site, Some(Vec::new()), None));
    let is_possible = |rule: &&Rule| rule.span.is_some() && rule.condition.evaluate(schema(), &event) != Truth::False;
    let possible: Vec<_> = policy.rules.iter().filter(is_possible).collect();
    if !allows_by_default(policy) && !possible.iter().any(|rule| is_unbounded(rule)) {
        return false;
    }
    let echo = if crate::address::is_ipv4(address) { (ICMP, (8 << 8, 0)) } else { (ICMPV6, (128 << 8, 0)) };
    let ports = possible.iter().filter(|rule| is_unbounded(rule)).flat_map(|rule| port_pairs(&rule.condition));
    let ports = [(EPHEMERAL_PORT, 443), (EPHEMERAL_PORT, EPHEMERAL_PORT)].into_iter().chain(ports);
    let trials =
        ports.filter(|ports| ports.0 != PORT && ports.1 != PORT).flat_map(|ports| [(TCP, ports), (UDP, ports)]);
    [echo].into_iter().chain(trials).take(MAX_TRIALS).any(|(protocol, ports)| {
        let packet = Packet::opening(address, protocol, ports);
        let event = PacketEvent::new(&packet, Direction::FromDevice, site, Some(Vec::new()), None);
        let first = possible.iter().find(|rule| rule.condition.evaluate(schema(), &event) == Truth::True);
        first.map_or(allows_by_default(policy), |rule| is_unbounded(rule))
    })
}

/// Some pairs of a source and a destination port that a condition mentions.
fn port_pairs(condition: &Expr) -> Vec<(u16, u16)> {
    let mut ports = [BTreeSet::from([EPHEMERAL_PORT]), BTreeSet::from([EPHEMERAL_PORT])];
    condition.each_atom(true, &mut |atom, _| {
        let Some(Set::Numbers(set)) = atom.set() else { return };
        let end = match atom.fields().first().map(|&field| schema().field(field).name) {
            Some("tcp.srcport" | "udp.srcport") => 0,
            Some("tcp.dstport" | "udp.dstport") => 1,
            _ => return,
        };
        ports[end].extend(set.as_slice().iter().take(2).flat_map(|&(low, high)| [low as u16, high as u16]));
    });
    ports[0].iter().flat_map(|&source| ports[1].iter().map(move |&destination| (source, destination))).collect()
}

/// A packet that opens a connection, of which only the peer is known.
struct ToAddress<'a>(PacketEvent<'a>);

impl Event for ToAddress<'_> {
    fn read(&self, field: FieldId) -> Value<'_> {
        let is_of_peer =
            |start: u32| (start as usize / 32).wrapping_sub(WORD_DESTINATION) < WORD_DESTINATION - WORD_SOURCE;
        match (place(field), schema().field(field).name) {
            (_, "eth.type" | "reply") => self.0.read(field),
            (Place::Bits { start, .. }, _) if !is_of_peer(start) => Value::Unreadable,
            _ => self.0.read(field),
        }
    }
}
