//! The processes that read what comes from outside. Each gives up root and confines its own system calls before it reads
//! a byte.
//!
//! This file is the manager's side of the listener, the learner, the fetcher and the page, and `pool` is that of the compilers.
//! `inside` is how each process starts.

mod backlog;
mod compiler;
mod fetcher;
mod inside;
mod learner;
mod listener;
mod pool;
mod pupil;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, BufReader, IoSlice};
use std::mem::MaybeUninit;
use std::net::{SocketAddr, TcpListener};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

pub use backlog::Report;
pub use compiler::{Done, Task};
pub use fetcher::{FetchJob, FetchOutcome, FetchSettings, Fetched};
pub use inside::{Role, work};
pub use learner::{Attention, Finding, Lesson, Order};
use limen_daemon::worker::{User, Worker, receive, send};
use limen_datapath::Tap;
use limen_error::{Result, cannot};
pub use pool::CompilerPool;
use rustix::net::{self, AddressFamily, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags, SocketType};
use serde::Serialize;
use serde_json::Value;

use crate::messages::{PageRequest, PageSettings};

const MAX_REPORT_BYTES: u64 = 1 << 16;
const MAX_OUTCOME_BYTES: u64 = 8 << 20;
const MAX_FINDING_BYTES: u64 = 1 << 19;
const MAX_TEXT_CHARS: usize = 200;

/// Cuts text from outside down to what is worth keeping.
pub fn clipped(text: &str) -> String {
    text.chars().take(MAX_TEXT_CHARS).collect()
}

/// A worker that stays, with a thread that takes its messages.
pub struct Resident {
    worker: Worker,
    has_stopped: Arc<AtomicBool>,
}

impl Resident {
    /// `relay` takes one message each time, until it gives `None`.
    fn start(
        role: Role,
        user: User,
        socket: Option<OwnedFd>,
        mut relay: impl FnMut(&mut BufReader<UnixStream>) -> Option<()> + Send + 'static,
    ) -> io::Result<Self> {
        let worker = Worker::start(role.name(), user, socket, true)?;
        let mut channel = BufReader::new(worker.channel.try_clone()?);
        let has_stopped = Arc::new(AtomicBool::new(false));
        let flag = has_stopped.clone();
        thread::Builder::new().spawn(move || {
            while relay(&mut channel).is_some() {}
            flag.store(true, Ordering::Relaxed);
        })?;
        Ok(Self { worker, has_stopped })
    }

    pub fn has_stopped(&self) -> bool {
        self.has_stopped.load(Ordering::Relaxed)
    }

    pub fn fetcher(
        user: User,
        settings: &FetchSettings,
        deliver: impl Fn(FetchOutcome) + Send + 'static,
    ) -> Result<Self> {
        let relay = move |channel: &mut _| receive(channel, MAX_OUTCOME_BYTES).map(&deliver);
        let started = Self::start(Role::Fetcher, user, None, relay);
        started
            .and_then(|fetcher| send(&fetcher.worker.channel, settings).map(|()| fetcher))
            .map_err(cannot("start the fetcher"))
    }

    /// `ring` is where the samples are.
    pub fn learner(user: User, ring: OwnedFd, deliver: impl Fn(Finding) + Send + 'static) -> Result<Self> {
        let relay = move |channel: &mut _| receive(channel, MAX_FINDING_BYTES).map(&deliver);
        Self::start(Role::Learner, user, Some(ring), relay).map_err(cannot("start the learner"))
    }

    /// False if the worker did not take it. One that has stopped reading is ended.
    pub fn order(&mut self, job: &impl Serialize) -> bool {
        let is_sent = send(&self.worker.channel, job).is_ok();
        if !is_sent {
            let _ = self.worker.stop();
        }
        is_sent
    }

    pub fn page(
        user: User,
        address: SocketAddr,
        settings: &PageSettings,
        ask: impl Fn(PageRequest) -> Result<Value> + Send + 'static,
    ) -> Result<Self> {
        let relay = move |channel: &mut BufReader<UnixStream>| {
            let answer = ask(receive(channel, PageRequest::MAX_BYTES as u64)?);
            send(channel.get_mut(), &answer).ok()
        };
        let started =
            TcpListener::bind(address).and_then(|socket| Self::start(Role::Page, user, Some(socket.into()), relay));
        started
            .and_then(|page| send(&page.worker.channel, settings).map(|()| page))
            .map_err(cannot(format!("serve the page at {address}")))
    }
}

/// The listener, and a packet socket for each port. The sockets outlast the process, so its successor misses no frame.
#[derive(Default)]
pub struct Listener {
    /// The process, and the socket by which it is handed the others.
    running: Option<(Resident, OwnedFd)>,
    /// By the port's index, with whether it passes DNS over UDP.
    taps: BTreeMap<u32, (Tap, bool)>,
}

impl Listener {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether the process has ended since the last call.
    pub fn reap(&mut self) -> bool {
        self.running.take_if(|(process, _)| process.has_stopped()).is_some()
    }

    pub fn start(&mut self, user: User, deliver: impl Fn(Report) + Send + 'static) -> Result<()> {
        let start = || {
            let (own, theirs) =
                net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
            let relay = move |channel: &mut _| receive(channel, MAX_REPORT_BYTES).map(&deliver);
            Resident::start(Role::Listener, user, Some(theirs), relay).map(|process| (process, own))
        };
        self.running = Some(start().map_err(cannot("start the listener"))?);
        for port in Vec::from_iter(self.taps.keys().copied()) {
            self.hand_over(port);
        }
        Ok(())
    }

    /// Listens on just these ports. With each is whether DNS over UDP is to be followed, which the BPF datapath does itself.
    pub fn follow(&mut self, ports: &BTreeMap<u32, bool>) -> Result<()> {
        let outdated: Vec<_> =
            self.taps.iter().filter(|(port, own)| ports.get(port) != Some(&own.1)).map(|(port, _)| *port).collect();
        for port in outdated {
            self.taps.remove(&port);
            self.hand_over(port);
        }
        let mut outcome = Ok(());
        for (&port, &with_udp_dns) in ports {
            if let Entry::Vacant(place) = self.taps.entry(port) {
                match Tap::open_on_port(port, with_udp_dns) {
                    Ok(tap) => {
                        place.insert((tap, with_udp_dns));
                        self.hand_over(port);
                    }
                    Err(error) => outcome = Err(error),
                }
            }
        }
        outcome
    }

    /// Sends the port's index with its socket, or without one to say that the port has gone.
    fn hand_over(&mut self, port: u32) {
        let Some((process, socket)) = &mut self.running else { return };
        let descriptors = Vec::from_iter(self.taps.get(&port).map(|(tap, _)| tap.as_fd()));
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !descriptors.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(&descriptors));
        }
        let flags = SendFlags::DONTWAIT | SendFlags::NOSIGNAL;
        if net::sendmsg(socket, &[IoSlice::new(&port.to_ne_bytes())], &mut control, flags).is_err() {
            // Its successor is handed all of them.
            let _ = process.worker.stop();
        }
    }
}
