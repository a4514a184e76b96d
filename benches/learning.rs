//! `scripts/bench learning`: what learned policies cut of their own device, and what they stop of any other traffic.
//! `docs/learning.md` gives the method.

#![allow(clippy::print_stdout, reason = "the results are the output")]

#[path = "../tests/harness.rs"]
mod harness;
#[path = "../tests/network/recordings.rs"]
mod recordings;
mod samples;

use harness::*;
use limen_capture::link;
use limen_lab::dns;
use limen_lab::frames::{ACK, End, SYN};
use recordings::{Device, assert_valid};
use samples::{interleaved, milliseconds, row, table};

const MODES: [(&str, &[&str]); 2] = [("--exact", &["--exact"]), ("default", &[])];

fn devices() -> (Vec<Device>, Vec<Device>) {
    recordings::devices(&corpus_of("recordings").expect("the corpus"))
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Every policy that the first two parts learn, with its device.
fn each_policy(flags: &[&str], mut visit: impl FnMut(&Device, &str, &str)) {
    let ((set_up, everyday), files) = (devices(), Files::new());
    let of_set_up = set_up.iter().map(|device| (device, &device.recordings[..10]));
    let of_everyday = everyday.iter().flat_map(|device| device.recordings.chunks(1).map(move |one| (device, one)));
    for (device, recordings) in of_set_up.chain(of_everyday) {
        let (policy, mud) = (files.path("learned.limen"), files.path("learned.json"));
        device.learn(recordings, flags, &policy);
        device.learn(recordings, flags, &mud);
        visit(device, &policy, &mud);
    }
}

fn set_ups() {
    let heading = ["Device", "--exact", "default", "Send from a foreign address", "Lost by default"];
    table("Learned from ten set-ups: how many of the next ten lose a flow", &heading);
    let (files, mut totals) = (Files::new(), [0; 3]);
    for device in devices().0 {
        let (policy, (first, next)) = (files.path("policy"), device.recordings.split_at(10));
        let [exact, default] = MODES.map(|(_, flags)| {
            device.learn(first, flags, &policy);
            Vec::from_iter(next.iter().map(|recording| device.replay(&policy, recording).lost()))
        });
        let counts = [(&exact, 0), (&default, 0), (&default, 1)]
            .map(|(all, kind)| all.iter().filter(|lost| !lost[kind].is_empty()).count());
        let lost = default.iter().flat_map(|lost| &lost[0]).map(|key| match key.0 {
            1 => "ping".into(),
            6 => format!("tcp/{}", key.2),
            17 => format!("udp/{}", key.2),
            other => other.to_string(),
        });
        let lost = Vec::from_iter(lost.collect::<std::collections::BTreeSet<_>>()).join(" ");
        row(&[&device.name, &counts[0], &counts[1], &counts[2], &lost]);
        totals = std::array::from_fn(|column| totals[column] + counts[column]);
    }
    row(&[&format!("All {}", 10 * devices().0.len()), &totals[0], &totals[1], &totals[2], &""]);
}

fn everyday() {
    let heading = ["Device", "--exact, mean", "--exact, worst", "default, mean", "default, worst"];
    table("Learned from one recording of everyday use: the packets lost of each other one", &heading);
    let files = Files::new();
    for device in devices().1 {
        let policy = files.path("policy");
        let [exact, default] = MODES.map(|(_, flags)| {
            let mut losses = Vec::new();
            for own in device.recordings.chunks(1) {
                device.learn(own, flags, &policy);
                let others = device.recordings.iter().filter(|other| **other != own[0]);
                losses.extend(others.map(|other| device.replay(&policy, other).loss()));
            }
            [losses.iter().sum::<f64>() / losses.len() as f64, losses.into_iter().fold(0.0, f64::max)].map(percent)
        });
        row(&[&device.name, &exact[0], &exact[1], &default[0], &default[1]]);
    }
}

fn foreign() {
    table(
        "The flows that other makers' devices open to the internet",
        &["Learner", "Flows", "Stopped", "Under the worst policy"],
    );
    let (set_up, everyday) = devices();
    for (mode, flags) in MODES {
        let (mut total, mut worst) = ([0, 0], (1.0, String::new()));
        each_policy(flags, |device, policy, _| {
            let mut counts = [0, 0];
            for other in set_up.iter().chain(&everyday).filter(|other| other.maker() != device.maker()) {
                for replayed in other.recordings.iter().map(|recording| other.replay(policy, recording)) {
                    for flow in replayed.flows.iter().filter(|flow| flow.leaves()) {
                        counts = [counts[0] + 1, counts[1] + u32::from(replayed.stops(flow))];
                    }
                }
            }
            total = [total[0] + counts[0], total[1] + counts[1]];
            let share = f64::from(counts[1]) / f64::from(counts[0]);
            if share < worst.0 {
                worst = (share, format!(", {}", device.name));
            }
        });
        let share = format!("{:.2}%", 100.0 * f64::from(total[1]) / f64::from(total[0]));
        row(&[&mode, &total[0], &share, &(percent(worst.0) + &worst.1)]);
    }
}

fn attacks() {
    let heading = [
        "Learner",
        "Policies",
        "Hosts of 1,000 scanned",
        "Telnet",
        "Tunnel",
        "Floods",
        "Of their rate",
        "Valid and equal as MUD",
    ];
    table("The most that gets through any learned policy", &heading);
    for (mode, flags) in MODES {
        let mut all = Vec::new();
        each_policy(flags, |device, policy, mud| {
            assert_valid(mud, true);
            limen(&["diff", policy, mud]).exits(0);
            all.push(device.attack(policy, mud));
        });
        let most = |count: fn(&recordings::Attacks) -> usize| all.iter().map(count).max().unwrap();
        let (scanned, telnet, tunnelled) = (most(|one| one.scanned), most(|one| one.telnet), most(|one| one.tunnelled));
        let floods: usize = all.iter().map(|one| one.floods).sum();
        let flooded = format!("{:.2}", all.iter().map(|one| one.flooded).fold(0.0, f64::max));
        row(&[&mode, &all.len(), &scanned, &telnet, &tunnelled, &floods, &flooded, &all.len()]);
    }
}

/// A device with so many peers: nameless on one port, nameless on a port each, or with a name each.
fn crowd(files: &Files, kind: usize, peers: u32) -> String {
    let (device, gateway) = (End::new(0x0200_0000_000a, "192.168.1.10"), End::new(0x0200_0000_0001, "192.168.1.1"));
    let mut frames = Vec::new();
    for number in 0..peers {
        let peer = End { ip: std::net::Ipv4Addr::from_bits(0x2d00_0001 + number * 769).into(), ..gateway };
        let (name, own) = (format!("cloud.owner{number}.example"), 1_024 + number as u16);
        if kind == 2 {
            frames.push(device.udp(gateway, (own, 53), &dns::query(1, &name, dns::A)));
            frames.push(gateway.udp(device, (53, own), &dns::response(1, &name, 60, &[(&name, &peer.ip.to_string())])));
        }
        let port = if kind == 1 { own } else { 8_883 };
        frames.extend([
            device.tcp(peer, (own, port), SYN),
            peer.tcp(device, (port, own), SYN | ACK),
            device.tcp(peer, (own, port), ACK),
        ]);
    }
    files.write(&format!("{kind}-{peers}"), pcap(link::ETHERNET, &frames))
}

fn growth() {
    table("Time to learn, in ms", &["Peers", "Learner", "1,990", "19,900", "Ratio"]);
    let files = Files::new();
    for (kind, name) in
        ["nameless, on one port", "nameless, each on its own port", "each with a name"].into_iter().enumerate()
    {
        let captures = [1_990, 19_900].map(|peers| crowd(&files, kind, peers));
        for (mode, flags) in MODES {
            let learn = |size: usize| {
                drop(limen(&[&["learn", &captures[size], "-d", "02:00:00:00:00:0a"], flags].concat()).exits(0))
            };
            let times = interleaved(2, 3, |size| milliseconds(|| learn(size)));
            row(&[&name, &mode, &times[0], &times[1], &format!("{:.1}", times[1].median() / times[0].median())]);
        }
    }
}

fn main() {
    samples::run_chosen(&[
        ("set-ups", set_ups),
        ("everyday", everyday),
        ("foreign", foreign),
        ("attacks", attacks),
        ("growth", growth),
    ]);
}
