//! The gate on PCI and Thunderbolt. QEMU has no Thunderbolt, so that is a tree of plain files.

use serde_json::Value;

use crate::cards::{BOUNCING, INTEL, KERNEL, external_port, sysfs, words};
use crate::harness::Files;
use crate::rig::{CHECKED, Guest, in_guest_with};

/// Behind an external port from the start, and in a slot later.
const DISK: &str = "0000:01:00.0";
const CARD: &str = "0000:02:00.0";

fn apply(guest: &Guest, rules: &str, flags: &str) -> crate::harness::Run {
    let policy = guest.files.write("gate.limen", format!("policy peripherals\n{rules}\n"));
    guest.sh(&format!("limen apply {policy} {flags}"))
}

fn listed(guest: &Guest) -> Vec<Value> {
    let all = guest.sh("limen devices --json").exits(0).json()["devices"].as_array().unwrap().clone();
    all.into_iter().filter(|device| !device["port"].as_str().unwrap().starts_with("usb")).collect()
}

/// Its driver, and whether it may master the bus.
fn power(guest: &Guest, address: &str) -> (String, bool) {
    let said = guest.ok(&format!("cd {}; od -An -j4 -N1 -tu1 config; sed -n s/^DRIVER=//p uevent", sysfs(address)));
    let said = words(&said);
    (said[1..].concat(), said[0].parse::<u8>().unwrap() & 4 != 0)
}

/// The kernel holds a lock until it has offered a new device to the drivers, and a rescan takes that lock.
fn plug(guest: &Guest, model: &str) {
    guest.plug(&format!("{model},id=card,bus=bay,romfile="));
    guest.until(&format!("test -e {}; echo 1 >/sys/bus/pci/rescan", sysfs(CARD)));
}

fn unplug(guest: &Guest) {
    guest.unplug("card");
    guest.until(&format!("test ! -e {}", sysfs(CARD)));
}

fn pci(guest: &Guest) {
    let (shut, working) = ((String::new(), false), ("e1000e".to_owned(), true));
    let rules = "default drop on pci\ndisks: allow if pci.class == 01:08:* and pci.removable and pci.iommu";
    let disk = guest.until("modprobe -a e1000e nvme; ls /dev/nvme?n1");
    guest.ok(&format!("mkswap {disk}; swapon {disk}"));
    apply(guest, "default drop on pci", "").exits(2).says("nvme0n1, on 0000:01:00.0").says("is in use");
    guest.ok("echo 'install limen_pci false' >/run/no.conf; mkdir /etc/modprobe.d; cp /run/no.conf /etc/modprobe.d");
    apply(guest, rules, "").exits(3).says("cannot load the module limen_pci");
    guest.ok(&format!("rm -r /etc/modprobe.d; swapoff {disk}"));

    // The control, in which the rules only watch.
    apply(guest, rules, "--monitor").exits(0);
    plug(guest, "e1000e");
    assert_eq!(power(guest, CARD), working);
    guest.sh("limen audit").exits(1).says("any PCI device that is plugged in gets a driver");
    apply(guest, rules, "").exits(0).says("cuts off 0000:02:00.0 8086:10d3");
    assert_eq!([power(guest, CARD), power(guest, DISK)], [shut.clone(), ("nvme".into(), true)]);
    guest.sh("limen audit").exits(1).says("a PCI device that is plugged in waits for a verdict");
    unplug(guest);

    // With no daemon to be quick, only the module keeps it out.
    guest.ok("dmesg -C; limen watch --json >drops & sleep 1");
    let daemon = guest.ok("grep -lxz serve $(grep -lx limen /proc/[0-9]*/comm | sed s/comm/cmdline/) | cut -d/ -f3");
    guest.ok(&format!("kill -STOP {daemon}"));
    plug(guest, "e1000e");
    guest.ok(&format!("cd {}; printf '\\4' | dd of=config bs=1 seek=4", sysfs(CARD)));
    assert!(power(guest, CARD).1, "as firmware could have left it");
    guest.ok(&format!("echo 1 >{}/remove; echo 1 >/sys/bus/pci/rescan; kill -CONT {daemon}", sysfs(CARD)));
    guest.until("grep '\"event\":\"pci\"' drops");
    guest.ok(&format!("! echo {CARD} >/sys/bus/pci/drivers/e1000e/bind || exit 1; ! dmesg | grep e1000e"));
    assert_eq!(power(guest, CARD), shut);
    let devices = listed(guest);
    assert_eq!(devices.iter().map(|it| &it["allowed"]).collect::<Vec<_>>(), [true, false], "none is built in");

    guest.sh(&format!("limen allow {}", devices[1]["instance"].as_str().unwrap())).exits(0).says("allowed");
    assert_eq!(power(guest, CARD), working);
    unplug(guest);
    plug(guest, "e1000e");
    assert_eq!((&listed(guest)[1]["allowed"], power(guest, CARD)), (&false.into(), shut.clone()));
    guest.ok("limen allow 8086:10d3 --always");
    unplug(guest);
    plug(guest, "e1000e");
    guest.until(&format!("ls {}/net", sysfs(CARD)));
    guest.ok(&format!("limen forget {CARD}; limen block {DISK}"));
    assert_eq!([power(guest, CARD), power(guest, DISK)], [shut.clone(), shut]);

    guest.ok(&format!("kill -KILL {daemon}; limen remove --peripherals"));
    assert_eq!([power(guest, CARD).0, power(guest, DISK).0], ["e1000e", "nvme"]);
    assert_eq!(guest.ok("cat /sys/module/limen_pci/parameters/closed"), "N");
}

