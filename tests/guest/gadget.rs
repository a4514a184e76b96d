//! Devices that a guest plugs into itself, through `dummy_hcd`.

use crate::rig::Guest;

pub const BOOT_KEYBOARD: &[u8] =
    b"\x05\x01\x09\x06\xa1\x01\x05\x07\x19\xe0\x29\xe7\x15\x00\x25\x01\x75\x01\x95\x08\x81\x02\
    \x81\x01\x19\x00\x29\x65\x25\x65\x75\x08\x95\x06\x81\x00\xc0";
const DIRECTORY: &str = "/sys/kernel/config/usb_gadget/rig";

impl Guest {
    /// Plugs in a device with the serial number `gadget` and these functions of configfs, such as `acm`.
    /// A `hid` is a keyboard, whose reports are written to `/dev/hidg0`.
    pub fn plug_gadget(&self, functions: &[&str]) -> String {
        let descriptor = self.files.write("keyboard.rdesc", BOOT_KEYBOARD);
        self.ok(&format!(
            "modprobe -a dummy_hcd libcomposite
            mount -t configfs configfs /sys/kernel/config
            mkdir {DIRECTORY}; cd {DIRECTORY}; mkdir strings/0x409 configs/c.1
            echo 0x1209 >idVendor; echo 0x0001 >idProduct; echo gadget >strings/0x409/serialnumber
            for function in {}; do
                mkdir functions/$function.0
                if [ $function = hid ]; then
                    echo 8 >functions/hid.0/report_length; cat {descriptor} >functions/hid.0/report_desc
                fi
                ln -s functions/$function.0 configs/c.1
            done
            echo dummy_udc.0 >UDC",
            functions.join(" ")
        ));
        self.usb_device("gadget")
    }

    pub fn replug_gadget(&self) -> String {
        self.ok(&format!("echo >{DIRECTORY}/UDC"));
        self.until("! grep -qx gadget /sys/bus/usb/devices/*/serial");
        self.ok(&format!("echo dummy_udc.0 >{DIRECTORY}/UDC"));
        self.usb_device("gadget")
    }

    /// The node in usbfs of the device with this serial number.
    pub fn usbfs_node(&self, serial: &str) -> String {
        self.ok(&format!(". {}/uevent; echo /dev/$DEVNAME", self.usb_device(serial)))
    }
}
