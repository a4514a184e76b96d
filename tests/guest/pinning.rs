//! Devices that are kept for one executable, user or control group.

use crate::rig::{Transport, in_guest};

#[test]
fn a_device_opens_only_for_whom_it_is_pinned_to() {
    in_guest(|guest| {
        guest.build("usbfs");
        guest.ok("modprobe cdc_acm; mkdir /tmp/bin /sys/fs/cgroup/kiosk; cp /usr/bin/stty /tmp/bin/");
        guest.plug_gadget(&["acm"]);
        guest.until("test -e /dev/ttyACM0");
        let opens = |command: &str| {
            let run = guest.sh(command);
            run.status == 0 || run.says("Operation not permitted").status == 0
        };
        let disguised = "unshare -Urm sh -c 'mount --bind /usr/bin/stty /tmp/bin/stty; /tmp/bin/stty -F /dev/ttyACM0'";
        let serial = || ["/tmp/bin/stty -F /dev/ttyACM0", "stty -F /dev/ttyACM0", disguised].map(opens);
        assert_eq!(serial(), [true; 3]);

        let rules = r#"allow on open if process.exe == "/tmp/bin/stty"
            drop on open if usb.serial == "gadget" and usb.interface == 02:02:* and open.subsystem == "tty"
            allow on open if process.uid == 1000 and not open.write
            allow on open if process.cgroup == "/kiosk"
            drop on open if usb.interfaces == 08:*:*"#;
        guest.plug_drive("stick", Transport::BulkOnly);
        let (disk, usbfs) = (guest.disk("stick"), guest.usbfs_node("stick"));
        guest.install(&guest.policy("pinned", rules));
        guest.watch("drops", "");
        assert_eq!(serial(), [true, false, false]);
        guest.until("grep 'kind: Open' drops | grep 'uid: 0, comm: \"stty\"'");
        guest.replug_gadget();
        guest.until("test -e /dev/ttyACM0");
        assert_eq!(serial(), [true, false, false]);

        let user = "setpriv --reuid 1000 sh -c";
        let storage = |node: &str| {
            guest.ok(&format!("chmod 666 {node}"));
            let kiosk = "echo $$ >/sys/fs/cgroup/kiosk/cgroup.procs;";
            [
                format!(": <{node}"),
                format!("{user} ': <{node}'"),
                format!("{user} ': >>{node}'"),
                format!("{kiosk} : >>{node}"),
            ]
            .map(|command| opens(&command))
        };
        for node in [&disk, &usbfs, "/dev/sg0"] {
            assert_eq!(storage(node), [false, true, false, true], "{node}");
        }
        assert_eq!(storage("/dev/null"), [true; 4]);

        // Requests through usbfs are made under a spinlock, and still know their executable.
        let rules = r#"allow on usb if process.exe == "/tmp/bin/usbfs"
            drop if to_device and usb.transfer_type == 3 and process.pid"#;
        guest.install(&guest.policy("requests", rules));
        guest.ok("cp .rig/bin/usbfs /tmp/bin/");
        let requests =
            || ["/tmp/bin/usbfs", "usbfs"].map(|tool| opens(&format!("{tool} {usbfs} bulk-only read >block")));
        assert_eq!(requests(), [true, false]);
        guest.install("");
        assert_eq!((requests(), storage(&usbfs)), ([true; 2], [true; 4]));
    });
}
