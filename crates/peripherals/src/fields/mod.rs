//! The fields of `policy peripherals`. Each is declared once, with its place in the record; the parser,
//! the evaluator, the compiler and the reference page all come from that.

mod cards;
mod constants;
mod radio;
mod usb;

use std::sync::LazyLock;

use limen_policy::Type::{Bytes, Flag, Number, Text};
use limen_policy::{Action, Boundary, Expr, Field, FieldId, Kinds, Schema, State, Type};

use crate::layout::{self as at, PAYLOAD_BYTES, Slot, VARIABLES};

/// The kinds of event, in the order of their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// A USB device is to be let in.
    Plug,
    /// An interface of a USB device is to be let in.
    Interface,
    Usb,
    Scsi,
    /// A program opens a device's node.
    Open,
    Hci,
    L2cap,
    Nci,
    /// A PCI function that was plugged in is to have a driver.
    Pci,
    /// A Thunderbolt or USB4 device is to have its PCIe tunnel.
    Thunderbolt,
}

impl Kind {
    pub const fn bit(self) -> Kinds {
        1 << self as u32
    }

    pub fn name(self) -> &'static str {
        KIND_NAMES[self as usize]
    }
}

const KIND_NAMES: &[&str] = &["plug", "interface", "usb", "scsi", "open", "hci", "l2cap", "nci", "pci", "thunderbolt"];
const USB: Kinds = Kind::Usb.bit();
const RADIO: Kinds = Kind::Hci.bit() | Kind::L2cap.bit() | Kind::Nci.bit();
const CALLS: Kinds = USB | Kind::Scsi.bit() | Kind::Open.bit() | Kind::L2cap.bit();

/// The lengths of the product's name and the serial number, once trimmed. They borrow slots that only cards fill,
/// since the layout is fixed by the modules and by users' filters, neither of which sees a device being let in.
pub const TRIMMED_PRODUCT: Slot = at::MODEL;
pub const TRIMMED_SERIAL: Slot = at::VENDOR;
/// These borrow slots that only traffic fills.
pub const DEVICE_FUNCTIONS: Slot = at::KEYS;
pub const INTERFACE_FUNCTIONS: Slot = at::PRESSED;
pub const DRIVER: Slot = at::PAYLOAD.part(4, 64);
pub const HAS_TIME_OF_DAY: Slot = at::HAS_PRIORITY;
pub const TIME_OF_DAY: Slot = at::PRIORITY;
/// The payload of a `plug` event is `rule.applied_ago` and then `rule.evaluated_ago`, each of this length.
pub const RECENCY_BYTES: u16 = 512;

/// Where a field's value is.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// The value has as many bits as its type, from bit `shift` of a slot.
    Number {
        slot: Slot,
        shift: u32,
    },
    /// The value is a number in the payload, from bit `shift` of a slot. It is unreadable in a packet that ends before
    /// it.
    Inside {
        slot: Slot,
        shift: u32,
    },
    Text {
        slot: Slot,
        ignores_case: bool,
    },
    /// The first `length` bytes of a text. It is absent if there are none.
    Trimmed {
        slot: Slot,
        length: Slot,
    },
    /// A run of bytes from this offset on. It is absent if there are none.
    Run {
        slot: Slot,
        from: u16,
    },
    List(Slot),
    Set(Slot),
    /// The field is a name for a condition on other fields.
    Nowhere,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub field: Field,
    pub place: Place,
    /// The slot that says whether the field is present.
    pub state: Option<Slot>,
}

/// Declares the fields that have their kinds of event, their state slot and their condition in common.
struct Group<'a> {
    entries: &'a mut Vec<Entry>,
    kinds: Kinds,
    state: Option<Slot>,
    when: Option<&'static str>,
}

fn group(entries: &mut Vec<Entry>, kinds: Kinds, state: impl Into<Option<Slot>>) -> Group<'_> {
    Group { entries, kinds, state: state.into(), when: None }
}

type Name = &'static str;

impl Group<'_> {
    fn when(self, condition: Name) -> Self {
        Self { when: Some(condition), ..self }
    }

    fn add(self, field: Field, place: Place) -> Self {
        let optional =
            self.state.is_some_and(|state| !ALWAYS_KNOWN.contains(&state)) || matches!(place, Place::Run { .. });
        let fallible =
            self.state.is_some_and(|state| FALLIBLE.contains(&state)) || matches!(place, Place::Inside { .. });
        let field = Field { kinds: self.kinds, when: self.when, optional, fallible, ..field };
        self.entries.push(Entry { field, place, state: self.state });
        self
    }

    fn bits(self, name: Name, ty: Type, slot: Slot, shift: u32, doc: Name) -> Self {
        self.add(Field::new(name, ty, doc), Place::Number { slot, shift })
    }

    fn number(self, name: Name, ty: Type, slot: Slot, doc: Name) -> Self {
        self.bits(name, ty, slot, 0, doc)
    }

    /// Marks these bits of the last field as flags.
    fn with_flags(self, bits: u128) -> Self {
        if let Some(last) = self.entries.last_mut() {
            last.field.flag_bits = bits;
        }
        self
    }

    /// Any bit of the last field may be a flag.
    fn bitmask(self) -> Self {
        self.with_flags(u128::MAX)
    }

    /// Declares a little-endian number that starts at this bit of the payload.
    fn inside(self, name: Name, ty: Type, (byte, shift): (u16, u32), doc: Name) -> Self {
        let size = (shift + ty.bits().unwrap_or(0)).div_ceil(8) as u16;
        self.add(Field::new(name, ty, doc), Place::Inside { slot: at::PAYLOAD.part(4 + byte, size), shift })
    }

    fn payload(self, name: Name, from: u16, doc: Name) -> Self {
        self.add(Field::new(name, Bytes(PAYLOAD_BYTES), doc), Place::Run { slot: at::PAYLOAD, from })
    }

    fn text(self, name: Name, slot: Slot, doc: Name) -> Self {
        self.add(Field::new(name, Text, doc), Place::Text { slot, ignores_case: false })
    }

    fn text_in_any_case(self, name: Name, slot: Slot) -> Self {
        let field = Field::new(name, Text, "the same, in which A to Z equal a to z");
        self.add(field.normalize(|text| Ok(text.to_ascii_lowercase())), Place::Text { slot, ignores_case: true })
    }

    fn trimmed(self, name: Name, slot: Slot, length: Slot, doc: Name) -> Self {
        self.add(Field::new(name, Text, doc), Place::Trimmed { slot, length })
    }

    fn means(self, name: Name, condition: Name, doc: Name) -> Self {
        self.add(Field::new(name, Flag, doc).means(condition), Place::Nowhere)
    }
}

