//! The gateway's web page, and its metrics. The worker that serves them has no privilege and keeps nothing between
//! requests: it passes a user's session to the manager with each errand, and the manager checks it.
//!
//! - `server` takes connections, with or without TLS, and `http` reads a request and writes the response.
//! - `forgery` refuses what another site may have sent, and `session` is the cookie.
//! - `routes` asks the `manager` for what an address shows, and `forms` turns what was posted into an errand.
//! - `views` are the pages, which have no script and load nothing. `metrics` is for Prometheus.

mod forgery;
mod forms;
mod http;
mod manager;
mod metrics;
mod routes;
mod server;
mod session;
mod views;

pub use server::run;
