//! `check` finds the ways around a rule, which hardening closes, and the calls that undo a rule.

use limen_syscalls::Abi;

use crate::support::*;

/// `check` says this of the rules, and of the hardened ones nothing, which then give these verdicts.
#[track_caller]
fn assert_closed(rules: &str, said: &[&str], rows: &[&str]) {
    let files = Files::new();
    let policy = files.policy("p", &format!("arch x86_64, x86\ndefault allow\n{rules}"));
    for (flags, status, label) in
        [(&["--no-harden"][..], 1, "warning: "), (&[], 0, "note: "), (&["--harden"], 0, "note: ")]
    {
        let checked = limen(&[&["check", "--strict", "--arch", "x86_64", &policy], flags].concat()).exits(status);
        said.iter().fold(checked.says(label), |run, text| run.says(text));
    }
    assert_verdicts_of(&profile(&std::fs::read_to_string(policy).unwrap(), &hardened(&target(&[Abi::X86_64]))), rows);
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

#[test]
fn check_names_the_siblings_of_a_denied_call() {
    let files = Files::new();
    let check = |rest: &str| limen(&["check", "--strict", &files.policy("p", &format!("default allow\n{rest}"))]);
    for (denied, sibling) in [
        ("execve", "execveat"),
        ("mount", "fsopen"),
        ("chmod", "fchmodat2"),
        ("init_module", "finit_module"),
        ("fork", "clone"),
    ] {
        check(&format!("errno EPERM {denied}")).exits(1).says(&format!("denies {denied}, but")).says(sibling);
    }
    check("errno EPERM unshare if flags & CLONE_NEWUSER").exits(1).says("can be done with clone\n");
    check("errno EPERM execve, execveat\nerrno EPERM clone, unshare if flags & CLONE_NEWUSER")
        .exits(0)
        .says("`clone3` gets around");
    check("errno ENOSYS clone3").exits(0);
}

#[test]
fn check_says_when_no_program_could_start_or_end_and_passes_systemds_usual_list() {
    let files = Files::new();
    let check = |text| limen(&["check", "--strict", &files.write("p", text)]);
    check(r#"{"defaultAction": "SCMP_ACT_ERRNO"}"#)
        .exits(1)
        .says("no program could start")
        .says("no program could end");
    check("policy syscalls\ndefault allow\nerrno EPERM exit, exit_group").exits(1).says("no program could end");
    assert_eq!(check("[Service]\nSystemCallFilter=@system-service").exits(0).err, "");
    for name in ["compute", "no-network", "openssh"] {
        limen(&["check", "--strict", &shipped(name)]).exits(0);
    }
}

#[test]
fn arguments_have_names_and_a_wrong_number_is_refused() {
    let creates = "policy syscalls\narch x86_64, x86\ndefault allow\nerrno EROFS open, openat if Flags & O_CREAT";
    let rows = [
        "open 0 0x40 => errno EROFS",
        "open 0 0 0x40 => allow",
        "openat 0 0 0x40 => errno EROFS",
        "x86 openat 0 0x40 => allow",
    ];
    assert_verdicts(creates, &rows);
    // The two halves of an offset move this argument on x86.
    let advises = "policy syscalls\narch x86_64, x86\ndefault allow\nkill fadvise64 if advice == 4";
    assert_verdicts(
        advises,
        &["fadvise64 0 0 0 4 => kill", "x86 fadvise64 0 0 0 4 => allow", "x86 fadvise64 0 0 0 0 4 => kill"],
    );
    assert_verdicts("policy syscalls\ndefault allow\nkill fchroot", &["#472 => kill"]);

    let files = Files::new();
    let check = |rule: &str| limen(&["check", &files.policy("p", &format!("default allow\nerrno EPERM {rule}"))]);
    check("open, openat if arg2 & O_CREAT").exits(2).says("the `flags` of `open`, which is `arg1`");
    check("mmap if arg3 & PROT_EXEC").exits(2).says("the `prot` of `mmap`, which is `arg2`");
    check("open, openat if arg2 & 64").exits(0).says("that of `openat` is `arg3`");
    check("open, creat if flags & O_CREAT").exits(2).says("`creat` has no argument named `flags`");
    check("clone, clone3 if flags & CLONE_NEWUSER").exits(2).says("cannot see the `flags` of `clone3`");
    check("if flags & 1").exits(2).says("depends on the call");
    check("open if arg1 & O_CREAT and arg2 == 0").exits(0);
}
