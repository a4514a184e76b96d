//! What a stack of policies, and the administrator's own decisions, make of the attached devices.

use std::collections::BTreeMap;
use std::path::PathBuf;

use limen_error::Result;
use limen_peripherals::Judgement;
use limen_peripherals::gate::{Attached, Circumstances, Gatekeeper, Past, Probe};
use limen_policy::Cause;

use crate::decisions::Decision;
use crate::stack::Policy;
use crate::state::{State, milliseconds_since_boot};

/// One policy's judgement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruling {
    /// The policy's index in the stack.
    pub policy: usize,
    /// The interface that was judged, or `None` for the whole device.
    pub interface: Option<u8>,
    /// The sample of traffic that was judged, or `None` if the judgement is on plugging in.
    pub probe: Option<Probe>,
    pub judgement: Judgement,
    pub is_enforced: bool,
    /// A decision takes its place, or it would take a controller's own hub away.
    pub is_overruled: bool,
    /// It holds an interface back, because nothing can enforce its rule on that interface's traffic.
    pub is_for_want_of_means: bool,
}

#[derive(Clone, Debug)]
pub struct Verdict<Subject = Attached> {
    pub attached: Subject,
    pub decision: Option<Decision>,
    pub rulings: Vec<Ruling>,
    /// It is a controller's own hub, which is never taken away: the kernel can hang when one comes back.
    pub is_root_hub: bool,
    /// Why nothing on its bus is let in, if a rule or a decision refuses that bus's hub.
    pub closed_bus: Option<String>,
}

pub fn describe_rule(rule: Option<&str>, policy: &str) -> String {
    format!("{} of the policy `{policy}`", rule.map_or("the default".into(), |rule| format!("`{rule}`")))
}

impl<Subject> Verdict<Subject> {
    /// A decision settles whether the device is let in. Rules on its interfaces and its traffic hold, unless their
    /// policy is overruled by name, or they only say of each interface what that policy said of the whole device.
    pub fn new(attached: Subject, decision: Option<Decision>, mut rulings: Vec<Ruling>, policies: &[Policy]) -> Self {
        let overruled = |ruling: &Ruling| {
            decision.as_ref().is_some_and(|decision| {
                ruling.interface.is_none()
                    || decision.overrules(&policies[ruling.policy])
                    || ruling.only_repeats(&rulings)
            })
        };
        let overruled: Vec<_> = rulings.iter().map(overruled).collect();
        for (ruling, is_overruled) in rulings.iter_mut().zip(overruled) {
            ruling.is_overruled = is_overruled;
        }
        Self { attached, decision, rulings, is_root_hub: false, closed_bus: None }
    }

    /// The drop of an interface that `limen allow` would leave in force.
    pub fn lasting_refusal(&self, interface: u8) -> Option<&Ruling> {
        let mut drops = self.rulings.iter().filter(|ruling| ruling.holds() && ruling.judgement.drops());
        drops.find(|ruling| {
            (ruling.interface, ruling.probe) == (Some(interface), None) && !ruling.only_repeats(&self.rulings)
        })
    }

    /// The enforced drop of the device, of an interface, or of some traffic on one.
    pub fn refusal(&self, interface: Option<u8>, probe: Option<Probe>) -> Option<&Ruling> {
        self.refusals(interface, probe).next()
    }

    /// Every such drop, in the order of the policies.
    pub fn refusals(&self, interface: Option<u8>, probe: Option<Probe>) -> impl Iterator<Item = &Ruling> {
        let drops = self.rulings.iter().filter(|ruling| ruling.holds() && ruling.judgement.drops());
        drops.filter(move |ruling| (ruling.interface, ruling.probe) == (interface, probe))
    }

    pub fn is_allowed(&self) -> bool {
        let by_rules = || self.closed_bus.is_none() && self.refusal(None, None).is_none();
        self.is_root_hub || self.decision.as_ref().map_or_else(by_rules, |decision| decision.allows)
    }

    /// The ruling that best says why the device is in or out: a refusal, or else a rule, or else a default.
    pub fn main_ruling(&self) -> Option<&Ruling> {
        let of_the_device = self.rulings.iter().filter(|ruling| ruling.interface.is_none() && ruling.holds());
        of_the_device.min_by_key(|ruling| (!ruling.judgement.drops(), ruling.judgement.cause == Cause::Default))
    }

