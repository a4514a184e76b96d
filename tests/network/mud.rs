//! What each part of a MUD file means, and which files are refused.

use limen_lab::frames::{ACK, SYN};
use limen_policy::{Diagnostic, Source};
use serde_json::{Value, json};

use crate::rig::*;

pub fn file(kind: &str, from_device: Value, to_device: Value) -> String {
    let policy = |name| json!({ "access-lists": { "access-list": [{ "name": name }] } });
    let list = |name, entries| json!({ "name": name, "type": kind, "aces": { "ace": entries } });
    let file = json!({
        "ietf-mud:mud": { "mud-version": 1, "mud-url": "https://example.com/thing", "from-device-policy": policy("out"), "to-device-policy": policy("in") },
        "ietf-access-control-list:acls": { "acl": [list("out", from_device), list("in", to_device)] },
    });
    serde_json::to_string_pretty(&file).unwrap()
}

pub fn entry(name: &str, matches: Value, forwarding: &str) -> Value {
    json!({ "name": name, "matches": matches, "actions": { "forwarding": forwarding } })
}

fn read(kind: &str, entry: Value) -> Result<String, Diagnostic> {
    let (policy, _) = limen_network::read(&Source::new("test", &file(kind, json!([entry]), json!([]))))?;
    assert_eq!(limen_network::read(&Source::new("shown", &policy.to_string()))?.0, policy);
    Ok(policy.rules[0].text(policy.schema))
}

#[test]
fn each_match_becomes_its_condition() {
    let port = |port| json!({ "udp": { "destination-port": port } });
    let class = |class| json!({ "ietf-mud:mud": class });
    #[rustfmt::skip]
    let cases = [
        ("ipv4", json!({}), "ip"),
        ("ipv4", port(json!({ "port": "0443" })), "ip and udp.dstport == 443"),
        ("ipv4", port(json!({ "operator": "lte", "port": 1023 })), "ip and udp.dstport <= 1023"),
        ("ipv4", port(json!({ "operator": "GTE", "port": 1024 })), "ip and udp.dstport >= 1024"),
        ("ipv4", port(json!({ "operator": "neq", "port": 23 })), "ip and udp.dstport != 23"),
        ("ipv4", port(json!({ "operator": "range", "lower-port": 5, "upper-port": 9 })), "ip and udp.dstport in { 5..9 }"),
        ("ipv4", json!({ "tcp": { "ietf-mud:direction-initiated": "to-device" } }), "ip and tcp and reply"),
        ("ipv4", json!({ "tcp": { "flags": "syn ack", "data-offset": 5, "window-size": 9 } }),
            "ip and tcp.flags.syn and tcp.flags.ack and tcp.hdr_len == 20 and tcp.window_size_value == 9"),
        ("ipv4", json!({ "ipv4": { "destination-ipv4-network": "10.1.2.3/8", "dscp": 46, "ttl": 1, "flags": "fragment" } }),
            "ip.dst == 10.0.0.0/8 and ip.dsfield.dscp == 46 and ip.ttl == 1 and ip.flags.df"),
        ("ipv4", json!({ "ipv4": { "ietf-acldns:dst-dnsname": "Cloud.Example." } }), "ip and peer.name == \"cloud.example\""),
        ("ipv4", json!({ "ipv4": { "ietf-acldns:dst-dnsname": "https://cloud.example/x" } }), "ip and peer.name == \"cloud.example\""),
        ("ipv4", json!({ "ipv4": { "ietf-acldns:dst-dnsname": "192.0.2.1" } }), "ip.dst == 192.0.2.1"),
        ("ipv4", json!({ "ipv4": { "protocol": 1 }, "icmp": { "type": 8, "code": 0 } }), "ip and icmp.type == 8 and icmp.code == 0"),
        ("ipv6", json!({ "icmp": { "type": 128 } }), "ipv6 and icmpv6.type == 128"),
        ("ipv6", json!({ "ipv6": { "protocol": 0, "destination-ipv6-network": "ff00::/8" } }), "ipv6.hopopts and ipv6.dst == ff00::/8"),
        ("ipv6", json!({ "ipv6": { "protocol": 132, "flow-label": 5 } }), "ipv6.nxt == 132 and ipv6.flow == 0x00005"),
        ("ipv6", json!({ "ipv4": { "protocol": 6 } }), "false and tcp"),
        ("eth", json!({ "eth": { "ethertype": "0x0006" } }), "llc"),
        ("eth", json!({ "eth": { "ethertype": "lldp" } }), "eth.type == 0x88cc"),
        ("eth", json!({ "eth": { "destination-mac-address": "01:00:5E:11:22:33", "destination-mac-address-mask": "ff:ff:ff:80:00:00" } }),
            "eth.dst & ff:ff:ff:80:00:00 == 01:00:5e:00:00:00"),
        ("mixed-eth-ipv4", json!({ "tcp": {} }), "not ipv6 and tcp"),
        ("eth", class(json!({ "local-networks": [null], "controller": "urn:ietf:params:mud:ntp" })), "peer.local and peer.ntp"),
        ("eth", class(json!({ "same-manufacturer": [], "my-controller": [null] })), "peer.same_manufacturer and peer.my_controller"),
        ("eth", class(json!({ "manufacturer": "Example.COM", "model": "https://example.com/X" })),
            "peer.manufacturer == \"example.com\" and peer.model == \"https://example.com/X\""),
        ("eth", class(json!({ "controller": "a\"\nallow" })), "peer.controller == \"a\\\"\\x0aallow\""),
    ];
    for (kind, matches, expected) in cases {
        let text = read(&format!("{kind}-acl-type"), entry("e", matches, "accept")).unwrap();
        assert_eq!(text, format!("e: allow if from_device and {expected}"));
    }
}

