//! From names to numbers: rules on calls become rules on what the kernel shows a filter.
//!
//! This is what a `policy syscalls` means. It keeps the rules and their order, and optimises nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use limen_policy::lower::solve;
use limen_policy::{Diagnostic, Expr, FieldId, MAX_VALUES, Policy, Ranges, Relation, Rule, Set, Term, Test, ones};

use crate::abi::SKIPPED;
use crate::language::{self, ARCH, CALL, NUMBER, OTHER_ABIS, POINTER, TOLERATE, Width};
use crate::tables::{self, Syscall};
use crate::{Abi, actions, arguments, seccomp_data};

/// Resolves a policy for these ABIs. The first rule of the result is built in: it kills the calls of every other ABI.
pub fn resolve(policy: &Policy, abis: &[Abi]) -> Result<Policy, Diagnostic> {
    let kills_thread = policy.settings.get(OTHER_ABIS).is_some_and(|way| way == actions::KILL_THREAD.name);
    let kill = if kills_thread { actions::KILL_THREAD } else { actions::KILL };
    let skipped = abis.contains(&Abi::X32).then(|| (Abi::X32, Ranges::one(SKIPPED.into())));
    let others = !numbered(abis.iter().map(|&abi| (abi, abi.numbers())).chain(skipped));
    let mut rules = vec![language::built_in(OTHER_ABIS, kill, others)];
    let mut resolver = Resolver { abis, values: 0 };
    for rule in &policy.rules {
        let condition = resolver.condition(&rule.condition, None).map_err(|error| error.at(rule.span))?;
        rules.push(Rule { name: rule.name.clone(), ..language::rule(rule.outcome.action, condition, rule.span) });
    }
    let default = language::default_of(policy);
    if let Some(names) =
        policy.settings.get(TOLERATE).filter(|_| !default.permits && default.name != actions::ERRNO.name)
    {
        let condition = resolver.condition(&Expr::text_in(CALL, names.split(", ")), None)?;
        rules.push(language::built_in(TOLERATE, actions::with(actions::ERRNO, actions::EPERM), condition));
    }
    Ok(Policy { rules, defaults: policy.defaults.clone(), ..Policy::new(seccomp_data::schema()) })
}

pub fn resolve_condition(condition: &Expr, abis: &[Abi]) -> Result<Expr, Diagnostic> {
    Resolver { abis, values: 0 }.condition(condition, None)
}

/// Returns a condition that is true for these numbers of each ABI.
fn numbered(numbers: impl IntoIterator<Item = (Abi, Ranges)>) -> Expr {
    let mut by_arch: BTreeMap<u32, Ranges> = BTreeMap::new();
    for (abi, numbers) in numbers.into_iter().filter(|(_, numbers)| !numbers.as_slice().is_empty()) {
        let known = by_arch.entry(abi.audit()).or_default();
        *known = known.union(&numbers);
    }
    Expr::any(by_arch.into_iter().map(|(arch, numbers)| {
        Expr::all([
            Expr::number_in(seccomp_data::ARCH, Ranges::one(arch.into())),
            Expr::number_in(seccomp_data::NUMBER, numbers),
        ])
    }))
}

/// Returns the calls that a test names, if it is `call in …`.
pub fn listed_calls(condition: &Expr) -> Option<Vec<&'static Syscall>> {
    let Expr::Test(test) = condition else { return None };
    let is_list = test.term == Term::Field(CALL) && matches!(test.relation, Relation::In(_));
    is_list.then(|| words(condition).filter_map(tables::call).collect())
}

fn words(atom: &Expr) -> impl Iterator<Item = &[u8]> {
    let words = if let Some(Set::Strings(words)) = atom.set() { Some(words) } else { None };
    words.into_iter().flatten().map(Vec::as_slice)
}

struct Resolver<'a> {
    abis: &'a [Abi],
    values: usize,
}

/// Some numbers of each of some ABIs.
type Numbers = Vec<(Abi, Ranges)>;

