//! The library beside other allocators, and the module beside the kernel's own ways of doing DMA.

#![allow(clippy::print_stdout, reason = "the results are the output")]

#[allow(unsafe_code)]
mod allocators;
#[path = "../../tests/dma/cards.rs"]
mod cards;
#[path = "../../tests/harness.rs"]
mod harness;
#[path = "../../tests/guest/rig.rs"]
mod rig;
#[path = "../samples.rs"]
mod samples;
mod traffic;

fn main() {
    samples::run_chosen(&[
        ("allocators", allocators::run),
        ("counts", allocators::count),
        ("e1000", || traffic::run("e1000")),
        ("e1000e", || traffic::run("e1000e")),
    ]);
}
