//! `limen sockets`.

use std::collections::BTreeSet;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use fastrand::Rng;
use limen_policy::{Event, FieldId, Source, Truth, Value};
use limen_sockets::{Protocol, Runner, Selection, Socket, schema};

use crate::harness::*;
use crate::site::{SOCKETS, Site};

/// Limen's expression, and the same for `ss`.
const QUESTIONS: [(&str, &str); 22] = [
    ("tcp", "-t"),
    ("udp and state == established", "-u state established"),
    ("state == listen", "-t state listening"),
    ("sport == 22", "-tu sport = :22"),
    ("dport != 80", "-tu dport != :80"),
    ("tcp.port == 443", "-t ( sport = :443 or dport = :443 )"),
    ("udp.srcport in { 80..4000, 65535 }", "-u ( sport >= :80 and sport <= :4000 ) or sport = :65535"),
    ("sport < 1024 and not dport > 0", "-tu sport < :1024 and not dport > :0"),
    ("ip.src == 127.0.0.1", "-tu src 127.0.0.1"),
    ("ip.dst in 127.0.0.0/30", "-tu dst 127.0.0.0/30"),
    ("ip.addr == 127.0.0.3", "-tu src 127.0.0.3 or dst 127.0.0.3"),
    ("not ip.src in 127.0.0.0/16", "-tu not src 127.0.0.0/16"),
    ("ipv6.src == ::1", "-tu src [::1]"),
    ("ipv6.dst in fd00::/8 or sport == 22", "-tu dst [fd00::/8] or sport = :22"),
    ("ipv6.src in fd00::1:4/127", "-tu src [fd00::1:4/127]"),
    ("mark == 0x11", "-tu fwmark = 0x11"),
    ("mark & 0x10", "-tu fwmark = 0x10/0x10"),
    ("mark & 0xf != 1", "-tu fwmark != 1/0xf"),
    ("device == \"lo\"", "-tu dev = lo"),
    ("not device and dport == 4000", "-tu dev != lo and dport = :4000"),
    // `ss` also wants the port to be in the ephemeral range.
    ("autobound and sport in { 32768..60999 }", "-tu autobound"),
    ("tcp and not sport > 4000 and (mark == 0 or device)", "-t not sport > :4000 and ( fwmark = 0 or dev = lo )"),
];

fn inodes(site: &Site, arguments: &[&str]) -> BTreeSet<u64> {
    let report = site.run(LIMEN, &[&["sockets", "--json"], arguments].concat()).exits(0).json();
    report["sockets"].as_array().unwrap().iter().map(|socket| socket["inode"].as_u64().unwrap()).collect()
}

#[test]
fn it_lists_the_same_sockets_as_ss() {
    let Some(site) = Site::new() else { return };
    assert_eq!(inodes(&site, &[]).len(), SOCKETS);
    for (expression, filter) in QUESTIONS {
        let all = if filter.contains("state") { "-Hne" } else { "-Hnea" };
        let listed = site.run("ss", &[all].into_iter().chain(filter.split(' ')).collect::<Vec<_>>()).exits(0).out;
        let theirs: BTreeSet<u64> =
            listed.split_whitespace().filter_map(|word| word.strip_prefix("ino:")?.parse().ok()).collect();
        assert!((1..SOCKETS).contains(&theirs.len()), "`{filter}` tells nothing apart");
        assert_eq!(inodes(&site, &[expression]), theirs, "{expression}");
        if !expression.contains("autobound") {
            assert_eq!(inodes(&site, &["--jit", expression]), theirs, "{expression}");
        }
    }
    let table = site.run(LIMEN, &["sockets", "tcp.srcport", "==", "443", "and", "state", "==", "LISTEN"]).exits(0).out;
    let words: Vec<_> = table.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(words, ["tcp", "listen", "0.0.0.0:443", "*", "0", "lo", "0x21"]);
}

#[test]
fn it_selects_by_cgroup_and_refuses_marks_to_those_who_may_not_see_them() {
    let Some(site) = Site::new().filter(|_| have_tools(&["setpriv"])) else { return };
    for runner in [&[][..], &["--jit"]] {
        let unprivileged = ["--bounding-set=-net_admin", "--inh-caps=-net_admin", LIMEN, "sockets", "mark == 1"];
        site.run("setpriv", &[&unprivileged, runner].concat()).exits(3).says("CAP_NET_ADMIN");
    }
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap();
    let own = groups.lines().find_map(|line| line.strip_prefix("0::"));
    if let Some(own) =
        own.filter(|_| have("cgroup2", std::fs::read_to_string("/proc/mounts").unwrap().contains("cgroup2")))
    {
        assert_eq!(inodes(&site, &[&format!("cgroup == \"{own}\"")]).len(), SOCKETS);
        assert_eq!(inodes(&site, &["--jit", &format!("cgroup != \"{own}\"")]).len(), 0);
    }
}

/// A socket, for the reference evaluator.
struct Seen<'a>(&'a Socket);

