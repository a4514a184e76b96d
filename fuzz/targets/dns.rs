//! A DNS response, after the query that it answers. UDP and TCP must give the same addresses, and the device
//! may reach one only if the listed name was asked for.

#![no_main]

use limen_fuzz::gateway::{DEVICE, GATEWAY, pass};
use limen_fuzz::policies::assert_printable;
use limen_lab::frames::{self, ACK, End, TCP};
use limen_network::Reason;
use limen_network::listen::{Answer, Observation};

fn answers(frames: &[Vec<u8>]) -> Vec<Answer> {
    let answer = |heard| if let Observation::Answered(lookup) = heard { Some(lookup.answer) } else { None };
    pass(frames).0.into_iter().filter_map(answer).collect()
}

fn segments(from: End, to: End, ports: (u16, u16), message: &[u8]) -> Vec<Vec<u8>> {
    let (stream, size) = ([&(message.len() as u16).to_be_bytes(), message].concat(), 1 + message.len() / 3);
    let segment = |(part, sequence): (&[u8], u32)| {
        let mut header = frames::tcp(ports, ACK);
        header[4..8].copy_from_slice(&sequence.to_be_bytes());
        from.ip(to, TCP, &[&header, part].concat())
    };
    stream.chunks(size).zip((0..).step_by(size)).map(segment).collect()
}

libfuzzer_sys::fuzz_target!(|response: &[u8]| {
    let mut query = response.to_vec();
    let Some(flags) = query.get_mut(2).filter(|_| response.len() <= 3000) else { return };
    *flags &= 0x7f;
    let mut frames = vec![DEVICE.udp(GATEWAY, (9, 53), &query), GATEWAY.udp(DEVICE, (53, 9), response)];
    let heard = answers(&frames);
    let stream = [segments(DEVICE, GATEWAY, (9, 53), &query), segments(GATEWAY, DEVICE, (53, 9), response)];
    assert_eq!(heard, answers(&stream.concat()));

    let Some(Answer { names, addresses, .. }) = heard.first() else { return };
    names.iter().for_each(|name| assert_printable(name));
    let Some(&(ip, _)) = addresses.iter().find(|address| address.0.is_ipv4()) else { return };
    frames.push(DEVICE.udp(End { ip, ..GATEWAY }, (9, 9), &[]));
    assert!(pass(&frames).1[2] != Reason::Allowed || names.iter().any(|name| name == "cloud.example.com"));
});
