//! Which contacts count. A scan, a refusal and a stray packet do not.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::{Contact, Evidence, Outcome, Peer, Reach, Record};
use super::{counted, examples};
use crate::Direction;
use crate::allowance::Protocol;
use crate::model::dns;

/// A host that fails at so many of the device's ports is scanning it.
const PORTS_OF_A_SCAN: usize = 4;
/// The device itself may try more, as it does to get through a NAT.
const PORTS_OF_ITS_SCAN: usize = 16;
/// The device is scanning if it fails at so many hosts on one port, and at three in four of those that it tries.
const HOSTS_OF_A_LOCAL_SCAN: usize = 4;
const HOSTS_OF_A_REMOTE_SCAN: usize = 16;
/// A recording that has no answers at all may show one direction only, so it takes more.
const HOSTS_OF_A_SCAN_WITHOUT_ANSWERS: usize = 64;

pub type Use<'a> = (&'a Contact, &'a Record);

pub struct Uses<'a> {
    pub list: Vec<Use<'a>>,
    /// What was left out, in sentences.
    pub notes: Vec<String>,
}

#[derive(Default)]
struct Tries {
    all: usize,
    failed: usize,
}

impl Tries {
    fn add(&mut self, record: &Record) {
        self.all += 1;
        if record.outcome < Outcome::Answered && !record.is_answer {
            self.failed += 1;
        }
    }
}

/// A protocol and a port, on the LAN or beyond it.
type Target = (Reach, Protocol, u16);

fn target(contact: &Contact) -> Target {
    (contact.class().reach, contact.protocol, contact.port)
}

impl<'a> Uses<'a> {
    pub fn new(evidence: &'a Evidence) -> Self {
        let has_answers = evidence
            .contacts
            .iter()
            .any(|(contact, record)| record.outcome != Outcome::Unanswered && contact.port != dns::PORT);
        let mut by_peer: BTreeMap<(Direction, Protocol, &Peer), Tries> = BTreeMap::new();
        let mut by_target: BTreeMap<Target, Tries> = BTreeMap::new();
        for (contact, record) in evidence.contacts.iter().filter(|(contact, _)| contact.class().reach != Reach::Group) {
            by_peer.entry((contact.direction, contact.protocol, &contact.peer)).or_default().add(record);
            if contact.direction == Direction::FromDevice {
                by_target.entry(target(contact)).or_default().add(record);
            }
        }
        by_peer.retain(|&(direction, protocol, _), tries| match (direction, protocol) {
            (Direction::ToDevice, _) => tries.failed >= PORTS_OF_A_SCAN,
            // Streams and answers go to a new port each time, and may get no answer themselves.
            (Direction::FromDevice, Protocol::Udp) => false,
            (Direction::FromDevice, _) => tries.failed >= PORTS_OF_ITS_SCAN,
        });
        by_target.retain(|&(reach, ..), tries| {
            let hosts = match reach {
                Reach::Local => HOSTS_OF_A_LOCAL_SCAN,
                Reach::Nameless if has_answers => HOSTS_OF_A_REMOTE_SCAN,
                Reach::Nameless => HOSTS_OF_A_SCAN_WITHOUT_ANSWERS,
                Reach::Named | Reach::Group => return false,
            };
            tries.failed >= hosts && 4 * tries.failed >= 3 * tries.all
        });
        let scanners: BTreeSet<_> = by_peer.keys().map(|&(direction, _, peer)| (direction, peer)).collect();

        let (mut list, mut left_out) = (Vec::new(), 0);
        for (contact, record) in &evidence.contacts {
            let is_swept = contact.direction == Direction::FromDevice && by_target.contains_key(&target(contact));
            let counts = if is_swept || scanners.contains(&(contact.direction, &contact.peer)) {
                record.outcome == Outcome::Used
            } else {
                is_meant(contact, record, has_answers)
            };
            if counts {
                list.push((contact, record));
            } else if record.is_new {
                left_out += 1;
            }
        }
        let mut notes = Vec::new();
        let scanning: Vec<_> =
            scanners.iter().filter(|scan| scan.0 == Direction::ToDevice).map(|scan| scan.1).collect();
        if !scanning.is_empty() {
            notes.push(format!("it was scanned by {}", examples(scanning)));
        }
        let swept = by_target.iter().map(|(&(_, protocol, port), tries)| match port {
            0 => format!("{} hosts by {protocol}", tries.all),
            _ => format!("{} hosts on {protocol} port {port}", tries.all),
        });
        let scanned = scanners.iter().filter(|scan| scan.0 == Direction::FromDevice);
        let own: Vec<_> = swept.chain(scanned.map(|scan| format!("the ports of {}", scan.1))).collect();
        if !own.is_empty() {
            notes.push(format!("it scanned {}; if it should not, it may be compromised already", examples(own)));
        }
        if left_out > 0 {
            let tries = counted(left_out, "try that was", "tries that were");
            notes.push(format!("nothing is opened for {tries} refused, stray or part of a scan"));
        }
        Self { list, notes }
    }
}

/// Whether a contact that is no part of a scan shows what the device is meant to do.
fn is_meant(contact: &Contact, record: &Record, has_answers: bool) -> bool {
    let is_repeated = record.times.is_repeated();
    match (record.outcome, contact.direction, contact.protocol) {
        (Outcome::Answered | Outcome::Used, ..) => true,
        (Outcome::Refused, ..) | (_, Direction::ToDevice, Protocol::Tcp) => false,
        (_, Direction::ToDevice, _) if contact.class().reach == Reach::Nameless => false,
        (_, Direction::ToDevice, _) => is_repeated || record.packets > 2,
        // A name that was looked up is meant, and a group never answers.
        _ if matches!(contact.peer, Peer::Name(_) | Peer::Group(_) | Peer::Link) => true,
        (_, _, Protocol::Tcp) => is_repeated || !has_answers,
        _ => is_repeated || !has_answers || record.is_answer || record.packets > 1,
    }
}
