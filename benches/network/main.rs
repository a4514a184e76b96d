//! `scripts/bench network`: Limen beside its peers, in one run. `docs/performance.md` gives the method.
//! Arguments choose parts: `forwarding`, `test-run`, `loading`, `replay`, `joining`, `storms`, `watching`, `flood`.

#![allow(clippy::print_stdout, reason = "the results are the output")]

mod flood;
mod forwarding;
mod gateway;
#[path = "../../tests/harness.rs"]
mod harness;
mod joining;
#[path = "../../tests/gateway/load.rs"]
mod load;
mod loading;
#[path = "../../tests/gateway/maker.rs"]
mod maker;
mod peers;
mod replay;
#[path = "../samples.rs"]
mod samples;
#[path = "../../tests/gateway/site.rs"]
mod site;
mod storms;
mod test_run;
mod watching;
mod workload;

use harness::LIMEN;

fn main() {
    samples::run_chosen(&[
        ("forwarding", forwarding::run),
        ("test-run", test_run::run),
        ("loading", loading::run),
        ("replay", replay::run),
        ("joining", joining::run),
        ("storms", storms::run),
        ("watching", watching::run),
        ("flood", flood::run),
    ]);
}
