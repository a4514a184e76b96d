//! Rules on USB transfers.

use std::collections::BTreeMap;

use limen_capture::{Capture, Frame};
use serde_json::{Value, json};

use crate::harness::{limen, shipped};
use crate::rig::{CHECKED, Guest, Transport, in_guest, in_guest_with};
use crate::storage::image;

const SILENT_SPEAKER: [&str; 2] = ["-audiodev", "none,id=silence"];

/// How many of these keys reach the host's programs.
pub fn typed(guest: &Guest, pause_ms: u32, text: &str) -> usize {
    let events = guest.until(&format!("ls {}/*/*/input/*/ | grep ^event", guest.usb_device("gadget")));
    let usages: String = text.bytes().map(|letter| format!(" {}", letter - b'a' + 4)).collect();
    guest.ok(&format!("typist /dev/input/{events} {pause_ms}{usages}")).parse().unwrap()
}

#[test]
fn a_keyboard_is_cut_off_for_how_fast_and_for_what_it_types() {
    in_guest(|guest| {
        let long = "abcdefghij".repeat(10);
        guest.build("typist");
        guest.plug_gadget(&["hid"]);
        assert_eq!((typed(guest, 0, &long), typed(guest, 0, "sudols")), (100, 6));

        guest.install(&shipped("fast-typing"));
        guest.watch("plain", "");
        guest.watch("shown", "payload");
        assert_eq!(typed(guest, 150, &long[..15]), 15);
        let through = typed(guest, 0, &long);
        assert!((9..40).contains(&through), "{through} keys got through");
        assert_eq!(typed(guest, 150, "xy"), 0);
        guest.until("grep -F 'payload: [0, 0, 28, 0, 0, 0, 0, 0]' shown | grep -F 'vendor: 4617'");
        guest.until("grep -qF 'Policy(Rule(' plain");
        assert!(guest.read("plain").lines().skip(1).all(|line| line.contains("payload: []")));

        // Its state outlasts a swap, and not the device.
        guest.install(&format!("{} {}", shipped("typed-sudo"), shipped("fast-typing")));
        assert_eq!(typed(guest, 150, "xy"), 0);
        guest.replug_gadget();
        assert_eq!((typed(guest, 150, "sundo"), typed(guest, 150, "sudols")), (5, 3));

        guest.install(&guest.policy("few", "allow limit 3/hour if hid.pressed"));
        assert_eq!(typed(guest, 0, "abcdef"), 3);
        guest.install(&guest.policy("locked", "drop if hid.keys and screen.locked"));
        assert_eq!(typed(guest, 0, "abc"), 3);
        guest.drive("lock true").exits(0);
        assert_eq!(typed(guest, 0, "abc"), 0);

        // A keyboard whose polls were dropped works again, with nothing opened anew.
        guest.ok("sleep 1000 </dev/input/$(ls /sys/bus/hid/devices/*/input/*/ | grep ^event) &");
        guest.install(
            &guest.policy("polls", "drop if to_device and usb.transfer_type == 1 and usb.serial == \"gadget\""),
        );
        assert_eq!((typed(guest, 0, ""), typed(guest, 0, "abc")), (0, 0));
        guest.install("");
        assert_eq!(typed(guest, 0, "abc"), 3);
    });
}

#[test]
fn a_malformed_descriptor_reaches_no_driver() {
    in_guest(|guest| {
        let bound = "ls /sys/bus/usb/drivers/trancevibrator/*:1.0";
        let plug = |claimed: u8| {
            guest.sh("rmmod rig_gadget");
            guest.until(&format!("! {bound}"));
            guest.ok(&format!("dmesg -C; modprobe rig_gadget claimed_endpoints={claimed}"));
        };
        guest.ok("modprobe -a dummy_hcd trancevibrator");
        plug(1);
        guest.until(bound);

        guest.install(&shipped("malformed-usb"));
        plug(0);
        guest.until(bound);
        assert_eq!(guest.status()["layers"][0]["rules"][0]["dropped"], 0);
        plug(1);
        guest.until("dmesg | grep 'unable to enumerate'");
        guest.ok(&format!("! {bound} && ! dmesg | grep 'endpoint descriptor'"));
        guest.ok("! grep -x 0b49 /sys/bus/usb/devices/*/idVendor");
        assert_ne!(guest.status()["layers"][0]["rules"][0]["dropped"], 0);
    });
}

