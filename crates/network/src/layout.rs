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
        checksum: u32, unused: [u32; 3],
    }
    LayerCell { roots: [[u32; MAX_ROOTS]; 2], rules: u32, monitor: u32 }
    Node { mask: u32, bounds: [u32; 7], next: [u32; 8] }
    RuleCell { flags: u32, limits: u32, packets: u64, bytes: u64, refused: u64, unused: [u64; 4] }
    Window { amount: u64, period: u64, until: u64, used: u64 }
    Binding { address: [u32; 4], expires: u32, count: u16, names: [u16; MAX_NAMES] }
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
    Answer { mac: u64, server: [u32; 4], address: [u32; 4], name: u32, ticks: u32 }
    Replay { now: u64, length: u32, captured: u32, outcome: Outcome }
}

pub fn tick(nanoseconds: u64) -> u32 {
    (nanoseconds >> TICK_SHIFT) as u32
}
