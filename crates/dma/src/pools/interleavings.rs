//! Loom runs these in every order. A cell stands for the one chunk's bytes, so a reuse that is not ordered after
//! the last use fails as a race.

use std::io;
use std::sync::Arc;

use loom::cell::UnsafeCell;
use loom::thread;

use super::{Allocator, Burst, CHUNK_BYTES, FromDevice, Iommu, Rights, ToDevice};

const HALF: usize = CHUNK_BYTES / 2;

#[derive(Default)]
struct Halves([UnsafeCell<()>; 2]);

// SAFETY: the cells hold nothing.
unsafe impl Sync for Halves {}

impl Halves {
    fn write(&self, address: u64) {
        self.0[address as usize % CHUNK_BYTES / HALF].with_mut(|_| ());
    }

    fn write_all(&self) {
        for address in [0, HALF as u64] {
            self.write(address);
        }
    }
}

// SAFETY: there is no device.
unsafe impl Iommu for Halves {
    unsafe fn map(&self, _: u64, _: *mut [u8], _: Rights) -> io::Result<()> {
        self.write_all();
        Ok(())
    }

    fn unmap(&self, _: u64, _: usize) -> io::Result<()> {
        self.write_all();
        Ok(())
    }
}

/// Two threads each use and free half of the only chunk, one by dropping and one through a cache, while `race` runs.
fn while_others_free(race: fn(&Allocator, &Halves, super::Cache<'_, ToDevice>)) {
    loom::model(move || {
        let halves = Arc::new(Halves::default());
        let owner = Box::into_raw(Box::new(Allocator::new(halves.clone(), CHUNK_BYTES).unwrap()));
        // SAFETY: it is freed after the threads are joined. Loom has no scoped threads.
        let allocator: &'static Allocator = unsafe { &*owner };
        let mut cache = allocator.cache::<ToDevice>(None).unwrap();
        let threads = [false, true].map(|has_cache| {
            let buffer = cache.alloc(HALF).unwrap();
            let halves = halves.clone();
            thread::spawn(move || {
                halves.write(buffer.address());
                if has_cache { allocator.cache(None).unwrap().free(buffer) } else { drop(buffer) }
            })
        });
        race(allocator, &halves, cache);
        for thread in threads {
            thread.join().unwrap();
        }
        let held = allocator.mapped_bytes();
        assert_eq!(allocator.shrink(usize::MAX).unwrap(), held, "the chunk is idle, and is listed once");
        assert!(allocator.cache::<ToDevice>(None).unwrap().alloc(CHUNK_BYTES).is_ok());
        // SAFETY: as above.
        drop(unsafe { Box::from_raw(owner) });
    });
}

#[test]
fn a_chunk_is_cut_again_only_after_every_thread_has_done_with_it() {
    while_others_free(|_, halves, mut cache| {
        if let Ok(_whole) = cache.alloc(CHUNK_BYTES) {
            halves.write_all();
        }
    });
}

/// A burst that starts a chunk cuts all of it, and sets its count of references a second time.
#[test]
fn a_chunk_that_a_burst_cut_is_idle_only_after_another_thread_has_freed_the_burst() {
    loom::model(|| {
        let halves = Arc::new(Halves::default());
        let owner = Box::into_raw(Box::new(Allocator::new(halves.clone(), CHUNK_BYTES).unwrap()));
        // SAFETY: it is freed after the thread is joined.
        let allocator: &'static Allocator = unsafe { &*owner };
        let (mut cache, mut burst) = (allocator.cache::<ToDevice>(None).unwrap(), Burst::new());
        cache.alloc_burst(2048, 2, &mut burst).unwrap();
        let thread = thread::spawn(move || {
            halves.write_all();
            allocator.cache(None).unwrap().free_burst(&mut burst);
        });
        drop(cache);
        let early = allocator.shrink(usize::MAX).unwrap();
        thread.join().unwrap();
        assert_eq!(early + allocator.shrink(usize::MAX).unwrap(), CHUNK_BYTES);
        // SAFETY: as above.
        drop(unsafe { Box::from_raw(owner) });
    });
}

#[test]
fn the_shrinker_unmaps_only_what_every_thread_has_done_with() {
    while_others_free(|allocator, _, cache| {
        drop(cache);
        allocator.shrink(usize::MAX).unwrap();
    });
}

#[test]
fn a_chunk_changes_its_rights_only_after_every_thread_has_done_with_it() {
    while_others_free(|allocator, _, cache| {
        drop(cache);
        drop(allocator.cache::<FromDevice>(None).unwrap().alloc(1));
    });
}
