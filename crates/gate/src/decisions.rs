//! What `limen allow` and `limen block` have said: finding, listing, making and revoking it.

use std::collections::BTreeSet;

use limen_error::{Error, Result};
use limen_peripherals::gate::{Attached, Card};
use limen_policy::quote;

use crate::manager::Manager;
use crate::messages::{Choice, Decided, DecisionStatus, DeviceStatus};
use crate::stack::{self, Policy};
use crate::state::{Remarks, State, identity};
use crate::users::user_name;

/// In place of a serial number or of the classes, in the identity of a device that was absent.
const ANY: &str = "*";

#[derive(Clone, Debug)]
pub struct Decision {
    pub allows: bool,
    /// It holds for good, and not only until the device is unplugged.
    pub is_lasting: bool,
    pub remarks: Remarks,
}

/// The identity of whatever has these numbers, and this serial number if one is given.
fn pattern(id: &str, serial: Option<&[u8]>) -> String {
    format!("{id} {} {ANY}", serial.map_or(ANY.into(), quote))
}

/// The parts of a stored identity.
struct Parts<'a> {
    id: &'a str,
    /// In quotes. `None` is any.
    serial: Option<&'a str>,
    classes: &'a str,
}

fn parts(identity: &str) -> Parts<'_> {
    let rest = ["pci ", "thunderbolt "].into_iter().find_map(|bus| identity.strip_prefix(bus)).unwrap_or(identity);
    let (id, rest) = rest.split_once(' ').unwrap_or((rest, ""));
    match rest.rfind('"') {
        Some(end) => Parts { id, serial: Some(&rest[..=end]), classes: rest[end + 1..].trim() },
        None => Parts { id, serial: None, classes: rest.trim_start_matches("* ") },
    }
}

fn is_usb_id(text: &str) -> bool {
    let is_number = |part: &str| part.len() == 4 && part.bytes().all(|digit| digit.is_ascii_hexdigit());
    text.split_once(':').is_some_and(|(vendor, product)| is_number(vendor) && is_number(product))
}

impl State {
    fn once(&self, instance: &str, allows: Option<&bool>) -> Option<Decision> {
        let remarks = self.boot.remarks.get(instance).cloned().unwrap_or_default();
        Some(Decision { allows: *allows?, is_lasting: false, remarks })
    }

    fn lasting(&self, identity: &str) -> Option<Decision> {
        let allows = *self.decisions.get(identity).or(self.card_decisions.get(identity))?;
        Some(Decision { allows, is_lasting: true, remarks: self.remarks.get(identity).cloned().unwrap_or_default() })
    }

    /// The closest of the stored identities that fit a device.
    fn identity_for(&self, attached: &Attached) -> Option<String> {
        let (device, id) = (&attached.device, attached.device.id());
        let serial = device.strings[2].as_deref().unwrap_or_default();
        let closest_first = [identity(device), pattern(&id, Some(serial)), pattern(&id, None)];
        closest_first.into_iter().find(|identity| self.decisions.contains_key(identity))
    }

    pub(crate) fn decision_on(&self, attached: &Attached) -> Option<Decision> {
        let instance = attached.instance();
        self.once(&instance, self.boot.once.get(&instance)).or_else(|| self.lasting(&self.identity_for(attached)?))
    }

    pub(crate) fn decision_on_card(&self, card: &Card) -> Option<Decision> {
        self.once(&card.instance, self.boot.cards_once.get(&card.instance)).or_else(|| self.lasting(&card.identity()))
    }

    fn revoke(&mut self, identity: &str) {
        self.decisions.remove(identity);
        self.card_decisions.remove(identity);
        self.remarks.remove(identity);
    }

    fn revoke_once(&mut self, instance: &str) {
        self.boot.once.remove(instance);
        self.boot.cards_once.remove(instance);
        self.boot.remarks.remove(instance);
    }

    /// The stored identities with these numbers, and with this serial number if one is given.
    fn identities(&self, id: &str, serial: Option<&str>) -> Vec<String> {
        let serial = serial.map(|serial| quote(serial.as_bytes()));
        let fits = |identity: &&String| {
            let parts = parts(identity);
            parts.id == id && (serial.is_none() || parts.serial == serial.as_deref())
        };
        self.decisions.keys().chain(self.card_decisions.keys()).filter(fits).cloned().collect()
    }
}

