//! A boot in which the state directory comes late, or a module is missing. tests/packaging does this under systemd.

use crate::control::writes;
use crate::harness::shipped;
use crate::rig::{CHECKED, Guest, Transport, in_guest};

const THING: &str = "02:00:00:00:00:0a";
const MAKE_LAN: &str = "ip link add lan type veth; ip address add 10.0.0.1/24 dev lan; ip link set lan up";

fn start(guest: &Guest, arguments: &str) {
    guest.ok(&format!("limen serve {arguments} 2>>log & echo $! >/run/started"));
    guest.until("cmp /run/started /run/limen/pid && limen status --json | grep '\"daemon\": *true'");
}

fn is_confined(guest: &Guest) -> bool {
    guest.ok("limen status --json").contains(THING)
}

#[test]
fn policies_are_in_force_before_the_state_is_mounted_and_a_missing_module_costs_only_its_own() {
    in_guest(|guest| {
        let keys = guest.policy("keys", "drop on plug if usb.serial in { \"keys\", \"visitor\" }");
        let web = guest.files.write("web.limen", "policy network\ndefault drop\nallow if tcp.port == 443");
        guest.ok(&format!(
            "{MAKE_LAN}; limen apply {web} -i lan -d {THING}; limen apply {keys} --name keys
            limen apply {} --name storage; limen apply {} --name radio",
            shipped("read-only-storage"),
            shipped("malformed-nfc"),
        ));

        guest.reboot(CHECKED);
        // What the mount will cover is outdated, and the settings have a fault.
        guest.ok("mount -t tmpfs none /var/lib/limen; echo old >/var/lib/limen/store
            echo typo >/etc/limen/limen.toml; limen serve --early 2>>log & echo $! >/run/early");
        guest.until("test -S /run/limen/control");
        guest.ok(&format!("rm /etc/limen/limen.toml; {MAKE_LAN}"));
        guest.until(&format!("limen status --json | grep {THING}"));
        guest.plug_keyboard("keys");
        guest.plug_keyboard("visitor");
        guest.plug_drive("stick", Transport::BulkOnly);
        assert_eq!(guest.judged("keys")["allowed"], false);
        assert!(!writes(guest, &guest.disk("stick"), 0));
        let visitor = guest.judged("visitor")["port"].clone();
        guest.ok(&format!("limen allow {visitor}"));
        for change in
            [format!("allow --always {visitor}"), "remove --all".into(), format!("apply {web} -i lan -d {THING}")]
        {
            guest.sh(&format!("limen {change}")).exits(3).says("has not yet opened /var/lib/limen");
        }
        guest.ok("cmp /run/early /run/limen/pid; kill -0 $(cat /run/early); umount /var/lib/limen");

        start(guest, "");
        assert_eq!(["keys", "visitor"].map(|serial| guest.judged(serial)["allowed"] == true), [false, true]);
        assert!(is_confined(guest) && !writes(guest, &guest.disk("stick"), 0));
        // As at an upgrade: it must not judge again by what it knew then.
        guest.ok("kill $(cat /run/started); limen serve --early");
        start(guest, "");
        assert_eq!(guest.judged("visitor")["allowed"], true);
        guest.ok(&format!("limen remove --name keys; limen remove -d {THING}"));

        guest.reboot(CHECKED);
        guest.ok("mkdir /run/modules; cp /lib/modules/*/updates/* /run/modules; mount --bind /run/modules /lib/modules/*/updates
            mv /run/modules/limen_scsi.ko /run; mount -t tmpfs none /sys/kernel/btf");
        // What was removed has left the copy for boot too.
        guest.ok(MAKE_LAN);
        start(guest, "--early");
        guest.sh(&format!("limen status --json | grep -E '\"keys\"|{THING}'")).exits(1);
        start(guest, "");
        guest.plug_keyboard("keys");
        guest.plug_drive("stick", Transport::BulkOnly);
        assert_eq!(guest.drivers("keys"), "usbhid");
        let storage = &guest.judged("stick")["interfaces"][0];
        assert!(storage["allowed"] == false && storage["why"].to_string().contains("no module enforces"), "{storage}");
        let status = guest.sh("test ! -e /dev/sda; limen status --json").exits(1).says("limen_scsi").json();
        let means = |policy: usize| &status["peripherals"]["policies"][policy]["rules"][0]["enforced_by"][0];
        assert_eq!([means(0), means(1)], ["nothing", "module"]);

        guest.ok("mv /run/limen_scsi.ko /run/modules; kill $(cat /run/started)");
        start(guest, "");
        assert!(!writes(guest, &guest.disk("stick"), 0));

        guest.ok("kill $(cat /run/started); echo old >/var/lib/limen/store");
        start(guest, "");
        guest.sh("limen status").exits(1).says("damaged").says("read-only");
        assert!(!writes(guest, &guest.disk("stick"), 0));
    });
}
