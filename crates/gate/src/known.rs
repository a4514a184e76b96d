//! What is remembered of each USB device from one scan to the next, and what is told of it when that changes.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use limen_error::{Result, cannot};
use limen_peripherals::Kind;
use limen_peripherals::gate::{self, Attached, Circumstances};

use crate::drops::Culprit;
use crate::logind;
use crate::manager::Manager;
use crate::messages::{DeviceStatus, Notice};
use crate::state::Remarks;
use crate::trail::Arrival;
use crate::verdicts::{Ruling, Verdict};

pub struct KnownDevice {
    pub instance: String,
    id: String,
    /// Its port, and the hash of all that it says of itself.
    fingerprint: (String, Option<String>),
    since: Instant,
    pub circumstances: Circumstances,
    arrival: Arrival,
    gone_since: Option<Instant>,
    /// Until a policy, a decision or the screen's lock changes, it is not judged again.
    pub verdict: Option<Verdict>,
    /// What `limen allow` or `limen block` said, kept in case the device comes back.
    once: Option<(bool, Remarks)>,
    reported: Reported,
    pub culprits: BTreeSet<Culprit>,
}

/// What has been counted and announced of a device, so that judging it again repeats nothing.
#[derive(Default)]
pub struct Reported {
    /// The policy's digest, the interface and the rule.
    counted: BTreeSet<(String, Option<u8>, Option<usize>)>,
    /// The interface, and whether the refusal is enforced.
    announced: BTreeSet<(Option<u8>, bool)>,
}

impl Manager {
    /// Lists the attached devices with what is known of each. Controllers come first, and then what is authorized.
    pub(crate) fn scan_usb(&mut self, is_first_scan: bool) -> Result<Vec<(Attached, Circumstances)>> {
        let mut all = gate::attached().map_err(cannot("list the USB devices"))?;
        all.sort_by_key(|attached| (!attached.device.is_root_hub, !attached.is_authorized()));
        let instances: BTreeSet<_> = all.iter().map(Attached::instance).collect();
        let return_time = Duration::from_secs(self.settings.return_seconds);
        let boot = &mut self.state.boot;
        for known in self.known.iter_mut().filter(|known| !instances.contains(&known.instance)) {
            known.gone_since.get_or_insert_with(Instant::now);
            if let Some(&allows) = boot.once.get(&known.instance) {
                known.once = Some((allows, boot.remarks.get(&known.instance).cloned().unwrap_or_default()));
            }
        }
        self.known.retain(|known| known.gone_since.is_none_or(|since| since.elapsed() < return_time));
        boot.once.retain(|instance, _| instances.contains(instance));
        boot.remarks.retain(|instance, _| boot.once.contains_key(instance) || boot.cards_once.contains_key(instance));
        for past in self.pasts.values_mut() {
            past.retain(|instance| instances.contains(instance));
        }
        let mut described = Vec::new();
        for attached in all {
            let index = self.known_index(&attached).unwrap_or_else(|| self.register(&attached, is_first_scan));
            let known = &self.known[index];
            described.push((attached, self.circumstances(known.circumstances, known.arrival, known.since)));
        }
        Ok(described)
    }

    /// A device that came while the screen was locked goes on seeing it so.
    pub(crate) fn circumstances(&self, known: Circumstances, arrival: Arrival, since: Instant) -> Circumstances {
        Circumstances {
            is_locked: self.is_locked || arrival.was_locked,
            age_ms: u32::try_from(since.elapsed().as_millis()).unwrap_or(u32::MAX),
            plugged_at: arrival.time_of_day,
            ..known
        }
    }

    /// Of a device that waited for the daemon to start, nobody knows whether the screen was locked when it came.
    pub(crate) fn arrival(&self, instance: &str, was_authorized: bool, is_first_scan: bool) -> Arrival {
        self.trail.roster.arrival(instance).unwrap_or_else(|| {
            let came_unseen = is_first_scan && self.needs_logind() && logind::has_started();
            Arrival { was_locked: !was_authorized && (self.is_locked || came_unseen), time_of_day: gate::time_of_day() }
        })
    }

    pub(crate) fn known_index(&self, attached: &Attached) -> Option<usize> {
        let instance = attached.instance();
        self.known.iter().position(|known| known.gone_since.is_none() && known.instance == instance)
    }

    /// A dock's devices come back at new addresses after sleep. They are taken for the same ones.
    fn register(&mut self, attached: &Attached, is_first_scan: bool) -> usize {
        let (instance, fingerprint) = (attached.instance(), (attached.port.clone(), attached.device.hash()));
        let earlier = self
            .known
            .iter()
            .position(|known| known.gone_since.is_some() && known.fingerprint == fingerprint)
            .map(|index| self.known.swap_remove(index));
        if let Some((allows, remarks)) = earlier.as_ref().and_then(|earlier| earlier.once.clone()) {
            self.state.boot.once.insert(instance.clone(), allows);
            self.state.boot.remarks.insert(instance.clone(), remarks);
        }
        // On a bus that was open, a device is authorized without anyone having let it in.
        let is_root_hub = attached.device.is_root_hub;
        let fresh = Circumstances {
            was_present: is_first_scan || is_root_hub,
            was_authorized: attached.is_authorized() && (is_first_scan || is_root_hub),
            ..Circumstances::default()
        };
        let circumstances = earlier.map_or(fresh, |earlier| earlier.circumstances);
        self.known.push(KnownDevice {
            arrival: self.arrival(&instance, circumstances.was_authorized, is_first_scan),
            instance,
            id: attached.device.id(),
            fingerprint,
            since: Instant::now(),
            circumstances,
            gone_since: None,
            verdict: None,
            once: None,
            reported: Reported::default(),
            culprits: BTreeSet::new(),
        });
        self.known.len() - 1
    }

