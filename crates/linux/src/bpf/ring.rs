//! Reads a ring buffer that programs write. It takes no `bpf` call, so a process without privileges can.

use std::os::fd::AsFd;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

use aya_obj::generated::{BPF_RINGBUF_BUSY_BIT, BPF_RINGBUF_DISCARD_BIT, BPF_RINGBUF_HDR_SZ};
use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};

use super::{During, Result};

struct Mapping {
    start: NonNull<u8>,
    length: usize,
}

impl Mapping {
    fn new(map: impl AsFd, length: usize, protection: ProtFlags, offset: usize) -> Result<Self> {
        // SAFETY: the kernel chooses the address, so no other mapping is replaced.
        let start = unsafe { mmap(ptr::null_mut(), length, protection, MapFlags::SHARED, map, offset as u64) };
        Ok(Self { start: NonNull::new(start.during("map a BPF ring")?.cast()).expect("a mapping is not at 0"), length })
    }

    fn position(&self) -> &AtomicUsize {
        // SAFETY: each of the two mappings starts with an `unsigned long` that the kernel uses atomically.
        unsafe { self.start.cast().as_ref() }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is the whole mapping, and whatever borrowed from it has ended.
        let _ = unsafe { munmap(self.start.as_ptr().cast(), self.length) };
    }
}

/// There must be one reader at a time.
pub struct Ring {
    consumer: Mapping,
    /// A page with the producer's position, and then the data twice over, so that no record wraps.
    producer: Mapping,
    capacity: usize,
}

impl Ring {
    /// `capacity` is the map's, in bytes.
    pub fn open(map: impl AsFd, capacity: usize) -> Result<Self> {
        let page = rustix::param::page_size();
        Ok(Self {
            consumer: Mapping::new(&map, page, ProtFlags::READ | ProtFlags::WRITE, 0)?,
            producer: Mapping::new(&map, page + 2 * capacity, ProtFlags::READ, page)?,
            capacity,
        })
    }

    /// Visits the records that are whole by now, and frees their room.
    pub fn drain(&mut self, mut visit: impl FnMut(&[u8])) {
        const HEADER: usize = BPF_RINGBUF_HDR_SZ as usize;
        let (mut at, end) =
            (self.consumer.position().load(Ordering::Relaxed), self.producer.position().load(Ordering::Acquire));
        while at != end {
            // SAFETY: the offset is within the first copy of the data, and a multiple of 8.
            let record = unsafe { self.producer.start.add(self.consumer.length + ((at % self.capacity) & !7)) };
            // SAFETY: a record starts with a word that the kernel writes atomically.
            let word = unsafe { record.cast::<AtomicU32>().as_ref() }.load(Ordering::Acquire);
            let length = (word & !BPF_RINGBUF_DISCARD_BIT) as usize;
            if word & BPF_RINGBUF_BUSY_BIT != 0 || length > self.capacity - HEADER {
                return;
            }
            if word & BPF_RINGBUF_DISCARD_BIT == 0 {
                // SAFETY: it ends within the second copy, and the kernel leaves it alone until the position has moved on.
                visit(unsafe { std::slice::from_raw_parts(record.add(HEADER).as_ptr(), length) });
            }
            at = at.wrapping_add((HEADER + length).next_multiple_of(HEADER));
            self.consumer.position().store(at, Ordering::Release);
        }
    }
}
