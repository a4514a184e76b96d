//! Asks the kernel for sockets, as sock_diag(7) describes.

use std::io;
use std::net::{IpAddr, SocketAddr};

use limen_jit::diag;
use rustix::net::{AddressFamily, RecvFlags, SendFlags, SocketFlags, SocketType, netdevice, netlink};

use crate::{Error, Protocol, State};

const HEADER_BYTES: usize = 16;
const NLMSG_ERROR: u16 = 2;
const NLMSG_DONE: u16 = 3;
const SOCK_DIAG_BY_FAMILY: u16 = 20;
const REQUEST_AND_DUMP: u16 = 0x301;
const REQ_BYTECODE: u16 = 1;
const MARK: u16 = 15;
const CGROUP_ID: u16 = 21;
const IPV4: u8 = 2;
const IPV6: u8 = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Socket {
    pub protocol: Protocol,
    pub state: State,
    pub local: SocketAddr,
    pub peer: SocketAddr,
    /// 0 if it is bound to no interface.
    pub device: u32,
    /// `None` if the kernel does not tell this process.
    pub mark: Option<u32>,
    pub cgroup: Option<u64>,
    pub uid: u32,
    /// 0 if no process has it.
    pub inode: u32,
}

/// The sockets of both families in these states, which the kernel selects by the bytecode if there is any.
pub fn dump(protocol: Protocol, states: &[State], bytecode: &[u8]) -> Result<Vec<Socket>, Error> {
    let mut sockets = Vec::new();
    for family in [IPV4, IPV6] {
        let request = request(family, protocol, states, bytecode);
        exchange(&request, |message| sockets.extend(Socket::read(protocol, message))).map_err(|error| {
            let is_denied = error.raw_os_error() == Some(rustix::io::Errno::PERM.raw_os_error());
            if is_denied && !bytecode.is_empty() { Error::Marks } else { Error::Kernel(protocol, error) }
        })?;
    }
    Ok(sockets)
}

/// A header, `struct inet_diag_req_v2`, and an attribute.
fn request(family: u8, protocol: Protocol, states: &[State], bytecode: &[u8]) -> Vec<u8> {
    let states = states.iter().fold(0u32, |all, state| all | 1 << state.0);
    let mut body = [&[family, protocol as u8, 0, 0][..], &states.to_ne_bytes(), &[0; 48]].concat();
    if !bytecode.is_empty() {
        body.extend([4 + bytecode.len() as u16, REQ_BYTECODE].map(u16::to_ne_bytes).as_flattened());
        body.extend(bytecode);
    }
    let (length, kind) =
        ((HEADER_BYTES + body.len()) as u32, [SOCK_DIAG_BY_FAMILY, REQUEST_AND_DUMP].map(u16::to_ne_bytes));
    [&length.to_ne_bytes(), kind.as_flattened(), &[0; 8], &body].concat()
}

fn exchange(request: &[u8], mut visit: impl FnMut(&[u8])) -> io::Result<()> {
    let (family, protocol) = (AddressFamily::NETLINK, Some(netlink::SOCK_DIAG));
    let socket = rustix::net::socket_with(family, SocketType::DGRAM, SocketFlags::CLOEXEC, protocol)?;
    rustix::net::send(&socket, request, SendFlags::empty())?;
    let mut buffer = vec![0; 1 << 17];
    loop {
        let (length, _) =
            rustix::io::retry_on_intr(|| rustix::net::recv(&socket, &mut buffer[..], RecvFlags::empty()))?;
        let mut rest = &buffer[..length];
        while let Some((length, kind)) = at(rest, 0).map(u32::from_ne_bytes).zip(at(rest, 4).map(u16::from_ne_bytes)) {
            let body = rest.get(HEADER_BYTES..length as usize).ok_or(io::ErrorKind::InvalidData)?;
            match (kind, at(body, 0).map_or(0, i32::from_ne_bytes)) {
                (NLMSG_DONE | NLMSG_ERROR, 0..) => return Ok(()),
                (NLMSG_DONE | NLMSG_ERROR, error) => return Err(io::Error::from_raw_os_error(-error)),
                _ => visit(body),
            }
            rest = rest.get((length as usize).next_multiple_of(4)..).unwrap_or_default();
        }
    }
}

fn at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

fn attribute<const N: usize>(mut attributes: &[u8], wanted: u16) -> Option<[u8; N]> {
    while u16::from_ne_bytes(at(attributes, 2)?) != wanted {
        attributes =
            attributes.get(usize::from(u16::from_ne_bytes(at(attributes, 0)?)).max(4).next_multiple_of(4)..)?;
    }
    at(attributes, 4)
}

impl Socket {
    /// From `struct inet_diag_msg` and its attributes.
    fn read(protocol: Protocol, message: &[u8]) -> Option<Self> {
        let ([family, state], attributes) = (at(message, 0)?, message.get(72..)?);
        let endpoint = |port, address| {
            let address: IpAddr =
                if family == IPV4 { at::<4>(message, address)?.into() } else { at::<16>(message, address)?.into() };
            Some(SocketAddr::new(address, u16::from_be_bytes(at(message, port)?)))
        };
        let word = |offset| at(message, offset).map(u32::from_ne_bytes);
        Some(Self {
            protocol,
            state: State(state),
            local: endpoint(4, 8)?,
            peer: endpoint(6, 24)?,
            device: word(40)?,
            mark: attribute(attributes, MARK).map(u32::from_ne_bytes),
            cgroup: attribute(attributes, CGROUP_ID).map(u64::from_ne_bytes),
            uid: word(64)?,
            inode: word(68)?,
        })
    }

    /// The kernel does not report `autobound`, which is false here.
    pub fn as_input(&self) -> diag::Socket {
        let (mark, cgroup) = (self.mark.unwrap_or(0), self.cgroup.unwrap_or(0));
        diag::Socket { source: self.local, destination: self.peer, autobound: false, device: self.device, mark, cgroup }
    }

    pub fn device_name(&self) -> Option<String> {
        let index = Some(self.device).filter(|&index| index != 0)?;
        let socket = rustix::net::socket(AddressFamily::UNIX, SocketType::DGRAM, None);
        Some(socket.and_then(|socket| netdevice::index_to_name(socket, index)).unwrap_or_else(|_| index.to_string()))
    }
}
