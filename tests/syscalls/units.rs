//! What real systemd and real runc install, against what Limen reads and writes.

use std::fs;

use serde_json::Value;

use crate::runtimes::{Manager, container, eventually};
use crate::support::*;

/// Returns how the filters of the running unit differ from a file, where either permits the call. Each release of systemd
/// and of libseccomp has its own way with the calls that it does not know.
fn differences(manager: &Manager<'_>, files: &Files, file: &str, flags: &[&str]) -> Vec<Value> {
    let pid = manager.property("MainPID");
    let installed = files.write("installed", manager.run(&[LIMEN, "audit", "--pid", &pid]).exits(0).out);
    let mut changes = limen(&[&["diff", "--json", file, &installed], flags].concat()).json()["changes"].take();
    let counts = |change: &Value| {
        change["call"].as_str().map_or(change["change"] != "action-changed", crate::peers::libseccomp_knows)
    };
    changes.as_array_mut().unwrap().drain(..).filter(counts).collect()
}

const SLEEP: &str = "Type=exec\nExecStart=/bin/sleep 600";

#[test]
fn systemds_other_settings_are_read_as_the_filters_that_it_installs() {
    let files = Files::new();
    let Some(manager) = Manager::start(&files) else { return };
    // Releases differ on the time namespace unless a list leaves it out, and the newer ones install no filter for
    // `MemoryDenyWriteExecute=` where the kernel has a switch for that.
    let version: u32 = tool("systemctl", &["--version"]).split_whitespace().nth(1).unwrap().parse().unwrap();
    let settings = [
        "RestrictAddressFamilies=AF_UNIX af_inet\nRestrictAddressFamilies=AF_INET6\nRestrictAddressFamilies=~AF_UNIX\nRestrictNamespaces=yes",
        "RestrictAddressFamilies=~AF_PACKET \"AF_NETLINK\"\nRestrictNamespaces=ipc net\nRestrictNamespaces=~net\nRestrictSUIDSGID=On",
        "RestrictAddressFamilies=none\nRestrictRealtime=1\nLockPersonality=true\nProtectClock=yes\nProtectHostname=yes",
        "LockPersonality=yes\nRestrictRealtime=yes\nRestrictRealtime=no\nRestrictAddressFamilies=none\nRestrictAddressFamilies=",
        if version < 254 {
            "MemoryDenyWriteExecute=yes\nSystemCallFilter=~pkey_mprotect:EIO swapon"
        } else {
            "SystemCallFilter=~swapon"
        },
    ];
    for setting in settings {
        manager.start_unit(&format!("{SLEEP}\n{setting}"), "");
        assert_eq!(differences(&manager, &files, &files.path("units/app.service"), &[]), [Value::Null; 0], "{setting}");
        manager.stop_unit();
    }
}

#[test]
fn systemd_installs_what_an_exported_drop_in_was_checked_to_mean() {
    let files = Files::new();
    let Some(manager) = Manager::start(&files) else { return };
    let learned = limen(&["learn", "--calls-only", "--", "sleep", "0"]).exits(0).out;
    let restricting =
        "policy syscalls\ndefault allow\nkill @reboot\nlog uname\nerrno EAFNOSUPPORT socket if arg0.raw != AF_UNIX";
    for text in [&learned.replace("default errno EPERM", "default kill"), restricting] {
        let policy = files.write("policy", text);
        let exported = limen(&["compile", "--target", "systemd", &policy]).exits(0).out;
        manager.start_unit(&format!("{SLEEP}\nSystemCallFilter=@system-service"), &exported);
        let mut changes = differences(&manager, &files, &files.path("units/app.service.d/override.conf"), &[]);
        changes.retain(|change| change["change"] != "action-changed" || change["arch"][0] == "x86_64");
        assert_eq!(changes, [Value::Null; 0], "{exported}");
        manager.stop_unit();
    }
}

#[test]
fn a_socket_activated_service_keeps_its_process_and_its_descriptors() {
    let files = Files::new();
    let policy = files.policy("p", "default allow\nerrno EIO uname");
    let service = r#"[ "$LISTEN_PID" = $$ ] && cat <&3 && ! uname 2>/dev/null"#;
    for wrapper in
        [format!("run {policy}"), format!("run --report {policy}"), format!("learn -o {}", files.path("learned"))]
    {
        let script = format!(r#"LISTEN_PID=$$ exec "$0" {wrapper} -- sh -c "$1" 3<"$2""#);
        let ran = std::process::Command::new("sh")
            .args(["-c", &script, LIMEN, service, &files.write("socket", "passed\n")])
            .output();
        assert!(Run::from(ran.unwrap()).out.starts_with("passed\n"), "{wrapper}");
    }
    assert!(fs::read_to_string(files.path("learned")).unwrap().contains("uname"));
}

#[test]
fn a_learned_profile_starts_under_runc() {
    if !(have_root() && have_tools(&["runc"])) {
        return;
    }
    let files = Files::new();
    let hello = files.path("hello");
    tool(
        "cc",
        &["-static", &files.write("hello.c", "#include <stdio.h>\nint main(void) { puts(\"hello\"); }"), "-o", &hello],
    );
    let learned = limen(&["learn", "--format", "oci", "--", &hello]).exits(0).out;
    let strict =
        learned.replacen("SCMP_ACT_ERRNO", "SCMP_ACT_KILL_PROCESS", 1).replacen("\"defaultErrnoRet\": 1,", "", 1);
    for round in 0..count(4, 200) {
        let ran = container(&files, [&learned, &strict][round / 2 % 2], std::slice::from_ref(&hello), round % 2 == 0)
            .output();
        assert_eq!(Run::from(ran.unwrap()).exits(0).out, "hello\n");
    }
}

#[test]
fn verify_lists_every_difference_of_runcs_filter() {
    let Some(docker) = docker().filter(|_| have_root() && have_tools(&["runc"])) else { return };
    let files = Files::new();
    let exported = limen(&["compile", "--target", "oci", "--no-harden", &docker]).exits(0).out;
    let mut runc = container(&files, &exported, &["sleep".into(), "600".into()], true).spawn().unwrap();
    let is_running = |pid: &String| fs::read_to_string(format!("/proc/{pid}/comm")).is_ok_and(|name| name == "sleep\n");
    let pid = eventually(
        || "the container did not start".into(),
        || fs::read_to_string(files.path("pid")).ok().filter(is_running),
    );
    let filters = limen_syscalls::process::filters_of(pid.parse().unwrap());
    tool("kill", &["-KILL", &pid]);
    runc.wait().unwrap();
    let filter = files.write("filter", &filters.unwrap()[0]);
    let stricter = files
        .write("stricter", fs::read_to_string(docker).unwrap().replace("\"chmod\",", "").replace("\"uname\",", ""));
    let report = limen(&["verify", "--json", &stricter, &filter]).exits(1).json();
    let opened = |found: &&Value| found["change"] == "newly-allowed";
    let opened: Vec<_> =
        report["differences"].as_array().unwrap().iter().filter(opened).map(|found| &found["call"]).collect();
    assert_eq!(opened, ["chmod", "uname"], "{report}");
}
