//! Takes in the datapath's drops, and makes history, suggestions and alerts of them.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use limen_daemon::{Event, Level};
use limen_datapath::{BackendKind, Digest, DropEvent, Watcher};
use limen_network::allowance::Protocol;
use limen_network::fields::dns_name;
use limen_network::learn::{FIRST_EPHEMERAL_PORT, owner};
use limen_network::{Direction, Mac, Reason};
use serde_json::{Value, json};

use super::Manager;
use crate::applied::MANAGED;
use crate::messages::{RecentDrop, Stage, Suggestion, Traffic};
use crate::own::{Peer, Target};
use crate::standing::Standing;
use crate::state::now;
use crate::suggest::{Attempt, Kind, News, Suggester, Wish};
use crate::traffic::Series;

/// Kinds of events in the history.
pub const FLOW: &str = "flow";
pub const DROP: &str = "drop";
pub const TRAFFIC: &str = "traffic";

/// For each device.
const MAX_RECENT_DROPS: usize = 12;
const DROPS_IN_AN_HOUR: usize = 32;
const MAX_SUGGESTIONS: usize = 5;

#[derive(Default)]
pub struct Activity {
    pub heard_at: Option<Instant>,
    pub series: Series,
    /// Only a device with drops has one.
    pub suggester: Option<Box<Suggester>>,
    /// The drops that have gone into the history since an hour began.
    remembered: Option<(Instant, BTreeSet<Digest>)>,
}

impl Manager {
    /// Only the BPF datapath reports its drops. They also tell of hosts that send nothing which the listener reads.
    pub(super) fn collect_drops(&mut self) {
        if !self.is_listening() || !self.reconciler.is_in_use(BackendKind::Bpf) {
            self.workers.watcher = None;
        } else if self.workers.watcher.is_none() {
            self.workers.watcher = Watcher::new(&[]).ok();
        }
        for drop in self.workers.watcher.as_mut().and_then(|watcher| watcher.poll().ok()).unwrap_or_default() {
            let host = self.facts.state.hosts.get(&drop.device);
            if matches!(drop.reason, Reason::Closed | Reason::Spoofed) {
                let link = drop.interface.and_then(|name| self.facts.network.topology.named(&name).ok());
                let port = link.and_then(|link| self.managed_port(link.index));
                let is_news = drop.reason == Reason::Spoofed || host.is_none_or(|host| host.port != port);
                if port.is_some() && is_news && !drop.monitor && drop.flow.direction == Direction::FromDevice {
                    self.saw(drop.device, port, drop.flow.peer.filter(|_| drop.reason == Reason::Spoofed));
                }
            } else if host.is_some_and(|host| !drop.monitor || host.pause.is_some()) {
                self.take_drop(&drop);
            }
        }
    }

    fn take_drop(&mut self, drop: &DropEvent) {
        let (mac, time) = (drop.device, Instant::now());
        if !drop.monitor {
            self.note_recent(drop);
            self.count_traffic(mac, Traffic { time: now(), drops: 1 + drop.unreported, ..Traffic::default() });
        }
        let attempt = self.attempt(drop);
        if self.stage(mac, &self.facts.state.hosts[&mac]) != Some(Stage::LeftAlone) {
            self.remember_drop(drop, attempt.as_ref());
        }
        if self.standing(mac) != Some(Standing::Confined) && !self.facts.state.applied_devices.contains_key(&mac) {
            return;
        }
        let mut suggester = self.activity.entry(mac).or_default().suggester.take().unwrap_or_default();
        if drop.reason == Reason::Limit {
            suggester.note_limit(drop.rule.as_deref().unwrap_or_default(), time);
        }
        if let Some(attempt) = attempt.filter(|attempt| !suggester.note(attempt, time))
            && self.could_be_allowed(drop, &attempt)
        {
            let target = attempt.target.clone();
            suggester.add(attempt, || self.is_familiar(mac, &target), time);
        }
        self.activity.entry(mac).or_default().suggester = Some(suggester);
    }

