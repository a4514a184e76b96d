//! Arguments by name, and their values by name.

use limen_policy::Diagnostic;

use crate::language::ARGUMENTS;
use crate::{Abi, tables};

/// Each name of the language, with the kernel's names that it stands for.
#[rustfmt::skip]
const NAMES: [(&str, &str); 21] = [
    ("flags", "flags flag clone_flags unshare_flags at_flags swap_flags oflag shmflg semflg msgflg options"),
    ("mode", "mode"), ("fd", "fd ufd fildes oldfd epfd pidfd"), ("dirfd", "dfd"), ("family", "family"),
    ("type", "type"), ("protocol", "protocol"), ("level", "level"), ("optname", "optname"),
    ("cmd", "cmd op option request opcode"), ("prot", "prot"), ("advice", "advice behavior"),
    ("address", "addr start"), ("length", "len len_in length count"), ("pid", "pid upid"), ("signal", "sig"),
    ("uid", "uid user"), ("gid", "gid group"), ("resource", "resource"), ("policy", "policy"),
    ("persona", "personality"),
];

/// The calls that take their arguments in a structure.
const OPAQUE: [&str; 5] = ["clone3", "openat2", "sched_setattr", "mount_setattr", "open_tree_attr"];

/// Returns where a call has the argument of this name.
pub fn index(call: &str, abi: Abi, name: &str) -> Option<usize> {
    let name = match name {
        "domain" => "family",
        "request" | "op" | "option" => "cmd",
        other => other,
    };
    let theirs = NAMES.iter().find(|known| known.0 == name)?.1;
    theirs.split(' ').find_map(|wanted| tables::argument_names(call, abi).position(|own| own == wanted))
}

pub fn name_at(call: &str, abi: Abi, at: usize) -> Option<&'static str> {
    let own = tables::argument_names(call, abi).nth(at)?;
    let name = NAMES.iter().find(|known| known.1.split(' ').any(|theirs| theirs == own))?.0;
    (index(call, abi, name) == Some(at)).then_some(name)
}

/// Returns an argument's name, or else its place, as in `arg2`.
pub fn field_text(call: &str, abi: Abi, index: usize) -> String {
    name_at(call, abi, index).map_or_else(|| format!("arg{index}"), String::from)
}

/// Refuses a name that the call has on no ABI.
pub fn require(call: &str, name: &str) -> Result<(), Diagnostic> {
    if Abi::ALL.iter().any(|&abi| index(call, abi, name).is_some()) {
        return Ok(());
    } else if OPAQUE.contains(&call) {
        return Err(Diagnostic::error(None, format!("a filter cannot see the `{name}` of `{call}`")).hint(format!(
            "leave `{call}` out: hardening answers it with ENOSYS, so that programs use the older call"
        )));
    }
    let abi = Abi::ALL.into_iter().find(|&abi| tables::exists(call, &[abi])).unwrap_or(Abi::X86_64);
    let own: Vec<_> = (0..ARGUMENTS).filter_map(|at| name_at(call, abi, at)).collect();
    let hint =
        if own.is_empty() { "give it a rule of its own".into() } else { format!("it has `{}`", own.join("`, `")) };
    Err(Diagnostic::error(None, format!("`{call}` has no argument named `{name}`")).hint(hint))
}

/// The constants that are values of one argument.
pub struct Constants {
    pub argument: &'static str,
    calls: &'static str,
    /// How their names start.
    starts: &'static str,
    /// The bits that are flags. The others hold one value.
    flags: u64,
}

const fn values(argument: &'static str, calls: &'static str, starts: &'static str) -> Constants {
    Constants { argument, calls, starts, flags: 0 }
}

const fn flags(argument: &'static str, calls: &'static str, starts: &'static str) -> Constants {
    Constants { argument, calls, starts, flags: u64::MAX }
}

