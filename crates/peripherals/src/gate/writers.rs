//! The programs that have a device's node open for writing, or have mapped it so.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// The classes of the nodes through which a drive can be written.
const CLASSES: [&str; 3] = ["block", "scsi_generic", "scsi_tape"];

/// Whether any program could still write to a node that is below this directory of sysfs.
pub fn has_writers(under: &Path) -> bool {
    let all = CLASSES.iter().flat_map(|class| entries(&Path::new("/sys/class").join(class)));
    let own = all.filter(|node| fs::canonicalize(node).is_ok_and(|path| path.starts_with(under)));
    let nodes: Vec<_> = own.filter_map(|node| Some(Path::new("/dev").join(node.file_name()?))).collect();
    // Each link has the mode in which its file was opened. To follow one could wait for a file server.
    let is_writing = |link: PathBuf| {
        fs::read_link(&link).is_ok_and(|file| nodes.contains(&file))
            && fs::symlink_metadata(&link).is_ok_and(|found| found.permissions().mode() & 0o200 != 0)
    };
    let links = |process: PathBuf| entries(&process.join("fd")).chain(entries(&process.join("map_files")));
    entries(Path::new("/proc")).filter(|process| !process.is_symlink()).flat_map(links).any(is_writing)
}

fn entries(directory: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path())
}
