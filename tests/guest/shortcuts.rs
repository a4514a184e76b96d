//! Decisions that are made once for an endpoint or a drive: they are used, they count, and none outlasts its grounds.

use crate::pretender::Pretender;
use crate::rig::{Guest, Transport, in_guest};

const GADGET: &str = "/sys/kernel/config/usb_gadget/rig";
/// The first rule counts the gadget's bulk transfers.
const COUNTED: &str = "allow if usb.idVendor == 0x1209 and usb.transfer_type == BULK";

struct Gadget<'a> {
    guest: &'a Guest,
    node: String,
}

impl<'a> Gadget<'a> {
    /// Its first configuration is of a vendor's class, and its second is a modem. Both have endpoint 2.
    fn plug(guest: &'a Guest) -> Self {
        guest.build("steps");
        guest.plug_gadget(&["SourceSink"]);
        guest.ok(&format!(
            "cd {GADGET}; echo >UDC; mkdir configs/c.2 functions/acm.0; ln -s functions/acm.0 configs/c.2
            while grep -qx gadget /sys/bus/usb/devices/*/serial; do sleep 0.1; done; echo dummy_udc.0 >UDC"
        ));
        let gadget = Self { guest, node: guest.usbfs_node("gadget") };
        guest.until(&format!("steps {} configuration=1", gadget.node));
        gadget
    }

    #[track_caller]
    fn run(&self, steps: &str) -> String {
        self.guest.ok(&format!("steps {} {steps}", self.node))
    }

    fn enforce(&self, rules: &str) {
        self.guest.install(&self.guest.policy("rules", rules));
    }
}

/// The events and the bytes of a layer's first rule, and how many of the layer's events were not judged.
fn counts(guest: &Guest, layer: usize) -> [u64; 3] {
    let layer = &guest.status()["layers"][layer];
    [&layer["rules"][0]["packets"], &layer["rules"][0]["bytes"], &layer["unjudged"]].map(|n| n.as_u64().unwrap())
}

fn counts_stay_exact_and_effects_are_kept(gadget: &Gadget<'_>) {
    let guest = gadget.guest;
    gadget.enforce(COUNTED);
    assert_eq!(gadget.run("send fetch send"), "yyy");
    let [events, bytes, unjudged] = counts(guest, 0);
    assert!((events, bytes) == (6, 3 * 512) && unjudged >= 6, "{events} {bytes} {unjudged}");

    // The swap is to two layers, of which one only watches what is sent.
    let watching = guest.policy("watching", "drop if to_device and usb.endpoint_address == 2");
    let limited = guest.policy("limited", "allow limit 2/hour if from_device and usb.endpoint_address == 0x81");
    guest.install(&format!("{watching},monitor {limited}"));
    assert_eq!(gadget.run("send send fetch fetch fetch"), "yyyyn");
    assert_eq!(counts(guest, 0)[..2], [2, 2 * 512]);
}

/// An endpoint that is judged keeps one record for all its events.
fn what_varies_is_read_for_each_event(gadget: &Gadget<'_>) {
    gadget.enforce(
        "drop if usb.idVendor == 0x1209 and usb.transfer_type == BULK and process.comm == \"other\"
        drop if usb.idVendor == 0x1209 and usb.malformed == false and usb.request.bRequest == 0",
    );
    let script = format!(
        "cp $(command -v steps) /run/other; for tool in steps /run/other steps; do $tool {} send; done",
        gadget.node
    );
    assert_eq!(gadget.guest.ok(&script), "yny");
    assert_eq!(gadget.run("ask-device ask-device"), "nn");
}

fn the_lock_and_exemptions_end_a_decision(gadget: &Gadget<'_>) {
    let guest = gadget.guest;
    gadget.enforce("drop if screen.locked and usb.idVendor == 0x1209 and usb.transfer_type == BULK");
    assert_eq!(gadget.run("send fetch"), "yy");
    guest.drive("lock true").exits(0);
    assert_eq!(gadget.run("send fetch"), "nn");

    let address = guest.ok(&format!("cd {}; cat busnum devnum | xargs", guest.usb_device("gadget")));
    guest.drive(&format!("exempt rules {address}")).exits(0);
    assert_eq!(gadget.run("send fetch"), "yy");
    guest.drive("exempt").exits(0);
    assert_eq!(gadget.run("send fetch"), "nn");
}

fn a_decision_is_for_one_interface_of_one_device(gadget: &Gadget<'_>) {
    let guest = gadget.guest;
    gadget.enforce(
        "drop if usb.transfer_type == BULK and (usb.bAlternateSetting == 1 or usb.bInterfaceClass == CLASS_DATA)
        drop if usb.transfer_type == BULK and usb.idVendor == 0x1209 and usb.idProduct == 2
        drop if usb.transfer_type == CONTROL and usb.bInterfaceClass == CLASS_VENDOR and usb.request.bRequest == 0",
    );
    assert_eq!(gadget.run("ask-device ask-interface ask-device"), "yny");
    assert_eq!(gadget.run("send"), "y");
    assert_eq!(gadget.run("configuration=2 send"), "n");
    assert_eq!(gadget.run("configuration=1 send reset send"), "yy");

    let setting = |number| [&[9, 4, 0, number, 1, 0xff, 0, 0, 0][..], &[7, 5, 2, 2, 0, 2, 0]].concat();
    let device = [18, 1, 0, 2, 0, 0, 0, 64, 0x09, 0x12, 1, 0, 0, 1, 1, 2, 3, 1, 9, 2, 41, 0, 1, 1, 0, 0x80, 50];
    guest.prepare_pretender(&Pretender::new("settings", (0x1209, 1), &[]));
    guest.files.write("two-settings", [device.to_vec(), setting(0), setting(1)].concat());
    guest.ok("cp two-settings /run/settings/descriptors; pretend /run/settings >/dev/null &");
    let steps = format!("steps {} send setting=1 send setting=0 send", guest.usbfs_node("settings"));
    assert_eq!(guest.until(&steps), "yny");

    // The gadget comes back from a reset as another product.
    guest.sh(&format!("echo 2 >{GADGET}/idProduct; steps {} reset", gadget.node));
    guest.until("test $(cat $(dirname $(grep -lx gadget /sys/bus/usb/devices/*/serial))/idProduct) = 0002");
    let steps = format!("steps {} configuration=1 send fetch", guest.usbfs_node("gadget"));
    assert_eq!(guest.until(&steps), "nn");
}

