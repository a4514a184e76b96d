//! Makes a new version of a device's own policy. It is compiled first, so a refusal changes nothing.

use std::net::IpAddr;
use std::rc::Rc;

use limen_daemon::Reply;
use limen_datapath::{Digest, Readiness};
use limen_error::{Error, Result};
use limen_network::Mac;
use limen_network::listen::{Answer, Lookup};

use super::Manager;
use super::pending::Awaited;
use crate::clock::{AfterRestart, Moment, spoken};
use crate::course::Course;
use crate::desired::Planner;
use crate::own::{Learned, MAX_RULES, OwnPolicy, Peer, Revision, RevisionKey, Rule, Target};
use crate::standing::Standing;
use crate::state::{Host, now};
use crate::workers::Lesson;

/// For how long an address that a device knew by a name before it was confined stays bound, if it is not used.
const BINDING_SECONDS: u32 = 3600;

/// One change to a device's own policy. It is worked out afresh until it is made, since another may come between.
pub enum Edit {
    Confine { lesson: Lesson, bindings: Vec<(String, IpAddr)> },
    Release,
    Add(Rule),
    Lift(Target),
    Undo(Option<u32>),
}

impl Manager {
    /// The version that an edit would make now.
    fn revision(&mut self, mac: Mac, edit: &Edit) -> Result<Revision> {
        let host = self.known(mac)?;
        if let Some(principal) = host.inherits {
            return Err(Error::input(format!("{mac} is under the policy of {principal}")).remedy("change that one's"));
        }
        let (mut policy, mut earlier) = (host.own.clone(), Some(host.version));
        let what = match edit {
            Edit::Confine { lesson, .. } => {
                let texts = &mut self.facts.state.own_texts;
                let about = serde_json::to_string(&Lesson { printed: String::new(), ..lesson.clone() });
                let [text, lesson] =
                    [lesson.printed.clone(), about.unwrap_or_default()].map(|own| texts.add(own.into()));
                policy.learned = Some(Learned { text, lesson });
                "is confined to what was learned".into()
            }
            Edit::Release => {
                policy.learned = None;
                "is no longer confined, and is learned afresh".into()
            }
            Edit::Add(rule) => {
                self.check_rule(mac, host, rule)?;
                policy.add(rule.clone());
                let time = rule.period.as_ref().map(|period| format!(" for {}", spoken(period.seconds)));
                rule.describe(&|mac| self.label(mac)) + &time.unwrap_or_default()
            }
            Edit::Lift(target) => {
                policy.rules.retain(|rule| rule.target != *target);
                if policy == host.own {
                    return Err(Error::input(format!(
                        "{mac} has no rule for {target}; `limen devices {mac}` lists them"
                    )));
                }
                format!("loses its rule for {target}")
            }
            Edit::Undo(number) => {
                let before = |number| self.facts.state.revisions.get(&RevisionKey(mac, number))?.earlier;
                let nothing = || Error::input(format!("{} has no change to undo", self.label(mac)));
                let version = number.or_else(|| before(host.version)).ok_or_else(nothing)?;
                policy = self.version(mac, version)?;
                policy.end_periods(&Moment::now());
                earlier = if number.is_some() { earlier } else { before(version) };
                format!("goes back to version {version}")
            }
        };
        Ok(Revision { time: now(), what, earlier, policy })
    }

    /// A rule that could have no effect is refused.
    fn check_rule(&self, mac: Mac, host: &Host, rule: &Rule) -> Result<()> {
        let is_wider_block =
            |other: &&Rule| !other.allows && other.target != rule.target && other.target.covers(&rule.target);
        let applied = self.facts.state.applied_devices.get(&mac).into_iter().flat_map(|device| &device.layers);
        if host.own.rules.len() >= MAX_RULES {
            Err(Error::input(format!("a device has at most {MAX_RULES} rules")).remedy("lift some, or use a pattern"))
        } else if rule.target.peer == Peer::Device(mac) {
            Err(Error::input("a device is not its own peer"))
        } else if !rule.allows {
            Ok(())
        } else if let Some(block) = host.own.rules.iter().find(is_wider_block) {
            Err(Error::input(format!("the block of {} would still drop that", block.target))
                .remedy(format!("run `limen block {mac} '{}' --lift` first", block.target)))
        } else if let Some(layer) = applied.into_iter().find(|layer| !layer.monitor) {
            Err(Error::input(format!("{} was applied to {mac}, and no other policy can overrule it", layer.file))
                .remedy("add the rule to that file, and apply it again"))
        } else {
            Ok(())
        }
    }

    /// The text of its rules lasts until the next save, unless this host is stored by then.
    pub(super) fn with_policy(&mut self, host: Host, own: OwnPolicy) -> Host {
        let rules_text = self.rules_text(&host, &own).map(|text| self.facts.state.own_texts.add(text.into()));
        Host { own, rules_text, ..host }
    }

    fn rules_text(&self, host: &Host, policy: &OwnPolicy) -> Option<String> {
        policy.rules_text(|peer| {
            let peer = self.facts.state.hosts.get(&peer)?;
            let is_routed = peer.interface.is_some() && peer.interface != host.interface && !peer.addresses.is_empty();
            is_routed.then(|| peer.addresses.clone())
        })
    }

