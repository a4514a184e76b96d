//! The shared crate, on a made-up boundary that uses everything a boundary can declare.

mod analysis;
mod meaning;
mod slips;
mod syntax;
mod toy;
