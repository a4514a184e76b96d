//! What is in force, with its counters.

use std::collections::BTreeMap;
use std::net::IpAddr;

use limen_network::{Mac, NameStatus, RuleCount, Site};
use serde::{Deserialize, Serialize};

use crate::backend::BackendKind;
use crate::bpf::Hook;

#[derive(Default, Serialize, Deserialize)]
pub struct KernelStatus {
    /// Those that have the BPF programs.
    pub interfaces: Vec<InterfaceStatus>,
    /// Those that have rules of nftables or iptables.
    pub netfilter: Vec<NetfilterStatus>,
    /// Where a device should be filtered and is not: a bridge's newer port, say.
    pub unfiltered: Vec<String>,
    pub devices: Vec<DeviceStatus>,
    /// Of the programs, the shared maps, and the devices listed.
    pub kernel_bytes: u64,
}

#[derive(Serialize, Deserialize)]
pub struct InterfaceStatus {
    pub name: String,
    pub ingress: Option<Hook>,
    pub egress: Option<Hook>,
    pub closed: bool,
    /// Frames of hosts without a policy that were dropped.
    pub refused: u64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct NetfilterStatus {
    pub name: String,
    pub backend: BackendKind,
    pub closed: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct DeviceStatus {
    pub device: Mac,
    pub interfaces: Vec<String>,
    pub addresses: Vec<IpAddr>,
    /// The IPv4 address of its DHCP lease. While it has one, it may use no other.
    pub lease: Option<IpAddr>,
    pub policies: Vec<PolicyStatus>,
    /// Packets stopped before any rule, by the name of the check.
    pub guards: BTreeMap<String, u64>,
    pub names: Vec<NameStatus>,
}

/// The kernel holds neither the site nor the text, so those are filled in only if its digest is the desired one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PolicyStatus {
    pub name: String,
    pub file: String,
    pub monitor: bool,
    pub site: Site,
    /// In Limen's language.
    pub text: String,
    /// The effective rules, and last the default.
    pub rules: Vec<RuleCount>,
}
