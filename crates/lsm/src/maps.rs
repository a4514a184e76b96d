//! The structures of `c/maps.h`, which describes them.

use bytemuck::{Pod, Zeroable};
use limen_linux::bpf::{Map, RawMap, Result};
use limen_peripherals::layout;

pub const UNTOUCHED: u32 = u32::MAX;
pub const BLOCK_NODE: u64 = 1 << 32;
const MINOR_BITS: u32 = 20;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    pub device: u32,
    pub disk: u32,
    pub interface: u32,
    pub has_interface: u8,
    pub interface_number: u8,
    pub setting: u8,
    pub is_scsi: u8,
    pub subsystem: [u8; 32],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct DeviceFacts {
    pub connected: u64,
    pub on_writing: u32,
    pub on_usbfs: u32,
    pub usbfs_kind: u16,
    pub is_exempt: u16,
    pub record: [u8; layout::SIZE as usize],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Tally {
    pub events: u64,
    pub dropped: u64,
    pub drops: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Drop {
    pub time: u64,
    pub device: u32,
    pub verdict: u32,
    pub kind: u16,
    pub is_monitored: u16,
    pub pid: u32,
    pub uid: u32,
    pub comm: [u8; 16],
    pub sequence: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Counters {
    pub drops: u32,
    pub lost: u32,
}

pub struct Maps {
    pub nodes: Map<u64, Node>,
    pub devices: Map<u32, DeviceFacts>,
    pub marked: Map<u32, u32>,
    pub tallies: Map<u32, Tally>,
    pub drops: Map<u32, Drop>,
    pub counters: Map<u32, Counters>,
}

impl Maps {
    pub fn find(open: impl Fn(&str) -> Result<RawMap>) -> Result<Self> {
        Ok(Self {
            nodes: open("nodes")?.typed()?,
            devices: open("devices")?.typed()?,
            marked: open("marked")?.typed()?,
            tallies: open("tallies")?.typed()?,
            drops: open("drops")?.typed()?,
            counters: open("counters")?.typed()?,
        })
    }
}

/// A major and a minor number, as the kernel joins them.
pub fn device_number((major, minor): (u32, u32)) -> u32 {
    major << MINOR_BITS | minor
}

pub fn split_number(number: u32) -> (u32, u32) {
    (number >> MINOR_BITS, number % (1 << MINOR_BITS))
}
