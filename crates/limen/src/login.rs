//! `limen login`.

use limen_gateway::{Invitation, Request, Summary};
use serde_json::json;

use crate::output::{Output, note};
use crate::{Answer, Outcome, daemon, managed};

#[derive(clap::Args)]
pub struct Options {
    /// Log every browser out instead
    #[arg(long)]
    revoke: bool,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    if options.revoke {
        daemon::ask_network::<Vec<Summary>>(Request::LogOutAll)?;
        if out.json { out.value(&json!({ "revoked": true })) } else { out.line("every browser is logged out") }?;
        return Ok(Answer::Done);
    }
    let invitation: Invitation = daemon::ask_network(Request::Invite)?;
    if out.json {
        out.value(&invitation)?;
    } else {
        out.line(&invitation.url)?;
        out.flush()?;
        note(&format!("it logs one browser in, within {}", managed::roughly(invitation.seconds)));
    }
    Ok(Answer::Done)
}
