//! The worker, against a mock of the manager. `tests/gateway` has the real one, and a real browser.

mod client;
mod login;
mod mock;
mod pages;
mod refusals;
