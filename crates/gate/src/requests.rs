//! Changes on request. One that fails, or would lock someone out, leaves everything as it was.

use limen_error::{Error, Result};
use limen_peripherals::gate::{Attached, Circumstances, Disk, Mount};
use serde_json::{Value, json};

use crate::manager::Manager;
use crate::messages::{DeviceStatus, Impact, Request};
use crate::report::rival_warning;
use crate::stack::{self, Policy};
use crate::state::{Applied, Boot, State, Trial};
use crate::verdicts::{Evaluator, Verdict};
use crate::{impact, logind, means};

/// The longest name that the module has room for.
const MAX_NAME_BYTES: usize = 63;

impl Manager {
    pub(crate) fn handle(&mut self, request: Request) -> Result<Value> {
        if request.changes_what_is_stored() {
            self.runtime.require_store()?;
        }
        self.acting_user = request.by();
        let answer = self.carry_out(request);
        self.acting_user = None;
        answer
    }

    fn carry_out(&mut self, request: Request) -> Result<Value> {
        Ok(match request {
            Request::Preview { policies, probes } => {
                let (state, policies, impact) = self.prepare(policies)?;
                if probes {
                    self.prepare_for_cards(&state, &policies)?;
                    self.probe_means(&policies)?;
                }
                json!(impact)
            }
            Request::Apply { policies, force, confirm, .. } => json!(self.apply(policies, force, confirm)?),
            Request::Confirm { .. } => json!(self.confirm()?),
            Request::Remove { name, .. } => json!(self.remove(name.as_deref())?),
            Request::Status => {
                if self.is_daemon() {
                    self.audit_means();
                }
                json!(self.status()?)
            }
            Request::Policies => json!(self.state.policies),
            Request::Devices => {
                self.collect_bpf_drops();
                json!(self.devices()?)
            }
            Request::Decisions => json!(self.decisions()?),
            Request::Decide { choice, by } => json!(self.decide(&choice, by)?),
        })
    }

    fn apply(&mut self, applied: Vec<Applied>, force: bool, confirm: Option<u64>) -> Result<Impact> {
        let names: Vec<_> = applied.iter().map(|policy| policy.name.clone()).collect();
        let sources: Vec<_> = applied.iter().map(|policy| format!("`{}` from {}", policy.name, policy.file)).collect();
        let (mut state, policies, mut impact) = self.prepare(applied)?;
        let before = state.trial.take().map_or(self.state.policies.clone(), |trial| trial.before);
        state.trial = confirm.map(|seconds| Trial::new(seconds, &state.boot, before));
        let remounted = self.change_guarded(state, policies, &impact, force)?;
        self.trail_policy(&format!("{} was applied", sources.join(", ")), &names, self.acting_user);
        for mount in impact.write_protected.iter().flat_map(Disk::writable_mounts) {
            let path = mount.path.display();
            impact.warnings.push(format!(
                "{path} is busy, so it is still mounted for writing: unmount it, or it loses what is written"
            ));
        }
        impact
            .warnings
            .extend(remounted.iter().map(|mount| format!("{} is now mounted read-only", mount.path.display())));
        impact.warnings.extend(self.runtime.status(()).problems);
        Ok(impact)
    }

    /// Returns whether a change was awaiting confirmation.
    fn confirm(&mut self) -> Result<bool> {
        let trial = self.state.trial.take_if(|trial| !trial.time_left().is_zero());
        if let Err(error) = self.save() {
            self.state.trial = trial;
            self.save_best_effort();
            return Err(error);
        }
        if trial.is_some() {
            self.trail_policy("the last change was confirmed", &[], self.acting_user);
        }
        Ok(trial.is_some())
    }

    pub(crate) fn devices(&mut self) -> Result<Vec<DeviceStatus>> {
        let (usb, cards) = (self.current()?, self.judged_cards()?);
        let cards = cards.iter().map(|verdict| self.describe_card(verdict));
        Ok(usb.iter().map(|verdict| self.describe(verdict)).chain(cards).collect())
    }

