//! Links, each of which holds a program at its hook.

use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::Path;

use aya_obj::generated::bpf_cmd;

use super::syscall::{Attributes, pin};
use super::{During, Hook, Program, Result};

/// Dropping it takes the program off its hook, unless it has been pinned.
#[derive(Debug)]
pub struct Link(OwnedFd);

impl Link {
    /// `group` is the directory of a control group, for [`Hook::Devices`].
    pub fn attach(program: &Program, hook: Hook, group: Option<BorrowedFd<'_>>) -> Result<Self> {
        Self::create(program, group.map_or(0, |group| group.as_raw_fd()), hook.attach_type())
    }

    pub(super) fn create(what: impl AsFd, target: i32, attach_type: u32) -> Result<Self> {
        let mut attributes = Attributes::new().fd(what).field(target).u32(attach_type);
        attributes.open(bpf_cmd::BPF_LINK_CREATE).map(Self).during("attach a BPF program")
    }

    /// Keeps the link for as long as this path in a BPF file system exists.
    pub fn pin(&self, path: &Path) -> Result<()> {
        pin(&self.0, path).during("pin a BPF link")
    }
}
