//! What a filter adds to forwarding a packet, and to a request and its response.

use std::net::UdpSocket;
use std::time::Duration;

use limen_lab::Wire;
use limen_linux::bpf::TcHook;
use rustix::time::{ClockId, clock_gettime};

use crate::gateway::Gateway;
use crate::peers;
use crate::samples::{interleaved, milliseconds, on_one_cpu, table, target};
use crate::workload::{DEVICES, Flow, home};

const FILTERS: [&str; 7] = [
    "none",
    "Limen (tc)",
    "nftables",
    "iptables, one chain",
    "iptables, a chain per device",
    "the paper's design (tc)",
    "Limen (XDP on veth)",
];
const ROUNDS: usize = 401;
const BATCHES: usize = 3;

fn filtered(filter: usize, flows: &[Flow]) -> Gateway {
    let gateway = Gateway::new();
    match filter {
        0 => {}
        1 | 6 => {
            gateway.apply(0..DEVICES, if filter == 6 { &["--hook", "xdp"] } else { &[] });
            gateway.look_up(flows);
        }
        2 => gateway.nft(&peers::nftables(flows)),
        3 | 4 => {
            drop(gateway.router.feed("iptables-legacy-restore", &[], &peers::iptables(flows, filter == 4)).unwrap())
        }
        _ => {
            let (program, port) = (peers::paper(flows), Wire::open(&gateway.router, "lan").unwrap().ifindex);
            gateway.router.run(|| program.attach_tcx(port, TcHook::Ingress)).unwrap();
        }
    }
    gateway
}

fn cpu_nanoseconds() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 * 1e9 + time.tv_nsec as f64
}

pub fn run() {
    let flows = home();
    let gateways: Vec<_> = (0..FILTERS.len()).map(|filter| filtered(filter, &flows)).collect();
    let wires: Vec<_> = gateways.iter().map(|gateway| Wire::open(&gateway.lan, "eth0").unwrap()).collect();
    let mut order: Vec<_> = flows.iter().skip(1).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut order);
    let cost = |frame: fn(&Flow) -> Vec<u8>, passes: bool| {
        let frames: Vec<_> = order.iter().map(|flow| frame(flow)).collect();
        interleaved(FILTERS.len(), ROUNDS, |filter| {
            wires[filter].send(&frames).unwrap();
            let (before, start) = (gateways[filter].delivered(), cpu_nanoseconds());
            (0..BATCHES).for_each(|_| wires[filter].send(&frames).unwrap());
            let (spent, sent) = (cpu_nanoseconds() - start, BATCHES * frames.len());
            // ARP adds a frame now and then.
            let (delivered, expected) =
                (gateways[filter].delivered() - before, if passes || filter == 0 { sent } else { 0 });
            assert!(
                (expected..expected + 5).contains(&delivered),
                "{} delivered {delivered} of {sent}",
                FILTERS[filter]
            );
            spent / sent as f64
        })
    };
    let (allowed, denied, trips) =
        on_one_cpu(|| (cost(Flow::allowed, true), cost(Flow::denied, false), round_trips(&gateways, &flows[0])));

    table(
        "Forwarding, 50 devices and 1,000 rules each way",
        &["Filter", "Allowed, ns", "Added, ns", "Denied, ns", "Round trip, µs", "99th percentile"],
    );
    let added: Vec<_> = allowed.iter().map(|samples| samples.less(&allowed[0])).collect();
    for (filter, name) in FILTERS.iter().enumerate() {
        let (added, denied) =
            if filter == 0 { Default::default() } else { (added[filter].to_string(), denied[filter].to_string()) };
        println!(
            "| {name} | {} | {added} | {denied} | {:.2} | {:.2} |",
            allowed[filter],
            trips[filter].median(),
            trips[filter].quantile(0.99)
        );
    }
    println!();
    target("Added per allowed packet, against nftables", added[1].median() / added[2].median(), 0.75);
    target("Added per allowed packet, against iptables", added[1].median() / added[3].median(), 0.1);
    target("A denied packet, against nftables at ingress", denied[1].median() / denied[2].median(), 1.0);
}

fn round_trips(gateways: &[Gateway], flow: &Flow) -> Vec<crate::samples::Samples> {
    let pair = |gateway: &Gateway| {
        let sockets = [(&gateway.lan, flow.device.ip, 0), (&gateway.cloud, flow.server.ip, flow.port)];
        let [client, server] = sockets.map(|(host, ip, port)| host.run(|| UdpSocket::bind((ip, port))).unwrap());
        for (socket, other) in [(&client, &server), (&server, &client)] {
            socket.connect(other.local_addr().unwrap()).unwrap();
            socket.set_read_timeout(Some(Duration::from_secs(5))).unwrap();
        }
        [client, server]
    };
    let pairs: Vec<_> = gateways.iter().map(pair).collect();
    interleaved(gateways.len(), 20_000, |filter| {
        let [client, server] = &pairs[filter];
        let trip = || {
            [(client, server), (server, client)]
                .iter()
                .for_each(|(from, to)| assert_eq!((from.send(b"x").unwrap(), to.recv(&mut [0; 8]).unwrap()), (1, 1)))
        };
        1e3 * milliseconds(trip)
    })
}
