//! Read-only storage, seen from the drive's side.

use std::fs;
use std::time::{Duration, Instant};

use crate::harness::{have_tools, shipped};
use crate::rig::{Guest, Transport, in_guest};

pub fn image(guest: &Guest, id: &str) -> Vec<u8> {
    fs::read(guest.files.path(&format!("{id}.img"))).unwrap()
}

fn stays_unchanged(guest: &Guest, transport: Transport) {
    let id = if transport == Transport::Uas { "uas" } else { "bulk-only" };
    guest.plug_drive(id, transport);
    let (disk, usbfs, before) = (guest.disk(id), guest.usbfs_node(id), image(guest, id));
    let name = disk.trim_start_matches("/dev/");
    let writes = [
        format!("dd if=/dev/zero of={disk} bs=256k seek=1 count=1 oflag=direct"),
        format!("dd if=/dev/zero of={disk} bs=4k seek=2 count=1 conv=fsync"),
        format!("sg_raw --readonly -s 512 -i /dev/zero {disk} 2a 00 00 00 00 03 00 00 01 00"),
        format!("sg_write_same --10 --lba=4 --num=1 /dev/$(ls /sys/block/{name}/device/scsi_generic)"),
        format!("usbfs {usbfs} {id} write"),
    ];
    let complaints = [
        "Read-only file system",
        "Read-only file system",
        "Write protected",
        "protect",
        "submit: Operation not permitted",
    ];

    guest.install("");
    // A descriptor from before the policy is of no use either.
    let stale = format!(
        "exec 4>{disk}; drive install {}; dd if=/dev/zero count=8 conv=fsync >&4",
        shipped("read-only-storage")
    );
    guest.sh(&stale).exits(1).says("Operation not permitted");
    guest.ok(&format!("dd if={disk} bs=1M iflag=direct | cmp - {id}.img"));
    for (write, complaint) in writes.iter().zip(complaints) {
        let start = Instant::now();
        assert_ne!(guest.sh(write).says(complaint).status, 0);
        assert!(start.elapsed() < Duration::from_secs(10), "{write}");
    }
    guest.ok(&format!("usbfs {usbfs} {id} read >block; cmp -n 512 block {id}.img"));
    // The first two are refused at the open, and send no command.
    assert_eq!(guest.status()["layers"][0]["rules"][0]["dropped"], writes.len() - 2);

    guest.install("");
    guest.ok(&format!(
        "echo {}:1.0 >/sys/bus/usb/drivers_probe; sync",
        guest.usb_device(id).rsplit('/').next().unwrap()
    ));
    assert_eq!(guest.disk(id), disk);
    assert!(image(guest, id) == before, "a write got through");
    for write in writes {
        let before = image(guest, id);
        guest.ok(&write);
        assert!(image(guest, id) != before, "with no policy, `{write}` changed nothing");
    }
    guest.unplug(id);
}

#[test]
fn a_read_only_drive_is_unchanged_by_any_way_of_writing() {
    if !have_tools(&["sg_raw"]) {
        return;
    }
    in_guest(|guest| {
        guest.build("usbfs");
        stays_unchanged(guest, Transport::BulkOnly);
        stays_unchanged(guest, Transport::Uas);
        assert!(!guest.ok("dmesg").contains("reset SuperSpeed"));
    });
}
