//! A device's interfaces in plain words, for whoever must decide on it.

use super::descriptors::Interface;
use super::device::Device;
use super::drivers::{Function, Functions};

/// What a driver can make of an interface, whatever its class says.
const FUNCTIONS: [(Function, &str); 8] = [
    (Function::Disk, "drive"),
    (Function::Card, "card reader"),
    (Function::Input, "input device that can type"),
    (Function::Network, "network adapter"),
    (Function::Video, "camera"),
    (Function::Sound, "microphone or speaker"),
    (Function::Bluetooth, "Bluetooth adapter"),
    (Function::Serial, "serial port"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InterfaceSummary {
    pub configuration: u8,
    pub number: u8,
    /// As in `08:06:50`.
    pub class: String,
    pub what: String,
    /// The module that Linux has for it, if any.
    pub driver: Option<String>,
    /// It takes SCSI commands.
    pub is_disk: bool,
}

/// Returns a name for a class, and the function that the name already tells of.
fn class_name(class: u32) -> Option<(&'static str, Option<Function>)> {
    Some(match class.to_be_bytes() {
        [_, 0x01, 0x03, _] => ("MIDI port", Some(Function::Sound)),
        [_, 0x02, 0x0b, _] => ("file transfer (OBEX)", None),
        [_, 0x03, 0x01, 0x01] => ("keyboard", Some(Function::Input)),
        [_, 0x03, 0x01, 0x02] => ("mouse, which can also type", Some(Function::Input)),
        [_, 0x06, _, _] => ("photos and files (PTP or MTP)", None),
        [_, 0x07, _, _] => ("printer", None),
        [_, 0x09, _, _] => ("hub", None),
        [_, 0x0a, _, _] => ("data of a network adapter or a serial port", None),
        [_, 0x0b, _, _] => ("smart card", None),
        [_, 0x11, _, _] => ("notice of a USB-C mode", None),
        [_, 0xfe, 0x01, _] => ("firmware update", None),
        [_, 0xff, 0x42, 0x01 | 0x03] => ("Android debugging", None),
        _ => return None,
    })
}

fn summary(device: &Device, interface: &Interface) -> InterfaceSummary {
    let functions = Functions::of_interface(device, interface);
    let named = class_name(interface.class);
    let told = named.and_then(|(_, function)| function);
    let others = FUNCTIONS.into_iter().filter(|&(function, _)| functions.has(function) && Some(function) != told);
    let words: Vec<_> = named.map(|(name, _)| name).into_iter().chain(others.map(|(_, name)| name)).collect();
    let unnamed = if interface.class >> 16 == 0xff { "the vendor's own, which could be anything" } else { "unknown" };
    InterfaceSummary {
        configuration: interface.configuration,
        number: interface.number,
        class: interface.class_text(),
        what: if words.is_empty() { unnamed.into() } else { words.join(" or ") },
        is_disk: functions.has(Function::Disk),
        driver: Some(functions.driver).filter(|driver| !driver.is_empty()),
    }
}

/// Describes each interface of each configuration once, whether or not the device is let in.
pub fn summarise(device: &Device) -> Vec<InterfaceSummary> {
    let mut all: Vec<InterfaceSummary> = Vec::new();
    for interface in device.interfaces.iter().flatten() {
        let place = (interface.configuration, interface.number);
        if all.iter().all(|known| (known.configuration, known.number) != place) {
            all.push(summary(device, interface));
        }
    }
    all
}

/// Returns what someone should know before allowing the device.
pub fn hazards(device: &Device) -> Vec<&'static str> {
    let functions = Functions::of_device(device);
    let stores = functions.has(Function::Disk) || functions.has(Function::Card);
    // Some phones have buttons in a configuration that shares no files.
    let configurations_with = |function| -> Vec<_> {
        let all = device.interfaces.iter().flatten();
        let having = all.filter(|interface| Functions::of_interface(device, interface).has(function));
        having.map(|interface| interface.configuration).collect()
    };
    let typing = configurations_with(Function::Input);
    let shares_files = configurations_with(Function::Files).iter().any(|sharing| typing.contains(sharing));
    let hazards = [
        (
            (stores && !typing.is_empty()) || shares_files,
            "it is a drive that can also type, as devices made for attacks are",
        ),
        (stores && functions.has(Function::Network), "it is a drive that can also be a network"),
        (device.is_broken, "its descriptors are broken, so there is no telling what it is"),
    ];
    hazards.into_iter().filter(|hazard| hazard.0).map(|hazard| hazard.1).collect()
}
