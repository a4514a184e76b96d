//! Changes on request. One that fails, or would lock someone out, leaves everything as it was.

use limen_peripherals::gate::{Attached, Circumstances};
use serde_json::{Value, json};

use super::messages::{Impact, Request};
use super::stack::{self, Policy};
use super::state::{Applied, State, Trial, identity};
use super::verdicts::{Bench, Verdict};
use super::{Manager, impact, milliseconds_since_boot};
use crate::{Error, logind};

/// What the module has room for.
const MAX_NAME_BYTES: usize = 63;

impl Manager {
    pub fn handle(&mut self, request: Request) -> Result<Value, Error> {
        Ok(match request {
            Request::Preview(policy) => json!(self.prepare(policy)?.2),
            Request::Apply { policy, force, confirm } => {
                let (mut state, policies, impact) = self.prepare(policy)?;
                refuse_dangers(&impact, force)?;
                let before = state.trial.take().map_or(self.state.policies.clone(), |trial| trial.before);
                state.trial = confirm.map(|seconds| Trial {
                    deadline: milliseconds_since_boot().saturating_add(seconds.saturating_mul(1000)),
                    before,
                });
                self.change(state, policies)?;
                json!(impact)
            }
            Request::Confirm => {
                let trial = self.state.trial.take_if(|trial| trial.deadline > milliseconds_since_boot());
                self.save().inspect_err(|_| self.state.trial.clone_from(&trial))?;
                json!(trial.is_some())
            }
            Request::Remove(name) => json!(self.remove(name.as_deref())?),
            Request::Status => json!(self.status()?),
            Request::Devices => json!(self.current()?.iter().map(|verdict| self.describe(verdict)).collect::<Vec<_>>()),
            Request::Decide { device, allow, always, force } => self.decide(&device, allow, always, force)?,
        })
    }

    /// The verdicts in force, or those that would be if no daemon has given any.
    fn current(&mut self) -> Result<Vec<Verdict>, Error> {
        let surveyed = self.survey(!self.is_daemon)?;
        let standing = |fresh: Verdict| {
            self.known_as(&fresh.attached).and_then(|index| self.known[index].verdict.clone()).unwrap_or(fresh)
        };
        let mut verdicts: Vec<_> =
            judge(&self.policies, &self.state, &surveyed, false)?.into_iter().map(standing).collect();
        verdicts.sort_by(|first, second| first.attached.path.cmp(&second.attached.path));
        Ok(verdicts)
    }

    fn assess(&mut self, state: &State, policies: &[Policy], is_new_policy: bool) -> Result<Impact, Error> {
        let surveyed = self.survey(!self.is_daemon)?;
        let (before, after) =
            (judge(&self.policies, &self.state, &surveyed, false)?, judge(policies, state, &surveyed, is_new_policy)?);
        Ok(impact::assess(&before, &after, policies))
    }

    fn prepare(&mut self, policy: Applied) -> Result<(State, Vec<Policy>, Impact), Error> {
        if self.is_off {
            return Err(Error::Machine("the kernel was started with limen=off, so no policy can be applied\n`limen remove` still works; then restart without it".into()));
        } else if !(1..=MAX_NAME_BYTES).contains(&policy.name.len()) {
            return Err(Error::Input(format!("a policy's name has from 1 to {MAX_NAME_BYTES} bytes")));
        }
        let mut state = self.state.clone();
        let place = state.policies.iter().position(|other| other.name == policy.name);
        state
            .policies
            .splice(place.map_or(state.policies.len()..state.policies.len(), |place| place..place + 1), [policy]);
        let policies = stack::read(&state.policies)?;
        if policies.iter().any(|policy| policy.rules.reads_the_screens_lock()) {
            let lacking = |error| {
                Error::Machine(format!(
                    "the policy reads `screen.locked`, and logind cannot be asked: {error}\nrun systemd-logind, or take that field out"
                ))
            };
            self.is_locked = logind::is_locked().map_err(lacking)?;
        }
        let impact = Impact { replaces: place.is_some(), ..self.assess(&state, &policies, true)? };
        Ok((state, policies, impact))
    }

