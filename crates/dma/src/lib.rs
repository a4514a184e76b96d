//! The boundary of DMA: a device reaches only pools that hold nothing but its own data.
//!
//! - A driver in user space opens a [`vfio::Device`], gives it to an [`Allocator`], and takes [`Buffer`]s from a
//!   [`Cache`] on each thread. `examples/e1000.rs` is one.
//! - [`module`] drives `kernel/dma`, which puts such pools under the kernel's own drivers.
//!
//! ```no_run
//! use std::sync::Arc;
//! use limen_dma::{Allocator, ToDevice, vfio::Device};
//!
//! let device = Arc::new(Device::open("0000:03:00.0")?);
//! let allocator = Allocator::new(device.clone(), 64 << 20)?;
//! let mut cache = allocator.cache::<ToDevice>(device.node())?;
//! let mut frame = cache.alloc(60)?;
//! frame.fill(0xff);
//! let for_the_descriptor = frame.address();
//! cache.free(frame);
//! # Ok::<(), limen_dma::Error>(())
//! ```

pub mod module;
#[doc(hidden)]
pub mod pci;
mod pools;
#[doc(hidden)]
pub mod tree;
#[allow(unsafe_code)]
pub mod vfio;

use std::io;

pub use pci::Mode;
pub use pools::{
    Allocator, Buffer, Burst, CHUNK_BYTES, Cache, Direction, FromDevice, Iommu, PAGE_BYTES, Pool, Rights, Shared,
    ToDevice,
};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is at fault.
    #[error("{0}")]
    Input(String),
    /// The request is at fault, and the user can put it right.
    #[error("{problem}; {remedy}")]
    Refused { problem: String, remedy: &'static str },
    /// This machine cannot do what was asked.
    #[error("{problem}; {remedy}")]
    Machine { problem: String, remedy: String },
    #[error("cannot {action}: {cause}")]
    Io { action: String, cause: io::Error },
    #[error("a buffer has from 1 to {CHUNK_BYTES} bytes, and {0} were asked for")]
    Size(usize),
    #[error("the pools have reached their cap")]
    Exhausted,
    #[error("the device reports {reported} bytes in a buffer of {room}")]
    Length { reported: usize, room: usize },
}

impl From<Error> for limen_error::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(message) => Self::input(message),
            Error::Refused { problem, remedy } => Self::input(problem).remedy(remedy),
            Error::Machine { problem, remedy } => Self::machine(problem).remedy(remedy),
            other => Self::machine(other),
        }
    }
}

fn cannot(action: impl Into<String>) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { action: action.into(), cause }
}

fn machine_error(problem: impl Into<String>, remedy: impl Into<String>) -> Error {
    Error::Machine { problem: problem.into(), remedy: remedy.into() }
}
