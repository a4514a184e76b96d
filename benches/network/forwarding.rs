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

const FILTERS: [&str; 8] = [
    "none",
    "Limen (tc)",
    "nftables",
    "iptables, one chain",
    "iptables, a chain per device",
    "the paper's design (tc)",
    "Limen (XDP on veth)",
    "nftables under conntrack",
];
const NETFILTER: [usize; 4] = [2, 3, 4, 7];
/// No filter, and those that remember connections.
const STATEFUL: [usize; 3] = [0, 1, 7];
/// Together about 800 for each device, so Limen's tables are full by the end, and conntrack's is not.
const NEW_ROUNDS: usize = 161;
const NEW_IN_A_ROUND: usize = 250;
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
        7 => gateway.nft(&peers::nftables_with_conntrack(flows)),
        3 | 4 => {
            drop(gateway.router.feed("iptables-legacy-restore", &[], &peers::iptables(flows, filter == 4)).unwrap())
        }
        _ => {
            let (program, port) = (peers::paper(flows), Wire::open(&gateway.router, "lan").unwrap().ifindex);
            gateway.router.run(|| program.attach_tcx(port, TcHook::Ingress)).unwrap();
        }
    }
    gateway.establish(flows);
    gateway
}

pub fn cpu_nanoseconds() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 * 1e9 + time.tv_nsec as f64
}

pub fn run() {
    let flows = home();
    let gateways: Vec<_> = (0..FILTERS.len()).map(|filter| filtered(filter, &flows)).collect();
    let wires: Vec<_> = gateways.iter().map(|gateway| Wire::open(&gateway.lan, "eth0").unwrap()).collect();
    let mut order: Vec<_> = flows.iter().skip(1).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut order);
    let time = |filter: usize, batches: &[&[Vec<u8>]], passes: bool| {
        let (before, start) = (gateways[filter].delivered(), cpu_nanoseconds());
        for frames in batches {
            wires[filter].send(frames).unwrap();
        }
        let (spent, sent) = (cpu_nanoseconds() - start, batches.iter().map(|frames| frames.len()).sum::<usize>());
        // ARP adds a frame now and then.
        let (delivered, expected) =
            (gateways[filter].delivered() - before, if passes || filter == 0 { sent } else { 0 });
        assert!((expected..expected + 5).contains(&delivered), "{} delivered {delivered} of {sent}", FILTERS[filter]);
        spent / sent as f64
    };
    let cost = |frame: fn(&Flow) -> Vec<u8>, passes: bool| {
        let frames: Vec<_> = order.iter().map(|flow| frame(flow)).collect();
        interleaved(FILTERS.len(), ROUNDS, |filter| {
            wires[filter].send(&frames).unwrap();
            time(filter, &[&frames[..]; BATCHES], passes)
        })
    };
    let (allowed, denied, trips) =
        on_one_cpu(|| (cost(Flow::allowed, true), cost(Flow::denied, false), round_trips(&gateways, &flows[0])));
    let mut fresh = STATEFUL.map(|_| (1024..).flat_map(|port| order.iter().map(move |flow| flow.sent_from(port))));
    let opened = on_one_cpu(|| {
        interleaved(STATEFUL.len(), NEW_ROUNDS, |index| {
            // The other filters have run since this one did, and have taken its place in the caches.
            let warm: Vec<_> = order.iter().take(NEW_IN_A_ROUND).map(|flow| flow.allowed()).collect();
            wires[STATEFUL[index]].send(&warm).unwrap();
            let frames: Vec<_> = fresh[index].by_ref().take(NEW_IN_A_ROUND).collect();
            time(STATEFUL[index], &[&frames], true)
        })
    });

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
    table("The first packet of a new connection", &["Filter", "Allowed, ns", "Added, ns"]);
    let opening: Vec<_> = opened.iter().map(|samples| samples.less(&opened[0])).collect();
    for (index, filter) in STATEFUL.into_iter().enumerate() {
        let added = if filter == 0 { String::new() } else { opening[index].to_string() };
        println!("| {} | {} | {added} |", FILTERS[filter], opened[index]);
    }
    let memory = gateways[1].kernel_mebibytes();
    println!("\nLimen holds {memory:.1} MiB of the kernel's memory for the {DEVICES} devices and their connections.\n");
    let best = NETFILTER.map(|filter| added[filter].median()).into_iter().fold(f64::INFINITY, f64::min);
    target("Added per allowed packet, against the best of netfilter", added[1].median() / best, 0.9);
    target("Added per new connection, against conntrack", opening[1].median() / opening[2].median(), 1.0);
    target("Kernel memory, against 12 MiB", memory / 12.0, 1.0);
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
