//! Real captures and descriptors, against tshark and the kernel.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;

use crate::support::*;

const CAPTURES: [&str; 2] = [".pcap", ".btsnoop"];

fn tshark(capture: &str, filter: &str) -> Vec<u64> {
    tool("tshark", &["-n", "-r", capture, "-Y", filter, "-T", "fields", "-e", "frame.number"])
        .lines()
        .map(|line| line.parse().unwrap())
        .collect()
}

#[test]
fn every_row_of_the_oracle_drops_tsharks_count() {
    let Some(corpus) = corpus().filter(|_| have_wireshark()) else { return };
    let (files, table) = (Files::new(), fs::read_to_string(corpus.join("ORACLE.tsv")).unwrap());
    for row in table.lines().skip(1) {
        let [capture, filter, count] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let capture = corpus.join(capture).display().to_string();
        let ours = filter.replace("frame[27:4]", "usb.data[0:4]").replace("frame[42]", "usb.data[15]");
        let drops = dropped(&files.policy(&format!("drop if {ours}")), &capture, &[]);
        // tshark moves the bRequest of a hub's or a HID request to another field. Here it is the byte, whatever the class.
        let request = "(frame[8] == 53 && frame[14] == 00 && frame[41]";
        let raw = filter
            .replace("usb.setup.bRequest == 6", &format!("{request} == 06)"))
            .replace("usb.setup.bRequest != 6", &format!("{request} != 06)"));
        if capture.contains("usbkbd") && raw != filter {
            assert_eq!(drops, tshark(&capture, &raw), "{row}");
        } else if filter.contains("bRequest") {
            // The same, in USBPcap's header: one of these asks for a report descriptor.
            assert_eq!(drops, tshark(&capture, "frame[22] == 02 && frame[27] == 00 && frame[29] == 06"), "{row}");
        } else {
            assert_eq!(drops.len().to_string(), count, "{row}");
        }
    }
    assert!(table.lines().count() > 40);
}

/// A field, and values that the captures are likely to have.
type Likely = (&'static str, &'static [u32]);

/// Fields that mean here what they do to tshark, each with values that it has in these captures.
const COMPARABLE: [(&[&str], &[Likely]); 3] = [
    (
        &["usbkbd.pcapng", "usbkbd-189.pcap", "psu-plug-unplug.pcapng", "synaptics.pcapng"],
        &[
            ("usb.transfer_type", &[1, 2, 3]),
            ("usb.endpoint_address", &[0, 1, 0x80, 0x81]),
            ("usb.endpoint_address.number", &[0, 1, 2]),
            ("usb.urb_len", &[0, 2, 8, 18]),
            ("usb.data_len", &[0, 4, 8, 18]),
            ("usb.bus_id", &[1, 3]),
            ("usb.bmRequestType", &[0, 0x21, 0x80, 0xa3]),
            ("usb.bmRequestType.type", &[0, 1]),
        ],
    ),
    (
        &["usb-microbit2.pcapng", "tablet-usbpcap.pcapng"],
        &[
            ("usb.transfer_type", &[1, 2, 3]),
            ("usb.endpoint_address", &[2, 0x80, 0x82]),
            ("usb.bmRequestType", &[0x21, 0x80]),
        ],
    ),
    (
        &["headset-motog.btsnoop", "headset-motog-201.pcap", "android-le-scan.btsnoop"],
        &[
            ("hci_h4.type", &[1, 2, 4]),
            ("hci_h4.direction", &[0, 1]),
            ("bthci_evt.code", &[0x0e, 0x13, 0x3e]),
            ("bthci_evt.param_length", &[4, 5, 10]),
            ("bthci_cmd.opcode", &[0x0c03, 0x1009, 0x200c]),
            ("bthci_cmd.param_length", &[0, 2, 4]),
            ("bthci_acl.length", &[8, 12, 16]),
            ("bthci_acl.pb_flag", &[1, 2]),
        ],
    ),
];

fn expression(random: &mut Rng, fields: &[(&str, &[u32])], depth: u32) -> String {
    let (field, values) = fields[random.usize(..fields.len())];
    let [first, second] = [0; 2].map(|_| values[random.usize(..values.len())]);
    match random.u8(if depth == 0 { 0..4 } else { 2..8 }) {
        0 => format!("{field} in {{{}..{}}}", first.min(second), first.max(second)),
        1 => format!("{field} & {}", first | 1),
        2 | 3 => format!("{field} {} {first}", ["==", "!=", "<", "<=", ">", ">="][random.usize(..6)]),
        4 => format!("!({})", expression(random, fields, depth - 1)),
        sort => format!(
            "({} {} {})",
            expression(random, fields, depth - 1),
            ["&&", "||"][usize::from(sort % 2)],
            expression(random, fields, depth - 1)
        ),
    }
}

#[test]
fn random_expressions_agree_with_tshark() {
    if !have_wireshark() {
        return;
    }
    let (files, mut sizes) = (Files::new(), BTreeSet::new());
    for (captures, fields) in COMPARABLE {
        let Some(captures) = corpus_files(captures) else { return };
        for seed in 0..count(8, 200) {
            let (filter, capture) =
                (expression(&mut Rng::with_seed(seed as u64), fields, 3), &captures[seed % captures.len()]);
            let kind = if fields[0].0.starts_with("usb") { "usb" } else { "hci" };
            let drops = dropped(&files.policy(&format!("drop on {kind} if {filter}")), capture, &[]);
            assert_eq!(drops, tshark(capture, &filter), "{filter} on {capture}");
            sizes.insert(drops.len());
        }
    }
    assert!(sizes.len() > 10);
}

