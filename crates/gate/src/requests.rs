//! Changes on request. One that fails, or would lock someone out, leaves everything as it was.

use limen_error::{Error, Result};
use limen_peripherals::gate::{Attached, Circumstances, Disk};
use serde_json::{Value, json};

use crate::manager::Manager;
use crate::messages::{DeviceStatus, Impact, Request};
use crate::stack::{self, Policy};
use crate::state::{Applied, State, Trial, identity};
use crate::verdicts::{Evaluator, Verdict};
use crate::{impact, logind};

/// The longest name that the module has room for.
const MAX_NAME_BYTES: usize = 63;

impl Manager {
    pub(crate) fn handle(&mut self, request: Request) -> Result<Value> {
        if request.changes_what_is_stored() {
            self.runtime.require_store()?;
        }
        Ok(match request {
            Request::Preview(policy) => {
                let (_, _, impact) = self.prepare(policy)?;
                json!(impact)
            }
            Request::Apply { policy, force, confirm } => json!(self.apply(policy, force, confirm)?),
            Request::Confirm => json!(self.confirm()?),
            Request::Remove(name) => json!(self.remove(name.as_deref())?),
            Request::Status => {
                if self.is_daemon() {
                    self.audit_module();
                }
                json!(self.status()?)
            }
            Request::Policies => json!(self.state.policies),
            Request::Devices => json!(self.devices()?),
            Request::Decide { device, allow, always, force } => self.decide(&device, allow, always, force)?,
        })
    }

    fn apply(&mut self, policy: Applied, force: bool, confirm: Option<u64>) -> Result<Impact> {
        let (mut state, policies, mut impact) = self.prepare(policy)?;
        refuse_dangers(&impact, force)?;
        let before = state.trial.take().map_or(self.state.policies.clone(), |trial| trial.before);
        state.trial = confirm.map(|seconds| Trial::new(seconds, &state.boot, before));
        let remounted = self.remount_read_only(&impact.write_protected);
        self.change(state, policies).inspect_err(|_| self.remount_writable(&remounted))?;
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
        Ok(trial.is_some())
    }

    fn devices(&mut self) -> Result<Vec<DeviceStatus>> {
        let (usb, cards) = (self.current()?, self.judged_cards()?);
        let cards = cards.iter().map(|verdict| self.describe_card(verdict));
        Ok(usb.iter().map(|verdict| self.describe(verdict)).chain(cards).collect())
    }

    /// The verdicts in force, or those that would be if no daemon has given any.
    fn current(&mut self) -> Result<Vec<Verdict>> {
        let scanned = self.scan_usb(!self.is_daemon())?;
        let previous = |fresh: Verdict| {
            self.known_index(&fresh.attached).and_then(|index| self.known[index].verdict.clone()).unwrap_or(fresh)
        };
        let mut verdicts: Vec<_> =
            judge(&self.policies, &self.state, &scanned, false)?.into_iter().map(previous).collect();
        verdicts.sort_by(|first, second| first.attached.path.cmp(&second.attached.path));
        Ok(verdicts)
    }

    pub(crate) fn assess(&mut self, state: &State, policies: &[Policy], is_new_policy: bool) -> Result<Impact> {
        let scanned = self.scan_usb(!self.is_daemon())?;
        let (before, after) =
            (judge(&self.policies, &self.state, &scanned, false)?, judge(policies, state, &scanned, is_new_policy)?);
        let mut impact = impact::assess(&before, &after, policies);
        self.assess_cards(state, policies, is_new_policy, &mut impact).map(|()| impact)
    }

