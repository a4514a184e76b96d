//! Nobody is locked out, and a policy outlasts the daemon and the boot.

use crate::control::writes;
use crate::harness::shipped;
use crate::rig::{CHECKED, Guest, SLEEPING, Transport, in_guest, in_guest_with};
use crate::storage::image;

const ALLOWLIST: &str =
    "policy peripherals\ndefault drop on plug\nallow on plug if usb.root_hub or usb.serial == \"own\"\n";

fn start_daemon(guest: &Guest) {
    guest.ok("limen serve 2>>log & echo $! >/run/pid");
    guest.until("grep /control /proc/net/unix");
}

fn is_writable(guest: &Guest, disk: &str) -> bool {
    writes(guest, disk, 0)
}

#[test]
fn the_last_keyboard_and_a_disk_in_use_are_kept_and_a_trial_is_undone() {
    in_guest(|guest| {
        guest.plug_keyboard("own");
        guest.plug_drive("stick", Transport::BulkOnly);
        let (disk, keyboard) = (guest.disk("stick"), guest.usb_device("own"));
        guest.until(&format!("ls {keyboard}/*/*/input"));
        let (no_keyboards, no_keys, read_only) = (
            guest.policy("keyboards", "drop on plug if usb.interfaces == 03:*:*"),
            shipped("known-keyboards"),
            shipped("read-only-storage"),
        );
        guest.sh(&format!("limen apply --dry-run {no_keyboards}")).exits(0).says("QEMU USB Keyboard (all of it)");
        guest.sh(&format!("limen apply {no_keyboards}")).exits(2).says("is the last keyboard");
        guest.sh(&format!("limen apply {no_keys}")).exits(2).says("(typing)").says("is the last keyboard");
        guest.sh("limen block 0627:0001").exits(2).says("is the last keyboard");
        guest.ok(&format!("mkswap {disk}; swapon {disk}"));
        guest.sh(&format!("limen apply {read_only}")).exits(2).says("is in use");
        guest.ok(&format!("swapoff {disk}; limen apply --monitor {no_keyboards}"));
        assert_eq!(guest.drivers("own"), "usbhid");
        guest.sh("cat /run/limen/log").says("would block");
        guest.ok("limen watch --count 1 >seen &");
        guest.until("test $(grep -c /events /proc/net/unix) = 2");

        guest.ok(&format!("limen apply {read_only} --confirm 600; limen confirm"));
        guest.until(&format!(
            "! sg_raw --readonly -s 512 -i /dev/zero {disk} 2a 0 0 0 0 0 0 0 1 0 && grep 'drop scsi to .*: read-only' seen"
        ));
        guest.sh("limen status").exits(0).says("read-only").says("module");
        guest.ok(&format!("limen apply {no_keyboards} --force --confirm 5; grep -x 0 {keyboard}/authorized"));
        assert!(is_writable(guest, &disk));
        guest.until(&format!("ls {keyboard}/*/*/input"));
        assert!(!is_writable(guest, &disk));
        guest.sh("limen confirm").exits(1);

        for request in [format!("apply {no_keys} --force"), "remove --peripherals".into(), "allow 0627:0001".into()] {
            guest
                .sh(&format!("setpriv --reuid 1000 --regid 1000 --clear-groups limen {request}"))
                .exits(3)
                .says("root");
        }
    });
}