#[test]
fn l2cap_and_scsi_fields_agree_with_tshark() {
    let Some(corpus) = corpus().filter(|_| have_wireshark()) else { return };
    let (headset, board) = ("a2dp/headset-motog.btsnoop", "microbit/usb-microbit2.pcapng");
    for (capture, ours, theirs) in [
        (headset, "btl2cap.cmd_code == 2 and btl2cap.psm == 0x19", "btl2cap.cmd_code == 2 && btl2cap.psm == 0x19"),
        (
            headset,
            "btl2cap.conf_result == 0 and btl2cap.cmd_length > 6",
            "btl2cap.conf_result == 0 && btl2cap.cmd_length > 6",
        ),
        (headset, "btl2cap.length > 48", "btl2cap.length > 48"),
        (board, "scsi.opcode == 0", "usbms.dCBWSignature && scsi_sbc.opcode == 0"),
        (
            "umockdev/usbkbd.pcapng",
            "hid.keys",
            "usb.src == \"1.11.1\" && usb.data_len == 8 && !(frame[64:8] == 00:00:00:00:00:00:00:00)",
        ),
    ] {
        let capture = corpus.join(capture).display().to_string();
        let drops = dropped(&Files::new().policy(&format!("drop if {ours}")), &capture, &[]);
        assert!(!drops.is_empty() && drops == tshark(&capture, theirs), "{ours}: {drops:?}");
    }
}

#[test]
fn the_evaluator_and_the_kernel_agree_on_every_capture() {
    let Some(captures) = corpus_files(&CAPTURES).filter(|_| have_root()) else { return };
    let policies = files_under(&repository().join("policies/peripherals"));
    for (index, capture) in captures.iter().enumerate() {
        for policy in policies.iter().cycle().skip(index).take(count(2, policies.len())) {
            dropped(policy.to_str().unwrap(), capture, &[]);
        }
    }
    assert!(captures.len() >= 30);
}

#[test]
fn the_guards_drop_only_what_breaks_the_specification() {
    let Some(inputs) = corpus_files(&[".pcap", ".btsnoop", "/descriptors/"]) else { return };
    let mut found = Vec::new();
    for input in &inputs {
        let guards = if input.ends_with(".bin") {
            &["malformed-usb"][..]
        } else {
            &["malformed-usb", "malformed-bluetooth", "blueborne", "bleedingbit"]
        };
        for guard in guards {
            let (frames, summary) = limen(&["test", "--json", &shipped(guard), input]).replay();
            let drops = frames_with("drop", &frames);
            found.extend((!drops.is_empty()).then(|| {
                format!(
                    "{} {drops:?} {}",
                    input.rsplit_once("peripherals/").unwrap().1,
                    summary["devices"][0]["malformed"]
                )
            }));
        }
    }
    assert_eq!(found, [""; 0]);
    assert!(inputs.len() > 120);
}

#[test]
fn read_only_drops_the_microbits_writes_and_their_data() {
    let Some(captures) = corpus_files(&["usb-microbit.pcapng"]).filter(|_| have_wireshark()) else { return };
    let drops = dropped(&shipped("read-only-storage"), &captures[0], &[]);
    assert_eq!(drops.len(), 38);
    assert_eq!(drops, tshark(&captures[0], "scsi_sbc.opcode == 0x2a && usb.endpoint_address == 0x02"));
}

#[test]
fn device_fields_are_known_from_enumeration_on() {
    let Some(captures) = corpus_files(&["usbkbd.pcapng"]).filter(|_| have_wireshark()) else { return };
    let policy = Files::new();
    let policy = policy.policy("theirs: drop on usb if usb.idVendor == 0x04d9");
    assert_eq!(
        dropped(&policy, &captures[0], &[]),
        tshark(&captures[0], "usb.addr contains \"1.11.\" && frame.number > 123")
    );
    limen(&["test", &policy, &captures[0]])
        .exits(0)
        .says("cannot give `usb.idVendor`")
        .says("`theirs`")
        .says("04d9:1603 USB Keyboard");
}

#[test]
fn what_is_learned_from_each_input_allows_it_and_no_stranger() {
    let Some(inputs) = corpus_files(&[".pcap", ".btsnoop", "/descriptors/", "/lsusb/"]) else { return };
    let (files, mut learned) = (Files::new(), 0);
    let stranger = crate::traffic::descriptors((0x1209, 1), &[crate::traffic::KEYBOARD]);
    for input in
        inputs.iter().filter(|input| input.contains("descriptors") == input.ends_with(".bin")).step_by(count(3, 1))
    {
        let run = limen(&["learn", input]);
        if run.status != 0 {
            run.exits(2).says("to learn from");
            continue;
        }
        let policy = files.write("learned", &run.out);
        let (frames, _) = limen(&["test", "--json", &policy, input]).replay();
        assert_eq!(frames_with("drop", &frames), [0; 0], "{input}:\n{}", run.out);
        assert!(!run.out.contains("on plug") || !admits(&policy, &stranger, &[]), "{input}");
        learned += 1;
    }
    assert!(learned > count(60, 200), "{learned}");
}
