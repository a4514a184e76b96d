//! What `limen learn` widens, on what evidence, and what it leaves shut.

use limen_capture::{Writer, link};
use limen_lab::dns;
use limen_lab::frames::{ACK, End, RESET, SYN};

use crate::learning::{SITE, learn, rules};
use crate::rig::*;
use crate::support::*;

pub type Frames = Vec<Vec<u8>>;

const PHONE: End = End { mac: 0x0200_0000_0065, ..LAPTOP };

fn own(peer: End) -> End {
    if peer.ip.is_ipv4() { DEVICE } else { DEVICE6 }
}

pub fn lookup_at(server: End, name: &str, address: &str) -> Frames {
    let alias = if name.contains("ads") { "edge.example" } else { "cdn.example" };
    let answer = dns::response(1, name, 7, &[(name, alias), (alias, address)]);
    vec![DEVICE.udp(server, (4_009, 53), &dns::query(1, name, dns::A)), server.udp(DEVICE, (53, 4_009), &answer)]
}

/// A handshake, a request and its answer.
pub fn session(client: End, server: End, port: u16) -> Frames {
    let (forth, back) = ((51_000, port), (port, 51_000));
    let opening = [client.tcp(server, forth, SYN), server.tcp(client, back, SYN | ACK), client.tcp(server, forth, ACK)];
    let data =
        [client.segment(server, forth, ACK, [1, 1], b"ask"), server.segment(client, back, ACK, [1, 4], b"answer")];
    [&opening[..], &data].concat()
}

pub fn visit(name: &str, address: &str, port: u16) -> Frames {
    let peer = CLOUD.at(address);
    [lookup_at(GATEWAY, name, address), session(own(peer), peer, port)].concat()
}

fn exchange(client: End, server: End, ports: (u16, u16)) -> Frames {
    vec![client.udp(server, ports, &[0; 48]), server.udp(client, (ports.1, ports.0), &[0; 48])]
}

fn knock(client: End, server: End, port: u16) -> Frames {
    vec![client.tcp(server, (51_000, port), SYN)]
}

fn stream(to: End, ports: (u16, u16)) -> Frames {
    let mut frames = vec![DEVICE.udp(to, ports, &[0; 900]); 150];
    frames.push(to.udp(DEVICE, (ports.1, ports.0), b""));
    frames
}

/// What any device does, so that the gateway's MAC address is known, and that answers are recorded.
fn usual() -> Frames {
    visit("api.maker.example", "203.0.113.200", 443)
}

pub struct Learned {
    pub files: Files,
    pub file: String,
    pub said: String,
}

impl Learned {
    pub fn from(days: &[Frames], flags: &[&str]) -> Self {
        let files = Files::new();
        let captures: Vec<_> =
            days.iter().zip(0..).map(|(frames, day)| files.capture(&format!("day{day}"), frames)).collect();
        let file = files.path("learned.limen");
        let arguments = [
            &Vec::from_iter(captures.iter().map(String::as_str))[..],
            flags,
            &["-d", "02:00:00:00:00:0a", "-o", &file],
        ];
        Self { said: learn(&arguments.concat()).err, files, file }
    }

    pub fn text(&self) -> String {
        std::fs::read_to_string(&self.file).unwrap()
    }

    fn verdicts(&self, capture: &str) -> Vec<serde_json::Value> {
        limen(&[&["test", "--json", &self.file, capture, "-d", "02:00:00:00:00:0a"][..], &SITE].concat()).replay().0
    }

    fn drops(&self, frames: &Frames) -> Vec<u64> {
        frames_with("drop", &self.verdicts(&self.files.capture("later", frames)))
    }

    #[track_caller]
    pub fn passes(&self, frames: Frames) -> &Self {
        assert_eq!(self.drops(&frames), [0; 0], "{}", self.text());
        self
    }

    /// The query is dropped.
    #[track_caller]
    pub fn refuses(&self, server: End, name: &str) -> &Self {
        self.stops(lookup_at(server, name, "203.0.113.1")[..1].into())
    }

