//! Rules as conditions on the datapath's words.

use indexmap::IndexSet;
use limen_policy::diagram::{Diagram, Segment, Store, TooLarge, Variable};
use limen_policy::lower::{Encoding, Lowered, solve};
use limen_policy::{Expr, FieldId, Policy, Quantifier, Ranges, Relation, Rule, Schema, Set, Term, ones};
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::names::Numbering;
use crate::address::{IPV4_FIRST, IPV4_LAST, number};
use crate::fields::{Place, id, place, schema};
use crate::layout::*;
use crate::packet::{IPV4, IPV6};
use crate::{Direction, Site};

/// The most sets of names that rules can negate or combine. One more bit says "unreadable".
const MAX_NAME_SETS: usize = 29;
pub const SETS_UNREADABLE: u32 = 1 << MAX_NAME_SETS;

/// Some bits of one word: `(word & mask) >> shift`. Diagrams go by word and then mask, as the checker's do.
#[derive(Clone, Copy)]
pub struct Bits {
    pub word: usize,
    pub shift: u32,
    pub mask: u32,
}

impl From<Bits> for Variable {
    fn from(bits: Bits) -> Self {
        (bits.word as u64) << 40 | u64::from(bits.mask) << 8 | u64::from(bits.shift)
    }
}

impl From<Variable> for Bits {
    fn from(variable: Variable) -> Self {
        Self { word: (variable >> 40) as usize, shift: variable as u32 & 0xff, mask: (variable >> 8) as u32 }
    }
}

/// Splits a masked run of bits at word boundaries.
fn segments(start: u32, bits: u32, mask: u128) -> Vec<Segment> {
    let end = start + bits;
    let segment = |word: u32| {
        let (from, to) = (start.max(32 * word), end.min(32 * word + 32));
        let (shift, kept) = (32 * word + 32 - to, (mask >> (end - to) & ones(to - from)) as u32);
        let variable = (kept != 0).then(|| Bits { word: word as usize, shift, mask: kept << shift }.into());
        Segment { variable, bits: to - from }
    };
    (start / 32..end.div_ceil(32)).map(segment).collect()
}

/// True where these whole words, taken as one number, are in the set.
pub fn words_in(store: &mut Store, word: usize, count: u32, set: &Ranges) -> Diagram {
    store.test(&segments(32 * word as u32, 32 * count, u128::MAX), set)
}

pub fn whole_word(word: usize) -> Variable {
    Bits { word, shift: 0, mask: u32::MAX }.into()
}

/// The first 128 bits of SHA-256. Never 0, which stands for a peer without a URL, except by a 2^-128 chance.
pub fn digest(text: &[u8]) -> u128 {
    number(&Sha256::digest(text)[..16])
}

/// The bits of each word on which a decision can depend.
pub fn read_masks(policies: &[Policy]) -> [u32; WORDS] {
    let mut masks = [0; WORDS];
    let mut fields: IndexSet<FieldId> =
        policies.iter().flat_map(|p| &p.rules).flat_map(|r| r.condition.fields()).collect();
    let mut next = 0;
    while let Some(&field) = fields.get_index(next) {
        next += 1;
        fields.extend([schema().when(field), schema().means(field)].into_iter().flatten().flat_map(Expr::fields));
        let (start, bits) = match place(field) {
            Place::Bits { start, bits, .. } => (start, bits),
            Place::Digest(word) => (32 * word as u32, 128),
            Place::Class(_) | Place::Controller => {
                masks[WORD_SOURCE..WORD_ETHERNET].fill(u32::MAX);
                continue;
            }
            Place::FromDevice | Place::Names | Place::Derived => continue,
        };
        for bits in segments(start, bits, u128::MAX).into_iter().filter_map(|segment| segment.variable).map(Bits::from)
        {
            masks[bits.word] |= bits.mask;
        }
    }
    masks
}

