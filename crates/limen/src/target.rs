//! The flags that say which machine and process a policy for system calls is read for.

use std::sync::Arc;

use limen_policy::{Refusal, Source};
use limen_syscalls::{Abi, Target};
#[cfg(feature = "syscalls")]
use {
    crate::output::diagnose,
    limen_error::Error,
    limen_syscalls::{Profile, review::Chosen},
};

use crate::input;

#[derive(clap::Args, Clone, Default)]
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
    /// Close the ways around its rules. All verbs do so by default, but `show` and `diff`
    #[arg(long, overrides_with = "no_harden")]
    harden: bool,
    /// Give the file exactly the meaning that its own runtime does, with the ways around its rules left open
    #[arg(long)]
    no_harden: bool,
    /// The verb tells what a file says, wherever that will be enforced.
    #[cfg(feature = "syscalls")]
    #[arg(skip)]
    is_review: bool,
}

impl TargetOptions {
    /// None of these flags may be given with a policy for another boundary.
    pub fn forbid(&self, source: &Arc<Source>, boundary: &str) -> Result<(), Refusal> {
        if !self.arch.is_empty() || !self.cap.is_empty() || self.filter.is_some() || self.harden || self.no_harden {
            return Err(input::wrong_kind(
                source,
                boundary,
                "leave out --arch, --cap, --filter, --harden and --no-harden",
            ));
        }
        Ok(())
    }

    /// Returns the same flags, for a verb that hardens only when it is told to.
    pub fn for_review(&self) -> Self {
        Self {
            #[cfg(feature = "syscalls")]
            is_review: true,
            ..self.clone()
        }
    }
}

#[cfg(feature = "syscalls")]
impl TargetOptions {
    pub fn with_no_harden(no_harden: bool) -> Self {
        Self { no_harden, ..Self::default() }
    }

    /// Whether `--harden` was given, and so only that meaning counts.
    pub fn insists_on_hardening(&self) -> bool {
        self.harden
    }

    pub fn chosen(&self) -> Chosen {
        Chosen { machine: !self.arch.is_empty(), capabilities: !self.cap.is_empty() }
    }

    pub fn target(&self) -> Target {
        let mut target = Target::default();
        target.harden = self.harden || !(self.no_harden || self.is_review);
        if !self.arch.is_empty() {
            target.abis.clone_from(&self.arch);
        }
        target.capabilities.clone_from(&self.cap);
        target.filter.clone_from(&self.filter);
        target
    }

    /// Reads the chosen filter, and prints its warnings.
    pub fn read(&self, source: &Arc<Source>) -> Result<Profile, Error> {
        let profile = limen_syscalls::read(source, &self.target())?;
        diagnose(profile.source(), profile.warnings());
        Ok(profile)
    }
}
