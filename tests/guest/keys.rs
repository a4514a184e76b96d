//! Keys, as Linux makes them: `test` finds the same, and no other way in leads past a rule.

use std::collections::BTreeSet;

use fastrand::Rng;
use limen_peripherals::replay::{VENDORS_WITH_DRIVERS, keys_in};

use crate::gadget::BOOT_KEYBOARD;
use crate::harness::{count, shipped};
use crate::pretender::{INTERRUPT_IN, Pretender};
use crate::rig::{Guest, in_guest};

/// A report descriptor, and a report.
pub type Case = (Vec<u8>, Vec<u8>);

pub const STRANGER: &str = "1209 0001";
/// The keyboard that `known-keyboards` lists.
pub const LISTED: &str = "04d9 1603";
/// Mute, the volume keys, and KEY_UNKNOWN: on the keyboard page, and no keys to Limen.
const NO_KEYS: [u16; 4] = [113, 114, 115, 240];
/// What `uhid` gives when evdev has lost events. It counts as a key, which `test` never finds.
const LOST: u16 = 0xffff;

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn item(rng: &mut Rng, tag: u8, value: u32) -> Vec<u8> {
    let needed = if value > 0xffff { 3 } else { 1 + u8::from(value > 0xff) };
    let size = if rng.u8(..12) == 0 { rng.u8(needed..=3) } else { needed };
    [&[tag | size][..], &value.to_le_bytes()[..if size == 3 { 4 } else { size.into() }]].concat()
}

fn usage(rng: &mut Rng) -> u32 {
    match rng.u8(..10) {
        0..5 => rng.u32(..0x70),
        5 => rng.u32(..0x100),
        6 => rng.u32(0x80..0x90),
        7 => pick(rng, &[0xe0, 0x95, 0xb1, 0x1a6, 0x18a, 0x202, 0x209, 0x21a, 0x21f, 0x226, 0x269]),
        _ => pick(rng, &[0x7_0000, 0x7_0000, 0xc_0000, 0x1_0040, 0xff00_0000]) + rng.u32(..0x50),
    }
}

/// The items of one field, and its bits.
fn field(rng: &mut Rng) -> (Vec<u8>, u32) {
    let (size, items) = (pick(rng, &[1, 1, 2, 3, 4, 8, 8, 8, 8, 16, 32, 33, 0]), rng.u32(1..5));
    let least = pick(rng, &[0, 0, 0, 0, 0, 1, 1, 0xff, 0xfffe]);
    let most = pick(rng, &[1, 2, 5, 0x65, 0x65, 0xff, 0x3ff, u32::MAX]);
    let page = pick(rng, &[7, 7, 7, 7, 7, 0x0c, 1, 9, 0xff00]);
    let mut parts = vec![(0x04, page), (0x14, least), (0x24, most), (0x74, size), (0x94, items)];
    for _ in 0..rng.u8(1..4) {
        let first = usage(rng);
        match rng.u8(..20) {
            0..8 => parts.push((0x08, first)),
            8..13 => parts.extend([(0x18, first), (0x28, first + rng.u32(..12))]),
            13..16 => parts.extend([(0x18, 0), (0x28, pick(rng, &[0x65, 0xff, 0x2ff]))]),
            16..18 => parts.extend([(0xa8, 1), (0x08, first), (0xa8, 0)]),
            18 => parts.push((0x04, pick(rng, &[7, 0x0c, 9]))),
            _ => parts.push((pick(rng, &[0x18, 0x28, 0xa8, 0xa4, 0xb4, 0x38, 0x00, 0x0c]), first)),
        }
    }
    let tag = pick(rng, &[0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x90]);
    parts.push((tag, pick(rng, &[0, 0, 0, 2, 2, 2, 2, 1, 6, 0x42, 0x40, 0x102])));
    (parts.into_iter().flat_map(|(tag, value)| item(rng, tag, value)).collect(), size * items)
}