#[test]
fn payloads_are_judged_in_each_direction_behind_bounce_buffers() {
    in_guest_with(&format!("{CHECKED} swiotlb=force"), &SILENT_SPEAKER, |guest| {
        let mut medium = vec![0; 1 << 20];
        medium[(512 << 10) + 600..][..4].copy_from_slice(b"EVIL");
        guest.files.write("stick.img", &medium);
        guest.build("usbfs");
        guest.plug_drive("stick", Transport::BulkOnly);
        guest.plug("usb-audio,audiodev=silence,serial=speaker");
        let (disk, speaker) = (guest.disk("stick"), guest.usbfs_node("speaker"));
        let read = format!("dd if={disk} bs=64k skip=8 count=1 iflag=direct | grep -c EVIL");
        let write = format!("dd if=stick.img of={disk} bs=64k skip=8 count=1 oflag=direct");

        let rules = "drop if usb.transfer_type == 3 and usb.data_len >= 604 and usb.data[600:4] == 45:56:49:4c
            drop if usb.transfer_type == 0 and usb.data[191] == 7";
        guest.install(&guest.policy("payloads", rules));
        assert_eq!(guest.sh(&read).out, "0\n");
        guest.sh(&write).exits(1);
        assert!(image(guest, "stick") == medium);
        guest.sh(&format!("usbfs {speaker} sound 7")).exits(1).says("not permitted");
        guest.ok(&format!("usbfs {speaker} sound 8"));

        guest.install("");
        assert_eq!(guest.ok(&read), "1");
        guest.ok(&format!("{write}; usbfs {speaker} sound 7"));
        assert!(image(guest, "stick") != medium);
    });
}

const TRANSFERS: &str = r#"counter seen
    border: allow on usb if usb.root_hub
    malformed: drop on usb if usb.malformed
    reply: allow if usb.malformed == false and usb.request.wValue == 0x0200
    shifted: drop if hid.modifiers & 2
    third: drop if hid.pressed and seen == 2 then seen = 0
    pressed: allow if hid.pressed then seen += 1
    buttons: drop if hid.usages
    released: allow if hid.report
    sound: drop if usb.iso.numdesc == 1 and usb.interface == 01:02:* and usb.bAlternateSetting == 1
    class: drop if usb.bmRequestType.type == 1 and usb.bInterfaceClass == 3
    failed: drop if from_device and usb.urb_status != 0
    wrappers: allow limit 5/hour if usb.data_len == 31 and usb.data[0:4] == 55:53:42:43
    deep: drop if usb.data_len > 1000 and usb.data[1000] & 1
    flags: drop if usb.transfer_flags & 0x200 and usb.interval > 0 and usb.pipe & 0x80
    named: allow on usb if usb.serial == "uas" and usb.interfaces == 08:06:62 and usb.endpoint_address == 0x82
    described: allow on usb if usb.interface_count == 1 and usb.manufacturer == "QEMU"
    identified: allow on usb if usb.idVendor == 0x46f4"#;
const COMMANDS: &str = r#"border: allow on scsi if usb.root_hub
    write: drop if scsi.write
    read: allow if scsi.read and usb.serial == "uas"
    inquiry: drop if scsi.cdb[0] == 0x12 and scsi.lun == 0 and usb.bInterfaceProtocol == 0x50"#;

/// For each device and direction, in order: the rule that dropped a transfer, and the start of its payload.
type Drops = BTreeMap<String, Vec<[Value; 2]>>;

fn drops_seen_live(guest: &Guest) -> Drops {
    let mut drops = Drops::new();
    for line in guest.read("drops").lines().skip(1) {
        let mut dropped: Value = serde_json::from_str(line).unwrap();
        assert_eq!(dropped["lost"], 0);
        if dropped["layer"] == "transfers" {
            let verdict = ["rule", "payload"].map(|key| dropped[key].take());
            drops.entry(dropped["flow"].to_string()).or_default().push(verdict);
        }
    }
    drops
}

