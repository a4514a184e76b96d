//! Policies that `learn` makes of real programs, and of the kernel's log.

use std::fs;

use limen_syscalls::Abi;

use crate::sshd::Site;
use crate::support::*;

#[test]
fn a_learned_policy_runs_its_command_and_denies_what_it_never_did() {
    if !have_python() {
        return;
    }
    let files = Files::new();
    let work = "import os, socket, subprocess, threading
thread = threading.Thread(target=os.getpriority, args=(0, 0)); thread.start(); thread.join()
subprocess.run(['sync', '/'], check=True); socket.socket(socket.AF_UNIX); print('done')";
    for format in ["limen", "oci"] {
        let learned = limen(&["learn", "--format", format, "--", PYTHON, "-c", work]).exits(0);
        assert!(learned.out.contains("getpriority") && learned.out.contains("fsync") && learned.err.contains("done"));
        let policy = files.write("learned", &learned.out);
        limen(&["check", "--strict", &policy]).exits(0);
        let run = |script: &str| limen(&["run", &policy, "--", PYTHON, "-c", script]);
        assert_eq!(run(work).exits(0).out, "done\n");
        run("import os; os.nice(1)").exits(1).says("Operation not permitted");
        run("import socket; socket.socket(socket.AF_INET)").exits(1).says("Operation not permitted");
    }
}

#[test]
fn an_update_adds_the_calls_that_a_policy_lacks_and_none_that_it_denies() {
    let files = Files::new();
    let first = limen(&["learn", "--", "true"]).exits(0).out.replacen("\n\n", "\n\n# Mine.\nerrno EROFS rmdir\n", 1);
    let (policy, directory) = (files.write("policy", &first), files.path("new"));
    assert_ne!(limen(&["run", &policy, "--", "mkdir", &directory]).status, 0);
    limen(&["learn", "--update", &policy, "--", "mkdir", &directory]).exits(0).says("added").says("mkdir");
    limen(&["learn", "--update", &policy, "--", "rmdir", &directory]).exits(0);
    limen(&["run", &policy, "--", "mkdir", &directory]).exits(0);
    assert!(limen(&["run", &policy, "--", "rmdir", &directory]).status != 0 && fs::exists(&directory).unwrap());
    let text = fs::read_to_string(&policy).unwrap();
    assert!(text.starts_with(&first) && !text[first.len()..].contains("rmdir"), "{text}");
    limen(&["learn", "--update", &policy, "--", "true"]).exits(0).says("nothing is new");
    let oci = files.write("oci", limen(&["learn", "--format", "oci", "--", "true"]).out);
    limen(&["learn", "--update", &oci, "--", "true"]).exits(2).says("not in Limen's language");
}

#[test]
fn sshd_serves_logins_under_a_learned_policy() {
    let Some(site) = Site::new() else { return };
    let policy = site.learn("grep Seccomp: /proc/self/status");
    let server = site.start(&[LIMEN, "run", &policy, "--"]);
    for _ in 0..count(3, 50) {
        server.log_in("grep Seccomp: /proc/self/status").exits(0).says("Seccomp:\t2");
    }
    server.log_in("mkdir new").exits(1).says("Operation not permitted");
}

#[test]
fn forks_and_threads_are_learned_without_namespaces() {
    if !have_python() {
        return;
    }
    let learn = |script| limen(&["learn", "--", PYTHON, "-c", script]).exits(0).out;
    let threads = learn("import threading; threading.Thread().start()");
    assert_verdicts(&threads, &["clone 0x3d0f00 => allow", "clone 0x1200011 => errno EPERM", "clone3 => errno ENOSYS"]);
    let forks = learn("import os, threading; threading.Thread().start(); os.fork()");
    let rows = [
        "clone 0x1200011 => allow",
        "clone 0x10000011 => errno EPERM",
        "clone 0x403d0f00 => errno EPERM",
        "unshare => errno EPERM",
    ];
    assert_verdicts(&forks, &rows);
    if have_root() {
        let unshares =
            limen(&["learn", "--", "unshare", "--uts", "true"]).exits(0).says("unshare if flags == CLONE_NEWUTS").out;
        assert_verdicts(&unshares, &["unshare 0x4000000 => allow", "unshare 0x14000000 => errno EPERM"]);
    }
}

