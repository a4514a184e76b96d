//! USB devices, their transfers, and what storage and input devices carry in those.

use limen_policy::Type::{Bytes, Class, Flag, Hex, Number, Text};
use limen_policy::{Field, Kinds};

use super::{
    DEVICE_FUNCTIONS, DRIVER, Entry, HAS_TIME_OF_DAY, INTERFACE_FUNCTIONS, Kind, Place, RECENCY_BYTES, TIME_OF_DAY,
    TRIMMED_PRODUCT, TRIMMED_SERIAL, USB, group,
};
use crate::layout::{self as at, LIST_ITEMS, ORDERED_INTERFACES};

const PLUG: Kinds = Kind::Plug.bit();
const ADMISSION: Kinds = PLUG | Kind::Interface.bit();
const DEVICE: Kinds = ADMISSION | USB | Kind::Scsi.bit() | Kind::Open.bit();

/// The condition that holds for every command but those of SPC, SBC and MMC that leave the medium alone.
const MAY_WRITE: &str = "not (scsi.opcode in {
        0x00, 0x03, 0x08, 0x12, 0x1a..0x1c, 0x1e, 0x23, 0x25, 0x28, 0x2b, 0x2f, 0x34, 0x35, 0x37, 0x43, 0x46, 0x4a, 0x4d,
        0x51, 0x52, 0x5a, 0x5e, 0x88, 0x8f..0x91, 0xa0, 0xa3, 0xa8, 0xac, 0xad, 0xaf, 0xb7, 0xbe
    } or scsi.opcode == 0x9e and scsi.cdb[1] & 0x1f in { 0x10, 0x12 }) and scsi.opcode";

/// A transfer to a camera's or a phone's interface for PTP and MTP.
const TO_PTP: &str = "usb.interface == 06:*:* and usb.transfer_type == 3 and to_device and usb.data_len > 0";
/// It is one whole command container, in a buffer that its sender cannot change afterwards.
const PTP_COMMAND: &str =
    "usb.interface == 06:*:* and usb.transfer_type == 3 and to_device and usb.data_len in { 12..32 }
    and usb.data[0] == usb.data_len and usb.data[1:5] == 00:00:00:01:00 and not (usb.transfer_flags & 4)";
/// The operations of PTP and MTP that change nothing. None of them sends data after its command.
const PTP_READS: &str = "ptp.opcode in {
        0x1001..0x100a, 0x1014, 0x1015, 0x101b, 0x101d..0x1025, 0x95c1, 0x9801..0x9803, 0x9805, 0x9807, 0x9810
    }";

pub fn declare(all: &mut Vec<Entry>) {
    device(all);
    admission(all);
    transfer(all);
    classes(all);
}

