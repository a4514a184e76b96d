//! The least policy that allows the calls that were seen.

use std::collections::{BTreeMap, BTreeSet};

use limen_policy::{Expr, Policy, Ranges};
use serde_json::{Value, json};

use crate::actions::{self, ALLOW, EPERM, ERRNO};
use crate::language::{self, CALL, NUMBER, Width};
use crate::{Abi, Call, Profile};

/// The calls that are many calls in one, each with the argument that selects among them. All those arguments are 32
/// bits wide.
const SELECTORS: [(&str, usize); 7] =
    [("socket", 0), ("socketpair", 0), ("socketcall", 0), ("ipc", 0), ("ioctl", 1), ("prctl", 0), ("personality", 0)];

/// The calls that any program may come to need, though a trial seldom shows it: to start, end and be interrupted.
const ALWAYS_ALLOWED: [&str; 6] = ["execve", "exit", "exit_group", "restart_syscall", "rt_sigreturn", "sigreturn"];

/// A call that is seen with more values of its selector than this is allowed with any.
const MAX_SELECTOR_VALUES: usize = 200;

#[derive(Debug)]
pub struct Learned {
    with_arguments: bool,
    abis: Vec<Abi>,
    /// Each call that was seen, with the values of its selector argument.
    calls: BTreeMap<&'static str, BTreeSet<u32>>,
    nameless: BTreeMap<Abi, BTreeSet<u32>>,
}

impl Learned {
    /// Starts with no calls seen. `with_arguments` also learns socket families, `ioctl` requests and the like.
    pub fn new(with_arguments: bool) -> Self {
        Self {
            with_arguments,
            abis: Abi::native().into_iter().collect(),
            calls: BTreeMap::new(),
            nameless: BTreeMap::new(),
        }
    }

    pub fn record(&mut self, call: &Call) {
        let Some(abi) = call.abi() else { return };
        if !self.abis.contains(&abi) {
            self.abis.push(abi);
        }
        let (values, value) = match call.name() {
            Some(name) => {
                (self.calls.entry(name).or_default(), selector(name).map(|index| call.arguments[index] as u32))
            }
            None => (self.nameless.entry(abi).or_default(), Some(call.number)),
        };
        if let Some(value) = value
            && values.len() <= MAX_SELECTOR_VALUES
        {
            values.insert(value);
        }
    }

    pub fn has_nameless_calls(&self) -> bool {
        !self.nameless.is_empty()
    }

    /// Records a call if `profile` leaves it to its default, and that does not simply allow it.
    pub fn record_new(&mut self, call: &Call, profile: &Profile) {
        let (action, place) = profile.verdict(call);
        let catch_all = profile.policy().catch_all().and_then(|rule| rule.span);
        let is_covered = call.abi().is_some_and(|abi| profile.abis().contains(&abi));
        if action != ALLOW && is_covered && (place.is_none() || place == catch_all) {
            self.record(call);
        }
    }

    /// Returns the names of the calls that were seen, or else their numbers.
    pub fn seen(&self) -> Vec<String> {
        let numbers = self.nameless.values().flatten().map(u32::to_string);
        self.calls.keys().map(|&name| name.into()).chain(numbers).collect()
    }

    /// Returns the rules for the calls that were seen, and for no others.
    pub fn rules(&self) -> String {
        let rules = self.policy(self.seen_plain().collect()).rules;
        rules.iter().map(|rule| rule.text(language::schema()) + "\n").collect::<String>() + &self.choice_rules()
    }

