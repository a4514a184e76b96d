//! The daemon's gate on plugging in, which needs no module.

use std::{env, fs};

use crate::harness::{corpus_of, have, shipped};
use crate::rig::{Guest, Transport, in_guest};

/// USBGuard's own client and daemon.
pub struct Usbguard([String; 2]);

impl Usbguard {
    pub fn find() -> Option<Self> {
        let client = env::var("LIMEN_USBGUARD").unwrap_or_default();
        let daemon = client.replace("bin/usbguard", "sbin/usbguard-daemon");
        have("USBGuard, at LIMEN_USBGUARD", fs::exists(&daemon).unwrap()).then_some(Self([client, daemon]))
    }

    pub fn copy_to(&self, guest: &Guest) {
        for (program, name) in self.0.iter().zip(["usbguard", "usbguard-daemon"]) {
            fs::copy(program, guest.files.path(name)).unwrap();
        }
    }
}

impl Guest {
    /// Waits for the daemon's verdict on the device with this serial number, and gives its entry in `limen devices`.
    #[track_caller]
    pub fn judged(&self, serial: &str) -> serde_json::Value {
        let directory = self.usb_device(serial);
        // The kernel holds the device's lock until it has announced it, and `manufacturer` takes that lock.
        let listed = self.sh(&format!("cat {directory}/manufacturer >/dev/null 2>&1 || true; limen devices --json"));
        let is_it =
            |device: &&serde_json::Value| directory.ends_with(&format!("/{}", device["port"].as_str().unwrap()));
        listed.exits(0).json()["devices"].as_array().unwrap().iter().find(is_it).unwrap().clone()
    }

    /// The drivers that are bound to a device's interfaces.
    pub fn drivers(&self, serial: &str) -> String {
        self.ok(&format!("echo $(cat {}/*:*/uevent 2>/dev/null | sed -n s/^DRIVER=//p)", self.usb_device(serial)))
    }

    pub fn pull_out(&self, id: &str) {
        self.unplug(id);
        self.until(&format!("! grep -qx {id} /sys/bus/usb/devices/*/serial"));
    }

    pub fn plug_keyboard(&self, id: &str) {
        self.plug(&format!("usb-kbd,id={id},serial={id}"));
    }
}

#[test]
fn a_composite_device_keeps_its_storage_and_its_keyboard_never_meets_a_driver() {
    in_guest(|guest| {
        let device = guest.plug_gadget(&["mass_storage", "hid"]);
        guest.until(&format!("ls {device}/*/*/input"));
        assert_eq!(guest.drivers("gadget"), "usb-storage usbhid");

        guest.plug_keyboard("own");
        guest.until(&format!("ls {}/*/*/input", guest.usb_device("own")));
        guest.sh(&format!("limen apply {}", shipped("storage-is-no-keyboard"))).exits(0).says("(interface 1)");
        assert_eq!(guest.drivers("gadget"), "usb-storage");

        guest.ok("dmesg -C");
        guest.replug_gadget();
        assert_eq!(guest.judged("gadget")["interfaces"][1]["allowed"], false);
        assert_eq!([guest.drivers("gadget"), guest.drivers("own")], ["usb-storage", "usbhid"]);
        guest.ok("! dmesg | grep -i 'input:\\|hidraw'; ! grep ^limen /proc/modules");
        guest.sh("limen status").exits(0).says("sysfs");

        guest.ok("limen remove --peripherals");
        assert_eq!(guest.drivers("gadget"), "usb-storage usbhid");
    });
}

