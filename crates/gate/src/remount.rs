//! A file system that stayed writable on a disk that takes no write would accept files, and lose them.

use limen_peripherals::gate::{Disk, Mount};

use crate::manager::Manager;

impl Manager {
    /// To be called while the disks still take writes. Gives the mounts that it changed.
    pub(crate) fn remount_read_only(&mut self, disks: &[Disk]) -> Vec<Mount> {
        let mut changed = Vec::new();
        for disk in disks {
            for mount in disk.writable_mounts() {
                let path = mount.path.display();
                match mount.set_read_only(true) {
                    Ok(()) => {
                        self.log(format!("{path} is now mounted read-only, as {} takes no write", disk.name));
                        changed.push(mount);
                    }
                    Err(error) => self.log_error(format!(
                        "{path} cannot be made read-only, and loses what is written to it: {error}"
                    )),
                }
            }
        }
        changed
    }

    pub(crate) fn remount_writable(&mut self, mounts: &[Mount]) {
        for mount in mounts {
            let outcome = match mount.set_read_only(false) {
                Ok(()) => "is writable again".into(),
                Err(error) => format!("stays read-only: {error}"),
            };
            self.log(format!("{} {outcome}", mount.path.display()));
        }
    }
}
