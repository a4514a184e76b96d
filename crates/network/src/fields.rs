//! The fields of `policy network`, each with the place where the datapath keeps it.

use std::sync::LazyLock;

use ipnet::IpNet;
use limen_policy::Type::{Flag, Hex, Ipv4, Ipv6, Mac, Number, Text};
use limen_policy::{Boundary, Field, FieldId, Schema, Setting, Type};
use rustc_hash::FxHashMap;

use crate::layout::{
    FLAG_AUTHENTICATION, FLAG_DESTINATION_OPTIONS, FLAG_FRAGMENT, FLAG_HOP_BY_HOP, FLAG_OWN_ROUTES, FLAG_QUOTE_ALLOWED,
    FLAG_REPLY, FLAG_ROUTING, MAX_NAMES, WORD_DESTINATION, WORD_ETHERNET, WORD_FLAGS, WORD_IP, WORD_KIND, WORD_MAKER,
    WORD_MODEL, WORD_OFFSET, WORD_SOURCE, WORD_TRANSPORT,
};

/// The statement that lets a device look up any name.
pub const ANY_QUERIES: &str = "any-queries";
/// The statement that lists names and patterns which a device may look up, though no rule has them.
pub const QUERIES: &str = "queries";
/// The statement that frees a host of the built-in drops and limits, and of the guard on its addresses.
pub const EXEMPT: &str = "exempt";
/// The statement that lists the prefixes for which a border router may advertise and forward.
pub const ROUTES: &str = "routes";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// A run of bits, counted from the top of word 0, with `zeroes` more bits after it.
    Bits {
        start: u32,
        bits: u32,
        zeroes: u32,
    },
    FromDevice,
    Class(Class),
    Controller,
    /// A string, of which the four words from here hold a digest.
    Digest(usize),
    Names,
    /// The field stands for other fields, and is replaced by them before a packet is judged.
    Derived,
}

/// A set of addresses that the site defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Lan,
    Gateway,
    Dns,
    Ntp,
    Dhcp,
}

impl Class {
    /// Returns the class that a controller's URN names. The gateway's URN is not in RFC 8520, but most public files use
    /// it.
    pub fn from_urn(url: &str) -> Option<Self> {
        match url.to_ascii_lowercase().strip_prefix("urn:ietf:params:mud:")? {
            "dns" => Some(Self::Dns),
            "ntp" => Some(Self::Ntp),
            "gateway" => Some(Self::Gateway),
            _ => None,
        }
    }

    pub fn field(self) -> Option<FieldId> {
        schema().ids().find(|&field| place(field) == Place::Class(self))
    }
}

type Entry = (Field, Place);

/// Declares a field `offset` bits into the header that starts at `word`.
const fn header(
    when: &'static str,
    word: usize,
    offset: u32,
    name: &'static str,
    ty: Type,
    doc: &'static str,
) -> Entry {
    let bits = ty.bits().expect("a header field is a number");
    (Field::new(name, ty, doc).when(when), Place::Bits { start: 32 * word as u32 + offset, bits, zeroes: 0 })
}

const fn typical((field, place): Entry, value: u128) -> Entry {
    (field.typical(value), place)
}

const fn bitmask((field, place): Entry) -> Entry {
    (field.bitmask(), place)
}

/// Declares a header length, which is sent in words and shown in bytes.
const fn header_length(when: &'static str, word: usize, offset: u32, name: &'static str) -> Entry {
    let field = Field::new(name, Number(6), "the header's length in bytes").when(when).typical(20);
    (field, Place::Bits { start: 32 * word as u32 + offset, bits: 4, zeroes: 2 })
}

const fn flag_bit(when: &'static str, flag: u32, name: &'static str, doc: &'static str) -> Entry {
    header(when, WORD_FLAGS, flag.leading_zeros(), name, Flag, doc)
}

const fn flag(name: &'static str, means: &'static str, doc: &'static str) -> Entry {
    (Field::new(name, Flag, doc).means(means), Place::Derived)
}

const fn tcp_flag(name: &'static str, means: &'static str, doc: &'static str) -> Entry {
    (Field::new(name, Flag, doc).means(means).when("tcp"), Place::Derived)
}

