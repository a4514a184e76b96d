//! The boundary of peripherals: rules for USB, Bluetooth and NFC, compiled to one checked eBPF program.
//!
//! - [`read`] takes Limen's language, USBGuard's rules and settings, LBM's expressions and `usbtables` commands.
//! - A hook describes an event in a [`Record`], whose [`layout`] the `fields` give names to.
//! - [`Rules::compile`] states a policy as conditions on that record, and the proved checker passes the
//!   program for it or nothing is made.
//! - [`replay`] makes the same records from captures and from [`Device`]s; [`learn`] makes an allowlist of those.

mod admission;
mod event;
mod fields;
pub mod gate;
mod judge;
pub mod kernel;
pub mod layout;
mod learn;
mod program;
mod read;
mod record;
pub mod replay;
mod statement;
mod usb;

use std::sync::Arc;

pub use fields::{Kind, schema};
pub use judge::Judgement;
pub use learn::{Learned, learn};
use limen_policy::{Diagnostic, Policy, Refusal, Source, Value};
pub use limen_proved::NativeRefusal;
pub use program::{Program, Verification};
pub use read::{gather, read, recognises};
pub use record::Record;
pub use usb::device::Device;
pub use usb::sysfs::{DEVICES, attached};

/// A policy, with the file that it was read from.
#[derive(Clone, Debug)]
pub struct Rules {
    pub source: Arc<Source>,
    pub policy: Policy,
    /// What was odd about the file.
    pub warnings: Vec<Diagnostic>,
}

impl Rules {
    /// What the program must return for a record, by the reference evaluator.
    pub fn verdict(&self, record: &Record) -> u32 {
        statement::verdict(
            &self.policy,
            self.policy.decide(&event::View::new(record, Value::Absent)).map(|decision| decision.cause),
        )
    }

    pub fn covers(&self, kind: Kind) -> bool {
        self.policy.defaults[kind as usize].is_some()
    }

    fn refuse(&self, diagnostic: Diagnostic) -> Refusal {
        Refusal::new(&self.source, diagnostic)
    }
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Policy(#[from] Refusal),
    #[error(transparent)]
    Capture(#[from] limen_capture::Error),
    #[error("{0}")]
    Input(String),
    #[error("{0}\nloading BPF needs root, and Linux 6.1 or later")]
    Kernel(#[from] limen_linux::bpf::Error),
    /// With the remedy.
    #[error("there is no machine code to check: {0}")]
    NoNativeCode(&'static str),
    #[error(
        "the checker rejected the compiled program, so nothing was written or loaded: {0}\nthis is a bug in Limen, not in the policy: please report it, with the policy"
    )]
    Bug(String),
}
