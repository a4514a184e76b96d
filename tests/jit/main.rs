//! The JIT, end to end. `LIMEN_FULL=1` runs the long counts.

mod bytecode;
mod captures;
#[path = "../syscalls/classic.rs"]
mod classic;
#[path = "../harness.rs"]
mod harness;
mod kernel_code;
mod library;
mod linking;
mod policies;
mod programs;
mod random;
mod runner;
mod site;
mod sockets;
