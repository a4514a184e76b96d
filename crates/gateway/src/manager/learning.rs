//! Has the learner follow each host, and takes hosts from learning to ready.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use limen_daemon::{Event, Level, Reply};
use limen_datapath::Sampler;
use limen_error::{Error, Result};
use limen_network::{Mac, Site};

use super::Manager;
use super::mending::{DROP, FLOW};
use crate::course::Course;
use crate::messages::{Action, Stage, Traffic};
use crate::notebook::Notebook;
use crate::standing::Standing;
use crate::state::{Host, now};
use crate::workers::{Attention, Finding, Lesson, Order, Resident, clipped};

/// A longer wait between two steps was no time in which hosts were watched.
const MAX_STEP: Duration = Duration::from_secs(10);
/// How often the time that has passed is stored. What a crash loses of it only delays.
const SAVE_INTERVAL: Duration = Duration::from_secs(3600);
const FIRST_RETRY: Duration = Duration::from_secs(1);
const RETRY: Duration = Duration::from_secs(60);
/// Each may come with a file of evidence, and the manager has other work.
const ORDERS_IN_A_STEP: usize = 128;

/// A lesson, with the addresses that its device knows by a name.
pub type Drafted = Result<(Lesson, Vec<(String, IpAddr)>)>;
type Then = Box<dyn FnOnce(&mut Manager, Drafted)>;

#[derive(Default)]
pub struct Learning {
    /// It outlasts the worker, whose successor then misses no sample.
    sampler: Option<Sampler>,
    worker: Option<Resident>,
    notebook: Option<Notebook>,
    /// What the worker has been told.
    site: Option<Site>,
    followed: HashMap<Mac, Attention>,
    drafts: HashMap<u64, Then>,
    tickets: u64,
    stepped_at: Option<Instant>,
    saved_at: Option<Instant>,
    retry_at: Option<Instant>,
    /// When each host that was ready was last tried, where that is done unasked.
    tried: HashMap<Mac, Instant>,
    /// Why nothing is being learned.
    pub fault: Option<String>,
}

impl Learning {
    pub fn stop(&mut self) {
        (self.worker, self.site) = (None, None);
        self.followed.clear();
    }

    /// Whether the worker has ended since the last call.
    pub fn reap(&mut self) -> bool {
        let has_ended = self.worker.as_ref().is_some_and(Resident::has_stopped);
        if has_ended {
            self.stop();
            self.retry_at = Some(Instant::now() + FIRST_RETRY);
        }
        has_ended
    }

    fn order(&mut self, order: &Order) -> bool {
        self.worker.as_mut().is_some_and(|worker| worker.order(order))
    }
}

impl Manager {
    /// A kernel that cannot sample still enforces, so that is a warning and no problem.
    pub(super) fn supervise_learner(&mut self) {
        if self.learning.worker.is_none() {
            for (_, then) in std::mem::take(&mut self.learning.drafts) {
                then(self, Err(Error::machine("the learner has stopped").remedy("try again")));
            }
        }
        if !self.is_listening() {
            self.learning.stop();
            self.learning.sampler = None;
        } else if self.learning.retry_at.is_none_or(|time| Instant::now() >= time) {
            let fault = self.start_learner().err().map(|error| format!("nothing is learned: {}", error.one_line()));
            self.learning.retry_at = fault.as_ref().map(|_| Instant::now() + RETRY);
            if let Some(fault) = fault.as_ref().filter(|_| self.learning.fault.is_none()) {
                self.log(Event::new(Level::Warning, "no-learning", fault));
            }
            self.learning.fault = fault;
        }
    }

