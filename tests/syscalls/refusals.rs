//! What looks like a restriction and would be ignored is refused, with its place. What only resembles that still loads.

use std::sync::Arc;

use limen_policy::Source;
use limen_syscalls::Abi;
use serde_json::{Value, json};

use crate::support::*;

/// `»` marks the place at which the text must be refused. Of several filters, the one named `app` is chosen.
#[track_caller]
fn assert_refused_as(name: &str, marked: &str, said: &str) {
    let (place, text) = (marked.find('»').unwrap(), marked.replace('»', ""));
    let mut target = target(&[Abi::X86_64]);
    target.filter = text.contains("app").then(|| "app".into());
    let Err(refusal) = limen_syscalls::read(&Arc::new(Source::new(name, &text)), &target) else {
        panic!("this loads:\n{text}");
    };
    assert!(refusal.to_string().contains(said), "no `{said}` in: {refusal}");
    assert_eq!(refusal.diagnostic.span.map(|span| span.start), Some(place), "{refusal}");
}

#[track_caller]
fn assert_refused(marked: &str, said: &str) {
    assert_refused_as("test", marked, said);
}

fn warnings(text: &str) -> Vec<String> {
    profile(text, &target(&[Abi::X86_64])).warnings().iter().map(|warning| warning.message.clone()).collect()
}

#[test]
fn in_a_unit() {
    for (lines, said) in [
        ("[Install]\n»SystemCallFilter=~bpf", "move it to `[Service]`"),
        ("[X-Own]\n»SystemCallFilter=~bpf", "move it to `[Service]`"),
        ("[Mount]\n»SystemCallFilter=~bpf", "move it to `[Service]`"),
        ("[Unit]\n»RestrictRealtime=yes", "move it to `[Service]`"),
        ("[»Sevrice]\nSystemCallFilter=~bpf", "did you mean `[Service]`?"),
        ("[»service]\nSystemCallFilter=~bpf", "did you mean `[Service]`?"),
        ("»[Service] SystemCallFilter=~bpf", "heading"),
        ("»SytsemCallFilter=~bpf", "did you mean `SystemCallFilter`?"),
        ("»system_call_filter=~bpf", "did you mean `SystemCallFilter`?"),
        ("»SystemCallFilter+=~bpf", "did you mean `SystemCallFilter`?"),
        ("»SystemcallFilter=~bpf", "letter case"),
        ("»SeccompDeny=bpf", "unknown setting"),
        ("»Deny=~bpf", "did you mean `SystemCallFilter`?"),
        ("»RestrictAdressFamilies=AF_UNIX", "did you mean `RestrictAddressFamilies`?"),
        ("»SystemCallFilter: ~bpf", "no `=`"),
        ("SystemCallFilter=~bpf\n  »mount", "no `=`"),
        ("SystemCallFilter=~bpf \\ \n  »mount", "no blank after it"),
        ("SystemCallFilter=\n  »~mount", "no `=`"),
        ("»=~bpf", "no key"),
        ("ExecStart=/bin/a \\\n# -v\n»SystemCallFilter=~bpf", "as part of `ExecStart=`"),
        ("User=a »SystemCallFilter=~bpf", "a line of its own"),
        ("SystemCallFilter=~bpf »muont", "did you mean `mount`?"),
        ("SystemCallFilter=~»@mounts", "did you mean `@mount`?"),
        ("SystemCallFilter=~»Mount", "write `mount`"),
        ("SystemCallFilter=~@swap »~@mount", "one `~`"),
        ("SystemCallFilter=@basic-io »~read", "one `~`"),
        ("SystemCallFilter=»!bpf", "one `~`"),
        ("SystemCallFilter=»\"~bpf\"", "quotes"),
        ("SystemCallFilter=~»bpf,mount", "plain spaces"),
        ("SystemCallFilter=~»bpf\u{a0}mount", "plain spaces"),
        ("SystemCallFilter=read »# never mount", "a comment"),
        ("SystemCallFilter=»bpf:EPERM", "starts with `~`"),
        ("SystemCallFilter=~bpf:»EPREM", "did you mean `EPERM`?"),
        ("SystemCallFilter=~bpf:»4096", "up to 4095"),
        ("SystemCallFilter=~bpf »:EPERM", "before the `:`"),
        ("SystemCallErrorNumber=»0", "errno of 0"),
        ("SystemCallErrorNumber=EPERM »EIO", "more than one word"),
        ("SystemCallArchitectures=»amd64", "did you mean `x86-64`?"),
        ("SystemCallArchitectures=»natvie", "did you mean `native`?"),
    ] {
        assert_refused(&format!("[Service]\nSystemCallLog=acct\n{lines}\n"), said);
    }
    assert_refused("»SystemCallFilter=~bpf\n[Service]\nSystemCallLog=acct", "outside a section");
    assert_refused_as("a.service.d/b.conf", "»SystemCallFilter=~bpf", "put it below `[Service]`");
    assert_refused_as("a.socket", "[Service]\n»SystemCallFilter=~bpf", "move it to `[Socket]`");
}

