//! What the owner has decided for one device: its learned policy, and the rules of `allow` and `block`.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use ipnet::IpNet;
use limen_datapath::Digest;
use limen_network::allowance::{Allowance, Peers, Protocol};
use limen_network::fields::{name_or_pattern, schema};
use limen_network::{Direction, Mac, parse_prefix, words};
use limen_policy::{Action, Ranges, covers};
use serde::{Deserialize, Serialize};

use crate::clock::{AfterRestart, Moment, Period};
use crate::suggest::Attempt;

pub const MAX_RULES: usize = 128;
/// How the names of these rules start.
pub const PREFIX: &str = "own.";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OwnPolicy {
    pub learned: Option<Learned>,
    /// The oldest first.
    pub rules: Vec<Rule>,
}

/// The digests under which a learned policy is stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Learned {
    /// As Limen prints it, which is what is enforced.
    pub text: Digest,
    /// Its [`Lesson`](crate::workers::Lesson), in JSON.
    pub lesson: Digest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub allows: bool,
    pub target: Target,
    /// The way that a connection's first packet goes. `None` is either.
    pub direction: Option<Direction>,
    pub period: Option<Period>,
}

/// `PEER[:PORT][/tcp|/udp]`, or `PEER/ping`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Target {
    pub peer: Peer,
    pub port: Option<u16>,
    pub protocol: Option<Protocol>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Peer {
    /// A name or a pattern.
    Name(String),
    Network(IpNet),
    Device(Mac),
}

/// A device's own policy after one change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Revision {
    pub time: u64,
    pub what: String,
    /// The version that `undo` goes back to from this one. Version 0 is the empty policy.
    pub earlier: Option<u32>,
    pub policy: OwnPolicy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RevisionKey(pub Mac, pub u32);

impl fmt::Display for RevisionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0, self.1)
    }
}

impl FromStr for RevisionKey {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('/').and_then(|(mac, number)| Some(Self(mac.parse().ok()?, number.parse().ok()?)));
        parts.ok_or_else(|| format!("`{text}` names no version"))
    }
}

impl Target {
    /// `device` gives the device with a name, for a peer that is nothing else.
    pub fn parse(text: &str, device: impl Fn(&str) -> Result<Mac, String>) -> Result<Self, String> {
        let text = text.trim();
        let protocols = [Protocol::Tcp, Protocol::Udp, Protocol::Ping];
        let named = |(rest, word): (_, &str)| {
            Some((rest, Some(protocols.into_iter().find(|own| own.to_string().eq_ignore_ascii_case(word))?)))
        };
        let (rest, protocol) = text.rsplit_once('/').and_then(named).unwrap_or((text, None));
        if rest.contains("://") {
            return Err(format!("`{text}` is a URL: give only its host, and perhaps a port"));
        }
        let is_whole = Mac::from_str(rest).is_ok() || rest.parse::<IpAddr>().is_ok() || rest.parse::<IpNet>().is_ok();
        let (peer, port) = match rest.rsplit_once(':').filter(|_| !is_whole && !rest.ends_with(']')) {
            Some((peer, port)) => match port.parse() {
                Ok(number @ 1..) if protocol != Some(Protocol::Ping) => (peer, Some(number)),
                _ => return Err(format!("`{port}` is not a port of TCP or UDP, from 1 to 65535")),
            },
            None => (rest, None),
        };
        let peer = peer.trim_start_matches('[').trim_end_matches(']');
        let is_address = peer.contains([':', '/']) || peer.chars().all(|one| one.is_ascii_digit() || one == '.');
        let peer = match Mac::from_str(peer) {
            Ok(mac) if mac.is_individual() => Peer::Device(mac),
            _ if is_address => Peer::Network(parse_prefix(peer)?),
            // So no device can stand in for a server by calling itself by that one's name.
            _ if peer.contains(['.', '*']) => Peer::Name(name_or_pattern(peer)?),
            _ => Peer::Device(device(peer)?),
        };
        Ok(Self { peer, port, protocol })
    }