#[test]
fn a_powerful_call_that_failed_goes_on_failing_and_an_ordinary_one_is_allowed() {
    if !have_python() {
        return;
    }
    let script = "import ctypes
c = ctypes.CDLL(None, use_errno=True)
c.mount(0, b'/nowhere', 0, 0, 0); print(ctypes.get_errno()); c.chdir(b'/nowhere'); c.syscall(425, 1, bytes(120))";
    let learned = limen(&["learn", "--", PYTHON, "-c", script]).exits(0).out;
    assert_verdicts(&learned, &["mount => errno ENOENT", "chdir => allow", "io_uring_setup => errno ENOSYS"]);
    let files = Files::new();
    let policy = files.write("p", learned.replace("default errno EPERM", "default kill"));
    assert_eq!(limen(&["run", &policy, "--", PYTHON, "-c", script]).exits(0).out, "2\n");
}

#[test]
fn a_policy_learned_with_a_warm_cache_survives_a_cold_one() {
    if !have_python() {
        return;
    }
    let files = Files::new();
    files.write("module.py", "print('imported')");
    let command = ["--", PYTHON, "-E", &files.write("main.py", "import module")];
    tool(PYTHON, &command[2..]);
    let learned =
        limen(&[&["learn"], &command[..]].concat()).exits(0).out.replace("default errno EPERM", "default kill");
    assert_verdicts(&learned, &["mkdir => errno EPERM", "chroot => kill"]);
    fs::remove_dir_all(files.path("__pycache__")).unwrap();
    limen(&[&["run", &files.write("p", learned)], &command[..]].concat()).exits(0).says("imported");
}

#[test]
fn exact_adds_nothing_and_calls_only_has_no_conditions() {
    let exact = limen(&["learn", "--exact", "--", "true"]).exits(0).out;
    assert_verdicts(&exact, &["exit_group => allow", "futex => errno EPERM", "tgkill 1 1 6 => errno EPERM"]);
    let plain = limen(&["learn", "--calls-only", "--", "sh", "-c", "true & wait"]).exits(0).out;
    assert!(
        profile(&plain, &target(&[Abi::X86_64])).policy().rules.iter().all(|rule| rule.condition.fields().len() == 1),
        "{plain}"
    );
}

#[test]
fn update_starts_a_policy_that_is_not_there_yet() {
    let files = Files::new();
    limen(&["learn", "--update", &files.path("p"), "--", "true"]).exits(0);
    limen(&["learn", "--update", &files.path("p"), "--", "uname"]).exits(0).says("added uname");
    limen(&["run", &files.path("p"), "--", "uname"]).exits(0);
}

#[test]
fn the_kernels_log_is_named_and_turned_into_rules_for_one_program() {
    let record = |start, exe: &str, rest: &str| {
        format!("{start} auid=0 uid=0 pid=7 comm=\"syscall=101\" exe={exe} sig=0 {rest} ip=0x1 code=0x7ffc0000\r\n")
    };
    let log = [
        record("[ 9.1] audit: type=1326 audit(1.2:3):", "\"/opt/app\"", "arch=c000003e syscall=63 compat=0"),
        record("type=SECCOMP msg=audit(1.2:4):", "\"/opt/app\"", "arch=c000003e syscall=41 compat=0"),
        record("type=SECCOMP msg=audit(01/02/27 03:04:05.6:7) :", "/opt/app", "arch=x86_64 syscall=chdir compat=0"),
        record("Jan 02 host audit[7]: SECCOMP", "2F6F70742F6D7920617070", "arch=c000003e syscall=165 compat=0"),
        "usb 1-1: new device, syscall=1\n".into(),
    ];
    let files = Files::new();
    let (log, policy) =
        (files.write("log", log.concat()), files.policy("p", "default kill\nallow socket if family == AF_UNIX"));
    limen(&["learn", "--log", &log]).exits(2).says("/opt/app, /opt/my app").says("--program");
    assert_eq!(limen(&["learn", "--log", &log, "--program", "my app"]).exits(0).out, "allow mount\n");
    limen(&["learn", "--log", &log, "--program", "/opt/app", "--update", &policy]).exits(0).says("has rules on socket");
    let rows = ["uname => allow", "chdir => allow", "socket 2 => kill", "mount => kill", "ptrace => kill"];
    assert_verdicts(&fs::read_to_string(policy).unwrap(), &rows);
    limen(&["learn", "--log", &log, "--program", "other"]).exits(1).says("no such record");
}
