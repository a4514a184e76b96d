//! The block devices behind USB interfaces and PCI functions.

use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::mounts::{self, Mount};
use super::{ignore_missing, read_only};
use crate::usb::sysfs;

/// A disk, or a partition.
#[derive(Clone, Debug)]
pub struct Disk {
    pub name: String,
    path: PathBuf,
}

/// Returns the disks and partitions below a directory of sysfs.
pub fn disks(under: &Path) -> Vec<Disk> {
    let all = listed_in(Path::new("/sys/class/block"));
    all.filter(|disk| disk.path.starts_with(under) || has_controller(disk, under)).collect()
}

/// Returns the disks to which a directory of sysfs has links.
fn listed_in(directory: &Path) -> impl Iterator<Item = Disk> + use<> {
    fs::read_dir(directory).into_iter().flatten().flatten().filter_map(|entry| {
        Some(Disk { name: entry.file_name().into_string().ok()?, path: fs::canonicalize(entry.path()).ok()? })
    })
}

/// Whether one of the disk's NVMe controllers is below a directory. With NVMe's multipath a disk hangs below its
/// subsystem, which has a link to each controller.
fn has_controller(disk: &Disk, under: &Path) -> bool {
    let subsystem = disk.path.ancestors().find(|path| path.parent().is_some_and(|up| up.ends_with("nvme-subsystem")));
    let mut links = subsystem.into_iter().flat_map(fs::read_dir).flatten().flatten();
    links.any(|link| fs::canonicalize(link.path()).is_ok_and(|path| path.starts_with(under)))
}

impl Disk {
    fn node(&self) -> PathBuf {
        Path::new("/dev").join(&self.name)
    }

    /// Whether the disk is mounted, is swap, or is part of another device. Any of those holds it exclusively.
    pub fn is_in_use(&self) -> bool {
        let opened = fs::File::options().read(true).custom_flags(libc::O_EXCL | libc::O_NONBLOCK).open(self.node());
        opened.is_err_and(|error| error.raw_os_error() == Some(libc::EBUSY))
    }

    /// Whether the disk is in use, and not merely mounted for reading.
    pub fn is_written_to(&self) -> bool {
        let own = self.mounts();
        if !own.is_empty() {
            return own.iter().any(|mount| mount.is_writable);
        }
        // A mounted partition makes its disk look busy, and a mounted disk its partitions. The mounted one answers.
        let overlaps = |other: &Disk| other.path.starts_with(&self.path) || self.path.starts_with(&other.path);
        self.is_in_use() && !disks(self.whole()).iter().any(|other| overlaps(other) && !other.mounts().is_empty())
    }

    fn mounts(&self) -> Vec<Mount> {
        mounts::of(&self.node())
    }

    /// Returns the writable mounts of the disk's own file system, and of the devices that are built on it, as by LUKS
    /// or LVM.
    pub fn writable_mounts(&self) -> Vec<Mount> {
        let above = listed_in(&self.path.join("holders")).flat_map(|holder| holder.writable_mounts());
        self.mounts().into_iter().filter(|mount| mount.is_writable).chain(above).collect()
    }

    fn whole(&self) -> &Path {
        if self.path.join("partition").exists() { self.path.parent().unwrap_or(&self.path) } else { &self.path }
    }

    /// Returns an identifier that tells this disk from the next one of the same name.
    pub fn instance(&self) -> String {
        format!("{}@{}", self.name, sysfs::number(self.whole(), "diskseq").unwrap_or(0u64))
    }

    pub fn is_read_only(&self) -> bool {
        sysfs::number(&self.path, "ro") == Some(1)
    }

    /// The disk's major and minor numbers. `None` for a partition, and for a disk that has gone.
    pub fn number(&self) -> Option<(u32, u32)> {
        sysfs::node_number(&self.path).filter(|_| self.whole() == self.path)
    }

    /// Does nothing to a disk that has gone, or that the kernel has yet to finish adding.
    pub fn set_read_only(&self, is_read_only: bool) -> io::Result<()> {
        // Otherwise a reader with no card in it would not open.
        match fs::File::options().read(true).custom_flags(libc::O_NONBLOCK).open(self.node()) {
            Err(error) if error.raw_os_error() == Some(libc::ENXIO) => Ok(()),
            opened => ignore_missing(opened.and_then(|disk| read_only::set(&disk, is_read_only))),
        }
    }
}
