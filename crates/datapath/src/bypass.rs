//! Finds the ways in which a LAN's traffic can miss the hooks.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::net::netlink::{GENERIC, NETFILTER};
use serde::{Deserialize, Serialize};

use crate::topology::{Link, Topology};
use limen_linux::netlink::{self, find, find_number, find_text};

const GENL_ID_CTRL: u16 = 0x10;
const CTRL_CMD_GETFAMILY: u8 = 3;
const CTRL_ATTR_FAMILY_ID: u16 = 1;
const CTRL_ATTR_FAMILY_NAME: u16 = 2;
const NL80211_CMD_GET_INTERFACE: u8 = 5;
const NL80211_ATTR_IFINDEX: u16 = 3;
const NL80211_ATTR_IFTYPE: u16 = 5;
const NL80211_IFTYPE_AP: u32 = 3;
const NFT_MSG_GETFLOWTABLE: u16 = 10 << 8 | 23;
const NFTA_FLOWTABLE_NAME: u16 = 2;
const NFTA_FLOWTABLE_FLAGS: u16 = 7;
const NFT_FLOWTABLE_HW_OFFLOAD: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bypass {
    pub finding: String,
    pub remedy: String,
}

/// `at_ip_layer` is for iptables, which more gets past than hooks on the ports.
pub fn bypasses(topology: &Topology, ports: &[u32], at_ip_layer: bool) -> Vec<Bypass> {
    let ports: Vec<_> = ports.iter().filter_map(|&index| topology.with_index(index)).collect();
    let mut found = [wireless(&ports), switched(&ports), offloaded(at_ip_layer)].concat();
    if at_ip_layer {
        found.extend(
            topology
                .links
                .iter()
                .filter(|link| ports.iter().any(|port| port.master == Some(link.index)))
                .filter_map(bridged),
        );
    }
    found
}

/// The kernel does not say whether an access point isolates its stations, so hostapd's settings must.
fn wireless(ports: &[&Link]) -> Vec<Bypass> {
    let indices = access_points().unwrap_or_default();
    let ports: Vec<_> = ports.iter().filter(|port| indices.contains(&port.index)).collect();
    let settings = if ports.is_empty() { Vec::new() } else { hostapd_settings() };
    let open = ports.iter().filter(|port| !settings.iter().any(|text| isolates(text, &port.name)));
    open.map(|Link { name, .. }| Bypass {
        finding: format!(
            "stations of the access point {name} can send to each other unfiltered: no running hostapd isolates them"
        ),
        remedy: format!(
            "set ap_isolate=1 for it, and `bridge link set dev {name} hairpin on` to let filtered traffic through"
        ),
    })
    .collect()
}

fn access_points() -> Option<Vec<u32>> {
    let ask = |family, command| netlink::dump(Some(GENERIC), family, &[command, 1, 0, 0]).ok();
    let families = ask(GENL_ID_CTRL, CTRL_CMD_GETFAMILY)?;
    let mut families = families.iter().filter_map(|message| message.get(4..));
    let wifi = families.find(|family| find_text(family, CTRL_ATTR_FAMILY_NAME).as_deref() == Some("nl80211"))?;
    let interfaces =
        ask(u16::from_ne_bytes(find(wifi, CTRL_ATTR_FAMILY_ID)?.try_into().ok()?), NL80211_CMD_GET_INTERFACE)?;
    let interfaces = interfaces.iter().filter_map(|message| message.get(4..));
    let serving = interfaces.filter(|interface| find_number(interface, NL80211_ATTR_IFTYPE) == Some(NL80211_IFTYPE_AP));
    Some(serving.filter_map(|interface| find_number(interface, NL80211_ATTR_IFINDEX)).collect())
}

fn is_hostapd(process: &Path) -> bool {
    fs::read(process.join("comm")).is_ok_and(|name| name == b"hostapd\n")
        && (process.metadata().is_ok_and(|found| found.uid() == 0)
            || (shares_our_user_namespace(process)
                && fs::read_to_string(process.join("status")).is_ok_and(|status| may_configure_interfaces(&status))))
}

/// In a user namespace that it made, a process has every capability.
fn shares_our_user_namespace(process: &Path) -> bool {
    fs::read(process.join("uid_map")).ok() == fs::read("/proc/self/uid_map").ok()
}

/// Any user can give a process a name. OpenWrt's hostapd runs as `network`, but it holds `CAP_NET_ADMIN`.
fn may_configure_interfaces(status: &str) -> bool {
    const CAP_NET_ADMIN: u64 = 1 << 12;
    let capabilities =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("CapEff:")?.trim(), 16).ok());
    capabilities.is_some_and(|capabilities| capabilities & CAP_NET_ADMIN != 0)
}

