//! Connections in nftables. The netdev hooks have no conntrack, so each device keeps its own in dynamic sets.
//!
//! A key is as the opener sends it. There are three sets for each side that opens, and each version of IP:
//!
//! - `new`: connections that are not answered yet, or are closing;
//! - `open`: those that are answered;
//! - `sent`: what either side has lately sent, in the raw form in which an echo reply or an ICMP error has it.
//!
//! `nft` lists a raw field under its name if the rule says which protocol it is of, and then cannot load its own listing.
//! So rules with raw keys tell the versions apart by `!=`.

use limen_policy::Limit;

use crate::Direction;
use crate::limits::MAX_PEERS;
use crate::netfilter::plan::{Plan, Side, letter};

const MAX_OPEN: usize = 3072;
const MAX_BRIEF: usize = 1536;
const TCP_IDLE: &str = "5d";
/// For a TCP connection that is being opened or closed.
const TCP_CHANGING: &str = "120s";
const UDP_UNANSWERED: &str = "60s";
const UDP_ANSWERED: &str = "180s";
/// TCP or UDP. A set in each rule would slow every command of `nft` down.
pub const PORTS: &str = "meta l4proto 6-17 meta l4proto != 7-16";
const TCP: &str = "meta l4proto tcp";
const UDP: &str = "meta l4proto udp";
const OPENS: &str = "tcp flags & (syn | ack) == syn";

#[derive(Clone, Copy)]
pub struct Version {
    pub number: u8,
    pub ip: &'static str,
    other: &'static str,
    /// Offsets in the IP header and sizes, in bits.
    protocol: u32,
    source: u32,
    address: u32,
    header: u32,
    icmp: u8,
    echo_request: u8,
    echo_reply: u8,
    errors: &'static str,
    /// The type and the code.
    port_unreachable: u16,
}

pub const VERSIONS: [Version; 2] = [
    Version {
        number: 4,
        ip: "ip",
        other: "ip6",
        protocol: 72,
        source: 96,
        address: 32,
        header: 160,
        icmp: 1,
        echo_request: 8,
        echo_reply: 0,
        errors: "3-12 @th,0,8 != 4-10 @th,64,8 0x45",
        port_unreachable: 0x0303,
    },
    Version {
        number: 6,
        ip: "ip6",
        other: "ip",
        protocol: 48,
        source: 64,
        address: 128,
        header: 320,
        icmp: 58,
        echo_request: 128,
        echo_reply: 129,
        errors: "1-4",
        port_unreachable: 0x0104,
    },
];

/// Where the packet that an ICMP error quotes starts, in bits.
const QUOTE: u32 = 64;

impl Version {
    fn key(self) -> String {
        format!("{0} saddr . {0} daddr . meta l4proto . th sport . th dport", self.ip)
    }

    fn reversed_key(self) -> String {
        format!("{0} daddr . {0} saddr . meta l4proto . th dport . th sport", self.ip)
    }

    fn source(self) -> String {
        format!("@nh,{},{}", self.source, self.address)
    }

    fn destination(self) -> String {
        format!("@nh,{},{}", self.source + self.address, self.address)
    }

    fn raw_key(self, ports: &str) -> String {
        format!("{} . {} . @nh,{},8 . {ports}", self.source(), self.destination(), self.protocol)
    }

    fn note_sent(self, set: &str) -> String {
        format!("{} {PORTS} update @{set} {{ {} }}", self.is_raw(), self.raw_key("@th,0,32"))
    }

    /// The error's own destination stands for the quoted source, so that an error can only go to that packet's sender.
    fn quoted_key(self, ports: &str) -> String {
        let (peer, protocol) = (QUOTE + self.source + self.address, QUOTE + self.protocol);
        format!("{} . @th,{peer},{} . @th,{protocol},8 . {ports}", self.destination(), self.address)
    }

    pub fn quoted_ports(self) -> String {
        format!("@th,{},32", QUOTE + self.header)
    }

    fn is_raw(self) -> String {
        format!("meta protocol != {}", self.other)
    }