    /// The last frame is dropped.
    #[track_caller]
    pub fn stops(&self, frames: Frames) -> &Self {
        assert_eq!(self.drops(&frames).last(), Some(&(frames.len() as u64)), "{}", self.text());
        self
    }

    #[track_caller]
    pub fn explains(&self, evidence: &str) -> &Self {
        assert!(self.text().replace("\n# ", " ").contains(evidence), "{}", self.text());
        self
    }
}

fn learned(frames: &[Frames]) -> Learned {
    Learned::from(&[[usual(), frames.concat()].concat()], &[])
}

#[test]
fn one_rule_has_the_replies_and_each_covers_both_versions_of_ip() {
    let policy = learned(&[session(LAPTOP, DEVICE, 631), exchange(DEVICE, GATEWAY, (5_000, 5_351))]);
    let expected = [
        "if reply",
        "if from_device and tcp.dstport == 443 and peer.name == \"api.maker.example\"",
        "if from_device and udp.dstport == 5351 and peer.gateway",
        "if to_device and tcp.dstport == 631 and eth.src == 02:00:00:00:00:64 and peer.local",
    ];
    assert_eq!(rules(&policy.text()), expected);
    policy.passes(session(LAPTOP.at("fd00::64"), DEVICE6, 631)).passes(visit("api.maker.example", "2001:db8::7", 443));
    policy.stops([usual(), vec![CLOUD.at("203.0.113.200").tcp(DEVICE, (443, 23), ACK)]].concat());
    policy.stops(visit("www.maker.example", "203.0.113.200", 443)).stops(visit(
        "api.maker.example",
        "203.0.113.200",
        80,
    ));
}

#[test]
fn a_scan_a_refusal_and_a_stray_open_nothing() {
    let refused = |client: End, server: End, port| {
        [knock(client, server, port), vec![server.tcp(client, (port, 51_000), RESET | ACK)]].concat()
    };
    let closed = |datagram: Vec<u8>, from: End, to| vec![datagram.clone(), from.unreachable(to, &datagram)];
    let mut cases: Vec<Frames> = vec![
        (20..42)
            .flat_map(|port| refused(LAPTOP, DEVICE, port))
            .chain(session(LAPTOP, DEVICE, 80).into_iter().take(3))
            .collect(),
        [&session(LAPTOP, DEVICE, 80)[..2], &[LAPTOP.tcp(DEVICE, (51_000, 80), RESET)]].concat(),
        (1..40).flat_map(|port| vec![LAPTOP.udp(DEVICE, (51_000, port), b""); 3]).collect(),
        (20..60)
            .flat_map(|host| knock(DEVICE, End::new(0x0200_0000_0100 + host, &format!("192.168.1.{host}")), 23))
            .collect(),
        (1..200).flat_map(|host| knock(DEVICE, CLOUD.at(&format!("198.51.100.{host}")), 23)).collect(),
        refused(DEVICE, CLOUD, 8_883),
        knock(LAPTOP, DEVICE, 22),
        knock(DEVICE, CLOUD, 8_883),
        closed(DEVICE.udp(LAPTOP, (5_000, 9), b""), LAPTOP, DEVICE),
        closed(LAPTOP.udp(DEVICE, (5_000, 161), b""), DEVICE, LAPTOP),
    ];
    cases.extend(
        [CLOUD.tcp(DEVICE, (443, 5_000), ACK), CLOUD.udp(DEVICE, (123, 5_000), b""), DEVICE.udp(CLOUD, (1, 2), b"")]
            .map(|stray| vec![stray]),
    );
    cases.push(vec![CLOUD.tcp(DEVICE, (443, 5_000), ACK), DEVICE.tcp(CLOUD, (5_000, 443), RESET)]);
    for flags in [&[][..], &["--exact"]] {
        for case in &cases {
            let policy = Learned::from(&[[usual(), case.clone()].concat()], flags);
            assert_eq!(rules(&policy.text()).len(), 2, "{}", policy.text());
        }
    }
    let used = learned(&[cases[0].clone(), session(LAPTOP, DEVICE, 8_080)]);
    assert!(used.said.contains("it was scanned by 02:00:00:00:00:64"), "{}", used.said);
    used.passes(session(LAPTOP, DEVICE, 8_080)).stops(knock(LAPTOP, DEVICE, 80));
    assert!(learned(&[cases[4].clone()]).said.contains("it scanned 199 hosts on tcp port 23"));
}