#[test]
fn policies_and_decisions_outlast_the_daemon_and_the_boot() {
    in_guest_with(&format!("{CHECKED} {SLEEPING}"), &[], |guest| {
        let (allowlist, read_only) = (guest.files.write("allowlist", ALLOWLIST), shipped("read-only-storage"));
        start_daemon(guest);
        guest.ok(&format!("limen apply {allowlist}; limen apply {read_only} --name storage"));
        guest.plug_drive("stick", Transport::Uas);
        guest.plug("usb-kbd,id=visitor,serial=visitor,port=2");
        let [stick, visitor] = ["stick", "visitor"].map(|serial| guest.judged(serial));
        assert!(stick["allowed"] == false && stick["why"] == "the default of the policy `default`", "{stick}");
        guest.ok(&format!("limen allow --always {}; limen allow {}", stick["port"], visitor["port"]));
        assert_eq!(guest.drivers("visitor"), "usbhid");
        // As a dock's devices do after sleep, it comes back at a new address.
        guest.pull_out("visitor");
        guest.plug("usb-kbd,id=visitor,serial=visitor,port=2");
        assert_eq!(guest.judged("visitor")["allowed"], true);

        guest.ok("kill -9 $(cat /run/pid)");
        guest.plug_keyboard("own");
        assert_eq!(guest.judged("own")["allowed"], false);
        assert!(!is_writable(guest, &guest.disk("stick")));
        guest.sh("limen status").says("the daemon is not running");
        start_daemon(guest);
        assert_eq!([guest.drivers("own"), guest.drivers("visitor")], ["usbhid"; 2]);

        // The power fails before this is confirmed.
        guest.ok(&format!(
            "limen apply {} --force --confirm 600",
            guest.policy("lax", "drop on plug if usb.serial == \"own\"")
        ));
        let (disk, own) = (guest.disk("stick"), guest.usb_device("own"));
        let before = image(guest, "stick");
        let tries = format!(
            "dd if={disk} of=/dev/null count=1 iflag=direct && echo read; dd if=/dev/zero of={disk} count=1 conv=fsync || echo unwritten"
        );
        assert_eq!(guest.after_sleep(&format!("echo $({tries}; cat {own}/authorized)")), "read unwritten 0");
        assert!(image(guest, "stick") == before);
        guest.ok("rmmod xhci_pci");
        guest.plug_drive("stick", Transport::Uas);
        guest.plug_keyboard("visitor");
        start_daemon(guest);
        guest.ok("dmesg -C; modprobe xhci_pci");
        assert!(!is_writable(guest, &guest.disk("stick")));
        assert_eq!(guest.judged("visitor")["allowed"], false);
        guest.ok("! dmesg | grep input:");

        guest.reboot(&format!("{CHECKED} limen=off"));
        start_daemon(guest);
        guest.plug_drive("other", Transport::BulkOnly);
        assert!(is_writable(guest, &guest.disk("other")));
        guest.sh("limen status").says("limen=off");
    });
}

#[test]
fn without_the_module_a_policy_is_refused_whole_or_left_to_the_block_layer() {
    in_guest(|guest| {
        guest.plug_drive("early", Transport::BulkOnly);
        let (disk, read_only) = (guest.disk("early"), shipped("read-only-storage"));
        let mixed = guest.policy("mixed", "drop on plug if usb.serial == \"early\"\ndrop if hid.keys");
        // BPF LSM needs the kernel's types.
        guest.ok("echo 1 >/proc/sys/kernel/modules_disabled; mount -t tmpfs none /sys/kernel/btf");
        guest.sh(&format!("limen apply {mixed}")).exits(3);
        guest.sh(&format!("limen apply {mixed} --block-layer")).exits(2).says("mixed.limen:4");
        for flag in ["--dry-run", ""] {
            guest.sh(&format!("limen apply {read_only} {flag}")).exits(3).says("--block-layer");
        }
        assert!(is_writable(guest, &disk));

        guest.sh(&format!("limen apply {read_only} --block-layer")).exits(0).says("weaker");
        guest.plug_drive("late", Transport::Uas);
        let late = guest.disk("late");
        guest.until(&format!("blockdev --getro {late} | grep -x 1"));
        assert!(!is_writable(guest, &disk) && !is_writable(guest, &late));
        guest.sh("limen status").says("block layer (weaker)");
        guest.plug(&format!("usb-mtp,serial=phone,rootdir={}", guest.files.path("")));
        assert!(
            guest.judged("phone")["interfaces"][0]["why"].to_string().contains("no module enforces `read-only-files`")
        );
        guest.ok("limen remove --peripherals");
        assert!(is_writable(guest, &disk) && is_writable(guest, &late));
    });
}
