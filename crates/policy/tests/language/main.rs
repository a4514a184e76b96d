//! The shared crate, on a made-up boundary that uses everything a boundary can declare.

mod analysis;
mod meaning;
mod names;
mod settings;
mod size;
mod slips;
mod syntax;
mod toy;
