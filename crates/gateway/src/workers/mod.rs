//! The processes that read what comes from outside. Each gives up root and confines its own system
//! calls before it reads a byte, and speaks with the manager in lines of JSON.

mod fetcher;
mod inside;
mod metrics;
mod overview;
mod page;

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
pub use inside::work;
use limen_trust::Credentials;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::files::Job;
use super::state::{Claim, Via};
use super::{Event, Handle, Manager, Request, setup};
use crate::log::{Entry, Level};
use crate::{Error, cannot};

const MAX_LINE_BYTES: u64 = 8 << 20;
/// For a worker to take what it is sent.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Listener,
    Fetcher,
    Page,
    Certificate,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Listener, Self::Fetcher, Self::Page, Self::Certificate];

    pub fn name(self) -> &'static str {
        ["listener", "fetcher", "page", "certificate"][self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct User {
    id: u32,
    group: u32,
}

impl User {
    /// By name or by number.
    pub fn find(name: &str) -> Result<Self, String> {
        let users = std::fs::read_to_string("/etc/passwd").unwrap_or_default();
        let listed =
            users.lines().map(|line| line.split(':').collect::<Vec<_>>()).find_map(|fields| match fields[..] {
                [listed, _, id, group, ..] if listed == name || id == name => {
                    Some(Self { id: id.parse().ok()?, group: group.parse().ok()? })
                }
                _ => None,
            });
        let unlisted = if name == "nobody" { Some(65_534) } else { name.parse().ok() };
        match listed.or(unlisted.map(|id| Self { id, group: id })) {
            Some(user) if user.id != 0 && user.id != u32::MAX => Ok(user),
            _ => Err(format!("`{name}` is not an unprivileged user")),
        }
    }
}

struct Worker {
    process: Child,
    channel: UnixStream,
}

impl Worker {
    /// Its standard output is the channel. So is its standard input, unless it is given a socket.
    fn start(role: Role, user: User, socket: Option<OwnedFd>) -> io::Result<Self> {
        let (channel, theirs) = UnixStream::pair()?;
        channel.set_write_timeout(Some(PATIENCE))?;
        let input = socket.map_or_else(|| theirs.try_clone().map(OwnedFd::from), Ok)?;
        let mut command = Command::new("/proc/self/exe");
        command
            .arg0("limen")
            .args(["worker", role.name()])
            .args([user.id, user.group, std::process::id()].map(|number| number.to_string()));
        let process = command
            .env_clear()
            .envs([crate::LEAN])
            .current_dir("/")
            .stdin(input)
            .stdout(OwnedFd::from(theirs))
            .spawn()?;
        Ok(Self { process, channel })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn send(mut channel: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    channel.write_all(&line)
}

/// `None` at the end, or after anything that is not a message.
fn receive<T: DeserializeOwned>(channel: &mut impl BufRead, most: u64) -> Option<T> {
    let mut line = Vec::new();
    channel.take(most).read_until(b'\n', &mut line).ok()?;
    serde_json::from_slice(&line).ok()
}

pub fn read_certificate(user: User, file: &[u8]) -> Result<Claim, Error> {
    let ask = || {
        let worker = Worker::start(Role::Certificate, user, None)?;
        worker.channel.set_read_timeout(Some(PATIENCE))?;
        send(&worker.channel, &STANDARD.encode(file))?;
        receive::<Result<Credentials, String>>(&mut BufReader::new(&worker.channel), MAX_LINE_BYTES)
            .ok_or(io::Error::from(io::ErrorKind::UnexpectedEof))
    };
    let Credentials { url, signer } = ask().map_err(cannot("read a certificate"))?.map_err(Error::Input)?;
    Ok(Claim { url, via: Via::Certificate, signer })
}

pub struct Workers {
    user: User,
    manager: Handle,
    running: HashMap<Role, Worker>,
    /// For the next fetcher.
    waiting: Vec<Job>,
}

impl Workers {
    pub(super) fn new(user: User, manager: Handle) -> Self {
        Self { user, manager, running: HashMap::new(), waiting: Vec::new() }
    }

    /// False if there is no fetcher to take it. One that has stopped reading is ended.
    pub fn order(&mut self, job: &Job) -> bool {
        self.running
            .get_mut(&Role::Fetcher)
            .is_some_and(|fetcher| send(&fetcher.channel, job).map_err(|_| fetcher.process.kill()).is_ok())
    }

    pub fn order_when_able(&mut self, job: Job) {
        if !self.order(&job) {
            self.waiting.push(job);
        }
    }

    /// `relay` takes the worker's messages until it gives `None`.
    fn start(
        &mut self,
        role: Role,
        socket: Option<OwnedFd>,
        relay: fn(&mut BufReader<UnixStream>, &Handle) -> Option<()>,
    ) -> io::Result<()> {
        let (worker, manager) = (Worker::start(role, self.user, socket)?, self.manager.clone());
        let mut channel = BufReader::new(worker.channel.try_clone()?);
        thread::spawn(move || {
            while relay(&mut channel, &manager).is_some() {}
            let _ = manager.0.send(Event::Died(role));
        });
        self.running.insert(role, worker);
        Ok(())
    }
}

impl Manager {
    /// Those that are not running. The network is managed without its page too.
    pub(super) fn start_workers(&mut self) -> Result<(), Error> {
        let is_wanted = |role| !self.workers.running.contains_key(&role);
        let (listener, fetcher, page) = (is_wanted(Role::Listener), is_wanted(Role::Fetcher), is_wanted(Role::Page));
        if listener {
            let relay =
                |channel: &mut _, manager: &Handle| manager.0.send(Event::Heard(receive(channel, 1 << 16)?)).ok();
            self.tap
                .share()
                .and_then(|tap| self.workers.start(Role::Listener, Some(tap), relay))
                .map_err(cannot("start the listener"))?;
        }
        if fetcher {
            let encoded = |paths: &[std::path::PathBuf]| {
                paths.iter().map(|path| Ok(STANDARD.encode(setup::read(path)?))).collect::<Result<_, Error>>()
            };
            let (anchors, https_anchors) = (encoded(&self.setup.anchors)?, encoded(&self.setup.https_anchors)?);
            let brief = fetcher::Brief {
                anchors,
                https_anchors,
                seconds: self.setup.settings.fetch_seconds,
                backend: self.backend.kind,
            };
            let relay =
                |channel: &mut _, manager: &Handle| manager.0.send(Event::Done(receive(channel, MAX_LINE_BYTES)?)).ok();
            let started = self.workers.start(Role::Fetcher, None, relay);
            started
                .and_then(|()| send(&self.workers.running[&Role::Fetcher].channel, &brief))
                .map_err(cannot("start the fetcher"))?;
            for job in [Job::Reach(self.reach())].into_iter().chain(std::mem::take(&mut self.workers.waiting)) {
                self.workers.order(&job);
            }
        }
        if let Some(address) = self.setup.settings.page.filter(|_| page) {
            let relay = |channel: &mut BufReader<_>, manager: &Handle| {
                let answer = manager.ask(Request::Query(receive(channel, 1 << 16)?));
                send(channel.get_mut(), &answer).ok()
            };
            let started = TcpListener::bind(address)
                .and_then(|socket| self.workers.start(Role::Page, Some(socket.into()), relay));
            self.note("page", started.map_err(cannot(format!("serve the page at {address}"))));
        }
        Ok(())
    }

    /// The next audit starts another.
    pub(super) fn bury(&mut self, role: Role) {
        self.workers.running.remove(&role);
        self.log.add(Entry::new(
            Level::Error,
            "worker-died",
            format!("the {} has stopped, and will be started again", role.name()),
        ));
        if role == Role::Fetcher {
            self.abandon_jobs();
        }
    }
}