pub fn case(seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed);
    let application = pick(rng, &[0x1_0006, 0x1_0006, 0x1_0006, 0x1_0002, 0x1_0080, 0xc_0001, 0xc_0001, 0xff00_0001]);
    let mut descriptor = [item(rng, 0x08, application), vec![0xa1, 1]].concat();
    let (is_numbered, mut bits) = (rng.bool(), 0);
    for index in 0..rng.u8(1..5) {
        if is_numbered && (index == 0 || rng.u8(..4) == 0) {
            descriptor.extend([0x85, pick(rng, &[1, 1, 1, 2])]);
        }
        let (items, more) = field(rng);
        descriptor.extend(items);
        bits += more;
    }
    descriptor.push(0xc0);
    if rng.u8(..10) == 0 {
        let at = rng.usize(..descriptor.len());
        descriptor[at] ^= 1 << rng.u8(..8);
    }
    let length = if rng.u8(..12) == 0 { rng.u32(1..6) } else { bits.div_ceil(8).max(1) };
    let byte = |_| if rng.bool() { rng.u8(..6) } else { rng.u8(..) >> rng.u8(..4) };
    (descriptor, [1].into_iter().filter(|_| is_numbered).chain((0..length).map(byte)).collect())
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn prepare(guest: &Guest) {
    guest.build("uhid");
    // Each device would otherwise wait out several grace periods, and print its name.
    guest.ok("modprobe uhid; echo 0 >/sys/bus/hid/drivers_autoprobe; echo 1 >/sys/kernel/rcu_expedited; dmesg -n 3");
}

/// The codes of the keys that reach evdev from a Bluetooth device with these numbers, for each case.
pub fn emitted(guest: &Guest, id: &str, cases: &[Case]) -> Vec<BTreeSet<u16>> {
    let line = |(descriptor, report): &Case| format!("{} {}\n", hex(descriptor), hex(report));
    let each = cases.chunks(500).flat_map(|chunk| {
        guest.files.write("cases", String::from_iter(chunk.iter().map(line)));
        let printed = guest.sh(&format!("uhid 5 {id} <cases")).exits(0).out;
        assert_eq!(printed.lines().count(), chunk.len());
        Vec::from_iter(printed.lines().map(|line| line.split_whitespace().map(|code| code.parse().unwrap()).collect()))
    });
    each.collect()
}

/// Asks the kernel for the code of each usage on the keyboard page, eight at a time.
fn codes_of_usages(guest: &Guest) -> Vec<u16> {
    // The input layer swallows a second press of one key, so each is relative, and is released at once.
    let descriptor = |first: u8| {
        [&b"\x05\x01\x09\x06\xa1\x01\x05\x07\x25\x01\x75\x01\x95\x08\x19"[..], &[first, 0x29, first + 7, 0x81, 6, 0xc0]]
            .concat()
    };
    let cases: Vec<_> = (0..=255).step_by(8).map(|first| (descriptor(first), vec![0xff])).collect();
    let line = |(descriptor, report): &Case| format!("{} {}\n", hex(descriptor), hex(report));
    guest.files.write("cases", String::from_iter(cases.iter().map(line)));
    let printed = guest.ok(&format!("uhid 5 {STRANGER} <cases"));
    // The first four usages are errors, and have no code.
    let codes: Vec<_> =
        [0; 4].into_iter().chain(printed.split_whitespace().map(|code| code.parse().unwrap())).collect();
    assert_eq!((codes.len(), codes[4], codes[0xe0]), (256, 30, 29));
    codes
}

fn only_keys(codes: &[u16]) -> BTreeSet<u16> {
    codes[4..0xe8].iter().copied().filter(|code| !NO_KEYS.contains(code)).chain([LOST]).collect()
}

/// The codes that are keys to Limen.
pub fn codes_of_keys(guest: &Guest) -> BTreeSet<u16> {
    only_keys(&codes_of_usages(guest))
}

