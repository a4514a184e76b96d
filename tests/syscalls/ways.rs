//! Each way around a rule works on the running kernel without hardening, and not by default.

use std::net::TcpListener;

use limen_syscalls::{Abi, Filter, Target, advice};

use crate::kernel::build;
use crate::support::*;

const NO_INET: &str = "errno EACCES socket if arg0 != AF_UNIX";
const NO_CODE: &str = "errno EPERM mmap, mmap2 if prot & PROT_EXEC and prot & PROT_WRITE";
const OCI: &str = r#"{"defaultAction": "SCMP_ACT_ALLOW", "syscalls": [
    {"names": ["socket"], "action": "SCMP_ACT_ERRNO", "args": [{"index": 0, "value": 2, "op": "SCMP_CMP_EQ"}]}]}"#;

/// Each way of `ways.c`, with rules that it gets around.
const WAYS: [(&str, &str); 15] = [
    ("upper_bits", OCI),
    ("x86_socket", "[Service]\nRestrictAddressFamilies=AF_UNIX"),
    ("socketcall", NO_INET),
    ("ipc", "errno EPERM shmget"),
    ("io_uring", NO_INET),
    ("clone3", "errno EPERM clone, unshare if arg0 & CLONE_NEWUSER"),
    ("openat2", "errno EROFS open, openat if flags & O_CREAT"),
    ("tmpfile_mode", "[Service]\nRestrictSUIDSGID=yes"),
    ("sched_attributes", "errno EPERM sched_setscheduler if policy != SCHED_NORMAL"),
    ("mount_attributes", "errno EPERM mount if flags & MS_REMOUNT"),
    ("io_submit", "errno EPERM write, pwrite64 if fd > 2"),
    ("old_mmap", NO_CODE),
    ("read_implies_exec", NO_CODE),
    ("fast_open", "errno EACCES connect"),
    ("mptcp", "connect none"),
];

fn text(rules: &str) -> String {
    if rules.starts_with(['{', '[']) {
        rules.into()
    } else {
        format!("policy syscalls\narch x86_64, x86\ndefault allow\n{rules}")
    }
}

#[test]
fn each_way_around_is_closed_by_default_and_open_in_a_control() {
    if !(have_root() && have_landlock() && have("an x86-64 machine", Abi::native() == Some(Abi::X86_64))) {
        return;
    }
    let files = Files::new();
    let (program, listener) =
        (build(&files, "tests/syscalls/ways.c", &["-static"]), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = listener.local_addr().unwrap().port().to_string();
    let mut wrong = Vec::new();
    for (way, rules) in WAYS {
        let policy = files.write("policy", text(rules));
        let operand = if ["fast_open", "mptcp"].contains(&way) { port.clone() } else { files.path(way) };
        let statuses = [&["--no-harden"][..], &[]]
            .map(|flags| limen(&[&["run", &policy], flags, &["--", &program, way, &operand]].concat()).status);
        if statuses != [0, 1] {
            wrong.push((way, statuses));
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn hardening_is_reported_and_leaves_nothing_to_harden() {
    let target = target(&[Abi::X86_64]);
    for (way, rules) in WAYS {
        let once = profile(&text(rules), &hardened(&target));
        assert!(once.is_hardened() && !advice::ways_around(&once).is_empty(), "{way}");
        let again = profile(&once.policy().to_string(), &hardened(&target));
        assert_eq!(Filter::compile(&once).unwrap().bytes(), Filter::compile(&again).unwrap().bytes(), "{way}");
    }
}

#[test]
fn an_allowing_list_keeps_what_it_chose_in_place_of_older_calls() {
    let text = "policy syscalls\ndefault kill\nallow clone3, openat2, io_submit, sendto";
    assert!(!profile(text, &hardened(&target(&[Abi::X86_64]))).is_hardened());
}

#[test]
fn the_library_hardens_too_unless_the_policy_says_not_to() {
    if have("an x86-64 machine", Abi::native() == Some(Abi::X86_64)) {
        let read = |rules: &str| profile(&text(rules), &Target::default());
        assert_verdicts_of(&read(NO_INET), &["io_uring_setup => errno ENOSYS", "x86 socketcall 1 => errno ENOSYS"]);
        assert_verdicts_of(&read(&format!("no-harden\n{NO_INET}")), &["io_uring_setup => allow"]);
    }
}

#[test]
fn limens_own_workers_need_no_hardening() {
    let directory = repository().join("crates/gateway/src/workers");
    let read = |path: &std::path::Path| std::fs::read_to_string(path).unwrap();
    let parts = files_under(&directory);
    let roles: Vec<_> = parts
        .iter()
        .filter(|path| path.extension().is_some_and(|it| it == "limen") && !path.ends_with("worker.limen"))
        .collect();
    assert!(!roles.is_empty());
    for role in roles {
        let text = read(&directory.join("worker.limen")) + &read(role);
        assert!(!profile(&text, &hardened(&target(&[Abi::X86_64]))).is_hardened(), "{}", role.display());
    }
}
