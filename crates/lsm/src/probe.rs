//! Whether this kernel runs BPF at its security hooks.

use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering};

use limen_error::{Error, Result, cannot};
use limen_linux::bpf::{self, Hook, KernelTypes, Link, Object};

use crate::{failed, object};

/// Finds out by trying, since a kernel that will never run such a program still loads and attaches it.
pub fn require_lsm() -> Result<()> {
    static HAS_RUN: AtomicBool = AtomicBool::new(false);
    if HAS_RUN.load(Ordering::Relaxed) {
        return Ok(());
    }
    let attach = || -> bpf::Result<_> {
        let (types, hook) = (KernelTypes::read(None)?, Hook::Lsm("file_open"));
        let mut probe = Object::parse(object!("probe"), &[])?;
        let maps = probe.create_maps(None)?;
        probe.link(&maps)?;
        Ok((Link::attach(&probe.load_for("note_open", hook, &types)?, hook, None)?, maps[0].typed::<u32, u32>()?))
    };
    let (_link, has_run) = attach().map_err(|error| failed(error).context("BPF LSM cannot be used"))?;
    File::open("/").map_err(cannot("open /"))?;
    if has_run.get(&0).map_err(failed)? != Some(1) {
        return Err(Error::machine("BPF LSM is turned off").remedy("add `bpf` to `lsm=` on the kernel's command line"));
    }
    HAS_RUN.store(true, Ordering::Relaxed);
    Ok(())
}
