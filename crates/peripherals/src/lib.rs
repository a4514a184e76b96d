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
mod recency;
mod record;
pub mod replay;
mod shortcut;
mod statement;
mod usb;

use std::sync::Arc;

pub use fields::{Kind, schema};
pub use judge::Judgement;
pub use learn::{Learned, learn};
use limen_policy::{Diagnostic, Policy, Refusal, Source, Value};
pub use limen_proved::NativeRefusal;
pub use program::{Program, Verification};
pub use read::{Audit, AuditBackend, DaemonSettings, Grant, daemon_settings, gather, read, recognises};
pub use record::Record;
pub use shortcut::{FIXED, Shortcut};
pub use usb::device::Device;
pub use usb::names::{InterfaceSummary, hazards, summarise};
pub use usb::sysfs::{DEVICES, attached, node_number};

/// A policy, with the file that it was read from.
#[derive(Clone, Debug)]
pub struct Rules {
    pub source: Arc<Source>,
    pub policy: Policy,
    /// The warnings from reading the file.
    pub warnings: Vec<Diagnostic>,
}

impl Rules {
    /// Returns what the program must return for a record, by the reference evaluator.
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

const BUG: &str = "the checker rejected the compiled program, so nothing was written or loaded";
const BUG_REMEDY: &str = "this is a bug in Limen, not in the policy: please report it, with the policy";
const BPF_REMEDY: &str = "loading BPF needs root, and Linux 6.1 or later";
const VERIFIER_LIMIT_REMEDY: &str = "put values into sets, or name devices by fewer fields";

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Policy(#[from] Refusal),
    #[error(transparent)]
    Capture(#[from] limen_capture::Error),
    #[error("{0}")]
    Input(String),
    #[error("the policy's {instructions} instructions are more than the kernel's verifier follows")]
    TooLongForVerifier { instructions: usize },
    #[error("{0}")]
    Kernel(#[from] limen_linux::bpf::Error),
    /// The kernel's machine code cannot be had.
    #[error("there is no machine code to check: {reason}")]
    NoNativeCode { reason: &'static str, remedy: Option<&'static str> },
    #[error("{BUG}: {0}")]
    Bug(String),
}

impl From<Error> for limen_error::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Policy(refusal) => refusal.into(),
            Error::Capture(error) => error.into(),
            Error::Input(message) => Self::input(message),
            Error::TooLongForVerifier { .. } => Self::input(error).remedy(VERIFIER_LIMIT_REMEDY),
            Error::Kernel(error) => Self::from(error).remedy(BPF_REMEDY),
            Error::NoNativeCode { remedy, .. } => Self { remedy: remedy.map(String::from), ..Self::machine(error) },
            Error::Bug(_) => Self::machine(error).remedy(BUG_REMEDY),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remedy_becomes_a_field_and_a_line_break_in_a_name_does_not() {
        let convert = limen_error::Error::from;
        assert_eq!(
            convert(Error::NoNativeCode { reason: "it is hidden", remedy: Some("run as root") }),
            limen_error::Error::machine("there is no machine code to check: it is hidden").remedy("run as root")
        );
        assert_eq!(convert(Error::TooLongForVerifier { instructions: 9 }).remedy.unwrap(), VERIFIER_LIMIT_REMEDY);
        assert_eq!(convert(Error::Input("a\nb".into())), limen_error::Error::input("a\nb"));
    }
}