    /// Returns `None` if no decision and no enforced rule on plugging in bears on it.
    fn reason(&self, policies: &[Policy]) -> Option<String> {
        match (&self.decision, &self.closed_bus) {
            (_, Some(why)) if self.is_root_hub => Some(format!("its bus is closed by {why}")),
            (Some(Decision { allows, is_lasting, .. }), _) => Some(format!(
                "`limen {}`, {}",
                if *allows { "allow" } else { "block" },
                if *is_lasting { "for good" } else { "until it is unplugged" }
            )),
            (None, Some(why)) => Some(format!("its bus is closed by {why}")),
            (None, None) => self.main_ruling().map(|ruling| ruling.describe(policies)),
        }
    }

    pub fn why(&self, policies: &[Policy]) -> String {
        self.reason(policies).unwrap_or_else(|| "no policy keeps it out".into())
    }

    /// Gives the reason for the verdict, or says how the kernel's state differs from it. `judges` are the policies that
    /// bear on the device in any way.
    pub fn explain_state(&self, is_authorized: bool, policies: &[Policy], judges: &[&Policy]) -> String {
        let name = |policy: &&Policy| {
            format!("`{}`{}", policy.applied.name, if policy.applied.monitor { " (only monitored)" } else { "" })
        };
        match (self.is_allowed(), is_authorized, self.reason(policies)) {
            (true, false, _) => "it has not been authorized".into(),
            (false, true, _) => format!("{} is not enforced", self.why(policies)),
            (_, _, Some(reason)) => reason,
            _ if self.is_root_hub && self.rulings.iter().any(|ruling| ruling.is_overruled) => {
                "a controller's own hub is never taken away".into()
            }
            _ if judges.is_empty() => "no policy judges it".into(),
            _ => format!("judged by {}", judges.iter().map(name).collect::<Vec<_>>().join(", ")),
        }
    }
}

impl Verdict {
    /// The device's port, numbers and name, as in `1-2 0781:5581 Ultra`.
    pub fn title(&self) -> String {
        format!("{} {} {}", self.attached.port, self.attached.device.id(), self.attached.device.name())
            .trim_end()
            .into()
    }
}

impl Ruling {
    /// A ruling on plugging in a whole device, which nothing has overruled yet.
    pub fn of_the_whole(policy: usize, judgement: Judgement, is_enforced: bool) -> Self {
        Self {
            policy,
            interface: None,
            probe: None,
            judgement,
            is_enforced,
            is_overruled: false,
            is_for_want_of_means: false,
        }
    }

    /// Whether this is the default for an interface of a device that its policy refuses, or the very rule that does.
    fn only_repeats(&self, all: &[Ruling]) -> bool {
        let refusal = all
            .iter()
            .find(|other| other.policy == self.policy && other.interface.is_none() && other.judgement.drops());
        self.probe.is_none()
            && !self.is_for_want_of_means
            && refusal.is_some_and(|refusal| [Cause::Default, refusal.judgement.cause].contains(&self.judgement.cause))
    }

    pub fn holds(&self) -> bool {
        self.is_enforced && !self.is_overruled
    }

    pub fn rule(&self, policies: &[Policy]) -> Option<String> {
        let rules = &policies[self.policy].rules;
        self.judgement.cause.rule().map(|rule| rules.policy.rules[rule].label(&rules.source))
    }

    /// Whether this ruling drops every write to the drive on this interface.
    pub fn bars_writing(&self, interface: u8, policies: &[Policy]) -> bool {
        let is_alike = || {
            let alike = policies[self.policy].rules.drops_writes_alike();
            alike[self.judgement.cause.rule().unwrap_or(alike.len() - 1)]
        };
        self.holds() && (self.interface, self.probe) == (Some(interface), Some(Probe::Write)) && is_alike()
    }

    pub fn describe(&self, policies: &[Policy]) -> String {
        let rule = describe_rule(self.rule(policies).as_deref(), &policies[self.policy].applied.name);
        if self.is_for_want_of_means { format!("no module enforces {rule}") } else { rule }
    }
}

