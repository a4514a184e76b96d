//! `limen reload`.

use crate::output::Output;
use crate::{Answer, Outcome, daemon};

pub fn run(out: &mut Output) -> Outcome {
    limen_daemon::reload(daemon::config()?)?;
    if out.json {
        out.value(&serde_json::json!({ "reloaded": true }))?;
    } else {
        out.line("the settings are in force")?;
    }
    Ok(Answer::Done)
}
