//! Tells ports that are chosen afresh each time from those of services.

use std::collections::BTreeMap;

use limen_policy::Ranges;

use crate::Direction;
use crate::allowance::Protocol;
use crate::learn::evidence::{FIRST_EPHEMERAL_PORT, FIRST_HIGH_PORT, FIRST_RANDOM_PORT, Peer, Reach, Times};
use crate::learn::examples;
use crate::learn::load::STREAM_PACKETS;
use crate::learn::uses::Use;

/// So many high ports that each came up once are no list of services.
const MANY_UDP_PORTS: usize = 5;
const MANY_TCP_PORTS: usize = 12;

/// Ports that change, from `first` up.
pub struct Changing {
    pub first: u16,
    pub why: String,
}

impl Changing {
    /// Looks at uses of one direction and protocol.
    pub fn find(uses: &[Use<'_>]) -> Option<Self> {
        let (contact, _) = uses.first()?;
        let mut ports: BTreeMap<u16, (Times, u64)> = BTreeMap::new();
        for (contact, record) in uses.iter().filter(|one| one.0.port >= FIRST_HIGH_PORT) {
            let known = ports.entry(contact.port).or_insert((record.times, 0));
            *known = (known.0.with(record.times), known.1.max(record.packets));
        }
        let is_udp = contact.protocol == Protocol::Udp;
        let is_to_one = contact.class().reach != Reach::Group;
        let once: Vec<_> = ports.iter().filter(|(_, seen)| !seen.0.recurs()).collect();
        let is_stream = |(times, packets): (Times, u64)| packets >= STREAM_PACKETS.max(times.last - times.first);
        let stream = once.iter().find(|(port, seen)| **port >= FIRST_RANDOM_PORT && is_stream(**seen));
        let ephemeral = ports.range(FIRST_EPHEMERAL_PORT..).count();
        let is_to_a_client = is_udp
            && contact.direction == Direction::FromDevice
            && matches!(contact.peer, Peer::Host(_) | Peer::Local(_))
            && once.iter().any(|(port, _)| **port >= FIRST_EPHEMERAL_PORT);
        let is_many = once.len() >= if is_udp { MANY_UDP_PORTS } else { MANY_TCP_PORTS }
            || is_udp && ports.len() >= 2 * MANY_UDP_PORTS;
        let is_low = match stream.filter(|_| is_udp && is_to_one) {
            // A few low ports beside ephemeral ones are services, and keep rules of their own.
            _ if is_many => ports.len() > ephemeral + 2,
            Some((port, _)) => **port < FIRST_EPHEMERAL_PORT,
            None if is_to_a_client || ephemeral >= if is_to_one { 2 } else { 3 } => false,
            None => return None,
        };
        let first = if is_low { FIRST_HIGH_PORT } else { FIRST_EPHEMERAL_PORT };
        let seen: Vec<_> = ports.range(first..).map(|port| port.0).collect();
        let why = match seen[..] {
            [only] => format!("Port {only} came up in one session only, so it was likely chosen for that."),
            _ => format!("The port changes: it used {}, which are {}.", seen.len(), examples(seen.iter())),
        };
        Some(Self { first, why })
    }

    pub fn ports(&self) -> Ranges {
        Ranges::between(self.first.into(), u16::MAX.into())
    }
}
