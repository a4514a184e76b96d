//! Real programs under `run` and `learn`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::sshd::Site;
use crate::support::*;

const PYTHON: &str = "/usr/bin/python3";

fn have_python() -> bool {
    have(PYTHON, fs::exists(PYTHON).unwrap())
}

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
    for extra in [&[][..], &["--harden"]] {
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
    assert!(text.starts_with(&first) && text.matches("rmdir").count() == 1, "{text}");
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
fn the_systemd_recipe_keeps_the_main_process_and_its_descriptors() {
    let files = Files::new();
    let recipe = fs::read_to_string(repository().join("docs/guides/service.md")).unwrap();
    let (wrapper, _) =
        recipe.lines().rfind(|line| line.starts_with("ExecStart=")).unwrap().split_once(" /usr/local/").unwrap();
    let wrapper = wrapper.replace("ExecStart=limen", LIMEN).replace("/etc/limen/app.limen", &shipped("no-network"));
    let service = r#"[ "$LISTEN_PID" = $$ ] && cat <&3 && grep Seccomp: /proc/$$/status"#;
    let ran = shell(
        &format!(r#"LISTEN_PID=$$ exec {wrapper} sh -c "$1" 3< "$2""#),
        &[service, &files.write("socket", "passed\n")],
    );
    assert_eq!(ran.exits(0).out, "passed\nSeccomp:\t2\n");
}
