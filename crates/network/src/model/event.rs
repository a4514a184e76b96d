//! A packet as the reference evaluator sees it.

use std::cell::Cell;

use limen_policy::{Decision, Event, FieldId, Item, Policy, Truth, Value};

use crate::fields::{Place, authority, place, schema};
use crate::layout::WORD_MAKER;
use crate::packet::Packet;
use crate::{Direction, Site};

pub struct PacketEvent<'a> {
    packet: &'a Packet<'a>,
    direction: Direction,
    site: &'a Site,
    /// The peer's names, or `None` if they cannot be read.
    names: Option<Vec<Item>>,
    controllers: Vec<Item>,
    peer_url: Option<&'a str>,
    peer_maker: Option<String>,
    /// For each field, whether it is present, once that has been asked.
    presence: Vec<Cell<Option<bool>>>,
}

impl<'a> PacketEvent<'a> {
    pub fn new(
        packet: &'a Packet<'a>,
        direction: Direction,
        site: &'a Site,
        names: Option<Vec<Item>>,
        peer_url: Option<&'a str>,
    ) -> Self {
        let bound =
            site.controllers.keys().filter(|url| site.controller(url.as_bytes()).contains(packet.peer(direction)));
        let controllers = bound.map(|url| url.as_str().into()).collect();
        let peer_maker = peer_url.and_then(|url| authority(url).ok());
        Self {
            packet,
            direction,
            site,
            names,
            controllers,
            peer_url,
            peer_maker,
            presence: vec![Cell::new(None); schema().boundary.fields.len()],
        }
    }

    pub fn decide(&self, policy: &Policy) -> Decision {
        policy.decide(self).expect("a network policy covers every frame")
    }
}

impl Event for PacketEvent<'_> {
    fn read(&self, field: FieldId) -> Value<'_> {
        let known = &self.presence[usize::from(field.0)];
        let holds = || schema().when(field).is_none_or(|when| when.evaluate(schema(), self) == Truth::True);
        known.set(Some(known.get().unwrap_or_else(holds)));
        if known.get() == Some(false) {
            return Value::Absent;
        }
        match place(field) {
            Place::Bits { start, bits, zeroes } => Value::Number(self.packet.bits(start, bits) << zeroes),
            Place::FromDevice => Value::Number((self.direction == Direction::FromDevice).into()),
            Place::Class(class) => {
                Value::Number(self.site.class(class).contains(self.packet.peer(self.direction)).into())
            }
            Place::Controller => Value::List(&self.controllers),
            Place::Digest(word) => {
                let text = if word == WORD_MAKER { self.peer_maker.as_deref() } else { self.peer_url };
                text.map_or(Value::Absent, |text| Value::Bytes(text.as_bytes()))
            }
            Place::Names => self.names.as_deref().map_or(Value::Unreadable, Value::List),
            Place::Derived => Value::Unreadable,
        }
    }
}
