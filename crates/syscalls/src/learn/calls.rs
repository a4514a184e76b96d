//! The calls that were seen, and the rules for them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use indexmap::IndexMap;
use limen_policy::{Action, Expr, Ranges};

use crate::actions::{self, ALLOW, ERRNO};
use crate::language::{self, CALL, NUMBER};
use crate::{Abi, Call, arguments, tables};

/// The calls that are many calls in one, each with the argument that selects among them, and the bits of it that do.
#[rustfmt::skip]
const SELECTORS: [(&str, usize, u32); 10] = [
    ("socket", 0, !0), ("socketpair", 0, !0), ("socketcall", 0, !0), ("ipc", 0, !0), ("ioctl", 1, !0), ("prctl", 0, !0),
    ("personality", 0, !0), ("clone", 0, NAMESPACES), ("unshare", 0, !0), ("setns", 1, !0),
];

/// The flags with which `clone` makes namespaces.
const NAMESPACES: u32 = 0x7e02_0000;

/// A call that is seen with more values of its selector than this is allowed with any.
const MAX_SELECTOR_VALUES: usize = 200;

/// The errors that say that a call is not to be had, where others speak only of that one use.
const REFUSALS: [i32; 3] = [libc::EPERM, libc::ENOSYS, libc::EAFNOSUPPORT];

/// Whether a call reaches so far that only its success is reason to allow it.
fn is_powerful(name: &str) -> bool {
    static ORDINARY: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let members = |group| tables::members(group).unwrap_or_default();
        let powerful = ["@privileged", "@keyring"].into_iter().flat_map(members).chain([
            "unshare",
            "setns",
            "userfaultfd",
            "process_vm_readv",
            "process_vm_writev",
        ]);
        // Whether a file can be given away depends on the file.
        let powerful: BTreeSet<_> = powerful.filter(|name| !name.contains("chown")).collect();
        members("@system-service").into_iter().filter(|name| !powerful.contains(name)).collect()
    });
    !ORDINARY.contains(name)
}

#[derive(Default)]
struct Tally {
    tries: u64,
    refusals: u64,
    errno: u16,
}

impl Tally {
    fn action(&self) -> Action {
        if self.refusals == self.tries { actions::with(ERRNO, self.errno) } else { ALLOW }
    }
}

pub struct Calls {
    with_arguments: bool,
    /// Each call, with how each value of its selector fared.
    named: BTreeMap<&'static str, BTreeMap<Option<u32>, Tally>>,
    nameless: BTreeMap<Abi, BTreeSet<u32>>,
}

impl Calls {
    pub fn new(with_arguments: bool) -> Self {
        Self { with_arguments, named: BTreeMap::new(), nameless: BTreeMap::new() }
    }

    fn tally(&mut self, call: &Call) -> Option<&mut Tally> {
        let name = call.name()?;
        let values = self.named.entry(name).or_default();
        let value =
            selector(name).filter(|_| self.with_arguments).map(|(index, mask)| call.arguments[index] as u32 & mask);
        let has_room = values.len() < MAX_SELECTOR_VALUES || values.contains_key(&value);
        Some(values.entry(value.filter(|_| has_room)).or_default())
    }

    /// Counts a call as it starts, since some never return.
    pub fn tried(&mut self, call: &Call) {
        match (self.tally(call), call.abi()) {
            (Some(tally), _) => tally.tries += 1,
            (None, Some(abi)) => {
                let numbers = self.nameless.entry(abi).or_default();
                if numbers.len() < MAX_SELECTOR_VALUES {
                    numbers.insert(call.number);
                }
            }
            (None, None) => {}
        }
    }

    pub fn returned(&mut self, call: &Call, result: Result<u64, u16>) {
        let Some((name, errno)) = call.name().zip(result.err()) else { return };
        let makes_namespace = name == "clone" && call.arguments[0] as u32 & NAMESPACES != 0;
        // The errors from 512 on only have the kernel start a call again.
        let is_refusal = REFUSALS.contains(&errno.into()) || (errno < 512 && (is_powerful(name) || makes_namespace));
        if let Some(tally) = self.tally(call).filter(|_| is_refusal) {
            tally.refusals += 1;
            tally.errno = errno;
        }
    }

    pub fn has_nameless(&self) -> bool {
        !self.nameless.is_empty()
    }

    /// Returns the names of the calls, or else their numbers.
    pub fn names(&self) -> Vec<String> {
        self.named.keys().map(|&name| name.into()).chain(self.nameless.values().flatten().map(u32::to_string)).collect()
    }

    /// Returns rules that allow what worked. What never did fails as it did, even where it could now succeed.
    pub fn rules(&self) -> String {
        let mut whole: IndexMap<Action, Vec<&str>> = IndexMap::from([(ALLOW, Vec::new())]);
        let mut in_part = Vec::new();
        for (&name, values) in &self.named {
            if let Some(tally) = values.get(&None) {
                let has_worked = values.values().any(|tally| tally.action() == ALLOW);
                whole.entry(if has_worked { ALLOW } else { tally.action() }).or_default().push(name);
                continue;
            }
            let mut by_action: IndexMap<Action, Vec<u32>> = IndexMap::new();
            for (value, tally) in values {
                by_action.entry(tally.action()).or_default().extend(value);
            }
            in_part.extend(
                by_action
                    .into_iter()
                    .map(|(action, values)| (action, format!("{action} {name} if {}", selecting(name, &values)))),
            );
        }
        let text = |action, condition| (action, language::rule(action, condition, None).text(language::schema()));
        let whole = whole
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(action, names)| text(action, Expr::text_in(CALL, names)));
        let nameless = self.nameless.iter().map(|(&abi, numbers)| {
            let numbers: Ranges = numbers.iter().map(|&number| u128::from(number)).collect();
            text(ALLOW, Expr::all([language::on([abi]), Expr::number_in(NUMBER, numbers)]))
        });
        let (allowed, failed): (Vec<_>, Vec<_>) =
            whole.chain(in_part).chain(nameless).partition(|(action, _)| action.permits);
        let lines = |rules: &[(Action, String)]| rules.iter().map(|(_, text)| format!("{text}\n")).collect::<String>();
        let heading = if failed.is_empty() { "" } else { "# These only ever failed, and go on failing.\n" };
        lines(&allowed) + heading + &lines(&failed)
    }
}

fn selector(name: &str) -> Option<(usize, u32)> {
    SELECTORS.iter().find(|selector| selector.0 == name).map(|selector| (selector.1, selector.2))
}

/// Returns the condition that a call's selector has one of these values.
fn selecting(name: &str, values: &[u32]) -> String {
    let abi = Abi::ALL.into_iter().find(|&abi| tables::exists(name, &[abi])).unwrap_or(Abi::X86_64);
    let (index, mask) = selector(name).unwrap_or_default();
    let mut field = arguments::field_text(name, abi, index);
    if mask != u32::MAX {
        field = format!(
            "{field} & ({})",
            arguments::mask_text(name, abi, index, mask.into()).replacen(
                " | CLONE_NEWUSER",
                "\n    | CLONE_NEWUSER",
                1
            )
        );
    }
    let texts: Vec<_> = values.iter().map(|&value| arguments::value_text(name, abi, index, value.into())).collect();
    // A set's members cannot be joined with `|`.
    if texts.len() == 1 || texts.iter().any(|text| text.contains('|')) {
        texts.iter().map(|text| format!("{field} == {text}")).collect::<Vec<_>>().join("\n    or ")
    } else {
        format!("{field} in {{ {} }}", texts.join(", "))
    }
}
