//! From DHCP request to confined, beside fetching alone, and the daemon's memory.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use limen_lab::Wire;
use limen_trust::{Anchors, Answer, Fetcher, Validators};

use crate::maker::mud;
use crate::samples::{Samples, milliseconds, table, target};
use crate::site::{Site, discover};

/// As many as the daemon opens to one server.
const CONNECTIONS: usize = 8;
const MOST: usize = 1000;

fn url(device: usize, ending: &str) -> String {
    format!("https://203.0.113.80/{device}.{ending}")
}

fn fetch_alone(site: &Site, devices: usize) -> f64 {
    let mut roots = Anchors::default();
    roots.add(&fs::read(site.authority.0.path("root.pem")).unwrap()).unwrap();
    let (fetcher, next) = (Fetcher::new(&roots), AtomicUsize::new(0));
    let fetch = || {
        let mine =
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&device| device < devices);
        for url in mine.flat_map(|device| ["json", "p7s"].map(|ending| url(device, ending))) {
            let answer = fetcher.get(
                &url.parse().unwrap(),
                "*/*",
                &Validators::default(),
                Instant::now() + Duration::from_secs(20),
            );
            assert!(matches!(answer, Ok(Answer::Body(..))));
        }
    };
    site.home.gateway.run(|| {
        milliseconds(|| thread::scope(|scope| (0..CONNECTIONS.min(devices)).for_each(|_| _ = scope.spawn(fetch))))
    })
}

/// Until all are under the policy for waiting or their own, and until all are under their own.
fn join(site: &mut Site, devices: usize) -> [f64; 2] {
    site.daemon = None;
    site.limen(&["remove", "--all"]);
    let _ = (fs::remove_dir_all(site.files.path("state")), fs::remove_file(site.files.path("log")));
    site.start("");
    thread::sleep(Duration::from_millis(500));
    let requests: Vec<_> =
        (0..devices).map(|device| discover(0x0200_0001_0000 + device as u64, &url(device, "json"), "")).collect();
    let (wire, mut log) = (
        Wire::open(&site.home.devices[0], "eth0").unwrap(),
        BufReader::new(File::open(site.files.path("log")).unwrap()),
    );
    let (start, mut line, mut held, mut confined, mut all_held) =
        (Instant::now(), String::new(), std::collections::HashSet::new(), 0, None);
    wire.send(&requests).unwrap();
    while confined < devices {
        assert!(start.elapsed().as_secs() < 120, "only {confined} of {devices} were confined");
        log.read_line(&mut line).unwrap();
        if !line.ends_with('\n') {
            thread::sleep(Duration::from_micros(300));
            continue;
        }
        let entry: serde_json::Value = serde_json::from_str(&std::mem::take(&mut line)).unwrap();
        confined += usize::from(entry["event"] == "confined");
        held.extend(
            ["waiting", "confined"].iter().any(|event| entry["event"] == *event).then(|| entry["device"].to_string()),
        );
        all_held = all_held.or((held.len() == devices).then(|| start.elapsed()));
    }
    [all_held.unwrap(), start.elapsed()].map(|time| time.as_secs_f64() * 1e3)
}

pub fn run() {
    let mut site = Site::new(1);
    (0..MOST as u16).for_each(|device| site.publish(&device.to_string(), &mud(&[10_000 + device]), Some("signer")));
    table(
        "Devices joining at once, each with a file of its own",
        &["Round trip, ms", "Devices", "Restricted, ms", "Confined, ms", "Fetching alone, ms"],
    );
    let (mut ratios, mut memory) = (Vec::new(), Vec::new());
    for (round_trip, devices) in
        [20, 0].into_iter().flat_map(|round_trip| [1, 50, MOST].map(|devices| (round_trip, devices)))
    {
        site.server.set_round_trip(Duration::from_millis(round_trip));
        let mut samples = [(); 3].map(|()| Samples::default());
        for _ in 0..if devices == MOST { 3 } else { 7 } {
            let (alone, [restricted, confined]) = (fetch_alone(&site, devices), join(&mut site, devices));
            samples.iter_mut().zip([restricted, confined, alone]).for_each(|(samples, time)| samples.0.push(time));
        }
        println!("| {round_trip} | {devices} | {} | {} | {} |", samples[0], samples[1], samples[2]);
        ratios.push((
            format!("{devices} at {round_trip} ms, against fetching alone"),
            samples[1].median() / samples[2].median(),
        ));
        if devices == MOST {
            thread::sleep(Duration::from_secs(3));
            memory.push(site.memory("Pss"));
            assert!(["/", "/metrics"].iter().all(|path| site.visitor()(path).contains("02:00:00:01:03:e7")));
            thread::sleep(Duration::from_secs(3));
            memory.push(site.memory("Pss"));
        }
    }
    println!();
    ratios.iter().for_each(|(what, ratio)| target(what, *ratio, 5.0));
    println!("- MiB in all its processes with 1,000 devices, before and after the page is read, twice: {memory:.1?}");
    target("The most of those", memory.into_iter().fold(0.0, f64::max), 30.0);
}
