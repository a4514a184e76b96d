//! Puts network policies in force, with BPF, nftables or iptables.
//!
//! - A [`Desired`] state says which device is to be under which policies, on which ports. It is plain data.
//! - The [`Reconciler`] observes the kernel, compares digests, and puts right what differs. Nothing else writes to it.
//! - It compiles nothing large itself: it hands out a [`Job`], and its caller runs a [`Compiler`] wherever suits it.
//! - `bpf` and `netfilter` are the back ends. The BPF programs are in `c/`.
//! - [`Topology`], [`Tap`], [`Sampler`], [`Watcher`] and [`bypasses`] only look: at interfaces, frames, flows, drops and ways round the rules.

mod backend;
mod bpf;
mod bypass;
mod cache;
mod compile;
mod desired;
mod digest;
mod netfilter;
mod reconcile;
mod recorder;
mod status;
#[allow(unsafe_code)]
mod tap;
mod topology;

pub use backend::{BackendKind, Scope};
pub use bpf::{Detached, DropEvent, Hook, Sampler, Samples, Version1, Version1Device, Version1Layer, Watcher};
pub use bypass::{Bypass, bypasses};
pub use compile::{Compiled, Compiler, Job, PolicyText, check};
pub use desired::{Desired, Device, LayerSpec, NOTHING, Owner, Port, SharedSite, Stack, Target};
pub use digest::Digest;
pub use reconcile::{Installation, Readiness, Reconciler};
pub use recorder::record;
pub use status::{DeviceStatus, InterfaceStatus, KernelStatus, NetfilterStatus, PolicyStatus};
pub use tap::Tap;
pub use topology::{Change, Link, Monitor, Topology, fill_in, neighbours};