/// The past of each policy's rules, by the policy's digest.
pub type Pasts = BTreeMap<String, Past>;

/// Judges devices one after another. Those that are in already should come first, so that a newcomer displaces none.
pub struct Evaluator<'a> {
    pub policies: &'a [Policy],
    state: &'a State,
    gatekeepers: Vec<Gatekeeper<'a>>,
    pub pasts: Pasts,
    /// The hubs of the controllers that are refused, each with why.
    closed_buses: Vec<(PathBuf, String)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(policies: &'a [Policy], state: &'a State, mut pasts: Pasts) -> Self {
        pasts.retain(|digest, _| policies.iter().any(|policy| policy.digest == *digest));
        let gatekeepers = policies.iter().map(|policy| Gatekeeper::new(&policy.rules)).collect();
        Self { policies, state, gatekeepers, pasts, closed_buses: Vec::new() }
    }

    pub fn judge(&mut self, attached: Attached, circumstances: Circumstances) -> Result<Verdict> {
        let (decision, rulings) = (self.state.decision_on(&attached), self.rulings(&attached, circumstances)?);
        let mut verdict = Verdict::new(attached, decision, rulings, self.policies);
        if verdict.attached.device.is_root_hub {
            // A default that drops is that of an allowlist, which is about what is plugged in.
            let is_refused = |ruling: &Ruling| {
                ruling.interface.is_none()
                    && ruling.holds()
                    && ruling.judgement.drops()
                    && ruling.judgement.cause != Cause::Default
            };
            let by_rule =
                verdict.rulings.iter().find(|ruling| is_refused(ruling)).map(|ruling| ruling.describe(self.policies));
            let by_decision =
                verdict.decision.as_ref().filter(|decision| !decision.allows).map(|_| "`limen block`".into());
            self.closed_buses.extend(by_rule.or(by_decision).map(|why| (verdict.attached.path.clone(), why)));
            for ruling in verdict.rulings.iter_mut().filter(|ruling| ruling.probe.is_none()) {
                ruling.is_overruled |= ruling.judgement.drops();
            }
            verdict.is_root_hub = true;
        }
        let bus = self.closed_buses.iter().find(|(hub, _)| verdict.attached.path.starts_with(hub));
        Ok(Verdict { closed_bus: bus.map(|(_, why)| why.clone()), ..verdict })
    }

    fn rulings(&mut self, attached: &Attached, circumstances: Circumstances) -> Result<Vec<Ruling>> {
        let mut rulings = Vec::new();
        let now = milliseconds_since_boot() * 1_000_000;
        for (policy, gatekeeper) in self.gatekeepers.iter_mut().enumerate() {
            let past = self.pasts.entry(self.policies[policy].digest.clone()).or_default();
            let admission = gatekeeper.admit(attached, circumstances, past, now)?;
            let parts =
                admission.interfaces.iter().map(|(interface, judgement)| (Some(interface.number), None, *judgement));
            let mut found: Vec<_> = [(None, None, admission.plug)].into_iter().chain(parts).collect();
            for (part, probe) in attached
                .interfaces
                .iter()
                .flat_map(|part| [Probe::Key, Probe::Read, Probe::Write].map(|probe| (part, probe)))
            {
                found.push((Some(part.number), Some(probe), gatekeeper.probe(attached, part.number, probe)?));
            }
            let (is_enforced, means) = (!self.policies[policy].applied.monitor, self.policies[policy].means);
            let ruling = |interface, probe, judgement| Ruling {
                interface,
                probe,
                ..Ruling::of_the_whole(policy, judgement, is_enforced)
            };
            let judged = found.into_iter().filter_map(|(part, probe, judgement)| Some(ruling(part, probe, judgement?)));
            rulings.extend(judged);
            for part in attached.interfaces.iter().filter(|_| is_enforced) {
                if let Some(judgement) = gatekeeper.holds_back(attached, part.number, means)? {
                    rulings.push(Ruling { is_for_want_of_means: true, ..ruling(Some(part.number), None, judgement) });
                }
            }
        }
        Ok(rulings)
    }

    /// Counts the device that was judged last as let in, for each `census`.
    pub fn count_in(&mut self) {
        for gatekeeper in &mut self.gatekeepers {
            gatekeeper.count_in();
        }
    }
}
