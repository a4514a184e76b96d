//! Policies for a network, and the verbs that only the network has.

use std::sync::Arc;

use limen_error::Error;
use limen_gateway::Action;
use limen_network::{Confinement, Layer, Site, advice};
use limen_policy::{LoadedPolicy, Refusal, Schema, Source};

use super::{Language, Run};
use crate::check::{Report, Reports};
use crate::input::{self, AnyPolicy};
use crate::output::Output;
use crate::target::TargetOptions;
use crate::{
    Outcome, announce, approve, confine, demo, login, managed, portrait, restore, serve, sign, suggestions, versions,
};

pub struct Network;

impl Network {
    /// Any file that no boundary claims ends up here, so its own faults are reported before those of the flags.
    fn read_without(&self, source: &Arc<Source>, machine: &TargetOptions) -> Result<LoadedPolicy, Refusal> {
        let loaded = self.read(source)?;
        machine.forbid(source, self.subject())?;
        Ok(loaded)
    }
}

impl Language for Network {
    fn schema(&self) -> &'static Schema {
        limen_network::fields::schema()
    }

    fn subject(&self) -> &'static str {
        "a network"
    }

    /// The network claims no file, since it gets all that are left.
    fn recognises(&self, _source: &Arc<Source>) -> bool {
        false
    }

    fn read(&self, source: &Arc<Source>) -> Result<LoadedPolicy, Refusal> {
        input::parse(source.clone())
    }

    fn load(&self, source: &Arc<Source>, machine: &TargetOptions) -> Result<AnyPolicy, Error> {
        Ok(AnyPolicy::Network(input::warned(self.read_without(source, machine)?)))
    }

    fn check(&self, source: &Arc<Source>, machine: &TargetOptions) -> Result<Reports, Refusal> {
        let LoadedPolicy { source, policy, mut warnings } = self.read_without(source, machine)?;
        Confinement::new(vec![Layer::new(source.clone(), policy.clone(), Site::default())])?.verify()?;
        warnings.extend(advice::check(&policy, &source));
        Ok(vec![Ok(Report::accepted(source, &policy, warnings))])
    }
}

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Put back a backup; or with no file, the applied policies that the kernel lacks
    Restore(restore::Options),
    /// Show what was learned of a device on the network, and enforce it
    Confine(confine::Options),
    /// List what confined devices lack, the likeliest needs first
    Suggestions(suggestions::Options),
    /// Allow what a suggestion names
    Accept(suggestions::Which),
    /// Drop a suggestion for good
    Dismiss(suggestions::Which),
    /// Let all of a device's traffic pass for a while, and record what is new
    Pause(confine::Pause),
    /// List the versions of a device's policy, or show what one changed
    Versions(versions::Options),
    /// Take back the last change to a device's policy
    Undo(versions::Undo),
    /// Give a device on the network a name
    Name(portrait::Name),
    /// Print an address that logs in to the page once
    Login(login::Options),
    /// Show the MUD files that wait for approval, or approve one
    Approve(approve::Options),
    /// Cut devices on the managed network off
    Quarantine(managed::Quarantine),
    /// Fetch devices' MUD files again now
    Refresh(managed::Refresh),
    /// Tell the daemon a device's MUD URL, the certificate that has it, or its static address
    Announce(announce::Options),
    /// Tell the daemon of a lease, as dnsmasq's --dhcp-script
    Dnsmasq(announce::Hook),
    /// Sign a MUD file
    Sign(sign::Options),
    #[command(hide = true)]
    Worker(serve::Worker),
    /// Learn, confine and mend a camera, in a home made for the purpose
    Demo(demo::Options),
}

impl Run for Verb {
    fn run(self, out: &mut Output) -> Outcome {
        match self {
            Self::Restore(options) => restore::run(&options, out),
            Self::Confine(options) => confine::run(&options, out),
            Self::Suggestions(options) => suggestions::list(&options, out),
            Self::Accept(which) => suggestions::answer(&which, Action::Accept, out),
            Self::Dismiss(which) => suggestions::answer(&which, Action::Dismiss, out),
            Self::Pause(options) => confine::pause(&options, out),
            Self::Versions(options) => versions::run(&options, out),
            Self::Undo(options) => versions::undo(&options, out),
            Self::Name(options) => portrait::name(options, out),
            Self::Login(options) => login::run(&options, out),
            Self::Approve(options) => approve::run(&options, out),
            Self::Quarantine(options) => managed::quarantine(options, out),
            Self::Refresh(options) => managed::refresh(options, out),
            Self::Announce(options) => announce::run(options, out),
            Self::Dnsmasq(hook) => announce::relay(&hook),
            Self::Sign(options) => sign::run(&options, out),
            Self::Worker(worker) => serve::work(&worker),
            Self::Demo(options) => demo::run(&options, out),
        }
    }
}
