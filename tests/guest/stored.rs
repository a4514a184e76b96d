//! What a release stored opens whole. tests/stored says how each file was made.

use serde_json::{Value, json};

use crate::control::writes;
use crate::harness::repository;
use crate::rig::{CHECKED, Transport, in_guest_with};

#[test]
fn policies_and_decisions_of_version_1_are_in_force() {
    in_guest_with(CHECKED, &["-device", "pcie-root-port,id=bay,chassis=1,slot=1,hotplug=on"], |guest| {
        let stored = repository().join("tests/stored/1/peripherals.json");
        guest.ok(&format!("cp {} /var/lib/limen; limen serve 2>log &", stored.display()));
        guest.until("grep /control /proc/net/unix");
        let status = guest.sh("limen status --json").exits(0).json()["peripherals"].take();
        let describe =
            |policy: &Value| json!([policy["name"], policy["monitor"], policy["rules"][0]["enforced_by"][0]]);
        assert_eq!(
            status["policies"].as_array().unwrap().iter().map(describe).collect::<Value>(),
            json!([
                ["usbguard", false, "sysfs"],
                ["storage", false, "module"],
                ["marked", false, "module"],
                ["cards", true, "sysfs"],
            ])
        );
        assert_eq!((&status["problems"], &status["seconds_to_confirm"]), (&json!([]), &Value::Null));

        for keyboard in ["own", "visitor", "stranger"] {
            guest.plug_keyboard(keyboard);
        }
        for drive in ["stick", "backup", "lost"] {
            guest.plug_drive(drive, Transport::BulkOnly);
        }
        let allowed =
            ["own", "visitor", "stranger", "stick", "lost"].map(|serial| guest.judged(serial)["allowed"] == true);
        assert_eq!(allowed, [true, true, false, true, false]);

        // The change that allowed writing was never confirmed.
        let (stick, backup) = (guest.disk("stick"), guest.disk("backup"));
        guest.until(&format!("blockdev --getro {backup} | grep -x 1"));
        assert!(!writes(guest, &stick, 0) && !writes(guest, &backup, 0));
        guest.ok("limen remove --name marked");
        assert!(!writes(guest, &stick, 0) && writes(guest, &backup, 0));
        guest.sh(&format!("sg_raw --readonly {stick} 1b 00 00 00 01 00")).says("Write protected");

        guest.plug("e1000e,id=card,bus=bay,romfile=");
        guest.until("echo 1 >/sys/bus/pci/rescan; limen devices | grep '8086:10d3 *blocked .*`limen block`, for good'");
        guest.ok("grep -q no-eject /etc/limen/boot/store; test -e /var/lib/limen/version-1/peripherals.json");
    });
}
