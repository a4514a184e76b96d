//! From bytes to words, as `datapath/parse.h` does it.

use limen_policy::ones;

use crate::address::{IPV4_FIRST, from_words, is_ipv4, number, to_words};
use crate::layout::*;
use crate::{Direction, Flow, Mac, Reason};

pub const IPV4: u32 = 0x0800;
pub const ARP: u32 = 0x0806;
pub const IPV6: u32 = 0x86dd;
pub const ICMP: u32 = 1;
pub const TCP: u32 = 6;
pub const UDP: u32 = 17;
pub const ICMPV6: u32 = 58;

pub const FIN: u8 = 0x01;
pub const SYN: u8 = 0x02;
pub const RESET: u8 = 0x04;
pub const ACK: u8 = 0x10;
pub const URGENT: u8 = 0x20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A header lies beyond the bytes at hand.
    Short,
    Malformed,
    SourceRoute,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fragment {
    pub more: bool,
    pub id: u32,
    pub tag: u32,
    /// The bytes of headers that a later fragment must leave alone.
    pub headers: usize,
}

#[derive(Clone, Debug)]
pub struct Packet<'a> {
    pub data: &'a [u8],
    pub words: [u32; WORDS],
    pub fault: Option<Fault>,
    pub network: usize,
    pub transport: usize,
    /// Where the IP packet ends, or else the frame.
    end: usize,
    pub fragment: Fragment,
    /// This is the start of a packet that an ICMP error quotes.
    quoted: bool,
}

impl From<Fault> for Reason {
    fn from(fault: Fault) -> Self {
        if fault == Fault::SourceRoute { Self::SourceRoute } else { Self::Malformed }
    }
}

fn require(sound: bool) -> Result<(), Fault> {
    if sound { Ok(()) } else { Err(Fault::Malformed) }
}

impl<'a> Packet<'a> {
    /// Parses a frame whose length on the wire is `length`. Returns `None` if there is no whole Ethernet header.
    pub fn parse(data: &'a [u8], length: usize) -> Option<Self> {
        let mut packet = Self {
            data: &data[..data.len().min(MAX_FRAME)],
            words: [0; WORDS],
            fault: None,
            network: 14,
            transport: 0,
            end: length,
            fragment: Fragment::default(),
            quoted: false,
        };
        packet.copy_words(WORD_ETHERNET, data.get(..14)?.get(..12)?);
        packet.fault = packet.ethernet().err();
        Some(packet)
    }

    /// Returns a usual first packet to an address. It has words, and no bytes.
    pub fn opening(address: u128, protocol: u32, ports: (u16, u16)) -> Self {
        let (ethertype, ip) = if is_ipv4(address) {
            (IPV4, [0x4500_003c, 0x4000, 64 << 24 | protocol << 16])
        } else {
            (IPV6, [0x6000_0000, 40 << 16 | protocol << 8 | 64, 0])
        };
        let mut words = [0; WORDS];
        words[WORD_KIND] = ethertype << 8 | protocol;
        words[WORD_TRANSPORT] = u32::from(ports.0) << 16 | u32::from(ports.1);
        words[WORD_TRANSPORT + 1] = 40 << 16;
        words[WORD_TRANSPORT + 3] = OPENING_FLAGS;
        words[WORD_IP..WORD_SOURCE].copy_from_slice(&ip);
        words[WORD_DESTINATION..WORD_ETHERNET].copy_from_slice(&to_words(address));
        let fragment = Fragment::default();
        Self { data: &[], words, fault: None, network: 0, transport: 0, end: 0, fragment, quoted: false }
    }

    /// Returns the packet that this ICMP error quotes, with the MAC addresses that it had.
    pub fn quote(&self) -> Option<Self> {
        let data = &self.data[..self.end.min(self.data.len())];
        let mut inner =
            Self { data, network: self.transport + 8, fragment: Fragment::default(), quoted: true, ..*self };
        inner.words[WORD_FLAGS] = 0;
        inner.copy_words(WORD_ETHERNET, &[&self.data[6..12], &self.data[..6]].concat());
        inner.ip(self.ethertype()).ok()?;
        (!inner.is_later_fragment() && inner.source() == self.destination()).then_some(inner)
    }