    fn start_learner(&mut self) -> Result<()> {
        let Self { learning, facts, .. } = self;
        let sampler = match &mut learning.sampler {
            Some(sampler) => sampler,
            none => none.insert(Sampler::load()?),
        };
        let ports = facts.setup.interfaces.iter().flat_map(|name| facts.network.ports(name));
        sampler.follow(&Vec::from_iter(ports.map(|link| link.index)))?;
        if learning.worker.is_none() {
            let mailbox = self.mailbox.clone();
            let deliver = move |finding| mailbox.report(|manager: &mut Self| manager.take_finding(finding));
            learning.worker = Some(Resident::learner(facts.setup.user, sampler.descriptor()?, deliver)?);
        }
        if learning.notebook.is_none() {
            let notebook = learning.notebook.insert(Notebook::open(self.runtime.clone()));
            // They were forgotten while no daemon ran.
            let is_gone = |mac: &Mac| !facts.is_damaged && !facts.state.courses.contains_key(mac);
            notebook.hosts().into_iter().filter(is_gone).for_each(|mac| notebook.write(mac, None));
        }
        if learning.site.as_ref() != Some(&self.site) {
            learning.site = Some(self.site.clone());
            learning.order(&Order::Site(self.site.clone()));
        }
        Ok(())
    }

    /// `None` if it has a policy from elsewhere, or its interface does not learn.
    pub(super) fn stage(&self, mac: Mac, host: &Host) -> Option<Stage> {
        let roster = self.facts.roster();
        let is_bound = roster.binding(mac, host).is_some_and(|binding| binding.policy.is_some());
        if host.inherits.is_some() || is_bound {
            return None;
        } else if host.own.learned.is_some() {
            return Some(Stage::Confined);
        }
        let standing = match host.is_quarantined {
            true => roster.standing(mac, &Host { is_quarantined: false, ..host.clone() }),
            false => roster.standing(mac, host),
        };
        let is_applied = self.facts.state.applied_devices.contains_key(&mac);
        let learns = roster.setup.zone(host.interface.as_ref()).learns && !standing.is_own_policy() && !is_applied;
        learns.then(|| self.facts.state.courses.get(&mac).map_or(Stage::Learning, |course| course.stage))
    }

    fn attention(&self, mac: Mac, host: &Host) -> Attention {
        match self.stage(mac, host) {
            Some(Stage::Learning | Stage::Trial | Stage::Ready) => Attention::Learn,
            _ if self.is_confined(mac) && self.facts.state.courses[&mac].stage != Stage::LeftAlone => Attention::Record,
            _ => Attention::Count,
        }
    }

    pub(super) fn advance_courses(&mut self) {
        if !self.is_listening() {
            return;
        }
        self.welcome_hosts();
        let time = Instant::now();
        let step = self.learning.stepped_at.replace(time).map(|last| time - last).filter(|step| *step <= MAX_STEP);
        if self.learning.site.is_none() {
            return;
        }
        self.follow_hosts();
        let must_save = time - *self.learning.saved_at.get_or_insert(time) >= SAVE_INTERVAL;
        self.learning.saved_at.take_if(|_| must_save);
        let learned = self.learning.followed.iter().filter(|(_, attention)| **attention == Attention::Learn);
        for mac in Vec::from_iter(learned.map(|(&mac, _)| mac)) {
            self.advance_course(mac, step.unwrap_or_default());
            if must_save && self.facts.state.courses.get(&mac).is_some_and(Course::is_under_way) {
                self.facts.state.courses.get_mut(&mac);
            }
        }
    }

    fn advance_course(&mut self, mac: Mac, step: Duration) {
        let pace = self.facts.setup.pace;
        let heard = self.activity.get(&mac).and_then(|activity| activity.heard_at);
        if heard.is_some_and(|heard| heard.elapsed() < pace.patience().max(MAX_STEP))
            && self.standing(mac) != Some(Standing::Quarantined)
        {
            self.change_course(mac, |course| course.advance(step, pace));
            self.confine_if_ready(mac);
        } else if self.facts.state.courses.get_mut_unsaved(&mac).is_some_and(|course| course.wait(step)) {
            self.learn_afresh(mac);
        }
    }

    pub(super) fn learn_afresh(&mut self, mac: Mac) {
        self.restart_following(mac);
        self.facts.state.courses.insert(mac, Course::default());
    }

