//! What the owner does to one device.

use limen_daemon::{Event, Level, Reply};
use limen_error::{Error, Result};
use limen_network::{Direction, Mac};

use super::Manager;
use super::versions::Edit;
use crate::clock::{Period, spoken};
use crate::messages::{Action, Request, Stage};
use crate::own::{Peer, Rule, Target};
use crate::standing::Standing;
use crate::state::DAY;
use crate::suggest::Attempt;

const MAX_DISMISSED: usize = 128;
const MAX_PAUSE_SECONDS: u64 = 7 * DAY;

impl Manager {
    pub(super) fn act(&mut self, mac: Mac, action: Action, reply: Reply) {
        if let Err(error) = self.require_daemon().and_then(|()| self.known(mac)) {
            return reply.send(Err::<(), _>(error));
        }
        let edit = match action {
            Action::Quarantine { lift } => return self.handle(Request::Quarantine { devices: vec![mac], lift }, reply),
            Action::Confine { force } => return self.confine(mac, force, reply),
            Action::Release => self.release(mac),
            Action::Allow { peer, seconds } => self.typed_rule(true, &peer, seconds).map(Some),
            Action::Block { peer, seconds } => self.typed_rule(false, &peer, seconds).map(Some),
            Action::Lift { peer } => self.target(&peer).map(|target| Some(Edit::Lift(target))),
            Action::Undo(version) => Ok(Some(Edit::Undo(version))),
            Action::Accept(id) => self.suggested(mac, &id).map(|Attempt { direction, target }| {
                Some(Edit::Add(Rule { allows: true, target, direction: Some(direction), period: None }))
            }),
            Action::Dismiss(id) => self.dismiss(mac, &id).map(|()| None),
            Action::Pause { seconds } => self.pause(mac, seconds).map(|()| None),
            Action::Resume => self.resume(mac, "is under its policy again").map(|()| None),
            Action::Rename(name) => self.rename(mac, name).map(|()| None),
        };
        match edit {
            Ok(Some(edit)) => self.revise(mac, edit, reply),
            Ok(None) => self.answer_change(Ok(vec![mac]), reply),
            Err(error) => reply.send(Err::<(), _>(error)),
        }
    }

    pub(super) fn log_decision(&self, mac: Mac, kind: &str, message: impl ToString) {
        self.log(Event::new(Level::Info, kind, message).with_device(mac));
    }

    fn confine(&mut self, mac: Mac, force: bool, reply: Reply) {
        if let Err(error) = self.check_ready(mac, force) {
            return reply.send(Err::<(), _>(error));
        }
        // What it has done since it was last looked at may have put it back on trial.
        self.draft(mac, move |manager, drafted| match manager.check_ready(mac, force).and(drafted) {
            Ok((lesson, bindings)) => manager.revise(mac, Edit::Confine { lesson, bindings }, reply),
            Err(error) => reply.send(Err::<(), _>(error)),
        });
    }

    fn check_ready(&self, mac: Mac, force: bool) -> Result<()> {
        let (host, name) = (self.known(mac)?, self.label(mac));
        let course = self.facts.state.courses.get(&mac).cloned().unwrap_or_default();
        let afresh = format!("`limen confine {mac} --lift` starts learning afresh");
        match self.stage(mac, host) {
            Some(Stage::Ready) => Ok(()),
            Some(Stage::Learning | Stage::Trial) if force => Ok(()),
            Some(Stage::Learning | Stage::Trial) => {
                let left = course.time_to_ready(self.facts.setup.pace).unwrap_or_default().as_secs();
                Err(Error::input(format!("{name} is not ready, and will not be for at least {}", spoken(left.max(1))))
                    .remedy("wait, or add --force"))
            }
            Some(Stage::Confined) => Err(Error::input(format!("{name} is confined already")).remedy(afresh)),
            Some(Stage::LeftAlone) => {
                let reason = course.reason.unwrap_or_default();
                Err(Error::input(format!("{name} is left alone, and nothing of it was kept: {reason}")).remedy(afresh))
            }
            None if self.facts.setup.zone(host.interface.as_ref()).learns => {
                Err(Error::input(format!("{name} has a policy from elsewhere, so none is learned")))
            }
            None => Err(Error::input(format!("nothing is learned of {name}, since the settings say `learn = false`"))),
        }
    }

