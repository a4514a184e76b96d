//! Learned rules, as text in Limen's language.

use std::collections::{BTreeSet, HashMap};

use ipnet::Ipv6Net;
use limen_policy::quote;

use super::base::Base;
use super::evidence::Peer;
use super::examples;
use super::owners::owner;
use crate::Direction;
use crate::allowance::{Allowance, Peers};
use crate::fields::{QUERIES, ROUTES, schema};
use crate::mud::write::Grants;

/// The column at which comments and rules go on in a new line.
const WRAP_AT: usize = 118;
/// YANG allows a name 64 characters, and the rest of a rule's takes up to 30.
const MAX_PEER_LABEL: usize = 34;

#[derive(Clone)]
pub struct Learned {
    pub allowance: Allowance,
    /// The peers that the rule was learned from.
    pub seen: BTreeSet<Peer>,
}

/// The rules that a policy lacks.
#[derive(Clone)]
pub struct Draft {
    pub(super) rules: Vec<Learned>,
    /// The names and patterns that were only looked up.
    pub queries: BTreeSet<String>,
    pub(super) why_queries: Option<String>,
    /// The prefixes that the device may route, and those that it was seen to offer.
    pub routes: BTreeSet<Ipv6Net>,
    pub(super) offered: BTreeSet<Ipv6Net>,
    /// What was left out, in sentences.
    pub notes: Vec<String>,
    /// Why no policy will hold the device, if none will.
    pub too_varied: Option<String>,
}

impl Draft {
    /// Gives each rule a name that the base and the others lack.
    pub(super) fn name_rules(&mut self, base: &Base) {
        let mut taken: HashMap<_, usize> =
            base.policy.rules.iter().filter_map(|rule| Some((rule.name.clone()?, 1))).collect();
        for Learned { allowance, .. } in &mut self.rules {
            let stem = if allowance.name.is_empty() { label(allowance) } else { allowance.name.clone() };
            let mut name = stem.clone();
            while taken.contains_key(&name) {
                let count = taken.entry(stem.clone()).or_default();
                *count += 1;
                name = format!("{stem}-{count}");
            }
            taken.insert(name.clone(), 1);
            allowance.name = name;
        }
    }

    pub fn allowances(&self) -> impl Iterator<Item = &Allowance> {
        self.rules.iter().map(|rule| &rule.allowance)
    }

    pub(super) fn grants(&self) -> Grants<'_> {
        Grants { allowances: self.allowances().collect(), queries: &self.queries, routes: &self.routes }
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.queries.is_empty() && self.routes.is_empty()
    }

    /// The base's text with these rules after its own, under a comment.
    pub fn added_to(&self, base: &Base, about: &str) -> String {
        let text = &base.source.text;
        if base.is_empty() {
            return format!("{}{text}{}", comment(about), self.statements());
        } else if self.is_empty() {
            return text.clone();
        }
        limen_policy::append(&base.source, &base.policy, &(comment(about) + self.statements().trim_start()))
    }

    fn statements(&self) -> String {
        let mut text = String::new();
        let mut is_apart = true;
        for allowance in self.allowances() {
            if is_apart || allowance.why.is_some() {
                text.push('\n');
            }
            text += &allowance.why.as_deref().map(comment).unwrap_or_default();
            text += &wrapped(&allowance.rule().text(schema()));
            is_apart = allowance.why.is_some();
        }
        if !self.routes.is_empty() {
            let why = format!("It is a border router, as for Thread: it offered {}.", examples(&self.offered));
            text += &format!("\n{}", comment(&why));
            text += &wrapped(&format!(
                "{ROUTES} {}",
                Vec::from_iter(self.routes.iter().map(Ipv6Net::to_string)).join(", ")
            ));
        }
        if !self.queries.is_empty() {
            let why = self.why_queries.as_deref().unwrap_or_default();
            let names = Vec::from_iter(self.queries.iter().map(|name| quote(name.as_bytes()))).join(", ");
            text += &format!("\n{}", comment(&format!("It looked these up, and reached nothing by them. {why}")));
            text += &wrapped(&format!("{QUERIES} {names}"));
        }
        text
    }
}

/// Names a rule for what it matches, so that it keeps its counters when it is learned again.
fn label(allowance: &Allowance) -> String {
    let peer = match &allowance.peers {
        Peers::Names(names) if names.len() == 1 => names.first().map(|name| name.trim_start_matches("*.").to_owned()),
        Peers::Names(names) => names.first().map(|name| owner(name.trim_start_matches("*.")).to_owned()),
        Peers::Networks(networks) => networks.first().map(|network| network.addr().to_string().replace(':', "_")),
        Peers::Hosts(macs) => macs.first().map(|mac| format!("host-{:012x}", mac.0)),
        Peers::Gateway => Some("gateway".into()),
        Peers::Neighbours => Some("lan".into()),
        Peers::Group => Some("group".into()),
        Peers::Public => Some("internet".into()),
        Peers::Any => None,
    };
    let peer = peer
        .map(|peer| peer[peer.len().saturating_sub(MAX_PEER_LABEL)..].trim_start_matches(['.', '-', '_']).to_owned());
    let port = allowance
        .ports
        .as_slice()
        .first()
        .map(|&(low, high)| if high - low > 1_000 { "high".into() } else { low.to_string() });
    let way = (allowance.direction == Some(Direction::ToDevice)).then(|| "in".into());
    let parts = [peer, allowance.protocol.map(|protocol| protocol.to_string()), port, way];
    Vec::from_iter(parts.into_iter().flatten()).join("-")
}

/// Joins pieces with spaces, into lines of which all but the first start with `indent`.
fn fill<'a>(first: &str, indent: &str, pieces: impl Iterator<Item = &'a str>) -> String {
    let (mut text, mut column) = (String::from(first), 0);
    for piece in pieces {
        if column > 0 && column + piece.len() >= WRAP_AT {
            text.extend(["\n", indent]);
            column = indent.len();
        } else if column > 0 {
            text.push(' ');
        }
        text += piece;
        column += piece.len() + 1;
    }
    text + "\n"
}

fn comment(text: &str) -> String {
    fill("# ", "# ", text.split_whitespace())
}

/// A statement may go on in a new line after a comma, and before `if` and `and`.
fn wrapped(statement: &str) -> String {
    let marked = statement.replace(", ", ",\n").replace(" if ", "\nif ").replace(" and ", "\nand ");
    fill("", "    ", marked.lines())
}
