//! Lengths that lie, names with control characters, and policies past the limits.

use fastrand::Rng;
use limen_capture::link;
use limen_peripherals::Error;
use limen_peripherals::replay::{Input, Replay};

use crate::support::*;
use crate::traffic::*;

/// Reads something of every kind of event.
const EVERYTHING: &str = "policy peripherals\ndefault allow\ndrop if usb.malformed and usb.serial == \"x\" or hid.pressed == 9 or hid.usages == 9
    or scsi.lun == 9 or usb.interfaces == 77:*:* or bthci_evt.advert_length == 9 or btl2cap.psm == 9 or nci.oid == 9";

fn recordings() -> [Recording; 4] {
    let (mut usb, mut radio) = (Recording::usb(), Recording::bluetooth());
    usb.plug_input((0x1209, 1), &[DRIVE]);
    usb.type_in("ab", 1);
    usb.plug(&descriptors((0x1209, 2), &[[8, 6, 0x62], DRIVE]), &["a", "b", "c"]);
    usb.transfer(BULK, 1, &[1; 32]);
    usb.scsi(&[0x2a; 10], 2, &[0; 40]);
    usb.transfer(ISOCHRONOUS, 0x82, &[1; 8]);
    radio.connect(1);
    radio.event(0x3e, &[2, 2, 0, 0, 1, 2, 3, 4, 5, 6, 1, 0, 0]);
    radio.l2cap(true, 1, &signal(2, &[1, 0, 0x40, 0]).repeat(3), 5);
    let (mut windows, mut monitor) = (Recording::new(link::USBPCAP), Recording::new(link::BLUETOOTH_MONITOR));
    for (_, frame) in &usb.frames {
        let (is_setup, data) = (frame[14] == 0, &frame[64..]);
        let header = [
            &[28, 0][..],
            &frame[..8],
            &[0; 6],
            &[u8::from(frame[8] == b'C'), 1, 0, frame[11], 0, frame[10], frame[9]],
            &frame[36..40],
        ];
        windows.frame(
            [&header.concat()[..], &[if is_setup { 0 } else { 3 }], if is_setup { &frame[40..48] } else { &[] }, data]
                .concat(),
        );
    }
    for (_, frame) in &radio.frames {
        monitor.frame([&[0, 0, 0, if frame[4] == 4 { 3 } else { 5 }], &frame[5..]].concat());
    }
    [usb, radio, windows, monitor]
}

fn damage(random: &mut Rng, bytes: &mut Vec<u8>) {
    match (random.u8(..6), random.usize(..=bytes.len())) {
        (0, at) => bytes.truncate(at),
        (sort, at) if at < bytes.len() => {
            bytes[at] = if sort < 3 { random.u8(..) } else { [0, 1, 2, 0x7f, 0xff][random.usize(..5)] }
        }
        _ => bytes.extend([0xff; 9]),
    }
}

#[test]
fn damaged_captures_and_descriptors_each_get_a_verdict() {
    let (files, read) = (Files::new(), rules(EVERYTHING));
    let frames = |path: &str| {
        let input = Input::open(path.as_ref())?;
        drop(limen_peripherals::learn(&input, None).map(|learned| rules(&learned.text)));
        Replay::new(&read, &[])?.run(&input, &|_| {}, |_, _| Ok::<_, Error>(())).map(|report| report.frames)
    };
    for seed in 0..count(600, 60_000) {
        let random = &mut Rng::with_seed(seed as u64);
        let mut recording = recordings().into_iter().nth(seed % 4).unwrap();
        for _ in 0..random.usize(1..30) {
            let frame = random.usize(..recording.frames.len());
            damage(random, &mut recording.frames[frame].1);
        }
        assert_eq!(frames(&recording.save(&files)).unwrap(), recording.frames.len() as u64, "seed {seed}");
        let mut rest = descriptors((0x1209, 1), &[KEYBOARD, [8, 6, 0x62]]).split_off(2);
        (0..3).for_each(|_| damage(random, &mut rest));
        assert_eq!(frames(&files.write("device", [&[18, 1], &rest[..]].concat())).unwrap(), 1, "seed {seed}");
    }
}

