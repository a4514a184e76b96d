//! The harness, with what only the network's tests need.

use std::path::PathBuf;

use limen_capture::link;
use rustix::thread::{CpuSet, sched_setaffinity};

pub use crate::harness::*;

pub fn corpus() -> Option<PathBuf> {
    corpus_of("network")
}

/// Keeps this thread on one processor.
pub fn pin_to(cpu: usize) {
    let mut only = CpuSet::new();
    only.set(cpu);
    sched_setaffinity(None, &only).unwrap();
}

impl Files {
    /// A policy that drops by default.
    pub fn policy(&self, name: &str, rules: &str) -> String {
        self.write(name, format!("policy network\ndefault drop\n{rules}\n"))
    }

    pub fn capture(&self, name: &str, frames: &[Vec<u8>]) -> String {
        self.write(name, pcap(link::ETHERNET, frames))
    }
}
