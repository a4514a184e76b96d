//! The boundary of DMA: the audit of saved trees, and all the rest in guests with an emulated IOMMU.

#![allow(clippy::print_stdout, reason = "a case that fails shows what was printed")]

mod audit;
mod cards;
mod drivers;
#[path = "../../crates/dma/examples/e1000.rs"]
#[allow(dead_code, reason = "it has a `main` of its own")]
mod e1000;
mod gate;
#[path = "../harness.rs"]
mod harness;
mod holes;
mod kernels;
mod library;
#[path = "../guest/rig.rs"]
mod rig;
