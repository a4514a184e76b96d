//! The stack of policies, its filters, and what happens when an install fails.

use serde_json::json;

use crate::harness::{repository, shipped, tool};
use crate::rig::{Guest, Transport, in_guest};

pub fn writes(guest: &Guest, disk: &str, block: u32) -> bool {
    guest.sh(&format!("dd if=/dev/zero of={disk} seek={block} count=1 oflag=direct")).status == 0
}

/// Past the disk's write protection, to the rules on commands.
pub fn sends_a_write(guest: &Guest, disk: &str) -> bool {
    guest.sh(&format!("sg_raw --readonly -s 512 -i /dev/zero {disk} 2a 00 00 00 00 00 00 00 01 00")).status == 0
}

fn build_filter(guest: &Guest, source: &str, name: &str) -> String {
    let (object, system) = (guest.files.path(name), tool("cc", &["-dumpmachine"]));
    let includes =
        [format!("-I{}/kernel/include", repository().display()), format!("-I/usr/include/{}", system.trim())];
    tool(
        "clang",
        &["-target", "bpf", "-O2", "-g", "-Wall", "-Werror", &includes[0], &includes[1], "-c", source, "-o", &object],
    );
    object
}

#[test]
fn policies_stack_and_a_failed_install_leaves_the_old_ones() {
    in_guest(|guest| {
        let (read_only, lenient) = (shipped("read-only-storage"), guest.policy("lenient", "allow if scsi.write"));
        guest.drive("status").exits(1).says("not loaded");
        guest.ok("rmmod uas");
        guest.install(&format!("{lenient} {},monitor", guest.policy("commands", "drop if scsi.write")));
        assert_eq!(guest.ok("ls /sys/module | grep limen | xargs"), "limen limen_scsi limen_usb");
        let hooks = &guest.status()["hooks"];
        assert!(hooks["uas:uas_queuecommand"] == false && hooks.get("usbcore:usb_hcd_submit_urb").is_none());
        guest.install(&format!("{lenient} {read_only},monitor"));
        guest.ok("modprobe uas");
        guest.plug_drive("stick", Transport::Uas);
        let disk = guest.disk("stick");
        assert!(writes(guest, &disk, 0));
        let status = guest.status();
        assert_eq!(status["layers"][1]["rules"][0], json!({ "packets": 1, "bytes": 16, "dropped": 1 }));
        assert_eq!(status["layers"][1]["note"], std::fs::read_to_string(&read_only).unwrap());

        guest.install(&format!("{read_only} {lenient}"));
        assert!(!sends_a_write(guest, &disk));
        let layers = &guest.status()["layers"];
        assert_eq!([0, 1].map(|layer| layers[layer]["rules"][0]["packets"].as_u64()), [Some(1), Some(2)]);

        guest.sh("rmmod limen_scsi").exits(1).says("in use");
        guest.sh("chmod 666 /dev/limen; setpriv --reuid 1000 cat /dev/limen").exits(1).says("not permitted");
        guest.drive(&format!("install {lenient} {lenient}")).exits(1).says("two policies are named `lenient`");
        let many: Vec<_> = (1..64).map(|number| guest.policy(&format!("p{number}"), "allow if scsi.write")).collect();
        guest.drive(&format!("install {} {lenient} {read_only}", many.join(" "))).exits(1).says("at most 64");
        guest.install(&format!("{} {read_only}", many.join(" ")));
        let port = guest.policy("port", "drop if scsi.write and usb.connect_type == \"hotplug\"");
        guest.drive(&format!("install {port}")).exits(1).says("cannot read `usb.connect_type`");
        guest.ok("mount -t tmpfs none /lib/modules/*/updates");
        guest.drive(&format!("install {}", shipped("malformed-nfc"))).exits(1).says("limen-dkms");
        guest.sh("echo 0 >/proc/sys/kernel/ftrace_enabled").exits(1);
        assert!(!writes(guest, &disk, 0));

        guest.build("garbage");
        guest.ok("garbage");
        guest.install(&shipped("charge-only-port"));
        assert_eq!(guest.status()["hooks"], json!({}));
        if guest.sh("echo 0 >/proc/sys/kernel/ftrace_enabled").status == 0 {
            guest.drive(&format!("install {read_only}")).exits(1).says("cannot hook usbcore:usb_release_dev");
        } else {
            guest.ok("dmesg | grep 'no longer disables ftrace'");
        }
        assert_eq!(guest.status()["layers"][0]["name"], "charge-only-port");
        guest.install("");
        guest.ok("rmmod limen_scsi limen_usb limen");
        assert!(writes(guest, &disk, 0));
    });
}

#[test]
fn a_filter_in_c_runs_beside_the_rules_unless_it_calls_what_it_may_not() {
    in_guest(|guest| {
        let example = repository().join("kernel/examples/protect_boot_blocks.c");
        let filter = build_filter(guest, example.to_str().unwrap(), "boot.o");
        let policy = guest.policy("rules", "drop if scsi.write and scsi.cdb[2:4] == 4000");
        guest.plug_drive("stick", Transport::BulkOnly);
        let disk = guest.disk("stick");
        let blocks = || [2047, 2048, 4000].map(|block| writes(guest, &disk, block));
        assert_eq!(blocks(), [true; 3]);
        guest.install(&format!("{policy},{filter}"));
        assert_eq!(blocks(), [false, true, false]);
        let layer = &guest.status()["layers"][0];
        assert!(layer["filters"] == json!(["boot"]) && layer["filtered"][0]["dropped"] == 1, "{layer}");

        let source = "#include <limen/filter.h>
            LIMEN_FILTER(LIMEN_ON(SCSI), record) { return ((long (*)(int, int))BPF_FUNC_redirect)(1, 0); }";
        let redirect = build_filter(guest, &guest.files.write("redirect.c", source), "redirect.o");
        guest.drive(&format!("install {policy},{redirect}")).exits(1).says("`redirect` calls bpf_xdp_redirect");
        guest.drive(&format!("install {policy},{policy}")).exits(1).says("clang -target bpf");
        (1..8).for_each(|block| assert!(!writes(guest, &disk, block)));
        assert_eq!(blocks(), [false; 3]);

        guest.install("");
        guest.ok(&format!("limen apply {policy} --filter {filter}"));
        assert_eq!(blocks(), [false, true, false]);
        guest.sh("limen status").says("module (unproved filter)");

        for (over, status) in [(0, 0), (1, 2)] {
            let limits = (0..1024 + over).map(|lun| format!("allow limit 9/second if scsi.cdb[2:4] == {lun}\n"));
            let limited = guest.policy("limited", &limits.collect::<String>());
            let (filters, name) = (format!(" --filter {filter}").repeat(8 + over), "n".repeat(63 + over));
            for arguments in [limited, format!("{policy}{filters}"), format!("{policy} --name {name}")] {
                guest.sh(&format!("limen apply --force {arguments}")).exits(status);
            }
        }
    });
}
