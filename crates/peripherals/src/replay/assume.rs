//! Values that the user gives for fields that the input cannot.

use limen_policy::{Policy, closest, parse_value};

use crate::fields::{Place, entry};
use crate::layout::{self as at, Presence};
use crate::record::Record;
use crate::usb::device::write_trimmed_length;
use crate::{Error, Kind};

/// Returns the record that every event starts from. Each assumption is a field's name and its value.
pub fn blank(policy: &Policy, assumptions: &[(String, String)]) -> Result<Record, Error> {
    let schema = policy.schema;
    let mut record = Record::default();
    let mut assumed = Vec::new();
    for (name, value) in assumptions {
        let refuse = |reason: String| Error::Input(format!("cannot assume `{name}`: {reason}"));
        let field = schema.find(name).ok_or_else(|| {
            let near = closest(name, schema.boundary.fields.iter().map(|field| field.name));
            refuse(near.map_or("there is no such field".into(), |near| format!("did you mean `{near}`?")))
        })?;
        let entry = entry(field);
        match entry.place {
            Place::Number { slot, shift: 0 } if entry.field.when.is_none() => {
                record.set(slot, parse_value(entry.field.ty, value).map_err(refuse)?.0 as u64)
            }
            Place::Text { slot, .. } | Place::Trimmed { slot, .. } => {
                record.set_run(slot, value.as_bytes());
                // Thunderbolt's texts share these slots, and its numbers share those of the lengths.
                if entry.field.kinds & Kind::Plug.bit() != 0 {
                    write_trimmed_length(&mut record, slot, value.as_bytes());
                }
            }
            _ => return Err(refuse("it comes from each packet".into())),
        }
        if let Some(state) = entry.state {
            record.mark(state, Presence::Present);
        }
        assumed.push(entry);
    }
    // Fields that share a state are known together, so the others would quietly be 0.
    let slot =
        |place| if let Place::Number { slot, .. } | Place::Text { slot, .. } = place { Some(slot) } else { None };
    let read = policy.rules.iter().flat_map(|rule| rule.condition.fields()).map(entry);
    let mut left = read.filter(|read| assumed.iter().all(|given| slot(given.place) != slot(read.place)));
    let shares = |state| {
        [at::HAS_PROCESS, at::HAS_PORT, at::HAS_LINK].contains(&state)
            && assumed.iter().any(|given| given.state == Some(state))
    };
    match left.find(|read| read.state.is_some_and(shares)) {
        Some(other) => Err(Error::Input(format!("the policy also reads `{}`, so assume that too", other.field.name))),
        None => Ok(record),
    }
}
