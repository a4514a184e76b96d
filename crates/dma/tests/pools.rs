//! The allocator over an IOMMU that only keeps its books, and plays the device.

#![allow(unsafe_code, reason = "a device reaches memory by its address")]

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::{env, io, mem, thread};

use limen_dma::{Allocator, Buffer, Burst, CHUNK_BYTES, Cache, Direction, Error, FromDevice, Iommu, PAGE_BYTES};
use limen_dma::{Pool, Rights, Shared, ToDevice};

/// Every page that any device can reach, by where the process has it: its device, its rights and its address there.
type Pages = Arc<Mutex<BTreeMap<usize, (usize, Rights, u64)>>>;

#[derive(Default)]
struct MockIommu {
    device: usize,
    pages: Pages,
    is_failing: AtomicBool,
}

impl MockIommu {
    /// Returns where an address leads, and what the device may do there.
    fn translate(&self, address: u64) -> Option<(*mut u8, Rights)> {
        let offset = address % PAGE_BYTES as u64;
        let pages = self.pages.lock().unwrap();
        let (page, entry) = pages.iter().find(|(_, entry)| (entry.0, entry.2) == (self.device, address - offset))?;
        Some((std::ptr::with_exposed_provenance_mut(page + offset as usize), entry.1))
    }

    /// Writes as the device would. The bytes must be within one buffer, and so within one chunk.
    fn write(&self, address: u64, bytes: &[u8]) {
        // SAFETY: the memory is mapped, and no reference to it is in use.
        unsafe { self.translate(address).unwrap().0.copy_from(bytes.as_ptr(), bytes.len()) };
    }

    fn check(&self) -> io::Result<()> {
        if self.is_failing.load(Relaxed) { Err(io::ErrorKind::OutOfMemory.into()) } else { Ok(()) }
    }
}

// SAFETY: the tests write only to live buffers.
unsafe impl Iommu for MockIommu {
    unsafe fn map(&self, address: u64, memory: *mut [u8], rights: Rights) -> io::Result<()> {
        self.check()?;
        // SAFETY: nothing else has it yet.
        assert!(unsafe { &*memory } == [0; CHUNK_BYTES], "a device is shown only zeroes");
        assert!(self.translate(address).is_none() && address < 1 << 39);
        for offset in (0..memory.len()).step_by(PAGE_BYTES) {
            let entry = (self.device, rights, address + offset as u64);
            let before = self.pages.lock().unwrap().insert(memory.expose_provenance() + offset, entry);
            assert_eq!(before, None, "a page has one device, and one set of rights");
        }
        Ok(())
    }

    fn unmap(&self, address: u64, bytes: usize) -> io::Result<()> {
        self.check()?;
        assert!(self.translate(address).is_some());
        let range = address..address + bytes as u64;
        self.pages.lock().unwrap().retain(|_, entry| entry.0 != self.device || !range.contains(&entry.2));
        Ok(())
    }
}

fn allocator(chunks: usize) -> (Arc<MockIommu>, Allocator) {
    let iommu = Arc::new(MockIommu::default());
    (iommu.clone(), Allocator::new(iommu, chunks * CHUNK_BYTES).unwrap())
}

/// The live buffers of all devices: where each starts in the process, and where it ends.
type Live = BTreeMap<usize, usize>;

/// Checks a new buffer against its pool and all the live ones, and returns where it starts in the process.
fn admit<D: Direction>(iommu: &MockIommu, live: &mut Live, address: u64, bytes: usize, alignment: usize) -> usize {
    let start = iommu.translate(address).unwrap().0.addr();
    assert_eq!(start % alignment, 0);
    assert_eq!(Pool::of(address), Some(Pool { rights: D::RIGHTS, node: None }));
    assert_eq!(iommu.translate(address + bytes as u64 - 1), Some(((start + bytes - 1) as *mut u8, D::RIGHTS)));
    assert!(live.range(..start + bytes).next_back().is_none_or(|(_, &end)| end <= start), "they overlap");
    live.insert(start, start + bytes);
    iommu.write(address, &[0xa5]);
    start
}

/// Most are of two sizes, so that caches keep some as spares and bursts accept some.
fn size(random: &mut fastrand::Rng, max_bytes: usize) -> usize {
    [2048, 2048, PAGE_BYTES, random.usize(1..=max_bytes)][random.usize(..4)]
}

