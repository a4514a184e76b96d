//! A condition as a list of alternatives, each of which one netfilter rule can test.

use std::collections::BTreeMap;
use std::net::IpAddr;

use indexmap::IndexSet;
use limen_policy::{
    self as policy, Comparison, Expr, FieldId, Operator, Quantifier, Ranges, Relation, Set, Test, Type, ones,
};

use super::{Peer, Tool};
use crate::address::{IPV4_FIRST, IPV4_LAST, from_ip, hosts};
use crate::fields::{Place, authority, id, place, schema};
use crate::layout::WORD_MAKER;
use crate::names::{NameSet, closest};
use crate::packet::{IPV4, IPV6};
use crate::{Direction, Mac, Site};

/// The most rules that one rule of a policy may become.
pub const MAX_TERMS: usize = 4096;
const SYN: u128 = 0x02;
const ECHO_REQUEST: u128 = 8;
const ECHO_REQUEST_V6: u128 = 128;

/// Alternatives, or a description of what cannot be tested.
pub type Terms = Result<Vec<Term>, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Ipv4,
    Ipv6,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// The bits of a field that a mask keeps. A protocol sorts before its header's fields.
    Field(FieldId, u128),
    /// 1 if the peer's address is in the set of this number.
    Named(usize),
    /// 1 if the set of this number had no room for an address.
    Overflowed(usize),
}

/// The names whose addresses one set holds.
#[derive(PartialEq, Eq, Hash)]
pub struct Names {
    pub names: NameSet,
    /// Less gets through where the peer is in the set.
    pub can_drop: bool,
}

/// What a condition is asked of.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// The packet itself, which is known not to be a reply.
    Other,
    Reply,
    /// The packet that opened the connection, as far as a reply to it shows.
    Opening,
}

/// Holds if each key has one of its values.
pub type Term = BTreeMap<Key, Ranges>;

impl Key {
    pub fn whole(name: &str) -> Self {
        Self::Field(id(name), schema().field(id(name)).ty.max())
    }

    /// The same field of a packet that goes the other way.
    fn reversed(self) -> Self {
        let Self::Field(field, mask) = self else { return self };
        let name = schema().field(field).name;
        let other = if name.contains("src") { name.replace("src", "dst") } else { name.replace("dst", "src") };
        if is_of_one_end(name) { Self::Field(id(&other), mask) } else { self }
    }

    pub fn mask(self) -> u128 {
        if let Self::Field(_, mask) = self { mask } else { 1 }
    }

    pub fn is(self, values: &Ranges) -> Vec<Term> {
        match values.window(0, self.mask()) {
            values if values.as_slice().is_empty() => Vec::new(),
            values if values.as_slice() == [(0, self.mask())] => truth(true),
            values => vec![[(self, values)].into()],
        }
    }
}

fn is_of_one_end(field: &str) -> bool {
    [".src", ".dst", ".srcport", ".dstport"].iter().any(|end| field.ends_with(end))
}

fn truth(holds: bool) -> Vec<Term> {
    if holds { vec![Term::new()] } else { Vec::new() }
}

fn bounded(terms: impl Iterator<Item = Term>) -> Terms {
    let terms: Vec<_> = terms.take(MAX_TERMS + 1).collect();
    if terms.len() > MAX_TERMS { Err(format!("this in {MAX_TERMS} rules")) } else { Ok(terms) }
}

pub fn and(left: &[Term], right: &[Term]) -> Terms {
    let both = |left: &Term, right: &Term| {
        let mut both = left.clone();
        for (key, values) in right {
            let shared = both.get(key).map_or_else(|| values.clone(), |own| own.without(&own.without(values)));
            if shared.as_slice().is_empty() {
                return None;
            }
            both.insert(*key, shared);
        }
        Some(both)
    };
    bounded(left.iter().flat_map(|left| right.iter().filter_map(move |right| both(left, right))))
}

/// Neighbours that differ only in their last key become one, so no header's field loses its protocol.
fn or(mut terms: Vec<Term>, more: Vec<Term>) -> Terms {
    terms.extend(more);
    if terms.iter().any(Term::is_empty) {
        return Ok(truth(true));
    }
    terms.dedup_by(|next, kept| {
        let is_alike = next.keys().eq(kept.keys()) && next.values().rev().skip(1).eq(kept.values().rev().skip(1));
        if is_alike {
            for (kept, next) in kept.values_mut().zip(next.values()) {
                *kept = kept.union(next);
            }
        }
        is_alike
    });
    bounded(terms.into_iter())
}

