//! The audit trail, beside that of USBGuard's own daemon, and what else is taken over from its settings.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::harness::count;
use crate::plugging::Usbguard;
use crate::pretender::{DRIVE, Pretender};
use crate::rig::{Guest, in_guest};

const AS_USER: &str = "setpriv --reuid 1000 --regid 1000 --clear-groups";
const AS_NOBODY: &str = "setpriv --reuid 65534 --regid 65534 --clear-groups";

/// Each entry of an audit file: its type, and its device's place, id, serial number, hash and new target.
fn entries(guest: &Guest, file: &str) -> BTreeSet<[String; 6]> {
    let entry = |line: &str| {
        let after =
            |key: &str, end| line.split_once(key).and_then(|(_, rest)| rest.split(end).next()).unwrap_or_default();
        let quoted = [" type='", "system_name='", "target.new='"].map(|key| after(key, '\''));
        [quoted[0], quoted[1], after(" id ", ' '), after("serial \"", '"'), after(" hash \"", '"'), quoted[2]]
            .map(String::from)
    };
    guest.ok(&format!("cat {file}")).lines().map(entry).collect()
}

/// One device is allowed, one is blocked and then allowed by `allow`, and one is rejected.
fn plug_and_decide(guest: &Guest, file: &str, allow: &str) {
    let logged = |pattern: &str| guest.until(&format!("grep \"{pattern}\" {file}"));
    for (port, (model, serial, target)) in
        [("kbd", "own", "allow"), ("mouse", "visitor", "block")].into_iter().enumerate()
    {
        guest.plug(&format!("usb-{model},id={serial},serial={serial},port={}", port + 1));
        guest.until(&format!("grep 'serial \"{serial}' {file} | grep \"target.new='{target}\""));
    }
    guest.plug("usb-tablet,id=tablet,serial=tablet,port=3");
    guest.until(&format!("grep tablet {file} | grep Device.Remove"));
    guest.ok(allow);
    logged("visitor.*target.new='allow\\|target.new='allow.*visitor");
    for serial in ["own", "visitor", "tablet"] {
        guest.unplug(serial);
        guest.until(&format!("grep 'serial \"{serial}' {file} | grep Device.Remove"));
    }
}

fn history(guest: &Guest, of: &str) -> Vec<Value> {
    guest.ok(&format!("limen history --json {of}")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn it_has_all_that_usbguard_logs_and_outlasts_a_kill() {
    let Some(usbguard) = Usbguard::find() else {
        return;
    };
    in_guest(|guest| {
        usbguard.copy_to(guest);
        guest.files.write(
            "rules",
            "allow serial \"own\"\nreject serial \"tablet\"\nallow with-interface 08:*:* if !rule-applied\n",
        );
        guest.files.write(
            "settings",
            "RuleFile=/run/rules\nIPCAllowedUsers=root\nIPCAllowedGroups=user\nAuditFilePath=/run/audit\n",
        );
        guest.ok("mkdir /dev/shm; install -m 600 rules settings /run; ./usbguard-daemon -c /run/settings & echo $! >/run/pid");
        guest.until("./usbguard list-devices | grep allow");
        plug_and_decide(guest, "/run/audit", "./usbguard allow-device $(./usbguard list-devices -b | cut -d: -f1)");
        guest.sh("limen apply /run/settings --dry-run").exits(0).says("usbguard-daemon is running");
        guest.ok("kill -9 $(cat /run/pid); mv /run/audit /run/theirs");

        guest
            .sh("limen apply /run/settings")
            .exits(0)
            .says("/run/audit")
            .says("the group user may list devices, and allow");
        guest.sh(&format!("{AS_NOBODY} limen devices")).exits(3).says("root");
        guest.sh(&format!("{AS_USER} limen remove --peripherals")).exits(3).says("root");
        plug_and_decide(
            guest,
            "/run/audit",
            &format!("{AS_USER} limen devices | grep blocked; {AS_USER} limen allow 1-2"),
        );
        let (theirs, ours) = (entries(guest, "/run/theirs"), entries(guest, "/run/audit"));
        // Limen's file has no `reject`: it says `block`, and then that the device has gone.
        let missing =
            theirs.iter().filter(|&entry| !ours.contains(&entry.clone().map(|part| part.replace("reject", "block"))));
        let missing: Vec<_> = missing.collect();
        assert!(missing.is_empty(), "{}is without {missing:#?}", guest.ok("cat /run/audit"));
        println!("USBGuard logs {} distinct events", theirs.len());
        assert!(theirs.len() >= 12, "{theirs:#?}");

        // One goes and one comes while no daemon runs, and the rule lets in only the first drive that it meets.
        guest.plug_keyboard("own");
        guest.judged("own");
        guest.ok("kill -9 $(cat /run/limen/pid)");
        guest.pull_out("own");
        guest.pretend(&Pretender::new("first", (0x1209, 1), &[DRIVE]));
        guest.ok("limen serve 2>log &");
        guest.until("grep first log");
        guest.pretend(&Pretender::new("second", (0x1209, 2), &[DRIVE]));
        assert_eq!(["first", "second"].map(|serial| guest.judged(serial)["allowed"] == true), [true, false]);
        let all = history(guest, "");
        let story = |serial: &str| {
            let own = all.iter().filter(|entry| entry["serial"] == serial);
            Vec::from_iter(own.map(|entry| {
                format!("{} {} {} {}", entry["event"], entry["allowed"], entry["rule"], entry["by"]).replace('"', "")
            }))
        };
        let (comes, goes) = ("plugged-in true line 1 of rules null", "unplugged true line 1 of rules null");
        assert_eq!(story("own"), [comes, goes, comes, goes]);
        let visit = [
            "plugged-in false null null",
            "verdict true null user",
            "decision true null user",
            "unplugged true null user",
        ];
        assert_eq!(story("visitor"), visit);
        assert_eq!(story("first"), ["plugged-in true line 3 of rules null"]);

        storm(guest);
    });
}

/// A device that comes and goes as fast as the kernel will have it uses up its own port's entries, and no other's.
fn storm(guest: &Guest) {
    let visits = count(0, 60);
    if visits == 0 {
        return;
    }
    guest.prepare_pretender(&Pretender::new("restless", (0x1209, 3), &[DRIVE]));
    for _ in 0..visits {
        guest.ok("pretend /run/restless >/dev/null & until grep -qx restless /sys/bus/usb/devices/*/serial; do :; done
            kill $!; while grep -qx restless /sys/bus/usb/devices/*/serial; do :; done");
    }
    guest.plug_keyboard("own");
    guest.until("tail -1 log | grep 'own\", hash' || grep 'entries were left out' log");
    guest.until("grep 'entries were left out' log");
    let entries = history(guest, "1209:0003");
    assert!((60..75).contains(&entries.len()), "{}", entries.len());
    assert_eq!(history(guest, "0627:0001").last().unwrap()["event"], "plugged-in");
}
