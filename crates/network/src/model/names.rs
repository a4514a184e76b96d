//! What a device has been told by DNS, and what it may ask, as in `names.h`, `answers.h` and `dns.h`.

use std::collections::{BTreeSet, VecDeque};

use bytemuck::Zeroable;
use limen_policy::{Item, Ranges};
use rustc_hash::FxHashMap;

use super::bindings::Bindings;
use super::dns::{Message, PORT, WireName};
use super::push_bounded;
use crate::layout::*;
use crate::names::LAPSED;
use crate::packet::{Packet, UDP};
use crate::tables::Names;
use crate::{Confinement, Direction};

/// The name asked, the identifier, the device's port and the server.
type QueryKey = (WireName, u16, u16, u128);

struct Alias {
    text: WireName,
    names: NameList,
    expires: u32,
}

/// An answer that is coming in fragments.
struct Partial {
    server: u128,
    id: u32,
    /// The offset that the next fragment must have.
    next: usize,
    message: Vec<u8>,
}

pub struct DeviceNames {
    pub bindings: Bindings,
    numbers: Names,
    texts: FxHashMap<u16, Vec<u8>>,
    dictionary: FxHashMap<WireName, u32>,
    may_be_asked: Ranges,
    resolvers: Ranges,
    /// Whether aliases and fragments are kept.
    has_memory: bool,
    aliases: Vec<Alias>,
    /// The queries that await an answer, with their expiry, the newest last. A query that is answered keeps its place,
    /// with no time left.
    queries: VecDeque<(QueryKey, u32)>,
    partial: Option<Partial>,
}

fn expiry(tick: u32, ttl: u32) -> u32 {
    tick + ttl.clamp(BINDING_TICKS, LONGEST_TICKS)
}

impl DeviceNames {
    pub fn new() -> Self {
        Self {
            bindings: Bindings::new(1),
            numbers: Names::default(),
            texts: FxHashMap::default(),
            dictionary: FxHashMap::default(),
            may_be_asked: Ranges::default(),
            resolvers: Ranges::default(),
            has_memory: false,
            aliases: Vec::new(),
            queries: VecDeque::new(),
            partial: None,
        }
    }

    /// Takes the names of a new confinement. The numbers that anything holds keep their meaning.
    pub fn install(&mut self, confinement: &Confinement, connections: &[Connection]) {
        let lists = self.bindings.cells.iter().map(|cell| &cell.names);
        let lists = lists.chain(self.aliases.iter().map(|alias| &alias.names));
        let held: BTreeSet<_> =
            lists.chain(connections.iter().map(|entry| &entry.names)).flat_map(NameList::held).collect();
        self.numbers = self.numbers.renewed(confinement, &held);
        self.texts = self.numbers.0.iter().map(|(name, &number)| (number, name.clone().into_bytes())).collect();
        self.dictionary = self.numbers.dictionary(confinement).into_iter().flatten().collect();
        [self.may_be_asked, self.bindings.lasting] = self.numbers.kinds(confinement);
        self.bindings.may_evict = confinement.may_evict;
        self.bindings.grow(confinement.binding_pages());
        self.resolvers = confinement.resolvers.clone();
        self.has_memory = !connections.is_empty();
    }

    /// A number as the evaluator reads it.
    pub fn item(&self, number: u16) -> Option<Item> {
        let text = self.texts.get(&(number & !(NAME_LAPSED as u16)))?;
        let mark = if u32::from(number) & NAME_LAPSED == 0 { &[] } else { LAPSED };
        Some(Item::Bytes([text, mark].concat().into()))
    }

    /// What the dictionary has for a name, or else for the narrowest pattern that covers it.
    fn look_up(&self, name: &[u8]) -> u32 {
        let mut entry = self.dictionary.get(name);
        let mut rest = name;
        while let (None, [length @ 1..=u8::MAX, after @ ..]) = (entry, rest) {
            rest = after.get(usize::from(*length)..).unwrap_or_default();
            entry = self.dictionary.get(&[b"\x01*", rest].concat());
        }
        entry.copied().unwrap_or(NAME_NONE)
    }

    fn aliased(&self, name: &[u8], tick: u32) -> NameList {
        let alias = self.aliases.iter().find(|alias| alias.text == name && alias.expires > tick);
        alias.map_or(NameList::zeroed(), |alias| alias.names)
    }

