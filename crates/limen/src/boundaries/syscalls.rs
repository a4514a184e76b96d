//! Policies for system calls.

use std::collections::BTreeSet;
use std::sync::Arc;

use limen_policy::{Schema, Source};
#[cfg(feature = "syscalls")]
use {
    crate::check::{Report, Reports},
    crate::input::AnyPolicy,
    crate::target::TargetOptions,
    limen_error::Error,
    limen_policy::Refusal,
    limen_syscalls::{Filter, Profile, advice},
};

use super::Language;

pub struct Syscalls;

impl Language for Syscalls {
    fn schema(&self) -> &'static Schema {
        limen_syscalls::schema()
    }

    fn subject(&self) -> &'static str {
        "system calls"
    }

    fn hint_if_not_network(&self) -> &'static str {
        "`limen run` enforces it"
    }

    fn recognises(&self, source: &Arc<Source>) -> bool {
        limen_syscalls::recognises(source)
    }

    #[cfg(feature = "syscalls")]
    fn load(&self, source: &Arc<Source>, machine: &TargetOptions) -> Result<AnyPolicy, Error> {
        Ok(AnyPolicy::Syscalls(machine.read(source)?.into()))
    }

    #[cfg(feature = "syscalls")]
    fn check(&self, source: &Arc<Source>, machine: &TargetOptions) -> Result<Reports, Refusal> {
        let reports = limen_syscalls::read_all(source, &machine.target())?.into_iter().map(|read| match read {
            Ok(profile) => check_filter(&profile),
            Err(refusal) => Ok(refusal.into()),
        });
        Ok(reports.collect())
    }

    fn groups(&self) -> Vec<(&'static str, Vec<&'static str>)> {
        let with_members = |name| {
            let calls: BTreeSet<_> = limen_syscalls::members(name).into_iter().flatten().collect();
            (name, calls.into_iter().collect())
        };
        limen_syscalls::group_names().map(with_members).collect()
    }
}

#[cfg(feature = "syscalls")]
fn check_filter(profile: &Profile) -> Result<Report, Error> {
    let source = profile.source().clone();
    let report = match Filter::compile(profile) {
        Ok(_) => Report::accepted(
            source,
            profile.as_written().policy(),
            [profile.warnings(), &advice::check(profile)].concat(),
        ),
        Err(limen_syscalls::Error::Policy(refusal)) => Report { source, ..refusal.into() },
        Err(other) => return Err(other.into()),
    };
    Ok(Report { filter: profile.name().map(String::from), ..report })
}
