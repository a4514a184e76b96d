//! Checks bytes from anywhere against a policy.

use limen_proved::{Interpreter, MAX_WORDS, Plan, RecordPolicy, Refusal, Tree, check_program};

use super::conditions::digits;
use super::{MAX_INSTRUCTIONS, emit, guess};

/// The steps that one try at a check may take.
const FUEL: usize = 2_000_000;
/// The further steps that a try may take for each instruction and each digit.
const FUEL_PER_PART: usize = 64;
/// The most records to try.
const MAX_TRIES: usize = 2000;
/// The most instructions and digits that trying records may visit.
const MAX_TRIAL_WORK: usize = 200_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verification {
    Equal,
    /// Both verdicts are from running the specification on this record.
    Differs {
        record: Vec<u8>,
        policy: u32,
        program: u32,
    },
    /// The program does not decode, or faults on some record.
    Invalid(String),
    /// The program is not built as [`super::compile`] builds programs, and no record was found on which it differs from
    /// the policy.
    Undecided,
}

pub fn verify(policy: &RecordPolicy, bytes: &[u8]) -> Verification {
    if bytes.len() > 8 * MAX_INSTRUCTIONS {
        return Verification::Invalid(format!("it has more than {MAX_INSTRUCTIONS} instructions"));
    }
    if policy.words.len() > MAX_WORDS {
        return Verification::Undecided;
    }
    let rules = &policy.policy.rules;
    let parts = bytes.len() / 8 + rules.iter().map(|rule| digits(&rule.condition).count()).sum::<usize>();
    let fuel = u32::try_from(FUEL + FUEL_PER_PART * parts).unwrap_or(u32::MAX);

    let (own, trees) = emit(policy).unwrap_or_default();
    // The emitter's merges are bounded already.
    let mut answer = check_program(policy, bytes, &trees, if own == bytes { u32::MAX } else { fuel });
    if trees.len() != 1 && matches!(answer, Err(Refusal::Undecided)) {
        let whole = Tree { end: (bytes.len() / 8) as u32, plan: halves(0, rules.len() as u32) };
        answer = check_program(policy, bytes, &[whole], fuel);
    }
    let suspect_words = match answer {
        Ok(_) => return Verification::Equal,
        Err(Refusal::TreeDiffers(words)) => words,
        Err(Refusal::Undecodable | Refusal::Undecided) => Vec::new(),
    };
    try_records(policy, bytes, &suspect_words, (MAX_TRIAL_WORK / (parts + 1)).clamp(16, MAX_TRIES))
}

fn halves(start: u32, end: u32) -> Plan {
    let middle = start.midpoint(end);
    if middle == start {
        Plan::Rule(start)
    } else {
        Plan::Merge(Box::new([halves(start, middle), halves(middle, end)]))
    }
}

fn try_records(policy: &RecordPolicy, bytes: &[u8], suspect_words: &[u32], tries: usize) -> Verification {
    let decide = policy.decider();
    let interpreter = Interpreter::new(bytes);
    let rng = &mut fastrand::Rng::with_seed(0);
    for _ in 0..tries {
        let record = guess::record(policy, suspect_words, rng);
        match (decide(&record), interpreter.run(&record)) {
            (_, Err(fault)) => return Verification::Invalid(fault.to_string()),
            (policy, Ok(program)) if policy != program => return Verification::Differs { record, policy, program },
            _ => {}
        }
    }
    match policy.size.checked_sub(1).map(|size| interpreter.run(&vec![0; size.into()])) {
        None | Some(Ok(u32::MAX)) => Verification::Undecided,
        Some(_) => Verification::Invalid("it does not refuse a record that is too short".to_owned()),
    }
}
