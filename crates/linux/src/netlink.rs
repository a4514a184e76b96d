//! The netlink client. It looks only at the attributes that it wants, so a newer kernel's cannot trip it.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::io::{Errno, retry_on_intr};
use rustix::net::netlink::SocketAddrNetlink;
use rustix::net::{AddressFamily, Protocol, RecvFlags, SendFlags, SocketFlags, SocketType, recv, send, socket_with};

const HEADER_BYTES: usize = 16;
const NLM_F_REQUEST: u16 = 0x1;
const NLM_F_ACK: u16 = 0x4;
const NLM_F_DUMP_INTR: u16 = 0x10;
const NLM_F_DUMP: u16 = 0x300;
pub const NLM_F_EXCL: u16 = 0x200;
pub const NLM_F_CREATE: u16 = 0x400;
const NLMSG_ERROR: u16 = 2;
const NLMSG_DONE: u16 = 3;
pub const NLA_F_NESTED: u16 = 0x8000;
const NLA_TYPE_MASK: u16 = 0x3fff;
/// How often a dump is tried, if the list keeps changing while it is read.
const MAX_DUMPS: usize = 100;

/// The family for interfaces, addresses, neighbours and tc.
pub const ROUTE: Option<Protocol> = None;

pub fn attribute(kind: u16, value: &[u8]) -> Vec<u8> {
    let mut bytes = [&(4 + value.len() as u16).to_ne_bytes()[..], &kind.to_ne_bytes(), value].concat();
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

/// The type and the value of each attribute in a run of them.
pub fn attributes(mut bytes: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let [length, kind]: [u16; 2] = bytemuck::pod_read_unaligned(bytes.get(..4)?);
        let value = bytes.get(4..length.into())?;
        bytes = bytes.get(usize::from(length).next_multiple_of(4)..).unwrap_or_default();
        Some((kind & NLA_TYPE_MASK, value))
    })
}

pub fn find(bytes: &[u8], wanted: u16) -> Option<&[u8]> {
    attributes(bytes).find(|&(kind, _)| kind == wanted).map(|(_, value)| value)
}

pub fn find_number(bytes: &[u8], wanted: u16) -> Option<u32> {
    find(bytes, wanted).map(|value| number_at(value, 0))
}

pub fn find_text(bytes: &[u8], wanted: u16) -> Option<String> {
    Some(String::from_utf8_lossy(find(bytes, wanted)?).trim_end_matches('\0').into())
}

/// The 32-bit number at an offset, or 0 past the end.
pub fn number_at(bytes: &[u8], offset: usize) -> u32 {
    bytes.get(offset..offset + 4).map_or(0, bytemuck::pod_read_unaligned)
}

/// The bodies of the messages that answer a request for a list. A dump that a change has interrupted may lack entries,
/// so it is repeated.
pub fn dump(family: Option<Protocol>, kind: u16, body: &[u8]) -> io::Result<Vec<Vec<u8>>> {
    for _ in 0..MAX_DUMPS {
        let mut bodies = Vec::new();
        let progress = exchange(family, kind, NLM_F_DUMP, body, |body| bodies.push(body.to_vec()))?;
        if !progress.was_interrupted {
            return Ok(bodies);
        }
    }
    Err(io::Error::new(io::ErrorKind::Interrupted, "the list kept changing while it was read"))
}

/// Passes the body of each message of a dump to `visit`, without copying it. Unlike [`dump`], it does not repeat a dump
/// that a change has interrupted.
pub fn dump_with(family: Option<Protocol>, kind: u16, body: &[u8], visit: impl FnMut(&[u8])) -> io::Result<()> {
    exchange(family, kind, NLM_F_DUMP, body, visit)?;
    Ok(())
}

/// Sends a request, and returns the bodies of the messages that come before its acknowledgement.
pub fn request(family: Option<Protocol>, kind: u16, flags: u16, body: &[u8]) -> io::Result<Vec<Vec<u8>>> {
    let mut bodies = Vec::new();
    exchange(family, kind, NLM_F_ACK | flags, body, |body| bodies.push(body.to_vec()))?;
    Ok(bodies)
}

