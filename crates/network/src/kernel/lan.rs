//! A LAN as it is now, for whoever must follow it as interfaces and addresses come and go.

use std::net::IpAddr;
use std::os::fd::OwnedFd;

use ipnet::IpNet;
use limen_linux::bpf::During;
use rustix::net::netlink::SocketAddrNetlink;
use rustix::net::{AddressFamily, RecvFlags, SocketFlags, SocketType, bind, recv, socket_with};

use super::Result;
use super::interfaces::{Links, addresses, fill_in, neighbours};
use crate::{Mac, Site};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lan {
    /// Those that were asked for, and can be attached to.
    pub interfaces: Vec<String>,
    /// Why each of the others cannot.
    pub faults: Vec<String>,
    /// Where frames are judged, by index and name: a bridge stands for its ports.
    pub ports: Vec<(u32, String)>,
    /// Where the IP layer sees them.
    pub routed: Vec<(u32, String)>,
    pub site: Site,
    /// This machine's, on every interface.
    pub own_addresses: Vec<IpAddr>,
}

impl Lan {
    /// The site is as `given`, with the gateway and the prefixes filled in where it has none.
    pub fn survey(names: &[String], given: Site) -> Result<Self> {
        let (links, mut lan) = (Links::read()?, Self::default());
        for name in names {
            match links.ports(std::slice::from_ref(name)) {
                Ok(_) => lan.interfaces.push(name.clone()),
                Err(fault) => lan.faults.push(fault.to_string()),
            }
        }
        lan.ports = links.ports(&lan.interfaces)?.iter().map(|port| (port.index, port.name.clone())).collect();
        let (routed, all) = (links.routed(&lan.interfaces)?, addresses()?);
        lan.routed = links
            .0
            .iter()
            .filter(|link| routed.contains(&link.index))
            .map(|link| (link.index, link.name.clone()))
            .collect();
        lan.own_addresses = all.iter().map(|(_, address)| address.addr()).collect();
        let own: Vec<IpNet> = all.into_iter().filter(|(index, _)| routed.contains(index)).map(|pair| pair.1).collect();
        Ok(Self { site: fill_in(given, &own), ..lan })
    }

    /// Who has which address, as far as the kernel knows.
    pub fn neighbours(&self) -> Result<Vec<(IpAddr, Mac)>> {
        neighbours(&self.routed.iter().map(|link| link.0).collect::<Vec<_>>())
    }
}

/// Hears of changes to interfaces, their addresses and their neighbours.
pub struct Monitor(OwnedFd);

#[derive(Clone, Copy, PartialEq)]
pub enum News {
    Neighbours,
    /// Or news was lost, so anything may have changed.
    Interfaces,
}

impl Monitor {
    pub fn open() -> Result<Self> {
        let groups = libc::RTMGRP_LINK | libc::RTMGRP_NEIGH | libc::RTMGRP_IPV4_IFADDR | libc::RTMGRP_IPV6_IFADDR;
        let socket = socket_with(AddressFamily::NETLINK, SocketType::RAW, SocketFlags::CLOEXEC, None);
        let bound = socket.and_then(|socket| bind(&socket, &SocketAddrNetlink::new(0, groups as u32)).map(|()| socket));
        Ok(Self(bound.during("follow the interfaces")?))
    }

    /// Waits for news, and takes all that there is.
    pub fn wait(&self) -> News {
        let (mut header, mut flags, mut news) = ([0; 6], RecvFlags::empty(), News::Neighbours);
        loop {
            match recv(&self.0, &mut header, flags).map(|_| u16::from_ne_bytes([header[4], header[5]])) {
                Ok(libc::RTM_NEWNEIGH | libc::RTM_DELNEIGH) => {}
                Ok(_) | Err(rustix::io::Errno::NOBUFS) => news = News::Interfaces,
                Err(_) => return news,
            }
            flags = RecvFlags::DONTWAIT;
        }
    }
}
