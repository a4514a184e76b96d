//! `diff` and `verify` list every call that changes, and a compiled filter reads as rules.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Stdio};

use fastrand::Rng;
use libseccomp::ScmpSyscall;
use limen_syscalls::review::{Chosen, Subject, diff};
use limen_syscalls::{Abi, Call, Verification, decompile, members, verify};
use serde_json::{Value, json};

use crate::peers::{self, Case, Mode};
use crate::support::*;

/// Returns what `diff --json` says of Docker's profile after an edit.
fn edited_docker(edit: impl Fn(&mut Value)) -> Option<Vec<Value>> {
    let (docker, files) = (docker()?, Files::new());
    let mut profile: Value = serde_json::from_str(&fs::read_to_string(&docker).unwrap()).unwrap();
    edit(&mut profile);
    let new = files.write("new", format!("{profile:#}"));
    let (text, changes) = (
        limen(&["diff", &docker, &new]).exits(1).out,
        limen(&["diff", "--json", &docker, &new]).json()["changes"].take(),
    );
    let changes = changes.as_array().unwrap().clone();
    assert!(changes.iter().filter_map(|change| change["call"].as_str()).all(|name| text.contains(name)), "{text}");
    Some(changes)
}

fn push(list: &mut Value, item: Value) {
    list.as_array_mut().unwrap().push(item);
}

#[test]
fn every_call_that_is_added_is_named() {
    let added = ["bpf", "init_module", "kcmp", "keyctl", "mount", "ptrace", "reboot", "setns", "syslog", "unshare"];
    let edit =
        |profile: &mut Value| added.iter().for_each(|name| push(&mut profile["syscalls"][0]["names"], json!(name)));
    let Some(changes) = edited_docker(edit) else { return };
    let named: BTreeSet<_> = changes
        .iter()
        .filter(|change| change["change"] == "newly-allowed")
        .map(|change| change["call"].as_str().unwrap())
        .collect();
    assert_eq!(named, BTreeSet::from(added));
}

#[test]
fn an_entry_for_another_target_is_a_change_with_its_condition() {
    for (gate, name, member, expected) in [
        (
            json!({ "includes": { "caps": ["CAP_NET_RAW", "CAP_KILL"] } }),
            "swapon",
            "when",
            json!("with CAP_KILL and with CAP_NET_RAW"),
        ),
        (json!({ "excludes": { "caps": ["CAP_KILL"] } }), "swapon", "when", json!("without CAP_KILL")),
        (json!({ "includes": { "minKernel": "99.0" } }), "swapon", "when", json!("from Linux 99.0")),
        (json!({ "includes": { "arches": ["riscv64"] } }), "swapon", "arch", json!(["riscv64"])),
        (json!({ "includes": { "arches": ["s390x"] } }), "swapon", "arch", json!(["s390x"])),
        (json!({ "includes": { "arches": ["ppc64le"] } }), "rtas", "arch", json!(["ppc64le"])),
        (
            json!({ "args": [{ "index": 0, "value": 1, "op": "SCMP_CMP_MASKED_EQ", "valueTwo": 1 }] }),
            "keyctl",
            "condition",
            json!("cmd & 0x1 != 0"),
        ),
    ] {
        let mut entry = gate.clone();
        (entry["names"], entry["action"]) = (json!([name]), json!("SCMP_ACT_ALLOW"));
        let Some(changes) = edited_docker(|profile| push(&mut profile["syscalls"], entry.clone())) else { return };
        assert_eq!(
            (changes.len(), &changes[0]["call"], &changes[0][member]),
            (1, &json!(name), &expected),
            "{gate}: {changes:?}"
        );
    }
}

