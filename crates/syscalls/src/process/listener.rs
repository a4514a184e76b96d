//! Hands a filter's listener to an agent, as the OCI runtime specification describes.

use std::io::{self, IoSlice, Write};
use std::mem::MaybeUninit;
use std::os::fd::RawFd;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use serde_json::json;

use super::Fail;
use crate::language::LISTENER_METADATA;
use crate::{Error, Profile};

/// The listener's descriptor on its way between two threads, or else [`NOT_INSTALLED`] or [`SENT`].
static LISTENER_FD: AtomicI32 = AtomicI32::new(NOT_INSTALLED);
const NOT_INSTALLED: RawFd = -1;
const SENT: RawFd = -2;

pub struct Listener {
    agent: UnixStream,
    metadata: Option<String>,
}

impl Listener {
    pub fn connect(path: &str, profile: &Profile) -> Result<Self, Error> {
        let agent = UnixStream::connect(path).map_err(|cause| {
            let path = limen_policy::printable(path);
            Error::Machine(format!("cannot reach the policy's listener at {path}: {cause}; start the agent first"))
        })?;
        Ok(Self { agent, metadata: profile.policy.settings.get(LISTENER_METADATA).cloned() })
    }

    /// Installs the filter, and sends its listener to the agent. The confined thread may make no call, so a free one
    /// sends the listener while it spins.
    pub fn hand_over(self, install: impl FnOnce() -> Result<RawFd, Error>, fail: Fail) -> Result<(), Error> {
        let failed = |cause| Error::Machine(format!("cannot send the listener to its agent: {cause}"));
        let send = move || {
            while LISTENER_FD.load(SeqCst) == NOT_INSTALLED {
                std::thread::yield_now();
            }
            self.send(LISTENER_FD.load(SeqCst)).unwrap_or_else(|cause| fail(failed(cause)));
            LISTENER_FD.store(SENT, SeqCst);
        };
        std::mem::forget(std::thread::Builder::new().spawn(send).map_err(failed)?);
        LISTENER_FD.store(install()?, SeqCst);
        while LISTENER_FD.load(SeqCst) != SENT {
            std::hint::spin_loop();
        }
        Ok(())
    }

    fn send(mut self, listener: RawFd) -> io::Result<()> {
        let version = "1.0.2";
        let pid = std::process::id();
        let bundle = std::env::current_dir().unwrap_or_default();
        let state = json!({
            "ociVersion": version, "id": format!("limen-{pid}"), "status": "creating", "pid": pid,
            "bundle": bundle.to_string_lossy(),
        });
        let metadata = self.metadata.as_deref().unwrap_or_default();
        let message =
            json!({ "ociVersion": version, "fds": ["seccompFd"], "pid": pid, "metadata": metadata, "state": state });
        let message = message.to_string();
        let descriptors = [super::raw::listener(listener)];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&descriptors));
        let sent = sendmsg(&self.agent, &[IoSlice::new(message.as_bytes())], &mut control, SendFlags::NOSIGNAL)?;
        self.agent.write_all(&message.as_bytes()[sent..])
    }
}