/// Negates `a and b` as `not a, or a and not b`, so that no header's field loses the test of its protocol.
fn not(terms: &[Term]) -> Terms {
    terms.iter().try_fold(truth(true), |so_far, term| {
        let failing_at = |(at, (key, values)): (usize, (&Key, &Ranges))| {
            let mut before = Term::new();
            before.extend(term.iter().take(at).map(|(key, values)| (*key, values.clone())));
            and(&[before], &key.is(&values.complement(key.mask())))
        };
        and(&so_far, &term.iter().enumerate().map(failing_at).collect::<Result<Vec<_>, _>>()?.concat())
    })
}

/// Reads conditions for the frames of one direction and one family.
pub struct Reader<'a> {
    pub tool: Tool,
    /// Of the subject.
    pub direction: Direction,
    pub subject: Subject,
    pub family: Family,
    pub device: Option<Mac>,
    pub site: &'a Site,
    pub peers: &'a [Peer],
    /// All DNS names in the device's policies.
    pub names: &'a NameSet,
    pub sets: &'a mut IndexSet<Names>,
}

impl Reader<'_> {
    /// Converts a condition to terms. `if_unknown` says that less gets through where it holds, and is what a test
    /// counts as if this tool cannot evaluate it. For frames that are not IP, each term also tests the ethertype.
    pub fn read(&mut self, condition: &Expr, if_unknown: bool) -> Terms {
        let (terms, ip) =
            (self.terms(condition, if_unknown)?, [IPV4, IPV6].map(u128::from).into_iter().collect::<Ranges>());
        if self.family == Family::Other {
            return and(&terms, &Key::whole("eth.type").is(&ip.complement(0xffff)));
        }
        if self.subject != Subject::Opening {
            return Ok(terms);
        }
        let reversed = |term: Term| term.into_iter().map(|(key, values)| (key.reversed(), values)).collect();
        Ok(terms.into_iter().map(reversed).collect())
    }

    fn terms(&mut self, condition: &Expr, if_unknown: bool) -> Terms {
        let field = match condition {
            Expr::Const(holds) => return Ok(truth(*holds)),
            Expr::Not(inner) => return not(&self.terms(inner, !if_unknown)?),
            Expr::Or(parts) => {
                return parts.iter().try_fold(Vec::new(), |any, part| or(any, self.terms(part, if_unknown)?));
            }
            Expr::And(parts) => {
                let join = |all: Vec<Term>, part| {
                    if all.is_empty() { Ok(all) } else { and(&all, &self.terms(part, if_unknown)?) }
                };
                return parts.iter().try_fold(truth(true), join);
            }
            Expr::Field(field) if *field == id("reply") => return Ok(truth(self.subject == Subject::Reply)),
            Expr::Field(field) => *field,
            Expr::Test(_) => *condition.fields().first().ok_or("a comparison of two constants")?,
        };
        if let (Expr::Field(_), Some(meaning)) = (condition, schema().means(field)) {
            return self.terms(meaning, if_unknown);
        }
        let present = schema().when(field).map_or(Ok(truth(true)), |when| self.terms(when, if_unknown))?;
        let holds = match (condition, schema().field(field).ty) {
            _ if present.is_empty() => Vec::new(),
            (Expr::Test(test), Type::Text) => self.text(field, test, if_unknown)?,
            (Expr::Test(test), _) => {
                numbers(test).and_then(|(mask, values)| self.number(field, mask, &values, if_unknown))?
            }
            (_, Type::Text) => self.any_item(field, &|_| true, if_unknown)?,
            (_, Type::Flag) => self.number(field, 1, &Ranges::one(1), if_unknown)?,
            _ => truth(true),
        };
        and(&present, &holds)
    }

    fn number(&mut self, field: FieldId, mask: u128, values: &Ranges, if_unknown: bool) -> Terms {
        let (name, from_device) = (schema().field(field).name, self.direction == Direction::FromDevice);
        let known = |value: u128| Ok(truth(values.contains(value & mask)));
        let is_own_mac = name == if from_device { "eth.src" } else { "eth.dst" };
        match (name, place(field), self.family) {
            ("from_device", ..) => known(from_device.into()),
            ("reply", ..) => known((self.subject == Subject::Reply).into()),
            ("icmp.quote_allowed", ..) => known(1),
            ("icmpv6.own_routes", ..) => Err("the prefixes in a router advertisement".into()),
            ("eth.type", _, Family::Ipv4) => known(IPV4.into()),
            ("eth.type", _, Family::Ipv6) => known(IPV6.into()),
            ("eth.type", ..) if mask != 0xffff => Err("part of `eth.type`".into()),
            ("eth.type", ..) => {
                let llc = if values.contains(0) { Ranges::between(0, 0x5ff) } else { Ranges::default() };
                let values = values.without(&Ranges::between(0, 0x5ff)).union(&llc);
                Ok(Key::Field(field, mask).is(&values))
            }
            ("eth.src" | "eth.dst", ..) => match (self.device.filter(|_| is_own_mac), self.tool) {
                (Some(device), _) => known(device.0.into()),
                (None, Tool::Nftables) => Ok(Key::Field(field, mask).is(values)),
                (None, Tool::Iptables) if is_own_mac => Ok(truth(if_unknown)),
                (None, Tool::Iptables) => {
                    let known = self.peers.iter().filter(|peer| values.contains(u128::from(peer.mac.0) & mask));
                    let known = self.address(self.peer_end(), &hosts(known.flat_map(|peer| &peer.addresses)));
                    or(if from_device { self.groups(mask, values, if_unknown)? } else { truth(if_unknown) }, known)
                }
            },
            (_, Place::Class(class), _) => {
                let inside = self.address(self.peer_end(), &self.site.class(class));
                let outside = if values.contains(0) { not(&inside)? } else { Vec::new() };
                or(if values.contains(1) { inside } else { Vec::new() }, outside)
            }
            _ if self.subject != Subject::Opening || is_of_one_end(name) => Ok(Key::Field(field, mask).is(values)),
            ("ip.proto" | "ipv6.nxt", ..) => Ok(Key::Field(field, mask).is(values)),
            ("tcp.flags", ..) => known(SYN),
            ("icmp.type", ..) => known(ECHO_REQUEST),
            ("icmpv6.type", ..) => known(ECHO_REQUEST_V6),
            ("icmp.code" | "icmpv6.code", ..) => known(0),
            // A reply does not show the rest, such as a length. It was judged when the connection was opened.
            _ => Ok(truth(!if_unknown)),
        }
    }

    /// iptables sees no destination MAC, but a group's follows from its IP address.
    fn groups(&self, mask: u128, macs: &Ranges, if_unknown: bool) -> Terms {
        let subnets = self.site.lan.iter().map(|net| net.broadcast()).filter(IpAddr::is_ipv4);
        let broadcasts = subnets.map(from_ip).chain([IPV4_LAST]).collect();
        macs.as_slice().iter().try_fold(Vec::new(), |any, &(mac, last)| {
            let terms = match (mac >> 32, self.family) {
                _ if mac != last || mask != ones(48) => truth(if_unknown),
                _ if mac == ones(48) => self.address("dst", &broadcasts),
                (0x3333, Family::Ipv6) => {
                    Key::Field(id("ipv6.dst"), 0xff << 120 | ones(32)).is(&Ranges::one(0xff << 120 | mac & ones(32)))
                }
                (0x0100, Family::Ipv4) if mac & !ones(23) == 0x0100_5e00_0000 => {
                    Key::Field(id("ip.dst"), 0xf07f_ffff).is(&Ranges::one(0xe000_0000 | mac & ones(23)))
                }
                _ => truth(if_unknown),
            };
            or(any, terms)
        })
    }

    fn peer_end(&self) -> &'static str {
        if self.direction == Direction::FromDevice { "dst" } else { "src" }
    }

    /// Returns the terms that test an address against a set. `end` is `src` or `dst`.
    pub fn address(&self, end: &str, addresses: &Ranges) -> Vec<Term> {
        match self.family {
            Family::Ipv4 => Key::whole(&format!("ip.{end}")).is(&addresses.window(IPV4_FIRST, IPV4_LAST)),
            Family::Ipv6 => {
                Key::whole(&format!("ipv6.{end}")).is(&addresses.without(&Ranges::between(IPV4_FIRST, IPV4_LAST)))
            }
            Family::Other => Vec::new(),
        }
    }

    fn text(&mut self, field: FieldId, test: &Test, can_drop: bool) -> Terms {
        let (Relation::In(set) | Relation::NotIn(set), policy::Term::Field(_)) = (&test.relation, &test.term) else {
            return Err(format!("`{}` in this way", schema().field(field).name));
        };
        let is_listed = |item: &[u8]| match &**set {
            Set::Strings(names) if place(field) == Place::Names => closest(names, item).is_some(),
            Set::Strings(strings) => strings.contains(item),
            Set::Numbers(_) => false,
        };
        let passes = |item: &[u8]| is_listed(item) == matches!(test.relation, Relation::In(_));
        let some = self.any_item(field, &passes, can_drop)?;
        if test.quantifier == Quantifier::Any {
            Ok(some)
        } else {
            and(&some, &not(&self.any_item(field, &|item| !passes(item), !can_drop)?)?)
        }
    }

    fn any_item(&mut self, field: FieldId, passes: &dyn Fn(&[u8]) -> bool, can_drop: bool) -> Terms {
        match place(field) {
            Place::Names => {
                let names: NameSet = self.names.iter().filter(|name| passes(name)).cloned().collect();
                if names.is_empty() {
                    return Ok(Vec::new());
                }
                let (set, _) = self.sets.insert_full(Names { names, can_drop });
                // Any address may be the one that did not fit.
                let overflowed = if can_drop { Key::Overflowed(set).is(&Ranges::one(1)) } else { Vec::new() };
                or(Key::Named(set).is(&Ranges::one(1)), overflowed)
            }
            Place::Digest(word) => {
                let text = |peer: &Peer| {
                    if word == WORD_MAKER { authority(peer.url.as_ref()?).ok() } else { peer.url.clone() }
                };
                let peers: Vec<_> =
                    self.peers.iter().filter(|peer| text(peer).is_some_and(|text| passes(text.as_bytes()))).collect();
                let macs =
                    peers.iter().filter(|_| self.tool == Tool::Nftables).map(|peer| u128::from(peer.mac.0)).collect();
                let by_address = self.address(self.peer_end(), &hosts(peers.iter().flat_map(|peer| &peer.addresses)));
                or(Key::whole(&format!("eth.{}", self.peer_end())).is(&macs), by_address)
            }
            _ => {
                let urls = self.site.controllers.keys().filter(|url| passes(url.as_bytes()));
                let bound = urls.fold(Ranges::default(), |all, url| all.union(&self.site.controller(url.as_bytes())));
                Ok(self.address(self.peer_end(), &bound))
            }
        }
    }
}