    fn release(&mut self, mac: Mac) -> Result<Option<Edit>> {
        match self.stage(mac, self.known(mac)?) {
            Some(Stage::Confined) => Ok(Some(Edit::Release)),
            Some(_) => {
                self.learn_afresh(mac);
                self.log_decision(mac, "learning", "is learned afresh");
                Ok(None)
            }
            None => Err(Error::input(format!("{} has no learned policy", self.label(mac)))),
        }
    }

    fn target(&self, text: &str) -> Result<Target> {
        Target::parse(text, |name| self.find(name)).map_err(Error::input)
    }

    /// A peer on the LAN may open connections too. A block holds both ways.
    fn typed_rule(&self, allows: bool, peer: &str, seconds: Option<u64>) -> Result<Edit> {
        let target = self.target(peer)?;
        let is_local = match &target.peer {
            Peer::Name(_) => false,
            Peer::Network(network) => self.site.lan.iter().any(|lan| lan.contains(network)),
            Peer::Device(_) => true,
        };
        let direction = (allows && !is_local).then_some(Direction::FromDevice);
        Ok(Edit::Add(Rule { allows, target, direction, period: seconds.map(Period::from_now) }))
    }

    fn suggested(&self, mac: Mac, id: &str) -> Result<Attempt> {
        let found = self.wishes(mac).into_iter().find(|(attempt, _)| attempt.id().eq_ignore_ascii_case(id.trim()));
        let missing = || Error::input(format!("{mac} has no suggestion `{id}`; `limen suggestions` lists them"));
        found.map(|(attempt, _)| attempt.clone()).ok_or_else(missing)
    }

    pub(super) fn withdraw_suggestions(&mut self, mac: Mac, is_settled: impl Fn(&Attempt) -> bool) {
        if let Some(suggester) = self.activity.get_mut(&mac).and_then(|activity| activity.suggester.as_mut()) {
            suggester.retain(|attempt| !is_settled(attempt));
        }
    }

    fn dismiss(&mut self, mac: Mac, id: &str) -> Result<()> {
        let attempt = self.suggested(mac, id)?;
        self.update_host(mac, |host| {
            host.dismissed.push(attempt.id());
            host.dismissed.drain(..host.dismissed.len().saturating_sub(MAX_DISMISSED));
        });
        self.withdraw_suggestions(mac, |other| *other == attempt);
        self.log_decision(mac, "dismissed", format!("gets no rule for {}", attempt.target));
        Ok(())
    }

    fn pause(&mut self, mac: Mac, seconds: u64) -> Result<()> {
        if !(1..=MAX_PAUSE_SECONDS).contains(&seconds) {
            return Err(Error::input("a pause lasts at most a week"));
        } else if self.standing(mac) == Some(Standing::Quarantined) {
            return Err(Error::input(format!("{} is quarantined", self.label(mac))).remedy("lift that first"));
        } else if self.layers(mac).next().is_none() {
            return Err(Error::input(format!("{} has no policy to pause", self.label(mac))));
        }
        self.update_host(mac, |host| host.pause = Some(Period::from_now(seconds)));
        self.log_decision(mac, "paused", format!("may do anything for {}", spoken(seconds)));
        Ok(())
    }

    pub(super) fn resume(&mut self, mac: Mac, message: &str) -> Result<()> {
        self.known(mac)?.pause.as_ref().ok_or_else(|| Error::input(format!("{} is not paused", self.label(mac))))?;
        self.update_host(mac, |host| host.pause = None);
        self.log_decision(mac, "resumed", message);
        Ok(())
    }

    fn rename(&mut self, mac: Mac, name: Option<String>) -> Result<()> {
        let name = name.map(|name| self.check_name(mac, &name)).transpose().map_err(Error::input)?;
        self.log_decision(mac, "named", format!("is called {}", name.as_deref().unwrap_or("what it calls itself")));
        self.update_host(mac, |host| {
            host.name = name;
            host.is_settled = true;
            host.is_pinned = true;
        });
        Ok(())
    }
}
