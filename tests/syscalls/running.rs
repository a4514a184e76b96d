//! Real programs under `run`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

fn shell(script: &str, arguments: &[&str]) -> Run {
    Command::new("sh").args(["-c", script, LIMEN]).args(arguments).output().unwrap().into()
}

#[test]
fn sh_python_and_git_work_under_dockers_profile() {
    let Some(docker) = docker().filter(|_| have_python() && have_tools(&["git"])) else { return };
    let files = Files::new();
    let git = r#"cd "$0" && git init -q && echo hello > file && git add file &&
        git -c user.name=test -c user.email=test@example.com commit -qm first && git gc -q && git show HEAD:file"#;
    let python = "import concurrent.futures as f, subprocess as s; print(*f.ThreadPoolExecutor().map(s.getoutput, ['echo hello']))";
    for extra in [&[][..], &["--no-harden"]] {
        let run = |command: &[&str]| limen(&[&["run", &docker], extra, &["--"], command].concat());
        assert_eq!(run(&["sh", "-c", "echo hello | cat"]).exits(0).out, "hello\n");
        assert_eq!(run(&[PYTHON, "-c", python]).exits(0).out, "hello\n");
        run(&["unshare", "--user", "true"]).exits(1).says("Operation not permitted");
    }
    assert_eq!(limen(&["run", &docker, "--", "sh", "-c", git, &files.path("")]).exits(0).out, "hello\n");
}

#[test]
fn run_needs_no_root_and_sets_no_new_privs() {
    let files = Files::new();
    // A copy, since another user may not be able to reach the build.
    fs::copy(LIMEN, files.path("limen")).unwrap();
    tool("chmod", &["755", &files.path("")]);
    let mut command = Command::new("sh");
    command.args([
        "-c",
        r#""$0" run "$1" -- cat /proc/self/status"#,
        &files.path("limen"),
        &files.policy("p", "default allow"),
    ]);
    if rustix::process::geteuid().is_root() {
        command.uid(65534).gid(65534);
    }
    // Another test's fork can hold the copy open for a moment.
    let attempts = (0..100).map(|_| Run::from(command.output().unwrap()));
    let ran = { attempts }.find(|run| !run.err.contains("busy")).unwrap();
    ran.exits(0).says("NoNewPrivs:\t1").says("Seccomp:\t2").says("CapEff:\t0000000000000000");
}