#[test]
fn a_unit_may_have_what_is_no_restriction_on_calls() {
    let unit = "[Unit]\nDescription=Tries SystemCallFilter=\n[Socket]\nListenStream=@debug\nRestrictFileSystems=~bpf\n\
        ExecStartPre=systemd-run \\\n -p SystemCallFilter=~read true\nProtectHome=yes\nLaterSetting=~\n\
        SystemCallArchitectures=native ppc64-le\nSystemCallFilter=~s390_sthyi bpf\n[X-Own]\nfree text\n";
    assert_verdicts(unit, &["bpf => kill", "read => allow", "x86 read => kill-thread"]);
    assert!(warnings(unit).is_empty());
    assert_eq!(warnings("SystemCallFilter=raed"), ["unknown system call `raed`, which is ignored"]);
    assert!(warnings("SystemCallFilter=~bpf\nSystemCallFilter=@basic-io")[0].contains("changes nothing"));
}

#[test]
fn a_units_other_seccomp_settings_are_rules() {
    let rows = ["chmod 0 0x800 => errno EPERM", "chmod 0 0x1ff => allow", "openat2 => errno ENOSYS"];
    assert_verdicts("DynamicUser=yes", &rows);
    let unit = "PrivateDevices=yes\nProtectKernelLogs=on\nProtectKernelModules=1\nProtectKernelTunables=true\nProtectHostname=private";
    let rows = [
        "iopl => errno EPERM",
        "syslog => errno EPERM",
        "finit_module => errno EPERM",
        "_sysctl => errno EPERM",
        "sethostname => allow",
    ];
    assert_verdicts(unit, &rows);
    assert_verdicts("SystemCallFilter=@system-service\nProtectClock=yes", &["settimeofday => kill"]);
    assert_verdicts("LockPersonality=yes\nPersonality=x86", &["personality 8 => allow", "personality => errno EPERM"]);
    let files = Files::new();
    for (line, message) in [
        ("RestrictRealtime=\"yes\"", "neither yes nor no"),
        ("MemoryDenyWriteExecute=yes # why", "neither yes nor no"),
        ("RestrictNamespaces=~usr", "unknown namespace `usr`"),
        ("RestrictAddressFamilies=~AF_PAKET", "did you mean `AF_PACKET`"),
        ("RestrictAddressFamilies=AF_UNIX ~AF_INET", "unknown address family"),
    ] {
        limen(&["check", &files.write("unit", format!("[Service]\n{line}\n"))]).exits(2).says("unit:2:").says(message);
    }
}

