//! The gate on PCI functions and Thunderbolt devices, which are both called cards here.

use std::collections::BTreeSet;
use std::time::Instant;

use limen_error::{Error, Result, cannot};
use limen_peripherals::Kind;
use limen_peripherals::gate::{self, Card, Circumstances, Disk, Gatekeeper};
use limen_policy::Cause;

use crate::known::Reported;
use crate::manager::Manager;
use crate::messages::{DeviceStatus, Effect, Impact};
use crate::stack::Policy;
use crate::state::State;
use crate::trail::Arrival;
use crate::verdicts::{Ruling, Verdict};

pub struct KnownCard {
    since: Instant,
    pub circumstances: Circumstances,
    arrival: Arrival,
    /// Until a policy, a decision or the screen's lock changes, it is not judged again.
    pub rulings: Option<Vec<Ruling>>,
    reported: Reported,
    /// Why it can still do DMA, though it is blocked.
    pub mastering_error: Option<Error>,
}

fn title(card: &Card) -> String {
    format!("{} {} {}", card.port, card.id(), card.name()).trim_end().into()
}

/// Whether each card of a kind must wait for its verdict.
fn is_gated(kind: Kind, state: &State, policies: &[Policy]) -> bool {
    let blocks = |(identity, allows): (&String, &bool)| !allows && identity.starts_with(kind.name());
    policies.iter().any(|policy| policy.enforces(kind)) || state.card_decisions.iter().any(blocks)
}

impl Manager {
    pub(crate) fn prepare_for_cards(&self, state: &State, policies: &[Policy]) -> Result<()> {
        let kinds = [Kind::Pci, Kind::Thunderbolt].into_iter();
        Ok(kinds
            .filter(|&kind| !self.runtime.is_off && is_gated(kind, state, policies))
            .try_for_each(gate::prepare_for)?)
    }

    /// The cards that are not built in, each with the verdict that stands, or else a fresh one.
    pub(crate) fn judged_cards(&self) -> Result<Vec<Verdict<Card>>> {
        let mut verdicts = self.judge_cards(&self.state, &self.policies, false)?;
        for verdict in &mut verdicts {
            if let Some(rulings) = self.cards.get(&verdict.attached.instance).and_then(|known| known.rulings.as_ref()) {
                verdict.rulings.clone_from(rulings);
            }
        }
        Ok(verdicts)
    }

    fn judge_cards(&self, state: &State, policies: &[Policy], is_new_policy: bool) -> Result<Vec<Verdict<Card>>> {
        let is_new = |card: &Card| state.boot.built_in.as_ref().is_some_and(|all| !all.contains(&card.instance));
        let all = gate::cards().map_err(cannot("list the PCI and Thunderbolt devices"))?;
        let judge = |card: Card| {
            let fresh = self.meet(&card);
            let known = self.cards.get(&card.instance).unwrap_or(&fresh);
            let mut circumstances = self.circumstances(known.circumstances, known.arrival, known.since);
            circumstances.was_present |= is_new_policy;
            let mut rulings = Vec::new();
            for (policy, Policy { applied, rules, .. }) in policies.iter().enumerate() {
                let judgement = Gatekeeper::new(rules).admit_card(&card, circumstances)?;
                rulings.extend(judgement.map(|judgement| Ruling::of_the_whole(policy, judgement, !applied.monitor)));
            }
            let decision = state.decision_on_card(&card);
            Ok(Verdict::new(card, decision, rulings, policies))
        };
        all.into_iter().filter(|card| card.is_removable || card.is_held || is_new(card)).map(judge).collect()
    }

    /// Whatever fails, the cards that are there are still judged.
    pub(crate) fn enforce_on_cards(&mut self) -> Result<()> {
        let is_pci_gated = !self.runtime.is_off && is_gated(Kind::Pci, &self.state, &self.policies);
        let was_watched = self.state.boot.built_in.is_some();
        let is_watched = is_pci_gated || self.policies.iter().any(|policy| policy.rules.covers(Kind::Pci));
        if is_watched && !was_watched {
            let all = gate::cards().map_err(cannot("list the PCI devices"))?.into_iter();
            self.state.boot.built_in = Some(all.filter(|card| !card.is_held).map(|card| card.instance).collect());
            // Should the daemon die in between, the next one knows to open the gate.
            self.save_best_effort();
        }
        let mut outcome = self.prepare_for_cards(&self.state, &self.policies);
        if is_watched || was_watched || self.runtime.is_off {
            outcome = outcome.and(gate::set_pci_open(!is_pci_gated).map_err(cannot("change the gate on PCI")));
        }
        let verdicts = self.judged_cards()?;
        let present: BTreeSet<_> = verdicts.iter().map(|verdict| verdict.attached.instance.clone()).collect();
        self.cards.retain(|instance, _| present.contains(instance));
        self.state.boot.cards_once.retain(|instance, _| present.contains(instance));
        self.trail_departures(false, &present);
        for verdict in &verdicts {
            self.enforce_on_card(verdict);
        }
        let mastering = self.cards.values().find_map(|card| card.mastering_error.clone());
        self.runtime.record("mastering", &mastering.map_or(Ok(()), Err));
        self.is_first_card_scan = false;
        if !is_watched && outcome.is_ok() {
            self.state.boot.built_in = None;
        }
        outcome
    }

