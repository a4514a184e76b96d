//! Ethernet frames, layer by layer. Only the IPv4 header gets a checksum unasked.

use std::net::IpAddr;

pub const ICMP: u8 = 1;
pub const TCP: u8 = 6;
pub const UDP: u8 = 17;
pub const ICMPV6: u8 = 58;
pub const FIN: u8 = 0x01;
pub const SYN: u8 = 0x02;
pub const RESET: u8 = 0x04;
pub const ACK: u8 = 0x10;
const IPV4_MORE_FRAGMENTS: u16 = 1 << 13;
const IPV6_MORE_FRAGMENTS: u16 = 1;

/// One end of a conversation.
#[derive(Clone, Copy, Debug)]
pub struct End {
    pub mac: u64,
    pub ip: IpAddr,
}

impl End {
    /// # Panics
    /// If `ip` is not an address.
    pub fn new(mac: u64, ip: &str) -> Self {
        Self { mac, ip: ip.parse().expect("an address") }
    }

    /// Returns the same interface with another address, or a host behind this router.
    pub fn at(self, ip: &str) -> Self {
        Self::new(self.mac, ip)
    }

    pub fn octets(self) -> Vec<u8> {
        match self.ip {
            IpAddr::V4(ip) => ip.octets().into(),
            IpAddr::V6(ip) => ip.octets().into(),
        }
    }

    /// Returns an IP packet without its Ethernet header.
    pub fn packet(self, to: Self, protocol: u8, payload: &[u8]) -> Vec<u8> {
        let addresses = [self.octets(), to.octets()].concat();
        if self.ip.is_ipv6() {
            return [
                &[0x60, 0, 0, 0][..],
                &(payload.len() as u16).to_be_bytes(),
                &[protocol, 255],
                &addresses,
                payload,
            ]
            .concat();
        }
        let mut header =
            [&[0x45, 0][..], &(20 + payload.len() as u16).to_be_bytes(), &[0, 0, 0, 0, 64, protocol, 0, 0], &addresses]
                .concat();
        let summed = checksum(&header);
        header[10..12].copy_from_slice(&summed);
        [&header, payload].concat()
    }

    pub fn ethernet(self, to: Self, ethertype: u16, payload: &[u8]) -> Vec<u8> {
        [&to.mac.to_be_bytes()[2..], &self.mac.to_be_bytes()[2..], &ethertype.to_be_bytes(), payload].concat()
    }

    pub fn ip(self, to: Self, protocol: u8, payload: &[u8]) -> Vec<u8> {
        self.ethernet(to, if self.ip.is_ipv4() { 0x0800 } else { 0x86dd }, &self.packet(to, protocol, payload))
    }

    pub fn udp(self, to: Self, ports: (u16, u16), payload: &[u8]) -> Vec<u8> {
        self.ip(to, UDP, &udp(ports, payload))
    }

    pub fn tcp(self, to: Self, ports: (u16, u16), flags: u8) -> Vec<u8> {
        self.ip(to, TCP, &tcp(ports, flags))
    }

    /// Builds a TCP frame with these sequence and acknowledgement numbers.
    pub fn segment(self, to: Self, ports: (u16, u16), flags: u8, numbers: [u32; 2], payload: &[u8]) -> Vec<u8> {
        let mut header = tcp(ports, flags);
        header[4..12].copy_from_slice(numbers.map(u32::to_be_bytes).as_flattened());
        self.ip(to, TCP, &[&header, payload].concat())
    }

    /// Builds an echo request, or else its reply.
    pub fn echo(self, to: Self, is_request: bool, identifier: u16) -> Vec<u8> {
        let (protocol, kinds) = if self.ip.is_ipv4() { (ICMP, [0, 8]) } else { (ICMPV6, [129, 128]) };
        let [high, low] = identifier.to_be_bytes();
        self.ip(to, protocol, &[kinds[usize::from(is_request)], 0, 0, 0, high, low, 0, 1])
    }

    /// Builds a "port unreachable" error about a frame.
    pub fn unreachable(self, to: Self, frame: &[u8]) -> Vec<u8> {
        if self.ip.is_ipv4() { self.icmp(to, 3, 3, &frame[14..]) } else { self.icmp(to, 1, 4, &frame[14..]) }
    }