/// The calls to which the rest of a rule limits it, if it does.
type Scope<'a> = Option<&'a [&'static Syscall]>;

impl Resolver<'_> {
    fn condition(&mut self, condition: &Expr, scope: Scope<'_>) -> Result<Expr, Diagnostic> {
        Ok(match condition {
            Expr::Const(value) => Expr::Const(*value),
            // Every call has every field.
            Expr::Field(_) => Expr::Const(true),
            Expr::Not(inner) => !self.condition(inner, scope)?,
            Expr::Or(parts) => Expr::any(self.each(parts, scope)?),
            Expr::And(parts) => Expr::all(self.each(parts, parts.iter().find_map(listed_calls).as_deref().or(scope))?),
            Expr::Test(test) => {
                let resolved = self.test(condition, test, scope)?;
                self.count(&resolved)?;
                resolved
            }
        })
    }

    fn each(&mut self, parts: &[Expr], scope: Scope<'_>) -> Result<Vec<Expr>, Diagnostic> {
        parts.iter().map(|part| self.condition(part, scope)).collect()
    }

    fn count(&mut self, resolved: &Expr) -> Result<(), Diagnostic> {
        resolved.each_atom(true, &mut |atom, _| {
            self.values += if let Some(Set::Numbers(ranges)) = atom.set() { ranges.as_slice().len() } else { 1 };
        });
        if self.values > MAX_VALUES {
            return Err(Diagnostic::error(None, format!("a policy's rules list at most {MAX_VALUES} values in all"))
                .hint("a call counts once for each ABI"));
        }
        Ok(())
    }

    fn test(&self, atom: &Expr, test: &Test, scope: Scope<'_>) -> Result<Expr, Diagnostic> {
        let unfit = || {
            Diagnostic::error(None, format!("a filter cannot test `{}`", atom.text(language::schema())))
                .hint("put one field first and compare it with constants; it can take `&` and `>>`")
        };
        let [field] = atom.fields()[..] else { return Err(unfit()) };
        let signed = |holds: Expr| if matches!(test.relation, Relation::NotIn(_)) { !holds } else { holds };
        let compare =
            |target: FieldId, bits: u32| narrowed(&test.renamed(field, target), target, bits).ok_or_else(unfit);
        if let Some(name) = language::argument_name(field) {
            compare(seccomp_data::argument(0), 64)?;
            let places = self.places(name, scope)?;
            let each = places.into_iter().map(|((index, bits), calls)| {
                Ok(Expr::all([numbered(calls), compare(seccomp_data::argument(index), bits)?]))
            });
            return each.collect::<Result<Vec<_>, _>>().map(Expr::any);
        }
        match (field, Width::of(field)) {
            (ARCH, _) => {
                let named = Abi::ALL.into_iter().filter(|abi| words(atom).any(|word| word == abi.name().as_bytes()));
                Ok(signed(numbered(named.map(|abi| (abi, abi.numbers())))))
            }
            (CALL, _) => {
                let calls: Vec<_> = words(atom).filter_map(tables::call).collect();
                let numbers = |abi| calls.iter().filter_map(|call| Some(u128::from(call.on(abi)?.number))).collect();
                Ok(signed(numbered(self.abis.iter().map(|&abi| (abi, numbers(abi))))))
            }
            (NUMBER, _) => compare(seccomp_data::NUMBER, 64),
            (POINTER, _) | (_, None) => compare(seccomp_data::POINTER, 64),
            (_, Some((Width::Raw, index))) => compare(seccomp_data::argument(index), 64),
            (_, Some((Width::Low, index))) => compare(seccomp_data::argument(index), 32),
            (_, Some((Width::AsRead, index))) => {
                // A condition that can never apply must still be one that a filter can test.
                compare(seccomp_data::argument(index), 64)?;
                let widths = self.widths(index, scope);
                let is_alone = widths.len() == 1;
                let each = widths.into_iter().map(|(bits, calls)| {
                    let mut parts = Vec::new();
                    if !is_alone {
                        parts.push(numbered(calls));
                    }
                    parts.push(compare(seccomp_data::argument(index), bits)?);
                    Ok(Expr::all(parts))
                });
                each.collect::<Result<Vec<_>, _>>().map(Expr::any)
            }
        }
    }

    /// Returns the calls in scope, by the index and the width of their argument of this name.
    fn places(&self, name: &str, scope: Scope<'_>) -> Result<BTreeMap<(usize, u32), Numbers>, Diagnostic> {
        let calls = scope.ok_or_else(|| {
            Diagnostic::error(None, format!("where `{name}` is depends on the call"))
                .hint(format!("list the calls before `if`, as in `allow openat if {name} == 0`"))
        })?;
        let mut places: BTreeMap<_, Numbers> = BTreeMap::new();
        for call in calls {
            arguments::require(call.name, name)?;
            for &abi in self.abis {
                if let Some((entry, index)) = call.on(abi).zip(arguments::index(call.name, abi, name)) {
                    let number = Ranges::one(entry.number.into());
                    places.entry((index, entry.bits(abi, index))).or_default().push((abi, number));
                }
            }
        }
        Ok(places)
    }

    /// Returns the calls in scope, by how many bits they read of an argument.
    fn widths(&self, index: usize, scope: Scope<'_>) -> BTreeMap<u32, Numbers> {
        let calls = scope.map_or_else(|| tables::calls().collect(), <[_]>::to_vec);
        let mut widths: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        for &abi in self.abis {
            let entries: Vec<_> = calls.iter().filter_map(|call| call.on(abi)).collect();
            let reading = |wanted: &dyn Fn(u32) -> bool| -> Ranges {
                entries
                    .iter()
                    .filter(|entry| wanted(entry.bits(abi, index)))
                    .map(|entry| u128::from(entry.number))
                    .collect()
            };
            for bits in [16, 32, 64] {
                // A number that is no call has the width of a register.
                let numbers = match scope {
                    None if bits == abi.register_bits() => abi.numbers().without(&reading(&|read| read != bits)),
                    _ => reading(&|read| read == bits),
                };
                if !numbers.as_slice().is_empty() {
                    widths.entry(bits).or_default().push((abi, numbers));
                }
            }
        }
        widths
    }
}

