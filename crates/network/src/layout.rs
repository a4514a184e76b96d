//! The constants and structs of `include/layout.h`, which explains them.

use bytemuck::{Pod, Zeroable};

include!(concat!(env!("OUT_DIR"), "/constants.rs"));

pub type Cell = [u64; 8];

macro_rules! shared {
    ($($name:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        #[repr(C)]
        #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
        pub struct $name { $(pub $field: $type),* }
    )*};
}

shared! {
    Header {
        generation: u32, flags: u32, layers: u32, bindings: u32, binding_pages: u32, addresses: u32,
        resolvers: u32, dictionary: u32, seed: u32, name_sets: u32, record: u32, record_bytes: u32,
        checksum: u32, epoch: u32, owner: u64,
    }
    Identity { maker: [u32; 4], model: [u32; 4], name_kinds: u32, routes: u32, longest_parent: u32, unused: [u32; 5] }
    LayerCell { roots: [[u32; MAX_ROOTS]; 2], rules: u32, monitor: u32 }
    Node { mask: u32, bounds: [u32; 7], next: [u32; 8] }
    RuleCell { flags: u32, limits: u32, packets: u64, bytes: u64, refused: u64, openings: u32, unused: [u32; 7] }
    Window { amount: u64, period: u64, until: u64, used: u64 }
    PeerSlot { address: [u32; 4], until: u64, unused: u64 }
    NameList { count: u16, numbers: [u16; MAX_NAMES] }
    Binding { address: [u32; 4], expires: u32, names: NameList }
    Stream { next: u32, last: u32, last_digest: u32, pending: u16, last_pending: u16 }
    Connection {
        peer: [u32; 4], own: [u32; 4], ports: u32, protocol: u8, state: u8, serial: u16, stream: Stream,
        expires: u32, generation: u32, stamp: u32, names: NameList,
    }
    KnownName { hash: u64, expires: u32, told: u32, items: [u32; MAX_TOLD], text: [u64; 32] }
    RefusedName { number: u64, text: [u64; 32] }
    Budget { tick: u32, reported: u32, unreported: u64 }
    Device {
        lock: u32, store: u32, lease: u32, lease_expires: u32, names_lost_until: u32, cursors: [u32; 3],
        claims: [[u32; 5]; MAX_ADDRESSES],
        budget: Budget,
        queries: [[u64; 2]; MAX_QUERIES],
        fragments: [[u32; WORD_OFFSET + 4]; MAX_FRAGMENTS],
    }
    Lease { mac: u64, expires: u64 }
    Port { closed: u32, flags: u32, servers: [u32; MAX_SERVERS], refused: u64, budget: Budget }
    Outcome { reason: u32, layer: u32, rule: u32, monitor: u32 }
    Event {
        number: u64, time: u64, mac: u64, unreported: u64, outcome: Outcome, generation: u32, direction: u32,
        ifindex: u32, kind: u32, transport: u32, length: u32, peer: [u32; 4], number_again: u64,
    }
    State { version: u64, events: u64 }
    Answer { mac: u64, server: [u32; 4] }
    Replay { now: u64, length: u32, captured: u32, outcome: Outcome }
}

pub fn tick(nanoseconds: u64) -> u32 {
    (nanoseconds >> TICK_SHIFT) as u32
}

/// Where `names` starts in a `struct answers`.
pub const ANSWERED_OFFSET: usize = MAX_ANSWER + size_of::<[u32; 8]>() + size_of::<Budget>();
pub const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

pub fn hash_address(address: u128) -> u32 {
    ((((address >> 64) as u64).wrapping_mul(GOLDEN) ^ address as u64).wrapping_mul(GOLDEN) >> 32) as u32
}

/// FNV-1a, of a name in wire format.
pub fn hash_name(wire: &[u8]) -> u64 {
    wire.iter().fold(0xcbf2_9ce4_8422_2325, |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
