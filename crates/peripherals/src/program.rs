//! A policy's one eBPF program, which the proved checker has passed. There is no other way to make one.

use std::io::ErrorKind;

use limen_bpf::extended::{self, CompileError};
use limen_policy::{Cause, Diagnostic, Event, Value};
use limen_proved::{CheckedProgram, NativeRefusal};

use crate::event::View;
use crate::layout::{SLOTS, Slot};
use crate::record::Record;
use crate::statement::{cause, statement};
use crate::{Error, Rules};

pub struct Program(pub(crate) CheckedProgram);

/// What the proved checker says of any compiler's program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verification {
    Equal,
    /// The record, the fields of it that rules read, and what each side makes of it.
    Differs {
        record: Vec<u8>,
        event: String,
        policy: String,
        program: String,
    },
    Invalid(String),
    Undecided,
}

impl Rules {
    pub fn compile(&self) -> Result<Program, Error> {
        let statement = statement(&self.policy).map_err(|error| self.refuse(error))?;
        extended::compile(&statement).map(Program).map_err(|error| match error {
            CompileError::Bug(reason) => Error::Bug(reason),
            CompileError::TooLarge { verdict } => {
                let rule = verdict
                    .and_then(|verdict| cause(&self.policy, verdict)?.rule())
                    .map(|rule| &self.policy.rules[rule]);
                let message =
                    format!("this {} is too large for one program", if rule.is_some() { "rule" } else { "policy" });
                let hint = "put values into sets, and split a rule that crosses many unrelated fields";
                self.refuse(Diagnostic::error(rule.and_then(|rule| rule.span), message).hint(hint)).into()
            }
        })
    }

    pub fn verify(&self, program: &[u8]) -> Result<Verification, Error> {
        Ok(match extended::verify(&statement(&self.policy).map_err(|error| self.refuse(error))?, program) {
            extended::Verification::Equal => Verification::Equal,
            extended::Verification::Invalid(reason) => Verification::Invalid(reason),
            extended::Verification::Undecided => Verification::Undecided,
            extended::Verification::Differs { record, policy, program } => {
                let event = self.describe_event(&Record::from_bytes(&record).unwrap_or_default(), [policy, program]);
                Verification::Differs { record, event, policy: self.describe(policy), program: self.describe(program) }
            }
        })
    }

    /// Returns a line of annotated assembly for each instruction.
    pub fn listing(&self, program: &Program) -> Vec<String> {
        let annotated = |(at, line): (usize, extended::Line)| {
            let comment =
                line.offset.map(slot_name).or(line.verdict.map(|verdict| self.describe(verdict))).unwrap_or_default();
            format!("{:<8}{:<40}; {comment}", format!("{at}:"), line.text).trim_end_matches([' ', ';']).to_owned()
        };
        extended::listing(&program.0).into_iter().enumerate().map(annotated).collect()
    }

    fn describe(&self, verdict: u32) -> String {
        let label = |rule: usize| self.policy.rules[rule].label(&self.source);
        match cause(&self.policy, verdict) {
            Some(Cause::Rule(rule)) => format!("{} ({})", self.policy.rules[rule].outcome.action, label(rule)),
            Some(Cause::Unreadable(rule)) => format!("drop ({} cannot be judged)", label(rule)),
            Some(Cause::Default) => "the default".into(),
            None => format!("nothing ({verdict:#x})"),
        }
    }

    /// Describes an event by its kind, and by the numeric fields that the rules with these verdicts read.
    fn describe_event(&self, record: &Record, verdicts: [u32; 2]) -> String {
        let view = View::new(record, Value::Absent);
        let schema = self.policy.schema;
        let Some(kind) = schema.boundary.kinds.get(view.kind()) else {
            return format!("an event of kind {}", view.kind());
        };
        let rules = verdicts.into_iter().filter_map(|verdict| cause(&self.policy, verdict)?.rule());
        let fields: std::collections::BTreeSet<_> =
            rules.flat_map(|rule| self.policy.rules[rule].condition.fields()).collect();
        let fact = |field| match view.read(field) {
            Value::Number(value) => Some(format!(" {}={value:#x}", schema.field(field).name)),
            _ => None,
        };
        format!("`{kind}`{}", fields.into_iter().filter_map(fact).collect::<String>())
    }
}

impl Program {
    /// Returns the bare array of `struct bpf_insn`.
    pub fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }

    /// Loads the program through the kernel's verifier, and attaches it to nothing.
    pub fn load(&self) -> Result<limen_linux::bpf::Program, Error> {
        limen_bpf::load_checked(&self.0).map_err(|error| match error.cause.kind() {
            ErrorKind::ArgumentListTooLong => Error::TooLongForVerifier { instructions: self.bytes().len() / 8 },
            _ => error.into(),
        })
    }

    /// Returns the x86-64 that the kernel makes of this program, or has made of the one with this id.
    pub fn native_code(&self, id: Option<u32>) -> Result<Vec<u8>, Error> {
        let hardening = std::fs::read_to_string("/proc/sys/net/core/bpf_jit_harden").unwrap_or_default();
        if !cfg!(target_arch = "x86_64") {
            return Err(Error::NoNativeCode {
                reason: "the checker knows only what Linux writes for x86-64",
                remedy: None,
            });
        } else if hardening.trim() == "2" {
            return Err(Error::NoNativeCode {
                reason: "the kernel blinds its constants",
                remedy: Some("set net.core.bpf_jit_harden to 1"),
            });
        }
        let missing = |id| Error::Input(format!("no BPF program has the id {id}"));
        let loaded =
            id.map_or_else(|| self.load(), |id| limen_linux::bpf::Program::open(id)?.ok_or_else(|| missing(id)))?;
        loaded.native_code()?.ok_or(Error::NoNativeCode {
            reason: "the kernel makes none, or hides it",
            remedy: Some("run as root, with net.core.bpf_jit_enable at 1 and kernel.kptr_restrict below 2"),
        })
    }

    /// Has the proved checker compare the kernel's x86-64 with this program.
    pub fn check_native(&self, code: &[u8]) -> Result<(), NativeRefusal> {
        self.0.check_native(code)
    }
}

fn slot_name(offset: u16) -> String {
    let found = SLOTS.iter().find(|(_, slot)| slot.range().contains(&offset.into()));
    let name = |&(name, Slot { at, .. }): &(&str, Slot)| {
        name.to_lowercase() + &if offset > at { format!(" + {}", offset - at) } else { String::new() }
    };
    found.map(name).unwrap_or_default()
}
