//! The recent multicast and broadcast questions, whose unicast answers are replies.

use std::collections::VecDeque;

use super::SECOND;
use crate::layout::{GROUP_TICKS, WORD_TRANSPORT};
use crate::packet::{Packet, UDP};

const MAX_QUESTIONS: usize = 256;

/// Who asked and from which port, and when. The newest is first.
#[derive(Default)]
pub struct Questions(VecDeque<((u128, u16), u64)>);

fn asker(question: &Packet<'_>) -> (u128, u16) {
    let word = if question.is_icmp() { WORD_TRANSPORT + 1 } else { WORD_TRANSPORT };
    (question.source(), (question.words[word] >> 16) as u16)
}

impl Questions {
    pub fn add(&mut self, now: u64, question: &Packet<'_>) {
        let asker = asker(question);
        self.0.retain(|known| known.0 != asker);
        self.0.truncate(MAX_QUESTIONS);
        self.0.push_front((asker, now));
    }

    /// Whether the datapath would take this for an answer to one.
    pub fn await_answer(&self, now: u64, packet: &Packet<'_>) -> bool {
        if packet.is_for_group() || !(packet.protocol() == UDP || packet.is_echo_reply()) {
            return false;
        }
        let (asker, is_recent) =
            (asker(&packet.reversed()), |time: u64| now.saturating_sub(time) <= u64::from(GROUP_TICKS) * SECOND);
        self.0.iter().take_while(|asked| is_recent(asked.1)).any(|asked| asked.0 == asker)
    }
}
