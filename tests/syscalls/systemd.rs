//! Random units, against the parser of the installed systemd. `systemd-analyze verify` prints what that made of each.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::sync::Arc;

use fastrand::Rng;
use limen_policy::Source;
use limen_syscalls::{Abi, Call, Profile};

use crate::peers::libseccomp_knows;
use crate::support::*;

const ABIS: [(Abi, &str); 3] = [(Abi::X86_64, "x86-64"), (Abi::X86, "x86"), (Abi::X32, "x32")];

/// The installed systemd's groups and calls.
struct Tables {
    /// Each group that Limen has too, with the calls that only one of the two puts in it: releases move a few.
    groups: BTreeMap<String, BTreeSet<String>>,
    calls: Vec<String>,
}

impl Tables {
    fn installed() -> Self {
        let listing = tool("systemd-analyze", &["syscall-filter", "--no-pager"]);
        let mut listed: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        let mut group = "";
        for line in listing.lines().filter(|line| !line.is_empty()) {
            match line.strip_prefix("    ") {
                Some(member) if !member.starts_with('#') => listed.entry(group).or_default().push(member),
                Some(_) => {}
                None => group = line,
            }
        }
        let exists = |name: &&str| ABIS.iter().any(|abi| Call::named(abi.0, name, [0; 6]).is_some());
        let known = members(&listed, "@known").into_iter().filter(exists).filter(|name| libseccomp_knows(name));
        let calls: Vec<String> = known.map(String::from).collect();
        let mut groups = BTreeMap::new();
        for group in limen_syscalls::group_names().filter(|group| listed.contains_key(group)) {
            let (ours, theirs) = (limen_syscalls::members(group).unwrap(), members(&listed, group));
            let moved = calls.iter().filter(|call| ours.contains(&call.as_str()) != theirs.contains(call.as_str()));
            groups.insert(group.to_owned(), moved.cloned().collect());
        }
        Self { groups, calls }
    }

    /// The calls on which a unit's meaning depends on the release of systemd.
    fn moved(&self, unit: &str, is_allow_list: bool) -> BTreeSet<&String> {
        let is_used = |group: &str| unit.contains(group) || (is_allow_list && group == "@default");
        self.groups.iter().filter(|group| is_used(group.0)).flat_map(|group| group.1).collect()
    }
}

fn members<'a>(listed: &BTreeMap<&str, Vec<&'a str>>, group: &str) -> BTreeSet<&'a str> {
    let expand = |&name: &&'a str| if name.starts_with('@') { members(listed, name) } else { BTreeSet::from([name]) };
    listed[group].iter().flat_map(expand).collect()
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn action(random: &mut Rng) -> &'static str {
    pick(random, &["kill", "kill", "EPERM", "EACCES", "ENOSYS", "eio", "EWOULDBLOCK", "13", "0x16", "015", "4095"])
}

fn filter_value(random: &mut Rng, tables: &Tables) -> String {
    // Few enough that lines often disagree on a call.
    #[rustfmt::skip]
    const OFTEN: [&str; 12] = [
        "uname", "chown", "mount", "socket", "read", "execve", "chown32", "ipc", "@system-service", "@privileged",
        "@chown", "@network-io",
    ];
    let denies = random.bool();
    let mut value = String::from(if denies { pick(random, &["~", "~", "~ "]) } else { "" });
    for index in 0..random.usize(1..5) {
        if index > 0 {
            value += pick(random, &[" ", " ", " ", "\t", "  ", " \\\n  ", "\\\n", " \\\n# why\n; not \\\n\t"]);
        }
        value += match random.u8(..4) {
            0 => random.choice(tables.groups.keys()).unwrap(),
            1 => random.choice(&tables.calls).unwrap(),
            _ => pick(random, &OFTEN),
        };
        if denies && random.bool() {
            value = format!("{value}:{}", if random.u8(..12) == 0 { "0" } else { action(random) });
        }
    }
    value + pick(random, &["", "", "", " ", " \\\n"])
}

/// Lines for which systemd only warns, and loses a restriction.
#[rustfmt::skip]
const MISTAKES: [&str; 24] = [
    "SystemCallFilter=~unmae", "SystemCallFilter=~@mout", "SystemCallFilter=~UNAME", "SystemCallFilter=~@mount ~@swap",
    "SystemCallFilter=read ~uname", "SystemCallFilter=uname:EPERM", "SystemCallFilter=~uname:EPREM",
    "SystemCallFilter=~uname:KILL", "SystemCallFilter=~uname:4096", "SystemCallFilter=~uname:09",
    "SystemCallFilter=\"~uname\"", "SystemCallFilter=~uname,mount", "SystemCallFilter=~ptrace\n  uname",
    "SystemCallFilter=~ptrace \\ \n  uname", "SystemCallFilter=~ptrace \\\n\n  uname", "SystemCallFilter ~uname",
    "systemcallfilter=~uname", "SysCallFilter=~uname", "SystemCallErrorNumber=0", "SystemCallErrorNumber=EPERM EIO",
    "SystemCallArchitectures=x86_64", "[Install]\nSystemCallFilter=~uname\n[Service]",
    "[Servcie]\nSystemCallFilter=~uname\n[Service]", "[Socket]\nSystemCallFilter=~uname\n[Service]",
];

