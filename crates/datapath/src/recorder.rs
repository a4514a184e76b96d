//! Records a LAN for a while.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use limen_capture::{Writer, link};
use limen_error::{Result, cannot};
use limen_network::Mac;
use limen_network::layout::{MAX_DEVICES, MAX_FRAME};

use crate::tap::Tap;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Writes a pcap file of the frames on these ports, or of those from and to some devices. Setting `is_stopped` ends it
/// early. No frame that passes after `on_start` is missed.
pub fn record(
    ports: &[u32],
    devices: &[Mac],
    mut duration: Duration,
    is_stopped: &AtomicBool,
    output: impl Write,
    on_start: impl FnOnce(),
) -> Result<()> {
    let tap = Tap::open_on_all(ports, POLL_INTERVAL)?;
    on_start();
    let start = Instant::now();
    let copy = || {
        let mut writer = Writer::new(output, link::ETHERNET)?;
        let mut buffer = vec![0; 1 << 19];
        let mut senders = HashSet::new();
        while start.elapsed() < duration {
            if is_stopped.load(Ordering::Relaxed) {
                // A little longer, for the frames that are queued.
                duration = duration.min(start.elapsed() + POLL_INTERVAL);
            }
            let (frame, is_outgoing) = match tap.receive(&mut buffer) {
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
                    continue;
                }
                received => received?,
            };
            let Some(macs) = frame.get(..12) else { continue };
            let (receiver, sender) = (Mac::from_bytes(macs), Mac::from_bytes(&macs[6..]));
            if !is_outgoing && senders.len() < MAX_DEVICES {
                senders.insert(sender);
            }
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
    copied.map_err(cannot("record the traffic"))
}
