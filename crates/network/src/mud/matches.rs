//! An entry's `matches` up to the IP header, and MUD's classes. All of them must hold.

use std::net::IpAddr;
use std::sync::Arc;

use ipnet::IpNet;
use limen_policy::document::{Node, Object, Read};
use limen_policy::{Expr, Operator, Ranges, Relation, Set, Term, Type, ones, parse_value};

use super::Warnings;
use crate::Direction;
use crate::fields::{Class, authority, dns_name, id, schema};

/// The frames that a list, or an entry, is about.
#[derive(Clone, Copy, PartialEq)]
pub struct Family {
    pub ipv4: bool,
    pub ipv6: bool,
    other: bool,
}

impl Family {
    pub const ANY: Self = Self { ipv4: true, ipv6: true, other: true };
    const IPV4: Self = Self { ipv4: true, ipv6: false, other: false };
    const IPV6: Self = Self { ipv4: false, ipv6: true, other: false };

    pub fn read(kind: Node<'_>, warnings: &mut Warnings) -> Read<Self> {
        let word = kind.keyword()?;
        let (family, standard) = match word.trim_end_matches("-type").trim_end_matches("-acl") {
            "ipv4" => (Self::IPV4, "ipv4-acl-type"),
            "ipv6" => (Self::IPV6, "ipv6-acl-type"),
            "eth" | "ethernet" => (Self::ANY, "eth-acl-type"),
            "mixed-eth-ipv4" => (Self { ipv6: false, ..Self::ANY }, &*word),
            "mixed-eth-ipv6" => (Self { ipv4: false, ..Self::ANY }, &*word),
            "mixed-eth-ipv4-ipv6" => (Self::ANY, &*word),
            _ => {
                return Err(kind
                    .error(format!("unknown type of list `{word}`"))
                    .hint("use ipv4-acl-type, ipv6-acl-type or eth-acl-type"));
            }
        };
        if word != standard {
            warnings.add(
                kind.span(),
                format!("`{word}` is not a standard type of list"),
                &format!("it is read as `{standard}`"),
            );
        }
        Ok(family)
    }
}

/// The names of YANG's `ietf-ethertypes`.
#[rustfmt::skip]
const ETHERTYPES: [(&str, u16); 47] = [
    ("ipv4", 2048), ("arp", 2054), ("wlan", 2114), ("trill", 8947), ("srp", 8938), ("decnet", 24579),
    ("rarp", 32821), ("appletalk", 32923), ("aarp", 33011), ("vlan", 33024), ("ipx", 33079), ("qnx", 33284),
    ("ipv6", 34525), ("efc", 34824), ("esp", 34825), ("cobranet", 34841), ("mpls-unicast", 34887),
    ("mpls-multicast", 34888), ("pppoe-discovery", 34915), ("pppoe-session", 34916), ("intel-ans", 34925),
    ("jumbo-frames", 34928), ("homeplug", 34939), ("eap", 34958), ("profinet", 34962), ("hyperscsi", 34970),
    ("aoe", 34978), ("ethercat", 34980), ("provider-bridging", 34984), ("ethernet-powerlink", 34987),
    ("goose", 35000), ("gse", 35001), ("sv", 35002), ("lldp", 35020), ("sercos", 35021), ("wsmp", 35036),
    ("homeplug-av-mme", 35041), ("mrp", 35043), ("macsec", 35045), ("pbb", 35047), ("cfm", 35074),
    ("fcoe", 35078), ("fcoe-ip", 35092), ("roce", 35093), ("tte", 35101), ("hsr", 35119), ("llc", 0),
];

pub fn flag(name: &str) -> Expr {
    Expr::Field(id(name))
}

pub fn equals(name: &str, value: u128) -> Expr {
    Expr::number_in(id(name), Ranges::one(value))
}

pub fn masked(name: &str, mask: u128, value: u128) -> Expr {
    let term = Term::Binary(Operator::And, Box::new(Term::Field(id(name))), Box::new(Term::Const(mask)));
    Expr::test(term, Relation::In(Arc::new(Set::Numbers(Ranges::one(value & mask)))))
}

