//! The boundary of system calls, end to end. `LIMEN_FULL=1` runs the long counts.

mod advice;
mod classic;
mod corpus;
mod faults;
#[path = "../harness.rs"]
mod harness;
mod kernel;
mod language;
mod library;
mod peers;
mod random;
mod readers;
mod refusals;
mod running;
mod sshd;
mod support;
mod systemd;
