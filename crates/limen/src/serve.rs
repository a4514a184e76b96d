//! `limen serve`.

use limen_daemon::Config;
use limen_policy::printable;

use crate::Outcome;
use crate::output::aside;

pub fn run() -> Outcome {
    match limen_daemon::serve(&Config::load()?, |line| aside(&printable(&line.replace('\n', "; "))))? {}
}