#[rustfmt::skip]
fn device(all: &mut Vec<Entry>) {
    let descriptor = |at, size| at::DEVICE.part(at, size);
    group(all, DEVICE, at::HAS_DEVICE)
        .number("usb.idVendor", Hex(16), descriptor(8, 2), "the vendor; like the rest of the device descriptor, absent until that is read")
        .number("usb.idProduct", Hex(16), descriptor(10, 2), "the product")
        .number("usb.bcdDevice", Hex(16), descriptor(12, 2), "the device's release")
        .number("usb.bcdUSB", Hex(16), descriptor(2, 2), "the release of USB")
        .number("usb.bDeviceClass", Hex(8), descriptor(4, 1), "the device's class")
        .number("usb.bDeviceSubClass", Hex(8), descriptor(5, 1), "its subclass")
        .number("usb.bDeviceProtocol", Hex(8), descriptor(6, 1), "its protocol")
        .number("usb.bMaxPacketSize0", Number(8), descriptor(7, 1), "the packet size of endpoint 0")
        .number("usb.iManufacturer", Number(8), descriptor(14, 1), "the index of the manufacturer's name")
        .number("usb.iProduct", Number(8), descriptor(15, 1), "the index of the product's name")
        .number("usb.iSerialNumber", Number(8), descriptor(16, 1), "the index of the serial number")
        .number("usb.bNumConfigurations", Number(8), descriptor(17, 1), "how many configurations it has");
    group(all, DEVICE, at::HAS_SERIAL).text("usb.serial", at::SERIAL, "the serial number").text_in_any_case("usb.serial.nocase", at::SERIAL);
    group(all, DEVICE, at::HAS_PRODUCT).text("usb.product", at::PRODUCT, "the product's name").text_in_any_case("usb.product.nocase", at::PRODUCT);
    group(all, DEVICE, at::HAS_MANUFACTURER)
        .text("usb.manufacturer", at::MANUFACTURER, "the manufacturer's name")
        .text_in_any_case("usb.manufacturer.nocase", at::MANUFACTURER);
    group(all, ADMISSION, at::HAS_SERIAL)
        .trimmed("usb.serial.trimmed", at::SERIAL, TRIMMED_SERIAL, "the serial number as USBGuard reads it, with no tab, line end, backspace or NUL at its end");
    group(all, ADMISSION, at::HAS_PRODUCT).trimmed("usb.product.trimmed", at::PRODUCT, TRIMMED_PRODUCT, "the product's name, likewise");
    group(all, ADMISSION, at::HAS_HASH).text("usb.hash", at::HASH, "USBGuard's hash of its names and descriptors, which can change with the port's speed");
    group(all, ADMISSION, at::HAS_PARENT_HASH).text("usb.parent_hash", at::PARENT_HASH, "the same, of the hub that it is plugged into");
    group(all, DEVICE, at::HAS_PORT)
        .text("usb.port_name", at::PORT_NAME, "its name in sysfs, such as `1-2.3` or `usb1`")
        .text("usb.devpath", at::DEVPATH, "the ports that lead to it, such as `2.3`")
        .number("usb.port", Number(8), at::PORT, "the last of those")
        .text("usb.connect_type", at::CONNECT_TYPE, "what the firmware says of the port: `hotplug`, `hardwired`, `not used` or `unknown`");
    group(all, DEVICE, at::HAS_ADDRESS)
        .number("usb.bus_id", Number(16), at::BUS, "the bus")
        .number("usb.device_address", Number(8), at::ADDRESS, "the address on that bus");
    group(all, DEVICE, None).number("usb.root_hub", Flag, at::ROOT_HUB, "it is a host controller's own hub, whatever it calls itself");
    group(all, ADMISSION, None)
        .number("usb.present", Flag, at::WAS_PRESENT, "it was attached before the policy took effect")
        .number("usb.authorized", Flag, at::AUTHORIZED, "it had been let in until now");
    group(all, DEVICE, at::HAS_LAYOUT)
        .number("usb.interface_count", Number(16), at::INTERFACE_COUNT, "its interface descriptors, over all configurations and settings")
        .add(Field::new("usb.interface_order", Bytes(3 * ORDERED_INTERFACES as u32), "the class, subclass and protocol of each of those in turn"),
            Place::Run { slot: at::INTERFACE_ORDER, from: 0 });
    group(all, DEVICE, at::HAS_INTERFACES)
        .add(Field::new("usb.interfaces", Class, "the distinct classes among those").list(LIST_ITEMS), Place::List(at::INTERFACES));
    group(all, DEVICE & !PLUG, at::HAS_INTERFACE)
        .number("usb.interface", Class, at::INTERFACE, "the class of the interface that the event is for; absent if it is for the whole device")
        .number("usb.bInterfaceClass", Hex(8), at::INTERFACE.part(2, 1), "the first part of that")
        .number("usb.bInterfaceSubClass", Hex(8), at::INTERFACE.part(1, 1), "the second")
        .number("usb.bInterfaceProtocol", Hex(8), at::INTERFACE.part(0, 1), "the third")
        .number("usb.bInterfaceNumber", Number(8), at::INTERFACE_NUMBER, "that interface's number")
        .number("usb.bAlternateSetting", Number(8), at::SETTING, "its setting");
    group(all, PLUG | USB, at::HAS_CHECK)
        .number("usb.malformed", Flag, at::MALFORMED, "its descriptors, or this reply to a standard request, break the specification");
}

