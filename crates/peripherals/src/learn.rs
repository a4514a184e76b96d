//! An allowlist of what was seen. It names no port, bus, release or hash, since those change.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use indexmap::IndexSet;
use limen_policy::{Event, Source, Value, quote};

use crate::event::View;
use crate::layout::{LIST_ITEMS, TEXT_BYTES};
use crate::record::Record;
use crate::replay::{Input, Replay};
use crate::usb::descriptors::{HUB, STORAGE};
use crate::usb::device::Device;
use crate::{Error, read, schema};

/// The most peers that are learned.
const MAX_PEERS: usize = 10_000;

pub struct Learned {
    pub text: String,
    pub warnings: Vec<String>,
}

#[derive(Default)]
struct Radios {
    /// The protocols that were asked for on the connections with each peer. `None` is a peer that is not known.
    peers: BTreeMap<Option<u64>, BTreeSet<u64>>,
    /// The operations of each NCI group. `None` is data.
    operations: BTreeMap<Option<u64>, BTreeSet<u64>>,
}

impl Radios {
    fn see(&mut self, record: &Record) {
        let view = View::new(record, Value::Absent);
        let number =
            |name| if let Value::Number(value) = view.read(schema().find(name)?) { Some(value as u64) } else { None };
        if number("nci.mt").is_some() {
            self.operations.entry(number("nci.gid")).or_default().extend(number("nci.oid"));
        } else if number("btl2cap.cid").is_some() && self.peers.len() < MAX_PEERS {
            self.peers.entry(number("bt.conn.dst")).or_default().extend(number("btl2cap.psm"));
        }
    }
}

fn listed(values: &BTreeSet<u64>) -> String {
    format!("{{ {} }}", values.iter().map(|value| format!("{value:#04x}")).collect::<Vec<_>>().join(", "))
}

pub fn learn(input: &Input) -> Result<Learned, Error> {
    let watching = read(&Source::new("", "policy peripherals\ndefault allow on l2cap, nci").into())?;
    let radios = RefCell::new(Radios::default());
    let mut replay = Replay::new(&watching, &[])?;
    replay.see = Box::new(|record| radios.borrow_mut().see(record));
    let (report, seen) = replay.survey(input, &|_| {}, |_, _| Ok::<_, Error>(()))?;
    let (Radios { peers, operations }, mut warnings) = (radios.take(), Vec::from_iter(report.truncated));

    let mut devices = IndexSet::new();
    for (seen, described) in seen.iter().zip(&report.devices) {
        let at = described.at.as_ref().or(described.id.as_ref()).cloned().unwrap_or_default();
        match &seen.device {
            Some(device) if device.is_root_hub => {}
            Some(device) if device.is_broken => {
                warnings.push(format!("the descriptors of {at} are broken, so it is left out"))
            }
            Some(device) => drop(devices.insert(device_rule(device))),
            None => warnings.push(format!(
                "the capture lacks the enumeration of {at}, so it is left out: plug it in while capturing"
            )),
        }
    }
    let has_usb =
        !devices.is_empty() || seen.iter().any(|seen| seen.device.as_ref().is_some_and(|device| device.is_root_hub));
    let kinds = [("plug", has_usb), ("l2cap", !peers.is_empty()), ("nci", !operations.is_empty())];
    let kinds: Vec<_> = kinds.into_iter().filter(|kind| kind.1).map(|kind| kind.0).collect();
    if kinds.is_empty() {
        let reason =
            "there is no USB enumeration, L2CAP frame or NCI packet to learn from: plug the device in while capturing";
        return Err(Error::Input(reason.into()));
    }

    let mut text = format!("policy peripherals\ndefault drop on {}\n\n", kinds.join(", "));
    text.extend(has_usb.then_some("controllers: allow on plug if usb.root_hub\n"));
    text.extend(devices);
    for (peer, protocols) in &peers {
        let address = peer
            .map(|peer| peer.to_be_bytes()[2..].iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(":"));
        let asked = if protocols.is_empty() {
            "not btl2cap.psm".into()
        } else {
            format!("(not btl2cap.psm or btl2cap.psm in {})", listed(protocols))
        };
        let _ = writeln!(
            text,
            "allow on l2cap if {}{asked}",
            address.map(|address| format!("bt.conn.dst == {address} and ")).unwrap_or_default()
        );
    }
    if peers.contains_key(&None) {
        warnings.push("the capture lacks the start of a connection, so its rule is for any peer".into());
    }
    for (group, seen) in &operations {
        let _ = writeln!(
            text,
            "allow if {}",
            group
                .map_or("nci.mt == 0".into(), |group| format!("nci.gid == {group:#x} and nci.oid in {}", listed(seen)))
        );
    }
    Ok(Learned { text, warnings })
}

fn device_rule(device: &Device) -> String {
    let name = Some(device.name()).filter(|name| !name.is_empty()).unwrap_or_else(|| device.id());
    let mut rule = format!(
        "{}: allow on plug\n    if usb.idVendor == {:#06x} and usb.idProduct == {:#06x}",
        quote(name.as_bytes()),
        device.vendor(),
        device.product()
    );
    if let Some(serial) = device.strings[2].as_ref().filter(|serial| (1..=TEXT_BYTES.into()).contains(&serial.len())) {
        let _ = write!(rule, " and usb.serial == {}", quote(serial));
    }
    // A hub's protocol, and whether a drive offers UAS, depend on the port's speed.
    let class = |class: u32| match class.to_be_bytes() {
        [_, kind, subclass, _] if [HUB, STORAGE].contains(&kind.into()) => format!("{kind:02x}:{subclass:02x}:*"),
        [_, kind, subclass, protocol] => format!("{kind:02x}:{subclass:02x}:{protocol:02x}"),
    };
    let distinct: BTreeSet<_> = device.interfaces.iter().flatten().map(|interface| interface.class).collect();
    if (1..=LIST_ITEMS).contains(&distinct.len()) {
        let classes: BTreeSet<_> = distinct.into_iter().map(class).collect();
        let _ = write!(rule, "\n    and all usb.interfaces in {{ {} }}", Vec::from_iter(classes).join(", "));
    }
    rule + "\n"
}
