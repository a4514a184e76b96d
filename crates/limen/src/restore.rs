//! `limen restore`.

use limen_gateway::Request;

use crate::output::{Output, listed};
use crate::{Answer, Outcome, daemon};

pub fn run(out: &mut Output) -> Outcome {
    let restored: Vec<String> = daemon::ask_network(Request::Restore)?;
    if out.json {
        out.value(&serde_json::json!({ "restored": restored }))?;
    } else if restored.is_empty() {
        out.line("no interface lacks its policies")?;
    } else {
        out.line(format!("the policies for {} are in force", listed(restored)))?;
    }
    Ok(Answer::Done)
}
