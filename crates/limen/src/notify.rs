//! `limen notify`, which runs in a desktop session.

use std::collections::BTreeMap;
use std::process::Command;
use std::thread::JoinHandle;
use std::time::Duration;
use std::{env, io, thread};

use limen_gate::{Choice, Decided, Notice, Request};
use limen_policy::{printable, quote};

use crate::attached::particulars;
use crate::output::warn;
use crate::{Outcome, daemon};

/// The most notifications at once, so that a device that keeps coming and going cannot fill the screen.
const MAX_SHOWN: usize = 5;

pub fn run() -> Outcome {
    let config = daemon::config()?;
    // One for each device and stage, however many of its interfaces are blocked.
    let mut shown: BTreeMap<(String, bool), JoinHandle<()>> = BTreeMap::new();
    loop {
        for notice in limen_daemon::events(config).into_iter().flatten().filter_map(Notice::from_event) {
            shown.retain(|_, thread| !thread.is_finished());
            let key = (notice.instance.clone(), notice.interface.is_some());
            if notice.monitor || shown.len() >= MAX_SHOWN || shown.contains_key(&key) {
                continue;
            }
            let thread = thread::spawn(move || {
                if let Err(error) = offer(&notice) {
                    warn(&format!("cannot notify: {error}"));
                }
            });
            shown.insert(key, thread);
        }
        // The daemon is not running yet, or is restarting.
        thread::sleep(Duration::from_secs(2));
    }
}

/// A body is markup, in which `notify-send` also undoes escapes. Only the line breaks are Limen's own.
fn body(notice: &Notice) -> String {
    let heading = format!("{} {}", notice.id, quote(notice.name.as_bytes()));
    let escape = |line: String| {
        printable(&line).replace('\\', "\\\\").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    };
    [heading].into_iter().chain(particulars(&notice.description)).map(escape).collect::<Vec<_>>().join("\n")
}

fn offer(notice: &Notice) -> io::Result<()> {
    let title = match notice.event.as_str() {
        "interface" => "Part of a USB device was blocked",
        "pci" => "A PCI device was blocked",
        "thunderbolt" => "A Thunderbolt device was blocked",
        _ => "A USB device was blocked",
    };
    let (once, always) = match notice.interface {
        Some(_) => ("--action=once=Allow all of it once", "--action=always=Always allow all of it"),
        None => ("--action=once=Allow once", "--action=always=Always allow"),
    };
    let urgency = if notice.description.warnings.is_empty() { "--urgency=normal" } else { "--urgency=critical" };
    let flags = ["--app-name=Limen", "--icon=drive-removable-media", urgency, once, always, "--"];
    let chosen = Command::new("notify-send").args(flags).args([title, &body(notice)]).output()?.stdout;
    match chosen.trim_ascii() {
        b"once" => allow(notice, false),
        b"always" => allow(notice, true),
        _ => Ok(()),
    }
}

/// The instance names this device alone, and not another that has since been plugged into its port.
fn allow(notice: &Notice, always: bool) -> io::Result<()> {
    let blocking = notice.description.interfaces.iter().filter_map(|interface| interface.policy.clone());
    let overrules: Vec<_> = blocking.filter(|_| notice.interface.is_some()).collect();
    let flags = overrules.iter().map(|policy| format!("--overrule={policy}")).chain(always.then(|| "--always".into()));
    let flags: Vec<_> = flags.collect();
    let choice = Choice { device: notice.instance.clone(), allow: Some(true), always, overrules, ..Choice::default() };
    // A user whom USBGuard's settings let decide needs no password.
    if daemon::ask::<Decided>(Request::Decide { choice, by: limen_gate::caller() }).is_ok() {
        return Ok(());
    }
    Command::new("pkexec")
        .arg(env::current_exe()?)
        .arg("allow")
        .args(flags)
        .args(["--", &notice.instance])
        .status()
        .map(drop)
}
