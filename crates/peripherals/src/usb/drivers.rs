//! What an interface can be: by its class, and by the drivers that the running kernel has for it.
//!
//! A class is only a device's word. Most drivers go by vendor and product, whatever the class says.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::descriptors::Interface;
use super::device::Device;

/// In the order of the constants `FUNCTION_*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// Storage that takes SCSI commands.
    Disk,
    /// Storage that does not, such as a reader that speaks MMC.
    Card,
    /// PTP and MTP.
    Files,
    Input,
    Network,
    Sound,
    Video,
    Bluetooth,
    Serial,
    /// It takes bulk data under a vendor's class, and has no driver. Only some program knows what it does.
    Unknown,
}

/// Parts of the path of a driver, or of a module that it needs.
const BY_PATH: [(&str, Function); 17] = [
    ("/usb/storage/", Function::Disk),
    ("/mmc/", Function::Card),
    ("/cardreader/", Function::Card),
    ("/memstick/", Function::Card),
    ("/mtd/", Function::Card),
    ("/hid/", Function::Input),
    ("/drivers/input/", Function::Input),
    ("/media/rc/", Function::Input),
    ("/snd-usb-caiaq.", Function::Input),
    ("/drivers/net/", Function::Network),
    ("/net/wireless/", Function::Network),
    ("/usb/atm/", Function::Network),
    ("/sound/", Function::Sound),
    ("/videodev.", Function::Video),
    ("/drivers/bluetooth/", Function::Bluetooth),
    ("/usb/serial/", Function::Serial),
    ("/cdc-acm.", Function::Serial),
];

/// The card readers that speak MMC, for a machine whose list of drivers cannot be read.
const CARD_READERS: [&str; 6] = ["0bda:0129", "0bda:0139", "0bda:0140", "0424:012c", "2201:012c", "0a12:5d10"];

/// The HID core itself picks the driver for this vendor's touchpads.
const SYNAPTICS: u16 = 0x06cb;
/// These leave keys to the report descriptor, as `hid_generic` does.
const PLAIN_HID_DRIVERS: [&str; 2] = ["hid_multitouch", "hid_sensor_hub"];
/// The groups of the devices that are behind a Logitech receiver, and exist only once its own driver has it.
const PAIRED_GROUPS: [&str; 2] = ["0102", "0104"];

fn by_class(class: u32) -> Option<(Function, &'static str)> {
    Some(match class.to_be_bytes() {
        [_, 0x01, _, _] => (Function::Sound, "snd_usb_audio"),
        [_, 0x02, 0x02, 0xff] | [_, 0xe0, 0x01, 0x03] | [_, 0xef, 0x04, _] => (Function::Network, "rndis_host"),
        [_, 0x02, 0x02, _] => (Function::Serial, "cdc_acm"),
        [_, 0x02, 0x06 | 0x0a, _] => (Function::Network, "cdc_ether"),
        [_, 0x02, 0x0c, _] => (Function::Network, "cdc_eem"),
        [_, 0x02, 0x0d, _] => (Function::Network, "cdc_ncm"),
        [_, 0x02, 0x0e, _] => (Function::Network, "cdc_mbim"),
        [_, 0x03, _, _] => (Function::Input, "usbhid"),
        [_, 0x06, _, _] => (Function::Files, ""),
        [_, 0x08, _, _] => (Function::Disk, "usb_storage"),
        [_, 0x0e, _, _] => (Function::Video, "uvcvideo"),
        [_, 0xe0, 0x01, _] => (Function::Bluetooth, "btusb"),
        _ => return None,
    })
}

#[derive(Clone, Debug, Default)]
pub struct Functions {
    bits: u16,
    /// For an interface: the module that fits it most closely, if any does.
    pub driver: String,
}

impl Functions {
    pub fn of_device(device: &Device) -> Self {
        let drivers = Drivers::of_this_kernel();
        let each = device.interfaces.iter().flatten().map(|setting| drivers.functions(device, setting).bits);
        Self { bits: each.fold(0, |all, bits| all | bits), driver: String::new() }
    }

    /// Takes in all the interface's settings, since a driver or a program can choose any.
    pub fn of_interface(device: &Device, interface: &Interface) -> Self {
        let drivers = Drivers::of_this_kernel();
        let mut functions = drivers.functions(device, interface);
        for setting in device.interfaces.iter().flatten() {
            if (setting.configuration, setting.number) == (interface.configuration, interface.number) {
                functions.bits |= drivers.functions(device, setting).bits;
            }
        }
        functions
    }

    pub fn has(&self, function: Function) -> bool {
        self.bits >> function as u16 & 1 == 1
    }

    fn add(&mut self, function: Function) {
        self.bits |= 1 << function as u16;
    }

    /// Returns them as the bits of a set in a record.
    pub fn members(&self) -> [u8; 32] {
        std::array::from_fn(|index| self.bits.to_le_bytes().get(index).copied().unwrap_or(0))
    }
}

