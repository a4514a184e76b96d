//! The structures of `kernel/include/limen/control.h`, which describes them.

use bytemuck::{Pod, Zeroable};

pub const VERSION: u32 = 1;
pub const REVISION: u32 = 1;
pub const MAX_FILTERS: usize = 8;
pub const MAX_LIMITS: usize = 1024;
pub const DROPS_ALIKE: u32 = 1 << 31;

pub type Name = [u8; 64];

macro_rules! structures {
    ($($name:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C)]
        pub struct $name { $(pub $field: $type),* }
    )*};
}

structures! {
    Request { address: u64, size: u64, fault: [u8; 192] }
    Layer {
        name: Name, digest: [u8; 32], program: i32, monitor: u32, kinds: u32, drops_by_default: u32,
        rules: u32, limits: u32, updates: u32, filters: u32, note_bytes: u64, reads: [u8; 500], shortcut: u32,
        unjudged: u64,
    }
    Rule { first_limit: u32, first_update: u32, limits: u16, updates: u16, drops: u32 }
    Limit { amount: u64, seconds: u32, counts_bytes: u32 }
    Update { change: u16, index: u16, value: u32 }
    Filter { name: Name, program: i32, kinds: u32 }
    Exemption { layer: Name, bus: u16, address: u16 }
    Status { hooks: u32, layers: u32, locked: u64 }
    Hook { function: Name, kinds: u32, armed: u32 }
    Tally { events: u64, bytes: u64, dropped: u64 }
    Drop {
        time: u64, layer: Name, device: Name, lost: u32, reason: u32, index: u32, length: u32,
        pid: u32, uid: u32, comm: [u8; 16], vendor: u16, product: u16, bus: u16, peer: [u8; 6],
        address: u8, kind: u8, flags: u8, payload_bytes: u8, payload: [u8; 64],
    }
}

pub const SET_FLAG: u16 = 0;
pub const SET_COUNTER: u16 = 1;
pub const ADD_TO_COUNTER: u16 = 2;

pub const MONITORED: u8 = 1;
pub const FROM_DEVICE: u8 = 2;
pub const HAS_USB: u8 = 4;
pub const HAS_PEER: u8 = 8;
pub const HAS_PROCESS: u8 = 16;

/// Returns a text as a NUL-terminated name, or `None` if it does not fit.
pub fn name(text: &str) -> Option<Name> {
    let mut name = [0; 64];
    if text.len() >= name.len() || text.contains('\0') {
        return None;
    }
    name[..text.len()].copy_from_slice(text.as_bytes());
    Some(name)
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}
