//! Each ready-made policy stops its case, and passes ordinary traffic.

use limen_capture::link;

use crate::support::*;
use crate::traffic::*;

const STRANGER: (u16, u16) = (0x1209, 0x0001);
/// The keyboard that the policies list.
const MINE: (u16, u16) = (0x04d9, 0x1603);

#[track_caller]
fn assert_drops(policy: &str, recording: &Recording, expected: &[u64]) {
    assert_eq!(dropped(&shipped(policy), &recording.save(&Files::new()), &[]), expected, "{policy}");
}

/// The verdict on each interface of a device with these.
fn interfaces(policy: &str, classes: &[[u8; 3]], flags: &[&str]) -> Vec<String> {
    let files = Files::new();
    let (_, summary) = limen(
        &[&["test", "--json", &shipped(policy), &files.write("d", descriptors(STRANGER, classes))], flags].concat(),
    )
    .replay();
    summary["devices"][0]["interfaces"]
        .as_array()
        .unwrap()
        .iter()
        .map(|interface| interface["verdict"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn none_has_a_warning() {
    for policy in files_under(&repository().join("policies/peripherals")) {
        limen(&["check", "--strict", policy.to_str().unwrap()]).exits(0);
    }
}

#[test]
fn read_only_storage_over_bulk_only() {
    let mut usb = Recording::usb();
    usb.plug(&descriptors(STRANGER, &[DRIVE]), &[]);
    usb.scsi(&[0x12, 0, 0, 0, 36, 0], 0x81, &[0; 36]);
    let mut writes = usb.scsi(&[0x2a, 0, 0, 0, 0, 9, 0, 0, 1, 0], 1, &[7; 512]);
    usb.scsi(&[0x28, 0, 0, 0, 0, 9, 0, 0, 1, 0], 0x81, &[7; 512]);
    usb.scsi(&[0x9e, 0x10], 0x81, &[0; 32]);
    // Formatting, unmapping, writing firmware, ATA pass-through and a vendor's own.
    for opcode in [0x04, 0x42, 0x3b, 0x85, 0xa1, 0xf1] {
        writes.extend(usb.scsi(&[opcode; 10], 1, &[]));
    }
    assert_drops("read-only-storage", &usb, &writes);
}

#[test]
fn read_only_storage_over_uas() {
    let mut usb = Recording::usb();
    usb.plug(&descriptors(STRANGER, &[[8, 6, 0x62]]), &[]);
    let command = |tag, opcode| [&[1, 0, 0, tag][..], &[0; 12], &[opcode; 16]].concat();
    let write = usb.transfer(BULK, 1, &command(1, 0x8a));
    usb.transfer(BULK, 1, &command(2, 0x88));
    usb.transfer(BULK, 0x82, &[6, 0, 0, 2]);
    usb.transfer(BULK, 0x83, &[0; 512]);
    usb.transfer(BULK, 0x82, &[7, 0, 0, 1]);
    let data = usb.transfer(BULK, 4, &[0; 512]);
    assert_drops("read-only-storage", &usb, &[write, data]);
}

#[test]
fn read_only_storage_over_ptp_and_what_cannot_be_judged() {
    let mut usb = Recording::usb();
    usb.plug(&descriptors(STRANGER, &[[6, 1, 1]]), &[]);
    let container =
        |length: u8, sort: u8, opcode: u16| [&[length, 0, 0, 0, sort, 0][..], &opcode.to_le_bytes(), &[7; 8]].concat();
    for opcode in [0x1002, 0x1007, 0x1009, 0x9805] {
        usb.transfer(BULK, 1, &container(16, 1, opcode));
        usb.transfer(BULK, 0x81, &container(16, 3, 0x2001));
    }
    // Deleting, sending, formatting, renaming and a vendor's own; then data, half a command, and one behind another.
    let mut writes = Vec::from([0x100b, 0x100c, 0x100f, 0x9804, 0x9101].map(|opcode| container(16, 1, opcode)));
    let harmless = container(16, 1, 0x1009);
    writes.extend([container(16, 2, 0x1009), harmless[..6].to_vec(), [harmless, container(16, 1, 0x100b)].concat()]);
    let writes: Vec<_> = writes.iter().map(|write| usb.transfer(BULK, 1, write)).collect();
    assert_drops("read-only-storage", &usb, &writes);

    let classes = [DRIVE, [0xff, 0x42, 1], [0xff, 0xff, 0], [2, 0x0b, 0], KEYBOARD];
    assert_eq!(interfaces("read-only-storage", &classes, &[]), ["allow", "drop", "drop", "drop", "allow"]);
    let reader = descriptors((0x0bda, 0x0129), &[[0xff, 6, 0x50]]);
    let built_in = ["--assume=usb.connect_type=hardwired"];
    assert!(!admits(&shipped("read-only-storage"), &reader, &built_in));
    assert_eq!(interfaces("read-only-storage", &[[0xff, 0, 0]], &built_in), ["allow"]);
}

#[test]
fn storage_is_no_keyboard() {
    assert_eq!(
        interfaces("storage-is-no-keyboard", &[[6, 1, 1], KEYBOARD, [2, 6, 0]], &[]),
        ["allow", "drop", "allow"]
    );
    assert_eq!(interfaces("storage-is-no-keyboard", &[DRIVE, KEYBOARD], &[]), ["allow", "drop"]);
    assert_eq!(interfaces("storage-is-no-keyboard", &[KEYBOARD, [3, 0, 0]], &[]), ["allow", "allow"]);
}

#[test]
fn known_keyboards() {
    let mut usb = Recording::usb();
    usb.plug_input(MINE, &[]);
    usb.type_in("hello", 100);
    usb.plug_input(STRANGER, &[]);
    let mut typed = usb.type_in("hi", 100);
    typed.push(usb.transfer(INTERRUPT, 0x81, &[3, 0, 1, 0, 0]));
    typed.push(usb.transfer(INTERRUPT, 0x81, &[1, 8]));
    usb.transfer(INTERRUPT, 0x81, &[2, 0xe9, 0]);
    assert_drops("known-keyboards", &usb, &typed);
}

#[test]
fn known_keyboards_reads_a_report_as_linux_and_its_drivers_do() {
    let keyboard = |items: &[u8]| [b"\x05\x01\x09\x06\xa1\x01\x05\x07", items, b"\xc0"].concat();
    let vendors = b"\x06\x00\xff\x09\x04\xa1\x01\x85\x20\x75\x08\x95\x0e\x26\xff\x00\x09\x41\x81\x02\xc0".to_vec();
    let paired = |sort: u8| [&[0x20, 2, sort, 0, 5][..], &[0; 10]].concat();
    let receiver = (0x046d, 0xc52b);
    for (id, descriptor, report, verdict) in [
        // An index past the usages, within the count; a second set of alternatives; Enter on the consumer page.
        (STRANGER, keyboard(b"\x09\x05\x15\x01\x25\x03\x75\x08\x95\x03\x81\x00"), vec![0, 3, 0], Some("rule")),
        (
            STRANGER,
            keyboard(b"\xa9\x01\x09\x05\xa9\x00\xa9\x01\x09\x00\xa9\x00\x25\x01\x75\x08\x95\x02\x81\x02"),
            vec![0, 1],
            Some("rule"),
        ),
        (STRANGER, keyboard(b"\x05\x0c\x09\x84\x25\x01\x75\x08\x95\x01\x81\x02"), vec![1], Some("rule")),
        // A range that runs backwards.
        (STRANGER, keyboard(b"\x19\x04\x29\x01\x25\x7f\x75\x08\x95\x01\x81\x00"), vec![1], Some("unreadable")),
        (receiver, vendors.clone(), paired(1), Some("rule")),
        (receiver, vendors.clone(), paired(2), None),
        ((0x28de, 0x1102), vendors.clone(), paired(1), Some("unreadable")),
        (STRANGER, vendors, paired(1), None),
    ] {
        let mut usb = Recording::usb();
        usb.plug(&descriptors(id, &[[3, 0, 0]]), &[]);
        usb.control([0x81, 6, 0, 0x22, 0, 0], descriptor.len(), &descriptor);
        usb.transfer(INTERRUPT, 0x81, &report);
        let (frames, _) = limen(&["test", "--json", &shipped("known-keyboards"), &usb.save(&Files::new())]).replay();
        assert_eq!(frames.last().unwrap()["reason"].as_str(), verdict, "{id:x?} {descriptor:x?} {report:x?}");
    }
}

#[test]
fn fast_typing() {
    let mut usb = Recording::usb();
    usb.plug_input(STRANGER, &[]);
    for _ in 0..5 {
        usb.type_in("thequickbrownfox", 80);
        usb.type_in("jum", 10);
    }
    usb.plug_input(STRANGER, &[]);
    let mut injected = usb.type_in("abcdefghijklmnop", 5).split_off(9);
    usb.wait(60_000);
    injected.extend(usb.type_in("slow", 200));
    assert_drops("fast-typing", &usb, &injected);
}

#[test]
fn typed_sudo() {
    let mut usb = Recording::usb();
    usb.plug_input(MINE, &[]);
    usb.type_in("sudo", 100);
    usb.plug_input(STRANGER, &[]);
    usb.type_in("suddenlydosu", 100);
    let cut_off = usb.type_in("xssudols", 100).split_off(5);
    assert_drops("typed-sudo", &usb, &cut_off);
}

#[test]
fn no_dns_from_usb() {
    let ipv4 = |header: u8, port: u16| {
        [&[0; 12][..], &[8, 0, header], &[0; 8], &[17], &[0; 10], &port.to_be_bytes(), &[0; 30]].concat()
    };
    let ipv6 = |port: u16| {
        [&[0; 12][..], &[0x86, 0xdd, 0x60], &[0; 5], &[17], &[0; 33], &port.to_be_bytes(), &[0; 30]].concat()
    };
    let mut usb = Recording::usb();
    usb.plug(&descriptors(STRANGER, &[[2, 6, 0], [10, 0, 0]]), &[]);
    let answers = [ipv4(0x45, 53), ipv6(53), ipv4(0x46, 80)].map(|frame| usb.transfer(BULK, 0x82, &frame));
    for (endpoint, frame) in [(0x82, ipv4(0x45, 67)), (0x82, ipv6(443)), (2, ipv4(0x45, 53))] {
        usb.transfer(BULK, endpoint, &frame);
    }
    assert_drops("no-dns-from-usb", &usb, &answers);
    assert_eq!(interfaces("no-dns-from-usb", &[[2, 0x0d, 0], [2, 0x0a, 0], DRIVE], &[]), ["drop", "drop", "allow"]);
    // Some adapters have their data on the interface that controls them.
    let mut usb = Recording::usb();
    usb.plug(&descriptors(STRANGER, &[[2, 6, 0]]), &[]);
    let answer = usb.transfer(BULK, 0x81, &ipv4(0x45, 53));
    assert_drops("no-dns-from-usb", &usb, &[answer]);
}

#[test]
fn headset_volume_keys() {
    let mut usb = Recording::usb();
    usb.plug_input(STRANGER, &[[1, 1, 0]]);
    for report in [[2, 0xe9, 0], [2, 0, 0], [2, 0xea, 0], [2, 0xe2, 0]] {
        usb.transfer(INTERRUPT, 0x81, &report);
    }
    let others = [usb.type_in("x", 100)[0], usb.transfer(INTERRUPT, 0x81, &[2, 0x23, 0x02])];
    usb.plug_input(STRANGER, &[]);
    usb.type_in("x", 100);
    assert_drops("headset-volume-keys", &usb, &others);
}

#[test]
fn microphone_off() {
    let mut usb = Recording::usb();
    usb.plug(&descriptors(STRANGER, &[[1, 2, 0], [0x0e, 2, 0]]), &[]);
    let heard = usb.transfer(ISOCHRONOUS, 0x81, &[1; 96]);
    for (endpoint, length) in [(1, 192), (0x81, 3), (0x82, 900)] {
        usb.transfer(ISOCHRONOUS, endpoint, &vec![1; length]);
    }
    assert_drops("microphone-off", &usb, &[heard]);
}

#[test]
fn webcam_for_one_program() {
    let opens = |class, program: &str, subsystem: &str| {
        let assumed = [format!("--assume=process.exe={program}"), format!("--assume=open.subsystem={subsystem}")];
        interfaces("webcam-for-one-program", &[class], &[&assumed[0], &assumed[1]]) == ["allow"]
    };
    assert!(opens([0x0e, 1, 0], "/usr/lib/firefox-esr/firefox-esr", "video4linux"));
    assert!(!opens([0x0e, 1, 0], "/usr/bin/ffmpeg", "video4linux") && !opens([0x0e, 1, 0], "/usr/bin/ffmpeg", "usb"));
    assert!(!opens([0xff, 0, 0], "/usr/bin/ffmpeg", "video4linux"));
    assert!(opens([7, 1, 2], "/usr/bin/ffmpeg", "usb"));
}

#[test]
fn charge_only_port() {
    let at = |port: &str| {
        admits(
            &shipped("charge-only-port"),
            &descriptors(STRANGER, &[DRIVE]),
            &["--assume", &format!("usb.port_name={port}")],
        )
    };
    assert!(!at("1-2") && !at("2-2") && at("1-1") && at("1-20"));
}

#[test]
fn no_new_devices_while_locked() {
    let under =
        |flags: &[&str]| admits(&shipped("no-new-devices-while-locked"), &descriptors(STRANGER, &[KEYBOARD]), flags);
    assert!(!under(&["--assume=screen.locked=true"]) && under(&["--assume=screen.locked=false"]));
    assert!(under(&["--assume=screen.locked=true", "--assume=usb.authorized=true"]));
}

#[test]
fn no_vendor_requests_to_storage() {
    let mut usb = Recording::usb();
    usb.plug(&descriptors(STRANGER, &[DRIVE]), &[]);
    usb.control([0xa1, 0xfe, 0, 0, 0, 0], 1, &[0]);
    usb.scsi(&[0x2a, 0, 0, 0, 0, 9, 0, 0, 1, 0], 1, &[7; 512]);
    let flashing = [
        usb.control([0x40, 0xa0, 0, 0, 0, 0], 4, &[1; 4]),
        usb.scsi(&[0xf1; 10], 1, &[])[0],
        usb.scsi(&[0x06; 6], 1, &[])[0],
    ];
    usb.plug(&descriptors(STRANGER, &[[0xff, 0, 0]]), &[]);
    usb.control([0x40, 0xa0, 0, 0, 0, 0], 4, &[1; 4]);
    assert_drops("no-vendor-requests-to-storage", &usb, &flashing);
    assert_eq!(
        interfaces("no-vendor-requests-to-storage", &[DRIVE, [0xff, 0, 0], [0xfe, 1, 1]], &[]),
        ["allow", "drop", "drop"]
    );
}

#[test]
fn malformed_usb() {
    let (good, policy) = (descriptors(STRANGER, &[KEYBOARD, DRIVE]), shipped("malformed-usb"));
    assert!(
        admits(&policy, &good, &[])
            && !admits(&policy, &good[..good.len() - 1], &[])
            && !admits(&policy, &good[..9], &[])
    );
    let mut usb = Recording::usb();
    // A host reads the first eight bytes, or only a string's length.
    usb.control([0x80, 6, 0, 1, 0, 0], 8, &good[..8]);
    usb.control([0x80, 6, 1, 3, 9, 4], 2, &[20, 3]);
    usb.control([0x80, 0, 0, 0, 0, 0], 2, &[1, 0]);
    let mut bad = vec![
        usb.control([0x80, 6, 1, 3, 9, 4], 255, &[20, 3, b'x', 0]),
        usb.control([0x80, 6, 0, 1, 0, 0], 18, &good[..17]),
        usb.control([0x80, 0, 0, 0, 0, 0], 2, &[1]),
        usb.control([0x81, 6, 0, 0x22, 0, 0], 3, &[0xc0, 0x05, 0x01]),
    ];
    // bMaxPacketSize0, wTotalLength, bNumInterfaces, a length of 0, a length past the end, bNumEndpoints, endpoint 0.
    for (at, value) in [(7, 0), (20, 200), (22, 3), (27, 0), (27, 200), (31, 9), (38, 0x80)] {
        let mut broken = good.clone();
        broken[at] = value;
        assert!(!admits(&policy, &broken, &[]), "byte {at}");
        bad.extend((at > 18).then(|| usb.control([0x80, 6, 0, 2, 0, 0], 255, &broken[18..])));
    }
    assert_drops("malformed-usb", &usb, &bad);
}

#[test]
fn malformed_bluetooth() {
    let mut radio = Recording::bluetooth();
    radio.connect(1);
    radio.hci(false, 1, &[0x03, 0x0c, 0]);
    radio.event(0x0e, &[1, 0x03, 0x0c, 0]);
    radio.l2cap(true, 1, &[signal(0x0a, &[2, 0]), signal(0x08, &[])].concat(), 3);
    radio.l2cap(true, 4, &[0x1b, 3, 0, 9], 27);
    radio.l2cap(true, 5, &[0x12, 0, 8, 0, 6, 0, 9, 0, 0, 0, 200, 0], 27);
    radio.hci(false, 0xf1, &[0, 0, 0, 0]);
    let bad = [
        radio.l2cap(true, 1, &[0x08, 0, 0, 0], 27),
        radio.hci(true, 4, &[0x0e]),
        radio.hci(true, 4, &[0x0e, 9, 1, 0, 0]),
        radio.event(0x0e, &[1]),
        radio.event(0x13, &[200, 1, 0, 1, 0]),
        radio.hci(false, 1, &[0x03, 0x0c, 1]),
        radio.hci(true, 9, &[]),
        radio.hci(true, 2, &[1, 0x20, 6, 0, 1, 0, 0x40, 0, 7, 7]),
        radio.l2cap(true, 0, &[1], 27),
        radio.l2cap(true, 1, &[], 27),
        radio.l2cap(true, 1, &[signal(0x08, &[]), vec![0x08, 1, 9, 0, 1]].concat(), 27),
        radio.l2cap(true, 1, &signal(0x02, &[1, 0]), 27),
        radio.l2cap(true, 4, &[0x1b, 3], 27),
    ];
    assert_drops("malformed-bluetooth", &radio, &bad);
}

#[test]
fn data_that_comes_as_acl_for_an_isochronous_stream_is_iso() {
    let (files, mut radio) = (Files::new(), Recording::bluetooth());
    radio.connect(1);
    radio.event(0x3e, &[&[0x19, 0, 9, 0][..], &[0; 25]].concat());
    radio.hci(true, 2, &[1, 0x20, 1, 0, 7]);
    let sound = radio.hci(true, 2, &[9, 0x20, 1, 0, 7]);
    assert_eq!(dropped(&files.policy("drop if bthci_iso.data[0] == 7"), &radio.save(&files), &[]), [sound]);
}

#[test]
fn malformed_nfc() {
    let mut radio = Recording::new(link::NFC);
    let mut send = |sent: bool, packet: &[u8]| radio.frame([&[0, 2 | u8::from(sent)], packet].concat());
    for (sent, packet) in
        [(true, &[0x20, 0, 1, 1][..]), (false, &[0x40, 0, 1, 0]), (false, &[0x61, 6, 2, 0, 0]), (false, &[0, 0, 0])]
    {
        send(sent, packet);
    }
    let bad = [&[0x40, 0][..], &[0x60, 0, 9, 1], &[0xe0, 0, 0], &[0x20, 0, 0], &[0x40, 0, 0]]
        .map(|packet| send(false, packet));
    assert_drops("malformed-nfc", &radio, &bad);
    let trace = "# reset\n> 20 00 01 01\n12-25 10:00:00.1 D NxpNciR : len =   3 > 400003\n< 40:00:01:00\n";
    assert_eq!(dropped(&shipped("malformed-nfc"), &Files::new().write("trace", trace), &[]), [2]);
}

#[test]
fn blueborne_in_any_position() {
    let response =
        |result, options: usize| signal(0x05, &[&[0x40, 0, 0, 0, result, 0][..], &vec![1; options]].concat());
    let mut radio = Recording::bluetooth();
    radio.connect(1);
    radio.l2cap(true, 1, &[response(4, 18), response(0, 100)].concat(), 200);
    radio.l2cap(true, 0x40, &response(4, 100), 200);
    let attacks = [(0, 500), (1, 500), (40, 27), (300, 1)].map(|(before, fragment)| {
        radio.l2cap(true, 1, &[signal(0x08, &[]).repeat(before), response(4, 60), signal(0x08, &[])].concat(), fragment)
    });
    assert_drops("blueborne", &radio, &attacks);
}

#[test]
fn bleedingbit() {
    let report =
        |length: u8| [&[0, 0, 1, 2, 3, 4, 5, 6, length][..], &[0; 31][..usize::from(length & 31)], &[0xc0]].concat();
    let mut radio = Recording::bluetooth();
    let mut advertise =
        |reports: &[Vec<u8>]| radio.event(0x3e, &[&[2, reports.len() as u8], &reports.concat()[..]].concat());
    for length in [0x9f, 31, 3, 31] {
        advertise(&[report(length)]);
    }
    let overflows = [advertise(&[report(0x9f)]), advertise(&[report(5), report(0x45)])];
    advertise(&[report(8), report(31)]);
    assert_drops("bleedingbit", &radio, &overflows);
}
