//! Which packets no rule can tell apart, so that the evaluator need be asked about only one of them.

use limen_policy::lower::solve;
use limen_policy::{Expr, Policy};

use crate::fields::{id, schema};
use crate::layout::{WORD_MAKER, WORD_MODEL, WORD_TRANSPORT, WORDS};
use crate::packet::{Packet, TCP, UDP};
use crate::tables::read_masks;

/// A packet's words, reduced to what the rules can tell apart. It has only the words that come from the frame itself.
pub type ClassKey = [u32; WORD_MAKER];

pub struct PacketClasses {
    /// The bits of each word that any rule reads.
    masks: [u32; WORDS],
    /// The ports at which some test changes its answer; `None` if a test looks at a port's bits.
    cuts: Option<Vec<u32>>,
}

impl PacketClasses {
    pub fn new(policies: &[Policy]) -> Self {
        let ports = ["tcp.srcport", "tcp.dstport", "udp.srcport", "udp.dstport"].map(id);
        let mut cuts = Vec::new();
        let mut only_ranges = true;
        for rule in policies.iter().flat_map(|policy| &policy.rules) {
            rule.condition.each_atom(true, &mut |atom, _| match atom {
                Expr::Test(test) if atom.fields().iter().any(|field| ports.contains(field)) => {
                    match solve(schema(), test).filter(|masked| masked.mask == 0xffff) {
                        Some(masked) => cuts.extend(
                            masked.set.as_slice().iter().flat_map(|&(low, high)| [low as u32, high as u32 + 1]),
                        ),
                        None => only_ranges = false,
                    }
                }
                _ => {}
            });
        }
        cuts.sort_unstable();
        cuts.dedup();
        Self { masks: read_masks(policies), cuts: only_ranges.then_some(cuts) }
    }

    pub fn reads_peer_url(&self) -> bool {
        self.masks[WORD_MAKER] | self.masks[WORD_MODEL] != 0
    }

    pub fn class_key(&self, packet: &Packet<'_>) -> ClassKey {
        let mut words: ClassKey = std::array::from_fn(|at| packet.words[at] & self.masks[at]);
        if let (Some(cuts), TCP | UDP) = (&self.cuts, packet.protocol()) {
            let class_start = |port: u32| cuts[..cuts.partition_point(|&cut| cut <= port)].last().copied().unwrap_or(0);
            let ports = words[WORD_TRANSPORT];
            words[WORD_TRANSPORT] = class_start(ports >> 16) << 16 | class_start(ports & 0xffff);
        }
        words
    }
}
