//! Time and memory at a usual input, and at ten times that.

#![allow(clippy::print_stdout, reason = "the results are the output")]

#[path = "../tests/product/formats.rs"]
mod formats;
#[path = "../tests/harness.rs"]
mod harness;
mod samples;

use harness::{Files, LIMEN, tool};
use samples::Samples;

/// The medians of milliseconds and of peak MiB.
fn measure(files: &Files, verb: &str, policy: &str) -> [f64; 2] {
    let (report, policy) = (files.path("report"), files.write("policy", policy));
    let once = |_| {
        let time = samples::milliseconds(|| drop(tool("time", &["-f%M", "-o", &report, LIMEN, verb, &policy])));
        [time, std::fs::read_to_string(&report).unwrap().trim().parse::<f64>().unwrap() / 1024.0]
    };
    let rounds: Vec<_> = (0..5).map(once).collect();
    [0, 1].map(|figure| Samples(rounds.iter().map(|round| round[figure]).collect()).median())
}

fn main() {
    let files = Files::new();
    samples::table("`limen check`, at 200 rules and at 2,000", &["Format", "ms", "Times", "MiB", "Times"]);
    for (name, make) in formats::ALL {
        let [usual, large] = [200, 2_000].map(|rules| measure(&files, "check", &make(rules)));
        let figures = [0, 1].map(|at| format!("{:.0}, {:.0} | {:.1}", usual[at], large[at], large[at] / usual[at]));
        println!("| {name} | {} |", figures.join(" | "));
    }
}
