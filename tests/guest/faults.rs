//! A fault costs only what depends on it. Each case is judged by what the drive stored or the keyboard typed.

use serde_json::{Value, json};

use crate::control::writes;
use crate::harness::{repository, shipped};
use crate::lockdown::{has_bpf_lsm, means};
use crate::rig::{Guest, Transport, in_guest};
use crate::storage::image;
use crate::usb::typed;

const READ_ONLY: &str = "policy peripherals\ndefault allow\ndrop if scsi.write\n";
const NO_STRANGER: &str = "policy peripherals\ndefault allow\ndrop on plug if usb.serial == \"stranger\"\n";
const UNREADABLE: &str = "policy peripherals\nnonsense\n";
const LAX: &str = "allow if scsi.write";

fn start_daemon(guest: &Guest) {
    guest.ok("limen serve 2>log &");
    guest.until("grep /control /proc/net/unix");
}

fn stop_daemon(guest: &Guest) {
    guest.ok("kill -9 $(cat /run/limen/pid)");
    guest.until("! grep /control /proc/net/unix");
}

/// Leaves the kernel and `/run` as a boot would: no module, open buses, and only what is stored.
fn forget_this_boot(guest: &Guest) {
    stop_daemon(guest);
    guest.ok("limen remove --all --keep; rm -r /run/limen; rmmod $(ls /sys/module | grep '^limen_' | sort) limen");
}

fn write_lands(guest: &Guest, id: &str) -> bool {
    let before = image(guest, id);
    let is_accepted = writes(guest, &guest.disk(id), 1 + fastrand::u32(..16_000));
    let has_landed = image(guest, id) != before;
    assert_eq!(is_accepted, has_landed);
    has_landed
}

/// Plugs in the keyboard that `NO_STRANGER` names, and says whether it got a driver.
fn stranger_is_bound(guest: &Guest) -> bool {
    guest.plug_keyboard("stranger");
    guest.judged("stranger");
    let is_bound = guest.drivers("stranger") == "usbhid";
    guest.pull_out("stranger");
    is_bound
}

fn stored_policy(name: &str, text: &str) -> Value {
    json!({ "name": name, "file": name, "text": text, "monitor": false, "block_layer": false, "filters": [] })
}

fn stored_policies(policies: &[(&str, &str)]) -> Value {
    policies.iter().map(|(name, text)| stored_policy(name, text)).collect()
}

fn write_version_1_file(guest: &Guest, policies: &[(&str, &str)], trial: &Value) {
    let id = guest.ok("cat /proc/sys/kernel/random/boot_id");
    let boot = json!({ "id": id, "once": {}, "is_closed": true, "read_only": [] });
    let state = json!({ "policies": stored_policies(policies), "decisions": {}, "trial": trial, "boot": boot });
    guest.files.write("peripherals.json", json!({ "version": 1, "state": state }).to_string());
}

/// Restarts the daemon on policies that `apply` would refuse, as if a release with another parser had stored them.
fn restart_with(guest: &Guest, policies: &[(&str, &str)], trial: &Value) {
    write_version_1_file(guest, policies, trial);
    stop_daemon(guest);
    guest.ok("cp peripherals.json /var/lib/limen");
    start_daemon(guest);
}

fn the_modules_policies_are_put_back(guest: &Guest) {
    guest.install(&guest.policy("storage", LAX));
    // Nobody asks the daemon, so it must notice by itself.
    guest.until("grep \"^error: the module's policies were changed\" log");
    guest.until(&format!("blockdev --getro {} | grep -x 1", guest.disk("stick")));
    assert!(!write_lands(guest, "stick"));
    guest.install("");
    guest.ok("limen status");
    assert!(!write_lands(guest, "stick"));
}

fn removing_one_policy_does_not_confirm_another(guest: &Guest) {
    let (lax, spare) = (guest.policy("lax", LAX), guest.policy("spare", "drop on plug if usb.idVendor == 1"));
    guest.ok(&format!("limen apply {spare} --name spare"));
    guest
        .sh(&format!("limen apply {lax} --name storage --force --confirm 3; limen remove --name spare; limen status"))
        .says("unless you run `limen confirm`");
    guest.until("grep 'not confirmed in time' log");
    let status = guest.sh("limen status").exits(0);
    assert!(!status.out.contains("spare") && !write_lands(guest, "stick"), "{}", status.out);
}