/// Two caches for each device, and the buffers that came from any.
struct Lane<'a, D> {
    caches: Vec<(&'a MockIommu, Cache<'a, D>)>,
    buffers: Vec<(&'a MockIommu, Buffer<'a, D>, usize)>,
    burst: Burst<'a, D>,
    /// Each of the burst's buffers: its device, and where it starts in the process.
    burst_starts: Vec<(&'a MockIommu, usize)>,
}

impl<'a, D: Direction> Lane<'a, D> {
    fn new(devices: &'a [(Arc<MockIommu>, Allocator)]) -> Self {
        let caches = devices.iter().chain(devices).map(|(iommu, allocator)| (&**iommu, allocator.cache(None).unwrap()));
        Self { caches: caches.collect(), buffers: Vec::new(), burst: Burst::new(), burst_starts: Vec::new() }
    }

    fn step(&mut self, random: &mut fastrand::Rng, live: &mut Live) {
        let which = random.usize(..self.caches.len());
        let (iommu, cache) = &mut self.caches[which];
        match random.u8(..24) {
            0 => cache.flush(),
            choice @ 1..10 if !self.buffers.is_empty() => {
                let (iommu, buffer, start) = self.buffers.swap_remove(random.usize(..self.buffers.len()));
                assert_eq!(iommu.translate(buffer.address()), Some((start as *mut u8, D::RIGHTS)), "it stayed mapped");
                live.remove(&start);
                if choice < 4 { drop(buffer) } else { cache.free(buffer) }
            }
            10 => {
                let (bytes, count) = (size(random, 5000), random.usize(..40));
                if cache.alloc_burst(bytes, count, &mut self.burst).is_ok() {
                    let addresses: Vec<_> = self.burst.addresses().collect();
                    for &address in &addresses[addresses.len() - count..] {
                        self.burst_starts.push((iommu, admit::<D>(iommu, live, address, bytes, 64)));
                    }
                }
            }
            11 => {
                for (_, start) in self.burst_starts.drain(..) {
                    live.remove(&start);
                }
                match random.u8(..4) {
                    0 => self.burst = Burst::new(),
                    1 => {
                        while let Some(buffer) = self.burst.pop() {
                            cache.free(buffer);
                        }
                    }
                    _ => cache.free_burst(&mut self.burst),
                }
                assert!(self.burst.is_empty());
            }
            20..23 if !self.buffers.is_empty() => {
                let (iommu, buffer, start) = self.buffers.swap_remove(random.usize(..self.buffers.len()));
                match self.burst.push(buffer) {
                    Ok(()) => self.burst_starts.push((iommu, start)),
                    Err(buffer) => self.buffers.push((iommu, buffer, start)),
                }
            }
            23 if !self.burst.is_empty() => {
                let (mut buffer, mut own) = (self.burst.pop().unwrap(), self.burst_starts.pop().unwrap());
                if !self.burst.is_empty() {
                    let index = random.usize(..self.burst.len());
                    self.burst.swap(index, &mut buffer);
                    mem::swap(&mut self.burst_starts[index], &mut own);
                }
                self.buffers.push((own.0, buffer, own.1));
            }
            choice => {
                let (bytes, alignment, made) = if choice < 14 {
                    let pages = random.usize(1..=16);
                    (pages * PAGE_BYTES, PAGE_BYTES, cache.alloc_pages(pages))
                } else {
                    let max_bytes = 1 << random.u8(..=16);
                    let bytes = size(random, max_bytes);
                    (bytes, 64, cache.alloc(bytes))
                };
                let buffer = match made {
                    Err(Error::Exhausted) => return,
                    made => made.unwrap(),
                };
                assert_eq!(buffer.len(), bytes);
                let start = admit::<D>(iommu, live, buffer.address(), bytes, alignment);
                self.buffers.push((iommu, buffer, start));
            }
        }
        assert_eq!(self.burst.len(), self.burst_starts.len());
        if let Some((address, &(iommu, start))) = self.burst.addresses().zip(&self.burst_starts).last() {
            assert_eq!(iommu.translate(address), Some((start as *mut u8, D::RIGHTS)));
        }
    }
}

