//! The service for a network. It keeps what `limen apply` was given in force, and on the interfaces that it manages it
//! finds devices, learns their policies or fetches their MUD files, and confines them.
//!
//! - `settings` is `[network]` as it is written, and `setup` is that with its files read.
//! - `state` is what is stored: the hosts, their files, and the `applied` policies.
//! - `desired` is the pure function from those, and from the `network` as it is, to what the kernel should hold.
//! - The [`Manager`] takes in events and [`Request`]s, changes the state, and reconciles. `review` says what needs approval.
//! - `course` is a host's way from learning to ready, `own` what its owner decides, and `suggest` what its drops call for.
//! - `workers` read whatever comes from outside, and compile.

mod applied;
mod certificate;
mod clock;
mod course;
mod desired;
mod import;
mod leases;
mod logins;
mod makers;
mod manager;
mod messages;
mod network;
mod notebook;
mod own;
mod policy_files;
mod review;
mod room;
mod settings;
mod setup;
mod standing;
mod state;
mod suggest;
mod traffic;
mod workers;

pub use applied::{Application, NewPolicy, Removal};
pub use clock::{parse_time, spoken};
pub use manager::Manager;
pub use messages::*;
pub use settings::{Flags, configured_backend};
pub use standing::Standing;
pub use state::Via;
pub use workers::{Role, work};
