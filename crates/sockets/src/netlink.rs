//! Asks the kernel for sockets, as sock_diag(7) describes.

use std::net::{IpAddr, SocketAddr};

use limen_jit::diag;
use limen_linux::netlink;
use rustix::net::netlink::SOCK_DIAG;
use rustix::net::{AddressFamily, SocketType, netdevice};

use crate::{Error, Protocol, State};

const SOCK_DIAG_BY_FAMILY: u16 = 20;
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
    /// The index of the interface that the socket is bound to, or 0 if there is none.
    pub device: u32,
    /// The firewall mark, or `None` if the kernel does not tell this process.
    pub mark: Option<u32>,
    pub cgroup: Option<u64>,
    pub uid: u32,
    /// The socket's inode, or 0 if no process has the socket.
    pub inode: u32,
}

/// Returns the sockets of both families in these states, which the kernel selects by the bytecode if there is any.
pub fn dump(protocol: Protocol, states: &[State], bytecode: &[u8]) -> Result<Vec<Socket>, Error> {
    let mut sockets = Vec::new();
    for family in [IPV4, IPV6] {
        let request = request(family, protocol, states, bytecode);
        let collect = |message: &[u8]| {
            if let Some(socket) = Socket::read(protocol, message) {
                sockets.push(socket);
            }
        };
        netlink::dump_with(Some(SOCK_DIAG), SOCK_DIAG_BY_FAMILY, &request, collect).map_err(|error| {
            let is_denied = error.raw_os_error() == Some(rustix::io::Errno::PERM.raw_os_error());
            if is_denied && !bytecode.is_empty() { Error::Marks } else { Error::Kernel(protocol, error) }
        })?;
    }
    Ok(sockets)
}

/// Builds a `struct inet_diag_req_v2`, followed by the bytecode as an attribute.
fn request(family: u8, protocol: Protocol, states: &[State], bytecode: &[u8]) -> Vec<u8> {
    let states = states.iter().fold(0u32, |all, state| all | 1 << state.0);
    let mut body = [&[family, protocol as u8, 0, 0][..], &states.to_ne_bytes(), &[0; 48]].concat();
    if !bytecode.is_empty() {
        body.extend(netlink::attribute(REQ_BYTECODE, bytecode));
    }
    body
}

fn array_at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

fn attribute<const N: usize>(attributes: &[u8], wanted: u16) -> Option<[u8; N]> {
    array_at(netlink::find(attributes, wanted)?, 0)
}

impl Socket {
    /// Parses a `struct inet_diag_msg` and its attributes.
    fn read(protocol: Protocol, message: &[u8]) -> Option<Self> {
        let [family, state] = array_at(message, 0)?;
        let attributes = message.get(72..)?;
        let endpoint = |port, address| {
            let address: IpAddr = if family == IPV4 {
                array_at::<4>(message, address)?.into()
            } else {
                array_at::<16>(message, address)?.into()
            };
            Some(SocketAddr::new(address, u16::from_be_bytes(array_at(message, port)?)))
        };
        let word = |offset| array_at(message, offset).map(u32::from_ne_bytes);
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

    /// Returns the socket as bytecode sees it. The kernel does not report `autobound`, which is false here.
    pub fn as_input(&self) -> diag::Socket {
        let mark = self.mark.unwrap_or(0);
        let cgroup = self.cgroup.unwrap_or(0);
        diag::Socket { source: self.local, destination: self.peer, autobound: false, device: self.device, mark, cgroup }
    }

    pub fn device_name(&self) -> Option<String> {
        let index = self.device;
        if index == 0 {
            return None;
        }
        let socket = rustix::net::socket(AddressFamily::UNIX, SocketType::DGRAM, None);
        Some(socket.and_then(|socket| netdevice::index_to_name(socket, index)).unwrap_or_else(|_| index.to_string()))
    }
}
