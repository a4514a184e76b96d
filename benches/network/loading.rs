//! How long whole commands take to add and remove policies, and the kernel memory that they leave.

use crate::gateway::Gateway;
use crate::peers::{nft_elements, nftables};
use crate::samples::{Samples, milliseconds, table, target};
use crate::workload::{self, DEVICES, FLOWS};

const STEPS: [&str; 5] = [
    "50 files, on a bare interface",
    "50 files, beside a device that is there",
    "one more device",
    "swap one policy",
    "remove one device",
];

pub fn run() {
    let (ours, theirs) = (Gateway::new(), Gateway::new());
    let (home, extra) = (workload::home(), workload::flows(DEVICES, FLOWS));
    let (add, delete) = (nft_elements("add", &extra), nft_elements("delete", &extra));
    let (whole, home_only, extra_only) = (nftables(&home), nft_elements("add", &home), nftables(&extra));
    let mut samples = vec![[Samples::default(), Samples::default()]; STEPS.len()];
    let mut step = |index: usize, limen: &dyn Fn(), script: &str| {
        samples[index][0].0.push(milliseconds(limen));
        samples[index][1].0.push(milliseconds(|| theirs.nft(script)));
    };
    let clear = || {
        ours.limen(&["remove", "--all"]);
        theirs.nft("flush ruleset");
    };
    let apply_extra = || ours.apply(DEVICES..DEVICES + 1, &[]);
    for _ in 0..21 {
        step(0, &|| ours.apply(0..DEVICES, &[]), &whole);
        step(2, &apply_extra, &add);
        step(3, &apply_extra, &format!("{delete}{add}"));
        step(4, &|| drop(ours.limen(&["remove", "--device", &workload::mac(DEVICES)])), &delete);
        clear();
        apply_extra();
        theirs.nft(&extra_only);
        step(1, &|| ours.apply(0..DEVICES, &[]), &home_only);
        clear();
    }
    table("Loading policies, whole commands", &["Step", "Limen, ms", "nft -f, ms"]);
    for (name, [limen, nft]) in STEPS.iter().zip(&samples) {
        println!("| {name} | {limen} | {nft} |");
    }
    println!();
    for (name, [limen, nft]) in STEPS.iter().zip(&samples).take(2) {
        target(&format!("{name}, against nft -f"), limen.median() / nft.median(), 1.5);
    }
    ours.apply(0..DEVICES, &[]);
    ours.look_up(&home);
    let status: serde_json::Value = serde_json::from_str(&ours.limen(&["status", "--json"])).unwrap();
    target("Kernel memory for 50 devices, in MiB", status["kernel_bytes"].as_f64().unwrap() / f64::from(1 << 20), 12.0);
}