    fn seen_plain(&self) -> impl Iterator<Item = &'static str> {
        self.calls.keys().copied().filter(|name| self.choices().all(|chosen| chosen.0 != *name))
    }

    /// Returns the calls that are allowed with any arguments.
    fn plain(&self) -> BTreeSet<&'static str> {
        let always = ALWAYS_ALLOWED
            .into_iter()
            .filter(|name| self.abis.iter().any(|&abi| Call::named(abi, name, [0; 6]).is_some()));
        self.seen_plain().chain(always).collect()
    }

    /// Returns the calls that are allowed with only some values of their selector, each with that argument's index and
    /// those values.
    fn choices(&self) -> impl Iterator<Item = (&'static str, usize, &BTreeSet<u32>)> {
        let observed = SELECTORS.into_iter().filter_map(|(name, index)| Some((name, index, self.calls.get(name)?)));
        observed.filter(|(_, _, values)| self.with_arguments && values.len() <= MAX_SELECTOR_VALUES)
    }

    fn policy(&self, plain: BTreeSet<&str>) -> Policy {
        let mut policy = language::policy(actions::with(ERRNO, EPERM), &self.abis);
        let numbers = |values: &BTreeSet<u32>| values.iter().map(|&value| u128::from(value)).collect::<Ranges>();
        let nameless = self
            .nameless
            .iter()
            .map(|(&abi, values)| Expr::all([language::on([abi]), Expr::number_in(NUMBER, numbers(values))]));
        let conditions = (!plain.is_empty()).then(|| Expr::text_in(CALL, plain)).into_iter().chain(nameless);
        policy.rules.extend(conditions.map(|condition| language::rule(ALLOW, condition, None)));
        policy
    }

    /// Returns the policy in Limen's language, with constants by name.
    pub fn text(&self) -> String {
        self.policy(self.plain()).to_string() + &self.choice_rules()
    }

    fn choice_rules(&self) -> String {
        let mut text = String::new();
        for (name, index, values) in self.choices() {
            let values: Vec<_> = values.iter().map(|&value| constant_for(name, value)).collect();
            let field = language::schema().field(Width::AsRead.field(index)).name;
            text += &match &values[..] {
                [only] => format!("allow {name} if {field} == {only}\n"),
                _ => format!("allow {name} if {field} in {{ {} }}\n", values.join(", ")),
            };
        }
        text
    }

    /// Returns the policy as an OCI profile, which cannot hold calls that have no name.
    pub fn oci(&self) -> Value {
        let entry = |names: Value, args: Value| json!({ "names": names, "action": "SCMP_ACT_ALLOW", "args": args });
        let mut entries = vec![json!({ "names": self.plain(), "action": "SCMP_ACT_ALLOW" })];
        for (name, index, values) in self.choices() {
            let equals =
                |value| json!([{ "index": index, "value": u32::MAX, "valueTwo": value, "op": "SCMP_CMP_MASKED_EQ" }]);
            entries.extend(values.iter().map(|value| entry(json!([name]), equals(value))));
        }
        let abis: Vec<_> = self.abis.iter().map(|abi| format!("SCMP_ARCH_{}", abi.name().to_uppercase())).collect();
        json!({ "defaultAction": "SCMP_ACT_ERRNO", "defaultErrnoRet": EPERM, "architectures": abis, "syscalls": entries })
    }
}

fn selector(name: &str) -> Option<usize> {
    SELECTORS.iter().find(|selector| selector.0 == name).map(|selector| selector.1)
}

/// Returns the name of a chosen value, if exactly one fits, and else its number.
fn constant_for(call: &str, value: u32) -> String {
    let fits = |name: &str| match call {
        "socket" | "socketpair" => name.starts_with("AF_") && !matches!(name, "AF_LOCAL" | "AF_ROUTE"),
        "ioctl" => ["TC", "TIOC", "FIO"].iter().any(|prefix| name.starts_with(prefix)) && value >> 8 & 0xff == 0x54,
        "prctl" => {
            name.starts_with("PR_CAPBSET_")
                || (name.starts_with("PR_SET_") || name.starts_with("PR_GET_"))
                    && !name.starts_with("PR_SET_MM_")
                    && !name.ends_with("_ANON_NAME")
        }
        _ => false,
    };
    let has_value =
        |name: &str| crate::tables::constant(name).is_some_and(|on| on.iter().all(|on| on.1 == u64::from(value)));
    match crate::tables::constant_names().into_iter().filter(|name| fits(name) && has_value(name)).collect::<Vec<_>>()[..]
    {
        [name] => name.into(),
        _ if value < 0x1000 => value.to_string(),
        _ => format!("{value:#x}"),
    }
}
