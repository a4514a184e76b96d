//! Asks this machine's own DHCP server what it tells its clients (RFC 2131, section 3.4).

use std::hash::{BuildHasher, RandomState};
use std::net::{Ipv4Addr, UdpSocket};
use std::time::Duration;

use crate::model::dhcp::{COOKIE, DNS_SERVERS, DOMAIN, NameService, SERVER_PORT};

const TIMEOUT: Duration = Duration::from_millis(200);
const DHCPINFORM: u8 = 8;
const HEADER_BYTES: usize = 236;
/// BOOTP's minimum length. Some servers ignore a shorter message.
const MIN_MESSAGE_BYTES: usize = 300;

/// Asks the DHCP server at `own`, a local address, for its DNS servers and its domain. Returns `None` if it does not answer.
pub fn ask_for_name_service(own: Ipv4Addr) -> Option<NameService> {
    let socket = UdpSocket::bind((own, 0)).ok()?;
    socket.connect((own, SERVER_PORT)).ok()?;
    socket.set_read_timeout(Some(TIMEOUT)).ok()?;
    let transaction = (RandomState::new().hash_one(own) as u32).to_be_bytes();
    let mut request = vec![0; HEADER_BYTES];
    request[..3].copy_from_slice(&[1, 1, 6]);
    request[4..8].copy_from_slice(&transaction);
    request[12..16].copy_from_slice(&own.octets());
    request[28] = 2;
    request.extend(COOKIE);
    request.extend([53, 1, DHCPINFORM, 55, 2, DNS_SERVERS, DOMAIN, 255]);
    request.resize(MIN_MESSAGE_BYTES, 0);
    socket.send(&request).ok()?;

    let mut reply = [0; 1500];
    let length = socket.recv(&mut reply).ok()?;
    if reply[4..8] != transaction {
        return None;
    }
    reply.get(HEADER_BYTES + COOKIE.len()..length).map(NameService::from_options)
}
