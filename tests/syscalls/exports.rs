//! Exports, against libseccomp and against Limen's own readers.

use fastrand::Rng;
use limen_syscalls::export::{Format, export};
use limen_syscalls::review::{Change, Chosen, Subject, diff, differences};
use limen_syscalls::{Abi, Profile};
use serde_json::Value;

use crate::peers::{self, Case, Mode};
use crate::support::*;

/// Whether a difference is one that the manual states: in how something is denied, where the runtime has its own way.
fn is_stated(change: &Change) -> bool {
    match change.subject {
        Subject::Call("socketcall" | "ipc") => !change.new.permits,
        Subject::Call(_) => false,
        _ => change.old.permits == change.new.permits,
    }
}

/// Holds what libseccomp compiles of an export to the policy, on the calls that it knows.
#[track_caller]
fn assert_libseccomp_agrees(policy: &Profile, text: &str) {
    let case = Case {
        name: String::new(),
        text: text.into(),
        target: target(&policy.abis()[..1]),
        filter: serde_json::from_str(text).unwrap(),
    };
    let theirs = case.rules().libseccomp(Mode::Linear).bytes();
    let is_unknown = |change: &Change| {
        let call = change.example.unwrap();
        let is_named =
            |abi| libseccomp::ScmpSyscall::from(call.number as i32).get_name_by_arch(peers::arch(abi)).is_ok();
        change.old.rule.as_deref() == Some("newer-calls")
            || call.name().is_some_and(|name| !peers::libseccomp_knows(name) || !call.abi().is_some_and(is_named))
    };
    let chosen = Chosen { machine: true, capabilities: true };
    let wrong: Vec<_> = differences(policy, &theirs, chosen)
        .unwrap()
        .into_iter()
        .filter(|change| !is_stated(change) && !is_unknown(change))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}\n{}\n{text}", policy.policy());
}

#[test]
fn every_profile_of_the_corpus_is_exported_for_libseccomp_and_for_kubernetes() {
    let Some(corpus) = corpus_of("syscalls") else { return };
    for case in peers::cases(&corpus) {
        for target in [hardened(&case.target), case.target.clone()].into_iter().take(count(1, 2)) {
            let read = profile(&case.text, &target);
            let written = |format| export(&read, format, "Some App.v2").map(|exported| exported.text);
            let oci = written(Format::Oci).unwrap_or_else(|error| panic!("{}: {error}", case.name));
            assert_libseccomp_agrees(&read, &oci);
            let resource: Value = match written(Format::Kubernetes) {
                Ok(text) => serde_yaml_ng::from_str(&text).unwrap(),
                // One profile has an errno past 4095.
                Err(error) if error.to_string().contains("gets errno 12345") => continue,
                Err(error) => panic!("{}: {error}", case.name),
            };
            assert_eq!(resource["metadata"]["name"], "some-app-v2");
            assert!(resource["spec"].get("defaultErrnoRet").is_none());
            assert_libseccomp_agrees(&read, &resource["spec"].to_string());
        }
    }
}

#[test]
fn random_policies_are_exported_with_libseccomps_verdicts() {
    let (mut random, mut refused) = (Rng::with_seed(20), 0);
    let tests = ["== 3", "!= 3", "in { 1, 5..9, 300 }", "& 0x30", "& 0x0f == 4", "> 40", "<= 7", "not in { 2, 10 }"];
    let actions = ["allow", "log", "kill", "errno EIO", "errno EPERM", "trap", "kill-thread"];
    for _ in 0..count(25, 1000) {
        let mut text = format!("policy syscalls\ndefault {}\n", random.choice(actions).unwrap());
        for _ in 0..random.usize(1..7) {
            let mut test = |index| format!("arg{index} {}", random.choice(tests).unwrap());
            let conditions = [
                String::new(),
                format!(" if {}", test(0)),
                format!(" if {} and {}", test(0), test(1)),
                format!(" if {} or {}", test(1), test(2)),
            ];
            let name = random.choice(["socket", "ioctl", "kill", "fcntl", "setpriority"]).unwrap();
            text += &format!("{} {name}{}\n", random.choice(actions).unwrap(), random.choice(conditions).unwrap());
        }
        let read = profile(&text, &hardened(&target(&[Abi::X86_64])));
        match export(&read, Format::Oci, "") {
            Ok(exported) => assert_libseccomp_agrees(&read, &exported.text),
            // `!=` on a 32-bit argument takes up to 32 masks, and those of two arguments multiply.
            Err(error) if error.to_string().contains("256 entries") && text.contains("arg1") => refused += 1,
            Err(error) => panic!("{error}\n{text}"),
        }
    }
    println!("{refused} have too many entries");
    assert!(refused < count(25, 1000) / 2, "most must be compared");
}

