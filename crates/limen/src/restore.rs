//! `limen restore`.

use limen_daemon::applied;

use crate::output::{Output, listed};
use crate::{Answer, Outcome, daemon};

pub fn run(out: &mut Output) -> Outcome {
    let restored = applied::restore(daemon::config()?)?;
    if out.json {
        out.value(&serde_json::json!({ "restored": restored }))?;
    } else if restored.is_empty() {
        out.line("no interface lacks its policies")?;
    } else {
        out.line(format!("the policies for {} are in force", listed(restored)))?;
    }
    Ok(Answer::Done)
}