impl Event for Seen<'_> {
    fn read(&self, field: FieldId) -> Value<'_> {
        let (Self(socket), name) = (self, schema().field(field).name);
        let end: SocketAddr = if name == "sport" || name.contains("src") { socket.local } else { socket.peer };
        match (name, end.ip().to_canonical()) {
            ("tcp" | "udp", _) => Value::Number((name == socket.protocol.to_string()).into()),
            ("state", _) => Value::Bytes(socket.state.name().as_bytes()),
            ("mark", _) => Value::Number(socket.mark.unwrap().into()),
            ("device", _) if socket.device == 1 => Value::Bytes(b"lo"),
            ("ip.src" | "ip.dst", IpAddr::V4(address)) => Value::Number(address.to_bits().into()),
            ("ipv6.src" | "ipv6.dst", IpAddr::V6(address)) => Value::Number(address.to_bits()),
            _ if name.ends_with("port") && (name.len() == 5 || name[..3] == socket.protocol.to_string()) => {
                Value::Number(end.port().into())
            }
            _ => Value::Absent,
        }
    }
}

fn expression(rng: &mut Rng, depth: u32) -> String {
    let mut pick = |options: &'static str| rng.choice(options.split('|').collect::<Vec<_>>()).unwrap();
    let relation = pick("==|!=|<|<=|>|>=");
    match pick(if depth == 0 { "port|mark|ip|ipv6|other" } else { "and|or|not|port" }) {
        "port" => match pick("sport|dport|port|tcp.port|udp.dstport|sport & 0xf000") {
            masked @ "sport & 0xf000" => format!("{masked} {relation} {}", pick("0|0x1000|0x8000|0xf000")),
            port => format!("{port} {relation} {}", pick("0|22|80|4000|65535")),
        },
        "mark" => format!("{} {relation} {}", pick("mark|mark & 0x33|mark >> 4"), pick("0|1|2|0x11|0x21")),
        "ip" => format!(
            "{} {relation} {}",
            pick("ip.src|ip.dst|ip.addr"),
            pick("0.0.0.0|127.0.0.1|127.0.0.3|255.255.255.255")
        ),
        "ipv6" => {
            format!("{} {relation} {}", pick("ipv6.src|ipv6.dst|ipv6.addr"), pick("::|::1|fd00::1:5|::ffff:127.0.0.1"))
        }
        "other" => {
            pick("tcp|udp|ip|ipv6|ip.dst|device|device != \"lo\"|state == listen|state != close|true|false|tcp.dstport")
                .into()
        }
        "not" => format!("not ({})", expression(rng, depth - 1)),
        connective => format!("({}) {connective} ({})", expression(rng, depth - 1), expression(rng, depth - 1)),
    }
}

#[test]
fn random_expressions_select_what_the_reference_evaluator_does() {
    let Some(site) = Site::new() else { return };
    site.host.run(|| {
        let compiled = |text: &str| {
            Selection::compile(&Arc::new(Source::new("test", text))).unwrap_or_else(|error| panic!("{error}"))
        };
        let (all, mut rng) = (compiled("true").list(Runner::Kernel).unwrap().sockets, Rng::with_seed(5));
        assert!(all.iter().any(|socket| socket.protocol == Protocol::Udp));
        for round in 0..count(150, 5_000) {
            let text = expression(&mut rng, round as u32 % 4);
            let (condition, selection) = (schema().condition(&text), compiled(&text));
            let meant = all.iter().filter(|socket| condition.evaluate(schema(), &Seen(socket)) == Truth::True);
            let meant: Vec<_> = meant.cloned().collect();
            assert_eq!(selection.list(Runner::Kernel).unwrap().sockets, meant, "{text}");
            assert_eq!(selection.list(Runner::Jit).unwrap().sockets, meant, "{text}");
        }
    });
}

#[test]
fn bad_expressions_are_refused_and_good_ones_can_be_listed() {
    let cases = [
        ("sprot == 22", "did you mean `sport`?"),
        ("sport == 65536", "65536"),
        ("state == listn", "did you mean `listen`?"),
        ("sport == dport", "cannot make this test of `sport`"),
        ("ip.src[3] == 1", "addresses by prefix"),
        ("device == \"no-such\"", "there is no interface `no-such`"),
        ("cgroup == \"/no/such\"", "there is no cgroup"),
        ("sport & 1", "limit of 65,528 bytes"),
        (&["sport & 1"; 9_000].join(" or "), "limit of 65,528 bytes"),
    ];
    for (expression, message) in cases {
        limen(&["sockets", "--listing", expression]).exits(2).says(message);
    }
    let listing =
        limen(&["sockets", "--listing", "state == listen and (sport == 22 or ip.src in 10.0.0.0/8)"]).exits(0).out;
    let expected = "; tcp, in listen\n0:     unless sport == 22, go to 12\n8:     select\n12:    unless src in 10.0.0.0/8, reject\n28:    select\n";
    assert_eq!(listing, expected);
}
