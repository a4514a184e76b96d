//! The boundary of system calls, end to end. `LIMEN_FULL=1` runs the long counts.

mod advice;
mod classic;
mod corpus;
mod exports;
mod faults;
#[path = "../harness.rs"]
mod harness;
mod kernel;
mod landlock;
mod language;
mod learning;
mod library;
mod minijail;
mod peers;
mod random;
mod readers;
mod refusals;
mod review;
mod running;
mod runtimes;
mod servers;
mod sshd;
mod support;
mod systemd;
mod units;
mod ways;
