//! A desktop's real logind, polkit and notification service, with the daemon under the shipped unit.

use std::time::Duration;

use crate::harness::*;
use crate::packages;
use crate::rig::{Guest, Transport};

const KERNEL: &str = "root=/dev/vda rw audit=1 systemd.show_status=no systemd.mask=serial-getty@ttyS0.service";
const PASSWORD: &str = "secret";
/// Runs a command as the user, with the session's bus.
const AS_ANN: &str =
    "setpriv --reuid ann --regid ann --init-groups env DBUS_SESSION_BUS_ADDRESS=unix:path=/run/user/1000/bus";
/// What a desktop starts. A click picks a notification's first action, and polkit's agent asks on this console.
const SESSION: &str = "#!/bin/sh
Xvfb :0 2>/dev/null &
export DISPLAY=:0
until [ -e /tmp/.X11-unix/X0 ]; do sleep 0.2; done
printf '[limen]\\nappname = Limen\\naction_name = once\\ntimeout = 0\\n' >/tmp/dunstrc
dunst -config /tmp/dunstrc &
pkttyagent --process $$ &
exec limen notify
";

fn start() -> Guest {
    let cache = tool(repository().join("scripts/guest-system").to_str().unwrap(), &["desktop"]);
    let (cache, files) = (cache.trim(), Files::new());
    let [_, package] = packages::build(&files.path("packages"), "1.0");
    files.write("session", SESSION);
    let script = format!(
        r#"cd "$0"; cp -a "$1/root" root; cp "$1/vmlinuz" "$1/initrd" .; cp "$2" root/limen.deb; install session root/usr/local/bin
        unshare --mount --net --pid --fork --mount-proc --root root sh -ec 'dpkg -i /limen.deb
            useradd -m -u 1000 -G sudo ann; echo ann:{PASSWORD} | chpasswd; systemctl mask getty@ autovt@
            echo Audit=yes >>/etc/systemd/journald.conf'
        mke2fs -q -t ext4 -d root disk 3G; rm -r root"#
    );
    tool("sh", &["-ec", &script, &files.path(""), cache, &package]);
    let machine = format!(
        "-m 2048 -device usb-kbd,serial=own -drive file={},format=raw,if=virtio,cache=unsafe",
        files.path("disk")
    );
    let mut guest = Guest::of(files.path("").into(), files, KERNEL, &machine.split(' ').collect::<Vec<_>>());
    guest.patience = Duration::from_secs(600);
    guest.ok("systemctl is-system-running --wait || systemctl --failed");
    guest
}

fn log_in(guest: &Guest) {
    guest.ok("chvt 2; systemd-run --uid ann -p PAMName=login -p TTYPath=/dev/tty2 -p StandardInput=tty -p StandardOutput=tty session");
    guest.until(&format!("{AS_ANN} dunstctl count && test $(grep -c /run/limen/.*events /proc/net/unix) = 2"));
    assert_eq!(guest.ok("loginctl show-session $(loginctl show-seat seat0 -P ActiveSession) -P Name"), "ann");
}

/// Says so to logind, as a screen locker does.
fn set_locked(guest: &Guest, is_locked: bool) {
    guest.ok(&format!(
        "path=$(busctl call org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager GetSession s \
            $(loginctl show-seat seat0 -P Sessions) | cut -d'\"' -f2)
        {AS_ANN} busctl call org.freedesktop.login1 $path org.freedesktop.login1.Session SetLockedHint b {is_locked}"
    ));
}

/// Waits until the daemon has judged the device, and says whether the kernel has let it in.
fn is_let_in(guest: &Guest, serial: &str) -> bool {
    let device = guest.usb_device(serial);
    guest.until(&format!("limen history | grep 'plugged-in.*serial \"{serial}\"\\|present.*serial \"{serial}\"'"));
    guest.ok(&format!("limen devices >/dev/null; cat {device}/authorized")) == "1"
}