/// A test of a number, as a mask on its field and the values that what the mask keeps may have.
fn numbers(test: &Test) -> Result<(u128, Ranges), String> {
    let (mask, shift) = mask_and_shift(&test.term).ok_or("arithmetic")?;
    let values = match &test.relation {
        Relation::In(set) | Relation::NotIn(set) => match &**set {
            Set::Numbers(values) if matches!(test.relation, Relation::In(_)) => values.clone(),
            Set::Numbers(values) => values.complement(u128::MAX),
            Set::Strings(_) => Ranges::default(),
        },
        &Relation::Compare(comparison, policy::Term::Const(bound)) => match comparison {
            Comparison::Equal => Ranges::one(bound),
            Comparison::NotEqual => Ranges::one(bound).complement(u128::MAX),
            Comparison::LessOrEqual => Ranges::between(0, bound),
            Comparison::Greater => Ranges::between(0, bound).complement(u128::MAX),
            Comparison::GreaterOrEqual => Ranges::between(bound, u128::MAX),
            Comparison::Less => Ranges::between(bound, u128::MAX).complement(u128::MAX),
        },
        Relation::Compare(..) => return Err("one field against another".into()),
    };
    let possible = values.window(0, mask >> shift);
    Ok((mask, possible.as_slice().iter().map(|(low, high)| (low << shift, high << shift)).collect()))
}

/// Returns the mask and the shift, if the term can be written as `(field & mask) >> shift`.
fn mask_and_shift(term: &policy::Term) -> Option<(u128, u32)> {
    match term {
        policy::Term::Field(field) => Some((schema().field(*field).ty.max(), 0)),
        policy::Term::Slice { field, start, length } => {
            let shift = schema().field(*field).ty.bits()? - 8 * (start + length);
            Some((ones(8 * length) << shift, shift))
        }
        policy::Term::Binary(Operator::And, left, right) => match (&**left, &**right) {
            (inner, policy::Term::Const(bits)) | (policy::Term::Const(bits), inner) => {
                mask_and_shift(inner).map(|(mask, shift)| (mask & bits << shift, shift))
            }
            _ => None,
        },
        _ => None,
    }
}
