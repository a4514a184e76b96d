//! The machine's mounts. They are the first process's, since a service sees a read-only copy of them.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::fs::{AtFlags, Mode, OFlags, StatxFlags};
use rustix::mount::{FsPickFlags, fsconfig_reconfigure, fsconfig_set_flag, fspick};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mount {
    id: u64,
    /// The file system's device number, which Btrfs makes up.
    device: u64,
    /// The mount's source. It is kept only for Btrfs, since anyone who mounts with FUSE can name any source.
    source: PathBuf,
    pub path: PathBuf,
    /// The file system is writable, whatever this one mount of it allows.
    pub is_writable: bool,
}

/// Returns the mounts of the file system on a block device.
pub(super) fn of(node: &Path) -> Vec<Mount> {
    let Some(device) = block_device(node) else { return Vec::new() };
    let table = fs::read("/proc/1/mountinfo").unwrap_or_default();
    let is_on_it = |mount: &Mount| mount.device == device || block_device(&mount.source) == Some(device);
    table.split(|&byte| byte == b'\n').filter_map(parse).filter(is_on_it).collect()
}

fn block_device(node: &Path) -> Option<u64> {
    fs::metadata(node).ok().filter(|found| found.file_type().is_block_device()).map(|found| found.rdev())
}

/// Parses a line of `mountinfo`.
fn parse(line: &[u8]) -> Option<Mount> {
    let fields: Vec<_> = line.split(|&byte| byte == b' ').collect();
    let [id, _, device, _, path, .., file_system, source, options] = fields[..] else { return None };
    let (major, minor) = str::from_utf8(device).ok()?.split_once(':')?;
    Some(Mount {
        id: str::from_utf8(id).ok()?.parse().ok()?,
        device: rustix::fs::makedev(major.parse().ok()?, minor.parse().ok()?),
        source: if file_system == b"btrfs" { unescape(source) } else { PathBuf::new() },
        path: unescape(path),
        is_writable: options.starts_with(b"rw"),
    })
}

/// Undoes the escapes in a path. The kernel writes a blank or a backslash as a backslash and three octal digits.
fn unescape(field: &[u8]) -> PathBuf {
    let mut parts = field.split(|&byte| byte == b'\\');
    let mut bytes = parts.next().unwrap_or_default().to_vec();
    for (digits, rest) in parts.filter_map(|part| part.split_at_checked(3)) {
        bytes.extend(str::from_utf8(digits).ok().and_then(|digits| u8::from_str_radix(digits, 8).ok()));
        bytes.extend(rest);
    }
    OsString::from_vec(bytes).into()
}

impl Mount {
    /// Makes the mount's whole file system read-only or writable. Making it read-only writes out what is cached, and
    /// fails if a file is open for writing.
    pub fn set_read_only(&self, is_read_only: bool) -> io::Result<()> {
        let path = Path::new("/proc/1/root").join(self.path.strip_prefix("/").unwrap_or(&self.path));
        let root = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        let found = rustix::fs::statx(&root, "", AtFlags::EMPTY_PATH | AtFlags::STATX_DONT_SYNC, StatxFlags::MNT_ID)?;
        if found.stx_mnt_id != self.id {
            return Err(io::Error::other("something else is mounted there now"));
        }
        let context = fspick(&root, "", FsPickFlags::FSPICK_EMPTY_PATH | FsPickFlags::FSPICK_CLOEXEC)?;
        fsconfig_set_flag(&context, if is_read_only { "ro" } else { "rw" })?;
        Ok(fsconfig_reconfigure(&context)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_only_view_of_a_writable_file_system_is_writable() {
        let view =
            parse(br"91 25 8:17 / /media/My\040\134Disk ro,nosuid shared:4 master:1 - vfat /dev/sdb1 rw,fmask=0022");
        let device = rustix::fs::makedev(8, 17);
        let path = r"/media/My \Disk".into();
        assert_eq!(view, Some(Mount { id: 91, device, source: PathBuf::new(), path, is_writable: true }));
        let btrfs = parse(b"92 25 0:41 /@ /mnt rw - btrfs /dev/sdb2 ro,subvol=/@").unwrap();
        assert_eq!((btrfs.source.to_str(), btrfs.is_writable), (Some("/dev/sdb2"), false));
    }
}