#[test]
fn settings_and_systemds_other_filters_are_changes() {
    let files = Files::new();
    let diff = |old: &str, new: &str| limen(&["diff", &files.write("old", old), &files.write("new", new)]);
    let unit = "[Service]\nSystemCallFilter=@system-service\n";
    diff(&format!("{unit}RestrictNamespaces=yes"), unit)
        .exits(1)
        .says("newly allowed")
        .says("unshare")
        .says("CLONE_NEWUSER");
    let families = |list| format!("{unit}RestrictAddressFamilies={list}");
    diff(&families("AF_UNIX"), &families("AF_UNIX AF_PACKET")).exits(1).says("== AF_PACKET");
    let policy = |rest| format!("policy syscalls\ndefault allow\n{rest}");
    diff(&policy("flags log"), &policy("flags spec-allow"))
        .exits(1)
        .says("setting changed: was log (flags), now spec-allow");
    diff(&policy("listener \"/a\""), &policy("listener \"/b\"")).exits(1).says("/b (listener)");
    diff(&policy("flags log, tsync"), &policy("flags tsync, log")).exits(0);
    // Two masks on one argument can say the same in different ways.
    diff(&policy("kill read if arg0 & 3"), &policy("kill read if arg0 & 1 or arg0 & 2")).exits(0);
}

/// Changes one thing.
fn mutate(profile: &mut Value, random: &mut Rng, names: &[&str]) {
    let name = json!(random.choice(names).unwrap());
    let entries = profile["syscalls"].as_array_mut().unwrap();
    let at = random.usize(..entries.len());
    match random.u8(..7) {
        0 if entries[at]["names"].is_array() && entries[at]["args"].as_array().is_none_or(Vec::is_empty) => {
            push(&mut entries[at]["names"], name)
        }
        1 if entries[at]["names"].as_array().is_some_and(|own| own.len() > 1) => {
            let own = entries[at]["names"].as_array_mut().unwrap();
            own.remove(random.usize(..own.len()));
        }
        2 if entries.len() > 1 => drop(entries.remove(at)),
        3 => entries[at]["action"] = json!(random.choice(["SCMP_ACT_LOG", "SCMP_ACT_TRAP"]).unwrap()),
        4 if entries[at]["args"][0].is_object() => entries[at]["args"][0]["value"] = json!(random.u8(..48)),
        kind => {
            let mut entry =
                json!({ "names": [name], "action": random.choice(["SCMP_ACT_ALLOW", "SCMP_ACT_LOG"]).unwrap() });
            if kind % 2 == 0 {
                entry["args"] = json!([{ "index": random.u8(..3), "value": random.u8(1..9), "op": random.choice(["SCMP_CMP_EQ", "SCMP_CMP_NE", "SCMP_CMP_GE"]).unwrap() }]);
            }
            if random.bool() {
                entry[random.choice(["includes", "excludes"]).unwrap()] = json!({ "caps": ["CAP_KILL"] });
            }
            entries.push(entry);
        }
    }
}

/// Returns the calls on which libseccomp's two filters differ.
fn libseccomps_changes(cases: [&Case; 2], is_counted: &impl Fn(&Call) -> bool) -> BTreeSet<&'static str> {
    let rules = cases.map(Case::rules);
    let programs = rules.each_ref().map(|rules| rules.libseccomp(Mode::Tree));
    let named = cases.map(Case::calls_of_rules).concat();
    // The small numbers are the choices of x86's multiplexers, and whatever a change may have compared with.
    let values: BTreeSet<_> =
        named.iter().flat_map(|call| call.arguments).chain(0..50).chain((0..34).map(|bit| 1 << bit)).collect();
    let differs = |call: &Call| {
        let is_different = |call: Call| programs[0].run(&call).verdict != programs[1].run(&call).verdict;
        let own = named.iter().filter(|other| other.name() == call.name()).map(|other| other.arguments);
        let bases: BTreeSet<_> = own.chain([[0; 6]]).collect();
        let varied =
            bases.into_iter().flat_map(|base| (0..6).map(move |index| (base, index))).flat_map(|(base, index)| {
                values.iter().map(move |&value| std::array::from_fn(|at| if at == index { value } else { base[at] }))
            });
        let reads_arguments = programs.iter().any(|program| program.run(call).reads_arguments);
        is_different(*call)
            || (reads_arguments && { varied }.any(|arguments| is_different(Call { arguments, ..*call })))
    };
    let calls = members("@known")
        .unwrap()
        .into_iter()
        .flat_map(|name| rules[0].abis.iter().filter_map(move |&abi| Call::named(abi, name, [0; 6])));
    calls.filter(is_counted).filter(differs).filter_map(|call| call.name()).collect()
}

