//! Rules as the proved checker reads them. This is trusted, so it is direct, and uses no diagram.

use indexmap::IndexSet;
use limen_policy::lower::solve;
use limen_policy::{Expr, FieldId, Quantifier, Ranges, Relation, Rule, Set, Term, Test, Type, ones};
use limen_proved::{Condition, Digit, TableRule};

use super::encode::{SETS_UNREADABLE, digest};
use super::names::Numbering;
use crate::address::{IPV4_FIRST, IPV4_LAST};
use crate::confinement::reads_names;
use crate::fields::{Place, id, place, schema};
use crate::layout::{NAME_UNREADABLE, WORD_DESTINATION, WORD_KIND, WORD_NAME, WORD_NAME_SETS, WORD_SOURCE};
use crate::packet::{IPV4, IPV6};
use crate::{Direction, Site};

pub struct Translation<'a> {
    pub site: &'a Site,
    pub direction: Direction,
    pub names: &'a Numbering<'a>,
    /// The sets of names that have a bit in `WORD_NAME_SETS`.
    pub sets: &'a IndexSet<Ranges>,
    pub may_evict: bool,
}

#[derive(Clone, Copy)]
struct NameMode {
    /// What a test of names counts as when they cannot be read.
    unreadable: bool,
    per_name: bool,
}

impl Translation<'_> {
    /// Translates a rule. Returns `None` if it has a test that the tables cannot make.
    pub fn rule(&self, rule: &Rule) -> Option<TableRule> {
        let has_names = reads_names(rule);
        let per_name = has_names && rule.condition.is_item_by_item(id("peer.name"));
        let read = |unreadable| self.condition(&rule.condition, NameMode { unreadable, per_name });
        let may_hold = if has_names && !self.may_evict { read(true)? } else { Condition::Const(false) };
        Some(TableRule { holds: read(false)?, may_hold, allows: rule.outcome.action.permits })
    }

    fn condition(&self, expr: &Expr, mode: NameMode) -> Option<Condition> {
        match expr {
            Expr::Const(value) => Some(Condition::Const(*value)),
            Expr::Not(inner) => self.condition(inner, NameMode { unreadable: !mode.unreadable, ..mode }).map(not),
            Expr::And(parts) => joined(Condition::All, false, parts.iter().map(|part| self.condition(part, mode))),
            Expr::Or(parts) => joined(Condition::Any, true, parts.iter().map(|part| self.condition(part, mode))),
            Expr::Field(field) => match schema().means(*field) {
                Some(meaning) => self.condition(meaning, mode),
                None => self.present(*field, mode, self.bare(*field)),
            },
            Expr::Test(test) => {
                let field = *expr.fields().first()?;
                self.present(field, mode, self.test(field, test, mode))
            }
        }
    }

    fn present(&self, field: FieldId, mode: NameMode, holds: Option<Condition>) -> Option<Condition> {
        let when = schema().when(field).map(|when| self.condition(when, mode));
        joined(Condition::All, false, when.into_iter().chain([holds]))
    }

    fn bare(&self, field: FieldId) -> Option<Condition> {
        match place(field) {
            _ if schema().field(field).ty == Type::Flag => self.number(field, 1, &Ranges::one(1)),
            Place::Bits { .. } => Some(Condition::Const(true)),
            Place::Digest(word) => Some(not(words_in(word, 4, &Ranges::one(0)))),
            _ => None,
        }
    }

    fn test(&self, field: FieldId, test: &Test, mode: NameMode) -> Option<Condition> {
        let (Relation::In(set) | Relation::NotIn(set)) = &test.relation else { return self.solved(field, test) };
        let Set::Strings(texts) = &**set else { return self.solved(field, test) };
        let digests = |word| words_in(word, 4, &texts.iter().map(|text| digest(text)).collect());
        match (place(field), &test.relation, test.quantifier) {
            (Place::Digest(word), Relation::In(_), _) => Some(digests(word)),
            (Place::Digest(word), ..) => Some(Condition::All(vec![self.bare(field)?, not(digests(word))])),
            (Place::Controller, Relation::In(_), Quantifier::Any) => {
                Some(Condition::Any(texts.iter().map(|url| self.peer_in(&self.site.controller(url))).collect()))
            }
            (Place::Names, Relation::In(_), Quantifier::Any) => self.named(&self.names.members(texts)?, mode),
            _ => None,
        }
    }

    fn solved(&self, field: FieldId, test: &Test) -> Option<Condition> {
        let masked = solve(schema(), test).filter(|masked| masked.subject == Term::Field(field))?;
        self.number(field, masked.mask, &masked.set)
    }

    fn number(&self, field: FieldId, mask: u128, set: &Ranges) -> Option<Condition> {
        let flag = |is_set: Condition| match (set.contains(0), set.contains(mask & 1)) {
            (false, true) => is_set,
            (true, false) => not(is_set),
            (either, _) => Condition::Const(either),
        };
        Some(match place(field) {
            Place::FromDevice => flag(Condition::Const(self.direction == Direction::FromDevice)),
            Place::Class(class) => flag(self.peer_in(&self.site.class(class))),
            Place::Bits { start, bits, .. } if start / 32 == WORD_KIND as u32 && mask == ones(bits) => {
                let set = set.window(0, mask);
                let kinds = set.as_slice().iter().map(|&(low, high)| match schema().field(field).name {
                    "ip.proto" => kind(IPV4.into(), low, IPV4.into(), high),
                    "ipv6.nxt" => kind(IPV6.into(), low, IPV6.into(), high),
                    _ => kind(low, 0, high, 0xff),
                });
                any(kinds)
            }
            Place::Bits { start, bits, zeroes } => {
                let sent = set.as_slice().iter().map(|(low, high)| (low.div_ceil(1 << zeroes), high >> zeroes));
                bits_in(start, bits, mask >> zeroes, sent)
            }
            _ => return None,
        })
    }

    fn peer_in(&self, addresses: &Ranges) -> Condition {
        let word = if self.direction == Direction::FromDevice { WORD_DESTINATION } else { WORD_SOURCE };
        let family =
            |ethertype: u32, member| Condition::All(vec![kind(ethertype.into(), 0, ethertype.into(), 0xff), member]);
        Condition::Any(vec![
            family(IPV4, words_in(word + 3, 1, &addresses.window(IPV4_FIRST, IPV4_LAST))),
            family(IPV6, words_in(word, 4, &addresses.without(&Ranges::between(IPV4_FIRST, IPV4_LAST)))),
        ])
    }

    fn named(&self, names: &Ranges, mode: NameMode) -> Option<Condition> {
        let has_bit = |mask: u32| bits_in(32 * WORD_NAME_SETS as u32, 32, mask.into(), [(1, u128::MAX)].into_iter());
        let (listed, unreadable) = if mode.per_name {
            (words_in(WORD_NAME, 1, names), words_in(WORD_NAME, 1, &Ranges::one(NAME_UNREADABLE.into())))
        } else {
            (has_bit(1 << self.sets.get_index_of(names)?), has_bit(SETS_UNREADABLE))
        };
        Some(match (self.may_evict, mode.unreadable) {
            (true, _) => listed,
            (false, true) => Condition::Any(vec![listed, unreadable]),
            (false, false) => Condition::All(vec![listed, not(unreadable)]),
        })
    }
}