    fn welcome_hosts(&mut self) {
        let state = &self.facts.state;
        let is_new = |(mac, host): &(&Mac, &Host)| host.is_settled && host.seen > 0 && !state.courses.contains_key(mac);
        for mac in Vec::from_iter(state.hosts.iter().filter(is_new).map(|(&mac, _)| mac)) {
            self.facts.state.courses.insert(mac, Course::default());
            let host = &self.facts.state.hosts[&mac];
            // A flood of made-up hosts has a warning of its own.
            if host.first_seen > 0 && self.crowding.warning().is_none() {
                let place = host.interface.as_ref().map(|name| format!(" on {name}")).unwrap_or_default();
                let name = self.name_of(mac).map(|name| format!(", and is called {name}")).unwrap_or_default();
                self.runtime
                    .alert(Event::new(Level::Info, "new-device", format!("is new{place}{name}")).with_device(mac));
            }
        }
    }

    fn follow_hosts(&mut self) {
        let state = &self.facts.state;
        let wanted = state.courses.keys().filter_map(|&mac| Some((mac, self.attention(mac, state.hosts.get(&mac)?))));
        let changes = wanted.filter(|(mac, attention)| self.learning.followed.get(mac) != Some(attention));
        for (device, attention) in Vec::from_iter(changes.take(ORDERS_IN_A_STEP)) {
            let course = &self.facts.state.courses[&device];
            let Some(notebook) = &self.learning.notebook else { return };
            let before = self.learning.followed.get(&device).copied();
            let evidence = (attention == Attention::Learn && before.is_none()).then(|| notebook.read(device)).flatten();
            if attention != Attention::Learn {
                notebook.write(device, None);
            }
            // Its time counts only together with its evidence.
            if attention == Attention::Learn && evidence.is_none() && course.stage != Stage::Learning {
                self.change_course(device, |course| *course = Course::default());
            }
            self.learning.followed.insert(device, attention);
            self.learning.order(&Order::Follow { device, attention, evidence });
        }
    }

    /// Drops all that the learner has of a host, and follows it afresh.
    fn restart_following(&mut self, mac: Mac) {
        self.stop_following(mac);
        self.store_evidence(mac, None);
        // Any order that follows is then a change, which reads no file.
        self.learning.followed.insert(mac, Attention::Count);
        self.learning.order(&Order::Follow { device: mac, attention: Attention::Count, evidence: None });
    }

    pub(super) fn stop_following(&mut self, mac: Mac) {
        self.learning.tried.remove(&mac);
        if let Some(attention) = self.learning.followed.remove(&mac) {
            self.learning.order(&Order::Forget(mac));
            if attention == Attention::Learn {
                self.store_evidence(mac, None);
            }
        }
    }

    fn store_evidence(&self, mac: Mac, evidence: Option<String>) {
        self.learning.notebook.iter().for_each(|notebook| notebook.write(mac, evidence.clone()));
    }

    /// It is stored at once only if the stage changes.
    fn change_course(&mut self, mac: Mac, change: impl FnOnce(&mut Course)) {
        let Some(course) = self.facts.state.courses.get_mut_unsaved(&mac) else { return };
        let before = course.stage;
        change(course);
        let Course { stage, reason, .. } = course.clone();
        if stage == before {
            return;
        }
        self.facts.state.courses.get_mut(&mac);
        let event = |kind, message: String| Event::new(Level::Info, kind, message).with_device(mac);
        match stage {
            Stage::Trial if before == Stage::Ready => {
                self.log(event("trial", "did something new, and is on trial again".into()))
            }
            Stage::Trial => self.log(event("trial", "is on trial, with nothing dropped".into())),
            Stage::Ready => {
                self.runtime.alert(event("ready-to-confine", format!("is ready for `limen confine {mac}`")))
            }
            Stage::LeftAlone => {
                self.restart_following(mac);
                self.runtime.erase(&mac.to_string(), &[FLOW, DROP]);
                self.log(event("left-alone", format!("is left alone: {}", reason.unwrap_or_default())));
            }
            Stage::Learning | Stage::Confined => {}
        }
    }

