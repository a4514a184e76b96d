//! `limen suggestions`, `limen accept` and `limen dismiss`.

use limen_error::Error;
use limen_gateway::{Action, Overview, Query, Suggestion};
use serde_json::json;

use crate::output::{Output, note};
use crate::{Answer, Outcome, managed};

#[derive(clap::Args)]
pub struct Options {
    /// Only this one's: its MAC address, IP address or name
    device: Option<String>,
}

#[derive(clap::Args)]
pub struct Which {
    /// Its MAC address, IP address or name
    device: String,
    /// As `limen suggestions` shows it
    id: String,
}

pub fn list(options: &Options, out: &mut Output) -> Outcome {
    let device = options.device.as_deref().map(managed::find).transpose()?;
    let suggestions: Vec<Suggestion> = managed::query(Query::Suggestions(device))?;
    if out.json {
        out.value(&json!({ "suggestions": suggestions }))?;
    } else if suggestions.is_empty() {
        out.line("nothing is suggested")?;
    } else {
        print(&suggestions, out)?;
        out.flush()?;
        note("`limen accept DEVICE ID` allows one, and `limen dismiss DEVICE ID` drops it for good");
    }
    Ok(Answer::Done)
}

pub fn print(suggestions: &[Suggestion], out: &mut Output) -> Result<(), Error> {
    let devices = managed::query::<Overview>(Query::Overview)?.devices;
    let row = |Suggestion { device, id, text, why, packets, .. }: &Suggestion| {
        let name = devices.iter().find(|summary| summary.device == *device).map(managed::title);
        [name.unwrap_or_else(|| device.to_string()), id.clone(), text.clone(), packets.to_string(), why.clone()]
    };
    out.table("", ["device", "id", "would let it", "tries", "note"], &Vec::from_iter(suggestions.iter().map(row)))
}

pub fn answer(which: &Which, action: fn(String) -> Action, out: &mut Output) -> Outcome {
    managed::act(managed::find(&which.device)?, action(which.id.clone()), out)
}