#[test]
fn test_finds_the_keys_that_linux_emits_and_none_of_an_unlisted_keyboard_reaches_evdev() {
    in_guest(|guest| {
        prepare(guest);
        let codes = codes_of_usages(guest);
        let keys = only_keys(&codes);
        let cases: Vec<_> = (0..count(120, 10_000) as u64).map(case).collect();
        let keys_of = |id, cases: &[Case]| Vec::from_iter(emitted(guest, id, cases).iter().map(|all| all & &keys));

        let free = keys_of(STRANGER, &cases);
        let (mut unreadable, mut with_keys) = (0, 0);
        for ((descriptor, report), emitted) in cases.iter().zip(&free) {
            let Some(found) = keys_in(descriptor, (0x1209, 1), report) else {
                unreadable += 1;
                continue;
            };
            let found: BTreeSet<_> = found.into_iter().map(|usage| codes[usize::from(usage)]).collect();
            assert_eq!(&found & &keys, *emitted, "{} {}", hex(descriptor), hex(report));
            with_keys += usize::from(!emitted.is_empty());
        }
        println!("of {}, {unreadable} are unreadable, and {with_keys} of the rest have keys", cases.len());
        assert!(unreadable < cases.len() / 2 && with_keys > cases.len() / 5);

        guest.install(&shipped("known-keyboards"));
        let (typing, typed): (Vec<_>, Vec<_>) =
            cases.into_iter().zip(free).filter(|(_, keys)| !keys.is_empty()).unzip();
        assert!(keys_of(STRANGER, &typing).iter().all(BTreeSet::is_empty));
        let controls = count(10, 500);
        assert_eq!(keys_of(LISTED, &typing[..controls]), typed[..controls]);

        let aliases = guest.ok("grep -o '^alias hid:b0003g[^v]*v0000....' /lib/modules/*/modules.alias | sort -u");
        let vendors = aliases.lines().map(|alias| u16::from_str_radix(&alias[alias.len() - 4..], 16).unwrap());
        let unlisted: BTreeSet<_> = vendors.filter(|vendor| !VENDORS_WITH_DRIVERS.contains(vendor)).collect();
        assert!(aliases.contains("046D") && unlisted.is_empty(), "{unlisted:04x?}");
    });
}

/// Reports 0x10 and 0x11 are HID++, and 0x20 and 0x21 those of paired devices. None declares a key.
fn receivers_descriptor() -> Vec<u8> {
    let report = |(application, number, length): (u8, u8, u8)| {
        let heading = [0x06, 0, 0xff, 0x09, application, 0xa1, 1, 0x85, number];
        [&heading[..], &[0x75, 8, 0x95, length, 0x15, 0, 0x26, 0xff, 0, 0x09, 1, 0x81, 0, 0x09, 1, 0x91, 0, 0xc0]]
            .concat()
    };
    [(1, 0x10, 6), (2, 0x11, 19), (4, 0x20, 14), (4, 0x21, 31)].map(report).concat()
}

#[test]
fn a_receivers_keyboard_is_judged_as_its_driver_makes_it_and_a_bluetooth_one_is_not_cut_off_unawares() {
    in_guest(|guest| {
        guest.ok("modprobe hid_logitech_dj");
        let descriptor = receivers_descriptor();
        let receiver = Pretender::new("receiver", (0x046d, 0xc52b), &[([3, 0, 0], INTERRUPT_IN)]);
        let device = guest.pretend(&Pretender { report_descriptor: &descriptor, ..receiver });
        let report = |start: &[u8]| [start, &[0; 15][start.len()..]].concat();
        let (pairing, press) = (report(&[0x20, 1, 0x41, 0, 0x10, 0x20, 2]), report(&[0x20, 1, 1, 0, 4]));
        for (name, bytes) in [("pairing", &pairing), ("press", &press), ("release", &report(&[0x20, 1, 1]))] {
            guest.files.write(name, bytes);
        }
        guest.until(&format!("ls {device}/*/*/hidraw; sleep 0.3; cat pairing >/run/receiver/input"));
        let events = guest.until(&format!("ls {device}/*/*/*/input/*/ | grep ^event"));
        // How often A, whose code is 0x1e, goes down.
        let presses = || {
            guest.ok(&format!(
                "exec 4</dev/input/{events}; sleep 0.2; for report in press release; do cat $report >/run/receiver/input; sleep 0.2; done
                dd iflag=nonblock bs=2400 count=1 <&4 2>/dev/null | od -An -tx4 -w24 | grep -c '001e0001 00000001' || true"
            ))
        };
        assert_eq!((presses(), keys_in(&descriptor, (0x046d, 0xc52b), &press)), ("1".into(), Some(vec![4])));
        guest.install(&shipped("known-keyboards"));
        assert_eq!(presses(), "0");
        guest.install(
            &guest.policy("listed", "allow if usb.idVendor == 0x046d and hid.pressed == KEY_A\ndrop if hid.keys"),
        );
        assert_eq!(presses(), "1");
        guest.install("");
        guest.stop_pretending("receiver");

        prepare(guest);
        guest.ok(&format!("echo {} 00 | uhid 5 {STRANGER} stay &", hex(BOOT_KEYBOARD)));
        guest.until("ls /sys/bus/hid/devices/0005:*/input/*/event*");
        let refused = guest.sh(&format!("limen apply {}", shipped("known-keyboards")));
        refused.exits(2).says("cuts off Bluetooth 1209:0001 Pretended keys (typing)").says("is the last keyboard");
    });
}