#[rustfmt::skip]
fn admission(all: &mut Vec<Entry>) {
    let functions = |name, doc| Field::new(name, Hex(8), doc).list(256);
    group(all, ADMISSION, None)
        .add(functions("usb.functions", "what its interfaces can be, by their classes and by the drivers that Linux has for them"), Place::Set(DEVICE_FUNCTIONS));
    group(all, Kind::Interface.bit(), None)
        .add(functions("usb.function", "the same, of this interface in any of its settings"), Place::Set(INTERFACE_FUNCTIONS))
        .add(Field::new("usb.driver", Text, "the module that Linux has for this interface, such as `cdc_ether`; empty if it has none"),
            Place::Text { slot: DRIVER, ignores_case: false });
    group(all, ADMISSION, HAS_TIME_OF_DAY)
        .number("usb.plugged_at", Number(32), TIME_OF_DAY, "the local time at which it came, as a decimal: 173000 is 17:30:00");
    let ages = |name, doc| Field::new(name, Bytes(RECENCY_BYTES.into()), doc);
    group(all, PLUG, None)
        .add(ages("rule.applied_ago", "four bytes for each rule that reads this field or the next, in their order: the seconds since that rule last decided a device, or 0xffffffff"),
            Place::Run { slot: at::PAYLOAD, from: 0 })
        .add(ages("rule.evaluated_ago", "likewise, since a device last got as far as that rule"), Place::Run { slot: at::PAYLOAD, from: RECENCY_BYTES });
}

#[rustfmt::skip]
fn transfer(all: &mut Vec<Entry>) {
    group(all, USB, None)
        .number("usb.transfer_type", Number(8), at::TRANSFER_TYPE, "0 isochronous, 1 interrupt, 2 control, 3 bulk")
        .number("usb.endpoint_address", Hex(8), at::ENDPOINT, "the endpoint, with 0x80 for IN").with_flags(0x80)
        .number("usb.endpoint_address.number", Number(4), at::ENDPOINT, "its number")
        .bits("usb.endpoint_address.direction", Number(1), at::ENDPOINT, 7, "1 for IN, 0 for OUT")
        .number("usb.urb_type", Hex(8), at::URB_TYPE, "0x53 (S) for a submission, 0x43 (C) for a completion")
        .number("usb.pipe", Hex(32), at::PIPE, "Linux's word for type, endpoint, address and direction").bitmask()
        .number("usb.urb_len", Number(32), at::URB_LENGTH, "the bytes asked for in a submission, and those moved in a completion")
        .number("usb.urb_status", Number(64), at::STATUS, "0, or a negative errno; -115 in a submission")
        .number("usb.data_len", Number(32), at::LENGTH, "the bytes of payload that this event has")
        .payload("usb.data", 0, "the payload: in a submission for OUT, in a completion for IN");
    let setup = |at: u16, size| at::SETUP.part(4 + at, size);
    group(all, USB, at::HAS_SETUP).when("usb.transfer_type == 2 and to_device")
        .number("usb.bmRequestType", Hex(8), setup(0, 1), "the request's direction, type and recipient").with_flags(0xe0)
        .bits("usb.bmRequestType.direction", Number(1), setup(0, 1), 7, "1 for IN")
        .bits("usb.bmRequestType.type", Number(2), setup(0, 1), 5, "0 standard, 1 class, 2 vendor")
        .number("usb.bmRequestType.recipient", Number(5), setup(0, 1), "0 device, 1 interface, 2 endpoint")
        .number("usb.setup.bRequest", Number(8), setup(1, 1), "the request, of any type")
        .number("usb.setup.wValue", Hex(16), setup(2, 2), "its value")
        .number("usb.setup.wIndex", Number(16), setup(4, 2), "its index")
        .number("usb.setup.wLength", Number(16), setup(6, 2), "its length");
    group(all, USB, at::HAS_SETUP).when("usb.transfer_type == 2")
        .add(Field::new("usb.request", Bytes(8), "the setup packet, in a completion too"), Place::Run { slot: at::SETUP, from: 0 })
        .number("usb.request.bmRequestType", Hex(8), setup(0, 1), "its first byte").with_flags(0xe0)
        .number("usb.request.bRequest", Number(8), setup(1, 1), "its request")
        .number("usb.request.wValue", Hex(16), setup(2, 2), "its value")
        .number("usb.request.wIndex", Number(16), setup(4, 2), "its index")
        .number("usb.request.wLength", Number(16), setup(6, 2), "its length");
    group(all, USB, None).when("from_device").number("usb.actual_length", Number(32), at::URB_LENGTH, "the bytes that were moved");
    group(all, USB, at::HAS_BUFFER).number("usb.transfer_buffer_length", Number(32), at::BUFFER_LENGTH, "the bytes that were asked for");
    group(all, USB, at::HAS_URB)
        .number("usb.transfer_flags", Hex(32), at::TRANSFER_FLAGS, "Linux's flags of the transfer").bitmask()
        .number("usb.interval", Number(32), at::INTERVAL, "its polling interval")
        .number("usb.start_frame", Number(32), at::START_FRAME, "its first frame");
    group(all, USB, at::HAS_PACKETS).when("usb.transfer_type == 0")
        .number("usb.iso.numdesc", Number(32), at::PACKETS, "its packets")
        .number("usb.iso.error_count", Number(32), at::ERRORS, "how many of those failed");
    group(all, USB, at::HAS_STREAM).number("usb.stream_id", Number(32), at::STREAM, "its bulk stream, or 0");
}

