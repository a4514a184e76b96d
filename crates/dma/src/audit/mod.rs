//! How exposed a machine is, and what to change. It only reads.

mod boundaries;
mod devices;
mod platform;

use std::path::Path;

use serde::Serialize;

use crate::pci::Function;
use crate::tree::Tree;
use crate::{Error, Mode};

#[derive(Debug, Serialize)]
pub struct Audit {
    /// Every PCI function but the bridges.
    pub devices: Vec<Device>,
    pub findings: Vec<Finding>,
}

#[derive(Debug, Serialize)]
pub struct Device {
    pub address: String,
    pub id: Option<String>,
    pub driver: Option<String>,
    pub group: Option<String>,
    pub mode: Mode,
    /// The memory that it can reach.
    pub reach: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Open,
    Unknown,
    Closed,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    /// As in `dma.lazy` or `usb.authorization`.
    pub check: String,
    pub state: State,
    pub summary: String,
    pub evidence: Vec<String>,
    /// What would close it, or would let the audit tell.
    pub change: Option<String>,
}

/// Audits this machine, or a saved copy of its `/sys` and `/proc`. What is open comes first.
pub fn audit(saved: Option<&Path>) -> Result<Audit, Error> {
    let tree = &saved.map_or_else(|| Ok(Tree::live()), Tree::saved)?;
    let (bridges, functions): (Vec<_>, Vec<_>) = Function::all(tree).into_iter().partition(Function::is_bridge);
    let mut findings = devices::findings(tree, &functions, &bridges);
    findings.extend(platform::findings(tree));
    findings.extend(boundaries::findings(tree));
    findings.sort_by_key(|finding| finding.state);
    Ok(Audit { devices: functions.into_iter().map(devices::describe).collect(), findings })
}

/// A question about the machine, with the words for each answer.
struct Check {
    name: &'static str,
    /// Follows "cannot tell whether".
    closed: &'static str,
    open: &'static str,
    change: &'static str,
}

/// Whether one thing is closed, if that can be told, and how it is known.
type Observation = (Option<bool>, String);

impl Check {
    /// It is as bad as the worst observation, and those are its evidence. With none, it does not apply.
    fn judge(&self, observations: impl IntoIterator<Item = Observation>) -> Option<Finding> {
        let state = |is_closed: Option<bool>| {
            is_closed.map_or(State::Unknown, |it| if it { State::Closed } else { State::Open })
        };
        let all: Vec<_> = observations.into_iter().map(|(is_closed, evidence)| (state(is_closed), evidence)).collect();
        let state = all.iter().map(|observation| observation.0).min()?;
        let (summary, change) = match state {
            State::Open => (self.open.into(), Some(self.change.into())),
            State::Unknown => (format!("cannot tell whether {}", self.closed), None),
            State::Closed => (self.closed.into(), None),
        };
        let evidence = all.into_iter().filter(|it| it.0 == state).map(|it| it.1).collect();
        Some(Finding { check: self.name.into(), state, summary, evidence, change })
    }
}

fn unreadable(tree: &Tree, path: &str) -> Observation {
    let is_forbidden = tree.bytes(path).is_err_and(|error| error.kind() == std::io::ErrorKind::PermissionDenied);
    (None, format!("{path} {}", if is_forbidden { "can be read only by root" } else { "cannot be read" }))
}

/// A file that holds one word. One that is in neither list tells nothing.
fn setting(tree: &Tree, path: &str, closed: &[&str], open: &[&str]) -> Observation {
    let Some(text) = tree.text(path) else { return unreadable(tree, path) };
    let is_in = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(&text));
    ((is_in(closed) || is_in(open)).then(|| is_in(closed)), format!("{path} is `{text:.80}`"))
}

/// Of several ways to close one thing, one is enough.
fn any_of(mut ways: Vec<Observation>) -> Vec<Observation> {
    if ways.iter().any(|way| way.0 == Some(true)) {
        ways.retain(|way| way.0 == Some(true));
    } else if ways.iter().any(|way| way.0.is_none()) {
        ways.retain(|way| way.0.is_none());
    }
    ways
}
