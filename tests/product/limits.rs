//! Each limit that is refused when exceeded, at its edge. Those that need a kernel are in their boundary's suite.

use std::process::Command;

use crate::formats::{self, joined};
use crate::harness::*;

/// `FILE` among the arguments is given this content. It may use 1 GiB, and a runaway is killed.
fn capped(arguments: &str, content: impl AsRef<[u8]>) -> Run {
    let files = Files::new();
    let (file, out, capture) = (files.write("input", content), files.path("out"), example("thermostat.pcap"));
    let words = arguments.split(' ').map(|word| match word {
        "FILE" => file.clone(),
        "OUT" => out.clone(),
        "CAPTURE" => capture.clone(),
        _ if word.starts_with("policies/") || word.starts_with("examples/") => {
            format!("{}/{word}", repository().display())
        }
        _ => word.into(),
    });
    let caps = ["--data=6000000000", "--cpu=100", "time", "-qf%M", "-o", &files.path("peak"), LIMEN];
    let run = Run::from(Command::new("prlimit").args(caps).args(words).output().unwrap());
    let kilobytes: u64 = std::fs::read_to_string(files.path("peak")).unwrap().trim().parse().unwrap();
    assert!(kilobytes < 1 << 20, "`{arguments}` took {kilobytes} KiB");
    // What a failure prints stays readable.
    Run { out: run.out.chars().take(2000).collect(), err: run.err.chars().take(2000).collect(), ..run }
}

#[track_caller]
fn edge<T: AsRef<[u8]>>(arguments: &str, most: usize, refusal: &str, make: impl Fn(usize) -> T) {
    capped(arguments, make(most)).exits(0);
    capped(arguments, make(most + 1)).exits(2).says(refusal);
}

fn padded(text: &str, bytes: usize) -> String {
    text.to_owned() + &" ".repeat(bytes - text.len())
}

fn network(rules: &str) -> String {
    format!("policy network\ndefault drop\n{rules}\n")
}

fn peripherals(rules: &str) -> String {
    format!("policy peripherals\ndefault allow\n{rules}\n")
}

#[test]
fn sizes_of_files() {
    edge("check FILE", 16 << 20, "limit of 16 MiB", |bytes| padded(&network("#"), bytes));
    edge("filter FILE CAPTURE", 1 << 20, "limit of 1 MiB", |bytes| padded("1\n6 0 0 0\n", bytes));
    capped("check /dev/zero", "").exits(2).says("limit of 16 MiB");
    let native = |bytes| capped("verify --native policies/peripherals/read-only-storage.limen FILE", vec![0; bytes]);
    assert_ne!(native(16 << 20).status, 2);
    native((16 << 20) + 1).exits(2).says("limit of 16 MiB");
}

#[test]
fn a_record_of_a_capture() {
    let replay = |bytes: usize| {
        let mut frame = vec![0; bytes - 16];
        frame[6] = 2;
        capped("test examples/thermostat.json FILE -d 02:00:00:00:00:00 --json", pcap(1, &[frame]))
    };
    replay(16 << 20).exits(0).says("\"frame\":1");
    assert!(!replay((16 << 20) + 1).says("larger than the limit of 16 MiB").out.contains("\"frame\":1"));
}

#[test]
fn rules_in_every_format() {
    for (name, make) in formats::ALL {
        println!("{name}");
        // runc's rule for calls that are newer than the profile, and USBGuard's two for controllers.
        let implied = match name {
            "OCI" | "Kubernetes" => 1,
            "USBGuard" => 2,
            _ => 0,
        };
        edge("show FILE", 20_000 - implied, "at most 20000", make);
    }
    capped("test FILE CAPTURE", formats::mud(20_000)).exits(0);
    capped("check FILE", formats::mud(count(2_000, 20_000))).exits(0);
}

#[test]
fn values_and_names() {
    edge("show FILE", 1_000_000, "1000000 values", |values| {
        let (set, uses) = (joined(1_000, |n| format!("{} ", 2 * n)), "allow if tcp.dstport in s\n".repeat(1_000));
        network(&format!("set s = {{ {set} }}\n{uses}{}", "allow if udp.port == 1".repeat(values - 1_000_000)))
    });
    edge("test FILE CAPTURE", 20_000, "at most 20000 names", |names| {
        network(&format!("allow if peer.name in {{ {} }}", joined(names, |n| format!("n{n}.example "))))
    });
    edge("check FILE", 29, "the datapath cannot test", |sets| {
        network(&joined(sets, |n| format!("drop if tcp.port == {n} and not (peer.name == \"n{n}.example\")\n")))
    });
}

