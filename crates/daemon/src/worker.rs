//! The processes that read what comes from outside. Each gives up root, has a cap on its memory, and speaks with its
//! service in lines of JSON.

use std::io::{self, BufRead, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use limen_error::{Error, Result, cannot};
use rustix::process::{
    Gid, Resource, Rlimit, Signal, Uid, getppid, getrlimit, set_parent_process_death_signal, setrlimit,
};
use rustix::thread::{set_thread_groups, set_thread_res_gid, set_thread_res_uid};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// With this in its environment, a process gives memory back as soon as it is free.
pub const LEAN: (&str, &str) = ("MIMALLOC_PURGE_DELAY", "0");
/// The allocator otherwise reserves a gibibyte at a time, all of which would count against the cap.
const SMALL_ARENAS: (&str, &str) = ("MIMALLOC_ARENA_RESERVE", "32MiB");
/// How long a worker may take to accept what it is sent.
pub const TIMEOUT: Duration = Duration::from_secs(5);
const NOBODY: u32 = 65_534;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct User {
    pub id: u32,
    pub group: u32,
}

impl Default for User {
    fn default() -> Self {
        Self { id: NOBODY, group: NOBODY }
    }
}

impl User {
    /// By name or by number.
    pub fn find(name: &str) -> Result<Self> {
        let users = std::fs::read_to_string("/etc/passwd").unwrap_or_default();
        let listed = users.lines().find_map(|line| match line.split(':').collect::<Vec<_>>()[..] {
            [listed, _, id, group, ..] if listed == name || id == name => {
                Some(Self { id: id.parse().ok()?, group: group.parse().ok()? })
            }
            _ => None,
        });
        let unlisted = if name == "nobody" { Some(NOBODY) } else { name.parse().ok() };
        match listed.or(unlisted.map(|id| Self { id, group: id })) {
            Some(user) if user.id != 0 && user.id != u32::MAX => Ok(user),
            _ => Err(Error::input(format!("`{name}` is not an unprivileged user"))),
        }
    }
}

/// It ends when this is dropped, or when the thread that started it ends.
pub struct Worker {
    process: Child,
    pub channel: UnixStream,
}

impl Worker {
    /// Runs `limen worker ROLE`. Its standard output is the channel. So is its standard input, unless it is given a socket.
    /// One that is resident trades some speed for holding less memory.
    pub fn start(role: &str, user: User, socket: Option<OwnedFd>, is_resident: bool) -> io::Result<Self> {
        let (channel, theirs) = UnixStream::pair()?;
        channel.set_write_timeout(Some(TIMEOUT))?;
        let input = socket.map_or_else(|| theirs.try_clone().map(OwnedFd::from), Ok)?;
        let process = Command::new("/proc/self/exe")
            .arg0("limen")
            .args(["worker", role])
            .args([user.id, user.group, std::process::id()].map(|number| number.to_string()))
            .env_clear()
            .envs([SMALL_ARENAS])
            .envs(is_resident.then_some(LEAN))
            .current_dir("/")
            .stdin(input)
            .stdout(OwnedFd::from(theirs))
            .spawn()?;
        Ok(Self { process, channel })
    }

    /// How much memory it is using. That is 0 once it has ended.
    pub fn resident_bytes(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap_or_default();
        let kibibytes =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
        kibibytes.unwrap_or(0u64) << 10
    }

    /// Ends it, and says how it ended. If it had ended already, that shows why.
    pub fn stop(&mut self) -> io::Result<ExitStatus> {
        self.process.kill()?;
        self.process.wait()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

/// What a worker does first, while it has only one thread. It fails if the daemon, whose pid is `parent`, has gone.
pub fn drop_privileges(user: User, parent: u32, max_memory_bytes: u64) -> Result<()> {
    let max_bytes = Some(getrlimit(Resource::Data).current.unwrap_or(u64::MAX).min(max_memory_bytes));
    setrlimit(Resource::Data, Rlimit { current: max_bytes, maximum: max_bytes }).map_err(cannot("cap its memory"))?;
    // `serve --check` needs no root, and then there is none to give up.
    if rustix::process::geteuid().is_root() {
        let (id, group) = (Uid::from_raw(user.id), Gid::from_raw(user.group));
        let dropped = set_thread_groups(&[]).and_then(|()| set_thread_res_gid(group, group, group));
        dropped.and_then(|()| set_thread_res_uid(id, id, id)).map_err(cannot("give up root"))?;
    }
    set_parent_process_death_signal(Some(Signal::KILL)).map_err(cannot("follow the daemon"))?;
    if getppid().map(|id| id.as_raw_nonzero().get() as u32) != Some(parent) {
        return Err(Error::machine("the daemon has gone"));
    }
    Ok(())
}

pub fn send(mut channel: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    channel.write_all(&line)
}

/// `None` at the end, or after anything that is not a message of at most `max_bytes`.
pub fn receive<T: DeserializeOwned>(channel: &mut impl BufRead, max_bytes: u64) -> Option<T> {
    let mut line = Vec::new();
    channel.take(max_bytes).read_until(b'\n', &mut line).ok()?;
    serde_json::from_slice(&line).ok()
}
