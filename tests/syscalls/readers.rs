//! Other tools' formats mean what they mean to those tools.

use limen_syscalls::Abi;
use serde_json::{Value, json};

use crate::support::*;

fn oci(default: &str, entries: Value) -> String {
    json!({ "defaultAction": default, "syscalls": entries }).to_string()
}

fn equals(index: u32, value: u64) -> Value {
    json!({ "index": index, "value": value, "op": "SCMP_CMP_EQ" })
}

#[test]
fn an_oci_entry_without_conditions_wins_and_a_repeated_argument_means_or() {
    let text = oci(
        "SCMP_ACT_ALLOW",
        json!([
            { "names": ["dup"], "action": "SCMP_ACT_TRAP", "args": [equals(0, 1)] },
            { "names": ["dup"], "action": "SCMP_ACT_ERRNO" },
            { "names": ["dup"], "action": "SCMP_ACT_KILL_PROCESS" },
            { "names": ["kill"], "action": "SCMP_ACT_KILL", "args": [equals(0, 1), equals(0, 2), equals(1, 9)] },
            { "names": ["dup2"], "action": "SCMP_ACT_ALLOW" },
            { "names": ["dup2"], "action": "SCMP_ACT_ERRNO", "errnoRet": 5, "args": [equals(0, 1), equals(1, 2)] },
            { "names": ["dup2", "raed"], "action": "SCMP_ACT_LOG", "args": [equals(0, 1)] },
        ]),
    );
    let rows = ["dup 1 => errno EPERM", "kill 2 => kill-thread", "kill 7 9 => kill-thread", "kill 7 => allow"];
    assert_verdicts(&text, &[&rows[..], &["dup2 1 2 => errno EIO", "dup2 1 3 => log", "dup2 2 2 => allow"]].concat());
    let checked = limen(&["check", &Files::new().write("p", text)]).exits(0);
    checked
        .says("compares one argument twice")
        .says("overlaps an earlier one")
        .says("unknown system call `raed`, which is ignored");
}

#[test]
fn calls_newer_than_an_oci_profile_do_not_exist() {
    let entries = json!([{ "names": ["read", "openat"], "action": "SCMP_ACT_ALLOW" }]);
    let rows = ["write => errno EPERM", "mkdirat => errno ENOSYS", "#9999 => errno ENOSYS", "x32 read => kill-thread"];
    assert_verdicts(&oci("SCMP_ACT_ERRNO", entries.clone()), &rows);
    assert_verdicts(&oci("SCMP_ACT_LOG", entries), &["mkdirat => log"]);
}

#[test]
fn includes_and_excludes_see_the_capabilities_the_host_and_the_kernel() {
    let entry = |name, key: &str, tests| json!({ "names": [name], "action": "SCMP_ACT_LOG", key: tests });
    let entries = json!([
        entry("read", "includes", json!({ "caps": ["CAP_KILL", "CAP_CHOWN"] })),
        entry("write", "excludes", json!({ "caps": ["CAP_KILL", "CAP_CHOWN"] })),
        entry("open", "includes", json!({ "arches": ["arm64", "amd64"], "minKernel": "5.9" })),
        entry("close", "includes", json!({ "minKernel": "5.11" })),
        entry("dup", "includes", json!({ "arches": ["x86"] })),
    ]);
    let mut target = target(&[Abi::X86_64, Abi::X86]);
    (target.capabilities, target.kernel) = (vec!["CAP_KILL".into()], (5, 10));
    let rows = ["read => allow", "write => allow", "open => log", "close => allow", "x86 dup => allow"];
    assert_verdicts_of(&profile(&oci("SCMP_ACT_ALLOW", entries), &target), &rows);
}

#[test]
fn podman_a_runtimes_configuration_and_kubernetes_are_read() {
    let podman = json!({ "defaultAction": "SCMP_ACT_ERRNO", "defaultErrnoRet": 38, "defaultErrno": "ENOSYS", "syscalls": [
        { "names": ["bpf"], "action": "SCMP_ACT_ERRNO", "args": null, "comment": "", "includes": {}, "excludes": {}, "errno": "EPERM" },
    ] });
    let rows = ["bpf => errno EPERM", "read => errno ENOSYS"];
    assert_verdicts(&podman.to_string(), &rows);
    assert_verdicts(
        &json!({ "ociVersion": "1.0.2", "process": {}, "linux": { "seccomp": podman } }).to_string(),
        &rows,
    );

    let resource = |name, rest| {
        format!("---\nkind: SeccompProfile\nmetadata:\n  name: {name}\nspec:\n  defaultAction: SCMP_ACT_LOG\n{rest}")
    };
    let allow = |call| format!("  syscalls:\n    - action: SCMP_ACT_ALLOW\n      names: [{call}]\n");
    let text = resource("base", allow("read")) + &resource("app", allow("write") + "  baseProfileName: base\n");
    let mut target = target(&[Abi::X86_64]);
    target.filter = Some("app".into());
    assert_verdicts_of(&profile(&text, &target), &["read => allow", "write => allow", "open => log"]);
    limen(&["show", &Files::new().write("p", text)]).exits(2).says("choose one with --filter: base, app");
}