    /// Whether a device with this id has just been unplugged, and would get its decision back if it returned.
    pub(crate) fn has_departed(&self, id: &str) -> bool {
        self.known.iter().any(|known| known.gone_since.is_some() && known.once.is_some() && known.id == id)
    }

    /// The devices with this id that have been unplugged come back as new ones.
    pub(crate) fn forget_departed(&mut self, id: &str) {
        self.known.retain(|known| known.gone_since.is_none() || !known.id.eq_ignore_ascii_case(id));
    }

    /// Tells the trail of the devices that have gone, and of those that came and went between two scans.
    pub(crate) fn note_comings_and_goings(&mut self, scanned: &[(Attached, Circumstances)]) {
        let instances: BTreeSet<_> = scanned.iter().map(|(attached, _)| attached.instance()).collect();
        let mut passing = std::mem::take(&mut self.arrivals);
        passing.retain(|device| {
            !instances.contains(&device.instance) && self.trail.roster.get(&device.instance).is_none()
        });
        self.trail_departures(true, &instances);
        for device in &passing {
            self.trail_passing(device);
        }
    }

    /// Counts, records and announces what is new in a verdict that has been enforced.
    pub(crate) fn record(&mut self, verdict: Verdict, previous: Option<&Verdict>, is_first_scan: bool) {
        let Some(index) = self.known_index(&verdict.attached) else { return };
        let is_whole = verdict.is_allowed()
            && verdict.attached.interfaces.iter().all(|part| verdict.refusal(Some(part.number), None).is_none());
        self.known[index].arrival.was_locked &= !is_whole;
        self.known[index].circumstances.was_authorized = verdict.is_allowed();
        let is_unchanged = |old: &Verdict| {
            old.rulings == verdict.rulings && old.attached.is_authorized() == verdict.attached.is_authorized()
        };
        if !previous.is_some_and(is_unchanged) {
            let device = self.describe(&verdict);
            let has_room = self.trail_device(&device, self.known[index].arrival, is_first_scan);
            let earlier = std::mem::take(&mut self.known[index].reported);
            self.known[index].reported = self.report(&verdict, &device, &earlier, has_room);
        }
        self.known[index].verdict = Some(verdict);
    }

    /// Counts the rulings, and announces the refusals, that are not among those reported `earlier`.
    pub(crate) fn report<T>(
        &mut self,
        verdict: &Verdict<T>,
        device: &DeviceStatus,
        earlier: &Reported,
        may_announce: bool,
    ) -> Reported {
        let mut reported = Reported::default();
        let is_reached = |ruling: &&Ruling| {
            ruling.probe.is_none() && !ruling.is_overruled && (ruling.interface.is_none() || verdict.is_allowed())
        };
        for ruling in verdict.rulings.iter().filter(is_reached) {
            let (policy, rule) = (&self.policies[ruling.policy], ruling.judgement.cause.rule());
            let key = (policy.digest.clone(), ruling.interface, rule);
            if !earlier.counted.contains(&key) {
                let tally = self.tallies.entry((policy.applied.name.clone(), rule)).or_default();
                tally.events += 1;
                tally.dropped += u64::from(ruling.judgement.drops());
            }
            reported.counted.insert(key);
            let key = (ruling.interface, ruling.is_enforced);
            if ruling.judgement.drops()
                && reported.announced.insert(key)
                && !earlier.announced.contains(&key)
                && may_announce
            {
                self.announce(ruling, device);
            }
        }
        reported
    }

    fn announce(&self, ruling: &Ruling, device: &DeviceStatus) {
        let part = ruling.interface.map(|number| format!("interface {number} of ")).unwrap_or_default();
        let verb = if ruling.is_enforced { "blocked" } else { "would block" };
        let message = format!("{verb} {part}{} {} {}", device.port, device.id, device.name).trim_end().to_owned();
        // The trail has what is enforced.
        if !ruling.is_enforced {
            self.log(format!("{message}: {}", ruling.describe(&self.policies)));
        }
        let notice = Notice {
            event: if ruling.is_for_want_of_means { Kind::Interface } else { ruling.judgement.kind }.name().into(),
            instance: device.instance.clone(),
            id: device.id.clone(),
            name: device.name.clone(),
            interface: ruling.interface,
            policy: Some(self.policies[ruling.policy].applied.name.clone()),
            rule: ruling.rule(&self.policies),
            monitor: !ruling.is_enforced,
            description: device.clone(),
        };
        self.runtime.publish(&notice.to_event(message));
    }
}
