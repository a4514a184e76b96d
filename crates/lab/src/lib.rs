//! Throwaway networks and hand-made frames, for the demo, the tests and the benchmarks.
//!
//! A [`Host`] is a network namespace with no name, so it is gone when this process is, however that
//! ends. A [`Home`] is a few of them, wired as a household is. [`frames`] and [`dns`] build packets.

pub mod dns;
pub mod frames;
mod home;
#[allow(unsafe_code)]
mod host;
#[allow(unsafe_code)]
mod wire;

pub use home::Home;
pub use host::{Daemon, Host};
pub use wire::Wire;
