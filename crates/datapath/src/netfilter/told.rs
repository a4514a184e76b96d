//! What a device has been told by DNS. A set does not say for which name it holds an address, so the sets of a new policy
//! are filled from this. It only decides.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use limen_network::listen::Answer;
use limen_network::names::coverers;
use limen_network::netfilter::{BINDING_SECONDS, NamedSet, Naming};

const MAX_BINDINGS: usize = 8192;
const MAX_ALIASES: usize = 64;
const ALIAS_LIFETIME: Duration = Duration::from_secs(86_400);

#[derive(Default)]
pub struct Told {
    /// When each address was last known to have a name.
    bindings: BTreeMap<(IpAddr, String), Instant>,
    aliases: BTreeMap<String, Alias>,
}

struct Alias {
    stands_for: Vec<String>,
    time: Instant,
}

/// The name or pattern that covers a name most closely.
fn closest<'a>(names: &'a BTreeSet<String>, name: &str) -> Option<&'a String> {
    coverers(name.as_bytes()).find_map(|coverer| names.get(str::from_utf8(&coverer).ok()?))
}

fn holds(naming: &Naming, list: &NamedSet, name: &str) -> bool {
    closest(&naming.names, name).is_some_and(|closest| list.names.contains(closest))
}

impl Told {
    /// Takes in an answer, and returns the sets into which its addresses go.
    pub fn learn<'a>(&mut self, naming: &'a Naming, answer: &Answer, now: Instant) -> Vec<&'a NamedSet> {
        self.aliases.retain(|_, alias| now.duration_since(alias.time) < ALIAS_LIFETIME);
        // One name for each of the policy's is enough, however many a pattern covers.
        let mut names = BTreeMap::new();
        for name in &answer.names {
            let is_alias = !names.is_empty();
            for known in self.aliases.get(name).into_iter().flat_map(|alias| &alias.stands_for) {
                names.extend(closest(&naming.names, known).map(|closest| (closest, known.clone())));
            }
            if is_alias {
                self.aliases.insert(name.clone(), Alias { stands_for: names.values().cloned().collect(), time: now });
            }
            names.extend(closest(&naming.names, name).map(|closest| (closest, name.clone())));
        }
        while self.aliases.len() > MAX_ALIASES {
            let oldest = self.aliases.iter().min_by_key(|(_, alias)| alias.time).map(|(name, _)| name.clone());
            self.aliases.remove(&oldest.unwrap_or_default());
        }
        for &(address, _) in &answer.addresses {
            self.bindings.extend(names.values().map(|name| ((address, name.clone()), now)));
        }
        naming.sets.iter().filter(|list| names.keys().any(|&name| list.names.contains(name))).collect()
    }

    /// The aliases that a sealed device may look up. A name with an escape in it is no host's.
    pub fn allowed_aliases(&self, naming: &Naming) -> Vec<String> {
        let Some(sealed_to) = &naming.sealed_to else { return Vec::new() };
        let is_listed = |name: &String| closest(sealed_to, name).is_some();
        let is_needed = |name: &String| !is_listed(name) && !name.is_empty() && !name.contains('\\');
        let allowed =
            self.aliases.iter().filter(|(name, alias)| is_needed(name) && alias.stands_for.iter().any(is_listed));
        allowed.map(|(name, _)| name.clone()).collect()
    }

    /// The addresses that belong in a set, the newest first.
    pub fn addresses(&self, naming: &Naming, list: &NamedSet, now: Instant) -> Vec<IpAddr> {
        let is_valid = |time: Instant| list.can_drop || now.duration_since(time).as_secs() < BINDING_SECONDS.into();
        let mut found: Vec<_> =
            self.bindings.iter().filter(|((_, name), time)| is_valid(**time) && holds(naming, list, name)).collect();
        found.dedup_by_key(|((address, _), _)| *address);
        found.sort_by_key(|(_, time)| std::cmp::Reverse(**time));
        found.into_iter().map(|((address, _), _)| *address).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.bindings.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.bindings.len() > MAX_BINDINGS
    }

    /// Renews the addresses that the kernel still holds, since it renews them with use. If there are too many, the older
    /// half goes.
    pub fn renew(&mut self, held: &BTreeSet<IpAddr>, now: Instant) {
        for (_, time) in self.bindings.iter_mut().filter(|((address, _), _)| held.contains(address)) {
            *time = now;
        }
        if self.is_full() {
            let mut all = Vec::from_iter(std::mem::take(&mut self.bindings));
            all.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
            self.bindings = all.into_iter().take(MAX_BINDINGS / 2).collect();
        }
    }
}