const fn either(name: &'static str, ty: Type, first: &'static str, second: &'static str) -> Entry {
    (Field::new(name, ty, "either end; `!=` and `not in` need both to differ").either(first, second), Place::Derived)
}

const fn class(class: Class, name: &'static str, doc: &'static str) -> Entry {
    (Field::new(name, Flag, doc).when("ip or ipv6"), Place::Class(class))
}

const LOCAL: &str = "not (ip or ipv6) or peer.lan
    or from_device and (ip.dst in { 169.254.0.0/16, 224.0.0.0/4, 255.255.255.255 } or ipv6.dst in { fe80::/10, ff00::/8 })
    or to_device and (ip.src in { 0.0.0.0, 169.254.0.0/16 } or ipv6.src in { ::, fe80::/10 })";

/// A subnet's broadcast address is known by its frame, which every host on the link gets anyway.
const GROUP: &str = "from_device and (ip.dst in { 224.0.0.0/4, 255.255.255.255 } or ipv6.dst == ff00::/8
    or ip and eth.dst == ff:ff:ff:ff:ff:ff and peer.local)";

const PUBLIC: &str = "not peer.lan and (
    from_device and (ipv6.dst in { 2000::/3, 64:ff9b::/96 } or ip.dst not in
        { 0.0.0.0/8, 10.0.0.0/8, 100.64.0.0/10, 127.0.0.0/8, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16, 224.0.0.0/3 })
    or to_device and (ipv6.src in { 2000::/3, 64:ff9b::/96 } or ip.src not in
        { 0.0.0.0/8, 10.0.0.0/8, 100.64.0.0/10, 127.0.0.0/8, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16, 224.0.0.0/3 }))";

const BLOCKS: &[(&str, &str)] = &[
    ("time", include_str!("../../../policies/network/time.limen")),
    ("discovery", include_str!("../../../policies/network/discovery.limen")),
    ("casting", include_str!("../../../policies/network/casting.limen")),
    ("printing", include_str!("../../../policies/network/printing.limen")),
    ("matter-hub", include_str!("../../../policies/network/matter-hub.limen")),
    ("internet", include_str!("../../../policies/network/internet.limen")),
    ("lan", include_str!("../../../policies/network/lan.limen")),
];

