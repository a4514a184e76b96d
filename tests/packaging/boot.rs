//! Booting with `/var` on a file system of its own.

use std::time::Duration;

use crate::harness::*;
use crate::rig::Guest;
use crate::root::Root;
use crate::system::{THING, assert_healthy, reaches};

const KERNEL: &str = "root=/dev/vda ro systemd.show_status=no systemd.mask=serial-getty@ttyS0.service";
const STICK: &str = "/dev/disk/by-id/usb-QEMU_QEMU_HARDDISK_stick-0:0";

/// The mount of `/var` waits for this, which makes the LAN and notes what is in force.
/// `status` may fail only in the boot that has a typo in its settings.
const BEFORE_VAR: &str = "[Unit]
DefaultDependencies=no
After=systemd-udev-trigger.service
[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=sh -ec 'ip link add lan type veth peer thing address 02:00:00:00:00:0a; udevadm settle; \\
    ! mountpoint /var; limen status --json >/run/before-var.json || grep -qx typo /etc/limen/limen.toml'
";

/// USB's drivers are not in the first initramfs, so that systemd loads them. `/var` is the partition `vdb1`.
fn install(files: &Files) {
    let root = Root::new();
    root.write("etc/systemd/system/before-var.service", BEFORE_VAR);
    root.write(
        "etc/systemd/network/lan.network",
        "[Match]\nName=lan\n[Network]\nAddress=10.0.0.1/24\nConfigureWithoutCarrier=yes",
    );
    root.ok("sed -i '/xhci\\|hid/d' /etc/initramfs-tools/modules; dpkg -i /packages/*.deb; update-initramfs -u
        systemctl enable systemd-networkd
        echo '/dev/vdb1 /var ext4 x-systemd.requires=before-var.service 0 2' >>/etc/fstab");
    let script = r#"cd "$0"; cp "$1"/boot/vmlinuz-* vmlinuz; cp "$1"/boot/initrd.img-* initrd
        truncate -s 900M second; printf ',400M\n,\n' | sfdisk -q second
        mke2fs -q -t ext4 -E offset=1048576 -d "$1/var" second 400M
        rm -r "$1"/var/*; mke2fs -q -t ext4 -d "$1" first 3G; truncate -s 8M stick.img"#;
    tool("sh", &["-ec", script, &files.path(""), &root.path("")]);
}

fn start() -> Guest {
    let files = Files::new();
    install(&files);
    let disk = |name| format!("-drive file={},format=raw,if=virtio,cache=unsafe", files.path(name));
    let machine = format!(
        "-m 2048 {} {} -device usb-kbd,serial=keys -drive file={},format=raw,if=none,id=stick -device usb-storage,serial=stick,drive=stick",
        disk("first"),
        disk("second"),
        files.path("stick.img"),
    );
    let mut guest = Guest::of(files.path("").into(), files, KERNEL, &machine.split(' ').collect::<Vec<_>>());
    guest.patience = Duration::from_secs(1200);
    guest
}

fn reboot(guest: &mut Guest) {
    guest.ok("cp /boot/initrd.img-* initrd; sync");
    guest.reboot(KERNEL);
}

fn assert_booted(guest: &Guest, var: &str) {
    let state = guest.sh("systemctl is-system-running --wait; systemctl --failed");
    assert!(state.out.starts_with("running"), "{}{}", state.out, guest.sh("journalctl -b -p warning").out);
    guest.sh("journalctl -b | grep -i 'ordering cycle'").exits(1);
    assert_eq!(guest.ok("findmnt -no SOURCE /var"), var);
    assert_healthy(guest);
    assert_eq!(guest.ok("systemctl show limen-early -p SubState --value"), "exited");
    connect_thing(guest);
}

fn connect_thing(guest: &Guest) {
    guest.ok("ip netns add thing; ip link set thing netns thing up; ip -n thing address add 10.0.0.10/24 dev thing");
    guest.until(&format!("ip address show lan | grep 10.0.0.1; test -e {STICK}"));
    assert!(reaches(guest, 443));
}

fn assert_nothing_is_in_force(guest: &Guest) {
    assert!(reaches(guest, 23));
    guest.ok(&format!("dmesg | grep 'input: QEMU.*Keyboard'; dd if=/dev/zero of={STICK} count=1 oflag=direct"));
}

fn assert_all_was_in_force_from_the_start(guest: &Guest) {
    let early: serde_json::Value = serde_json::from_str(&guest.ok("cat /run/before-var.json")).unwrap();
    let policies = early["peripherals"]["policies"].as_array().unwrap();
    let means: Vec<_> = policies.iter().map(|policy| &policy["rules"][0]["enforced_by"][0]).collect();
    assert_eq!(means, ["sysfs", "module"]);
    assert_eq!(early["devices"][0]["device"], THING);

    assert!(!reaches(guest, 23));
    guest.sh("dmesg | grep 'input: QEMU.*Keyboard'").exits(1);
    assert_eq!(guest.ok("dmesg | grep -o 'Write Protect is .*'"), "Write Protect is on");
    guest.sh(&format!("dd if=/dev/zero of={STICK} count=1")).exits(1).says("Read-only file system");
}

/// The devices that the daemon manages would be free on a network that came first.
fn assert_the_network_waited(guest: &Guest) {
    let time = |unit: &str, event: &str| -> u64 {
        guest.ok(&format!("systemctl show {unit} -p {event}TimestampMonotonic --value")).parse().unwrap()
    };
    assert!((1..time("systemd-networkd", "ExecMainStart")).contains(&time("limen", "ActiveEnter")));
}

/// The unit gives the daemon a read-only view of whatever was mounted before it started.
fn a_mounted_disk_is_guarded(guest: &Guest, apply: &str) {
    guest.ok(&format!("mkfs.ext4 -q {STICK}; mount {STICK} /mnt; systemctl restart limen; echo cached >/mnt/new"));
    guest.sh(apply).exits(2).says("is in use");
    guest.sh(&format!("{apply} --force")).exits(0).says("/mnt is now mounted read-only");
    guest.ok(&format!("umount /mnt; mount {STICK} /mnt; grep cached /mnt/new; umount /mnt"));
}

fn a_typo_in_the_settings_frees_no_device(guest: &mut Guest) {
    guest.files.write(
        "limen.toml",
        format!("[network]\ninterfaces = 'lan'\n[[network.device]]\nmatch = '{THING}'\npolicy = 'web.limen'\n"),
    );
    guest.ok("cp limen.toml web.limen /etc/limen; systemctl restart limen; sed -i '1i typo' /etc/limen/limen.toml");
    reboot(guest);
    guest.ok("systemctl is-system-running --wait");
    guest.sh("limen status").exits(1).says("the last good settings stay in force");
    connect_thing(guest);
    assert!(!reaches(guest, 23));
}

fn apply(guest: &Guest) {
    guest.files.write("web.limen", "policy network\ndefault drop\nallow if tcp.port == 443");
    guest.files.write("keys.limen", "policy peripherals\ndefault allow\ndrop on plug if usb.serial == \"keys\"");
    guest.ok(&format!("limen apply web.limen -i lan -d {THING}; limen apply keys.limen --name keys --force"));
    a_mounted_disk_is_guarded(guest, "limen apply /usr/share/limen/policies/peripherals/read-only-storage.limen");
}

#[test]
#[ignore = "long: scripts/test --full packaging"]
fn a_separate_var_boots_and_policies_do_not_wait_for_it() {
    if !have_root() || !have_tools(&["sfdisk", "mke2fs"]) {
        return;
    }
    let mut guest = start();
    assert_booted(&guest, "/dev/vdb1");
    assert_nothing_is_in_force(&guest);
    apply(&guest);
    reboot(&mut guest);
    assert_booted(&guest, "/dev/vdb1");
    assert_all_was_in_force_from_the_start(&guest);
    assert_the_network_waited(&guest);

    guest.ok(
        "vgcreate machine /dev/vdb2; lvcreate -n var -l 100%FREE machine; mkfs.ext4 -q /dev/machine/var
        mount /dev/machine/var /mnt; cp -a /var/. /mnt; umount /mnt; sed -i 's|/dev/vdb1|/dev/machine/var|' /etc/fstab",
    );
    let volume = "/dev/mapper/machine-var";
    reboot(&mut guest);
    assert_booted(&guest, volume);
    assert_all_was_in_force_from_the_start(&guest);

    // Debian's usual initramfs has USB's drivers, so it needs Limen too. This mount also waits for the network.
    guest.ok("printf '%s\\n' xhci_pci usbhid hid_generic usb_storage sd_mod >>/etc/initramfs-tools/modules
        echo LIMEN=y >/etc/initramfs-tools/conf.d/limen; update-initramfs -u
        sed -i 's|x-systemd|_netdev,&|' /etc/fstab; systemctl mask systemd-networkd-wait-online");
    reboot(&mut guest);
    assert_booted(&guest, volume);
    assert_all_was_in_force_from_the_start(&guest);

    // The initramfs still has the old policies, which must not outlast it.
    guest.ok("limen remove --all; sed -i 's|_netdev,||' /etc/fstab");
    reboot(&mut guest);
    assert_booted(&guest, volume);
    assert_nothing_is_in_force(&guest);
    a_typo_in_the_settings_frees_no_device(&mut guest);
    guest.assert_calm();
}

#[test]
#[ignore = "long: scripts/test --full packaging"]
fn under_lockdown_the_units_and_the_initramfs_keep_a_drive_read_only() {
    if !have_root() || !have_tools(&["sfdisk", "mke2fs"]) {
        return;
    }
    let mut guest = start();
    guest.ok(
        "systemctl is-system-running --wait; limen apply /usr/share/limen/policies/peripherals/read-only-storage.limen",
    );
    let in_the_initramfs = "printf '%s\\n' xhci_pci usb_storage sd_mod >>/etc/initramfs-tools/modules
        echo LIMEN=y >/etc/initramfs-tools/conf.d/limen; update-initramfs -u";
    for change in ["true", in_the_initramfs] {
        guest.ok(&format!("{change}; cp /boot/initrd.img-* initrd; sync"));
        guest.reboot(&format!("{KERNEL} lockdown=integrity"));
        assert_booted(&guest, "/dev/vdb1");
        let early: serde_json::Value = serde_json::from_str(&guest.ok("cat /run/before-var.json")).unwrap();
        assert_eq!(early["peripherals"]["policies"][0]["rules"][0]["enforced_by"][0], "BPF LSM");
        guest.sh(&format!("dd if=/dev/zero of={STICK} count=1")).exits(1).says("Read-only file system");
        guest.ok(&format!("blockdev --getro {STICK} | grep -x 1; test ! -e /sys/module/limen"));
    }
    guest.ok("! grep -i error /run/limen/early/log; limen remove --all");
    guest.ok(&format!("dd if=/dev/zero of={STICK} count=1 oflag=direct"));
    guest.assert_calm();
}
