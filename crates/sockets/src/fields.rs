//! What an expression can say of a socket.

use std::fmt;
use std::sync::LazyLock;

use limen_policy::Type::{Flag, Hex, Ipv4, Ipv6, Number, Text};
use limen_policy::{Boundary, Diagnostic, Field, Schema};

const FIELDS: &[Field] = &[
    Field::new("tcp", Flag, "TCP"),
    Field::new("udp", Flag, "UDP"),
    Field::new("state", Text, "as in `listen`, `established` or `time_wait`; unconnected is `close`").words(state),
    Field::new("sport", Number(16), "the local port"),
    Field::new("dport", Number(16), "the peer's port, or 0"),
    Field::new("port", Number(16), "either port").either("sport", "dport"),
    Field::new("tcp.srcport", Number(16), "the local port, of TCP").when("tcp"),
    Field::new("tcp.dstport", Number(16), "the peer's port, of TCP").when("tcp"),
    Field::new("tcp.port", Number(16), "either port, of TCP").either("tcp.srcport", "tcp.dstport"),
    Field::new("udp.srcport", Number(16), "the local port, of UDP").when("udp"),
    Field::new("udp.dstport", Number(16), "the peer's port, of UDP").when("udp"),
    Field::new("udp.port", Number(16), "either port, of UDP").either("udp.srcport", "udp.dstport"),
    Field::new("ip", Flag, "the local address is IPv4").means("ip.src"),
    Field::new("ip.src", Ipv4, "the local address, if it is IPv4 or maps that into IPv6").optional(),
    Field::new("ip.dst", Ipv4, "the peer's address, likewise").optional(),
    Field::new("ip.addr", Ipv4, "either address").either("ip.src", "ip.dst"),
    Field::new("ipv6", Flag, "the local address is IPv6").means("ipv6.src"),
    Field::new("ipv6.src", Ipv6, "the local address, if it is any other IPv6 address").optional(),
    Field::new("ipv6.dst", Ipv6, "the peer's address, likewise").optional(),
    Field::new("ipv6.addr", Ipv6, "either address").either("ipv6.src", "ipv6.dst"),
    Field::new("device", Text, "the name of the interface that the socket is bound to").optional(),
    Field::new("mark", Hex(32), "the firewall mark; it needs CAP_NET_ADMIN").bitmask(),
    Field::new("cgroup", Text, "the path of its cgroup, as in \"/system.slice/ssh.service\""),
    Field::new("autobound", Flag, "it did not choose its local port: the kernel did, or it was accepted"),
];

pub fn schema() -> &'static Schema {
    static SCHEMA: LazyLock<Schema> =
        LazyLock::new(|| Schema::new(Boundary { name: "sockets", fields: FIELDS, ..Boundary::PLAIN }));
    &SCHEMA
}

/// The names of TCP's states, in the kernel's order, which counts from 1.
const STATES: [&str; 11] = [
    "established",
    "syn_sent",
    "syn_recv",
    "fin_wait1",
    "fin_wait2",
    "time_wait",
    "close",
    "close_wait",
    "last_ack",
    "listen",
    "closing",
];

fn state(word: &str) -> Result<Vec<&'static str>, Diagnostic> {
    let found = STATES.into_iter().find(|state| state.eq_ignore_ascii_case(&word.replace('-', "_")));
    let unknown = || Diagnostic::error(None, format!("unknown state `{word}`")).hint(STATES.join(", "));
    found.map(|state| vec![state]).ok_or_else(|| unknown().suggest(word, STATES))
}

/// A socket's state, by the kernel's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State(pub(crate) u8);

impl State {
    pub fn name(self) -> &'static str {
        STATES.get(usize::from(self.0).wrapping_sub(1)).unwrap_or(&"unknown")
    }
}

/// A transport protocol. The discriminant is its number in the IP header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Protocol {
    Tcp = 6,
    Udp = 17,
}

impl Protocol {
    pub const ALL: [Self; 2] = [Self::Tcp, Self::Udp];

    /// Returns the states that the protocol's sockets can be in.
    pub fn states(self) -> impl Iterator<Item = State> {
        let all = (1..=STATES.len() as u8).map(State);
        all.filter(move |state| self == Self::Tcp || matches!(state.name(), "established" | "close"))
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if *self == Self::Tcp { "tcp" } else { "udp" })
    }
}