/// Returns the test, applied to the field's low bits alone. A negative number that fits those bits is cut to them.
fn narrowed(test: &Test, field: FieldId, bits: u32) -> Option<Expr> {
    let cut = |value: u128| if value >= ones(64) - ones(bits - 1) { value & ones(bits) } else { value };
    let cut_set = |set: &Set| match set {
        Set::Numbers(ranges) => {
            Some(Arc::new(Set::Numbers(ranges.as_slice().iter().map(|&(low, high)| (cut(low), cut(high))).collect())))
        }
        Set::Strings(_) => None,
    };
    let relation = match &test.relation {
        Relation::In(set) => Relation::In(cut_set(set)?),
        Relation::NotIn(set) => Relation::NotIn(cut_set(set)?),
        Relation::Compare(comparison, Term::Const(value)) => Relation::Compare(*comparison, Term::Const(cut(*value))),
        Relation::Compare(..) => return None,
    };
    let masked = solve(seccomp_data::schema(), &Test { relation, ..test.clone() })?;
    let mask = masked.mask & ones(bits);
    let term = if mask == ones(masked.bits) { Term::Field(field) } else { Term::Field(field).masked(mask) };
    Some(Expr::test(term, Relation::In(Arc::new(Set::Numbers(masked.set.window(0, ones(masked.bits)))))))
}

/// Returns a resolved test as `field & mask in ranges`.
pub fn parts(test: &Test) -> (FieldId, u64, Ranges) {
    let masked = solve(seccomp_data::schema(), test).expect("`resolve` keeps only tests that have this form");
    (masked.subject.field().expect("the subject is a field"), masked.mask as u64, masked.set)
}