    /// Builds an ICMP frame. `body` is what follows the first eight bytes.
    pub fn icmp(self, to: Self, kind: u8, code: u8, body: &[u8]) -> Vec<u8> {
        self.ip(to, if self.ip.is_ipv4() { ICMP } else { ICMPV6 }, &[&[kind, code, 0, 0, 0, 0, 0, 0], body].concat())
    }

    pub fn arp(self, to: Self, operation: u8) -> Vec<u8> {
        let ends = [self, to].map(|end| [&end.mac.to_be_bytes()[2..], &end.octets()].concat());
        self.ethernet(to, 0x0806, &[&[0, 1, 8, 0, 6, 4, 0, operation][..], &ends[0], &ends[1]].concat())
    }

    /// Returns one fragment of a payload, from an offset in bytes.
    pub fn fragment(self, to: Self, protocol: u8, id: u16, offset: u16, more: bool, part: &[u8]) -> Vec<u8> {
        if self.ip.is_ipv6() {
            let flags = if more { IPV6_MORE_FRAGMENTS } else { 0 };
            let header = [[protocol, 0], (offset | flags).to_be_bytes(), [0, 0], id.to_be_bytes()];
            return self.ip(to, 44, &[header.as_flattened(), part].concat());
        }
        let mut frame = self.ip(to, protocol, part);
        let flags = if more { IPV4_MORE_FRAGMENTS } else { 0 };
        frame[18..22].copy_from_slice([id, (offset / 8) | flags].map(u16::to_be_bytes).as_flattened());
        frame
    }

    /// Returns this server's DHCPACK, which gives `client` its address in a /24 for so many seconds.
    pub fn dhcp_ack(self, client: Self, seconds: u32) -> Vec<u8> {
        let options = [&[53, 1, 5, 1, 4, 255, 255, 255, 0, 3, 4][..], &self.octets(), &[51, 4], &seconds.to_be_bytes()];
        let mut message = dhcp(2, client.mac, &options.concat());
        message[16..20].copy_from_slice(&client.octets());
        self.udp(client, (67, 68), &message)
    }
}

pub fn udp((from, to): (u16, u16), payload: &[u8]) -> Vec<u8> {
    [[from, to, 8 + payload.len() as u16, 0].map(u16::to_be_bytes).as_flattened(), payload].concat()
}

pub fn tcp((from, to): (u16, u16), flags: u8) -> Vec<u8> {
    [from, to, 0, 1, 0, 1, 0x5000 | u16::from(flags), 8192, 0, 0].map(u16::to_be_bytes).as_flattened().into()
}

/// Builds a DHCP message. Operation 1 is a request, and 2 a reply.
pub fn dhcp(operation: u8, client: u64, options: &[u8]) -> Vec<u8> {
    let mut message = vec![0; 236];
    message[..3].copy_from_slice(&[operation, 1, 6]);
    message[28..34].copy_from_slice(&client.to_be_bytes()[2..]);
    [&message[..], &[0x63, 0x82, 0x53, 0x63], options, &[255]].concat()
}

/// Fills in the checksum of an IPv6 frame that holds UDP or ICMP.
pub fn with_checksum(mut frame: Vec<u8>) -> Vec<u8> {
    let at = if frame[20] == UDP { 60 } else { 56 };
    let summed = checksum(&[&frame[22..], &[0][..frame.len() % 2], &[0, frame[20]], &frame[18..20]].concat());
    frame[at..at + 2].copy_from_slice(&summed);
    frame
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    let sum: u32 = bytes.chunks(2).map(|pair| u32::from(pair[0]) << 8 | u32::from(pair[1])).sum();
    (!((sum - 1) % 0xffff + 1) as u16).to_be_bytes()
}

pub fn tagged(frame: &[u8], tag_type: u16, vlan: u16) -> Vec<u8> {
    [&frame[..12], &tag_type.to_be_bytes(), &vlan.to_be_bytes(), &frame[12..]].concat()
}
