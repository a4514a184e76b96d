//! One device's chains, in the terms that nftables and iptables share.
//!
//! Neither tool has variables, so a packet's path says whether it is a reply. In each direction:
//!
//! ```text
//! entry ─┬─► reply: each policy, with `reply` true
//!        └─► other: each policy, with `reply` false
//! ```
//!
//! A packet of a connection that the other side opened first visits `opening`, which asks the policies whether they would
//! let it be opened now. So a swap judges every connection again, and need not touch any.
//!
//! The kernel checks a transaction by following every path through the chains, so few rules may lead to a long chain.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use limen_policy::{Diagnostic, Expr, Limit, Ranges, Refusal, Rule, Span, Unit, ones};
use sha2::{Digest, Sha256};

use super::questions::Seal;
use super::terms::{Family, Key, Names, Reader, Subject, Term, and};
use super::{NamedSet, Peer, Tool};
use crate::address::{IPV4_FIRST, IPV4_LAST, hosts};
use crate::builtin::allows_by_default;
use crate::fields::{Place, ROUTES, id, place, schema};
use crate::layout::{ADDRESS_FOREIGN, WORD_IP, WORD_OFFSET, WORD_TRANSPORT};
use crate::packet::ARP;
use crate::{Confinement, Direction, Layer, Mac, Reason};

/// For how long after its last use an address keeps its names. It is as long as a TCP connection may idle.
pub const BINDING_SECONDS: u32 = 5 * 86_400;

pub struct Plan {
    pub prefix: String,
    pub sides: Vec<Side>,
    pub sets: Vec<NamedSet>,
    /// The limits on peers, by the name of the set that holds those.
    pub peer_limits: BTreeMap<String, Limit>,
    pub seal: Option<Seal>,
    pub has_connections: bool,
    pub only_monitors: bool,
}

/// The chains for the packets of one direction. In each list, a chain comes before any that leads to it.
pub struct Side {
    pub direction: Direction,
    prefix: String,
    /// The first lines of the entry.
    pub guards: Vec<Line>,
    /// The policies' rules and limits. They return what they allow.
    pub judges: Vec<Chain>,
    /// The chains that `other` and `reply` jump to in turn.
    pub for_others: Vec<String>,
    pub for_replies: Vec<String>,
    /// The chains that `opening` jumps to in turn. They return what they allow, and send the rest to `barred`. There are
    /// none if that makes no difference.
    pub openings: Vec<Chain>,
    /// For nftables: lines that return a packet whose peer is local.
    pub local: Vec<Line>,
}

pub struct Chain {
    pub name: String,
    /// The policy that it comes from.
    pub layer: usize,
    pub lines: Vec<Line>,
}

#[derive(Clone, PartialEq)]
pub struct Line {
    /// The family that the line applies to, or `None` for all.
    pub family: Option<Family>,
    pub term: Term,
    /// A line that has one has no other test.
    pub state: Option<State>,
    pub target: Target,
    /// `rule N …`, `over N …` or `guard NAME`, by which its counter is found again. A line without one is not counted.
    pub comment: Option<String>,
    pub span: Option<Span>,
}

/// A test of what has passed before.
#[derive(Clone, PartialEq)]
pub enum State {
    /// The packet opens no connection.
    IsKnown,
    Exceeds(Limit),
    /// The peer is new, and one too many for the set of this name.
    ExceedsPeers(Limit, String),
}

#[derive(Clone, PartialEq)]
pub enum Target {
    /// Leaves all of Limen's chains. It is only for the entry.
    Accept,
    Return,
    Drop,
    Chain(String),
}

/// What the names of one policy's chains and sets start with. With no device, they are for the administrator to jump to.
pub fn prefix(device: Option<Mac>, layer: usize) -> String {
    let first = device.map_or("limen-device".into(), |mac| format!("limen-{:012x}", mac.0));
    if layer == 0 { first } else { format!("{first}.{layer}") }
}