#[test]
fn diff_names_exactly_the_calls_that_change_under_libseccomp() {
    let Some(corpus) = corpus_of("syscalls") else { return };
    let cases: Vec<_> =
        peers::cases(&corpus).into_iter().filter(|case| case.filter["syscalls"][0].is_object()).collect();
    let is_known = |call: &Call| {
        ScmpSyscall::from(call.number as i32).get_name_by_arch(peers::arch(call.abi().unwrap())).is_ok()
            && peers::libseccomp_knows(call.name().unwrap())
    };
    let names: Vec<_> = members("@known")
        .unwrap()
        .into_iter()
        .filter(|name| Call::named(Abi::X86_64, name, [0; 6]).is_some_and(|call| is_known(&call)))
        .collect();
    let (mut random, mut compared, mut with_changes) = (Rng::with_seed(20), 0, 0);
    while compared < count(25, 1000) {
        let mut old = random.choice(&cases).unwrap().clone();
        old.target.filter = None;
        let mut new = old.clone();
        mutate(&mut new.filter, &mut random, &names);
        // libseccomp leaves open which of two conditional entries wins, and Limen refuses a denial that has no effect.
        let read = [&old, &new].map(|case| {
            limen_syscalls::read(&limen_policy::Source::new("p", &case.filter.to_string()).into(), &case.target)
        });
        let [Ok(before), Ok(after)] = read else { continue };
        if after.warnings().iter().any(|warning| warning.message.contains("overlaps")) {
            continue;
        }
        let changes = diff(&before, &after, Chosen { machine: true, capabilities: false }).unwrap();
        // runc puts its own ENOSYS in front of what libseccomp compiles, and the oracle has only today's kernel.
        let is_runcs = |side: &limen_syscalls::review::Side| side.rule.as_deref() == Some("newer-calls");
        let is_default = |side: &limen_syscalls::review::Side| {
            side.rule.is_none() || is_runcs(side) || side.outcome == before.policy().defaults[0].unwrap().to_string()
        };
        let by_libseccomp = changes.iter().filter(|change| {
            let is_past =
                change.when.as_ref().is_some_and(|when| when.split(", or ").all(|one| one.contains("before")));
            !(is_past || is_default(&change.old) && is_default(&change.new))
        });
        let is_known_on = |name, arch: &[&str]| {
            arch.iter().any(|abi| Call::named(abi.parse().unwrap(), name, [0; 6]).is_some_and(|call| is_known(&call)))
        };
        let ours: BTreeSet<_> = by_libseccomp
            .filter_map(|change| {
                if let Subject::Call(name) = change.subject {
                    Some(name).filter(|name| is_known_on(name, &change.arch))
                } else {
                    None
                }
            })
            .collect();

        let mentioned = [&old, &new].map(|case| case.filter.to_string()).concat();
        let differing: BTreeSet<_> = old.filter["syscalls"]
            .as_array()
            .unwrap()
            .iter()
            .map(Value::to_string)
            .collect::<BTreeSet<_>>()
            .symmetric_difference(&new.filter["syscalls"].as_array().unwrap().iter().map(Value::to_string).collect())
            .cloned()
            .collect();
        let capabilities = |text: &str| {
            text.split('"').filter(|word| word.starts_with("CAP_")).map(String::from).collect::<BTreeSet<_>>()
        };
        let own = capabilities(&Vec::from_iter(differing).concat());
        let sets = [Vec::new(), Vec::from_iter(capabilities(&mentioned))]
            .into_iter()
            .chain(own.into_iter().map(|one| vec![one]));
        let mut theirs = BTreeSet::new();
        for set in sets.collect::<BTreeSet<_>>() {
            (old.target.capabilities, new.target.capabilities) = (set.clone(), set);
            theirs.extend(libseccomps_changes([&old, &new], &is_known));
        }
        assert_eq!(ours, theirs, "{}, change {compared}: {changes:?}", old.name);
        compared += 1;
        with_changes += usize::from(!ours.is_empty());
    }
    println!("{compared} changes, of which {with_changes} have an effect");
    assert!(with_changes > compared / 2, "only {with_changes} have an effect");
}

