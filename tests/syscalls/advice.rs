//! `check` finds the ways around a rule, `--harden` closes them, and `diff` says what changed.

use limen_syscalls::{Abi, advice};

use crate::support::*;

/// `check` says this of the rules, and of the hardened ones nothing, which then give these verdicts.
#[track_caller]
fn assert_closed(rules: &str, said: &[&str], rows: &[&str]) {
    let files = Files::new();
    let policy = files.policy("p", &format!("arch x86_64, x86\ndefault allow\n{rules}"));
    said.iter().fold(limen(&["check", "--strict", "--arch", "x86_64", &policy]).exits(1), |run, text| run.says(text));
    limen(&["check", "--strict", "--harden", "--arch", "x86_64", &policy]).exits(0);
    let read = profile(&std::fs::read_to_string(policy).unwrap(), &target(&[Abi::X86_64]));
    assert_verdicts_of(&advice::harden(&read).unwrap(), rows);
}

#[test]
fn upper_bits_get_around_a_raw_comparison() {
    assert_closed(
        "errno EPERM ioctl if arg1.raw == TIOCSTI",
        &["upper bits get around this rule", "the kernel reads it as ioctl(0, 0x5412)"],
        &["ioctl 0 0x100005412 => errno EPERM", "ioctl 0 0x5413 => allow"],
    );
}

#[test]
fn a_multiplexer_gets_around_a_rule_on_its_calls() {
    assert_closed(
        "errno EPERM shmget",
        &["`ipc` gets around the rules on shmget", "ipc(23) on x86 is allowed"],
        &["x86 ipc 23 => errno ENOSYS", "x86 ipc 0x10017 => errno ENOSYS", "x86 ipc 21 => allow"],
    );
}

#[test]
fn socketcall_and_a_ring_get_around_a_rule_on_sockets() {
    assert_closed(
        "errno EPERM socket if arg0 == AF_INET",
        &["`socketcall` gets around", "`io_uring` gets around", "socket(2) on x86_64 gets errno EPERM"],
        &[
            "x86 socketcall 1 => errno ENOSYS",
            "x86 socketcall 3 => allow",
            "io_uring_setup => errno ENOSYS",
            "socket 1 => allow",
        ],
    );
}

#[test]
fn dead_and_shadowed_rules_are_reported() {
    let files = Files::new();
    let check = |rest| limen(&["check", "--strict", "--arch", "x86_64", &files.policy("p", rest)]);
    check("default kill\nallow @basic-io\nlog read").exits(1).says("shadowed");
    check("default kill\nallow socket if arg0 > 0xffffffff").exits(1).says("dead rule");
    check("arch x86_64\ndefault kill\nallow mmap2").exits(1).says("dead rule");
    // Without an `arch` line, a policy is for any machine.
    check("default kill\nallow mmap2").exits(0);
}

#[test]
fn diff_gives_a_call_for_each_change_across_formats() {
    let files = Files::new();
    let old = files.policy("old", "other-arch kill-thread\ndefault allow\nerrno EPERM bpf, mount");
    let new = |names| {
        files.write("new", format!(r#"{{"defaultAction": "SCMP_ACT_ALLOW", "syscalls": [{{"names": {names}, "action": "SCMP_ACT_ERRNO"}}]}}"#))
    };
    limen(&["diff", &old, &new(r#"["mount", "bpf"]"#)]).exits(0).says("no change in effect");
    let report = limen(&["diff", "--json", "--arch", "x86_64", &old, &new(r#"["mount", "kcmp"]"#)]).exits(1).json();
    let mut changes: Vec<_> = report["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| format!("{} {}", found["change"], found["example"]))
        .collect();
    changes.sort();
    assert_eq!(changes, [r#""newly-allowed" "bpf() on x86_64""#, r#""newly-denied" "kcmp() on x86_64""#]);
}
