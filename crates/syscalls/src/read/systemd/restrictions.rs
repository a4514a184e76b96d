//! The settings for which systemd installs a filter of their own, such as `RestrictNamespaces=`.

use std::collections::{BTreeMap, BTreeSet};

use limen_policy::document::Read;
use limen_policy::{Diagnostic, Expr, Rule, Span};

use super::file::Assignment;
use super::{inversion_and_words, values};
use crate::actions::errno;
use crate::harden::closing;
use crate::language::{self, CALL, Width};
use crate::profile::Gap;
use crate::read::comparison::by_pointer_width;
use crate::read::warnings::warn;
use crate::{Abi, tables};

/// Each kind of namespace, with its flag.
#[rustfmt::skip]
pub const NAMESPACES: [(&str, u64); 8] = [
    ("cgroup", 0x0200_0000), ("ipc", 0x0800_0000), ("net", 0x4000_0000), ("mnt", 0x0002_0000), ("pid", 0x2000_0000),
    ("user", 0x1000_0000), ("uts", 0x0400_0000), ("time", 0x80),
];

/// The switches whose rules have conditions.
pub const CONDITIONAL_SWITCHES: [&str; 4] =
    ["RestrictRealtime", "RestrictSUIDSGID", "MemoryDenyWriteExecute", "LockPersonality"];

const ALL_NAMESPACES: u64 = 0x7e02_0080;
const LINUX32: u64 = 8;

/// Calls that fail with an errno under a condition. `%` in the condition stands for libseccomp's width.
type Denial = (&'static str, &'static str, String);

#[derive(Default)]
pub struct Restrictions {
    /// Whether the families are the allowed ones, and their numbers.
    families: Option<(bool, BTreeSet<u64>, Span)>,
    /// The flags of the namespaces that are allowed.
    namespaces: Option<(u64, Span)>,
    switches: BTreeMap<String, Span>,
    personality: Option<Abi>,
}

