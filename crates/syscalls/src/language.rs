//! The fields and settings of `policy syscalls`.

use std::sync::LazyLock;

use limen_policy::Type::{Number, Text};
use limen_policy::{Boundary, Diagnostic, Expr, Field, FieldId, Policy, Rule, Schema, Setting, Settings, Span};

use crate::actions::{self, ACTIONS};
use crate::{Abi, access, tables};

pub const ARGUMENTS: usize = 6;

pub const ARCH: FieldId = FieldId(0);
pub const CALL: FieldId = FieldId(1);
pub const NUMBER: FieldId = FieldId(2);
pub const POINTER: FieldId = FieldId(3);
const FIRST_ARGUMENT: usize = 4;

/// How much of an argument's register a field has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    AsRead,
    Raw,
    Low,
}

impl Width {
    pub fn field(self, argument: usize) -> FieldId {
        FieldId((FIRST_ARGUMENT + self as usize * ARGUMENTS + argument) as u16)
    }

    pub fn of(field: FieldId) -> Option<(Self, usize)> {
        let index = usize::from(field.0).checked_sub(FIRST_ARGUMENT)?;
        let width = match index / ARGUMENTS {
            0 => Self::AsRead,
            1 => Self::Raw,
            2 => Self::Low,
            _ => return None,
        };
        Some((width, index % ARGUMENTS))
    }
}

/// Returns the name of a field that stands for an argument, wherever each call has it.
pub fn argument_name(field: FieldId) -> Option<&'static str> {
    (usize::from(field.0) >= FIRST_ARGUMENT + 3 * ARGUMENTS).then(|| FIELDS[usize::from(field.0)].name)
}

const fn named(name: &'static str, doc: &'static str) -> Field {
    Field::new(name, Number(64), doc).bitmask()
}

const fn as_read(name: &'static str) -> Field {
    Field::new(name, Number(64), "an argument, as wide as the kernel reads it in this call").bitmask()
}

const fn raw(name: &'static str) -> Field {
    Field::new(name, Number(64), "all 64 bits of its register, even those that the kernel ignores").bitmask()
}

const fn low(name: &'static str) -> Field {
    Field::new(name, Number(64), "the low 32 bits of its register").bitmask()
}

#[rustfmt::skip]
const FIELDS: &[Field] = &[
    Field::new("arch", Text, "the ABI: x86_64, x86, x32, aarch64, arm or riscv64").words(abi),
    Field::new("call", Text, "the call's name; a group such as `@basic-io` stands for its members").words(calls),
    Field::new("nr", Number(32), "the call's number, which differs between ABIs"),
    Field::new("ip", Number(64), "the address of the instruction after the call"),
    as_read("arg0"), as_read("arg1"), as_read("arg2"), as_read("arg3"), as_read("arg4"), as_read("arg5"),
    raw("arg0.raw"), raw("arg1.raw"), raw("arg2.raw"), raw("arg3.raw"), raw("arg4.raw"), raw("arg5.raw"),
    low("arg0.low"), low("arg1.low"), low("arg2.low"), low("arg3.low"), low("arg4.low"), low("arg5.low"),
    named("flags", "the flags of `open`, `clone`, `mmap`, `mount`, `sendto` and any other call that has some"),
    named("mode", "a file's mode"),
    named("fd", "the descriptor that the call acts on"),
    named("dirfd", "the directory in which a path starts"),
    named("family", "a socket's family"),
    named("domain", "the same as `family`"),
    named("type", "a socket's type, with its flags"),
    named("protocol", "a socket's protocol"),
    named("level", "the level of a socket's option"),
    named("optname", "a socket's option"),
    named("cmd", "what `ioctl`, `fcntl`, `prctl`, `ptrace`, `futex`, `bpf` and the like are to do"),
    named("request", "the same as `cmd`"),
    named("op", "the same as `cmd`"),
    named("option", "the same as `cmd`"),
    named("prot", "the protection of memory"),
    named("advice", "the advice of `madvise` or `fadvise64`"),
    named("address", "the start of some memory"),
    named("length", "a number of bytes"),
    named("pid", "a process, or a thread"),
    named("signal", "a signal's number"),
    named("uid", "a user"),
    named("gid", "a group"),
    named("resource", "the resource of a limit"),
    named("policy", "a scheduling policy"),
    named("persona", "the argument of `personality`"),
];

