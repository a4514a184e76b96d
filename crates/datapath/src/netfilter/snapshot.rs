//! What netfilter holds of Limen's, and digests of it that leave the counters out.

use std::collections::BTreeMap;
use std::io;

use limen_error::{Result, cannot};
use limen_linux::netlink::{self, attribute, attributes, find, find_number, find_text};
use limen_network::Mac;
use limen_network::netfilter::{Inventory, aliases_chain, iptables, prefix};
use rustix::net::netlink::NETFILTER;

use super::tools;
use crate::digest::Digest;

const NFT_MSG_GETTABLE: u16 = 10 << 8 | 1;
const NFT_MSG_GETCHAIN: u16 = 10 << 8 | 4;
const NFT_MSG_GETRULE: u16 = 10 << 8 | 7;
const NFT_MSG_GETSET: u16 = 10 << 8 | 10;
const NFT_MSG_GETSETELEM: u16 = 10 << 8 | 13;
const NFT_MSG_GETGEN: u16 = 10 << 8 | 16;
/// A `struct nfgenmsg` for the family `netdev`.
const NETDEV: [u8; 4] = [5, 0, 0, 0];
/// In a message about a table, a chain, a rule or a set.
const NFTA_TABLE: u16 = 1;
const NFTA_TABLE_FLAGS: u16 = 2;
const NFT_TABLE_F_DORMANT: u32 = 1;
const NFTA_CHAIN_NAME: u16 = 3;
const NFTA_CHAIN_HOOK: u16 = 4;
const NFTA_CHAIN_POLICY: u16 = 5;
const NFTA_RULE_CHAIN: u16 = 2;
const NFTA_RULE_HANDLE: u16 = 3;
const NFTA_RULE_EXPRESSIONS: u16 = 4;
const NFTA_EXPR_NAME: u16 = 1;
const NFTA_SET_NAME: u16 = 2;
const NFTA_SET_ELEM_LIST_ELEMENTS: u16 = 3;
const NFTA_SET_ELEM_KEY: u16 = 1;
const NFTA_SET_ELEM_EXPIRATION: u16 = 5;
const NFTA_DATA_VALUE: u16 = 1;
const NFTA_GEN_ID: u16 = 1;
const TABLE: &str = "limen";
const PREFIX: &str = "limen-";

#[derive(Default)]
pub struct Snapshot {
    pub inventory: Inventory,
    /// nftables has been told to skip the table.
    pub is_dormant: bool,
    /// For each version of IP, the jumps to Limen's chains that iptables has.
    pub jumps: [Vec<&'static str>; 2],
    /// For nftables each chain's hook, and for iptables its rules.
    contents: BTreeMap<String, Vec<u8>>,
    is_nftables: bool,
}

/// A number that grows by one with each transaction of nftables, whoever makes it.
pub fn generation() -> Result<u32> {
    let messages = netlink::request(Some(NETFILTER), NFT_MSG_GETGEN, 0, &[0; 4]).map_err(cannot("ask nftables"))?;
    let number = messages.first().and_then(|message| find_number(message.get(NETDEV.len()..)?, NFTA_GEN_ID));
    Ok(number.map_or(0, u32::from_be))
}

/// The attributes of each object of one kind in Limen's table.
fn dump(kind: u16, filter: &[u8]) -> Result<Vec<Vec<u8>>> {
    let request = [&NETDEV[..], &attribute(NFTA_TABLE, format!("{TABLE}\0").as_bytes()), filter].concat();
    let messages = match netlink::dump(Some(NETFILTER), kind, &request) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        other => other.map_err(cannot("list the rules of nftables"))?,
    };
    let objects = messages.iter().filter_map(|message| message.get(NETDEV.len()..));
    Ok(objects.filter(|object| find_text(object, NFTA_TABLE).as_deref() == Some(TABLE)).map(Vec::from).collect())
}

/// An element of a set of nftables.
pub struct Element {
    pub key: Vec<u8>,
    /// In how many milliseconds it goes, or 0.
    pub expiry: u64,
}

