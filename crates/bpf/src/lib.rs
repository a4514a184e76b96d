//! The BPF emitters. [`classic`] turns decision diagrams into classic programs, and [`extended`] compiles policies over
//! records to eBPF.

pub mod classic;
pub mod extended;

use limen_linux::bpf::{Program, Result};
use limen_proved::CheckedProgram;

/// Loads a program that the proved checker has passed, for a test run or for a module to run.
pub fn load_checked(program: &CheckedProgram) -> Result<Program> {
    Program::load_xdp(program.bytes())
}