    fn is_icmp(self) -> String {
        format!("{} @nh,{},8 {}", self.is_raw(), self.protocol, self.icmp)
    }

    fn is_icmp_type(self, types: impl std::fmt::Display) -> String {
        format!("{} @th,0,8 {types}", self.is_icmp())
    }

    pub fn port_unreachable(self) -> String {
        format!("{} @th,0,16 {:#06x}", self.is_icmp(), self.port_unreachable)
    }

    /// The key under which a multicast or broadcast question is kept. `end` is `s` in the question, and `d` in an answer.
    fn asker(self, end: char) -> String {
        format!("ether {end}addr . {} {end}addr . th {end}port", self.ip)
    }
}

/// An echo's identifier, in a header that starts at this bit.
fn echo_id(start: u32) -> String {
    format!("@th,{},32 & 0xffff0000", start + 32)
}

/// The names of the sets for the connections that one side opens.
struct Sets {
    new: String,
    open: String,
    sent: String,
}

impl Sets {
    fn of(prefix: &str, opener: Direction, version: Version) -> Self {
        let name = |state| format!("{prefix}-{}{state}-{}", letter(opener), version.number);
        Self { new: name("new"), open: name("open"), sent: name("sent") }
    }

    fn all(prefix: &str) -> impl Iterator<Item = (Self, Version)> {
        let of_side = move |opener| VERSIONS.map(|version| (Self::of(prefix, opener, version), version));
        [Direction::FromDevice, Direction::ToDevice].into_iter().flat_map(of_side)
    }
}

pub fn set_names(prefix: &str) -> Vec<String> {
    Sets::all(prefix).flat_map(|(sets, _)| [sets.new, sets.open, sets.sent]).collect()
}

/// The sets of a device's answered connections. Each key starts with the two addresses.
pub fn open_sets(prefix: &str) -> Vec<String> {
    Sets::all(prefix).map(|(sets, _)| sets.open).collect()
}

pub fn sets(prefix: &str) -> String {
    let mut text = String::new();
    let dynamic = "flags dynamic, timeout; gc-interval 5s";
    for (Sets { new, open, sent }, version) in Sets::all(prefix) {
        let key = format!("ipv{0}_addr . ipv{0}_addr . inet_proto . inet_service . inet_service", version.number);
        text += &format!("  set {new} {{ type {key}; {dynamic}; size {MAX_BRIEF}; }}\n");
        text += &format!("  set {open} {{ type {key}; {dynamic}; size {MAX_OPEN}; }}\n");
        let key = version.raw_key("@th,0,32");
        text += &format!("  set {sent} {{ typeof {key}; {dynamic}; timeout 30s; size {MAX_BRIEF}; }}\n");
    }
    text
}

/// The sets of all hosts' multicast and broadcast questions.
pub fn shared() -> String {
    let dynamic = "flags dynamic, timeout; timeout 5s";
    let mut text = format!("  set limen-askers {{ type ether_addr; {dynamic}; size 1024; }}\n");
    for Version { number, .. } in VERSIONS {
        let key = format!("ether_addr . ipv{number}_addr . inet_service");
        text += &format!("  set limen-asked-{number} {{ type {key}; {dynamic}; size 8192; }}\n");
    }
    text
}

/// Notes a multicast or broadcast question. Each host has a rate for new ones, so that none can fill the shared set.
pub fn note_question() -> Vec<String> {
    let mut rules = Vec::new();
    for version in VERSIONS {
        let is_question = format!("@ll,0,8 & 1 == 1 meta protocol {} {UDP}", version.ip);
        let (key, asked) = (version.asker('s'), format!("@limen-asked-{}", version.number));
        let within_rate = "update @limen-askers { ether saddr limit rate 20/second burst 100 packets }";
        rules.push(format!("{is_question} {key} {asked} update {asked} {{ {key} }}"));
        rules.push(format!("{is_question} {key} != {asked} {within_rate} update {asked} {{ {key} }}"));
    }
    rules
}