    /// The verdicts in force, or those that would be if no daemon has given any.
    pub(crate) fn current(&mut self) -> Result<Vec<Verdict>> {
        let scanned = self.scan_usb(!self.is_daemon())?;
        let previous = |fresh: Verdict| {
            self.known_index(&fresh.attached).and_then(|index| self.known[index].verdict.clone()).unwrap_or(fresh)
        };
        let mut verdicts: Vec<_> =
            self.judge(&self.policies, &self.state, &scanned, false)?.into_iter().map(previous).collect();
        verdicts.sort_by(|first, second| first.attached.path.cmp(&second.attached.path));
        Ok(verdicts)
    }

    pub(crate) fn assess(&mut self, state: &State, policies: &[Policy], is_new_policy: bool) -> Result<Impact> {
        let scanned = self.scan_usb(!self.is_daemon())?;
        let before = self.judge(&self.policies, &self.state, &scanned, false)?;
        let after = self.judge(policies, state, &scanned, is_new_policy)?;
        let mut impact = impact::assess(&before, &after, &self.policies, policies)?;
        self.assess_cards(state, policies, is_new_policy, &mut impact).map(|()| impact)
    }

    fn prepare(&mut self, applied: Vec<Applied>) -> Result<(State, Vec<Policy>, Impact)> {
        if self.runtime.is_off {
            return Err(Error::machine("the kernel was started with limen=off, so no policy can be applied")
                .remedy("`limen remove` still works; then restart without it"));
        }
        let mut state = self.state.clone();
        let mut replaced = Vec::new();
        let names: Vec<_> = applied.iter().map(|policy| policy.name.clone()).collect();
        for policy in applied {
            if !(1..=MAX_NAME_BYTES).contains(&policy.name.len()) {
                return Err(Error::input(format!("a policy's name has from 1 to {MAX_NAME_BYTES} bytes")));
            }
            match state.policies.iter().position(|other| other.name == policy.name) {
                Some(place) => {
                    state.policies[place] = policy;
                    replaced.push(place);
                }
                None => state.policies.push(policy),
            }
        }
        let mut policies = stack::read(&state.policies, &self.policies)?;
        self.choose_means(&mut policies)?;
        if policies.iter().any(|policy| policy.rules.reads_the_screens_lock()) {
            let lacking = |error| {
                Error::machine(format!("the policy reads `screen.locked`, and logind cannot be asked: {error}"))
                    .remedy("run systemd-logind, or take that field out")
            };
            self.is_locked = logind::is_locked().map_err(lacking)?;
        }
        let mut impact = Impact { replaces: !replaced.is_empty(), ..self.assess(&state, &policies, true)? };
        let pairs = replaced.into_iter().filter_map(|place| self.policies.get(place).zip(policies.get(place)));
        for (old, new) in pairs.filter(|(old, new)| old.applied != new.applied) {
            let lifted = impact::lifted_rules(old, new);
            let Applied { name, file, .. } = &old.applied;
            if !lifted.is_empty() && *file != new.applied.file {
                impact.dangers.push(format!(
                    "this would replace `{name}`, from {file}, and let in what that blocks (another --name keeps both)"
                ));
            }
            impact.lets_in.extend(lifted);
        }
        let named = policies.iter().filter(|policy| names.contains(&policy.applied.name));
        impact.warnings.extend(named.filter_map(means::warning));
        if policies.iter().any(Policy::closes_the_gate) {
            impact.warnings.extend(rival_warning());
        }
        Ok((state, policies, impact))
    }