#[rustfmt::skip]
const TABLE: &[Entry] = &[
    (Field::new("from_device", Flag, "the device sent the frame").typical(1), Place::FromDevice),
    flag("to_device", "not from_device", "the frame is for the device"),
    typical(header("true", WORD_KIND, 8, "eth.type", Hex(16), "the ethertype, behind any VLAN tags; 0 for LLC"), 0x0800),
    flag("llc", "eth.type == 0", "an 802.3 frame, with a length in place of an ethertype"),
    flag("arp", "eth.type == 0x0806", "ARP"),
    flag("eapol", "eth.type == 0x888e", "port authentication (802.1X)"),
    flag("ip", "eth.type == 0x0800", "IPv4"),
    flag("ipv6", "eth.type == 0x86dd", "IPv6"),
    typical(header("ip", WORD_KIND, 24, "ip.proto", Number(8), "the protocol"), 6),
    typical(header("ipv6", WORD_KIND, 24, "ipv6.nxt", Number(8), "the protocol after all extension headers"), 6),
    flag("tcp", "ip.proto == 6 or ipv6.nxt == 6", "TCP"),
    flag("udp", "ip.proto == 17 or ipv6.nxt == 17", "UDP"),
    flag("icmp", "ip.proto == 1", "ICMP for IPv4"),
    flag("igmp", "ip.proto == 2", "IGMP"),
    flag("icmpv6", "ipv6.nxt == 58", "ICMP for IPv6"),
    flag_bit("tcp or udp or icmp or icmpv6", FLAG_REPLY,
        "reply", "answers a connection that the policy let the other side open, or is an ICMP error about one"),

    typical(header("tcp", WORD_TRANSPORT, 16, "tcp.dstport", Number(16), "the destination port"), 49_152),
    typical(header("tcp", WORD_TRANSPORT, 0, "tcp.srcport", Number(16), "the source port"), 49_152),
    either("tcp.port", Number(16), "tcp.srcport", "tcp.dstport"),
    bitmask(typical(header("tcp", WORD_TRANSPORT, 100, "tcp.flags", Hex(12), "the flags, with the four reserved bits"), 0x10)),
    tcp_flag("tcp.opens", "tcp.flags & 0x12 == 0x02", "SYN without ACK: the sender is opening a connection"),
    tcp_flag("tcp.flags.fin", "tcp.flags & 0x01", "the FIN flag"),
    tcp_flag("tcp.flags.syn", "tcp.flags & 0x02", "the SYN flag"),
    tcp_flag("tcp.flags.reset", "tcp.flags & 0x04", "the RST flag"),
    tcp_flag("tcp.flags.push", "tcp.flags & 0x08", "the PSH flag"),
    tcp_flag("tcp.flags.ack", "tcp.flags & 0x10", "the ACK flag"),
    tcp_flag("tcp.flags.urg", "tcp.flags & 0x20", "the URG flag"),
    tcp_flag("tcp.flags.ece", "tcp.flags & 0x40", "the ECE flag"),
    tcp_flag("tcp.flags.cwr", "tcp.flags & 0x80", "the CWR flag"),
    header("tcp", WORD_TRANSPORT, 32, "tcp.seq_raw", Number(32), "the sequence number"),
    header("tcp", WORD_TRANSPORT, 64, "tcp.ack_raw", Number(32), "the acknowledgement number"),
    header_length("tcp", WORD_TRANSPORT, 96, "tcp.hdr_len"),
    header("tcp", WORD_TRANSPORT, 112, "tcp.window_size_value", Number(16), "the window, unscaled"),
    header("tcp", WORD_TRANSPORT, 144, "tcp.urgent_pointer", Number(16), "the urgent pointer"),
    typical(header("udp", WORD_TRANSPORT, 16, "udp.dstport", Number(16), "the destination port"), 49_152),
    typical(header("udp", WORD_TRANSPORT, 0, "udp.srcport", Number(16), "the source port"), 49_152),
    either("udp.port", Number(16), "udp.srcport", "udp.dstport"),
    typical(header("udp", WORD_TRANSPORT, 32, "udp.length", Number(16), "the datagram's length, with its header"), 64),
    typical(header("icmp", WORD_TRANSPORT, 0, "icmp.type", Number(8), "the type"), 8),
    header("icmp", WORD_TRANSPORT, 8, "icmp.code", Number(8), "the code"),
    typical(header("icmpv6", WORD_TRANSPORT, 0, "icmpv6.type", Number(8), "the type"), 128),
    header("icmpv6", WORD_TRANSPORT, 8, "icmpv6.code", Number(8), "the code"),
    flag("ping", "icmp.type == 8 or icmpv6.type == 128", "an echo request, in either version of IP"),
    bitmask(header("icmp or icmpv6", WORD_TRANSPORT, 32, "icmp.rest", Hex(32), "the four bytes after the checksum")),
    flag_bit("to_device and (icmp.type == 3 and icmp.code == 4 or icmpv6.type == 2)", FLAG_QUOTE_ALLOWED,
        "icmp.quote_allowed", "a \"too big\" error that quotes a packet which the device may send"),
    flag_bit("from_device and icmpv6.type == 134", FLAG_OWN_ROUTES,
        "icmpv6.own_routes", "a router advertisement that offers nothing but prefixes in the policy's `routes`"),

    header_length("ip", WORD_IP, 4, "ip.hdr_len"),
    header("ip", WORD_IP, 8, "ip.dsfield.dscp", Number(6), "the DSCP"),
    header("ip", WORD_IP, 14, "ip.dsfield.ecn", Number(2), "the ECN bits"),
    typical(header("ip", WORD_IP, 16, "ip.len", Number(16), "the total length"), 84),
    header("ip", WORD_IP, 32, "ip.id", Hex(16), "the identification"),
    header("ip", WORD_IP, 48, "ip.flags.rb", Flag, "the reserved bit"),
    header("ip", WORD_IP, 49, "ip.flags.df", Flag, "don't fragment"),
    header("ip", WORD_IP, 50, "ip.flags.mf", Flag, "more fragments"),
    header("ip", WORD_OFFSET, 19, "ip.frag_offset", Number(13), "the fragment's offset, in units of 8 bytes"),
    typical(header("ip", WORD_IP, 64, "ip.ttl", Number(8), "the time to live"), 64),
    typical(header("ip", WORD_SOURCE, 96, "ip.src", Ipv4, "the source address"), 0xc000_020a),
    typical(header("ip", WORD_DESTINATION, 96, "ip.dst", Ipv4, "the destination address"), 0xc633_6407),
    either("ip.addr", Ipv4, "ip.src", "ip.dst"),
    header("ipv6", WORD_IP, 4, "ipv6.tclass.dscp", Number(6), "the DSCP"),
    header("ipv6", WORD_IP, 10, "ipv6.tclass.ecn", Number(2), "the ECN bits"),
    header("ipv6", WORD_IP, 12, "ipv6.flow", Hex(20), "the flow label"),
    typical(header("ipv6", WORD_IP, 32, "ipv6.plen", Number(16), "the payload's length"), 64),
    typical(header("ipv6", WORD_IP, 56, "ipv6.hlim", Number(8), "the hop limit"), 64),
    typical(header("ipv6", WORD_SOURCE, 0, "ipv6.src", Ipv6, "the source address"), 0x2001_0db8 << 96 | 0xa),
    typical(header("ipv6", WORD_DESTINATION, 0, "ipv6.dst", Ipv6, "the destination address"), 0x2001_0db8_0001 << 80 | 7),
    either("ipv6.addr", Ipv6, "ipv6.src", "ipv6.dst"),
    flag_bit("ipv6", FLAG_HOP_BY_HOP, "ipv6.hopopts", "has a hop-by-hop header"),
    flag_bit("ipv6", FLAG_ROUTING, "ipv6.routing", "has a routing header"),
    flag_bit("ipv6", FLAG_FRAGMENT, "ipv6.fraghdr", "has a fragment header"),
    flag_bit("ipv6", FLAG_DESTINATION_OPTIONS, "ipv6.dstopts", "has a destination options header"),
    flag_bit("ipv6", FLAG_AUTHENTICATION, "ipv6.ah", "has an authentication header"),
    typical(header("true", WORD_ETHERNET, 0, "eth.dst", Mac, "the destination MAC address"), 0x0200_0000_0001),
    typical(header("true", WORD_ETHERNET, 48, "eth.src", Mac, "the source MAC address"), 0x0200_0000_0002),
    either("eth.addr", Mac, "eth.src", "eth.dst"),

    flag("peer.local", LOCAL, "the peer is on the LAN, link-local, multicast or broadcast, or the frame is not IP"),
    class(Class::Lan, "peer.lan", "the peer's address is in the LAN's prefixes"),
    class(Class::Gateway, "peer.gateway", "the peer is the gateway"),
    flag("peer.group", GROUP, "the device sent it to a multicast group, or to everyone on the link"),
    flag("peer.neighbour", "(ip or ipv6) and peer.local and not peer.gateway and not peer.group",
        "the peer is one host on the LAN, and not the gateway"),
    flag("peer.public", PUBLIC, "the peer is on the internet: not on the LAN, and at no private or special address"),
    class(Class::Dns, "peer.dns", "the peer is a configured DNS server, by default the gateway"),
    class(Class::Ntp, "peer.ntp", "the peer is a configured NTP server, by default the gateway"),
    class(Class::Dhcp, "peer.dhcp", "the peer is a configured DHCP server, by default the gateway"),
    (Field::new("peer.controller", Text, "the controller URLs to which the peer's address is bound")
        .when("ip or ipv6").list(usize::MAX), Place::Controller),
    (Field::new("peer.my_controller", Flag, "the peer is the controller bound to this policy's `url`"), Place::Derived),
    (Field::new("peer.manufacturer", Text, "the authority in the MUD URL of the peer, if it is a confined device")
        .optional().normalize(authority), Place::Digest(WORD_MAKER)),
    (Field::new("peer.same_manufacturer", Flag, "that authority is the one in this policy's `url`"), Place::Derived),
    (Field::new("peer.model", Text, "the MUD URL of the peer, if it is a confined device").optional(), Place::Digest(WORD_MODEL)),
    (Field::new("peer.name", Text, "the names for which this device was told the peer's address")
        .when("ip or ipv6").list(MAX_NAMES).fallible().patterns().normalize(name_or_pattern), Place::Names),
];

