//! Compiled filters, as rules.

use std::fmt::Write;
use std::sync::Arc;

use indexmap::IndexMap;
use limen_policy::diagram::{Bounded, Diagram};
use limen_policy::{Action, Diagnostic, Expr, Ranges, Refusal, Source};
use limen_proved::run_filter;

use crate::actions::{KILL, KILL_THREAD, taken_on, verdict};
use crate::arguments::number;
use crate::language::{self, CALL};
use crate::profile::{Origin, Remarks};
use crate::seccomp_data::ARCH;
use crate::verdicts::{Verdicts, named_calls, named_numbers};
use crate::{Abi, Call, MAX_INSTRUCTIONS, Profile, Target, Verification, tables, verify};

/// An `arch` that no machine has.
const NO_ARCH: u32 = 0;

/// Whether a file is a bare array of `struct sock_filter`. One ends in a return, whose bytes no text has.
pub fn is_program(bytes: &[u8]) -> bool {
    let (instructions, rest) = bytes.as_chunks::<8>();
    rest.is_empty()
        && instructions.len() <= MAX_INSTRUCTIONS
        && matches!(instructions.last(), Some([0x06 | 0x16, 0, 0, 0, ..]))
}

/// Returns the rules that filters amount to, if all are in force together. The oldest comes first.
///
/// The proved checker confirms the rules of each filter. Putting several together is only tested.
pub fn decompile(name: &str, filters: &[&[u8]], target: &Target) -> Result<Profile, Refusal> {
    let refuse = |message: String| Refusal::new(&Arc::new(Source::new(name, "")), Diagnostic::error(None, message));
    let too_involved = |_| refuse("this filter has arithmetic or tests that rules cannot say".into());
    let machine = target.abis.first().ok_or_else(|| refuse("Limen has no table of this machine's calls".into()))?;
    let mut verdicts = Verdicts::default();
    let mut together: Option<(Diagram, Profile)> = None;
    for filter in filters {
        run_filter(filter, &[0; 16]).map_err(|fault| refuse(format!("not a seccomp filter: {fault}")))?;
        let root = verdicts.of_program(filter).map_err(too_involved)?;
        let profile = Rules::profile(&mut verdicts, root, *machine, name).map_err(too_involved)??;
        match verify(&profile, &on_known_abis(filter, &profile)) {
            Verification::Equal => {}
            other => return Err(refuse(format!("the checker does not confirm the rules of this filter; {other}"))),
        }
        together = Some(match together {
            None => (root, profile),
            Some((older, _)) => {
                let root = verdicts.stacked(older, root).map_err(too_involved)?;
                (root, Rules::profile(&mut verdicts, root, *machine, name).map_err(too_involved)??)
            }
        });
    }
    let (_, profile) = together.ok_or_else(|| refuse("there is no filter".into()))?;
    Ok(Profile { remarks: Arc::new(Remarks { origin: Origin::Program, ..Remarks::default() }), ..profile })
}

/// Returns the filter as rules can have it: the calls of other machines are killed, and each return value is the plain
/// one for the action that the kernel takes.
fn on_known_abis(filter: &[u8], profile: &Profile) -> Vec<u8> {
    use limen_bpf::classic::{Instruction, Test};
    let other = Call { arch: NO_ARCH, ..Call::default() };
    let mut instructions = Vec::new();
    if run_filter(filter, &other.words()) != Ok(verdict(profile.verdict(&other).0)) {
        let to_filter = (1..=profile.abis.len() as u8).rev();
        let tests = profile.abis.iter().zip(to_filter);
        instructions.push(Instruction::Load { word: 1 });
        instructions.extend(tests.map(|(abi, yes)| Instruction::Branch {
            test: Test::Equals(abi.audit()),
            yes,
            no: 0,
        }));
        instructions.extend([Instruction::Return(verdict(profile.verdict(&other).0)), Instruction::And(0)]);
    }
    let own = filter.as_chunks::<8>().0.iter().map(|&bytes| match bytes {
        [0x06, 0, _, _, value @ ..] => Instruction::Return(verdict(taken_on(u32::from_le_bytes(value)))).encode(),
        other => other,
    });
    instructions.into_iter().map(Instruction::encode).chain(own).flatten().collect()
}

/// One call's rules: each action, with its condition unless it is the last.
type Steps = Vec<(Action, Option<String>)>;

struct Rules<'a> {
    verdicts: &'a mut Verdicts,
    root: Diagram,
    abis: Vec<Abi>,
    default: Action,
}

