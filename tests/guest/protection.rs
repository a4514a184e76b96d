//! Read-only storage, seen from the user's side. The oracle is a drive whose own switch is set.

use std::fs;

use crate::harness::{have_tools, shipped};
use crate::rig::{Guest, Transport, in_guest};
use crate::storage::image;

/// Partitions of vfat, exfat, ext4, and ext4 that was never unmounted.
const FORMAT: &str = r#"
printf ',8M\n,8M\n,8M\n,8M\n' | sfdisk -q $1
mkfs.vfat ${1}1; mkfs.exfat ${1}2; mkfs.ext4 -q ${1}3; mkfs.ext4 -q ${1}4
mkdir -p /mnt
for part in 1 2 3; do mount $1$part /mnt; echo kept >/mnt/old; umount /mnt; done
mount ${1}4 /mnt; echo kept >/mnt/old; sync
cp blank.img formatted.img
umount /mnt"#;

/// Says what each command printed, and its status.
const USE: &str = r#"
try() { echo "\$ $*"; "$@"; echo "exit $?"; }
{
    try cat /sys/block/${1#/dev/}/ro
    try sh -c "sg_modes --six $1 | grep -o WP=."
    try dd if=/dev/zero of=$1 count=1 status=none
    for part in 1 2 3 4; do
        echo report >/tmp/report
        try blockdev --getro $1$part
        try mount $1$part /mnt
        mountpoint -q /mnt || try mount -o ro,noload $1$part /mnt
        try mv /tmp/report /mnt
        try rm -f /mnt/old
        try mount -o remount,rw /mnt
        try sync -f /mnt
        try umount /mnt
        try cat /tmp/report
    done
} 2>&1 | sed "s/${1#/dev/}/DISK/g""#;

fn plug(guest: &Guest, id: &str, transport: Transport, is_protected: bool) -> String {
    fs::copy(guest.files.path("formatted.img"), guest.files.path(&format!("{id}.img"))).unwrap();
    guest.plug_drive_with_switch(id, transport, is_protected);
    let disk = guest.disk(id);
    guest.until(&format!("test -e {disk}4"));
    disk
}

fn is_marked(guest: &Guest, disk: &str) -> bool {
    guest.ok(&format!("blockdev --getro {disk}")) == "1"
}

fn behaves_as_if_its_switch_were_set(guest: &Guest, transport: Transport) {
    let [switched, present, late] = ["switched", "present", "late"].map(|role| format!("{role}-{transport:?}"));
    let switched_disk = plug(guest, &switched, transport, true);
    let expected = guest.ok(&format!("use {switched_disk}"));
    println!("{expected}");
    assert!(expected.contains("WP=1"));
    assert_eq!(expected.matches("write-protected, mounted read-only").count(), 3);
    assert_eq!(expected.matches("$ cat /tmp/report\nreport\nexit 0").count(), 4);

    let present_disk = plug(guest, &present, transport, false);
    guest.ok(&format!("limen apply {}; dmesg -C", shipped("read-only-storage")));
    let late_disk = plug(guest, &late, transport, false);
    assert_eq!(guest.ok("dmesg | grep -o 'Write Protect is .*'"), "Write Protect is on");
    for (id, disk) in [(&present, &present_disk), (&late, &late_disk)] {
        assert_eq!(guest.ok(&format!("use {disk}")), expected, "{id}");
        assert!(image(guest, id) == image(guest, "formatted"), "{id}");
    }

    guest.ok("limen remove --peripherals");
    assert!(is_marked(guest, &switched_disk));
    for disk in [present_disk, late_disk] {
        guest.ok(&format!("mount {disk}1 /mnt; mv /tmp/report /mnt; umount /mnt; mount {disk}1 /mnt"));
        guest.ok("mv /mnt/report /tmp; umount /mnt");
    }
    for id in [switched, present, late] {
        guest.pull_out(&id);
    }
}

/// Under the quirk `w`, the kernel does not ask a drive about its switch.
fn is_marked_even_if_never_asked(guest: &Guest) {
    guest.ok("echo 46f4:0001:w >/sys/module/usb_storage/parameters/quirks; modprobe sr_mod");
    guest.ok(&format!("limen apply {}", shipped("read-only-storage")));
    let disk = plug(guest, "quirky", Transport::BulkOnly, false);
    guest.ok("dmesg | grep 'Assuming Write Enabled'");
    guest.ok(&format!("echo 1 >/sys/block/{}/device/rescan", disk.trim_start_matches("/dev/")));
    guest.sh(&format!("mount {disk}1 /mnt; umount /mnt")).exits(0).says("write-protected");
    guest.plug("usb-bot,id=optical");
    guest.plug("scsi-cd,bus=optical.0");
    guest.qmp("qom-set", serde_json::json!({ "path": "optical", "property": "attached", "value": true }));
    assert_eq!(guest.until("cat /sys/block/sr0/ro"), "1");

    guest.ok("limen remove --peripherals; echo >/sys/module/usb_storage/parameters/quirks");
    assert_eq!(guest.ok("cat /sys/block/sr0/ro"), "0");
    assert!(!is_marked(guest, &disk));
    guest.pull_out("quirky");
}

fn is_marked_only_if_no_write_could_pass(guest: &Guest, disk: &str) {
    let cases = [
        ("allow on scsi if usb.serial == \"stick\"\ndrop if scsi.write", false),
        ("allow on scsi if usb.serial == \"other\"\ndrop if scsi.write", true),
        ("drop if scsi.opcode in { 0x2a, 0x8a } and scsi.cdb[2] == 0", false),
        ("allow if scsi.write and process.uid == 0\ndrop if scsi.write", false),
        ("counter keys\nallow if keys < 8 and hid.keys then keys += 1\ndrop if scsi.write", true),
        ("drop if scsi.write and scsi.lun == 1", false),
        ("drop if scsi.write and screen.locked", false),
    ];
    for (rules, is_protected) in cases {
        guest.install(&guest.policy("some", rules));
        assert_eq!(is_marked(guest, disk), is_protected, "{rules}");
    }
    for is_locked in [true, false] {
        guest.drive(&format!("lock {is_locked}")).exits(0);
        assert_eq!(is_marked(guest, disk), is_locked);
    }
    guest.install(&format!("{},monitor", shipped("read-only-storage")));
    assert!(!is_marked(guest, disk));
    guest.install("");
}

fn a_mounted_file_system_loses_nothing(guest: &Guest, disk: &str) {
    let apply = format!("limen apply {}", shipped("read-only-storage"));
    guest.ok(&format!("mount -o ro {disk}1 /mnt; {apply}; limen remove --peripherals; mount -o remount,rw /mnt"));
    // The file system is writable, however it looks from here.
    guest.sh(&format!("mount -o remount,bind,ro /mnt; {apply}")).exits(2).says("is in use");
    guest.ok("mount -o remount,bind,rw /mnt; echo cached >/mnt/new");
    guest.sh(&format!("{apply} --force")).exits(0).says("/mnt is now mounted read-only");
    guest.sh("mv /tmp/report /mnt").exits(1).says("Read-only file system");
    guest.ok(&format!("umount /mnt; mount {disk}1 /mnt; grep cached /mnt/new; umount /mnt"));

    // A trial that allowed writing ends.
    let lax = guest.policy("lax", "allow if scsi.write");
    guest.ok(&format!("limen apply {lax} --force --confirm 4; mount {disk}3 /mnt; echo cached >/mnt/new"));
    guest.until("grep ' /mnt ext4 ro' /proc/mounts");
    guest.ok(&format!("umount /mnt; mount {disk}3 /mnt; grep cached /mnt/new; umount /mnt"));
}

#[test]
fn a_drive_that_takes_no_write_looks_write_protected() {
    if !have_tools(&["sfdisk", "mkfs.vfat", "mkfs.exfat", "mkfs.ext4", "sg_modes"]) {
        return;
    }
    in_guest(|guest| {
        guest.command("format", &format!("set -e{FORMAT}"));
        guest.command("use", USE);
        guest.files.write("blank.img", vec![0; 34 << 20]);
        guest.plug_drive("blank", Transport::BulkOnly);
        guest.ok(&format!("modprobe -a vfat exfat ext4; format {}", guest.disk("blank")));
        guest.pull_out("blank");

        behaves_as_if_its_switch_were_set(guest, Transport::BulkOnly);
        behaves_as_if_its_switch_were_set(guest, Transport::Uas);
        is_marked_even_if_never_asked(guest);
        let disk = plug(guest, "stick", Transport::BulkOnly, false);
        is_marked_only_if_no_write_could_pass(guest, &disk);
        a_mounted_file_system_loses_nothing(guest, &disk);
    });
}
