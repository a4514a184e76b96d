//! The ready-made policies against devices that do what the name forbids in some other way than the usual one.

use std::fs;

use crate::harness::{have_tools, shipped};
use crate::pretender::{BULK_PAIR, DRIVE, Interface, Pretender};
use crate::rig::{Guest, in_guest};

const VENDORS_OWN: Interface<'_> = ([0xff, 0, 0], BULK_PAIR);

/// The rule that keeps a device's first interface out, or `None` if it is let in.
fn held_by(guest: &Guest, serial: &str) -> Option<String> {
    let interface = guest.judged(serial)["interfaces"][0].take();
    assert_eq!(interface["allowed"], interface["why"].is_null(), "{interface}");
    Some(interface["why"].as_str()?.split('`').nth(1)?.to_owned())
}

#[test]
fn a_phone_can_be_read_and_not_written_and_what_cannot_be_judged_is_held_back() {
    if !have_tools(&["mtp-connect"]) {
        return;
    }
    in_guest(|guest| {
        fs::create_dir(guest.files.path("phone")).unwrap();
        guest.files.write("phone/photo", "a photo");
        guest.files.write("secret", "a secret");
        let phone = guest.files.path("phone");
        guest.plug(&format!("usb-mtp,id=phone,serial=phone,readonly=off,rootdir={phone}"));
        guest.usb_device("phone");
        guest.ok("modprobe -a rtsx_usb ums_realtek cdc_subset");
        guest.pretend(&Pretender::new("reader", (0x0bda, 0x0129), &[([0xff, 6, 0x50], &[[0x01, 2], [0x82, 2]])]));
        guest.until("grep -q . reader.got");

        let applied = guest.sh(&format!("limen apply {} --name storage", shipped("read-only-storage")));
        applied.exits(0).says("0bda:0129 Maker Thing (interface 0): `card-reader`");
        let send = "mtp-sendfile secret /";
        guest.sh(send).says("Could not send object info");
        let delete = "mtp-connect --delete /photo";
        guest.sh(delete);
        guest.ok("mtp-connect --getfile /photo copy; cmp copy phone/photo");
        assert_eq!(fs::read_dir(&phone).unwrap().count(), 1);
        let port = guest.judged("phone")["port"].clone();
        guest.until(&format!("limen devices {port} | grep 'traffic was dropped: `read-only-files`'"));
        guest.ok(&format!("limen allow {port} --overrule storage; {send}; cmp secret phone/secret"));
        guest.ok(&format!("{delete}; test ! -e phone/photo"));

        guest.pretend(&Pretender::new("vendor", (0x1209, 2), &[VENDORS_OWN]));
        guest.pretend(&Pretender::new("subset", (0x049f, 0x505a), &[([2, 0x0a, 0], BULK_PAIR)]));
        // Its driver asks for the reader's status with a vendor's command, before any SCSI host exists.
        guest.pretend(&Pretender::new("realtek", (0x0bda, 0x0138), &[DRIVE]));
        let fates = ["reader", "vendor", "subset", "realtek"].map(|serial| held_by(guest, serial));
        assert_eq!(fates, [Some("card-reader".into()), Some("vendors-own".into()), None, None]);
        assert_eq!(
            ["reader", "subset", "realtek"].map(|serial| guest.drivers(serial)),
            ["", "cdc_subset", "ums-realtek"]
        );
        guest.until("cat realtek.got; grep -qE '^.{30}f009' realtek.got");

        guest.sh(&format!("limen apply {} --name dns", shipped("no-dns-from-usb"))).exits(0).says("049f:505a");
        assert_eq!(guest.drivers("subset"), "");
    });
}

#[test]
fn a_microphone_that_is_off_keeps_time_and_records_silence() {
    in_guest(|guest| {
        guest.build("listen");
        guest.pretend(&Pretender::new("headset", (0x1209, 3), &[([1, 2, 0], &[[0x81, 1]])]));
        let listen = format!("listen {}", guest.usbfs_node("headset"));
        assert_eq!(guest.until(&listen), "384 384");
        // The first release's policy also dropped the request.
        for policy in [shipped("microphone-off"), guest.policy("both", "drop if usb.transfer_type == ISOCHRONOUS")] {
            guest.install(&policy);
            assert_eq!(guest.ok(&listen), "384 0");
        }
    });
}