pub enum EncodeError {
    TooLarge,
    /// A condition that the tables cannot test, and a hint for the user.
    Unsupported(Expr, &'static str),
}

impl From<TooLarge> for EncodeError {
    fn from(_: TooLarge) -> Self {
        Self::TooLarge
    }
}

/// Lowers the rules of one policy for one direction.
pub struct Encoder<'a> {
    site: &'a Site,
    direction: Direction,
    names: &'a Numbering<'a>,
    /// The sets of names that have a bit in `WORD_NAME_SETS`.
    sets: &'a mut IndexSet<Ranges>,
    /// Whether this rule can be walked once for each name, so that it needs no such bit.
    per_name: bool,
    lowered: &'a mut LoweringCache,
    /// Whether a full table of bindings evicts names, in which case no name is ever unreadable.
    pub may_evict: bool,
}

/// What has been lowered for one site and direction, and is the same in every policy.
#[derive(Default)]
pub struct LoweringCache {
    declared: FxHashMap<*const Expr, Lowered>,
    built_in: FxHashMap<Option<String>, Lowered>,
}

impl<'a> Encoder<'a> {
    pub fn new(
        site: &'a Site,
        direction: Direction,
        names: &'a Numbering<'a>,
        sets: &'a mut IndexSet<Ranges>,
        lowered: &'a mut LoweringCache,
    ) -> Self {
        Self { site, direction, names, sets, per_name: true, lowered, may_evict: false }
    }

    pub fn rule(&mut self, store: &mut Store, rule: &Rule) -> Result<Lowered, EncodeError> {
        let other = match self.direction {
            Direction::FromDevice => Expr::Field(id("to_device")),
            Direction::ToDevice => Expr::Field(id("from_device")),
        };
        if matches!(&rule.condition, Expr::And(parts) if parts.contains(&other)) {
            return Ok(Diagram::FALSE.into());
        }
        self.per_name = rule.condition.is_item_by_item(id("peer.name"));
        if rule.span.is_some() {
            return self.lower(store, &rule.condition);
        }
        if !self.lowered.built_in.contains_key(&rule.name) {
            let lowered = self.lower(store, &rule.condition)?;
            self.lowered.built_in.insert(rule.name.clone(), lowered);
        }
        Ok(self.lowered.built_in[&rule.name])
    }

    fn peer_in(&self, store: &mut Store, addresses: &Ranges) -> Result<Diagram, TooLarge> {
        let word = if self.direction == Direction::FromDevice { WORD_DESTINATION } else { WORD_SOURCE };
        let mut family = |ethertype: u32, word, count, set: Ranges| {
            let is_family = words_in(
                store,
                WORD_KIND,
                1,
                &Ranges::between((ethertype << 8).into(), (ethertype << 8 | 0xff).into()),
            );
            let is_member = words_in(store, word, count, &set);
            store.and(is_family, is_member)
        };
        let ipv4 = family(IPV4, word + 3, 1, addresses.window(IPV4_FIRST, IPV4_LAST))?;
        let ipv6 = family(IPV6, word, 4, addresses.without(&Ranges::between(IPV4_FIRST, IPV4_LAST)))?;
        store.or(ipv4, ipv6)
    }

    fn names_in(&mut self, store: &mut Store, atom: &Expr, names: Ranges) -> Result<Lowered, EncodeError> {
        let (holds, unreadable) = if self.per_name {
            (words_in(store, WORD_NAME, 1, &names), words_in(store, WORD_NAME, 1, &Ranges::one(NAME_UNREADABLE.into())))
        } else {
            let bit = self.sets.insert_full(names).0;
            if bit >= MAX_NAME_SETS {
                return Err(EncodeError::Unsupported(
                    atom.clone(),
                    "a device's rules can negate or combine at most 29 sets of names",
                ));
            }
            let mut is_set = |mask: u32| {
                store.test(&segments(32 * WORD_NAME_SETS as u32, 32, mask.into()), &Ranges::between(1, u128::MAX))
            };
            (is_set(1 << bit), is_set(SETS_UNREADABLE))
        };
        Ok(if self.may_evict { holds.into() } else { Lowered::unless(store, holds, unreadable)? })
    }

