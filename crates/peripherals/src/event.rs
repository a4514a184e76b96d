//! A record's fields, for the reference evaluator. `statement` says the same in the specification's terms.

use std::cell::{Cell, OnceCell};

use limen_policy::{Event, FieldId, Item, Truth, Value};

use crate::fields::{FALLIBLE, Place, entry, schema};
use crate::layout::{self, LIST_ITEMS, PAYLOAD, Presence, Slot};
use crate::record::{Record, item};

const LISTS: [Slot; 4] = [layout::INTERFACES, layout::USAGES, layout::KEYS, layout::PRESSED];
const FOLDED: [Slot; 4] = [layout::SERIAL, layout::PRODUCT, layout::MANUFACTURER, layout::COMM];

pub struct View<'a> {
    record: &'a Record,
    /// What stands for a value that the capture does not give.
    unknown: Value<'static>,
    /// The first field that was read and that the capture does not give.
    pub first_unknown: Cell<Option<FieldId>>,
    pub has_read_payload: Cell<bool>,
    lists: [OnceCell<Vec<Item>>; LISTS.len()],
    folded: [OnceCell<Vec<u8>>; FOLDED.len()],
}

impl<'a> View<'a> {
    pub fn new(record: &'a Record, unknown: Value<'static>) -> Self {
        Self {
            record,
            unknown,
            first_unknown: Cell::new(None),
            has_read_payload: Cell::new(false),
            lists: Default::default(),
            folded: Default::default(),
        }
    }

    fn value(&self, id: FieldId) -> Value<'_> {
        let record = self.record;
        let entry = entry(id);
        let number = |slot, shift: u32| Value::Number(u128::from(record.number(slot) >> shift) & entry.field.ty.max());
        match entry.place {
            Place::Number { slot, shift } => number(slot, shift),
            Place::Inside { slot, shift } => {
                self.has_read_payload.set(true);
                let reaches = usize::from(slot.end() - item(PAYLOAD, 0).at) <= record.count(PAYLOAD);
                if reaches { number(slot, shift) } else { Value::Unreadable }
            }
            Place::Text { slot, ignores_case: false } => Value::Bytes(record.run(slot)),
            Place::Text { slot, .. } => Value::Bytes(
                cell_for(&self.folded, &FOLDED, slot).get_or_init(|| record.run(slot).to_ascii_lowercase()),
            ),
            Place::Trimmed { slot, length } => match record.number(length) as usize {
                0 => Value::Absent,
                length => {
                    let room = &record.slot(slot)[4..];
                    Value::Bytes(&room[..length.min(room.len())])
                }
            },
            Place::Run { slot, from } => {
                self.has_read_payload.set(self.has_read_payload.get() || slot == PAYLOAD);
                record.run(slot).get(from.into()..).filter(|rest| !rest.is_empty()).map_or(Value::Absent, Value::Bytes)
            }
            Place::List(slot) => Value::List(cell_for(&self.lists, &LISTS, slot).get_or_init(|| {
                let items = (0..record.count(slot).min(LIST_ITEMS)).map(|index| record.number(item(slot, index)));
                items.map(|value| Item::Number(value.into())).collect()
            })),
            Place::Set(slot) => Value::List(cell_for(&self.lists, &LISTS, slot).get_or_init(|| {
                let bits = &record.slot(slot)[4..];
                (0..256)
                    .filter(|&bit| bits[bit / 8] >> (bit % 8) & 1 == 1)
                    .map(|bit| Item::Number(bit as u128))
                    .collect()
            })),
            Place::Nowhere => Value::Absent,
        }
    }
}

fn cell_for<'a, T>(cells: &'a [T], slots: &[Slot], slot: Slot) -> &'a T {
    &cells[slots.iter().position(|&known| known == slot).expect("each such slot is listed")]
}

impl Event for View<'_> {
    fn kind(&self) -> usize {
        self.record.number(layout::KIND) as usize
    }

    fn read(&self, id: FieldId) -> Value<'_> {
        let entry = entry(id);
        if entry.field.kinds >> self.kind() & 1 == 0 {
            return Value::Absent;
        }
        let applies = schema().when(id).map_or(Truth::True, |when| when.evaluate(schema(), self));
        match (applies, entry.state.map_or(Presence::Present, |state| self.record.presence(state))) {
            (Truth::False, _) | (_, Presence::Absent) => Value::Absent,
            (_, Presence::Unknown) => {
                self.first_unknown.set(self.first_unknown.get().or(Some(id)));
                self.unknown
            }
            (_, Presence::Unreadable) if entry.state.is_some_and(|state| !FALLIBLE.contains(&state)) => Value::Absent,
            (Truth::Unknown, _) | (_, Presence::Unreadable) => Value::Unreadable,
            _ => self.value(id),
        }
    }
}
