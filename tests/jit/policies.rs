//! From a policy for system calls to machine code.

use std::fs;

use limen_jit::{CallFilter, Mode};
use limen_syscalls::{Abi, Call};

use crate::classic::Program;
use crate::harness::*;
use crate::runner::{Batch, PROCESSORS, Trial};

const TARGETS: [&str; 2] = ["x86-64", "aarch64"];

#[test]
fn machine_code_gives_the_filters_verdict_on_every_call() {
    let docker = corpus_of("syscalls").map(|corpus| corpus.join("moby/default.json"));
    let (files, mut batches) = (Files::new(), [Batch::default(), Batch::default()]);
    for policy in files_under(&repository().join("policies/syscalls")).into_iter().chain(docker) {
        let compiled = |target| {
            limen(&[
                "compile",
                policy.to_str().unwrap(),
                "--arch",
                "x86_64",
                "--target",
                target,
                "-o",
                &files.path("out"),
            ])
            .exits(0);
            fs::read(files.path("out")).unwrap()
        };
        let bytes = compiled("seccomp");
        let (program, base) = (Program::from_bytes(&bytes), Call::named(Abi::X86_64, "read", [0; 6]).unwrap());
        let (values, mut rng) = (Vec::from_iter(program.boundaries()), fastrand::Rng::with_seed(3));
        let mut value = || u64::from(values[rng.usize(..values.len())]) | u64::from(rng.u32(..8) / 7) << 32;
        let numbers = (0..500).cycle().take(10_000).chain([0x4000_0001, u32::MAX]);
        let mut calls: Vec<_> =
            numbers.map(|number| Call { number, arguments: [(); 6].map(|()| value()), ..base }).collect();
        calls.push(Call { arch: 7, ..base });
        for filter in
            [Mode::Native, Mode::Blinded, Mode::Interpreted].map(|mode| CallFilter::new(&bytes, mode).unwrap())
        {
            assert!(calls.iter().all(|call| filter.run(&call.words()) == program.run(call).verdict));
        }
        let trials: Vec<_> =
            calls.iter().map(|call| Trial::of_words(call.words(), program.run(call).verdict)).collect();
        batches.iter_mut().zip(TARGETS).for_each(|(batch, target)| batch.add(&compiled(target), &trials));
    }
    batches.iter().zip(PROCESSORS).for_each(|(batch, processor)| batch.assert_on(processor));
}

#[test]
fn a_listing_has_every_byte_and_says_what_the_code_is_for() {
    let (files, policy) = (Files::new(), shipped("openssh"));
    for (target, load) in TARGETS.into_iter().zip(["mov eax, [rdi+4]", "ldur w0, [x3, #0x4]"]) {
        let run = limen(&["compile", &policy, "--target", target, "--listing", "-o", &files.path("code")]).exits(0);
        let listed: String = run.out.lines().map(|line| line.split_whitespace().nth(1).unwrap()).collect();
        let written: String = fs::read(files.path("code")).unwrap().iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(listed, written);
        assert!(run.out.lines().any(|line| line.contains(load) && line.ends_with("l0: ld [4] ; arch")), "{}", run.out);
        assert!(!run.out.contains("(bad)"));
        run.says("errno EACCES").says("proved equal to the policy");
    }
    limen(&["compile", &shipped("blueborne"), "--target", "aarch64", "--listing"]).exits(2);
}