impl<'a> Rules<'a> {
    fn profile(
        verdicts: &'a mut Verdicts,
        root: Diagram,
        machine: Abi,
        name: &str,
    ) -> Bounded<Result<Profile, Refusal>> {
        let elsewhere = verdicts.given(root, ARCH, NO_ARCH);
        let kills = verdicts.constant(elsewhere).map(taken_on).filter(|action| [KILL, KILL_THREAD].contains(action));
        let own = machine.with_companions();
        let is_covered = |abi: &Abi| {
            let is_like_others = verdicts.numbers(root, *abi).keys().all(|&child| child == elsewhere);
            // A filter that does not kill the calls of other machines is taken to be for this one.
            if kills.is_some() {
                !is_like_others
            } else {
                own.contains(abi) || verdicts.given(root, ARCH, abi.audit()) != elsewhere
            }
        };
        let all: indexmap::IndexSet<_> = own.iter().copied().chain(Abi::ALL).collect();
        let mut abis: Vec<_> = all.into_iter().filter(is_covered).collect();
        if abis.is_empty() {
            abis.push(machine);
        }
        let default = usual_action(verdicts, root, abis[0]);
        let names: Vec<_> = abis.iter().map(|abi| abi.name()).collect();
        let mut text = format!("policy syscalls\narch {}\n", names.join(", "));
        if kills == Some(KILL_THREAD) {
            text += "other-arch kill-thread\n";
        }
        let mut rules = Self { verdicts, root, abis, default };
        let _ = write!(text, "default {default}\n\n{}{}", rules.named()?, rules.nameless()?);
        Ok(Profile::of_text(name, text.trim_end(), &rules.abis))
    }

    /// Returns the rules for one call. The case that is hardest to say comes last, where it needs no condition.
    fn steps(&mut self, diagram: Diagram, call: &Call) -> Bounded<Steps> {
        let cases = self.verdicts.cases(diagram);
        let mut said: Vec<_> =
            cases.into_iter().map(|(value, region)| (taken_on(value), self.verdicts.text(region, call))).collect();
        said.sort_by_key(|(action, text)| match text {
            // Leaving a case to the default saves a rule.
            Ok(Some(text)) => text.len() + if *action == self.default { 80 } else { 0 },
            _ => usize::MAX,
        });
        let last = said.pop().map(|(action, _)| (action, None)).filter(|last| last.0 != self.default);
        said.into_iter().map(|(action, text)| Ok((action, text?))).chain(last.map(Ok)).collect()
    }

    fn named(&mut self) -> Bounded<String> {
        let mut by_call: IndexMap<&str, IndexMap<Steps, Vec<Abi>>> = IndexMap::new();
        for abi in self.abis.clone() {
            for (name, call) in named_calls(abi) {
                let steps = self.steps(self.verdicts.at(self.root, &call), &call)?;
                by_call.entry(name).or_default().entry(steps).or_default().push(abi);
            }
        }
        let mut groups: IndexMap<(Steps, Vec<Abi>), Vec<&str>> = IndexMap::new();
        for (name, variants) in by_call {
            let is_alike = variants.len() == 1;
            for (steps, abis) in variants {
                groups.entry((steps, if is_alike { Vec::new() } else { abis })).or_default().push(name);
            }
        }
        groups.sort_by_cached_key(|(steps, abis), _| (abis.clone(), steps.iter().any(|step| step.1.is_some())));
        let mut text = String::new();
        for ((steps, abis), names) in groups {
            for (action, condition) in steps {
                let rule = language::rule(action, Expr::text_in(CALL, names.iter().copied()), None);
                text += &line(rule.text(language::schema()), &abis, None, condition);
            }
        }
        Ok(text)
    }

    fn nameless(&mut self) -> Bounded<String> {
        let mut text = String::new();
        for abi in self.abis.clone() {
            let named = named_numbers(abi);
            for (diagram, numbers) in self.verdicts.numbers(self.root, abi) {
                let numbers = numbers.without(&named);
                let Some(&(first, _)) = numbers.as_slice().first() else { continue };
                for (action, condition) in
                    self.steps(diagram, &Call { number: first as u32, arch: abi.audit(), ..Call::default() })?
                {
                    text += &line(action.to_string(), &[abi], Some(numbers_text(&numbers)), condition);
                }
            }
        }
        Ok(text)
    }
}

/// Returns the action that most of an ABI's calls get, among those that a number with no name gets too.
fn usual_action(verdicts: &Verdicts, root: Diagram, abi: Abi) -> Action {
    let named = named_numbers(abi);
    let candidates =
        verdicts.numbers(root, abi).into_iter().filter(|(_, numbers)| !numbers.without(&named).as_slice().is_empty());
    let calls = |numbers: &Ranges| {
        tables::calls().filter(|call| call.on(abi).is_some_and(|entry| numbers.contains(entry.number.into()))).count()
    };
    let usual = candidates.filter_map(|(diagram, numbers)| Some((calls(&numbers), verdicts.constant(diagram)?))).max();
    usual.map_or(KILL, |(_, value)| taken_on(value))
}

pub fn numbers_text(numbers: &Ranges) -> String {
    let range = |&(low, high): &(u128, u128)| {
        if low == high { number(low as u64) } else { format!("{}..{}", number(low as u64), number(high as u64)) }
    };
    format!("nr in {{ {} }}", numbers.as_slice().iter().map(range).collect::<Vec<_>>().join(", "))
}

fn line(start: String, abis: &[Abi], numbers: Option<String>, arguments: Option<String>) -> String {
    let on = (!abis.is_empty()).then(|| language::on(abis.iter().copied()).text(language::schema()));
    let mut parts: Vec<_> = on.into_iter().chain(numbers).collect();
    parts.extend(
        arguments.map(|text| if !parts.is_empty() && text.contains(" or ") { format!("({text})") } else { text }),
    );
    if parts.is_empty() { format!("{start}\n") } else { format!("{start} if {}\n", parts.join(" and ")) }
}
