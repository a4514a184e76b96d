//! `limen serve` on a network, with real clients and servers. `LIMEN_FULL=1` runs the long counts.

mod alerts;
mod approvals;
mod backup;
mod bounds;
mod clients;
mod crashes;
mod cutting_off;
mod failing_open;
#[path = "../harness.rs"]
mod harness;
mod history;
mod hostile;
mod household;
mod joining;
mod last_good;
mod life;
mod load;
mod lookups;
mod maker;
mod mending;
mod model;
mod netfilter;
mod netfilter_names;
mod pages;
mod reloading;
mod settings;
mod signatures;
mod site;
mod soak;
mod stored;
mod storms;
mod upgrade;
mod week;
