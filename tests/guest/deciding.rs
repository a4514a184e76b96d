//! `devices`, `allow`, `block`, `decisions`, and what `apply` says before it changes anything.

use serde_json::json;

use crate::harness::shipped;
use crate::pretender::{DRIVE, KEYBOARD, Pretender};
use crate::rig::{Transport, in_guest};
use crate::usb::typed;

/// Written by hand, so it says nothing of root hubs.
const ALLOWLIST: &str =
    "policy peripherals\ndefault drop on plug\nallow on plug if usb.serial in { \"own\", \"token\" }\n";

#[test]
fn a_blocked_device_is_shown_whole_and_allow_leaves_other_policies_in_force() {
    in_guest(|guest| {
        guest.plug_keyboard("own");
        guest.pretend(&Pretender::new("token", (0x1050, 0x0407), &[KEYBOARD]));
        guest.until(&format!("ls {}/*/*/input {}/*/*/input", guest.usb_device("own"), guest.usb_device("token")));
        let (allowlist, no_typing) = (guest.files.write("mine.limen", ALLOWLIST), shipped("storage-is-no-keyboard"));
        guest.sh(&format!("limen apply {allowlist}; limen apply {no_typing} --name stick")).exits(0);
        assert_eq!(guest.ok("sort -u /sys/bus/usb/devices/*/authorized"), "1");
        guest.sh("limen block 0627:0001").exits(2).says("is the last keyboard");

        let product = "Drive\x1b[2J<b>\nwas allowed";
        guest.pretend(&Pretender { product, ..Pretender::new("bad", (0x1209, 1), &[DRIVE, KEYBOARD]) });
        let bad = guest.judged("bad");
        let parts: Vec<_> = bad["interfaces"].as_array().unwrap().iter().map(|part| &part["what"]).collect();
        assert_eq!(
            json!([bad["allowed"], bad["maker"], bad["serial"], parts]),
            json!([false, "Maker", "bad", ["drive", "keyboard"]])
        );
        let listed =
            guest.sh("limen devices").exits(0).says("a drive that can also type").says(bad["hash"].as_str().unwrap());
        assert!(!listed.says("interface 1: keyboard (03:01:01); it would stay blocked").out.contains('\x1b'));

        let port = bad["port"].as_str().unwrap();
        let lax = guest.sh(&format!("limen apply {}", shipped("read-only-storage")));
        lax.exits(2).says(&format!("lets in {port} 1209:0001")).says("would replace `default`").says("--force");
        guest
            .sh(&format!("limen allow {port} --always"))
            .exits(0)
            .says(&format!("limen allow {port} --overrule stick"));
        assert_eq!(guest.drivers("bad"), "usb-storage");
        guest.sh(&format!("limen allow {port} --overrule nonesuch")).exits(2).says("nonesuch");
        guest.ok(&format!("SUDO_UID=1000 limen allow {port} --overrule stick"));
        assert_eq!(guest.drivers("bad"), "usb-storage usbhid");
        let decisions = guest.sh("limen decisions --json").exits(0).json();
        let brief = |index: usize| json!(["always", "by", "overrules"].map(|key| &decisions["decisions"][index][key]));
        assert_eq!([brief(0), brief(1)], [json!([true, "root", []]), json!([false, "user", ["stick"]])]);

        // It is lost, and another is to come.
        guest.stop_pretending("bad");
        guest.ok("limen forget 1209:0001; limen allow 46f4:0001 --serial new --always");
        guest.sh("limen block 1209:0001").exits(2).says("--always");
        guest.pretend(&Pretender { product, ..Pretender::new("bad", (0x1209, 1), &[DRIVE, KEYBOARD]) });
        for serial in ["new", "other"] {
            guest.plug_drive(serial, Transport::BulkOnly);
        }
        assert_eq!(["bad", "new", "other"].map(|serial| guest.judged(serial)["allowed"] == true), [false, true, false]);

        // Each was told of once, through all those changes, and its name made no line of its own.
        let log = guest.ok("cat /run/limen/log");
        assert_eq!(
            log.matches("\"Maker Drive\\x1b[2J<b>\\x0awas allowed\" was plugged in, and is blocked").count(),
            2,
            "{log}"
        );
        let status = guest.sh("limen status --json").exits(0).json();
        assert_eq!(status["peripherals"]["policies"][0]["rules"][1]["dropped"], 3);
        guest.sh("limen history 1209:0001").says("was allowed until it is unplugged by user, who overruled `stick`");

        let closed = guest.files.write("closed.limen", "policy peripherals\ndefault drop on plug\n");
        guest.ok(&format!("limen apply {closed} --confirm 1 --force"));
        guest.until("grep 'not confirmed in time' /run/limen/log && ls /sys/bus/usb/drivers/usbhid/*/*/input");
        assert_eq!(guest.drivers("own"), "usbhid");
    });
}

#[test]
fn one_command_lets_a_security_key_type_its_password() {
    in_guest(|guest| {
        let password = "abcdefghij".repeat(4);
        guest.build("typist");
        guest.plug_gadget(&["hid"]);
        guest.ok(&format!("limen apply {} --name fast", shipped("fast-typing")));
        assert!(typed(guest, 0, &password) < password.len());
        let advice = guest.until("limen devices | grep -A1 'traffic was dropped: `cut-off`' | grep -o 'limen allow.*'");
        guest.sh("limen devices 1209:0001").says("judged by `fast`");
        guest.ok(&advice);
        assert_eq!(typed(guest, 0, &password), password.len());
        guest.sh("limen audit --json").says(r#"parameters/judging is `Y`"#);

        guest.ok("limen forget 1209:0001");
        assert_eq!(typed(guest, 0, "abc"), 0);
        guest.sh("limen remove --all; limen audit --json").says(r#"parameters/judging is `N`"#);
    });
}
