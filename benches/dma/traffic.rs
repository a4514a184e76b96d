//! TCP between two emulated cards of one guest, so each figure is a sender's and a receiver's together.
//! Each mode has a guest of its own. They take turns, and all but one are paused.

use std::env;

use serde_json::json;

use crate::cards::{BOUNCING, FAR, INTEL, KERNEL, Pair, external_port, total, words};
use crate::harness::{Files, count};
use crate::rig::Guest;
use crate::samples::{Samples, table, target};

const MIB: usize = 16;
const EXCHANGES: usize = 500;
/// How TCP batches its segments moves a round by about 1%, which is more than the target's margin. So the two modes of
/// the target get this many guests each.
const BOOTS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Its arguments, which are then checked by `limen audit`.
    Kernel(&'static str),
    Bounced,
    /// The flags of `limen dma protect`.
    Limen(&'static str),
}

const MODES: [(&str, Mode); 8] = [
    ("passthrough", Mode::Kernel("iommu=pt")),
    ("lazy", Mode::Kernel("iommu.strict=0")),
    ("strict", Mode::Kernel("iommu.strict=1")),
    ("bounced", Mode::Bounced),
    ("Limen", Mode::Limen("")),
    ("Limen, huge pages", Mode::Limen("--huge-pages")),
    ("Limen, headers only", Mode::Limen("--headers-only")),
    ("Limen, 512 bytes inspected", Mode::Limen("--inspect 512")),
];
const PASSTHROUGH: usize = 0;
const STRICT: usize = 2;
const LIMEN: usize = 4;

#[derive(Default)]
struct Cost {
    seconds: Samples,
    instructions: Samples,
}

#[derive(Default)]
struct Figures {
    bulk: Cost,
    exchanges: Cost,
    /// The cells of the second table.
    counts: String,
}

fn pump(rounds: usize, bytes: usize) -> String {
    format!("pump {FAR} {rounds} {bytes} {bytes} unchecked")
}

/// Less what a connection that carries nothing costs.
fn measure(guest: &Guest, script: &str, cost: &mut Cost) {
    let clocks = || [guest.processor_seconds(), guest.qmp("query-replay", json!({}))["icount"].as_f64().unwrap()];
    let [first, second, third] = ["", &pump(1, 1), script].map(|script| (guest.ok(script), clocks()).1);
    let [seconds, instructions] = [0, 1].map(|clock| third[clock] - 2.0 * second[clock] + first[clock]);
    cost.seconds.0.push(seconds);
    cost.instructions.0.push(instructions);
}

/// A round of its own, since counting takes time. QEMU counts the flushes, and a kprobe what the kernel bounces.
fn counts(guest: &Guest, near: &str, mode: Mode) -> String {
    let sum = |script: &str| guest.ok(script).lines().map(|line| line.parse::<f64>().unwrap()).sum::<f64>();
    let statistics = format!("cat /sys/class/net/{near}/statistics/[rt]x_packets");
    let bounced = "sed -n 's/.* size: *//p' /sys/kernel/tracing/events/kprobes/bounce/hist";
    let counters = || {
        let (status, flushes) = (guest.protected(), guest.read(".rig/qemu").matches("vtd_inv_desc_iotlb").count());
        let [to, from] = ["bytes_copied_to_device", "bytes_copied_from_device"].map(|name| total(&status, name) as f64);
        let by_kernel = if mode == Mode::Bounced { sum(bounced) } else { 0.0 };
        [sum(&statistics), flushes as f64, to + from + by_kernel, from]
    };
    let trace = |is_on: bool| {
        guest.qmp("trace-event-set-state", json!({ "name": "vtd_inv_desc_iotlb_*", "enable": is_on }));
        let probe = match is_on {
            true => {
                "echo 'p:bounce swiotlb_bounce size=$arg3:u64' >kprobe_events
                echo hist:keys=common_cpu:vals=size >events/kprobes/bounce/trigger"
            }
            false => ": >events/kprobes/bounce/trigger; : >kprobe_events",
        };
        (mode == Mode::Bounced).then(|| guest.ok(&format!("cd /sys/kernel/tracing; {probe}")));
    };
    trace(true);
    let before = counters();
    guest.ok(&pump(1, 4 << 20));
    let after = counters();
    trace(false);
    let [packets, flushes, copied, received] = [0, 1, 2, 3].map(|counter| after[counter] - before[counter]);
    let (status, slots) = (guest.protected(), sum("cat /sys/kernel/debug/swiotlb/io_tlb_used || :"));
    let held = (total(&status, "pool_bytes") >> 10) as f64 + 2.0 * slots;
    let received = if mode == Mode::Bounced { String::new() } else { format!("{:.0}", received / packets) };
    format!("{:.3} | {:.0} | {received} | {held:.0}", flushes / packets, copied / packets)
}

/// It is warm, and paused.
fn prepare(model: &'static str, (name, mode): (&str, Mode)) -> (Guest, Figures) {
    let (files, pair) = (Files::new(), Pair { model, slot: 0x10, is_external: mode == Mode::Bounced });
    // Elsewhere, memory above 4 GiB would have a 32-bit card's buffers bounced in passthrough.
    let ports = [BOUNCING.into(), external_port(&files, 0x10), external_port(&files, 0x11)].concat();
    let ports = if pair.is_external { ports } else { String::new() };
    // With two processors, counting makes the boot take minutes.
    let qemu = format!("{INTEL} -icount shift=1 -smp 1 {ports} {}", pair.arguments());
    let kernel = format!("{KERNEL} {}", if let Mode::Kernel(arguments) = mode { arguments } else { "" });
    let guest = Guest::new(&env::var("LIMEN_KERNEL").unwrap_or("6.1".into()), &kernel, &words(&qemu));
    match mode {
        Mode::Limen(flags) => pair.each(&guest, &format!("limen dma protect $card {flags}")),
        _ => assert_eq!(guest.audited_mode(&pair.addresses()[0]), name),
    }
    guest.ok(&format!("modprobe {model}; cd /sys/kernel; mount -t tracefs none tracing; mount -t debugfs none debug"));
    guest.serve_far();
    let near = pair.link(&guest);
    guest.ok(&format!("{}; {}", pump(1, MIB << 19), pump(10, 1)));
    let figures = Figures { counts: counts(&guest, &near, mode), ..Figures::default() };
    guest.qmp("stop", json!({}));
    (guest, figures)
}

/// Unlike a median, it does not jump between the few ways that a round can go.
fn mean(samples: &Samples) -> f64 {
    samples.0.iter().sum::<f64>() / samples.0.len() as f64
}

/// Gives a fresh guest's bulk instructions, round by round.
fn bulk_of_another_boot(model: &'static str, mode: usize) -> Samples {
    let (guest, mut figures) = prepare(model, MODES[mode]);
    guest.qmp("cont", json!({}));
    for _ in 0..count(11, 41) {
        measure(&guest, &pump(1, MIB << 19), &mut figures.bulk);
    }
    guest.assert_calm();
    figures.bulk.instructions
}

fn report(model: &str, figures: &[Figures]) {
    let columns = ["Mode", "Bulk, MiB/s", "Instructions a KiB", "Exchanges a second", "Instructions an exchange"];
    table(&format!("{model}, emulated; seconds are of QEMU's processor time"), &columns);
    let each = |samples: &Samples, scale: &dyn Fn(f64) -> f64| Samples(samples.0.iter().map(|&it| scale(it)).collect());
    for ((name, _), Figures { bulk, exchanges, .. }) in MODES.iter().zip(figures) {
        println!(
            "| {name} | {} | {:.0} | {} | {:.0} |",
            each(&bulk.seconds, &|seconds| MIB as f64 / seconds),
            mean(&bulk.instructions) / (MIB << 10) as f64,
            each(&exchanges.seconds, &|seconds| EXCHANGES as f64 / seconds),
            mean(&exchanges.instructions) / EXCHANGES as f64,
        );
    }
    let columns = ["Mode", "IOTLB flushes", "Bytes copied", "Of those, on receiving", "KiB held by both cards"];
    table(&format!("{model}, for each packet in bulk"), &columns);
    MODES.iter().zip(figures).for_each(|((name, _), figures)| println!("| {name} | {} |", figures.counts));
    println!();
    let costs = [PASSTHROUGH, STRICT, LIMEN].map(|mode| {
        let Figures { bulk, exchanges, .. } = &figures[mode];
        [bulk.seconds.median(), mean(&bulk.instructions), exchanges.seconds.median(), mean(&exchanges.instructions)]
    });
    for (at, what) in
        ["bulk, time", "bulk, instructions", "exchanges, time", "exchanges, instructions"].iter().enumerate()
    {
        target(&format!("{what}, against passthrough"), costs[2][at] / costs[0][at], 1.11);
        target(&format!("{what}, against strict"), costs[2][at] / costs[1][at], 1.0);
    }
}

pub fn run(model: &'static str) {
    let (guests, mut figures): (Vec<_>, Vec<_>) = MODES.map(|mode| prepare(model, mode)).into_iter().unzip();
    for _ in 0..count(11, 41) {
        for (guest, figures) in guests.iter().zip(&mut figures) {
            guest.qmp("cont", json!({}));
            measure(guest, &pump(1, MIB << 19), &mut figures.bulk);
            measure(guest, &pump(EXCHANGES, 1), &mut figures.exchanges);
            guest.assert_calm();
            guest.qmp("stop", json!({}));
        }
    }
    drop(guests);
    let mut speeds = vec![mean(&figures[PASSTHROUGH].bulk.instructions) / mean(&figures[LIMEN].bulk.instructions)];
    for _ in 1..BOOTS {
        let [passthrough, limen] = [PASSTHROUGH, LIMEN].map(|mode| bulk_of_another_boot(model, mode));
        speeds.push(mean(&passthrough) / mean(&limen));
        figures[PASSTHROUGH].bulk.instructions.0.extend(passthrough.0);
        figures[LIMEN].bulk.instructions.0.extend(limen.0);
    }
    report(model, &figures);
    println!("- Limen's speed against passthrough in bulk, boot by boot: {speeds:.3?}");
}
