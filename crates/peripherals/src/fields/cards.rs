//! PCI functions and Thunderbolt devices, by the names of their files in sysfs.

use limen_policy::Field;
use limen_policy::Type::{Class, Flag, Hex, Text};

use super::{Entry, Kind, Place, group};
use crate::layout as at;

#[rustfmt::skip]
pub fn declare(all: &mut Vec<Entry>) {
    group(all, Kind::Pci.bit(), None)
        .number("pci.vendor", Hex(16), at::VENDOR, "the vendor of its chip")
        .number("pci.device", Hex(16), at::MODEL, "the chip")
        .number("pci.subsystem_vendor", Hex(16), at::SUBSYSTEM_VENDOR, "the vendor of the card")
        .number("pci.subsystem_device", Hex(16), at::SUBSYSTEM_MODEL, "the card")
        .number("pci.class", Class, at::CLASS, "such as `02:00:*` for Ethernet, `01:08:02` for NVMe or `06:04:*` for a bridge")
        .text("pci.address", at::PORT_NAME, "such as `0000:03:00.0`")
        .number("pci.removable", Flag, at::REMOVABLE, "it is behind a port that the firmware calls external")
        .number("pci.iommu", Flag, at::TRANSLATED, "an IOMMU translates its addresses, and does not pass them through")
        .number("pci.present", Flag, at::WAS_PRESENT, "it was attached before the policy took effect")
        .number("pci.authorized", Flag, at::AUTHORIZED, "it had been let in until now");
    group(all, Kind::Thunderbolt.bit(), None)
        .number("thunderbolt.vendor", Hex(16), at::VENDOR, "the vendor")
        .number("thunderbolt.device", Hex(16), at::MODEL, "the product")
        .text("thunderbolt.vendor_name", at::MANUFACTURER, "the vendor's name")
        .text("thunderbolt.device_name", at::PRODUCT, "the product's name")
        .add(Field::new("thunderbolt.unique_id", Text, "its UUID, in either case").normalize(|text| Ok(text.to_ascii_lowercase())),
            Place::Text { slot: at::SERIAL, ignores_case: true })
        .text("thunderbolt.port_name", at::PORT_NAME, "its name in sysfs, such as `0-1`")
        .number("thunderbolt.iommu", Flag, at::TRANSLATED, "its domain has `iommu_dma_protection`")
        .number("thunderbolt.present", Flag, at::WAS_PRESENT, "it was attached before the policy took effect")
        .number("thunderbolt.authorized", Flag, at::AUTHORIZED, "it had been let in until now");
}
