//! Tells what a device does, how far it has come, and how its policy has changed.

use limen_daemon::{Filter, Reply};
use limen_error::{Error, Result};
use limen_network::Mac;
use serde::Deserialize;

use super::Manager;
use super::mending::TRAFFIC;
use crate::clock::{AfterRestart, Moment};
use crate::desired::Planner;
use crate::makers;
use crate::messages::{Life, OwnRule, PolicyChange, PolicyVersion, Progress, Stage, Traffic};
use crate::own::{OwnPolicy, RevisionKey, Rule};
use crate::state::{DAY, Host, now};
use crate::traffic::Series;
use crate::workers::Lesson;

/// What a host with no policy is under.
const ANYTHING: &str = "policy network\nexempt\ndefault allow\n";

impl Manager {
    pub(super) fn progress(&self, mac: Mac, host: &Host) -> Progress {
        let stage = self.stage(mac, host).filter(|_| self.facts.state.hosts.contains_key(&mac));
        let course = self.facts.state.courses.get(&mac).filter(|course| Some(course.stage) == stage);
        Progress {
            maker: self.makers.get(&mac).cloned().flatten(),
            has_random_address: makers::is_random(mac),
            first_seen: host.first_seen,
            stage,
            seconds_to_ready: course.and_then(|own| Some(own.time_to_ready(self.facts.setup.pace)?.as_secs())),
            seconds_paused: host.pause.as_ref().map(|pause| pause.seconds_left(&Moment::now(), AfterRestart::Ends)),
            suggestions: self.suggestion_count(mac),
            alarm: self.activity.get(&mac).and_then(|activity| activity.suggester.as_ref()?.alarm()),
        }
    }

    pub(super) fn tell_life(&mut self, mac: Mac, reply: Reply) {
        self.collect_drops();
        let Some(host) = self.facts.state.hosts.get(&mac) else { return reply.send(Ok(Life::default())) };
        if matches!(self.stage(mac, host), Some(Stage::Learning | Stage::Trial | Stage::Ready)) {
            return self
                .draft(mac, move |manager, drafted| reply.send(manager.life(mac, drafted.ok().map(|own| own.0))));
        }
        let stored = host.own.learned.and_then(|learned| self.text(learned.lesson));
        reply.send(self.life(mac, stored.and_then(|stored| serde_json::from_str(&stored.text).ok())));
    }

    fn life(&self, mac: Mac, lesson: Option<Lesson>) -> Result<Life> {
        let (state, host, moment) = (&self.facts.state, self.known(mac)?, Moment::now());
        let learned = lesson.as_ref().map(|lesson| lesson.text.clone());
        let Lesson { habits, mut notes, .. } = lesson.unwrap_or_default();
        notes.extend(state.courses.get(&mac).and_then(|course| course.reason.clone()));
        let rule = |rule: &Rule| OwnRule {
            allows: rule.allows,
            peer: rule.target.to_string(),
            text: rule.describe(&|mac| self.label(mac)),
            seconds_left: rule.seconds_left(&moment),
        };
        let versions = state.revisions_of(mac);
        let since = now().saturating_sub(8 * DAY);
        let filter = Filter { device: Some(mac.to_string()), only: vec![TRAFFIC.into()], since, ..Filter::default() };
        let events = self.runtime.recall(&filter);
        let stored = events.iter().filter_map(|event| Traffic::deserialize(event.details.get("hour")?).ok());
        let idle = Series::default();
        let series = self.activity.get(&mac).map_or(&idle, |activity| &activity.series);
        Ok(Life {
            learned,
            habits: habits.iter().map(|habit| self.with_labels(habit)).collect(),
            notes,
            rules: host.own.rules.iter().map(rule).collect(),
            suggestions: self.suggestions(Some(mac)),
            versions: Vec::from_iter(versions.map(|(key, own)| PolicyVersion {
                number: key.1,
                time: own.time,
                what: own.what.clone(),
            })),
            minutes: series.minutes.iter().copied().collect(),
            hours: series.hours_after(stored, now()),
        })
    }

    /// Version 0 is how every device starts.
    pub(super) fn version(&self, mac: Mac, number: u32) -> Result<OwnPolicy> {
        match self.facts.state.revisions.get(&RevisionKey(mac, number)) {
            Some(revision) => Ok(revision.policy.clone()),
            None if number == 0 => Ok(OwnPolicy::default()),
            None => Err(Error::input(format!("{mac} has no version {number}; `limen versions {mac}` lists them"))),
        }
    }

    /// Each side is the daemon's whole policy for the device, with the settings as they are now.
    pub(super) fn policy_change(&mut self, mac: Mac, number: u32) -> Result<PolicyChange> {
        let mut text = |number| -> Result<String> {
            let host = Host { is_quarantined: false, ..self.known(mac)?.clone() };
            let host = self.with_policy(host, self.version(mac, number)?);
            let layer = Planner::new(self.facts.inputs()).managed_layer(mac, &host, false);
            layer.map_or_else(|| Ok(ANYTHING.into()), |layer| self.whole_text(&layer))
        };
        Ok(PolicyChange { new: text(number)?, old: text(number.saturating_sub(1))? })
    }
}
