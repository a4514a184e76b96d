//! The runtime of `limen serve`. It keeps the machine as the stored state says, and names no boundary.
//!
//! - A [`Service`] guards one boundary. It turns the [`Store`] into a desired state, and reconciles the kernel with that.
//! - [`serve`] runs each service's loop. [`ask`] sends it a request, or runs the same code in this process if no daemon runs.
//! - [`Config`] is the one file of settings. Those that were last in force are stored, and come first at a start.
//! - All services share one [`Status`], one stream of [`Event`]s and one log, through their [`Runtime`].
//! - [`history`] keeps events for a set time, and [`alerts`] sends those that need attention.
//! - [`backup`] puts all of that, with the settings, into one file, and back.
//! - [`worker`] starts the processes that read what comes from outside.

pub mod alerts;
pub mod backup;
mod client;
mod clock;
pub mod config;
mod control;
mod event;
pub mod history;
mod mailbox;
pub mod namespace;
mod rate;
mod registry;
mod runtime;
mod serve;
mod service;
mod settings;
mod status;
pub mod store;
pub mod worker;

pub use client::{ask, events, reload};
pub use clock::Now;
pub use config::Config;
pub use control::is_running;
pub use event::{Event, Level, Sink};
pub use history::Filter;
pub use mailbox::Mailbox;
pub use rate::TokenBucket;
pub use registry::{Registration, suspend};
pub use runtime::{Mode, Runtime};
pub use serve::{check, serve, serve_early};
pub use service::{Reply, Service};
pub use status::Status;
pub use store::Store;
