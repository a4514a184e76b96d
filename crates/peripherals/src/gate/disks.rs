//! The block devices behind USB interfaces and PCI functions.

use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use crate::usb::sysfs;

/// A disk, or a partition.
#[derive(Clone, Debug)]
pub struct Disk {
    pub name: String,
    path: PathBuf,
}

/// Those below a directory of sysfs.
pub fn disks(under: &Path) -> Vec<Disk> {
    let entries = fs::read_dir("/sys/class/block").into_iter().flatten().flatten();
    let all = entries.filter_map(|entry| {
        Some(Disk { name: entry.file_name().into_string().ok()?, path: fs::canonicalize(entry.path()).ok()? })
    });
    all.filter(|disk| disk.path.starts_with(under) || has_controller(disk, under)).collect()
}

/// With NVMe's multipath a disk hangs below its subsystem, which has a link to each controller.
fn has_controller(disk: &Disk, under: &Path) -> bool {
    let subsystem = disk.path.ancestors().find(|path| path.parent().is_some_and(|up| up.ends_with("nvme-subsystem")));
    let mut links = subsystem.into_iter().flat_map(fs::read_dir).flatten().flatten();
    links.any(|link| fs::canonicalize(link.path()).is_ok_and(|path| path.starts_with(under)))
}

impl Disk {
    fn node(&self) -> PathBuf {
        Path::new("/dev").join(&self.name)
    }

    /// It is mounted, is swap, or is part of another device. Any of those holds it exclusively.
    pub fn is_in_use(&self) -> bool {
        let opened = fs::File::options().read(true).custom_flags(libc::O_EXCL | libc::O_NONBLOCK).open(self.node());
        opened.is_err_and(|error| error.raw_os_error() == Some(libc::EBUSY))
    }

    /// It is in use, and not merely mounted for reading.
    pub fn is_written_to(&self) -> bool {
        let (mounts, node) =
            (fs::read_to_string("/proc/mounts").unwrap_or_default(), self.node().display().to_string());
        let mut options =
            mounts.lines().filter(|line| line.starts_with(&node)).filter_map(|line| line.split(' ').nth(3)).peekable();
        self.is_in_use() && (options.peek().is_none() || options.any(|options| options.starts_with("rw")))
    }

    /// Tells it from the next disk of the same name.
    pub fn instance(&self) -> String {
        let whole =
            if self.path.join("partition").exists() { self.path.parent().unwrap_or(&self.path) } else { &self.path };
        format!("{}@{}", self.name, sysfs::number(whole, "diskseq").unwrap_or(0u64))
    }

    pub fn is_read_only(&self) -> bool {
        sysfs::number(&self.path, "ro") == Some(1)
    }

    pub fn set_read_only(&self, is_read_only: bool) -> io::Result<()> {
        let ran =
            Command::new("blockdev").arg(if is_read_only { "--setro" } else { "--setrw" }).arg(self.node()).output()?;
        let said = || io::Error::other(String::from_utf8_lossy(&ran.stderr).trim().to_owned());
        if ran.status.success() || !self.path.exists() { Ok(()) } else { Err(said()) }
    }
}