    /// Whether a device whose DNS is sealed may send this query. `is_site` says that it goes to a resolver of the site.
    pub fn may_ask(&self, query: &Message<'_>, is_site: bool, tick: u32) -> bool {
        let name = &query.question;
        let entry = self.look_up(name);
        let is_local = entry & NAME_LOCAL != 0 || usize::from(name[0]) + 2 == name.len();
        let mut numbers = [entry as u16].into_iter().chain(self.aliased(name, tick).held().collect::<Vec<_>>());
        query.is_plain() && (is_site && is_local || numbers.any(|number| self.may_be_asked.contains(number.into())))
    }

    /// Follows a packet that was allowed.
    pub fn follow(&mut self, packet: &Packet<'_>, direction: Direction, tick: u32) {
        let server = packet.peer(direction);
        match (direction, packet.ports(UDP)) {
            (Direction::FromDevice, Some((port, PORT))) if self.resolvers.contains(server) => {
                if let Some(query) = Message::query(packet.datagram()) {
                    let id = query.id();
                    push_bounded(
                        &mut self.queries,
                        ((query.question, id, port, server), tick + QUERY_TICKS),
                        MAX_QUERIES,
                    );
                }
            }
            (Direction::ToDevice, Some((PORT, port))) if self.resolvers.contains(server) => {
                let Some(response) = Message::response(packet.datagram()) else { return };
                let key = (response.question.clone(), response.id(), port, server);
                let Some(query) = self.queries.iter_mut().find(|query| query.1 > tick && query.0 == key) else {
                    return;
                };
                query.1 = 0;
                if packet.fragment.more && self.has_memory {
                    let (id, next) = (packet.fragment.id, packet.fragment.headers);
                    self.reassemble(Partial { server, id, next, message: Vec::new() }, packet.body(), true, tick);
                } else {
                    self.learn(&response, tick);
                }
            }
            (Direction::ToDevice, None)
                if packet.protocol() == UDP && packet.words[WORD_TRANSPORT] >> 16 == u32::from(PORT) =>
            {
                let place = (server, packet.fragment.id, 8 * packet.words[WORD_OFFSET] as usize);
                let bytes = packet.transport_bytes();
                let continues = |partial: &mut Partial| {
                    (partial.server, partial.id, partial.next) == place && partial.message.len() < MAX_ANSWER
                };
                if let Some(partial) = self.partial.take_if(|partial| !bytes.is_empty() && continues(partial)) {
                    self.reassemble(partial, bytes, packet.fragment.more, tick);
                }
            }
            _ => {}
        }
    }

    /// An answer in fragments is read again as each comes.
    fn reassemble(&mut self, mut partial: Partial, bytes: &[u8], has_more: bool, tick: u32) {
        let bytes = &bytes[..bytes.len().min(MAX_ANSWER - partial.message.len())];
        partial.message.extend(bytes);
        partial.next += bytes.len();
        if let Some(response) = Message::response(&partial.message) {
            self.learn(&response, tick);
        }
        self.partial = has_more.then_some(partial);
    }

    fn learn(&mut self, response: &Message<'_>, tick: u32) {
        let answer = response.answer();
        let mut chain = NameList::zeroed();
        for (link, name) in answer.chain.iter().enumerate() {
            let ttl = link.checked_sub(1).map(|alias| answer.alias_ttls[alias]);
            self.note_alias(name, &mut chain, ttl, tick);
            match self.look_up(name) as u16 {
                0 => {}
                number => chain.add_if_room(number),
            }
        }
        for (target, ttl) in &answer.services {
            self.note_alias(target, &mut chain, Some(*ttl), tick);
        }
        for &(address, ttl) in &answer.addresses {
            for name in chain.held() {
                self.bindings.bind(address, name, expiry(tick, ttl), tick);
            }
        }
    }

    /// Adds to `chain` what a name stands for. A record's target, which has a `ttl`, then stands for all of it.
    fn note_alias(&mut self, name: &WireName, chain: &mut NameList, ttl: Option<u32>, tick: u32) {
        for number in self.aliased(name, tick).held() {
            chain.add_if_room(number);
        }
        let Some(ttl) = ttl.filter(|_| chain.count > 0 && self.has_memory) else { return };
        let mut alias = Alias { text: name.clone(), names: *chain, expires: expiry(tick, ttl) };
        if let Some(known) = self.aliases.iter_mut().find(|known| known.text == *name) {
            alias.expires = alias.expires.max(known.expires);
            *known = alias;
        } else if self.aliases.len() < MAX_ALIASES {
            self.aliases.push(alias);
        } else if let Some(oldest) = self.aliases.iter_mut().min_by_key(|known| known.expires) {
            *oldest = alias;
        }
    }
}