impl Decision {
    pub fn overrules(&self, policy: &Policy) -> bool {
        self.allows && self.remarks.overrules.contains(&policy.applied.name)
    }

    fn status(&self, id: &str, serial: Option<&str>) -> DecisionStatus {
        DecisionStatus {
            id: id.into(),
            serial: serial.map(String::from),
            classes: None,
            port: None,
            name: self.remarks.name.clone(),
            allowed: self.allows,
            always: self.is_lasting,
            overrules: self.remarks.overrules.iter().cloned().collect(),
            by: self.remarks.by.map(user_name),
            time: self.remarks.time.clone(),
        }
    }
}

/// Undoes [`quote`] for a serial number that is plain text, and leaves any other as it is stored.
fn unquoted(serial: &str) -> &str {
    serial.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(serial)
}

impl Manager {
    pub(crate) fn decisions(&mut self) -> Result<Vec<DecisionStatus>> {
        let devices = self.devices()?;
        let state = &self.state;
        let lasting = state.decisions.keys().chain(state.card_decisions.keys()).filter_map(|identity| {
            let Parts { id, serial, classes } = parts(identity);
            let classes = Some(classes.to_owned()).filter(|classes| classes != ANY);
            Some(DecisionStatus { classes, ..state.lasting(identity)?.status(id, serial.map(unquoted)) })
        });
        let once = devices.iter().filter_map(|device| {
            let allows = state.boot.once.get(&device.instance).or(state.boot.cards_once.get(&device.instance));
            let status = state.once(&device.instance, allows)?.status(&device.id, Some(&device.serial));
            Some(DecisionStatus { port: Some(device.port.clone()), name: device.name.clone(), ..status })
        });
        Ok(lasting.chain(once).collect())
    }

    pub(crate) fn decide(&mut self, choice: &Choice, by: u32) -> Result<Decided> {
        self.refuse_unknown_policies(&choice.overrules)?;
        let device = self.select(choice)?;
        let remarks = Remarks {
            overrules: choice.overrules.iter().cloned().collect(),
            name: device.as_ref().map(|device| device.name.clone()).unwrap_or_default(),
            by: Some(by),
            time: Some(crate::trail::now()),
        };
        let state = match &device {
            Some(device) => self.with_decision_on(device, choice, remarks)?,
            None => self.with_decision_on_absent(choice, remarks)?,
        };
        let policies = stack::read(&state.policies, &self.policies)?;
        let impact = self.assess(&state, &policies, false)?;
        self.change_guarded(state, policies, &impact, choice.force)?;
        self.trail_decision(device.as_ref(), choice, by);
        let Some(DeviceStatus { instance, id, .. }) = device else {
            self.forget_departed(&choice.device);
            return Ok(Decided { device: None });
        };
        if let Some(error) = self.cards.get(&instance).and_then(|card| card.mastering_error.clone()) {
            return Err(error.context(format!("{id} is blocked, and has no driver")));
        }
        Ok(Decided { device: self.devices()?.into_iter().find(|device| device.instance == instance) })
    }

    fn refuse_unknown_policies(&self, names: &[String]) -> Result<()> {
        let in_force: BTreeSet<_> = self.state.policies.iter().map(|policy| policy.name.as_str()).collect();
        match names.iter().find(|name| !in_force.contains(name.as_str())) {
            Some(name) => Err(Error::input(format!("no policy for peripherals is named `{name}`"))
                .remedy("`limen status` lists them")),
            None => Ok(()),
        }
    }

    /// Returns the attached device that is meant, or `None` if numbers are given that no attached device has.
    fn select(&mut self, Choice { device: selector, serial, .. }: &Choice) -> Result<Option<DeviceStatus>> {
        let is_selected = |device: &DeviceStatus| {
            [&device.port, &device.instance, &device.id].iter().any(|name| name.eq_ignore_ascii_case(selector))
                && serial.as_ref().is_none_or(|serial| *serial == device.serial)
        };
        let mut found: Vec<_> = self.devices()?.into_iter().filter(is_selected).collect();
        let how = match &found[..] {
            [_] => return Ok(found.pop()),
            [] if is_usb_id(selector) => return Ok(None),
            [] => "no device that is attached".into(),
            [first, second] if first.port == second.port => {
                format!("two devices: name {} or {}", first.instance, second.instance)
            }
            _ => "several devices: name one by its port".into(),
        };
        Err(Error::input(format!("`{selector}` is {how}")).remedy("`limen devices` lists them"))
    }

