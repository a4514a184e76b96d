//! The service for peripherals. It judges each device as it is plugged in, and keeps the modules' policies in force.
//!
//! - `state` is what is stored: the policies, and the administrator's own decisions.
//! - `verdicts` is the pure function from those to what each attached device may do. `impact` compares two such results.
//! - The [`Manager`] reconciles: `enforce` does so for USB, `cards` for PCI and Thunderbolt, and `modules` for traffic.
//! - `requests` and `report` answer each [`Request`]. `watchers` hear from the kernel and from logind.

mod cards;
mod enforce;
mod history;
mod impact;
mod logind;
mod manager;
mod messages;
mod modules;
mod remount;
mod report;
mod requests;
mod settings;
mod stack;
mod state;
mod verdicts;
mod watchers;

pub use manager::Manager;
pub use messages::{
    DeviceStatus, GateStatus, Impact, InterfaceStatus, Loss, Notice, PolicyStatus, Request, RuleStatus,
};
pub use state::{Applied, THIS_BOOT};
