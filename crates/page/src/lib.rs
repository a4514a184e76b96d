//! The gateway's web page, and its metrics.

mod metrics;
mod overview;
mod server;

pub use server::run;
