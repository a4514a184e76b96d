//! Asks a policy whether it denies a call, and whether it permits one.

use limen_policy::Expr;
use limen_policy::diagram::{Bounded, Diagram};

use crate::actions::taken_on;
use crate::resolve::resolve_condition;
use crate::verdicts::Verdicts;
use crate::{Abi, Call, Profile};

/// A call that a policy denies, with some or all of its arguments.
#[derive(Clone, Copy)]
pub struct Denial {
    pub example: Call,
    pub is_whole: bool,
    /// A rule in the file denies it, and not the default.
    pub is_written: bool,
}

pub struct Questions<'a> {
    pub profile: &'a Profile,
    verdicts: Verdicts,
}

impl<'a> Questions<'a> {
    pub fn new(profile: &'a Profile) -> Self {
        Self { profile, verdicts: Verdicts::default() }
    }

    fn calls<'b>(&self, name: &'b str) -> impl Iterator<Item = Call> + use<'a, 'b> {
        self.profile.abis.iter().filter_map(move |&abi: &Abi| Call::named(abi, name, [0; 6]))
    }

    fn region(&mut self, call: &Call, permits: bool) -> Bounded<Diagram> {
        let verdicts = self.verdicts.of_call(&self.profile.resolved, call)?;
        Ok(self.verdicts.matching(verdicts, |value| taken_on(value).permits == permits))
    }

    /// Returns how a call is denied on each ABI that does so. Rules that are too involved count as denying a part.
    pub fn denials(&mut self, name: &str) -> Vec<Denial> {
        let mut denials = Vec::new();
        for call in self.calls(name) {
            let Ok(denied) = self.region(&call, false) else {
                denials.push(Denial { example: call, is_whole: false, is_written: true });
                continue;
            };
            if let Some(example) = self.verdicts.example(denied, &call) {
                let is_written = self.profile.verdict(&example).1.is_some();
                denials.push(Denial { example, is_whole: denied == Diagram::TRUE, is_written });
            }
        }
        denials
    }

    /// Whether a call goes ahead with any arguments, on some ABI.
    pub fn is_free(&mut self, name: &str) -> bool {
        self.calls(name).any(|call| self.region(&call, true) == Ok(Diagram::TRUE))
    }

    /// Returns a use of one of these calls that meets a condition and is permitted, or may be.
    pub fn permitted(&mut self, names: &[&str], condition: &Expr) -> Option<Call> {
        let resolved = resolve_condition(condition, &self.profile.abis).expect("a filter can test this condition");
        let calls: Vec<_> = names.iter().flat_map(|name| self.calls(name)).collect();
        calls.into_iter().find_map(|call| {
            let both = self.region(&call, true).and_then(|permitted| {
                let meets = self.verdicts.condition(&resolved, Some(&call))?;
                self.verdicts.store.and(permitted, meets)
            });
            both.map_or(Some(call), |both| self.verdicts.example(both, &call))
        })
    }
}