/// Lockdown refuses writes to a function's configuration. It lasts, so this comes last.
fn locked_down(guest: &Guest) {
    unplug(guest);
    apply(guest, "default allow on pci", "").exits(0);
    plug(guest, "e1000e");
    guest.until(&format!("ls {}/net", sysfs(CARD)));
    guest.ok(&format!(
        "cd {}; echo {CARD} >driver/unbind; printf '\\4' | dd of=config bs=1 seek=4
        mount -t securityfs none /sys/kernel/security; echo integrity >/sys/kernel/security/lockdown
        ! printf '\\0' | dd of=config bs=1 seek=4",
        sysfs(CARD)
    ));
    assert!(power(guest, CARD).1, "as a driver could have left it");
    guest.ok(&format!("limen block {CARD}"));
    assert_eq!(power(guest, CARD), (String::new(), false));
    guest.ok(&format!("limen allow {CARD}"));
    assert_eq!(power(guest, CARD), ("e1000e".to_owned(), true));
}

fn thunderbolt(guest: &Guest) {
    let bus = "/sys/bus/thunderbolt/devices";
    guest.ok(&format!(
        "modprobe thunderbolt; mount -t tmpfs none {bus}; cd {bus}; mkdir domain0 0-0
        echo none >domain0/security; echo 1 >domain0/iommu_dma_protection; echo 1 >0-0/authorized"
    ));
    let rules = "default drop on thunderbolt
        allow if thunderbolt.iommu and thunderbolt.vendor == 0xd4 and thunderbolt.unique_id == \"C0-1\"";
    apply(guest, rules, "").exits(3).says("security is `none`");
    guest.ok(&format!("echo user >{bus}/domain0/security"));
    apply(guest, "default allow on thunderbolt", "").exits(0);
    // A real one would bring its own event.
    guest.ok(&format!(
        "cd {bus}; for port in 0-1 0-3; do
            mkdir $port; echo 0xd4 >$port/vendor; echo c$port >$port/unique_id; echo 0 >$port/authorized
            printf 'Dock\\033[2J\\n' >$port/device_name
        done; echo change >{}/uevent",
        sysfs(DISK)
    ));
    let authorized = || guest.ok(&format!("limen devices >/dev/null; echo $(cat {bus}/*/authorized)"));
    assert_eq!(authorized(), "1 0 0", "a default authorizes nothing");
    apply(guest, rules, "").exits(0);
    assert_eq!(authorized(), "1 1 0");
    assert!(!guest.sh("limen allow 0-3; limen block 0-1").exits(0).says("Dock").out.contains('\x1b'));
    assert_eq!(authorized(), "1 0 1");
    guest.ok("limen remove --peripherals");
    assert_eq!(authorized(), "1 0 1");
}

#[test]
fn a_card_that_is_plugged_in_has_no_driver_and_cannot_master_the_bus_until_it_is_allowed() {
    let files = Files::new();
    let (port, image) = (external_port(&files, 0x10), files.write("disk", vec![0; 1 << 20]));
    let qemu = format!(
        "{INTEL} {BOUNCING} {port} -device pcie-root-port,id=bay,addr=11 -device nvme-subsys,id=paths
        -device nvme,subsys=paths,serial=disk,bus=external16
        -drive file={image},if=none,id=disk,format=raw -device nvme-ns,drive=disk"
    );
    in_guest_with(&format!("{CHECKED} {KERNEL}"), &words(&qemu), |guest| {
        assert_eq!(guest.audited_mode(DISK), "bounced");
        pci(guest);
        thunderbolt(guest);
        locked_down(guest);
    });
}
