//! This namespace's interfaces, their addresses and their neighbours.

use std::net::IpAddr;

use ipnet::IpNet;
use limen_error::{Error, Result, cannot};
use limen_linux::netlink::{self, Subscription, find, find_number, find_text, number_at};
use limen_network::address::{from_ip, link_local};
use limen_network::{Mac, Site};

const RTM_GETLINK: u16 = 18;
const RTM_GETADDR: u16 = 22;
const RTM_GETNEIGH: u16 = 30;
const IFLA_IFNAME: u16 = 3;
const IFLA_MASTER: u16 = 10;
const IFLA_LINKINFO: u16 = 18;
const IFLA_INFO_KIND: u16 = 1;
const IFLA_INFO_DATA: u16 = 2;
const IFLA_INFO_SLAVE_DATA: u16 = 5;
const IFLA_BR_NF_CALL_IPTABLES: u16 = 36;
const IFLA_BR_NF_CALL_IP6TABLES: u16 = 37;
const IFLA_BRPORT_ISOLATED: u16 = 33;
const IFLA_PHYS_SWITCH_ID: u16 = 36;
pub const IFLA_XDP: u16 = 43;
const IFLA_XDP_DRV_PROG_ID: u16 = 5;
const IFLA_XDP_SKB_PROG_ID: u16 = 6;
const IFLA_PARENT_DEV_BUS_NAME: u16 = 57;
const IFA_ADDRESS: u16 = 1;
const IFA_LOCAL: u16 = 2;
const NDA_DST: u16 = 1;
const NDA_LLADDR: u16 = 2;
const ARPHRD_ETHER: u16 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub index: u32,
    pub name: String,
    pub master: Option<u32>,
    /// Of a bridge's port.
    pub is_isolated: bool,
    /// Of a bridge: its own setting, for each version of IP.
    pub calls_iptables: [bool; 2],
    /// The hardware switch that it is a port of.
    pub switch: Option<Vec<u8>>,
    /// What sort of virtual device this is; a physical one has no kind.
    kind: Option<String>,
    bus: Option<String>,
    is_ethernet: bool,
    pub native_xdp: Option<u32>,
    pub generic_xdp: Option<u32>,
}

impl Link {
    pub fn without_xdp(&self) -> Self {
        Self { native_xdp: None, generic_xdp: None, ..self.clone() }
    }

    fn is_bridge(&self) -> bool {
        self.kind.as_deref() == Some("bridge")
    }

    /// On virtual devices XDP turns offloads off and costs a copy, so tc is faster there.
    pub fn is_hardware(&self) -> bool {
        self.kind.is_none() && matches!(self.bus.as_deref(), Some("pci" | "platform"))
    }
}

pub(crate) fn links() -> Result<Vec<Link>> {
    let link = |message: &Vec<u8>| {
        let attributes = message.get(16..)?;
        let xdp = find(attributes, IFLA_XDP).unwrap_or_default();
        let info = find(attributes, IFLA_LINKINFO).unwrap_or_default();
        let is_set = |part, flag| find(info, part).and_then(|data| find(data, flag)) == Some(&[1]);
        Some(Link {
            index: number_at(message, 4),
            name: find_text(attributes, IFLA_IFNAME)?,
            master: find_number(attributes, IFLA_MASTER),
            is_isolated: is_set(IFLA_INFO_SLAVE_DATA, IFLA_BRPORT_ISOLATED),
            calls_iptables: [IFLA_BR_NF_CALL_IPTABLES, IFLA_BR_NF_CALL_IP6TABLES]
                .map(|flag| is_set(IFLA_INFO_DATA, flag)),
            switch: find(attributes, IFLA_PHYS_SWITCH_ID).map(Vec::from),
            kind: find_text(info, IFLA_INFO_KIND),
            bus: find_text(attributes, IFLA_PARENT_DEV_BUS_NAME),
            is_ethernet: message[2..4] == ARPHRD_ETHER.to_ne_bytes(),
            native_xdp: find_number(xdp, IFLA_XDP_DRV_PROG_ID),
            generic_xdp: find_number(xdp, IFLA_XDP_SKB_PROG_ID),
        })
    };
    let messages = netlink::dump(netlink::ROUTE, RTM_GETLINK, &[0; 16]).map_err(cannot("list the interfaces"))?;
    Ok(messages.iter().filter_map(link).collect())
}

/// The interfaces and their addresses, as they were at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Topology {
    pub links: Vec<Link>,
    /// Every address of this machine, with its interface's index.
    pub addresses: Vec<(u32, IpNet)>,
}

impl Topology {
    pub fn read() -> Result<Self> {
        Ok(Self { links: links()?, addresses: addresses()? })
    }

    pub fn named(&self, name: &str) -> Result<&Link> {
        self.links.iter().find(|link| link.name == name).ok_or_else(|| {
            let meant = limen_policy::closest(name, self.links.iter().map(|link| &*link.name));
            let hint = meant.map(|meant| format!(": did you mean `{meant}`?")).unwrap_or_default();
            Error::input(format!("there is no interface `{name}`{hint}"))
        })
    }

    pub fn with_index(&self, index: u32) -> Option<&Link> {
        self.links.iter().find(|link| link.index == index)
    }

