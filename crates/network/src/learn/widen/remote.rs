//! Peers on the internet that no list can hold: time servers, pools, and peer-to-peer streams.

use std::collections::BTreeSet;

use limen_policy::Ranges;

use super::ports::Changing;
use super::{Widener, peers_of, take_grouped, without_covered};
use crate::Direction;
use crate::address::{from_ip, private};
use crate::allowance::{Allowance, Peers, Protocol};
use crate::learn::evidence::{Class, Contact, FIRST_EPHEMERAL_PORT, FIRST_HIGH_PORT, Peer, Reach};
use crate::learn::load::Load;
use crate::learn::owners::{has_one_owner, owner};
use crate::learn::uses::Use;
use crate::learn::{counted, examples};
use crate::model::dns;

const NTP: u16 = 123;
const STUN: u16 = 3478;
/// So many nameless addresses on one port are a pool.
const POOL: usize = 2;
/// It takes more on the web's ports, which lead anywhere, and for addresses that are the same every time.
const LARGE_POOL: usize = 4;

fn is_public(contact: &Contact) -> bool {
    matches!(contact.peer, Peer::Remote(ip) if !private().contains(from_ip(ip)))
}

impl Widener<'_> {
    /// Devices have lists of time servers, and try them in turn or at random.
    pub(super) fn time_servers(&mut self, uses: &mut Vec<Use<'_>>) {
        let is_time = |contact: &Contact| {
            (contact.direction, contact.protocol, contact.port) == (Direction::FromDevice, Protocol::Udp, NTP)
                && (is_public(contact) || matches!(&contact.peer, Peer::Name(name) if name.contains('.')))
        };
        let Some(all) = take_grouped(uses, |one| is_time(one.0).then_some(())).remove(&()) else { return };
        let (load, ports) = (self.load(&all, false), Ranges::one(NTP.into()));
        let (named, nameless): (Vec<Use<'_>>, Vec<_>) = all.iter().partition(|one| !is_public(one.0));
        if !named.is_empty() {
            let widen = |name: String| match owner(&name) {
                domain if domain != name && has_one_owner(domain) => format!("*.{domain}"),
                _ => name,
            };
            let new = named.iter().filter(|one| one.1.is_new);
            let names = without_covered(new.map(|one| widen(one.0.peer.to_string())).collect());
            let why =
                format!("It asks {} for the time, and may ask others of the same owner.", examples(peers_of(&named)));
            let allowance = Self::bounded(&named, ports.clone(), Peers::Names(names), load, &why);
            self.add(&named, Allowance { name: "time".into(), ..allowance });
        }
        let why = "It asks the internet for the time, and may fall back on a server that it has by address.";
        let peers = if nameless.iter().any(|one| one.1.is_new) || named.is_empty() { &nameless } else { &named };
        self.add_open_ended(peers, ports, Peers::Public, load, why);
    }

    /// Addresses that come from somewhere else than DNS, on one port.
    pub(super) fn pools(&mut self, uses: &mut Vec<Use<'_>>) {
        let by_port = take_grouped(uses, |(contact, _)| {
            let may_pool =
                (contact.protocol.has_ports() || contact.protocol == Protocol::Ping) && contact.port != dns::PORT;
            (may_pool && is_public(contact)).then_some((contact.direction, contact.protocol, contact.port))
        });
        for ((direction, protocol, port), pool) in by_port {
            let nameless: Vec<_> = pool.iter().copied().filter(|one| one.1.is_nameless).collect();
            let changes = nameless.iter().any(|one| !one.1.times.recurs());
            let is_web = matches!((protocol, port), (Protocol::Tcp, 80 | 443) | (Protocol::Udp, 443));
            let is_pool = match nameless.len() {
                count if is_web || direction == Direction::ToDevice => changes && count >= LARGE_POOL,
                count => count >= if changes { POOL } else { LARGE_POOL },
            };
            if !is_pool {
                uses.extend(pool);
                continue;
            }
            let addresses = counted(nameless.len(), "address", "addresses");
            let verb = if direction == Direction::FromDevice { "It reached" } else { "It served" };
            let why = format!("{verb} {addresses} with no name here, which are {}.", examples(peers_of(&nameless)));
            let ports = if protocol.has_ports() { Ranges::one(port.into()) } else { Ranges::default() };
            self.add_open_ended(&pool, ports, Peers::Public, self.load(&pool, false), &why);
        }
    }

    /// An address and a port that its cloud hands the device, anew for each session.
    pub(super) fn peer_to_peer(&mut self, uses: &mut Vec<Use<'_>>) {
        let uses_stun = self.evidence.contacts.keys().any(|contact| {
            (contact.direction, contact.protocol, contact.port) == (Direction::FromDevice, Protocol::Udp, STUN)
        });
        let by_protocol = take_grouped(uses, |(contact, _)| {
            let is_high = contact.direction == Direction::FromDevice && contact.port >= FIRST_HIGH_PORT;
            (is_high && is_public(contact)).then_some(contact.protocol)
        });
        for (protocol, mut all) in by_protocol {
            let is_udp = protocol == Protocol::Udp;
            let after_stun = all.iter().find(|one| is_udp && uses_stun && one.0.port != STUN && !one.1.times.recurs());
            let after_stun = after_stun.map(|one| Changing {
                first: if one.0.port < FIRST_EPHEMERAL_PORT { FIRST_HIGH_PORT } else { FIRST_EPHEMERAL_PORT },
                why: format!("It uses STUN, and port {} came up in one session only.", one.0.port),
            });
            if let Some(changing) = Changing::find(&all).or(after_stun) {
                let streams: Vec<_> = all.extract_if(.., |one| one.0.port >= changing.first).collect();
                let peers: BTreeSet<_> = peers_of(&streams);
                let why = format!("It talks peer to peer, with {}. {}", examples(peers), changing.why);
                self.add_open_ended(&streams, changing.ports(), Peers::Public, self.stream_load(&streams), &why);
            }
            uses.extend(all);
        }
    }

    /// The load of a range of ports. A device sends the same stream whichever way it reaches the viewer.
    pub(super) fn stream_load(&self, uses: &[Use<'_>]) -> Load {
        let (own, class) = (self.load(uses, true), Class { port: None, ..uses[0].0.class() });
        if class.protocol != Protocol::Udp || class.reach == Reach::Group {
            return own;
        }
        let ways = [Reach::Named, Reach::Nameless, Reach::Local];
        ways.map(|reach| self.evidence.load(Class { reach, ..class })).into_iter().fold(own, Load::max)
    }
}
