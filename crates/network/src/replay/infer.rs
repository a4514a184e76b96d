//! Works out from a capture which host is the device, and what its gateway and LAN are.

use std::net::IpAddr;

use indexmap::{IndexMap, IndexSet};
use ipnet::IpNet;
use limen_capture::{Capture, link};
use rustc_hash::FxBuildHasher;

use super::Error;
use super::frames::Frames;
use crate::address::{IPV4_FIRST, from_ip, is_ipv4, link_local, networks, number, to_ip};
use crate::model::dhcp::Reply;
use crate::packet::{ARP, Fault, IPV6, Packet};
use crate::{Mac, Site};

/// The most hosts that are tracked, so that memory is bounded.
const MAX_HOSTS: usize = 16_384;
/// The most addresses that are tracked for each host.
const MAX_ADDRESSES: usize = 16;

pub struct Inferred {
    pub device: Mac,
    pub site: Site,
    /// What was assumed, in sentences.
    pub assumptions: Vec<String>,
    pub is_in_capture: bool,
    /// The times of the device's first and last frames.
    pub(crate) span: (u64, u64),
    pub(super) addresses: Vec<u128>,
    pub(crate) is_cooked: bool,
}

#[derive(Default)]
struct Host {
    sent: u64,
    received: u64,
    span: Option<(u64, u64)>,
    /// The host's source addresses, and how often it used each.
    sources: IndexMap<u128, u64, FxBuildHasher>,
    /// The IPv6 addresses at which it was sent something.
    reached: IndexSet<u128, FxBuildHasher>,
    /// The addresses that the host answered or asked for on the link.
    claims: IndexSet<u128, FxBuildHasher>,
    /// The host serves DHCP, or advertises itself as a router.
    serves: bool,
    /// The frames that the host sent from a public address to a private one, as only a router does.
    forwarded: u64,
    asks_for_address: bool,
    lease: Option<Lease>,
    prefixes: IndexSet<IpNet>,
}

struct Lease {
    address: u128,
    mask: Option<u32>,
    server: u128,
    server_mac: Mac,
    routers: Vec<u128>,
    dns: Vec<u128>,
    ntp: Vec<u128>,
    domain: Option<String>,
}

type Hosts = IndexMap<Mac, Host, FxBuildHasher>;

/// Returns the hosts, and whether the capture is a cooked one.
fn survey(capture: &Capture, device: Option<Mac>, progress: &dyn Fn(u64)) -> Result<(Hosts, bool), Error> {
    let mut hosts = Hosts::default();
    let mut is_cooked = false;
    let mut has_macs = false;
    let mut now = 0;
    if let Some(mac) = device {
        hosts.insert(mac, Host::default());
    }
    capture.read(progress, |frame| {
        is_cooked |= frame.link_type != link::ETHERNET;
        let (data, length) = Frames::default().ethernet(frame)?;
        has_macs |= !data.is_empty();
        if let Some(packet) = Packet::parse(&data, length) {
            observe(&mut hosts, &packet);
            now = now.max(frame.time);
            for mac in [packet.source_mac(), packet.destination_mac()] {
                if let Some(host) = hosts.get_mut(&mac) {
                    host.span.get_or_insert((now, now)).1 = now;
                }
            }
        }
        Ok::<_, Error>(())
    })?;
    if is_cooked && !has_macs {
        let cause = "has only frames with no MAC addresses, such as a tunnel's or the loopback's";
        let remedy = "capture on the LAN's Ethernet or Wi-Fi interface";
        return Err(Error::Unsuitable(format!("{} {cause}: {remedy}", capture.name)));
    }
    Ok((hosts, is_cooked))
}

/// Returns every host that sends and is no router.
pub fn devices(capture: &Capture) -> Result<Vec<Mac>, Error> {
    let hosts = survey(capture, None, &|_| ())?.0.into_iter();
    Ok(hosts.filter(|(_, host)| host.sent > 0 && !host.is_router()).map(|(mac, _)| mac).collect())
}