#[test]
fn actions_and_rates() {
    let outcome = |actions| read("eth-acl-type", json!({ "actions": actions })).map_err(|error| error.message);
    for (actions, expected) in [
        (json!({ "forwarding": "ietf-access-control-list:ACCEPT", "logging": "log-none" }), "allow"),
        (json!({ "forwarding": "reject" }), "drop"),
        (
            json!({ "forwarding": "accept", "packet-rate": "50/second", "byte-rate": "40KB / minute" }),
            "allow limit 50/second, 40kb/minute",
        ),
        (json!({ "forwarding": "accept", "packet-rate": "0/hour", "byte-rate": "1500/day" }), "allow limit 1500b/day"),
        (json!({ "forwarding": "accept", "packet-rate": 0 }), "allow"),
    ] {
        assert_eq!(outcome(actions), Ok(format!("{expected} if from_device")));
    }
    for (member, value) in [
        ("packet-rate", "50"),
        ("packet-rate", "5kb/second"),
        ("byte-rate", "5/fortnight"),
        ("byte-rate", "-1/day"),
        ("pakcet-rate", "1/day"),
    ] {
        assert!(outcome(json!({ "forwarding": "accept", member: value })).is_err(), "{member}: {value}");
    }
}

#[test]
fn what_is_not_understood_never_widens_an_entry() {
    let port = |port| json!({ "tcp": { "destination-port": port } });
    for (matches, place) in [
        (json!({ "ipv4": { "destination-ipv4-netwrok": "10.0.0.0/8" } }), "netwrok"),
        (json!({ "ietf-acl-tls:client-profile": {} }), "client-profile"),
        (json!({ "ingress-interface": "eth0" }), "ingress"),
        (json!({ "vendor:tcp": {} }), "vendor"),
        (json!({ "ietf-mud:mud": { "local-networks": false } }), "false"),
        (json!({ "ipv4": { "ietf-acldns:dst-dnsname": "*.example.com" } }), "*"),
        (json!({ "ipv4": { "ietf-acldns:dst-dnsname": "" } }), "\"\""),
        (json!({ "ipv4": { "ietf-acldns:src-dnsname": "example.com" } }), "src-dnsname"),
        (json!({ "ipv4": { "destination-ipv4-network": "10.0.0.0/33" } }), "/33"),
        (json!({ "ipv4": { "protocol": 256 } }), "256"),
        (json!({ "ipv4": null }), "null"),
        (json!({ "eth": { "ethertype": "0806" } }), "0806"),
        (json!({ "tcp": { "flags": "," } }), ","),
        (json!({ "tcp": { "options": "AQ==" } }), "options"),
        (json!({ "udp": { "ietf-mud:direction-initiated": "from-device" } }), "initiated"),
        (port(json!({ "port": 65_536 })), "65536"),
        (port(json!({ "port": 80.5 })), "80.5"),
        (port(json!({ "operator": "lt", "port": 80 })), "lt"),
        (port(json!({ "lower-port": 80 })), "destination-port"),
        (port(json!({ "lower-port": 9, "upper-port": 8 })), "lower-port"),
        (port(json!({ "operator": "neq", "lower-port": 8, "upper-port": 9 })), "destination-port"),
    ] {
        let text = file("ipv4-acl-type", json!([entry("e", matches, "accept")]), json!([]));
        let span = limen_network::read(&Source::new("test", &text)).expect_err(place).span.unwrap();
        assert!(text[span.start..span.end].contains(place), "{place}");
    }
}

#[test]
fn a_file_that_could_mean_two_things_is_refused() {
    let good = file("ipv4-acl-type", json!([entry("e", json!({ "ipv4": { "protocol": 6 } }), "accept")]), json!([]));
    for (from, to, message) in [
        ("\"protocol\": 6", "\"protocol\": 6, \"Protocol\": 17", "given twice"),
        ("\"matches\"", "\"match\"", "unknown member `match`"),
        ("\"from-device-policy\"", "\"from-device-polcy\"", "unknown member"),
        ("\"name\": \"out\"", "\"name\": \"gone\"", "no access list named `gone`"),
        ("\"mud-version\": 1", "\"mud-version\": 2", "only version 1"),
        ("\"accept\"", "\"permit\"", "unknown action"),
        ("\"protocol\": 6", &format!("\"protocol\": {}{}", "[".repeat(60), "]".repeat(60)), "nested deeper"),
        ("\"protocol\": 6", &format!("\"protocol\": {}", "[".repeat(100_000)), "not valid JSON"),
    ] {
        let error = limen_network::read(&Source::new("test", &good.replacen(from, to, 1))).unwrap_err();
        assert!(error.message.contains(message), "{}", error.message);
    }
}

