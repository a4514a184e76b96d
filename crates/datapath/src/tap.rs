//! A packet socket on a LAN's port. It sees frames from devices before tc judges them, and frames
//! to them only once they have been allowed.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use limen_error::{Result, cannot};
use limen_linux::bpf::Program;
use limen_network::listen::LLDP;
use rustix::net::{RecvFlags, recvfrom};
use socket2::{Domain, SockFilter, Socket, Type};

/// For when a thousand devices start at once.
const QUEUE_BYTES: usize = 4 << 20;
const ARP: u32 = libc::ETH_P_ARP as u32;
const IPV4: u32 = libc::ETH_P_IP as u32;
const IPV6: u32 = libc::ETH_P_IPV6 as u32;
const TCP: u32 = libc::IPPROTO_TCP as u32;
const UDP: u32 = libc::IPPROTO_UDP as u32;
const ICMPV6: u32 = libc::IPPROTO_ICMPV6 as u32;

pub struct Tap(Socket);

impl Tap {
    /// For what [`limen_network::listen`] reads. Each port has its own, so a flood on one fills only that one's queue.
    /// It never waits for a frame.
    pub fn open_on_port(port: u32, with_udp_dns: bool) -> Result<Self> {
        let tap = Self::open(port, &management(with_udp_dns));
        tap.and_then(|tap| tap.0.set_nonblocking(true).map(|()| tap)).map_err(cannot("open a packet socket"))
    }

    /// For every frame on these ports, in the order in which they pass. It waits for one for at most `timeout`.
    pub fn open_on_all(ports: &[u32], timeout: Duration) -> Result<Self> {
        const EVERY_INTERFACE: u32 = 0;
        let mut filter = vec![SockFilter::new(LOAD_WORD, 0, 0, (libc::SKF_AD_OFF + libc::SKF_AD_IFINDEX) as u32)];
        filter.extend(ports.iter().flat_map(|&port| when(port, vec![ACCEPT])));
        filter.push(REFUSE);
        let tap = Self::open(EVERY_INTERFACE, &filter);
        tap.and_then(|tap| tap.0.set_read_timeout(Some(timeout)).map(|()| tap)).map_err(cannot("open a packet socket"))
    }

    /// For a program that looks at each frame, and lets none through to the socket.
    pub(crate) fn open_for(program: &Program, port: u32) -> Result<Self> {
        let open = || {
            let (socket, program) = (Socket::new(Domain::PACKET, Type::RAW, None)?, program.as_fd().as_raw_fd());
            let (value, length) = ((&raw const program).cast(), size_of_val(&program) as u32);
            // SAFETY: the pointer and the length are those of `program`, which outlives the call.
            if unsafe { libc::setsockopt(socket.as_raw_fd(), libc::SOL_SOCKET, libc::SO_ATTACH_BPF, value, length) }
                != 0
            {
                return Err(io::Error::last_os_error());
            }
            bind(&socket, port).map(|()| Self(socket))
        };
        open().map_err(cannot("open a packet socket"))
    }

    fn open(interface: u32, filter: &[SockFilter]) -> io::Result<Self> {
        // With no protocol, it receives nothing until it is bound.
        let socket = Socket::new(Domain::PACKET, Type::RAW, None)?;
        socket.attach_filter(filter)?;
        rustix::net::sockopt::set_socket_recv_buffer_size_force(&socket, QUEUE_BYTES)?;
        bind(&socket, interface)?;
        Ok(Self(socket))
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
}

fn bind(socket: &Socket, interface: u32) -> io::Result<()> {
    let address = libc::sockaddr_ll {
        sll_family: libc::AF_PACKET as u16,
        sll_protocol: (libc::ETH_P_ALL as u16).to_be(),
        sll_ifindex: interface as i32,
        sll_hatype: 0,
        sll_pkttype: 0,
        sll_halen: 0,
        sll_addr: [0; 8],
    };
    // SAFETY: the pointer and the length are those of `address`, which outlives the call.
    let result = unsafe { libc::bind(socket.as_raw_fd(), (&raw const address).cast(), size_of_val(&address) as u32) };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

impl AsFd for Tap {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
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
    // A bridge floods a broadcast to every port, so of what goes out only the servers' answers are taken.
    let answers = |index: SockFilter, protocol: u32| {
        let dns = || accept_if(LOAD_INDEXED_HALF, 14, &[53]);
        let udp = join(vec![accept_if(LOAD_INDEXED_HALF, 16, &[68]), if with_udp_dns { dns() } else { Vec::new() }]);
        join(vec![
            vec![index, SockFilter::new(LOAD_BYTE, 0, 0, protocol)],
            when(UDP, udp),
            when(TCP, join(vec![dns()])),
        ])
    };
    let outgoing = join(vec![
        vec![SockFilter::new(LOAD_HALF, 0, 0, 12)],
        when(IPV4, answers(SockFilter::new(SET_INDEX_PAST_IPV4, 0, 0, 14), 23)),
        when(IPV6, answers(SockFilter::new(SET_INDEX, 0, 0, 40), 20)),
    ]);
    join(vec![
        vec![SockFilter::new(LOAD_WORD, 0, 0, (libc::SKF_AD_OFF + libc::SKF_AD_PKTTYPE) as u32)],
        when(libc::PACKET_OUTGOING.into(), outgoing),
        accept_if(LOAD_HALF, 12, &[LLDP, ARP]),
        when(IPV4, transport(SockFilter::new(SET_INDEX_PAST_IPV4, 0, 0, 14), 23)),
        when(IPV6, transport(SockFilter::new(SET_INDEX, 0, 0, 40), 20)),
    ])
}
