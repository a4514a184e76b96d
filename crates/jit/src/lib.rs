//! A proved JIT for classic BPF and INET-DIAG bytecode, to x86-64 and AArch64.
//!
//! Any bytes may be offered to a [`PacketFilter`], a [`CallFilter`] or, by way of [`diag::Bytecode`], a
//! [`SocketFilter`]. They are refused with the instruction and the reason, or they run safely. Where there
//! can be no machine code the proved interpreter runs, and `why_interpreted` says why.
//! `include/limen-jit.h` is the interface for C, and `docs/jit.md` is the manual.
//!
//! ```
//! use limen_jit::{Mode, PacketFilter};
//!
//! // tcpdump -ddd arp
//! let program = limen_jit::parse("4\n40 0 0 12\n21 0 1 2054\n6 0 0 262144\n6 0 0 0\n")?;
//! let filter = PacketFilter::new(&program, Mode::Native)?;
//! let frame = [[0xff; 12].as_slice(), &[0x08, 0x06]].concat();
//! assert_eq!(filter.run(&frame, 60), 262_144);
//! assert_eq!(filter.run(&frame[..13], 60), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[allow(unsafe_code)]
mod c;
#[allow(unsafe_code)]
mod engine;
#[allow(unsafe_code)]
mod executable;
mod text;

pub use engine::{CallFilter, Mode, PacketFilter, SocketFilter};
pub use limen_proved::{Fault, Flaw, Processor, SafeProgram, diag};
pub use text::{Instruction, SyntaxError, parse};
