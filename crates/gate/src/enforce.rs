//! Enforces the verdicts on the attached USB devices.

use std::sync::LazyLock;
use std::{fs, io};

use limen_error::{Result, cannot};
use limen_peripherals::Kind;
use limen_peripherals::gate::{self, Attached, Circumstances};

use crate::manager::Manager;
use crate::stack::Policy;
use crate::verdicts::{Evaluator, Verdict};

/// The kernel was told to authorize no USB device, and no other program is there to do so.
static WAS_CLOSED_AT_BOOT: LazyLock<bool> = LazyLock::new(|| {
    let command_line = fs::read_to_string("/proc/cmdline").unwrap_or_default();
    let mut targets = fs::read_dir("/etc/systemd/system").into_iter().flatten().flatten();
    command_line.split_whitespace().any(|word| word == "usbcore.authorized_default=0")
        && !targets.any(|target| target.path().join("usbguard.service").exists())
});

/// What is done about each verdict.
#[derive(Clone, Copy, PartialEq)]
enum Action {
    Observe,
    Enforce,
    AllowAll,
}

impl Manager {
    /// Closes or opens the buses, and judges each device. The devices behind a hub that is let in prompt another scan.
    pub(crate) fn enforce(&mut self, is_first_scan: bool) -> Result<()> {
        let blocks = self.state.decisions.values().chain(self.state.boot.once.values()).any(|allows| !allows);
        let is_gated = blocks || self.policies.iter().any(Policy::closes_the_gate);
        // If the policies are lost, nothing says which devices they kept out, so the buses stay closed.
        let is_frozen = self.state.boot.is_closed && self.runtime.store.damage().is_some() && self.policies.is_empty();
        if is_frozen && !self.runtime.is_off {
            return Ok(());
        }
        let closes = !self.runtime.is_off && (is_gated || (!self.policies.is_empty() && *WAS_CLOSED_AT_BOOT));
        let action = if self.runtime.is_off {
            Action::AllowAll
        } else if closes || self.state.boot.is_closed {
            Action::Enforce
        } else {
            Action::Observe
        };
        // Should the daemon die in between, the next one knows to open the buses.
        self.state.boot.is_closed |= closes;
        self.save_best_effort();
        if action != Action::Observe {
            gate::set_new_buses_open(!closes).map_err(cannot("close USB"))?;
            let all = gate::attached().map_err(cannot("list the USB devices"))?;
            for root_hub in all.iter().filter(|attached| attached.device.is_root_hub) {
                root_hub.set_bus_open(!closes).map_err(cannot("close USB"))?;
            }
        }
        self.close_hid()?;
        let scanned = self.scan_usb(is_first_scan)?;
        self.note_comings_and_goings(&scanned);
        let devices = scanned.iter().map(|(attached, _)| attached);
        let told = self.exempt(devices.clone()).and(self.publish(devices));
        let mut evaluator = Evaluator::new(&self.policies, &self.state, std::mem::take(&mut self.pasts));
        let mut enforced = Vec::new();
        let outcome = scanned.into_iter().try_for_each(|(attached, circumstances)| {
            let previous = self.known_index(&attached).and_then(|index| self.known[index].verdict.clone());
            let (verdict, failure) =
                enforce_on_device(&mut evaluator, attached, circumstances, previous.as_ref(), action)?;
            if let Some(error) = failure {
                self.log_error(format!("{}: {error}", verdict.title()));
            }
            enforced.push((verdict, previous));
            Ok(())
        });
        self.pasts = evaluator.pasts;
        let verdicts: Vec<_> = enforced.iter().map(|(verdict, _)| verdict).collect();
        let guarded = self.protect_disks(&enforced).and(self.enforce_on_hid(&verdicts));
        for (verdict, previous) in enforced {
            self.record(verdict, previous.as_ref(), is_first_scan);
        }
        self.state.boot.is_closed = closes || (self.state.boot.is_closed && outcome.is_err());
        self.save_best_effort();
        outcome.and(told).and(guarded)
    }
}

/// Judges one device, and acts on that. A failure to act is given beside the verdict, so that it stops no other.
fn enforce_on_device(
    evaluator: &mut Evaluator<'_>,
    attached: Attached,
    circumstances: Circumstances,
    previous: Option<&Verdict>,
    action: Action,
) -> Result<(Verdict, Option<io::Error>)> {
    let mut judge = |attached: Attached| -> Result<Verdict> {
        let fresh = evaluator.judge(attached, circumstances)?;
        let is_unchanged = |old: &&Verdict| {
            old.attached.configuration == fresh.attached.configuration
                && old.attached.interfaces.len() == fresh.attached.interfaces.len()
        };
        Ok(previous.filter(is_unchanged).map_or(fresh.clone(), |old| Verdict { rulings: old.rulings.clone(), ..fresh }))
    };
    let mut verdict = judge(attached)?;
    let mut outcome = Ok(());
    if action != Action::Observe {
        let opens_all = action == Action::AllowAll;
        let is_rejected =
            !opens_all && verdict.refusal(None, None).is_some_and(|ruling| ruling.judgement.action.name == "reject");
        let is_allowed = opens_all || verdict.is_allowed();
        outcome = if is_rejected { verdict.attached.remove() } else { verdict.attached.authorize(is_allowed) };
        // Only now has the kernel chosen a configuration, and made its interfaces.
        if let Some(now) = verdict.attached.again().filter(|_| is_allowed && !verdict.attached.is_authorized()) {
            verdict = judge(now)?;
        }
        // An interface whose descriptor could not be read was not judged. It stays out, unless it is allowed and no
        // policy has a say on it.
        let has_no_say = |policy: &Policy| {
            let is_overruled = verdict.decision.as_ref().is_some_and(|decision| decision.overrules(policy));
            is_overruled || !policy.enforces(Kind::Interface)
        };
        let needs_no_verdict =
            verdict.is_root_hub || (verdict.decision.is_some() && evaluator.policies.iter().all(has_no_say));
        let was_judged =
            |number| needs_no_verdict || verdict.attached.settings(number).any(|interface| interface.setting == 0);
        let is_wanted = |number| opens_all || (was_judged(number) && verdict.refusal(Some(number), None).is_none());
        if is_allowed && outcome.is_ok() {
            outcome = verdict.attached.authorize_interfaces(is_wanted);
        }
    }
    if verdict.is_allowed() {
        evaluator.count_in();
    }
    Ok((verdict, outcome.err()))
}