static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(|| TABLE.iter().map(|entry| entry.0).collect());

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    Schema::new(Boundary {
        name: "network",
        kinds: &["frame"],
        fields: &FIELDS,
        settings: const {
            &[
                Setting::text("url"),
                Setting::flag(ANY_QUERIES),
                Setting::values(QUERIES, name_or_pattern),
                Setting::flag(EXEMPT),
                Setting::values(ROUTES, route),
            ]
        },
        blocks: BLOCKS,
        connection_limits: true,
        invariant: "eth.type not in 1..0x5ff and (peer.lan or not peer.gateway) and not (reply and tcp.opens)",
        ..Boundary::PLAIN
    })
});

pub fn schema() -> &'static Schema {
    &SCHEMA
}

/// # Panics
/// If the table has no such field.
pub(crate) fn id(name: &str) -> FieldId {
    static IDS: LazyLock<FxHashMap<&str, FieldId>> =
        LazyLock::new(|| schema().ids().map(|id| (schema().field(id).name, id)).collect());
    IDS[name]
}

pub(crate) fn place(field: FieldId) -> Place {
    TABLE[usize::from(field.0)].1
}

/// Checks a prefix for `routes`. One that is a large part of the internet would make its device the default router.
fn route(text: &str) -> Result<String, String> {
    let prefix = crate::parse_prefix(text)?;
    let is_narrow = match prefix {
        IpNet::V4(net) => net.prefix_len() >= 8,
        IpNet::V6(net) => net.prefix_len() >= if net.addr().is_unique_local() { 7 } else { 32 },
    };
    if is_narrow {
        Ok(prefix.to_string())
    } else {
        Err(format!("`{text}` is too wide: a route is at most a /8 of IPv4, a /32 of IPv6, or fc00::/7"))
    }
}

