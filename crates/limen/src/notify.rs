//! `limen notify`, which runs in a desktop session.

use std::process::Command;
use std::thread::JoinHandle;
use std::time::Duration;
use std::{env, io, thread};

use limen_gate::Notice;
use limen_policy::printable;

use crate::output::warn;
use crate::{Outcome, daemon};

/// The most notifications at once, so that a device that keeps coming and going cannot fill the screen.
const MAX_SHOWN: usize = 5;

pub fn run() -> Outcome {
    let config = daemon::config()?;
    let mut shown: Vec<JoinHandle<()>> = Vec::new();
    loop {
        for notice in limen_daemon::events(config).into_iter().flatten().filter_map(Notice::from_event) {
            shown.retain(|thread| !thread.is_finished());
            if notice.monitor || shown.len() >= MAX_SHOWN {
                continue;
            }
            shown.push(thread::spawn(move || {
                if let Err(error) = offer(&notice) {
                    warn(&format!("cannot notify: {error}"));
                }
            }));
        }
        // The daemon is not running yet, or is restarting.
        thread::sleep(Duration::from_secs(2));
    }
}

fn offer(notice: &Notice) -> io::Result<()> {
    // A notification's body is markup, and the name is the device's own.
    let name =
        printable(&notice.name).replace('\\', "\\\\").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let title = match notice.event.as_str() {
        "interface" => "Part of a USB device was blocked",
        "pci" => "A PCI device was blocked",
        "thunderbolt" => "A Thunderbolt device was blocked",
        _ => "A USB device was blocked",
    };
    let flags = [
        "--app-name=Limen",
        "--icon=drive-removable-media",
        "--action=once=Allow once",
        "--action=always=Always allow",
        "--",
    ];
    let chosen =
        Command::new("notify-send").args(flags).args([title, &format!("{} {name}", notice.id)]).output()?.stdout;
    let extra: &[&str] = match chosen.trim_ascii() {
        b"once" => &[],
        b"always" => &["--always"],
        _ => return Ok(()),
    };
    // The instance names this device alone, and not another that has since been plugged into its port.
    Command::new("pkexec")
        .arg(env::current_exe()?)
        .arg("allow")
        .args(extra)
        .args(["--", &notice.instance])
        .status()
        .map(drop)
}