    fn note_recent(&mut self, drop: &DropEvent) {
        let (flow, reason) = (drop.flow.to_string(), drop.reason.explain(drop.rule.as_deref()));
        let recent = self.drops.entry(drop.device).or_default();
        let earlier =
            recent.iter().position(|other| other.flow == flow && other.name == drop.name && other.reason == reason);
        let packets = earlier.and_then(|index| recent.remove(index)).map_or(1, |earlier| earlier.packets + 1);
        recent.truncate(MAX_RECENT_DROPS - 1);
        recent.push_front(RecentDrop { time: drop.time as u64, flow, name: drop.name.clone(), reason, packets });
    }

    fn remember_drop(&mut self, drop: &DropEvent, attempt: Option<&Attempt>) {
        let what = match attempt {
            Some(Attempt { target, .. }) if drop.reason == Reason::Query => format!("look up {target}"),
            Some(Attempt { target, direction }) => target.describe(Some(*direction), &|mac| self.label(mac)),
            None => format!("have {}", drop.flow),
        };
        let reason = drop.reason.explain(drop.rule.as_deref());
        let message = match drop.monitor {
            true => format!("could {what} only because it is paused"),
            false => format!("could not {what}: {reason}"),
        };
        let remembered = &mut self.activity.entry(drop.device).or_default().remembered;
        remembered.take_if(|(since, _)| since.elapsed() >= Duration::from_secs(3600));
        let (_, told) = remembered.get_or_insert_with(|| (Instant::now(), BTreeSet::new()));
        if told.len() < DROPS_IN_AN_HOUR && told.insert(Digest::of_bytes(&message)) {
            self.runtime.remember(Event::new(Level::Info, DROP, message).with_device(drop.device));
        }
    }

    /// `None` for what no rule on a peer would let through.
    fn attempt(&self, drop: &DropEvent) -> Option<Attempt> {
        let (flow, direction) = (&drop.flow, drop.flow.direction);
        let name = drop.name.as_deref().and_then(|name| dns_name(name).ok());
        if drop.reason == Reason::Query {
            // A name of one label would be taken for a device's.
            let peer = Peer::Name(name.filter(|name| name.contains('.'))?);
            return Some(Attempt { direction, target: Target { peer, port: None, protocol: None } });
        }
        let address = flow.peer.filter(|_| matches!(drop.reason, Reason::Rule | Reason::Limit))?;
        let protocol = match (flow.protocol?, flow.icmp_type) {
            (6, _) => Protocol::Tcp,
            (17, _) => Protocol::Udp,
            (1, Some(8)) | (58, Some(128)) => Protocol::Ping,
            _ => return None,
        };
        let [port, source] = match direction {
            Direction::FromDevice => [flow.peer_port, flow.device_port],
            Direction::ToDevice => [flow.device_port, flow.peer_port],
        };
        let is_ephemeral = |port: Option<u16>| port >= Some(FIRST_EPHEMERAL_PORT);
        if is_ephemeral(port) && !is_ephemeral(source) && protocol == Protocol::Tcp {
            // It is a late reply.
            return None;
        }
        let peer = match (self.holder_of(address), name) {
            (Some(host), _) => Peer::Device(host),
            (None, Some(name)) if name.contains('.') && port != Some(53) => Peer::Name(name),
            _ => Peer::Network(address.into()),
        };
        let port = port.filter(|_| !(is_ephemeral(port) && protocol == Protocol::Udp));
        Some(Attempt { direction, target: Target { peer, port, protocol: Some(protocol) } })
    }

    /// Not if a rule drops it on purpose, the owner has said no, or it comes from outside.
    fn could_be_allowed(&self, drop: &DropEvent, attempt: &Attempt) -> bool {
        let host = &self.facts.state.hosts[&drop.device];
        let is_default = drop.reason == Reason::Rule && drop.rule.is_none() && drop.policy.as_deref() == Some(MANAGED);
        (is_default || drop.reason == Reason::Query)
            && self.standing(drop.device) == Some(Standing::Confined)
            && host.inherits.is_none()
            && (attempt.direction == Direction::FromDevice || matches!(attempt.target.peer, Peer::Device(_)))
            && !host.dismissed.contains(&attempt.id())
            && !host.own.rules.iter().any(|rule| rule.decides(attempt))
    }

