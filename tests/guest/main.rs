//! Enforcement for peripherals, on Debian's kernels in QEMU. `rig` tells how to write a case.

#![allow(clippy::print_stdout, reason = "a case that fails shows what was printed")]

mod boot;
mod control;
mod deciding;
mod driver;
mod faults;
mod gadget;
#[path = "../harness.rs"]
mod harness;
mod header;
mod keys;
mod laptop;
mod lockdown;
mod lockdown_keys;
mod native;
mod pinning;
mod plugging;
mod pretender;
mod protection;
mod radio;
mod rig;
mod safety;
mod sandbox;
mod shortcuts;
mod storage;
mod stored;
mod storing;
mod stress;
mod trail;
mod usb;
mod wireless;

use rig::{CHECKED, Transport, in_guest};

#[test]
fn a_guest_runs_limen_takes_devices_and_keeps_its_state_through_a_reboot() {
    in_guest(|guest| {
        guest.sh("limen --version").exits(0).says("limen");
        guest.sh("echo no >&2; exit 7").exits(7).says("no");
        guest.plug_drive("stick", Transport::Uas);
        guest.ok(&format!("cmp -n 65536 {} stick.img", guest.disk("stick")));
        guest.ok("echo kept >/var/lib/limen/state; echo lost >/run/state");
        guest.reboot(&format!("{CHECKED} again"));
        assert_eq!(guest.ok("grep -q again /proc/cmdline; test ! -e /run/state; cat /var/lib/limen/state"), "kept");
    });
}