/// Lines that say nothing of calls, though a careless reader could stumble on them.
const OTHER_LINES: [&str; 7] = [
    "",
    "# SystemCallFilter=~uname",
    "; a comment does not go on \\",
    "Environment=A=b \\\n  C=d",
    "Environment=A=b\\\\",
    "X-SystemCallFilter=~uname",
    "[X-Notes]\nfree text\n[Install]\nWantedBy=multi-user.target\n[Service]",
];

fn unit(random: &mut Rng, tables: &Tables, mistake: Option<&str>) -> String {
    let mut lines = Vec::new();
    for _ in 0..random.usize(1..9) {
        let (key, value) = match random.u8(..20) {
            0 => (pick(random, &["Filter", "ErrorNumber", "Architectures"]), String::new()),
            1 => ("Filter", pick(random, &["", "~"]).into()),
            2..=4 => ("ErrorNumber", action(random).into()),
            5 | 6 => {
                let values = ["native", "x86-64", "native x86", "\"x32\" 'x86'", "x32", "arm64", "s390x"];
                ("Architectures", pick(random, &values).into())
            }
            _ => ("Filter", filter_value(random, tables)),
        };
        let (indent, equals) = (pick(random, &["", "", " \t"]), pick(random, &["=", "=", " = ", "=\\\n "]));
        lines.push(format!("{indent}SystemCall{key}{equals}{value}"));
        if random.u8(..4) == 0 {
            lines.push(pick(random, &OTHER_LINES).into());
        }
    }
    if let Some(mistake) = mistake {
        lines.insert(random.usize(..=lines.len()), mistake.into());
    }
    let text = format!("[Unit]\nDefaultDependencies=no\n[Service]\nExecStart=/bin/true\n{}\n", lines.join("\n"));
    if random.u8(..8) == 0 { format!("\u{feff}{}", text.replace('\n', "\r\n")) } else { text }
}

/// What systemd made of a unit.
#[derive(Default)]
struct Parsed {
    /// `None` without a list.
    is_allow_list: Option<bool>,
    calls: BTreeMap<String, Option<String>>,
    denial: String,
    architectures: Option<Vec<String>>,
    has_warnings: bool,
}

impl Parsed {
    fn by_systemd(files: &Files, text: &str) -> Self {
        let path = files.write("random.service", text);
        let verify = |level| {
            let mut command = Command::new("systemd-analyze");
            command.args(["verify", "--man=no", &path]).env("SYSTEMD_UNIT_PATH", files.path(""));
            command.env("SYSTEMD_LOG_LEVEL", level).env("SYSTEMD_LOG_TARGET", "console");
            Run::from(command.output().unwrap())
        };
        let run = verify("debug");
        assert!(run.out.contains("-> Unit random.service:"), "{}{}", run.out, run.err);
        let field = |name: &str| run.out.lines().find_map(|line| line.trim().strip_prefix(name)).map(str::trim);
        let filter = field("SystemCallFilter:");
        let entry = |word: &str| match word.split_once(':') {
            Some((name, action)) => (name.to_owned(), Some(verdict(action))),
            None => (word.to_owned(), None),
        };
        Self {
            is_allow_list: filter.map(|list| !list.starts_with('~')),
            calls: filter.unwrap_or_default().trim_start_matches('~').split_whitespace().map(entry).collect(),
            denial: verdict(field("SystemCallErrorNumber:").unwrap_or("kill")),
            architectures: field("SystemCallArchitectures:").map(|list| list.split(' ').map(String::from).collect()),
            has_warnings: verify("warning").err.contains(&format!("{path}:")),
        }
    }

    /// `None` where the answer is not the parser's: a call of another ABI alone, that an allowing list leaves out.
    fn verdict(&self, (abi, abi_name): (Abi, &str), name: &str) -> Option<String> {
        if abi != Abi::X86_64 && self.architectures.as_ref().is_some_and(|all| !all.iter().any(|own| own == abi_name)) {
            return Some("kill-thread".into());
        }
        match (self.calls.get(name), self.is_allow_list == Some(true)) {
            (Some(Some(action)), _) => Some(action.clone()),
            (Some(None), true) | (None, false) => Some("allow".into()),
            (None, true) if Call::named(Abi::X86_64, name, [0; 6]).is_none() => None,
            (Some(None), false) | (None, true) => Some(self.denial.clone()),
        }
    }
}

/// An action of systemd's, in Limen's words.
fn verdict(action: &str) -> String {
    if action == "kill" { action.into() } else { format!("errno {action}") }
}