    /// Makes a change unless it has dangers and is not forced. Returns the mounts that had to be made read-only.
    pub(crate) fn change_guarded(
        &mut self,
        state: State,
        policies: Vec<Policy>,
        impact: &Impact,
        force: bool,
    ) -> Result<Vec<Mount>> {
        if !impact.dangers.is_empty() && !force {
            return Err(Error::input(format!("nothing was changed, because {}", impact.dangers.join(", and ")))
                .remedy("add --force if you mean it"));
        }
        let remounted = self.remount_read_only(&impact.write_protected);
        self.change(state, policies).inspect_err(|_| self.remount_writable(&remounted))?;
        Ok(remounted)
    }

    /// Puts a new state in force and stores it, or goes back to the old one. The kernel comes first, as it can refuse.
    fn change(&mut self, state: State, mut policies: Vec<Policy>) -> Result<()> {
        self.prepare_for_cards(&state, &policies)?;
        let missing = self.swap(&state, &mut policies)?;
        let kept: Vec<_> = state
            .policies
            .iter()
            .filter(|policy| self.state.policies.contains(policy))
            .map(|policy| policy.name.clone())
            .collect();
        let old_state = std::mem::replace(&mut self.state, state);
        let old_policies = std::mem::replace(&mut self.policies, policies);
        self.record_unenforced(missing);
        let is_new_policy = old_state.policies != self.state.policies;
        let outcome = self.save().and_then(|()| {
            self.tallies.retain(|(name, _), _| kept.contains(name));
            self.invalidate_verdicts(is_new_policy);
            self.rescan(!self.is_daemon())
        });
        if outcome.is_ok() {
            self.runtime.record("rollback", &Ok(()));
        } else {
            // What was done to the machine stays noted, but not a decision that could not be carried out.
            let Boot { once, cards_once, remarks, .. } = old_state.boot.clone();
            self.state = State { boot: Boot { once, cards_once, remarks, ..self.state.boot.clone() }, ..old_state };
            self.policies = old_policies;
            self.reinstall();
            // The first failure is the one to report.
            let _ = self.rescan(false);
        }
        self.record_unreadable();
        outcome
    }

    fn remove(&mut self, name: Option<&str>) -> Result<Vec<String>> {
        let mut state = self.state.clone();
        let is_selected = |policy: &mut Applied| name.is_none_or(|name| policy.name == name);
        let removed: Vec<_> = state.policies.extract_if(.., is_selected).map(|policy| policy.name).collect();
        // A change to another policy still awaits its confirmation, and undoing it must not bring this one back.
        if let Some(trial) = &mut state.trial {
            trial.before.retain(|policy| name.is_some_and(|name| policy.name != name));
        }
        state.trial.take_if(|trial| trial.before == state.policies);
        if name.is_none() {
            state.decisions.clear();
            state.card_decisions.clear();
            state.remarks.clear();
            state.boot.remarks.clear();
            state.boot.once.clear();
            state.boot.cards_once.clear();
        }
        let policies = stack::read(&state.policies, &self.policies)?;
        let is_a_change = self.state != state;
        self.change(state, policies)?;
        if name.is_none() && is_a_change {
            self.trail_policy("every policy and decision was removed", &removed, self.acting_user);
        } else if !removed.is_empty() {
            self.trail_policy(&format!("`{}` was removed", removed.join("`, `")), &removed, self.acting_user);
        }
        Ok(removed)
    }

    /// Judges the devices, and changes nothing.
    fn judge(
        &self,
        policies: &[Policy],
        state: &State,
        scanned: &[(Attached, Circumstances)],
        is_new_policy: bool,
    ) -> Result<Vec<Verdict>> {
        let mut evaluator = Evaluator::new(policies, state, self.pasts.clone());
        let each = scanned.iter().map(|(attached, circumstances)| {
            let verdict = evaluator.judge(
                attached.clone(),
                Circumstances { was_present: circumstances.was_present || is_new_policy, ..*circumstances },
            )?;
            if verdict.is_allowed() {
                evaluator.count_in();
            }
            Ok(verdict)
        });
        each.collect()
    }
}
