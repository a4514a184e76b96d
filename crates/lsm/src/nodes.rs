//! The nodes that USB devices had before a layer began to note them, as `c/nodes.h` would have.

use std::fs;
use std::path::Path;

use bytemuck::Zeroable;
use limen_peripherals::node_number;

use crate::maps::{BLOCK_NODE, Node, device_number};

pub fn existing() -> impl Iterator<Item = (u64, Node)> {
    [("/sys/dev/char", 0), ("/sys/dev/block", BLOCK_NODE)].into_iter().flat_map(|(directory, kind)| {
        fs::read_dir(directory).into_iter().flatten().flatten().filter_map(move |entry| {
            let path = fs::canonicalize(entry.path()).ok().filter(|path| path.to_string_lossy().contains("/usb"))?;
            Some((kind | u64::from(device_number(node_number(&path)?)), describe(&path)?))
        })
    })
}

/// `None` if it belongs to no USB device.
fn describe(path: &Path) -> Option<Node> {
    let mut node = Node::zeroed();
    let subsystem = fs::read_link(path.join("subsystem")).unwrap_or_default();
    let name = subsystem.file_name().unwrap_or_default().as_encoded_bytes();
    let length = name.len().min(node.subsystem.len() - 1);
    node.subsystem[..length].copy_from_slice(&name[..length]);
    for above in path.ancestors() {
        let text = |name| String::from_utf8_lossy(&fs::read(above.join(name)).unwrap_or_default()).into_owned();
        let number = |name, radix| u8::from_str_radix(text(name).trim(), radix).unwrap_or(0);
        // A HID device has no type, and its name could pose as one.
        match text("uevent").lines().find_map(|line| line.strip_prefix("DEVTYPE=")) {
            Some("usb_device") if above.join("devnum").exists() => {
                return Some(Node { device: device_number(node_number(above)?), ..node });
            }
            Some("usb_interface") => {
                let class =
                    ["bInterfaceClass", "bInterfaceSubClass", "bInterfaceProtocol"].map(|name| number(name, 16));
                node.has_interface = 1;
                node.interface = u32::from_be_bytes([0, class[0], class[1], class[2]]);
                node.interface_number = number("bInterfaceNumber", 16);
                node.setting = number("bAlternateSetting", 10);
            }
            Some("scsi_device") => node.is_scsi = 1,
            Some("disk") => node.disk = node_number(above).map_or(0, device_number),
            _ => {}
        }
    }
    None
}
