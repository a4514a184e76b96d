//! This namespace's interfaces, their addresses and their neighbours.

use std::net::IpAddr;

use ipnet::IpNet;
use limen_linux::bpf::During;

use super::{Error, Result};
use crate::address::{from_ip, link_local};
use crate::{Mac, Site};
use limen_linux::netlink::{self, find, find_number, find_text, number_at};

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

#[derive(Clone, Debug, Default)]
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

pub struct Links(pub Vec<Link>);

impl Links {
    pub fn read() -> Result<Self> {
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
        Ok(Self(
            netlink::dump(netlink::ROUTE, RTM_GETLINK, &[0; 16])
                .during("list the interfaces")?
                .iter()
                .filter_map(link)
                .collect(),
        ))
    }

    fn named(&self, name: &str) -> Result<&Link> {
        self.0.iter().find(|link| link.name == name).ok_or_else(|| {
            let meant = limen_policy::closest(name, self.0.iter().map(|link| &*link.name));
            let hint = meant.map(|meant| format!(": did you mean `{meant}`?")).unwrap_or_default();
            Error::Request(format!("there is no interface `{name}`{hint}"))
        })
    }

    /// Where to attach for these interfaces. A bridge means its ports, where traffic between
    /// devices can be seen.
    pub fn ports(&self, names: &[String]) -> Result<Vec<&Link>> {
        let mut ports = Vec::new();
        for name in names {
            let link = self.named(name)?;
            let found: Vec<_> = if link.is_bridge() {
                self.0.iter().filter(|port| port.master == Some(link.index)).collect()
            } else {
                vec![link]
            };
            if found.is_empty() || !link.is_ethernet {
                let why = if link.is_ethernet {
                    "is a bridge with no ports"
                } else {
                    "is not Ethernet or Wi-Fi, so its devices have no MAC address"
                };
                return Err(Error::Request(format!("`{name}` {why}")));
            }
            ports.extend(found);
        }
        ports.sort_by_key(|port| port.index);
        ports.dedup_by_key(|port| port.index);
        Ok(ports)
    }

    /// The interfaces that hold the addresses for these: themselves, and their bridges.
    pub fn routed(&self, names: &[String]) -> Result<Vec<u32>> {
        let links: Vec<_> = names.iter().map(|name| self.named(name)).collect::<Result<_>>()?;
        Ok(links.into_iter().flat_map(|link| [Some(link.index), link.master]).flatten().collect())
    }
}

fn ip(bytes: &[u8]) -> Option<IpAddr> {
    <[u8; 4]>::try_from(bytes).map(IpAddr::from).or_else(|_| <[u8; 16]>::try_from(bytes).map(IpAddr::from)).ok()
}

/// Every address of this machine, with its interface's index.
pub fn addresses() -> Result<Vec<(u32, IpNet)>> {
    let address = |message: &Vec<u8>| {
        let address = find(message.get(8..)?, IFA_LOCAL).or_else(|| find(&message[8..], IFA_ADDRESS))?;
        Some((number_at(message, 4), IpNet::new(ip(address)?, message[1]).ok()?))
    };
    Ok(netlink::dump(netlink::ROUTE, RTM_GETADDR, &[0; 8])
        .during("list the addresses")?
        .iter()
        .filter_map(address)
        .collect())
}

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

/// Fills in the gateway and the LAN from the interfaces' own addresses, where they are not given.
pub fn discover_site(interfaces: &[String], site: Site) -> Result<Site> {
    let routed = Links::read()?.routed(interfaces)?;
    let own: Vec<_> = addresses()?.into_iter().filter(|(index, _)| routed.contains(index)).map(|pair| pair.1).collect();
    let site = fill_in(site, &own);
    if site.lan.is_empty() {
        let names = interfaces.join("`, `");
        return Err(Error::Request(format!(
            "`{names}` has no address to tell the LAN by: give --lan PREFIX and --gateway IP"
        )));
    }
    Ok(site)
}

/// Who has which address, as far as the kernel knows.
pub fn neighbours(routed: &[u32]) -> Result<Vec<(IpAddr, Mac)>> {
    let neighbour = |message: &Vec<u8>| {
        let attributes = message.get(12..).filter(|_| routed.contains(&number_at(message, 4)))?;
        let mac = Mac::from_bytes(find(attributes, NDA_LLADDR).filter(|bytes| bytes.len() == 6)?);
        Some((ip(find(attributes, NDA_DST)?)?, mac)).filter(|_| mac.is_individual())
    };
    Ok(netlink::dump(netlink::ROUTE, RTM_GETNEIGH, &[0; 12])
        .during("list the neighbours")?
        .iter()
        .filter_map(neighbour)
        .collect())
}
