//! A device's traffic, in each format of capture.

use limen_capture::{Writer, link};
use limen_lab::dns;
use limen_lab::frames::{self, End, SYN, UDP};

use crate::messages::{self, DEVICE, LLDP};

fn conversations() -> [Vec<Vec<u8>>; 3] {
    let (device, gateway) = (End::new(DEVICE, "192.168.1.10"), End::new(0x0200_0000_0001, "192.168.1.1"));
    let (device6, gateway6, cloud) = (device.at("fe80::a"), gateway.at("fe80::1"), gateway.at("203.0.113.7"));
    let datagram = frames::udp((9, 9), &[0; 16]);
    [
        vec![
            gateway.dhcp_ack(device, 60),
            device.udp(gateway, (9, 53), &dns::query(1, "cloud.example.com", dns::A)),
            gateway.udp(device, (53, 9), &messages::dns()[0]),
            device.tcp(cloud, (9, 443), SYN),
        ],
        vec![
            frames::tagged(&device.arp(gateway, 1), 0x8100, 7),
            device.ethernet(gateway, 0x88cc, LLDP),
            device.fragment(cloud, UDP, 1, 0, true, &datagram[..16]),
            device.fragment(cloud, UDP, 1, 16, false, &datagram[16..]),
            cloud.icmp(device, 3, 4, &device.packet(cloud, UDP, &datagram)),
        ],
        vec![
            gateway6.icmp(device6, 134, 0, &[&[0; 8][..], &[3, 4, 64, 0xc0], &[0x20; 28]].concat()),
            device6.icmp(gateway6, 136, 0, &device6.octets()),
            device6.ip(gateway6, 0, &[&[UDP, 0, 1, 4, 0, 0, 0, 0], &datagram[..]].concat()),
            device6.fragment(gateway6, UDP, 1, 0, true, &datagram),
        ],
    ]
}

fn pcap(link_type: u32, frames: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), link_type).unwrap();
    frames.zip(0..).for_each(|(frame, time)| writer.write(time << 28, &frame, frame.len()).unwrap());
    writer.finish().unwrap()
}

fn pcapng(frame: &[u8], word: fn(u32) -> [u8; 4]) -> Vec<u8> {
    let halves = |first: u32, second: u32| if word(1)[0] == 1 { first | second << 16 } else { first << 16 | second };
    let block = |kind, words: &[u32], bytes: &[u8]| {
        let mut body = [words.iter().flat_map(|&each| word(each)).collect(), bytes.to_vec()].concat();
        body.resize(body.len().next_multiple_of(4), 0);
        let length = word(body.len() as u32 + 12);
        [&word(kind)[..], &length, &body, &length].concat()
    };
    let length = frame.len() as u32;
    [
        block(0x0a0d_0d0a, &[0x1a2b_3c4d, halves(1, 0), u32::MAX, u32::MAX], &[]),
        block(1, &[halves(1, 0), 0, halves(9, 1), 0x0909_0909, halves(14, 8), 1, 1, 0], &[]),
        block(6, &[0, 1, 2, length, length], frame),
        block(3, &[length], frame),
    ]
    .concat()
}

/// One stored block, and a checksum that is wrong, as it is in a file that was cut short.
fn gzip(bytes: &[u8]) -> Vec<u8> {
    let length = bytes.len() as u16;
    [b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x01", &length.to_le_bytes()[..], &(!length).to_le_bytes(), bytes, &[0; 8]].concat()
}

pub fn all() -> Vec<Vec<u8>> {
    let all = conversations();
    let cooked = |frame: &Vec<u8>| [&[0, 0, 0, 1, 0, 6], &frame[6..12], &[0, 0], &frame[12..]].concat();
    let cooked2 =
        |frame: &Vec<u8>| [&frame[12..14], &[0, 0, 0, 0, 0, 1, 0, 1, 0, 6], &frame[6..14], &frame[14..]].concat();
    let btsnoop = [1, 1001, 2, 2, 3, 0, 0x00e0_0000, 0].map(u32::to_be_bytes);
    let mut captures = vec![
        pcap(link::LINUX_SLL, all[0].iter().map(cooked)),
        pcap(link::LINUX_SLL2, all[2].iter().map(cooked2)),
        pcapng(&all[0][3], u32::to_le_bytes),
        pcapng(&all[0][3], u32::to_be_bytes),
        gzip(&pcapng(&all[0][3], u32::to_le_bytes)),
        [b"btsnoop\0", btsnoop.as_flattened(), &[1, 0]].concat(),
    ];
    captures.extend(all.map(|frames| pcap(link::ETHERNET, frames.into_iter())));
    captures
}