#[test]
fn the_screens_lock_closes_the_gate_and_a_user_is_offered_the_device() {
    in_guest(|guest| {
        let (policy, here) = (shipped("no-new-devices-while-locked"), guest.files.path(""));
        guest.command("loginctl", "exit 1");
        guest.sh(&format!("limen apply {policy}")).exits(3).says("logind");

        // Stand-ins for logind and the notification service. tests/packaging has the real ones, and polkit.
        guest.command("loginctl", "case $1 in show-seat) echo 2 ;; *) cat /run/session ;; esac");
        guest.command("busctl", "exec cat <>/run/news");
        guest.command("notify-send", &format!("echo \"$@\" >{here}/shown; echo once"));
        guest.command(
            "session",
            "printf 'Class=user\\nActive=%s\\nLockedHint=%s\\n' $1 $2 >/run/session; echo >/run/news",
        );
        guest.ok(&format!(
            "mkdir -p /run/systemd/seats; mkfifo /run/news; exec 4<>/run/news; session yes no; limen apply {policy}"
        ));
        guest.plug_keyboard("early");
        assert_eq!(guest.judged("early")["allowed"], true);

        guest.ok("session yes yes");
        guest.plug_keyboard("late");
        assert_eq!([guest.judged("early")["allowed"] == true, guest.judged("late")["allowed"] == true], [true, false]);
        for state in ["no yes", "yes no"] {
            guest.ok(&format!("session {state}"));
            assert_eq!(guest.judged("late")["allowed"], false, "{state}");
        }
        guest.pull_out("late");
        guest.plug_keyboard("late");
        assert_eq!(guest.judged("late")["allowed"], true);

        // logind does not answer.
        guest.ok("rm /run/session; echo >/run/news; limen notify &");
        guest.until("test $(grep -c /events /proc/net/unix) = 2");
        guest.plug("usb-mouse,id=mouse,serial=mouse");
        guest.until(&format!("test -e shown && grep -x 1 {}/authorized", guest.usb_device("mouse")));
        assert!(guest.read("shown").contains("A USB device was blocked 0627:0001 \"QEMU USB Mouse\""));
    });
}

pub const UDC: &str = "/sys/kernel/config/usb_gadget/rig/UDC";
const INPUTS: [(&str, &str); 5] =
    [("kbd", "known"), ("kbd", "stranger"), ("mouse", "mouse"), ("tablet", "tablet"), ("ccid", "reader")];

/// Plugs in each device in turn, and says what became of them: 1 if let in, 0 if blocked, and `-` if taken away.
fn fates(guest: &Guest) -> String {
    let enumerated = |serial: &str| guest.until(&format!("dmesg | grep 'SerialNumber: {serial}$'; dmesg -C"));
    guest.ok("dmesg -C");
    for (port, (model, id)) in INPUTS.iter().enumerate() {
        guest.plug(&format!("usb-{model},id={id},serial={id},port={}", port + 1));
        enumerated(id);
    }
    guest.ok(&format!("echo dummy_udc.0 >{UDC}"));
    enumerated("gadget");
    // Both daemons go in order, and every policy here lets this in.
    guest.plug_drive("last", Transport::BulkOnly);
    guest.disk("last");
    let ids: Vec<_> = INPUTS.iter().map(|input| input.1).chain(["gadget"]).collect();
    let fates = guest.ok(&format!(
        "for id in {}; do
            serial=$(grep -lx $id /sys/bus/usb/devices/*/serial) && cat ${{serial%/*}}/authorized || echo -
        done | xargs",
        ids.join(" ")
    ));
    guest.ok(&format!("echo >{UDC}"));
    INPUTS.iter().map(|input| input.1).chain(["last"]).for_each(|id| guest.pull_out(id));
    fates
}

#[test]
fn verdicts_equal_those_of_usbguards_daemon() {
    let (Some(corpus), Some(usbguard)) = (corpus_of("peripherals"), Usbguard::find()) else {
        return;
    };
    in_guest(|guest| {
        usbguard.copy_to(guest);
        fs::copy(corpus.join("kicksecure/rules.conf"), guest.files.path("kicksecure")).unwrap();
        guest.plug_gadget(&["mass_storage", "hid"]);
        guest.plug("usb-kbd,id=known,serial=known,port=1");
        guest.plug("usb-tablet,id=tablet,serial=tablet,port=4");
        guest.plug_drive("last", Transport::BulkOnly);
        ["known", "tablet", "last"].iter().for_each(|id| drop(guest.usb_device(id)));
        guest.ok(&format!("./usbguard generate-policy >generated; echo >{UDC}; mkdir /dev/shm"));
        ["known", "tablet", "last"].iter().for_each(|id| guest.pull_out(id));

        for (rules, expected) in [("generated", "1 0 0 1 0 1"), ("kicksecure", "1 0 1 0 0 -")] {
            guest.ok(&format!(
                "install -m 600 {rules} /run/rules.conf
                printf '%s\\n' RuleFile=/run/rules.conf IPCAllowedUsers=root AuditFilePath=/run/audit >/run/daemon.conf
                chmod 600 /run/daemon.conf; ./usbguard-daemon -c /run/daemon.conf & echo $! >/run/pid"
            ));
            guest.until("./usbguard list-devices | grep allow");
            assert_eq!(fates(guest), expected, "USBGuard, on {rules}");
            guest.ok("kill -9 $(cat /run/pid); limen apply /run/daemon.conf");
            assert_eq!(fates(guest), expected, "Limen, on {rules}");
            guest.ok("limen remove --peripherals");
        }
    });
}
