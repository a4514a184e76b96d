//! Rules that are dead, shadowed, in conflict, or easier to get past than they look.

use std::ops::Range;

use super::space::Space;
use super::unions::{Unions, run_ends};
use super::{Example, MAX_WORK, ReadFailures};
use crate::diagram::{Bounded, Diagram, Store, TooLarge};
use crate::lower::Encoding;
use crate::{Cause, Diagnostic, Expr, Operator, Policy, Ranges, Relation, Rule, Set, Source, Term, Test, Truth};

/// After this many rules that were too involved to analyse, the rest are not tried.
const MAX_FAILURES: usize = 20;
/// The edges that the questions about all of a policy's rules may visit between them.
const TOTAL_WORK: usize = 50 * MAX_WORK;
/// The earlier rules that are taken from a region one by one, before all the rest are at once.
const MAX_GUESSES: usize = 64;
/// The search for the rules that shadow another stops once it has more than this.
const MAX_SHADOWING: usize = 16;

/// Returns warnings about the policy's written rules. A built-in rule is named only where it reverses one.
pub fn check(policy: &Policy, source: &Source) -> Vec<Diagnostic> {
    let mut store = Store::default();
    let Ok(mut checker) = Checker::new(&mut store, policy, source) else {
        return vec![Diagnostic::warning(None, "this policy is too involved to check for dead and shadowed rules")];
    };
    let mut warnings = Vec::new();
    let mut failures = 0;
    let mut work = TOTAL_WORK;
    for (index, rule) in policy.rules.iter().enumerate().filter(|(_, rule)| rule.span.is_some()) {
        match store.temporarily(|store| store.spending(&mut work, MAX_WORK, |store| checker.rule(store, index))) {
            Ok(found) => warnings.extend(found),
            Err(TooLarge) => {
                failures += 1;
                let is_last = failures == MAX_FAILURES || work == 0;
                let which = if is_last { "this rule and those after it are" } else { "this rule is" };
                warnings.push(Diagnostic::warning(rule.span, format!("{which} too involved to check for shadowing")));
                if is_last {
                    break;
                }
            }
        }
    }
    warnings
}

/// Returns the indices of the `questions` of which the policy permits no event. Each is first narrowed by those of the
/// `typical` conditions that leave something of it. A question that no event meets, or that is too involved to decide,
/// is left out.
pub fn unanswered(policy: &Policy, questions: &[Expr], typical: &[Expr]) -> Vec<usize> {
    if policy.defaults.iter().flatten().any(|action| action.permits) {
        return Vec::new();
    }
    let mut store = Store::default();
    let Ok((mut space, possible, matches)) = lower(&mut store, policy, &[questions, typical].concat()) else {
        return Vec::new();
    };
    let Ok(typical) = typical.iter().map(|condition| space.lower(&mut store, condition)).collect::<Bounded<Vec<_>>>()
    else {
        return Vec::new();
    };
    let permitting = matches.into_iter().zip(&policy.rules).filter(|(_, rule)| rule.outcome.action.permits);
    let permitted = Unions::new(&mut store, &Vec::from_iter(permitting.map(|(matches, _)| matches)));
    let mut is_unanswered = |store: &mut Store, question: &Expr| -> Bounded<bool> {
        let asked = space.lower(store, question)?.surely;
        let mut asked = store.and(asked, possible)?;
        for narrower in &typical {
            let narrowed = store.and(asked, narrower.surely)?;
            if narrowed != Diagram::FALSE {
                asked = narrowed;
            }
        }
        Ok(asked != Diagram::FALSE && !permitted.overlaps(store, asked)?)
    };
    let mut work = TOTAL_WORK;
    let found = (0..questions.len()).filter(|&index| {
        let ask = |store: &mut Store| is_unanswered(store, &questions[index]);
        store.temporarily(|store| store.spending(&mut work, MAX_WORK, ask)) == Ok(true)
    });
    found.collect()
}