/// The files on the command line of each hostapd, and those that OpenWrt hands it.
fn hostapd_settings() -> Vec<String> {
    let entries = |directory| fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths = Vec::new();
    for process in entries("/proc").filter(|process| is_hostapd(process)) {
        let arguments = fs::read_to_string(process.join("cmdline")).unwrap_or_default();
        paths.extend(arguments.split('\0').skip(1).map(|argument| process.join("cwd").join(argument)));
        paths.extend(entries("/var/run").filter(|path| path.to_string_lossy().starts_with("/var/run/hostapd-")));
    }
    // An SSID can be any bytes. Other arguments name logs, which can be large.
    let is_settings = |path: &&PathBuf| path.metadata().is_ok_and(|found| found.is_file() && found.len() <= 1 << 20);
    let files = paths.iter().filter(is_settings).filter_map(|path| fs::read(path).ok());
    files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect()
}

/// A `bss=` line starts another network, which takes no setting from those before it.
fn isolates(settings: &str, interface: &str) -> bool {
    format!("\n{settings}").split("\nbss=").enumerate().any(|(number, section)| {
        let value = |key| section.lines().filter_map(|line| line.strip_prefix(key)).next_back().map(str::trim);
        let name = if number == 0 { value("interface=") } else { section.lines().next() };
        name == Some(interface) && value("ap_isolate=") == Some("1")
    })
}

fn switched(ports: &[&Link]) -> Vec<Bypass> {
    let mut members: Vec<_> =
        ports.iter().filter(|port| port.switch.is_some() && port.master.is_some() && !port.is_isolated).collect();
    members.sort_by_key(|port| (port.master, &port.switch));
    let switches = members.chunk_by(|first, second| (first.master, &first.switch) == (second.master, &second.switch));
    let names =
        switches.filter(|ports| ports.len() > 1).map(|ports| ports.iter().map(|port| &*port.name).collect::<Vec<_>>());
    names
        .map(|names| Bypass {
            finding: format!("a hardware switch forwards between {} unfiltered", names.join(", ")),
            remedy: "run `bridge link set dev PORT isolated on` for each, or take them out of the bridge and route between them".into(),
        })
        .collect()
}

/// A flow that is offloaded in software still passes the ports' hooks.
fn offloaded(at_ip_layer: bool) -> Vec<Bypass> {
    let tables = netlink::dump(Some(NETFILTER), NFT_MSG_GETFLOWTABLE, &[0; 4]).unwrap_or_default();
    let bypass = |table: &[u8]| {
        let name = find_text(table, NFTA_FLOWTABLE_NAME)?;
        let (place, remedy) =
            match find_number(table, NFTA_FLOWTABLE_FLAGS).map_or(0, u32::from_be) & NFT_FLOWTABLE_HW_OFFLOAD {
                0 if !at_ip_layer => return None,
                0 => ("software", "delete it, or use the BPF or the nftables back end"),
                _ => ("hardware", "take `flags offload` out of it"),
            };
        let finding =
            format!("the flowtable `{name}` offloads connections in {place}, past limits and changes of policy");
        Some(Bypass { finding, remedy: remedy.into() })
    };
    tables.iter().filter_map(|message| bypass(message.get(4..)?)).collect()
}

fn bridged(bridge: &Link) -> Option<Bypass> {
    let setting = |tool: &str| fs::read_to_string(format!("/proc/sys/net/bridge/bridge-nf-call-{tool}")).ok();
    let is_seen = |(tool, own): (&str, bool)| setting(tool).is_some_and(|value| own || value.trim() == "1");
    (!["iptables", "ip6tables"].into_iter().zip(bridge.calls_iptables).all(is_seen)).then(|| Bypass {
        finding: format!("iptables does not see what {} bridges between devices", bridge.name),
        remedy: format!(
            "run `modprobe br_netfilter` and `ip link set {} type bridge nf_call_iptables 1 nf_call_ip6tables 1`",
            bridge.name
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hostapd_that_is_not_roots_counts_only_with_the_capability_to_be_one() {
        let status = |capabilities| format!("Name:\thostapd\nUid:\t101\nCapPrm:\t0\nCapEff:\t{capabilities}\n");
        assert!(may_configure_interfaces(&status("0000000000003000")));
        assert!(!may_configure_interfaces(&status("0000000000002000")));
    }

    #[test]
    fn isolation_is_set_for_each_network_by_itself() {
        let settings =
            "ap_isolate=1\ninterface=wlan0\nbss=wlan0-1\n#ap_isolate=1\nbss=wlan0-2\nap_isolate=0\nap_isolate=1\n";
        assert_eq!(
            ["wlan0", "wlan0-1", "wlan0-2", "wlan1"].map(|name| isolates(settings, name)),
            [true, false, true, false]
        );
    }

    #[test]
    fn ports_of_one_switch_in_one_bridge_are_a_bypass_unless_isolated() {
        let port = |name: &str, master, switch: u8, is_isolated| {
            let mut link = Link::default();
            (link.name, link.master, link.switch, link.is_isolated) =
                (name.into(), Some(master), Some(vec![switch]), is_isolated);
            link
        };
        let ports = [
            port("a", 1, 7, false),
            port("b", 1, 8, false),
            port("c", 1, 7, false),
            port("d", 2, 7, false),
            port("e", 1, 8, true),
        ];
        let findings: Vec<_> = switched(&ports.each_ref()).into_iter().map(|bypass| bypass.finding).collect();
        assert_eq!(findings, ["a hardware switch forwards between a, c unfiltered"]);
    }
}
