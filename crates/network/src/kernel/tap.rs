//! A packet socket on a LAN's ports. It sees frames from devices before tc judges them, and frames
//! to them only once they have been allowed.

use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

use limen_linux::bpf::During;
use rustix::net::{RecvFlags, recv, recvfrom};
use socket2::{Domain, SockFilter, Socket, Type};

use super::{Lan, Result};
use crate::packet::{ARP, ICMPV6, IPV4, IPV6, TCP, UDP};

/// For when a thousand devices start at once.
const QUEUE_BYTES: usize = 4 << 20;

pub struct Tap(Socket);

#[derive(Clone, Copy, PartialEq)]
pub enum Traffic {
    Everything,
    /// What [`crate::listen`] reads.
    Management {
        with_udp_dns: bool,
    },
}

impl Tap {
    /// It is silent until it is told what to [`select`](Self::select).
    pub fn open() -> Result<Self> {
        let open = || {
            let every_protocol = i32::from((libc::ETH_P_ALL as u16).to_be());
            let socket = Socket::new(Domain::PACKET, Type::RAW, Some(every_protocol.into()))?;
            socket.attach_filter(&[REFUSE])?;
            // What came before the filter may be from any interface.
            while recv(&socket, &mut [0; 1], RecvFlags::DONTWAIT).is_ok() {}
            rustix::net::sockopt::set_socket_recv_buffer_size_force(&socket, QUEUE_BYTES)?;
            Ok::<_, io::Error>(Self(socket))
        };
        Ok(open().during("open a packet socket")?)
    }

    pub fn select(&self, lan: &Lan, traffic: Traffic) -> Result<()> {
        let mut program = vec![SockFilter::new(LOAD_WORD, 0, 0, (libc::SKF_AD_OFF + libc::SKF_AD_IFINDEX) as u32)];
        for (port, after) in lan.ports.iter().zip((0..lan.ports.len() as u32).rev()) {
            program.extend([SockFilter::new(IF_EQUAL, 0, 1, port.0), SockFilter::new(JUMP, 0, 0, 2 * after + 1)]);
        }
        program.push(REFUSE);
        match traffic {
            Traffic::Everything => program.push(ACCEPT),
            Traffic::Management { with_udp_dns } => program.extend(management(with_udp_dns)),
        }
        Ok(self.0.attach_filter(&program).during("filter a packet socket")?)
    }

    /// After this long with no frame, [`Self::receive`] fails with `WouldBlock`.
    pub fn set_patience(&self, patience: Duration) -> io::Result<()> {
        self.0.set_read_timeout(Some(patience))
    }

    /// The next frame, as far as it fits, and whether it was leaving this machine.
    pub fn receive<'a>(&self, buffer: &'a mut [u8]) -> io::Result<(&'a [u8], bool)> {
        let (length, _, sender) = recvfrom(&self.0, &mut *buffer, RecvFlags::empty())?;
        let offset = std::mem::offset_of!(libc::sockaddr_ll, sll_pkttype);
        let sender = sender.filter(|sender| sender.addr_len() as usize > offset).ok_or(io::ErrorKind::InvalidData)?;
        // SAFETY: the kernel has filled `addr_len` bytes of the address, and this is one of them.
        let kind = unsafe { *sender.as_ptr().cast::<u8>().add(offset) };
        Ok((&buffer[..length], kind == libc::PACKET_OUTGOING))
    }

    /// For another process to read from.
    pub fn share(&self) -> io::Result<OwnedFd> {
        self.0.try_clone().map(OwnedFd::from)
    }
}

impl From<OwnedFd> for Tap {
    fn from(socket: OwnedFd) -> Self {
        Self(socket.into())
    }
}

const LOAD_WORD: u16 = 0x20;
const LOAD_HALF: u16 = 0x28;
const LOAD_BYTE: u16 = 0x30;
const LOAD_INDEXED_HALF: u16 = 0x48;
const SET_INDEX: u16 = 0x01;
const SET_INDEX_PAST_IPV4: u16 = 0xb1;
const JUMP: u16 = 0x05;
const IF_EQUAL: u16 = 0x15;
const ACCEPT: SockFilter = SockFilter::new(0x06, 0, 0, u32::MAX);
const REFUSE: SockFilter = SockFilter::new(0x06, 0, 0, 0);

/// Runs `then`, which must end the program, if the accumulator has this value.
fn when(value: u32, then: Vec<SockFilter>) -> Vec<SockFilter> {
    [SockFilter::new(IF_EQUAL, 0, then.len() as u8, value)].into_iter().chain(then).collect()
}

fn accept_if(load: u16, offset: u32, values: &[u32]) -> Vec<SockFilter> {
    [SockFilter::new(load, 0, 0, offset)]
        .into_iter()
        .chain(values.iter().flat_map(|&value| when(value, vec![ACCEPT])))
        .collect()
}

/// LLDP, ARP, neighbour discovery, DHCP of both versions, and DNS.
fn management(with_udp_dns: bool) -> Vec<SockFilter> {
    let join = |parts: Vec<Vec<SockFilter>>| parts.into_iter().flatten().chain([REFUSE]).collect::<Vec<_>>();
    let ports = |ports: &[u32]| join([14, 16].map(|offset| accept_if(LOAD_INDEXED_HALF, offset, ports)).into());
    let transport = |index: SockFilter, protocol: u32| {
        let udp = ports(if with_udp_dns { &[67, 547, 53] } else { &[67, 547] });
        let discovery = join(vec![accept_if(LOAD_BYTE, 54, &[133, 135, 136])]);
        let start = vec![index, SockFilter::new(LOAD_BYTE, 0, 0, protocol)];
        join(vec![start, when(UDP, udp), when(TCP, ports(&[53])), when(ICMPV6, discovery)])
    };
    join(vec![
        accept_if(LOAD_HALF, 12, &[crate::listen::LLDP, ARP]),
        when(IPV4, transport(SockFilter::new(SET_INDEX_PAST_IPV4, 0, 0, 14), 23)),
        when(IPV6, transport(SockFilter::new(SET_INDEX, 0, 0, 40), 20)),
    ])
}
