//! Which changes are made at once, and which wait for the administrator. It only decides.

use std::collections::BTreeMap;

use limen_trust::Url;

use crate::state::{Claim, File, Host, Version, Via};

type Files = BTreeMap<Url, File>;

#[derive(Debug, PartialEq)]
pub enum Decision {
    Take,
    /// Two versions are still being compared.
    Undecided,
    Hold(String),
}

/// Whether the second version allows anything that the first does not, once that is known.
pub type Widens<'a> = &'a mut dyn FnMut(&Version, &Version) -> Option<bool>;

fn unless_wider(old: Option<&Version>, new: &Version, widens: Widens<'_>) -> Decision {
    match old.filter(|old| old.digest != new.digest).map_or(Some(false), |old| widens(old, new)) {
        Some(false) => Decision::Take,
        Some(true) => Decision::Hold("it allows more than the file in force".into()),
        None => Decision::Undecided,
    }
}

/// Decides on what a server offers, for all the devices that are under its URL.
pub fn update(file: &File, widens: Widens<'_>) -> Option<Decision> {
    let offered = file.offered.as_ref()?;
    Some(match (&offered.signer, file.accepted.as_ref().map(|accepted| &accepted.signer)) {
        (Err(why), _) => Decision::Hold(why.clone()),
        (Ok(new), Some(Ok(old))) if new != old => {
            Decision::Hold(format!("it is signed by `{new}`, and was by `{old}`"))
        }
        _ => unless_wider(file.accepted.as_ref(), offered, widens),
    })
}

/// Decides on putting a device under a version of the file that it names.
fn moving(files: &Files, device: &Host, claim: &Claim, new: &Version, widens: Widens<'_>) -> Decision {
    match (&claim.signer, &device.authority) {
        (Some(signer), _) if new.signer.as_ref() != Ok(signer) => {
            Decision::Hold(format!("the device's certificate wants it signed by `{signer}`"))
        }
        _ if claim.via >= Via::Command => Decision::Take,
        (_, Some(old)) if *old != claim.url.authority() => {
            Decision::Hold(format!("the device's URL was at {old}, and is now at {}", claim.url.authority()))
        }
        _ => unless_wider(in_force(files, device), new, widens),
    }
}

pub fn in_force<'a>(files: &'a Files, device: &Host) -> Option<&'a Version> {
    files.get(device.url.as_ref()?)?.accepted.as_ref()
}

/// The next change for a device: to the file that it names, or else of the file that it is under.
pub fn change<'a>(files: &'a Files, device: &'a Host, widens: Widens<'_>) -> Option<(&'a Url, &'a Version, Decision)> {
    let unmet = device.claim.as_ref().filter(|claim| device.url.as_ref() != Some(&claim.url));
    if let Some((claim, file)) = unmet.and_then(|claim| Some((claim, files.get(&claim.url)?)))
        && let Some(version) = file.accepted.as_ref().or(file.offered.as_ref())
    {
        let of_file = update(file, widens).filter(|_| file.accepted.is_none());
        let decision = match (of_file, moving(files, device, claim, version, widens)) {
            (Some(Decision::Hold(first)), Decision::Hold(second)) => Decision::Hold(format!("{first}; {second}")),
            (Some(Decision::Take), Decision::Take) => Decision::Undecided,
            (Some(Decision::Hold(why)), _) => Decision::Hold(why),
            (_, decision) => decision,
        };
        return Some((&claim.url, version, decision));
    }
    let (url, file) = files.get_key_value(device.url.as_ref()?)?;
    Some((url, file.offered.as_ref()?, update(file, widens)?))
}
