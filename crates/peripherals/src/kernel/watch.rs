//! Drops, as they happen.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, SystemTime};

use bytemuck::Zeroable;
use limen_policy::Cause;

use super::{Error, KINDS, abi, failed};
use crate::Kind;

/// An iterator that blocks until the next drop, and never ends. Its descriptor can be polled.
#[derive(Debug)]
pub struct Drops(pub(super) File);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dropped {
    pub time: SystemTime,
    pub layer: String,
    pub reason: Reason,
    /// The event would have been dropped, and was not.
    pub monitor: bool,
    pub kind: Kind,
    pub from_device: bool,
    /// The kernel's name for the device, such as `1-2.3`, `hci0` or `nfc0`.
    pub device: String,
    pub usb: Option<UsbIdentity>,
    /// A Bluetooth address, in the order in which it is written.
    pub peer: Option<[u8; 6]>,
    pub process: Option<Process>,
    pub length: u32,
    /// The first 64 bytes of the packet, if they were asked for.
    pub payload: Vec<u8>,
    /// Drops just before this one that this reader was too slow for.
    pub lost: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Policy(Cause),
    /// The event was over a limit of the rule with this number.
    OverLimit(usize),
    /// The layer's filter with this number dropped the event.
    Filter(usize),
    /// There was no memory for the device's limits, flags and counters.
    NoMemory,
}

/// Identifies a USB device. The vendor and the product are 0 until the device has given them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UsbIdentity {
    pub vendor: u16,
    pub product: u16,
    pub bus: u16,
    pub address: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Process {
    pub pid: u32,
    pub uid: u32,
    /// The process's short name, which it can choose freely.
    pub comm: String,
}

impl Iterator for Drops {
    type Item = Result<Dropped, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut drop = abi::Drop::zeroed();
        let read = self.0.read_exact(bytemuck::bytes_of_mut(&mut drop));
        Some(read.and_then(|()| dropped(&drop).ok_or(io::ErrorKind::InvalidData.into())).map_err(failed("read a drop")))
    }
}

impl AsFd for Drops {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

fn dropped(drop: &abi::Drop) -> Option<Dropped> {
    let &abi::Drop { vendor, product, bus, address, pid, uid, length, lost, .. } = drop;
    let has = |flag| drop.flags & flag != 0;
    let index = drop.index as usize;
    let reason = match drop.reason {
        0 => Reason::Policy(Cause::Rule(index)),
        1 => Reason::Policy(Cause::Unreadable(index)),
        2 => Reason::Policy(Cause::Default),
        3 => Reason::OverLimit(index),
        4 => Reason::Filter(index),
        5 => Reason::NoMemory,
        _ => return None,
    };
    Some(Dropped {
        time: SystemTime::UNIX_EPOCH + Duration::from_nanos(drop.time),
        layer: abi::text(&drop.layer),
        reason,
        monitor: has(abi::MONITORED),
        kind: KINDS.into_iter().find(|&kind| kind as u8 == drop.kind)?,
        from_device: has(abi::FROM_DEVICE),
        device: abi::text(&drop.device),
        usb: has(abi::HAS_USB).then_some(UsbIdentity { vendor, product, bus, address }),
        peer: has(abi::HAS_PEER).then(|| std::array::from_fn(|index| drop.peer[5 - index])),
        process: has(abi::HAS_PROCESS).then(|| Process { pid, uid, comm: abi::text(&drop.comm) }),
        length,
        payload: drop.payload.get(..drop.payload_bytes.into())?.to_vec(),
        lost,
    })
}
