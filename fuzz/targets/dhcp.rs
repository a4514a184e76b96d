//! A DHCP request, a DHCP reply, and a DHCPv6 message. Only a server gives a lease, and only to one host.

#![no_main]

use limen_fuzz::gateway::{DEVICE, DEVICE6, GATEWAY, GATEWAY6, pass};
use limen_network::listen::Observation;

libfuzzer_sys::fuzz_target!(|message: &[u8]| {
    let message = &message[..message.len().min(3000)];
    let sent = [(DEVICE, GATEWAY, (68, 67)), (DEVICE, GATEWAY, (67, 68)), (DEVICE6, GATEWAY6, (546, 547))];
    for heard in pass(&sent.map(|(from, to, ports)| from.udp(to, ports, message))).0 {
        match heard {
            Observation::Announced(said) => {
                assert!(said.device.is_individual() && said.sender.0 == DEVICE.mac);
                assert!(said.url.is_none_or(|url| !url.is_empty() && !url.contains([' ', '\0'])));
                assert!(said.name.is_none_or(|name| name.chars().count() <= 64));
            }
            other => assert!(matches!(other, Observation::Present(..)), "{other:?}"),
        }
    }
    for heard in pass(&[GATEWAY.udp(DEVICE, (67, 68), message), DEVICE.udp(GATEWAY, (9, 9), &[])]).0 {
        if let Observation::Leased { device, address, .. } = heard {
            assert!(device.is_individual() && !address.is_unspecified());
        }
    }
});