/// As [`dns_name`], but `*.` may come first.
pub fn name_or_pattern(text: &str) -> Result<String, String> {
    match text.trim().strip_prefix("*.") {
        Some(parent) if !parent.contains('*') && parent.len() <= 251 => {
            dns_name(parent).map(|parent| format!("*.{parent}"))
        }
        _ if text.contains('*') => {
            Err(format!("`{text}` is not a pattern: `*.` comes once, at the start, as in `*.example.com`"))
        }
        _ => dns_name(text),
    }
}

/// Checks a DNS name, and returns it in lower case, and without a final dot.
pub fn dns_name(text: &str) -> Result<String, String> {
    let name = text.trim().strip_suffix('.').unwrap_or(text.trim()).to_ascii_lowercase();
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    if name.len() <= 253 && name.split('.').all(is_label) {
        if name.parse::<std::net::Ipv4Addr>().is_ok() {
            Err(format!("`{text}` is an address, not a name"))
        } else {
            Ok(name)
        }
    } else if name.contains('*') {
        Err(format!("`{text}` is not a DNS name: it cannot be a pattern here"))
    } else if !name.is_ascii() {
        Err(format!("`{text}` is not a DNS name: write it in its `xn--` form"))
    } else {
        Err(format!("`{text}` is not a DNS name"))
    }
}

/// Returns the host and port of a URL, or of text that is only those, in lower case.
pub(crate) fn authority(url: &str) -> Result<String, String> {
    let rest = url.trim().split_once("://").map_or(url.trim(), |(_, rest)| rest);
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    match authority.rsplit('@').next().unwrap_or_default().trim_end_matches(":443").trim_end_matches('.') {
        "" => Err(format!("`{url}` names no host")),
        host => Ok(host.to_ascii_lowercase()),
    }
}