#[test]
fn in_an_oci_entry() {
    for (members, said) in [
        (r#""names": [»"muont"]"#, "did you mean `mount`?"),
        (r#""names": [»"bpf, mount"]"#, "cannot be denied"),
        (r#""names": [»"muont"], "includes": {"arches": ["arm64"]}"#, "cannot be denied"),
        (r#""names": [], "name": »["bpf"]"#, "must be a string"),
        (r#""name": "bpf", »"arguments": [{"index": 0, "op": "SCMP_CMP_EQ"}]"#, "unknown member `arguments`"),
        (r#""name": "bpf", »"when": "arg0 == 1""#, "unknown member `when`"),
        (r#""name": "bpf", »"comment": {"args": []}"#, "unknown member `comment`"),
        (r#""name": "bpf", »"index": 0"#, "belongs in an item of `args`"),
        (r#""name": "bpf", »"caps": ["CAP_BPF"]"#, "belongs in `includes` or `excludes`"),
        (r#""name": "bpf", »"Action": "SCMP_ACT_ALLOW""#, "given twice"),
        (r#""name": "bpf", "errno": »["EIO"]"#, "must be a string"),
        (r#""name": "bpf", "args": [{"op": "SCMP_CMP_EQ", »"datum": 1}]"#, "unknown member `datum`"),
        (r#""name": "bpf", "args": [{"op": "SCMP_CMP_GE", "value": 1, "valueTwo": »9}]"#, "no effect"),
        (r#""name": "bpf", "includes": {"arches": [»"arm46"]}"#, "did you mean `arm64`?"),
        (r#""name": "bpf", "excludes": {"arches": [»"s390y"]}"#, "unknown architecture"),
        (r#""name": "bpf", "includes": {"caps": [»"CAP_SYS_AMDIN"]}"#, "did you mean `CAP_SYS_ADMIN`?"),
        (r#""name": "bpf", "excludes": {»"capabilities": ["CAP_BPF"]}"#, "unknown member"),
        (r#""name": "bpf", "includes": {"minKernel": »["5.4"]}"#, "must be a string"),
    ] {
        let entry = format!(r#"{{"action": "SCMP_ACT_ERRNO", {members}}}"#);
        assert_refused(&format!(r#"{{"defaultAction": "SCMP_ACT_ALLOW", "syscalls": [{entry}]}}"#), said);
    }
}

#[test]
fn around_an_oci_profiles_entries() {
    const ENTRIES: &str = r#"[{"names": ["bpf"], "action": "SCMP_ACT_KILL"}]"#;
    const DEFAULT: &str = r#""defaultAction": "SCMP_ACT_ALLOW""#;
    for (text, said) in [
        (r#"{DEFAULT, »"rules": ENTRIES}"#, "unknown member `rules`"),
        (r#"{DEFAULT, »"deny": ["bpf"]}"#, "unknown member `deny`"),
        (r#"{DEFAULT, »"names": ["bpf"]}"#, "belongs in an entry"),
        (r#"{DEFAULT, »"baseProfileName": "base"}"#, "belongs in a SeccompProfile"),
        (r#"{DEFAULT, "syscalls": [{"name": "bpf", "action": "SCMP_ACT_LOG", "errnoRet": »1}]}"#, "no effect"),
        (r#"{DEFAULT, "architectures": [»"SCMP_ARCH_PPC46"]}"#, "did you mean `SCMP_ARCH_PPC64`?"),
        (r#"{"linux": {"seccomp": {DEFAULT}, »"syscalls": ENTRIES}}"#, "outside the profile"),
        (r#"{"linux": {"seccomp": {DEFAULT}}, »"seccomp": {DEFAULT}}"#, "outside the profile"),
        (r#"{"linux": {»"secomp": {DEFAULT}}}"#, "outside the profile"),
    ] {
        assert_refused(&text.replace("DEFAULT", DEFAULT).replace("ENTRIES", ENTRIES), said);
    }
}

#[test]
fn an_oci_profile_may_have_labels_remarks_and_other_processors() {
    let entries = json!([
        { "names": ["bpf", "s390_sthyi"], "action": "SCMP_ACT_KILL", "comment": "mount", "_why": "x", "note": "y" },
        { "names": ["read"], "action": "SCMP_ACT_KILL", "includes": { "arches": ["ppc64le", "loong64", "mipsel64"] } },
        { "names": ["write"], "action": "SCMP_ACT_ALLOW", "errnoRet": 0, "errno": "" },
    ]);
    let text = json!({
        "$schema": "s.json", "name": "time", "metadata": { "version": 2 }, "defaultAction": "SCMP_ACT_LOG",
        "defaultErrnoRet": 1, "syscalls": entries,
    });
    let rows = ["bpf => kill-thread", "read => log", "write => allow"];
    assert_verdicts(&text.to_string(), &rows);
    let linux = json!({ "seccomp": text, "resources": { "devices": [{ "allow": false }] } });
    let configuration = json!({ "ociVersion": "1.2.0", "process": { "args": ["sync"] }, "linux": linux });
    assert_verdicts(&configuration.to_string(), &rows);
}

#[test]
fn a_denial_that_a_runtime_lets_an_allow_overrule_is_refused() {
    let entry = |names: Value, action| json!({ "names": names, "action": action });
    for denial in ["SCMP_ACT_ERRNO", "SCMP_ACT_KILL"] {
        let entries = [entry(json!(["read", "bpf"]), "SCMP_ACT_ALLOW"), entry(json!(["bpf", "acct"]), denial)];
        let text = json!({ "defaultAction": "SCMP_ACT_ERRNO", "syscalls": entries }).to_string();
        assert_refused(&text.replace(r#"{"names":["bpf""#, r#"»{"names":["bpf""#), "this entry does not deny `bpf`");
        let for_lack_of_a_capability = text.replace(r#""acct"]"#, r#""acct"],"excludes":{"caps":["CAP_BPF"]}"#);
        assert_eq!(warnings(&for_lack_of_a_capability), ["this entry does not deny `bpf`"]);
    }
}

#[test]
fn in_kubernetes_resources() {
    const RULES: &str = "syscalls: [{names: [bpf], action: SCMP_ACT_KILL}]";
    const APP: &str = "kind: SeccompProfile\nmetadata:\n  name: app\nspec:\n  defaultAction: SCMP_ACT_ALLOW";
    const BASE: &str = "kind: SeccompProfile\nmetadata:\n  name: base\nspec:\n  defaultAction: SCMP_ACT_ALLOW";
    for (text, said) in [
        ("APP\n»RULES", "indent it"),
        ("APP\n»baseProfileName: base\n---\nBASE", "indent it"),
        ("APP\nstatus:\n  path: a\n  »RULES", "indent it"),
        ("kind: SeccompProfile\nspec: {defaultAction: SCMP_ACT_LOG}\nmetadata:\n  name: app\n  »RULES", "indent it"),
        ("APP\n»sepc: {}", "did you mean `spec`?"),
        ("APP\n»spec:\n  RULES", "given twice"),
        ("APP\n---\n»RULES", "`kind` is missing"),
        ("APP\n---\nkind: »SecompProfile\nspec:\n  RULES", "its kind is `SecompProfile`"),
        ("kind: List\nitems: []\n»RULES\n---\nAPP", "indent it"),
        ("APP\n  baseProfileName: base\n---\nBASE\n  »sycalls: []", "did you mean `syscalls`?"),
        ("APP\n  baseProfileName: base\n---\nBASE\n»RULES", "indent it"),
        ("APP\n  baseProfileName: »base\n---\nBASE\n---\nBASE\n  RULES", "several profiles named `base`"),
        ("APP\n  syscalls:\n  - action: SCMP_ACT_KILL\n    names:\n    - »bpf\n      mount", "cannot be denied"),
        ("APP\n  syscalls:\n  - action: SCMP_ACT_LOG\n    names: [bpf]\n  »args: []", "belongs in an entry"),
    ] {
        assert_refused(&text.replace("APP", APP).replace("BASE", BASE).replace("RULES", RULES), said);
    }
    let others = "kind: ConfigMap\ndata:\n  unit: |\n    [Service]\n    SystemCallFilter=~read\n---\n\
        kind: SecurityProfilesOperatorDaemon\nspec:\n  allowedSeccompActions: [SCMP_ACT_ALLOW]";
    let text =
        format!("{others}\n---\napiVersion: v1\n{APP}\n  {RULES}\n  disabled: false\nstatus:\n  status: Installed\n");
    assert_verdicts(&text, &["bpf => kill-thread", "read => allow"]);
}

#[test]
fn in_firecrackers_filters() {
    const ACTIONS: &str = r#""default_action": "allow", "filter_action": "trap""#;
    for (text, said) in [
        (r#"{"app": {ACTIONS, "filter": []}, »"filter": [{"syscall": "bpf"}]}"#, "is not a filter"),
        (
            r#"{"app": {"default_action": "allow", "filter_action": »"allow", "filter": [{"syscall": "bpf"}]}}"#,
            "no effect",
        ),
        (
            r#"{"app": {ACTIONS, "filter": [{"syscall": "bpf", "args": [{"index": 0, "type": "dword", "op": "eq", "val": »4294967296}]}]}}"#,
            "only 32 bits",
        ),
    ] {
        assert_refused(&text.replace("ACTIONS", ACTIONS), said);
    }
}
