//! One device's chains, in the terms that nftables and iptables share.

use indexmap::IndexSet;
use limen_policy::{Diagnostic, Expr, Limit, Ranges, Refusal, Rule, Span, ones};
use sha2::{Digest, Sha256};

use super::terms::{Family, Key, Names, Reader, Term, and};
use super::{Peer, Tool};
use crate::address::{IPV4_FIRST, IPV4_LAST, hosts};
use crate::builtin::allows_by_default;
use crate::fields::{Place, place, schema};
use crate::layout::{ADDRESS_FOREIGN, WORD_IP, WORD_OFFSET, WORD_TRANSPORT};
use crate::packet::ARP;
use crate::{Confinement, Direction, Layer, Mac, Reason};

/// For how long after its last use an address keeps its names.
pub const BINDING_SECONDS: u32 = 86_400;

pub struct Plan {
    pub chains: Vec<Chain>,
    /// Each set's name, and the DNS names whose addresses go into it.
    pub sets: Vec<(String, Names)>,
}

pub struct Chain {
    pub name: String,
    pub direction: Direction,
    pub lines: Vec<Line>,
}

pub struct Line {
    /// The family that the line applies to, or `None` for all.
    pub family: Option<Family>,
    pub term: Term,
    /// If set, the line matches only traffic that exceeds this limit.
    pub over: Option<Limit>,
    pub target: Target,
    /// `rule N …`, `over N …` or `guard NAME`, by which its counter is found again.
    pub comment: String,
    pub span: Option<Span>,
}

#[derive(Clone)]
pub enum Target {
    Allow,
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

/// The chain at which a policy starts to judge.
pub fn entry(device: Option<Mac>, layer: usize, direction: Direction) -> String {
    format!("{}-{}", prefix(device, layer), if direction == Direction::FromDevice { "from" } else { "to" })
}

/// Returns a hash that is the same in every release, so that a restart recognises its own chains and sets.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> u64 {
    let digest = parts.into_iter().fold(Sha256::new(), |digest, part| digest.chain_update(part).chain_update([0]));
    crate::address::number(&digest.finalize()[..8]) as u64
}

pub fn refuse(layer: &Layer, tool: Tool, span: Option<Span>, what: &str) -> Refusal {
    layer.refuse(Diagnostic::error(span, format!("{tool} cannot test {what}")).hint("the BPF datapath can"))
}

impl Plan {
    /// Plans the chains for one of a device's policies. What that policy allows goes on to the next, if there is one.
    pub fn new(
        tool: Tool,
        confinement: &Confinement,
        index: usize,
        device: Option<Mac>,
        peers: &[Peer],
    ) -> Result<Self, Refusal> {
        let layer = &confinement.layers[index];
        if layer.listed_queries {
            return Err(refuse(layer, tool, None, "the name in a query"));
        }
        let policy = &confinement.effective[index];
        let prefix = prefix(device, index);
        let mut sets = IndexSet::new();
        let mut chains = Vec::new();
        let families: &[Family] = match tool {
            Tool::Nftables => &[Family::Ipv4, Family::Ipv6, Family::Other],
            Tool::Iptables => &[Family::Ipv4, Family::Ipv6],
        };
        for direction in [Direction::FromDevice, Direction::ToDevice] {
            let is_last = index + 1 == confinement.layers.len();
            let allow = if is_last { Target::Allow } else { Target::Chain(entry(device, index + 1, direction)) };
            let deny = if layer.monitor { allow.clone() } else { Target::Drop };
            let (site, names) = (&layer.site, &confinement.names);
            let mut lines = Vec::new();
            let mut reader =
                Reader { tool, direction, family: Family::Ipv4, device, site, peers, names, sets: &mut sets };
            if index == 0 {
                let only_monitors = confinement.layers.iter().all(|layer| layer.monitor);
                let target = if only_monitors { Target::Allow } else { Target::Drop };
                for &family in families {
                    reader.family = family;
                    lines.extend(guards(&mut reader, &confinement.sources, &target));
                }
            }
            for (number, rule) in policy.rules.iter().enumerate() {
                let side = if direction == Direction::FromDevice { 'f' } else { 't' };
                let name = format!("{prefix}-{side}{number}");
                let before = lines.len();
                let is_limited = rule.outcome.action.permits && !rule.outcome.limits.is_empty();
                let target = match rule.outcome.action.permits {
                    true if is_limited => Target::Chain(name.clone()),
                    true => allow.clone(),
                    false => deny.clone(),
                };
                for &family in families {
                    reader.family = family;
                    let terms = reader.read(&rule.condition, !rule.outcome.action.permits);
                    let terms = terms.map_err(|what| refuse(layer, tool, rule.span, &what))?;
                    lines.extend(terms.into_iter().map(|term| Line {
                        family: Some(family),
                        term,
                        span: rule.span,
                        ..Line::plain(target.clone(), comment("rule", number, rule))
                    }));
                }
                if is_limited && lines.len() > before {
                    chains.push(Chain { name, direction, lines: limited(number, rule, &allow, &deny) });
                }
            }
            let default = if allows_by_default(policy) { allow } else { deny };
            lines.push(Line::plain(default, format!("rule {} default", policy.rules.len())));
            chains.push(Chain { name: entry(device, index, direction), direction, lines });
        }
        let named = |names: Names| (format!("{prefix}-{:016x}", fingerprint(&names)), names);
        Ok(Self { chains, sets: sets.into_iter().map(named).collect() })
    }
}

impl Line {
    fn plain(target: Target, comment: String) -> Self {
        Self { family: None, term: Term::new(), over: None, target, comment, span: None }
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

fn limited(number: usize, rule: &Rule, allow: &Target, deny: &Target) -> Vec<Line> {
    let over = |limit: &Limit| Line {
        over: Some(*limit).filter(|limit| limit.amount > 0),
        ..Line::plain(deny.clone(), comment("over", number, rule))
    };
    rule.outcome.limits.iter().map(over).chain([Line::plain(allow.clone(), comment("within", number, rule))]).collect()
}

fn guards(reader: &mut Reader<'_>, sources: &[Ranges], target: &Target) -> Vec<Line> {
    let (site, family) = (reader.site, reader.family);
    let usable = sources[..ADDRESS_FOREIGN as usize].iter().fold(Ranges::default(), |all, more| all.union(more));
    let addresses = match (reader.direction, family) {
        (Direction::ToDevice, _) => Vec::new(),
        (_, Family::Other) => {
            let claim = Key::whole("ip.src").is(&hosts(&site.gateways).window(IPV4_FIRST, IPV4_LAST));
            and(&Key::whole("eth.type").is(&Ranges::one(ARP.into())), &claim).unwrap_or_default()
        }
        _ if site.lan.is_empty() => reader.address("src", &hosts(&site.gateways)),
        _ => reader.address("src", &usable.complement(u128::MAX)),
    };
    // The kernel has taken one VLAN tag off by now, and a second would hide the packet.
    let tagged = Expr::number_in(crate::fields::id("eth.type"), [0x8100, 0x88a8].into_iter().collect());
    let all = [(Reason::Address, addresses), (Reason::Malformed, reader.read(&tagged, true).unwrap_or_default())];
    let lines = all.into_iter().flat_map(|(reason, terms)| {
        let comment = format!("guard {}", reason.guard().unwrap_or_default());
        terms.into_iter().map(move |term| Line {
            family: Some(family),
            term,
            ..Line::plain(target.clone(), comment.clone())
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
