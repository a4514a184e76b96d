//! `scripts/bench peripherals`: one program for a policy, against LBM's one for each rule, in one run.
//! `docs/performance.md` gives the method. Arguments choose parts: `rules`, `growth`, `replay`.

#![allow(clippy::print_stdout, reason = "the results are the output")]

#[path = "../../tests/harness.rs"]
mod harness;
mod programs;
mod replay;
#[path = "../samples.rs"]
mod samples;
#[path = "../../tests/peripherals/traffic.rs"]
mod traffic;

/// As in the `limen` command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    samples::run_chosen(&[
        ("rules", programs::against_one_for_each_rule),
        ("growth", programs::growth),
        ("replay", replay::run),
    ]);
}