#[test]
fn names_that_rotate_become_a_pattern_within_one_owners_domain() {
    let seen = |names: &[&str]| learned(&[names.iter().flat_map(|name| visit(name, "203.0.113.9", 7_000)).collect()]);
    let cameras = seen(&["n15701.stream.cam.example", "n32102.stream.cam.example", "n8972.stream.cam.example"]);
    cameras.passes(visit("n4.stream.cam.example", "203.0.113.4", 7_000)).explains("Its names rotate: it used 3");
    cameras.stops(visit("n4.stream.cam.example", "203.0.113.4", 22)).stops(visit(
        "n4.cam.example",
        "203.0.113.4",
        7_000,
    ));
    for domain in ["cloudfront.net", "s3.amazonaws.com", "us-east-1.amazonaws.com", "duckdns.org", "co.uk"] {
        let names = ["a1", "a2", "a3"].map(|label| format!("{label}.{domain}"));
        seen(&names.each_ref().map(String::as_str)).stops(visit(&format!("a4.{domain}"), "203.0.113.4", 7_000));
    }
    let exact = Learned::from(&[visit("n1.stream.cam.example", "203.0.113.9", 7_000)], &["--exact"]);
    exact.stops(visit("n2.stream.cam.example", "203.0.113.9", 7_000));
}

#[test]
fn a_lookup_that_leads_nowhere_is_allowed_as_a_lookup() {
    let asks = |name: &str| vec![DEVICE.udp(GATEWAY, (4_009, 53), &dns::query(1, name, dns::A))];
    let policy =
        learned(&[lookup_at(GATEWAY, "check.example", "203.0.113.5"), asks("n1.gone.example"), asks("nas.lan")]);
    policy.explains("queries \"check.example\", \"n1.gone.example\"\n").passes(lookup_at(
        GATEWAY,
        "check.example",
        "203.0.113.5",
    ));
    // Anyone could register the domain of a name that does not exist.
    policy.stops(visit("check.example", "203.0.113.5", 443)).stops(asks("n2.gone.example"));
}

#[test]
fn time_servers_and_pools_are_bounded_by_peers_and_by_rate() {
    let time = |name: &str, address| {
        [lookup_at(GATEWAY, name, address), exchange(DEVICE, CLOUD.at(address), (5_000, 123))].concat()
    };
    let clock = learned(&[time("a.time.example", "203.0.113.1")]);
    clock.passes(time("b.time.example", "203.0.113.2")).passes(exchange(DEVICE6, CLOUD6, (5_000, 123)));
    clock.stops(
        [time("a.time.example", "203.0.113.1"), vec![CLOUD.at("203.0.113.1").udp(DEVICE, (123, 5_001), b"")]].concat(),
    );
    clock.stops(vec![DEVICE.udp(CLOUD.at("10.0.0.1"), (5_000, 123), b"")]).stops(vec![
        DEVICE.udp(
            CLOUD,
            (5_000, 123),
            b""
        );
        61
    ]);

    let pool = |hosts: std::ops::Range<u8>, port| -> Frames {
        hosts.flat_map(|host| session(DEVICE, CLOUD.at(&format!("198.51.100.{host}")), port)).collect()
    };
    let policy = learned(&[pool(1..4, 8_886)]);
    policy.explains("It reached 3 addresses with no name").passes(pool(100..120, 8_886)).stops(pool(100..121, 8_886));
    policy.stops(pool(100..101, 8_887)).stops(knock(DEVICE, LAPTOP, 8_886));
    // One address is no pool, and the web's ports take more than a few.
    learned(&[pool(1..2, 8_886)]).passes(pool(1..2, 8_886)).stops(pool(2..3, 8_886));
    learned(&[pool(1..4, 443)]).passes(pool(1..4, 443)).stops(pool(4..5, 443));
    let twice = [usual(), pool(1..3, 8_886)].concat();
    Learned::from(&[twice.clone(), twice], &[]).stops(pool(3..4, 8_886));

    let crowd = learned(&[pool(1..200, 8_886)]);
    assert!(crowd.said.contains("too varied to confine") && crowd.text().contains(" 50 peers/day"), "{}", crowd.said);
    crowd.passes(pool(1..200, 8_886));
}

