//! A later fragment is judged by the headers of its first, as in `fragments.h`.

use std::collections::VecDeque;

use super::push_bounded;
use crate::Direction;
use crate::layout::*;
use crate::packet::{Fragment, Packet};

struct FirstFragment {
    words: [u32; WORDS],
    fragment: Fragment,
    direction: Direction,
    expires: u32,
}

#[derive(Default)]
pub struct Fragments(VecDeque<FirstFragment>);

impl Fragments {
    /// Gives a later fragment the headers of its first. Returns false if there is no first fragment, or this one would
    /// overwrite its headers.
    pub fn place(&mut self, packet: &mut Packet<'_>, direction: Direction, tick: u32) -> bool {
        if !packet.is_later_fragment() && !packet.fragment.more {
            return true;
        }
        let addresses = WORD_SOURCE..WORD_ETHERNET;
        let first = self.0.iter_mut().find(|first| {
            (first.fragment.id, first.fragment.tag, first.direction)
                == (packet.fragment.id, packet.fragment.tag, direction)
                && first.words[addresses.clone()] == packet.words[addresses.clone()]
                && first.expires > tick
        });
        match first {
            Some(first) if !packet.is_later_fragment() => first.expires = 0,
            Some(first) if packet.words[WORD_OFFSET] as usize * 8 >= first.fragment.headers => {
                packet.words[..WORD_SOURCE].copy_from_slice(&first.words[..WORD_SOURCE]);
                packet.words[WORD_FLAGS] = first.words[WORD_FLAGS];
            }
            _ => return !packet.is_later_fragment(),
        }
        true
    }

    /// Follows a packet that was allowed.
    pub fn follow(&mut self, packet: &Packet<'_>, direction: Direction, tick: u32) {
        if packet.fragment.more && !packet.is_later_fragment() {
            let first = FirstFragment {
                words: packet.words,
                fragment: packet.fragment,
                direction,
                expires: tick + FRAGMENT_TICKS,
            };
            push_bounded(&mut self.0, first, MAX_FRAGMENTS);
        }
    }
}