    fn bytes(&self, at: usize, length: usize) -> Result<&'a [u8], Fault> {
        self.data.get(at..at + length).ok_or(Fault::Short)
    }

    fn copy_words(&mut self, first: usize, bytes: &[u8]) {
        for (word, bytes) in self.words[first..].iter_mut().zip(bytes.as_chunks().0) {
            *word = u32::from_be_bytes(*bytes);
        }
    }

    fn set_ipv4(&mut self, source: &[u8], destination: &[u8]) {
        for (word, address) in [(WORD_SOURCE, source), (WORD_DESTINATION, destination)] {
            self.words[word..word + 4].copy_from_slice(&to_words(IPV4_FIRST | number(address)));
        }
    }

    fn ethernet(&mut self) -> Result<(), Fault> {
        let ethertype_before = |packet: &Self| packet.bytes(packet.network - 2, 2).map(|bytes| number(bytes) as u32);
        let is_tag = |ethertype| matches!(ethertype, 0x8100 | 0x88a8);
        for _ in 0..MAX_TAGS {
            if is_tag(ethertype_before(self)?) {
                self.network += 4;
            }
        }
        let is_snap = matches!(self.bytes(self.network, 8), Ok([0xaa, 0xaa, 3, 0, 0, 0 | 0xf8, _, _]));
        if ethertype_before(self)? < 0x600 && is_snap {
            self.network += 8;
        }
        match ethertype_before(self)? {
            ethertype if is_tag(ethertype) => return Err(Fault::Malformed),
            ethertype @ (IPV4 | IPV6) => return self.ip(ethertype),
            ethertype => self.words[WORD_KIND] = if ethertype < 0x600 { 0 } else { ethertype << 8 },
        }
        if self.ethertype() == ARP {
            let arp = self.bytes(self.network, 28)?;
            require(arp[2..6] == [8, 0, 6, 4])?;
            self.set_ipv4(&arp[14..18], &arp[24..28]);
        }
        Ok(())
    }

    fn ip(&mut self, ethertype: u32) -> Result<(), Fault> {
        if ethertype == IPV4 {
            self.ipv4()?;
        } else {
            self.ipv6()?;
        }
        if self.is_later_fragment() { Ok(()) } else { self.transport() }
    }

    fn set_length(&mut self, length: usize) -> Result<(), Fault> {
        require(self.quoted || self.network + length <= self.end)?;
        self.end = self.network + length;
        Ok(())
    }

    fn ipv4(&mut self) -> Result<(), Fault> {
        let ip = self.bytes(self.network, 20)?;
        let header = usize::from(ip[0] & 15) * 4;
        let length = number(&ip[2..4]) as usize;
        require(ip[0] >> 4 == 4 && header >= 20 && length >= header)?;
        self.set_length(length)?;
        let mut options = self.bytes(self.network + 20, header - 20)?;
        self.words[WORD_KIND] = IPV4 << 8 | u32::from(ip[9]);
        self.copy_words(WORD_IP, &ip[..12]);
        self.set_ipv4(&ip[12..16], &ip[16..20]);
        self.transport = self.network + header;
        self.words[WORD_OFFSET] = self.words[WORD_IP + 1] & 0x1fff;
        let id = self.words[WORD_IP + 1] >> 16;
        self.fragment = Fragment { more: ip[6] & 0x20 != 0, id, tag: ip[9].into(), headers: 0 };
        loop {
            options = match *options {
                [] | [0, ..] => return Ok(()),
                [1, ..] => &options[1..],
                [kind, length @ 2..=u8::MAX, ..] if usize::from(length) <= options.len() => match kind {
                    131 | 137 => return Err(Fault::SourceRoute),
                    _ => &options[length.into()..],
                },
                _ => return Err(Fault::Malformed),
            };
        }
    }

    fn ipv6(&mut self) -> Result<(), Fault> {
        let ip = self.bytes(self.network, 40)?;
        require(ip[0] >> 4 == 6)?;
        self.set_length(40 + number(&ip[4..6]) as usize)?;
        self.words[WORD_KIND] = IPV6 << 8 | u32::from(ip[6]);
        self.copy_words(WORD_IP, &ip[..8]);
        self.copy_words(WORD_SOURCE, &ip[8..]);
        self.transport = self.network + 40;
        require(!is_ipv4(self.source()) && !is_ipv4(self.destination()))?;
        let mut count = 0;
        while let Some(flag) = extension_flag(self.protocol())
            && !self.is_later_fragment()
        {
            count += 1;
            require(count <= MAX_EXTENSIONS && self.transport + 8 <= self.end)?;
            self.extension(flag)?;
        }
        Ok(())
    }

    fn extension(&mut self, flag: u32) -> Result<(), Fault> {
        let length = match (flag, usize::from(self.bytes(self.transport, 8)?[1])) {
            (FLAG_FRAGMENT, _) => 8,
            (FLAG_AUTHENTICATION, words) => (words + 2) * 4,
            (_, pairs) => (pairs + 1) * 8,
        };
        require(self.transport + length <= self.end && flag & self.words[WORD_FLAGS] & FLAG_FRAGMENT == 0)?;
        let header = self.bytes(self.transport, length)?;
        if flag == FLAG_ROUTING && header[3] != 0 {
            return Err(Fault::SourceRoute);
        }
        self.transport += length;
        self.fragment.headers += length;
        if flag == FLAG_FRAGMENT {
            self.words[WORD_OFFSET] = number(&header[2..4]) as u32 >> 3;
            self.fragment =
                Fragment { more: header[3] & 1 == 1, id: number(&header[4..8]) as u32, tag: 0x100, headers: 0 };
        }
        self.words[WORD_FLAGS] |= flag;
        self.words[WORD_KIND] = IPV6 << 8 | u32::from(header[0]);
        Ok(())
    }

    fn transport(&mut self) -> Result<(), Fault> {
        let room = self.end - self.transport;
        let fixed = match (self.ethertype(), self.protocol()) {
            (_, TCP) if !self.quoted => 20,
            (_, TCP | UDP) | (IPV4, ICMP) | (IPV6, ICMPV6) => 8,
            _ => 0,
        };
        require(fixed <= room)?;
        let header = self.bytes(self.transport, fixed)?;
        self.copy_words(WORD_TRANSPORT, header);
        let mut length = fixed;
        match self.protocol() {
            TCP if self.quoted => self.words[WORD_TRANSPORT + 2..][..3].copy_from_slice(&[0, 0x5010_0000, 0]),
            TCP => length = usize::from(header[12] >> 4) * 4,
            UDP => require(self.datagram_length() >= 8 && (self.datagram_length() <= room || self.fragment.more))?,
            _ => {}
        }
        self.fragment.headers += length;
        require((fixed..=room).contains(&length))
    }

    fn datagram_length(&self) -> usize {
        (self.words[WORD_TRANSPORT + 1] >> 16) as usize
    }

    pub fn ethertype(&self) -> u32 {
        self.words[WORD_KIND] >> 8
    }

    pub fn protocol(&self) -> u32 {
        self.words[WORD_KIND] & 0xff
    }

    pub fn is_ip(&self) -> bool {
        matches!(self.ethertype(), IPV4 | IPV6)
    }

    pub fn is_later_fragment(&self) -> bool {
        self.words[WORD_OFFSET] != 0
    }

    /// Returns the source and destination port, if the frame itself has this protocol's header.
    pub fn ports(&self, protocol: u32) -> Option<(u16, u16)> {
        let word = self.words[WORD_TRANSPORT];
        self.carries(protocol).then_some(((word >> 16) as u16, word as u16))
    }

    /// Returns the type and code of ICMP of this family.
    pub fn icmp(&self, ethertype: u32) -> Option<(u8, u8)> {
        let [kind, code, ..] = self.words[WORD_TRANSPORT].to_be_bytes();
        (self.ethertype() == ethertype && self.carries(if ethertype == IPV4 { ICMP } else { ICMPV6 }))
            .then_some((kind, code))
    }

    pub fn is_icmp(&self) -> bool {
        matches!((self.ethertype(), self.protocol()), (IPV4, ICMP) | (IPV6, ICMPV6))
    }

    fn has_icmp_type(&self, ipv4: u32, ipv6: u32) -> bool {
        self.is_icmp() && self.words[WORD_TRANSPORT] >> 24 == if self.ethertype() == IPV4 { ipv4 } else { ipv6 }
    }

    pub fn is_echo_request(&self) -> bool {
        self.has_icmp_type(8, 128)
    }

    pub fn is_echo_reply(&self) -> bool {
        self.has_icmp_type(0, 129)
    }

    pub fn is_reply(&self) -> bool {
        self.words[WORD_FLAGS] & FLAG_REPLY != 0
    }

    pub fn is_for_group(&self) -> bool {
        self.words[WORD_ETHERNET] >> 24 & 1 == 1
    }

    /// Whether it goes to a multicast group or to everyone, and could be answered.
    pub fn is_question(&self) -> bool {
        self.is_for_group() && self.carries(self.protocol()) && (self.protocol() == UDP || self.is_echo_request())
    }

    /// Returns 0 unless the frame itself has a TCP header.
    pub fn tcp_flags(&self) -> u8 {
        if self.carries(TCP) { (self.words[WORD_TRANSPORT + 3] >> 16) as u8 } else { 0 }
    }

    pub fn is_bare_syn(&self) -> bool {
        self.tcp_flags() & (SYN | ACK) == SYN
    }

    /// Whether all of the IP packet is at hand.
    pub fn is_whole(&self) -> bool {
        self.end <= self.data.len()
    }

    /// Returns what follows the IP headers, as far as it is at hand.
    pub fn transport_bytes(&self) -> &'a [u8] {
        self.data.get(self.transport..self.end.min(self.data.len())).unwrap_or_default()
    }

    fn tcp_header_length(&self) -> usize {
        4 * (self.words[WORD_TRANSPORT + 3] >> 28) as usize
    }

    /// Returns TCP's payload, as far as it is at hand.
    pub fn segment(&self) -> &'a [u8] {
        self.transport_bytes().get(self.tcp_header_length()..).unwrap_or_default()
    }

    pub fn segment_length(&self) -> usize {
        self.end - self.transport - self.tcp_header_length()
    }

    fn carries(&self, protocol: u32) -> bool {
        self.fault.is_none() && self.protocol() == protocol && !self.is_later_fragment()
    }

    /// Returns what follows the first eight bytes of the transport header, as far as it is at hand.
    pub fn body(&self) -> &'a [u8] {
        self.data.get(self.transport + 8..self.end.min(self.data.len())).unwrap_or_default()
    }

    pub fn datagram(&self) -> &'a [u8] {
        let body = self.body();
        &body[..body.len().min(self.datagram_length().saturating_sub(8))]
    }

    /// Returns the UDP payload, including what lies past the bytes that the datapath reads. `frame` is what this packet
    /// was parsed from.
    pub fn whole_datagram<'f>(&self, frame: &'f [u8]) -> &'f [u8] {
        let end = self.end.min(self.transport + self.datagram_length());
        frame.get(self.transport + 8..end).unwrap_or_default()
    }

    /// Returns the length that limits and counters use.
    pub fn size(&self) -> u64 {
        self.end.saturating_sub(self.network) as u64
    }

    /// Returns the source address of an IP packet, or the sender's in ARP.
    pub fn source(&self) -> u128 {
        from_words(&self.words[WORD_SOURCE..])
    }

    pub fn destination(&self) -> u128 {
        from_words(&self.words[WORD_DESTINATION..])
    }

    pub fn peer(&self, direction: Direction) -> u128 {
        if direction == Direction::FromDevice { self.destination() } else { self.source() }
    }

    pub fn source_mac(&self) -> Mac {
        Mac(self.bits(32 * WORD_ETHERNET as u32 + 48, 48) as u64)
    }

    pub fn destination_mac(&self) -> Mac {
        Mac(self.bits(32 * WORD_ETHERNET as u32, 48) as u64)
    }

    /// Returns a run of bits, counted from the top of word 0.
    pub fn bits(&self, start: u32, bits: u32) -> u128 {
        let first = start as usize / 32;
        let end = (start + bits).div_ceil(32) as usize;
        let spanned = self.words[first..end].iter().fold(0, |number, &word| number << 32 | u128::from(word));
        spanned >> (32 * end as u32 - start - bits) & ones(bits)
    }

    pub fn flow(&self, direction: Direction) -> Flow {
        let transport = self.carries(self.protocol()).then_some(self.words[WORD_TRANSPORT]);
        Flow::new(direction, self.words[WORD_KIND], transport, self.peer(direction))
    }

    /// Returns the packet that this one answers, or that would answer it.
    pub fn reversed(&self) -> Self {
        let mut reverse = self.clone();
        reverse.copy_words(WORD_ETHERNET, &[self.source_mac().bytes(), self.destination_mac().bytes()].concat());
        reverse.words[WORD_SOURCE..WORD_DESTINATION + 4].rotate_left(4);
        reverse.words[WORD_TRANSPORT] = self.words[WORD_TRANSPORT].rotate_left(16);
        reverse.words[WORD_TRANSPORT + 3] = 0x5010_0000;
        reverse
    }

    /// Returns what stands for the first packet of this one's connection, which may have gone the other way.
    pub fn as_opening(&self, is_reversed: bool) -> Self {
        let mut first = if is_reversed { self.reversed() } else { self.clone() };
        if self.is_icmp() {
            first.words[WORD_TRANSPORT] = if self.ethertype() == IPV4 { 8 << 24 } else { 128 << 24 };
        }
        first.words[WORD_TRANSPORT + 3] = OPENING_FLAGS;
        first.words[WORD_FLAGS] &= !FLAG_REPLY;
        first
    }
}

fn extension_flag(protocol: u32) -> Option<u32> {
    match protocol {
        0 => Some(FLAG_HOP_BY_HOP),
        43 => Some(FLAG_ROUTING),
        44 => Some(FLAG_FRAGMENT),
        51 => Some(FLAG_AUTHENTICATION),
        60 => Some(FLAG_DESTINATION_OPTIONS),
        _ => None,
    }
}