fn by_limen(text: &str) -> Result<Profile, String> {
    let source = Arc::new(Source::decode("random.service".into(), text.as_bytes()).unwrap());
    limen_syscalls::read(&source, &target(&[Abi::X86_64])).map_err(|refusal| refusal.to_string())
}

#[test]
fn random_units_give_the_verdicts_of_systemds_parser() {
    if !have_tools(&["systemd-analyze"]) {
        return;
    }
    let (files, tables) = (Files::new(), Tables::installed());
    let all_moved: BTreeSet<_> = tables.groups.values().flatten().collect();
    assert!(tables.calls.len() > 400 && tables.groups.len() > 25 && all_moved.len() < 16, "{all_moved:?}");
    let (units, mut tally, mut wrong) = (count(150, 1000), BTreeMap::new(), Vec::new());
    for seed in 0..units as u64 {
        let text = unit(&mut Rng::with_seed(seed), &tables, None);
        let theirs = Parsed::by_systemd(&files, &text);
        assert!(!theirs.has_warnings, "seed {seed}:\n{text}");
        let ours = match by_limen(&text) {
            Ok(profile) => profile,
            Err(refusal) => {
                let is_open = theirs.is_allow_list.is_none() && theirs.architectures.is_none();
                if !is_open || !refusal.contains("confines nothing") {
                    wrong.push(format!("seed {seed}: {refusal}\n{text}"));
                }
                *tally.entry("units that confine nothing".to_owned()).or_insert(0) += 1;
                continue;
            }
        };
        let moved = tables.moved(&text, theirs.is_allow_list == Some(true));
        let names = tables.calls.iter().filter(|name| !moved.contains(name));
        for (name, abi) in names.flat_map(|name| ABIS.map(|abi| (name, abi))) {
            let (Some(call), Some(expected)) = (Call::named(abi.0, name, [0; 6]), theirs.verdict(abi, name)) else {
                continue;
            };
            let found = ours.decide(&call).0.to_string();
            if found != expected {
                wrong.push(format!("seed {seed}: {name} on {} gets {found}, not {expected}\n{text}", abi.0));
                break;
            }
            *tally.entry(expected.split(' ').next().unwrap().to_owned()).or_insert(0) += 1;
        }
    }
    println!("{units} units, {} calls, {tally:?}; in other groups here: {all_moved:?}", tables.calls.len());
    assert!(wrong.is_empty(), "{} of {units} units differ, such as {}", wrong.len(), wrong[0]);
    assert!(["allow", "errno", "kill", "kill-thread"].iter().all(|kind| tally[*kind] > 20 * units), "{tally:?}");
}

#[test]
fn a_unit_in_which_systemd_ignores_a_restriction_is_refused() {
    if !have_tools(&["systemd-analyze"]) {
        return;
    }
    let (files, tables) = (Files::new(), Tables::installed());
    for (mistake, seed) in MISTAKES.iter().cycle().take(count(1, 10) * MISTAKES.len()).zip(0..) {
        let text = unit(&mut Rng::with_seed(seed), &tables, Some(mistake));
        assert!(Parsed::by_systemd(&files, &text).has_warnings, "systemd takes `{mistake}` in:\n{text}");
        let refusal = by_limen(&text).err().unwrap_or_else(|| panic!("`{mistake}` is not refused in:\n{text}"));
        assert!(refusal.contains("random.service:"), "{refusal}");
    }
}

#[test]
fn the_installed_units_load_and_so_does_every_key_that_systemd_knows() {
    let directory = std::path::Path::new("/lib/systemd/system");
    if !have("systemd", directory.is_dir() && directory.with_file_name("systemd").is_file()) {
        return;
    }
    let mut loaded = 0;
    for path in files_under(directory).iter().filter(|path| path.is_file()) {
        let source = Arc::new(Source::read(path).unwrap());
        match limen_syscalls::read(&source, &target(&[Abi::X86_64])) {
            Ok(_) => loaded += 1,
            Err(_) if !limen_syscalls::recognises(&source) => {}
            Err(refusal) => assert!(refusal.to_string().contains("confines nothing"), "{refusal}"),
        }
    }
    assert!(loaded >= 5, "only {loaded} units have a filter");

    let items = tool("/lib/systemd/systemd", &["--dump-configuration-items"]);
    let (mut text, mut keys) = (String::new(), 0);
    for section in
        items.split("\n\n").filter(|section| !section.contains("SystemCall") || section.contains("[Service]"))
    {
        for line in section.lines() {
            text += line.split_inclusive('=').next().unwrap_or_default();
            text += "\n";
            keys += 1;
        }
    }
    assert!(keys > 300, "only {keys} keys");
    assert_verdicts(&(text + "[Service]\nSystemCallFilter=~uname\n"), &["uname => kill"]);
}