    /// Whether it takes in all that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        let has_peer = match (&self.peer, &other.peer) {
            (Peer::Name(own), Peer::Name(name)) => covers(own.as_bytes(), name.as_bytes()),
            (Peer::Network(own), Peer::Network(network)) => own.contains(network),
            (own, peer) => own == peer,
        };
        has_peer
            && (self.port.is_none() || self.port == other.port)
            && (self.protocol.is_none() || self.protocol == other.protocol)
    }

    fn allowance(&self, direction: Option<Direction>, protocol: Option<Protocol>, peers: Peers) -> Allowance {
        let ports = self.port.map(|port| Ranges::one(port.into())).unwrap_or_default();
        Allowance { is_for_replies: false, direction, protocol, ports, peers, ..Allowance::replies() }
    }

    fn peers(&self) -> Peers {
        match &self.peer {
            Peer::Name(name) => Peers::Names([name.clone()].into()),
            Peer::Network(network) => Peers::Networks([*network].into()),
            Peer::Device(mac) => Peers::Hosts([*mac].into()),
        }
    }

    /// As in `reach api.example on port 443 (the secure web)`.
    pub fn describe(&self, direction: Option<Direction>, name: &dyn Fn(Mac) -> String) -> String {
        words::describe(&self.allowance(direction, self.protocol, self.peers()), name)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let peer = match &self.peer {
            Peer::Name(name) => name.clone(),
            Peer::Network(network) if network.prefix_len() == network.max_prefix_len() => network.addr().to_string(),
            Peer::Network(network) => network.to_string(),
            Peer::Device(mac) => mac.to_string(),
        };
        match self.port {
            Some(port) if matches!(self.peer, Peer::Network(IpNet::V6(_))) => write!(f, "[{peer}]:{port}"),
            Some(port) => write!(f, "{peer}:{port}"),
            None => write!(f, "{peer}"),
        }?;
        self.protocol.map_or(Ok(()), |protocol| write!(f, "/{protocol}"))
    }
}

impl Rule {
    /// `None` if it is for good.
    pub fn seconds_left(&self, now: &Moment) -> Option<u64> {
        let after_restart = if self.allows { AfterRestart::MayGoOn } else { AfterRestart::GoesOn };
        Some(self.period.as_ref()?.seconds_left(now, after_restart))
    }

    pub fn decides(&self, attempt: &Attempt) -> bool {
        self.direction.is_none_or(|own| own == attempt.direction) && self.target.covers(&attempt.target)
    }

    /// As in `may not reach ads.example`.
    pub fn describe(&self, name: &dyn Fn(Mac) -> String) -> String {
        let what = self.target.describe(self.direction, name);
        if self.allows {
            format!("may {what}")
        } else {
            format!("may not {}", what.replacen("reach and", "reach or", 1))
        }
    }

    /// Its lines in Limen's language, with names that hold `number`.
    fn lines(&self, number: usize, peers: &Peers) -> Vec<String> {
        let protocols = match self.target {
            Target { port: Some(_), protocol: None, .. } => vec![Some(Protocol::Tcp), Some(Protocol::Udp)],
            _ => vec![self.target.protocol],
        };
        let mut parts = Vec::new();
        for protocol in protocols {
            let name = protocol.map(|protocol| format!("-{protocol}")).unwrap_or_default();
            parts.push(Allowance { name, ..self.target.allowance(self.direction, protocol, peers.clone()) });
        }
        if self.allows {
            parts.push(Allowance { name: "-replies".into(), peers: peers.clone(), ..Allowance::replies() });
        }
        let (verb, action) = if self.allows { ("allow", Action::ALLOW) } else { ("block", Action::DROP) };
        let line = |part: Allowance| {
            let mut rule = Allowance { name: format!("{PREFIX}{verb}-{number}{}", part.name), ..part }.rule();
            rule.outcome = action.into();
            rule.text(schema())
        };
        parts.into_iter().map(line).collect()
    }
}