impl Restrictions {
    pub fn assign_families(&mut self, assignment: &Assignment<'_>, warnings: &mut Vec<Diagnostic>) -> Read<()> {
        let place = assignment.key.span();
        let Some((denies, words)) = inversion_and_words(assignment) else {
            self.families = None;
            return Ok(());
        };
        if assignment.words().map(|word| word.text).eq(["none"]) {
            self.families = Some((true, BTreeSet::new(), place));
            return Ok(());
        }
        let (allows, families, _) = self.families.get_or_insert((!denies, BTreeSet::new(), place));
        for word in words {
            let name = values::unquoted(word);
            let is_family = name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("AF_"));
            let number =
                tables::constant(name).filter(|_| is_family).map(|values| values[0].1).filter(|&number| number > 0);
            let unknown = || {
                let known = tables::constant_names().into_iter().filter(|name| name.starts_with("AF_"));
                word.error(format!("unknown address family `{name}`, which systemd ignores")).suggest(name, known)
            };
            match number {
                Some(number) if *allows != denies => drop(families.insert(number)),
                Some(number) => drop(families.remove(&number)),
                None if denies || !is_family => return Err(unknown()),
                None => warn(warnings, unknown),
            }
        }
        Ok(())
    }

    pub fn assign_namespaces(&mut self, assignment: &Assignment<'_>) -> Read<()> {
        let allowed = match (values::boolean(assignment), inversion_and_words(assignment)) {
            (Some(restricts), _) => Some(if restricts { 0 } else { ALL_NAMESPACES }),
            (None, None) => None,
            (None, Some((denies, words))) => {
                let mut named = 0;
                for word in words {
                    let kind = NAMESPACES.into_iter().find(|kind| kind.0 == word.text).ok_or_else(|| {
                        word.error(format!("unknown namespace `{}`, so systemd ignores this line", word.text))
                            .hint(format!("write yes, no, or some of {}", NAMESPACES.map(|kind| kind.0).join(" ")))
                    })?;
                    named |= kind.1;
                }
                let before = self.namespaces.map_or(if denies { ALL_NAMESPACES } else { 0 }, |before| before.0);
                Some(if denies { before & !named } else { before | named })
            }
        };
        self.namespaces = allowed.map(|allowed| (allowed, assignment.key.span()));
        Ok(())
    }

    pub fn assign_switch(&mut self, assignment: &Assignment<'_>) -> Read<()> {
        let (key, first) = (assignment.key, assignment.words().next());
        // This one may also give a name to the host, and only `yes` installs a filter.
        let of_hostname =
            match first.filter(|_| key.text == "ProtectHostname").and_then(|word| word.text.split(':').next()) {
                Some("yes") => Some(true),
                Some("private") => Some(false),
                _ => None,
            };
        match (values::boolean(assignment).or(of_hostname), first) {
            (Some(true), _) => drop(self.switches.insert(key.text.into(), key.span())),
            (Some(false), _) => drop(self.switches.remove(key.text)),
            // systemd ignores an empty value, which thus loses no restriction.
            (None, None) => {}
            (None, Some(word)) => {
                let message = format!("systemd ignores this `{}=`, since its value is neither yes nor no", key.text);
                return Err(word.error(message).hint("write `yes` or `no`, with no quotes and no comment after it"));
            }
        }
        Ok(())
    }

    pub fn assign_personality(&mut self, assignment: &Assignment<'_>) {
        self.personality = assignment.words().next().and_then(|word| word.text.parse().ok());
    }

    /// Returns the rules, for the calls that the unit's list permits. Adds what they leave open to `gaps`.
    pub fn rules(&self, abis: &[Abi], is_permitted: &dyn Fn(&'static str) -> bool, gaps: &mut Vec<Gap>) -> Vec<Rule> {
        let names = |calls: &'static str| -> Vec<&'static str> {
            let all = calls.split(' ').flat_map(|word| tables::members(word).unwrap_or_else(|| vec![word]));
            all.filter(|name| tables::exists(name, abis) && is_permitted(name)).collect()
        };
        let condition = |names: &[&str], text: &str| {
            let of_width = |width| {
                language::schema().condition(&text.replace('%', if width == Width::Raw { "raw" } else { "low" }))
            };
            let holds = if text.contains('%') { by_pointer_width(abis, of_width) } else { of_width(Width::Low) };
            Expr::all([Expr::text_in(CALL, names.iter().copied()), holds])
        };
        let mut rules = Vec::new();
        for (span, (calls, error, text)) in self.denials(abis) {
            let names = names(calls);
            if !names.is_empty() {
                rules.push(language::rule(errno(error), condition(&names, &text), Some(span)));
            }
        }
        for (name, setting, (calls, error, text)) in self.gaps() {
            let calls = names(calls);
            gaps.push(Gap { name, setting, closing: closing(name, errno(error), condition(&calls, &text)), calls });
        }
        rules
    }

    fn place(&self, switch: &str) -> Option<Span> {
        let implied = || self.switches.get("DynamicUser").filter(|_| switch == "RestrictSUIDSGID");
        self.switches.get(switch).or_else(implied).copied()
    }

    /// Returns the test of a family that the unit denies.
    fn denied_family(&self, field: &str) -> Option<(Span, String)> {
        let (allows, families, place) = self.families.as_ref()?;
        let numbers = families.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
        match (allows, families.is_empty()) {
            (true, true) => Some((*place, "true".into())),
            (false, true) => None,
            (true, false) => Some((*place, format!("{field} not in {{ {numbers} }}"))),
            (false, false) => Some((*place, format!("{field} in {{ {numbers} }}"))),
        }
    }

    fn denials(&self, abis: &[Abi]) -> Vec<(Span, Denial)> {
        let has_x86 = abis.contains(&Abi::X86);
        let off_x86 = |text: &str| if has_x86 { format!("arch != x86 and {text}") } else { text.into() };
        let mut denials = Vec::new();
        if let Some((place, text)) = self.denied_family("arg0.%") {
            denials.push((place, ("socket", "EAFNOSUPPORT", off_x86(&text))));
        }
        if let Some((allowed, place)) = self.namespaces.filter(|&(allowed, _)| allowed != ALL_NAMESPACES) {
            let denied = ALL_NAMESPACES & !allowed;
            let joining = if allowed == 0 { "true".into() } else { format!("arg1.% == 0 or arg1.% & {denied:#x}") };
            denials.push((place, ("clone3", "ENOSYS", "true".into())));
            denials.push((place, ("clone unshare", "EPERM", format!("flags & {denied:#x}"))));
            denials.push((place, ("setns", "EPERM", joining)));
        }
        let is_narrow = |abi: Abi| abi.register_bits() == 32;
        let persona = if self.personality.is_some_and(is_narrow) && !is_narrow(abis[0]) { LINUX32 } else { 0 };
        let mut add = |switch, calls, error, text: &str| {
            denials.extend(self.place(switch).map(|place| (place, (calls, error, text.into()))));
        };
        add(
            "MemoryDenyWriteExecute",
            "mmap mmap2",
            "EPERM",
            "prot & (PROT_WRITE | PROT_EXEC) == PROT_WRITE | PROT_EXEC",
        );
        add("MemoryDenyWriteExecute", "mprotect pkey_mprotect", "EPERM", "prot & PROT_EXEC");
        add("MemoryDenyWriteExecute", "shmat", "EPERM", &off_x86("flags & SHM_EXEC"));
        if has_x86 {
            add("MemoryDenyWriteExecute", "mmap", "EPERM", "arch == x86");
        }
        add(
            "RestrictRealtime",
            "sched_setscheduler",
            "EPERM",
            "arg1.% not in { SCHED_NORMAL, SCHED_BATCH, SCHED_IDLE }",
        );
        let with_modes = "chmod fchmod fchmodat fchmodat2 mkdir mkdirat mknod mknodat creat";
        add("RestrictSUIDSGID", with_modes, "EPERM", "mode & 0xc00");
        add("RestrictSUIDSGID", "open openat", "EPERM", "flags & O_CREAT and mode & 0xc00");
        add("RestrictSUIDSGID", "openat2", "ENOSYS", "true");
        add("LockPersonality", "personality", "EPERM", &format!("arg0.% != {persona}"));
        add("PrivateDevices", "@raw-io", "EPERM", "true");
        add("ProtectClock", "@clock", "EPERM", "true");
        add("ProtectHostname", "sethostname setdomainname", "EPERM", "true");
        add("ProtectKernelLogs", "syslog", "EPERM", "true");
        add("ProtectKernelModules", "@module", "EPERM", "true");
        add("ProtectKernelTunables", "_sysctl", "EPERM", "true");
        denials
    }

    /// Returns the name of each gap, the setting that has it, and the denial that closes it.
    fn gaps(&self) -> Vec<(&'static str, &'static str, Denial)> {
        let mut gaps = Vec::new();
        if let Some((_, text)) = self.denied_family("family") {
            gaps.push((
                "x86-socket",
                "RestrictAddressFamilies",
                ("socket", "EAFNOSUPPORT", format!("arch == x86 and {text}")),
            ));
        }
        let mut add = |name, switch, calls, text: &str| {
            gaps.extend(self.place(switch).map(|_| (name, switch, (calls, "EPERM", text.into()))));
        };
        add("x86-shmat", "MemoryDenyWriteExecute", "shmat", "arch == x86 and flags & SHM_EXEC");
        // This bit is what `O_TMPFILE` has beyond `O_DIRECTORY`, on every ABI.
        add("O_TMPFILE", "RestrictSUIDSGID", "open openat", "flags & 0x400000 and mode & 0xc00");
        gaps
    }
}