/// Returns for each condition, an event that meets it and that the policy permits, or else denies, as asked.
pub fn examples(policy: &Policy, questions: &[(Expr, bool)]) -> Bounded<Vec<Option<Example>>> {
    let mut store = Store::default();
    let conditions: Vec<_> = questions.iter().map(|question| question.0.clone()).collect();
    let (mut space, possible, mut matches) = lower(&mut store, policy, &conditions)?;
    let mut permits: Vec<_> = policy.rules.iter().map(|rule| rule.outcome.action.permits).collect();
    for (kind, default) in policy.defaults.iter().enumerate() {
        matches.push(space.kinds(&mut store, 1 << kind));
        permits.push(default.is_none_or(|action| action.permits));
    }
    let unions = Unions::new(&mut store, &matches);
    let same_until = run_ends(&permits);
    let mut answer = |store: &mut Store, (condition, wanted): &(Expr, bool)| {
        let asked = space.lower(store, condition)?.surely;
        let asked = store.and(asked, possible)?;
        let can_skip = |run: Range<usize>| permits[run.start] != *wanted && same_until[run.start] >= run.end;
        unions.find(store, asked, matches.len(), &can_skip, &mut |store, rule| {
            let shared = store.and(asked, matches[rule])?;
            let decided = unions.subtract(store, shared, rule)?;
            Ok(space.example(store, decided))
        })
    };
    store.allow(10 * MAX_WORK);
    questions.iter().map(|question| store.temporarily(|store| answer(store, question))).collect()
}

/// Returns the space of events, the events that are possible, and where each rule matches.
fn lower(store: &mut Store, policy: &Policy, also: &[Expr]) -> Bounded<(Space, Diagram, Vec<Diagram>)> {
    let conditions: Vec<_> = policy.rules.iter().map(|rule| &rule.condition).chain(also).collect();
    let mut space = Space::new(policy.schema, &conditions, ReadFailures::Excluded, |_| true);
    store.allow(10 * MAX_WORK);
    let possible = space.possible(store)?;
    let matches = policy.rules.iter().map(|rule| Ok(space.matches(store, rule)?.surely)).collect::<Bounded<_>>()?;
    Ok((space, possible, matches))
}

struct Checker<'a> {
    policy: &'a Policy,
    source: &'a Source,
    space: Space,
    possible: Diagram,
    matches: Vec<Diagram>,
    unions: Unions,
    /// For each rule, where its run of rules that are alike in action and origin ends.
    alike_until: Vec<usize>,
    first_written: usize,
}

impl<'a> Checker<'a> {
    fn new(store: &mut Store, policy: &'a Policy, source: &'a Source) -> Bounded<Self> {
        let (space, possible, matches) = lower(store, policy, &[])?;
        let unions = Unions::new(store, &matches);
        let classes: Vec<_> = policy.rules.iter().map(|rule| (rule.outcome.action, rule.span.is_some())).collect();
        let first_written = classes.iter().position(|class| class.1).unwrap_or(0);
        Ok(Self { policy, source, space, possible, matches, unions, alike_until: run_ends(&classes), first_written })
    }

    fn rule(&mut self, store: &mut Store, index: usize) -> Bounded<Vec<Diagnostic>> {
        let rule = &self.policy.rules[index];
        let region = store.and(self.matches[index], self.possible)?;
        if region == Diagram::FALSE {
            let message = format!("dead rule: no event can match {}", self.name(index));
            return Ok(vec![Diagnostic::warning(rule.span, message).hint("its conditions rule each other out")]);
        }
        let order = if self.unclaimed(store, region, index)? == Diagram::FALSE {
            self.shadow(store, index, region)?
        } else {
            self.conflict(store, index, region)?
        };
        Ok(order.into_iter().chain(self.gap(store, rule)?).collect())
    }