#[test]
fn a_stream_may_take_new_ports_and_on_the_internet_new_peers() {
    let local = learned(&[stream(LAPTOP, (46_001, 47_002))]);
    local.passes(stream(LAPTOP.at("192.168.1.77"), (41_005, 39_006))).explains("Port 47002 came up in one session");
    for to in [PHONE, GATEWAY, CLOUD] {
        local.stops(vec![DEVICE.udp(to, (46_001, 47_002), b"")]);
    }
    local
        .stops(vec![DEVICE.udp(LAPTOP, (46_001, 5_353), b"")])
        .stops(vec![DEVICE.udp(LAPTOP, (46_001, 47_002), b""); 400]);

    let remote = learned(&[stream(CLOUD, (46_001, 47_002))]);
    remote.passes(stream(CLOUD.at("198.51.100.7"), (41_005, 39_000))).explains("It talks peer to peer");
    learned(&[stream(CLOUD, (46_001, 17_002))]).passes(stream(CLOUD.at("198.51.100.7"), (41_005, 3_900)));
    remote.stops(vec![DEVICE.udp(CLOUD, (46_001, 8_883), b"")]).stops(vec![DEVICE.udp(LAPTOP, (46_001, 47_002), b"")]);
    remote.refuses(GATEWAY, "data.tunnel.example").stops(vec![CLOUD.udp(DEVICE, (47_002, 46_001), b"")]);

    // A port that is the same on another day is a service's.
    let day = [usual(), stream(CLOUD, (46_001, 51_820))].concat();
    Learned::from(&[day.clone(), day], &[]).stops(vec![DEVICE.udp(CLOUD, (46_001, 51_821), b"")]);
}

#[test]
fn a_local_peer_stays_that_one_device_whatever_its_lease() {
    let sensor = learned(&[session(DEVICE, LAPTOP, 1_883)]);
    sensor.passes(session(DEVICE, LAPTOP.at("192.168.1.33"), 1_883)).passes(session(
        DEVICE6,
        LAPTOP.at("fd00::33"),
        1_883,
    ));
    for other in [PHONE, OTHER, GATEWAY, LAPTOP.at("203.0.113.1")] {
        sensor.stops(knock(DEVICE, other, 1_883));
    }
    // Behind a router, the MAC address is not the peer's.
    let routed = GATEWAY.at("192.168.1.200");
    let sensor = learned(&[session(DEVICE, routed, 1_883)]);
    sensor.passes(session(DEVICE, routed, 1_883)).stops(knock(DEVICE, GATEWAY.at("192.168.1.201"), 1_883));
    let named =
        |address| [lookup_at(GATEWAY, "broker.lan", address), session(DEVICE, GATEWAY.at(address), 1_883)].concat();
    learned(&[named("192.168.1.200")]).passes(named("192.168.1.201")).stops(knock(DEVICE, routed, 1_883));
}

