//! The addresses that a device's URL may make the gateway connect to.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reach {
    /// The site's own prefixes and addresses, which may well be public ones.
    pub own: Vec<IpNet>,
    /// The prefixes that the administrator permits, whether or not they are public.
    pub permitted: Vec<IpNet>,
}

impl Reach {
    pub fn permits(&self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        let is_in = |prefixes: &[IpNet]| prefixes.iter().any(|prefix| prefix.contains(&address));
        let is_public = match address {
            IpAddr::V4(address) => is_public(address),
            IpAddr::V6(address) => embedded_ipv4(address)
                .map_or(address.segments()[0] >> 13 == 1, |embedded_ipv4| self.permits(embedded_ipv4.into())),
        };
        is_in(&self.permitted) || (is_public && !is_in(&self.own))
    }
}

/// Whether an address is public, by IANA's registry of special-purpose addresses (RFC 6890). Those for documentation
/// lead nowhere, and pass.
fn is_public(address: Ipv4Addr) -> bool {
    !matches!(
        address.octets(),
        [0 | 10 | 127 | 224..=255, ..]
            | [100, 64..=127, ..]
            | [169, 254, ..]
            | [172, 16..=31, ..]
            | [192, 168, ..]
            | [192, 0, 0, _]
            | [198, 18 | 19, ..]
    )
}

/// Returns the IPv4 address at which NAT64, 6to4 or Teredo would deliver.
fn embedded_ipv4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    let bits = address.to_bits();
    let embedded_ipv4 = match address.segments() {
        [0x64, 0xff9b, 0, 0, 0, 0, ..] => bits,
        [0x2002, ..] => bits >> 80,
        [0x2001, 0, ..] => !bits,
        _ => return None,
    };
    Some(Ipv4Addr::from_bits(embedded_ipv4 as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn permitted(reach: &Reach, addresses: &str) -> String {
        addresses
            .split_whitespace()
            .filter(|address| reach.permits(address.parse().unwrap()))
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn only_public_addresses_are_in_reach() {
        let inside = "0.0.0.0 0.1.2.3 10.0.0.0 10.255.255.255 100.64.0.0 100.127.255.255 127.0.0.1 127.9.9.9 169.254.0.1
            172.16.0.0 172.31.255.255 192.0.0.8 192.168.0.1 198.18.0.0 198.19.255.255 224.0.0.1 240.0.0.1 255.255.255.255
            :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 100::1 2002:7f00:1::1
            2001:0:1:2:3:4:f5ff:fffe fc00::1 fd00:77::1 fe80::1 fec0::1 ff02::1";
        assert_eq!(permitted(&Reach::default(), inside), "");
        let outside = "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 203.0.113.9 223.255.255.255 \
            ::ffff:203.0.113.9 64:ff9b::203.0.113.9 2002:cb00:7109::1 2001:db8::1 3fff::1";
        assert_eq!(permitted(&Reach::default(), outside), outside);
    }

    #[test]
    fn the_site_is_out_of_reach_unless_the_administrator_permits_it() {
        let prefixes = |text: &str| text.split(' ').map(|prefix| prefix.parse().unwrap()).collect();
        let reach = Reach {
            own: prefixes("2001:db8:1::/64 203.0.113.1/32"),
            permitted: prefixes("10.1.0.0/16 2001:db8:1::5/128"),
        };
        let asked = "2001:db8:1::4 2001:db8:1::5 203.0.113.1 64:ff9b::203.0.113.1 203.0.113.2 10.1.2.3 ::ffff:10.1.2.3 10.2.0.0";
        assert_eq!(permitted(&reach, asked), "2001:db8:1::5 203.0.113.2 10.1.2.3 ::ffff:10.1.2.3");
    }
}