    /// What is known of a card that is seen for the first time.
    fn meet(&self, card: &Card) -> KnownCard {
        let (was_present, is_authorized) = (self.is_first_card_scan, card.is_authorized());
        let was_authorized = was_present && is_authorized;
        KnownCard {
            since: Instant::now(),
            circumstances: Circumstances { was_present, was_authorized, ..Circumstances::default() },
            arrival: self.arrival(&card.instance, was_authorized, was_present),
            rulings: None,
            reported: Reported::default(),
            mastering_error: None,
        }
    }

    fn enforce_on_card(&mut self, verdict: &Verdict<Card>) {
        let (card, is_allowed) = (&verdict.attached, self.runtime.is_off || verdict.is_allowed());
        let fresh = self.meet(card);
        let known = self.cards.entry(card.instance.clone()).or_insert(fresh);
        let is_new = known.rulings.replace(verdict.rulings.clone()).is_none();

        // A Thunderbolt device needs explicit authorization even without Limen, so a default does not authorize it.
        let comes_from_a_rule = |ruling: &Ruling| ruling.is_enforced && ruling.judgement.cause != Cause::Default;
        let is_asked_for = verdict.decision.is_some() || verdict.rulings.iter().any(comes_from_a_rule);
        let acts = card.kind == Kind::Pci || !is_allowed || (is_asked_for && !self.runtime.is_off);
        let failure = if acts { card.authorize(is_allowed).err() } else { None };
        known.circumstances.was_authorized = is_allowed && card.is_authorized();
        known.arrival.was_locked &= !is_allowed;
        known.mastering_error = (!is_allowed).then(|| card.stop_mastering().err()).flatten().map(|error| {
            Error::machine(format!(
                "bus mastering of {} cannot be turned off, so it can still do DMA: {error}",
                title(card)
            ))
            .remedy("unplug it, and plug it in again while it is blocked")
        });
        let (arrival, earlier) = (known.arrival, std::mem::take(&mut known.reported));
        if let Some(error) = failure.filter(|_| is_new) {
            self.log_error(format!("{}: {error}", title(card)));
        }
        let device = self.describe_card(verdict);
        let has_room = self.trail_device(&device, arrival, self.is_first_card_scan);
        let reported = self.report(verdict, &device, &earlier, has_room);
        if let Some(known) = self.cards.get_mut(&card.instance) {
            known.reported = reported;
        }
    }

    /// Adds to `impact` the cards that a change would cut off, or let in.
    pub(crate) fn assess_cards(
        &self,
        state: &State,
        policies: &[Policy],
        is_new_policy: bool,
        impact: &mut Impact,
    ) -> Result<()> {
        let after = self.judge_cards(state, policies, is_new_policy)?;
        let lost: Vec<_> = after.iter().filter(|new| !new.is_allowed() && new.attached.is_authorized()).collect();
        let loss = |new: &&Verdict<Card>| Effect {
            device: title(&new.attached),
            what: "all of it".into(),
            why: new.why(policies),
        };
        impact.cut_off.extend(lost.iter().map(loss));
        for old in self.judged_cards()?.iter().filter(|old| !old.is_allowed()) {
            if after.iter().any(|new| new.attached.instance == old.attached.instance && new.is_allowed()) {
                let (device, why) = (title(&old.attached), old.why(&self.policies));
                impact.lets_in.push(Effect { device, what: "all of it".into(), why });
            }
        }
        // Sysfs does not say which functions are behind which tunnel, so any that is removable may be.
        let loses_a_tunnel = lost.iter().any(|new| new.attached.kind == Kind::Thunderbolt);
        let is_harmed = |new: &&Verdict<Card>| !new.is_allowed() || (loses_a_tunnel && new.attached.is_removable);
        let harmed: Vec<_> = after.iter().filter(is_harmed).map(|new| &new.attached).collect();
        for card in harmed.iter().filter(|card| card.is_authorized()) {
            if let Some(disk) = gate::disks(&card.path).into_iter().find(Disk::is_in_use) {
                impact.dangers.push(format!("{}, on {}, is in use", disk.name, title(card)));
            }
        }
        let paths: Vec<_> = harmed.iter().map(|card| card.path.as_path()).collect();
        if let Some(last) = lost.last().filter(|_| gate::has_the_last_keyboard(&paths)) {
            impact.dangers.push(format!("{} has the last keyboard", title(&last.attached)));
        }
        Ok(())
    }

    /// Describes a card. `allowed` is read from the kernel, and not taken from the verdict.
    pub(crate) fn describe_card(&self, verdict: &Verdict<Card>) -> DeviceStatus {
        let card = &verdict.attached;
        let judges: Vec<_> = self.policies.iter().filter(|policy| policy.rules.covers(card.kind)).collect();
        let [maker, product, serial] = card.strings.each_ref().map(|text| String::from_utf8_lossy(text).into_owned());
        DeviceStatus {
            port: card.port.clone(),
            instance: card.instance.clone(),
            id: card.id(),
            name: card.name(),
            bus: card.kind.name().into(),
            maker,
            product,
            serial,
            ..self.describe_verdict(verdict, card.is_authorized(), &card.path, &judges)
        }
    }
}