const CONSTANTS: [Constants; 17] = [
    values("family", "socket socketpair", "AF_"),
    Constants { flags: !0xf, ..values("type", "socket socketpair", "SOCK_") },
    values("cmd", "ioctl", "TC TIOC FIO FS_IOC_"),
    values("cmd", "fcntl fcntl64", "F_DUPFD F_GET F_SET F_ADD_SEALS F_OFD_ F_NOTIFY"),
    values("cmd", "prctl", "PR_SET_ PR_GET_ PR_CAPBSET_ PR_CAP_AMBIENT"),
    values("advice", "madvise process_madvise", "MADV_"),
    values("signal", "kill tkill tgkill pidfd_send_signal rt_sigqueueinfo rt_tgsigqueueinfo", "SIG"),
    values("resource", "prlimit64 setrlimit getrlimit", "RLIMIT_"),
    values("policy", "sched_setscheduler", "SCHED_NORMAL SCHED_FIFO SCHED_RR SCHED_BATCH SCHED_IDLE SCHED_DEADLINE"),
    Constants { flags: !0xff, ..values("flags", "clone", "CLONE_ SIGCHLD") },
    flags("flags", "unshare setns", "CLONE_"),
    Constants { flags: !3, ..values("flags", "open openat open_by_handle_at pipe2 dup3 mq_open", "O_") },
    flags("prot", "mmap mmap2 mprotect pkey_mprotect", "PROT_"),
    Constants { flags: !0xf, ..values("flags", "mmap mmap2", "MAP_") },
    flags("flags", "sendto sendmsg sendmmsg recvfrom recvmsg recvmmsg", "MSG_"),
    flags("flags", "mount", "MS_"),
    flags("flags", "memfd_create", "MFD_"),
];

/// Constants that start as others do, but are second names, or values of another argument.
#[rustfmt::skip]
const UNLIKE: [&str; 16] = [
    "AF_LOCAL", "AF_ROUTE", "PR_SET_MM_", "PR_SET_VMA_", "PR_CAP_AMBIENT_", "TIOCM_", "TIOCPKT_", "TIOCSER_", "O_ACCMODE",
    "O_NDELAY", "MAP_HUGE_", "MAP_TYPE", "MAP_FILE", "MFD_HUGE_", "MS_ASYNC", "MS_INVALIDATE",
];

impl Constants {
    pub fn of(call: &str) -> impl Iterator<Item = &'static Self> {
        CONSTANTS.iter().filter(move |constants| constants.calls.split(' ').any(|own| own == call))
    }

    pub fn has(&self, name: &str) -> bool {
        self.starts.split(' ').any(|start| name.starts_with(start))
            && !UNLIKE.iter().any(|start| name.starts_with(start))
            && tables::constant(name).is_some()
    }

    /// Returns those that have one value on all ABIs, since only those can stand in any policy.
    fn portable(&self) -> Vec<(&'static str, u64)> {
        let with_value = |name| {
            let all = tables::constant(name)?;
            (all.len() == Abi::ALL.len() && all.iter().all(|on| on.1 == all[0].1)).then(|| (name, all[0].1))
        };
        tables::constant_names().into_iter().filter(|name| self.has(name)).filter_map(with_value).collect()
    }

    fn text(&self, value: u64) -> String {
        let known = self.portable();
        let name = |value| known.iter().find(|known| known.1 == value).map(|known| known.0.to_owned());
        let flags = (0..64).map(|bit| 1 << bit).filter(|bit| value & self.flags & bit != 0);
        let mut parts = Vec::new();
        let mut nameless = 0;
        for part in [value & !self.flags].into_iter().filter(|&part| part != 0 || value == 0).chain(flags) {
            match name(part) {
                Some(name) => parts.push(name),
                None => nameless |= part,
            }
        }
        if nameless != 0 || parts.is_empty() {
            parts.push(number(nameless));
        }
        parts.join(" | ")
    }
}

fn constants_at(call: &str, abi: Abi, at: usize) -> Option<&'static Constants> {
    Constants::of(call).find(|constants| index(call, abi, constants.argument) == Some(at))
}

pub fn has_constants(call: &str, abi: Abi, index: usize) -> bool {
    constants_at(call, abi, index).is_some()
}

/// Returns a value as constants with `|` between them, or else as a number.
pub fn value_text(call: &str, abi: Abi, index: usize, value: u64) -> String {
    constants_at(call, abi, index).map_or_else(|| number(value), |constants| constants.text(value))
}

/// Does what [`value_text`] does for a mask, whose bits have names only if they are all flags, and few.
pub fn mask_text(call: &str, abi: Abi, index: usize, mask: u64) -> String {
    let named =
        constants_at(call, abi, index).filter(|constants| mask & !constants.flags == 0 && mask.count_ones() <= 10);
    named.map_or_else(|| format!("{mask:#x}"), |constants| constants.text(mask))
}

pub fn number(value: u64) -> String {
    if value < 0x1000 { value.to_string() } else { format!("{value:#x}") }
}