/// Whether a driver for this very HID device may take it from those that go by its report descriptor alone.
pub fn has_own_hid_driver(bus: u16, vendor: u16, product: u16) -> bool {
    vendor == SYNAPTICS || Drivers::of_this_kernel().has_hid_driver(bus, vendor, product)
}

/// The USB and HID drivers of one kernel.
#[derive(Default)]
struct Drivers {
    /// Each pattern with its module, by the vendor that it names. `None` is any vendor.
    aliases: BTreeMap<Option<u16>, Vec<(String, String)>>,
    functions: BTreeMap<String, u16>,
    /// The patterns of the HID drivers that name a vendor, with any group in place of their own.
    hid_aliases: Vec<String>,
}

impl Drivers {
    /// The list is read again when `depmod` has changed it.
    fn of_this_kernel() -> Arc<Self> {
        static READ: Mutex<Option<(Option<SystemTime>, Arc<Drivers>)>> = Mutex::new(None);
        let directory = Path::new("/lib/modules").join(&*rustix::system::uname().release().to_string_lossy());
        let changed = fs::metadata(directory.join("modules.alias")).and_then(|file| file.modified()).ok();
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        read.take_if(|(then, _)| *then != changed);
        read.get_or_insert_with(|| (changed, Arc::new(Self::read(&directory)))).1.clone()
    }

    fn read(directory: &Path) -> Self {
        let text = |name| String::from_utf8_lossy(&fs::read(directory.join(name)).unwrap_or_default()).into_owned();
        let mut drivers = Self::default();
        let (loadable, built_in) = (text("modules.alias"), text("modules.builtin.modinfo"));
        let loadable = loadable.lines().filter_map(|line| line.strip_prefix("alias ")?.split_once(' '));
        let built_in = built_in.split('\0').filter_map(|line| line.split_once(".alias="));
        for (alias, module) in loadable.chain(built_in.map(|(module, alias)| (alias, module))) {
            if let Some(pattern) = alias.strip_prefix("hid:").filter(|_| !PLAIN_HID_DRIVERS.contains(&module)) {
                drivers.hid_aliases.extend(for_any_group(pattern));
            }
            let Some(pattern) = alias.strip_prefix("usb:") else { continue };
            let vendor = pattern.get(1..5).and_then(|digits| u16::from_str_radix(digits, 16).ok());
            drivers.aliases.entry(vendor).or_default().push((pattern.into(), module.into()));
            drivers.functions.entry(module.into()).or_default();
        }
        // Each line is a module's path, and then those of the modules that it needs.
        for line in text("modules.dep").lines().chain(text("modules.builtin").lines()) {
            let (own, needed) = line.split_once(':').unwrap_or((line, ""));
            let name = own.rsplit('/').next().and_then(|file| file.split('.').next()).unwrap_or_default();
            let Some(bits) = drivers.functions.get_mut(&name.replace('-', "_")) else { continue };
            for (part, function) in BY_PATH {
                // A driver that only needs a serial or a Bluetooth helper is not one itself.
                let is_needed = needed.contains(part) && !matches!(function, Function::Serial | Function::Bluetooth);
                if own.contains(part) || is_needed {
                    *bits |= 1 << function as u16;
                }
            }
        }
        drivers
    }

    fn has_hid_driver(&self, bus: u16, vendor: u16, product: u16) -> bool {
        let alias = format!("b{bus:04X}gv{vendor:08X}p{product:08X}");
        self.hid_aliases.iter().any(|pattern| matches(pattern.as_bytes(), alias.as_bytes()))
    }

    fn functions(&self, device: &Device, setting: &Interface) -> Functions {
        let mut functions = Functions::default();
        let alias = alias(device, setting);
        let by_class = by_class(setting.class);
        // Drivers for this vendor come first.
        let candidates = [Some(device.vendor()), None].into_iter().filter_map(|vendor| self.aliases.get(&vendor));
        let mut modules: Vec<&str> = Vec::new();
        for (pattern, module) in candidates.flatten() {
            if matches(pattern.as_bytes(), alias.as_bytes()) {
                functions.bits |= self.functions[module];
                modules.push(module);
            }
        }
        let usual = by_class.map_or("", |(_, driver)| driver);
        // Where the class's own driver is not the only one that fits, it may not be the one that binds.
        let is_general = |module: &&str| self.aliases.get(&None).into_iter().flatten().any(|own| own.1 == *module);
        let special = modules.iter().copied().find(|module| !is_general(module));
        let general = if usual.is_empty() { modules.first().copied() } else { Some(usual) };
        functions.driver = special.or(general).unwrap_or_default().into();
        if let Some((function, _)) = by_class {
            functions.add(function);
        }
        if CARD_READERS.contains(&&*device.id()) {
            functions.add(Function::Card);
        }
        let is_vendors = matches!(setting.class >> 16, 0x00 | 0xff);
        if is_vendors && setting.has_bulk_out && modules.is_empty() && functions.bits == 0 {
            functions.add(Function::Unknown);
        }
        functions
    }
}

