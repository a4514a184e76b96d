//! The JIT and its interpreter: `proofs/Limen/Code/Jit/`.

use crate::filter::instructions;
use crate::lean::{self, Lean, Shared};
use crate::{Fault, Flaw, diag};

/// A processor that the JIT writes code for. The variants are in the order of `Processor` in `Function.lean`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Processor {
    X86_64,
    Aarch64,
}

/// Classic BPF that has passed a safety check.
pub struct SafeProgram {
    vetted: Shared<Self>,
    instructions: usize,
}

impl SafeProgram {
    /// Checks a little-endian array of `sock_filter`, whose input is a packet.
    pub fn for_packets(bytes: &[u8]) -> Result<Self, Fault> {
        Self::classic(true, bytes).map_err(|fault| match fault.flaw {
            Flaw::Offset => Fault { flaw: Flaw::Extension, ..fault },
            _ => fault,
        })
    }

    /// Checks a little-endian array of `sock_filter`, whose input must be the 64 bytes of `seccomp_data`.
    pub fn for_calls(bytes: &[u8]) -> Result<Self, Fault> {
        Self::classic(false, bytes)
    }

    /// Translates INET-DIAG bytecode. The program's input must be the 64 bytes of [`diag::Socket::words`].
    pub fn for_sockets(bytecode: &diag::Bytecode) -> Self {
        Self::new(|| lean::limen_vet_diag(lean::bytes(bytecode.bytes()))).expect("it has passed this very check")
    }

    fn classic(for_packets: bool, bytes: &[u8]) -> Result<Self, Fault> {
        instructions(bytes)?;
        Self::new(|| lean::limen_vet(for_packets, lean::bytes(bytes))).map_err(|(at, flaw)| Fault::new(at, flaw))
    }

    pub(crate) fn new(vet: impl FnOnce() -> Lean<Self> + Send) -> Result<Self, (u32, u32)> {
        let vetted = Shared::new(vet);
        match vetted.with(|vetted| lean::limen_flaw(vetted).to_vec())[..] {
            [0, instructions] => Ok(Self { vetted, instructions: instructions as usize }),
            [_, place, flaw] => Err((place, flaw)),
            _ => unreachable!("`flaw` gives no other answer"),
        }
    }

    pub fn instructions(&self) -> usize {
        self.instructions
    }

    /// Returns the C function `uint32_t f(const uint8_t *input, uint32_t wire_length, uint32_t length)`, which runs
    /// wherever it is put. Each key blinds the constant of one instruction, from the first on.
    pub fn compile(&self, processor: Processor, keys: &[u32]) -> Vec<u8> {
        self.vetted.with(|vetted| lean::limen_jit(vetted, processor, lean::words(keys)).to_vec())
    }

    /// Returns how many bytes before its end the unblinded code for each instruction starts. Some share their code.
    pub fn labels(&self, processor: Processor) -> Vec<u32> {
        self.vetted.with(|vetted| lean::limen_jit_labels(vetted, processor).to_vec())
    }

    /// Runs the specification itself.
    pub fn interpret(&self, input: &[u8], wire_length: u32) -> u32 {
        self.vetted.with(|vetted| lean::limen_interpret(vetted, lean::bytes(input), wire_length))
    }
}