#[test]
fn a_service_is_for_any_phone_if_several_use_it_or_it_is_there_to_be_found() {
    let [ssdp, mdns] = [End::new(0x0100_5e7f_fffa, "239.255.255.250"), End::new(0x0100_5e00_00fb, "224.0.0.251")];
    let found =
        |asker: End| vec![asker.udp(ssdp, (50_000, 1_900), b"M-SEARCH"), DEVICE.udp(asker, (1_900, 50_000), b"OK")];
    let notify =
        vec![DEVICE.udp(ssdp, (4_000, 1_900), b"NOTIFY * HTTP/1.1\r\nLocation: http://192.168.1.10:8009/a\r\n")];
    let record = [
        &[0, 0, 0x84, 0, 0, 0, 0, 1, 0, 0, 0, 0][..],
        &dns::name("tv._cast._tcp.local"),
        &[0, 33, 0x80, 1, 0, 0, 0, 9, 0, 7, 0, 0, 0, 0, 0x1f, 0x49, 0],
    ];
    let announced = vec![DEVICE.udp(mdns, (5_353, 5_353), &record.concat())];
    let used = [session(LAPTOP, DEVICE, 8_009), session(LAPTOP, DEVICE, 22)].concat();
    learned(std::slice::from_ref(&used)).stops(knock(PHONE, DEVICE, 8_009));
    for evidence in [session(OTHER, DEVICE, 8_009), found(LAPTOP), notify, announced] {
        let policy = learned(&[evidence, used.clone()]);
        policy.passes([found(PHONE), session(PHONE, DEVICE, 8_009)].concat()).explains("any phone");
        policy.stops(knock(PHONE, DEVICE, 22)).stops(knock(CLOUD, DEVICE, 8_009)).stops(knock(DEVICE, LAPTOP, 8_009));
        policy.stops(vec![DEVICE.udp(GATEWAY, (1_900, 5_351), b"")]).stops(vec![DEVICE.udp(
            LAPTOP,
            (1_900, 50_000),
            b"",
        )]);
    }
    // A printer's unicast answer, and its announcements in the other version of IP.
    let printer = learned(&[vec![DEVICE.udp(mdns, (5_353, 5_353), b"")]]);
    printer.passes(vec![PHONE.udp(mdns, (5_353, 5_353), b""), DEVICE.udp(PHONE, (5_353, 5_353), b"")]);
    printer.passes(vec![DEVICE6.udp(End::new(0x3333_0000_00fb, "ff02::fb"), (5_353, 5_353), b"")]);
    printer.stops(vec![DEVICE.udp(End { mac: mdns.mac, ..CLOUD }, (5_353, 5_353), b"")]);
}

#[test]
fn a_resolver_on_another_host_is_recognised_from_the_lookups() {
    for resolver in [OTHER, GATEWAY.at("9.9.9.9")] {
        let day =
            |address| [lookup_at(resolver, "cloud.example", address), session(DEVICE, CLOUD.at(address), 443)].concat();
        let policy = Learned::from(&[day("203.0.113.1")], &[]);
        policy.passes(day("203.0.113.2")).refuses(resolver, "data.tunnel.example");
        policy.refuses(LAPTOP, "cloud.example").stops(knock(DEVICE, CLOUD.at("203.0.113.1"), 443));
    }
}

#[test]
fn an_address_that_is_used_long_after_its_lookup_is_allowed_as_an_address() {
    let (files, mut writer) = (Files::new(), Writer::new(Vec::new(), link::ETHERNET).unwrap());
    for (hour, frames) in [(0, visit("cloud.example", "203.0.113.10", 443)), (6, session(DEVICE, CLOUD, 443))] {
        for frame in frames {
            writer.write((1_800_000_000 + hour * 3_600) * SECOND, &frame, frame.len()).unwrap();
        }
    }
    let capture = files.write("hours", writer.finish().unwrap());
    let run = learn(&[&capture, "-o", &files.path("policy")]);
    let policy = Learned { file: files.path("policy"), said: run.err, files };
    assert_eq!(frames_with("drop", &policy.verdicts(&capture)), [0; 0]);
}