/// Infers the device, and whatever `given` leaves open about the site.
pub fn infer(capture: &Capture, device: Option<Mac>, given: Site, progress: &dyn Fn(u64)) -> Result<Inferred, Error> {
    let (hosts, is_cooked) = survey(capture, device, progress)?;
    let mut assumptions = Vec::new();
    let device = device.map_or_else(|| choose(&hosts, &mut assumptions), Ok)?;
    let host = &hosts[&device];
    let is_in_capture = host.sent + host.received > 0;
    if !is_in_capture {
        assumptions.push(format!("{device} is not in this capture, so every frame is skipped"));
    }
    let mut addresses: Vec<_> = host.sources.iter().collect();
    addresses.sort_by_key(|&(_, &uses)| std::cmp::Reverse(uses));
    let leased = host.lease.iter().map(|lease| lease.address);
    let addresses: Vec<_> =
        leased.chain(addresses.into_iter().map(|pair| *pair.0)).chain(host.claims.iter().copied()).collect();
    let site =
        SiteInference { hosts: &hosts, device, addresses: &addresses, assumptions: &mut assumptions }.site(given);
    Ok(Inferred { device, site, assumptions, is_in_capture, span: host.span.unwrap_or_default(), addresses, is_cooked })
}

fn is_private(address: u128) -> bool {
    matches!(to_ip(address), IpAddr::V4(ip) if ip.is_private() || ip.is_link_local())
}

fn entry(hosts: &mut Hosts, mac: Mac) -> Option<&mut Host> {
    let has_room = mac.is_individual() && hosts.len() < MAX_HOSTS;
    if has_room { Some(hosts.entry(mac).or_default()) } else { hosts.get_mut(&mac) }
}

fn observe(hosts: &mut Hosts, packet: &Packet<'_>) {
    if let Some(host) = entry(hosts, packet.destination_mac()) {
        host.received += 1;
        if packet.ethertype() == IPV6 && host.reached.len() < MAX_ADDRESSES {
            host.reached.insert(packet.destination());
        }
    }
    let reply = Reply::any(packet);
    if let Some(reply) =
        reply.as_ref().filter(|reply| reply.address() != IPV4_FIRST && reply.client() != packet.source_mac())
        && let Some(client) = entry(hosts, reply.client())
        && (client.lease.is_none()
            || reply.option(53, 1) == Some(5) && client.lease.as_ref().is_some_and(|l| l.server == packet.source()))
    {
        let [routers, dns, ntp] = [3, 6, 42].map(|code| reply.addresses(code));
        let server = packet.source();
        let server_mac = packet.source_mac();
        client.lease = Some(Lease {
            address: reply.address(),
            mask: reply.option(1, 4),
            server,
            server_mac,
            routers,
            dns,
            ntp,
            domain: reply.name_service().domain,
        });
    }
    let Some(host) = entry(hosts, packet.source_mac()) else { return };
    let source = packet.source();
    let icmp = packet.icmp(IPV6).map(|icmp| icmp.0);
    host.sent += 1;
    host.serves |= reply.is_some() || icmp == Some(134);
    host.asks_for_address |= packet.ports(crate::packet::UDP) == Some((68, 67));
    if packet.fault.is_some_and(|fault| fault != Fault::Short) || source == 0 || source == IPV4_FIRST {
        return;
    }
    if packet.is_ip() && is_ipv4(source) && !is_private(source) && is_private(packet.destination()) {
        host.forwarded += 1;
    }
    if packet.is_ip() && (host.sources.len() < MAX_ADDRESSES || host.sources.contains_key(&source)) {
        *host.sources.entry(source).or_default() += 1;
    }
    if (packet.ethertype() == ARP || matches!(icmp, Some(133..=136))) && host.claims.len() < MAX_ADDRESSES {
        host.claims.insert(source);
    }
    if icmp == Some(134) {
        let advertised = advertised_prefixes(packet.body().get(8..).unwrap_or_default());
        host.prefixes.extend(advertised.iter().map(IpNet::trunc));
        host.prefixes.truncate(MAX_ADDRESSES);
    }
}

