//! What the page's buttons ask of the manager.

use limen_error::{Error, Result};
use limen_gateway::{Action, Approval, Errand};
use limen_network::Mac;

use crate::http::Fields;

/// What an approval takes in JSON besides its URL, with room to spare for the rest of the request.
const APPROVAL_BYTES: usize = 128;
const MAX_URL_BYTES: usize = 2048;

/// The value of a form's field `do`.
#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Confine,
    Force,
    Release,
    Allow,
    Block,
    Lift,
    Pause,
    Resume,
    Accept,
    Dismiss,
    Undo,
    Rename,
    Quarantine,
    Unquarantine,
    Approve,
}

/// Each verb's name, and what the page says once it is done.
const VERBS: [(Verb, &str, &str); 15] = [
    (Verb::Confine, "confine", "The device is confined."),
    (Verb::Force, "force", "The device is confined to what has been learned so far."),
    (Verb::Release, "release", "The device is being learned afresh."),
    (Verb::Allow, "allow", "The peer is allowed."),
    (Verb::Block, "block", "The peer is blocked."),
    (Verb::Lift, "lift", "The rule is lifted."),
    (Verb::Pause, "pause", "The policy is paused."),
    (Verb::Resume, "resume", "The pause is over."),
    (Verb::Accept, "accept", "The suggestion is allowed."),
    (Verb::Dismiss, "dismiss", "The suggestion is dismissed."),
    (Verb::Undo, "undo", "The earlier policy is back."),
    (Verb::Rename, "rename", "The name is saved."),
    (Verb::Quarantine, "quarantine", "The device is in quarantine."),
    (Verb::Unquarantine, "unquarantine", "The quarantine is lifted."),
    (Verb::Approve, "approve", "The change is approved."),
];

impl Verb {
    pub fn name(self) -> &'static str {
        VERBS.iter().find(|row| row.0 == self).map_or("", |row| row.1)
    }
}

/// What to say once the verb of this name is done.
pub fn confirmation(name: &str) -> Option<&'static str> {
    VERBS.iter().find(|row| row.1 == name).map(|row| row.2)
}

pub fn read(form: &Fields) -> Result<(Verb, Vec<Errand>)> {
    let &(verb, ..) = VERBS.iter().find(|row| row.1 == form.get("do")).ok_or_else(|| malformed("do"))?;
    let action = match verb {
        Verb::Approve => return Ok((verb, approvals(form)?)),
        Verb::Confine => Action::Confine { force: false },
        Verb::Force => Action::Confine { force: true },
        Verb::Release => Action::Release,
        Verb::Allow => Action::Allow { peer: peer(form)?, seconds: optional(form, "seconds")? },
        Verb::Block => Action::Block { peer: peer(form)?, seconds: optional(form, "seconds")? },
        Verb::Lift => Action::Lift { peer: peer(form)? },
        Verb::Pause => Action::Pause { seconds: required(form, "seconds")? },
        Verb::Resume => Action::Resume,
        Verb::Accept => Action::Accept(required(form, "id")?),
        Verb::Dismiss => Action::Dismiss(required(form, "id")?),
        Verb::Undo => Action::Undo(optional(form, "version")?),
        Verb::Rename => Action::Rename(optional(form, "name")?),
        Verb::Quarantine => Action::Quarantine { lift: false },
        Verb::Unquarantine => Action::Quarantine { lift: true },
    };
    Ok((verb, vec![Errand::Act { device: required(form, "device")?, action }]))
}

/// The form names the file by its digest, so what is approved is what was shown.
fn approvals(form: &Fields) -> Result<Vec<Errand>> {
    let (url, digest): (String, _) = (required(form, "url")?, required(form, "digest")?);
    let devices = form.get("devices").split(' ').map(|device| device.parse::<Mac>().map_err(|_| malformed("devices")));
    let devices = devices.collect::<Result<Vec<_>>>()?;
    if url.len() > MAX_URL_BYTES {
        return Err(malformed("url"));
    }
    let at_once = limen_gateway::PageRequest::MAX_BYTES / (url.len() + APPROVAL_BYTES);
    let approval = |&device: &Mac| Approval { device, url: url.clone(), digest };
    Ok(devices.chunks(at_once).map(|batch| Errand::Approve(batch.iter().map(approval).collect())).collect())
}

fn peer(form: &Fields) -> Result<String> {
    optional(form, "peer")?
        .ok_or_else(|| Error::input("no peer was given").remedy("type a name, an address or another device"))
}

fn required<T: std::str::FromStr>(form: &Fields, name: &str) -> Result<T> {
    optional(form, name)?.ok_or_else(|| malformed(name))
}

fn optional<T: std::str::FromStr>(form: &Fields, name: &str) -> Result<Option<T>> {
    match form.get(name).trim() {
        "" => Ok(None),
        text => text.parse().map(Some).map_err(|_| malformed(name)),
    }
}

fn malformed(name: &str) -> Error {
    Error::input(format!("the form's field `{name}` is missing or malformed")).remedy("load the page again")
}