#[rustfmt::skip]
fn classes(all: &mut Vec<Entry>) {
    group(all, Kind::Scsi.bit(), None)
        .inside("scsi.opcode", Hex(8), (0, 0), "the operation of a command, over bulk-only or UAS")
        .add(Field::new("scsi.cdb", Bytes(32), "the whole command block"), Place::Run { slot: at::PAYLOAD, from: 0 })
        .number("scsi.lun", Number(16), at::LUN, "the logical unit")
        .means("scsi.read", "scsi.opcode in { 0x08, 0x28, 0x88, 0xa8, 0xbe }", "it reads blocks")
        .means("scsi.write", MAY_WRITE, "it may change the medium: it is any command not known to be harmless, so vendors' and pass-through ones too");
    group(all, USB, None).when(PTP_COMMAND).inside("ptp.opcode", Hex(16), (6, 0), "the operation of a PTP or MTP command");
    group(all, USB, None)
        .means("ptp.read", PTP_READS, "it is a command that is known to change nothing")
        .means("ptp.write", format!("{TO_PTP} and not ptp.read").leak(), "it may change a camera or a phone: it is any other command, or any data");
    let keys = |name, doc| Field::new(name, Hex(8), doc).list(256);
    group(all, USB, at::HAS_REPORT).when("from_device")
        .add(keys("hid.keys", "the keys that are down, modifiers too, by their places on the keyboard page"), Place::Set(at::KEYS))
        .add(keys("hid.pressed", "those that were not down in the last report that was allowed"), Place::Set(at::PRESSED))
        .number("hid.modifiers", Hex(8), at::KEYS.part(4 + 0xe0 / 8, 1), "a bit for each of Ctrl, Shift, Alt and GUI, left and then right").bitmask()
        .number("hid.gap_ms", Number(32), at::KEY_GAP, "milliseconds since this device last pressed a key")
        .number("hid.bluetooth", Flag, at::REMOVABLE, "it is a key of a Bluetooth keyboard")
        .means("hid.report", "hid.gap_ms", "it is an input report, or a key");
    group(all, USB, at::HAS_USAGES).when("from_device")
        .add(Field::new("hid.usages", Hex(32), "all else that is active in it, as page and usage: buttons, axes, media keys").list(LIST_ITEMS), Place::List(at::USAGES));
}
