//! A whole Debian, with systemd and DKMS, from installing to purging.

use std::fs;
use std::time::Duration;

use crate::harness::*;
use crate::packages;
use crate::rig::{Guest, Transport};

const KERNEL: &str = "root=/dev/vda rw intel_iommu=on systemd.mask=serial-getty@ttyS0.service";
const CARD: &str = "0000:00:09.0";
const THING: &str = "02:00:00:00:00:0a";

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

fn restart(guest: &mut Guest) {
    guest.ok("cp /boot/initrd.img-* initrd; sync");
    guest.reboot(KERNEL);
    plug_in(guest);
}

/// A device on the link that networkd makes, and a drive.
fn plug_in(guest: &Guest) {
    guest.until("ip link show lan | grep -w UP");
    guest.ok("ip netns add thing; ip link set thing netns thing up; ip -n thing address add 10.0.0.10/24 dev thing");
    guest.plug_drive("stick", Transport::BulkOnly);
}

/// Nothing listens, so a packet that arrives is refused.
fn reaches(guest: &Guest, port: u16) -> bool {
    guest.sh(&format!("timeout 8 ip netns exec thing bash -c ': >/dev/tcp/10.0.0.1/{port}'")).err.contains("refused")
}

/// Whether the network's policy is in force, and the drive's.
fn in_force(guest: &Guest) -> [bool; 2] {
    assert!(reaches(guest, 443));
    let write = format!("dd if=/dev/zero of={} count=1 oflag=direct", guest.disk("stick"));
    [!reaches(guest, 23), guest.sh(&write).status != 0]
}

fn assert_healthy(guest: &Guest) {
    assert_eq!(guest.ok("systemctl show limen -p ActiveState -p NRestarts --value"), "0\nactive");
    assert_eq!(guest.sh("limen status").exits(0).err, "");
    guest.sh("journalctl -b -u limen -o cat | grep -E 'error|denied|not permitted'").exits(1);
}

/// The hardened unit can manage a network with each back end, and its workers run.
fn manage_a_network(guest: &Guest) {
    for backend in ["nftables", "bpf"] {
        let settings = format!("[network]\ninterfaces = 'lan'\nunknown = 'nothing'\nbackend = '{backend}'");
        guest.files.write("limen.toml", settings);
        guest.ok("cp limen.toml /etc/limen/; systemctl restart limen");
        assert!(!reaches(guest, 443));
        guest.ok(&format!("limen announce {THING} --url https://10.0.0.1/thing.json"));
        let page = "bash -c 'exec 3<>/dev/tcp/127.0.0.1/8520; printf \"GET / HTTP/1.0\\r\\n\\r\\n\" >&3; cat <&3'";
        guest.until(&format!("{page} | grep 'not a public address'"));
        assert_healthy(guest);
        guest.ok(&format!("limen forget {THING}"));
    }
    guest.ok("rm /etc/limen/limen.toml; systemctl restart limen; limen remove --all");
}

#[test]
#[ignore = "long: scripts/test --full packaging"]
fn policies_outlast_a_restart_and_an_upgrade_and_a_purge_leaves_nothing() {
    if !have_root() {
        return;
    }
    let mut guest = start();
    let [old, new] = ["1.0", "1.1"].map(|version| packages::build(&guest.files.path(version), version));
    let link = format!("[NetDev]\nName=lan\nKind=veth\n[Peer]\nName=thing\nMACAddress={THING}");
    guest.files.write("lan.netdev", link);
    guest.files.write("lan.network", "[Match]\nName=lan\n[Network]\nAddress=10.0.0.1/24\nConfigureWithoutCarrier=yes");
    guest.ok("cp lan.net* /etc/systemd/network/; systemctl enable --now systemd-networkd");
    plug_in(&guest);

    guest.ok(&format!("dpkg -i {}", old[1]));
    assert_healthy(&guest);
    assert_eq!(in_force(&guest), [false; 2]);
    assert_eq!(guest.ok("ls /var/lib/limen; sort -u /sys/bus/usb/devices/usb*/authorized_default"), "1");
    manage_a_network(&guest);
    let guide = fs::read_to_string(repository().join("docs/guides/service.md")).unwrap();
    guest.files.write("app.service", guide.split("```").find_map(|block| block.strip_prefix("ini\n")).unwrap());
    guest.ok(
        "printf '#!/bin/sh\\ngrep Seccomp: /proc/$$/status >/run/app' >/usr/local/bin/app; chmod +x /usr/local/bin/app
        cp /usr/share/limen/policies/syscalls/no-network.limen /etc/limen/app.limen
        cp app.service /run/systemd/system/; systemctl start --wait app; grep 2 /run/app; rm /etc/limen/app.limen",
    );

    guest.ok(&format!("dpkg -i {}; dkms status limen/1.0 | grep installed; ! grep limen /proc/modules", old[0]));
    guest.files.write("web.limen", "policy network\ndefault drop\nallow if tcp.port == 443");
    guest.files.write("keys.limen", "policy peripherals\ndefault allow\ndrop on plug if usb.serial == \"keys\"");
    guest.ok(&format!(
        "limen apply web.limen -i lan -d {THING}; limen apply keys.limen --name keys
        limen apply /usr/share/limen/policies/peripherals/read-only-storage.limen
        systemctl enable limen-dma@{CARD}; echo LIMEN=y >/etc/initramfs-tools/conf.d/limen; update-initramfs -u"
    ));
    assert_eq!(in_force(&guest), [true; 2]);

    restart(&mut guest);
    guest.plug("usb-kbd,serial=keys");
    let keyboard = guest.usb_device("keys");
    assert_eq!(in_force(&guest), [true; 2]);
    assert_healthy(&guest);
    guest.ok(&format!("grep -x 0 {keyboard}/authorized; test -s /run/limen/early/peripherals.json"));
    guest.until(&format!("limen dma status | grep {CARD}"));

    guest.ok(&format!("limen dma release {CARD}; dpkg -i {}", new.join(" ")));
    assert!(
        guest
            .ok("dkms status")
            .lines()
            .map(|line| line.starts_with("limen/1.1") && line.ends_with("installed"))
            .eq([true])
    );
    assert_eq!(in_force(&guest), [true; 2]);
    assert_healthy(&guest);

    guest.ok("rm /etc/initramfs-tools/conf.d/limen; dpkg --purge limen limen-dkms");
    assert_eq!(in_force(&guest), [false; 2]);
    assert_eq!(guest.ok(&format!("sort -u {keyboard}/authorized /sys/bus/usb/devices/usb*/authorized_default")), "1");
    let remains = "find /etc /run /usr /var -name '*limen*' ! -path '/var/log/*' ! -path '/run/systemd/*'
        grep limen /proc/modules || lsinitramfs /boot/initrd.img-* | grep limen || true";
    assert_eq!(guest.ok(remains), "");
    guest.assert_calm();
}
