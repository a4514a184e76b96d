//! An allowlist of what was seen. It names no port, bus, release or hash, since those change.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use limen_policy::{Cause, Event, Source, Value, quote};

use crate::event::View;
use crate::judge::Judgement;
use crate::layout::{LIST_ITEMS, TEXT_BYTES};
use crate::record::Record;
use crate::replay::{Input, Replay};
use crate::usb::descriptors::{HUB, STORAGE};
use crate::usb::device::Device;
use crate::{Error, Rules, read, schema};

/// The most peers that are learned.
const MAX_PEERS: usize = 10_000;

pub struct Learned {
    /// The policy, or only the rules that an earlier one lacks.
    pub text: String,
    /// What the rules are for.
    pub subjects: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Default)]
struct RadioUsage {
    /// The protocols that were asked for on the connections with each peer. `None` is a peer that is not known.
    peers: BTreeMap<Option<u64>, BTreeSet<u64>>,
    /// The operations of each NCI group. The key `None` stands for data packets.
    operations: BTreeMap<Option<u64>, BTreeSet<u64>>,
}

impl RadioUsage {
    fn observe(&mut self, record: &Record) {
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

/// With a `base`, only what that leaves to a default that drops is learned.
pub fn learn(input: &Input, base: Option<&Rules>) -> Result<Learned, Error> {
    let watching = read(&Source::new("", "policy peripherals\ndefault drop on l2cap, nci").into())?;
    let rules = base.unwrap_or(&watching);
    let is_new = |judgement: Option<Judgement>| {
        let is_unlisted =
            |cause: Cause| cause.rule().is_none_or(|rule| Some(&rules.policy.rules[rule]) == rules.policy.catch_all());
        base.is_none() || judgement.is_some_and(|judgement| judgement.drops() && is_unlisted(judgement.cause))
    };
    let (mut radios, in_frame) = (RadioUsage::default(), RefCell::new(Vec::new()));
    let mut replay = Replay::new(rules, &[])?;
    replay.observe = Box::new(|record| in_frame.borrow_mut().push(record.clone()));
    let (report, seen) = replay.survey(input, &|_| {}, |_, judgement| {
        for record in in_frame.take().iter().filter(|_| is_new(judgement)) {
            radios.observe(record);
        }
        Ok::<_, Error>(())
    })?;
    let RadioUsage { peers, operations } = radios;
    let mut warnings = Vec::from_iter(report.truncated);

    let mut devices = IndexMap::new();
    for (seen, described) in seen.iter().zip(&report.devices) {
        let at = described.at.as_ref().or(described.id.as_ref()).cloned().unwrap_or_default();
        match &seen.device {
            Some(device) if device.is_root_hub => {}
            Some(device) if device.is_broken => {
                warnings.push(format!("the descriptors of {at} are broken, so it is left out"))
            }
            Some(device) if is_new(seen.admission.as_ref().and_then(|admission| admission.verdict())) => {
                devices.insert(device_rule(device), device.id());
            }
            Some(_) => {}
            None => warnings.push(format!(
                "the capture lacks the enumeration of {at}, so it is left out: plug it in while capturing"
            )),
        }
    }
    let has_usb =
        !devices.is_empty() || seen.iter().any(|seen| seen.device.as_ref().is_some_and(|device| device.is_root_hub));
    let kinds = [("plug", has_usb), ("l2cap", !peers.is_empty()), ("nci", !operations.is_empty())];
    let kinds: Vec<_> = kinds.into_iter().filter(|kind| kind.1).map(|kind| kind.0).collect();
    if kinds.is_empty() && base.is_none() {
        let reason =
            "there is no USB enumeration, L2CAP frame or NCI packet to learn from: plug the device in while capturing";
        return Err(Error::Input(reason.into()));
    }

    let mut text = String::new();
    if base.is_none() {
        text = format!("policy peripherals\ndefault drop on {}\n\n", kinds.join(", "));
    }
    if has_usb && base.is_none() {
        text += "controllers: allow on plug if usb.root_hub\n";
    }
    let radios = [("Bluetooth's channels", !peers.is_empty()), ("NFC's operations", !operations.is_empty())];
    let radios = radios.into_iter().filter(|radio| radio.1).map(|radio| radio.0.into());
    let subjects = devices.values().cloned().chain(radios).collect();
    text.extend(devices.into_keys());
    for (peer, protocols) in &peers {
        let address = peer
            .map(|peer| peer.to_be_bytes()[2..].iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(":"));
        let asked = if protocols.is_empty() {
            "not btl2cap.psm".into()
        } else {
            format!("(not btl2cap.psm or btl2cap.psm in {})", listed(protocols))
        };
        let from_peer = address.map(|address| format!("bt.conn.dst == {address} and ")).unwrap_or_default();
        text += &format!("allow on l2cap if {from_peer}{asked}\n");
    }
    if peers.contains_key(&None) {
        warnings.push("the capture lacks the start of a connection, so its rule is for any peer".into());
    }
    for (group, seen) in &operations {
        text += &match group {
            Some(group) => format!("allow if nci.gid == {group:#x} and nci.oid in {}\n", listed(seen)),
            None => "allow if nci.mt == 0\n".into(),
        };
    }
    Ok(Learned { text, subjects, warnings })
}

fn device_rule(device: &Device) -> String {
    let mut name = device.name();
    if name.is_empty() {
        name = device.id();
    }
    let mut rule = format!(
        "{}: allow on plug\n    if usb.idVendor == {:#06x} and usb.idProduct == {:#06x}",
        quote(name.as_bytes()),
        device.vendor(),
        device.product()
    );
    if let Some(serial) = device.strings[2].as_ref().filter(|serial| (1..=TEXT_BYTES.into()).contains(&serial.len())) {
        rule += &format!(" and usb.serial == {}", quote(serial));
    }
    // A hub's protocol, and whether a drive offers UAS, depend on the port's speed.
    let class = |class: u32| match class.to_be_bytes() {
        [_, kind, subclass, _] if [HUB, STORAGE].contains(&kind.into()) => format!("{kind:02x}:{subclass:02x}:*"),
        [_, kind, subclass, protocol] => format!("{kind:02x}:{subclass:02x}:{protocol:02x}"),
    };
    let distinct: BTreeSet<_> = device.interfaces.iter().flatten().map(|interface| interface.class).collect();
    if (1..=LIST_ITEMS).contains(&distinct.len()) {
        let classes: BTreeSet<_> = distinct.into_iter().map(class).collect();
        rule += &format!("\n    and all usb.interfaces in {{ {} }}", Vec::from_iter(classes).join(", "));
    }
    rule + "\n"
}
