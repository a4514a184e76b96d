//! Policies shaped like those for peripherals, each with records that its rules match.

use fastrand::Rng;
use limen_proved::{Condition, Digit, Operator, Policy, RecordPolicy, Rule, Term};

pub const SIZE: u16 = 3400;
const PRESENT: u8 = 1;
const UNREADABLE: u8 = 2;

pub fn load(offset: u16, bytes: u8) -> Term {
    Term::Load { offset, bytes }
}

pub fn binary(operator: Operator, left: Term, right: Term) -> Term {
    Term::Binary(operator, Box::new(left), Box::new(right))
}

pub fn equals(word: u32, value: u32) -> Condition {
    Condition::Between(vec![Digit { word, mask: u32::MAX, low: value, high: value }])
}

/// Returns a rule for each condition, numbered from 0.
pub fn numbered(words: Vec<Term>, conditions: Vec<Condition>) -> RecordPolicy {
    let rules: Vec<_> =
        conditions.into_iter().zip(0..).map(|(condition, verdict)| Rule { condition, verdict }).collect();
    RecordPolicy { size: SIZE, words, policy: Policy { default: rules.len() as u32, rules } }
}

/// The word of a field's state, and the values that a rule wants of its other words.
type Test = (u32, Vec<(u32, u32)>);

/// Builds the words of a record. Word 0 is the kind of event.
struct Fields {
    words: Vec<Term>,
    end: u16,
}

impl Fields {
    fn new() -> Self {
        Self { words: vec![load(0, 1)], end: 1 }
    }

    /// Adds a field: a state, and then words of these sizes.
    fn add(&mut self, sizes: &[u8]) -> u32 {
        let state = self.words.len() as u32;
        for &bytes in [1].iter().chain(sizes) {
            self.words.push(load(self.end, bytes));
            self.end += u16::from(bytes);
        }
        state
    }

    /// Adds a list: words that say whether one of sixteen items is 1, 2, 3 and so on.
    fn add_list(&mut self, questions: u64) -> u32 {
        let state = self.add(&[]);
        let items = self.end;
        for wanted in 1..=questions {
            let differs = |item: u16| binary(Operator::Xor, load(items + 4 * item, 4), Term::Const(wanted));
            let borrows = (0..16).map(|item| binary(Operator::Subtract, differs(item), Term::Const(1)));
            let any = borrows.reduce(|a, b| binary(Operator::Or, a, b)).unwrap();
            self.words.push(binary(Operator::ShiftRight, any, Term::Const(63)));
        }
        self.end += 64;
        state
    }

    /// Builds a sample. Each rule becomes two: one where it holds, and one where it may.
    fn sample(self, rules: &[Vec<Test>], rng: &mut Rng) -> Sample {
        let holds = |(state, values): &Test| {
            let values = values.iter().map(|&(word, value)| equals(word, value));
            Condition::All([equals(*state, PRESENT.into())].into_iter().chain(values).collect())
        };
        let may_hold = |test: &Test| Condition::Any(vec![equals(test.0, UNREADABLE.into()), holds(test)]);
        let of_kind = |tests: Vec<_>| Condition::All([vec![equals(0, 1)], tests].concat());
        let both =
            |tests: &Vec<Test>| [tests.iter().map(holds).collect(), tests.iter().map(may_hold).collect()].map(of_kind);
        let records = (0..100).map(|_| self.record(&rules[rng.usize(..rules.len())], rng)).collect();
        Sample { policy: numbered(self.words, rules.iter().flat_map(both).collect()), records }
    }

    fn record(&self, tests: &[Test], rng: &mut Rng) -> Vec<u8> {
        let mut record = vec![0; SIZE.into()];
        record[0] = 1;
        for (state, values) in tests {
            let Term::Load { offset: start, .. } = self.words[*state as usize] else { unreachable!() };
            record[usize::from(start)] = if rng.u8(..8) == 0 { rng.u8(..3) } else { PRESENT };
            for (&(word, value), item) in values.iter().zip(0..) {
                let (offset, bytes, value) = match self.words[word as usize] {
                    Term::Load { offset, bytes } => (offset, bytes.into(), value),
                    _ => (start + 1 + 4 * item, 4, word - state),
                };
                record[offset.into()..][..bytes].copy_from_slice(&value.to_le_bytes()[..bytes]);
            }
        }
        record
    }
}

pub struct Sample {
    pub policy: RecordPolicy,
    pub records: Vec<Vec<u8>>,
}

/// Builds rules on a vendor and a product. If `detailed`, half have a serial number, and half ask about a list.
pub fn devices(rules: u64, detailed: bool) -> Sample {
    let mut fields = Fields::new();
    let rng = &mut Rng::with_seed(rules);
    let vendor = fields.add(&[2]);
    let product = fields.add(&[2]);
    let serial = fields.add(&[4; 7]);
    let list = fields.add_list(8);
    let rule = |_| {
        let mut tests = vec![
            (vendor, vec![(vendor + 1, 31 * rng.u32(..2000))]),
            (product, vec![(product + 1, rng.u32(..1 << 16))]),
        ];
        if detailed && rng.bool() {
            let length = rng.u32(2..=6);
            let text = (0..length).map(|word| (serial + 2 + word, rng.u32(..)));
            tests.push((serial, [(serial + 1, 4 * length)].into_iter().chain(text).collect()));
        }
        if detailed && rng.bool() {
            tests.push((list, (0..rng.u32(1..=3)).map(|_| (list + rng.u32(1..=8), 1)).collect()));
        }
        tests
    };
    let rules: Vec<_> = (0..rules).map(rule).collect();
    fields.sample(&rules, rng)
}

/// Builds rules on one to three of thirty fields.
pub fn unrelated(rules: u64) -> Sample {
    let mut fields = Fields::new();
    let rng = &mut Rng::with_seed(rules);
    let states: Vec<_> =
        (0..30).map(|field| (fields.add(&[1 << (field % 3)]), u32::MAX >> (32 - (8 << (field % 3))))).collect();
    let rule = |_| {
        let how_many = rng.usize(1..=3);
        let chosen = rng.choose_multiple(&states, how_many);
        chosen.into_iter().map(|&(state, max)| (state, vec![(state + 1, rng.u32(..=max))])).collect()
    };
    let rules: Vec<_> = (0..rules).map(rule).collect();
    fields.sample(&rules, rng)
}

/// Builds rules on one string of 256 words.
pub fn strings(rules: u64) -> Sample {
    let mut fields = Fields::new();
    let rng = &mut Rng::with_seed(rules);
    let text = fields.add(&[4; 256]);
    let rules: Vec<_> =
        (0..rules).map(|_| vec![(text, (1..=256).map(|word| (text + word, rng.u32(..))).collect())]).collect();
    fields.sample(&rules, rng)
}
