//! What `lsusb -v` prints gives the same devices as their descriptors.

use std::fs;

use limen_peripherals::Device;
use limen_peripherals::replay::Input;

use crate::support::*;
use crate::traffic::*;

#[track_caller]
fn devices(path: &str) -> Vec<Device> {
    match Input::open(path.as_ref()) {
        Ok(Input::Devices(devices)) => devices,
        Ok(_) => panic!("{path} has no devices"),
        Err(error) => panic!("{error}"),
    }
}

/// Each interface's configuration, number, setting and class.
fn interfaces(device: &Device) -> Vec<(u8, u8, u8, u32)> {
    let all = device.interfaces.as_ref().unwrap().iter();
    all.map(|interface| (interface.configuration, interface.number, interface.setting, interface.class)).collect()
}

/// What the real `lsusb -v` prints of a machine with these devices, each of which has this product's name.
fn lsusb(all: &[Vec<u8>], product: &str) -> String {
    let mut machine = String::new();
    for (descriptors, number) in all.iter().zip(1..) {
        let digits: String = descriptors.iter().map(|byte| format!("{byte:02X}")).collect();
        let node = format!("bus/usb/001/{number:03}");
        machine += &format!(
            "P: /devices/1-{number}\nN: {node}={digits}\nE: SUBSYSTEM=usb\nE: DEVTYPE=usb_device\nE: DEVNAME=/dev/{node}\n\
             A: busnum=1\\n\nA: devnum={number}\\n\nA: speed=480\\n\nA: product={product}\\n\nH: descriptors={digits}\n\n"
        );
    }
    tool("umockdev-run", &["--device", &Files::new().write("machine", machine), "--", "lsusb", "-v"])
}

#[test]
fn the_real_lsusb_gives_what_the_descriptors_do() {
    let Some(paths) = corpus_files(&[".bin"]).filter(|_| have_tools(&["lsusb", "umockdev-run"])) else { return };
    let mut all: Vec<_> = paths.iter().map(|path| fs::read(path).unwrap()).collect();
    all.push(descriptors((0x1209, 1), &[KEYBOARD, DRIVE]));
    let identity = |device: &Device| (device.descriptor, interfaces(device));
    let mut expected: Vec<_> = all.iter().map(|bytes| identity(&Device::from_descriptors(bytes).unwrap())).collect();
    for product in ["  Two  spaces ", "Device Descriptor:"] {
        let read = devices(&Files::new().write("dump", lsusb(&all, product)));
        assert!(read.iter().all(|device| device.strings[1].as_deref() == Some(product.as_bytes())), "{product}");
        let mut found: Vec<_> = read.iter().map(identity).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected);
    }
    assert!(all.len() >= 90);
}

#[test]
fn every_dump_in_the_corpus_has_the_devices_and_interfaces_that_it_lists() {
    let Some(dumps) = corpus_files(&["/lsusb/"]) else { return };
    let (mut whole, mut total) = (String::new(), 0);
    for dump in &dumps {
        let (text, read) = (fs::read_to_string(dump).unwrap(), devices(dump));
        let values = |name| {
            let lines = text.lines().filter_map(move |line| line.trim().strip_prefix(name));
            lines.map(|rest| rest.split_whitespace().next().unwrap().to_owned()).collect::<Vec<_>>()
        };
        let vendors: Vec<_> = read.iter().map(|device| format!("{:#06x}", device.vendor())).collect();
        let classes: Vec<_> = read.iter().flat_map(interfaces).map(|found| (found.3 >> 16).to_string()).collect();
        assert_eq!((&vendors, &classes), (&values("idVendor"), &values("bInterfaceClass")), "{dump}");
        total += classes.len();
        whole += &format!("{text}\n");
    }
    assert_eq!(devices(&Files::new().write("whole", whole)).len(), dumps.len());
    assert!(dumps.len() >= 103 && total >= 222, "{} dumps, {total} interfaces", dumps.len());
}

const DUMP: &str = "Bus 001 Device 002: ID 1209:0007
Device Descriptor:
  idVendor           0x1209
  idProduct          0x0007
  iManufacturer           1 (error)
  iProduct                2 Pad
  iSerial                 3
  bNumConfigurations      1
  Configuration Descriptor:
    bNumInterfaces          2
    Interface Descriptor:
      bInterfaceNumber        0
      bInterfaceClass         3 Human Interface Device
      bInterfaceSubClass      0
      bInterfaceProtocol      0
        HID Device Descriptor:
          bcdHID               1.11
    Interface Descriptor:
      bInterfaceNumber        1
      bInterfaceClass         8 Mass Storage
      bInterfaceSubClass      6 SCSI
      bInterfaceProtocol     80 Bulk-Only
Device Qualifier (for other device speed):
  bNumConfigurations      2
";

#[test]
fn only_the_strings_that_were_read_are_known() {
    for text in [DUMP.to_owned(), DUMP.replace('\n', "     \n")] {
        let [device] = &devices(&Files::new().write("dump", text))[..] else { panic!("not one device") };
        assert_eq!(device.strings, [None, Some(b"Pad".into()), None]);
        assert_eq!(interfaces(device), [(0, 0, 0, 0x03_0000), (0, 1, 0, 0x08_0650)]);
    }
}

#[test]
fn a_dump_that_is_cut_or_garbled_is_refused_with_its_line() {
    let lines: Vec<_> = DUMP.lines().collect();
    let without = |line: usize| [&lines[..line - 1], &lines[line..]].concat().join("\n");
    for (text, said) in [
        (lines[..8].join("\n"), "dump:8: `bNumConfigurations` is 1, but the dump lists 0"),
        (lines[..17].join("\n"), "dump:10: `bNumInterfaces` is 2, but the dump lists 1"),
        (lines[..21].join("\n"), "dump:18: this descriptor has no `bInterfaceProtocol`"),
        (without(3), "dump:2: this descriptor has no `idVendor`"),
        (without(18), "dump:19: the heading of this `bInterfaceClass` is missing"),
        (format!("{DUMP}{}", without(2)), "dump:26: the heading of this `idVendor` is missing"),
        (format!("{}\n{DUMP}", lines[8..].join("\n")), "dump:1: no `Device Descriptor:` comes before"),
        (DUMP.replace(" 8 Mass", " 800 Mass"), "dump:20: `800` is not a value for `bInterfaceClass`"),
    ] {
        limen(&["learn", &Files::new().write("dump", text)]).exits(2).says(said);
    }
}

#[test]
fn an_update_adds_the_devices_that_a_policy_lacks_and_none_that_it_denies() {
    let files = Files::new();
    let dump = files.write("dump", DUMP);
    for (rules, is_added) in [("", true), ("drop on plug if usb.interfaces == 08:*:*\n", false)] {
        let text = format!("# Mine.\npolicy peripherals\ndefault drop on plug\n{rules}");
        let policy = files.write("policy", &text);
        limen(&["learn", &dump, "--update", &policy]).exits(0).says(if is_added { "added" } else { "nothing is new" });
        limen(&["learn", &dump, "--update", &policy]).exits(0).says("nothing is new");
        assert!(std::fs::read_to_string(&policy).unwrap().starts_with(&text));
        assert_eq!(limen(&["test", "--json", &policy, &dump]).replay().1["dropped"] == 0, is_added);
    }
}