#[rustfmt::skip]
const ENUMERATIONS: &[&str] = &[
    "AF_*", "CAP_*", "IPPROTO_*", "MADV_*", "NETLINK_*", "RLIMIT_*", "SEEK_*", "SIG*", "FIO* FS_IOC_* TC* TIOC*", "O_RDONLY O_RDWR O_WRONLY",
    "MAP_PRIVATE MAP_SHARED*", "SECCOMP_GET_* SECCOMP_SET_*", "PR_CAPBSET_* PR_CAP_AMBIENT PR_GET_* PR_SET_*",
    "SOCK_DCCP SOCK_DGRAM SOCK_PACKET SOCK_RAW SOCK_RDM SOCK_SEQPACKET SOCK_STREAM",
    "SCHED_BATCH SCHED_DEADLINE SCHED_EXT SCHED_FIFO SCHED_IDLE SCHED_NORMAL SCHED_RR",
    "F_ADD_SEALS F_DUPFD* F_GET* F_NOTIFY F_OFD_* F_SET*",
    "FUTEX_CMP_* FUTEX_LOCK_* FUTEX_REQUEUE* FUTEX_TRYLOCK_* FUTEX_UNLOCK_* FUTEX_WAIT FUTEX_WAIT_* FUTEX_WAKE*",
    "PTRACE_ATTACH PTRACE_CONT PTRACE_DETACH PTRACE_GET* PTRACE_INTERRUPT PTRACE_KILL PTRACE_LISTEN PTRACE_PEEK* PTRACE_POKE*
        PTRACE_SEIZE PTRACE_SET* PTRACE_SINGLE* PTRACE_SYS* PTRACE_TRACEME",
];

pub const ABIS: &str = "arch";
pub const OTHER_ABIS: &str = "other-arch";
pub const FLAGS: &str = "flags";
pub const LISTENER: &str = "listener";
pub const LISTENER_METADATA: &str = "listener-metadata";
pub const TOLERATE: &str = "tolerate";
pub const NO_HARDEN: &str = "no-harden";
pub const ALLOW_RUNTIME: &str = "allow-runtime";

/// The flags of `seccomp(2)`.
pub const FLAG_VALUES: [(&str, u32); 4] = [("tsync", 1), ("log", 2), ("spec-allow", 4), ("wait-killable-recv", 32)];

const SETTINGS: &[Setting] = &[
    Setting::list(ABIS, abi),
    Setting::word(OTHER_ABIS, |word| one_of(word, "way to kill", &[actions::KILL.name, actions::KILL_THREAD.name])),
    Setting::list(FLAGS, flag),
    Setting::text(LISTENER),
    Setting::text(LISTENER_METADATA),
    Setting::flag(NO_HARDEN),
    Setting::flag(ALLOW_RUNTIME),
    Setting::list(TOLERATE, calls),
    Setting::values("read", access::parse_path),
    Setting::values("list", access::parse_path),
    Setting::values("write", access::parse_path),
    Setting::values("execute", access::parse_path),
    Setting::values("bind", access::parse_port),
    Setting::values("connect", access::parse_port),
];

pub fn schema() -> &'static Schema {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
        Schema::new(Boundary {
            name: "syscalls",
            kinds: &["call"],
            fields: FIELDS,
            actions: &ACTIONS,
            operands: actions::operand,
            limits: false,
            settings: SETTINGS,
            subject: Some("call"),
            constants: constant,
            constant_names: tables::constant_names,
            enumerations: ENUMERATIONS,
            ..Boundary::PLAIN
        })
    });
    &SCHEMA
}

