//! What USB devices say of themselves. All of it is hostile.

pub mod descriptors;
pub mod device;
pub mod hid;
pub mod lsusb;
pub mod sysfs;
pub mod validity;