    /// Whether the device's policy has a name of the same owner.
    fn is_familiar(&self, mac: Mac, target: &Target) -> bool {
        let Peer::Name(name) = &target.peer else { return false };
        let text = self.layers(mac).next().and_then(|layer| self.text(layer.text));
        text.is_some_and(|own| ['.', '"'].iter().any(|start| own.text.contains(&format!("{start}{}\"", owner(name)))))
    }

    pub(super) fn count_traffic(&mut self, mac: Mac, traffic: Traffic) {
        if traffic.sent > 0 {
            self.activity.entry(mac).or_default().heard_at = Some(Instant::now());
            self.update_host(mac, |host| host.seen = traffic.time);
        }
        if let Some(hour) = self.activity.entry(mac).or_default().series.add(traffic) {
            let message = format!("sent {} bytes and received {} in an hour", hour.sent, hour.received);
            let mut event = Event::new(Level::Info, TRAFFIC, message).with_device(mac);
            event.details.insert("hour".into(), json!(hour));
            self.runtime.remember(event);
        }
    }

    pub(super) fn report_news(&mut self) {
        let time = Instant::now();
        let suggesters = self.activity.iter_mut().filter_map(|(&mac, own)| Some((mac, own.suggester.as_mut()?)));
        for (mac, news) in Vec::from_iter(suggesters.map(|(mac, suggester)| (mac, suggester.take_news(time)))) {
            for news in news {
                self.runtime.alert(self.alert_for(mac, news).with_device(mac));
            }
        }
    }

    fn alert_for(&self, mac: Mac, news: News) -> Event {
        match news {
            News::Sweep(what) => Event::new(Level::Warning, "scan", what),
            News::Limit(rule) => Event::new(Level::Warning, "limit", format!("has gone over the limit of `{rule}`")),
            News::Wishes(attempts) => {
                let (Attempt { direction, target }, id) = (&attempts[0], attempts[0].id());
                let what = target.describe(Some(*direction), &|mac| self.label(mac));
                let more = if attempts.len() > 1 { ", and `limen suggestions` has more" } else { "" };
                let message = format!("needs a rule to {what}; `limen accept {mac} {id}` allows that{more}");
                let mut event = Event::new(Level::Warning, "new-drop", message);
                event.details.insert("suggestion".into(), Value::String(id));
                event
            }
        }
    }

    pub(super) fn wishes(&self, mac: Mac) -> Vec<(&Attempt, &Wish)> {
        let suggester = self.activity.get(&mac).and_then(|activity| activity.suggester.as_ref());
        suggester.map(|suggester| suggester.ranked()).unwrap_or_default()
    }

    pub(super) fn suggestion_count(&self, mac: Mac) -> usize {
        self.wishes(mac).len().min(MAX_SUGGESTIONS)
    }

    pub(super) fn suggestions(&self, only: Option<Mac>) -> Vec<Suggestion> {
        let mut all = Vec::new();
        for &mac in self.facts.state.hosts.keys().filter(|&&mac| only.is_none_or(|only| only == mac)) {
            all.extend(self.wishes(mac).into_iter().take(MAX_SUGGESTIONS).map(|wish| (mac, wish)));
        }
        all.sort_by_key(|(_, (attempt, wish))| std::cmp::Reverse((wish.is_familiar, attempt.kind())));
        let suggestion = |(device, (attempt, wish)): (Mac, (&Attempt, &Wish))| Suggestion {
            id: attempt.id(),
            device,
            text: attempt.target.describe(Some(attempt.direction), &|mac| self.label(mac)),
            why: why(attempt, wish),
            packets: wish.packets,
            first: wish.first,
            last: wish.last,
        };
        all.into_iter().map(suggestion).collect()
    }
}

fn why(attempt: &Attempt, wish: &Wish) -> String {
    match (&attempt.target.peer, attempt.kind()) {
        (Peer::Name(name), _) if wish.is_familiar => format!("it already talks to {}", owner(name)),
        (Peer::Name(name), _) => format!("it has not talked to {} before", owner(name)),
        (_, Kind::Inbound) => "a device on your network tried to reach it".into(),
        (Peer::Device(_), _) => "that is another device on your network".into(),
        _ => "it looked up no name for that address".into(),
    }
}