#[test]
fn any_compilers_filter_reads_as_rules_that_mean_the_same() {
    let Some(corpus) = corpus_of("syscalls") else { return };
    for case in peers::cases(&corpus) {
        let ours = profile(&case.text, &hardened(&case.target));
        let theirs = [Mode::Linear, Mode::Tree].map(|mode| case.rules().libseccomp(mode));
        for (index, program) in [compiled(&ours)].into_iter().chain(theirs).take(count(2, 3)).enumerate() {
            let rules = decompile("filter", &[&program.bytes()], &case.target)
                .unwrap_or_else(|refusal| panic!("{}: {refusal}", case.name));
            assert_eq!(
                verify(&profile(&rules.policy().to_string(), &target(&rules.abis()[..1])), &program.bytes()),
                Verification::Equal,
                "{}",
                case.name
            );
            assert!(index > 0 || diff(&ours, &rules, Chosen::default()).unwrap().is_empty(), "{}", case.name);
        }
    }
}

#[test]
fn show_diff_and_verify_take_a_compiled_filter_in_either_meaning() {
    let files = Files::new();
    let policy = files.policy("p", "default allow\nerrno EACCES socket if family != AF_UNIX");
    let [hard, plain] = [("hard", "--harden"), ("plain", "--no-harden")].map(|(name, flag)| {
        limen(&["compile", &policy, flag, "-o", &files.path(name)]).exits(0).says("`io_uring` gets around");
        files.path(name)
    });
    limen(&["show", &plain]).exits(0).says("socket if family");
    limen(&["diff", &policy, &plain]).exits(0);
    limen(&["diff", "--harden", &policy, &hard]).exits(0);
    limen(&["diff", &hard, &plain]).exits(1).says("calls: io_uring_enter, io_uring_register, io_uring_setup");
    for (filter, meaning, refusing) in [(&hard, "hardened", "--no-harden"), (&plain, "as written", "--harden")] {
        assert_eq!(limen(&["verify", "--json", &policy, filter]).exits(0).json()["meaning"], meaning);
        limen(&["verify", &policy, filter]).exits(0).says(&format!("with the policy {meaning}"));
        limen(&["verify", refusing, &policy, filter]).exits(1).says("io_uring_register");
    }
    let other = files
        .policy("q", "default allow\nkill bpf\nlog read\nerrno EACCES socket if family not in { AF_UNIX, AF_INET }");
    let report = limen(&["verify", "--json", &other, &plain]).exits(1).json();
    let found: Vec<_> = report["differences"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["call"], it["condition"]))
        .collect();
    assert_eq!(found, [r#""bpf" null"#, r#""read" null"#, r#""socket" "family == AF_INET""#]);
}

#[test]
fn audit_shows_the_filters_of_a_running_process_together() {
    if !have_root() {
        return;
    }
    let files = Files::new();
    let outer = files.policy("outer", "default allow\nerrno EROFS mkdir, rmdir\nkill bpf");
    let inner = files.policy("inner", "default allow\nerrno EIO mkdir, bpf\nerrno EPERM ioctl if cmd == TIOCSTI");
    let mut command = Command::new(LIMEN);
    command.args(["run", &outer, "--", LIMEN, "run", &inner, "--", "sh", "-c", "echo; read line"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    let shown = limen(&["audit", "--pid", &child.id().to_string()]).exits(0).says("has 2 filters").says("TIOCSTI");
    let rows = [
        "mkdir => errno EIO",
        "rmdir => errno EROFS",
        "bpf => kill",
        "ioctl 0 0x5412 => errno EPERM",
        "read => allow",
        "x86 read => kill",
    ];
    assert_verdicts(&shown.out, &rows);
    // It was only stopped for a moment, and is still waiting for its line.
    std::io::Write::write_all(child.stdin.as_mut().unwrap(), b"\n").unwrap();
    assert!(child.wait().unwrap().success());
    limen(&["audit", "--pid", &std::process::id().to_string()]).exits(1).says("no seccomp filter");
    limen(&["audit", "--pid", "2147483647"]).exits(2).says("no process");
}