#[test]
fn what_a_runtime_would_not_take_is_refused() {
    let files = Files::new();
    let entry = |entry| oci("SCMP_ACT_ALLOW", json!([entry]));
    for (text, said) in [
        (oci("SCMP_ACT_ALOW", json!([])), "did you mean `SCMP_ACT_ALLOW`?"),
        (entry(json!({ "names": ["read"], "action": "SCMP_ACT_LOG", "args": [equals(6, 0)] })), "index"),
        (entry(json!({ "names": ["read"], "action": "SCMP_ACT_LOG", "arg": [equals(0, 0)] })), "did you mean `args`?"),
        (json!({ "defaultAction": "SCMP_ACT_LOG", "flags": ["SECCOMP_FILTER_FLAG_NEW"] }).to_string(), "unknown flag"),
        (json!({ "ociVersion": "1.0.2", "linux": {} }).to_string(), "confines nothing"),
        ("[Service]\nExecStart=/bin/true\n".into(), "confines nothing"),
        ("{\"defaultAction\": \"SCMP_ACT_LOG\", \"syscalls\": [".into(), "p:1:"),
    ] {
        limen(&["check", &files.write("p", text)]).exits(2).says(said);
    }
}

#[test]
fn flags_and_listeners_are_never_lost_silently() {
    let files = Files::new();
    let logged = files
        .write("p", json!({ "defaultAction": "SCMP_ACT_ALLOW", "flags": ["SECCOMP_FILTER_FLAG_LOG"] }).to_string());
    limen(&["show", &logged]).exits(0).says("flags log");
    limen(&["compile", &logged, "-o", &files.path("filter")]).exits(2).says("cannot carry");
    limen(&["compile", &logged, "-o", &files.path("filter"), "--bare"]).exits(0);
    let unheard = files.write("p", oci("SCMP_ACT_ALLOW", json!([{ "names": ["mount"], "action": "SCMP_ACT_NOTIFY" }])));
    limen(&["run", &unheard, "--", "true"]).exits(2).says("nobody would be notified");
}

#[test]
fn firecrackers_dwords_are_the_low_half() {
    let rule = |call, size, op| json!({ "syscall": call, "args": [{ "index": 1, "type": size, "op": op, "val": 5 }] });
    let rules = [
        rule("mmap", "dword", json!("eq")),
        rule("read", "qword", json!("lt")),
        rule("write", "dword", json!({ "masked_eq": 7 })),
    ];
    let text =
        json!({ "vmm": { "default_action": { "errno": 13 }, "filter_action": "allow", "filter": rules } }).to_string();
    let rows = [
        "mmap 0 0x100000005 => allow",
        "read 0 0x100000004 => errno EACCES",
        "read 0 4 => allow",
        "write 0 13 => allow",
    ];
    assert_verdicts(&text, &rows);
}

#[test]
fn a_units_first_filter_line_decides_whether_it_allows_or_denies() {
    let allowing = "[Service]\nSystemCallFilter=@basic-io \\\n# why\n  socket kill\nSystemCallFilter=~kill mount:EACCES\n\
        SystemCallErrorNumber=EPERM\nSystemCallArchitectures=native\n[Install]\nWantedBy=multi-user.target\n";
    let rows = ["write => allow", "socket => allow", "execve => allow", "kill => errno EPERM", "mount => errno EACCES"];
    assert_verdicts(
        allowing,
        &[&rows[..], &["bpf => errno EPERM", "#9999 => errno ENOSYS", "x86 write => kill-thread"]].concat(),
    );
    let denying = "SystemCallFilter=read\nSystemCallFilter=\nSystemCallFilter=~@mount socket:EACCES\nSystemCallFilter=chroot\nSystemCallLog=bpf";
    let rows = [
        "mount => kill",
        "chroot => allow",
        "x86 socketcall 1 => errno EACCES",
        "x86 socketcall 2 => allow",
        "bpf => log",
    ];
    assert_verdicts(denying, &rows);
}

#[test]
fn in_a_unit_the_last_word_on_a_call_wins() {
    let unit = |first, second| format!("[Service]\nSystemCallFilter={first}\nSystemCallFilter={second}\n");
    assert_verdicts(&unit("@basic-io", "~dup:EBADF"), &["dup => errno EBADF", "dup2 => allow"]);
    assert_verdicts(&unit("@file-system chown", "~@chown:EROFS"), &["chown => errno EROFS", "lchown => errno EROFS"]);
    assert_verdicts(&unit("~bpf acct:EIO", "~bpf:011 acct"), &["bpf => errno EBADF", "acct => kill"]);
}
