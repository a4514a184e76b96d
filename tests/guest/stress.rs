//! Swaps, plugs and reloads, while two drives are busy.

use std::time::Duration;

use crate::harness::{count, shipped};
use crate::rig::{CHECKED, Guest, Transport, in_guest_with};
use crate::storage::image;

/// With a thread for each processor, a busy guest of QEMU 7.2 can crash when its kernel patches its own code.
const TAKING_TURNS: [&str; 2] = ["-accel", "tcg,thread=single"];
const DRIVES: [(&str, Transport); 2] = [("stick", Transport::BulkOnly), ("uas", Transport::Uas)];
/// Reads from every hook that a drive passes, and keeps state for each device.
const BUSY: &str = r#"counter seen
    drop if scsi.write
    drop on usb, scsi, open if usb.malformed or hid.keys or process.exe == "/nowhere"
    drop on open if process.cgroup == "/nowhere"
    allow limit 1000000/second if usb.interfaces == 08:*:* then seen += 1"#;

/// Runs a command over and over for each drive, while `work` is done. It must succeed each time.
fn during(guest: &Guest, command: &str, work: impl FnOnce()) {
    guest.ok("rm -f /run/stop /run/*.ran /run/*.end");
    for (id, _) in DRIVES {
        let (disk, run) = (guest.disk(id), format!("/run/{id}"));
        let body = format!("if {command}; then echo good; else echo bad; fi");
        guest.ok(&format!("id={id} disk={disk}; (until [ -e /run/stop ]; do {body}; done >{run}.ran; : >{run}.end) &"));
    }
    guest.until("test -s /run/stick.ran -a -s /run/uas.ran");
    work();
    guest.until(": >/run/stop; test -e /run/stick.end -a -e /run/uas.end");
    let rounds = guest.ok("sort /run/*.ran | uniq -c");
    println!("{rounds}");
    assert!(!rounds.contains("bad"));
}

#[test]
fn nothing_slips_through_or_is_corrupted_by_swaps_plugs_and_reloads() {
    in_guest_with(CHECKED, &TAKING_TURNS, |guest| {
        guest.patience = Duration::from_secs(900);
        let (read_only, busy) = (shipped("read-only-storage"), guest.policy("busy", BUSY));
        DRIVES.into_iter().for_each(|(id, transport)| guest.plug_drive(id, transport));
        let images = || DRIVES.map(|(id, _)| image(guest, id));
        let before = images();
        guest.build("hammer");
        guest.ok("cp stick.img uas.img /tmp");

        guest.install(&read_only);
        let other = guest.policy("other", "drop if scsi.opcode in { 0x0a, 0x2a, 0x8a, 0xaa }");
        during(guest, "hammer $disk /tmp/$id.img write", || {
            guest.drive(&format!("swap {} {other} {read_only}", count(100, 1000))).exits(0);
            // These arm and disarm hooks as well.
            guest.drive(&format!("swap {} {read_only} {busy}", count(2, 10))).exits(0);
            for _ in 0..count(3, 100) {
                guest.plug("usb-kbd,id=keys,serial=keys");
                guest.plug_drive("visitor", Transport::Uas);
                guest.disk("visitor");
                guest.usb_device("keys");
                ["keys", "visitor"].into_iter().for_each(|id| guest.unplug(id));
                guest.until("! grep -qx -e keys -e visitor /sys/bus/usb/devices/*/serial");
            }
        });
        during(guest, "hammer $disk /tmp/$id.img", || {
            for _ in 0..count(2, 50) {
                guest.ok(&format!("drive install; rmmod limen_open limen_scsi limen_usb limen; drive install {busy}"));
            }
        });
        assert!(images() == before);

        guest.install("");
        guest.sh(&format!("hammer {} /tmp/uas.img write", guest.disk("uas"))).exits(1).says("a write got through");
    });
}
