//! DNS, DHCP and LLDP, without their headers.

use limen_lab::dns::response;
use limen_lab::frames::{self, End};

pub const DEVICE: u64 = 0x0200_0000_000a;
pub const LLDP: &[u8] = b"\x06\x02\0\x78\x0a\x03cam\xfe\x17\0\0\x5e\x01https://a.example/l\0\0";

pub fn dns() -> Vec<Vec<u8>> {
    let name = "cloud.example.com";
    vec![
        response(1, name, 60, &[(name, "203.0.113.7")]),
        response(2, name, 0, &[(name, "a.example"), ("a.example", "2001:db8::7"), ("a.example", "203.0.113.8")]),
        response(3, "b.example", 9, &[("b.example", name), (name, "203.0.113.9")]),
    ]
}

pub fn dhcp() -> Vec<Vec<u8>> {
    let option6 = |code: u8, value: &[u8]| [&[0, code, 0, value.len() as u8], value].concat();
    let identity = option6(1, &[0, 3, 0, 1, 2, 0, 0, 0, 0, 0xb]);
    let solicit = [&[1, 0, 0, 0][..], &identity, &option6(112, b"https://a.example/6")].concat();
    vec![
        frames::dhcp(1, DEVICE, b"\x34\x01\x03\xa1\x0ahttps://a.\x0c\x01x\xa1\x0eexample/4 more"),
        End::new(1, "192.168.1.1").dhcp_ack(End::new(DEVICE, "192.168.1.10"), 60).split_off(42),
        [&[12; 34][..], &option6(79, &[0, 1, 2, 0, 0, 0, 0, 0xb]), &option6(9, &solicit)].concat(),
        solicit,
    ]
}
