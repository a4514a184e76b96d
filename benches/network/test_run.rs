//! The programs alone, under `BPF_PROG_TEST_RUN`: against the paper's design, and as devices and rules grow.

use std::sync::Arc;

use limen_datapath::Detached;
use limen_network::{Confinement, Direction, Layer, Mac, Site};
use limen_policy::Source;

use crate::peers;
use crate::samples::{interleaved, on_one_cpu, table, target};
use crate::workload::{self, DEVICES, FLOWS, Flow, GATEWAY, LAN};

const REPEAT: u32 = 500;

struct Case {
    name: String,
    kernel: Detached,
    frames: Vec<Vec<u8>>,
}

/// So many devices send, out of so many that are loaded.
fn case(name: &str, active: usize, loaded: usize, rules: usize, rate: &str) -> Case {
    let confine = |number| {
        let source = Arc::new(Source::new("bench", &workload::mud_file(&workload::flows(number, rules), rate)));
        let site = Site { lan: vec![LAN.parse().unwrap()], gateways: vec![GATEWAY.ip], ..Site::default() };
        let layer = Layer::new(source.clone(), limen_network::read(&source).unwrap().0, site);
        Arc::new(Confinement::new(vec![layer]).unwrap())
    };
    let confinements: Vec<_> = (0..active).map(confine).collect();
    let devices: Vec<_> =
        (0..loaded).map(|number| (Mac(workload::device(number).mac), confinements[number % active].clone())).collect();
    let mut kernel = Detached::live(&devices).unwrap();
    let every = (0..active).flat_map(|number| workload::flows(number, rules));
    let flows: Vec<_> = every.step_by((active * rules / 1_000) | 1).collect();
    for [query, answer] in flows.iter().filter_map(Flow::lookup) {
        kernel.time(Direction::FromDevice, &query, 1).unwrap();
        kernel.time(Direction::ToDevice, &answer, 1).unwrap();
    }
    Case { name: name.into(), kernel, frames: flows.iter().map(Flow::allowed).collect() }
}

fn mean(frames: &[Vec<u8>], mut time: impl FnMut(&[u8]) -> (bool, u32)) -> f64 {
    let each = frames.iter().map(|frame| time(frame)).inspect(|(passed, _)| assert!(passed));
    each.map(|(_, nanoseconds)| f64::from(nanoseconds)).sum::<f64>() / frames.len() as f64
}

pub fn run() {
    let mut cases = vec![
        case("Limen, 50 devices of 20 rules", DEVICES, DEVICES, FLOWS, "0"),
        case("the same, every rule with a rate limit", DEVICES, DEVICES, FLOWS, "1000000000/minute"),
        case("10 devices active, 10 loaded", 10, 10, FLOWS, "0"),
        case("10 devices active, 10,000 loaded", 10, 10_000, FLOWS, "0"),
    ];
    cases.extend(
        [10, 100, 1_000, 10_000].map(|rules| case(&format!("one device, {rules} rules each way"), 1, 1, rules, "0")),
    );
    let paper = peers::paper(&workload::home());
    let samples = on_one_cpu(|| {
        interleaved(cases.len() + 1, 15, |index| match cases.get_mut(index) {
            Some(Case { kernel, frames, .. }) => {
                mean(frames, |frame| kernel.time(Direction::FromDevice, frame, REPEAT).unwrap())
            }
            None => mean(&cases[0].frames, |frame| {
                paper.test_run(frame, REPEAT).map(|run| (run.result != 2, run.nanoseconds)).unwrap()
            }),
        })
    });
    table("The program alone, for an allowed packet", &["Case", "ns"]);
    for (name, samples) in cases.iter().map(|case| &*case.name).chain(["the paper's design, 1,000 rules"]).zip(&samples)
    {
        println!("| {name} | {samples} |");
    }
    println!();
    target("Against the paper's design", samples[0].median() / samples[cases.len()].median(), 1.25);
    target("The same, every rule with a rate limit", samples[1].median() / samples[cases.len()].median(), 1.25);
    target("10,000 devices loaded, against 10", samples[3].median() / samples[2].median(), 1.5);
}
