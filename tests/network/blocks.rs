//! The building blocks in `policies/network`, `queries`, and MUD's extension, in the model and the kernel.

use limen_lab::dns;
use limen_lab::frames::{End, SYN};

use crate::rig::*;
use crate::support::*;

/// Whether a policy of these statements lets each frame through.
#[track_caller]
fn expect(statements: &str, cases: &[(Vec<u8>, bool)]) {
    let mut rig = Rig::new(&format!("policy network\ndefault drop\n{statements}"));
    for (number, (frame, passes)) in cases.iter().enumerate() {
        let verdict = rig.send(frame);
        assert_eq!(verdict.starts_with("allow"), *passes, "{statements}, case {number}: {verdict}");
    }
}

fn asks(name: &str) -> Vec<u8> {
    DEVICE.udp(GATEWAY, (4_009, 53), &dns::query(1, name, dns::A))
}

#[test]
fn each_block_allows_its_purpose_and_no_more() {
    let mdns = End::new(0x0100_5e00_00fb, "224.0.0.251");
    let (syn, udp) = (
        |from: End, to, port| from.tcp(to, (50_000, port), SYN),
        |from: End, to, port| from.udp(to, (50_000, port), b""),
    );
    let shut = [
        syn(DEVICE, LAPTOP, 23),
        syn(LAPTOP, DEVICE, 23),
        syn(CLOUD, DEVICE, 631),
        syn(DEVICE, CLOUD, 443),
        asks("a.example"),
    ];
    let mesh = GATEWAY6.at("fd11:22::5");
    let purposes = [
        ("time", vec![asks("0.pool.ntp.org"), udp(DEVICE6, CLOUD6, 123), CLOUD6.udp(DEVICE6, (123, 50_000), b"")]),
        (
            "discovery",
            vec![udp(DEVICE, mdns, 5_353), LAPTOP.udp(DEVICE, (5_353, 50_000), b""), udp(LAPTOP, DEVICE, 1_900)],
        ),
        (
            "casting",
            vec![
                udp(DEVICE, mdns, 5_353),
                syn(LAPTOP, DEVICE, 8_009),
                udp(LAPTOP, DEVICE, 40_000),
                syn(DEVICE, LAPTOP, 49_152),
            ],
        ),
        (
            "printing",
            vec![syn(LAPTOP, DEVICE, 631), syn(LAPTOP.at("fd00::64"), DEVICE6, 9_100), LAPTOP.echo(DEVICE, true, 1)],
        ),
        (
            "matter-hub",
            vec![
                udp(DEVICE6, LAPTOP.at("fd00::64"), 5_540),
                udp(LAPTOP.at("fd00::64"), End { mac: DEVICE.mac, ..mesh }, 5_540),
                End { mac: DEVICE.mac, ..mesh }.udp(LAPTOP.at("fd00::64"), (5_540, 50_001), b""),
            ],
        ),
    ];
    for (block, frames) in purposes {
        let cases =
            frames.into_iter().map(|frame| (frame, true)).chain(shut.iter().map(|frame| (frame.clone(), false)));
        expect(&format!("include {block}"), &Vec::from_iter(cases));
    }
    let reach = [
        syn(DEVICE, CLOUD, 443),
        syn(DEVICE6, CLOUD6, 22),
        asks("a.example"),
        syn(DEVICE, LAPTOP, 23),
        syn(DEVICE, GATEWAY, 80),
        syn(LAPTOP, DEVICE, 23),
    ];
    let neither = [syn(CLOUD, DEVICE, 80), syn(DEVICE, CLOUD.at("10.1.1.1"), 80), syn(DEVICE6, mesh, 80)];
    for (block, is_internet) in [("internet", true), ("lan", false)] {
        let cases = reach.iter().zip(0..).map(|(frame, number)| (frame.clone(), (number < 3) == is_internet));
        expect(
            &format!("include {block}"),
            &Vec::from_iter(cases.chain(neither.iter().map(|frame| (frame.clone(), false)))),
        );
    }
}

