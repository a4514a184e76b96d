//! What it costs that the daemon watches and learns every host: for a packet, in memory, and in writes.

use std::fs;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use limen_lab::{Daemon, Wire};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::forwarding::cpu_nanoseconds;
use crate::gateway::Gateway;
use crate::harness::{Files, LIMEN, files_under};
use crate::samples::{interleaved, on_one_cpu, row, table, target};
use crate::site::{family, memory_of, until};
use crate::workload::{self, DEVICES, FLOWS, Flow, home};

const PAGE: u64 = 4096;
const MANY: usize = 1000;

struct Watched {
    daemon: Daemon,
    gateway: Gateway,
    files: Files,
}

impl Watched {
    /// The first `confined` devices are under their MUD files.
    fn new(confined: usize) -> Self {
        let (gateway, files) = (Gateway::new(), Files::new());
        let here = files.path("");
        let mut settings = format!(
            "state-directory = '{here}/state'\nruntime-directory = '{here}/run'\n[network]\ninterfaces = 'lan'\n"
        );
        for number in 0..confined {
            let file = files.write(&number.to_string(), workload::mud_file(&workload::flows(number, FLOWS), "0"));
            settings += &format!("[[network.device]]\nmatch = '{}'\npolicy = '{file}'\n", workload::mac(number));
        }
        let mut command = gateway.router.command(LIMEN).unwrap();
        command.env("LIMEN_CONFIG", files.write("limen.toml", settings)).arg("serve").stderr(Stdio::null());
        let watched = Self { daemon: Daemon(command.spawn().unwrap()), gateway, files };
        until("the daemon answers", || watched.ask(&["suggestions"]));
        watched
    }

    fn ask(&self, arguments: &[&str]) -> Option<Value> {
        let mut command = self.gateway.router.command(LIMEN).unwrap();
        let output = command.env("LIMEN_CONFIG", self.files.path("limen.toml")).args(arguments).arg("--json").output();
        serde_json::from_slice(&output.ok().filter(|output| output.status.success())?.stdout).ok()
    }

    /// Each device joins, and opens all its flows, slowly enough for each to be sampled.
    fn live(&self, devices: usize) {
        let Gateway { lan, router, cloud, .. } = &self.gateway;
        let neighbour = |number| {
            format!("neighbour replace {} lladdr {} dev lan\n", workload::device(number).ip, workload::mac(number))
        };
        router.ip(&String::from_iter((0..devices).map(neighbour))).unwrap();
        let [lan, cloud] = [lan, cloud].map(|host| Wire::open(host, "eth0").unwrap());
        until("all are known", || (self.ask(&["devices"])?["network"].as_array()?.len() >= devices).then_some(()));
        sleep(Duration::from_secs(3));
        for number in 0..devices {
            let flows = workload::flows(number, FLOWS);
            self.gateway.look_up(&flows);
            for flow in flows {
                lan.send(&[flow.allowed()]).unwrap();
                cloud.send(&[flow.answer()]).unwrap();
            }
            sleep(Duration::from_millis(30));
        }
        until("all are stored", || (self.sizes("learning").len() == devices).then_some(()));
        let last = self.ask(&["devices", &workload::mac(devices - 1)]).unwrap();
        assert!(last["life"]["habits"].as_array().unwrap().len() > 1, "{last}");
    }

    fn sizes(&self, directory: &str) -> Vec<u64> {
        let _ = fs::create_dir_all(self.files.path(&format!("state/{directory}")));
        let files = files_under(self.files.path(&format!("state/{directory}")).as_ref());
        files.iter().filter_map(|file| Some(file.metadata().ok()?.len())).collect()
    }

    /// What the daemon has handed to the disk, in whole pages.
    fn written(&self) -> u64 {
        let text = fs::read_to_string(format!("/proc/{}/io", self.daemon.0.id())).unwrap();
        text.lines().find_map(|line| line.strip_prefix("write_bytes: ")?.parse().ok()).unwrap()
    }
}