fn drops_in_capture(policy: &str, capture: &str) -> Drops {
    let ((verdicts, summary), mut drops) = (limen(&["test", "--json", policy, capture]).replay(), Drops::new());
    let note = |frame: &Frame<'_>| {
        let (verdict, (header, data)) = (&verdicts[frame.number as usize - 1], frame.data.split_at(64));
        if verdict["verdict"] == "drop" {
            let rule = summary["rules"].as_array().unwrap().iter().position(|rule| rule["rule"] == verdict["rule"]);
            // An isochronous transfer's packets are listed before its data, 16 bytes each.
            let payload: Vec<_> = data.iter().skip(16 * usize::from(header[60])).take(64).collect();
            let flow = json!([header[12], header[11], header[8] == b'C']);
            drops.entry(flow.to_string()).or_default().push([json!(rule), json!(payload)]);
        }
        Ok::<_, limen_capture::Error>(())
    };
    Capture::open(capture.as_ref()).unwrap().read(&|_| (), note).unwrap();
    assert!(drops.len() > 5, "{drops:?}");
    drops
}

#[test]
fn live_verdicts_equal_those_on_a_capture_of_the_same_traffic() {
    in_guest_with(CHECKED, &SILENT_SPEAKER, |guest| {
        let policies = [guest.policy("transfers", TRANSFERS), guest.policy("commands", COMMANDS)];
        ["usbmon", "usbfs", "typist"].into_iter().for_each(|tool| guest.build(tool));
        guest.ok("modprobe usbmon; usbmon >/tmp/usb.pcap &");
        guest.until("test -s /tmp/usb.pcap");
        guest.install(&format!("{},monitor {},monitor", policies[0], policies[1]));
        guest.watch("/tmp/drops", "frames");

        for (id, transport) in [("stick", Transport::BulkOnly), ("uas", Transport::Uas)] {
            guest.plug_drive(id, transport);
            let disk = guest.disk(id);
            guest.ok(&format!("dd if={disk} of={disk} bs=16k count=12 seek=20 iflag=direct oflag=direct"));
            guest.unplug(id);
        }
        guest.plug("usb-audio,id=speaker,audiodev=silence,serial=speaker");
        guest.ok(&format!("usbfs {} sound 1", guest.usbfs_node("speaker")));
        guest.plug("usb-kbd,id=keys,serial=keys");
        guest.plug("usb-mouse,id=mouse,serial=mouse");
        guest.until("ls /dev/input/event1 && test $(ls /sys/bus/hid/devices/*/input/*/ | grep -c ^event) = 2");
        guest.ok("for events in /dev/input/event*; do sleep 1000 <$events & done; sleep 1");
        guest.type_keys(&["a", "shift", "b", "c", "d", "e"], std::time::Duration::from_millis(100));
        guest.qmp("human-monitor-command", json!({ "command-line": "mouse_button 1" }));
        guest.ok("sleep 1");
        ["speaker", "keys", "mouse"].into_iter().for_each(|id| guest.unplug(id));
        guest.until("! ls /sys/bus/usb/devices | grep -x '[0-9]*-[1-9]'");
        guest.ok("modprobe dummy_hcd; modprobe rig_gadget claimed_endpoints=1");
        guest.until("grep -x 0b49 /sys/bus/usb/devices/*/idVendor");
        guest.ok("sleep 1; rmmod rig_gadget; sleep 1; cp /tmp/usb.pcap /tmp/drops .");

        assert_eq!(drops_seen_live(guest), drops_in_capture(&policies[0], &guest.files.path("usb.pcap")));
        let status = guest.status();
        for (policy, live) in policies.iter().zip(status["layers"].as_array().unwrap()) {
            let (_, summary) = limen(&["test", "--json", policy, &guest.files.path("usb.pcap")]).replay();
            // The root hubs also talk before the policy is in force, and so the first rule is left out.
            let rules = summary["rules"].as_array().unwrap().iter().zip(live["rules"].as_array().unwrap()).skip(1);
            let figures = |rule: &Value| ["packets", "bytes", "dropped"].map(|key| rule[key].as_u64().unwrap());
            let rules: Vec<_> = rules.map(|(offline, live)| (offline, figures(offline), figures(live))).collect();
            assert!(rules.iter().all(|(_, offline, live)| offline == live), "{rules:?}");
            assert!(rules.iter().all(|(_, _, [events, ..])| *events > 0), "a rule was not put to the test: {rules:?}");
        }
    });
}
