//! The boundary of peripherals, short of enforcing it. `LIMEN_FULL=1` runs the long counts.

mod corpus;
mod devices;
#[path = "../harness.rs"]
mod harness;
mod hostile;
mod language;
mod lsusb;
mod policies;
mod program;
mod readers;
mod shortcut;
mod support;
mod traffic;
mod usbguard;
