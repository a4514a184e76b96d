//! Filters in C, built by clang against `kernel/include/limen/filter.h`. Nothing about them is proved.

use std::path::Path;
use std::sync::Arc;

use limen_linux::bpf::{Object, Program};
use limen_policy::Kinds;

use super::{Error, KINDS};

/// Where `LIMEN_FILTER` puts its argument.
const KINDS_SECTION: &str = ".rodata.limen_kinds";
pub const BUILD_REMEDY: &str = "build it with `clang -target bpf -O2 -g -c`";

/// A program that the kernel's verifier has passed. The module checks its calls when it is installed.
#[derive(Clone, Debug)]
pub struct Filter {
    pub name: String,
    /// The kinds of event that the filter is shown.
    pub kinds: Kinds,
    pub(super) program: Arc<Program>,
}

impl Filter {
    /// Loads a filter from an object file, and names it after the file. This needs root.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let object = std::fs::read(path).map_err(|error| Error::Input(format!("{}: {error}", path.display())))?;
        Self::from_object(&path.file_stem().unwrap_or_default().to_string_lossy(), &object)
    }

    pub fn from_object(name: &str, object: &[u8]) -> Result<Self, Error> {
        let refusal = |error: limen_linux::bpf::Error| match error.cause.raw_os_error() {
            Some(libc::EPERM) => Error::Rules(error.into()),
            _ => Error::Filter { name: name.into(), cause: error },
        };
        let object = Object::parse(object, &[]).map_err(refusal)?;
        let served: Kinds = KINDS.into_iter().map(|kind| kind.bit()).sum();
        let kinds = object.section(KINDS_SECTION).and_then(|bytes| bytes.try_into().ok()).map(Kinds::from_le_bytes);
        let kinds = kinds.filter(|kinds| *kinds != 0 && kinds & !served == 0).ok_or_else(|| {
            Error::Input(format!("filter `{name}` does not say which events it is for: define it with LIMEN_FILTER"))
        })?;
        let program = object.create_maps(None).and_then(|maps| object.load(&maps)).map_err(refusal)?;
        Ok(Self { name: name.into(), kinds, program: Arc::new(program) })
    }
}
