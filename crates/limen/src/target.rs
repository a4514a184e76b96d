//! The flags that say which machine and process a policy for system calls is read for.

use std::sync::Arc;

use limen_policy::{Refusal, Source};
use limen_syscalls::{Abi, Target};
#[cfg(feature = "syscalls")]
use {
    crate::output::diagnose,
    limen_error::Error,
    limen_syscalls::{Profile, advice},
};

use crate::input;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "For system calls")]
pub struct TargetOptions {
    /// The machine's ABI, by default this one's; repeat it to cover others too
    #[arg(long, value_name = "ABI", value_delimiter = ',')]
    arch: Vec<Abi>,
    /// A capability that an OCI profile's `includes` and `excludes` see; none by default
    #[arg(long, value_name = "CAP", value_delimiter = ',', value_parser = Target::capability)]
    cap: Vec<String>,
    /// Which filter, in a file that has several
    #[arg(long, value_name = "NAME")]
    filter: Option<String>,
    /// Close the ways around its rules that `check` reports
    #[arg(long)]
    harden: bool,
}

impl TargetOptions {
    /// None of these flags may be given with a policy for another boundary.
    pub fn forbid(&self, source: &Arc<Source>, boundary: &str) -> Result<(), Refusal> {
        if !self.arch.is_empty() || !self.cap.is_empty() || self.filter.is_some() || self.harden {
            return Err(input::wrong_kind(source, boundary, "leave out --arch, --cap, --filter and --harden"));
        }
        Ok(())
    }
}

#[cfg(feature = "syscalls")]
impl TargetOptions {
    fn target(&self) -> Target {
        let mut target = Target::default();
        if !self.arch.is_empty() {
            target.abis.clone_from(&self.arch);
        }
        target.capabilities.clone_from(&self.cap);
        target.filter.clone_from(&self.filter);
        target
    }

    fn finish(&self, profile: Profile) -> Result<Profile, Refusal> {
        if self.harden { advice::harden(&profile) } else { Ok(profile) }
    }

    /// Reads each filter of a file.
    pub fn read_all(&self, source: &Arc<Source>) -> Result<Vec<Result<Profile, Refusal>>, Refusal> {
        let profiles = limen_syscalls::read_all(source, &self.target())?;
        Ok(profiles.into_iter().map(|profile| self.finish(profile?)).collect())
    }

    /// Reads the chosen filter, and prints its warnings.
    pub fn read(&self, source: &Arc<Source>) -> Result<Profile, Error> {
        let profile = self.finish(limen_syscalls::read(source, &self.target())?)?;
        diagnose(source, profile.warnings());
        Ok(profile)
    }
}
