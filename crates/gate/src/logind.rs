//! Whether the screen is locked, as logind has it from the desktop.

use std::io;
use std::process::{Command, Stdio};

fn property(verb: &str, of: &str, name: &str) -> io::Result<String> {
    let ran = Command::new("loginctl").args([verb, of, "--value", "--property", name]).stdin(Stdio::null()).output()?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if ran.status.success() { Ok(text(&ran.stdout)) } else { Err(io::Error::other(text(&ran.stderr))) }
}

/// The screen counts as unlocked while nobody is logged in, so that a keyboard can be plugged in to log in with.
pub fn is_locked() -> io::Result<bool> {
    let session = property("show-seat", "seat0", "ActiveSession")?;
    Ok(!session.is_empty() && property("show-session", &session, "LockedHint")? == "yes")
}
