//! The worker that reads frames. It reads each port in turn, and each has a [`Backlog`] of its own.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use limen_daemon::worker::send;
use limen_datapath::Tap;
use limen_network::listen::Listener;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};

use super::backlog::Backlog;

/// How many frames are read from one port before the next has its turn.
const FRAMES_AT_A_TIME: usize = 64;
/// How long to wait for frames while some port has reports that are over its rate.
const DRAIN_INTERVAL: Duration = Duration::from_millis(10);

struct Port {
    tap: Tap,
    listener: Listener,
    backlog: Backlog,
}

/// `manager` is the socket by which it is handed the ports.
pub fn run(manager: &OwnedFd) -> Option<()> {
    let mut ports: BTreeMap<u32, Port> = BTreeMap::new();
    let mut buffer = vec![0; 1 << 17];
    let mut output = BufWriter::new(io::stdout());
    let start = Instant::now();
    loop {
        let has_backlog = ports.values().any(|port| !port.backlog.is_empty());
        let timeout = has_backlog.then(|| Timespec::try_from(DRAIN_INTERVAL).unwrap_or_default());
        let mut sources: Vec<_> = ports.values().map(|port| PollFd::new(&port.tap, PollFlags::IN)).collect();
        sources.push(PollFd::new(manager, PollFlags::IN));
        // An interruption only makes the loop go round.
        let _ = poll(&mut sources, timeout.as_ref());
        let mut are_ready: Vec<_> = sources.iter().map(|source| !source.revents().is_empty()).collect();
        let has_order = are_ready.pop()?;

        for (port, is_ready) in ports.values_mut().zip(are_ready) {
            for _ in 0..if is_ready { FRAMES_AT_A_TIME } else { 0 } {
                // A port that goes down gives one error, and goes on when it is up again.
                let Ok((frame, is_outgoing)) = port.tap.receive(&mut buffer) else { break };
                for observation in port.listener.observe(frame, is_outgoing, start.elapsed().as_secs()) {
                    port.backlog.add(observation);
                }
            }
            for report in port.backlog.take() {
                send(&mut output, &report).ok()?;
            }
        }
        output.flush().ok()?;
        if has_order {
            match receive_port(manager)? {
                (index, Some(tap)) => {
                    ports.insert(index, Port { tap, listener: Listener::default(), backlog: Backlog::new(index) })
                }
                (index, None) => ports.remove(&index),
            };
        }
    }
}

/// A port's index, with its socket unless it has gone. `None` if the manager has.
fn receive_port(manager: &OwnedFd) -> Option<(u32, Option<Tap>)> {
    let mut index = [0; 4];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = recvmsg(manager, &mut [IoSliceMut::new(&mut index)], &mut control, RecvFlags::empty()).ok()?;
    let socket = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    });
    (received.bytes == index.len()).then(|| (u32::from_ne_bytes(index), socket.map(Tap::from)))
}
