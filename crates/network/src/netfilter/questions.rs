//! The names that a sealed device may look up, as bytes to compare with a DNS question.

use std::net::IpAddr;

use limen_policy::Ranges;

use crate::layout::MAX_QUERY_TAIL;
use crate::model::dns::to_wire;
use crate::names::NameSet;
use crate::{AllowedLookups, Site};

/// Each name is a rule, and each pattern is several.
pub const MAX_NAMES: usize = 4096;
pub const MAX_PATTERNS: usize = 64;
pub const MAX_LABEL: u8 = 63;
/// The question's type and class, and what may follow those.
pub const MAX_BYTES_AFTER_NAME: usize = 4 + MAX_QUERY_TAIL;
/// Clears the bit by which a letter's two cases differ.
const ANY_CASE: u8 = !0x20;

/// A byte matches if the bits that `mask` keeps of it are `value`.
#[derive(Clone, Copy)]
pub struct Byte {
    pub value: u8,
    pub mask: u8,
}

/// A name in wire format, to its final zero.
pub struct Template(pub Vec<Byte>);

impl Template {
    pub fn of(name: &[u8]) -> Self {
        // No label is so long that its length is a letter.
        let byte = |byte: u8| {
            let mask = if byte.is_ascii_alphabetic() { ANY_CASE } else { u8::MAX };
            Byte { value: byte & mask, mask }
        };
        Self(to_wire(name).into_iter().map(byte).collect())
    }

    /// This name, after one more label of a given length.
    fn below(&self, length: u8) -> Self {
        let label = vec![Byte { value: 0, mask: 0 }; length.into()];
        Self([&[Byte { value: length, mask: u8::MAX }][..], &label, &self.0].concat())
    }
}

#[derive(Default)]
pub struct Questions {
    /// A question matches from its first byte.
    pub whole: Vec<Template>,
    /// A question matches from the start of any label but its first.
    pub endings: Vec<Template>,
}

impl Questions {
    fn new<'a>(names: impl IntoIterator<Item = &'a Vec<u8>>) -> Self {
        let mut questions = Self::default();
        for name in names {
            match name.strip_prefix(b"*.") {
                None => questions.whole.push(Template::of(name)),
                Some(parent) => match addresses_in(parent) {
                    Some(addresses) => questions.whole.extend(addresses),
                    None => questions.endings.push(Template::of(parent)),
                },
            }
        }
        questions
    }

    /// The local domains that every site has.
    pub fn of_any_site() -> Self {
        Self::new(&usual_names())
    }
}

fn usual_names() -> NameSet {
    Site::default().local_names()
}

/// The names of all addresses in a reverse zone, which have a known number of short labels. `None` for another domain.
fn addresses_in(zone: &[u8]) -> Option<Vec<Template>> {
    let (all_labels, longest): (usize, u8) = match zone {
        _ if zone.ends_with(b".in-addr.arpa") => (6, 3),
        _ if zone.ends_with(b".ip6.arpa") => (34, 1),
        _ => return None,
    };
    let mut names = vec![Template::of(zone)];
    for _ in zone.split(|&byte| byte == b'.').count()..all_labels {
        names = names.iter().flat_map(|name| (1..=longest).map(|length| name.below(length))).collect();
    }
    Some(names)
}

pub struct Seal {
    /// For any server.
    pub own: Questions,
    /// For the site's resolvers, besides [`Questions::of_any_site`] and names of one label.
    pub local: Questions,
    pub resolvers: Vec<IpAddr>,
}

impl Seal {
    /// Fails with a description of what is too much.
    pub fn new(lookups: &AllowedLookups) -> Result<Self, String> {
        let own = Questions::new(&lookups.names);
        if own.whole.len() > MAX_NAMES || own.endings.len() > MAX_PATTERNS {
            return Err(format!("more than {MAX_NAMES} names or {MAX_PATTERNS} patterns"));
        }
        let local = Questions::new(lookups.local.difference(&usual_names()));
        Ok(Self { own, local, resolvers: each_address(&lookups.resolvers) })
    }
}

fn each_address(hosts: &Ranges) -> Vec<IpAddr> {
    hosts.as_slice().iter().flat_map(|&(low, high)| low..=high).map(crate::address::to_ip).collect()
}