pub fn elements(set: &str) -> Result<Vec<Element>> {
    let element = |(_, element): (u16, &[u8])| {
        let expiry = find(element, NFTA_SET_ELEM_EXPIRATION).and_then(|bytes| bytes.try_into().ok());
        let key = find(find(element, NFTA_SET_ELEM_KEY)?, NFTA_DATA_VALUE)?;
        Some(Element { key: key.into(), expiry: expiry.map_or(0, u64::from_be_bytes) })
    };
    let messages = dump(NFT_MSG_GETSETELEM, &attribute(NFTA_SET_NAME, format!("{set}\0").as_bytes()))?;
    let lists = messages.iter().filter_map(|message| find(message, NFTA_SET_ELEM_LIST_ELEMENTS));
    Ok(lists.flat_map(attributes).filter_map(element).collect())
}

impl Snapshot {
    pub fn of_nftables() -> Result<Self> {
        let mut snapshot = Self { is_nftables: true, ..Self::default() };
        let Some(table) = dump(NFT_MSG_GETTABLE, &[])?.pop() else { return Ok(snapshot) };
        snapshot.is_dormant = find_number(&table, NFTA_TABLE_FLAGS).map_or(0, u32::from_be) & NFT_TABLE_F_DORMANT != 0;
        let own_name = |object: &[u8], kind| find_text(object, kind).filter(|name| name.starts_with(PREFIX));
        for chain in dump(NFT_MSG_GETCHAIN, &[])? {
            let Some(name) = own_name(&chain, NFTA_CHAIN_NAME) else { continue };
            let hook = [NFTA_CHAIN_HOOK, NFTA_CHAIN_POLICY].map(|kind| find(&chain, kind).unwrap_or_default());
            snapshot.contents.insert(name.clone(), hook.concat());
            snapshot.inventory.chains.insert(name);
        }
        snapshot.inventory.sets =
            dump(NFT_MSG_GETSET, &[])?.iter().filter_map(|set| own_name(set, NFTA_SET_NAME)).collect();
        Ok(snapshot)
    }

    pub fn of_iptables() -> Result<Self> {
        let mut snapshot = Self::default();
        for (version, listing) in tools::iptables_listings()?.iter().enumerate() {
            for line in listing.lines() {
                // A rule is listed as `[packets:bytes] -A CHAIN ...`, and a chain as `:CHAIN ...`.
                let Some(text) = line.split_once("] -A ").map(|(_, rule)| rule).or(line.strip_prefix(':')) else {
                    continue;
                };
                snapshot.jumps[version].extend(iptables::JUMPS.into_iter().filter(|&jump| jump == text));
                let Some(chain) = text.split(' ').next().filter(|chain| chain.starts_with(PREFIX)) else { continue };
                let content = snapshot.contents.entry(chain.into()).or_default();
                content.push(version as u8);
                if !line.starts_with(':') {
                    content.extend(text.as_bytes());
                }
                snapshot.inventory.chains.insert(chain.into());
            }
        }
        Ok(snapshot)
    }

    /// The digests of a device's chains: of those that its policies fix, and of the one for its aliases.
    pub fn device_digests(&self, device: Mac, chains: &[String]) -> Result<[Digest; 2]> {
        let aliases = aliases_chain(&prefix(Some(device), 0));
        Ok([self.digest(chains.iter().filter(|chain| **chain != aliases))?, self.digest([&aliases].into_iter())?])
    }

    /// Covers these chains with their rules. A chain that is missing differs from an empty one.
    pub fn digest<'a>(&self, chains: impl Iterator<Item = &'a String>) -> Result<Digest> {
        let mut parts = Vec::new();
        for chain in chains {
            let content = self.contents.get(chain);
            let rules = if self.is_nftables && content.is_some() { nftables_rules(chain)? } else { Vec::new() };
            parts.push((chain, content, rules));
        }
        Ok(Digest::of_value(&parts))
    }
}

fn nftables_rules(chain: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for rule in dump(NFT_MSG_GETRULE, &attribute(NFTA_RULE_CHAIN, format!("{chain}\0").as_bytes()))? {
        bytes.extend(find(&rule, NFTA_RULE_HANDLE).unwrap_or_default());
        for (_, expression) in attributes(find(&rule, NFTA_RULE_EXPRESSIONS).unwrap_or_default()) {
            if find_text(expression, NFTA_EXPR_NAME).as_deref() != Some("counter") {
                bytes.extend(expression);
            }
        }
    }
    Ok(bytes)
}