/// The second drive is likely to get the first one's memory, and so its keys.
fn a_drive_inherits_no_decision(guest: &Guest) {
    let rules = "allow on scsi if usb.serial == \"known\"\ndrop if scsi.opcode == 0x2f";
    let verify = |id| format!("sg_raw --readonly {} 2f 00 00 00 00 00 00 00 01 00", guest.disk(id));
    guest.install(&guest.policy("drives", rules));
    guest.plug_drive("known", Transport::BulkOnly);
    guest.ok(&verify("known"));
    let [events, _, unjudged] = counts(guest, 0);
    assert!(events > 0 && unjudged >= events, "{events} {unjudged}");
    guest.unplug("known");
    guest.until("! grep -qx known /sys/bus/usb/devices/*/serial");
    guest.plug_drive("stranger", Transport::BulkOnly);
    guest.sh(&verify("stranger")).says("Write protected");
}

#[test]
fn a_decision_made_ahead_lasts_only_as_long_as_its_grounds() {
    in_guest(|guest| {
        let gadget = Gadget::plug(guest);
        counts_stay_exact_and_effects_are_kept(&gadget);
        what_varies_is_read_for_each_event(&gadget);
        the_lock_and_exemptions_end_a_decision(&gadget);
        a_decision_is_for_one_interface_of_one_device(&gadget);
        a_drive_inherits_no_decision(guest);
    });
}
