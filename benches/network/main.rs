//! `scripts/bench network`: Limen beside its peers, in one run. `docs/performance.md` gives the method.
//! Arguments choose parts: `forwarding`, `test-run`, `loading`, `replay`.

#![allow(clippy::print_stdout, reason = "the results are the output")]

mod forwarding;
mod gateway;
mod loading;
mod peers;
mod replay;
mod samples;
mod test_run;
mod workload;

const LIMEN: &str = env!("CARGO_BIN_EXE_limen");

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: [(&str, fn()); 4] = [
        ("forwarding", forwarding::run),
        ("test-run", test_run::run),
        ("loading", loading::run),
        ("replay", replay::run),
    ];
    for (_, run) in parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name)) {
        run();
    }
}