/// The tests of which one holds if the other side has opened the packet's connection, and how to forget that connection.
fn opened_by_other(plan: &Plan, side: &Side) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for version in VERSIONS {
        let Sets { new, open, sent } = Sets::of(&plan.prefix, side.direction.opposite(), version);
        let (is_ip, is_echo) = (format!("meta protocol {}", version.ip), version.is_icmp_type(version.echo_reply));
        let echo =
            format!("{} . {} . @nh,{},8 . {}", version.destination(), version.source(), version.protocol, echo_id(0));
        let key = version.reversed_key();
        for (kind, key, set) in [(&is_ip, &key, open), (&is_ip, &key, new), (&is_echo, &echo, sent)] {
            found.push((format!("{kind} {key} @{set}"), format!("{kind} delete @{set} {{ {key} }}")));
        }
    }
    found
}

/// The rules of `barred`.
pub fn forget(plan: &Plan, side: &Side) -> Vec<String> {
    opened_by_other(plan, side).into_iter().map(|(_, forget)| forget).collect()
}

/// Forgets the packet's connection if the policies would no longer let it be opened.
pub fn judge_opening(plan: &Plan, side: &Side) -> Vec<String> {
    opened_by_other(plan, side).iter().map(|(test, _)| format!("{test} jump {}", side.opening())).collect()
}

/// Returns a reply, and sends anything else to `other`. `local` has the tests for a local peer, each with its version.
pub fn classify(plan: &Plan, side: &Side, local: &[(Version, String)]) -> Vec<String> {
    let mut replies: Vec<_> = opened_by_other(plan, side).into_iter().map(|(test, _)| test).collect();
    for (version, is_local) in local {
        replies.push(format!("{is_local} {UDP} {} @limen-asked-{}", version.asker('d'), version.number));
    }
    for version in VERSIONS {
        let [own, theirs] =
            [side.direction, side.direction.opposite()].map(|opener| Sets::of(&plan.prefix, opener, version).sent);
        let (is_error, quoted) = (version.is_icmp_type(version.errors), version.quoted_key(&version.quoted_ports()));
        replies.extend([&theirs, &own].map(|set| format!("{is_error} {quoted} @{set}")));
        let quotes_echo = format!("@th,{},8 {}", QUOTE + version.protocol, version.icmp);
        replies.push(format!(
            "{is_error} {quotes_echo} {} @{theirs}",
            version.quoted_key(&echo_id(QUOTE + version.header))
        ));
    }
    let other = format!("goto {}", side.other());
    let returns = replies.into_iter().map(|test| test + " return");
    [format!("{TCP} {OPENS} {other}")].into_iter().chain(returns).chain([other]).collect()
}

/// For an allowed packet that is no reply. Where a set is full its rule fails, and a later one does what it can.
pub fn remember(plan: &Plan, side: &Side) -> Vec<String> {
    let mut rules = if side.direction == Direction::FromDevice { note_question() } else { Vec::new() };
    for version in VERSIONS {
        let Sets { new, open, sent } = Sets::of(&plan.prefix, side.direction, version);
        let theirs = Sets::of(&plan.prefix, side.direction.opposite(), version);
        let (key, reversed) = (version.key(), version.reversed_key());
        let keep = |set: &str, time: &str| format!("update @{set} {{ {key} timeout {time} }}");
        let forget_theirs = format!("delete @{} {{ {reversed} }} delete @{} {{ {reversed} }}", theirs.new, theirs.open);
        let [tcp, udp] = [TCP, UDP].map(|protocol| format!("meta protocol {} {protocol}", version.ip));
        rules.extend([
            version.note_sent(&sent),
            format!(
                "{} update @{sent} {{ {} }}",
                version.is_icmp_type(version.echo_request),
                version.raw_key(&echo_id(0))
            ),
            format!("{tcp} {OPENS} {forget_theirs} delete @{open} {{ {key} }} {}", keep(&new, TCP_CHANGING)),
        ]);
        rules.extend(follow_tcp(&tcp, &key, &new, &open));
        // A plain ACK takes up a connection that is older than the policy.
        let is_plain = "tcp flags & (fin | syn | rst | ack) == ack";
        rules.extend([
            format!("{tcp} {is_plain} {} accept", keep(&open, TCP_IDLE)),
            format!("{tcp} {is_plain} {}", keep(&new, TCP_CHANGING)),
            format!("{udp} {key} @{open} {} accept", keep(&open, UDP_ANSWERED)),
            format!("{udp} {}", keep(&new, UDP_UNANSWERED)),
        ]);
    }
    rules
}

