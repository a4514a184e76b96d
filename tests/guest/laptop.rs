//! A laptop's ordinary devices, under `limen setup` and then under every ready-made policy that names no device.

use std::time::Duration;

use crate::harness::{files_under, repository};
use crate::pretender::{BULK_PAIR, INTERRUPT_IN, Pretender};
use crate::rig::{CHECKED, Transport, in_guest_with};

/// Those that must be edited to name a device, a port or a program.
const TO_BE_EDITED: [&str; 4] = ["charge-only-port", "known-keyboards", "typed-sudo", "webcam-for-one-program"];
/// Report 0 is a bit for each of volume up and volume down.
const VOLUME_KEYS: &[u8] =
    b"\x05\x0c\x09\x01\xa1\x01\x09\xe9\x09\xea\x25\x01\x75\x01\x95\x02\x81\x02\x95\x06\x81\x01\xc0";

/// 64 bytes each way, on the FIDO Alliance's page.
const FIDO: &[u8] = b"\x06\xd0\xf1\x09\x01\xa1\x01\x09\x20\x26\xff\x00\x75\x08\x95\x40\x81\x02\x09\x21\x91\x02\xc0";

#[test]
fn ordinary_devices_work_under_setup_and_under_every_policy_at_once() {
    in_guest_with(CHECKED, &["-audiodev", "none,id=silence"], |guest| {
        guest.build("usbfs");
        guest.plug("usb-hub,id=hub,serial=hub,port=1");
        guest.plug("usb-kbd,id=keys,serial=keys,port=1.1");
        guest.plug("usb-mouse,id=mouse,serial=mouse,port=1.2");
        guest.plug("usb-audio,id=speaker,audiodev=silence,serial=speaker,port=2");
        let token = Pretender::new("token", (0x1050, 0x0406), &[([3, 0, 0], INTERRUPT_IN), ([0x0b, 0, 0], BULK_PAIR)]);
        guest.pretend(&Pretender { report_descriptor: FIDO, ..token });
        guest.plug_drive("stick", Transport::BulkOnly);
        let headset = Pretender::new("headset", (0x1209, 3), &[([1, 1, 0], &[]), ([3, 0, 0], INTERRUPT_IN)]);
        guest.pretend(&Pretender { report_descriptor: VOLUME_KEYS, ..headset });
        for serial in ["keys", "mouse", "speaker", "token", "stick"] {
            guest.usb_device(serial);
        }

        // There is no logind here, and then a stand-in for one with nobody logged in.
        guest
            .sh("limen setup --dry-run; test ! -e /etc/limen/allowlist.limen")
            .exits(0)
            .says("`no-new-devices-while-locked` is left out");
        guest.command("loginctl", "true");
        guest.command("busctl", "exec sleep 1000");
        guest
            .sh("limen setup; limen confirm")
            .exits(0)
            .says("learned 7 devices")
            .says("in force: allowlist, storage-is-no-keyboard");

        let files = files_under(&repository().join("policies/peripherals"));
        let named = files.iter().map(|file| (file.display(), file.file_stem().unwrap().to_str().unwrap()));
        let in_force = guest.ok("limen status");
        let others = named.filter(|(_, name)| !TO_BE_EDITED.contains(name) && !in_force.contains(&format!("`{name}`")));
        guest.ok(&String::from_iter(others.map(|(file, name)| format!("limen apply {file} --name {name}\n"))));
        let status = guest.sh("limen status --json").exits(0).json();
        assert_eq!(status["peripherals"]["policies"].as_array().unwrap().len(), 1 + files.len() - TO_BE_EDITED.len());

        // Each is found again under them all.
        guest.ok("rmmod xhci_pci; modprobe xhci_pci");
        guest.plug_keyboard("stranger");
        assert_eq!(guest.judged("stranger")["allowed"], false);
        guest.pull_out("stranger");
        let listen = |serial: &str| {
            let events = guest.until(&format!("ls {}/*/*/input/*/ | grep ^event", guest.usb_device(serial)));
            guest.ok(&format!("cat /dev/input/{events} >/run/{serial}.events & sleep 0.3"));
        };
        let heard = |serial: &str, code: u16| {
            guest.until(&format!("od -An -tx4 -w24 /run/{serial}.events | grep '{code:04x}0001 00000001'"));
        };
        for serial in ["keys", "mouse", "headset"] {
            listen(serial);
        }
        guest.type_keys(&["a"], Duration::ZERO);
        guest.qmp("human-monitor-command", serde_json::json!({ "command-line": "mouse_button 1" }));
        guest.ok("printf '\\001' >/run/headset/input");
        for (serial, code) in [("keys", 30), ("mouse", 0x110), ("headset", 115)] {
            heard(serial, code);
        }
        let disk = guest.disk("stick");
        guest.ok(&format!("cmp -n 65536 {disk} stick.img; ! dd if=/dev/zero of={disk} count=1"));
        guest.ok(&format!("usbfs {} sound 1", guest.usbfs_node("speaker")));

        // A security key is sent a nonce, and answers with it.
        let token = guest.until(&format!("ls {}/*/*/hidraw", guest.usb_device("token")));
        guest.files.write("hello", [&b"\0\xff\xff\xff\xff\x86\0\x08a nonce!"[..], &[0; 49]].concat());
        guest.ok(&format!(
            "exec 4<>/dev/{token}; sleep 0.3; cat hello >&4; tail -c 64 hello >/run/token/input
            timeout 20 head -c 64 <&4 | grep -a 'a nonce!'"
        ));
        guest.sh("limen devices | grep 'traffic was dropped\\|blocked'").exits(1);
    });
}