fn a_state_directory_that_takes_no_write_costs_no_policy(guest: &Guest) {
    let lax = guest.policy("lax", LAX);
    let faults = [
        ("mount -o remount,ro /var/lib/limen", "Read-only file system", "mount -o remount,rw /var/lib/limen"),
        // The store's last page would have room, so the disk is full with no store, and the copy for boot stands in.
        (
            "rm /var/lib/limen/store; ! head -c 1M /dev/zero >/var/lib/limen/filler",
            "No space left",
            "rm /var/lib/limen/filler",
        ),
    ];
    for (fault, cause, repair) in faults {
        forget_this_boot(guest);
        assert!(write_lands(guest, "stick"));
        guest.ok(fault);
        start_daemon(guest);
        assert!(!stranger_is_bound(guest) && !write_lands(guest, "stick"), "{cause}");
        guest.sh("limen status").exits(1).says(cause);
        guest.ok(&format!("grep '^error: .*{cause}' log"));
        guest.sh(&format!("limen apply {lax} --name storage --force")).exits(3).says(cause);
        assert!(!write_lands(guest, "stick"), "{cause}");
        guest.ok(&format!("{repair}; limen reload; limen status"));
    }
}

/// Runs the package's own scripts, with a stand-in for the functions of initramfs-tools.
fn an_initramfs_has_the_policies_from_the_store_or_from_before_an_upgrade(guest: &Guest) {
    let scripts = repository().join("packaging/initramfs").display().to_string();
    let functions = "copy_exec() { :; }; manual_add_modules() { :; }; copy_file() { install -D $2 $DESTDIR$3; }";
    guest.files.write("hook-functions", functions);
    guest.command(
        "run-hook",
        &format!(
            "set -e; mount -t tmpfs none /usr/share; install -Dt /usr/share/initramfs-tools hook-functions
            DESTDIR=$1 sh {scripts}/hook"
        ),
    );
    write_version_1_file(guest, &[("storage", READ_ONLY), ("keys", NO_STRANGER)], &Value::Null);
    guest.ok("unshare --mount run-hook /run/current
        mount -t tmpfs none /var/lib/limen; mount -t tmpfs none /etc/limen/boot
        echo '00000000 boot/lans' >/etc/limen/boot/store; unshare --mount run-hook /run/nothing; test ! -e /run/nothing
        cp peripherals.json /var/lib/limen; unshare --mount run-hook /run/upgraded
        umount /etc/limen/boot /var/lib/limen");
    for initramfs in ["current", "upgraded"] {
        forget_this_boot(guest);
        guest.ok(&format!(
            "mount --bind /run/{initramfs}/etc/limen/boot /etc/limen/boot; mount -t tmpfs none /var/lib/limen
            sh {scripts}/init-top; limen status"
        ));
        assert!(!stranger_is_bound(guest) && !write_lands(guest, "stick"), "{initramfs}");
        guest.ok(&format!("sh {scripts}/init-bottom"));
        guest.until("! grep /control /proc/net/unix");
        guest.ok("umount /etc/limen/boot /var/lib/limen");
        start_daemon(guest);
    }
}

fn policies_stay_if_those_before_them_cannot_be_read(guest: &Guest) {
    let trial = json!({ "deadline": 0, "before": stored_policies(&[("storage", UNREADABLE)]) });
    restart_with(guest, &[("storage", READ_ONLY), ("keys", NO_STRANGER)], &trial);
    guest.sh("limen status").exits(1).says("cannot be undone");
    assert!(!stranger_is_bound(guest) && !write_lands(guest, "stick"));
}

fn an_unreadable_policy_costs_only_itself(guest: &Guest) {
    restart_with(guest, &[("storage", UNREADABLE), ("keys", NO_STRANGER)], &Value::Null);
    guest.sh("limen status").exits(1).says("the stored policy `storage` cannot be read");
    assert!(!write_lands(guest, "stick"), "the module still has the policy");
    assert!(!stranger_is_bound(guest));
    guest.plug_keyboard("own");
    guest.plug_drive("late", Transport::BulkOnly);
    guest.judged("late");
    assert_eq!([guest.drivers("own"), guest.drivers("late")], ["usbhid", ""]);

    stop_daemon(guest);
    start_daemon(guest);
    guest.judged("late");
    assert_eq!([guest.drivers("own"), guest.drivers("late")], ["usbhid", ""]);
    guest.ok("limen apply read-only --name storage; limen status");
    assert!(!write_lands(guest, "late"));
    guest.pull_out("late");
}

fn a_missing_module_holds_back_what_it_should_guard(guest: &Guest) {
    guest.plug_gadget(&["hid"]);
    assert_eq!(typed(guest, 0, "abc"), 3);
    let no_keys = guest.policy("no-keys", "drop if hid.keys and usb.serial == \"gadget\"");
    guest.ok(&format!("limen apply {no_keys} --name no-keys"));
    assert_eq!(typed(guest, 0, "abc"), 0);
    forget_this_boot(guest);

    guest.ok("mkdir /run/empty; for hidden in /lib/modules/*/updates /sys/kernel/btf; do mount --bind /run/empty $hidden; done");
    start_daemon(guest);
    guest.sh("limen status").exits(1).says("is held back");
    guest.ok("grep '^error: some rules on traffic are not in force' log");
    guest.plug_drive("late", Transport::Uas);
    guest.judged("late");
    assert_eq!(["stick", "late", "gadget", "own"].map(|serial| guest.drivers(serial)), ["", "", "", "usbhid"]);
    guest.ok("! ls /dev/sd?");

    guest.plug_keyboard("stranger");
    let port = guest.judged("stranger")["port"].clone();
    assert_eq!(guest.drivers("stranger"), "");
    guest.ok(&format!("limen allow {port}"));
    assert_eq!(guest.drivers("stranger"), "usbhid");

    // Each stronger means takes over as it appears.
    guest.ok("umount /sys/kernel/btf; limen reload");
    if has_bpf_lsm(guest) {
        assert!(means(guest, "storage")[0] == "BPF LSM" && !write_lands(guest, "stick"));
    }
    guest.ok("umount /lib/modules/*/updates; limen reload; limen status; ! ls /sys/fs/bpf/limen-1/policies/*");
    assert!(!write_lands(guest, "stick"));
    guest.until(&format!("grep -vx 0 {}/*/*/input/*/capabilities/key", guest.usb_device("gadget")));
    assert_eq!(typed(guest, 0, "abc"), 0);
}

#[test]
fn no_fault_lets_a_write_land_or_a_keyboard_in() {
    in_guest(|guest| {
        guest.build("typist");
        guest.files.write("read-only", READ_ONLY);
        guest.files.write("no-stranger", NO_STRANGER);
        guest.ok("mount -t tmpfs -o size=256k,mode=700 none /var/lib/limen");
        guest.plug_drive("stick", Transport::BulkOnly);
        start_daemon(guest);
        assert!(write_lands(guest, "stick") && stranger_is_bound(guest));
        guest.ok("limen apply read-only --name storage; limen apply no-stranger --name keys");

        the_modules_policies_are_put_back(guest);
        removing_one_policy_does_not_confirm_another(guest);
        a_state_directory_that_takes_no_write_costs_no_policy(guest);
        an_initramfs_has_the_policies_from_the_store_or_from_before_an_upgrade(guest);
        policies_stay_if_those_before_them_cannot_be_read(guest);
        an_unreadable_policy_costs_only_itself(guest);
        a_missing_module_holds_back_what_it_should_guard(guest);
    });
}

#[test]
fn a_keyboard_works_under_read_only_storage_on_a_kernel_that_authorizes_nothing() {
    in_guest(|guest| {
        guest.build("typist");
        // usbcore is a module, so modprobe gives it the argument, from where Limen reads it too. This saves a boot.
        guest.ok("echo $(cat /proc/cmdline) usbcore.authorized_default=0 >/run/cmdline
            mount --bind /run/cmdline /proc/cmdline");
        guest.ok("rmmod usbhid uas usb_storage xhci_pci xhci_hcd usbcore; modprobe -a xhci_pci usbhid usb_storage");
        guest.plug_drive("stick", Transport::BulkOnly);
        guest.ok(&format!("grep -x 0 {}/authorized", guest.usb_device("stick")));
        guest.ok(&format!("limen apply {}", shipped("read-only-storage")));
        guest.plug_gadget(&["hid"]);
        assert_eq!(typed(guest, 0, "abc"), 3);
        assert!(!write_lands(guest, "stick"));
    });
}