    fn confine_if_ready(&mut self, mac: Mac) {
        const RETRY: Duration = Duration::from_secs(3600);
        let Some(host) = self.facts.state.hosts.get(&mac) else { return };
        if self.facts.setup.zone(host.interface.as_ref()).confines_when_ready
            && self.stage(mac, host) == Some(Stage::Ready)
            // One that its owner has taken out of confinement stays out.
            && self.facts.state.revisions_of(mac).all(|(_, revision)| revision.policy.learned.is_none())
            && self.learning.tried.get(&mac).is_none_or(|time| time.elapsed() >= RETRY.min(self.facts.setup.pace.trial))
        {
            self.learning.tried.insert(mac, Instant::now());
            self.act(mac, Action::Confine { force: false }, Reply::channel().0);
        }
    }

    /// Asks the learner for what it has learned up to now.
    pub(super) fn draft(&mut self, device: Mac, then: impl FnOnce(&mut Self, Drafted) + 'static) {
        if self.learning.site.is_some() {
            self.welcome_hosts();
            self.follow_hosts();
        }
        let learning = &mut self.learning;
        learning.tickets += 1;
        let ticket = learning.tickets;
        if learning.order(&Order::Draft { device, ticket }) {
            learning.drafts.insert(ticket, Box::new(then));
        } else {
            let fault = learning.fault.clone().unwrap_or_else(|| "the learner is not running".into());
            then(self, Err(Error::machine(fault).remedy("see `limen status`")));
        }
    }

    /// The learner has no privilege, so it is believed only of the hosts that it was told to follow.
    fn take_finding(&mut self, finding: Finding) {
        let attention = |manager: &Self, mac| manager.learning.followed.get(&mac).copied();
        let is_learned = |mac| attention(self, mac) == Some(Attention::Learn);
        let pace = self.facts.setup.pace;
        match finding {
            Finding::Traffic(counts) => {
                for (mac, sent, received) in counts {
                    if attention(self, mac).is_some() {
                        self.count_traffic(mac, Traffic { time: now(), sent, received, drops: 0 });
                    }
                }
            }
            Finding::Name(mac, source, name) if attention(self, mac).is_some() => {
                let names = &mut self.facts.state.announced_names;
                if names.get(&mac).is_none_or(|old| source >= old.0 && (source, &name) != (old.0, &old.1)) {
                    names.insert(mac, (source, clipped(&name)));
                }
            }
            Finding::Flows(mac, flows) if attention(self, mac).is_some_and(|own| own != Attention::Count) => {
                for flow in flows {
                    let message = self.with_labels(&clipped(&flow));
                    self.runtime.remember(Event::new(Level::Info, FLOW, message).with_device(mac));
                }
            }
            Finding::Growth(mac) if is_learned(mac) => {
                self.change_course(mac, |course| course.note_growth(pace));
                if self.facts.state.courses.get(&mac).is_some_and(|course| course.stage == Stage::Trial) {
                    // A restart must not bring back the calm that has just ended.
                    self.facts.state.courses.get_mut(&mac);
                }
            }
            Finding::TooVaried(mac, reason) if is_learned(mac) => {
                self.change_course(mac, |course| course.leave_alone(clipped(&reason)));
            }
            Finding::Evidence(mac, evidence) if is_learned(mac) => self.store_evidence(mac, Some(evidence)),
            Finding::Lost(mac) if is_learned(mac) => self.change_course(mac, |course| *course = Course::default()),
            Finding::Lesson { ticket, lesson, bindings } => {
                if let Some(then) = self.learning.drafts.remove(&ticket) {
                    let nothing = || Error::input("nothing has been learned of it");
                    then(self, lesson.map(|lesson| (lesson, bindings)).ok_or_else(nothing));
                }
            }
            _ => {}
        }
    }

    /// The learner knows hosts only by their MAC addresses.
    pub(super) fn with_labels(&self, sentence: &str) -> String {
        let word = |word: &str| {
            let bare = word.trim_end_matches(',');
            let mac = bare.parse().ok().filter(|_| bare.contains(':'));
            mac.map_or_else(|| word.into(), |mac| word.replace(bare, &self.label(mac)))
        };
        Vec::from_iter(sentence.split(' ').map(word)).join(" ")
    }
}
