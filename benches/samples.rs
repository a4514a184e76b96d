//! Repeated measurements, and how they are printed.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::fmt;
use std::time::Instant;

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

#[derive(Clone, Default)]
pub struct Samples(pub Vec<f64>);

impl Samples {
    pub fn quantile(&self, fraction: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[((sorted.len() - 1) as f64 * fraction).round() as usize]
    }

    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// Round by round, so that what slowed a whole round cancels out.
    pub fn less(&self, baseline: &Self) -> Self {
        Self(self.0.iter().zip(&baseline.0).map(|(own, base)| own - base).collect())
    }
}

/// The median, and the quartiles.
impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = usize::from(self.median().abs() < 100.0);
        write!(f, "{:.digits$} ({:.digits$} to {:.digits$})", self.median(), self.quantile(0.25), self.quantile(0.75))
    }
}

/// Measures each of several things once a round, so that drift falls on all alike.
pub fn interleaved(things: usize, rounds: usize, mut measure: impl FnMut(usize) -> f64) -> Vec<Samples> {
    let mut samples = vec![Samples::default(); things];
    for round in 0..rounds {
        for thing in (0..things).map(|thing| (thing + round) % things) {
            samples[thing].0.push(measure(thing));
        }
    }
    samples
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

pub fn on_one_cpu<T>(work: impl FnOnce() -> T) -> T {
    let (all, mut one) = (sched_getaffinity(None).unwrap(), CpuSet::new());
    one.set((0..CpuSet::MAX_CPU).rfind(|&cpu| all.is_set(cpu)).unwrap());
    sched_setaffinity(None, &one).unwrap();
    let result = work();
    sched_setaffinity(None, &all).unwrap();
    result
}

pub fn table(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: &[&dyn fmt::Display]) {
    println!("| {} |", Vec::from_iter(cells.iter().map(ToString::to_string)).join(" | "));
}

pub fn target(what: &str, ratio: f64, most: f64) {
    println!("- {what}: {ratio:.3}, target at most {most}: {}", if ratio <= most { "met" } else { "MISSED" });
}

/// Runs the parts that the command line names, or all of them.
pub fn run_chosen(parts: &[(&str, fn())]) {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (_, run) in parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name)) {
        run();
    }
}