pub struct Entry<'a> {
    pub direction: Direction,
    pub family: Family,
    pub denies: bool,
    pub parts: Vec<Expr>,
    pub warnings: &'a mut Warnings,
}

impl Entry<'_> {
    pub fn read(&mut self, mut matches: Object<'_>) -> Read<()> {
        for (name, family) in [("ipv4", Family::IPV4), ("ipv6", Family::IPV6)] {
            if let Some(header) = matches.take_object(name)? {
                self.ip(header, family)?;
            }
        }
        self.transport(&mut matches)?;
        if let Some(header) = matches.take_object("eth")? {
            self.ethernet(header)?;
        }
        if let Some(classes) = matches.take_object("mud")? {
            self.classes(classes)?;
        }
        matches.finish("match", &["ipv4", "ipv6", "eth", "tcp", "udp", "icmp", "mud"])
    }

    /// Returns everything that was read, without the parts that others imply.
    pub fn condition(self) -> Expr {
        let direction = flag(if self.direction == Direction::FromDevice { "from_device" } else { "to_device" });
        let family = match self.family {
            Family { ipv4: true, ipv6: true, .. } => Expr::Const(true),
            Family { ipv4: false, ipv6: false, .. } => Expr::Const(false),
            Family { ipv4: true, other: false, .. } => flag("ip"),
            Family { ipv6: true, other: false, .. } => flag("ipv6"),
            Family { ipv4: true, .. } => !flag("ipv6"),
            Family { ipv6: true, .. } => !flag("ip"),
        };
        let mut parts = Vec::new();
        for part in [direction, family].into_iter().chain(self.parts.iter().cloned()) {
            let needs_it =
                |other: &Expr| matches!(other, Expr::Test(_)) && schema().when(other.fields()[0]) == Some(&part);
            if !parts.contains(&part) && !self.parts.iter().any(needs_it) {
                parts.push(part);
            }
        }
        Expr::all(parts)
    }

    /// Reads the members that are each one number equal to one field.
    pub fn numbers(&mut self, header: &mut Object<'_>, members: &[(&str, &str)]) -> Read<()> {
        for &(member, field) in members {
            if let Some(node) = header.take(member)? {
                // Header lengths are given in words.
                let scale = if field.ends_with("hdr_len") { 4 } else { 1 };
                self.parts.push(equals(field, scale * node.number(schema().field(id(field)).ty.max() / scale)?));
            }
        }
        Ok(())
    }

    /// Reads a leaf of YANG's type `bits`. The flags that it names must be set.
    pub fn bits(&mut self, header: &mut Object<'_>, known: &[(&str, &str)]) -> Read<()> {
        let Some(node) = header.take("flags")? else { return Ok(()) };
        let text = node.text()?;
        if text.trim_matches([' ', ',']).is_empty() {
            return Err(node.error("`flags` names no flag").hint("leave it out to match any flags"));
        }
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
            let field = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
            let unknown =
                || node.error(format!("unknown flag `{word}`")).suggest(word, known.iter().map(|pair| pair.0));
            self.parts.push(flag(field.ok_or_else(unknown)?.1));
        }
        Ok(())
    }

    fn ip(&mut self, mut header: Object<'_>, family: Family) -> Read<()> {
        self.family =
            Family { ipv4: self.family.ipv4 && family.ipv4, ipv6: self.family.ipv6 && family.ipv6, other: false };
        let (prefix, version) = if family.ipv4 { ("ip", "ipv4") } else { ("ipv6", "ipv6") };
        if let Some(protocol) = header.take("protocol")? {
            self.protocol(protocol, family)?;
        }
        for (end, short) in [("source", "src"), ("destination", "dst")] {
            let field = format!("{prefix}.{short}");
            if let Some(network) = header.take(&format!("{end}-{version}-network"))? {
                self.network(network, &field)?;
            }
            if let Some(name) = header.take(&format!("{short}-dnsname"))? {
                self.name(name, &field, (end == "source") == (self.direction == Direction::ToDevice))?;
            }
        }
        if family.ipv4 {
            self.numbers(
                &mut header,
                &[("dscp", "ip.dsfield.dscp"), ("ecn", "ip.dsfield.ecn"), ("length", "ip.len"), ("ttl", "ip.ttl")],
            )?;
            self.numbers(
                &mut header,
                &[("ihl", "ip.hdr_len"), ("offset", "ip.frag_offset"), ("identification", "ip.id")],
            )?;
            self.bits(
                &mut header,
                &[("reserved", "ip.flags.rb"), ("fragment", "ip.flags.df"), ("more", "ip.flags.mf")],
            )?;
        } else {
            self.numbers(
                &mut header,
                &[("dscp", "ipv6.tclass.dscp"), ("ecn", "ipv6.tclass.ecn"), ("length", "ipv6.plen")],
            )?;
            self.numbers(&mut header, &[("ttl", "ipv6.hlim"), ("flow-label", "ipv6.flow")])?;
        }
        let networks = ["source", "destination"].map(|end| format!("{end}-{version}-network"));
        header.finish("match", &["protocol", "src-dnsname", "dst-dnsname", &networks[0], &networks[1]])
    }

    fn protocol(&mut self, node: Node<'_>, family: Family) -> Read<()> {
        let number = match &*node.keyword()? {
            "tcp" => 6,
            "udp" => 17,
            _ => node.number(255)?,
        };
        self.parts.push(match (number, family.ipv4) {
            (6, _) => flag("tcp"),
            (17, _) => flag("udp"),
            (1, true) => flag("icmp"),
            (2, true) => flag("igmp"),
            (_, true) => equals("ip.proto", number),
            (58, false) => flag("icmpv6"),
            (0, false) => flag("ipv6.hopopts"),
            (43, false) => flag("ipv6.routing"),
            (44, false) => flag("ipv6.fraghdr"),
            (51, false) => flag("ipv6.ah"),
            (60, false) => flag("ipv6.dstopts"),
            (_, false) => equals("ipv6.nxt", number),
        });
        Ok(())
    }

    fn network(&mut self, node: Node<'_>, field: &str) -> Read<()> {
        let mut text = node.text()?;
        let ty = schema().field(id(field)).ty;
        // YANG lets a prefix have host bits, and gives them no meaning.
        if let Some(prefix) = text.parse::<IpNet>().ok().filter(|prefix| *prefix != prefix.trunc()) {
            let hint = format!("it is read as the whole of {}", prefix.trunc());
            self.warnings.add(node.span(), format!("`{text}` has host bits set"), &hint);
            text = prefix.trunc().to_string().into();
        }
        match parse_value(ty, &text) {
            Ok((low, high)) => self.parts.push(Expr::number_in(id(field), Ranges::between(low, high))),
            Err(_) if parse_value(if ty == Type::Ipv4 { Type::Ipv6 } else { Type::Ipv4 }, &text).is_ok() => {
                let message = format!("`{text}` is of the other IP version");
                if self.denies {
                    return Err(node
                        .error(message)
                        .hint("the entry would drop nothing: move it to a list of that version"));
                }
                self.warnings.add(node.span(), message, "the entry matches nothing");
                self.parts.push(Expr::Const(false));
                return Ok(());
            }
            Err(message) => return Err(node.error(message)),
        }
        if !text.contains('/') && node.name.ends_with("network") {
            self.warnings.add(node.span(), "a prefix has no length", "it is read as one address");
        }
        Ok(())
    }

    fn name(&mut self, node: Node<'_>, address_field: &str, is_peer: bool) -> Read<()> {
        let mut text = node.text()?.into_owned();
        if text.parse::<IpAddr>().is_ok() {
            return self.network(node, address_field);
        }
        if text.contains("://") {
            text = authority(&text).map_err(|message| node.error(message))?;
            self.warnings.add(node.span(), "a URL stands where a DNS name should", "its host is used");
        }
        let name = dns_name(&text).map_err(|message| node.error(message))?;
        if !is_peer {
            return Err(limen_policy::Diagnostic::error(
                node.name_span,
                format!("`{}` would be the device's own name here", node.name),
            )
            .hint("use `dst-dnsname` in lists from the device, and `src-dnsname` in lists to it"));
        }
        self.parts.push(Expr::text_is(id("peer.name"), &name));
        Ok(())
    }

    fn ethernet(&mut self, mut header: Object<'_>) -> Read<()> {
        if let Some(node) = header.take("ethertype")? {
            let word = node.keyword()?;
            if matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]) {
                return Err(node
                    .error("this could be decimal or hexadecimal")
                    .hint("start it with 0x, or leave out the 0"));
            }
            let named = ETHERTYPES.iter().find(|(name, _)| *name == word).map(|&(_, number)| number.into());
            self.parts.push(match named.map_or_else(|| node.number(0xffff), Ok)? {
                0x8100 | 0x88a8 => {
                    return Err(node.error("a VLAN tag cannot be matched").hint("rules see the frame behind it"));
                }
                ..0x600 => flag("llc"),
                0x0800 => flag("ip"),
                0x0806 => flag("arp"),
                0x86dd => flag("ipv6"),
                0x888e => flag("eapol"),
                other => equals("eth.type", other),
            });
        }
        let mac = |node: Node<'_>| {
            parse_value(Type::Mac, &node.text()?).map(|range| range.0).map_err(|message| node.error(message))
        };
        for (member, field) in [("source-mac-address", "eth.src"), ("destination-mac-address", "eth.dst")] {
            match (header.take(member)?.map(mac).transpose()?, header.take(&format!("{member}-mask"))?) {
                (Some(address), Some(mask)) if mac(mask)? != ones(48) => {
                    self.parts.push(masked(field, mac(mask)?, address))
                }
                (Some(address), _) => self.parts.push(equals(field, address)),
                (None, Some(mask)) => return Err(mask.error(format!("a mask needs a `{member}`"))),
                (None, None) => {}
            }
        }
        header.finish("match", &["ethertype", "source-mac-address", "destination-mac-address"])
    }

    fn classes(&mut self, mut classes: Object<'_>) -> Read<()> {
        let markers = [
            ("local-networks", "peer.local"),
            ("same-manufacturer", "peer.same_manufacturer"),
            ("my-controller", "peer.my_controller"),
        ];
        for (member, field) in markers {
            if let Some(node) = classes.take(member)? {
                marker(node)?;
                self.parts.push(flag(field));
            }
        }
        if let Some(node) = classes.take("manufacturer")? {
            let maker = authority(&node.text()?).map_err(|message| node.error(message))?;
            self.parts.push(Expr::text_is(id("peer.manufacturer"), &maker));
        }
        if let Some(node) = classes.take("model")? {
            let url = node.text()?;
            if self.denies {
                authority(&url).map_err(|message| node.error(message).hint("a model is the URL of its MUD file"))?;
            }
            self.parts.push(Expr::text_is(id("peer.model"), &url));
        }
        if let Some(node) = classes.take("controller")? {
            let url = node.text()?;
            let standard = Class::from_urn(&url).and_then(Class::field);
            if self.denies && standard.is_none() && url.to_ascii_lowercase().starts_with("urn:ietf:") {
                return Err(node
                    .error(format!("unknown class `{url}`, so this entry would drop nothing"))
                    .hint("use urn:ietf:params:mud: and one of dns, ntp and gateway"));
            }
            self.parts.push(standard.map_or_else(|| Expr::text_is(id("peer.controller"), &url), Expr::Field));
        }
        classes.finish(
            "class",
            &["local-networks", "same-manufacturer", "my-controller", "manufacturer", "model", "controller"],
        )
    }
}

/// Checks a leaf of YANG's type `empty`, which is `[null]` but is written in many ways.
pub fn marker(node: Node<'_>) -> Read<()> {
    if node.is_empty() || node.text().is_ok_and(|text| text.is_empty() || text.eq_ignore_ascii_case("true")) {
        return Ok(());
    }
    Err(node.error(format!("`{}` takes no value", node.name)).hint("write `[null]`, or leave it out"))
}
