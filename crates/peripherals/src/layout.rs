//! The record: what a hook tells the program about one event. Numbers are little-endian.
//!
//! A hook only copies: what it knows of the device, and the first bytes of the packet. Fields inside a
//! packet are read by the program. Programs test slots in this order, so each state comes before what it covers.

/// The version of the layout. Raise it with any change to the slots.
pub const VERSION: u32 = 2;

/// The bytes of a payload that rules can read.
pub const PAYLOAD_BYTES: u32 = 1024;
/// The longest text that a rule can compare with.
pub const TEXT_BYTES: u16 = 252;
/// The most distinct items in a list.
pub const LIST_ITEMS: usize = 16;
/// The most interface descriptors whose order is kept.
pub const ORDERED_INTERFACES: u16 = 84;
/// How many flags a policy can declare, and likewise counters and censuses.
pub const VARIABLES: usize = 16;

/// What a state slot says of the slots after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Absent,
    Present,
    Unreadable,
    /// A hook would know the value, but this capture does not. No program sees this state.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub at: u16,
    pub size: u16,
}

impl Slot {
    pub const fn part(self, at: u16, size: u16) -> Self {
        Self { at: self.at + at, size }
    }

    pub const fn end(self) -> u16 {
        self.at + self.size
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.at.into()..self.end().into()
    }
}

/// A text, a run of bytes or a list starts with its length in 32 bits. A text or a run has room for more than
/// a rule can name, so one that was cut to fit equals none. A list's spare places repeat its first item.
const TEXT: u16 = 4 + TEXT_BYTES + 4;
const HASH_TEXT: u16 = 4 + 44 + 4;
const SHORT_TEXT: u16 = 4 + 24 + 4;
const LIST: u16 = 4 + 4 * LIST_ITEMS as u16;
/// A set of bytes: how many there are, then a bit for each.
const SET: u16 = 4 + 32;

macro_rules! slots {
    ($($(#[$doc:meta])* $name:ident: $size:expr,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "these only number the slots")]
        enum Index { $($name),* }
        const SIZES: &[u16] = &[$($size),*];
        $($(#[$doc])* pub const $name: Slot = place(Index::$name as usize);)*
        pub const SLOTS: &[(&str, Slot)] = &[$((stringify!($name), $name)),*];
    };
}

const fn place(index: usize) -> Slot {
    let after = if index == 0 { 0 } else { place_end(index - 1) };
    let size = SIZES[index];
    Slot { at: aligned(after, size), size }
}

const fn place_end(last: usize) -> u16 {
    let mut index = 0;
    let mut end = 0;
    while index <= last {
        end = aligned(end, SIZES[index]) + SIZES[index];
        index += 1;
    }
    end
}

const fn aligned(at: u16, size: u16) -> u16 {
    at.next_multiple_of(if size < 4 { size } else { 4 })
}

#[rustfmt::skip]
slots! {
    KIND: 1,
    HAS_DEVICE: 1, DEVICE: 18,
    HAS_SERIAL: 1, SERIAL: TEXT,
    HAS_PRODUCT: 1, PRODUCT: TEXT,
    HAS_MANUFACTURER: 1, MANUFACTURER: TEXT,
    HAS_HASH: 1, HASH: HASH_TEXT,
    HAS_PARENT_HASH: 1, PARENT_HASH: HASH_TEXT,
    HAS_PORT: 1, PORT_NAME: SHORT_TEXT, DEVPATH: SHORT_TEXT, PORT: 1, CONNECT_TYPE: SHORT_TEXT,
    HAS_ADDRESS: 1, BUS: 2, ADDRESS: 1,
    ROOT_HUB: 1, WAS_PRESENT: 1, AUTHORIZED: 1,
    HAS_LAYOUT: 1, INTERFACE_COUNT: 2, INTERFACE_ORDER: 4 + 3 * ORDERED_INTERFACES + 4,
    HAS_INTERFACES: 1, INTERFACES: LIST,
    HAS_INTERFACE: 1, INTERFACE: 4, INTERFACE_NUMBER: 1, SETTING: 1,
    HAS_PEER: 1, PEER: 6, PEER_TYPE: 1, LINK_TYPE: 1, ROLE: 1,
    HAS_LINK: 1, OWN: 6, OWN_TYPE: 1, LINK_STATE: 2, MODE: 1, KEY_TYPE: 1, AUTH_TYPE: 1, SECURITY: 1, CAPABILITY: 1,
    HAS_DIRECTION: 1, FROM_DEVICE: 1,
    TRANSFER_TYPE: 1, ENDPOINT: 1, URB_TYPE: 1, PIPE: 4, HCI_TYPE: 1,
    HAS_SETUP: 1, SETUP: 4 + 8,
    HAS_BUFFER: 1, BUFFER_LENGTH: 4,
    URB_LENGTH: 4, STATUS: 8,
    HAS_URB: 1, TRANSFER_FLAGS: 4, INTERVAL: 4, START_FRAME: 4,
    HAS_PACKETS: 1, PACKETS: 4, ERRORS: 4,
    HAS_STREAM: 1, STREAM: 4,
    HAS_PRIORITY: 1, PRIORITY: 4,
    LUN: 2, COMMANDS: 2, COMMAND_INDEX: 2, COMMAND_BYTES: 4, ADVERT_LENGTH: 1, OPEN_WRITES: 1, SUBSYSTEM: SHORT_TEXT,
    VENDOR: 2, MODEL: 2, SUBSYSTEM_VENDOR: 2, SUBSYSTEM_MODEL: 2, CLASS: 4, REMOVABLE: 1, TRANSLATED: 1,
    HAS_CHECK: 1, MALFORMED: 1,
    HAS_REPORT: 1, PRESSED: SET, KEYS: SET, KEY_GAP: 4,
    HAS_USAGES: 1, USAGES: LIST,
    HAS_PROCESS: 1, PID: 4, PPID: 4, PGID: 4, UID: 4, EUID: 4, GID: 4, EGID: 4, COMM: 4 + 16 + 4,
    HAS_EXE: 1, EXE: TEXT,
    HAS_CGROUP: 1, CGROUP: TEXT,
    HAS_SCREEN: 1, LOCKED: 1,
    HAS_AGE: 1, AGE: 4,
    FLAGS: VARIABLES as u16, COUNTERS: 4 * VARIABLES as u16, CENSUSES: 2 * VARIABLES as u16,
    /// The length of the whole packet, of which the payload has the first bytes.
    LENGTH: 4,
    PAYLOAD: 4 + PAYLOAD_BYTES as u16 + 16,
}

pub const SIZE: u16 = PAYLOAD.end();
// The most that the kernel's test run takes.
const _: () = assert!(SIZE <= 3520);