#[test]
fn a_denial_that_would_have_no_effect_is_refused() {
    let refusal = |text: &str| limen_network::read(&Source::new("test", text)).expect_err(text);
    let class = |class| json!({ "ietf-mud:mud": class });
    for (matches, message) in [
        (json!({ "ipv4": { "destination-ipv4-network": "2001:db8::/32" } }), "other IP version"),
        (json!({ "ipv4": { "ietf-acldns:dst-dnsname": "2001:db8::1" } }), "other IP version"),
        (json!({ "ipv6": {} }), "no packet can match"),
        (json!({ "tcp": {}, "udp": {} }), "no packet can match"),
        (json!({ "ipv4": { "protocol": 17 }, "tcp": { "destination-port": 23 } }), "no packet can match"),
        (json!({ "eth": { "ethertype": "arp" } }), "no packet can match"),
        (class(json!({ "controller": "urn:ietf:params:mud:dsn" })), "unknown class"),
        (class(json!({ "model": "" })), ""),
    ] {
        let text = |action| file("ipv4-acl-type", json!([entry("e", matches.clone(), action)]), json!([]));
        let error = refusal(&text("drop"));
        assert!(error.message.contains(message) && error.span.is_some(), "{error:?}");
        assert!(limen_network::read(&Source::new("test", &text("accept"))).is_ok(), "{matches}");
    }

    let good = file("ipv4-acl-type", json!([entry("all", json!({}), "accept")]), json!([]));
    let denial = entry("telnet", json!({ "tcp": { "destination-port": 23 } }), "drop");
    let list = json!({ "name": "extra", "aces": { "ace": [denial] } });
    let policy = json!({ "access-lists": { "access-list": [{ "name": "out" }] } });
    for (before, added, message) in [
        ("\"acl\": [", format!("\"acl\": [{list},"), "no policy refers to the list `extra`"),
        ("\"acl\": [", format!("\"ace\": [{denial}], \"acl\": ["), "unknown member `ace`"),
        ("\"mud-version\"", format!("\"blocked\": {list}, \"mud-version\""), "unknown member `blocked`"),
        ("\"mud-version\"", format!("\"ietf-mud:to-devise-policy\": {policy}, \"mud-version\""), "unknown member"),
        ("{", format!("{{\"from-device-policy\": {policy},"), "unknown member `from-device-policy`"),
    ] {
        let error = refusal(&good.replacen(before, &added, 1));
        assert!(error.message.contains(message) && error.span.is_some(), "{error:?}");
    }
}

#[test]
fn a_prefix_with_host_bits_is_read_whole_with_a_warning() {
    let matches = json!({ "ipv4": { "destination-ipv4-network": "10.1.2.3/8" } });
    let text = file("ipv4-acl-type", json!([entry("e", matches, "drop")]), json!([]));
    let (_, warnings) = limen_network::read(&Source::new("test", &text)).unwrap();
    assert!(warnings.iter().any(|warning| warning.message == "`10.1.2.3/8` has host bits set"), "{warnings:?}");
}

#[test]
fn each_direction_is_judged_by_its_own_entries_in_order() {
    let tcp = |end: &str, operator: &str, port: u16| json!({ "tcp": { end: { "operator": operator, "port": port }, "ietf-mud:direction-initiated": "from-device" } });
    let from_device = json!([
        entry("telnet", tcp("destination-port", "eq", 23), "reject"),
        entry("no-dns", json!({ "udp": { "destination-port": { "port": 53 } } }), "drop"),
        entry("low", tcp("destination-port", "lte", 1023), "accept"),
    ]);
    Rig::new(&file("ipv4-acl-type", from_device, json!([entry("replies", tcp("source-port", "neq", 80), "accept")])))
        .expect(&[
            (DEVICE.tcp(CLOUD, (9, 23), SYN), "drop telnet"),
            (DEVICE.tcp(CLOUD, (9, 1023), SYN), "allow low"),
            (DEVICE.tcp(CLOUD, (9, 1024), SYN), "drop default"),
            (DEVICE6.tcp(CLOUD6, (9, 443), SYN), "drop default"),
            (DEVICE.udp(GATEWAY, (9, 53), &[]), "drop no-dns"),
            (CLOUD.tcp(DEVICE, (1023, 9), SYN | ACK), "allow replies"),
            (CLOUD.tcp(DEVICE, (1023, 9), SYN), "drop default"),
            (DEVICE.tcp(CLOUD, (9, 80), SYN), "allow low"),
            (CLOUD.tcp(DEVICE, (80, 9), ACK), "drop default"),
        ]);
}