fn advertised_prefixes(mut options: &[u8]) -> Vec<IpNet> {
    let mut prefixes = Vec::new();
    while let [kind, units @ 1..=u8::MAX, ..] = *options
        && let Some((option, rest)) = options.split_at_checked(usize::from(units) * 8)
    {
        if kind == 3
            && units == 4
            && let Ok(prefix) = IpNet::new(to_ip(number(&option[16..])), option[2])
        {
            prefixes.push(prefix);
        }
        options = rest;
    }
    prefixes
}

impl Host {
    fn is_router(&self) -> bool {
        let subnets: IndexSet<_> =
            self.sources.keys().filter(|&&source| is_ipv4(source)).map(|source| source >> 8).collect();
        self.lease.is_none() && !self.asks_for_address && (self.serves || self.forwarded > 0 || subnets.len() > 2)
    }
}

fn choose(hosts: &Hosts, assumptions: &mut Vec<String>) -> Result<Mac, Error> {
    let senders = || hosts.iter().filter(|(_, host)| host.sent > 0);
    // Of two equally busy hosts, the one that spoke first is chosen.
    let best = senders().rev().max_by_key(|(_, host)| (!host.is_router(), host.sent + host.received));
    let (&device, _) = best
        .ok_or_else(|| Error::Unsuitable("no device sends anything in this capture: name one with --device".into()))?;
    assumptions.push(match senders().filter(|(_, host)| !host.is_router()).count() {
        0 => format!("the device is {device}, the busiest host; choose another with --device"),
        1 => format!("the device is {device}, the only one that sends"),
        count => {
            format!("the device is {device}, the busiest of {count}; choose another with --device")
        }
    });
    Ok(device)
}

struct SiteInference<'a> {
    hosts: &'a Hosts,
    device: Mac,
    /// The device's addresses, with the likeliest first.
    addresses: &'a [u128],
    assumptions: &'a mut Vec<String>,
}

