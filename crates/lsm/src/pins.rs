//! Where programs are pinned, and the file systems that it takes to reach their hooks.

use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::{fs, io};

use limen_error::{Error, Result, cannot};
use rustix::fs::{Access, AtFlags, FsWord, Mode, OFlags, statfs};
use rustix::mount::{FsMountFlags, FsOpenFlags, MountAttrFlags, MountFlags, fsconfig_create, fsmount, fsopen, mount};

const MOUNT_POINT: &str = "/sys/fs/bpf";
/// The number is the version of what is below it.
const ROOT: &str = "/sys/fs/bpf/limen-1";
const BPF_FS: FsWord = 0xcafe_4a11_u32 as FsWord;
const CGROUP2_FS: FsWord = 0x6367_7270;

pub fn path(part: &str) -> PathBuf {
    Path::new(ROOT).join(part)
}

/// Mounts the file system first, if no service manager has done that yet.
pub fn create(directory: &Path) -> Result<()> {
    if !statfs(MOUNT_POINT).is_ok_and(|found| found.f_type == BPF_FS) {
        let flags = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC;
        mount("bpf", MOUNT_POINT, "bpf", flags, c"mode=700")
            .map_err(io::Error::from)
            .map_err(cannot("mount /sys/fs/bpf"))?;
    }
    fs::create_dir_all(directory).map_err(cannot(format!("make {}", directory.display())))
}

pub fn names_in(directory: &Path) -> Vec<String> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

/// The control group that every task is in.
pub fn root_cgroup() -> Result<OwnedFd> {
    let is_mounted = |path: &&str| statfs(*path).is_ok_and(|found| found.f_type == CGROUP2_FS);
    let open = || -> io::Result<OwnedFd> {
        let flags = OFlags::DIRECTORY | OFlags::CLOEXEC;
        if let Some(path) = ["/sys/fs/cgroup", "/sys/fs/cgroup/unified"].into_iter().find(is_mounted) {
            return Ok(rustix::fs::open(path, flags, Mode::empty())?);
        }
        // Each mount sets the options of all the others, so this is only for an initramfs and the like.
        let context = fsopen("cgroup2", FsOpenFlags::FSOPEN_CLOEXEC)?;
        fsconfig_create(&context)?;
        let mounted = fsmount(&context, FsMountFlags::FSMOUNT_CLOEXEC, MountAttrFlags::empty())?;
        Ok(rustix::fs::openat(mounted, ".", flags, Mode::empty())?)
    };
    let group = open().map_err(cannot("open the root control group"))?;
    // Every other group has a type.
    if rustix::fs::accessat(&group, "cgroup.type", Access::EXISTS, AtFlags::empty()).is_ok() {
        return Err(Error::machine("the root control group is out of sight").remedy("run this outside any container"));
    }
    Ok(group)
}
