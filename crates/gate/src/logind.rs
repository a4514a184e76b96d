//! Whether the screen is locked, as logind has it from the desktop.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

fn loginctl(arguments: &[&str]) -> io::Result<String> {
    let ran = Command::new("loginctl").args(arguments).stdin(Stdio::null()).output()?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if ran.status.success() { Ok(text(&ran.stdout)) } else { Err(io::Error::other(text(&ran.stderr))) }
}

/// Until logind first starts, nobody can have logged in, and so nobody has locked the screen.
pub fn has_started() -> bool {
    Path::new("/run/systemd/seats").exists()
}

pub fn is_locked() -> io::Result<bool> {
    // A session can end between the two questions.
    ask().or_else(|_| ask())
}

fn ask() -> io::Result<bool> {
    let sessions = loginctl(&["show-seat", "seat0", "--value", "--property=Sessions"])?;
    if sessions.is_empty() {
        return Ok(false);
    }
    let question = ["show-session", "--property=Active", "--property=Class", "--property=LockedHint", "--"];
    Ok(is_locked_among(&loginctl(&[&question[..], &Vec::from_iter(sessions.split_whitespace())].concat())?))
}

/// A locked session keeps the seat locked from an empty console and from the greeter, where anyone can switch to. With
/// nobody logged in it is unlocked, so that a keyboard can be plugged in to log in with.
fn is_locked_among(sessions: &str) -> bool {
    let has = |session: &str, property| session.lines().any(|line| line == property);
    let is_in_use = |session: &str| {
        has(session, "Active=yes")
            && has(session, "LockedHint=no")
            && (has(session, "Class=user") || has(session, "Class=user-early"))
    };
    sessions.split("\n\n").any(|session| !has(session, "LockedHint=no")) && !sessions.split("\n\n").any(is_in_use)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_someone_who_has_logged_in_outweighs_a_locked_session() {
        let seat = |sessions: &[(&str, &str, &str)]| {
            let show = |(class, active, locked): &(&str, &str, &str)| {
                format!("Class={class}\nActive={active}\nLockedHint={locked}")
            };
            is_locked_among(&sessions.iter().map(show).collect::<Vec<_>>().join("\n\n"))
        };
        let away = ("user", "no", "yes");
        assert!(seat(&[("user", "yes", "yes")]) && seat(&[away]) && seat(&[away, ("greeter", "yes", "no")]));
        assert!(!seat(&[away, ("user", "yes", "no")]) && !seat(&[("greeter", "yes", "no")]));
        assert!(seat(&[("user", "yes", "maybe")]));
    }
}
