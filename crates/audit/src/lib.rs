//! How exposed a machine is, and what to change. It only reads.
//!
//! [`audit`] gathers the findings of three modules: `devices` says which device can reach which memory, `platform` what
//! the firmware and the ports leave open, and `boundaries` what is open at the other boundaries.

mod boundaries;
mod devices;
mod platform;

use std::path::Path;

use limen_dma::pci::Function;
use limen_dma::tree::Tree;
use limen_dma::{Error, Mode};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Audit {
    /// Every PCI function but the bridges.
    pub devices: Vec<Device>,
    pub findings: Vec<Finding>,
}

impl Audit {
    /// The number of findings in a state.
    pub fn count(&self, state: State) -> usize {
        self.findings.iter().filter(|finding| finding.state == state).count()
    }
}

#[derive(Debug, Serialize)]
pub struct Device {
    pub address: String,
    pub id: Option<String>,
    pub driver: Option<String>,
    pub group: Option<String>,
    pub mode: Mode,
    /// The memory that the device can reach.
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
    /// The check's name, such as `dma.lazy` or `usb.authorization`.
    pub check: String,
    pub state: State,
    pub summary: String,
    pub evidence: Vec<String>,
    /// The change that would close the exposure, or would let the audit tell.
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
    /// The summary if the check passes. It must also read well after "cannot tell whether".
    closed: &'static str,
    open: &'static str,
    change: &'static str,
}

/// Whether one thing is closed, if that can be told, and how it is known.
type Observation = (Option<bool>, String);

impl Check {
    /// Makes a finding that is as bad as the worst observation, with all such observations as its evidence. Returns
    /// `None` if there is no observation.
    fn judge(&self, observations: impl IntoIterator<Item = Observation>) -> Option<Finding> {
        let state = |is_closed| match is_closed {
            Some(true) => State::Closed,
            Some(false) => State::Open,
            None => State::Unknown,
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

/// Observes a file that holds one word. A word that is in neither list tells nothing.
fn setting(tree: &Tree, path: &str, closed: &[&str], open: &[&str]) -> Observation {
    let Some(text) = tree.text(path) else { return unreadable(tree, path) };
    let is_in = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(&text));
    ((is_in(closed) || is_in(open)).then(|| is_in(closed)), format!("{path} is `{text:.80}`"))
}

/// Keeps the best of several observations, for an exposure that any one of them closes.
fn any_of(mut ways: Vec<Observation>) -> Vec<Observation> {
    if ways.iter().any(|way| way.0 == Some(true)) {
        ways.retain(|way| way.0 == Some(true));
    } else if ways.iter().any(|way| way.0.is_none()) {
        ways.retain(|way| way.0.is_none());
    }
    ways
}