/// The device whose chain or set this is.
pub fn device_of(name: &str) -> Option<Mac> {
    u64::from_str_radix(name.strip_prefix("limen-")?.get(..12)?, 16).ok().map(Mac)
}

/// The chain at which a device's packets start to be judged.
pub fn entry(device: Option<Mac>, direction: Direction) -> String {
    entry_at(&prefix(device, 0), direction)
}

fn entry_at(prefix: &str, direction: Direction) -> String {
    format!("{prefix}-{}", if direction == Direction::FromDevice { "from" } else { "to" })
}

/// The one chain that changes while the policies stay.
pub fn aliases_chain(prefix: &str) -> String {
    format!("{prefix}-aliases")
}

/// Stands for a direction in a name, since iptables has room for only 28 characters.
pub fn letter(direction: Direction) -> char {
    if direction == Direction::FromDevice { 'f' } else { 't' }
}

/// Returns a hash that is the same in every release, so that a restart recognises its own chains and sets.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> u64 {
    let digest = parts.into_iter().fold(Sha256::new(), |digest, part| digest.chain_update(part).chain_update([0]));
    crate::address::number(&digest.finalize()[..8]) as u64
}

pub fn refuse(layer: &Layer, tool: Tool, span: Option<Span>, what: &str) -> Refusal {
    layer.refuse(Diagnostic::error(span, format!("{tool} cannot test {what}")).hint("the BPF datapath can"))
}

impl Side {
    pub fn chain(&self, name: &str) -> String {
        format!("{}-{}{name}", self.prefix, letter(self.direction))
    }

    pub fn entry(&self) -> String {
        entry_at(&self.prefix, self.direction)
    }

    pub fn opening(&self) -> String {
        self.chain("opening")
    }

    pub fn barred(&self) -> String {
        self.chain("barred")
    }

    pub fn reply(&self) -> String {
        self.chain("reply")
    }

    pub fn other(&self) -> String {
        self.chain("other")
    }
}

impl Plan {
    pub fn new(tool: Tool, confinement: &Confinement, device: Option<Mac>, peers: &[Peer]) -> Result<Self, Refusal> {
        let layers = &confinement.layers;
        if let Some(router) = layers.iter().find(|layer| layer.policy.settings.contains_key(ROUTES)) {
            let what = "the prefixes in a router advertisement, which `routes` needs";
            return Err(refuse(router, tool, statement(router, ROUTES), what));
        }
        let has_connections = confinement.has_connections();
        let seal = confinement.lookups.as_ref().filter(|_| has_connections).map(Seal::new).transpose();
        let seal = seal.map_err(|what| {
            let error = Diagnostic::error(None, format!("{tool} cannot seal DNS to {what}"));
            layers[layers.len() - 1].refuse(error.hint("give --any-queries, or use the BPF datapath"))
        })?;
        let only_monitors = layers.iter().all(|layer| layer.monitor);
        let (sets, peer_limits) = Default::default();
        let mut planner = Planner { tool, confinement, device, peers, only_monitors, sets, peer_limits };
        let sides = vec![planner.side(Direction::FromDevice)?, planner.side(Direction::ToDevice)?];
        let prefix = prefix(device, 0);
        let named = |Names { names, can_drop }| NamedSet {
            name: format!("{prefix}-{:016x}{}", fingerprint(&names), if can_drop { "d" } else { "" }),
            names: names.iter().map(|name| String::from_utf8_lossy(name).into()).collect(),
            can_drop,
        };
        let sets = planner.sets.into_iter().map(named).collect();
        Ok(Self { prefix, sides, sets, peer_limits: planner.peer_limits, seal, has_connections, only_monitors })
    }
}

/// Where a policy's file has a statement.
fn statement(layer: &Layer, keyword: &str) -> Option<Span> {
    let text = &layer.source.text;
    let starts_a_line = |&at: &usize| text[..at].trim_end_matches([' ', '\t']).ends_with('\n');
    let start = text.match_indices(&format!("{keyword} ")).map(|(at, _)| at).find(starts_a_line)?;
    Some(Span { start, end: start + keyword.len() })
}

