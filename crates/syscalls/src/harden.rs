//! The ways around a rule, and the rules that close them.

use std::sync::Arc;

use limen_policy::{Action, Expr, Policy, Ranges, Refusal, Rule, Term, Test, ones};

use crate::actions::errno;
use crate::denials::Questions;
use crate::language::{self, CALL, Width};
use crate::multiplex::{IO_URING, MULTIPLEXERS, Multiplexer, RING_CALLS};
use crate::resolve::resolve_condition;
use crate::siblings::siblings;
use crate::verdicts::Verdicts;
use crate::{Abi, Call, Profile, Target};

/// How the name of each rule that hardening adds starts.
const PREFIX: &str = "harden.";

/// Calls that do the work of others where a filter cannot see it, or where nobody would look.
pub struct Way {
    name: &'static str,
    calls: &'static [&'static str],
    condition: &'static str,
    /// The error on which programs do without.
    errno: &'static str,
    /// The calls whose rules it gets around.
    evades: &'static [&'static str],
    evades_ports: bool,
}

const fn hidden(name: &'static str, calls: &'static [&'static str], evades: &'static [&'static str]) -> Way {
    Way { name, calls, condition: "true", errno: "ENOSYS", evades, evades_ports: false }
}

const WAYS: [Way; 9] = [
    hidden("clone3", &["clone3"], &["clone", "unshare"]),
    hidden("openat2", &["openat2"], &["openat", "open", "creat"]),
    hidden("sched_setattr", &["sched_setattr"], &["sched_setscheduler", "setpriority"]),
    hidden("mount_setattr", &["mount_setattr", "open_tree_attr", "fsconfig"], &["mount"]),
    hidden("io_submit", &["io_submit"], &["write", "pwrite64", "read", "pread64", "fsync", "fdatasync"]),
    Way { condition: "arch == x86", ..hidden("old_mmap", &["mmap"], &["mmap", "mmap2"]) },
    Way {
        // All ones only asks what the personality is.
        condition: "persona & 0x400000 and persona != 0xffffffff",
        errno: "EPERM",
        ..hidden("READ_IMPLIES_EXEC", &["personality"], &["mmap", "mmap2", "mprotect"])
    },
    Way {
        condition: "flags & MSG_FASTOPEN",
        errno: "EOPNOTSUPP",
        evades_ports: true,
        ..hidden("MSG_FASTOPEN", &["sendto", "sendmsg", "sendmmsg"], &["connect"])
    },
    Way {
        // These speak TCP, and Landlock does not count them as it.
        condition: "family == AF_SMC or family in { AF_INET, AF_INET6 } and protocol in { IPPROTO_MPTCP, IPPROTO_SMC }",
        errno: "EPROTONOSUPPORT",
        evades_ports: true,
        ..hidden("MPTCP", &["socket"], &[])
    },
];

impl Way {
    fn condition(&self) -> Expr {
        Expr::all([Expr::text_in(CALL, self.calls.iter().copied()), language::schema().condition(self.condition)])
    }
}

/// Returns the rules that close the ways around rules on ports.
pub fn port_rules() -> impl Iterator<Item = Rule> {
    WAYS.iter().filter(|way| way.evades_ports).map(|way| closing(way.name, errno(way.errno), way.condition()))
}

/// A way around that a policy leaves open.
pub struct Bypass {
    pub via: &'static str,
    /// A use of each call whose rules it gets around. There is none if those are the rules on ports.
    pub denied: Vec<Call>,
    pub permitted: Call,
    pub closing: Rule,
}

pub fn closing(name: &str, action: Action, condition: Expr) -> Rule {
    language::built_in(&format!("{PREFIX}{name}"), action, condition)
}

pub fn is_hardening(rule: &Rule) -> bool {
    rule.name.as_ref().is_some_and(|name| name.starts_with(PREFIX))
}

/// Returns the profile with the ways around its rules closed, and what those were, but for upper bits.
pub fn harden(written: Profile) -> Result<(Profile, Vec<Bypass>), Refusal> {
    let mut hardened = without_upper_bits(&written).map(|policy| written.revised(policy)).transpose()?;
    let mut closed = Vec::new();
    // Each step closes what gets around the rules of the steps before it too.
    for step in [through_gaps, through_ways, through_multiplexers, through_ring] {
        let profile = hardened.as_ref().unwrap_or(&written);
        let open = step(&mut Questions::new(profile));
        if !open.is_empty() {
            hardened =
                Some(profile.revised(with_denials(&profile.policy, open.iter().map(|open| open.closing.clone())))?);
            closed.extend(open);
        }
    }
    match hardened {
        Some(hardened) => {
            let written = Profile { target: Target { harden: false, ..written.target }, ..written };
            Ok((Profile { written: Some(Arc::new(written)), ..hardened }, closed))
        }
        None => Ok((written, closed)),
    }
}

/// Adds rules ahead of all that permit. A denial before those keeps its own way of denying.
pub fn with_denials(policy: &Policy, denials: impl IntoIterator<Item = Rule>) -> Policy {
    let mut policy = policy.clone();
    let at = policy.rules.iter().position(|rule| rule.outcome.action.permits).unwrap_or(policy.rules.len());
    policy.rules.splice(at..at, denials);
    policy
}

/// Returns the policy with each rule holding for arguments as the kernel reads them too, if that changes any.
fn without_upper_bits(profile: &Profile) -> Option<Policy> {
    let mut verdicts = Verdicts::default();
    let mut changed = None;
    for (index, rule) in profile.policy.rules.iter().enumerate() {
        // A rule that permits must now hold on both readings, and one that denies on either.
        let mut joined = |atom: &Expr, permits| {
            let both = [atom.clone(), as_read(atom)?];
            Some(if permits { Expr::all(both) } else { Expr::any(both) })
        };
        if !rule.condition.fields().into_iter().filter_map(Width::of).any(|(width, _)| width != Width::AsRead) {
            continue;
        }
        let condition = rule.condition.rewrite(rule.outcome.action.permits, &mut joined);
        let [before, after] = [&rule.condition, &condition].map(|condition| {
            verdicts.store.allow(100_000);
            verdicts.condition(&resolve_condition(condition, &profile.abis).ok()?, None).ok()
        });
        if before.is_none() || before != after {
            changed.get_or_insert_with(|| profile.policy.clone()).rules[index].condition = condition;
        }
    }
    changed
}

/// Returns a test of a whole register, or of its low half, as a test of the bits that the kernel reads.
pub fn as_read(atom: &Expr) -> Option<Expr> {
    let Expr::Test(test) = atom else { return None };
    let field = *atom.fields().first()?;
    let term = match Width::of(field)? {
        (Width::AsRead, _) => return None,
        (Width::Raw, index) => Term::Field(Width::AsRead.field(index)),
        (Width::Low, index) => Term::Field(Width::AsRead.field(index)).masked(ones(32)),
    };
    Some(Expr::Test(Box::new(Test { term: test.term.replaced(field, &term), ..(**test).clone() })))
}

fn through_gaps(questions: &mut Questions<'_>) -> Vec<Bypass> {
    let profile = questions.profile;
    let open = |gap: &crate::profile::Gap| {
        let permitted = questions.permitted(&gap.calls, &gap.closing.condition)?;
        Some(Bypass { via: gap.name, denied: Vec::new(), permitted, closing: gap.closing.clone() })
    };
    profile.remarks.gaps.iter().filter_map(open).collect()
}

fn through_ways(questions: &mut Questions<'_>) -> Vec<Bypass> {
    let restricts_ports = questions.profile.access().restricts_ports;
    let open = |way: &Way| {
        // An allowing list that only leaves a call out has chosen the other in its place.
        let on_purpose =
            |name: &&str| questions.denials(name).into_iter().find(|denial| denial.is_written || !denial.is_whole);
        let denied: Vec<_> = way.evades.iter().filter_map(on_purpose).map(|denial| denial.example).collect();
        if denied.is_empty() && !(way.evades_ports && restricts_ports) {
            return None;
        }
        let condition = way.condition();
        let permitted = questions.permitted(way.calls, &condition)?;
        Some(Bypass { via: way.name, denied, permitted, closing: closing(way.name, errno(way.errno), condition) })
    };
    WAYS.iter().filter_map(open).collect()
}

fn through_multiplexers(questions: &mut Questions<'_>) -> Vec<Bypass> {
    if !questions.profile.abis.contains(&Abi::X86) {
        return Vec::new();
    }
    let open = |multiplexer: &Multiplexer| {
        let (mut denied, mut choices, mut example) = (Vec::new(), Vec::new(), None);
        for &(name, choice) in multiplexer.calls {
            // x86 has no call of its own for some choices. A rule on another ABI's shows what is meant.
            let Some(denial) = questions.denials(name).first().copied() else { continue };
            let chosen = multiplexer.choosing(multiplexer.mask, Ranges::one(choice.into()));
            let Some(permitted) = questions.permitted(&[multiplexer.name], &chosen) else { continue };
            denied.push(denial.example);
            choices.push(u128::from(choice));
            example.get_or_insert(permitted);
        }
        let chosen = multiplexer.choosing(multiplexer.mask, choices.into_iter().collect());
        let closing = closing(multiplexer.name, errno("ENOSYS"), chosen);
        Some(Bypass { via: multiplexer.name, denied, permitted: example?, closing })
    };
    MULTIPLEXERS.iter().filter_map(open).collect()
}

fn through_ring(questions: &mut Questions<'_>) -> Vec<Bypass> {
    let Some(permitted) = questions.permitted(&IO_URING[..2], &Expr::Const(true)) else { return Vec::new() };
    let mut denied = Vec::new();
    for name in RING_CALLS {
        let denials = questions.denials(name);
        // A ring adds nothing where a list leaves a call out, and has another that does the same.
        let mut is_covered = || siblings(name, false).into_iter().any(|sibling| questions.is_free(sibling));
        let counted = denials.into_iter().find(|denial| denial.is_written || !denial.is_whole || !is_covered());
        denied.extend(counted.map(|denial| denial.example));
    }
    if denied.is_empty() {
        return Vec::new();
    }
    let closing = closing("io_uring", errno("ENOSYS"), Expr::text_in(CALL, IO_URING));
    vec![Bypass { via: "io_uring", denied, permitted, closing }]
}
