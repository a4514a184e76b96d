//! Records a LAN for a while.

use std::collections::HashSet;
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use limen_capture::{Writer, link};
use limen_linux::bpf::During;

use crate::Mac;
use crate::kernel::{Lan, Result, Tap, Traffic};
use crate::layout::{MAX_DEVICES, MAX_FRAME};

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Writes a pcap file of the LAN's frames, or of those from and to some devices. Setting `is_stopped` ends it early.
pub fn record(
    lan: &Lan,
    devices: &[Mac],
    mut duration: Duration,
    is_stopped: &AtomicBool,
    output: impl Write,
) -> Result<()> {
    let (tap, start) = (Tap::open()?, Instant::now());
    tap.select(lan, Traffic::Everything)?;
    let copy = || {
        let (mut writer, mut buffer, mut senders) =
            (Writer::new(output, link::ETHERNET)?, vec![0; 1 << 19], HashSet::new());
        tap.set_patience(POLL_INTERVAL)?;
        while start.elapsed() < duration {
            if is_stopped.load(Ordering::Relaxed) {
                // A little longer, for the frames that are queued.
                duration = duration.min(start.elapsed() + POLL_INTERVAL);
            }
            let (frame, is_outgoing) = match tap.receive(&mut buffer) {
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => continue,
                received => received?,
            };
            let Some([receiver, sender]) = frame.get(..12).map(|macs| [0, 6].map(|at| Mac::from_bytes(&macs[at..])))
            else {
                continue;
            };
            senders.extend((!is_outgoing && senders.len() < MAX_DEVICES).then_some(sender));
            // What a bridge passes from one port to another is seen at both.
            let is_repeat = is_outgoing && senders.contains(&sender);
            if !is_repeat && (devices.is_empty() || devices.contains(&sender) || devices.contains(&receiver)) {
                let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
                writer.write(now.as_nanos() as u64, &frame[..frame.len().min(MAX_FRAME)], frame.len())?;
            }
        }
        writer.finish().map(drop)
    };
    let copied: io::Result<()> = copy();
    Ok(copied.during("record the traffic")?)
}
