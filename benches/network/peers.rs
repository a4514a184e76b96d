//! The same policies for nftables, for iptables and for the paper's design. Each is handed the
//! addresses behind the names, which it could not learn by itself.

use std::process::Command;

use limen_linux::bpf::{Object, Program};
use limen_network::Mac;

use crate::workload::{Flow, GATEWAY};

fn joined(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<_> = items.collect();
    items.dedup();
    items.join(", ")
}

fn tuples(flows: &[Flow]) -> String {
    joined(
        flows.iter().map(|f| format!("{} . {} . {} . udp . {}", Mac(f.device.mac), f.device.ip, f.server.ip, f.port)),
    )
}

/// `add` or `delete` for the set elements of these flows.
pub fn nft_elements(verb: &str, flows: &[Flow]) -> String {
    let tuples = tuples(flows);
    let devices = joined(flows.iter().map(|flow| Mac(flow.device.mac).to_string()));
    let owners = joined(flows.iter().map(|flow| format!("{} . {}", Mac(flow.device.mac), flow.device.ip)));
    let sets = [("outbound", &tuples), ("inbound", &tuples), ("confined", &devices), ("owners", &owners)];
    sets.map(|(set, elements)| format!("{verb} element netdev mud {set} {{ {elements} }}\n")).concat()
}

/// At the earliest hook and without conntrack. One hash lookup allows a packet, checks its source and counts it.
pub fn nftables(flows: &[Flow]) -> String {
    let gateway = GATEWAY.ip;
    let direction = |hook: &str, set: &str, own: &str, peer: &str, port: &str, arp: &str| {
        format!(
            "set {set} {{ type ether_addr . ipv4_addr . ipv4_addr . inet_proto . inet_service; counter; }}
             chain link-{set} {{
                 ether {own} . ip {own} @owners meta l4proto . th {port} {{ udp . 53, tcp . 53, udp . 123 }} limit rate 3000/minute burst 3000 packets counter accept
                 udp {port} 67 limit rate 20/second counter accept
             }}
             chain {hook} {{
                 type filter hook {hook} device lan priority 0
                 ether {own} . ip {own} . ip {peer} . ip protocol . th {port} @{set} accept
                 ip {peer} {gateway} jump link-{set}
                 ether type arp {arp} limit rate 100/second burst 100 packets counter accept
                 ether {own} @confined drop
             }}"
        )
    };
    format!(
        "table netdev mud {{\nset confined {{ type ether_addr; counter; }}\nset owners {{ type ether_addr . ipv4_addr; }}\n{}\n{}\n}}\n{}",
        direction("ingress", "outbound", "saddr", "daddr", "dport", "ether saddr . arp saddr ip @owners"),
        direction("egress", "inbound", "daddr", "saddr", "sport", ""),
        nft_elements("add", flows),
    )
}

/// The usual stateful firewall: conntrack passes what is established, and one hash lookup allows a new connection.
pub fn nftables_with_conntrack(flows: &[Flow]) -> String {
    let tuples = tuples(flows);
    let devices = joined(flows.iter().map(|flow| Mac(flow.device.mac).to_string()));
    let addresses = joined(flows.iter().map(|flow| flow.device.ip.to_string()));
    format!(
        "table ip mud {{
             set outbound {{
                 type ether_addr . ipv4_addr . ipv4_addr . inet_proto . inet_service; counter; elements = {{ {tuples} }}
             }}
             chain forward {{
                 type filter hook forward priority 0
                 ct state established accept
                 ether saddr . ip saddr . ip daddr . ip protocol . th dport @outbound accept
                 ether saddr {{ {devices} }} counter drop
                 ip daddr {{ {addresses} }} counter drop
             }}
         }}\n"
    )
}

/// One chain for each direction, as osMUD and the paper have it, or else one for each device.
pub fn iptables(flows: &[Flow], chain_per_device: bool) -> String {
    let mut rules = String::from("*filter\n:OUT -\n:IN -\n-A FORWARD -i lan -j OUT\n-A FORWARD -o lan -j IN\n");
    for (chain, own, peer, port) in [("OUT", "-s", "-d", "--dport"), ("IN", "-d", "-s", "--sport")] {
        for flows in flows.chunk_by(|a, b| a.device.mac == b.device.mac) {
            let device = flows[0].device;
            let mac = if chain == "OUT" { format!("-m mac --mac-source {}", Mac(device.mac)) } else { String::new() };
            let target = if chain_per_device { format!("{chain}-{}", device.ip) } else { chain.into() };
            if chain_per_device {
                rules += &format!("-N {target}\n-A {chain} {own} {} -j {target}\n", device.ip);
            }
            rules.extend(flows.iter().map(|f| {
                format!(
                    "-A {target} {own} {} {peer} {} -p udp {port} {} {mac} -j ACCEPT\n",
                    device.ip, f.server.ip, f.port
                )
            }));
            rules += &format!("-A {target} {own} {} -j DROP\n", device.ip);
        }
    }
    rules + "COMMIT\n"
}

pub fn paper(flows: &[Flow]) -> Program {
    let multiarch = String::from_utf8(Command::new("cc").arg("-print-multiarch").output().unwrap().stdout).unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../../benches/network/paper.c");
    let mut clang = Command::new("clang");
    clang.args(["-target", "bpf", "-mcpu=v3", "-O2", "-g", "-Wall", "-Wextra", "-Werror", "-c", source, "-o", "-"]);
    let built = clang.arg(format!("-idirafter/usr/include/{}", multiarch.trim())).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let object = Object::parse(&built.stdout, &[]).unwrap();
    let maps = object.create_maps(None).unwrap();
    let allowed = maps[0].typed::<[u8; 12], [u64; 6]>().unwrap();
    for flow in flows {
        let key = [flow.device.octets(), flow.server.octets(), flow.port.to_be_bytes().into(), vec![17, 0]].concat();
        allowed.set(&key.try_into().unwrap(), &[0; 6]).unwrap();
    }
    object.load(&maps).unwrap()
}
