//! Programs: classic BPF as text and as bytes, INET-DIAG bytecode, and eBPF and its machine code for `verify`.
//! What the JIT takes, it runs as the interpreter does.

#![no_main]

use std::sync::LazyLock;

use limen_jit::diag::{Bytecode, Socket};
use limen_jit::{CallFilter, Instruction, Mode, PacketFilter, SocketFilter};
use limen_peripherals::{Program, Rules};
use limen_policy::Source;
use limen_syscalls::{Profile, Target, Verification};

const MODES: [Mode; 3] = [Mode::Interpreted, Mode::Native, Mode::Blinded];

static PROFILE: LazyLock<Profile> = LazyLock::new(|| {
    let text = "policy syscalls\ndefault allow\nerrno EPERM socket if arg0 == 2";
    limen_syscalls::read(&Source::new("policy", text).into(), &Target::default()).unwrap()
});
static RULES: LazyLock<(Rules, Program)> = LazyLock::new(|| {
    let text = "policy peripherals\ndefault allow\ndrop if usb.idVendor == 0x1209";
    let rules = limen_peripherals::read(&Source::new("policy", text).into()).unwrap();
    let program = rules.compile().unwrap();
    (rules, program)
});

fn assert_alike<T: PartialEq + std::fmt::Debug>(run: impl Fn(Mode) -> T) {
    let [interpreted, native, blinded] = MODES.map(run);
    assert_eq!([&native, &blinded], [&interpreted; 2]);
}

fn text(bytes: &[u8]) {
    let Ok(program) = limen_jit::parse(&String::from_utf8_lossy(bytes)) else { return };
    let line = |Instruction { code, jt, jf, k }| format!("{code} {jt} {jf} {k}\n");
    let lines: String = program.as_chunks().0.iter().map(|&bytes| line(Instruction::from_bytes(bytes))).collect();
    assert_eq!(limen_jit::parse(&format!("{}\n{lines}", program.len() / 8)), Ok(program));
}

fn seccomp(program: &[u8]) {
    match limen_syscalls::verify(&PROFILE, program) {
        Verification::Differs { call, policy, program: given } => {
            assert_ne!(policy, given);
            for mode in MODES {
                assert_eq!(CallFilter::new(program, mode).unwrap().run(&call.words()), given);
            }
        }
        other => {
            assert_eq!(matches!(other, Verification::Invalid(_)), CallFilter::new(program, Mode::Native).is_err())
        }
    }
}

fn sockets(bytes: &[u8]) {
    let Ok(bytecode) = Bytecode::check(bytes) else { return };
    assert_eq!(bytecode.decode().iter().map(|step| usize::from(step.yes)).sum::<usize>(), bytes.len());
    for ends in [["10.0.0.1:22", "10.0.0.2:443"], ["[::ffff:10.0.0.1]:22", "[::1]:443"]] {
        let [source, destination] = ends.map(|end| end.parse().unwrap());
        let socket = Socket { source, destination, autobound: false, device: 1, mark: 2, cgroup: 3 };
        assert_alike(|mode| SocketFilter::new(&bytecode, mode).selects(&socket));
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match input {
        [b't', bytes @ ..] => text(bytes),
        [b's', bytes @ ..] => seccomp(bytes),
        [b'd', bytes @ ..] => sockets(bytes),
        [b'e', bytes @ ..] => drop(RULES.0.verify(bytes).unwrap()),
        [b'x', bytes @ ..] => drop(RULES.1.check_native(bytes)),
        // A program is its own packet.
        [_, bytes @ ..] => assert_alike(|mode| PacketFilter::new(bytes, mode).map(|filter| filter.run(bytes, 1500))),
        [] => {}
    }
});
