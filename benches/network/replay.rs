//! `limen test` beside `tshark -Y`, on one device's packets.

use std::fs::{self, File};
use std::io::BufWriter;
use std::process::{Command, Stdio};

use limen_capture::{Writer, link};
use tempfile::TempDir;

use crate::LIMEN;
use crate::samples::{interleaved, milliseconds, table, target};
use crate::workload::{self, FLOWS, Flow};

/// Conversations of 20 packets, each from a new port; every tenth is with a host that is not allowed.
fn write_capture(path: &str, flows: &[Flow], packets: u64) {
    let mut writer = Writer::new(BufWriter::new(File::create(path).unwrap()), link::ETHERNET).unwrap();
    let conversations = (0..packets).map(|number| {
        let (conversation, flow) = (number / 20, &flows[(number / 20) as usize % flows.len()]);
        let (port, server) = (
            10_000 + (conversation % 50_000) as u16,
            if conversation % 10 == 7 { flow.server.at("198.19.0.1") } else { flow.server },
        );
        if number % 2 == 0 {
            flow.device.udp(server, (port, flow.port), &[0; 100])
        } else {
            server.udp(flow.device, (flow.port, port), &[0; 100])
        }
    });
    for (frame, number) in flows.iter().filter_map(Flow::lookup).flatten().chain(conversations).zip(0..packets) {
        writer.write(number * 1_000_000, &frame, frame.len()).unwrap();
    }
    writer.finish().unwrap();
}

/// The time in seconds, and the peak memory in MiB.
fn measure(command: &[&str]) -> (f64, f64) {
    let mut said = String::new();
    let time = milliseconds(|| {
        let output = Command::new("time").args(["-f", "%M"]).args(command).stdout(Stdio::null()).output().unwrap();
        said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{said}");
    });
    (time / 1e3, said.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0)
}

pub fn run() {
    let directory = TempDir::new().unwrap();
    let [policy, million, more] =
        ["policy", "million", "more"].map(|name| directory.path().join(name).display().to_string());
    let flows = workload::flows(0, FLOWS);
    fs::write(&policy, workload::mud_file(&flows, "0")).unwrap();
    write_capture(&million, &flows, 1_000_000);
    write_capture(&more, &flows, 4_000_000);
    let allowed: Vec<_> =
        flows.iter().map(|flow| format!("(ip.addr == {} and udp.port == {})", flow.server.ip, flow.port)).collect();
    let filter = format!("not ({})", allowed.join(" or "));
    let commands: [(&str, &[&str]); 4] = [
        ("`limen test`, 1 million packets", &[LIMEN, "test", &policy, &million]),
        ("`limen test --json`, 1 million", &[LIMEN, "test", "--json", &policy, &million]),
        ("`limen test`, 4 million", &[LIMEN, "test", &policy, &more]),
        ("`tshark -n -Y`, 1 million", &["tshark", "-n", "-r", &million, "-Y", &filter]),
    ];
    let mut memory = [0.0; 4];
    let times = interleaved(commands.len(), 3, |index| {
        let (seconds, peak) = measure(commands[index].1);
        memory[index] = peak;
        seconds * 1e3
    });
    table("Replaying a capture", &["Command", "ms", "Peak memory, MiB"]);
    for (((name, _), time), memory) in commands.iter().zip(&times).zip(memory) {
        println!("| {name} | {time} | {memory:.0} |");
    }
    println!();
    target("Time, against tshark", times[0].median() / times[3].median(), 0.05);
    target("Time with --json, against tshark", times[1].median() / times[3].median(), 0.05);
}
