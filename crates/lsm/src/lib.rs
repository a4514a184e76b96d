//! Enforces rules for peripherals where no module loads, as under Secure Boot. The programs are in `c/`.
//!
//! - A policy's rules on opens and on storage are a [`Layer`] of BPF LSM programs, with its checked program in them.
//!   [`require_lsm`] says whether this kernel runs such programs.
//! - [`KeyRemover`] takes the keys out of a HID device, through HID-BPF.
//! - Both are pinned, so they stay in force with no process running.

mod drops;
mod keys;
mod layer;
mod load;
mod maps;
mod nodes;
mod pins;
mod probe;

pub use drops::Drops;
pub use keys::{KeyRemover, keyless_devices, require_hid_bpf, restore_keys};
pub use layer::{Device, Layer};
use limen_error::Error;
pub use load::{Loaded, MAX_LAYERS, Policy};
pub use probe::require_lsm;

/// The usual remedy for an error of BPF speaks of the network. The verifier gives its reason just before its totals.
fn failed(error: limen_linux::bpf::Error) -> Error {
    let reason = error.log.lines().nth_back(1).map(|line| format!(": {line}")).unwrap_or_default();
    Error::machine(format!("cannot {}: {}{reason}", error.action, error.cause))
}

macro_rules! object {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".o"))
    };
}
use object;
