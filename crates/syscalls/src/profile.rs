//! A policy, read for one machine.

use std::sync::Arc;

use limen_policy::{Action, Diagnostic, Policy, Refusal, Rule, Source, Span};

use crate::actions::{LOG, errno};
use crate::harden::is_hardening;
use crate::language::{self, ABIS, FLAGS, NO_HARDEN, OTHER_ABIS, default_of, schema, stated_abis};
use crate::lower::Frequencies;
use crate::read::Variants;
use crate::resolve::resolve;
use crate::{Abi, Access, Call, tables};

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
    /// Whether the ways around a rule are closed. If not, a file means exactly what its own runtime takes it to.
    pub harden: bool,
}

/// The default target is this machine, with no capabilities, and hardened.
impl Default for Target {
    fn default() -> Self {
        let kernel = parse_version(&rustix::system::uname().release().to_string_lossy()).unwrap_or_default();
        Self { abis: Abi::native().into_iter().collect(), capabilities: Vec::new(), kernel, filter: None, harden: true }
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

/// The formats in which a policy can come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Limen,
    Oci,
    Firecracker,
    Systemd,
    Minijail,
    Program,
}

/// What a reader finds beside the rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    pub origin: Origin,
    pub warnings: Vec<Diagnostic>,
    /// What an OCI profile says for any machine, capability and kernel.
    pub variants: Variants,
    pub gaps: Vec<Gap>,
    pub frequencies: Frequencies,
}

/// What a runtime leaves open of a restriction that it means to make. Hardening closes it.
#[derive(Clone, Debug)]
pub(crate) struct Gap {
    pub name: &'static str,
    pub setting: &'static str,
    pub calls: Vec<&'static str>,
    pub closing: Rule,
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub(crate) source: Arc<Source>,
    pub(crate) name: Option<String>,
    pub(crate) policy: Policy,
    pub(crate) abis: Vec<Abi>,
    pub(crate) resolved: Policy,
    pub(crate) target: Target,
    pub(crate) remarks: Arc<Remarks>,
    /// The profile before hardening, if that changed it.
    pub(crate) written: Option<Arc<Self>>,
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
        let harden = target.harden && !policy.settings.contains_key(NO_HARDEN);
        let (source, target) = (source.clone(), Target { harden, ..target.clone() });
        Ok(Self { source, name: None, policy, abis, resolved, target, remarks: Arc::default(), written: None })
    }

    /// Reads a policy that Limen itself has written, and does not harden it.
    pub(crate) fn of_text(name: &str, text: &str, abis: &[Abi]) -> Result<Self, Refusal> {
        let source = Arc::new(Source::new(name, text));
        let policy = limen_policy::parse(&source, &[schema()]).map_err(|error| Refusal::new(&source, error))?;
        Self::new(&source, policy, &Target { abis: abis.to_vec(), harden: false, ..Target::default() })
    }

    /// Returns the profile with the meaning that its own runtime gives it.
    pub fn as_written(&self) -> &Self {
        self.written.as_deref().unwrap_or(self)
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Whether hardening has changed the profile.
    pub fn is_hardened(&self) -> bool {
        self.written.is_some()
    }

    /// Returns what the policy says of files and ports.
    pub fn access(&self) -> Access {
        Access::of(&self.policy.settings)
    }

    /// Returns the profile with `log` for each denial, and no rules on files or ports. ENOSYS and hardening stay, since
    /// a program answers those by taking another way, which is the one to watch.
    pub fn monitoring(&self) -> Result<Self, Refusal> {
        let logged = |action: Action| if action.permits || action == errno("ENOSYS") { action } else { LOG };
        let mut policy = self.policy.clone();
        for rule in policy.rules.iter_mut().filter(|rule| !is_hardening(rule)) {
            rule.outcome.action = logged(rule.outcome.action);
        }
        policy.defaults = vec![Some(logged(default_of(&policy)))];
        policy.settings.retain(|name, _| *name == FLAGS);
        let others: Vec<_> = self.abis[0].companions().iter().copied().filter(|abi| !self.abis.contains(abi)).collect();
        if !others.is_empty() {
            policy.rules.insert(0, language::built_in(OTHER_ABIS, LOG, language::on(others.iter().copied())));
        }
        Self { abis: [&self.abis[..], &others].concat(), ..self.clone() }.revised(policy)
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
        &self.remarks.warnings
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

    /// Returns a copy of the profile with another policy, which counts as written.
    pub(crate) fn revised(&self, policy: Policy) -> Result<Self, Refusal> {
        let resolved = resolve(&policy, &self.abis).map_err(|error| self.refuse(error))?;
        Ok(Self {
            source: self.source.clone(),
            name: self.name.clone(),
            policy,
            abis: self.abis.clone(),
            resolved,
            target: self.target.clone(),
            remarks: self.remarks.clone(),
            written: None,
        })
    }

    pub(crate) fn refuse(&self, diagnostic: Diagnostic) -> Refusal {
        Refusal::new(&self.source, diagnostic)
    }
}
