//! What a stack of policies, and the administrator's own decisions, make of the attached devices.

use limen_error::Result;
use limen_peripherals::gate::{Attached, Circumstances, Gatekeeper, Probe};
use limen_peripherals::{Judgement, Kind};

use crate::stack::Policy;
use crate::state::{State, identity};

const CLASS_HID: u32 = 3;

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
    pub lacks_its_module: bool,
}

/// What `limen allow` or `limen block` said of a device. It overrules the policies.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub allows: bool,
    /// It holds for good, and not only until the device is unplugged.
    pub is_lasting: bool,
}

#[derive(Clone, Debug)]
pub struct Verdict<Subject = Attached> {
    pub attached: Subject,
    pub decision: Option<Decision>,
    pub rulings: Vec<Ruling>,
}

impl<Subject> Verdict<Subject> {
    /// The enforced drop of the device, of an interface, or of some traffic on one.
    pub fn refusal(&self, interface: Option<u8>, probe: Option<Probe>) -> Option<&Ruling> {
        let mut drops = self.rulings.iter().filter(|ruling| ruling.is_enforced && ruling.judgement.drops());
        drops
            .find(|ruling| (ruling.interface, ruling.probe) == (interface, probe))
            .filter(|_| probe.is_some() || self.decision.is_none())
    }

    pub fn is_allowed(&self) -> bool {
        self.decision.map_or(self.refusal(None, None).is_none(), |decision| decision.allows)
    }

    pub fn why(&self, policies: &[Policy]) -> String {
        let of_the_device = |ruling: &&Ruling| ruling.interface.is_none() && ruling.is_enforced;
        match (self.decision, self.refusal(None, None).or(self.rulings.iter().find(of_the_device))) {
            (Some(Decision { allows, is_lasting }), _) => format!(
                "`limen {}`, {}",
                if allows { "allow" } else { "block" },
                if is_lasting { "for good" } else { "until it is unplugged" }
            ),
            (None, Some(ruling)) => ruling.describe(policies),
            (None, None) => "no policy judges it".into(),
        }
    }

    /// Gives the reason for the verdict, or says how the kernel's state differs from it.
    pub fn explain_state(&self, is_authorized: bool, policies: &[Policy]) -> String {
        match (self.is_allowed(), is_authorized) {
            (true, false) => "it has not been authorized".into(),
            (false, true) => format!("{} is not enforced", self.why(policies)),
            _ => self.why(policies),
        }
    }
}

impl Verdict {
    /// A rule that should drop this interface's data or keys, and whose module is missing.
    pub fn unguarded(&self, interface: u8) -> Option<&Ruling> {
        let is_lacking =
            |ruling: &&Ruling| ruling.interface == Some(interface) && ruling.is_enforced && ruling.lacks_its_module;
        let dropping = |probe| self.rulings.iter().filter(is_lacking).find(|ruling| ruling.probe == Some(probe));
        if self.attached.is_storage(interface) {
            return dropping(Probe::Read).or(dropping(Probe::Write));
        }
        // A rule on SCSI says nothing of any other interface.
        let dropping = |probe| dropping(probe).filter(|ruling| ruling.judgement.kind == Kind::Usb);
        let is_hid = self.attached.settings(interface).any(|setting| setting.class >> 16 == CLASS_HID);
        dropping(Probe::Key).filter(|_| is_hid || dropping(Probe::Read).and(dropping(Probe::Write)).is_some())
    }

    /// The device's port, numbers and name, as in `1-2 0781:5581 Ultra`.
    pub fn title(&self) -> String {
        format!("{} {} {}", self.attached.port, self.attached.device.id(), self.attached.device.name())
            .trim_end()
            .into()
    }
}

impl Ruling {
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
        self.is_enforced && (self.interface, self.probe) == (Some(interface), Some(Probe::Write)) && is_alike()
    }

    pub fn describe(&self, policies: &[Policy]) -> String {
        let rule = self.rule(policies).map_or("the default".into(), |rule| format!("`{rule}`"));
        format!("{rule} of the policy `{}`", policies[self.policy].applied.name)
    }
}

/// Judges devices one after another. Those that are in already should come first, so that a newcomer displaces none.
pub struct Evaluator<'a> {
    policies: &'a [Policy],
    state: &'a State,
    gatekeepers: Vec<Gatekeeper<'a>>,
}

impl<'a> Evaluator<'a> {
    pub fn new(policies: &'a [Policy], state: &'a State) -> Self {
        Self { policies, state, gatekeepers: policies.iter().map(|policy| Gatekeeper::new(&policy.rules)).collect() }
    }

    pub fn judge(&mut self, attached: Attached, circumstances: Circumstances) -> Result<Verdict> {
        let once = self.state.boot.once.get(&attached.instance()).map(|&allows| Decision { allows, is_lasting: false });
        let decision = once.or(self
            .state
            .decisions
            .get(&identity(&attached.device))
            .map(|&allows| Decision { allows, is_lasting: true }));
        let mut rulings = Vec::new();
        for (policy, gatekeeper) in self.gatekeepers.iter_mut().enumerate() {
            let admission = gatekeeper.admit(&attached, circumstances)?;
            let parts =
                admission.interfaces.iter().map(|(interface, judgement)| (Some(interface.number), None, *judgement));
            let mut found: Vec<_> = [(None, None, admission.plug)].into_iter().chain(parts).collect();
            for (part, probe) in attached
                .interfaces
                .iter()
                .flat_map(|part| [Probe::Key, Probe::Read, Probe::Write].map(|probe| (part, probe)))
            {
                found.push((Some(part.number), Some(probe), gatekeeper.probe(&attached, part.number, probe)?));
            }
            let is_enforced = !self.policies[policy].applied.monitor;
            let lacks_its_module = self.policies[policy].lacks_its_module;
            rulings.extend(found.into_iter().filter_map(|(interface, probe, judgement)| {
                Some(Ruling { policy, interface, probe, judgement: judgement?, is_enforced, lacks_its_module })
            }));
        }
        Ok(Verdict { attached, decision, rulings })
    }

    /// Counts the device that was judged last as let in, for each `census`.
    pub fn count_in(&mut self) {
        for gatekeeper in &mut self.gatekeepers {
            gatekeeper.count_in();
        }
    }
}
