//! The names for which a device was told each address, and for how long the datapath would know them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::SECOND;
use super::evidence::forget_some;
use crate::fields::dns_name;
use crate::layout::{BINDING_TICKS, LONGEST_TICKS, MAX_QUERIES, QUERY_TICKS, tick};
use crate::model::dns::{Message, PORT, WireName, to_text};
use crate::packet::{Packet, UDP};

#[derive(Clone)]
struct Binding {
    name: String,
    /// In ticks. It is 0 for a binding from an earlier recording.
    expires: u32,
}

#[derive(Clone)]
pub struct Told {
    room: usize,
    bindings: BTreeMap<u128, Binding>,
    /// The queries that await an answer, with the tick at which each is given up.
    queries: VecDeque<(Query, u32)>,
}

/// The name, the identifier, the device's port and the server.
type Query = (WireName, u16, u16, u128);

impl Told {
    pub fn new(room: usize) -> Self {
        Self { room, bindings: BTreeMap::new(), queries: VecDeque::new() }
    }

    /// Takes a packet from the device.
    pub fn ask(&mut self, packet: &Packet<'_>, now: u64) {
        if let Some((port, PORT)) = packet.ports(UDP)
            && let Some(query) = Message::query(packet.datagram())
        {
            let id = query.id();
            self.queries.truncate(MAX_QUERIES - 1);
            self.queries.push_front(((query.question, id, port, packet.destination()), tick(now) + QUERY_TICKS));
        }
    }

    /// Takes a packet to the device. Returns the name, if that answers one of its queries with addresses.
    pub fn answer(&mut self, packet: &Packet<'_>, now: u64) -> Option<String> {
        let (PORT, port) = packet.ports(UDP)? else { return None };
        let response = Message::response(packet.datagram())?;
        let query = (response.question.clone(), response.id(), port, packet.source());
        self.queries.remove(self.queries.iter().position(|asked| asked.0 == query && asked.1 > tick(now))?);
        let name = dns_name(&to_text(&response.question)).ok()?;
        let addresses = response.answer().addresses;
        for &(address, ttl) in &addresses {
            let expires = tick(now.saturating_add(u64::from(ttl.clamp(BINDING_TICKS, LONGEST_TICKS)) * SECOND));
            self.bindings.insert(address, Binding { name: name.clone(), expires });
            if self.bindings.len() > self.room {
                forget_some(&mut self.bindings, |_, binding| binding.expires);
            }
        }
        (!addresses.is_empty()).then_some(name)
    }

    /// The name that a rule could go by now.
    pub fn name(&self, address: u128, now: u64) -> Option<&str> {
        self.bindings.get(&address).filter(|binding| binding.expires > tick(now)).map(|binding| &*binding.name)
    }

    /// The bindings that last, and those of addresses that are in use.
    pub fn all(&self, now: u64, in_use: &BTreeSet<u128>) -> impl Iterator<Item = (&str, u128)> {
        let live = self
            .bindings
            .iter()
            .filter(move |(address, binding)| binding.expires > tick(now) || in_use.contains(address));
        live.map(|(&address, binding)| (&*binding.name, address))
    }

    /// Whether the address ever had a name.
    pub fn knows(&self, address: u128) -> bool {
        self.bindings.contains_key(&address)
    }

    /// A binding lasts for as long as the device sends to its address.
    pub fn keep(&mut self, address: u128, now: u64) {
        if let Some(binding) = self.bindings.get_mut(&address).filter(|binding| binding.expires > tick(now)) {
            binding.expires = binding.expires.max(tick(now) + BINDING_TICKS);
        }
    }

    pub fn expire_all(&mut self) {
        for binding in self.bindings.values_mut() {
            binding.expires = 0;
        }
    }
}