    /// Returns a region whose example no rule before `end` matches, or false if there is no such event in it. Usually
    /// the first example will do, which spares subtracting thousands of rules.
    fn unclaimed(&self, store: &mut Store, mut region: Diagram, end: usize) -> Bounded<Diagram> {
        for _ in 0..MAX_GUESSES {
            let claimed = self.unions.first_at(store, &self.space.point(store, region), end);
            let Some(rule) = claimed.filter(|_| region != Diagram::FALSE) else { return Ok(region) };
            if self.unions.is_whole() {
                break;
            }
            // Rules that have no union would multiply here too, so only those that matter are taken away.
            region = store.without(region, self.matches[rule])?;
        }
        self.unions.subtract(store, region, end)
    }

    fn name(&self, index: usize) -> String {
        let rule = &self.policy.rules[index];
        match (&rule.name, rule.span) {
            (Some(name), _) => format!("`{name}`"),
            (None, span) => {
                format!("the rule on {}", self.source.place(span.unwrap_or_default()))
            }
        }
    }

    fn shadow(&self, store: &mut Store, index: usize, region: Diagram) -> Bounded<Option<Diagnostic>> {
        let rules = &self.policy.rules;
        // A built-in rule that does the same is no news: files often repeat those.
        let mut shadowing = Vec::new();
        let mut shown = region;
        let is_enough = |found: &[usize]| found.len() > MAX_SHADOWING && found.last() >= Some(&self.first_written);
        let divided = self.unions.divide(store, region, index, &|_| false, &mut |_, earlier, part| {
            if earlier >= self.first_written || rules[earlier].outcome.action != rules[index].outcome.action {
                if shadowing.is_empty() {
                    shown = part;
                }
                shadowing.push(earlier);
            }
            if is_enough(&shadowing) { Err(TooLarge) } else { Ok(()) }
        });
        let has_more = is_enough(&shadowing);
        if !has_more {
            divided?;
        }
        let agrees = |earlier: usize| rules[earlier].outcome == rules[index].outcome;
        let only_built_in = shadowing.iter().all(|&earlier| earlier < self.first_written);
        let reversed = self.is_covered_by_built_ins(store, region, &shadowing)?;
        if only_built_in && !reversed {
            return Ok(None);
        }
        let mut names: Vec<_> = shadowing.iter().take(3).map(|&earlier| self.name(earlier)).collect();
        if has_more {
            names.push("many more".into());
        } else if shadowing.len() > 3 {
            names.push(format!("{} more", shadowing.len() - 3));
        }
        let message = format!("shadowed rule: {} never decides, because of {}", self.name(index), names.join(", "));
        let hint = if only_built_in {
            "built-in rules come first"
        } else if !has_more && shadowing.iter().all(|&earlier| agrees(earlier)) {
            "it adds nothing, and can go"
        } else {
            "the first match wins: move it up, or remove it"
        };
        let example =
            self.space.example(store, shown).filter(|example| self.decider(example) == shadowing.first().copied());
        Ok(Some(Diagnostic {
            example: example.map(|e| e.to_string()),
            ..Diagnostic::warning(rules[index].span, message).hint(hint)
        }))
    }

    /// Whether the built-in rules among these cover the region between them.
    fn is_covered_by_built_ins(&self, store: &mut Store, region: Diagram, rules: &[usize]) -> Bounded<bool> {
        let mut built_in = rules.iter().filter(|&&rule| rule < self.first_written);
        Ok(built_in.try_fold(region, |rest, &rule| store.without(rest, self.matches[rule]))? == Diagram::FALSE)
    }

