//! Link types, as numbered by libpcap, and what to tell someone whose capture has the wrong one.

pub const ETHERNET: u32 = 1;
pub const LINUX_SLL: u32 = 113;
pub const BLUETOOTH_H4: u32 = 187;
pub const USB_LINUX: u32 = 189;
pub const BLUETOOTH_H4_WITH_DIRECTION: u32 = 201;
pub const USB_LINUX_MMAPPED: u32 = 220;
pub const NFC: u32 = 245;
pub const USBPCAP: u32 = 249;
pub const BLUETOOTH_MONITOR: u32 = 254;
pub const LINUX_SLL2: u32 = 276;

const FOR_NETWORK: &str = "that needs a policy for a network";
const FOR_PERIPHERALS: &str = "that needs a policy for peripherals, and no flags that describe a network";
const NO_MACS: &str =
    "it has no MAC addresses, by which devices are known: capture on the LAN's Ethernet or Wi-Fi interface";
const MONITOR_MODE: &str = "frames from monitor mode are not read: capture on the access point's interface or bridge";
const OTHER_USB: &str = "those are not read: capture with Linux's usbmon, or with USBPcap on Windows";
const OTHER_BLUETOOTH: &str = "those are not read: capture HCI, with btmon or Android's snoop log";

/// Names a link type, and says why it is of no use where it was given. The text is written to follow the word "has".
pub fn why_unsuitable(link_type: u32) -> String {
    let (name, cause) = match link_type {
        ETHERNET => ("Ethernet", FOR_NETWORK),
        LINUX_SLL | LINUX_SLL2 => ("Linux's cooked capture", FOR_NETWORK),
        USB_LINUX | USB_LINUX_MMAPPED | USBPCAP => ("USB", FOR_PERIPHERALS),
        BLUETOOTH_H4 | BLUETOOTH_H4_WITH_DIRECTION | BLUETOOTH_MONITOR => ("Bluetooth", FOR_PERIPHERALS),
        NFC => ("NFC", FOR_PERIPHERALS),
        0 | 108 => ("loopback or a tunnel", NO_MACS),
        9 | 50 | 51 | 204 => ("PPP", NO_MACS),
        12 | 14 | 101 | 228 | 229 => ("raw IP", NO_MACS),
        117 => ("pf's log", NO_MACS),
        239 => ("netfilter's log", NO_MACS),
        105 | 119 | 127 | 163 | 192 => ("802.11", MONITOR_MODE),
        149 | 258 => ("macOS's pktap", "that is not read: capture on one interface, as with `tcpdump -i en0`"),
        186 => ("FreeBSD's USB captures", OTHER_USB),
        266 => ("macOS's USB captures", OTHER_USB),
        278 | 288 | 293..=295 => ("a hardware analyser's USB captures", OTHER_USB),
        251 | 255 | 256 | 272 => ("a sniffer's Bluetooth captures", OTHER_BLUETOOTH),
        195 | 215 | 230 | 283 => ("IEEE 802.15.4", "that is not read: capture on the hub's Ethernet or Wi-Fi side"),
        264 => ("ISO 14443", "NFC is read only as NCI: capture on a raw NFC socket"),
        _ => {
            return format!(
                "link type {link_type}, which is not read: captures of Ethernet, USB, Bluetooth HCI and NCI are"
            );
        }
    };
    format!("link type {link_type} ({name}); {cause}")
}