struct Planner<'a> {
    tool: Tool,
    confinement: &'a Confinement,
    device: Option<Mac>,
    peers: &'a [Peer],
    only_monitors: bool,
    sets: IndexSet<Names>,
    peer_limits: BTreeMap<String, Limit>,
}

impl Planner<'_> {
    fn families(&self, subject: Subject) -> &'static [Family] {
        match (self.tool, subject) {
            (Tool::Nftables, Subject::Other) => &[Family::Ipv4, Family::Ipv6, Family::Other],
            _ => &[Family::Ipv4, Family::Ipv6],
        }
    }

    fn reader(&mut self, layer: usize, direction: Direction, subject: Subject, family: Family) -> Reader<'_> {
        let Self { tool, confinement, device, peers, .. } = *self;
        let (site, names) = (&confinement.layers[layer].site, &confinement.names);
        Reader { tool, direction, subject, family, device, site, peers, names, sets: &mut self.sets }
    }

    fn side(&mut self, direction: Direction) -> Result<Side, Refusal> {
        let (confinement, prefix) = (self.confinement, prefix(self.device, 0));
        let (guards, judges, for_others, for_replies, openings, local) = Default::default();
        let mut side = Side { direction, prefix, guards, judges, for_others, for_replies, openings, local };
        let target = if self.only_monitors { Target::Accept } else { Target::Drop };
        for &family in self.families(Subject::Other).iter().filter(|_| !confinement.is_unfiltered()) {
            side.guards.extend(self::guards(
                &mut self.reader(0, direction, Subject::Other, family),
                confinement,
                &target,
            ));
        }
        for layer in 0..confinement.layers.len() {
            self.add_policy(&mut side, layer)?;
        }
        // nftables must know a reply even where no rule asks, or it would remember it as an opening.
        if confinement.has_connections() && (self.tool == Tool::Nftables || side.for_replies != side.for_others) {
            self.add_openings(&mut side)?;
        }
        if self.tool == Tool::Nftables {
            side.local = self.local(direction)?;
        }
        Ok(side)
    }

    /// A line for each way in which a rule's condition can hold.
    fn lines(
        &mut self,
        layer: usize,
        direction: Direction,
        subject: Subject,
        rule: &Rule,
        like: &Line,
    ) -> Result<Vec<Line>, Refusal> {
        let mut lines = Vec::new();
        for &family in self.families(subject) {
            let terms =
                self.reader(layer, direction, subject, family).read(&rule.condition, !rule.outcome.action.permits);
            let terms = terms.map_err(|what| refuse(&self.confinement.layers[layer], self.tool, rule.span, &what))?;
            lines.extend(terms.into_iter().map(|term| Line {
                family: Some(family),
                term,
                span: rule.span,
                ..like.clone()
            }));
        }
        Ok(lines)
    }

    fn add_policy(&mut self, side: &mut Side, layer: usize) -> Result<(), Refusal> {
        let (confinement, direction) = (self.confinement, side.direction);
        let policy = &confinement.effective[layer];
        let start = format!("{}-{}", prefix(self.device, layer), letter(direction));
        let deny = if confinement.layers[layer].monitor { Target::Return } else { Target::Drop };
        let (mut for_others, mut for_replies) = (Vec::new(), Vec::new());
        for (number, rule) in policy.rules.iter().enumerate() {
            let (mut limits, mut target) =
                (Vec::new(), if rule.outcome.action.permits { Target::Return } else { deny.clone() });
            let mut add_limits = |suffix, units, target: &mut Target| {
                let lines = self.limits(
                    layer,
                    rule,
                    units,
                    &Line::plain(deny.clone(), Some(comment("over", number, rule))),
                    target,
                );
                if !lines.is_empty() {
                    limits.push(Chain { name: format!("{start}{number}{suffix}"), layer, lines });
                    *target = Target::Chain(format!("{start}{number}{suffix}"));
                }
            };
            add_limits("", [Unit::Events, Unit::Bytes], &mut target);
            let for_reply = Line::plain(target.clone(), Some(comment("rule", number, rule)));
            add_limits("n", [Unit::Connections, Unit::Peers], &mut target);
            let others = self.lines(layer, direction, Subject::Other, rule, &Line { target, ..for_reply.clone() })?;
            let replies = self.lines(layer, direction, Subject::Reply, rule, &for_reply)?;
            if !(others.is_empty() && replies.is_empty()) {
                side.judges.extend(limits);
            }
            for_others.extend(others);
            for_replies.extend(replies);
        }
        let is_alike = for_others.iter().filter(|line| line.family != Some(Family::Other)).eq(&for_replies);
        let default = if allows_by_default(policy) { Target::Return } else { deny };
        let mut add = |suffix: &str, mut lines: Vec<Line>| {
            lines.push(Line::plain(default.clone(), Some(format!("rule {} default", policy.rules.len()))));
            side.judges.push(Chain { name: format!("{start}{suffix}"), layer, lines });
            format!("{start}{suffix}")
        };
        let others = add("rules", for_others);
        let replies =
            if is_alike || !confinement.has_connections() { others.clone() } else { add("back", for_replies) };
        side.for_others.push(others);
        side.for_replies.push(replies);
        Ok(())
    }

    /// The lines for a rule's limits in these units, if it has any. What is within them goes on to `then`.
    fn limits(&mut self, layer: usize, rule: &Rule, units: [Unit; 2], over: &Line, then: &Target) -> Vec<Line> {
        let mut lines = Vec::new();
        for &limit in
            rule.outcome.limits.iter().filter(|limit| rule.outcome.action.permits && units.contains(&limit.unit))
        {
            let state = match limit.unit {
                _ if limit.amount == 0 => None,
                Unit::Peers => Some(State::ExceedsPeers(limit, self.peers_set(layer, rule, limit))),
                _ => Some(State::Exceeds(limit)),
            };
            lines.push(Line { state, ..over.clone() });
        }
        if lines.is_empty() {
            return lines;
        }
        let within = Line::plain(then.clone(), None);
        if units.contains(&Unit::Connections) && self.confinement.has_connections() {
            lines.insert(0, Line { state: Some(State::IsKnown), ..within.clone() });
        }
        lines.push(within);
        lines
    }

    /// A rule that keeps its name and its limit keeps its peers.
    fn peers_set(&mut self, layer: usize, rule: &Rule, limit: Limit) -> String {
        let rate = format!("{}/{}", limit.amount, limit.period as u64);
        let digest =
            fingerprint([&self.confinement.layers[layer].name, rule.name.as_deref().unwrap_or_default(), &rate]);
        let name = format!("{}-{digest:016x}p", prefix(self.device, 0));
        self.peer_limits.insert(name.clone(), limit);
        name
    }

    /// A policy on trial has no say here, unless all are.
    fn add_openings(&mut self, side: &mut Side) -> Result<(), Refusal> {
        let Self { confinement, only_monitors, .. } = *self;
        let barred = Target::Chain(side.barred());
        let verdict = |permits| Line::plain(if permits { Target::Return } else { barred.clone() }, None);
        for layer in (0..confinement.layers.len()).filter(|&layer| confinement.layers[layer].monitor == only_monitors) {
            let policy = &confinement.effective[layer];
            let mut lines = Vec::new();
            for rule in &policy.rules {
                let like = verdict(rule.outcome.action.permits);
                lines.extend(self.lines(layer, side.direction.opposite(), Subject::Opening, rule, &like)?);
            }
            lines.push(verdict(allows_by_default(policy)));
            side.openings.push(Chain { name: format!("{}{layer}", side.opening()), layer, lines });
        }
        Ok(())
    }

    fn local(&mut self, direction: Direction) -> Result<Vec<Line>, Refusal> {
        let mut lines = Vec::new();
        for &family in self.families(Subject::Reply) {
            let terms = self.reader(0, direction, Subject::Reply, family).read(&Expr::Field(id("peer.local")), false);
            let terms = terms.map_err(|what| refuse(&self.confinement.layers[0], self.tool, None, &what))?;
            let line = |term| Line { family: Some(family), term, ..Line::plain(Target::Return, None) };
            lines.extend(terms.into_iter().map(line));
        }
        Ok(lines)
    }
}