    fn numbers(&self, store: &mut Store, field: FieldId, mask: u128, set: &Ranges) -> Result<Diagram, TooLarge> {
        Ok(match place(field) {
            Place::Bits { start, bits, .. } if start / 32 == WORD_KIND as u32 && mask == ones(bits) => {
                // The ethertype and the protocol make one variable, and so one node.
                let set = set.window(0, mask);
                let family = if schema().field(field).name == "ip.proto" { IPV4 } else { IPV6 };
                let (base, shift) = if bits == 16 { (0, 8) } else { (u128::from(family) << 8, 0) };
                let kinds =
                    set.as_slice().iter().map(|(low, high)| (base | low << shift, base | high << shift | ones(shift)));
                words_in(store, WORD_KIND, 1, &kinds.collect())
            }
            Place::Bits { start, bits, zeroes } => {
                let mut segments = segments(start, bits, mask >> zeroes);
                if zeroes > 0 {
                    segments.push(Segment { variable: None, bits: zeroes });
                }
                store.test(&segments, set)
            }
            Place::Class(class) => {
                let member = self.peer_in(store, &self.site.class(class))?;
                if set.contains(1) { member } else { store.not(member)? }
            }
            _ => set.contains((self.direction == Direction::FromDevice).into()).into(),
        })
    }
}

impl Encoding for Encoder<'_> {
    type Error = EncodeError;

    fn schema(&self) -> &'static Schema {
        schema()
    }

    fn declared(&mut self, store: &mut Store, condition: Option<&'static Expr>) -> Result<Lowered, EncodeError> {
        let Some(condition) = condition else { return Ok(Diagram::TRUE.into()) };
        if let Some(&lowered) = self.lowered.declared.get(&std::ptr::from_ref(condition)) {
            return Ok(lowered);
        }
        let lowered = self.lower(store, condition)?;
        self.lowered.declared.insert(condition, lowered);
        Ok(lowered)
    }

    fn atom(&mut self, store: &mut Store, atom: &Expr) -> Result<Lowered, EncodeError> {
        let unsupported = |hint| Err(EncodeError::Unsupported(atom.clone(), hint));
        let field = atom.fields()[0];
        let test = if let Expr::Test(test) = atom { Some(&**test) } else { None };
        let strings = if let Some(Set::Strings(strings)) = atom.set() { Some(strings) } else { None };
        let is_membership =
            test.is_some_and(|t| matches!(t.relation, Relation::In(_)) && t.quantifier == Quantifier::Any);
        let holds = match (place(field), test, strings) {
            (Place::Names, _, Some(names)) if is_membership => {
                return self.names_in(store, atom, self.names.members(names).ok_or(EncodeError::TooLarge)?);
            }
            (Place::Controller, _, Some(urls)) if is_membership => {
                let addresses = urls.iter().fold(Ranges::default(), |all, url| all.union(&self.site.controller(url)));
                self.peer_in(store, &addresses)?
            }
            (Place::Names | Place::Controller, ..) => {
                return unsupported(
                    "it knows only the names that rules list: use `==` or `in`, with `not (…)` for the opposite",
                );
            }
            (Place::Digest(word), _, strings) => {
                let listed: Ranges = strings.into_iter().flatten().map(|text| digest(text)).collect();
                words_in(
                    store,
                    word,
                    4,
                    &if is_membership { listed } else { Ranges::between(1, u128::MAX).without(&listed) },
                )
            }
            (_, None, _) if schema().field(field).ty != limen_policy::Type::Flag => Diagram::TRUE,
            (_, None, _) => self.numbers(store, field, 1, &Ranges::one(1))?,
            (_, Some(test), _) => match solve(schema(), test) {
                Some(masked) if masked.subject == Term::Field(field) => {
                    self.numbers(store, field, masked.mask, &masked.set)?
                }
                _ => {
                    return unsupported(
                        "compare one field with constants; a field of over 16 bits takes only `&` and `>>`",
                    );
                }
            },
        };
        Ok(holds.into())
    }
}
