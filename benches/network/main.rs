//! `scripts/bench network`: Limen beside its peers, in one run. `docs/performance.md` gives the method.
//! Arguments choose parts: `forwarding`, `test-run`, `loading`, `replay`.

#![allow(clippy::print_stdout, reason = "the results are the output")]

mod forwarding;
mod gateway;
mod loading;
mod peers;
mod replay;
#[path = "../samples.rs"]
mod samples;
mod test_run;
mod workload;

const LIMEN: &str = env!("CARGO_BIN_EXE_limen");

fn main() {
    samples::run_chosen(&[
        ("forwarding", forwarding::run),
        ("test-run", test_run::run),
        ("loading", loading::run),
        ("replay", replay::run),
    ]);
}
