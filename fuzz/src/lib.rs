//! What the targets in `targets/` share: the promises that every reader of [`policies`] makes, and a
//! [`gateway`] for frames to arrive at. `scripts/fuzz` runs them.

pub mod gateway;
pub mod policies;

use tempfile::NamedTempFile;

/// For the readers that take a path.
pub fn file(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}