    pub(super) fn revise(&mut self, mac: Mac, edit: Edit, reply: Reply) {
        let edit = Rc::new(edit);
        let tried = edit.clone();
        let check = move |manager: &mut Self| match manager.revision(mac, &tried) {
            Ok(revision) => manager.prepare_policy(mac, revision.policy),
            Err(error) => Readiness::Refused(error),
        };
        self.try_out(check, move |manager, verdict| match verdict.and_then(|()| manager.revision(mac, &edit)) {
            Ok(revision) => {
                manager.commit(mac, revision);
                manager.wait_for(Awaited::Devices(vec![mac]), move |manager, outcome| {
                    if let Edit::Confine { bindings, .. } = &*edit {
                        manager.bind_known_names(mac, bindings);
                    }
                    let checked = outcome.both().and_then(|()| manager.require_interfaces(&[mac]));
                    reply.send(checked.map(|()| manager.summaries(&[mac])));
                });
            }
            Err(error) => reply.send(Err::<(), _>(error)),
        });
    }

    fn prepare_policy(&mut self, mac: Mac, policy: OwnPolicy) -> Readiness {
        let host = self.with_policy(self.facts.state.hosts[&mac].clone(), policy);
        let managed = self.facts.managed_by().and_then(|backend| Some((backend, self.desired.targets.get(&backend)?)));
        let Some((backend, target)) = managed else {
            return Readiness::Refused(Error::machine("the daemon no longer manages the network"));
        };
        match Planner::new(self.facts.inputs()).device_as(backend, mac, &host) {
            Some(device) => self.reconciler.prepare(backend, target, &[(mac, device)]).remove(0),
            None => Readiness::Ready,
        }
    }

    fn commit(&mut self, mac: Mac, revision: Revision) {
        let old = self.facts.state.hosts[&mac].clone();
        let (was_learned, is_learned) = (old.own.learned.is_some(), revision.policy.learned.is_some());
        let version = old.version + 1;
        let new = self.with_policy(old, revision.policy.clone());
        self.update_host(mac, |host| *host = Host { version, is_settled: true, is_pinned: true, ..new });
        if is_learned && !was_learned {
            self.facts.state.courses.insert(mac, Course::default());
        } else if was_learned && !is_learned {
            self.learn_afresh(mac);
        }
        let is_free = self.standing(mac) != Some(Standing::Confined);
        self.withdraw_suggestions(mac, |attempt| {
            is_free || revision.policy.rules.iter().any(|own| own.decides(attempt))
        });
        self.log_decision(mac, "changed", format!("{} (version {version})", revision.what));
        self.facts.state.revisions.insert(RevisionKey(mac, version), revision);
        self.must_sync = true;
    }

    /// The device looked these up before it had a policy, and may be connected to them now.
    fn bind_known_names(&mut self, device: Mac, bindings: &[(String, IpAddr)]) {
        let Some(&server) = self.site.dns.iter().chain(&self.site.gateways).next() else { return };
        for (name, address) in bindings {
            let answer = Answer { server, names: vec![name.clone()], addresses: vec![(*address, BINDING_SECONDS)] };
            self.lookups.push(Lookup { device, answer });
        }
        self.bind_names();
    }

    /// Ends the pauses and the rules whose time is up.
    pub(super) fn end_periods(&mut self) {
        let is_timed = |host: &Host| host.pause.is_some() || host.own.rules.iter().any(|rule| rule.period.is_some());
        let timed = self.facts.state.hosts.iter().filter(|(_, host)| self.is_listening() && is_timed(host));
        for (mac, mut host) in Vec::from_iter(timed.map(|(&mac, host)| (mac, host.clone()))) {
            let moment = Moment::now();
            if host.pause.is_some_and(|pause| pause.seconds_left(&moment, AfterRestart::Ends) == 0) {
                let _ = self.resume(mac, "is under its policy again, since its pause is over");
            }
            for rule in host.own.end_periods(&moment) {
                let what = format!("loses its rule for {}, whose time is up", rule.target);
                // Undoing this would bring back nothing, so `undo` goes to the change before.
                let earlier =
                    self.facts.state.revisions.get(&RevisionKey(mac, host.version)).and_then(|own| own.earlier);
                self.commit(mac, Revision { time: now(), what, earlier, policy: host.own.clone() });
            }
        }
    }

    /// A rule for a device on another interface goes by that one's addresses.
    pub(super) fn follow_routed_peers(&mut self) {
        let is_outdated = |host: &Host| {
            host.own.rules.iter().any(|rule| matches!(rule.target.peer, Peer::Device(_)))
                && self.rules_text(host, &host.own).map(Digest::of_bytes) != host.rules_text
        };
        let outdated = self.facts.state.hosts.iter().filter(|(_, host)| self.is_listening() && is_outdated(host));
        for (mac, host) in Vec::from_iter(outdated.map(|(&mac, host)| (mac, host.clone()))) {
            let new = self.with_policy(host.clone(), host.own);
            self.update_host(mac, |host| *host = new);
        }
    }
}