#[test]
fn no_two_live_buffers_overlap_and_no_page_mixes_devices_or_rights() {
    for seed in 0..if env::var_os("LIMEN_FULL").is_some() { 2000 } else { 40 } {
        let mut random = fastrand::Rng::with_seed(seed);
        let pages = Pages::default();
        let mut live = Live::new();
        let cap = random.usize(1..48) * CHUNK_BYTES;
        let devices = [0, 1].map(|device| {
            let iommu = Arc::new(MockIommu { device, pages: pages.clone(), ..MockIommu::default() });
            (iommu.clone(), Allocator::new(iommu, cap).unwrap())
        });
        let mut lanes =
            (Lane::<ToDevice>::new(&devices), Lane::<FromDevice>::new(&devices), Lane::<Shared>::new(&devices));
        for _ in 0..2000 {
            match random.u8(..31) {
                0..10 => lanes.0.step(&mut random, &mut live),
                10..20 => lanes.1.step(&mut random, &mut live),
                20..30 => lanes.2.step(&mut random, &mut live),
                _ => assert!(devices[random.usize(..2)].1.shrink(random.usize(..cap)).unwrap() <= cap),
            }
            let held = devices.each_ref().map(|(_, allocator)| allocator.mapped_bytes());
            assert!(held[0].max(held[1]) <= cap && held[0] + held[1] == pages.lock().unwrap().len() * PAGE_BYTES);
        }
        drop(lanes);
        for (_, allocator) in &devices {
            allocator.shrink(usize::MAX).unwrap();
        }
        assert!(pages.lock().unwrap().is_empty(), "seed {seed} lost a chunk");
    }
}

#[test]
fn what_a_device_wrote_is_copied_out_once_and_its_lengths_are_checked() {
    let (iommu, allocator) = allocator(1);
    let mut cache = allocator.cache::<FromDevice>(None).unwrap();
    let written: Vec<_> = (0..CHUNK_BYTES).map(|at| (at % 251) as u8).collect();
    for (reported, header) in [(CHUNK_BYTES, 14), (100, 3), (5, 9), (0, 1), (64, 0)] {
        let mut buffer = cache.alloc(CHUNK_BYTES).unwrap();
        let address = buffer.address();
        let mut read = vec![0; CHUNK_BYTES + 1];
        iommu.write(address, &written);
        assert!(matches!(buffer.truncate(CHUNK_BYTES + 1), Err(Error::Length { room: CHUNK_BYTES, .. })));
        buffer.truncate(reported).unwrap();
        let checked = buffer.take(&mut read[..header]);
        iommu.write(address, &vec![0xff; checked]);
        assert_eq!(checked + buffer.take(&mut read[checked..]), reported);
        assert!(read[..reported] == written[..reported] && buffer.is_empty() && buffer.take(&mut read) == 0);
    }
}

#[test]
fn exhaustion_and_a_failing_iommu_are_errors_and_what_is_still_mapped_is_never_reused() {
    let (iommu, allocator) = allocator(1);
    let mut sending = allocator.cache::<ToDevice>(None).unwrap();
    let mut receiving = allocator.cache::<FromDevice>(None).unwrap();
    assert!([0, CHUNK_BYTES + 1, usize::MAX].iter().all(|&bytes| matches!(sending.alloc(bytes), Err(Error::Size(_)))));
    assert!(matches!(sending.alloc_pages(usize::MAX), Err(Error::Size(_))));
    assert!(Allocator::new(iommu.clone(), 1).is_err() && allocator.cache::<Shared>(Some(31)).is_err());

    iommu.is_failing.store(true, Relaxed);
    assert!(matches!(sending.alloc(1), Err(Error::Io { .. })));
    iommu.is_failing.store(false, Relaxed);
    let buffer = sending.alloc(1).unwrap();
    assert!(matches!(receiving.alloc(1), Err(Error::Exhausted)));
    drop((buffer, sending));

    iommu.is_failing.store(true, Relaxed);
    assert!(matches!(receiving.alloc(1), Err(Error::Io { .. })));
    iommu.is_failing.store(false, Relaxed);
    assert!(matches!(receiving.alloc(1), Err(Error::Exhausted)));
    drop(receiving);
    drop(allocator);
    assert!(iommu.pages.lock().unwrap().is_empty());
}

