//! What each host is called, and who made it. Whatever a host says of itself is only text.

use std::net::IpAddr;

use limen_network::Mac;
use limen_network::listen::NameSource;

use super::Manager;
use super::report::listed;
use crate::makers;

impl Manager {
    /// From its owner, or else from the settings.
    fn given_name(&self, mac: Mac) -> Option<&String> {
        let roster = self.facts.roster();
        let own = roster.hosts.get(&mac)?;
        let (principal, host) = roster.principal(mac, own);
        own.name.as_ref().or_else(|| roster.binding(principal, host)?.name.as_ref())
    }

    /// What it calls itself, the most telling first.
    fn claimed_names(&self, mac: Mac) -> impl Iterator<Item = &String> {
        let state = &self.facts.state;
        let announced = state.announced_names.get(&mac);
        let chosen = announced.filter(|(source, _)| *source == NameSource::MdnsText);
        [chosen.map(|own| &own.1), state.names.get(&mac), announced.map(|own| &own.1)].into_iter().flatten()
    }

    pub(super) fn name_of(&self, mac: Mac) -> Option<String> {
        self.given_name(mac).or_else(|| self.claimed_names(mac).next()).cloned()
    }

    /// With its address unless its owner named it, since any host can claim any name.
    pub(super) fn label(&self, mac: Mac) -> String {
        let claimed =
            || self.claimed_names(mac).next().map_or_else(|| mac.to_string(), |name| format!("{name} ({mac})"));
        self.given_name(mac).cloned().unwrap_or_else(claimed)
    }

    /// The host that a user means by a MAC address, an IP address or a name.
    pub(super) fn find(&self, text: &str) -> Result<Mac, String> {
        let text = text.trim();
        if let Ok(mac) = text.parse() {
            return Ok(mac);
        }
        let hosts = &self.facts.state.hosts;
        let is_it = |name: &String| name.to_lowercase() == text.to_lowercase();
        let having = |test: &dyn Fn(Mac) -> bool| Vec::from_iter(hosts.keys().copied().filter(|&mac| test(mac)));
        let found = match text.parse::<IpAddr>() {
            Ok(address) => {
                let neighbours = self.facts.network.neighbours.iter().filter(|entry| entry.0 == address);
                [having(&|mac| hosts[&mac].addresses.contains(&address)), neighbours.map(|entry| entry.1).collect()]
            }
            Err(_) => [
                having(&|mac| self.given_name(mac).is_some_and(is_it)),
                having(&|mac| self.claimed_names(mac).any(is_it)),
            ],
        };
        match found.iter().find(|macs| !macs.is_empty()).map(Vec::as_slice) {
            Some(&[mac]) => Ok(mac),
            Some(several) => Err(format!("`{text}` could be {}; give the MAC address", listed(several))),
            None => Err(format!("no device is known as `{text}`; `limen devices` lists those that are")),
        }
    }

    /// `name` as it is to be stored, if a user can name the device by it.
    pub(super) fn check_name(&self, mac: Mac, name: &str) -> Result<String, String> {
        const MAX_CHARS: usize = 64;
        let name = name.trim();
        let is_taken = |other: &Mac| {
            *other != mac && self.given_name(*other).is_some_and(|own| own.to_lowercase() == name.to_lowercase())
        };
        if !(1..=MAX_CHARS).contains(&name.chars().count()) || name.contains(char::is_control) {
            Err(format!("a name is one line of 1 to {MAX_CHARS} characters"))
        } else if name.parse::<Mac>().is_ok() || name.parse::<IpAddr>().is_ok() {
            Err(format!("`{name}` is an address, not a name"))
        } else if let Some(other) = self.facts.state.hosts.keys().find(|other| is_taken(other)) {
            Err(format!("{other} is called `{name}` already"))
        } else {
            Ok(name.into())
        }
    }

    /// Looks up the makers of the hosts that are new since the last call.
    pub(super) fn find_makers(&mut self) {
        let is_new = |mac: &Mac| !makers::is_random(*mac) && !self.makers.contains_key(mac);
        let new: Vec<_> = self.facts.state.hosts.keys().copied().filter(is_new).collect();
        if !new.is_empty() {
            let mut found = makers::find(&new);
            self.makers.extend(new.into_iter().map(|mac| (mac, found.remove(&mac))));
        }
    }
}
