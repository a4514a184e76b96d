//! The allocator of DAMN (Markuze et al., ASPLOS 2018).
//!
//! Memory is mapped a chunk at a time, and stays mapped. A [`Cache`] cuts one chunk into buffers, and keeps a
//! magazine of idle ones. Magazines are refilled from the [`Allocator`]'s depot, and spill into it. A chunk is
//! idle once its count of references is zero. Counts and lists are on the heap, where no device reaches.
//!
//! In front of all that, a cache keeps freed buffers of its usual size whole, as DPDK does, and hands them out again.

mod address;
#[allow(unsafe_code)]
mod allocator;
#[allow(unsafe_code)]
mod arena;
#[allow(unsafe_code)]
mod buffer;
#[allow(unsafe_code)]
mod burst;
mod cache;
#[cfg(test)]
#[allow(unsafe_code)]
mod interleavings;

pub use address::{CHUNK_BYTES, Direction, FromDevice, PAGE_BYTES, Pool, Rights, Shared, ToDevice};
pub use allocator::{Allocator, Iommu};
pub use buffer::Buffer;
pub use burst::Burst;
pub use cache::Cache;