#[test]
fn a_border_router_may_route_for_a_mesh_and_for_nothing_else() {
    let (hub, all) = (DEVICE6.at("fe80::a"), End::new(0x3333_0000_0001, "ff02::1"));
    let offer = |lifetime: u8, prefix: [u8; 2]| {
        let body = [&[0, 0, 0, lifetime][..], &[0; 8], &[24, 2, 64, 0, 0, 0, 7, 8], &prefix, &[0; 6]].concat();
        vec![hub.ip(all, 58, &[&[134, 0, 0, 0][..], &body].concat())]
    };
    let forwarded = exchange(LAPTOP.at("fd00::64"), DEVICE6.at("fd11::5"), (50_000, 5_540));
    let policy = learned(&[offer(0, [0xfd, 0x11]), forwarded.clone()]);
    policy.explains("border router").passes([offer(0, [0xfd, 0x22]), forwarded].concat());
    policy.stops(offer(9, [0xfd, 0x11])).stops(offer(0, [0x20, 0x01])).stops(offer(0, [0xfd, 0]));
    Learned::from(&[offer(0, [0xfd, 0x11])], &["--exact"]).passes(offer(0, [0xfd, 0x11])).stops(offer(0, [0xfd, 0x22]));
    for other in [offer(9, [0xfd, 0x11]), offer(0, [0x20, 0x01])] {
        assert!(!learned(&[other]).text().contains("routes"));
    }
}

#[test]
fn learn_ends_with_how_settled_the_device_is() {
    let last = |days: &[Frames]| Learned::from(days, &[]).said.lines().last().unwrap().to_owned();
    let scan = (20..42).flat_map(|port| knock(LAPTOP, DEVICE, port)).collect();
    assert!(last(&[usual(), [usual(), scan].concat()]).contains("is settled"));
    let unsettled = last(&[usual(), [usual(), visit("new.example", "203.0.113.3", 80)].concat()]);
    assert!(
        unsettled.contains("is not settled") && unsettled.contains("cuts 2 of that quarter's 3 flows"),
        "{unsettled}"
    );
    assert!(last(&[knock(DEVICE, CLOUD, 443)]).contains("too little to tell"));
    let browsing = (0..60).flat_map(|site| visit(&format!("www.site{site}.example"), "203.0.113.3", 443)).collect();
    assert!(last(&[browsing]).contains("too varied to confine by a list: it uses the domains of 60 owners"));
}

#[test]
fn a_flood_of_strays_pushes_out_nothing_that_was_learned() {
    let flood = (0..70_000_u32).map(|number| {
        let peer = End { ip: std::net::Ipv4Addr::from_bits(0x2d00_0000 + number).into(), ..CLOUD };
        peer.tcp(DEVICE, (51_000, 23), SYN)
    });
    let policy = learned(&[flood.collect()]);
    assert_eq!(rules(&policy.text()).len(), 2);
    assert!(!policy.passes(usual()).said.contains("too varied"));
}

#[test]
fn the_known_captures_of_later_days_pass() {
    let Some(corpus) = corpus() else { return };
    let (folder, files) = (corpus.join("../../faults/learning"), Files::new());
    if !have("the captures of known faults", folder.is_dir()) {
        return;
    }
    let site = ["--device", "02:00:00:00:00:20", "--gateway", "192.168.7.1", "--lan", "192.168.7.0/24"];
    for (name, days) in [("ephemeral-udp", 3), ("address-pool", 2), ("ntp-fallback", 2)] {
        let mut days: Vec<_> =
            (1..=days).map(|day| folder.join(format!("{name}-day{day}.pcap")).display().to_string()).collect();
        let (last, policy) = (days.pop().unwrap(), files.path("policy"));
        limen(&[&["learn", "-o", &policy], &Vec::from_iter(days.iter().map(String::as_str))[..], &site].concat())
            .exits(0);
        assert_eq!(
            limen(&[&["test", "--json", &policy, &last][..], &site].concat()).replay().1["dropped"],
            0,
            "{name}"
        );
    }
}