    fn prepare(&mut self, policy: Applied) -> Result<(State, Vec<Policy>, Impact)> {
        if self.runtime.is_off {
            return Err(Error::machine("the kernel was started with limen=off, so no policy can be applied")
                .remedy("`limen remove` still works; then restart without it"));
        } else if !(1..=MAX_NAME_BYTES).contains(&policy.name.len()) {
            return Err(Error::input(format!("a policy's name has from 1 to {MAX_NAME_BYTES} bytes")));
        }
        let mut state = self.state.clone();
        let place = state.policies.iter().position(|other| other.name == policy.name);
        match place {
            Some(place) => state.policies[place] = policy,
            None => state.policies.push(policy),
        }
        let policies = stack::read(&state.policies, &self.policies)?;
        if policies.iter().any(|policy| policy.rules.reads_the_screens_lock()) {
            let lacking = |error| {
                Error::machine(format!("the policy reads `screen.locked`, and logind cannot be asked: {error}"))
                    .remedy("run systemd-logind, or take that field out")
            };
            self.is_locked = logind::is_locked().map_err(lacking)?;
        }
        let impact = Impact { replaces: place.is_some(), ..self.assess(&state, &policies, true)? };
        Ok((state, policies, impact))
    }

    /// Puts a new state in force and stores it, or goes back to the old one. The modules come first, as they can refuse.
    fn change(&mut self, state: State, policies: Vec<Policy>) -> Result<()> {
        self.prepare_for_cards(&state, &policies)?;
        let missing = self.swap(&policies)?;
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
            self.state = State { boot: self.state.boot.clone(), ..old_state };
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
            state.boot.once.clear();
            state.boot.cards_once.clear();
        }
        let policies = stack::read(&state.policies, &self.policies)?;
        self.change(state, policies).map(|()| removed)
    }

    fn decide(&mut self, selector: &str, allow: Option<bool>, always: bool, force: bool) -> Result<Value> {
        let is_selected = |device: &DeviceStatus| {
            [&device.port, &device.instance, &device.id].iter().any(|name| name.eq_ignore_ascii_case(selector))
        };
        let found: Vec<_> = self.devices()?.into_iter().filter(is_selected).collect();
        let [DeviceStatus { instance, .. }] = &found[..] else {
            let how = match &found[..] {
                [] => "no device that is attached".into(),
                [first, second] if first.port == second.port => {
                    format!("two devices: name {} or {}", first.instance, second.instance)
                }
                _ => "several devices: name one by its port".into(),
            };
            return Err(Error::input(format!("`{selector}` is {how}")).remedy("`limen devices` lists them"));
        };
        let mut state = self.state.clone();
        let usb = self.current()?.into_iter().find(|verdict| verdict.attached.instance() == *instance);
        let card = self.judged_cards()?.into_iter().find(|verdict| verdict.attached.instance == *instance);
        let (once, decisions, identity) = match (usb, card) {
            (Some(usb), _) => (&mut state.boot.once, &mut state.decisions, identity(&usb.attached.device)),
            (_, Some(card)) => (&mut state.boot.cards_once, &mut state.card_decisions, card.attached.identity()),
            _ => return Err(Error::input(format!("`{selector}` has just been unplugged"))),
        };
        once.remove(instance);
        match allow {
            Some(allows) if always => decisions.insert(identity, allows),
            Some(allows) => once.insert(instance.clone(), allows),
            None => decisions.remove(&identity),
        };
        let policies = stack::read(&state.policies, &self.policies)?;
        refuse_dangers(&self.assess(&state, &policies, false)?, force)?;
        self.change(state, policies)?;
        self.remember_decision(&found[0], allow, always);
        Ok(json!(self.devices()?.iter().find(|device| device.instance == *instance)))
    }
}

fn judge(
    policies: &[Policy],
    state: &State,
    scanned: &[(Attached, Circumstances)],
    is_new_policy: bool,
) -> Result<Vec<Verdict>> {
    let mut evaluator = Evaluator::new(policies, state);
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

fn refuse_dangers(impact: &Impact, force: bool) -> Result<()> {
    if impact.dangers.is_empty() || force {
        return Ok(());
    }
    Err(Error::input(format!("nothing was changed, because {}", impact.dangers.join(", and ")))
        .remedy("add --force if you mean it"))
}
