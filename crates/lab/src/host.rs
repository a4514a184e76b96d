//! A network namespace, and running things inside it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::{env, panic, thread};

use rustix::process::{Signal, set_parent_process_death_signal};
use rustix::thread::{LinkNameSpaceType, UnshareFlags, move_into_link_name_space, unshare_unsafe};

pub struct Host(File);

/// A child process that ends when this is dropped.
pub struct Daemon(pub Child);

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn on_a_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| scope.spawn(work).join()).unwrap_or_else(|payload| panic::resume_unwind(payload))
}

impl Host {
    pub fn new() -> io::Result<Self> {
        let host = Self(on_a_thread(|| {
            // SAFETY: only unsharing the table of descriptors is unsound, and that is not asked for.
            unsafe { unshare_unsafe(UnshareFlags::NEWNET) }?;
            File::open("/proc/thread-self/ns/net")
        })?);
        // Addresses are usable at once, without waiting a second for a duplicate.
        host.sysctl("ipv6/conf/default/accept_dad", "0")?;
        host.ip("link set lo up")?;
        Ok(host)
    }

    /// Runs `work` inside. A socket that it opens stays in this namespace.
    ///
    /// # Panics
    /// If the namespace cannot be entered.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        on_a_thread(|| {
            move_into_link_name_space(self.0.as_fd(), Some(LinkNameSpaceType::Network))
                .expect("entering a namespace of our own");
            work()
        })
    }

    /// Returns a command that runs inside, and is killed if the thread that starts it ends.
    pub fn command(&self, program: &str) -> io::Result<Command> {
        let namespace = self.0.try_clone()?;
        let mut command = Command::new(program);
        command.env("PATH", format!("{}:/usr/sbin:/sbin", env::var("PATH").unwrap_or_default()));
        let enter = move || {
            move_into_link_name_space(namespace.as_fd(), Some(LinkNameSpaceType::Network))?;
            Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
        };
        // SAFETY: between fork and exec, `enter` makes two system calls, and neither allocates nor locks.
        unsafe { command.pre_exec(enter) };
        Ok(command)
    }

    /// Runs a program on some input, and returns its output. An error carries the program's standard error.
    pub fn feed(&self, program: &str, arguments: &[&str], input: &str) -> io::Result<String> {
        let mut command = self.command(program)?;
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| io::Error::new(error.kind(), format!("{program}: {error}")))?;
        let stdin = child.stdin.take();
        let output = thread::scope(|scope| {
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
            child.wait_with_output()
        })?;
        if !output.status.success() {
            return Err(io::Error::other(format!("{program}: {}", String::from_utf8_lossy(&output.stderr).trim())));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into())
    }

    /// Runs `ip` commands, one to a line.
    pub fn ip(&self, commands: &str) -> io::Result<()> {
        self.feed("ip", &["-batch", "-"], &format!("{commands}\n")).map(drop)
    }

    /// Sets a value under `/proc/sys/net`.
    pub fn sysctl(&self, name: &str, value: &str) -> io::Result<()> {
        self.run(|| fs::write(format!("/proc/sys/net/{name}"), value))
    }

    /// Joins two hosts with a veth pair, which is up at both ends.
    pub fn connect(&self, name: &str, other: &Self, other_name: &str, other_mac: &str) -> io::Result<()> {
        let there = format!("/proc/{}/fd/{}", std::process::id(), other.0.as_raw_fd());
        self.ip(&format!("link add {name} up type veth peer name {other_name} address {other_mac} netns {there}"))?;
        other.ip(&format!("link set {other_name} up"))
    }
}