#[test]
fn any_report_descriptor_is_read_or_found_unreadable() {
    let (files, read) = (Files::new(), rules("policy peripherals\ndefault allow\nallow if hid.keys"));
    let (mut usb, random) = (Recording::usb(), &mut Rng::with_seed(7));
    usb.plug_input((0x1209, 1), &[]);
    for _ in 0..count(3000, 200_000) {
        let mut layout = REPORTS.to_vec();
        (0..random.u8(1..5)).for_each(|_| damage(random, &mut layout));
        usb.control([0x81, 6, 0, 0x22, 0, 0], layout.len(), &layout);
        usb.transfer(INTERRUPT, 0x81, &[random.u8(1..4), random.u8(..), random.u8(..), 0xff, 0x80]);
    }
    let report =
        Replay::new(&read, &[])
            .unwrap()
            .run(&Input::open(usb.save(&files).as_ref()).unwrap(), &|_| {}, |_, _| Ok::<_, Error>(()));
    let rule = &report.unwrap().rules[0];
    assert!(rule.dropped > 100 && rule.packets - rule.dropped > 100, "{rule:?}");
}

#[test]
fn a_devices_name_stays_text() {
    let (files, mut usb) = (Files::new(), Recording::usb());
    usb.plug(
        &descriptors((0x1209, 1), &[DRIVE]),
        &["\x1b]0;x\x07\u{9b}2J", "\": allow\nallow # \u{202e}", "\" or true or \"\\"],
    );
    let (policy, capture) = (files.policy("drop if usb.serial"), usb.save(&files));
    for arguments in [&["test", &policy, &capture][..], &["test", "--json", &policy, &capture], &["learn", &capture]] {
        let run = limen(arguments).exits(0).says("allow # ");
        assert!(!(run.out + &run.err).contains(|c| c != '\n' && limen_policy::is_unprintable(c)));
    }
    let learned = limen(&["learn", &capture]).out;
    assert_eq!(rules(&learned).policy.rules.len(), 2);
    assert!(dropped(&files.write("learned", learned), &capture, &[]).is_empty());
    assert!(!admits(&files.path("learned"), &descriptors((0x1209, 1), &[DRIVE]), &[]));
}

#[test]
fn more_classes_than_the_bound_are_unreadable_and_so_dropped() {
    let files = Files::new();
    let device =
        |classes: u8| descriptors((0x1209, 1), &(0..classes).map(|index| [0xff, 0, index]).collect::<Vec<_>>());
    let policy = files.policy("drop if usb.interfaces == 03:*:*");
    assert!(admits(&policy, &device(16), &[]) && !admits(&policy, &device(17), &[]));
}

#[test]
fn ten_thousand_rules_load_and_more_than_the_limit_are_refused() {
    let files = Files::new();
    let rule = |index: usize| {
        format!("drop if usb.idVendor == {} and usb.idProduct == {}\n", index * 3 % 65_536, index % 1000)
    };
    let policy = files.policy(&(0..count(2_000, 20_000)).map(rule).collect::<String>());
    assert!(
        !admits(&policy, &descriptors((5997, 999), &[DRIVE]), &[])
            && admits(&policy, &descriptors((5997, 998), &[DRIVE]), &[])
    );
    limen(&["check", &files.policy(&(0..20_001).map(rule).collect::<String>())]).exits(2).says("at most 20000 rules");
    limen(&["check", &files.write("rules.conf", "allow id 1209:0001\n".repeat(20_001))])
        .exits(2)
        .says("at most 20000 rules");
    for nested in [
        files.policy(&format!("drop if {}hid.keys", "(".repeat(100_000))),
        files.write("lbm", format!("{}usb.pipe == 1", "(".repeat(100_000))),
    ] {
        limen(&["check", &nested]).exits(2).says("limit of 64 levels");
    }
}

#[test]
fn a_report_descriptor_past_the_bound_makes_its_reports_unreadable() {
    let files = Files::new();
    for bytes in [4096, 4097] {
        // An item of one byte, which sets the unit to none.
        let (mut usb, layout) = (Recording::usb(), [REPORTS, &vec![0x64; bytes - REPORTS.len()]].concat());
        usb.plug(&descriptors((0x1209, 1), &[[3, 0, 0]]), &[]);
        usb.control([0x81, 6, 0, 0x22, 0, 0], bytes, &layout);
        usb.type_in("a", 100);
        assert_eq!(
            dropped(&files.policy("drop if hid.keys == 0x29"), &usb.save(&files), &[]).is_empty(),
            bytes == 4096
        );
    }
}
