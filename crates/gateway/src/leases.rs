//! Reads dnsmasq's file of leases, which tells of hosts that joined while the daemon was down.

use std::net::IpAddr;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use limen_network::Mac;
use limen_network::listen::client_identity;

const MAX_FILE_BYTES: usize = 4 << 20;

#[derive(Debug, PartialEq)]
pub struct Lease {
    pub mac: Mac,
    pub address: IpAddr,
    pub name: Option<String>,
    pub identity: Option<u64>,
}

/// The leases of IPv4 that last past `now`. A file that any user could have made, as in `/tmp`, counts only if it is root's.
pub fn read(path: &Path, now: u64) -> Vec<Lease> {
    let is_private =
        path.parent().and_then(|parent| parent.metadata().ok()).is_some_and(|found| found.mode() & 0o002 == 0);
    if !path.symlink_metadata().is_ok_and(|found| found.is_file() && (found.uid() == 0 || is_private)) {
        return Vec::new();
    }
    let bytes = limen_linux::file::read(path, MAX_FILE_BYTES).unwrap_or_default();
    String::from_utf8_lossy(&bytes).lines().filter_map(|line| parse(line, now)).collect()
}

fn parse(line: &str, now: u64) -> Option<Lease> {
    const FOR_EVER: u64 = 0;
    let [expires, mac, address, name, identifier] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    expires.parse().ok().filter(|&expires: &u64| expires == FOR_EVER || expires > now)?;
    let identifier: Option<Vec<_>> = identifier.split(':').map(|byte| u8::from_str_radix(byte, 16).ok()).collect();
    Some(Lease {
        mac: mac.parse().ok()?,
        address: address.parse().ok().filter(IpAddr::is_ipv4)?,
        name: (name != "*").then(|| name.into()),
        identity: identifier.and_then(|identifier| client_identity(&identifier)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_leases_that_last_are_read() {
        let lease = parse("200 02:00:00:00:00:0a 192.168.1.10 lamp 01:02:00:00:00:00:0a", 100).unwrap();
        assert_eq!((lease.name.as_deref(), lease.identity), (Some("lamp"), client_identity(&[1, 2, 0, 0, 0, 0, 10])));
        assert_eq!(parse("0 02:00:00:00:00:0a 192.168.1.10 * *", 100).unwrap().identity, None);
        for line in ["99 02:00:00:00:00:0a 192.168.1.10 * *", "duid 00:01:00:01", "200 7 fd00::5 * 00:01", ""] {
            assert_eq!(parse(line, 100), None, "{line}");
        }
    }
}
