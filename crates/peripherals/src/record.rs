//! One event, as bytes.

use crate::Kind;
use crate::layout::{self, KIND, LENGTH, LIST_ITEMS, PAYLOAD, Presence, SIZE, Slot};

#[derive(Clone)]
pub struct Record(Box<[u8; SIZE as usize]>);

/// Returns the state slots, which are those named `HAS_`.
fn states() -> impl Iterator<Item = Slot> {
    layout::SLOTS.iter().filter(|(name, _)| name.starts_with("HAS_")).map(|&(_, slot)| slot)
}

/// A new record marks every field as unknown.
impl Default for Record {
    fn default() -> Self {
        let mut record = Self(Box::new([0; SIZE as usize]));
        for state in states() {
            record.mark(state, Presence::Unknown);
        }
        record
    }
}

impl Record {
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Some(Self(Box::new(*bytes.first_chunk()?)))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0[..]
    }

    /// Returns the record as a program may see it, with each unknown field marked absent.
    pub fn with_unknown_as_absent(&self) -> Self {
        let mut record = self.clone();
        for state in states().filter(|&state| self.presence(state) == Presence::Unknown) {
            record.mark(state, Presence::Absent);
        }
        record
    }

    pub fn number(&self, slot: Slot) -> u64 {
        little_endian(&self.0[slot.range()])
    }

    pub fn set(&mut self, slot: Slot, value: impl Into<u64>) {
        self.0[slot.range()].copy_from_slice(&value.into().to_le_bytes()[..slot.size.into()]);
    }

    pub fn slot(&self, slot: Slot) -> &[u8] {
        &self.0[slot.range()]
    }

    pub fn slot_mut(&mut self, slot: Slot) -> &mut [u8] {
        &mut self.0[slot.range()]
    }

    pub fn set_kind(&mut self, kind: Kind) {
        self.set(KIND, kind as u8);
    }

    pub fn presence(&self, state: Slot) -> Presence {
        match self.number(state) {
            0 => Presence::Absent,
            1 => Presence::Present,
            2 => Presence::Unreadable,
            _ => Presence::Unknown,
        }
    }

    pub fn mark(&mut self, state: Slot, presence: Presence) {
        self.set(state, presence as u8);
    }

    /// Marks a value as present and stores it, or else marks it as `otherwise`.
    pub fn put<T>(&mut self, state: Slot, value: Option<T>, otherwise: Presence, store: impl FnOnce(&mut Self, T)) {
        self.mark(state, if value.is_some() { Presence::Present } else { otherwise });
        if let Some(value) = value {
            store(self, value);
        }
    }

    /// Returns the length that a text, a run, a list or a set starts with.
    pub fn count(&self, slot: Slot) -> usize {
        self.number(slot.part(0, 4)) as usize
    }

    pub fn run(&self, slot: Slot) -> &[u8] {
        let room = &self.slot(slot)[4..];
        &room[..self.count(slot).min(room.len())]
    }

    /// Stores as many of the bytes as the slot has room for.
    pub fn set_run(&mut self, slot: Slot, bytes: &[u8]) {
        let kept = bytes.len().min(usize::from(slot.size) - 4);
        self.set(slot.part(0, 4), kept as u32);
        self.slot_mut(slot)[4..4 + kept].copy_from_slice(&bytes[..kept]);
    }

    pub fn set_packet(&mut self, kept: &[u8], length: usize) {
        self.set(LENGTH, u32::try_from(length).unwrap_or(u32::MAX));
        self.set_run(PAYLOAD, kept);
    }

    /// Stores each distinct item once. Too many make the list unreadable.
    pub fn set_list(&mut self, state: Slot, slot: Slot, items: impl IntoIterator<Item = u32>) {
        let mut distinct = [0; LIST_ITEMS];
        let mut count = 0;
        for item in items {
            if !distinct[..count].contains(&item) {
                let Some(place) = distinct.get_mut(count) else { return self.mark(state, Presence::Unreadable) };
                *place = item;
                count += 1;
            }
        }
        self.mark(state, Presence::Present);
        self.set(slot.part(0, 4), count as u32);
        for index in 0..LIST_ITEMS {
            self.set(item(slot, index), distinct[if index < count { index } else { 0 }]);
        }
    }

    pub fn set_members(&mut self, slot: Slot, bits: &[u8; 32]) {
        self.set(slot.part(0, 4), bits.iter().map(|byte| byte.count_ones()).sum::<u32>());
        self.slot_mut(slot)[4..].copy_from_slice(bits);
    }
}

/// Returns a place in a list, or a word of a set or a run.
pub fn item(slot: Slot, index: usize) -> Slot {
    slot.part(4 + 4 * index as u16, 4)
}

pub fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// Returns a little-endian number in a packet, if the packet reaches that far.
pub fn number_at(bytes: &[u8], at: usize, size: usize) -> Option<u64> {
    bytes.get(at..at + size).map(little_endian)
}