/// What the messages of an answer have said so far about the answer as a whole.
#[derive(Default)]
struct Progress {
    was_interrupted: bool,
    is_complete: bool,
}

impl Progress {
    fn read(&mut self, mut datagram: &[u8], visit: &mut impl FnMut(&[u8])) -> io::Result<()> {
        while !datagram.is_empty() {
            let body = datagram.get(HEADER_BYTES..number_at(datagram, 0) as usize).ok_or(io::ErrorKind::InvalidData)?;
            let [kind, flags]: [u16; 2] = bytemuck::pod_read_unaligned(&datagram[4..8]);
            self.was_interrupted |= flags & NLM_F_DUMP_INTR != 0;
            match (kind, number_at(body, 0) as i32) {
                (NLMSG_ERROR | NLMSG_DONE, 0..) => self.is_complete = true,
                (NLMSG_ERROR | NLMSG_DONE, error) => return Err(io::Error::from_raw_os_error(-error)),
                _ => visit(body),
            }
            datagram = datagram.get((HEADER_BYTES + body.len()).next_multiple_of(4)..).unwrap_or_default();
        }
        Ok(())
    }
}

fn exchange(
    family: Option<Protocol>,
    kind: u16,
    flags: u16,
    body: &[u8],
    mut visit: impl FnMut(&[u8]),
) -> io::Result<Progress> {
    let socket = open(family)?;
    let length = ((HEADER_BYTES + body.len()) as u32).to_ne_bytes();
    let flags = (NLM_F_REQUEST | flags).to_ne_bytes();
    send(&socket, &[&length[..], &kind.to_ne_bytes(), &flags, &[0; 8], body].concat(), SendFlags::empty())?;
    let mut buffer = vec![0; 1 << 16];
    let mut progress = Progress::default();
    while !progress.is_complete {
        let (length, _) = retry_on_intr(|| recv(&socket, &mut buffer[..], RecvFlags::empty()))?;
        progress.read(&buffer[..length], &mut visit)?;
    }
    Ok(progress)
}

fn open(family: Option<Protocol>) -> io::Result<OwnedFd> {
    Ok(socket_with(AddressFamily::NETLINK, SocketType::RAW, SocketFlags::CLOEXEC, family)?)
}

/// Receives the kernel's notifications.
pub struct Subscription(OwnedFd);

impl Subscription {
    /// `groups` has a bit for each multicast group.
    pub fn open(family: Option<Protocol>, groups: u32) -> io::Result<Self> {
        let socket = open(family)?;
        rustix::net::bind(&socket, &SocketAddrNetlink::new(0, groups))?;
        Ok(Self(socket))
    }

    /// Waits for a notification, and passes it and all that are queued to `visit`. `None` stands for some that were lost.
    pub fn receive(&self, mut visit: impl FnMut(Option<&[u8]>)) {
        let mut buffer = [0; 8192];
        let mut flags = RecvFlags::empty();
        loop {
            match recv(&self.0, &mut buffer[..], flags) {
                Ok((length, _)) => visit(Some(&buffer[..length])),
                Err(Errno::NOBUFS) => visit(None),
                Err(_) => return,
            }
            flags = RecvFlags::DONTWAIT;
        }
    }
}

impl AsFd for Subscription {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(kind: u16, flags: u16, body: u32) -> Vec<u8> {
        [&20u32.to_ne_bytes()[..], &kind.to_ne_bytes(), &flags.to_ne_bytes(), &[0; 8], &body.to_ne_bytes()].concat()
    }

    #[test]
    fn a_dump_is_known_to_be_interrupted_by_any_of_its_messages() {
        for (flags, expected) in [([0, 0], false), ([NLM_F_DUMP_INTR, 0], true), ([0, NLM_F_DUMP_INTR], true)] {
            let mut progress = Progress::default();
            let mut bodies = 0;
            let datagram = [message(16, flags[0], 7), message(NLMSG_DONE, flags[1], 0)].concat();
            progress.read(&datagram, &mut |_| bodies += 1).unwrap();
            assert_eq!((bodies, progress.is_complete, progress.was_interrupted), (1, true, expected));
        }
    }
}