#[test]
fn status_and_signals_are_the_commands_own() {
    let files = Files::new();
    let policy = files.policy("p", "default allow\nkill uname");
    for extra in [&[][..], &["--report"]] {
        let run = |script: &str| {
            let mut command = Command::new(LIMEN);
            command.args(["run", &policy]).args(extra).args(["--", "sh", "-c", script]).stderr(Stdio::null());
            command
        };
        assert_eq!(run("exit 42").status().unwrap().code(), Some(42));
        assert_eq!(run("kill -USR1 $$").status().unwrap().signal(), Some(Signal::USR1.as_raw()));
        assert_eq!(run("ulimit -c 0; exec uname").status().unwrap().signal(), Some(Signal::SYS.as_raw()));
        let waiting = "trap 'exit 7' TERM; echo ready; for _ in $(seq 600); do sleep 0.1; done";
        let mut child = run(waiting).stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(7));
        for before in ["", "trap '' PIPE HUP;"] {
            let masks = |wrapper| {
                shell(&format!("{before} {wrapper} grep -E '^Sig(Ign|Blk)' /proc/self/status"), &[&policy]).exits(0).out
            };
            assert_eq!(masks(format!(r#""$0" run "$1" {} --"#, extra.concat())), masks(String::new()));
        }
    }
    limen(&["run", &policy, "--", "no-such-command"]).exits(2).says("no such command");
}

#[test]
fn the_first_call_under_the_filter_is_execve() {
    let files = Files::new();
    let program = files.path("exits");
    let source = files.write("exits.c", "#include <unistd.h>\nvoid _start(void) { _exit(5); }");
    tool("cc", &["-static", "-nostartfiles", "-fno-stack-protector", &source, "-o", &program]);
    let policy = files.policy("p", "default kill\nallow execve, exit_group");
    limen(&["run", &policy, "--", &program]).exits(5);
    limen(&["run", &policy, "--report", "--", &program]).exits(5);
    limen(&["run", &shipped("openssh"), "--", &program]).exits(2).says("forbids `execve`");
}

#[test]
fn a_refused_policy_runs_nothing() {
    let files = Files::new();
    limen(&["run", &files.policy("p", "default allow\nkill raed"), "--", "touch", &files.path("ran")]).exits(2);
    assert!(!fs::exists(files.path("ran")).unwrap());
}

#[test]
fn report_names_the_denied_call_and_its_rule() {
    let files = Files::new();
    let policy = files.policy("p", "default allow\nnames: errno EACCES uname");
    let ran = limen(&["run", &policy, "--report", "--", "sh", "-c", "uname; uname; true"])
        .exits(0)
        .says("errno EACCES (names)");
    assert_eq!(ran.err.matches("limen: denied uname(").count(), 1, "{}", ran.err);
    let ran = limen(&["run", &policy, "--report", "--json", "--", "uname"]).exits(1);
    let denial: serde_json::Value = serde_json::from_str(ran.err.lines().next().unwrap()).unwrap();
    assert!(denial["name"] == "uname" && denial["rule"] == "names", "{denial}");
}

#[test]
fn an_agent_gets_the_listener_and_answers_for_the_call() {
    const AGENT: &str = "
import fcntl, json, socket, struct, sys
server = socket.socket(socket.AF_UNIX); server.settimeout(60); server.bind(sys.argv[1]); server.listen(); print(flush=True)
state, [listener], *_ = socket.recv_fds(server.accept()[0], 4096, 1)
request = fcntl.ioctl(listener, 0xc0502100, bytes(80))
fcntl.ioctl(listener, 0xc0182101, request[:8] + struct.pack('qiI', 0, -28, 0))
print(json.loads(state)['metadata'], json.loads(state)['fds'])";
    if !have_python() {
        return;
    }
    let files = Files::new();
    let profile = serde_json::json!({
        "defaultAction": "SCMP_ACT_ALLOW", "listenerPath": files.path("agent"), "listenerMetadata": "hello",
        "syscalls": [{ "names": ["mkdir", "mkdirat"], "action": "SCMP_ACT_NOTIFY" }, { "names": ["sendmsg"], "action": "SCMP_ACT_KILL" }],
    });
    let run = || limen(&["run", &files.write("p", profile.to_string()), "--", "mkdir", &files.path("new")]);
    run().exits(3).says("start the agent first");
    let mut agent =
        Command::new(PYTHON).args(["-c", AGENT, &files.path("agent")]).stdout(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(agent.stdout.take().unwrap()).lines();
    said.next();
    run().exits(1).says("No space left on device");
    assert_eq!(said.next().unwrap().unwrap(), "hello ['seccompFd']");
    assert!(agent.wait().unwrap().success());
}

#[test]
fn bubblewrap_takes_the_compiled_file() {
    if !(have_root() && have_tools(&["bwrap"])) {
        return;
    }
    let files = Files::new();
    limen(&["compile", &files.policy("p", "default allow\nerrno EROFS mkdir, mkdirat"), "-o", &files.path("filter")])
        .exits(0);
    let script = r#"bwrap --dev-bind / / --seccomp 3 sh -c 'echo inside; mkdir "$0"' "$2" 3< "$1""#;
    shell(script, &[&files.path("filter"), &files.path("new")]).exits(1).says("inside").says("Read-only file system");
}

#[test]
fn no_network_leaves_only_local_sockets() {
    if have_python() {
        let open = |family| {
            limen(&[
                "run",
                &shipped("no-network"),
                "--",
                PYTHON,
                "-c",
                &format!("from socket import *; socket({family}, SOCK_DGRAM)"),
            ])
        };
        open("AF_UNIX").exits(0);
        for family in ["AF_INET", "AF_INET6", "AF_PACKET", "AF_NETLINK"] {
            open(family).exits(1).says("Permission denied");
        }
    }
}

#[test]
fn report_names_each_family_and_what_is_logged() {
    if !have_python() {
        return;
    }
    let files = Files::new();
    let script = "import socket\nfor family in 2, 10, 16, 2:\n try: socket.socket(family, 2)\n except OSError: pass";
    let policy = files.policy("p", "default allow\nerrno EACCES socket if family != AF_UNIX");
    let ran = limen(&["run", &policy, "--report", "--", PYTHON, "-c", script]).exits(0);
    for family in ["AF_INET ", "AF_INET6 ", "AF_NETLINK "] {
        assert_eq!(ran.err.matches(&format!("family == {family}")).count(), 1, "{}", ran.err);
    }
    let policy = files.policy("p", "default log\nallow @system-service");
    limen(&["run", &policy, "--report", "--", "chroot", "/nowhere"]).says("limen: logged chroot(");
}

#[test]
fn monitor_denies_nothing_and_says_what_the_policy_would() {
    let files = Files::new();
    let policy = files.policy("p", "default allow\nkill uname\nread /usr, /etc/ld.so.cache\nexecute /usr");
    let script = format!("uname && cat {policy}");
    limen(&["run", &policy, "--monitor", "--", "sh", "-c", &script]).exits(0).says("Linux").says("kill uname");
    let reported = limen(&["run", &policy, "--monitor", "--report", "--", "sh", "-c", &script]).exits(0);
    reported.says("would deny uname(").says(&format!("would deny read {policy}"));
}

#[test]
fn the_shipped_policies_let_a_program_abort_and_a_32_bit_one_exit() {
    let files = Files::new();
    let build = |name, source: &str, flags: &[&str]| {
        tool("cc", &[&["-static", &files.write("source.c", source), "-o", &files.path(name)], flags].concat());
        files.path(name)
    };
    let aborts = build("aborts", "#include <stdlib.h>\nint main(void) { abort(); }", &[]);
    let ended =
        Command::new(LIMEN).args(["run", &shipped("compute"), "--", &aborts]).current_dir(files.path("")).status();
    assert_eq!(ended.unwrap().signal(), Some(Signal::ABORT.as_raw()));
    if have("an x86-64 machine", cfg!(target_arch = "x86_64")) {
        let source = r#"void _start(void) { __asm__("int $0x80" : : "a"(1), "b"(0)); }"#;
        limen(&["run", &shipped("no-network"), "--", &build("exits", source, &["-m32", "-nostdlib"])]).exits(0);
    }
}

#[test]
fn a_filter_that_is_in_force_is_worked_with_or_named() {
    let files = Files::new();
    let outer = files.policy("outer", "default allow\nkill seccomp, ptrace, landlock_create_ruleset");
    let inside = |rest, flags: &[&str]| {
        limen(&[&["run", &outer, "--", LIMEN, "run", &files.policy("inner", rest)], flags, &["--", "true"]].concat())
    };
    inside("default allow", &[]).exits(0);
    inside("default allow\nflags log", &[]).exits(3).says("kills a process for `seccomp`");
    inside("default allow\nexecute /", &[]).exits(3).says("`landlock_create_ruleset`");
    inside("default allow", &["--report"]).exits(3).says("`ptrace`").says("SystemCallFilter=");
}