    /// Where frames on this interface are judged. A bridge means its ports, where traffic between devices can be seen.
    pub fn ports_of<'a>(&'a self, link: &'a Link) -> Result<Vec<&'a Link>> {
        if !link.is_ethernet {
            let why = "is not Ethernet or Wi-Fi, so its devices have no MAC address";
            return Err(Error::input(format!("`{}` {why}", link.name)));
        } else if !link.is_bridge() {
            return Ok(vec![link]);
        }
        let ports: Vec<_> = self.links.iter().filter(|port| port.master == Some(link.index)).collect();
        if ports.is_empty() {
            return Err(Error::input(format!("`{}` is a bridge with no ports", link.name)));
        }
        Ok(ports)
    }

    /// The ports of all these interfaces, each once.
    pub fn ports(&self, names: &[String]) -> Result<Vec<&Link>> {
        let mut ports = Vec::new();
        for name in names {
            ports.extend(self.ports_of(self.named(name)?)?);
        }
        ports.sort_by_key(|port| port.index);
        ports.dedup_by_key(|port| port.index);
        Ok(ports)
    }

    /// Where the IP layer sees this interface's frames: on itself, and on its bridge.
    pub fn routed<'a>(&'a self, link: &'a Link) -> Vec<&'a Link> {
        [Some(link), link.master.and_then(|master| self.with_index(master))].into_iter().flatten().collect()
    }

    /// This machine's addresses on the LAN of an interface.
    pub fn addresses_of(&self, link: &Link) -> Vec<IpNet> {
        let is_its = |index| index == link.index || Some(index) == link.master;
        let mut addresses: Vec<_> =
            self.addresses.iter().filter(|(index, _)| is_its(*index)).map(|pair| pair.1).collect();
        addresses.sort_unstable();
        addresses
    }

    /// Fills in the gateway and the LAN from the interfaces' own addresses, where they are not given.
    pub fn discover_site(&self, interfaces: &[String], given: Site) -> Result<Site> {
        let mut own = Vec::new();
        for name in interfaces {
            own.extend(self.addresses_of(self.named(name)?));
        }
        let site = fill_in(given, &own);
        if site.lan.is_empty() {
            let names = interfaces.join("`, `");
            return Err(Error::input(format!(
                "`{names}` has no address to tell the LAN by: give --lan PREFIX and --gateway IP"
            )));
        }
        Ok(site)
    }
}

fn ip(bytes: &[u8]) -> Option<IpAddr> {
    <[u8; 4]>::try_from(bytes).map(IpAddr::from).or_else(|_| <[u8; 16]>::try_from(bytes).map(IpAddr::from)).ok()
}

fn addresses() -> Result<Vec<(u32, IpNet)>> {
    let address = |message: &Vec<u8>| {
        let address = find(message.get(8..)?, IFA_LOCAL).or_else(|| find(&message[8..], IFA_ADDRESS))?;
        Some((number_at(message, 4), IpNet::new(ip(address)?, message[1]).ok()?))
    };
    let messages = netlink::dump(netlink::ROUTE, RTM_GETADDR, &[0; 8]).map_err(cannot("list the addresses"))?;
    Ok(messages.iter().filter_map(address).collect())
}

/// Takes the gateway and the LAN from this machine's `own` addresses, where the site has none.
pub fn fill_in(mut site: Site, own: &[IpNet]) -> Site {
    if site.gateways.is_empty() {
        site.gateways = own.iter().map(IpNet::addr).collect();
    }
    if site.lan.is_empty() {
        let routable = own.iter().filter(|net| !link_local().contains(from_ip(net.addr())));
        site.lan = IpNet::aggregate(&routable.map(IpNet::trunc).collect());
    }
    site
}

/// Who has which address, as far as the kernel knows.
pub fn neighbours(routed: &[u32]) -> Result<Vec<(IpAddr, Mac)>> {
    let neighbour = |message: &Vec<u8>| {
        let attributes = message.get(12..).filter(|_| routed.contains(&number_at(message, 4)))?;
        let mac = Mac::from_bytes(find(attributes, NDA_LLADDR).filter(|bytes| bytes.len() == 6)?);
        Some((ip(find(attributes, NDA_DST)?)?, mac)).filter(|_| mac.is_individual())
    };
    let messages = netlink::dump(netlink::ROUTE, RTM_GETNEIGH, &[0; 12]).map_err(cannot("list the neighbours"))?;
    Ok(messages.iter().filter_map(neighbour).collect())
}

/// Hears of changes to interfaces, their addresses and their neighbours.
pub struct Monitor(Subscription);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Neighbours,
    /// The interfaces or their addresses have changed, or notifications were lost.
    Interfaces,
}

impl Monitor {
    pub fn open() -> Result<Self> {
        let groups = libc::RTMGRP_LINK | libc::RTMGRP_NEIGH | libc::RTMGRP_IPV4_IFADDR | libc::RTMGRP_IPV6_IFADDR;
        Subscription::open(netlink::ROUTE, groups as u32).map(Self).map_err(cannot("follow the interfaces"))
    }

    /// Waits for a change, and gives the widest of all that are queued.
    pub fn wait(&self) -> Change {
        let mut change = Change::Neighbours;
        self.0.receive(|message| {
            let kind = message.and_then(|message| message.get(4..6)).map(bytemuck::pod_read_unaligned);
            if !matches!(kind, Some(libc::RTM_NEWNEIGH | libc::RTM_DELNEIGH)) {
                change = Change::Interfaces;
            }
        });
        change
    }
}
