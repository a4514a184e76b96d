//! Runs the administrator's command, with a message on its standard input and nowhere else.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, geteuid, kill_process_group};

use crate::settings::PATH;
use crate::worker::User;

pub const TIMEOUT: Duration = Duration::from_secs(30);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The error says what went wrong, in words.
pub fn run(program: &str, arguments: &[String], user: User, json: &str, timeout: Duration) -> Result<(), String> {
    let mut command = Command::new(program);
    command.args(arguments).env_clear().env("PATH", PATH).current_dir("/").process_group(0);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    if geteuid().is_root() {
        // This also drops the other groups.
        command.uid(user.id).gid(user.group);
    }
    let mut child = command.spawn().map_err(|error| format!("user {} cannot run {program}: {error}", user.id))?;
    let ended = feed_and_wait(&mut child, format!("{json}\n").as_bytes(), Instant::now() + timeout);
    if ended.is_err() {
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        let _ = child.kill().and_then(|()| child.wait());
    }
    match ended {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{program} failed ({status})")),
        Err(error) => Err(format!("{program} was stopped: {error}")),
    }
}

/// A command that reads nothing cannot make this wait past the deadline.
fn feed_and_wait(child: &mut Child, mut input: &[u8], deadline: Instant) -> io::Result<ExitStatus> {
    if let Some(pipe) = &child.stdin {
        rustix::io::ioctl_fionbio(pipe, true)?;
    }
    while Instant::now() < deadline {
        match child.stdin.as_mut().map(|pipe| pipe.write(input)) {
            Some(Ok(length)) if length < input.len() => input = &input[length..],
            Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
            _ => child.stdin = None,
        }
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    Err(io::Error::other("it took too long"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_gets_all_of_a_long_message_and_one_that_hangs_is_stopped() {
        let long = "x".repeat(200_000);
        let shell =
            |script: &str, timeout| run("/bin/sh", &["-c".into(), script.into()], User::default(), &long, timeout);
        assert_eq!(shell("test $(wc -c) = 200001", TIMEOUT), Ok(()));
        assert!(shell("exit 7", TIMEOUT).unwrap_err().contains("status: 7"));
        assert!(shell("sleep 1000", POLL_INTERVAL).unwrap_err().contains("took too long"));
    }
}
