//! A policy, read for one machine.

use std::sync::Arc;

use limen_policy::{Action, Diagnostic, Policy, Refusal, Rule, Source, Span};

use crate::language::{ABIS, stated_abis};
use crate::resolve::resolve;
use crate::{Abi, Call, tables};

/// The machine and the process that a policy is read for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Target {
    /// The machine's own ABI, then any others to cover.
    pub abis: Vec<Abi>,
    /// The process's capabilities, for a profile's `includes` and `excludes`, as [`Target::capability`] gives them.
    pub capabilities: Vec<String>,
    /// The major and minor version, for a profile's `minKernel`.
    pub kernel: (u32, u32),
    /// Which of a file's filters is meant.
    pub filter: Option<String>,
}

/// The default target is this machine, and no capabilities.
impl Default for Target {
    fn default() -> Self {
        let kernel = parse_version(&rustix::system::uname().release().to_string_lossy()).unwrap_or_default();
        Self { abis: Abi::native().into_iter().collect(), capabilities: Vec::new(), kernel, filter: None }
    }
}

impl Target {
    /// Returns a capability's full name, in capitals.
    pub fn capability(name: &str) -> Result<String, String> {
        let name = name.trim().to_ascii_uppercase();
        let name = if name.starts_with("CAP_") { name } else { format!("CAP_{name}") };
        tables::constant(&name).map(|_| name.clone()).ok_or_else(|| {
            let near = limen_policy::closest(&name, tables::constant_names());
            format!(
                "unknown capability `{name}`{}",
                near.map(|near| format!(": did you mean `{near}`?")).unwrap_or_default()
            )
        })
    }

    /// Returns the ABIs to cover: the target's own, then these.
    pub(crate) fn with(&self, others: impl IntoIterator<Item = Abi>) -> Vec<Abi> {
        self.abis.iter().copied().chain(others).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}

pub(crate) fn parse_version(text: &str) -> Option<(u32, u32)> {
    let mut numbers = text.trim().split(|c: char| !c.is_ascii_digit()).map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub(crate) source: Arc<Source>,
    pub(crate) name: Option<String>,
    pub(crate) policy: Policy,
    pub(crate) abis: Vec<Abi>,
    pub(crate) resolved: Policy,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Profile {
    pub(crate) fn new(source: &Arc<Source>, policy: Policy, target: &Target) -> Result<Self, Refusal> {
        let refuse = |error| Refusal::new(source, error);
        let abis = match stated_abis(&policy.settings) {
            None => target.with([]),
            Some(stated) => match target.abis.iter().find(|abi| !stated.contains(abi)) {
                None => target.with(stated),
                Some(missing) => {
                    let message = format!("this policy is for {}, and not for {missing}", policy.settings[ABIS]);
                    let hint = format!("add {missing} to its `arch` line, or choose one of those with --arch");
                    return Err(refuse(Diagnostic::error(None, message).hint(hint)));
                }
            },
        };
        let resolved = resolve(&policy, &abis).map_err(refuse)?;
        Ok(Self { source: source.clone(), name: None, policy, abis, resolved, warnings: Vec::new() })
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// Returns the filter's name, in a file that names its filters.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Returns the policy in Limen's language, whatever format it came in.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// Returns the policy's rules, after the built-in one, as rules on the numbers that the kernel shows a filter.
    pub fn resolved(&self) -> &Policy {
        &self.resolved
    }

    /// Returns the ABIs that the profile covers, the machine's own first. A call of any other is killed.
    pub fn abis(&self) -> &[Abi] {
        &self.abis
    }

    /// Returns the warnings from reading the file.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Returns what happens to a call, and the rule that says so unless it is the default.
    pub fn decide(&self, call: &Call) -> (Action, Option<String>) {
        let (action, rule) = self.deciding(call);
        (action, rule.map(|rule| rule.label(&self.source)))
    }

    /// Returns what happens to a call, and where the rule that says so is written.
    pub(crate) fn verdict(&self, call: &Call) -> (Action, Option<Span>) {
        let (action, rule) = self.deciding(call);
        (action, rule.and_then(|rule| rule.span))
    }

    fn deciding(&self, call: &Call) -> (Action, Option<&Rule>) {
        let decision = self.resolved.decide(call).expect("the default covers every call");
        (decision.action, decision.cause.rule().map(|index| &self.resolved.rules[index]))
    }

    /// Returns a copy of the profile with another policy.
    pub(crate) fn revised(&self, policy: Policy) -> Result<Self, Refusal> {
        let resolved = resolve(&policy, &self.abis).map_err(|error| self.refuse(error))?;
        Ok(Self { policy, resolved, ..self.clone() })
    }

    pub(crate) fn refuse(&self, diagnostic: Diagnostic) -> Refusal {
        Refusal::new(&self.source, diagnostic)
    }
}