    fn with_decision_on(&mut self, device: &DeviceStatus, choice: &Choice, mut remarks: Remarks) -> Result<State> {
        let instance = &device.instance;
        let usb = self.current()?.into_iter().find(|verdict| verdict.attached.instance() == *instance);
        let card = self.judged_cards()?.into_iter().find(|verdict| verdict.attached.instance == *instance);
        let mut state = self.state.clone();
        let (identity, earlier) = match (&usb, &card) {
            (Some(usb), _) => (identity(&usb.attached.device), &usb.decision),
            (_, Some(card)) => (card.attached.identity(), &card.decision),
            _ => return Err(Error::input(format!("`{}` has just been unplugged", choice.device))),
        };
        // One policy after another can be overruled, but what was meant for once does not come to last.
        if let Some(earlier) = earlier.as_ref().filter(|earlier| earlier.is_lasting || !choice.always)
            && !remarks.overrules.is_empty()
        {
            remarks.overrules.extend(earlier.remarks.overrules.iter().cloned());
        }
        state.revoke_once(instance);
        match choice.allow {
            Some(allows) if choice.always => {
                let decisions = if usb.is_some() { &mut state.decisions } else { &mut state.card_decisions };
                decisions.insert(identity.clone(), allows);
                state.remarks.insert(identity, remarks);
            }
            Some(allows) => {
                let once = if usb.is_some() { &mut state.boot.once } else { &mut state.boot.cards_once };
                once.insert(instance.clone(), allows);
                state.boot.remarks.insert(instance.clone(), remarks);
            }
            None => {
                state.revoke(&identity);
                while let Some(fitting) = usb.as_ref().and_then(|usb| state.identity_for(&usb.attached)) {
                    state.revoke(&fitting);
                }
            }
        }
        Ok(state)
    }

    fn with_decision_on_absent(&self, choice: &Choice, mut remarks: Remarks) -> Result<State> {
        let (id, serial) = (choice.device.to_ascii_lowercase(), choice.serial.as_deref());
        let mut state = self.state.clone();
        let stored = state.identities(&id, serial);
        let own = pattern(&id, serial.map(str::as_bytes));
        let Some(allows) = choice.allow else {
            let serials: BTreeSet<_> = stored.iter().map(|identity| parts(identity).serial).collect();
            match serials.len() {
                0 if self.has_departed(&id) => {}
                0 => {
                    let error = Error::input(format!("`{id}` is no device that is attached, or that has a decision"));
                    return Err(error.remedy("`limen devices` and `limen decisions` list them"));
                }
                1 => {
                    for identity in &stored {
                        state.revoke(identity);
                    }
                }
                _ if stored.contains(&own) => state.revoke(&own),
                _ => {
                    let error = Error::input(format!("several devices with the id {id} have decisions"));
                    return Err(error.remedy("name one with --serial; `limen decisions` lists them"));
                }
            }
            return Ok(state);
        };
        if !choice.always {
            let error = Error::input(format!("`{id}` is no device that is attached"));
            return Err(error.remedy("add --always to decide for when it comes, and --serial to mean only one"));
        }
        // A block covers all that it names, or a lost drive would stay allowed. An allow lifts no closer block.
        for identity in stored.iter().filter(|_| !allows || serial.is_some()) {
            if serial.is_some() {
                remarks.name = state.remarks.get(identity).map(|old| old.name.clone()).unwrap_or(remarks.name);
            }
            state.revoke(identity);
        }
        state.decisions.insert(own.clone(), allows);
        state.remarks.insert(own, remarks);
        Ok(state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_identity_comes_apart() {
        let split = |identity| {
            let Parts { id, serial, classes } = parts(identity);
            (id, serial, classes)
        };
        assert_eq!(split(r#"0781:5581 "a\" *" 03 08"#), ("0781:5581", Some(r#""a\" *""#), "03 08"));
        assert_eq!(split(r#"0781:5581 "" *"#), ("0781:5581", Some(r#""""#), "*"));
        assert_eq!(split("0781:5581 * *"), ("0781:5581", None, "*"));
        assert_eq!(split("pci 8086:10d3 8086:0000 020000"), ("8086:10d3", None, "8086:0000 020000"));
        assert_eq!(split(r#"thunderbolt 00d4:b070 "c0-1""#), ("00d4:b070", Some(r#""c0-1""#), ""));
    }
}