/// Returns the condition that these whole words, taken as one number, are in the set.
pub fn words_in(word: usize, count: u32, set: &Ranges) -> Condition {
    bits_in(32 * word as u32, 32 * count, u128::MAX, set.as_slice().iter().copied())
}

/// Returns the condition that a masked run of bits, counted from the top of word 0, is in one of the ranges.
fn bits_in(start: u32, bits: u32, mask: u128, ranges: impl Iterator<Item = (u128, u128)>) -> Condition {
    let end = (start + bits).div_ceil(32);
    let after = 32 * end - start - bits;
    any(ranges.filter(|&(low, high)| low <= high.min(ones(bits))).map(|(low, high)| {
        let (mask, low, high) =
            ((mask & ones(bits)) << after, low << after, high.min(ones(bits)) << after | ones(after));
        let digit = |word: u32| {
            let [mask, low, high] = [mask, low, high].map(|number| (number >> (32 * (end - 1 - word))) as u32);
            Digit { word, mask, low, high }
        };
        Condition::Between((start / 32..end).map(digit).collect())
    }))
}

/// Returns the condition that the pair of ethertype and protocol is in an inclusive range.
fn kind(first_type: u128, first_protocol: u128, last_type: u128, last_protocol: u128) -> Condition {
    let (low, high) = ((first_type << 8 | first_protocol) as u32, (last_type << 8 | last_protocol) as u32);
    Condition::Between(vec![Digit { word: WORD_KIND as u32, mask: u32::MAX, low, high }])
}

fn not(condition: Condition) -> Condition {
    match condition {
        Condition::Const(value) => Condition::Const(!value),
        other => Condition::Not(Box::new(other)),
    }
}

fn any(parts: impl Iterator<Item = Condition>) -> Condition {
    let mut parts: Vec<_> = parts.collect();
    if parts.len() == 1 { parts.remove(0) } else { Condition::Any(parts) }
}

/// Joins conditions, folding constants. A part that is the constant `decisive` is the result, even if another part
/// cannot be translated.
fn joined(
    join: fn(Vec<Condition>) -> Condition,
    decisive: bool,
    parts: impl Iterator<Item = Option<Condition>>,
) -> Option<Condition> {
    let mut kept = Vec::new();
    for part in parts {
        match part {
            Some(Condition::Const(value)) if value == decisive => return part,
            Some(Condition::Const(_)) => {}
            _ => kept.push(part),
        }
    }
    match kept.len() {
        0 => Some(Condition::Const(!decisive)),
        1 => kept.remove(0),
        _ => kept.into_iter().collect::<Option<_>>().map(join),
    }
}