pub fn run() {
    packets();
    let many = Watched::new(0);
    many.live(MANY);
    let memory = memory_of(&family(many.daemon.0.id()), "Pss");
    let kernel = many.ask(&["status"]).unwrap()["kernel_bytes"].as_f64().unwrap() / f64::from(1 << 20);
    println!(
        "\n{MANY} devices in learning, with {FLOWS} flows each: {memory:.1} MiB, and {kernel:.1} for the datapath.\n"
    );
    target("Memory, against 60 MiB", (memory + kernel) / 60.0, 1.0);
    drop(many);
    writes();
}

fn packets() {
    let flows = home();
    let (free, confined, [plain, applied]) = (Watched::new(0), Watched::new(DEVICES), [(); 2].map(|()| Gateway::new()));
    applied.apply(0..DEVICES, &[]);
    let cases = [
        ("no Limen", &plain),
        ("unconfined, and being learned", &free.gateway),
        ("confined by the daemon", &confined.gateway),
        ("confined by `apply`, with no daemon", &applied),
    ];
    for (_, gateway) in cases {
        gateway.look_up(&flows);
        gateway.establish(&flows);
    }
    let wires = cases.map(|(_, gateway)| Wire::open(&gateway.lan, "eth0").unwrap());
    let mut frames: Vec<_> = flows.iter().skip(1).map(Flow::allowed).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut frames);
    let time = |case: usize| {
        wires[case].send(&frames).unwrap();
        let (before, start) = (cases[case].1.delivered(), cpu_nanoseconds());
        (0..3).for_each(|_| wires[case].send(&frames).unwrap());
        let spent = cpu_nanoseconds() - start;
        assert!(cases[case].1.delivered() - before >= 3 * frames.len(), "{} dropped some", cases[case].0);
        spent / (3 * frames.len()) as f64
    };
    let samples = on_one_cpu(|| interleaved(cases.len(), 401, time));
    let added: Vec<_> = samples.iter().map(|own| own.less(&samples[0])).collect();
    table("Forwarding a packet, 50 hosts of 20 flows", &["Host", "ns", "Added, ns"]);
    for (case, (name, _)) in cases.iter().enumerate() {
        row(&[name, &samples[case], &added[case]]);
    }
    println!();
    target("An unconfined host, against a confined one", added[1].median() / added[2].median(), 1.0);
    target("The same, against one with no daemon", added[1].median() / added[3].median(), 1.0);
}

/// A day is too long to wait for. The joining is measured, and so is the size of all that is written again on a timer.
fn writes() {
    let mut watched = Watched::new(0);
    watched.live(DEVICES);
    sleep(Duration::from_secs(10));
    let joining = watched.written();
    assert!(joining > 0, "the temporary directory must be on a disk");
    // This saves the history, which has each flow once: as much as any hour adds.
    kill_process(Pid::from_child(&watched.daemon.0), Signal::TERM).unwrap();
    watched.daemon.0.wait().unwrap();
    let pages = |bytes: u64| (bytes.div_ceil(PAGE) + 1) * PAGE;
    let hour: u64 = watched.sizes("history").iter().sum();
    let parts = [
        ("joining and learning, measured", joining),
        ("the history, every 10 minutes", 144 * pages(hour / 6)),
        ("the evidence, every 4 hours", 6 * watched.sizes("learning").into_iter().map(pages).sum::<u64>()),
        ("the whole store, every hour", 24 * pages(fs::metadata(watched.files.path("state/store")).unwrap().len())),
    ];
    table("Writes on the first day, 50 devices that use 20 flows every hour", &["What", "MB"]);
    for (what, bytes) in parts {
        row(&[&what, &format!("{:.2}", bytes as f64 / 1e6)]);
    }
    println!();
    target("Writes in a day, against 20 MB", parts.iter().map(|part| part.1).sum::<u64>() as f64 / 20e6, 1.0);
}