    /// Warns if an earlier rule with another action takes part of this one, and is not just an exception to it.
    fn conflict(&self, store: &mut Store, index: usize, region: Diagram) -> Bounded<Option<Diagnostic>> {
        let rules = &self.policy.rules;
        let harmless = |earlier: usize| {
            earlier < self.first_written || rules[earlier].outcome.action == rules[index].outcome.action
        };
        let can_skip = |run: Range<usize>| harmless(run.start) && self.alike_until[run.start] >= run.end;
        let found = self.unions.find(store, region, index, &can_skip, &mut |store, earlier| {
            let elsewhere = store.without(self.matches[earlier], region)?;
            if !store.overlap(elsewhere, self.possible)? {
                return Ok(None);
            }
            let shared = store.and(self.matches[earlier], region)?;
            let decided = self.unclaimed(store, shared, earlier)?;
            let both_match = |example: &Example| {
                [earlier, index]
                    .iter()
                    .all(|&rule| rules[rule].condition.evaluate(self.policy.schema, example) == Truth::True)
            };
            Ok(self.space.example(store, decided).filter(both_match).map(|example| (earlier, example)))
        })?;
        Ok(found.map(|(earlier, example)| {
            let this = self.name(index);
            let other = self.name(earlier);
            let message = format!("conflicting rules: {this} and {other} overlap, and disagree");
            let hint = format!("{other} comes first, so it is `{}` there", rules[earlier].outcome.action);
            Diagnostic {
                example: Some(example.to_string()),
                ..Diagnostic::warning(rules[index].span, message).hint(hint)
            }
        }))
    }

    fn decider(&self, example: &Example) -> Option<usize> {
        self.policy.decide(example).map_or(Cause::Default, |decision| decision.cause).rule()
    }

    /// Warns of a denial that an event gets past by lacking a field: `drop if a != b` does not drop an event that has
    /// no `a`.
    fn gap(&mut self, store: &mut Store, rule: &Rule) -> Bounded<Option<Diagnostic>> {
        let schema = self.policy.schema;
        let mut negations = Vec::new();
        let closed = rule.condition.rewrite(true, &mut |atom, positive| match atom {
            Expr::Test(test) if positive && test.list(schema).is_none() => {
                let Relation::NotIn(set) = &test.relation else { return None };
                // A mask alone asks for a bit to be set, which is no negation.
                if matches!(test.term, Term::Binary(Operator::And, ..)) && **set == Set::Numbers(Ranges::one(0)) {
                    return None;
                }
                let negation = !Expr::Test(Box::new(Test { relation: Relation::In(set.clone()), ..(**test).clone() }));
                negations.push((atom.clone(), negation.clone()));
                Some(negation)
            }
            _ => None,
        });
        if rule.outcome.action.permits || negations.is_empty() {
            return Ok(None);
        }
        let meant = self.space.matches(store, &Rule { condition: closed, ..rule.clone() })?.surely;
        let written = self.space.matches(store, rule)?.surely;
        let gap = store.without(meant, written)?;
        let gap = store.and(gap, self.possible)?;
        let permitted = self.permitted(store, gap)?;
        Ok(self.space.example(store, permitted).and_then(|example| {
            let differs = |(atom, negation): &&(Expr, Expr)| {
                atom.evaluate(schema, &example) != negation.evaluate(schema, &example)
            };
            let (atom, negation) = negations.iter().find(differs)?;
            let message = format!("an event without `{}` gets past this rule", schema.field(atom.fields()[0]).name);
            let warning = Diagnostic::warning(rule.span, message).hint(format!("write `{}`", negation.text(schema)));
            Some(Diagnostic { example: Some(example.to_string()), ..warning })
        }))
    }

    /// Returns a part of the region that a written rule or the default permits, if there is one.
    fn permitted(&self, store: &mut Store, region: Diagram) -> Bounded<Diagram> {
        let mut found = Diagram::FALSE;
        let rest = self.unions.divide(store, region, self.matches.len(), &|_| false, &mut |_, index, part| {
            let rule = &self.policy.rules[index];
            if found == Diagram::FALSE && rule.span.is_some() && rule.outcome.action.permits {
                found = part;
            }
            Ok(())
        })?;
        let open = self.policy.defaults.iter().enumerate().filter(|(_, action)| action.is_some_and(|a| a.permits));
        let open = self.space.kinds(store, open.map(|(kind, _)| 1 << kind).sum());
        if found == Diagram::FALSE { store.and(rest, open) } else { Ok(found) }
    }
}