#[test]
fn buffers_that_another_thread_frees_come_round_again() {
    let (_, allocator) = allocator(64);
    let (sender, receiver) = mpsc::sync_channel::<(u64, Buffer<'_, ToDevice>)>(256);
    thread::scope(|scope| {
        scope.spawn(|| {
            let mut cache = allocator.cache(None).unwrap();
            for (number, buffer) in receiver {
                assert_eq!(buffer[..8], number.to_le_bytes());
                cache.free(buffer);
            }
        });
        let mut cache = allocator.cache::<ToDevice>(None).unwrap();
        for number in 0..100_000u64 {
            let mut buffer = cache.alloc(2048).unwrap();
            buffer[..8].copy_from_slice(&number.to_le_bytes());
            sender.send((number, buffer)).unwrap();
        }
        drop(sender);
    });
    let held = allocator.mapped_bytes();
    assert_eq!(allocator.shrink(usize::MAX).unwrap(), held);
}

#[test]
fn a_burst_is_whole_or_nothing_and_its_buffers_start_in_different_sets_of_the_cache() {
    let (_, allocator) = allocator(2);
    let mut cache = allocator.cache::<ToDevice>(None).unwrap();
    let mut burst = Burst::new();
    cache.alloc_burst(2048, 31, &mut burst).unwrap();
    let sets: BTreeSet<_> = burst.addresses().map(|address| address % PAGE_BYTES as u64 / 64).collect();
    assert_eq!(sets.len(), 31);

    for count in [32, usize::MAX] {
        assert!(matches!(cache.alloc_burst(2048, count, &mut burst), Err(Error::Exhausted)));
    }
    assert!(matches!(cache.alloc_burst(0, 1, &mut burst), Err(Error::Size(0))));
    assert!(matches!(cache.alloc_burst(100, 1, &mut burst), Err(Error::Input(_))));
    cache.alloc_burst(2048, 9, &mut burst).unwrap();
    burst.fill_with(|address, bytes| bytes.fill((address / 64) as u8));
    let buffers: Vec<_> = std::iter::from_fn(|| burst.pop()).collect();
    assert_eq!(buffers.iter().map(Buffer::len).collect::<Vec<_>>(), [2048; 40]);
    assert!(buffers.iter().all(|buffer| buffer.iter().all(|&byte| byte == (buffer.address() / 64) as u8)));
    drop((buffers, cache));
    assert_eq!(allocator.shrink(usize::MAX).unwrap(), 2 * CHUNK_BYTES);
}

#[test]
fn a_freed_buffer_comes_back_whole_and_only_to_its_own_size_and_device() {
    let ((_, allocator), (_, other)) = (allocator(2), allocator(1));
    let (mut cache, mut burst) = (allocator.cache::<FromDevice>(None).unwrap(), Burst::new());
    let use_up = |buffer: &mut Buffer<'_, FromDevice>| {
        buffer.truncate(100).unwrap();
        assert_eq!(buffer.take(&mut [0; 14]), 14);
        buffer.address()
    };
    let (mut used, _neighbour) = (cache.alloc(2048).unwrap(), cache.alloc(2048).unwrap());
    let address = use_up(&mut used);
    cache.free(used);
    let mut used = cache.alloc(2048).unwrap();
    assert_eq!((used.address(), used.len()), (address, 2048));

    use_up(&mut used);
    cache.alloc_burst(2048, 1, &mut burst).unwrap();
    burst.swap(0, &mut used);
    assert!(used.address() != address && used.len() == 2048);
    for mut stranger in [cache.alloc(2047).unwrap(), other.cache(None).unwrap().alloc(2048).unwrap()] {
        assert!(catch_unwind(AssertUnwindSafe(|| burst.swap(0, &mut stranger))).is_err());
        cache.free(burst.push(stranger).expect_err("it is of another size or device"));
    }
    assert!(burst.addresses().eq([address]));
}

#[test]
fn spares_give_way_to_another_size_at_the_cap() {
    let (_, allocator) = allocator(1);
    let (mut cache, mut burst) = (allocator.cache::<ToDevice>(None).unwrap(), Burst::new());
    cache.alloc_burst(2048, 5, &mut burst).unwrap();
    cache.free_burst(&mut burst);
    assert_eq!(cache.alloc(CHUNK_BYTES).unwrap().len(), CHUNK_BYTES);
}
