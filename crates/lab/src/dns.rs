//! DNS messages, and a client that asks once.

use std::io;
use std::net::{IpAddr, UdpSocket};
use std::time::Duration;

pub const A: u16 = 1;
pub const CNAME: u16 = 5;
pub const AAAA: u16 = 28;

pub fn name(text: &str) -> Vec<u8> {
    text.split('.').flat_map(|label| [label.len() as u8].into_iter().chain(label.bytes())).chain([0]).collect()
}

pub fn query(id: u16, question: &str, kind: u16) -> Vec<u8> {
    [&id.to_be_bytes()[..], &[1, 0, 0, 1, 0, 0, 0, 0, 0, 0], &name(question), &kind.to_be_bytes(), &[0, 1]].concat()
}

/// Builds a response. Each record is an owner and an address or, for a CNAME, another name.
pub fn response(id: u16, question: &str, ttl: u32, records: &[(&str, &str)]) -> Vec<u8> {
    let mut message = query(id, question, A);
    message[2..8].copy_from_slice(&[0x81, 0x80, 0, 1, 0, records.len() as u8]);
    for &(owner, value) in records {
        let (kind, data) = match value.parse() {
            Ok(IpAddr::V4(address)) => (A, address.octets().to_vec()),
            Ok(IpAddr::V6(address)) => (AAAA, address.octets().to_vec()),
            Err(_) => (CNAME, name(value)),
        };
        message.extend(if owner == question { vec![0xc0, 12] } else { name(owner) });
        message.extend([&kind.to_be_bytes()[..], &[0, 1], &ttl.to_be_bytes(), &[0, data.len() as u8], &data].concat());
    }
    message
}

/// Returns the address in the last record of the server's answer.
pub fn resolve(server: IpAddr, question: &str, kind: u16) -> io::Result<IpAddr> {
    let socket = UdpSocket::bind(if server.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" })?;
    socket.connect((server, 53))?;
    socket.set_read_timeout(Some(Duration::from_secs(3)))?;
    socket.send(&query(socket.local_addr()?.port(), question, kind))?;
    let mut buffer = [0; 512];
    let length = socket.recv(&mut buffer)?;
    let answer = Some(&buffer[..length]).filter(|answer| answer.get(7) > Some(&0));
    let address = answer.and_then(|answer| match kind {
        AAAA => answer.last_chunk::<16>().map(|&octets| IpAddr::from(octets)),
        _ => answer.last_chunk::<4>().map(|&octets| IpAddr::from(octets)),
    });
    address.ok_or_else(|| io::Error::other(format!("{question} has no address")))
}
