//! Wrong filters are caught. The checker's own tests have a wrong program for each known class of fault.

use std::collections::BTreeSet;
use std::fs;

use limen_syscalls::{Abi, Call, Verification, verify};

use crate::classic::{self, Program};
use crate::corpus::at_boundaries;
use crate::kernel::Kernel;
use crate::support::*;

#[test]
fn each_mutant_of_dockers_filter_is_rejected_or_equivalent() {
    let (Some(docker), Some(kernel)) = (docker(), Kernel::new()) else { return };
    let read = profile(&fs::read_to_string(docker).unwrap(), &target(&[Abi::X86_64]));
    let (original, mut random) = (compiled(&read), fastrand::Rng::with_seed(3));
    let mut bits: Vec<_> = (0..64 * original.0.len()).collect();
    random.shuffle(&mut bits);
    let mut tally = [0; 3];
    for &bit in &bits[..count(150, 1000)] {
        let mut bytes = original.bytes();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let mutant = Program::from_bytes(&bytes);
        match verify(&read, &bytes) {
            Verification::Invalid(reason) => {
                assert!(kernel.refuses(&bytes), "bit {bit}: {reason}");
                tally[0] += 1;
            }
            Verification::Differs { call, policy, program } => {
                assert!(policy != program && !kernel.refuses(&bytes), "bit {bit}");
                assert_eq!((original.run(&call).verdict, mutant.run(&call).verdict), (policy, program), "bit {bit}");
                tally[1] += 1;
            }
            Verification::Equal => {
                let values = &original.boundaries() | &mutant.boundaries();
                let arches: BTreeSet<_> =
                    values.iter().copied().filter(|value| value >> 30 != 0 && value & 0xffff < 0x40).collect();
                for (&arch, number) in arches
                    .iter()
                    .flat_map(|arch| values.iter().copied().chain(0..600).map(move |number| (arch, number)))
                {
                    for call in at_boundaries(Call { number, arch, ..Call::default() }, [&original, &mutant], &values) {
                        assert_eq!(original.run(&call).verdict, mutant.run(&call).verdict, "bit {bit}: {call}");
                    }
                }
                tally[2] += 1;
            }
            Verification::Undecided => panic!("bit {bit} is undecided"),
        }
    }
    assert!(tally.iter().all(|&found| found > 0), "invalid, different, equivalent: {tally:?}");
}

#[test]
fn verify_names_a_call_on_which_the_two_differ() {
    let files = Files::new();
    let policy = files.policy("policy", "default allow\nerrno EPERM socket if arg0 == AF_VSOCK");
    let raw = files.policy("raw", "default allow\nerrno EPERM socket if arg0.raw == AF_VSOCK");
    limen(&["compile", "--no-harden", &raw, "--arch", "x86_64", "-o", &files.path("filter")]).exits(0);
    limen(&["verify", &raw, &files.path("filter"), "--arch", "x86_64"]).exits(0).says("equal");
    let report = limen(&["verify", "--json", &policy, &files.path("filter"), "--arch", "x86_64"]).exits(1).json();
    let first = report["call"]["args"][0].as_u64().unwrap();
    assert!(report["call"]["name"] == "socket" && first as u32 == 40 && first >> 32 != 0, "{report}");
    assert!(report["policy"]["action"] == "errno EPERM" && report["program"]["action"] == "allow", "{report}");
}

#[test]
fn verify_refuses_what_is_no_filter_and_never_guesses() {
    let files = Files::new();
    let policy = files.policy("policy", "default allow");
    let verify = |bytes: &[u8]| limen(&["verify", &policy, &files.write("filter", bytes), "--arch", "x86_64"]);
    verify(b"").exits(2).says("it is empty");
    verify(&[6; 12]).exits(2).says("12 bytes");
    verify(&[0; 8 * 4097]).exits(2).says("4096 instructions");
    limen(&["verify", &policy, "/dev/zero"]).exits(2).says("4096 instructions");
    verify(&[0xff; 8]).exits(1).says("instruction 0 has an opcode");

    // It is wrong only where a product of three arguments is one constant, and that it cannot be is hard to see.
    let right = compiled(&profile(&fs::read_to_string(&policy).unwrap(), &target(&[Abi::X86_64])));
    let square = [(classic::LOAD, 16), (0x07, 0), (classic::LOAD, 24), (0x2c, 0), (0x07, 0), (0x2c, 0)];
    let mut hard: Vec<_> = square.iter().map(|&(code, k)| (code, 0, 0, k)).collect();
    hard.extend([(classic::JEQ, 0, 1, 0x8765_4323), (classic::RETURN, 0, 0, 0x5_0001)]);
    let answer = verify(&Program([hard, right.0].concat()).bytes());
    assert!(answer.status == 0 || answer.exits(3).out.contains("undecided"), "no square is 3 modulo 4");
}

#[test]
fn long_jumps_reach_up_to_the_kernels_limit_and_past_it_the_policy_is_refused() {
    let Some(kernel) = Kernel::new() else { return };
    let text = |values: u64| {
        let rules = (0..values).map(|n| format!("errno {} ioctl if arg1 == {}\n", 1 + n % 37, 1000 + 7 * n));
        format!("policy syscalls\ndefault kill\n{}trap write", rules.collect::<String>())
    };
    let program = compiled(&profile(&text(2000), &target(&[Abi::X86_64])));
    assert!(program.0.len() > 2000 && program.0.iter().any(|instruction| instruction.0 == classic::GOTO));
    let calls: Vec<_> =
        (0..2000).step_by(count(41, 1)).map(|n| call(Abi::X86_64, "ioctl", &[0, 1000 + 7 * n])).collect();
    for (call, seen) in calls.iter().zip(kernel.ask(&program.bytes(), &calls)) {
        assert_eq!(seen, format!("errno {}", 1 + (call.arguments[1] - 1000) / 7 % 37));
    }
    let files = Files::new();
    let kept = files.write("filter", "the old filter");
    limen(&["compile", &files.write("policy", text(4200)), "-o", &kept]).exits(2).says("limit of 4096 instructions");
    assert_eq!(fs::read_to_string(kept).unwrap(), "the old filter");
}
