//! Just enough of netlink. It looks only at the attributes that it wants, so a newer kernel's
//! cannot trip it.

use std::io;

use rustix::net::{AddressFamily, Protocol, RecvFlags, SendFlags, SocketFlags, SocketType, recv, send, socket_with};

const HEADER: usize = 16;
const REQUEST: u16 = 0x1;
const ACKNOWLEDGE: u16 = 0x4;
const DUMP: u16 = 0x300;
pub const EXCLUSIVE: u16 = 0x200;
pub const CREATE: u16 = 0x400;
const ERROR: u16 = 2;
const DONE: u16 = 3;
pub const NESTED: u16 = 0x8000;

pub fn attribute(kind: u16, value: &[u8]) -> Vec<u8> {
    let mut bytes = [&(4 + value.len() as u16).to_ne_bytes()[..], &kind.to_ne_bytes(), value].concat();
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

/// The value of an attribute in a run of them.
pub fn find(mut attributes: &[u8], wanted: u16) -> Option<&[u8]> {
    loop {
        let [length, kind]: [u16; 2] = bytemuck::pod_read_unaligned(attributes.get(..4)?);
        let value = attributes.get(4..length.into())?;
        if kind & 0x3fff == wanted {
            return Some(value);
        }
        attributes = attributes.get(usize::from(length).next_multiple_of(4)..)?;
    }
}

pub fn find_number(attributes: &[u8], wanted: u16) -> Option<u32> {
    find(attributes, wanted).map(|value| number_at(value, 0))
}

pub fn find_text(attributes: &[u8], wanted: u16) -> Option<String> {
    Some(String::from_utf8_lossy(find(attributes, wanted)?).trim_end_matches('\0').into())
}

pub fn number_at(bytes: &[u8], at: usize) -> u32 {
    bytes.get(at..at + 4).map_or(0, bytemuck::pod_read_unaligned)
}

/// The bodies of the messages that answer a request for a list.
pub fn dump(kind: u16, body: &[u8]) -> io::Result<Vec<Vec<u8>>> {
    dump_of(None, kind, body)
}

/// The same, of another family than rtnetlink.
pub fn dump_of(family: Option<Protocol>, kind: u16, body: &[u8]) -> io::Result<Vec<Vec<u8>>> {
    exchange(family, kind, DUMP, body)
}

pub fn change(kind: u16, flags: u16, body: &[u8]) -> io::Result<()> {
    exchange(None, kind, ACKNOWLEDGE | flags, body).map(drop)
}

fn exchange(family: Option<Protocol>, kind: u16, flags: u16, body: &[u8]) -> io::Result<Vec<Vec<u8>>> {
    let socket = socket_with(AddressFamily::NETLINK, SocketType::RAW, SocketFlags::CLOEXEC, family)?;
    let length = ((HEADER + body.len()) as u32).to_ne_bytes();
    send(
        &socket,
        &[&length[..], &kind.to_ne_bytes(), &(REQUEST | flags).to_ne_bytes(), &[0; 8], body].concat(),
        SendFlags::empty(),
    )?;
    let (mut buffer, mut bodies) = (vec![0; 1 << 16], Vec::new());
    loop {
        let (received, _) = recv(&socket, &mut buffer[..], RecvFlags::empty())?;
        let mut rest = &buffer[..received];
        while let Some(body) = rest.get(HEADER..number_at(rest, 0) as usize) {
            match (u16::from_ne_bytes([rest[4], rest[5]]), number_at(body, 0) as i32) {
                (ERROR | DONE, 0) => return Ok(bodies),
                (ERROR | DONE, error) => return Err(io::Error::from_raw_os_error(-error)),
                _ => bodies.push(body.to_vec()),
            }
            rest = rest.get((HEADER + body.len()).next_multiple_of(4)..).unwrap_or_default();
        }
    }
}