/// For an allowed reply.
pub fn renew(plan: &Plan, side: &Side) -> Vec<String> {
    let mut rules = Vec::new();
    for version in VERSIONS {
        let Sets { new, open, sent } = Sets::of(&plan.prefix, side.direction.opposite(), version);
        let key = version.reversed_key();
        let keep = |time: &str| format!("update @{open} {{ {key} timeout {time} }}");
        let promote = |time: &str| format!("{key} @{new} {} delete @{new} {{ {key} }} accept", keep(time));
        let [tcp, udp] = [TCP, UDP].map(|protocol| format!("meta protocol {} {protocol}", version.ip));
        rules.push(version.note_sent(&sent));
        // It gets its days only from the packet after the SYN-ACK, which a forged SYN never leads to.
        let accepts = format!("{tcp} tcp flags & (syn | rst) == syn");
        rules.extend([format!("{accepts} {}", promote(TCP_CHANGING)), format!("{accepts} accept")]);
        rules.extend(follow_tcp(&tcp, &key, &new, &open));
        rules.push(format!("{udp} {key} @{open} {} accept", keep(UDP_ANSWERED)));
        rules.push(format!("{udp} {}", promote(UDP_ANSWERED)));
    }
    rules
}

/// What a segment from either side does to a connection that is known.
fn follow_tcp(tcp: &str, key: &str, new: &str, open: &str) -> [String; 4] {
    let keep_briefly = format!("update @{new} {{ {key} timeout {TCP_CHANGING} }}");
    [
        format!("{tcp} tcp flags & rst != 0 delete @{new} {{ {key} }} delete @{open} {{ {key} }} accept"),
        format!("{tcp} tcp flags & fin != 0 {key} @{open} {keep_briefly} delete @{open} {{ {key} }} accept"),
        format!("{tcp} {key} @{open} update @{open} {{ {key} timeout {TCP_IDLE} }} accept"),
        format!("{tcp} {key} @{new} {keep_briefly} accept"),
    ]
}

/// Tests of which one holds if a packet that is no reply opens no connection either.
pub fn is_known(plan: &Plan, side: &Side) -> Vec<String> {
    let mut tests = vec!["meta protocol != ip meta protocol != ip6".into()];
    for version in VERSIONS {
        let Sets { new, open, sent } = Sets::of(&plan.prefix, side.direction, version);
        tests.extend([open, new].map(|set| format!("meta protocol {} {} @{set}", version.ip, version.key())));
        tests.push(format!("{} {} @{sent}", version.is_icmp_type(version.echo_request), version.raw_key(&echo_id(0))));
    }
    tests
}

/// One set holds the peers of both versions, with an IPv4 address four times over.
pub fn peers_set(name: &str, Limit { amount, period, .. }: Limit) -> String {
    let key = ["@nh,0,32"; 4].join(" . ");
    let (seconds, size) = (period as u64, amount.min(MAX_PEERS));
    format!("  set {name} {{ typeof {key}; flags dynamic, timeout; timeout {seconds}s; size {size}; }}\n")
}

/// For an IP packet: gives the peer a place in the set if there is one, and else ends with `otherwise`.
pub fn admit_peer(set: &str, direction: Direction, otherwise: &str) -> Vec<String> {
    let mut rules = Vec::new();
    for version in VERSIONS {
        let start = version.source + if direction == Direction::FromDevice { version.address } else { 0 };
        let key = [0, 32, 64, 96].map(|word| format!("@nh,{},32", start + word % version.address)).join(" . ");
        let is_ip = version.is_raw();
        rules.push(format!("{is_ip} add @{set} {{ {key} }}"));
        rules.push(format!("{is_ip} {key} != @{set} {otherwise}"));
    }
    rules
}
