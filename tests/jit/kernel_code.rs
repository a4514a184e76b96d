//! `verify --native`, on the running kernel. `tests/guest/native.rs` has Debian's.

use std::sync::Arc;

use limen_policy::Source;

use crate::harness::*;

#[path = "mutants.rs"]
mod mutants;

fn can_read_code() -> bool {
    have_root() && have("an x86-64 machine", cfg!(target_arch = "x86_64"))
}

#[test]
fn the_kernels_code_for_each_shipped_policy_is_accepted_and_no_change_to_a_jump_or_a_constant_is() {
    if !can_read_code() {
        return;
    }
    let files = Files::new();
    let mut refused = 0;
    for policy in mutants::policies() {
        limen(&["verify", "--native", &policy]).exits(0).says("equal");
        limen(&["compile", &policy, "--target", "x86-64", "-o", &files.path("code")]).exits(0);
        refused += mutants::assert_only_the_original_passes(&policy, &files.path("code"));
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn a_loaded_program_is_found_by_its_id_and_held_to_the_policy() {
    if !can_read_code() {
        return;
    }
    let (policy, other) = (shipped("read-only-storage"), shipped("blueborne"));
    let rules = limen_peripherals::read(&Arc::new(Source::read(policy.as_ref()).unwrap())).unwrap();
    let loaded = rules.compile().unwrap().load().unwrap();
    let id = loaded.id.to_string();
    assert_eq!(limen(&["verify", "--native", &policy, "--id", &id, "--json"]).exits(0).json()["result"], "equal");
    limen(&["verify", "--native", &other, "--id", &id]).exits(1).says("rejected");
    limen(&["verify", "--native", &policy, "--id", "2000000000"]).exits(2).says("no BPF program has the id");
}

#[test]
fn an_instruction_outside_the_specification_is_undecided() {
    if !can_read_code() {
        return;
    }
    let (files, policy) = (Files::new(), shipped("read-only-storage"));
    limen(&["compile", &policy, "--target", "x86-64", "-o", &files.path("code")]).exits(0);
    let mut code = std::fs::read(files.path("code")).unwrap();
    let at = code.windows(4).position(|bytes| bytes == [0x48, 0x8b, 0x77, 0x08]).unwrap();
    code[at..at + 4].copy_from_slice(&[0xf3, 0x0f, 0xb8, 0xc0]);
    limen(&["verify", "--native", &policy, &files.write("code", code)])
        .exits(3)
        .says("undecided: the code from `popcnt eax, eax`");
    limen(&["verify", "--native", &policy, &policy]).exits(3).says("undecided");
}

#[test]
fn what_has_no_code_to_check_is_refused() {
    limen(&["verify", "--native", &shipped("openssh")])
        .exits(2)
        .says("does not show the machine code of a seccomp filter");
    limen(&["verify", "--native", &shipped("blueborne"), "/dev/null"]).exits(2).says("it is empty");
    limen(&["verify", &shipped("blueborne")]).exits(2).says("PROGRAM");
}
