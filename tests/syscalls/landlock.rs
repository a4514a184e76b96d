//! Rules on files and ports, on the running kernel.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::*;

const SYSTEM: &str = "default allow\nexecute /usr, /bin, /lib, /lib64\nread /etc/ld.so.cache";

fn directories(files: &Files, names: &[&str]) {
    for name in names {
        fs::create_dir_all(files.path(name)).unwrap();
        files.write(&format!("{name}/file"), "#!/bin/sh\necho content\n");
        fs::set_permissions(files.path(&format!("{name}/file")), fs::Permissions::from_mode(0o755)).unwrap();
    }
}

#[test]
fn each_right_gives_what_it_says_beneath_its_path_and_no_more() {
    if !have_landlock() {
        return;
    }
    let files = Files::new();
    let names = ["read", "list", "write", "execute", "none"];
    directories(&files, &names);
    let statements = names[..4].iter().map(|right| format!("{right} \"{}\"\n", files.path(right))).collect::<String>();
    let policy = files.policy("p", &format!("{SYSTEM}\n{statements}read /nowhere"));
    let attempts = [
        ("cat file", "read execute"),
        ("ls", "read list execute"),
        ("./file", "execute"),
        ("echo >>file", "write"),
        ("mkdir new && echo >new/a && mv new/a b && rm b && rmdir new", "write"),
        ("mknod device c 1 3", ""),
        ("ln ../none/file link", ""),
    ];
    for (script, allowed) in attempts {
        let works = |name: &&str| {
            limen(&["run", &policy, "--", "sh", "-c", &format!("cd {} && {script}", files.path(name))]).status == 0
        };
        assert_eq!(names.into_iter().filter(works).collect::<Vec<_>>().join(" "), allowed, "{script}");
    }
    symlink(files.path("none/file"), files.path("read/link")).unwrap();
    let denied = limen(&["run", &policy, "--report", "--", "cat", &files.path("read/link")]).exits(1);
    denied.says(&format!("denied read {}", files.path("none/file")));
    limen(&["check", "--strict", &policy]).exits(1).says("/nowhere does not exist here");
    limen(&["run", &policy, "--", &files.path("read/file")]).exits(2).says("add `execute ");
}

#[test]
fn ports_are_restricted_only_by_rules_on_ports() {
    if !(have_landlock() && have_python()) {
        return;
    }
    let (files, listeners) = (Files::new(), [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap()));
    let [named, other] = listeners.each_ref().map(|listener| listener.local_addr().unwrap().port());
    let run = |rest: &str, method: &str, port: u16| {
        let script = format!("import socket; socket.socket().{method}(('127.0.0.1', {port})); open('/etc/passwd')");
        limen(&["run", &files.policy("p", &format!("default allow\n{rest}")), "--report", "--", PYTHON, "-c", &script])
    };
    run(&format!("connect {named}"), "connect", named).exits(0);
    run(&format!("connect {named}"), "connect", other).exits(1).says(&format!("denied connect {other}"));
    run(&format!("connect {named}"), "bind", 0).exits(1).says("denied bind 0");
    run("bind \"0\"", "bind", 0).exits(0);
    run("BIND None", "connect", named).exits(1);
    run("execute /", "connect", other).exits(0);
}

#[test]
fn what_cannot_be_enforced_or_carried_is_refused() {
    let files = Files::new();
    let policy = files.policy("p", SYSTEM);
    // To the inner one, this is a kernel without Landlock.
    let outer = files.policy("outer", "default allow\nerrno ENOSYS landlock_create_ruleset");
    limen(&["run", &outer, "--", LIMEN, "run", &policy, "--", "touch", &files.path("ran")])
        .exits(3)
        .says("cannot enforce the rules on files");
    assert!(!fs::exists(files.path("ran")).unwrap());
    for target in ["seccomp", "oci", "kubernetes", "systemd", "x86-64"] {
        let compile = |flags: &[&str]| {
            limen(&[&["compile", &policy, "--target", target, "-o", &files.path(target)], flags].concat())
        };
        compile(&[]).exits(2).says("rules on files").says("cannot carry");
        assert!(!fs::exists(files.path(target)).unwrap());
        compile(&["--bare"]).exits(0);
    }
    for (statement, message) in [
        ("read etc", "start it with `/`"),
        ("read /etc/*", "no pattern"),
        ("read \"/a/../b\"", "`..`"),
        ("bind 65536", "not a port"),
        ("connect 10.0.0.1:80", "no address"),
    ] {
        limen(&["check", &files.policy("p", &format!("default allow\n{statement}"))])
            .exits(2)
            .says("p:3:")
            .says(message);
    }
}

#[test]
fn learned_files_are_directories_but_for_shared_ones_and_those_with_secrets() {
    if !have_landlock() {
        return;
    }
    let files = Files::new();
    directories(&files, &["pages", "keys", "state", "odd, \"name\"\n", "unused"]);
    files.write("pages/other", "");
    fs::set_permissions(files.write("keys/private", ""), fs::Permissions::from_mode(0o600)).unwrap();
    let script = "cd $0 && cat pages/file keys/file /etc/passwd >state/new && mkdir -p state/a && echo >state/a/b && rm -r state/a; cat /nowhere";
    let (policy, root) = (files.path("p"), files.path(""));
    limen(&["learn", "--files", "-o", &policy, "--", "sh", "-c", script, &root]).exits(0);
    let text = fs::read_to_string(&policy).unwrap();
    let own: Vec<_> = text.lines().filter(|line| line.contains(&root)).map(|line| line.replace(&root, "")).collect();
    assert_eq!(own, ["read keys/file", "read pages", "read state", "write state"], "{text}");
    assert!(
        text.contains("read /etc/passwd\n") && text.contains("bind none\nconnect none\n") && !text.contains("nowhere"),
        "{text}"
    );
    let run = |script: &str| limen(&["run", &policy, "--", "sh", "-c", script, &root]);
    assert_eq!(run(script).err.lines().count(), 1);
    run("cat $0/pages/other").exits(0);
    for denied in ["cat $0/keys/private", "cat /etc/shadow", "cat $0/unused/file", "echo >$0/pages/file", "ls"] {
        run(denied).says("Permission denied");
    }

    limen(&["learn", "--update", &policy, "--", "sh", "-c", "cat $0/unused/file", &root]).exits(0).says("added read ");
    run("cat $0/unused/file").exits(0);
    let odd = limen(&["learn", "--files", "--", "sh", "-c", "cat $0/odd*/file", &root]).exits(0);
    limen(&["check", &files.write("odd", &odd.out)]).exits(0);
    let exact = limen(&["learn", "--files", "--exact", "--", "cat", &files.path("pages/file")]).exits(0);
    exact.says(&format!("read {}\n", files.path("pages/file")));
}

#[test]
fn diff_shows_rights_that_come_and_go() {
    let files = Files::new();
    let diff = |old, new| {
        limen(&[
            "diff",
            &files.policy("old", &format!("default allow\n{old}")),
            &files.policy("new", &format!("default allow\n{new}")),
        ])
    };
    diff("read /usr, /usr/lib", "read /usr/").exits(0);
    diff("read /etc/hosts", "read /etc").exits(1).says("newly allowed: was denied (read /etc)");
    diff("read /etc\nbind 80", "bind 80").exits(1).says("newly allowed: was denied (all other files)");
    diff("", "connect 443").exits(1).says("newly denied: was allowed (all other TCP ports)");
}
