//! `limen serve` on a network, with real clients and servers. `LIMEN_FULL=1` runs the long counts.

mod approvals;
mod bounds;
mod clients;
mod crashes;
#[path = "../harness.rs"]
mod harness;
mod hostile;
mod joining;
mod last_good;
mod maker;
mod pages;
mod settings;
mod signatures;
mod site;
mod soak;
mod stored;
