//! `limen confirm`.

use limen_gate::Request;

use crate::output::Output;
use crate::{Answer, Outcome, daemon};

pub fn run(out: &mut Output) -> Outcome {
    let is_kept: bool = daemon::ask(Request::Confirm { by: limen_gate::caller() })?;
    if out.json {
        out.value(&serde_json::json!({ "confirmed": is_kept }))?;
    } else {
        out.line(if is_kept {
            "the change is kept"
        } else {
            "no change awaits confirmation: if there was one, it has been undone"
        })?;
    }
    Ok(if is_kept { Answer::Done } else { Answer::No })
}
