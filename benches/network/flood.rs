//! The experiment of Feraudo et al.: a SYN flood to an allowed host, under their limits.
//! With `LIMEN_UPDATE=1`, it draws `docs/flood.svg` again.

use std::thread;
use std::time::{Duration, Instant};

use limen_lab::frames::{End, SYN};
use limen_lab::{Home, Wire};

use crate::harness::{Files, LIMEN, repository};
use crate::samples::table;

const SECONDS: u64 = 150;
const EACH_SECOND: u64 = 1000;
const CATEGORIES: [(&str, u64, u64); 2] = [("appliances", 250, 40), ("smart-hubs", 1720, 180)];
const BACKENDS: [(&str, &str); 3] = [("BPF", "#1f6fd0"), ("iptables", "#d1580a"), ("nftables", "#2a9450")];

/// How many have arrived by the end of each second.
fn flood(backend: &str, packets: u64, kilobytes: u64) -> Vec<u64> {
    let (home, files) = (Home::new(1, &[]).unwrap(), Files::new());
    let rule =
        format!("allow limit {packets}/minute, {kilobytes}kb/minute if from_device and ip.dst == 203.0.113.10 and tcp");
    let (policy, rules, mac) =
        (files.write("policy", format!("policy network\ndefault drop\n{rule}")), files.path("rules"), Home::mac(0));
    let run = |program, arguments: &[&str]| home.gateway.feed(program, arguments, "").unwrap();
    let compile = |target| {
        run(LIMEN, &["compile", &policy, "-i", "lan", "-d", &mac, "--target", target, "--burst", "5", "-o", &rules])
    };
    match backend {
        "BPF" => run(LIMEN, &["apply", &policy, "-i", "lan", "-d", &mac]),
        "iptables" => compile("iptables") + &run("iptables-restore", &["--noflush", &rules]),
        _ => compile("nft") + &run("nft", &["-f", &rules]),
    };
    let count =
        "table ip victim { chain in { type filter hook prerouting priority -500; tcp dport 443 counter drop; }; }";
    home.cloud.feed("nft", &["-f", "-"], count).unwrap();
    let (device, victim) = (End::new(0x0200_0000_770a, "192.168.77.10"), End::new(0x0200_0000_7701, "203.0.113.10"));
    let (wire, start, mut arrived) = (Wire::open(&home.devices[0], "eth0").unwrap(), Instant::now(), vec![0]);
    for tick in 0..SECONDS * 100 {
        thread::sleep(Duration::from_millis(10 * tick).saturating_sub(start.elapsed()));
        let syn = |number| {
            with_checksum(device.tcp(victim, (1024 + ((tick * EACH_SECOND / 100 + number) % 60_000) as u16, 443), SYN))
        };
        wire.send(&(0..EACH_SECOND / 100).map(syn).collect::<Vec<_>>()).unwrap();
        if tick % 100 == 99 {
            let listing = home.cloud.feed("nft", &["list ruleset"], "").unwrap();
            arrived
                .extend(listing.split("packets ").nth(1).and_then(|rest| rest.split(' ').next()?.parse::<u64>().ok()));
        }
    }
    arrived
}

/// NAT leaves a segment with a wrong sum alone.
fn with_checksum(mut frame: Vec<u8>) -> Vec<u8> {
    let sum = frame[26..].chunks(2).map(|pair| u32::from(pair[0]) << 8 | u32::from(pair[1])).sum::<u32>() + 6 + 20;
    frame[50..52].copy_from_slice(&(!(((sum - 1) % 0xffff + 1) as u16)).to_be_bytes());
    frame
}

pub fn run() {
    let floods = CATEGORIES.map(|(_, packets, kilobytes)| {
        BACKENDS.map(|(backend, _)| thread::spawn(move || flood(backend, packets, kilobytes)))
    });
    let curves = floods.map(|floods| floods.map(|flood| flood.join().unwrap()));
    table(
        &format!("SYNs that arrive, of {} in {SECONDS} s", SECONDS * EACH_SECOND),
        &["Limits", "BPF", "iptables", "nftables"],
    );
    for ((name, ..), curves) in CATEGORIES.iter().zip(&curves) {
        println!("| {name} | {} |", curves.each_ref().map(|curve| curve[SECONDS as usize].to_string()).join(" | "));
    }
    if std::env::var_os("LIMEN_UPDATE").is_some() {
        std::fs::write(repository().join("docs/flood.svg"), plot(&curves)).unwrap();
    }
}

fn plot(curves: &[[Vec<u64>; 3]; 2]) -> String {
    let mut svg = String::from(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 840 330\" font-family=\"sans-serif\" font-size=\"13\">\n<rect width=\"840\" height=\"330\" fill=\"#fff\"/>\n",
    );
    for (panel, ((name, packets, kilobytes), curves)) in CATEGORIES.iter().zip(curves).enumerate() {
        let point = |second: f64, count: u64| {
            (
                60.0 + 420.0 * panel as f64 + second * 340.0 / SECONDS as f64,
                260.0 - count as f64 * 220.0 / (4 * packets) as f64,
            )
        };
        let text = |(x, y): (f64, f64), anchor, text: String| {
            format!("<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\">{text}</text>\n")
        };
        let line = |points: Vec<(f64, f64)>, colour, dashes| {
            let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
            format!(
                "<polyline fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\" points=\"{}\"/>\n",
                points.join(" ")
            )
        };
        svg += &text(
            (point(75.0, 0).0, 24.0),
            "middle",
            format!("SYNs let through: {name}, {packets} and {kilobytes} kB a minute"),
        );
        for count in (0..=4).map(|step| step * packets) {
            let (x, y) = point(0.0, count);
            svg += &(line(vec![(x, y), point(SECONDS as f64, count)], "#eee", "none")
                + &text((x - 6.0, y + 4.0), "end", count.to_string()));
        }
        svg.extend(
            (0..=SECONDS)
                .step_by(30)
                .map(|second| text((point(second as f64, 0).0, 278.0), "middle", format!("{second} s"))),
        );
        let unlimited = vec![point(0.0, 0), point((4 * packets) as f64 / EACH_SECOND as f64, 4 * packets)];
        let measured = BACKENDS.iter().zip(curves).map(|(named, curve)| {
            (*named, curve.iter().zip(0..).map(|(&count, second)| point(second.into(), count)).collect())
        });
        for (number, ((name, colour), points)) in
            [(("sent", "#888"), unlimited)].into_iter().chain(measured).enumerate()
        {
            let (dashes, x) = (if name == "nftables" { "4 6" } else { "none" }, 230.0 + 100.0 * number as f64);
            svg += &line(points, colour, dashes);
            svg.extend((panel == 0).then(|| {
                line(vec![(x, 308.0), (x + 24.0, 308.0)], colour, dashes)
                    + &text((x + 30.0, 312.0), "start", name.into())
            }));
        }
    }
    svg + "</svg>\n"
}
