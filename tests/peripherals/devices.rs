//! Attached devices, in a made-up sysfs: `learn --attached`, and USBGuard's own hashes.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::{env, fs};

use crate::support::*;
use crate::traffic::*;

const CONTROLLER: &str = "devices/pci0000:00/0000:00:14.0";

fn attach(files: &Files, path: &str, descriptors: &[u8], strings: &[(&str, &str)]) {
    let (directory, links) = (Path::new(&files.path(CONTROLLER)).join(path), files.path("bus/usb/devices"));
    [&directory.join("port"), Path::new(&links)].iter().for_each(|made| fs::create_dir_all(made).unwrap());
    let [vendor, product] = [8, 10].map(|at| format!("{:02x}{:02x}", descriptors[at + 1], descriptors[at]));
    let usual = [
        ("idVendor", &*vendor),
        ("idProduct", &product),
        ("authorized", "1"),
        ("port/connect_type", "hotplug"),
        ("uevent", "DEVTYPE=usb_device"),
    ];
    for (name, value) in usual.iter().chain(strings) {
        fs::write(directory.join(name), format!("{value}\n")).unwrap();
    }
    if !path.contains('/') {
        fs::remove_dir_all(directory.join("port")).unwrap();
    }
    fs::write(directory.join("descriptors"), descriptors).unwrap();
    fs::write(files.path(&format!("{CONTROLLER}/uevent")), "DRIVER=xhci_hcd\n").unwrap();
    symlink(format!("../../../{CONTROLLER}/{path}"), Path::new(&links).join(directory.file_name().unwrap())).unwrap();
}

/// A root hub of this kernel release, and a hub with a drive in it, at this speed.
fn machine(bus: u8, release: u8, is_fast: bool) -> Files {
    let (files, mut root) = (Files::new(), descriptors((0x1d6b, 2), &[[9, 0, 0]]));
    root[12] = release;
    attach(&files, &format!("usb{bus}"), &root, &[("product", "xHCI Host Controller"), ("serial", "0000:00:14.0")]);
    attach(&files, &format!("usb{bus}/{bus}-{bus}"), &descriptors((0x1209, 9), &[[9, 0, 1 + u8::from(is_fast)]]), &[]);
    let drive = descriptors((0x1209, 8), &[if is_fast { [8, 6, 0x62] } else { DRIVE }]);
    attach(
        &files,
        &format!("usb{bus}/{bus}-{bus}/{bus}-{bus}.3"),
        &drive,
        &[("product", "Stick \"\x1b[2J\" é"), ("serial", "S\"1")],
    );
    files
}

#[test]
fn a_learned_allowlist_survives_a_new_kernel_and_another_port() {
    let (before, after) = (machine(1, 1, false), machine(2, 12, true));
    let learned = limen(&["learn", "--attached", &before.path("bus/usb/devices")]).exits(0).out;
    assert!(!learned.contains('\x1b') && learned.contains("usb.serial == \"S\\\"1\""), "{learned}");
    let policy = before.write("learned", learned);
    limen(&["check", "--strict", &policy]).exits(0);
    attach(&after, "usb2/2-4", &descriptors((0x1209, 8), &[DRIVE, KEYBOARD]), &[("serial", "S\"1")]);
    attach(&after, "usb2/2-5", &descriptors((0x1209, 8), &[DRIVE]), &[("serial", "S2")]);
    attach(&after, "usb2/2-6", &descriptors((0x1d6b, 2), &[[9, 0, 0]]), &[]);
    assert_eq!(dropped(&policy, &after.path("bus/usb/devices"), &[]), [4, 5, 6]);
    assert_eq!(dropped(&policy, &after.path("bus/usb/devices/2-2.3/descriptors"), &[]), [0; 0]);
}

/// What the real USBGuard generates for a machine.
fn usbguards_policy(machine: &Files) -> Option<String> {
    let program = env::var("LIMEN_USBGUARD").unwrap_or("/usr/bin/usbguard".into());
    let script = r#"mount --bind "$1" /sys && exec "$0" generate-policy --with-ports"#;
    (have_root() && have("usbguard (set LIMEN_USBGUARD)", Path::new(&program).is_file()))
        .then(|| tool("unshare", &["--mount", "--net", "sh", "-c", script, &program, &machine.path("")]))
}

#[test]
fn usbguards_rules_see_strings_trimmed_as_it_trims_them() {
    let files = machine(1, 1, false);
    let strings = ["Pen\t", "Pen\r\n", "Pen\x08\0\t", "Pen \t", "\tPen", "P\ten", "Pen\x0b", "\t\r"];
    for (text, port) in strings.iter().zip(2..) {
        let strings = [("product", *text), ("serial", *text)];
        attach(&files, &format!("usb1/1-{port}"), &descriptors((0x1209, 7), &[DRIVE]), &strings);
    }
    let matched = |policy: &str| {
        let is_dropped =
            |port: &u8| !dropped(policy, &files.path(&format!("bus/usb/devices/1-{port}")), &[]).is_empty();
        (2..10).filter(is_dropped).collect::<Vec<_>>()
    };
    let blocked = |attribute| matched(&files.write("rules.conf", format!("block {attribute}\nallow")));
    assert_eq!(blocked(r#"name "Pen""#), [2, 3, 4]);
    assert_eq!(blocked(r#"serial "Pen ""#), [5]);
    assert_eq!(blocked(r#"name "" serial """#), [9]);
    assert_eq!(blocked(r#"name "Pen\t""#), [2]);
    // Limen's own fields have the string as the modules do.
    assert_eq!(matched(&files.policy(r#"drop on plug if usb.product == "Pen\t" or usb.serial == "Pen""#)), [2]);

    let Some(generated) = usbguards_policy(&files) else { return };
    assert_eq!(generated.matches("name \"Pen\" hash").count(), 3, "{generated}");
    assert_eq!(dropped(&files.write("rules.conf", generated), &files.path("bus/usb/devices"), &[]), [0; 0]);
}

#[test]
fn usbguards_own_policy_for_a_machine_lets_in_exactly_its_devices() {
    let files = machine(1, 1, false);
    let Some(generated) = usbguards_policy(&files) else { return };
    assert_eq!(generated.matches("parent-hash").count(), 3, "{generated}");
    let policy = files.write("rules.conf", generated);
    assert_eq!(dropped(&policy, &files.path("bus/usb/devices"), &[]), [0; 0]);
    assert_eq!(dropped(&policy, &machine(1, 12, false).path("bus/usb/devices"), &[]), [0; 0]);
    assert_eq!(dropped(&policy, &machine(1, 1, true).path("bus/usb/devices"), &[]), [2, 3]);
}

#[test]
fn lsusb_gives_the_same_identity_as_descriptors() {
    let text = "Bus 001 Device 002: ID 1209:0001 x\r\nDevice Descriptor:\r\n  bcdUSB  2.00\r\n  idVendor  0x1209 Generic\r\n  idProduct 0x0001 \r\n  \
        iProduct 2 A Stick\r\n  iSerial 0 \r\n  Configuration Descriptor:\r\n    Interface Descriptor:\r\n      bInterfaceClass 8 Mass Storage\r\n      \
        bInterfaceSubClass 6 SCSI\r\n      bInterfaceProtocol 80 Bulk-Only\r\nDevice Qualifier (for other device speed):\r\n  bcdUSB 1.10\r\n";
    let rule = "drop if usb.idVendor == 0x1209 and usb.bcdUSB == 0x200 and usb.product == \"A Stick\" and not usb.serial and all usb.interfaces == 08:06:50";
    assert!(!admits(&Files::new().policy(rule), text.as_bytes(), &[]));
}
