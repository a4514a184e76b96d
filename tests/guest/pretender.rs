//! Devices that QEMU lacks, played by `tools/pretend.c`.

use std::fs;

use crate::rig::Guest;

pub const BULK_PAIR: &[[u8; 2]] = &[[0x81, 2], [0x02, 2]];
pub const INTERRUPT_IN: &[[u8; 2]] = &[[0x83, 3]];
pub const DRIVE: Interface<'_> = ([8, 6, 0x50], BULK_PAIR);
pub const KEYBOARD: Interface<'_> = ([3, 1, 1], INTERRUPT_IN);

/// A class, and the address and the type of each endpoint.
pub type Interface<'a> = ([u8; 3], &'a [[u8; 2]]);

pub struct Pretender<'a> {
    pub id: (u16, u16),
    pub product: &'a str,
    /// It also names the device's directory under `/run`, and the file `SERIAL.got` of what it is sent.
    pub serial: &'a str,
    pub interfaces: &'a [Interface<'a>],
    pub report_descriptor: &'a [u8],
}

impl<'a> Pretender<'a> {
    pub fn new(serial: &'a str, id: (u16, u16), interfaces: &'a [Interface<'a>]) -> Self {
        Self { id, product: "Thing", serial, interfaces, report_descriptor: crate::gadget::BOOT_KEYBOARD }
    }

    fn descriptors(&self) -> Vec<u8> {
        let mut body = Vec::new();
        for (&([class, subclass, protocol], endpoints), number) in self.interfaces.iter().zip(0..) {
            body.extend([9, 4, number, 0, endpoints.len() as u8, class, subclass, protocol, 0]);
            if class == 3 {
                body.extend([9, 0x21, 0x11, 1, 0, 1, 0x22, self.report_descriptor.len() as u8, 0]);
            }
            for &[address, kind] in endpoints {
                body.extend(if kind == 2 { [7, 5, address, 2, 0, 2, 0] } else { [7, 5, address, kind, 64, 0, 4] });
            }
        }
        let [vendor, product] = [self.id.0, self.id.1].map(u16::to_le_bytes);
        let configuration = [9, 2, 9 + body.len() as u8, 0, self.interfaces.len() as u8, 1, 0, 0x80, 50];
        [&[18, 1, 0, 2, 0, 0, 0, 64][..], &vendor, &product, &[0, 1, 1, 2, 3, 1], &configuration, &body].concat()
    }
}

impl Guest {
    /// Readies a device, which `pretend /run/SERIAL` then plugs in.
    pub fn prepare_pretender(&self, device: &Pretender<'_>) {
        let serial = device.serial;
        if !fs::exists(self.files.path(".rig/bin/pretend")).unwrap() {
            self.build("pretend");
            self.ok("modprobe vhci_hcd");
        }
        fs::create_dir_all(self.files.path(serial)).unwrap();
        let strings = [("1", "Maker"), ("2", device.product), ("3", serial)].map(|(name, text)| (name, text.into()));
        let others = [("descriptors", device.descriptors()), ("report", device.report_descriptor.to_vec())];
        for (name, content) in strings.into_iter().chain(others) {
            self.files.write(&format!("{serial}/{name}"), content);
        }
        self.ok(&format!("cp -r {serial} /run/"));
    }

    /// Plugs a device in, and gives its directory in sysfs.
    pub fn pretend(&self, device: &Pretender<'_>) -> String {
        let serial = device.serial;
        self.prepare_pretender(device);
        self.ok(&format!("pretend /run/{serial} >{serial}.got & echo $! >/run/{serial}/pid"));
        self.usb_device(serial)
    }

    pub fn stop_pretending(&self, serial: &str) {
        self.ok(&format!("kill $(cat /run/{serial}/pid)"));
        self.until(&format!("! grep -qx {serial} /sys/bus/usb/devices/*/serial"));
    }
}