    /// The module first, since that is what can refuse.
    fn change(&mut self, state: State, policies: Vec<Policy>) -> Result<(), Error> {
        stack::install(if self.is_off { &[] } else { &policies })?;
        self.problems.remove("module");
        let kept: Vec<_> = state
            .policies
            .iter()
            .filter(|policy| self.state.policies.contains(policy))
            .map(|policy| policy.name.clone())
            .collect();
        let old = (std::mem::replace(&mut self.state, state), std::mem::replace(&mut self.policies, policies));
        let is_new_policy = old.0.policies != self.state.policies;
        let outcome = self.save().and_then(|()| {
            self.tallies.retain(|(name, _), _| kept.contains(name));
            self.judge_afresh(is_new_policy);
            self.look(!self.is_daemon);
            self.problems.get("gate").map_or(Ok(()), |problem| Err(Error::Machine(problem.clone())))
        });
        if outcome.is_err() {
            (self.state, self.policies) = (State { boot: self.state.boot.clone(), ..old.0 }, old.1);
            self.install();
            self.judge_afresh(false);
            self.look(false);
        }
        outcome
    }

    fn remove(&mut self, name: Option<&str>) -> Result<Vec<String>, Error> {
        let mut state = self.state.clone();
        let is_meant = |policy: &mut Applied| name.is_none_or(|name| policy.name == name);
        let removed: Vec<_> = state.policies.extract_if(.., is_meant).map(|policy| policy.name).collect();
        if !removed.is_empty() {
            state.trial = None;
        }
        if name.is_none() {
            (state.decisions, state.boot.once) = Default::default();
        }
        let policies = stack::read(&state.policies)?;
        self.change(state, policies).map(|()| removed)
    }

    fn decide(&mut self, selector: &str, allow: Option<bool>, always: bool, force: bool) -> Result<Value, Error> {
        let is_meant = |attached: &Attached| {
            [attached.port.clone(), attached.instance(), attached.device.id()]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(selector))
        };
        let found: Vec<_> = self.current()?.into_iter().map(|verdict| verdict.attached).filter(is_meant).collect();
        let [attached] = &found[..] else {
            let how =
                if found.is_empty() { "no device that is attached" } else { "several devices: name one by its port" };
            return Err(Error::Input(format!("`{selector}` is {how}\n`limen devices` lists them")));
        };
        let mut state = self.state.clone();
        state.boot.once.remove(&attached.instance());
        match allow {
            Some(allows) if always => state.decisions.insert(identity(&attached.device), allows),
            Some(allows) => state.boot.once.insert(attached.instance(), allows),
            None => state.decisions.remove(&identity(&attached.device)),
        };
        let policies = stack::read(&state.policies)?;
        refuse_dangers(&self.assess(&state, &policies, false)?, force)?;
        self.change(state, policies)?;
        Ok(json!(
            self.current()?
                .iter()
                .find(|verdict| verdict.attached.instance() == attached.instance())
                .map(|verdict| self.describe(verdict))
        ))
    }
}

fn judge(
    policies: &[Policy],
    state: &State,
    surveyed: &[(Attached, Circumstances)],
    is_new_policy: bool,
) -> Result<Vec<Verdict>, Error> {
    let mut bench = Bench::new(policies, state);
    let each = surveyed.iter().map(|(attached, circumstances)| {
        let verdict = bench.judge(
            attached.clone(),
            Circumstances { was_present: circumstances.was_present || is_new_policy, ..*circumstances },
        )?;
        if verdict.is_allowed() {
            bench.count_in();
        }
        Ok(verdict)
    });
    each.collect()
}

fn refuse_dangers(impact: &Impact, force: bool) -> Result<(), Error> {
    if impact.dangers.is_empty() || force {
        return Ok(());
    }
    Err(Error::Input(format!(
        "nothing was changed, because {}\nadd --force if you mean it",
        impact.dangers.join(", and ")
    )))
}
