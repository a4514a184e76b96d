//! The service for peripherals. It judges each device as it is plugged in, and keeps the modules' policies in force.
//!
//! - `state` is what is stored: the policies, and the administrator's own `decisions`.
//! - `verdicts` is the pure function from those to what each attached device may do. `impact` compares two such results.
//! - The [`Manager`] reconciles: `enforce` does so for USB, `cards` for PCI and Thunderbolt, and `means` for traffic.
//! - The means are the `modules`, or else BPF's `layers`, with marks on `disks` and HID-BPF for `keyboards`.
//! - `requests` and `report` answer each [`Request`], some of which come from other users through `delegation`.
//! - `watchers` and `drops` hear from the kernel and from logind. The `trail` records all that happens.

mod cards;
mod decisions;
mod delegation;
mod disks;
mod drops;
mod enforce;
mod impact;
mod keyboards;
mod known;
mod layers;
mod logind;
mod manager;
mod means;
mod messages;
mod modules;
mod remount;
mod report;
mod requests;
mod settings;
mod stack;
mod state;
mod trail;
mod users;
mod verdicts;
mod watchers;

pub use delegation::ask_as_user;
pub use manager::Manager;
pub use messages::{
    Choice, Decided, DecisionStatus, DeviceStatus, Effect, GateStatus, Impact, InterfaceStatus, Notice, PolicyStatus,
    Request, RuleStatus,
};
pub use state::{Applied, THIS_BOOT};
pub use trail::EVENTS;
pub use users::caller;
