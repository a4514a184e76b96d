//! What USB devices say of themselves. All of it is hostile.

pub mod descriptors;
pub mod device;
pub mod drivers;
pub mod hid;
pub mod keys;
pub mod lsusb;
pub mod names;
pub mod sysfs;
pub mod validity;