#[test]
fn diagrams_of_a_policy() {
    let tcp = ["srcport", "dstport", "seq_raw", "ack_raw", "window_size_value", "urgent_pointer"];
    let fields = Vec::from_iter(
        tcp.map(|field| format!("tcp.{field}")).into_iter().chain(["ip.len", "ip.id"].map(String::from)),
    );
    // Any two of these rules multiply, so each takes a diagram.
    let rule = |rule: usize| {
        let pair = |n| format!(" or {} == {} and ip.dst == 10.{rule}.{n}.1", fields[rule], 100 + 2 * n);
        format!("allow if from_device and ({})\n", &joined(150, pair)[4..])
    };
    edge("check FILE", 7, "does not fit the datapath's tables", |rules| network(&joined(rules, rule)));
}

/// An IPv6 address with no neighbour takes over two cells.
#[test]
fn bytes_of_a_devices_tables() {
    let policy = |addresses| {
        let address = |n: usize| format!("2001:{0:x}:{1:x}::{0:x}:{2:x} ", n >> 15, n & 0x7fff, 1 + (n & 0x7fff));
        network(&format!("allow if from_device and ipv6.dst in {{ {} }}", joined(addresses, address)))
    };
    capped("check FILE", policy(count(3_000, 100_000))).exits(0);
    capped("check FILE", policy(520_000)).exits(2).says("does not fit the datapath's tables");
}

#[test]
fn nesting_in_every_format() {
    let nested = |open: &str, inside: &str, close: &str, depth| open.repeat(depth) + inside + &close.repeat(depth);
    let formats: [&dyn Fn(usize) -> String; 5] = [
        &|depth| network(&format!("allow if {}", nested("(", "tcp", ")", depth))),
        &|depth| nested("(", "usb.pipe == 1", ")", depth),
        &|depth| formats::mud(1).replacen('{', &format!("{{\"x\": {},", nested("[", "", "]", depth - 1)), 1),
        &|depth| format!("{{\"defaultAction\": \"SCMP_ACT_LOG\", \"comment\": {}}}", nested("[", "", "]", depth - 1)),
        &|depth| {
            format!(
                "kind: SeccompProfile\nspec:\n  defaultAction: SCMP_ACT_LOG\nstatus: {}",
                nested("[", "", "]", depth - 1)
            )
        },
    ];
    for make in formats {
        println!("{}", make(1));
        edge("show FILE", 64, "limit of 64 levels", make);
        capped("show FILE", make(100_000)).exits(2);
    }
}

#[test]
fn programs() {
    let classic = |length: usize| [[0; 8].repeat(length - 1), vec![6, 0, 0, 0, 0, 0, 0, 0]].concat();
    edge("filter FILE CAPTURE", 4096, "4096", classic);
    capped("verify policies/syscalls/compute.limen FILE", classic(4096)).exits(1);
    capped("verify policies/syscalls/compute.limen FILE", classic(4097)).says("4096");
    let extended = |length| capped("verify policies/peripherals/read-only-storage.limen FILE", [0; 8].repeat(length));
    extended(1_000_000).exits(1);
    extended(1_000_001).says("1000000");
}

#[test]
fn profiles_in_one_file() {
    edge("check FILE", 1_000, "at most 1000 filters", |filters| {
        let each =
            |n| format!("\"f{n}\": {{\"default_action\": \"trap\", \"filter_action\": \"allow\", \"filter\": []}}");
        format!("{{{}}}", (0..filters).map(each).collect::<Vec<_>>().join(","))
    });
    edge("show FILE --filter p0", 15, "more than 15 deep", |bases| {
        joined(bases + 1, |n| {
            let base = if n < bases { format!("  baseProfileName: p{}\n", n + 1) } else { String::new() };
            format!("---\nkind: SeccompProfile\nmetadata:\n  name: p{n}\nspec:\n  defaultAction: SCMP_ACT_LOG\n{base}")
        })
    });
}

#[test]
fn text_payload_and_state_of_peripherals() {
    for (field, most) in [("usb.serial", 252), ("usb.hash", 44), ("usb.port_name", 24), ("process.comm", 16)] {
        edge("compile FILE -o OUT", most, &format!("keeps {most} bytes"), |bytes| {
            peripherals(&format!("drop if {field} == \"{}\"", "1".repeat(bytes)))
        });
    }
    edge("compile FILE -o OUT", 1023, "1024 bytes", |at| peripherals(&format!("drop if usb.data[{at}] == 0")));
    for declaration in ["flag NAME", "counter NAME", "census NAME if usb.root_hub"] {
        edge("compile FILE -o OUT", 16, "at most 16", |count| {
            peripherals(&(joined(count, |n| declaration.replace("NAME", &format!("s{n}")) + "\n") + "drop on plug"))
        });
    }
}
