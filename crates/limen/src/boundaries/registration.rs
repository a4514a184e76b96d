//! What a boundary can register. Every part is optional.

use std::sync::Arc;

use clap::{ArgMatches, Command, Subcommand};
use limen_daemon::Registration;
use limen_error::Error;
use limen_policy::{LoadedPolicy, Refusal, Schema, Source, analysis};

use crate::Outcome;
use crate::check::{Report, Reports};
use crate::input::{self, AnyPolicy};
use crate::output::Output;
use crate::target::TargetOptions;

pub struct Boundary {
    /// Its key in the JSON of `status` and `remove`.
    pub name: &'static str,
    /// False if the build leaves it out. Its policies are then recognised only to be refused.
    pub is_guarded: bool,
    pub language: Option<&'static dyn Language>,
    pub verbs: Option<Verbs>,
    /// Its table in the settings, which is its service's name. A build without the service accepts the table too.
    pub section: Option<&'static str>,
    pub service: Option<Registration>,
    pub status: Option<ReadStatus>,
    pub release: Option<Release>,
}

impl Boundary {
    /// A boundary that has registered nothing yet.
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            is_guarded: true,
            language: None,
            verbs: None,
            section: None,
            service: None,
            status: None,
            release: None,
        }
    }
}

/// A boundary's policies. The provided methods give `check`, `show`, `fmt`, `diff` and `fields` for Limen's language.
pub trait Language: Sync {
    fn schema(&self) -> &'static Schema;

    /// The words that complete "this is a policy for".
    fn subject(&self) -> &'static str;

    /// What to tell a user who gives such a policy where one for a network is needed.
    fn hint_if_not_network(&self) -> &'static str {
        "this command takes a policy for a network"
    }

    /// Whether a file is meant for this boundary, in any of its formats, be it sound or not.
    fn recognises(&self, source: &Arc<Source>) -> bool {
        limen_policy::boundary_of(source).eq_ignore_ascii_case(self.schema().boundary.name)
    }

    /// How many bytes of a file can be read in another tool's format that resembles Limen's language.
    fn foreign_reach(&self, _source: &Arc<Source>) -> Option<usize> {
        None
    }

    /// Reads a file in any of the boundary's formats, for the provided [`Self::load`] and [`Self::check`].
    fn read(&self, source: &Arc<Source>) -> Result<LoadedPolicy, Refusal> {
        let policy = limen_policy::parse(source, &[self.schema()]).map_err(|error| Refusal::new(source, error))?;
        Ok(LoadedPolicy { source: source.clone(), policy, warnings: Vec::new() })
    }

    /// Reads a file, and prints its warnings.
    fn load(&self, source: &Arc<Source>, machine: &TargetOptions) -> Result<AnyPolicy, Error> {
        machine.forbid(source, self.subject())?;
        Ok(AnyPolicy::Other { subject: self.subject(), loaded: input::warned(self.read(source)?) })
    }

    /// Finds what `limen check` reports of a file.
    fn check(&self, source: &Arc<Source>, machine: &TargetOptions) -> Result<Reports, Refusal> {
        machine.forbid(source, self.subject())?;
        let LoadedPolicy { source, policy, mut warnings } = self.read(source)?;
        warnings.extend(analysis::check(&policy, &source));
        Ok(vec![Ok(Report::accepted(source, &policy, warnings))])
    }

    /// The named groups that rules can use, each with its members.
    fn groups(&self) -> Vec<(&'static str, Vec<&'static str>)> {
        Vec::new()
    }
}

/// An enum of verbs, each with its arguments.
pub trait Run: Subcommand {
    fn run(self, out: &mut Output) -> Outcome;
}

/// A [`Run`] without its type, so that a table can hold it.
#[derive(Clone, Copy)]
pub struct Verbs {
    pub add_to: fn(Command) -> Command,
    pub has: fn(&str) -> bool,
    pub run: fn(&ArgMatches, &mut Output) -> Outcome,
}

impl Verbs {
    pub const fn of<V: Run>() -> Self {
        Self {
            add_to: V::augment_subcommands,
            has: V::has_subcommand,
            run: |matches, out| V::from_arg_matches(matches).unwrap_or_else(|error| error.exit()).run(out),
        }
    }
}

/// Reads a boundary's part of `limen status`. The argument is false if only some of the network's devices were asked
/// for, and the part is then empty.
pub type ReadStatus = fn(is_wanted: bool) -> Result<StatusPart, Error>;

#[derive(Default)]
pub struct StatusPart {
    pub json: serde_json::Value,
    pub lines: Vec<String>,
    pub has_policies: bool,
    /// What keeps a policy from being in force. Any problem makes `status` exit with 1.
    pub problems: Vec<String>,
    pub warnings: Vec<String>,
}

/// A boundary's part of `limen remove --all`.
#[derive(Clone, Copy)]
pub struct Release {
    /// What is printed before the list of what was lifted.
    pub heading: &'static str,
    /// Lifts everything, and returns the names of what it lifted.
    pub run: fn() -> Result<Vec<String>, Error>,
}