/// A device chooses its group by its report descriptor. Returns `None` for a pattern that names no vendor.
fn for_any_group(pattern: &str) -> Option<String> {
    let (bus, rest) = pattern.split_once('g')?;
    let (group, numbers) = rest.split_once('v')?;
    (!numbers.starts_with('*') && !PAIRED_GROUPS.contains(&group)).then(|| format!("{bus}gv{numbers}"))
}

/// The name by which the kernel asks for an interface's driver.
fn alias(device: &Device, setting: &Interface) -> String {
    let [_, class, subclass, protocol] = setting.class.to_be_bytes();
    let descriptor = device.descriptor;
    format!(
        "v{:04X}p{:04X}d{:02X}{:02X}dc{:02X}dsc{:02X}dp{:02X}ic{class:02X}isc{subclass:02X}ip{protocol:02X}in{:02X}",
        device.vendor(),
        device.product(),
        descriptor[13],
        descriptor[12],
        descriptor[4],
        descriptor[5],
        descriptor[6],
        setting.number,
    )
}

/// Matches as `modprobe` does. In these patterns a `*` stands for the rest of one number, whose digits are capitals.
fn matches(pattern: &[u8], text: &[u8]) -> bool {
    match (pattern, text) {
        ([], _) => text.is_empty(),
        ([b'*', rest @ ..], _) => {
            matches(rest, &text[text.iter().take_while(|byte| !byte.is_ascii_lowercase()).count()..])
        }
        ([b'[', rest @ ..], [digit, text @ ..]) => {
            let Some(end) = rest.iter().position(|&byte| byte == b']') else { return false };
            let set = &rest[..end];
            let is_in_a_range = set.windows(3).any(|range| range[1] == b'-' && (range[0]..=range[2]).contains(digit));
            (set.contains(digit) || is_in_a_range) && matches(&rest[end + 1..], text)
        }
        ([wanted, pattern @ ..], [found, text @ ..]) => (wanted == found || *wanted == b'?') && matches(pattern, text),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hid_device_has_a_driver_of_its_own_if_one_names_its_vendor() {
        let directory = tempfile::tempdir().unwrap();
        let aliases = "alias hid:b*g*v*p* hid_generic\nalias hid:b0003g0101v00001209p00000001 odd\n\
            alias hid:b0005g*v00001234p* radio\nalias hid:b0003g0102v00001209p* paired\n\
            alias hid:b0003g0002v00001209p00000003 hid_multitouch\n";
        fs::write(directory.path().join("modules.alias"), aliases).unwrap();
        let drivers = Drivers::read(directory.path());
        let asked = [(3, 0x1209, 1), (5, 0x1234, 9), (5, 0x1209, 1), (3, 0x1209, 2), (3, 0x1209, 3)];
        let answers = asked.map(|(bus, vendor, product)| drivers.has_hid_driver(bus, vendor, product));
        assert_eq!(answers, [true, true, false, false, false]);
    }

    #[test]
    fn a_driver_for_the_product_outweighs_the_class() {
        let directory = tempfile::tempdir().unwrap();
        let write = |name, text| fs::write(directory.path().join(name), text).unwrap();
        write(
            "modules.alias",
            "alias usb:v*p*d*dc*dsc*dp*ic02isc06ip00in* cdc_ether\nalias usb:v1209p0001d0[1-2A]*dc*dsc*dp*ic*isc*ip*in* odd_net\n",
        );
        write("modules.dep", "updates/odd-net.ko.xz: kernel/drivers/net/usb/usbnet.ko.xz\n");
        write("modules.builtin.modinfo", "pad.license=GPL\0pad.alias=usb:v1209p0002d*dc*dsc*dp*ic*isc*ip*in*\0");
        write("modules.builtin", "kernel/drivers/input/misc/pad.ko\n");
        let drivers = Drivers::read(directory.path());
        let ask = |product: u8, release: u8, class: u32| {
            let device = Device::new([18, 1, 0, 2, 0, 0, 0, 64, 0x09, 0x12, product, 0, 0, release, 0, 0, 0, 1]);
            let found = drivers.functions(&device, &Interface { class, has_bulk_out: true, ..Interface::default() });
            let all = [Function::Disk, Function::Input, Function::Network, Function::Unknown];
            (found.driver.clone(), all.into_iter().filter(|&function| found.has(function)).collect::<Vec<_>>())
        };
        assert_eq!(ask(1, 0x0a, 0x02_0600), ("odd_net".into(), vec![Function::Network]));
        assert_eq!(ask(1, 0x03, 0x02_0600), ("cdc_ether".into(), vec![Function::Network]));
        assert_eq!(ask(1, 0x02, 0x08_0650), ("odd_net".into(), vec![Function::Disk, Function::Network]));
        assert_eq!(ask(2, 0, 0xff_0000), ("pad".into(), vec![Function::Input]));
        assert_eq!(ask(3, 0, 0xff_0000), (String::new(), vec![Function::Unknown]));
    }
}
