//! Filters that the proved checker has passed. There is no other way to make one.

use std::collections::BTreeSet;

use limen_bpf::classic::{Instruction, MAX_INSTRUCTIONS};
use limen_policy::Diagnostic;
use limen_proved::{CheckedFilter, Condition, Digit, Rejection, check_filter, run_filter};

use crate::actions::verdict;
use crate::seccomp_data::{self, ARCH, NUMBER};
use crate::statement::{statement, statement_within};
use crate::{Call, Error, Profile, describe_verdict, listing, lower, tables};

/// The rules that `verify` may evaluate in trying calls, once the checker has given up.
const MAX_TRIAL_WORK: usize = 2_000_000;

#[derive(Clone, Debug)]
pub struct Filter {
    checked: CheckedFilter,
    instructions: Vec<Instruction>,
}

impl Filter {
    /// Compiles a profile. Of a hardened one, the checker also confirms that the filter permits nothing that the policy
    /// as written denies.
    pub fn compile(profile: &Profile) -> Result<Self, Error> {
        let claim = match &profile.written {
            Some(written) => statement_within(&profile.resolved, &written.resolved),
            None => statement(&profile.resolved),
        };
        Self::meeting(profile, &claim)?.map_err(|difference| Error::Bug(difference.to_string()))
    }

    /// Compiles a profile, and has the checker hold the filter to `claim`. The inner error is how the two differ.
    pub(crate) fn meeting(
        profile: &Profile,
        claim: &limen_proved::Policy,
    ) -> Result<Result<Self, Verification>, Error> {
        let frequencies = &profile.remarks.frequencies;
        let instructions = lower::instructions(&profile.resolved, &profile.abis, frequencies).map_err(|length| {
            let needs = length.map(|length| format!(": it needs {length}")).unwrap_or_default();
            let message =
                format!("this policy does not fit the kernel's limit of {MAX_INSTRUCTIONS} instructions{needs}");
            let hint = "each value that an argument is compared with takes an instruction: use ranges and masks";
            profile.refuse(Diagnostic::error(None, message).hint(hint))
        })?;
        let bytes: Vec<u8> = instructions.iter().flat_map(|instruction| instruction.encode()).collect();
        match check_filter(claim, &bytes) {
            Ok(checked) => Ok(Ok(Self { checked, instructions })),
            Err(Rejection::Undecided) => Err(Error::Policy(
                profile.refuse(
                    Diagnostic::error(
                        None,
                        "this policy is too involved for the checker, and no filter is used unchecked",
                    )
                    .hint("too many of its rules each compare several arguments of one call"),
                ),
            )),
            Err(rejection) => Ok(Err(rejection.into())),
        }
    }

    /// Returns the bare array of `struct sock_filter`.
    pub fn bytes(&self) -> &[u8] {
        self.checked.bytes()
    }

    /// Returns a line of annotated assembly for each instruction.
    pub fn listing(&self) -> Vec<String> {
        listing::lines(&self.instructions)
    }
}

/// What the proved checker says of any compiler's filter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verification {
    /// The filter returns the policy's verdict on every call.
    Equal,
    Differs {
        call: Call,
        policy: u32,
        program: u32,
    },
    /// The kernel would refuse the filter, for this reason.
    Invalid(String),
    Undecided,
}

pub fn verify(profile: &Profile, program: &[u8]) -> Verification {
    let policy = statement(&profile.resolved);
    match check_filter(&policy, program) {
        Ok(_) => Verification::Equal,
        Err(Rejection::Undecided) => try_each_call(profile, &policy, program).unwrap_or(Verification::Undecided),
        Err(rejection) => rejection.into(),
    }
}

/// Looks for a call on which the program and the policy differ. Arithmetic that the checker cannot follow is seldom
/// right, so running the program often shows a difference.
fn try_each_call(profile: &Profile, policy: &limen_proved::Policy, program: &[u8]) -> Option<Verification> {
    let calls = profile.abis.iter().flat_map(|&abi| tables::calls().map(move |call| (abi, call.name)));
    let tries = calls.flat_map(|(abi, name)| [0, 1, u64::MAX].map(|value| Call::named(abi, name, [value; 6])));
    // A range of numbers that no call has starts just after one that does.
    let tries = tries.flatten().flat_map(|call| [call, Call { number: call.number + 1, ..call }]);
    let max_tries = MAX_TRIAL_WORK / policy.rules.len();
    let edges = policy.rules.iter().flat_map(|rule| edges(&rule.condition));
    tries.take(max_tries).chain(edges.take(max_tries)).find_map(|call| {
        let given =
            run_filter(program, &call.words()).ok().filter(|&given| given != verdict(profile.verdict(&call).0))?;
        let meant = policy.decide(&call.words());
        (meant != given).then_some(Verification::Differs { call, policy: meant, program: given })
    })
}

/// Returns the calls that a condition names, with one argument at a time on an edge of one of its ranges.
fn edges(condition: &Condition) -> impl Iterator<Item = Call> {
    let mut pending = vec![condition];
    let mut digits = BTreeSet::<Digit>::new();
    while let Some(condition) = pending.pop() {
        match condition {
            Condition::Const(_) => {}
            Condition::Between(places) => digits.extend(places),
            Condition::Not(inner) => pending.push(inner),
            Condition::All(parts) | Condition::Any(parts) => pending.extend(parts),
        }
    }
    let lows =
        |field| digits.iter().filter(move |digit| digit.word == seccomp_data::word(field)).map(|digit| digit.low);
    let named: Vec<_> = lows(NUMBER).flat_map(|number| lows(ARCH).map(move |arch| (number, arch))).collect();
    let of_arguments = digits.into_iter().filter(|digit| digit.word > seccomp_data::word(ARCH));
    let values = of_arguments.flat_map(|Digit { word, low, high, .. }| {
        [low, low.wrapping_sub(1), high.wrapping_add(1)].map(|value| (word, value))
    });
    values.flat_map(move |(word, value)| {
        let mut words = [0; 16];
        words[word as usize] = value;
        named.clone().into_iter().map(move |(number, arch)| Call { number, arch, ..Call::from_words(&words) })
    })
}

impl From<Rejection> for Verification {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Differs { input, policy, program } => {
                Self::Differs { call: Call::from_words(&input), policy, program }
            }
            Rejection::Unsafe(fault) => Self::Invalid(fault.to_string()),
            Rejection::Undecided => Self::Undecided,
        }
    }
}

impl std::fmt::Display for Verification {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Equal => f.write_str("equal: the program returns the policy's verdict on every call"),
            Self::Differs { call, policy, program } => {
                let policy = describe_verdict(*policy);
                let program = describe_verdict(*program);
                write!(f, "different: for {call} the policy says {policy}, and the program says {program}")
            }
            Self::Invalid(reason) => write!(f, "not a seccomp filter: {reason}"),
            Self::Undecided => {
                f.write_str("undecided: the checker could neither prove them equal nor find a difference")
            }
        }
    }
}
