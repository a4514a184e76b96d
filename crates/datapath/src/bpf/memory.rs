//! Reads what the datapath remembers of a device: its connections, its aliases, and the answers that it got.

use std::collections::BTreeSet;

use bytemuck::{bytes_of, pod_read_unaligned};
use limen_error::Result;
use limen_network::layout::*;
use limen_network::model::dns::WireName;

use super::maps::Maps;
use super::pages::Pages;

pub struct Memory(Pages);

/// A name that the device looked up, and the addresses that it was told, each by its [`hash_address`].
pub struct Answered {
    pub name: WireName,
    pub addresses: Vec<u32>,
}

/// The name at the start of the datapath's buffer for one.
pub fn wire_name(text: &[u64; 32]) -> WireName {
    let (bytes, mut end) = (bytes_of(text), 0);
    while let Some(&length @ 1..) = bytes.get(end) {
        end += 1 + usize::from(length);
    }
    bytes[..bytes.len().min(end + 1)].to_vec()
}

impl Memory {
    /// `store` is the place of the device's tables. `None` if no policy of the device's has needed a memory.
    pub fn of(maps: &Maps, store: u32) -> Result<Option<Self>> {
        Ok(maps.memory(store)?.filter(|pages| pages.map().capacity as usize == MEMORY_PAGES).map(Self))
    }

    /// Every entry that has been used, whether or not it has expired.
    pub fn connections(&self) -> Result<Vec<Connection>> {
        let mut connections: Vec<Connection> = Vec::new();
        for page in 0..CONNECTION_PAGES {
            connections.extend(self.0.read_page::<Connection>(page, 0)?.into_iter().filter(|entry| entry.expires != 0));
        }
        Ok(connections)
    }

    /// The numbers of the names that connections and aliases hold.
    pub fn held_names(&self) -> Result<BTreeSet<u16>> {
        let aliases = self.0.read_page::<KnownName>(PAGE_ALIASES, 0)?;
        let aliases = aliases.iter().map(|alias| pod_read_unaligned(&bytes_of(&alias.items)[..size_of::<NameList>()]));
        let lists: Vec<NameList> = self.connections()?.iter().map(|entry| entry.names).chain(aliases).collect();
        Ok(lists.iter().flat_map(NameList::held).collect())
    }

    /// The newest first.
    pub fn answered(&self) -> Result<Vec<Answered>> {
        let mut known = self.0.read_page::<KnownName>(PAGE_ANSWERS, ANSWERED_OFFSET)?;
        known.retain(|known| known.told != 0);
        known.sort_by_key(|known| std::cmp::Reverse(known.expires));
        let answered = |known: &KnownName| Answered {
            name: wire_name(&known.text),
            addresses: known.items[..MAX_TOLD.min(known.told as usize)].to_vec(),
        };
        Ok(known.iter().map(answered).collect())
    }
}
