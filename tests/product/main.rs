//! What is alike at every boundary: the manual, the limits, how files are read, and how verbs behave.

#![allow(clippy::print_stdout, reason = "a case that fails shows what was printed")]

mod commands;
mod formats;
#[path = "../harness.rs"]
mod harness;
mod limits;
#[path = "../gateway/maker.rs"]
mod maker;
mod manual;
mod misread;
mod outputs;
#[path = "../guest/rig.rs"]
mod rig;
mod saved;
#[path = "../gateway/site.rs"]
mod site;
mod tidying;
mod verbs;
