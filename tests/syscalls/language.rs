//! `policy syscalls`, as people write it.

use limen_syscalls::Abi;

use crate::support::*;

#[test]
fn every_action_returns_the_kernels_value() {
    let actions = [
        ("allow", 0x7fff_0000),
        ("log", 0x7ffc_0000),
        ("trace 7", 0x7ff0_0007),
        ("notify", 0x7fc0_0000),
        ("errno EACCES", 0x5_000d),
        ("errno 4095", 0x5_0fff),
        ("trap", 0x3_0000),
        ("trap 2", 0x3_0002),
        ("kill-thread", 0),
        ("kill", 0x8000_0000),
    ];
    for (action, value) in actions {
        let program =
            compiled(&profile(&format!("policy syscalls\ndefault errno 9\n{action} read"), &target(&[Abi::X86_64])));
        assert_eq!(program.run(&call(Abi::X86_64, "read", &[])).verdict, value, "{action}");
    }
}

#[test]
fn arguments_are_as_wide_as_the_kernel_reads_them() {
    let rules = "errno 1 socket if arg0 == AF_VSOCK\nerrno 2 fchmod if arg1 == 0o777\nerrno 3 mprotect if arg0 == 40
        errno 4 openat if arg0 == AT_FDCWD\nerrno 5 dup if arg0.raw == 3\nerrno 6 munmap if arg0.low == 3\nerrno 7 kill if arg0 == -1";
    assert_verdicts(
        &format!("policy syscalls\narch x86_64, x86\ndefault allow\n{rules}"),
        &[
            "socket 0x700000028 => errno EPERM",
            "fchmod 0 0x101ff => errno ENOENT",
            "mprotect 0x700000028 => allow",
            "x86 mprotect 0x700000028 => errno ESRCH",
            "openat -100 => errno EINTR",
            "openat 0xffffff9c => errno EINTR",
            "dup 3 => errno EIO",
            "dup 0x100000003 => allow",
            "munmap 0x100000003 => errno ENXIO",
            "kill 0xffffffff => errno E2BIG",
            "kill 1 => allow",
        ],
    );
}

#[test]
fn other_abis_are_killed_and_x32_is_one_of_them() {
    let rows =
        ["x32 read => kill", "x86 read => kill", "aarch64 read => kill", "read => allow", "#0xffffffff => allow"];
    assert_verdicts("policy syscalls\ndefault allow", &rows);
    let text = "policy syscalls\narch x86_64, x32, arm\nother-arch kill-thread\ndefault allow\nerrno EPERM execve";
    assert_verdicts(
        text,
        &["x32 execve => errno EPERM", "arm execve => errno EPERM", "x32 read => allow", "x86 read => kill-thread"],
    );
}

#[test]
fn groups_sets_and_any_letter_case_are_read() {
    let text = "Policy Syscalls\r\nDefault ERRNO eperm\r\nset quiet = { MADV_NORMAL..MADV_DONTNEED }\r\n\
        io: Allow @Basic-IO, GETPID,\r\n  getppid\r\nallow madvise if arg2 in quiet\r\nlog if call in { @clock } and nr > 200";
    let rows = ["pread64 => allow", "getppid => allow", "madvise 0 0 4 => allow", "madvise 0 0 9 => errno EPERM"];
    assert_verdicts(text, &[&rows[..], &["clock_settime => log", "settimeofday => errno EPERM"]].concat());
}

#[test]
fn mistakes_are_refused_with_their_line_and_a_way_out() {
    let files = Files::new();
    for (rule, said) in [
        ("allow raed", "did you mean `read`?"),
        ("allow @basic_io", "did you mean `@basic-io`?"),
        ("errno EPREM read", "did you mean `EPERM`?"),
        ("errno read", "unknown errno `read`"),
        ("allow socket if arg0 == AF_UNIXX", "did you mean `AF_UNIX`?"),
        ("allow read if arg6 == 0", "unknown field or constant `arg6`"),
        ("allow read if arg0 == arg1", "a filter cannot test"),
        ("allow open if arg1 & O_DIRECTORY", "depends on the ABI"),
        ("allow if arch == sparc", "not an ABI"),
    ] {
        limen(&["check", &files.policy("p.limen", &format!("default kill\n{rule}"))])
            .exits(2)
            .says("p.limen:3:")
            .says(said);
    }
    limen(&["check", &files.policy("p", "allow read")]).exits(2).says("default");
    limen(&["check", "--arch", "x86_64", &files.policy("p", "arch arm\ndefault kill")]).exits(2).says("not for x86_64");
    limen(&["compile", &example("camera.limen"), "--listing"]).exits(2).says("a policy for a network");
    limen(&["test", &shipped("compute"), &example("thermostat.pcap")]).exits(2).says("a policy for system calls");
}

#[test]
fn the_listing_says_what_each_number_stands_for() {
    let listing = limen(&["compile", &shipped("no-network"), "--arch", "x86_64", "--listing"]).exits(0).out;
    for (code, comment) in
        [("ld [4]", "arch"), ("jeq #41,", "socket"), ("ld [16]", "arg0, low half"), ("ret #0x0005000d", "errno EACCES")]
    {
        assert!(listing.lines().any(|line| line.contains(code) && line.ends_with(comment)), "{code} in:\n{listing}");
    }
}

#[test]
fn the_shipped_policies_have_no_warning_on_any_abi() {
    for abi in Abi::ALL {
        let [openssh, compute, no_network] = ["openssh", "compute", "no-network"].map(shipped);
        limen(&["check", "--strict", "--arch", abi.name(), &openssh, &compute, &no_network]).exits(0);
    }
}