type Words = Result<Vec<&'static str>, Diagnostic>;

fn abi(word: &str) -> Words {
    Ok(vec![word.parse::<Abi>().map_err(|message| Diagnostic::error(None, message))?.name()])
}

pub fn flag(word: &str) -> Words {
    one_of(word, "flag", &FLAG_VALUES.map(|flag| flag.0))
}

fn one_of(word: &str, what: &str, known: &[&'static str]) -> Words {
    let found = known.iter().find(|name| name.eq_ignore_ascii_case(word));
    let unknown =
        || Diagnostic::error(None, format!("unknown {what} `{word}`")).hint(format!("use {}", known.join(", ")));
    Ok(vec![found.ok_or_else(unknown)?])
}

/// Returns a call, or the members of a group.
pub fn calls(word: &str) -> Words {
    let calls = if word.starts_with('@') {
        tables::members(word)
    } else {
        tables::call(word.as_bytes()).filter(|call| call.is_supported()).map(|call| vec![call.name])
    };
    calls.ok_or_else(|| unknown_name(word))
}

/// Makes the error for an unknown word that may be meant as a call or as a group.
pub fn unknown_name(word: &str) -> Diagnostic {
    if !word.starts_with('@') || tables::members(word).is_some() {
        return unknown_call(word);
    }
    Diagnostic::error(None, format!("unknown group `{word}`"))
        .hint("`limen fields syscalls` lists them")
        .suggest(word, tables::group_names())
}

pub fn unknown_call(word: &str) -> Diagnostic {
    Diagnostic::error(None, format!("unknown system call `{word}`"))
        .suggest(word, tables::calls().map(|call| call.name).chain(tables::group_names()))
}

/// Returns the ABIs that the `arch` statement lists.
pub fn stated_abis(settings: &Settings) -> Option<Vec<Abi>> {
    Some(settings.get(ABIS)?.split(',').filter_map(|name| name.parse().ok()).collect())
}

/// Looks up a constant, which must have one value on all the ABIs that the policy can be compiled for.
fn constant(name: &str, settings: &Settings) -> Option<Result<u64, Diagnostic>> {
    let all = tables::constant(name)?;
    let stated = stated_abis(settings);
    let mut values = all.iter().filter(|(abi, _)| stated.as_ref().is_none_or(|abis| abis.contains(abi))).map(|on| on.1);
    Some(values.next().filter(|&first| values.all(|value| value == first)).ok_or_else(|| {
        let each: Vec<_> = all.iter().map(|(abi, value)| format!("{value:#x} on {abi}")).collect();
        Diagnostic::error(None, format!("`{name}` depends on the ABI: it is {}", each.join(", ")))
            .hint("list ABIs that agree in an `arch` line above, or write the number")
    }))
}

/// Returns a policy with no rules yet.
pub fn policy(default: limen_policy::Action, abis: &[Abi]) -> Policy {
    let names: Vec<_> = abis.iter().map(|abi| abi.name()).collect();
    let settings = Settings::from([(ABIS, names.join(", "))]);
    Policy { settings, defaults: vec![Some(default)], ..Policy::new(schema()) }
}

pub fn rule(action: limen_policy::Action, condition: Expr, span: Option<Span>) -> Rule {
    Rule { name: None, outcome: action.into(), kinds: 1, condition, span }
}

/// Returns a rule that the policy does not state.
pub fn built_in(name: &str, action: limen_policy::Action, condition: Expr) -> Rule {
    Rule { name: Some(name.into()), ..rule(action, condition, None) }
}

pub fn on(abis: impl IntoIterator<Item = Abi>) -> Expr {
    Expr::text_in(ARCH, abis.into_iter().map(Abi::name))
}

pub fn default_of(policy: &Policy) -> limen_policy::Action {
    policy.defaults[0].expect("the one kind of event has a default")
}
