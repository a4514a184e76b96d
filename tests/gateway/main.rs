//! `limen serve` on a network, with real clients and servers. `LIMEN_FULL=1` runs the long counts.

mod approvals;
mod bounds;
mod clients;
mod crashes;
mod cutting_off;
mod failing_open;
#[path = "../harness.rs"]
mod harness;
mod hostile;
mod joining;
mod last_good;
mod load;
mod lookups;
mod maker;
mod model;
mod netfilter;
mod netfilter_names;
mod page_actions;
mod page_browser;
mod page_layout;
mod page_login;
mod pages;
mod reloading;
mod settings;
mod signatures;
mod site;
mod soak;
mod stored;
mod storms;
mod upgrade;
