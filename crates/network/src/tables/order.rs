//! The order in which a diagram tests a frame's words.

use limen_policy::diagram::{Bounded, Diagram, Store, Variable};

use super::encode::{Bits, whole_word};
use crate::layout::{WORD_DESTINATION, WORD_ETHERNET, WORD_IP, WORD_KIND, WORD_SOURCE, WORD_TRANSPORT, WORDS};

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// By word, so ports come before addresses and names.
    Usual,
    /// Ranges of ports cut one another into pieces, each of which repeats all that is tested after it. Prefixes only
    /// nest, so a list of prefixes with ranges of ports is far smaller in this order.
    TransportLast,
}

impl Order {
    /// Returns a bit for each word that is tested after the others.
    pub fn late_words(self) -> u32 {
        match self {
            Self::Usual => 0,
            Self::TransportLast => (1 << WORD_IP) - (1 << WORD_TRANSPORT),
        }
    }

    /// Returns the same function as a diagram in the usual order, in this one.
    pub fn apply(self, store: &mut Store, diagram: Diagram) -> Bounded<Diagram> {
        if self == Self::Usual {
            return Ok(diagram);
        }
        store.reorder(diagram, &|variable| {
            let bits = Bits::from(variable);
            let is_late = self.late_words() >> bits.word & 1 == 1;
            if is_late { Bits { word: bits.word + WORDS, ..bits }.into() } else { variable }
        })
    }
}

/// Returns the bits that a variable stands for, in either order.
pub fn bits_of(variable: Variable) -> Bits {
    let bits = Bits::from(variable);
    Bits { word: bits.word % WORDS, ..bits }
}

/// Returns one variable for all the words of an address, and none for the kind of frame, which nearly every rule reads.
pub fn field_of(variable: Variable) -> Option<Variable> {
    match Bits::from(variable).word {
        WORD_KIND => None,
        WORD_SOURCE..WORD_DESTINATION => Some(whole_word(WORD_SOURCE)),
        WORD_DESTINATION..WORD_ETHERNET => Some(whole_word(WORD_DESTINATION)),
        _ => Some(variable),
    }
}