impl SiteInference<'_> {
    fn site(mut self, mut site: Site) -> Site {
        let lease = self.hosts[&self.device].lease.as_ref();
        if site.lan.is_empty() {
            site.lan = self.lan(lease, &site.gateways);
        } else if site.lan.iter().all(|prefix| prefix.addr().is_ipv4()) {
            site.lan.extend(self.advertised(lease));
        }
        if site.gateways.is_empty() {
            site.gateways = self.gateways(lease, &site.lan);
        }
        let Some(lease) = lease else { return site };
        if site.domains.is_empty() {
            site.domains.extend(lease.domain.clone());
        }
        for (what, servers, offered) in [
            ("DNS", &mut site.dns, &lease.dns),
            ("NTP", &mut site.ntp, &lease.ntp),
            ("DHCP", &mut site.dhcp, &vec![lease.server]),
        ] {
            let others: Vec<_> =
                offered.iter().map(|&server| to_ip(server)).filter(|ip| !site.gateways.contains(ip)).collect();
            if servers.is_empty() && !others.is_empty() {
                self.assume(&format!("{what} server"), &others, "from DHCP");
                *servers = [site.gateways.clone(), others].concat();
            }
        }
        site
    }

    fn assume(&mut self, what: &str, values: &[impl ToString], how: &str) {
        if !values.is_empty() {
            self.assumptions.push(format!(
                "the {what} is {}, {how}",
                values.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ")
            ));
        }
    }

    /// Returns the hosts that route for the device: failing any sign of that, whoever it has the most to do with.
    fn routers(&self, lease: Option<&Lease>) -> Vec<&Host> {
        let others = || self.hosts.iter().filter(|(mac, _)| **mac != self.device);
        let is_router = |(mac, host): &(&Mac, &Host)| {
            host.is_router()
                || lease.is_some_and(|lease| lease.server_mac == **mac && lease.routers.contains(&lease.server))
        };
        let routers: Vec<_> = others().filter(is_router).map(|pair| pair.1).collect();
        if routers.is_empty() {
            others().map(|pair| pair.1).max_by_key(|host| host.received).into_iter().collect()
        } else {
            routers
        }
    }

    fn lan(&mut self, lease: Option<&Lease>, gateways: &[IpAddr]) -> Vec<IpNet> {
        let known = gateways.iter().map(|&ip| from_ip(ip)).chain(self.addresses.iter().copied());
        let routable: Vec<_> = known.filter(|&address| !link_local().contains(address)).collect();
        let around = |address: u128, length| IpNet::new(to_ip(address), length).ok().map(|net| net.trunc());
        let guess = || routable.iter().find(|&&address| is_ipv4(address)).and_then(|&address| around(address, 24));
        let (ipv4, how) = match lease.and_then(|lease| around(lease.address, lease.mask?.leading_ones() as u8)) {
            Some(leased) => (vec![leased], "from DHCP"),
            None => (Vec::from_iter(guess()), "a guess from the addresses in use; set it with --lan"),
        };
        self.assume("LAN", &ipv4, how);
        let advertised = self.advertised(lease);
        // A device has an address in each of the LAN's prefixes, and a short capture may lack their advertisements.
        let own =
            routable.iter().filter(|&&address| !is_ipv4(address) && self.is_on_link(address, gateways, &advertised));
        let guessed: IndexSet<_> = own.filter_map(|&address| around(address, 64)).collect();
        let guessed = Vec::from_iter(guessed);
        self.assume("IPv6 LAN", &guessed, "a guess from the addresses in use; set it with --lan");
        [ipv4, advertised, guessed].concat()
    }

    fn advertised(&mut self, lease: Option<&Lease>) -> Vec<IpNet> {
        let advertised: IndexSet<_> =
            self.routers(lease).into_iter().flat_map(|router| router.prefixes.clone()).collect();
        let advertised = Vec::from_iter(advertised);
        self.assume("IPv6 LAN", &advertised, "from router advertisements");
        advertised
    }

    /// Whether an IPv6 address shows a prefix of the LAN that was not advertised. Beyond the first, the device's own
    /// use is not enough, or a forged source would pass: it must have been sent something there.
    fn is_on_link(&self, address: u128, gateways: &[IpAddr], advertised: &[IpNet]) -> bool {
        let first = self.addresses.iter().find(|&&own| !is_ipv4(own) && !link_local().contains(own));
        let is_likeliest = advertised.is_empty() && first == Some(&address);
        // A prefix that the device itself advertises is one of its `routes`.
        !networks(advertised.iter().chain(&self.hosts[&self.device].prefixes)).contains(address)
            && (is_likeliest
                || gateways.contains(&to_ip(address))
                || self.hosts[&self.device].reached.contains(&address))
    }

    fn gateways(&mut self, lease: Option<&Lease>, lan: &[IpNet]) -> Vec<IpAddr> {
        let local = networks(lan).union(&link_local());
        let used = self.routers(lease).into_iter().flat_map(|router| router.claims.iter().chain(router.sources.keys()));
        let used: IndexSet<u128> = used
            .copied()
            .filter(|&address| local.contains(address) && self.addresses.first() != Some(&address))
            .collect();
        let first_host = lan.iter().find(|net| net.addr().is_ipv4()).map(|net| from_ip(net.network()) + 1);
        let (ipv4, how) = match (lease, used.iter().copied().find(|&address| is_ipv4(address))) {
            (Some(lease), _) if !lease.routers.is_empty() => (lease.routers.clone(), "from DHCP"),
            (Some(lease), None) => (vec![lease.server], "the DHCP server"),
            (_, Some(used)) => (vec![used], "a guess from the router's traffic; set it with --gateway"),
            (None, None) => (
                first_host.into_iter().filter(|first| !self.addresses.contains(first)).collect(),
                "a guess; set it with --gateway",
            ),
        };
        let [ipv4, ipv6] = [ipv4, used.into_iter().filter(|&address| !is_ipv4(address)).collect()]
            .map(|list| list.into_iter().map(to_ip).collect::<Vec<_>>());
        self.assume("gateway", &ipv4, how);
        self.assume("IPv6 gateway", &ipv6, "a guess from the router's traffic; set it with --gateway");
        [ipv4, ipv6].concat()
    }
}