impl Line {
    fn plain(target: Target, comment: Option<String>) -> Self {
        Self { family: None, term: Term::new(), state: None, target, comment, span: None }
    }
}

/// Builds a line's comment. Characters of the rule's name that a tool could take for syntax become `_`.
fn comment(kind: &str, number: usize, rule: &Rule) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || "-_. ".contains(c) { c } else { '_' };
    format!(
        "{kind} {number} {}",
        rule.name.iter().flat_map(|name| name.chars()).take(64).map(plain).collect::<String>()
    )
}

fn guards(reader: &mut Reader<'_>, confinement: &Confinement, target: &Target) -> Vec<Line> {
    let (site, family) = (reader.site, reader.family);
    let sources = &confinement.sources[..ADDRESS_FOREIGN as usize];
    let usable = sources.iter().fold(Ranges::default(), |all, more| all.union(more));
    let addresses = match (reader.direction, family) {
        (Direction::ToDevice, _) => Vec::new(),
        _ if confinement.is_exempt => Vec::new(),
        (_, Family::Other) => {
            let claim = Key::whole("ip.src").is(&hosts(&site.gateways).window(IPV4_FIRST, IPV4_LAST));
            and(&Key::whole("eth.type").is(&Ranges::one(ARP.into())), &claim).unwrap_or_default()
        }
        _ if site.lan.is_empty() => reader.address("src", &hosts(&site.gateways)),
        _ => reader.address("src", &usable.complement(u128::MAX)),
    };
    // The kernel has taken one VLAN tag off by now, and a second would hide the packet.
    let tagged = Expr::number_in(id("eth.type"), [0x8100, 0x88a8].into_iter().collect());
    let all = [(Reason::Address, addresses), (Reason::Malformed, reader.read(&tagged, true).unwrap_or_default())];
    let lines = all.into_iter().flat_map(|(reason, terms)| {
        let comment = format!("guard {}", reason.guard().unwrap_or_default());
        terms.into_iter().map(move |term| Line {
            family: Some(family),
            term,
            ..Line::plain(target.clone(), Some(comment.clone()))
        })
    });
    lines.collect()
}

/// A test of a field that a tool has no name for, as one of 32 bits of a header.
pub struct Word {
    pub is_transport: bool,
    /// The offset in the header, in bytes.
    pub offset: u32,
    pub mask: u128,
    pub values: Ranges,
}

impl Word {
    pub fn new(key: Key, values: &Ranges) -> Option<Self> {
        let Key::Field(field, mask) = key else { return None };
        let Place::Bits { start, bits, zeroes } = place(field) else { return None };
        let (is_transport, word) = match start as usize / 32 {
            word @ WORD_TRANSPORT..WORD_IP => (true, word - WORD_TRANSPORT),
            word if (WORD_IP..WORD_IP + 3).contains(&word) => (false, word - WORD_IP),
            WORD_OFFSET => (false, 1),
            _ => return None,
        };
        debug_assert!(schema().field(field).ty.bits() == Some(bits + zeroes));
        let shift = 32 - start % 32 - bits;
        let placed = |&(low, high): &(u128, u128)| ((low + ones(zeroes)) >> zeroes << shift, high >> zeroes << shift);
        let values = values.as_slice().iter().map(placed).collect();
        Some(Self { is_transport, offset: 4 * word as u32, mask: mask >> zeroes << shift, values })
    }
}
