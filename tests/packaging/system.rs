//! A whole Debian, with systemd and DKMS, from installing to purging.

use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use crate::harness::*;
use crate::packages;
use crate::rig::{Guest, Transport};

const KERNEL: &str = "root=/dev/vda rw intel_iommu=on systemd.show_status=no systemd.mask=serial-getty@ttyS0.service";
const CARD: &str = "0000:00:09.0";
pub const THING: &str = "02:00:00:00:00:0a";
/// Keeps what the initramfs's daemon knew, since the next daemon deletes it.
const NOTE_IN_INITRAMFS: &str = "#!/bin/sh
[ \"$1\" != prereqs ] || exit 0
limen status >/run/limen/early/status; cp /run/limen/unsaved /run/limen/early/
";

fn start() -> Guest {
    let cache = tool(repository().join("scripts/guest-system").to_str().unwrap(), &["debian"]);
    let (cache, files) = (cache.trim(), Files::new());
    tool("mke2fs", &["-q", "-t", "ext4", "-d", &format!("{cache}/root"), &files.path("disk"), "3G"]);
    tool("cp", &[&format!("{cache}/vmlinuz"), &format!("{cache}/initrd"), &files.path("")]);
    let machine = format!(
        "-m 2048 -device intel-iommu,aw-bits=48 -device e1000,addr=9,romfile= -drive file={},format=raw,if=virtio,cache=unsafe",
        files.path("disk")
    );
    let mut guest = Guest::of(files.path("").into(), files, KERNEL, &machine.split(' ').collect::<Vec<_>>());
    guest.patience = Duration::from_secs(3600);
    guest
}

/// A device on the link that networkd makes, and a drive.
fn plug_in(guest: &Guest) {
    guest.until("ip link show lan | grep -w UP");
    guest.ok("ip netns add thing; ip link set thing netns thing up; ip -n thing address add 10.0.0.10/24 dev thing");
    guest.plug_drive("stick", Transport::BulkOnly);
}

/// Nothing listens, so a packet that arrives is refused.
pub fn reaches(guest: &Guest, port: u16) -> bool {
    guest.sh(&format!("timeout 8 ip netns exec thing bash -c ': >/dev/tcp/10.0.0.1/{port}'")).err.contains("refused")
}

/// Whether the network's policy is in force, and the drive's.
fn in_force(guest: &Guest) -> [bool; 2] {
    assert!(reaches(guest, 443));
    let write = format!("dd if=/dev/zero of={} count=1 oflag=direct", guest.disk("stick"));
    [!reaches(guest, 23), guest.sh(&write).status != 0]
}

pub fn assert_healthy(guest: &Guest) {
    assert_eq!(guest.ok("systemctl show limen -p ActiveState -p NRestarts --value"), "0\nactive");
    assert_eq!(guest.sh("limen status").exits(0).err, "");
    guest.sh("journalctl -b -u limen -u limen-early -o cat | grep -E '^error|denied|not permitted'").exits(1);
}

/// The hardened unit can manage a network with either back end, and its workers run.
fn manage_a_network(guest: &mut Guest) {
    for (backend, verb) in [("nftables", "restart"), ("bpf", "reload")] {
        let settings = format!("[network]\ninterfaces = 'lan'\nunknown = 'nothing'\nbackend = '{backend}'");
        guest.files.write("limen.toml", settings);
        guest.ok(&format!("cp limen.toml /etc/limen/; systemctl {verb} limen"));
        assert!(!reaches(guest, 443));
        guest.ok(&format!("limen announce {THING} --url https://10.0.0.1/thing.json"));
        let page =
            "bash -c 'exec 3<>/dev/tcp/127.0.0.1/8520; printf \"GET /metrics HTTP/1.0\\r\\n\\r\\n\" >&3; cat <&3'";
        guest.until(&format!("limen devices | grep 'not a public address' && {page} | grep thing.json"));
        assert_healthy(guest);
        guest.ok(&format!("limen forget {THING}"));
    }
    guest.ok("rm /etc/limen/limen.toml; systemctl restart limen; limen remove --all");
}

fn install(guest: &mut Guest) {
    guest.files.write("lan.netdev", format!("[NetDev]\nName=lan\nKind=veth\n[Peer]\nName=thing\nMACAddress={THING}"));
    guest.files.write("lan.network", "[Match]\nName=lan\n[Network]\nAddress=10.0.0.1/24\nConfigureWithoutCarrier=yes");
    guest.ok("cp lan.net* /etc/systemd/network/; systemctl enable --now systemd-networkd");
    plug_in(guest);
    guest.ok("dpkg -i 1.0/limen_*.deb");
    assert_healthy(guest);
    assert_eq!(in_force(guest), [false; 2]);
    assert_eq!(guest.ok("ls /var/lib/limen; sort -u /sys/bus/usb/devices/usb*/authorized_default"), "1");
}

fn sandbox_a_service(guest: &mut Guest) {
    let guide = fs::read_to_string(repository().join("docs/guides/service.md")).unwrap();
    guest.files.write("app.service", guide.rsplit("```").find_map(|block| block.strip_prefix("ini\n")).unwrap());
    guest.files.write("app", "#!/bin/sh\ngrep Seccomp: /proc/$$/status >/run/app");
    guest.ok("install app /usr/local/bin/; cp app.service /run/systemd/system/
        cp /usr/share/limen/policies/syscalls/no-network.limen /etc/limen/app.limen
        systemctl start --wait app; grep 2 /run/app; rm /etc/limen/app.limen");
}

fn apply(guest: &mut Guest) {
    guest.ok("dpkg -i 1.0/limen-dkms_*.deb; dkms status limen/1.0 | grep installed; ! grep limen /proc/modules");
    guest.files.write("web.limen", "policy network\ndefault drop\nallow if tcp.port == 443");
    guest.files.write("keys.limen", "policy peripherals\ndefault allow\ndrop on plug if usb.serial == \"keys\"");
    guest.files.write("note", NOTE_IN_INITRAMFS);
    guest.ok("install -D note /etc/initramfs-tools/scripts/init-premount/note");
    guest.ok(&format!(
        "limen apply web.limen -i lan -d {THING}; limen apply keys.limen --name keys
        limen apply /usr/share/limen/policies/peripherals/read-only-storage.limen
        systemctl enable limen-dma@{CARD}; echo LIMEN=y >/etc/initramfs-tools/conf.d/limen; update-initramfs -u"
    ));
    assert_eq!(in_force(guest), [true; 2]);
}

fn restart(guest: &mut Guest) {
    guest.ok("cp /boot/initrd.img-* initrd; sync");
    guest.reboot(KERNEL);
    plug_in(guest);
    guest.plug("usb-kbd,serial=keys");
    assert_eq!(in_force(guest), [true; 2]);
    assert_healthy(guest);
    guest.ok(&format!("grep -x 0 {}/authorized", guest.usb_device("keys")));
    // The daemon in the initramfs had the policies, and closed the buses.
    guest.ok("cd /run/limen/early; grep -q $(cat /proc/sys/kernel/random/boot_id) unsaved
        grep '\"is_closed\":true' unsaved; grep keys status");
    guest.sh("grep -E '^error|not found' /run/limen/early/log").exits(1);
    guest.until(&format!("limen dma status | grep {CARD}"));
    guest.ok(&format!("limen dma release {CARD}"));
}

fn upgrade(guest: &mut Guest) {
    let modules = guest.ok("dpkg -i 1.1/*.deb >&2; dkms status");
    assert!(modules.starts_with("limen/1.1") && modules.ends_with("installed") && modules.lines().count() == 1);
    assert_eq!(in_force(guest), [true; 2]);
    assert_healthy(guest);
}

fn purge(guest: &mut Guest) {
    guest.ok("rm /etc/initramfs-tools/conf.d/limen; dpkg --purge limen limen-dkms");
    assert_eq!(in_force(guest), [false; 2]);
    assert_eq!(guest.ok("sort -u /sys/bus/usb/devices/*/authorized /sys/bus/usb/devices/*/authorized_default"), "1");
    let remains = "find /etc /run /usr /var -name '*limen*' ! -path '/var/log/*' ! -path '/run/systemd/*'
        { cat /proc/modules; lsinitramfs /boot/initrd.img-*; } | grep limen || true";
    assert_eq!(guest.ok(remains), "");
}

#[test]
#[ignore = "long: scripts/test --full packaging"]
fn policies_outlast_a_restart_and_an_upgrade_and_a_purge_leaves_nothing() {
    if !have_root() {
        return;
    }
    let (mut guest, mut failures) = (start(), 0);
    ["1.0", "1.1"].into_iter().for_each(|version| _ = packages::build(&guest.files.path(version), version));
    // It takes long, so one run finds all that it can.
    for step in [install, manage_a_network, sandbox_a_service, apply, restart, upgrade, purge] {
        if panic::catch_unwind(AssertUnwindSafe(|| step(&mut guest))).is_err() {
            println!("{}", guest.sh("journalctl -b -n 60 -u 'limen*' -u app; cat /run/limen/early/log").out);
            failures += 1;
        }
    }
    guest.assert_calm();
    assert_eq!(failures, 0);
}
