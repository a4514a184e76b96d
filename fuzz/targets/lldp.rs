//! An LLDP frame. It speaks only for its sender, and a URL is one that follows the IANA's subtype in it.

#![no_main]

use limen_fuzz::gateway::{DEVICE, GATEWAY, pass};
use limen_network::listen::Observation;

libfuzzer_sys::fuzz_target!(|payload: &[u8]| {
    for heard in pass(&[DEVICE.ethernet(GATEWAY, 0x88cc, payload)]).0 {
        let Observation::Announced(said) = heard else { continue };
        assert_eq!([said.device.0, said.sender.0], [DEVICE.mac; 2]);
        assert!(said.name.is_none_or(|name| name.chars().count() <= 64));
        if let Some(url) = said.url.filter(|url| url.is_ascii()) {
            let wanted = [b"\0\0\x5e\x01", url.as_bytes()].concat();
            assert!(payload.windows(wanted.len()).any(|part| part == wanted));
        }
    }
});