impl OwnPolicy {
    /// It takes the place of a rule for the same target, unless that one allows the other way.
    pub fn add(&mut self, rule: Rule) {
        let is_other_way = |old: &Rule| old.allows && rule.direction.is_some() && old.direction != rule.direction;
        self.rules.retain(|old| old.target != rule.target || is_other_way(old));
        self.rules.push(rule);
    }

    /// Takes out the rules whose time is up, and gives them.
    pub fn end_periods(&mut self, now: &Moment) -> Vec<Rule> {
        let ended;
        (ended, self.rules) = self.rules.drain(..).partition(|rule| rule.seconds_left(now) == Some(0));
        ended
    }

    pub fn has_blocks(&self) -> bool {
        self.rules.iter().any(|rule| !rule.allows)
    }

    /// The rules as a policy that goes above another, with the blocks first. `routed` gives the addresses of a device
    /// whose frames come through the gateway, and so lack its MAC address.
    pub fn rules_text(&self, routed: impl Fn(Mac) -> Option<Vec<IpAddr>>) -> Option<String> {
        let mut rules: Vec<_> = (1..).zip(&self.rules).collect();
        rules.sort_by_key(|(_, rule)| rule.allows);
        let mut lines = Vec::new();
        for (number, rule) in rules {
            let addresses = if let Peer::Device(mac) = rule.target.peer { routed(mac) } else { None };
            let networks = addresses.map(|all| Peers::Networks(all.into_iter().map(IpNet::from).collect()));
            lines.extend(rule.lines(number, &networks.unwrap_or_else(|| rule.target.peers())));
        }
        (!lines.is_empty()).then(|| format!("policy network\ndefault drop\n\n{}\n", lines.join("\n")))
    }
}

#[cfg(test)]
mod tests {
    use limen_policy::Source;

    use super::*;

    fn parse(text: &str) -> Result<Target, String> {
        Target::parse(text, |name| if name == "tv" { Ok(Mac(0x0200_0000_0007)) } else { Err("no such device".into()) })
    }

    #[test]
    fn a_peer_reads_as_it_is_typed_and_as_it_is_shown() {
        for (typed, shown) in [
            (" API.Example.:443 ", "api.example:443"),
            ("*.CDN.example", "*.cdn.example"),
            ("203.0.113.9:123/UDP", "203.0.113.9:123/udp"),
            ("203.0.113.0/24:80", "203.0.113.0/24:80"),
            ("203.0.113.9/ping", "203.0.113.9/ping"),
            ("2001:db8::1:443", "2001:db8::1:443"),
            ("[2001:db8::1]:443", "[2001:db8::1]:443"),
            ("[2001:db8::/32]", "2001:db8::/32"),
            ("tv:8009", "02:00:00:00:00:07:8009"),
            ("02-00-00-00-00-07", "02:00:00:00:00:07"),
        ] {
            let target = parse(typed).unwrap();
            assert_eq!(target.to_string(), shown);
            assert_eq!(parse(shown), Ok(target.clone()));
            for allows in [true, false] {
                let rule = Rule { allows, target: target.clone(), direction: None, period: None };
                let text = OwnPolicy { learned: None, rules: vec![rule] }.rules_text(|_| None).unwrap();
                assert!(limen_network::read(&Source::new("rules", &text)).is_ok(), "{text}");
            }
        }
    }

    #[test]
    fn what_is_not_a_peer_is_refused() {
        let faulty =
            ["", "*", "a.example:0", "a.example:70000", "a.example:80/ping", "https://a.example", "a.*.example"];
        let more = ["203.0.113.9/24", "203.0.113", "a.example\" or true", "radio", "ff:ff:ff:ff:ff:ff"];
        for text in faulty.into_iter().chain(more) {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_pattern_covers_only_the_names_below_it() {
        let covers = |wide: &str, narrow: &str| parse(wide).unwrap().covers(&parse(narrow).unwrap());
        assert!(covers("*.a.example", "x.y.a.example:443/tcp") && covers("203.0.113.0/24:80", "203.0.113.9:80/udp"));
        assert!(!covers("*.a.example", "a.example") && !covers("*.a.example", "data.example"));
        assert!(!covers("a.example:80", "a.example"));
    }
}
