//! Tells the datapath of the DNS answers that it could not read itself, or read under another policy.

use std::collections::BTreeSet;

use limen_error::Result;
use limen_linux::bpf::Program;
use limen_network::Mac;
use limen_network::address::{from_ip, from_words, to_words};
use limen_network::fields::dns_name;
use limen_network::layout::{ANSWER_OFFSET, Answer, MAX_CHAIN, hash_address, tick};
use limen_network::listen::Lookup;
use limen_network::model::dns::{self, WireName};
use limen_network::names::coverers;
use limen_network::tables::Names;

use super::maps::{Maps, now};
use super::memory::Memory;
use super::record::Installed;

/// So many fit in one run of the binder, after the longest chain that does.
const ADDRESSES_AT_A_TIME: usize = 32;
const MAX_CHAIN_BYTES: usize = 1_800;

/// An answer as the binder takes it.
pub struct Told {
    device: Mac,
    server: u128,
    chain: Vec<WireName>,
    addresses: Vec<(u128, u32)>,
}

impl From<&Lookup> for Told {
    fn from(Lookup { device, answer }: &Lookup) -> Self {
        let mut bytes = 0;
        // Any other name has escapes in its text, and would be misread.
        let plain = answer.names.iter().filter(|name| dns_name(name).is_ok());
        let chain = plain.take(MAX_CHAIN).map(|name| dns::to_wire(name.as_bytes())).take_while(|name| {
            bytes += name.len();
            bytes <= MAX_CHAIN_BYTES
        });
        let addresses = answer.addresses.iter().map(|&(address, ttl)| (from_ip(address), ttl)).collect();
        Self { device: *device, server: from_ip(answer.server), chain: chain.collect(), addresses }
    }
}

/// Runs `binder` on an answer. It counts as it would in the datapath: for the policy's names, and from a resolver that
/// it trusts.
pub fn bind(binder: &Program, told: &Told) -> Result<()> {
    let heading = Answer { mac: told.device.0, server: to_words(told.server) };
    let mut parts = told.addresses.chunks(ADDRESSES_AT_A_TIME);
    for addresses in [parts.next().unwrap_or_default()].into_iter().chain(parts) {
        let message = dns::response(&told.chain, addresses);
        binder.test_run(&[&[0; ANSWER_OFFSET as usize], bytemuck::bytes_of(&heading), &message].concat(), 1)?;
    }
    Ok(())
}

/// The answers that mean more under `names` than they did under the `old` tables, for the addresses that are in use.
/// So a connection that an address or a wider pattern allowed goes on under its name.
pub fn to_bind_again(maps: &Maps, device: Mac, old: &Installed, names: &Names, server: u128) -> Result<Vec<Told>> {
    let Some(memory) = Memory::of(maps, old.device.store)? else { return Ok(Vec::new()) };
    let closest = |names: &Names, name: &str| coverers(name.as_bytes()).find(|listed| names.number(listed).is_some());
    let mut answered = memory.answered()?;
    answered.retain(|answered| {
        let name = dns::to_text(&answered.name);
        closest(names, &name).is_some_and(|new| Some(new) != closest(&old.record.names, &name))
    });
    if answered.is_empty() {
        return Ok(Vec::new());
    }
    let peers = memory.connections()?.into_iter().map(|entry| (entry.peer, entry.expires));
    let bound = maps.bindings(&old.header)?.into_iter().map(|cell| (cell.address, cell.expires));
    let live = peers.chain(bound).filter(|&(_, expires)| expires > tick(now()));
    let in_use: BTreeSet<_> = live.map(|(address, _)| from_words(&address)).collect();
    let told = answered.into_iter().map(|answered| {
        let addresses = in_use.iter().filter(|&&address| answered.addresses.contains(&hash_address(address)));
        Told { device, server, addresses: addresses.map(|&address| (address, 0)).collect(), chain: vec![answered.name] }
    });
    Ok(told.filter(|told| !told.addresses.is_empty()).collect())
}