#[test]
fn units_and_lists_come_back_from_a_drop_in_with_the_same_verdicts() {
    for text in [
        "policy syscalls\ndefault errno EACCES\nallow @basic-io, execve, exit_group\nlog uname\nkill bpf\nerrno 0 sync",
        "policy syscalls\narch x86_64, x86\ndefault allow\nerrno EPERM @mount\nkill @reboot",
        "policy syscalls\ndefault log\nallow read\nkill bpf",
        "policy syscalls\ndefault allow\nerrno EAFNOSUPPORT socket if family not in { AF_UNIX, AF_INET }",
        "[Service]\nSystemCallArchitectures=native\nSystemCallFilter=@system-service\nRestrictNamespaces=~user\nLockPersonality=yes
RestrictAddressFamilies=~AF_PACKET\nMemoryDenyWriteExecute=yes\nRestrictRealtime=yes\nProtectClock=yes",
    ] {
        let read = profile(text, &hardened(&target(&[Abi::X86_64])));
        let Ok(exported) = export(&read, Format::Systemd, "").inspect_err(|error| assert!(text.contains("~AF_PACKET"), "{error}")) else {
            // Hardening reads a family as the kernel does, which no setting can.
            let written = export(read.as_written(), Format::Systemd, "").unwrap().text;
            assert!(written.contains("RestrictAddressFamilies=~AF_PACKET\n") && written.contains("RestrictRealtime=yes\n"), "{written}");
            continue;
        };
        let changes = diff(&read, &profile(&exported.text, &target(&[Abi::X86_64])), Chosen::default()).unwrap();
        let has_upper_bits = |change: &Change| !change.new.permits && change.example.is_some_and(|call| call.as_read() != call);
        assert!(changes.iter().all(|change| is_stated(change) || has_upper_bits(change)), "{changes:#?}\n{}", exported.text);
    }
}

#[test]
fn a_rule_that_does_not_fit_is_refused_by_its_line_and_nothing_is_written() {
    let files = Files::new();
    for (target, rest) in [
        ("oci", "allow read if ip > 4096"),
        ("oci", "allow if nr == 1000"),
        ("oci", "trap 7 read"),
        ("oci", "allow read if arch == x86"),
        ("kubernetes", "errno 0 read"),
        ("kubernetes", "allow read if arg1 == -1"),
        ("systemd", "allow ioctl if cmd == TCGETS"),
        ("systemd", "trap read"),
    ] {
        let policy = files.policy("p", &format!("arch x86_64, x86\ndefault kill\nallow write\n{rest}"));
        limen(&["compile", &policy, "--arch", "x86_64", "--target", target, "-o", &files.path("out")])
            .exits(2)
            .says("does not fit")
            .says("p:5:");
        assert!(!std::fs::exists(files.path("out")).unwrap());
    }
    let flagged = files.policy("p", "default allow\nflags log");
    limen(&["compile", &flagged, "--target", "systemd"]).exits(2).says("`flags log`");
    limen(&["compile", &flagged, "--target", "oci"]).exits(0).says("SECCOMP_FILTER_FLAG_LOG");
}

#[test]
fn a_runtimes_calls_are_added_only_where_the_policy_asks() {
    let files = Files::new();
    let exported = |rest| {
        limen(&["compile", "--target", "oci", &files.policy("p", &format!("default kill\nallow execve\n{rest}"))])
            .exits(0)
    };
    assert_verdicts(&exported("").says("add `allow-runtime`").out, &["setuid => kill"]);
    let provided = exported("allow-runtime\nerrno EIO fchown").says("what a container's runtime needs");
    assert_verdicts(
        &provided.out,
        &["setuid => allow", "fchown => errno EIO", "mount => kill", "clone 0x10000000 => kill"],
    );
    assert_verdicts("policy syscalls\ndefault kill\nallow-runtime", &["setuid => kill"]);
}
