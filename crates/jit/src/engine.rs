//! Runs safe programs, as machine code where it can.

use std::ffi::c_void;

use limen_proved::{Fault, Processor, SafeProgram, diag};

use crate::executable::Executable;

const HOST: Option<Processor> = if !cfg!(all(target_endian = "little", target_pointer_width = "64")) {
    None
} else if cfg!(target_arch = "x86_64") {
    Some(Processor::X86_64)
} else if cfg!(target_arch = "aarch64") {
    Some(Processor::Aarch64)
} else {
    None
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Native,
    /// Native, with each constant hidden by a fresh random key, so that a program's author cannot choose
    /// the bytes of executable memory.
    Blinded,
    Interpreted,
}

/// Classic BPF over packets, as `tcpdump` and libpcap make it.
pub struct PacketFilter(Engine);

/// A seccomp filter, run in user space.
pub struct CallFilter(Engine);

/// INET-DIAG bytecode, run in user space.
pub struct SocketFilter(Engine);

impl PacketFilter {
    /// Checks and compiles a program. `program` is a little-endian array of `struct sock_filter`.
    pub fn new(program: &[u8], mode: Mode) -> Result<Self, Fault> {
        Ok(Self(Engine::new(SafeProgram::for_packets(program)?, mode)))
    }

    /// Runs the filter, which returns 0 to reject the packet. `packet` may be only the start of the `wire_length` bytes
    /// that were sent.
    #[inline]
    pub fn run(&self, packet: &[u8], wire_length: u32) -> u32 {
        // SAFETY: a packet filter takes any input whose length fits in 32 bits.
        unsafe { self.0.run(&packet[..packet.len().min(u32::MAX as usize)], wire_length) }
    }

    pub fn why_interpreted(&self) -> Option<&str> {
        self.0.why_interpreted()
    }

    pub(crate) fn machine_code(&self) -> Option<*const c_void> {
        if let Engine::Native(code) = &self.0 { Some(code.start()) } else { None }
    }
}

impl CallFilter {
    /// Checks and compiles a program. `program` is a little-endian array of `struct sock_filter`.
    pub fn new(program: &[u8], mode: Mode) -> Result<Self, Fault> {
        Ok(Self(Engine::new(SafeProgram::for_calls(program)?, mode)))
    }

    /// Runs the filter on `call`, which is a `struct seccomp_data`.
    #[inline]
    pub fn run(&self, call: &[u32; 16]) -> u32 {
        self.0.run_on_words(call)
    }

    pub fn why_interpreted(&self) -> Option<&str> {
        self.0.why_interpreted()
    }
}

impl SocketFilter {
    pub fn new(bytecode: &diag::Bytecode, mode: Mode) -> Self {
        Self(Engine::new(SafeProgram::for_sockets(bytecode), mode))
    }

    #[inline]
    pub fn selects(&self, socket: &diag::Socket) -> bool {
        self.0.run_on_words(&socket.words()) != 0
    }

    pub fn why_interpreted(&self) -> Option<&str> {
        self.0.why_interpreted()
    }
}

enum Engine {
    Native(Executable),
    Interpreted { program: SafeProgram, reason: String },
}

type Entry = unsafe extern "C" fn(input: *const u8, wire_length: u32, length: u32) -> u32;

impl Engine {
    fn new(program: SafeProgram, mode: Mode) -> Self {
        Self::compile(&program, mode).map_or_else(|reason| Self::Interpreted { program, reason }, Self::Native)
    }

    fn compile(program: &SafeProgram, mode: Mode) -> Result<Executable, String> {
        let processor = HOST.ok_or("the JIT writes only x86-64 and AArch64")?;
        let keys = match mode {
            Mode::Native => Vec::new(),
            Mode::Blinded => random_keys(program.instructions())?,
            Mode::Interpreted => return Err("the interpreter was asked for".into()),
        };
        Executable::new(&program.compile(processor, &keys))
            .map_err(|error| format!("executable memory was refused: {error}"))
    }

    /// # Safety
    /// The input's length fits in 32 bits. Unless the program is for packets, both lengths are 64.
    #[inline]
    unsafe fn run(&self, input: &[u8], wire_length: u32) -> u32 {
        match self {
            // SAFETY: this is the JIT's code for this processor. By `native_packet_filters_are_correct` and
            // the theorems after it, it is such a function, reads only the input, and writes only its frame.
            Self::Native(code) => unsafe {
                std::mem::transmute::<*const c_void, Entry>(code.start())(
                    input.as_ptr(),
                    wire_length,
                    input.len() as u32,
                )
            },
            Self::Interpreted { program, .. } => program.interpret(input, wire_length),
        }
    }

    #[inline]
    fn run_on_words(&self, words: &[u32; 16]) -> u32 {
        // SAFETY: both lengths are 64.
        unsafe { self.run(words.map(u32::to_le_bytes).as_flattened(), 64) }
    }

    fn why_interpreted(&self) -> Option<&str> {
        if let Self::Interpreted { reason, .. } = self { Some(reason) } else { None }
    }
}

fn random_keys(count: usize) -> Result<Vec<u32>, String> {
    let mut keys = vec![[0; 4]; count];
    getrandom::fill(keys.as_flattened_mut())
        .map_err(|error| format!("there are no random keys to blind with: {error}"))?;
    Ok(keys.into_iter().map(u32::from_le_bytes).collect())
}
