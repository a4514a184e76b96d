//! Enforces the verdicts on the attached USB devices.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::{fs, io};

use limen_error::{Result, cannot};
use limen_peripherals::Kind;
use limen_peripherals::gate::{self, Attached, Circumstances, Disk, Probe};

use crate::manager::Manager;
use crate::stack::Policy;
use crate::verdicts::{Evaluator, Ruling, Verdict};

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
        let scanned = self.scan_usb(is_first_scan)?;
        self.note_comings_and_goings(&scanned);
        let exempted = self.exempt(scanned.iter().map(|(attached, _)| attached));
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
        self.protect_disks(enforced.iter().map(|(verdict, _)| verdict));
        for (verdict, previous) in enforced {
            self.record(verdict, previous.as_ref(), is_first_scan);
        }
        self.state.boot.is_closed = closes || (self.state.boot.is_closed && outcome.is_err());
        self.save_best_effort();
        outcome.and(exempted)
    }

    /// Enforces the policies that were applied with `--block-layer`.
    fn protect_disks<'a>(&mut self, verdicts: impl Iterator<Item = &'a Verdict>) {
        let mut protected = BTreeSet::new();
        for verdict in verdicts {
            for part in &verdict.attached.interfaces {
                let is_wanted = self.needs_block_layer(verdict, part.number);
                if !is_wanted && self.state.boot.read_only.is_empty() {
                    continue;
                }
                for disk in gate::disks(&part.path) {
                    if self.mark_disk(&disk, is_wanted) {
                        protected.insert(disk.instance());
                    }
                }
            }
        }
        self.state.boot.read_only = protected;
    }

    /// Whether a policy that was applied with `--block-layer` drops writes to this interface's disks.
    fn needs_block_layer(&self, verdict: &Verdict, interface: u8) -> bool {
        let drops_writes = |ruling: &Ruling| {
            (ruling.interface, ruling.probe) == (Some(interface), Some(Probe::Write))
                && ruling.holds()
                && self.policies[ruling.policy].applied.block_layer
        };
        !self.runtime.is_off && verdict.rulings.iter().any(drops_writes)
    }

    /// Sets the disk's read-only mark, or clears one that Limen set. Returns whether Limen's mark is on it afterwards.
    fn mark_disk(&self, disk: &Disk, read_only: bool) -> bool {
        let was_marked = self.state.boot.read_only.contains(&disk.instance());
        if read_only == was_marked && (!read_only || disk.is_read_only()) {
            return read_only;
        }
        match disk.set_read_only(read_only) {
            Ok(()) => read_only,
            Err(error) => {
                self.log_error(format!("cannot change whether {} is read-only: {error}", disk.name));
                !read_only
            }
        }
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
        let is_held_back = |number| verdict.refusal(Some(number), None).or(verdict.unguarded(number)).is_some();
        let is_wanted = |number| opens_all || (was_judged(number) && !is_held_back(number));
        if is_allowed && outcome.is_ok() {
            outcome = verdict.attached.authorize_interfaces(is_wanted);
        }
    }
    if verdict.is_allowed() {
        evaluator.count_in();
    }
    Ok((verdict, outcome.err()))
}
