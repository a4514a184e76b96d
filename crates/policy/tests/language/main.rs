//! The shared crate, on a made-up boundary that uses everything a boundary can declare.

mod analysis;
mod meaning;
mod syntax;
mod toy;
