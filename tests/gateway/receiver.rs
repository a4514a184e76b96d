//! Whether something got through is asked of the host that it was sent to. A sender's timeout would only show that the
//! machine is slow.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::os::fd::OwnedFd;
use std::time::Duration;

use limen_lab::{Home, Host};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::net::{self, AddressFamily, RecvFlags, SocketFlags, SocketType, ipproto};

const SYN: u8 = 0x02;

/// Returns once the cloud has all that the gateway has let through so far. Each round trip outlasts one hop.
pub fn flush(home: &Home) {
    let far = home.cloud.run(|| UdpSocket::bind("198.51.100.2:0")).unwrap();
    let near = home.gateway.run(|| UdpSocket::bind("0.0.0.0:0")).unwrap();
    far.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    for _ in 0..3 {
        near.send_to(b"", far.local_addr().unwrap()).unwrap();
        far.recv(&mut [0]).unwrap();
    }
}

#[derive(Debug, PartialEq)]
pub enum Attempt {
    Connected,
    /// Its SYN reached some host, and no answer came back in time.
    Arrived,
    Blocked,
}

pub fn connect(home: &Home, from: &Host, address: &str, port: u16) -> Attempt {
    let address = SocketAddr::new(address.parse().unwrap(), port);
    let (family, any): (_, IpAddr) = match address {
        SocketAddr::V4(_) => (AddressFamily::INET, Ipv4Addr::UNSPECIFIED.into()),
        SocketAddr::V6(_) => (AddressFamily::INET6, Ipv6Addr::UNSPECIFIED.into()),
    };
    let open = |host: &Host, kind| {
        host.run(|| net::socket_with(family, kind, SocketFlags::NONBLOCK | SocketFlags::CLOEXEC, Some(ipproto::TCP)))
            .unwrap()
    };
    let taps: Vec<_> = home.devices.iter().chain([&home.cloud]).map(|host| open(host, SocketType::RAW)).collect();
    let socket = open(from, SocketType::STREAM);
    net::bind(&socket, &SocketAddr::new(any, 0)).unwrap();
    let own = SocketAddr::try_from(net::getsockname(&socket).unwrap()).unwrap().port();
    let _ = net::connect(&socket, &address);
    let timeout = Timespec { tv_sec: 0, tv_nsec: 250_000_000 };
    poll(&mut [PollFd::new(&socket, PollFlags::OUT)], Some(&timeout)).unwrap();
    if net::getpeername(&socket).is_ok() {
        return Attempt::Connected;
    }
    drop(socket);
    flush(home);
    if taps.iter().any(|tap| has_syn(tap, address.is_ipv4(), own, port)) { Attempt::Arrived } else { Attempt::Blocked }
}

fn has_syn(tap: &OwnedFd, has_ip_header: bool, from: u16, to: u16) -> bool {
    let mut packet = [0; 128];
    while net::recv(tap, &mut packet[..], RecvFlags::empty()).is_ok() {
        let tcp = &packet[if has_ip_header { 4 * usize::from(packet[0] & 15) } else { 0 }..];
        if tcp[..4] == [from.to_be_bytes(), to.to_be_bytes()].concat() && tcp[13] == SYN {
            return true;
        }
    }
    false
}

/// Takes datagrams on some of the cloud's ports.
pub struct Inbox(Vec<(u16, UdpSocket)>);

impl Inbox {
    pub fn open(home: &Home, ports: impl IntoIterator<Item = u16>) -> Self {
        let bind = |port| {
            // Another test's child holds a copy of the last socket from its fork to its exec.
            let socket =
                super::until("the port is free", || home.cloud.run(|| UdpSocket::bind(("0.0.0.0", port))).ok());
            socket.set_nonblocking(true).unwrap();
            net::sockopt::set_socket_recv_buffer_size_force(&socket, 64 << 20).unwrap();
            (port, socket)
        };
        Self(ports.into_iter().map(bind).collect())
    }

    /// The port and the payload of each that was sent before this call, and got through.
    pub fn take(&self, home: &Home) -> Vec<(u16, Vec<u8>)> {
        flush(home);
        let mut all = Vec::new();
        let mut payload = [0; 64];
        for (port, socket) in &self.0 {
            while let Ok(length) = socket.recv(&mut payload) {
                all.push((*port, payload[..length].to_vec()));
            }
        }
        all
    }
}
