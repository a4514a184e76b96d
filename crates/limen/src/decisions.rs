//! `limen decisions`.

use limen_gate::{DecisionStatus, Request};

use crate::output::{Output, listed};
use crate::{Answer, Outcome, daemon};

fn row(decision: &DecisionStatus) -> [String; 8] {
    let or = |text: &Option<String>, otherwise: &str| text.clone().unwrap_or_else(|| otherwise.into());
    [
        decision.id.clone(),
        or(&decision.serial, "(any)"),
        if decision.allowed { "allowed" } else { "blocked" }.into(),
        decision.port.as_ref().map_or("for good".into(), |port| format!("while in {port}")),
        or(&decision.by, "-"),
        decision.time.as_ref().and_then(|time| time.get(..10)).unwrap_or("-").into(),
        listed(&decision.overrules),
        decision.name.clone(),
    ]
}

pub fn run(out: &mut Output) -> Outcome {
    let decisions: Vec<DecisionStatus> = daemon::ask(Request::Decisions)?;
    if out.json {
        out.value(&serde_json::json!({ "decisions": decisions }))?;
    } else if decisions.is_empty() {
        out.line("no peripheral has been allowed or blocked")?;
    } else {
        let heading = ["id", "serial", "state", "how long", "by", "on", "overrules", "name"];
        out.table("", heading, &Vec::from_iter(decisions.iter().map(row)))?;
    }
    Ok(Answer::Done)
}
