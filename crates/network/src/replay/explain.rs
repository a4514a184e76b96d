//! Why a frame was dropped, in terms of what would have let it through.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use limen_policy::{Cause, Decision, Item};
use rustc_hash::FxHashMap;

use crate::NameStatus;
use crate::address::to_ip;
use crate::builtin::leading_rules;
use crate::fields::Class;
use crate::layout::{FLAG_REPLY, WORD_FLAGS};
use crate::model::dns::{self, Message};
use crate::model::event::PacketEvent;
use crate::names::closest;
use crate::packet::{Packet, TCP, UDP};
use crate::{Confinement, Direction, Reason, Verdict};

/// How many addresses have their names remembered. Past that, the older half is forgotten.
const MAX_ADDRESSES: usize = 32_768;

/// Every lookup in the capture, of any name, whether or not the datapath would trust it.
#[derive(Default)]
pub struct Lookups {
    recent: FxHashMap<u128, Vec<String>>,
    older: FxHashMap<u128, Vec<String>>,
}

impl Lookups {
    pub fn note(&mut self, packet: &Packet<'_>) {
        let Some((dns::PORT, _)) = packet.ports(UDP) else { return };
        let Some(answer) = Message::response(packet.datagram()).map(|message| message.answer()) else { return };
        for (address, _) in answer.addresses {
            if self.recent.len() >= MAX_ADDRESSES / 2 {
                self.older = std::mem::take(&mut self.recent);
            }
            self.recent.insert(address, answer.chain.iter().take(4).map(|name| dns::to_text(name)).collect());
        }
    }

    pub fn addresses_of(&self, wanted: &BTreeSet<Vec<u8>>) -> Vec<NameStatus> {
        let mut found: BTreeMap<&String, BTreeSet<IpAddr>> = BTreeMap::new();
        for (&address, names) in self.recent.iter().chain(&self.older) {
            for name in names.iter().filter(|name| closest(wanted, name.as_bytes()).is_some()) {
                found.entry(name).or_default().insert(to_ip(address));
            }
        }
        found
            .into_iter()
            .map(|(name, addresses)| NameStatus { name: name.clone(), addresses: Vec::from_iter(addresses) })
            .collect()
    }

    /// Returns the name that was asked for, then its aliases.
    pub fn names(&self, address: u128) -> &[String] {
        self.recent.get(&address).or_else(|| self.older.get(&address)).map_or(&[], Vec::as_slice)
    }
}

/// The name in a DNS query over UDP, or in the first one of a TCP segment.
pub fn question(packet: &Packet<'_>) -> Option<String> {
    let messages =
        if packet.protocol() == TCP { [packet.segment().get(2..)?, packet.segment()] } else { [packet.datagram(); 2] };
    messages.into_iter().find_map(Message::query).map(|query| dns::to_text(&query.question))
}

pub fn explain<'a>(
    confinement: &Confinement,
    direction: Direction,
    packet: &Packet<'a>,
    verdict: Verdict,
    names: &[String],
) -> String {
    let plain = verdict.reason.explain(confinement.decider(verdict));
    let policy = &confinement.effective[0];
    if verdict.reason != Reason::Rule || verdict.rule < policy.rules.len() || !packet.is_ip() {
        return plain;
    }
    let site = &confinement.layers[0].site;
    let decide =
        |packet: &Packet<'_>, direction, names| PacketEvent::new(packet, direction, site, names, None).decide(policy);
    let name = |index: usize| policy.rules[index].name.clone().unwrap_or_default();
    let allowed_by = |decision: Decision| {
        decision.cause.rule().filter(|&rule| decision.action.permits && rule >= leading_rules(policy)).map(name)
    };
    let known = || Some(names.iter().map(|name| Item::from(name.as_str())).collect());

    let flagged = |packet: &Packet<'a>, is_reply: bool| {
        let mut packet = packet.clone();
        packet.words[WORD_FLAGS] = packet.words[WORD_FLAGS] & !FLAG_REPLY | if is_reply { FLAG_REPLY } else { 0 };
        packet
    };
    let packet = &flagged(packet, false);

    if let Some(rule) = allowed_by(decide(packet, direction, known())) {
        return format!(
            "`{rule}` has its name, but the answer was not a trusted resolver's reply to the device, or has expired"
        );
    }
    let opposite = direction.opposite();
    let has_ports = packet.ports(TCP).or(packet.ports(UDP)).is_some();
    let as_reply = flagged(&packet.reversed().reversed(), true);
    let may_be_opened = allowed_by(decide(&packet.as_opening(true), opposite, known())).is_some();
    if let Some(rule) = allowed_by(decide(&as_reply, direction, known())).filter(|_| has_ports && may_be_opened) {
        return if packet.is_bare_syn() {
            format!("opened from the wrong side for `{rule}`")
        } else {
            format!("`{rule}` allows only replies, and this answers no open connection")
        };
    }
    let is_listed = names
        .iter()
        .any(|name| closest(&confinement.names, name.as_bytes()).is_some() && !site.is_local_name(name.as_bytes()));
    if is_listed && site.class(Class::Lan).contains(packet.peer(direction)) {
        return "a public name does not count for a local address, unless its rule says `peer.local`".into();
    }
    if let Some(rule) = allowed_by(decide(&packet.reversed(), opposite, known()))
        && has_ports
        && packet.destination_mac().is_individual()
    {
        // Reversing twice leaves the same packet, but within an open connection.
        return match allowed_by(decide(&packet.reversed().reversed(), direction, known())) {
            Some(rule) => format!("opened from the wrong side for `{rule}`"),
            None => format!("`{rule}` allows the other direction, but nothing accepts its replies"),
        };
    }
    match decide(packet, direction, None).cause {
        Cause::Unreadable(rule) if names.is_empty() => {
            format!("no lookup seen, and rules such as `{}` go by name", name(rule))
        }
        Cause::Unreadable(_) => "no rule allows this name".into(),
        Cause::Rule(_) | Cause::Default => plain,
    }
}
