//! A polling driver for Intel's 82540EM, which sends frames from one card to another and checks them.
//!
//!     cargo run --example e1000 0000:00:05.0 0000:00:06.0 20000
//!
//! Both must be bound to `vfio-pci`, and be joined by a link.

#![allow(clippy::print_stdout, reason = "it is a command")]

use std::collections::VecDeque;
use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use limen_dma::vfio::{Device, Registers};
use limen_dma::{Allocator, Buffer, Cache, Direction, FromDevice, Shared, ToDevice};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const CONTROL: usize = 0;
const SET_LINK_UP: u32 = 1 << 6;
const RECEIVE_CONTROL: usize = 0x100;
/// Enables the receiver: promiscuous, for broadcasts too, with buffers of 2,048 bytes and without the CRC.
const RECEIVE_ALL: u32 = 1 << 1 | 1 << 3 | 1 << 15 | 1 << 26;
const SEND_CONTROL: usize = 0x400;
/// Enables the transmitter, and has it pad short frames.
const SEND_ALL: u32 = 1 << 1 | 1 << 3;
const RECEIVE_RING: usize = 0x2800;
const SEND_RING: usize = 0x3800;
const BUFFER_BYTES: usize = 2048;

/// The descriptors in a ring. Each is two words: an address, and then a length with the bits below.
const DESCRIPTORS: usize = 64;
const WHOLE_FRAME_AND_REPORT: u64 = 0b1011 << 24;
const DONE: u64 = 1 << 32;

struct Ring<'a, D> {
    registers: Registers<'a>,
    base: usize,
    descriptors: Buffer<'a, Shared>,
    cache: Cache<'a, D>,
    /// The buffers that the card has. The addresses in the descriptors are never read back, as the card can change
    /// them.
    posted: VecDeque<Buffer<'a, D>>,
    tail: usize,
}

impl<'a, D: Direction> Ring<'a, D> {
    fn new(device: &'a Device, allocator: &'a Allocator, base: usize) -> Outcome<Self> {
        let registers = device.registers(0)?;
        let descriptors = allocator.cache(device.node())?.alloc_pages(1)?;
        let address = descriptors.address();
        registers.write(CONTROL, registers.read(CONTROL) | SET_LINK_UP);
        // Its address, its length, its head and its tail.
        for (offset, value) in [(0, address), (4, address >> 32), (8, 16 * DESCRIPTORS as u64), (0x10, 0), (0x18, 0)] {
            registers.write(base + offset, value as u32);
        }
        let cache = allocator.cache(device.node())?;
        Ok(Self { registers, base, descriptors, cache, posted: VecDeque::new(), tail: 0 })
    }

    fn has_room(&self) -> bool {
        self.posted.len() < DESCRIPTORS - 1
    }

    fn post(&mut self, buffer: Buffer<'a, D>, command: u64) {
        self.descriptors.store(2 * self.tail, buffer.address());
        self.descriptors.store(2 * self.tail + 1, command);
        self.posted.push_back(buffer);
        self.tail = (self.tail + 1) % DESCRIPTORS;
        self.registers.write(self.base + 0x18, self.tail as u32);
    }

    /// Returns the oldest buffer if the card is done with it, and the length that it reports.
    fn completed(&mut self) -> Option<(Buffer<'a, D>, usize)> {
        let report = self.descriptors.load(2 * ((self.tail + DESCRIPTORS - self.posted.len()) % DESCRIPTORS) + 1);
        if report & DONE == 0 {
            return None;
        }
        Some((self.posted.pop_front()?, usize::from(report as u16)))
    }
}

impl Ring<'_, ToDevice> {
    /// Posts a frame if the ring has room, and returns whether it had.
    fn send(&mut self, frame: &[u8]) -> Outcome<bool> {
        while let Some((sent, _)) = self.completed() {
            self.cache.free(sent);
        }
        let has_room = self.has_room();
        if has_room {
            let mut buffer = self.cache.alloc(frame.len())?;
            buffer.copy_from_slice(frame);
            self.post(buffer, frame.len() as u64 | WHOLE_FRAME_AND_REPORT);
        }
        Ok(has_room)
    }
}

impl Ring<'_, FromDevice> {
    fn receive(&mut self) -> Outcome<Option<Vec<u8>>> {
        while self.has_room() {
            let buffer = self.cache.alloc(BUFFER_BYTES)?;
            self.post(buffer, 0);
        }
        let Some((mut buffer, reported)) = self.completed() else { return Ok(None) };
        buffer.truncate(reported)?;
        let mut frame = vec![0; buffer.len()];
        buffer.take(&mut frame);
        self.cache.free(buffer);
        Ok(Some(frame))
    }
}

/// Builds a broadcast, of the EtherType for local experiments. Its length and bytes follow from its number.
fn frame(number: usize) -> Vec<u8> {
    let header = [0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 2, 0, 0, 0, 0, 1, 0x88, 0xb5];
    header.into_iter().chain((0..46 + number * 97 % 1455).map(|at| (at * 31 + number) as u8)).collect()
}

pub fn exchange(from: &str, to: &str, frames: usize) -> Outcome {
    let (from, to) = (Arc::new(Device::open(from)?), Arc::new(Device::open(to)?));
    let pools = [Allocator::new(from.clone(), 1 << 20)?, Allocator::new(to.clone(), 1 << 20)?];
    let mut sender = Ring::<ToDevice>::new(&from, &pools[0], SEND_RING)?;
    let mut receiver = Ring::<FromDevice>::new(&to, &pools[1], RECEIVE_RING)?;
    sender.registers.write(SEND_CONTROL, SEND_ALL);
    receiver.registers.write(RECEIVE_CONTROL, RECEIVE_ALL);

    let mut sent = 0;
    let mut received = 0;
    let mut last_received = Instant::now();
    while received < frames {
        match receiver.receive()? {
            Some(bytes) if bytes == frame(received) => {
                received += 1;
                last_received = Instant::now();
            }
            Some(_) => return Err(format!("frame {received} came changed").into()),
            None if last_received.elapsed() > Duration::from_secs(20) => return Err("the link is silent".into()),
            None => {}
        }
        // Never more than the receiver has buffers for.
        if sent < frames.min(received + DESCRIPTORS / 2) && sender.send(&frame(sent))? {
            sent += 1;
        }
    }
    receiver.registers.write(RECEIVE_CONTROL, 0);
    println!(
        "{received} frames came intact, through {} KiB of pools",
        (pools[0].mapped_bytes() + pools[1].mapped_bytes()) >> 10
    );
    Ok(())
}

fn main() -> Outcome {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [from, to, frames] => exchange(from, to, frames.parse()?),
        _ => Err("usage: e1000 FROM TO FRAMES".into()),
    }
}