#[test]
fn every_shipped_block_can_be_included_and_is_clean() {
    let files = Files::new();
    for path in files_under(&repository().join("policies/network")) {
        let (name, path) = (path.file_stem().unwrap().to_str().unwrap(), path.display().to_string());
        let including = files.policy("including", &format!("INCLUDE \"{name}\", {name}.limen"));
        limen(&["diff", &path, &including]).exits(0);
        limen(&["check", "--strict", &including]).exits(0);
        limen(&["fmt", "--check", &path]).exits(0);
        for target in ["nft", "iptables"].into_iter().filter(|_| name != "matter-hub") {
            limen(&[&["compile", &including, "--target", target, "-o", "-"][..], &crate::learning::SITE].concat())
                .exits(0);
        }
    }
    let several = files.policy("several", "include time, printing\ninclude casting");
    let shown = limen(&["show", &several]).exits(0).says("printing.print: allow").says("discovery.announce: allow").out;
    assert_eq!(shown.matches("if reply").count(), 1);
    limen(&["check", "--strict", &several]).exits(0);
    limen(&["check", &files.policy("typo", "include tiem")]).exits(2).says("typo:3").says("did you mean `time`?");
    limen(&["check", &files.policy("file", "include \"/etc/passwd\"")]).exits(2).says("reads no files");
    limen(&["check", &files.write("open", "policy network\ninclude internet\ndefault allow")])
        .exits(2)
        .says("open:2")
        .says("default drop");
}

#[test]
fn queries_lets_names_be_looked_up_and_reaches_nothing() {
    let policy =
        "queries \"check.example\", \"*.pool.example\"\nallow if reply\nallow if peer.name == \"a.pool.example\"";
    let cases =
        [("check.example", true), ("x.y.pool.example", true), ("pool.example", false), ("x.check.example", false)];
    expect(policy, &cases.map(|(name, passes)| (asks(name), passes)));
    let mut rig = Rig::new(&format!("policy network\ndefault drop\n{policy}"));
    for (name, passes) in [("check.example", false), ("b.pool.example", false), ("a.pool.example", true)] {
        rig.look_up(name, "203.0.113.10");
        assert_eq!(rig.send(&DEVICE.tcp(CLOUD, (50_000, 443), SYN)).starts_with("allow"), passes, "{name}");
    }
    let files = Files::new();
    limen(&["diff", &files.policy("old", ""), &files.policy("new", "queries a.example")]).exits(1).says("a.example");
}

#[test]
fn a_rule_of_the_extension_is_enforced_as_written_or_refused() {
    let files = Files::new();
    let file = |members: &str| {
        let rule = format!(r#""limen-mud:rule": [{{ "name": "r", {members} }}]"#);
        files.write(
            "a.json",
            format!(r#"{{ "ietf-mud:mud": {{ "mud-version": 1, "mud-url": "https://a.example/a", {rule} }} }}"#),
        )
    };
    let pool = r#""direction": "From-Device", "protocol": "udp", "ports": [80, "1024..2000"], "class": "public", "peer-rate": "20/day""#;
    let shown = "r: allow limit 20 peers/day if from_device and udp.dstport in { 80, 1024..2000 } and peer.public";
    limen(&["show", &file(pool)]).exits(0).says(shown);
    limen(&["show", &file(r#""networks": ["10.0.0.0/8"]"#)])
        .exits(0)
        .says("from_device and ip.dst == 10.0.0.0/8 or to_device and ip.src");
    let routing = r#"{ "ietf-mud:mud": { "mud-version": 1, "limen-mud:routes": ["2001:db8::/32"] } }"#;
    limen(&["check", &files.write("routing", routing)]).exits(2).says("not within fc00::/7");
    for (members, cause) in [
        (r#""names": []"#, "`names` is empty"),
        (r#""ports": ["80"]"#, "needs the protocol tcp or udp"),
        (r#""protocol": "tcp", "ports": ["90..80"]"#, "is not a port"),
        (r#""names": ["a.example"], "class": "public""#, "and not both"),
        (r#""class": "friends""#, "unknown class"),
        (r#""reply": false"#, "takes no value"),
        (r#""peer-rate": "5kb/day""#, "counts something else"),
        (r#""port": ["80"]"#, "unknown member `port`"),
    ] {
        limen(&["check", &file(members)]).exits(2).says(cause);
    }
}
