//! The hosts that have asked a multicast or broadcast question, as `groups.h` keeps them.

use rustc_hash::FxHashMap;

use crate::Mac;
use crate::layout::{GOLDEN, GROUP_TICKS, MAX_ASKED, MAX_ASKERS, WORD_TRANSPORT};
use crate::packet::Packet;

/// The asker's address, the low half of its MAC address, the protocol, and its port or identifier.
type Asker = (u128, u32, u32, u16);

/// Each asker with its expiry, in groups by MAC address.
#[derive(Default)]
pub struct Askers(FxHashMap<u64, [(Asker, u32); MAX_ASKED]>);

fn group(mac: Mac) -> u64 {
    (mac.0.wrapping_mul(GOLDEN) >> 32) % MAX_ASKERS as u64
}

fn asker(question: &Packet<'_>) -> Asker {
    let word = if question.is_icmp() { WORD_TRANSPORT + 1 } else { WORD_TRANSPORT };
    (question.source(), question.source_mac().0 as u32, question.protocol(), (question.words[word] >> 16) as u16)
}

impl Askers {
    pub fn note(&mut self, question: &Packet<'_>, tick: u32) {
        let (asker, asked) = (asker(question), self.0.entry(group(question.source_mac())).or_default());
        if let Some(place) = asked.iter_mut().min_by_key(|place| (place.0 != asker, place.1)) {
            *place = (asker, tick + GROUP_TICKS);
        }
    }

    pub fn awaits(&self, answer: &Packet<'_>, tick: u32) -> bool {
        let asked = self.0.get(&group(answer.destination_mac()));
        asked.is_some_and(|asked| {
            let asker = asker(&answer.reversed());
            asked.iter().any(|place| place.0 == asker && place.1 > tick)
        })
    }
}