fn the_lock_holds_through_a_switch_of_console(guest: &Guest) {
    guest.plug("usb-tablet,id=before,serial=before");
    assert!(is_let_in(guest, "before"));
    set_locked(guest, true);
    guest.plug("usb-mouse,id=while,serial=while");
    assert!(!is_let_in(guest, "while") && is_let_in(guest, "before"));

    guest.ok("chvt 5");
    guest.until("test -z \"$(loginctl show-seat seat0 -P ActiveSession)\"");
    guest.plug_drive("console", Transport::BulkOnly);
    assert!(!is_let_in(guest, "while") && !is_let_in(guest, "console"));
    guest.ok("chvt 2");
    set_locked(guest, false);
    guest.ok("systemctl kill --signal=KILL limen; sleep 2; systemctl start limen");
    assert!(!is_let_in(guest, "while") && !is_let_in(guest, "console"));

    guest.unplug("console");
    guest.until("limen history | grep 'unplugged.*console'");
    guest.plug_drive("again", Transport::BulkOnly);
    assert!(is_let_in(guest, "again"));
}

fn a_notification_allows_only_with_the_password(guest: &Guest) {
    let answer = |password: &str| {
        guest.ok(&format!("{AS_ANN} dunstctl action 0"));
        guest.until("cat /dev/vcs2; tr -d ' ' </dev/vcs2 | grep -q 'Password:$'");
        let keys: Vec<_> = password.chars().map(String::from).chain(["ret".into()]).collect();
        guest.type_keys(&Vec::from_iter(keys.iter().map(String::as_str)), Duration::from_millis(200));
        guest.until("! grep -qsx pkexec /proc/*/comm");
    };
    let plug_while_locked = |serial: &str| {
        guest.ok(&format!("{AS_ANN} dunstctl close-all"));
        guest.until("! grep -qsx notify-send /proc/*/comm && test $(grep -c /run/limen/.*events /proc/net/unix) = 2");
        set_locked(guest, true);
        guest.plug(&format!("usb-mouse,id={serial},serial={serial}"));
        assert!(!is_let_in(guest, serial));
        set_locked(guest, false);
        guest.until(&format!("{AS_ANN} dunstctl count displayed | grep -x 1"));
    };
    plug_while_locked("wrong");
    answer("guess");
    assert!(!is_let_in(guest, "wrong"));
    plug_while_locked("right");
    answer(PASSWORD);
    guest.until(&format!("grep -x 1 {}/authorized", guest.usb_device("right")));
    guest.until("journalctl -b -u limen -o cat | grep 'was allowed until it is unplugged by ann (serial \"right\"'");
    let shown = guest.ok(&format!("{AS_ANN} dunstctl close-all; sleep 1; {AS_ANN} dunstctl history"));
    assert!(
        ["maker \\\"QEMU\\\"", "right", "hash ", "interface 0: mouse"].iter().all(|part| shown.contains(part)),
        "{shown}"
    );
}

fn usbguards_audit_settings_work_under_the_unit(guest: &Guest) {
    guest
        .files
        .write("file.conf", "ImplicitPolicyTarget=allow\nAuditFilePath=/var/log/usbguard/audit.log\nHidePII=true");
    guest.files.write("kernel.conf", "ImplicitPolicyTarget=allow\nAuditBackend=LinuxAudit");
    guest.ok("limen apply file.conf --name file; limen apply kernel.conf --name kernel");
    guest.unplug("right");
    guest.until("grep 'id 0627:0001 name.*Device.Remove' /var/log/usbguard/audit.log");
    guest.until("limen status; journalctl -b _TRANSPORT=audit -o cat | grep 'op=\"Device.Remove\"'");
    guest.sh("limen status").exits(0);
}

#[test]
#[ignore = "long: scripts/test --full packaging"]
fn the_lock_a_switch_of_console_and_a_notification_work_with_logind_and_polkit() {
    if !have_root() || !have_tools(&["mke2fs"]) {
        return;
    }
    let mut guest = start();
    guest.sh("limen setup; limen confirm").exits(0).says("no-new-devices-while-locked");
    // Nobody is logged in while it boots, so the keyboard is let in before logind can be asked.
    guest.ok("limen remove --name allowlist; sync");
    guest.reboot(KERNEL);
    guest.ok("systemctl is-system-running --wait");
    assert!(is_let_in(&guest, "own"));
    log_in(&guest);
    the_lock_holds_through_a_switch_of_console(&guest);
    a_notification_allows_only_with_the_password(&guest);
    usbguards_audit_settings_work_under_the_unit(&guest);
    guest.assert_calm();
}