/// The state slots whose values a hook can fail to read. Any other state is absent or present.
pub const FALLIBLE: [Slot; 6] =
    [at::HAS_LAYOUT, at::HAS_INTERFACES, at::HAS_REPORT, at::HAS_USAGES, at::HAS_EXE, at::HAS_CGROUP];
/// The state slots whose values only a capture can lack, so `check` takes them to be present.
const ALWAYS_KNOWN: [Slot; 9] = [
    at::HAS_DIRECTION,
    at::HAS_ADDRESS,
    at::HAS_PORT,
    at::HAS_SCREEN,
    at::HAS_AGE,
    at::HAS_BUFFER,
    at::HAS_URB,
    at::HAS_STREAM,
    at::HAS_PRIORITY,
];

#[rustfmt::skip]
fn declare(all: &mut Vec<Entry>) {
    group(all, USB | RADIO, at::HAS_DIRECTION)
        .number("from_device", Flag, at::FROM_DEVICE, "the host receives it; on USB, a transfer completes")
        .means("to_device", "from_device == false", "the host sends it; on USB, a transfer is submitted");
    usb::declare(all);
    radio::declare(all);
    cards::declare(all);
    group(all, CALLS, at::HAS_PROCESS)
        .number("process.pid", Number(32), at::PID, "the calling process; absent where the kernel acts on its own")
        .number("process.ppid", Number(32), at::PPID, "its parent")
        .number("process.pgid", Number(32), at::PGID, "its process group")
        .number("process.uid", Number(32), at::UID, "its real user")
        .number("process.euid", Number(32), at::EUID, "its effective user")
        .number("process.gid", Number(32), at::GID, "its real group")
        .number("process.egid", Number(32), at::EGID, "its effective group")
        .text("process.comm", at::COMM, "its short name, which it can choose freely")
        .text_in_any_case("process.comm.nocase", at::COMM);
    group(all, CALLS, at::HAS_EXE).text("process.exe", at::EXE, "the path of its executable");
    group(all, CALLS, at::HAS_CGROUP).text("process.cgroup", at::CGROUP, "the path of its control group");
    group(all, Kind::Open.bit(), None)
        .text("open.subsystem", at::SUBSYSTEM, "the node's subsystem, such as `video4linux`, `block`, `tty` or `usb`")
        .number("open.write", Flag, at::OPEN_WRITES, "it is opened for writing");
    group(all, Kinds::MAX, at::HAS_SCREEN).number("screen.locked", Flag, at::LOCKED, "the screen is locked");
    group(all, Kinds::MAX, at::HAS_AGE)
        .number("device.age_ms", Number(32), at::AGE, "milliseconds since it was plugged in, or connected");
    let spares = [(State::Flag, at::FLAGS, Kinds::MAX), (State::Counter, at::COUNTERS, Kinds::MAX), (State::Census, at::CENSUSES, Kind::Plug.bit())];
    for (state, slots, kinds) in spares {
        let size = slots.size / VARIABLES as u16;
        for index in 0..VARIABLES as u16 {
            group(all, kinds, None).add(Field::spare(state), Place::Number { slot: slots.part(index * size, size), shift: 0 });
        }
    }
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut entries = Vec::new();
    declare(&mut entries);
    entries
});

pub fn entry(id: FieldId) -> &'static Entry {
    &ENTRIES[usize::from(id.0)]
}

/// Whether a condition reads any of the fields with these names.
pub fn reads_any(condition: &Expr, names: &[&str]) -> bool {
    condition.fields().into_iter().any(|field| names.contains(&entry(field).field.name))
}

/// The action that drops, and on `plug` also removes the device until it is plugged in again.
pub const REJECT: Action = Action { name: "reject", ..Action::DROP };

pub fn schema() -> &'static Schema {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
        Schema::new(Boundary {
            name: "peripherals",
            kinds: KIND_NAMES,
            fields: ENTRIES.iter().map(|entry| entry.field).collect::<Vec<_>>().leak(),
            actions: &[Action::ALLOW, Action::DROP, REJECT],
            constants: |name, _| constants::value(name).map(Ok),
            constant_names: constants::names,
            enumerations: &["BULK CONTROL INTERRUPT ISOCHRONOUS", "CLASS_*", "FUNCTION_*", "KEY_*", "MEDIA_*"],
            ..Boundary::PLAIN
        })
    });
    &SCHEMA
}
